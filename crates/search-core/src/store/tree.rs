//! The search tree: an arena of nodes.

use std::iter::successors;

use prefetch_index::prefetch_index;

use crate::error::Halt;
use crate::outcome::{Limit, Solution};
use crate::problem::{Problem, SolutionOf};

/// A node's place in the arena. A parent's is below its child's, unless [`Tree::replace`] was used.
pub(crate) type NodeId = u32;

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
pub(crate) enum CompareBy {
    /// Nothing is ever compared, so nothing is kept.
    Nothing,
    Depth,
    Cost,
}

/// All that one cache miss should bring.
struct Node<S, A> {
    state: S,
    /// `None` for a root, whose `parent` means nothing.
    action: Option<A>,
    parent: NodeId,
    marks: u8,
}

const _: () = assert!(size_of::<Node<u64, u8>>() == 16);

pub(crate) struct Tree<P: Problem> {
    nodes: Vec<Node<P::State, P::Action>>,
    compare_by: CompareBy,
    /// Only the column that `compare_by` names is filled.
    depths: Vec<u32>,
    costs: Vec<P::Cost>,
    state_heap_bytes: usize,
}

impl<P: Problem> Tree<P> {
    pub(crate) fn new(compare_by: CompareBy) -> Self {
        Self {
            nodes: Vec::new(),
            compare_by,
            depths: Vec::new(),
            costs: Vec::new(),
            state_heap_bytes: 0,
        }
    }

    /// Adds a node below `parent`, or a root.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        problem: &P,
        parent: Option<(NodeId, P::Action)>,
        state: P::State,
    ) -> Result<NodeId, Halt> {
        let id = self.next_id();
        if id == NodeId::MAX {
            return Err(Halt::stopped(Limit::Memory));
        }
        self.state_heap_bytes = self.state_heap_bytes.wrapping_add(problem.heap_bytes(&state));
        let (parent, action) = parent.unzip();
        self.nodes.push(Node { state, action, parent: parent.unwrap_or(id), marks: 0 });
        Ok(id)
    }

    /// Puts a new node for the same state in the place of one that has no children.
    #[inline(always)]
    pub(crate) fn replace(
        &mut self,
        problem: &P,
        old: NodeId,
        (parent, action): (NodeId, P::Action),
        state: P::State,
    ) {
        let node = &mut self.nodes[old as usize];
        let growth = problem.heap_bytes(&state).wrapping_sub(problem.heap_bytes(&node.state));
        self.state_heap_bytes = self.state_heap_bytes.wrapping_add(growth);
        *node = Node { state, action: Some(action), parent, marks: 0 };
    }

    /// Keeps the depth or the g of the node just added, for [`Tree::is_cheaper`].
    #[inline(always)]
    pub(crate) fn add_cost(&mut self, (depth, g): (u32, P::Cost)) {
        match self.compare_by {
            CompareBy::Nothing => {}
            CompareBy::Depth => self.depths.push(depth),
            CompareBy::Cost => self.costs.push(g),
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "`add` stops at the last id")]
    pub(crate) fn next_id(&self) -> NodeId {
        self.len() as NodeId
    }

    pub(crate) fn states(&self) -> impl Iterator<Item = &P::State> {
        self.nodes.iter().map(|node| &node.state)
    }

    #[inline(always)]
    pub(crate) fn state(&self, node: NodeId) -> &P::State {
        &self.nodes[node as usize].state
    }

    /// The action that led to the node, unless it is a root.
    #[inline(always)]
    pub(crate) fn action(&self, node: NodeId) -> Option<&P::Action> {
        self.nodes[node as usize].action.as_ref()
    }

    /// Asks the processor to bring a node into the cache. Any id will do.
    #[inline(always)]
    pub(crate) fn prefetch(&self, node: NodeId) {
        prefetch_index(&self.nodes, node as usize);
    }

    #[inline(always)]
    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        let node = &self.nodes[node as usize];
        node.action.is_some().then_some(node.parent)
    }

    /// The node, its parent, and so on up to the root.
    pub(crate) fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.parent(node))
    }

    /// The node's g, in a tree that compares by [`CompareBy::Cost`].
    pub(crate) fn cost(&self, node: NodeId) -> P::Cost {
        self.costs[node as usize]
    }

    /// Whether a path of this depth and cost is strictly cheaper than the path to `node`.
    #[inline(always)]
    pub(crate) fn is_cheaper(&self, (depth, g): (u32, P::Cost), node: NodeId) -> bool {
        match self.compare_by {
            CompareBy::Nothing => false,
            CompareBy::Depth => depth < self.depths[node as usize],
            CompareBy::Cost => g < self.costs[node as usize],
        }
    }

    #[inline(always)]
    pub(crate) fn has(&self, node: NodeId, mark: Mark) -> bool {
        self.nodes[node as usize].marks & mark as u8 != 0
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, node: NodeId, mark: Mark) {
        self.nodes[node as usize].marks |= mark as u8;
    }

    #[inline(always)]
    pub(crate) fn unmark(&mut self, node: NodeId, mark: Mark) {
        self.nodes[node as usize].marks &= !(mark as u8);
    }

    /// The nodes that have `mark`, oldest first.
    pub(crate) fn marked(&self, mark: Mark) -> impl Iterator<Item = (NodeId, &P::State)> {
        let marked = (0..).zip(&self.nodes).filter(move |(_, node)| node.marks & mark as u8 != 0);
        marked.map(|(id, node)| (id, &node.state))
    }

    /// The path from the root to `node`, whose g is `cost`.
    pub(crate) fn path(&self, node: NodeId, cost: P::Cost) -> SolutionOf<P> {
        let (mut states, mut actions) = (Vec::new(), Vec::new());
        for node in self.lineage(node).map(|node| &self.nodes[node as usize]) {
            states.push(node.state.clone());
            actions.extend(node.action.clone());
        }
        states.reverse();
        actions.reverse();
        Solution { states, actions, cost }
    }

    /// The bytes in use. Spare capacity is left out: the system gives it no memory until it is touched.
    pub(crate) fn bytes(&self) -> usize {
        let columns =
            size_of_val(&*self.nodes) + size_of_val(&*self.depths) + size_of_val(&*self.costs);
        columns.saturating_add(self.state_heap_bytes)
    }
}
