//! The OPEN/CLOSED loop: dfs, bfs, ucs, greedy, A* and beam search are an order of OPEN plus conventions.

mod batch;
mod copies;
mod plain;
mod pruning;
mod reading_ahead;
mod showing;

use std::hint::cold_path;
use std::mem::take;

use batch::Held;
pub(super) use copies::sweep;
use plain::Pending;
use pruning::Verdict;

use super::children::Candidate;
use super::run::Run;
use crate::checked::{f_value, heuristic_after, path_cost};
use crate::conventions::{GoalTest, OnCheaper};
use crate::cost::{Arithmetic, Cost};
use crate::error::Halt;
use crate::observer::{Discard, Fate};
use crate::outcome::{Solution, Status};
use crate::problem::Problem;
use crate::queue::{Entry, Order, Queue};
use crate::store::{Hashed, Mark, NodeId, Table, Tree};

/// The node that is being expanded.
struct Parent<'s, P: Problem> {
    entry: Entry<P::Cost>,
    state: &'s P::State,
}

impl<P: Problem> Parent<'_, P> {
    /// A child's entry, with only its depth and g as yet.
    #[inline(always)]
    fn child(&self, g: P::Cost) -> Entry<P::Cost> {
        Entry { depth: self.entry.depth + 1, g, ..self.entry }
    }
}

/// An action, the state that it leads to, and a cost: first the step's, and later the path's.
type Child<P> = (<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost);

/// It owns no buffer, so its address is never taken, and the compiler can keep it in registers.
struct Sweep<'r, 'a, P: Problem, T, Q, const PLAIN: bool> {
    run: &'r mut Run<'a, P>,
    problem: &'r P,
    tree: &'r mut Tree<P>,
    open: &'r mut Q,
    /// The nodes on OPEN, less those that were replaced and only wait to be skipped.
    open_len: usize,
    /// With `seen`, each state's newest node, which is its cheapest. With `path`, its first.
    reached: &'r mut T,
    /// Each state's cheapest closed node, where `reached` cannot tell.
    closed: &'r mut Hashed,
    closest: Option<(NodeId, P::Cost)>,
    candidates: &'r mut Vec<Candidate<P>>,
    pending: &'r mut Vec<Pending<P>>,
    held: &'r mut Vec<Held<P>>,
    /// How the sweep ends if OPEN runs empty.
    status: Status,

    depth_limit: u32,
    tests_at_generation: bool,
    on_cheaper: OnCheaper,
    needs_h: bool,
    adds_costs: bool,
    /// The farthest that a child's index has been above its parent's: on a grid, a row.
    stride: i64,
}

impl<P: Problem, T: Table<P>, Q: Queue<P::Cost>, const PLAIN: bool> Sweep<'_, '_, P, T, Q, PLAIN> {
    /// As arguments of their own, the parts are known not to overlap, so a write to one is no reason
    /// to read the others again.
    #[inline(never)]
    fn run(
        problem: &P,
        run: &mut Run<'_, P>,
        tree: &mut Tree<P>,
        open: &mut Q,
        reached: &mut T,
        depth_limit: Option<u32>,
    ) -> Result<Status, Halt> {
        let (settings, needs_h) = (run.settings, run.needs_h);
        let mut sweep = Sweep::<_, _, _, PLAIN> {
            run,
            problem,
            tree,
            open,
            open_len: 0,
            reached,
            closed: &mut Hashed::new(Mark::InClosed),
            closest: None,
            candidates: &mut Vec::new(),
            pending: &mut Vec::new(),
            held: &mut Vec::new(),
            status: Status::NoSolution,
            depth_limit: depth_limit.unwrap_or(u32::MAX),
            tests_at_generation: settings.goal_test == GoalTest::Generation,
            on_cheaper: settings.on_cheaper,
            needs_h,
            adds_costs: Order::new(settings).adds_costs(),
            stride: 0,
        };
        let end = sweep.search();
        if let Some((node, g)) = sweep.closest.filter(|_| sweep.run.shows_closest()) {
            sweep.run.closest = Some(sweep.tree.path(node, g));
        }
        end.map(|()| sweep.status)
    }

    #[inline(always)]
    fn search(&mut self) -> Result<(), Halt> {
        let start = self.problem.start();
        if self.tests_at_generation() && self.is_goal(&start)? {
            return self.run.found(Solution::at(start));
        }
        let root = self.run.root(&start)?;
        let verdict = self.judge_root(&start)?;
        self.insert(None, start, root, verdict)?;
        self.run.max_open = self.run.max_open.max(1);
        self.show_start();

        while let Some(node) = self.pop() {
            let step = self.step(node);
            self.settle(step)?;
        }
        Ok(())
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
            self.closest = Some((node.id, node.g));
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
        if !self.tests_at_generation() && self.is_goal(self.tree.state(node.id))? {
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
            _ if self.holds_children_back() => self.expand_into_batch(&parent),
            (true, true) => self.expand_by_index(&parent),
            (true, false) => self.expand_by_hash(&parent),
            (false, _) => self.expand(&parent),
        };
        self.open.end_siblings(self.tree.len() - first_child);
        result
    }

    fn expand(&mut self, parent: &Parent<'_, P>) -> Result<(), Halt> {
        let mut candidates = take(self.candidates);
        self.run.list_children(parent.state, &mut candidates)?;
        for candidate in candidates.drain(..) {
            if let Some(child) = self.run.legal(candidate) {
                self.generate(parent, child, None)?;
            }
        }
        *self.candidates = candidates;
        Ok(())
    }

    /// Tests one child, and drops it or puts it on OPEN. `key` is its key in the table, if that is known.
    #[inline(always)]
    fn generate(
        &mut self,
        parent: &Parent<'_, P>,
        child: Child<P>,
        key: Option<u64>,
    ) -> Result<(), Halt> {
        match self.test_child(parent, child)? {
            Some(child) => self.place_child(parent, child, key),
            None => Ok(()),
        }
    }

    /// Counts a child, and gives it back with its g unless it is taken as a goal.
    #[inline(always)]
    fn test_child(
        &mut self,
        parent: &Parent<'_, P>,
        (action, state, cost): Child<P>,
    ) -> Result<Option<Child<P>>, Halt> {
        self.run.generated += 1;
        let g = path_cost(self.problem, &state, parent.entry.g, cost)?;
        if self.tests_at_generation() && self.is_goal(&state)? {
            self.show_child(parent, &action, &state, parent.child(g), Fate::Goal)?;
            self.run.found(self.tree.path(parent.entry.id, g).then(action, state, g))?;
            return Ok(None);
        }
        Ok(Some((action, state, g)))
    }

    #[inline(always)]
    fn place_child(
        &mut self,
        parent: &Parent<'_, P>,
        (action, state, g): Child<P>,
        key: Option<u64>,
    ) -> Result<(), Halt> {
        let mut child = parent.child(g);
        let verdict = self.judge(parent.entry.id, &state, &child, key)?;
        self.show_child(parent, &action, &state, child, verdict.fate)?;
        if verdict.fate.is_added() {
            child.h = if self.needs_h {
                let parent = (parent.state, parent.entry.h);
                heuristic_after(self.problem, self.run.deadline, parent, &action, &state)?
            } else {
                Cost::ZERO
            };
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
        let problem = self.problem;
        if entry.g.finite_sum(entry.h).is_none() {
            cold_path();
            if self.adds_costs {
                f_value(problem, &state, entry.g, entry.h)?;
            }
        }
        self.read_ahead(&state);
        let parent_id = parent.as_ref().map(|&(id, _)| id);
        let id = self.tree.add(problem, parent, state)?;
        if !T::IS_PRICED {
            self.tree.add_price(entry.price());
        }
        self.record(Entry { id, ..entry }, parent_id, verdict)?;
        self.open.push(Entry { id, ..entry }, || problem.label(self.tree.state(id)));
        self.open_len += 1;
        Ok(())
    }

    /// Says whether the node was on OPEN, and not a copy that had been replaced there.
    #[inline(always)]
    fn take_off_open(&mut self, node: NodeId) -> bool {
        let was_on_open = !self.reads_marks() || !self.tree.has(node, Mark::OffOpen);
        if self.reads_marks() {
            self.tree.mark(node, Mark::OffOpen);
        }
        self.open_len -= usize::from(was_on_open);
        was_on_open
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> Result<bool, Halt> {
        Ok(self.problem.try_is_goal(state, self.run.deadline)?)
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
