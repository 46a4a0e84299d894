//! A game tree: triangles for MAX and MIN, circles for chance, boxes for the leaves, and strokes
//! across pruned branches.

use itertools::Itertools;
use search_core::Mover;
use search_spec::picture::Boards;

use super::branches::{self, ACTION, Branch, HEADING, WIDEST_ACTION};
use super::card::{self, Card};
use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, Rect, point, real};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Pen, Scene, Span};
use crate::drawing::canvas::style::{
    FAINT_EDGE, FAINT_INK, Look, NAVY, PATH_EDGE, PLAIN_EDGE, Paint, SOFT_INK,
};
use crate::drawing::canvas::symbols;
use crate::drawing::history::game_tree::{GameTree, Node, Shape};
use crate::drawing::history::narration;
use crate::drawing::layout::panels::{self, Item};

const VALUE: Font = Font::new(15.0).bold();
const WINDOW: Font = Font::new(12.0).coloured(SOFT_INK);
const PROBABILITY: Font = Font::new(12.0).bold().coloured(NAVY);
const HIT_HEIGHT: f64 = 22.0;

/// A node from the top: its shape, its board or label if that is not on its edge, α and β, and the
/// mark of a hit.
struct NodeParts {
    shape: Point,
    card: Option<Card>,
    window: Point,
    hit: f64,
}

/// The room for values, and for α and β. All nodes get the same, so that a size reveals no value.
struct Room {
    value: f64,
    bound: f64,
    window: Point,
}

impl Room {
    fn new(nodes: &[Node]) -> Self {
        let values = nodes.iter().flat_map(|node| node.values.spans());
        let values = values.map(|(_, text)| text.trim_start_matches(['≤', '≥'])).collect_vec();
        let widest = |font: Font| values.iter().map(|text| font.width(text)).fold(0.0, f64::max);
        let value = widest(VALUE);
        let windows = || nodes.iter().flat_map(|node| node.windows.spans()).map(|(_, lines)| lines);
        let Some(lines) = windows().map(Vec::len).max() else {
            return Self { value, bound: value, window: Point::default() };
        };
        let least = if lines == 2 {
            WINDOW.width("α=") + widest(WINDOW).max(WINDOW.width("−∞"))
        } else {
            0.0
        };
        let width = windows().flatten().map(|text| WINDOW.width(text)).fold(least, f64::max);
        let window = point(width, WINDOW.line_height() * real(lines) + 4.0);
        Self { value, bound: value + VALUE.width("≤"), window }
    }
}

impl NodeParts {
    fn new(node: &Node, room: &Room, boards: Option<&Boards>, is_named_on_edge: bool) -> Self {
        let shape = match node.shape {
            Shape::Leaf => {
                let width = node.values.at(0).map_or(room.value, |given| VALUE.width(given));
                point((width + 12.0).max(32.0), 30.0)
            }
            Shape::Inner(Mover::Max | Mover::Min) => {
                let side = (room.bound * 1.25 + 28.0).max(54.0);
                point(side, (side * 0.85).min(64.0))
            }
            Shape::Inner(Mover::Chance) => {
                let side = (room.bound + 14.0).max(46.0);
                point(side, side.min(56.0))
            }
            Shape::Inner(player) => {
                point(room.value.max(WINDOW.width(&narration::side(player))) + 16.0, 46.0)
            }
            Shape::Statistics(_) => point((room.value + 20.0).max(46.0), 34.0),
        };
        let window = if node.shape == Shape::Leaf { Point::default() } else { room.window };
        let card = Card::new(&node.label, boards, &[]);
        let card = (card.is_board() || !is_named_on_edge).then_some(card);
        Self { shape, card, window, hit: if node.is_hit { HIT_HEIGHT } else { 0.0 } }
    }

    fn size(&self) -> Point {
        let card =
            self.card.as_ref().map_or(Point::default(), |card| card.size() + point(0.0, 3.0));
        point(
            self.shape.x.max(card.x).max(self.window.x),
            self.shape.y + card.y + self.window.y + self.hit,
        )
    }

    fn draw(&self, scene: &mut Scene, node: &Node, rect: Rect, children_since: Option<usize>) {
        let top = branches::side(rect, point(0.0, -1.0));
        let shape = Rect::new(top + point(0.0, self.shape.y / 2.0), self.shape);
        for (span, &look) in node.looks.spans() {
            let pen = &mut scene.during(span);
            pen.explain(key(node.shape, look));
            outline(pen, shape, node.shape, look.paint());
        }
        // A triangle has room towards its base, and a player's box below the name.
        let lower = self.shape.y
            * match node.shape {
                Shape::Inner(Mover::Max) => 0.24,
                Shape::Inner(Mover::Min) => -0.24,
                Shape::Inner(Mover::Player(_)) => 0.17,
                _ => 0.0,
            };
        for (shown, text) in node.values.spans() {
            for (span, &is_faint) in node.looks.dropped().spans() {
                let font = if is_faint { VALUE.coloured(FAINT_INK) } else { VALUE };
                scene.during(shown.within(span)).text(shape.centre + point(0.0, lower), text, font);
            }
        }
        let mut below = top + point(0.0, self.shape.y + 3.0);
        if let Some(card) = &self.card {
            let size = card.size();
            card.draw(
                scene,
                Rect::new(below + point(0.0, size.y / 2.0), size),
                &node.looks,
                |look| key(node.shape, look),
            );
            below.y += size.y + 3.0;
        }
        if let Some(since) = children_since.filter(|_| self.window.y > 0.0) {
            // While there are no lines, the edges reach up through their place.
            let ends = [below - point(0.0, 3.0), branches::side(rect, point(0.0, 1.0))];
            let later = node.windows.spans().filter(|(_, lines)| lines.is_empty()).map(|it| it.0);
            let dropped = node.looks.dropped();
            for bare in later.chain([Span::new(0, node.windows.start())]) {
                for (span, &is_faint) in dropped.spans() {
                    let paint = if is_faint { FAINT_EDGE } else { PLAIN_EDGE };
                    scene.during(span.within(bare).within(Span::since(since))).line(&ends, paint);
                }
            }
        }
        if let Some(visit) = node.visit.filter(|_| node.is_hit) {
            let at = branches::side(rect, point(0.0, 1.0)) - point(0.0, 9.0);
            symbols::hit(&mut scene.during(Span::since(visit)), at);
        }
        for (span, lines) in node.windows.spans() {
            for (line, text) in lines.iter().enumerate() {
                let at = below + point(0.0, (real(line) + 0.5) * WINDOW.line_height());
                scene.during(span).text(at, text, WINDOW);
            }
        }
    }
}

fn outline(pen: &mut Pen, rect: Rect, shape: Shape, paint: Paint) {
    match shape {
        Shape::Leaf => {
            pen.rect(rect, 3.0, paint);
        }
        Shape::Inner(side @ (Mover::Max | Mover::Min)) => {
            symbols::triangle(pen, rect, side == Mover::Min, paint);
        }
        Shape::Inner(Mover::Chance) => symbols::chance(pen, rect, paint),
        Shape::Inner(player) => {
            let name = rect.centre - point(0.0, rect.size.y * 0.24);
            pen.rect(rect, 9.0, paint).text(name, &narration::side(player), WINDOW);
        }
        Shape::Statistics(side) => symbols::statistics(pen, rect, side == Mover::Min, paint),
    }
}

fn key(shape: Shape, look: Look) -> Key {
    let is_mcts = matches!(shape, Shape::Statistics(_));
    match look {
        Look::Unseen if is_mcts => Key::Node(look, "no visits"),
        Look::Visited if is_mcts => Key::Node(look, "visited"),
        Look::Current if is_mcts => Key::Node(look, "path of this iteration"),
        Look::Dropped => Key::Node(look, "never searched"),
        Look::Open => Key::Node(look, "waiting for a child"),
        Look::Visited => Key::Node(look, "searched"),
        _ => Key::of(look),
    }
}

/// Draws the tree, and gives the place of each node.
pub(crate) fn draw(
    scene: &mut Scene,
    tree: &GameTree,
    boards: Option<&Boards>,
    end: usize,
) -> Vec<Point> {
    let nodes = &tree.nodes;
    // Where each move is the name of a position, as in a tree that is written out, one text says both.
    let are_named = nodes.iter().skip(1).all(|node| node.action == node.label);
    let room = Room::new(nodes);
    let shown = nodes.iter().filter_map(|node| Some((node.parent?, node.looks.start())));
    let children_since = shown.into_grouping_map().min();
    let parts =
        nodes.iter().map(|node| NodeParts::new(node, &room, boards, are_named)).collect_vec();
    let text = |node: &Node| {
        ACTION.shorten(if are_named { &node.label } else { &node.action }, WIDEST_ACTION)
    };
    let texts = nodes.iter().map(text).collect_vec();
    // A probability is written above the move.
    let probability =
        |node: &Node| card::tag_size(node.probability.as_deref().unwrap_or_default(), PROBABILITY);
    let items = nodes.iter().zip(&parts).zip(&texts).map(|((node, parts), text)| {
        let (upper, lower) = (probability(node), card::tag_size(text, ACTION));
        let label = point(upper.x.max(lower.x), upper.y + lower.y);
        Item { parent: node.parent, size: parts.size(), label }
    });

    let mut places = vec![Point::default(); nodes.len()];
    for panel in &panels::arrange(&items.collect_vec(), false) {
        if panel.depth > 0 {
            scene.always().text(panel.heading, &format!("from depth {}", panel.depth), HEADING);
        }
        for branch in Branch::all(panel) {
            branch.draw_plain(scene, &nodes[branch.child.item].looks);
        }
        for branch in Branch::all(panel) {
            let node = &nodes[branch.child.item];
            if node.is_on_path {
                let is_mcts = matches!(node.shape, Shape::Statistics(_));
                let meaning = if is_mcts { "most visited move" } else { "best play" };
                branch.draw(scene.during(Span::since(end)).explain(Key::Path(meaning)), PATH_EDGE);
            }
            if let Some(moment) = node.cut {
                let curve = branch.curve();
                let along = curve.at(0.67) - curve.at(0.65);
                symbols::cut(&mut scene.during(Span::since(moment)), curve.at(0.66), along);
            }
        }
        for placed in &panel.nodes {
            let node = &nodes[placed.item];
            let shown = Span::since(node.looks.start());
            let (text, pen) = (&texts[placed.item], &mut scene.during(shown));
            let upper = placed.label - point(0.0, card::tag_size(text, ACTION).y / 2.0);
            card::tag(pen, upper, node.probability.as_deref().unwrap_or_default(), PROBABILITY);
            card::tag(pen, placed.label + point(0.0, probability(node).y / 2.0), text, ACTION);
            parts[placed.item].draw(
                scene,
                node,
                placed.rect,
                children_since.get(&placed.item).copied(),
            );
            places[placed.item] = placed.rect.centre;
        }
    }
    places
}
