//! The search tree: an arena of nodes, kept as columns so that none is padded.

use std::iter::successors;

use crate::cost::Arithmetic;
use crate::error::Halt;
use crate::outcome::{Limit, Solution};
use crate::problem::{Problem, SolutionOf};

/// A node's place in the arena. A parent's is below its child's.
pub(crate) type NodeId = u32;

const NO_PARENT: NodeId = NodeId::MAX;

/// One of the facts that a node's byte of marks holds.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum Mark {
    /// It has been taken from OPEN, or replaced there.
    OffOpen = 1,
    /// It stands for its state in CLOSED.
    Closed = 2,
    /// The table of reached states points to it.
    InReached = 4,
    /// The table of closed states points to it.
    InClosed = 8,
}

/// What "cheaper" compares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Price {
    /// Nothing is ever compared, so nothing is kept.
    Unused,
    Depth,
    Cost,
}

pub(crate) struct Tree<P: Problem> {
    states: Vec<P::State>,
    parents: Vec<NodeId>,
    marks: Vec<u8>,
    /// The roots come first, and have no action.
    actions: Vec<P::Action>,
    price: Price,
    /// Only the column that `price` names is filled.
    depths: Vec<u32>,
    costs: Vec<P::Cost>,
    state_heap_bytes: usize,
}

impl<P: Problem> Tree<P> {
    pub(crate) fn new(price: Price) -> Self {
        let (states, parents, marks, actions, depths, costs) = Default::default();
        Self { states, parents, marks, actions, price, depths, costs, state_heap_bytes: 0 }
    }

    /// Adds a node below `parent`, or a root. All roots must be added before the first child.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        problem: &P,
        parent: Option<(NodeId, P::Action)>,
        state: P::State,
        (depth, g): (u32, P::Cost),
    ) -> Result<NodeId, Halt> {
        let id = self.next_id();
        if id == NO_PARENT {
            return Err(Halt::stopped(Limit::Memory));
        }
        self.state_heap_bytes = self.state_heap_bytes.wrapping_add(problem.heap_bytes(&state));
        self.states.push(state);
        self.marks.push(0);
        if let Some((parent, action)) = parent {
            self.parents.push(parent);
            self.actions.push(action);
        } else {
            self.parents.push(NO_PARENT);
        }
        match self.price {
            Price::Unused => {}
            Price::Depth => self.depths.push(depth),
            Price::Cost => self.costs.push(g),
        }
        Ok(id)
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "`add` stops at the last id")]
    pub(crate) fn next_id(&self) -> NodeId {
        self.states.len() as NodeId
    }

    #[inline(always)]
    pub(crate) fn states(&self) -> &[P::State] {
        &self.states
    }

    #[inline(always)]
    pub(crate) fn state(&self, node: NodeId) -> &P::State {
        &self.states[node as usize]
    }

    #[inline(always)]
    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        Some(self.parents[node as usize]).filter(|&parent| parent != NO_PARENT)
    }

    /// The node, its parent, and so on up to the root.
    pub(crate) fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.parent(node))
    }

    /// The node's g, in a tree whose price is [`Price::Cost`].
    pub(crate) fn cost(&self, node: NodeId) -> P::Cost {
        self.costs[node as usize]
    }

    /// Whether a path of this depth and cost is strictly cheaper than the path to `node`.
    #[inline(always)]
    pub(crate) fn undercuts(&self, (depth, g): (u32, P::Cost), node: NodeId) -> bool {
        match self.price {
            Price::Unused => false,
            Price::Depth => depth < self.depths[node as usize],
            Price::Cost => g.rank() < self.costs[node as usize].rank(),
        }
    }

    #[inline(always)]
    pub(crate) fn has(&self, node: NodeId, mark: Mark) -> bool {
        self.marks[node as usize] & mark as u8 != 0
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, node: NodeId, mark: Mark) {
        self.marks[node as usize] |= mark as u8;
    }

    #[inline(always)]
    pub(crate) fn unmark(&mut self, node: NodeId, mark: Mark) {
        self.marks[node as usize] &= !(mark as u8);
    }

    /// The nodes that have `mark`, oldest first.
    pub(crate) fn marked(&self, mark: Mark) -> impl Iterator<Item = (NodeId, &P::State)> {
        (0..)
            .zip(&self.states)
            .zip(&self.marks)
            .filter(move |(_, marks)| **marks & mark as u8 != 0)
            .map(|(node, _)| node)
    }

    /// The path from the root to `node`, whose g is `cost`.
    pub(crate) fn path(&self, node: NodeId, cost: P::Cost) -> SolutionOf<P> {
        let roots = self.states.len() - self.actions.len();
        let (mut states, mut actions) = (Vec::new(), Vec::new());
        for node in self.lineage(node).map(|node| node as usize) {
            states.push(self.states[node].clone());
            actions.extend(node.checked_sub(roots).map(|place| self.actions[place].clone()));
        }
        states.reverse();
        actions.reverse();
        Solution { states, actions, cost }
    }

    /// The bytes in use. Spare capacity is left out: the system gives it no memory until it is touched.
    pub(crate) fn bytes(&self) -> usize {
        let columns = size_of_val(&*self.states)
            + size_of_val(&*self.parents)
            + size_of_val(&*self.marks)
            + size_of_val(&*self.actions)
            + size_of_val(&*self.depths)
            + size_of_val(&*self.costs);
        columns.saturating_add(self.state_heap_bytes)
    }
}
