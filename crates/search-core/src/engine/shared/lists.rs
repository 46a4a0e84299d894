//! OPEN and CLOSED over a search tree, with the look-ups that the conventions need.

use std::iter::from_fn;

use super::children::Candidate;
use super::run::Run;
use crate::error::Halt;
use crate::observer::{Lists, Node, RawNode, Viewer};
use crate::problem::Problem;
use crate::queue::{AnyQueue, Entry, Order, PathOrder, Queue};
use crate::settings::{OnCheaper, PruneChild, Solutions};
use crate::store::{
    Change, ClosedNodes, CompareBy, Hashed, HashedOrIndexed, Mark, NodeId, Reached, StateMarks,
    Table, Tree,
};

/// Where the newest node of a state is.
#[derive(Clone, Copy)]
pub(crate) struct Earlier {
    /// `None` if it is not kept, because no later node counts as cheaper.
    pub(crate) node: Option<NodeId>,
    pub(crate) is_open: bool,
    pub(crate) is_closed: bool,
}

pub(crate) struct NodeLists<P: Problem, R = Hashed> {
    pub(crate) tree: Tree<P>,
    /// A node that is replaced stays in the queue, and is skipped when it comes out.
    open: AnyQueue<P::Cost>,
    open_len: usize,
    /// If ties are broken by path.
    paths: Option<PathOrder>,
    /// With `prune_child = "seen"`, each state's newest node. With pruning by path, its first.
    reached: R,
    /// In place of `reached`, if it is enough.
    marks: Option<StateMarks>,
    keeps_newest: bool,
    keeps_first: bool,
    /// Each state's cheapest closed node, if the pruning asks for it.
    closed: Option<Hashed>,
    /// CLOSED in its order, if anything may read it.
    shown_closed: Option<ClosedNodes>,
    viewer: Viewer,
}

impl<P: Problem, R: Reached<P>> NodeLists<P, R> {
    pub(crate) fn new(run: &Run<'_, P>, compare_by: CompareBy) -> Self {
        let settings = &run.settings;
        Self {
            tree: Tree::new(compare_by),
            open: AnyQueue::new(settings),
            open_len: 0,
            paths: Order::new(settings).needs_paths().then(PathOrder::default),
            reached: R::empty(run.problem, &run.checker.limits),
            marks: None,
            keeps_newest: settings.prune_child == PruneChild::Seen,
            keeps_first: settings.prunes_by_path(),
            closed: settings.prunes_by_closed().then(|| Hashed::new(Mark::InClosed)),
            shown_closed: run.events.keeps_closed().then(ClosedNodes::new),
            viewer: Viewer::new(settings),
        }
    }

    /// Makes a node, and puts it on OPEN. The entry must have the tree's next id.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        problem: &P,
        parent: Option<(NodeId, P::Action)>,
        state: P::State,
        entry: Entry<P::Cost>,
    ) -> Result<(), Halt> {
        let is_kept =
            self.keeps_newest || (self.keeps_first && self.look_up(problem, &state).is_none());
        if let Some(marks) = &mut self.marks {
            marks.reach(problem, &state)?;
        }
        let id = self.tree.add(problem, parent, state)?;
        self.tree.add_cost(entry.depth_and_g());
        if is_kept {
            self.reached.enter(problem, &mut self.tree, id)?;
        }
        self.put_back(problem, entry);
        Ok(())
    }

    /// Puts a node that was popped on OPEN again.
    #[inline(always)]
    pub(crate) fn put_back(&mut self, problem: &P, entry: Entry<P::Cost>) {
        self.tree.unmark(entry.id, Mark::OffOpen);
        let label = |node| problem.label(self.tree.state(node));
        let lineage = self.tree.lineage(entry.id);
        let path = self.paths.as_mut().map(|paths| paths.of(lineage, entry.depth, label));
        self.open.push_with_path(entry, || label(entry.id), path);
        self.open_len += 1;
    }

    /// Says that the nodes from `first` on are all the children of one node.
    #[inline(always)]
    pub(crate) fn end_siblings(&mut self, first: NodeId) {
        self.open.end_siblings(self.tree.len() - first as usize);
    }

    /// Takes the first node from OPEN.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Entry<P::Cost>> {
        loop {
            let entry = self.open.pop()?;
            if self.is_open(entry.id) {
                self.take_off_open(entry.id);
                return Some(entry);
            }
        }
    }

    /// Takes a node that falls outside the beam from OPEN, after the visit of a node at `depth`.
    #[inline(always)]
    pub(crate) fn cut(&mut self, depth: u32) -> Option<Entry<P::Cost>> {
        self.open.cut(depth).inspect(|entry| self.take_off_open(entry.id))
    }

    /// Takes all but the first `width` starts from OPEN, and gives them with the worst first.
    pub(crate) fn cut_starts(&mut self, problem: &P, width: u32) -> Vec<Entry<P::Cost>> {
        let mut inside: Vec<_> = from_fn(|| self.pop()).collect();
        let outside = inside.split_off(inside.len().min(width as usize));
        for start in inside {
            self.put_back(problem, start);
        }
        outside.into_iter().rev().collect()
    }

    #[inline(always)]
    pub(crate) fn take_off_open(&mut self, node: NodeId) {
        self.tree.mark(node, Mark::OffOpen);
        self.open_len -= 1;
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, node: NodeId) -> bool {
        !self.tree.has(node, Mark::OffOpen)
    }

    pub(crate) fn open_len(&self) -> usize {
        self.open_len
    }

    /// Puts the node's state in CLOSED.
    #[inline(always)]
    pub(crate) fn close(&mut self, problem: &P, node: &Entry<P::Cost>) {
        if let Some(marks) = &mut self.marks {
            marks.close(problem, self.tree.state(node.id));
        }
        let old = self.closed_node(self.tree.state(node.id));
        if let Some(closed) = &mut self.closed
            && old.is_none_or(|old| self.tree.is_cheaper(node.depth_and_g(), old))
        {
            closed.insert(&mut self.tree, node.id);
        }
        self.tree.mark(node.id, Mark::Closed);
        if let Some(shown) = &mut self.shown_closed {
            shown.note(node.id, Change::Closed);
        }
    }

    /// `reached` is the state's node in the table of reached states, if it has one.
    fn take_out_of_closed(&mut self, state: &P::State, reached: Option<NodeId>) {
        let closed = self.closed_node(state);
        if let Some(node) = closed {
            self.tree.unmark(node, Mark::Closed);
        }
        if let Some(node) = closed.or(reached)
            && let Some(shown) = &mut self.shown_closed
        {
            shown.note(node, Change::Reopened);
        }
    }

    #[inline(always)]
    pub(crate) fn is_closed(&self, node: NodeId) -> bool {
        self.tree.has(node, Mark::Closed)
    }

    /// The cheapest node by which `state` is in CLOSED, if the pruning is by CLOSED.
    #[inline(always)]
    pub(crate) fn closed_node(&self, state: &P::State) -> Option<NodeId> {
        self.closed.as_ref()?.get(&self.tree, state).filter(|&node| self.is_closed(node))
    }

    /// With `prune_child = "seen"`, the newest node of `state`, which is also its cheapest.
    #[inline(always)]
    pub(crate) fn look_up(&self, problem: &P, state: &P::State) -> Option<NodeId> {
        self.reached.node(problem, &self.tree, state)
    }

    /// Whether `node` or one of its ancestors has `state`, if the pruning is by path. No node that is
    /// older than the state's first one needs a look, which keeps the time for a long path linear.
    pub(crate) fn is_on_path(&self, problem: &P, node: NodeId, state: &P::State) -> bool {
        self.look_up(problem, state).is_some_and(|first| {
            let mut ancestors = self.tree.lineage(node).take_while(|&node| node >= first);
            ancestors.any(|node| self.tree.state(node) == state)
        })
    }

    /// A node of the tree, as an observer sees it.
    pub(crate) fn view(&self, node: &Entry<P::Cost>) -> Node<'_, P::State> {
        self.raw(node).view()
    }

    /// The same for a child that is not in the tree.
    pub(crate) fn view_child<'s>(
        &'s self,
        parent: Option<NodeId>,
        child: &Entry<P::Cost>,
        state: &'s P::State,
    ) -> Node<'s, P::State> {
        self.raw_child(parent, child, state).view()
    }

    /// A node of the tree before its costs are converted, which is cheaper for an observer that may not look.
    #[inline(always)]
    pub(crate) fn raw<'e>(&self, node: &'e Entry<P::Cost>) -> RawNode<'_, 'e, P::State, P::Cost> {
        self.raw_child(self.tree.parent(node.id), node, self.tree.state(node.id))
    }

    /// The same for a child that is not in the tree.
    #[inline(always)]
    pub(crate) fn raw_child<'s, 'e>(
        &'s self,
        parent: Option<NodeId>,
        child: &'e Entry<P::Cost>,
        state: &'s P::State,
    ) -> RawNode<'s, 'e, P::State, P::Cost> {
        let parent = parent.map(|parent| (parent, self.tree.state(parent)));
        RawNode { entry: child, state, parent, viewer: &self.viewer }
    }

    /// The first `most` nodes of OPEN as an observer sees them, and the length of OPEN.
    pub(crate) fn view_open(&self, most: usize) -> (Vec<Node<'_, P::State>>, usize) {
        let first = self.open.first(most, &|entry| self.is_open(entry.id));
        (first.iter().map(|entry| self.view(entry)).collect(), self.open_len)
    }

    /// The last `most` states of CLOSED, and its length.
    pub(crate) fn view_closed(&self, most: usize) -> (Vec<&P::State>, usize) {
        self.shown_closed.as_ref().map(|shown| shown.last(&self.tree, most)).unwrap_or_default()
    }

    /// Tells the observer that a step has ended.
    #[inline(always)]
    pub(crate) fn show(&self, run: &mut Run<'_, P>) -> Result<(), Halt> {
        let (open, closed) = (|most| self.view_open(most), |most| self.view_closed(most));
        run.events.step_ended_with(&Lists { open: &open, closed: &closed })
    }

    pub(crate) fn bytes(&self) -> usize {
        let closed = self.closed.as_ref().map_or(0, |closed| closed.bytes(&self.tree));
        let shown = self.shown_closed.as_ref().map_or(0, ClosedNodes::bytes);
        let marks = self.marks.as_ref().map_or(0, |marks| marks.bytes(self.tree.len()));
        let reached = self.reached.held_bytes(&self.tree) + marks;
        self.tree.bytes() + self.open.bytes() + reached + closed + shown
    }
}

impl<P: Problem> NodeLists<P, Hashed> {
    /// [`NodeLists::look_up`], for which a hash table does not need the problem.
    pub(crate) fn reached_node(&self, state: &P::State) -> Option<NodeId> {
        self.reached.get(&self.tree, state)
    }

    /// Takes a state out of CLOSED.
    pub(crate) fn reopen(&mut self, state: &P::State) {
        self.take_out_of_closed(state, self.reached_node(state));
    }
}

impl<P: Problem> NodeLists<P, HashedOrIndexed> {
    /// The same lists, which are still empty, with the smallest table of reached states that the run allows.
    pub(crate) fn with_smallest_table(mut self, run: &Run<'_, P>) -> Self {
        let settings = &run.settings;
        // Without a beam or a further solution, a node leaves OPEN only to be closed.
        let is_open_or_closed =
            settings.beam_width.is_none() && settings.solutions == Solutions::First(1);
        if self.keeps_newest && settings.on_cheaper == OnCheaper::Ignore && is_open_or_closed {
            self.marks = StateMarks::new(run.problem, &run.checker.limits);
            self.keeps_newest = self.marks.is_none();
        }
        self
    }

    /// What `prune_child = "seen"` knows of a state.
    #[inline(always)]
    pub(crate) fn earlier(&self, problem: &P, state: &P::State) -> Option<Earlier> {
        if let Some(marks) = &self.marks {
            let is_closed = marks.is_closed(problem, state)?;
            return Some(Earlier { node: None, is_open: !is_closed, is_closed });
        }
        let node = self.look_up(problem, state)?;
        Some(Earlier {
            node: Some(node),
            is_open: self.is_open(node),
            is_closed: self.is_closed(node),
        })
    }

    /// Lists the children of `node` into an empty buffer.
    #[inline(always)]
    pub(crate) fn list_children(
        &self,
        run: &mut Run<'_, P>,
        node: NodeId,
        candidates: &mut Vec<Candidate<P>>,
    ) -> Result<(), Halt> {
        if run.settings.algorithm.info().needs_jumps {
            run.list_jumps(self.tree.state(node), self.tree.action(node), candidates);
        } else {
            run.list_children(self.tree.state(node), candidates)?;
        }
        if self.keeps_newest {
            let states = candidates.iter().filter_map(|candidate| match candidate {
                Candidate::Legal((_, state, _)) => Some(state),
                Candidate::Illegal(_) => None,
            });
            self.reached.prefetch(run.problem, &self.tree, states);
        }
        Ok(())
    }

    /// Takes a state out of CLOSED.
    pub(crate) fn reopen(&mut self, problem: &P, state: &P::State) {
        self.take_out_of_closed(state, self.look_up(problem, state));
    }
}
