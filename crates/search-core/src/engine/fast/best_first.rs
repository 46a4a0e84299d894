//! Uniform-cost search, greedy search, A* and jps, with OPEN in buckets, until the first goal is popped.
//!
//! A table with an index keeps each state's g in its slot, so one look drops a child that is no
//! cheaper. The loop asks the processor for slots and moves before it needs them.
//!
//! Under ucs, a cheaper child takes the place of the old node in the tree. Its id is then no longer the
//! highest, which OPEN needs for breaking ties. So an entry on OPEN has a running number as its id, and
//! carries its node in `depth`, for which this loop has no other use.

use std::hint::cold_path;
use std::mem::{replace, take};

use super::pending::{Pending, generate_children};
use super::row_length::RowLength;
use crate::cost::Arithmetic;
use crate::engine::shared::Run;
use crate::error::Halt;
use crate::outcome::{Limit, Status};
use crate::problem::{Checked, Problem};
use crate::queue::{BucketQueue, Entry, Order, Queue};
use crate::settings::{Algorithm, Deadline, OnCheaper};
use crate::store::{
    CompareBy, Found, Hashed, Indexed, Mark, NodeAndCost, NodeId, Scratch, Seen, Table, Tree,
};

/// While OPEN is shorter than this, any node's turn comes soon.
const SHORT_OPEN: usize = 4096;

/// Searches until a goal is popped or OPEN is empty.
pub(crate) fn search<P: Problem>(
    run: &mut Run<'_, P>,
    mut open: BucketQueue<P::Cost>,
    mut scratch: Option<&mut Scratch>,
) -> Result<Status, Halt> {
    let (problem, deadline) = (run.problem, &run.checker.deadline.clone());
    let ignores_cheaper = run.settings.on_cheaper == OnCheaper::Ignore;
    let tree = &mut Tree::new(if ignores_cheaper { CompareBy::Nothing } else { CompareBy::Cost });
    // Under jps, `jump_points` tells which slots this search has written.
    let (limits, needs_empty_slots) =
        (&run.checker.limits, !run.settings.algorithm.info().needs_jumps);
    let indexed =
        Indexed::<NodeAndCost>::new(problem, limits, scratch.as_deref_mut(), needs_empty_slots);
    let Some(mut indexed) = indexed else {
        return run_loop(
            problem,
            deadline,
            run,
            tree,
            &mut open,
            &mut Hashed::new(Mark::InReached),
        );
    };
    let end = run_loop(problem, deadline, run, tree, &mut open, &mut indexed);
    indexed.release(problem, tree, scratch, needs_empty_slots);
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
    open: &mut BucketQueue<P::Cost>,
    reached: &mut T,
) -> Result<Status, Halt> {
    let has_jumps = run.settings.algorithm.info().needs_jumps;
    let mut jump_points = if has_jumps && T::IS_INDEXED {
        Seen::new(problem, &run.checker.limits, None)
    } else {
        None
    };
    let mut search = BestFirst {
        checked: Checked { problem, deadline, needs_h: run.checked().needs_h },
        on_cheaper: run.settings.on_cheaper,
        reuses_nodes: run.settings.algorithm == Algorithm::Ucs
            && run.settings.on_cheaper == OnCheaper::Replace,
        has_jumps,
        jump_points: jump_points.as_mut(),
        entered: 0,
        adds_costs: Order::new(&run.settings).adds_costs(),
        run,
        tree,
        open,
        open_len: 0,
        pushed: 0,
        reached,
        children: &mut Vec::new(),
        row: RowLength::default(),
        closest: None,
    };
    let end = search.search();
    search.run.set_closest(search.tree, search.closest);
    end.map(|()| Status::NoSolution)
}

/// It owns no buffer, so its address is never taken, and the compiler can keep it in registers.
struct BestFirst<'r, 'a, P: Problem, T> {
    checked: Checked<'r, P>,
    on_cheaper: OnCheaper,
    /// Under ucs no child is cheaper than a closed node, so a node that a child replaces is on OPEN.
    reuses_nodes: bool,
    has_jumps: bool,
    /// The states that jps has reached. Jump points lie far apart, so each one's slot is a cache miss,
    /// and these bits show most of them to be new without waiting for that.
    jump_points: Option<&'r mut Seen>,
    /// Even writing to such a slot is slow. So under jps, only the nodes below this one are in `reached`,
    /// and the others are entered when a state is met again.
    entered: NodeId,
    adds_costs: bool,
    run: &'r mut Run<'a, P>,
    tree: &'r mut Tree<P>,
    open: &'r mut BucketQueue<P::Cost>,
    /// The nodes on OPEN, without those that were replaced and only wait to be skipped.
    open_len: usize,
    /// The number of entries that OPEN has ever been given.
    pushed: u32,
    /// Each state's newest node, which is its cheapest.
    reached: &'r mut T,
    children: &'r mut Vec<Pending<P>>,
    row: RowLength,
    closest: Option<Entry<P::Cost>>,
}

/// The node that an entry on OPEN stands for.
#[inline(always)]
fn node_of<C>(entry: &Entry<C>) -> NodeId {
    entry.depth
}

#[inline(always)]
fn prefetch_moves<P: Problem, T: Table<P>>(problem: &P, reached: &T, state: &P::State) {
    problem.prefetch(state, |child| reached.prefetch(T::key(problem, child)));
}

impl<P: Problem, T: Table<P>> BestFirst<'_, '_, P, T> {
    #[inline(always)]
    fn search(&mut self) -> Result<(), Halt> {
        let problem = self.checked.problem;
        for (start, root) in self.run.roots()? {
            let key = T::key(problem, &start);
            let found = self.reached.find_by(key, problem, self.tree, &start)?;
            self.new_jump_point(key);
            self.prepare(&start, root)?;
            self.tree.add(problem, None, start)?;
            self.put_on_open(root, found)?;
        }
        self.run.max_open = self.open_len;

        while let Some(node) = self.pop() {
            if !self.take_off_open(node.id) {
                continue;
            }
            let Self { run, tree, open, reached, .. } = self;
            run.count_visit(|| tree.bytes() + open.bytes() + reached.bytes(tree))?;
            if self.run.is_closest(node.h) {
                self.closest = Some(node);
            }
            if self.checked.is_goal(self.tree.state(node.id))? {
                return self.run.found(self.tree.path(node.id, node.g));
            }
            self.run.expanded += 1;
            if self.has_jumps {
                self.expand_by_jumps(node)
            } else if T::IS_INDEXED {
                self.expand_by_index(node)
            } else {
                self.expand_by_hash(node)
            }?;
            self.run.max_open = self.run.max_open.max(self.open_len);
        }
        Ok(())
    }

    /// Whether a node's moves are prefetched as it joins OPEN, and not as it nears the front.
    #[inline(always)]
    fn prefetches_at_once(&self) -> bool {
        T::IS_INDEXED && self.open_len < SHORT_OPEN
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<P::Cost>> {
        let prefetches_now = !self.prefetches_at_once();
        let (problem, tree, reached) = (self.checked.problem, &*self.tree, &*self.reached);
        let entry = self.open.pop_with(
            move |entry| tree.has(node_of(entry), Mark::OffOpen),
            |soon| {
                if prefetches_now {
                    let states = soon.iter().rev().map(|entry| tree.state(node_of(entry)));
                    // The first pass waits for no child, and so has more cache misses under way at once.
                    states.clone().for_each(|state| problem.prefetch(state, |_| {}));
                    states.for_each(|state| prefetch_moves(problem, reached, state));
                }
            },
        )?;
        Some(Entry { id: node_of(&entry), depth: 0, ..entry })
    }

    /// Says whether the node was on OPEN.
    #[inline(always)]
    fn take_off_open(&mut self, node: NodeId) -> bool {
        let was_on_open = !self.tree.has(node, Mark::OffOpen);
        self.tree.mark(node, Mark::OffOpen);
        self.open_len -= usize::from(was_on_open);
        was_on_open
    }

    #[inline(always)]
    fn expand_by_hash(&mut self, parent: Entry<P::Cost>) -> Result<(), Halt> {
        let (mut children, tables) = (take(self.children), (&*self.tree, &*self.reached));
        generate_children(self.checked, self.run, tables, parent, false, &mut children)?;
        for child in children.drain(..) {
            self.insert_if_cheaper(child)?;
        }
        *self.children = children;
        Ok(())
    }

    #[inline(always)]
    fn expand_by_index(&mut self, parent: Entry<P::Cost>) -> Result<(), Halt> {
        let (Checked { problem, deadline, .. }, first_child) = (self.checked, self.pushed);
        // A copy, because the tree grows while the problem reads the state.
        let parent_state = self.tree.state(parent.id).clone();
        let parent_key = if self.row.is_grid() { T::key(problem, &parent_state) } else { 0 };
        let (mut generated, mut halt) = (0, None);
        problem.try_successors(
            &parent_state,
            deadline,
            #[inline(always)]
            |action, state, cost| {
                generated += 1;
                let key = T::key(problem, &state);
                let is_no_cheaper = |g| self.reached.has_as_cheap(key, self.cost_in_table(g));
                if parent.g.finite_sum(cost).is_some_and(is_no_cheaper) || halt.is_some() {
                    return;
                }
                if self.row.is_grid() {
                    self.row.observe(parent_key, key);
                    self.row.neighbours(key).into_iter().for_each(|key| self.reached.prefetch(key));
                }
                let result = match self.checked.g(&state, parent.g, cost) {
                    Ok(g)
                        if self.run.has_room_for(&state, (self.pushed - first_child) as usize) =>
                    {
                        self.insert_if_cheaper(Pending { parent, action, state, g, key })
                    }
                    Ok(_) => Err(Halt::stopped(Limit::Memory)),
                    Err(why) => Err(why),
                };
                if let Err(why) = result {
                    cold_path();
                    halt = Some(why);
                }
            },
        )?;
        self.run.generated += generated;
        halt.map_or(Ok(()), Err)?;
        self.run.end_listing((self.pushed - first_child) as usize, true)
    }

    /// For a problem without jumps, this compiles to nothing.
    #[inline(always)]
    fn expand_by_jumps(&mut self, parent: Entry<P::Cost>) -> Result<(), Halt> {
        let (problem, mut result) = (self.checked.problem, Ok(()));
        let (from, arrival) = (self.tree.state(parent.id), self.tree.action(parent.id));
        // Copies, because the tree grows while the problem reads them.
        problem.jumps(
            &from.clone(),
            arrival.cloned().as_ref(),
            #[inline(always)]
            |action, state, cost| {
                if result.is_err() {
                    return;
                }
                self.run.generated += 1;
                let key = T::key(problem, &state);
                result = self.checked.g(&state, parent.g, cost).and_then(
                    #[inline(always)]
                    |g| {
                        let child = Pending { parent, action, state, g, key };
                        if let Some(found) = self.new_jump_point(key) {
                            return self.insert_child(child, found);
                        }
                        if T::IS_INDEXED {
                            self.enter_jump_points()?;
                        }
                        let is_no_cheaper = self.reached.has_as_cheap(key, g.rank());
                        if is_no_cheaper { Ok(()) } else { self.insert_if_cheaper(child) }
                    },
                );
            },
        );
        result
    }

    /// Notes that jps has reached a state. Gives its empty slot, if the state is known to be new.
    #[inline(always)]
    fn new_jump_point(&mut self, key: u64) -> Option<Found> {
        self.jump_points.as_mut()?.insert(key)
    }

    /// Brings `reached` up to date.
    #[inline(always)]
    fn enter_jump_points(&mut self) -> Result<(), Halt> {
        let (problem, end) = (self.checked.problem, self.tree.next_id());
        for node in replace(&mut self.entered, end)..end {
            let state = self.tree.state(node);
            let found = self.reached.find_by(T::key(problem, state), problem, self.tree, state)?;
            let ignores_costs = self.on_cheaper == OnCheaper::Ignore;
            let cost = if ignores_costs { 0 } else { self.tree.cost(node).rank() };
            self.reached.set(self.tree, found, node, cost);
        }
        Ok(())
    }

    /// With `on_cheaper = "ignore"`, all paths count as equally cheap.
    #[inline(always)]
    fn cost_in_table(&self, g: P::Cost) -> u64 {
        if self.on_cheaper == OnCheaper::Ignore { 0 } else { g.rank() }
    }

    /// With an index, the child is already known to be new or cheaper.
    #[inline(always)]
    fn insert_if_cheaper(&mut self, child: Pending<P>) -> Result<(), Halt> {
        let Pending { parent, ref state, g, key, .. } = child;
        let found = self.reached.find_by(key, self.checked.problem, self.tree, state)?;
        if !T::IS_INDEXED && found.node.is_some_and(|old| !self.tree.is_cheaper((0, g), old)) {
            return Ok(());
        }
        // Where there is no old node, taking the parent off OPEN again is faster than a branch.
        let old = found.node.unwrap_or(parent.id);
        let reuses_nodes = T::IS_INDEXED && self.reuses_nodes;
        match self.on_cheaper {
            // The old entry is popped after the new one, when the node is off OPEN, and is skipped.
            _ if reuses_nodes => self.open_len -= usize::from(found.node.is_some()),
            OnCheaper::Reopen => _ = self.take_off_open(old),
            OnCheaper::Replace if found.node.is_some() => {
                if !self.take_off_open(old) {
                    return Ok(());
                }
            }
            OnCheaper::Ignore | OnCheaper::Replace | OnCheaper::Push => {}
        }
        self.insert_child(child, found)
    }

    #[inline(always)]
    fn insert_child(&mut self, child: Pending<P>, found: Found) -> Result<(), Halt> {
        let Pending { parent, action, state, g, .. } = child;
        let h = self.checked.child_h((self.tree.state(parent.id), parent.h), &action, &state)?;
        let entry = Entry { id: self.tree.next_id(), depth: 0, g, h };
        self.prepare(&state, entry)?;
        let id = if let Some(old) = found.node.filter(|_| T::IS_INDEXED && self.reuses_nodes) {
            self.tree.replace(self.checked.problem, old, (parent.id, action), state);
            old
        } else {
            self.tree.add(self.checked.problem, Some((parent.id, action)), state)?
        };
        self.put_on_open(Entry { id, ..entry }, found)
    }

    /// Checks the f of a node that is about to join OPEN, and may prefetch its moves.
    #[inline(always)]
    fn prepare(&self, state: &P::State, entry: Entry<P::Cost>) -> Result<(), Halt> {
        if entry.g.finite_sum(entry.h).is_none() {
            cold_path();
            if self.adds_costs {
                self.checked.f(state, entry.g, entry.h)?;
            }
        }
        if self.prefetches_at_once() {
            prefetch_moves(self.checked.problem, self.reached, state);
        }
        Ok(())
    }

    #[inline(always)]
    fn put_on_open(&mut self, entry: Entry<P::Cost>, found: Found) -> Result<(), Halt> {
        if !T::IS_INDEXED || self.has_jumps {
            self.tree.add_cost(entry.depth_and_g());
        }
        if !T::IS_INDEXED || !self.has_jumps {
            self.reached.set(self.tree, found, entry.id, self.cost_in_table(entry.g));
        }
        self.open.push(Entry { id: self.pushed, depth: entry.id, ..entry }, String::new);
        self.pushed = self.pushed.checked_add(1).ok_or_else(|| Halt::stopped(Limit::Memory))?;
        self.open_len += 1;
        Ok(())
    }
}
