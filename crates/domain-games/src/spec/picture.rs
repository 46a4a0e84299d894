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
    let nodes = kept.iter().map(|position| {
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
    });
    let mut edges = Vec::new();
    for (from, position) in kept.iter().enumerate() {
        let children = tree.nodes[position.node].children.len();
        tree.moves(position, |action, child| {
            let Ok(to) = kept.binary_search_by_key(&child.node, |it| it.node) else { return };
            let edge = Edge::new(from, to);
            edges.push(match tree.mover(position) {
                Mover::Chance if tree.probabilities.contains_key(&position.node) => {
                    edge.with_cost(tree.weight(position, &action))
                }
                Mover::Chance => {
                    edge.with_cost(format!("1/{children}").parse().unwrap_or(Number::ZERO))
                }
                _ => edge,
            });
        });
    }
    Network::new(nodes, edges).directed(true).with_start(0)
}
