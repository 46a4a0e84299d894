//! The OPEN/CLOSED loop: dfs, bfs, ucs, greedy, A* and beam search are an order of OPEN plus conventions.
//!
//! The loop is compiled six times: for two tables, times the two fast queues in a `PLAIN` run and any
//! queue otherwise. A plain run has no observer and the usual pruning, so in those copies the
//! compiler drops the branches for all else. A table with prices serves only plain best-first runs,
//! which have no depth limit and test for the goal at the pop.

mod plain;
mod pruning;
mod showing;

use std::mem::take;

use plain::Pending;
use pruning::Verdict;

use super::children::Candidate;
use super::run::Run;
use crate::algorithm::Algorithm;
use crate::checked::{f_value, path_cost};
use crate::conventions::{Children, GoalTest, OnCheaper, PruneChild, PrunePop};
use crate::error::Halt;
use crate::observer::{Discard, Fate};
use crate::outcome::{Solution, Status};
use crate::problem::Problem;
use crate::queue::{AnyQueue, Entry, Order, Queue};
use crate::store::{
    Bare, Hashed, Indexed, Mark, NodeId, Price, Priced, Scratch, Slot, Table, Tree,
};

/// Searches until OPEN is empty or the run halts.
pub(super) fn sweep<P: Problem>(
    run: &mut Run<'_, P>,
    scratch: Option<&mut Scratch>,
    depth_limit: Option<u32>,
) -> Result<Status, Halt> {
    let settings = run.settings;
    let is_plain = run.watcher.is_none()
        && (settings.children, settings.prune_child, settings.prune_pop)
            == (Children::Listed, PruneChild::Seen, PrunePop::None);
    match AnyQueue::new(settings) {
        AnyQueue::Line(open) if is_plain => {
            sweep_with::<_, _, Bare, true>(run, open, scratch, depth_limit)
        }
        AnyQueue::Ladder(open) if is_plain && settings.goal_test == GoalTest::Pop => {
            sweep_with::<_, _, Priced, true>(run, open, scratch, depth_limit)
        }
        open => sweep_with::<_, _, Bare, false>(run, open, scratch, depth_limit),
    }
}

fn sweep_with<P: Problem, Q: Queue<P::Cost>, S: Slot, const PLAIN: bool>(
    run: &mut Run<'_, P>,
    open: Q,
    mut scratch: Option<&mut Scratch>,
    depth_limit: Option<u32>,
) -> Result<Status, Halt> {
    match Indexed::<S>::new(run.problem, run.limits, scratch.as_deref_mut()) {
        Some(reached) => Sweep::<_, _, _, PLAIN>::new(run, reached, open, depth_limit).run(scratch),
        None => Sweep::<_, _, _, PLAIN>::new(run, Hashed::new(Mark::InReached), open, depth_limit)
            .run(scratch),
    }
}

/// The node that is being expanded.
struct Parent<'s, P: Problem> {
    entry: Entry<P::Cost>,
    state: &'s P::State,
}

struct Sweep<'r, 'a, P: Problem, T, Q, const PLAIN: bool> {
    run: &'r mut Run<'a, P>,
    tree: Tree<P>,
    open: Q,
    /// The nodes on OPEN, less those that were replaced and only wait to be skipped.
    open_len: usize,
    /// With `seen`, each state's newest node, which is its cheapest. With `path`, its first.
    reached: T,
    /// Each state's cheapest closed node, where `reached` cannot tell.
    closed: Hashed,
    closest: Option<Entry<P::Cost>>,
    candidates: Vec<Candidate<P>>,
    pending: Vec<Pending<P>>,
    /// How the sweep ends if OPEN runs empty.
    status: Status,

    depth_limit: u32,
    tests_at_generation: bool,
    on_cheaper: OnCheaper,
    adds_costs: bool,
}

impl<'r, 'a, P: Problem, T: Table<P>, Q: Queue<P::Cost>, const PLAIN: bool>
    Sweep<'r, 'a, P, T, Q, PLAIN>
{
    fn new(run: &'r mut Run<'a, P>, reached: T, open: Q, depth_limit: Option<u32>) -> Self {
        let settings = run.settings;
        let price = match settings.on_cheaper {
            OnCheaper::Ignore => Price::Unused,
            _ if settings.algorithm == Algorithm::Bfs || depth_limit.is_some() => Price::Depth,
            _ => Price::Cost,
        };
        Self {
            run,
            tree: Tree::new(price),
            open,
            open_len: 0,
            reached,
            closed: Hashed::new(Mark::InClosed),
            closest: None,
            candidates: Vec::new(),
            pending: Vec::new(),
            status: Status::NoSolution,
            depth_limit: depth_limit.unwrap_or(u32::MAX),
            tests_at_generation: settings.goal_test == GoalTest::Generation,
            on_cheaper: settings.on_cheaper,
            adds_costs: Order::new(settings).adds_costs(),
        }
    }

    #[inline(never)]
    fn run(mut self, scratch: Option<&mut Scratch>) -> Result<Status, Halt> {
        let end = self.search();
        if let Some(node) = self.closest.filter(|_| self.run.shows_closest()) {
            self.run.closest = Some(self.tree.path(node.id, node.g));
        }
        if let Some(scratch) = scratch {
            self.reached.release(self.run.problem, &self.tree, scratch);
        }
        end.map(|()| self.status)
    }

    #[inline(always)]
    fn search(&mut self) -> Result<(), Halt> {
        let start = self.run.problem.start();
        if self.tests_at_generation() && self.run.is_goal(&start)? {
            return self.run.found(Solution::at(start));
        }
        let root = self.run.root(&start)?;
        let verdict = self.judge_root(&start)?;
        self.insert(None, start, root, verdict)?;
        self.run.max_open = self.run.max_open.max(1);
        self.show_start();

        while let Some(node) = self.pop() {
            self.step(node)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<P::Cost>> {
        let problem = self.run.problem;
        let ahead = |child: &P::State| self.reached.prefetch(T::key(problem, child));
        self.open.pop_with(
            |node| self.tree.has(node, Mark::OffOpen),
            |node| problem.prefetch(self.tree.state(node), ahead),
        )
    }

    /// Deals with one popped node.
    #[inline(always)]
    fn step(&mut self, node: Entry<P::Cost>) -> Result<(), Halt> {
        if !self.take_off_open(node.id) {
            return Ok(());
        }
        if let Some(why) = self.reason_to_discard(&node)? {
            self.run.discarded += 1;
            self.show_discard(&node, why);
            return Ok(());
        }

        let Self { run, tree, open, reached, closed, .. } = self;
        run.count_visit(|| tree.bytes() + open.bytes() + reached.bytes(tree) + closed.bytes(tree))?;
        if self.run.is_closest(node.h) {
            self.closest = Some(node);
        }
        self.show_visit(&node)?;

        let result = self.visit(node);
        self.run.max_open = self.run.max_open.max(self.open_len);
        while result.is_ok()
            && let Some(outside) = self.open.cut(node.depth)
        {
            self.take_off_open(outside.id);
            self.status = Status::Cutoff;
            self.show_discard(&outside, Discard::Cut);
        }
        self.show_end_of_step(result)
    }

    #[inline(always)]
    fn visit(&mut self, node: Entry<P::Cost>) -> Result<(), Halt> {
        if !self.tests_at_generation() && self.run.is_goal(self.tree.state(node.id))? {
            let result = self.run.found(self.tree.path(node.id, node.g));
            self.show_goal(&node, result.is_err());
            return result;
        }
        self.close(&node)?;
        if !T::IS_PRICED && node.depth == self.depth_limit {
            self.status = Status::Cutoff;
            return Ok(());
        }
        self.run.expanded += 1;
        self.show_expansion(&node);

        // A copy, because the tree grows while the problem reads the state.
        let state = self.tree.state(node.id).clone();
        let first_child = self.tree.len();
        let parent = Parent { entry: node, state: &state };
        let result = match (PLAIN, T::IS_INDEXED) {
            (true, true) => self.expand_by_index(&parent),
            (true, false) => self.expand_by_hash(&parent),
            (false, _) => self.expand(&parent),
        };
        self.open.end_siblings(self.tree.len() - first_child);
        result
    }

    fn expand(&mut self, parent: &Parent<'_, P>) -> Result<(), Halt> {
        let mut candidates = take(&mut self.candidates);
        self.run.list_children(parent.state, &mut candidates)?;
        for candidate in candidates.drain(..) {
            if let Some(child) = self.run.legal(candidate) {
                self.generate(parent, child, None)?;
            }
        }
        self.candidates = candidates;
        Ok(())
    }

    /// Tests one child, and drops it or puts it on OPEN. `key` is its key in the table, if that is known.
    #[inline(always)]
    fn generate(
        &mut self,
        parent: &Parent<'_, P>,
        (action, state, cost): (P::Action, P::State, P::Cost),
        key: Option<u64>,
    ) -> Result<(), Halt> {
        self.run.generated += 1;
        let g = path_cost(self.run.problem, &state, parent.entry.g, cost)?;
        let mut child = Entry { depth: parent.entry.depth + 1, g, ..parent.entry };

        if self.tests_at_generation() && self.run.is_goal(&state)? {
            self.show_child(parent, &action, &state, child, Fate::Goal)?;
            return self.run.found(self.tree.path(parent.entry.id, g).then(action, state, g));
        }
        let verdict = self.judge(parent.entry.id, &state, &child, key)?;
        self.show_child(parent, &action, &state, child, verdict.fate)?;
        if verdict.fate.is_added() {
            child.h = self.run.child_h((parent.state, parent.entry.h), &action, &state)?;
            self.insert(Some((parent.entry.id, action)), state, child, verdict)?;
        }
        Ok(())
    }

    /// Makes a node, and puts it on OPEN.
    #[inline(always)]
    fn insert(
        &mut self,
        parent: Option<(NodeId, P::Action)>,
        state: P::State,
        entry: Entry<P::Cost>,
        verdict: Verdict,
    ) -> Result<(), Halt> {
        let problem = self.run.problem;
        if self.adds_costs {
            f_value(problem, &state, entry.g, entry.h)?;
        }
        let id = self.tree.add(problem, parent, state)?;
        if !T::IS_PRICED {
            self.tree.add_price(entry.price());
        }
        self.record(Entry { id, ..entry }, verdict)?;
        self.open.push(Entry { id, ..entry }, || problem.label(self.tree.state(id)));
        self.open_len += 1;
        Ok(())
    }

    /// Says whether the node was on OPEN, and not a copy that had been replaced there.
    #[inline(always)]
    fn take_off_open(&mut self, node: NodeId) -> bool {
        if self.reads_marks() {
            if self.tree.has(node, Mark::OffOpen) {
                return false;
            }
            self.tree.mark(node, Mark::OffOpen);
        }
        self.open_len -= 1;
        true
    }

    #[inline(always)]
    fn reads_marks(&self) -> bool {
        !PLAIN || T::IS_PRICED || self.on_cheaper != OnCheaper::Ignore
    }

    #[inline(always)]
    fn tests_at_generation(&self) -> bool {
        !T::IS_PRICED && self.tests_at_generation
    }
}
