//! The search tree of any domain.

use itertools::Itertools;
use search_spec::internal::Recording;
use search_spec::picture::Boards;

use super::branches::{self, ACTION, HEADING, WIDEST_ACTION};
use super::card::{self, Card};
use crate::drawing::canvas::geometry::{Point, point};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::canvas::style::{
    FAINT_EDGE, FAINT_INK, Look, PATH_EDGE, PLAIN_EDGE, Paint, RUST,
};
use crate::drawing::canvas::symbols;
use crate::drawing::history::search_tree::{Node, SearchTree};
use crate::drawing::history::story::path_key;
use crate::drawing::layout::panels::{self, Item, Placed};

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
    let arrangement = panels::arrange(&items.collect_vec(), true);

    let mut places = vec![Point::default(); nodes.len()];
    for panel in &arrangement.panels {
        let heading = match (panel.depth, &nodes[panel.root].heading) {
            (0, heading) => heading.clone(),
            (depth, _) => format!("from depth {depth}"),
        };
        if !heading.is_empty() {
            let first =
                panel.nodes.iter().map(|placed| nodes[placed.item].life.looks.life().from).min();
            scene.during(Span::since(first.unwrap_or(0))).text(panel.heading, &heading, HEADING);
        }

        let edges =
            panel.nodes.iter().filter_map(|child| Some((panel.nodes[child.parent?].rect, child)));
        for (parent, child) in edges.clone() {
            let looks = nodes[child.item].life.looks.map(|&look| look == Look::Dropped);
            for (span, &is_dropped) in looks.spans() {
                let paint = if is_dropped { FAINT_EDGE } else { PLAIN_EDGE };
                branches::draw(
                    &mut scene.during(span),
                    parent,
                    child,
                    arrangement.direction,
                    paint,
                );
            }
        }
        for (parent, child) in edges.clone().filter(|(_, child)| nodes[child.item].is_on_path) {
            let mut pen = scene.during(Span::since(recording.end));
            branches::draw(
                pen.explain(path_key(recording)),
                parent,
                child,
                arrangement.direction,
                PATH_EDGE,
            );
        }
        for (_, child) in edges {
            let looks = &nodes[child.item].life.looks;
            let is_dropped = looks.at(looks.life().from) == Some(&Look::Dropped);
            let font = if is_dropped { ACTION.coloured(FAINT_INK) } else { ACTION };
            card::tag(scene, looks.life(), child.label, &actions[child.item], font);
        }
        for placed in &panel.nodes {
            draw_node(scene, &nodes[placed.item], &cards[placed.item], placed, recording.end);
            places[placed.item] = placed.rect.centre;
        }
    }
    places
}

fn draw_node(
    scene: &mut Scene,
    node: &Node,
    card: &Card,
    &Placed { rect, .. }: &Placed,
    end: usize,
) {
    card.draw(scene, rect, &node.life.looks, |look| match look {
        _ if node.is_illegal => Key::Illegal,
        Look::Unseen => Key::Goal,
        _ => Key::of(look),
    });
    if node.is_illegal {
        let corner = rect.top_left() + point(rect.size.x - 2.0, 2.0);
        symbols::cross(&mut scene.during(node.life.looks.life()), corner, 4.5);
    }
    if node.is_on_path {
        scene.during(Span::since(end)).rect(rect, card.radius(), Paint::line(RUST, 3.0));
    }
    card::number(scene, &node.life.visits, |text| {
        card.badge_rect(rect, card::TOP_LEFT, text).centre
    });
}
