//! The fonts of a PDF. Each is embedded once, with only the glyphs that the pages use.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Rect, Ref, Str};
use resvg::usvg::layout::PositionedGlyph;
use resvg::usvg::{FontData, FontKey};
use search_spec::Error;
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId, name_id};

use super::objects::{Writer, compressed, failed};

/// Says that a code is simply the number of a glyph.
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub(super) struct Fonts(BTreeMap<FontKey, Font>);

pub(super) struct Font {
    pub id: Ref,
    data: FontData,
    /// Gives each used glyph its code, which is its number in the subset.
    used: GlyphRemapper,
    /// The text that each code stands for, so that it can be searched and copied.
    texts: BTreeMap<u16, String>,
    /// The width of each code, in thousandths of the font's size.
    widths: BTreeMap<u16, f32>,
}

impl Fonts {
    pub(super) fn get(&mut self, key: FontKey, data: &FontData, writer: &mut Writer) -> &mut Font {
        self.0.entry(key).or_insert_with(|| Font {
            id: writer.next_id(),
            data: data.clone(),
            used: GlyphRemapper::new(),
            texts: BTreeMap::new(),
            widths: BTreeMap::new(),
        })
    }

    pub(super) fn embed(&self, writer: &mut Writer) -> Result<(), Error> {
        self.0.values().try_for_each(|font| font.embed(writer))
    }
}

impl Font {
    /// Notes that the glyphs are used, and gives the code and the width of each.
    pub(super) fn add(&mut self, glyphs: &[PositionedGlyph]) -> Result<Vec<(u16, f32)>, Error> {
        let add = |glyph: &PositionedGlyph| {
            let id = u16::try_from(glyph.id.0).map_err(failed)?;
            let code = self.used.remap(id);
            // Glyph 0 is the box that stands for any missing character.
            if id != 0 && !glyph.text.is_empty() {
                self.texts.entry(code).or_insert_with(|| glyph.text.clone());
            }
            if !self.widths.contains_key(&code) {
                let face = Face::parse(self.data.as_bytes(), self.data.index).map_err(failed)?;
                let advance = face.glyph_hor_advance(GlyphId(id)).unwrap_or(0);
                self.widths.insert(code, thousandths(&face, advance));
            }
            Ok((code, self.widths[&code]))
        };
        glyphs.iter().map(add).collect()
    }

    fn embed(&self, writer: &mut Writer) -> Result<(), Error> {
        let face = Face::parse(self.data.as_bytes(), self.data.index).map_err(failed)?;
        let subset =
            subsetter::subset(self.data.as_bytes(), self.data.index, &self.used).map_err(failed)?;
        let (name, is_true_type) = (subset_name(&face, &subset), face.tables().glyf.is_some());
        let name = Name(name.as_bytes());
        let [glyphs, descriptor, file, texts] = [(); 4].map(|()| writer.next_id());
        let pdf = &mut writer.pdf;

        pdf.type0_font(self.id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(texts);

        let mut font = pdf.cid_font(glyphs);
        font.subtype(if is_true_type { CidFontType::Type2 } else { CidFontType::Type0 });
        font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if is_true_type {
            font.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let width = |code| self.widths.get(&code).copied().unwrap_or(0.0);
        font.widths().consecutive(0, (0..self.used.num_gids()).map(width));
        font.finish();

        let (bounds, size) = (face.global_bounding_box(), |units: i16| thousandths(&face, units));
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(size);
        let mut described = pdf.font_descriptor(descriptor);
        described.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(left, bottom, right, top));
        described.italic_angle(0.0).ascent(size(face.ascender())).descent(size(face.descender()));
        described.cap_height(size(face.capital_height().unwrap_or(face.ascender()))).stem_v(80.0);
        if is_true_type {
            described.font_file2(file)
        } else {
            described.font_file3(file)
        };
        described.finish();

        let bytes = compressed(&subset);
        let mut stream = pdf.stream(file, &bytes);
        stream.filter(Filter::FlateDecode);
        if is_true_type {
            stream.pair(Name(b"Length1"), i32::try_from(subset.len()).map_err(failed)?);
        } else {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        }
        stream.finish();

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, text) in &self.texts {
            map.pair_with_multiple(code, text.chars());
        }
        pdf.cmap(texts, &map.finish());
        Ok(())
    }
}

fn thousandths(face: &Face, units: impl Into<f32>) -> f32 {
    (units.into() * 1000.0 / f32::from(face.units_per_em())).round()
}

/// The font's name, after six capitals that tell this subset from others.
fn subset_name(face: &Face, subset: &[u8]) -> String {
    let hash = subset.iter().fold(0_u32, |hash, &byte| hash.wrapping_mul(31) ^ u32::from(byte));
    let letter = |place| ('A'..='Z').nth((hash / 26_u32.pow(place) % 26) as usize);
    let tag: String = (0..6).filter_map(letter).collect();
    let mut names = face.names().into_iter().filter(|it| it.name_id == name_id::POST_SCRIPT_NAME);
    let name = names.find_map(|it| it.to_string());
    format!("{tag}+{}", name.as_deref().unwrap_or("Font"))
}
