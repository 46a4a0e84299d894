//! A game tree: triangles for the players, boxes for the leaves, and strokes across pruned branches.

use std::collections::HashSet;

use itertools::Itertools;
use search_core::Player;
use search_spec::picture::Boards;

use super::branches::{self, ACTION, Branch, HEADING, WIDEST_ACTION};
use super::card::{self, Card};
use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, Rect, point, real};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::canvas::style::{FAINT_EDGE, FAINT_INK, Look, PATH_EDGE, PLAIN_EDGE, SOFT_INK};
use crate::drawing::canvas::symbols;
use crate::drawing::history::game_tree::{GameTree, Node};
use crate::drawing::layout::panels::{self, Item};

const VALUE: Font = Font::new(15.0).bold();
const WINDOW: Font = Font::new(12.0).coloured(SOFT_INK);

/// A node from the top: its triangle or box, its board or label if that is not on its edge, α and β.
struct NodeParts {
    shape: Point,
    card: Option<Card>,
    window: Point,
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
        if nodes.iter().all(|node| node.windows.last().is_none()) {
            return Self { value, bound: value, window: Point::default() };
        }
        let window = WINDOW.width("α=") + widest(WINDOW).max(WINDOW.width("−∞"));
        let window = point(window, WINDOW.line_height() * 2.0 + 4.0);
        Self { value, bound: value + VALUE.width("≤"), window }
    }
}

impl NodeParts {
    fn new(node: &Node, room: &Room, boards: Option<&Boards>, is_named_on_edge: bool) -> Self {
        let (shape, window) = if node.player.is_some() {
            let side = (room.bound * 1.25 + 28.0).max(54.0);
            (point(side, (side * 0.85).min(64.0)), room.window)
        } else {
            let width = node.values.at(0).map_or(room.value, |given| VALUE.width(given));
            (point((width + 12.0).max(32.0), 30.0), Point::default())
        };
        let card = Card::new(&node.label, boards, &[]);
        let card = (card.is_board() || !is_named_on_edge).then_some(card);
        Self { shape, card, window }
    }

    fn size(&self) -> Point {
        let card =
            self.card.as_ref().map_or(Point::default(), |card| card.size() + point(0.0, 3.0));
        point(self.shape.x.max(card.x).max(self.window.x), self.shape.y + card.y + self.window.y)
    }

    fn draw(&self, scene: &mut Scene, node: &Node, rect: Rect, has_children: bool) {
        let top = branches::side(rect, point(0.0, -1.0));
        let shape = Rect::new(top + point(0.0, self.shape.y / 2.0), self.shape);
        let is_min = node.player != Some(Player::Max);
        for (span, &look) in node.looks.spans() {
            let mut pen = scene.during(span);
            pen.explain(key(look));
            if node.player.is_some() {
                symbols::triangle(&mut pen, shape, is_min, look.paint());
            } else {
                pen.rect(shape, 3.0, look.paint());
            }
        }
        // A triangle has room towards its base.
        let lower = node.player.map_or(0.0, |_| self.shape.y * if is_min { -0.24 } else { 0.24 });
        for (shown, text) in node.values.spans() {
            for (span, &is_faint) in node.looks.dropped().spans() {
                let font = if is_faint { VALUE.coloured(FAINT_INK) } else { VALUE };
                scene.during(shown.within(span)).text(shape.centre + point(0.0, lower), text, font);
            }
        }
        let mut below = top + point(0.0, self.shape.y + 3.0);
        if let Some(card) = &self.card {
            let size = card.size();
            card.draw(scene, Rect::new(below + point(0.0, size.y / 2.0), size), &node.looks, key);
            below.y += size.y + 3.0;
        }
        if self.window.y > 0.0 && has_children {
            // Until α and β are known, the edges reach up through their place.
            let ends = [below - point(0.0, 3.0), branches::side(rect, point(0.0, 1.0))];
            for (span, &is_faint) in node.looks.dropped().spans() {
                let span = span.within(Span::new(0, node.windows.start()));
                scene.during(span).line(&ends, if is_faint { FAINT_EDGE } else { PLAIN_EDGE });
            }
        }
        for (span, lines) in node.windows.spans() {
            for (line, text) in lines.iter().enumerate() {
                let at = below + point(0.0, (real(line) + 0.5) * WINDOW.line_height());
                scene.during(span).text(at, text, WINDOW);
            }
        }
    }
}

fn key(look: Look) -> Key {
    match look {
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
    let parents: HashSet<_> = nodes.iter().filter_map(|node| node.parent).collect();
    let parts =
        nodes.iter().map(|node| NodeParts::new(node, &room, boards, are_named)).collect_vec();
    let text = |node: &Node| {
        ACTION.shorten(if are_named { &node.label } else { &node.action }, WIDEST_ACTION)
    };
    let texts = nodes.iter().map(text).collect_vec();
    let items = nodes.iter().zip(&parts).zip(&texts).map(|((node, parts), text)| Item {
        parent: node.parent,
        size: parts.size(),
        label: card::tag_size(text, ACTION),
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
                branch.draw(
                    scene.during(Span::since(end)).explain(Key::Path("best play")),
                    PATH_EDGE,
                );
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
            card::tag(&mut scene.during(shown), placed.label, &texts[placed.item], ACTION);
            parts[placed.item].draw(scene, node, placed.rect, parents.contains(&placed.item));
            places[placed.item] = placed.rect.centre;
        }
    }
    places
}
