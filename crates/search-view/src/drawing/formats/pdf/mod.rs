//! SVG documents as the pages of a PDF, in which text stays text.
//!
//! It knows only what our own pictures hold: paths of plain colour, text, and a grid's image.

mod content;
mod fonts;
mod objects;

use pdf_writer::{Filter, Name, Pdf, Rect, Ref, TextStr};
use search_spec::Error;

use super::shaping::Shaper;
use content::PageContent;
use fonts::Fonts;
use objects::{Writer, compressed, failed, name};

/// A pixel is 1/96 of an inch, and a point is 1/72.
const POINTS_PER_PIXEL: f32 = 0.75;
/// Readers refuse a page with a longer side, in points.
const LONGEST_SIDE: f32 = 14_400.0;

/// The file's bytes, and a warning if some characters are drawn as boxes.
pub(crate) fn render(pages: &[String], title: &str) -> Result<(Vec<u8>, Option<String>), Error> {
    let (catalog, parent) = (Ref::new(1), Ref::new(2));
    let mut writer = Writer { pdf: Pdf::new(), last: parent };
    let mut shaper = Shaper::new(pages.iter().flat_map(|svg| svg.chars()), true);
    let (mut fonts, mut kids) = (Fonts::default(), Vec::new());
    for svg in pages {
        let tree = shaper.read(svg).map_err(failed)?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = POINTS_PER_PIXEL.min(LONGEST_SIDE / width.max(height));
        let (operations, resources) = PageContent::of(&tree, scale, &mut writer, &mut fonts)?;
        let (id, contents) = (writer.next_id(), writer.next_id());
        writer.pdf.stream(contents, &compressed(&operations)).filter(Filter::FlateDecode);
        let mut page = writer.pdf.page(id);
        page.parent(parent).contents(contents);
        page.media_box(Rect::new(0.0, 0.0, width * scale, height * scale));
        let mut listed = page.resources();
        for (kind, ids) in resources {
            let mut named = listed.insert(Name(kind.as_bytes())).dict();
            for id in ids {
                named.pair(Name(name(id).as_bytes()), id);
            }
        }
        kids.push(id);
    }
    fonts.embed(&mut writer)?;
    writer.pdf.pages(parent).count(i32::try_from(kids.len()).map_err(failed)?).kids(kids);
    writer.pdf.catalog(catalog).pages(parent);
    if !title.is_empty() {
        let id = writer.next_id();
        writer.pdf.document_info(id).title(TextStr(title));
    }
    Ok((writer.pdf.finish(), shaper.warning("PDF")))
}
