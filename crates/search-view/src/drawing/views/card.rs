//! A state as a box: its label or its board, with a few lines of small print.

use search_spec::picture::{Board, Boards};

use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, Rect, point, real};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Pen, Scene};
use crate::drawing::canvas::style::{FAINT_INK, Look, PAPER, Paint, RULE, RUST, SOFT_INK};
use crate::drawing::canvas::symbols;
use crate::drawing::canvas::timeline::Timeline;
use crate::drawing::history::states::History;

const LABEL: Font = Font::new(16.0);
const SMALL: Font = Font::new(12.0);
const SQUARE: Font = Font::new(14.0);
const WIDEST_LINE: f64 = 190.0;
const MOST_LINES: usize = 5;
pub(crate) const TOP_LEFT: Point = point(-1.0, -1.0);

pub(crate) struct Card {
    body: Body,
    small_print: Vec<String>,
    /// The size that is kept free below the small print.
    room: Point,
    is_goal: bool,
    radius: f64,
}

enum Body {
    Lines(Vec<String>),
    /// A board and the side of its squares.
    Board(Board, f64),
}

impl Card {
    pub(crate) fn new(label: &str, boards: Option<&Boards>, small_print: &[String]) -> Self {
        let body = match boards.and_then(|boards| boards.board(label)) {
            Some(board) => {
                let widest = board.rows().iter().flatten().map(|text| SQUARE.width(text) + 5.0);
                let side = widest.fold(20.0, f64::max).ceil();
                Body::Board(board, side)
            }
            None => Body::Lines(LABEL.wrap(label, WIDEST_LINE, MOST_LINES)),
        };
        let small_print = small_print.iter().flat_map(|line| SMALL.wrap(line, WIDEST_LINE, 3));
        let (small_print, room) = (small_print.collect(), Point::default());
        Self { body, small_print, room, is_goal: false, radius: 8.0 }
    }

    /// Keeps room at the bottom for text that changes.
    pub(crate) fn with_room(self, room: Point) -> Self {
        Self { room, ..self }
    }

    /// That room, if the card fills `rect`.
    pub(crate) fn room(&self, rect: Rect) -> Rect {
        let below = (self.body_size().y + self.small_size().y - self.room.y) / 2.0;
        Rect::new(rect.centre + point(0.0, below), self.room)
    }

    fn small_size(&self) -> Point {
        let print = text_size(&self.small_print, SMALL);
        point(print.x.max(self.room.x), print.y + self.room.y)
    }

    /// Gives a goal a double outline.
    pub(crate) fn goal(self, is_goal: bool) -> Self {
        Self { is_goal, ..self }
    }

    pub(crate) fn rounded(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    pub(crate) fn is_board(&self) -> bool {
        matches!(self.body, Body::Board(..))
    }

    fn body_size(&self) -> Point {
        match &self.body {
            Body::Lines(lines) => text_size(lines, LABEL),
            Body::Board(board, side) => {
                let columns = board.rows().iter().map(Vec::len).max().unwrap_or(0);
                point(real(columns), real(board.rows().len())) * *side + point(0.0, 4.0)
            }
        }
    }

    pub(crate) fn size(&self) -> Point {
        let (body, small) = (self.body_size(), self.small_size());
        let ring = if self.is_goal { 7.0 } else { 0.0 };
        let padding =
            if self.is_board() { point(14.0, 10.0) } else { point(12.0 + self.radius * 0.7, 12.0) };
        let size = point(body.x.max(small.x), body.y + small.y) + padding + point(ring, ring);
        let height = size.y.max(self.radius * 2.0 - 2.0);
        point(size.x.max(height.min(46.0)).ceil(), height.ceil())
    }

    /// Draws the card in each of its looks. `key` gives the legend's entry for a look.
    pub(crate) fn draw(
        &self,
        scene: &mut Scene,
        rect: Rect,
        looks: &Timeline<Look>,
        key: impl Fn(Look) -> Key,
    ) {
        for (span, &look) in looks.spans() {
            scene.during(span).rect(rect, self.radius, look.paint()).explain(key(look));
        }
        for (span, &is_faint) in looks.dropped().spans() {
            self.write(&mut scene.during(span), rect, is_faint);
        }
    }

    fn write(&self, pen: &mut Pen, rect: Rect, is_faint: bool) {
        let ink = |font: Font| if is_faint { font.coloured(FAINT_INK) } else { font };
        if self.is_goal {
            symbols::inner_ring(pen, rect, self.radius);
        }
        let (body, small) = (self.body_size(), self.small_size());
        let top = rect.centre - point(0.0, f64::midpoint(body.y, small.y));
        match &self.body {
            Body::Lines(lines) => write_lines(pen, top, lines, ink(LABEL)),
            Body::Board(board, side) => {
                let corner = top + point(-body.x / 2.0, 2.0);
                let outline = if is_faint { RULE } else { SOFT_INK };
                for (row, squares) in board.rows().iter().enumerate() {
                    for (column, text) in squares.iter().enumerate() {
                        let at = corner + point(real(column), real(row)) * *side;
                        let square = Rect::from_corner(at, point(*side, *side));
                        if text.is_empty() {
                            pen.rect(square, 0.0, Paint::line(outline, 0.8));
                        } else {
                            pen.rect(square, 0.0, Paint::fill(PAPER).outlined(outline, 0.8));
                            pen.text(square.centre, text, ink(SQUARE));
                        }
                    }
                }
            }
        }
        write_lines(pen, top + point(0.0, body.y), &self.small_print, ink(SMALL));
    }

    /// Where the numbers of the card's visits go: over a corner, clear of the text.
    pub(crate) fn badge_rect(&self, rect: Rect, corner: Point, text: &str) -> Rect {
        let size = symbols::badge_size(text);
        let longer = (size.x - size.y) / 2.0;
        // A round corner leaves room beside it; above a square one the badge lies along the top.
        let (across, down) =
            if self.radius > 10.0 { (longer - 4.0, -3.0) } else { (-1.0 - longer, 2.0) };
        let offset = rect.size * 0.5 + point(across, down);
        Rect::new(rect.centre + point(corner.x * offset.x, corner.y * offset.y), size)
    }

    /// Draws the numbers of the card's visits, and its estimate at the opposite corner.
    pub(crate) fn number(&self, scene: &mut Scene, rect: Rect, corner: Point, history: &History) {
        for (span, text) in history.visits.spans().filter(|(_, text)| !text.is_empty()) {
            let centre = self.badge_rect(rect, corner, text).centre;
            symbols::badge(&mut scene.during(span), centre, text);
        }
        for (span, text) in history.estimate.spans() {
            // It is pushed outward, to be clear of the small print.
            let centre = self.badge_rect(rect, corner * -1.0, text).centre - corner * 3.0;
            symbols::estimate(&mut scene.during(span), centre, text);
        }
    }

    pub(crate) fn outline_as_path(&self, pen: &mut Pen, rect: Rect) {
        pen.rect(rect, self.radius, Paint::line(RUST, 3.0));
    }
}

/// A few words on an edge, with the line blanked out behind them.
pub(crate) fn tag(pen: &mut Pen, centre: Point, text: &str, font: Font) {
    if !text.is_empty() {
        let rect = Rect::new(centre, tag_size(text, font));
        pen.rect(rect, 4.0, Paint::fill(PAPER)).text(centre, text, font);
    }
}

pub(crate) fn tag_size(text: &str, font: Font) -> Point {
    if text.is_empty() {
        Point::default()
    } else {
        point(font.width(text) + 6.0, font.line_height())
    }
}

fn text_size(lines: &[String], font: Font) -> Point {
    let width = lines.iter().map(|line| font.width(line)).fold(0.0, f64::max);
    point(width, real(lines.len()) * font.line_height())
}

fn write_lines(pen: &mut Pen, top: Point, lines: &[String], font: Font) {
    for (index, line) in lines.iter().enumerate() {
        pen.text(top + point(0.0, (real(index) + 0.5) * font.line_height()), line, font);
    }
}
