//! Reading SVG documents with fonts for their text, for the formats that need the glyphs.

use std::collections::BTreeSet;

use resvg::usvg::fontdb::{Database, FaceInfo, Style, Weight};
use resvg::usvg::{self, FontdbResolver, Group, Node, Options, Resolvers, Tree};
use ttf_parser::Face;

use crate::drawing::history::narration;

/// Reads documents with one set of fonts, and notes the characters that none of them has.
pub(crate) struct Shaper {
    fonts: FontdbResolver,
    missing: BTreeSet<char>,
}

impl Shaper {
    /// With fonts for the characters of `text`.
    pub(crate) fn new(text: impl Iterator<Item = char>, needs_outlines: bool) -> Self {
        let fonts = fonts_for(text, needs_outlines);
        Self { fonts: FontdbResolver::new(move || fonts), missing: BTreeSet::new() }
    }

    pub(crate) fn read(&mut self, svg: &str) -> Result<Tree, usvg::Error> {
        let resolvers = Resolvers { font: &self.fonts, ..Resolvers::default() };
        let tree = Tree::from_str(svg, &Options::default(), &resolvers)?;
        add_missing(tree.root(), &mut self.missing);
        Ok(tree)
    }

    /// Names the characters that are drawn as boxes, if there are any.
    pub(crate) fn warning(&self, format: &str) -> Option<String> {
        warning(&self.missing, format)
    }
}

/// Adds the characters that are drawn as boxes.
///
/// The drawn glyphs decide this, because resvg cannot always mix the fonts that a text needs.
fn add_missing(group: &Group, missing: &mut BTreeSet<char>) {
    for node in group.children() {
        match node {
            Node::Group(group) => add_missing(group, missing),
            Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                // Glyph 0 is a font's box. A letter and its accents share one text, which one of them holds.
                if glyphs.clone().any(|glyph| glyph.id.0 == 0) {
                    let is_drawn = |it: &char| {
                        glyphs.clone().any(|glyph| glyph.id.0 != 0 && glyph.text.chars().eq([*it]))
                    };
                    let characters = text.chunks().iter().flat_map(|chunk| chunk.text().chars());
                    missing.extend(not_built_in(characters).into_iter().filter(|it| !is_drawn(it)));
                }
            }
            _ => {}
        }
    }
}

fn warning(missing: &BTreeSet<char>, format: &str) -> Option<String> {
    let named =
        missing.iter().map(|&character| format!("{character} (U+{:04X})", u32::from(character)));
    let named = narration::listed(named);
    (!missing.is_empty()).then(|| {
        format!(
            "the {format} shows boxes in place of {named}; draw to .svg, or install a font that has every \
             character of the name, such as Noto Sans CJK for Chinese"
        )
    })
}

/// Those of the characters that the built-in font lacks, in regular or in bold.
fn not_built_in(characters: impl Iterator<Item = char>) -> BTreeSet<char> {
    let mut regular: BTreeSet<char> = characters.filter(|it| !it.is_ascii()).collect();
    let mut bold = regular.clone();
    remove_covered(&mut regular, dejavu::sans::regular(), 0);
    remove_covered(&mut bold, dejavu::sans::bold(), 0);
    &regular | &bold
}

/// The built-in font, and then the system's fonts for the characters that it lacks.
fn fonts_for(text: impl Iterator<Item = char>, needs_outlines: bool) -> Database {
    let mut wanted = not_built_in(text);
    let mut fonts = Database::new();
    fonts.load_font_data(dejavu::sans::regular().to_vec());
    fonts.load_font_data(dejavu::sans::bold().to_vec());

    if !wanted.is_empty() {
        let mut system = Database::new();
        system.load_system_fonts();
        let mut faces: Vec<&FaceInfo> = system.faces().collect();
        faces.sort_by_key(|face| {
            let name = &face.post_script_name;
            let is_plain = face.style == Style::Normal && face.weight == Weight::NORMAL;
            (!is_plain, !name.contains("Sans"), !name.contains("CJKsc"), name)
        });
        for face in faces {
            let helps = |data: &[u8], index| {
                (!needs_outlines || has_outlines(data, index))
                    && remove_covered(&mut wanted, data, index)
            };
            if system.with_face_data(face.id, helps) == Some(true) {
                fonts.push_face_info(face.clone());
            }
            if wanted.is_empty() {
                break;
            }
        }
    }
    fonts
}

/// Takes the characters that a font has out of `wanted`, and says whether there were any.
fn remove_covered(wanted: &mut BTreeSet<char>, font: &[u8], index: u32) -> bool {
    let before = wanted.len();
    if let Ok(face) = Face::parse(font, index) {
        wanted.retain(|&character| face.glyph_index(character).is_none());
    }
    wanted.len() < before
}

/// A font of coloured bitmaps has none, and cannot be embedded.
fn has_outlines(font: &[u8], index: u32) -> bool {
    Face::parse(font, index)
        .is_ok_and(|face| face.tables().glyf.is_some() || face.tables().cff.is_some())
}
