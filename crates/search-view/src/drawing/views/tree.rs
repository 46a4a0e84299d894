//! The search tree of any domain.

use itertools::Itertools;
use search_spec::internal::Recording;
use search_spec::picture::Boards;

use super::branches::{ACTION, Branch, HEADING, WIDEST_ACTION};
use super::card::{self, Card};
use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, Rect, point};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::canvas::style::{FAINT_INK, Look, PATH_EDGE};
use crate::drawing::canvas::symbols;
use crate::drawing::history::moves;
use crate::drawing::history::search_tree::{Node, SearchTree};
use crate::drawing::history::states::path_key;
use crate::drawing::layout::panels::{self, Item};

const BACKED_UP: Font = Font::new(12.0);

/// Draws the tree, and gives the place of each node.
pub(crate) fn draw(
    scene: &mut Scene,
    tree: &SearchTree,
    boards: Option<&Boards>,
    recording: &Recording,
) -> Vec<Point> {
    let nodes = &tree.nodes;
    let cards = nodes.iter().map(|node| card_of(node, boards)).collect_vec();
    let actions =
        nodes.iter().map(|node| ACTION.shorten(node.caption(), WIDEST_ACTION)).collect_vec();
    let items = nodes.iter().zip(&cards).zip(&actions).map(|((node, card), action)| Item {
        parent: node.parent,
        size: card.size(),
        label: card::tag_size(action, ACTION),
    });
    let looks = |item: usize| &nodes[item].history.looks;

    let mut places = vec![Point::default(); nodes.len()];
    for panel in &panels::arrange(&items.collect_vec(), true) {
        let heading = match (panel.depth, &nodes[panel.root].heading) {
            (0, heading) => heading.clone(),
            (depth, _) => format!("from depth {depth}"),
        };
        if !heading.is_empty() {
            let first = panel.nodes.iter().map(|placed| looks(placed.item).start()).min();
            scene.during(Span::since(first.unwrap_or(0))).text(panel.heading, &heading, HEADING);
        }

        for branch in Branch::all(panel) {
            branch.draw_plain(scene, looks(branch.child.item));
        }
        for branch in Branch::all(panel).filter(|branch| nodes[branch.child.item].is_on_path) {
            let mut pen = scene.during(Span::since(recording.end));
            branch.draw(pen.explain(path_key(recording)), PATH_EDGE);
        }
        for Branch { child, .. } in Branch::all(panel) {
            draw_action(scene, &nodes[child.item], child.label, &actions[child.item]);
        }
        for placed in &panel.nodes {
            draw_node(scene, &nodes[placed.item], &cards[placed.item], placed.rect, recording);
            places[placed.item] = placed.rect.centre;
        }
    }
    places
}

/// Draws one node below the origin, with its action or its heading above it. Gives its card's height.
pub(crate) fn draw_alone(
    scene: &mut Scene,
    node: &Node,
    boards: Option<&Boards>,
    recording: &Recording,
) -> f64 {
    let card = card_of(node, boards);
    let size = card.size();
    let action = ACTION.shorten(node.caption(), WIDEST_ACTION);
    draw_action(scene, node, point(0.0, -16.0), &action);
    if !node.heading.is_empty() {
        scene.always().text(point(0.0, -22.0), &node.heading, HEADING);
    }
    draw_node(scene, node, &card, Rect::new(point(0.0, size.y / 2.0), size), recording);
    size.y
}

fn card_of(node: &Node, boards: Option<&Boards>) -> Card {
    let sizes =
        node.backed_up.spans().map(|(_, f)| point(BACKED_UP.width(f), BACKED_UP.line_height()));
    let room = sizes.max_by(|a, b| a.x.total_cmp(&b.x)).unwrap_or_default();
    Card::new(&node.label, boards, &node.small_print).with_room(room).goal(node.is_goal)
}

fn draw_action(scene: &mut Scene, node: &Node, centre: Point, text: &str) {
    let looks = &node.history.looks;
    let font = if looks.starts_dropped() { ACTION.coloured(FAINT_INK) } else { ACTION };
    card::tag(&mut scene.during(Span::since(looks.start())), centre, text, font);
}

fn draw_node(scene: &mut Scene, node: &Node, card: &Card, rect: Rect, recording: &Recording) {
    card.draw(scene, rect, &node.history.looks, |look| match look {
        _ if node.why_illegal.is_some() => Key::Illegal,
        Look::Unseen => Key::Goal,
        _ => moves::key(&recording.report, look),
    });
    for (span, &is_faint) in node.history.looks.dropped().spans() {
        let font = if is_faint { BACKED_UP.coloured(FAINT_INK) } else { BACKED_UP };
        for (shown, f) in node.backed_up.spans() {
            scene.during(span.within(shown)).text(card.room(rect).centre, f, font);
        }
    }
    if node.why_illegal.is_some() {
        let corner = rect.top_left() + point(rect.size.x - 2.0, 2.0);
        symbols::cross(&mut scene.during(Span::since(node.history.looks.start())), corner, 4.5);
    }
    if node.is_on_path {
        card.outline_as_path(&mut scene.during(Span::since(recording.end)), rect);
    }
    if let Some(span) = node.meeting {
        let corner = rect.top_left() + point(rect.size.x - 3.0, 0.0);
        symbols::meeting(&mut scene.during(span), corner, 11.0);
    }
    card.number(scene, rect, card::TOP_LEFT, &node.history);
}
