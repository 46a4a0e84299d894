//! The edges of a tree, for search trees and game trees alike.

use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, Rect};
use crate::drawing::canvas::scene::{Pen, Scene};
use crate::drawing::canvas::style::{FAINT_EDGE, Look, PLAIN_EDGE, Paint, SOFT_INK};
use crate::drawing::canvas::timeline::Timeline;
use crate::drawing::layout::panels::{Panel, Placed};
use crate::drawing::layout::routes::Curve;

pub(crate) const ACTION: Font = Font::new(12.0).coloured(SOFT_INK);
pub(crate) const WIDEST_ACTION: f64 = 170.0;
pub(crate) const HEADING: Font = Font::new(14.0).bold().coloured(SOFT_INK);

/// The middle of the side of `rect` that faces `direction`.
pub(crate) fn side(rect: Rect, direction: Point) -> Point {
    rect.centre + direction * (rect.size.dot(direction).abs() / 2.0)
}

/// The edge to a node from its parent, in a tree that grows along `direction`.
pub(crate) struct Branch {
    parent: Rect,
    pub child: Placed,
    direction: Point,
}

impl Branch {
    pub(crate) fn all(panel: &Panel) -> impl Iterator<Item = Self> {
        panel.nodes.iter().filter_map(|&child| {
            Some(Self {
                parent: panel.nodes[child.parent?].rect,
                child,
                direction: panel.direction,
            })
        })
    }

    pub(crate) fn draw(&self, pen: &mut Pen, paint: Paint) {
        let from = side(self.parent, self.direction);
        let to = side(self.child.rect, self.direction * -1.0);
        let [leaves, first, second, arrives] = self.curve().0;
        let data = format!("M{from}L{leaves}C{first} {second} {arrives}L{to}");
        pen.path(Rect::around_points(&[from, to]), &data, paint);
    }

    /// Draws the edge faintly while the child, which has these `looks`, is dropped.
    pub(crate) fn draw_plain(&self, scene: &mut Scene, looks: &Timeline<Look>) {
        for (span, &is_dropped) in looks.dropped().spans() {
            self.draw(&mut scene.during(span), if is_dropped { FAINT_EDGE } else { PLAIN_EDGE });
        }
    }

    /// The part that lies between the two levels.
    pub(crate) fn curve(&self) -> Curve {
        let (leaves, arrives) = self.child.curve;
        let pull = self.direction * (arrives - leaves).dot(self.direction);
        Curve([leaves, leaves + pull * 0.35, arrives - pull * 0.65, arrives])
    }
}
