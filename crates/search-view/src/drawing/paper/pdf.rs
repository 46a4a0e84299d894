//! Pages as a PDF: their blocks are put on sheets of A4.

use itertools::Itertools;
use search_spec::Error;

use super::layout::{Block, GAP, Sizes, TEXT_HEIGHT};
use super::parts::{LINE_WIDTH, Page, Part};
use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, point};
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::canvas::style::SOFT_INK;
use crate::drawing::formats::frame::Framed;
use crate::drawing::formats::pdf::render;

const A4: Point = point(793.7, 1122.5);
const MARGIN: f64 = 53.0;
const FOOTER: Font = Font::new(10.5).coloured(SOFT_INK);

/// The file's bytes, and a warning if some characters are drawn as boxes.
///
/// # Errors
///
/// A font cannot be embedded.
pub fn pdf(pages: &[Page]) -> Result<(Vec<u8>, Option<String>), Error> {
    let sheets: Vec<_> = pages.iter().flat_map(sheets).collect();
    render(&sheets, pages.first().filter(|_| pages.len() == 1).map_or("", |page| &page.title))
}

/// An SVG document for each sheet of the page.
fn sheets(page: &Page) -> Vec<String> {
    let sizes = Sizes::of(page);
    let mut sheets = Sheets { bodies: vec![String::new()], top: 0.0, sizes };
    sheets.add(&sizes.blocks(&Page { parts: Vec::new(), ..page.clone() }));
    // A heading stays with what follows it, unless that is too much for one sheet.
    for parts in page.parts.chunk_by(|_, next| !matches!(next, Part::Heading(..))) {
        let blocks: Vec<_> = parts.iter().flat_map(|part| sizes.part(part)).collect();
        let height: f64 = blocks.iter().map(|block| block.height).sum();
        let kept = if height < TEXT_HEIGHT / 3.0 { height } else { TEXT_HEIGHT / 10.0 };
        sheets.make_room(kept);
        sheets.add(&blocks);
    }
    let count = sheets.bodies.len();
    let finish = |(number, body): (usize, String)| {
        let mut footer = Scene::new(Span::ALWAYS);
        if count > 1 {
            let name =
                [&page.title, &page.corner].into_iter().filter(|it| !it.is_empty()).join(" · ");
            let text = format!("{} · page {number} of {count}", FOOTER.shorten(&name, 500.0));
            footer.always().text(point(LINE_WIDTH / 2.0, TEXT_HEIGHT + 24.0), &text, FOOTER);
        }
        let body = moved(point(MARGIN, MARGIN), 1.0, &(body + &footer.elements()));
        Framed { body, size: A4 }.svg()
    };
    (1..).zip(sheets.bodies).map(finish).collect()
}

struct Sheets {
    bodies: Vec<String>,
    /// The height that is used on the last sheet.
    top: f64,
    sizes: Sizes,
}

impl Sheets {
    fn make_room(&mut self, height: f64) {
        if self.top > 0.0 && self.top + height > TEXT_HEIGHT {
            self.bodies.push(String::new());
            self.top = 0.0;
        }
    }

    fn add(&mut self, blocks: &[Block]) {
        for block in blocks {
            self.make_room(block.height);
            let scale = self.sizes.picture;
            let marks = match block.picture {
                Some(Framed { body, size }) => {
                    moved(point((LINE_WIDTH - size.x * scale) / 2.0, self.top + GAP), scale, body)
                }
                None => moved(point(0.0, self.top), 1.0, &block.scene.elements()),
            };
            self.bodies.last_mut().into_iter().for_each(|body| body.push_str(&marks));
            self.top += block.height;
        }
    }
}

fn moved(to: Point, scale: f64, elements: &str) -> String {
    format!("<g transform=\"translate({to}) scale({scale:.4})\">\n{elements}</g>\n")
}
