//! A written game tree as a picture.

use std::collections::VecDeque;

use search_core::{Game, Mover, Number};
use search_spec::picture::{Edge, Network, Node};

use crate::tree::{GameTree, Position};

/// For each node, its first position from the top down. `None` if the root does not lead to it.
pub(super) fn first_positions(tree: &GameTree) -> Vec<Option<Position>> {
    let (mut found, mut waiting) = (vec![None; tree.nodes.len()], VecDeque::from([tree.start()]));
    while let Some(position) = waiting.pop_front() {
        if found[position.node].is_none() {
            found[position.node] = Some(position);
            tree.moves(&position, |_, child| waiting.push_back(child));
        }
    }
    found
}

/// The nodes that the root leads to, with their values for MAX.
pub(super) fn network(tree: &GameTree) -> Network {
    let kept: Vec<_> = first_positions(tree).into_iter().flatten().collect();
    let mut edges = Vec::new();
    for (from, position) in kept.iter().enumerate() {
        tree.moves(position, |_, child| {
            let Ok(to) = kept.binary_search_by_key(&child.node, |it| it.node) else { return };
            edges.push(edge(tree, (from, position), (to, &child)));
        });
    }
    Network::new(kept.iter().map(|it| node(tree, it)), edges).directed(true).with_start(0)
}

/// A node for each line of play, level by level, until there are more than `most`.
pub(super) fn unfolded(tree: &GameTree, most: usize) -> Network {
    let (mut positions, mut edges) = (vec![tree.start()], Vec::new());
    for from in 0..most {
        let Some(&position) = positions.get(from).filter(|_| positions.len() <= most) else {
            break;
        };
        tree.moves(&position, |_, child| {
            edges.push(edge(tree, (from, &position), (positions.len(), &child)));
            positions.push(child);
        });
    }
    Network::new(positions.iter().map(|it| node(tree, it)), edges).directed(true).with_start(0)
}

fn node(tree: &GameTree, position: &Position) -> Node {
    let mut node = Node::new(tree.name(*position));
    node.mover = Some(tree.mover(position));
    node.statistics = tree.statistics.get(&position.node).copied();
    node.value = match tree.tuples.get(&position.node) {
        Some(items) => {
            let items: Vec<_> = items.iter().map(ToString::to_string).collect();
            Some(format!("({})", items.join(",")))
        }
        None => tree.value_for_max(position).map(|value| value.to_string()),
    };
    node
}

/// Each end is an index in the network, with its position.
fn edge(
    tree: &GameTree,
    (from, parent): (usize, &Position),
    (to, child): (usize, &Position),
) -> Edge {
    let edge = Edge::new(from, to);
    match tree.mover(parent) {
        Mover::Chance if tree.probabilities.contains_key(&parent.node) => {
            edge.with_cost(tree.weight(parent, child))
        }
        Mover::Chance => {
            let children = tree.nodes[parent.node].children.len();
            edge.with_cost(format!("1/{children}").parse().unwrap_or(Number::ZERO))
        }
        _ => edge,
    }
}
