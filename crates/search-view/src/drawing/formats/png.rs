//! An SVG document as a PNG.

use std::collections::BTreeSet;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, FaceInfo, Style, Weight};
use resvg::usvg::{FontdbResolver, Group, Node, Options, Resolvers, Tree};
use search_spec::Error;
use ttf_parser::Face;

use crate::drawing::canvas::geometry::Point;
use crate::drawing::history::narration;

/// Pictures are drawn at twice their size, unless that takes more pixels than this.
const SHARP_PIXELS: f64 = 12e6;
/// Past this many pixels a picture is shrunk.
const MOST_PIXELS: f64 = 120e6;
/// A pixel takes four bytes, and encoding makes a copy and then the file.
const BYTES_PER_PIXEL: f64 = 10.0;

/// The scale at which a picture is drawn in `room` bytes, and a warning if they make it shrink.
pub(crate) fn scale(size: Point, room: usize) -> (f64, Option<String>) {
    let pixels = size.x * size.y;
    let wanted =
        if pixels * 4.0 <= SHARP_PIXELS { 2.0 } else { (MOST_PIXELS / pixels).sqrt().min(1.0) };
    #[expect(clippy::cast_precision_loss, reason = "the size is an estimate")]
    let fitting = (room as f64 / BYTES_PER_PIXEL / pixels).sqrt();
    let warning = "the PNG is scaled down to fit in max_memory; raise it, or draw to .svg";
    (wanted.min(fitting), (fitting < wanted.min(1.0)).then(|| warning.to_owned()))
}

/// The file's bytes, and a warning if some characters are drawn as boxes.
pub(crate) fn render(
    svg: &str,
    size: Point,
    scale: f64,
) -> Result<(Vec<u8>, Option<String>), Error> {
    let failed = |why: &dyn std::fmt::Display| {
        Error::new(format!("the PNG cannot be made: {why}")).help("draw it to .svg instead")
    };
    let fonts = fonts_for(svg);
    let fonts = FontdbResolver::new(move || fonts);
    let resolvers = Resolvers { font: &fonts, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(|why| failed(&why))?;

    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "the cast saturates"
    )]
    let pixmap = Pixmap::new((size.x * scale) as u32, (size.y * scale) as u32);
    let mut pixmap = pixmap.ok_or_else(|| failed(&"it is too large"))?;
    #[expect(clippy::cast_possible_truncation, reason = "the scale is at most 2")]
    let transform = Transform::from_scale(scale as f32, scale as f32);
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    let mut missing = BTreeSet::new();
    add_missing(tree.root(), &mut missing);
    Ok((pixmap.encode_png().map_err(|why| failed(&why))?, warning(&missing)))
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

fn warning(missing: &BTreeSet<char>) -> Option<String> {
    let named =
        missing.iter().map(|&character| format!("{character} (U+{:04X})", u32::from(character)));
    let named = narration::listed(named);
    (!missing.is_empty()).then(|| {
        format!(
            "the PNG shows boxes in place of {named}; draw to .svg, or install a font that has every \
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
fn fonts_for(svg: &str) -> Database {
    let mut wanted = not_built_in(svg.chars());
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
            let helps = |data: &[u8], index| remove_covered(&mut wanted, data, index);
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
