//! SMA*: A* in a tree of at most `node_limit` nodes.
//!
//! ```text
//! loop:
//!     visit the node of lowest f that lacks a child; of equals the deepest, then the newest
//!     if it is a goal, or its f is infinite, the search ends
//!     make its next child, or else remake its dropped child of lowest f
//!     if the tree was full, drop the leaf of highest f; of equals the shallowest, then the oldest
//!     from the node up, each node that has made all its children takes their lowest f
//! ```

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::space::{Event, Node, Space, State};
use crate::cost::Number;
use crate::engine::shared::order;
use crate::error::Halt;
use crate::observer::Fate;
use crate::outcome::Status;

/// The states that the tree does not hold are forgotten when there are at least this many.
const FEWEST_TO_FORGET: usize = 256;

pub(crate) fn search(space: &mut Space<'_>) -> Result<Status, Halt> {
    let limit = space.settings.node_limit.unwrap_or(u32::MAX);
    let root = space.root(space.problem.h(space.start)?);
    let mut tree = Tree { is_cut: !root.f.is_finite(), ..Tree::default() };
    tree.add(root, 0);
    space.begin(&root)?;
    loop {
        space.problem.count_open(tree.entries.len());
        let Some(node) = tree.best().filter(|node| node.f.is_finite()) else {
            return Ok(if tree.is_cut { Status::Cutoff } else { Status::NoSolution });
        };
        if space.visit(&node, tree.bytes())? {
            space.found.path = Some(tree.path_to(node.id));
            return tree.end_step(space).map(|()| Status::Solved);
        }
        if let Some((child, slot)) = tree.next_child(space, &node, limit)? {
            if tree.entries.len() == limit as usize {
                tree.drop_worst_leaf(space, node.id)?;
            }
            tree.add(child, slot);
        }
        tree.back_up(node.id);
        tree.end_step(space)?;
        tree.forget_states(space);
    }
}

/// A node of the tree.
struct Entry {
    node: Node,
    /// Its place among the children of its parent.
    slot: usize,
    /// `None` until it is expanded.
    children: Option<Vec<Child>>,
}

/// What a node remembers of a child.
struct Child {
    /// The place of its action.
    place: usize,
    state: State,
    cost: Number,
    /// `None` until it is first made.
    f: Option<Number>,
    is_in_tree: bool,
}

impl Entry {
    fn children(&self) -> &[Child] {
        self.children.as_deref().unwrap_or_default()
    }

    /// The node to visit has the lowest rank, and the leaf to drop the highest.
    fn rank(&self) -> Rank {
        Rank(self.node.f, Reverse((self.node.depth, self.node.id)))
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Rank(Number, Reverse<(u32, u64)>);

impl Rank {
    fn id(&self) -> u64 {
        self.1.0.1
    }
}

impl Eq for Rank {}

impl Ord for Rank {
    fn cmp(&self, other: &Self) -> Ordering {
        order(&self.0, &other.0).then(self.1.cmp(&other.1))
    }
}

impl PartialOrd for Rank {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Default)]
struct Tree {
    /// By id, and so the oldest first.
    entries: BTreeMap<u64, Entry>,
    /// The nodes that are unexpanded or lack a child.
    unfinished: BTreeSet<Rank>,
    leaves: BTreeSet<Rank>,
    /// How many children the nodes remember.
    remembered: usize,
    /// Whether the limit or an infinite heuristic may have hidden a goal.
    is_cut: bool,
}

impl Tree {
    fn best(&self) -> Option<Node> {
        self.unfinished.first().map(|rank| self.entries[&rank.id()].node)
    }

    /// The first child that was never made, or else the first dropped child of lowest f, with its slot.
    fn next_child(
        &mut self,
        space: &mut Space<'_>,
        node: &Node,
        limit: u32,
    ) -> Result<Option<(Node, usize)>, Halt> {
        if self.entries[&node.id].children.is_none() {
            self.expand(space, node)?;
        }
        let missing = self.entries[&node.id].children().iter().enumerate();
        let missing = missing.filter(|(_, child)| !child.is_in_tree);
        let Some((slot, known)) = missing.min_by(|a, b| order(&a.1.f, &b.1.f)) else {
            return Ok(None);
        };
        let mut child =
            space.child(node, (known.state, known.cost), space.problem.h(known.state)?)?;
        child.f = match known.f {
            Some(f) => f,
            None if child.depth == limit - 1 && !space.problem.is_goal(child.state)? => {
                Number::INFINITY
            }
            None if child.f < node.f => node.f,
            None => child.f,
        };
        self.is_cut |= known.f.is_none() && !child.f.is_finite();
        space.show_child(&child, known.place, Fate::Added)?;
        Ok(Some((child, slot)))
    }

    /// Lists the children that repeat no ancestor.
    fn expand(&mut self, space: &mut Space<'_>, node: &Node) -> Result<(), Halt> {
        let above: FxHashSet<_> = self.lineage(node.id).map(|entry| entry.node.state).collect();
        let actions = space.expand(node)?.into_iter().filter(|it| !above.contains(&it.target));
        let children = actions
            .map(|it| Child {
                place: it.place,
                state: it.target,
                cost: it.cost,
                f: None,
                is_in_tree: false,
            })
            .collect_vec();
        self.remembered += children.len();
        self.change(node.id, |entry| entry.children = Some(children));
        Ok(())
    }

    fn add(&mut self, node: Node, slot: usize) {
        self.entries.insert(node.id, Entry { node, slot, children: None });
        self.change(node.id, |_| ());
        self.tell_parent(&node, slot, true);
    }

    /// Drops a leaf other than `visited`. Its parent remembers its f.
    fn drop_worst_leaf(&mut self, space: &mut Space<'_>, visited: u64) -> Result<(), Halt> {
        let worst = self.leaves.iter().rfind(|rank| rank.id() != visited);
        let Some(entry) = worst.and_then(|rank| self.entries.remove(&rank.id())) else {
            return Ok(());
        };
        self.unfinished.remove(&entry.rank());
        self.leaves.remove(&entry.rank());
        self.remembered -= entry.children().len();
        self.tell_parent(&entry.node, entry.slot, false);
        space.problem.tell(Event::Cut(&entry.node))
    }

    fn back_up(&mut self, visited: u64) {
        let mut next = Some(visited);
        while let Some(id) = next {
            let Entry { node, slot, children } = &self.entries[&id];
            // A child that was never made has no f, which is lower than any.
            let lowest = children.iter().flatten().map(|child| child.f).min_by(order);
            let Some(f) = lowest.unwrap_or(Some(Number::INFINITY)).filter(|f| *f != node.f) else {
                return;
            };
            let (node, slot) = (Node { f, ..*node }, *slot);
            self.change(id, |entry| entry.node = node);
            self.tell_parent(&node, slot, true);
            next = node.parent.map(|(parent, _)| parent);
        }
    }

    fn tell_parent(&mut self, node: &Node, slot: usize, is_in_tree: bool) {
        let Some((parent, _)) = node.parent else { return };
        self.change(parent, |entry| {
            if let Some(child) = entry.children.as_mut().and_then(|children| children.get_mut(slot))
            {
                (child.f, child.is_in_tree) = (Some(node.f), is_in_tree);
            }
        });
    }

    /// Changes an entry, and keeps the two sets of ranks up to date.
    fn change(&mut self, id: u64, change: impl FnOnce(&mut Entry)) {
        let Some(entry) = self.entries.get_mut(&id) else { return };
        self.unfinished.remove(&entry.rank());
        self.leaves.remove(&entry.rank());
        change(entry);
        if entry.children.is_none() || entry.children().iter().any(|child| !child.is_in_tree) {
            self.unfinished.insert(entry.rank());
        }
        if entry.children().iter().all(|child| !child.is_in_tree) {
            self.leaves.insert(entry.rank());
        }
    }

    /// The entry with this id, and then its ancestors.
    fn lineage(&self, id: u64) -> impl Iterator<Item = &Entry> {
        std::iter::successors(self.entries.get(&id), |entry| {
            self.entries.get(&entry.node.parent?.0)
        })
    }

    /// The start, and the places of the actions from there.
    fn path_to(&self, id: u64) -> (State, Vec<usize>) {
        let lineage = self.lineage(id).collect_vec();
        let steps = lineage.iter().rev().tuple_windows();
        let places = steps.map(|(parent, child)| parent.children()[child.slot].place).collect();
        (lineage.last().map_or(0, |root| root.node.state), places)
    }

    /// An observer is shown the whole tree as OPEN.
    fn end_step(&self, space: &mut Space<'_>) -> Result<(), Halt> {
        let first = |most| self.entries.values().take(most).map(|entry| entry.node).collect();
        space.problem.tell(Event::StepEnded(&|most| (first(most), self.entries.len())))
    }

    /// Frees the states of dropped nodes, once they are more than half of all.
    fn forget_states(&mut self, space: &mut Space<'_>) {
        if space.problem.state_count() > 2 * self.remembered + FEWEST_TO_FORGET {
            let mut held =
                self.entries.values_mut().flat_map(|Entry { node, children, .. }| {
                    let parent = node.parent.as_mut().map(|(_, state)| state);
                    let children = children.iter_mut().flatten().map(|child| &mut child.state);
                    children.chain(parent).chain([&mut node.state])
                });
            space.problem.keep_only(&mut held);
        }
    }

    fn bytes(&self) -> usize {
        // The nodes of a B-tree are at least half full.
        2 * self.entries.len() * (size_of::<(u64, Entry)>() + 2 * size_of::<Rank>())
            + self.remembered * size_of::<Child>()
    }
}
