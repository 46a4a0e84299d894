//! The edges of a tree, for search trees and game trees alike.

use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, Rect};
use crate::drawing::canvas::scene::Pen;
use crate::drawing::canvas::style::{Paint, SOFT_INK};
use crate::drawing::layout::panels::Placed;
use crate::drawing::layout::routes::Curve;

pub(crate) const ACTION: Font = Font::new(12.0).coloured(SOFT_INK);
pub(crate) const WIDEST_ACTION: f64 = 170.0;
pub(crate) const HEADING: Font = Font::new(14.0).bold().coloured(SOFT_INK);

/// The middle of the side of `rect` that faces `direction`.
pub(crate) fn side(rect: Rect, direction: Point) -> Point {
    rect.centre + direction * (rect.size.dot(direction).abs() / 2.0)
}

/// Draws the edge from `parent` to `child` in a tree that grows along `direction`.
pub(crate) fn draw(pen: &mut Pen, parent: Rect, child: &Placed, direction: Point, paint: Paint) {
    let (from, to) = (side(parent, direction), side(child.rect, direction * -1.0));
    let [leaves, first, second, arrives] = curve(child, direction).0;
    let data = format!("M{from}L{leaves}C{first} {second} {arrives}L{to}");
    pen.path(Rect::around_points(&[from, to]), &data, paint);
}

/// The part of that edge which lies between the two levels.
pub(crate) fn curve(child: &Placed, direction: Point) -> Curve {
    let (leaves, arrives) = child.curve;
    let pull = direction * (arrives - leaves).dot(direction);
    Curve([leaves, leaves + pull * 0.35, arrives - pull * 0.65, arrives])
}
