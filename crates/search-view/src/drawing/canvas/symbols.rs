//! Small marks that pictures and their legends share. A mark that has one meaning asks for its own
//! entry in the legend.

use super::font::Font;
use super::geometry::{Point, Rect, point};
use super::key::Key;
use super::scene::Pen;
use super::style::{INK, NAVY, OCHRE, PAPER, PLUM, Paint, RUST};

const BADGE_FONT: Font = Font::new(11.0).bold().coloured(PAPER);

pub(crate) fn badge_size(text: &str) -> Point {
    point((BADGE_FONT.width(text) + 9.0).max(18.0), 18.0)
}

/// The number of a visit.
pub(crate) fn badge(pen: &mut Pen, centre: Point, text: &str) {
    pen.rect(Rect::new(centre, badge_size(text)), 9.0, Paint::fill(NAVY).outlined(PAPER, 1.0));
    pen.explain(Key::Order).text(centre, text, BADGE_FONT);
}

/// The number that a search has by now for a node.
pub(crate) fn estimate(pen: &mut Pen, centre: Point, text: &str) {
    pen.rect(Rect::new(centre, badge_size(text)), 3.0, Paint::fill(PAPER).outlined(PLUM, 1.4));
    pen.explain(Key::Estimate).text(centre, text, BADGE_FONT.coloured(PLUM));
}

/// The ring around a state that a bidirectional search has reached from the goal.
pub(crate) fn goal_side(pen: &mut Pen, rect: Rect, radius: f64) {
    let width = (rect.size.y / 6.0).min(2.4);
    pen.explain(Key::GoalSide).rect(rect, radius, Paint::line(PLUM, width));
}

/// The diamond at the state where the sides of a bidirectional search meet.
pub(crate) fn meeting(pen: &mut Pen, centre: Point, radius: f64) {
    let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
    let corners = corners.map(|(x, y)| centre + point(x, y) * radius);
    pen.explain(Key::Meeting).polygon(&corners, Paint::fill(PLUM).outlined(PAPER, 1.0));
}

pub(crate) fn cross(pen: &mut Pen, centre: Point, radius: f64) {
    for arm in [point(radius, radius), point(radius, -radius)] {
        pen.line(&[centre - arm, centre + arm], Paint::line(RUST, 2.2));
    }
}

/// Two strokes across a branch that runs along `direction`.
pub(crate) fn cut(pen: &mut Pen, centre: Point, direction: Point) {
    let (along, across) = (direction.unit() * 2.8, direction.unit().across() * 8.0);
    for middle in [centre - along, centre + along] {
        pen.explain(Key::Cut).line(&[middle - across, middle + across], Paint::line(INK, 2.0));
    }
}

/// The arrow that points at the start.
pub(crate) fn pointer(pen: &mut Pen, tip: Point, direction: Point) {
    pen.explain(Key::Start).arrowhead(tip, direction, 17.0, Paint::fill(INK));
}

/// The arrow from a state toward its parent.
pub(crate) fn parent_arrow(pen: &mut Pen, from: Point, tip: Point) {
    let head = ((tip - from).length() * 0.6).min(9.0);
    pen.line(&[from, tip - (tip - from).unit() * (head - 1.0)], Paint::line(NAVY, 2.0));
    pen.arrowhead(tip, tip - from, head, Paint::fill(NAVY));
}

/// The inner line that makes a goal's outline double.
pub(crate) fn inner_ring(pen: &mut Pen, rect: Rect, radius: f64) {
    pen.explain(Key::Goal).rect(rect.grown(-4.0), radius - 3.5, Paint::line(INK, 1.2));
}

/// MAX's triangle points up, and MIN's down.
pub(crate) fn triangle(pen: &mut Pen, rect: Rect, is_min: bool, paint: Paint) {
    let half = rect.size * 0.5;
    let base = if is_min { -half.y } else { half.y };
    let corners = [point(0.0, -base), point(half.x, base), point(-half.x, base)];
    pen.explain(Key::Player { is_min }).polygon(&corners.map(|corner| rect.centre + corner), paint);
}

/// A chance node is round.
pub(crate) fn chance(pen: &mut Pen, rect: Rect, paint: Paint) {
    pen.explain(Key::Chance).rect(rect, rect.size.y / 2.0, paint);
}

/// A node of Monte Carlo tree search is round after a move by MAX, and square after one by MIN.
pub(crate) fn statistics(pen: &mut Pen, rect: Rect, is_min: bool, paint: Paint) {
    let radius = if is_min { 0.0 } else { rect.size.y / 2.0 };
    pen.explain(Key::Statistics { is_min }).rect(rect, radius, paint);
}

/// The mark of a value that came from the transposition table.
pub(crate) fn hit(pen: &mut Pen, centre: Point) {
    pen.rect(Rect::new(centre, badge_size("hit")), 4.0, Paint::fill(NAVY));
    pen.explain(Key::Hit).text(centre, "hit", BADGE_FONT);
}

/// A grid's start or goal.
pub(crate) fn pin(pen: &mut Pen, centre: Point, radius: f64, is_goal: bool) {
    let (fill, ink, letter) = if is_goal { (INK, PAPER, "G") } else { (PAPER, INK, "S") };
    pen.explain(Key::Pin { is_goal }).disc(
        centre,
        radius,
        Paint::fill(fill).outlined(ink, radius / 7.0),
    );
    pen.text(centre, letter, Font::new(radius * 1.25).bold().coloured(ink));
}

/// The ring that tells a cell on OPEN from the floor without colour.
pub(crate) fn open_ring(pen: &mut Pen, centre: Point, side: f64) {
    pen.disc(centre, side * 0.3, Paint::line(OCHRE, (side / 14.0).max(1.0)));
}
