//! Expands a part of a layer of a space on several threads. The states get the same numbers as on one.
//!
//! 1. Each thread lists the children of some states, and looks them up. Those that have no number are fresh.
//! 2. Each thread enters its fresh children in the table, with their places in the lists as their numbers
//!    for now. Of the copies of a state, the table keeps the first.
//! 3. One thread gives the first copies their final numbers, in order.

use std::ops::Range;

use super::numbers::Numbers;
use super::space::{MOST_STATES, Space};
use crate::cost::{Arithmetic, Cost};
use crate::error::Halt;
use crate::outcome::Limit;
use crate::problem::Problem;
use crate::settings::{Budget, Deadline, Limits, allocated_bytes};
use crate::store::{hash, narrow};
use crate::threads::map_on_threads;

/// Fewer states than this are not worth starting a thread for.
const FEWEST_STATES_A_THREAD: usize = 1024;
const MOST_STATES_A_THREAD: usize = 1 << 14;
const MOST_BYTES_A_THREAD: usize = 8 << 20;
/// All the lists together take at most this fraction of the limit on memory.
const FRACTION_OF_MEMORY: u64 = 32;
/// The children of this many states are looked up together, so that their cache misses overlap.
const STATES_A_BATCH: usize = 16;
/// A place in the table is requested this many children before it is needed.
const AHEAD: usize = 16;

pub(super) struct SharedLayer<P: Problem> {
    threads: usize,
    /// The bytes that one list may take.
    room: usize,
    /// The number of states that fitted in that lately.
    each: usize,
    /// They are kept for the next part, because fresh memory is slow to fill.
    lists: Vec<List<P>>,
}

/// The children of some states in a row. Two threads' lists must not share a line of the cache.
#[repr(align(128))]
struct List<P: Problem> {
    /// Where the edges of each state end.
    ends: Vec<usize>,
    /// The number of each child. A fresh child gets it in step 3.
    targets: Vec<u32>,
    costs: Vec<P::Cost>,
    fresh: Vec<Fresh<P::State>>,
    /// The place of each fresh child in the table.
    places: Vec<usize>,
}

struct Fresh<S> {
    state: S,
    hash: u64,
    /// Its place among the edges of its list.
    edge: u32,
    is_goal: bool,
}

/// What every thread reads.
struct Known<'a, P: Problem> {
    problem: &'a P,
    states: &'a [P::State],
    numbers: &'a Numbers,
    deadline: &'a Deadline,
}

impl<P: Problem<State: Send + Sync> + Sync> SharedLayer<P> {
    pub(super) fn new(limits: &Limits, threads: usize) -> Self {
        let allowed = limits.max_memory.unwrap_or(u64::MAX) / FRACTION_OF_MEMORY / threads as u64;
        let room = usize::try_from(allowed).unwrap_or(usize::MAX).min(MOST_BYTES_A_THREAD);
        Self { threads, room, each: FEWEST_STATES_A_THREAD, lists: Vec::new() }
    }

    /// An [`ExpandSeveral`](super::space::ExpandSeveral). It stops before a state that has a fault or
    /// too many children.
    pub(super) fn expand(
        &mut self,
        space: &mut Space<'_, P>,
        waiting: Range<usize>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let threads = self.threads.min(waiting.len() / FEWEST_STATES_A_THREAD);
        if threads < 2 {
            return Ok(());
        }
        // Equal parts leave no remainder of the layer to one thread.
        let parts = waiting.len().div_ceil(threads * self.each);
        let each = (waiting.len() / (threads * parts)).max(1);
        let Space { problem, ref states, ref numbers, .. } = *space;
        let known = Known { problem, states, numbers, deadline: budget.deadline };
        self.lists.resize_with(threads, List::new);
        map_on_threads(self.lists.iter_mut().enumerate(), |(number, list)| {
            let first = waiting.start + number * each;
            list.fill(&known, first..first + each, self.room);
        });
        // The states are expanded in order, so the lists after a short one are of no use.
        let short = self.lists.iter().position(|list| list.ends.len() < each);
        self.lists.truncate(short.map_or(threads, |short| short + 1));
        let next = if short.is_some() { each / 2 } else { self.each * 2 };
        self.each = next.clamp(1, MOST_STATES_A_THREAD);

        let count = states.len() + self.lists.iter().map(|list| list.fresh.len()).sum::<usize>();
        if count > MOST_STATES {
            return Err(Halt::stopped(Limit::Memory));
        }
        if count > numbers.room() {
            grow(space, count, threads, budget)?;
        }
        self.claim(&space.numbers, space.states.len());
        let mut first = space.states.len();
        for list in &mut self.lists {
            let next = first + list.fresh.len();
            list.add_to(space, first, budget)?;
            first = next;
        }
        Ok(())
    }

    /// Step 2, for a table that has the numbers below `known`.
    fn claim(&mut self, numbers: &Numbers, known: usize) {
        let (fresh, places): (Vec<_>, Vec<_>) =
            self.lists.iter_mut().map(|list| (&list.fresh, &mut list.places)).unzip();
        let mut firsts = vec![known];
        for list in &fresh {
            firsts.push(firsts[firsts.len() - 1] + list.len());
        }
        let state = |number: usize| {
            let list = firsts.partition_point(|&first| first <= number).checked_sub(1)?;
            Some(&fresh[list][number - firsts[list]].state)
        };
        map_on_threads(places.into_iter().enumerate(), |(list, places)| {
            let own = fresh[list];
            places.extend(own.iter().enumerate().map(|(index, child)| {
                own.get(index + AHEAD).inspect(|later| numbers.prefetch(later.hash));
                let is_it = |other| state(other) == Some(&child.state);
                numbers.claim(child.hash, firsts[list] + index, is_it)
            }));
        });
    }
}

/// Gives the table room for the numbers below `count`.
fn grow<P: Problem<State: Sync>>(
    space: &mut Space<'_, P>,
    count: usize,
    threads: usize,
    budget: &mut Budget<'_>,
) -> Result<(), Halt> {
    space.numbers.clear_for(count, budget)?;
    let (numbers, deadline) = (&space.numbers, budget.deadline);
    map_on_threads(0..threads, |part| numbers.touch(part, threads));
    let each = space.states.len().div_ceil(threads);
    let limits = map_on_threads(space.states.chunks(each).enumerate(), |(part, states)| {
        for (first, batch) in (part * each..).step_by(4 * AHEAD).zip(states.chunks(4 * AHEAD)) {
            let hashes = batch.iter().map(hash).inspect(|&hash| numbers.prefetch(hash));
            for (number, hash) in (first..).zip(hashes.collect::<Vec<_>>()) {
                numbers.claim(hash, number, |_| false);
            }
            if let Some(limit) = deadline.passed() {
                return Err(Halt::stopped(limit));
            }
        }
        Ok(())
    });
    limits.into_iter().collect()
}

impl<P: Problem> List<P> {
    fn new() -> Self {
        let (ends, targets, costs, fresh, places) = Default::default();
        Self { ends, targets, costs, fresh, places }
    }

    /// Step 1. It takes whole batches of the parents, as long as they fit in `room` and have no fault.
    fn fill(&mut self, known: &Known<'_, P>, parents: Range<usize>, mut room: usize) {
        self.ends.clear();
        self.targets.clear();
        self.costs.clear();
        let mut children = Vec::new();
        for batch in known.states[parents].chunks(STATES_A_BATCH) {
            let (ends, edges, fresh) = (self.ends.len(), self.targets.len(), self.fresh.len());
            let is_whole = known.deadline.passed().is_none()
                && batch.iter().all(|parent| self.list(known, parent, &mut children, &mut room))
                && self.look_up(known, &mut children);
            if !is_whole {
                self.ends.truncate(ends);
                self.targets.truncate(edges);
                self.costs.truncate(edges);
                self.fresh.truncate(fresh);
                return;
            }
        }
    }

    /// Returns whether all went well.
    #[inline]
    fn list(
        &mut self,
        known: &Known<'_, P>,
        parent: &P::State,
        children: &mut Vec<(P::State, u64)>,
        room: &mut usize,
    ) -> bool {
        let mut is_whole = true;
        let end = known.problem.try_successors(parent, known.deadline, |_, child, cost| {
            let owned = allocated_bytes(known.problem.heap_bytes(&child));
            let bytes = size_of::<(Fresh<P::State>, P::Cost, u32, usize)>().saturating_add(owned);
            is_whole &= bytes <= *room && P::Cost::ZERO.finite_sum(cost).is_some();
            if is_whole {
                *room -= bytes;
                let hash = hash(&child);
                known.numbers.prefetch(hash);
                children.push((child, hash));
                self.costs.push(cost);
            }
        });
        self.ends.push(self.costs.len());
        is_whole && end.is_ok()
    }

    /// Returns whether all went well.
    #[inline]
    fn look_up(&mut self, known: &Known<'_, P>, children: &mut Vec<(P::State, u64)>) -> bool {
        let Known { problem, states, numbers, deadline } = *known;
        for (state, hash) in children.drain(..) {
            let (number, edge) = (numbers.find(hash, |it| states[it] == state), self.targets.len());
            self.targets.push(number.map_or(0, narrow));
            if number.is_err() {
                let Ok(is_goal) = problem.try_is_goal(&state, deadline) else { return false };
                self.fresh.push(Fresh { state, hash, edge: narrow(edge), is_goal });
            }
        }
        true
    }

    /// Step 3, for a list whose fresh children have the numbers from `first` on for now.
    fn add_to(
        &mut self,
        space: &mut Space<'_, P>,
        first: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        for (index, Fresh { state, hash, edge, is_goal }) in self.fresh.drain(..).enumerate() {
            self.places.get(index + AHEAD).inspect(|&&later| space.numbers.prefetch_place(later));
            let (place, own) = (self.places[index], first + index);
            // An earlier copy has put its final number there, which is lower than this copy's.
            let earlier = space.numbers.number_at(place).filter(|&number| number != own);
            self.targets[edge as usize] = narrow(earlier.unwrap_or(space.states.len()));
            if earlier.is_none() {
                space.numbers.set(place, hash, space.states.len());
                space.add_state(state, is_goal, budget)?;
            }
        }
        self.places.clear();
        space.edges.extend((&self.targets, &self.costs), &self.ends, budget)
    }
}
