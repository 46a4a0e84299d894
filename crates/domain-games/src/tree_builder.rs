//! Builds and validates a game tree.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use search_core::{Fault, Mover, Number, Player};

use crate::tree::{GameTree, Node};

impl GameTree {
    /// Begins a tree with the name of its root.
    pub fn builder(root: impl Into<String>) -> GameTreeBuilder {
        GameTreeBuilder(Self {
            nodes: IndexMap::from([(root.into(), Node::default())]),
            players: vec![Mover::Max, Mover::Min],
            no_value: |node, _| Fault::new(TreeError::NoEvaluation { node: node.to_owned() }),
            are_values_for_mover: false,
            turns: BTreeMap::new(),
            tuples: BTreeMap::new(),
            probabilities: BTreeMap::new(),
            statistics: BTreeMap::new(),
        })
    }
}

/// Collects the parts of a [`GameTree`]. A node is created when it is first named.
#[derive(Clone, Debug)]
#[must_use]
pub struct GameTreeBuilder(pub(crate) GameTree);

/// What is wrong with a [`GameTree`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// The cycle of players is empty.
    #[error("the list of players is empty")]
    NoPlayers,
    /// A line of play comes back to a node that it has passed.
    #[error("the move from `{parent}` to `{child}` leads back up the tree, so the game never ends")]
    #[non_exhaustive]
    Cycle {
        /// The node that closes the cycle.
        parent: String,
        /// The place of `child` among its children, from 0.
        index: usize,
        /// The node that is met again.
        child: String,
    },
    /// A node with no children has no value.
    #[error("`{leaf}` has neither children nor a value")]
    #[non_exhaustive]
    LeafWithoutValue {
        /// The node.
        leaf: String,
        /// A parent and the leaf's place among its children, unless the leaf is the root.
        parent: Option<(String, usize)>,
    },
    /// A search met its depth limit at a node with no value. This ends the run as its [`Fault`].
    #[error("`{node}` is at the depth limit, and has no value")]
    #[non_exhaustive]
    NoEvaluation {
        /// The node.
        node: String,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    OnPath,
    Done,
}

impl GameTreeBuilder {
    /// Sets the children of `parent`, in the order in which they are searched.
    pub fn children(
        mut self,
        parent: impl Into<String>,
        children: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        let parent = self.node(parent.into());
        let children = children.into_iter().map(|child| self.node(child.into())).collect();
        self.0.nodes[parent].children = children;
        self
    }

    /// Sets what a node is worth to [`Player::Max`]. An inner node's value is used only when a
    /// search meets its depth limit there.
    pub fn value(mut self, node: impl Into<String>, value: impl Into<Number>) -> Self {
        let node = self.node(node.into());
        self.0.nodes[node].value = Some(value.into());
        self
    }

    /// Sets the cycle of turns, from the root down. By default Max and Min alternate.
    pub fn players(mut self, players: impl IntoIterator<Item = Player>) -> Self {
        self.0.players = players.into_iter().map(Mover::from).collect();
        self
    }

    /// Checks every node that is reachable from the root.
    ///
    /// # Errors
    ///
    /// If there are no players, a line of play never ends, or a leaf has no value.
    pub fn build(self) -> Result<GameTree, TreeError> {
        self.build_with(true)
    }

    /// Unless it `needs_values`, a leaf may lack its value until a search reads it.
    pub(crate) fn build_with(self, needs_values: bool) -> Result<GameTree, TreeError> {
        let tree = self.0;
        if tree.players.is_empty() {
            return Err(TreeError::NoPlayers);
        }
        let name = |node| tree.nodes.keys()[node].clone();
        let mut marks = vec![Mark::Unseen; tree.nodes.len()];
        // Each node of the current path, with the number of its children that have been entered.
        let mut path = vec![(0, 0)];
        while let Some((node, index)) = path.pop() {
            let Node { children, value } = &tree.nodes[node];
            let has_value = value.is_some() || tree.tuples.contains_key(&node);
            if needs_values && children.is_empty() && !has_value {
                let parent = path.last().map(|&(parent, begun)| (name(parent), begun - 1));
                return Err(TreeError::LeafWithoutValue { leaf: name(node), parent });
            }
            let Some(&child) = children.get(index) else {
                marks[node] = Mark::Done;
                continue;
            };
            marks[node] = Mark::OnPath;
            path.push((node, index + 1));
            match marks[child] {
                Mark::Unseen => path.push((child, 0)),
                Mark::OnPath => {
                    return Err(TreeError::Cycle { parent: name(node), index, child: name(child) });
                }
                Mark::Done => {}
            }
        }
        Ok(tree)
    }

    pub(crate) fn node(&mut self, name: String) -> usize {
        let entry = self.0.nodes.entry(name);
        let index = entry.index();
        entry.or_default();
        index
    }
}
