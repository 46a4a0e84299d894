//! Listing the children of many states at once, on several threads, ahead of the walk through a space.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::problem::Problem;
use crate::settings::{Deadline, Limits, allocated_bytes};
use crate::threads::on_threads;

/// Fewer waiting states than this are not worth starting threads for.
const FEWEST_STATES: usize = 4096;
const MOST_STATES_A_THREAD: usize = 1 << 14;
const MOST_BYTES_A_THREAD: usize = 4 << 20;
/// All the lists together take at most this fraction of the limit on memory.
const FRACTION_OF_MEMORY: u64 = 32;
const STATES_BETWEEN_CHECKS: usize = 16;

/// A child, as far as the states that had a number beforehand tell.
pub(super) enum Child<S> {
    Known(u32),
    New(S),
}

/// The children of some states in a row.
pub(super) struct Listed<P: Problem> {
    pub(super) first: usize,
    /// How many children each state has.
    pub(super) counts: Vec<usize>,
    pub(super) children: Vec<(Child<P::State>, P::Cost)>,
}

/// The states that have a number.
pub(super) struct Known<'a, S> {
    pub(super) states: &'a [S],
    pub(super) numbers: &'a HashTable<u32>,
}

/// Lists the children of some of the known states, from the one with this number on. A list ends
/// before a state with a fault or with too many children, which the walk then expands by itself.
pub(super) type Lookahead<'a, P> =
    &'a mut dyn FnMut(Known<'_, <P as Problem>::State>, usize, &Deadline) -> Vec<Listed<P>>;

impl<S: Hash + Eq> Known<'_, S> {
    /// The state's hash, and its number if it has one.
    #[inline(always)]
    pub(super) fn number(&self, state: &S) -> (u64, Option<u32>) {
        let hash = FxBuildHasher.hash_one(state);
        (hash, self.numbers.find(hash, |&it| self.states[it as usize] == *state).copied())
    }
}

/// A [`Lookahead`] that uses `threads` threads.
pub(super) fn on_several_threads<P: Problem<State: Send + Sync> + Sync>(
    problem: &P,
    limits: &Limits,
    threads: usize,
) -> impl FnMut(Known<'_, P::State>, usize, &Deadline) -> Vec<Listed<P>> {
    let allowed = limits.max_memory.unwrap_or(u64::MAX) / FRACTION_OF_MEMORY / threads as u64;
    let room = usize::try_from(allowed).unwrap_or(usize::MAX).min(MOST_BYTES_A_THREAD);
    let mut each = FEWEST_STATES / 2;
    move |known, first, deadline| {
        let waiting = known.states.len() - first;
        if waiting < FEWEST_STATES {
            return Vec::new();
        }
        let threads = threads.min(waiting / (FEWEST_STATES / 8));
        let share = each.min(waiting / threads);
        let lists = on_threads(threads, |number| {
            let first = first + number * share;
            list(problem, &known, first..first + share, room, deadline)
        });
        let all_fit = lists.iter().all(|list| list.counts.len() == share);
        each = if all_fit { each + each / 4 + 1 } else { share / 2 }.clamp(1, MOST_STATES_A_THREAD);
        lists
    }
}

fn list<P: Problem>(
    problem: &P,
    known: &Known<'_, P::State>,
    parents: Range<usize>,
    room: usize,
    deadline: &Deadline,
) -> Listed<P> {
    let mut listed = Listed { first: parents.start, counts: Vec::new(), children: Vec::new() };
    let mut bytes = 0_usize;
    for parent in parents {
        if parent.is_multiple_of(STATES_BETWEEN_CHECKS) && deadline.passed().is_some() {
            break;
        }
        let before = listed.children.len();
        let end = problem.try_successors(&known.states[parent], deadline, |_, child, cost| {
            let owned = allocated_bytes(problem.heap_bytes(&child));
            bytes = bytes.saturating_add(size_of::<(Child<P::State>, P::Cost)>() + owned);
            if bytes <= room {
                listed.children.push((Child::New(child), cost));
            }
        });
        if end.is_err() || bytes > room {
            listed.children.truncate(before);
            break;
        }
        listed.counts.push(listed.children.len() - before);
    }
    // In a loop of their own, the cache misses of many lookups overlap.
    for (child, _) in &mut listed.children {
        if let Child::New(state) = child
            && let (_, Some(number)) = known.number(state)
        {
            *child = Child::Known(number);
        }
    }
    listed
}
