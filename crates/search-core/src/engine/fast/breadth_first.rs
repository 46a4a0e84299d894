//! Breadth-first search in which the first path to a state wins. With a stack for OPEN, it is dfs.
//!
//! On a grid, each child is looked up as the problem gives it. Elsewhere the look-ups wait for memory,
//! so they are made in batches. The next nodes of a queue do not depend on the children that join it,
//! so one batch may hold the children of several nodes, and the order of visits stays the same.

use std::hint::cold_path;
use std::mem::{needs_drop, take};

use super::pending::{Pending, generate_children};
use super::row_length::RowLength;
use crate::cost::Arithmetic;
use crate::engine::shared::Run;
use crate::error::Halt;
use crate::outcome::{Limit, Status};
use crate::problem::{Checked, Problem};
use crate::queue::{Deque, Entry, Queue};
use crate::settings::{Deadline, GoalTest};
use crate::store::{CompareBy, Hashed, Mark, NodeId, Scratch, Seen, Table, Tree};

/// Small enough to be left out of the count of memory.
const BATCH_BYTES: usize = 4096;

/// A queue pops nodes in the order of their ids. The moves of a node are requested this many nodes early.
const AHEAD: NodeId = 4;

/// Searches until OPEN is empty.
pub(crate) fn search<P: Problem>(
    run: &mut Run<'_, P>,
    mut open: Deque<P::Cost>,
    mut scratch: Option<&mut Scratch>,
    depth_limit: Option<u32>,
) -> Result<Status, Halt> {
    let (problem, deadline) = (run.problem, &run.checker.deadline.clone());
    let (tree, open) = (&mut Tree::new(CompareBy::Nothing), &mut open);
    let indexed = Seen::new(problem, &run.checker.limits, scratch.as_deref_mut());
    let Some(mut indexed) = indexed else {
        let hashed = &mut Hashed::new(Mark::InReached);
        return run_loop(problem, deadline, run, tree, open, hashed, depth_limit);
    };
    let end = run_loop(problem, deadline, run, tree, open, &mut indexed, depth_limit);
    indexed.release(problem, tree, scratch);
    end
}

/// As separate arguments, the parts are known not to overlap, so the compiler need not read one of
/// them again after a write to another.
#[inline(never)]
fn run_loop<P: Problem, T: Table<P>>(
    problem: &P,
    deadline: &Deadline,
    run: &mut Run<'_, P>,
    tree: &mut Tree<P>,
    open: &mut Deque<P::Cost>,
    reached: &mut T,
    depth_limit: Option<u32>,
) -> Result<Status, Halt> {
    let mut search = BreadthFirst {
        checked: Checked { problem, deadline, needs_h: run.checked().needs_h },
        tests_at_generation: run.settings.goal_test == GoalTest::Generation,
        depth_limit: depth_limit.unwrap_or(u32::MAX),
        run,
        tree,
        open,
        reached,
        batch: &mut Vec::new(),
        row: RowLength::default(),
        status: Status::NoSolution,
        closest: None,
    };
    let end = search.search();
    search.run.set_closest(search.tree, search.closest);
    end.map(|()| search.status)
}

/// It owns no buffer, so its address is never taken, and the compiler can keep it in registers.
struct BreadthFirst<'r, 'a, P: Problem, T> {
    checked: Checked<'r, P>,
    tests_at_generation: bool,
    depth_limit: u32,
    run: &'r mut Run<'a, P>,
    tree: &'r mut Tree<P>,
    open: &'r mut Deque<P::Cost>,
    reached: &'r mut T,
    batch: &'r mut Vec<Pending<P>>,
    row: RowLength,
    status: Status,
    closest: Option<Entry<P::Cost>>,
}

impl<P: Problem, T: Table<P>> BreadthFirst<'_, '_, P, T> {
    #[inline(always)]
    fn search(&mut self) -> Result<(), Halt> {
        let problem = self.checked.problem;
        for (start, root) in self.run.roots()? {
            let key = T::key(problem, &start);
            let found = self.reached.find_by(key, problem, self.tree, &start)?;
            self.tree.add(problem, None, start)?;
            self.reached.set(self.tree, found, root.id, 0);
            self.open.push(root, String::new);
        }
        self.open.end_siblings(self.tree.len());
        self.run.max_open = self.run.max_open.max(self.open.len());

        while let Some(node) = self.open.pop() {
            let result = self.visit(node);
            let can_wait = self.batches_several_nodes() && result.is_ok() && self.open.len() > 0;
            if !self.batch.is_empty() && (!can_wait || size_of_val(&**self.batch) >= BATCH_BYTES) {
                self.look_up_batch(node.id)?;
            }
            result?;
        }
        Ok(())
    }

    #[inline(always)]
    fn visit(&mut self, node: Entry<P::Cost>) -> Result<(), Halt> {
        let Self { run, tree, open, reached, .. } = self;
        run.count_visit(|| tree.bytes() + open.bytes() + reached.bytes(tree))?;
        if self.run.is_closest(node.h) {
            self.closest = Some(node);
        }
        if !self.tests_at_generation && self.checked.is_goal(self.tree.state(node.id))? {
            return self.run.found(self.tree.path(node.id, node.g));
        }
        if node.depth == self.depth_limit {
            self.status = Status::Cutoff;
            return Ok(());
        }
        self.run.expanded += 1;
        if T::IS_INDEXED && (self.row.is_grid() || !self.batches_several_nodes()) {
            return self.expand_by_index(node);
        }
        let (tables, tests_goals) = ((&*self.tree, &*self.reached), self.tests_at_generation);
        generate_children(self.checked, self.run, tables, node, tests_goals, self.batch)
    }

    #[inline(always)]
    fn batches_several_nodes(&self) -> bool {
        let is_small = !needs_drop::<P::State>() && size_of::<Pending<P>>() <= BATCH_BYTES / 16;
        is_small && self.open.is_first_in_first_out()
    }

    /// Looks up the batch, in which the newest parent is at most `last_popped`.
    #[inline(always)]
    fn look_up_batch(&mut self, last_popped: NodeId) -> Result<(), Halt> {
        let (mut batch, first_child) = (take(self.batch), self.tree.len());
        if self.batches_several_nodes() {
            for child in &batch {
                self.reached.prefetch_node(child.key, self.tree);
            }
        }
        for child in batch.drain(..) {
            // A queue pops nodes in the order of their ids. Without a batch, these would still be on OPEN.
            let popped_early = (last_popped - child.parent.id) as usize;
            self.insert_if_new(child)?;
            self.run.max_open = self.run.max_open.max(self.open.len() + popped_early);
        }
        *self.batch = batch;
        self.open.end_siblings(self.tree.len() - first_child);
        Ok(())
    }

    /// Most children have been reached before, and one look at their bit drops them.
    #[inline(always)]
    fn expand_by_index(&mut self, parent: Entry<P::Cost>) -> Result<(), Halt> {
        let (Checked { problem, deadline, .. }, first_child) = (self.checked, self.tree.len());
        if let Some(soon) = parent.id.checked_add(AHEAD).filter(|&it| it < self.tree.next_id()) {
            problem.prefetch(self.tree.state(soon), |_| {});
        }
        // A copy, because the tree grows while the problem reads the state.
        let parent_state = self.tree.state(parent.id).clone();
        let parent_key = if self.row.is_grid() { T::key(problem, &parent_state) } else { 0 };
        let (mut generated, mut halt) = (0, None);
        let listing = problem.try_successors(
            &parent_state,
            deadline,
            #[inline(always)]
            |action, state, cost| {
                generated += 1;
                let key = T::key(problem, &state);
                if parent.g.finite_sum(cost).is_some() && self.reached.has_as_cheap(key, 0)
                    || halt.is_some()
                {
                    return;
                }
                if self.row.is_grid() {
                    self.row.observe(parent_key, key);
                }
                let child = Pending { parent, action, state, g: cost, key };
                if let Err(why) = self.generate(child, self.tree.len() - first_child) {
                    cold_path();
                    halt = Some((why, generated));
                }
            },
        );
        // The children after one that ends the run are never generated.
        self.run.generated += halt.as_ref().map_or(generated, |&(_, until_halt)| until_halt);
        self.run.max_open = self.run.max_open.max(self.open.len());
        self.open.end_siblings(self.tree.len() - first_child);
        listing?;
        halt.map_or(Ok(()), |(why, _)| Err(why))?;
        self.run.end_listing(self.tree.len() - first_child, true)
    }

    /// For a child whose `g` is still the cost of its last step.
    #[inline(always)]
    fn generate(&mut self, child: Pending<P>, siblings: usize) -> Result<(), Halt> {
        let g = self.checked.g(&child.state, child.parent.g, child.g)?;
        if self.tests_at_generation && self.checked.is_goal(&child.state)? {
            let path = self.tree.path(child.parent.id, g);
            return self.run.found(path.then(child.action, child.state, g));
        }
        if !self.run.has_room_for(&child.state, siblings) {
            return Err(Halt::stopped(Limit::Memory));
        }
        self.insert_if_new(Pending { g, ..child })
    }

    #[inline(always)]
    fn insert_if_new(&mut self, child: Pending<P>) -> Result<(), Halt> {
        let (Pending { parent, action, state, g, key }, problem) = (child, self.checked.problem);
        let found = self.reached.find_by(key, problem, self.tree, &state)?;
        if found.node.is_some() {
            return Ok(());
        }
        let h = if self.checked.needs_h {
            self.checked.child_h((self.tree.state(parent.id), parent.h), &action, &state)?
        } else {
            parent.h
        };
        let id = self.tree.add(problem, Some((parent.id, action)), state)?;
        self.reached.set(self.tree, found, id, 0);
        self.open.push(Entry { id, depth: parent.depth + 1, g, h }, String::new);
        Ok(())
    }
}
