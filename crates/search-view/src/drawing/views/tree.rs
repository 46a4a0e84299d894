//! The search tree of any domain.

use itertools::Itertools;
use search_spec::internal::Recording;
use search_spec::picture::Boards;

use super::branches::{ACTION, Branch, HEADING, WIDEST_ACTION};
use super::card::{self, Card};
use crate::drawing::canvas::geometry::{Point, Rect, point};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::canvas::style::{FAINT_INK, Look, PATH_EDGE};
use crate::drawing::canvas::symbols;
use crate::drawing::history::moves;
use crate::drawing::history::search_tree::{Node, SearchTree};
use crate::drawing::history::states::path_key;
use crate::drawing::layout::panels::{self, Item};

/// Draws the tree, and gives the place of each node.
pub(crate) fn draw(
    scene: &mut Scene,
    tree: &SearchTree,
    boards: Option<&Boards>,
    recording: &Recording,
) -> Vec<Point> {
    let nodes = &tree.nodes;
    let cards = nodes
        .iter()
        .map(|node| Card::new(&node.label, boards, &node.small_print).goal(node.is_goal));
    let cards = cards.collect_vec();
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
            let looks = looks(child.item);
            let font = if looks.starts_dropped() { ACTION.coloured(FAINT_INK) } else { ACTION };
            let mut pen = scene.during(Span::since(looks.start()));
            card::tag(&mut pen, child.label, &actions[child.item], font);
        }
        for placed in &panel.nodes {
            draw_node(scene, &nodes[placed.item], &cards[placed.item], placed.rect, recording);
            places[placed.item] = placed.rect.centre;
        }
    }
    places
}

fn draw_node(scene: &mut Scene, node: &Node, card: &Card, rect: Rect, recording: &Recording) {
    card.draw(scene, rect, &node.history.looks, |look| match look {
        _ if node.is_illegal => Key::Illegal,
        Look::Unseen => Key::Goal,
        _ => moves::key(&recording.report, look),
    });
    if node.is_illegal {
        let corner = rect.top_left() + point(rect.size.x - 2.0, 2.0);
        symbols::cross(&mut scene.during(Span::since(node.history.looks.start())), corner, 4.5);
    }
    if node.is_on_path {
        card.outline_as_path(&mut scene.during(Span::since(recording.end)), rect);
    }
    card.number(scene, rect, card::TOP_LEFT, &node.history);
}
