//! The OPEN/CLOSED loop, which defines dfs, bfs, ucs, greedy, A*, jps and beam search.
//!
//! The algorithms differ only in the order of OPEN. The numbers in [`OpenClosed::step`] are those of
//! this pseudocode:
//!
//! 1. With `goal_test = "generation"`, test each start. Put the starts on OPEN.
//! 2. Take the first node from OPEN. If there is none, the search is over.
//! 3. If `prune_pop` says so, discard the node and go to 2. Otherwise visit it.
//! 4. With `goal_test = "pop"`, test it. A goal is a solution, and is not closed or expanded.
//! 5. Put its state in CLOSED. At the depth limit, go to 2.
//! 6. Expand it. Test each child with `goal_test = "generation"`, and then drop it or put it on OPEN,
//!    as `prune_child` and `on_cheaper` say. Go to 2.
//!
//! This file is written to be read. The loops in `fast/` give the same results, and tests check that.

use std::ops::ControlFlow::{self, Break, Continue};

use super::shared::{Candidate, NodeLists, Run, Stepwise};
use crate::error::Halt;
use crate::observer::{Discard, Fate, Node};
use crate::outcome::Status;
use crate::problem::{Move, Problem};
use crate::queue::{Entry, Order};
use crate::settings::{GoalTest, OnCheaper, Priority, PruneChild, PrunePop};
use crate::store::{CompareBy, HashedOrIndexed, NodeId};

/// A search between two steps.
pub(super) struct OpenClosed<P: Problem> {
    lists: NodeLists<P, HashedOrIndexed>,
    /// Empty between steps. It is kept so that each expansion need not allocate.
    children: Vec<Candidate<P>>,
    depth_limit: Option<u32>,
    /// Whether OPEN is ordered by g + h, a sum that may be too large for the cost type.
    adds_costs: bool,
    /// How the search ends if OPEN becomes empty.
    status: Status,
    /// The node that was visited last.
    current: Option<Entry<P::Cost>>,
    /// The first visited node of lowest h.
    closest: Option<Entry<P::Cost>>,
}

impl<P: Problem> OpenClosed<P> {
    /// Step 1.
    pub(super) fn start(run: &mut Run<'_, P>, depth_limit: Option<u32>) -> Result<Self, Halt> {
        let settings = &run.settings;
        let is_breadth_first = settings.algorithm.info().priority == Priority::Shallowest;
        let compare_by = match settings.on_cheaper {
            OnCheaper::Ignore => CompareBy::Nothing,
            _ if is_breadth_first || depth_limit.is_some() => CompareBy::Depth,
            _ => CompareBy::Cost,
        };
        let mut lists = NodeLists::new(run, compare_by).with_smallest_table(run);
        let adds_costs = Order::new(settings).adds_costs();

        for (start, root) in run.roots()? {
            lists.insert(run.problem, None, start, root)?;
        }
        lists.end_siblings(0);
        run.max_open = run.max_open.max(lists.open_len());
        run.events.started(run.bounds.last().copied(), &|most| lists.view_open(most));
        let mut status = Status::NoSolution;
        if let Some(width) = run.settings.beam_width {
            for outside in lists.cut_starts(run.problem, width) {
                status = Status::Cutoff;
                run.events.discarded(|| lists.view(&outside), Discard::Cut);
            }
        }
        Ok(Self {
            lists,
            children: Vec::new(),
            depth_limit,
            adds_costs,
            status,
            current: None,
            closest: None,
        })
    }

    pub(super) fn closed(&self) -> Vec<&P::State> {
        self.lists.view_closed(usize::MAX).0
    }
}

impl<P: Problem> Stepwise<P> for OpenClosed<P> {
    /// Steps 2 to 6.
    fn step(&mut self, run: &mut Run<'_, P>) -> Result<ControlFlow<Status>, Halt> {
        let node = loop {
            // 2. Take the first node.
            let Some(node) = self.lists.pop() else { return Ok(Break(self.status)) };
            // 3. Discard it, or visit it.
            let Some(why) = self.reason_to_discard(run, &node) else { break node };
            run.discarded += 1;
            run.events.discarded(|| self.lists.view(&node), why);
        };
        self.visit(run, &node)?;
        let state = self.lists.tree.state(node.id);

        if run.settings.goal_test == GoalTest::Pop && run.checked().is_goal(state)? {
            // 4. A goal is a solution.
            run.add_solution(self.lists.tree.path(node.id, node.g));
            run.events.reached_goal(|| self.lists.view(&node));
            if run.settings.close_goal && run.has_enough_solutions() {
                self.lists.close(run.problem, &node);
            }
        } else {
            // 5. Close it.
            self.lists.close(run.problem, &node);
            if Some(node.depth) == self.depth_limit {
                self.status = Status::Cutoff;
            } else {
                // 6. Expand it.
                self.expand(run, &node)?;
            }
        }
        self.end_step(run, node.depth)
    }

    fn visited(&self) -> Option<(&P::State, Entry<P::Cost>)> {
        self.current.map(|node| (self.lists.tree.state(node.id), node))
    }

    fn view_open(&self, most: usize) -> (Vec<Node<'_, P::State>>, usize) {
        self.lists.view_open(most)
    }

    fn finish(&self, run: &mut Run<'_, P>, end: Result<Status, Halt>) -> Result<Status, Halt> {
        run.set_closest(&self.lists.tree, self.closest);
        end
    }
}

impl<P: Problem> OpenClosed<P> {
    /// The key `prune_pop`.
    fn reason_to_discard(&self, run: &Run<'_, P>, node: &Entry<P::Cost>) -> Option<Discard> {
        let (tree, state) = (&self.lists.tree, self.lists.tree.state(node.id));
        match run.settings.prune_pop {
            PrunePop::None => None,
            PrunePop::Closed => {
                let closed = self.lists.closed_node(state)?;
                (!tree.is_cheaper(node.depth_and_g(), closed)).then_some(Discard::InClosed)
            }
            // A node that repeats an ancestor is not cheaper than it, so `seen` has dropped it already.
            PrunePop::Path if run.settings.prune_child == PruneChild::Seen => None,
            PrunePop::Path => {
                let repeats = self.lists.is_on_path(run.problem, tree.parent(node.id)?, state);
                repeats.then_some(Discard::OnPath)
            }
        }
    }

    fn visit(&mut self, run: &mut Run<'_, P>, node: &Entry<P::Cost>) -> Result<(), Halt> {
        run.count_visit(|| self.lists.bytes())?;
        self.current = Some(*node);
        if run.is_closest(node.h) {
            self.closest = Some(*node);
        }
        run.events.visited(|| self.lists.raw(node))
    }

    fn expand(&mut self, run: &mut Run<'_, P>, node: &Entry<P::Cost>) -> Result<(), Halt> {
        run.expanded += 1;
        run.events.expanded(|| self.lists.raw(node));
        let first_child = self.lists.tree.next_id();
        self.lists.list_children(run, node.id, &mut self.children)?;
        self.children.reverse();
        while let Some(candidate) = self.children.pop() {
            if let Some(child) = run.legal(candidate) {
                self.generate(run, node, child)?;
            }
            if run.has_enough_solutions() {
                self.children.clear();
            }
        }
        self.lists.end_siblings(first_child);
        Ok(())
    }

    /// Decides what becomes of one child, and does that.
    fn generate(
        &mut self,
        run: &mut Run<'_, P>,
        parent: &Entry<P::Cost>,
        (action, state, cost): Move<P>,
    ) -> Result<(), Halt> {
        run.generated += 1;
        let (checked, tree) = (run.checked(), &self.lists.tree);
        let g = checked.g(&state, parent.g, cost)?;
        let mut child = Entry { id: tree.next_id(), depth: parent.depth + 1, g, h: parent.h };
        let fate = if run.settings.goal_test == GoalTest::Generation && checked.is_goal(&state)? {
            Fate::Goal
        } else {
            self.fate(run, parent.id, &state, &child)
        };
        if fate.is_added() || run.events.wants_detail() {
            child.h = checked.child_h((tree.state(parent.id), parent.h), &action, &state)?;
        }
        if fate.is_added() && self.adds_costs {
            checked.f(&state, g, child.h)?;
        }
        run.events.child(|| self.lists.raw_child(Some(parent.id), &child, &state), &action, fate);

        match fate {
            Fate::Goal => {
                run.add_solution(tree.path(parent.id, g).then(action, state, g));
                return Ok(());
            }
            Fate::InOpen | Fate::InClosed | Fate::OnPath | Fate::Seen | Fate::NotChosen => {
                return Ok(());
            }
            Fate::Added => {}
            Fate::Replaced => {
                if let Some(old) = self.lists.look_up(run.problem, &state) {
                    self.lists.take_off_open(old);
                }
            }
            Fate::Reopened => self.lists.reopen(run.problem, &state),
        }
        self.lists.insert(run.problem, Some((parent.id, action)), state, child)?;
        run.max_open = run.max_open.max(self.lists.open_len());
        Ok(())
    }

    /// The keys `prune_child` and `on_cheaper`. With `on_cheaper = "ignore"`, no child is cheaper.
    fn fate(
        &self,
        run: &Run<'_, P>,
        parent: NodeId,
        state: &P::State,
        child: &Entry<P::Cost>,
    ) -> Fate {
        let (settings, lists, tree) = (&run.settings, &self.lists, &self.lists.tree);
        let is_cheaper = |old| tree.is_cheaper(child.depth_and_g(), old);
        match settings.prune_child {
            PruneChild::Parent if tree.parent(parent).is_some_and(|it| tree.state(it) == state) => {
                Fate::OnPath
            }
            PruneChild::Path if lists.is_on_path(run.problem, parent, state) => Fate::OnPath,
            PruneChild::None | PruneChild::Parent | PruneChild::Path => Fate::Added,
            PruneChild::Closed => match lists.closed_node(state) {
                Some(old) if !is_cheaper(old) => Fate::InClosed,
                Some(_) if settings.on_cheaper == OnCheaper::Reopen => Fate::Reopened,
                _ => Fate::Added,
            },
            PruneChild::Seen => {
                let Some(old) = lists.earlier(run.problem, state) else { return Fate::Added };
                match (old.node.is_some_and(is_cheaper), settings.on_cheaper) {
                    (false, _) | (true, OnCheaper::Replace) if old.is_closed => Fate::InClosed,
                    (false, _) if old.is_open => Fate::InOpen,
                    (false, _) => Fate::Seen,
                    (true, OnCheaper::Push) => Fate::Added,
                    (true, _) if old.is_open => Fate::Replaced,
                    (true, _) if old.is_closed => Fate::Reopened,
                    (true, _) => Fate::Added,
                }
            }
        }
    }

    /// Cuts a beam to its width, and shows the lists.
    fn end_step(&mut self, run: &mut Run<'_, P>, depth: u32) -> Result<ControlFlow<Status>, Halt> {
        let is_solved = run.has_enough_solutions();
        while !is_solved && let Some(outside) = self.lists.cut(depth) {
            self.status = Status::Cutoff;
            run.events.discarded(|| self.lists.view(&outside), Discard::Cut);
        }
        let shown = self.lists.show(run);
        if is_solved { Ok(Break(Status::Solved)) } else { shown.map(Continue) }
    }
}
