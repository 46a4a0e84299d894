//! What the marks mean. A picture explains only the marks that it holds.

use std::collections::BTreeSet;

use super::font::Font;
use super::geometry::{Point, Rect, point};
use super::key::Key;
use super::scene::Pen;
use super::style::{
    FAINT_EDGE, INK, Look, MARKED_EDGE, NAVY, PAPER, PATH_EDGE, PLAIN_EDGE, Paint, RULE, RUST,
    SOFT_INK,
};
use super::symbols;

pub(crate) const SAMPLE: Point = point(30.0, 20.0);
const FONT: Font = Font::new(13.0).coloured(SOFT_INK);

impl Key {
    /// Draws a sample no larger than [`SAMPLE`].
    pub(crate) fn sample(&self, pen: &mut Pen, centre: Point) {
        let (wide, square) =
            (Rect::new(centre, point(26.0, 17.0)), Rect::new(centre, point(18.0, 18.0)));
        let ends = [centre - point(12.0, 0.0), centre + point(12.0, 0.0)];
        let (plain, outline) = (Look::Unseen.paint(), Paint::fill(PAPER).outlined(SOFT_INK, 1.4));
        match self {
            Self::Start => symbols::pointer(pen, centre + point(9.0, 0.0), point(1.0, 0.0)),
            Self::Goal => symbols::inner_ring(pen.rect(wide, 7.0, plain), wide, 7.0),
            Self::Pin { is_goal } => symbols::pin(pen, centre, 9.0, *is_goal),
            Self::Player { is_min } => symbols::triangle(pen, square, *is_min, outline),
            Self::Chance => symbols::chance(pen, square, outline),
            Self::Statistics { is_min } => symbols::statistics(pen, wide, *is_min, outline),
            Self::Parent => symbols::parent_arrow(pen, ends[1], ends[0]),
            Self::Hit => symbols::hit(pen, centre),
            Self::Ground(_, colour, _) => {
                pen.rect(square, 0.0, Paint::fill(*colour).outlined(RULE, 1.0));
            }
            Self::OpenCell => {
                pen.rect(square, 0.0, Paint::fill(Look::Open.colour()).outlined(RULE, 1.0));
                symbols::open_ring(pen, centre, 18.0);
            }
            Self::Node(look, _) => {
                pen.rect(wide, 5.0, look.paint());
            }
            Self::Illegal => {
                symbols::cross(pen.rect(wide, 5.0, Look::Dropped.paint()), centre, 4.0);
            }
            Self::Cut => {
                symbols::cut(pen.line(&ends, Paint::line(RULE, 1.4)), centre, point(1.0, 0.0));
            }
            Self::Order => symbols::badge(pen, centre, "1"),
            Self::Jump => {
                pen.line(&ends, Paint::line(NAVY, 1.4));
            }
            Self::GoalSide => symbols::goal_side(pen, wide, 5.0),
            Self::Meeting => symbols::meeting(pen, centre, 9.5),
            Self::Estimate => symbols::estimate(pen, centre, "5"),
            Self::Arc => {
                let [top, left, right] =
                    [(0.0, -9.0), (-11.0, 9.0), (11.0, 9.0)].map(|(x, y)| centre + point(x, y));
                pen.line(&[left, top, right], PLAIN_EDGE);
                let arc = [(-6.7, 2.0), (-3.5, 3.5), (0.0, 4.0), (3.5, 3.5), (6.7, 2.0)];
                pen.line(&arc.map(|(x, y)| centre + point(x, y)), Paint::line(INK, 1.6));
            }
            Self::Marked => _ = pen.line(&ends, MARKED_EDGE),
            Self::Restart => {
                _ = pen.line(&[centre - point(0.0, 9.0), centre + point(0.0, 9.0)], FAINT_EDGE);
            }
            Self::Refused => symbols::cross(pen, centre, 3.0),
            Self::Best => _ = pen.disc(centre, 7.0, Paint::line(RUST, 2.6)),
            Self::Path(_) => {
                pen.line(&ends, PATH_EDGE);
            }
        }
    }
}

/// The middle of the left side of each entry, in rows no wider than `width`.
fn arranged(keys: &BTreeSet<Key>, width: f64) -> impl Iterator<Item = (&Key, Point)> {
    let mut next = point(0.0, SAMPLE.y / 2.0);
    keys.iter().map(move |key| {
        let needed = SAMPLE.x + 4.0 + FONT.width(key.meaning());
        if next.x > 0.0 && next.x + needed > width {
            next = point(0.0, next.y + SAMPLE.y + 6.0);
        }
        let left = next;
        next.x += needed + 16.0;
        (key, left)
    })
}

pub(crate) fn height(keys: &BTreeSet<Key>, width: f64) -> f64 {
    arranged(keys, width).last().map_or(0.0, |(_, left)| left.y + SAMPLE.y / 2.0)
}

/// Draws the entries downward from `top_left`.
pub(crate) fn draw(pen: &mut Pen, keys: &BTreeSet<Key>, top_left: Point, width: f64) {
    for (key, left) in arranged(keys, width) {
        key.sample(pen, top_left + left + point(SAMPLE.x / 2.0, 0.0));
        pen.text_from(top_left + left + point(SAMPLE.x + 4.0, 0.0), key.meaning(), FONT);
    }
}
