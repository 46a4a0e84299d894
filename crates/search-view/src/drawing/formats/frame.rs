//! A scene as an SVG document: bare for the page, or framed by a caption and a legend.
//!
//! The frame's size does not depend on the moment, so that pictures of successive steps line up.

use crate::drawing::canvas::font::{FAMILIES, Font};
use crate::drawing::canvas::geometry::{Point, Rect, point, real, rounded};
use crate::drawing::canvas::legend;
use crate::drawing::canvas::scene::{Scene, Span, escaped, placed};
use crate::drawing::canvas::style::{INK, PAPER, SOFT_INK};

const MARGIN: f64 = 24.0;
/// The margin of a picture that has no text around it.
const NARROW_MARGIN: f64 = 4.0;
const LEAST_WIDTH: f64 = 660.0;
const TITLE: Font = Font::new(19.0).bold();
const NOTE: Font = Font::new(14.0);
const LINE_GAP: f64 = 3.0;
/// Text is made no smaller than this to fit in its lines.
const SMALLEST_SIZE: f64 = 8.0;

/// What stands around a scene.
#[derive(Default)]
pub(crate) struct Frame<'a> {
    /// The title and the caption, above it.
    pub heading: Option<(&'a str, &'a str)>,
    /// Whether the legend and the notes stand below it.
    pub has_legend: bool,
    pub notes: &'a [String],
    /// The lines that every step keeps for its notes. With `None`, the notes and the legend take
    /// only what they need.
    pub note_lines: Option<usize>,
}

/// SVG elements that fill the rectangle from the origin to `size`.
#[derive(Clone, Debug)]
pub struct Framed {
    pub(crate) body: String,
    pub(crate) size: Point,
}

impl Framed {
    pub(crate) fn svg(&self) -> String {
        document(Rect::from_corner(Point::default(), self.size), &self.body)
    }
}

impl Frame<'_> {
    pub(crate) fn around(&self, scene: &Scene) -> Framed {
        let content = scene.bounds().grown(4.0);
        // The frame grows with a large picture, so that it can be read when the whole is shrunk to fit.
        let scale = rounded((content.size.x / 1000.0).max(content.size.y / 900.0).max(1.0));
        let has_text = self.heading.is_some() || self.has_legend;
        let (least, margin) = if has_text { (LEAST_WIDTH, MARGIN) } else { (0.0, NARROW_MARGIN) };
        let width = (content.size.x / scale).max(least);

        let mut frame = Scene::new(Span::ALWAYS);
        let mut top = 0.0;
        if let Some((title, caption)) = self.heading {
            top = write(&mut frame, top, &wrapped(&[title], TITLE, width, 6), TITLE);
            top = write_within(&mut frame, top, &[caption], NOTE.coloured(SOFT_INK), (width, 1));
            top += 16.0;
        }
        let mut bottom = top + content.size.y / scale;
        if self.has_legend {
            legend::draw(&mut frame.always(), &scene.keys, point(0.0, bottom + 18.0), width);
            let keys = if self.note_lines.is_some() { &scene.all_keys } else { &scene.keys };
            bottom += 18.0 + legend::height(keys, width);
            let notes: Vec<_> = self.notes.iter().map(String::as_str).collect();
            let lines = self.note_lines.unwrap_or_else(|| wrapped(&notes, NOTE, width, 6).len());
            if lines > 0 {
                bottom = write_within(&mut frame, bottom + 10.0, &notes, NOTE, (width, lines));
            }
        }

        let size = (point(width, bottom) + point(margin, margin) * 2.0) * scale;
        let size = point(size.x.ceil(), size.y.ceil());
        let corner = point(margin + (width - content.size.x / scale) / 2.0, margin + top) * scale;
        // A whole number of pixels keeps a grid's cells sharp.
        let shift = corner - content.top_left();
        let shift = point(shift.x.round(), shift.y.round());
        let title = self.heading.map(|(title, _)| format!("<title>{}</title>\n", escaped(title)));
        let body = format!(
            "{}<rect {} fill=\"{PAPER}\"/>\n\
             <g transform=\"translate({shift})\">\n{}</g>\n\
             <g transform=\"scale({scale}) translate({margin},{margin})\">\n{}</g>\n",
            title.unwrap_or_default(),
            placed(Rect::from_corner(Point::default(), size)),
            scene.elements(),
            frame.elements(),
        );
        Framed { body, size }
    }
}

fn wrapped(texts: &[&str], font: Font, width: f64, most_lines: usize) -> Vec<String> {
    let lines = texts.iter().flat_map(|text| font.wrap(text, width, most_lines));
    lines.filter(|line| !line.is_empty()).collect()
}

fn height(lines: usize, font: Font) -> f64 {
    real(lines) * (font.line_height() + LINE_GAP)
}

/// Writes the lines downward from `top`, and gives their bottom.
fn write(frame: &mut Scene, top: f64, lines: &[String], font: Font) -> f64 {
    for (index, line) in lines.iter().enumerate() {
        let middle = top + height(index, font) + font.line_height() / 2.0;
        frame.always().text_from(point(0.0, middle), line, font);
    }
    top + height(lines.len(), font)
}

/// Writes the texts in the room of so many lines, smaller if they need more, and gives its bottom.
fn write_within(
    frame: &mut Scene,
    top: f64,
    texts: &[&str],
    mut font: Font,
    (width, lines): (f64, usize),
) -> f64 {
    let room = height(lines, font);
    while font.size > SMALLEST_SIZE && height(wrapped(texts, font, width, 9).len(), font) > room {
        font.size -= 1.0;
    }
    let mut fitting = (1..=9).rev().map(|most| wrapped(texts, font, width, most));
    let lines = fitting.find(|lines| height(lines.len(), font) <= room);
    write(frame, top, &lines.unwrap_or_default(), font);
    top + room
}

/// A document that shows the part of `body` within `view`.
pub(crate) fn document(view: Rect, body: &str) -> String {
    let corner = view.top_left();
    let [x, y, width, height] = [corner.x, corner.y, view.size.x, view.size.y].map(rounded);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"{x} {y} {width} {height}\" role=\"img\" font-family=\"{FAMILIES}\" \
         fill=\"{INK}\" stroke-linejoin=\"round\">\n{body}</svg>\n"
    )
}
