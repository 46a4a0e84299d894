//! Sets a page in the built-in font, and finds the sizes at which it fits on one sheet.
//!
//! Lengths are in pixels of 1/96 inch.

use super::parts::{Blank, LINE_WIDTH, Page, Part, column_shares};
use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, Rect, point, real};
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::canvas::style::{FAINT_INK, INK, Paint, SOFT_INK};
use crate::drawing::formats::frame::Framed;
use crate::text::left_to_right;

/// The height of the text. It leaves a little spare for formats that set their own lines.
pub(super) const TEXT_HEIGHT: f64 = 1000.0;
/// The sizes of text that are tried.
const TEXT_SIZES: [f64; 3] = [12.5, 11.5, 10.8];
pub(super) const LEADING: f64 = 1.34;
pub(super) const TITLE_SIZE: f64 = 18.0;
pub(super) const GAP: f64 = 3.0;
pub(super) const HEADING_GAP: f64 = 10.0;
pub(super) const WRITING_HEIGHT: f64 = 27.0;
pub(super) const INDENT: f64 = 14.0;
pub(super) const PADDING: f64 = 4.0;
/// A picture is made no smaller than this to save paper.
const LEGIBLE: f64 = 0.6;
/// The height of a picture if there is room, and the most that it ever gets.
const USUAL_PICTURE: f64 = 400.0;
const TALLEST_PICTURE: f64 = 780.0;
const RULE: Paint = Paint::line(FAINT_INK, 0.7);

/// The sizes at which a page is set.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub text: f64,
    /// The factor for its picture.
    pub picture: f64,
}

/// Something that is never broken across sheets. Its marks are placed from its own top left.
pub(super) struct Block<'a> {
    pub scene: Scene,
    #[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only a PDF draws the blocks"))]
    pub picture: Option<&'a Framed>,
    pub height: f64,
}

impl Sizes {
    /// The largest at which the page fits on one sheet, or else the usual ones.
    pub(super) fn of(page: &Page) -> Self {
        let picture = page.parts.iter().find_map(|part| match part {
            Part::Picture(picture) => Some(picture.size),
            _ => None,
        });
        let size = picture.unwrap_or(point(1.0, 1.0));
        let tall = (USUAL_PICTURE / size.y).max(LEGIBLE).min(TALLEST_PICTURE / size.y);
        let usual = (LINE_WIDTH / size.x).min(tall).min(1.0);
        let fitting = TEXT_SIZES.into_iter().find_map(|text| {
            let blocks = Self { text, picture: 0.0 }.blocks(page);
            let spare = TEXT_HEIGHT - 1.0 - blocks.iter().map(|block| block.height).sum::<f64>();
            let picture = usual.min(spare / size.y);
            (picture >= usual.min(LEGIBLE)).then_some(Self { text, picture })
        });
        fitting.unwrap_or(Self { text: TEXT_SIZES[0], picture: usual })
    }

    /// The heading, and then the parts. A paragraph is a block for each line.
    pub(super) fn blocks(self, page: &Page) -> Vec<Block<'_>> {
        let mut title = self.heading(&page.title, &page.corner, TITLE_SIZE, 0.0);
        let ends = [point(0.0, title.height), point(LINE_WIDTH, title.height)];
        title.scene.always().line(&ends, Paint::line(INK, 1.0));
        title.height += GAP;
        [title].into_iter().chain(page.parts.iter().flat_map(|part| self.part(part))).collect()
    }

    pub(super) fn part(self, part: &Part) -> Vec<Block<'_>> {
        match part {
            Part::Heading(text, note) => {
                vec![self.heading(text, note, self.text + 1.0, HEADING_GAP)]
            }
            Part::Paragraph(text) => self.lines("", 0.0, text, GAP),
            Part::Item(text) => self.lines("•", INDENT, text, 0.0),
            Part::Labelled(label, text) => {
                self.lines(label, self.font().bold().width(label) + 6.0, text, GAP)
            }
            Part::Picture(picture) => {
                let height = picture.size.y * self.picture + 2.0 * GAP;
                vec![Block { picture: Some(picture), ..Block::new(height) }]
            }
            Part::Gap => vec![Block::new(2.0 * GAP)],
            Part::Blanks(blanks) => vec![self.blanks(blanks)],
            Part::Row { cells, is_header } => vec![self.row(cells, *is_header)],
        }
    }

    fn font(self) -> Font {
        Font::new(self.text)
    }

    fn heading<'a>(self, text: &str, note: &str, size: f64, above: f64) -> Block<'a> {
        let (font, faint) = (Font::new(size).bold(), self.font().coloured(SOFT_INK));
        let note = faint.shorten(note, LINE_WIDTH / 2.0);
        let lines = font.wrap(text, LINE_WIDTH - faint.width(&note) - INDENT, 4);
        let mut block = Block::new(above + real(lines.len()) * size * LEADING + GAP);
        block.write(point(0.0, above), &lines, font);
        let corner = point(LINE_WIDTH - faint.width(&note), above + size - self.text);
        block.write(corner, &[note], faint);
        block
    }

    /// `text` at an indent, with `lead` in bold before its first line and a gap after its last.
    fn lines<'a>(self, lead: &str, indent: f64, text: &str, gap: f64) -> Vec<Block<'a>> {
        let lines = self.font().wrap(text, LINE_WIDTH - indent, usize::MAX);
        let blocks = lines.iter().enumerate().map(|(index, line)| {
            let below = if index + 1 == lines.len() { gap } else { 0.0 };
            let mut block = Block::new(self.text * LEADING + below);
            block.write(
                Point::default(),
                &[if index == 0 { lead } else { "" }],
                self.font().bold(),
            );
            block.write(point(indent, 0.0), &[line], self.font());
            block
        });
        blocks.collect()
    }

    fn blanks<'a>(self, blanks: &[Blank]) -> Block<'a> {
        let (mut block, mut left) = (Block::new(WRITING_HEIGHT), 0.0);
        let floor = WRITING_HEIGHT - GAP;
        for (index, Blank { label, share }) in blanks.iter().enumerate() {
            let start = if index == 0 { left } else { left + INDENT };
            left += share * LINE_WIDTH;
            block.write(point(start, floor - self.text * 1.1), &[label], self.font());
            let start =
                if label.is_empty() { start } else { start + self.font().width(label) + 5.0 };
            block.scene.always().line(&[point(start, floor), point(left, floor)], RULE);
        }
        block
    }

    fn row<'a>(self, cells: &[String], is_header: bool) -> Block<'a> {
        let font = if is_header { self.font().bold() } else { self.font() };
        let widths = || column_shares(cells.len()).map(|share| share * LINE_WIDTH);
        let wrap = |(text, width): (&String, f64)| font.wrap(text, width - 2.0 * PADDING, 40);
        let wrapped: Vec<_> = cells.iter().zip(widths()).map(wrap).collect();
        let lines = wrapped.iter().map(Vec::len).max().unwrap_or(1);
        let height = real(lines) * self.text * LEADING + PADDING;
        let height = if Part::is_empty_row(cells) { height.max(WRITING_HEIGHT) } else { height };
        let above = if is_header { 2.0 * GAP } else { 0.0 };
        let (mut block, mut corner) = (Block::new(above + height), point(0.0, above));
        for (lines, width) in wrapped.iter().zip(widths()) {
            block.scene.always().rect(Rect::from_corner(corner, point(width, height)), 0.0, RULE);
            block.write(corner + point(PADDING, PADDING / 2.0), lines, font);
            corner.x += width;
        }
        block
    }
}

impl Block<'_> {
    fn new(height: f64) -> Self {
        Self { scene: Scene::new(Span::ALWAYS), picture: None, height }
    }

    fn write(&mut self, top_left: Point, lines: &[impl AsRef<str>], font: Font) {
        for (index, line) in lines.iter().map(AsRef::as_ref).enumerate() {
            let middle = top_left + point(0.0, (real(index) + 0.5) * font.size * LEADING);
            if !line.is_empty() {
                self.scene.always().text_from(middle, &left_to_right(line), font);
            }
        }
    }
}

impl Page {
    /// The factor by which its picture is scaled.
    pub fn picture_scale(&self) -> f64 {
        Sizes::of(self).picture
    }
}
