//! A picture of a whole run: marks, each with the moments at which it shows.
//!
//! Moment 0 is before the first visit, and moment n is after the n-th. A still picture keeps the
//! marks of one moment and the page keeps them all, so the two cannot disagree.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::annotation::Annotation;
use super::font::Font;
use super::geometry::{Point, Rect, point, rounded};
use super::key::Key;
use super::style::{INK, Paint};
use crate::text::printable;

/// The moments from `from` up to, but without, `until`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub from: usize,
    pub until: usize,
}

impl Span {
    pub(crate) const ALWAYS: Self = Self::since(0);

    pub(crate) const fn new(from: usize, until: usize) -> Self {
        Self { from, until }
    }

    pub(crate) const fn since(from: usize) -> Self {
        Self::new(from, usize::MAX)
    }

    pub(crate) const fn at(moment: usize) -> Self {
        Self::new(moment, moment.saturating_add(1))
    }

    pub(crate) fn within(self, other: Self) -> Self {
        Self::new(self.from.max(other.from), self.until.min(other.until))
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.from.max(other.from) < self.until.min(other.until)
    }
}

pub(crate) struct Scene {
    /// The moments that are kept.
    pub moments: Span,
    marks: Vec<(Span, String)>,
    /// Covers the marks of every moment, so that pictures of successive steps line up.
    bounds: Option<Rect>,
    /// What the legend has to explain.
    pub keys: BTreeSet<Key>,
    /// The same for every moment, so that the legends of successive steps get the same room.
    pub all_keys: BTreeSet<Key>,
    /// What is wanted beside the usual marks.
    pub annotations: Vec<Annotation>,
}

impl Scene {
    pub(crate) fn new(moments: Span) -> Self {
        let (marks, bounds, keys, all_keys, annotations) = Default::default();
        Self { moments, marks, bounds, keys, all_keys, annotations }
    }

    /// Keeps room for marks within `bounds` and for `keys`, which steps that were not recorded may need.
    pub(crate) fn reserve(&mut self, bounds: Rect, keys: impl IntoIterator<Item = Key>) {
        self.bounds = Some(self.bounds.map_or(bounds, |so_far| so_far.union(bounds)));
        self.all_keys.extend(keys);
    }

    /// A pen whose marks show during `span`.
    pub(crate) fn during(&mut self, span: Span) -> Pen<'_> {
        Pen { scene: self, span }
    }

    pub(crate) fn always(&mut self) -> Pen<'_> {
        self.during(Span::ALWAYS)
    }

    /// Whether it is for the page, where a picture has only a part of the screen.
    pub(crate) fn is_for_page(&self) -> bool {
        self.moments == Span::ALWAYS
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds.unwrap_or_default()
    }

    /// The length of its marks, which is about that of its SVG.
    pub(crate) fn bytes(&self) -> usize {
        self.marks.iter().map(|(_, mark)| mark.len()).sum()
    }

    /// The SVG elements. Those that come and go are in groups that say when.
    pub(crate) fn elements(&self) -> String {
        let is_constant =
            |span: Span| span.from <= self.moments.from && self.moments.until <= span.until;
        let mut svg = String::new();
        for (span, marks) in &self.marks.iter().chunk_by(|(span, _)| *span) {
            let marks = marks.map(|(_, mark)| mark).join("\n");
            let group = if is_constant(span) {
                marks
            } else if span.until == usize::MAX {
                format!(r#"<g data-from="{}">{marks}</g>"#, span.from)
            } else {
                format!(r#"<g data-from="{}" data-until="{}">{marks}</g>"#, span.from, span.until)
            };
            svg.extend([&group, "\n"]);
        }
        svg
    }
}

pub(crate) struct Pen<'a> {
    scene: &'a mut Scene,
    span: Span,
}

impl Pen<'_> {
    /// Adds an SVG element that stays within `bounds`.
    pub(crate) fn mark(&mut self, bounds: Rect, element: impl FnOnce() -> String) -> &mut Self {
        self.scene.bounds = Some(self.scene.bounds.map_or(bounds, |so_far| so_far.union(bounds)));
        if self.span.meets(self.scene.moments) {
            self.scene.marks.push((self.span, element()));
        }
        self
    }

    pub(crate) fn is_annotated(&self) -> bool {
        !self.scene.annotations.is_empty()
    }

    /// Asks for an entry in the legend, if this pen's marks are seen.
    pub(crate) fn explain(&mut self, key: Key) -> &mut Self {
        if self.span.meets(self.scene.moments) {
            self.scene.keys.insert(key.clone());
        }
        self.scene.all_keys.insert(key);
        self
    }

    pub(crate) fn rect(&mut self, rect: Rect, radius: f64, paint: Paint) -> &mut Self {
        self.mark(rect, || {
            let radius = radius.min(rect.size.x / 2.0).min(rect.size.y / 2.0);
            let corners =
                if radius > 0.0 { format!(r#" rx="{}""#, rounded(radius)) } else { String::new() };
            format!("<rect {}{corners}{}/>", placed(rect), attributes(paint))
        })
    }

    pub(crate) fn disc(&mut self, centre: Point, radius: f64, paint: Paint) -> &mut Self {
        self.rect(Rect::new(centre, point(radius, radius) * 2.0), radius, paint)
    }

    /// Draws SVG path data that stays within `bounds`.
    pub(crate) fn path(&mut self, bounds: Rect, data: &str, paint: Paint) -> &mut Self {
        self.mark(bounds, || format!(r#"<path d="{data}"{}/>"#, attributes(paint)))
    }

    pub(crate) fn line(&mut self, points: &[Point], paint: Paint) -> &mut Self {
        self.path(Rect::around_points(points), &format!("M{}", points.iter().join(" ")), paint)
    }

    /// A line of any length, in overlapping pieces, which are drawn much faster than the whole.
    pub(crate) fn long_line(&mut self, points: &[Point], paint: Paint, key: &Key) {
        for first in (0..points.len().saturating_sub(1)).step_by(254) {
            self.explain(key.clone()).line(&points[first..points.len().min(first + 256)], paint);
        }
    }

    pub(crate) fn polygon(&mut self, points: &[Point], paint: Paint) -> &mut Self {
        self.path(Rect::around_points(points), &format!("M{}z", points.iter().join(" ")), paint)
    }

    /// A triangle with its tip at `tip`, pointing along `direction`.
    pub(crate) fn arrowhead(&mut self, tip: Point, direction: Point, length: f64, paint: Paint) {
        let along = direction.unit() * length;
        let side = along.across() * 0.42;
        self.polygon(&[tip, tip - along + side, tip - along - side], paint);
    }

    pub(crate) fn text(&mut self, centre: Point, text: &str, font: Font) -> &mut Self {
        let bounds = Rect::new(centre, point(font.width(text), font.line_height()));
        self.mark(bounds, || text_element(centre, text, font, r#" text-anchor="middle""#))
    }

    /// Text that begins at `left`, which is half-way up its line.
    pub(crate) fn text_from(&mut self, left: Point, text: &str, font: Font) -> &mut Self {
        let size = point(font.width(text), font.line_height());
        let bounds = Rect::new(left + point(size.x / 2.0, 0.0), size);
        self.mark(bounds, || text_element(left, text, font, ""))
    }
}

/// The attributes that place a rectangle.
pub(crate) fn placed(rect: Rect) -> String {
    let corner = rect.top_left();
    let [x, y, width, height] = [corner.x, corner.y, rect.size.x, rect.size.y].map(rounded);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

/// Attributes rather than a style scaled, which slide editors read poorly.
fn attributes(paint: Paint) -> String {
    let fill = paint.fill.map_or_else(|| "none".to_owned(), |colour| colour.to_string());
    let stroke = paint
        .stroke
        .map(|(colour, width)| format!(r#" stroke="{colour}" stroke-width="{}""#, rounded(width)));
    let dashes = paint.dashes.map(|dashes| format!(r#" stroke-dasharray="{dashes}""#));
    format!(r#" fill="{fill}"{}{}"#, stroke.unwrap_or_default(), dashes.unwrap_or_default())
}

fn text_element(at: Point, text: &str, font: Font, anchor: &str) -> String {
    let [x, baseline, size] = [at.x, at.y + font.size * 0.36, font.size].map(rounded);
    let weight = if font.bold { r#" font-weight="bold""# } else { "" };
    let fill =
        if font.colour == INK { String::new() } else { format!(r#" fill="{}""#, font.colour) };
    // Without this, several spaces are drawn as one, and those at either end are not drawn.
    let has_gap = text.contains("  ") || text.starts_with(' ') || text.ends_with(' ');
    let spaces = if has_gap { r#" xml:space="preserve""# } else { "" };
    let text = escaped(text);
    format!(
        r#"<text x="{x}" y="{baseline}" font-size="{size}"{weight}{fill}{anchor}{spaces}>{text}</text>"#
    )
}

/// `text` as the content of an XML or HTML element.
pub(crate) fn escaped(text: &str) -> String {
    // XML has no way at all to write these two.
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
