//! The table for a problem with a perfect index: an array with a slot for each state.

use std::mem::take;

use super::{Found, NodeId, Table, Tree};
use crate::error::{Error, Halt};
use crate::limits::Limits;
use crate::problem::Problem;

/// Past this, a search that reaches few states would pay more for the array than it gains.
const MOST_SLOTS: usize = 1 << 28;
const PAGE_BYTES: usize = 4096;

/// Buffers that [`Search::run_with`](crate::Search::run_with) keeps between runs. One scratch may
/// serve any problems, one at a time.
#[derive(Debug, Default)]
pub struct Scratch {
    // Both are all zeros.
    slots: Vec<u32>,
    prices: Vec<u64>,
}

/// Zero stands for a state that is not reached, so that fresh pages from the system are an empty table.
pub(crate) struct Indexed<const PRICED: bool> {
    /// Each state's node, plus one.
    slots: Vec<u32>,
    /// If `PRICED`, the complement of each state's price. Most children are then dropped at one look.
    prices: Vec<u64>,
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the key was an index")]
fn place(key: u64) -> usize {
    key as usize
}

/// `len` zeros, in the buffer that was kept if it is large enough.
fn zeros<T: Copy + Default>(len: usize, kept: Option<&mut Vec<T>>) -> Vec<T> {
    let mut zeros = kept.map(take).unwrap_or_default();
    if zeros.len() < len {
        zeros = vec![T::default(); len];
    }
    zeros.truncate(len);
    zeros
}

impl<const PRICED: bool> Indexed<PRICED> {
    const SLOT_BYTES: usize = size_of::<u32>() + if PRICED { size_of::<u64>() } else { 0 };

    /// A table for `problem`, if it has an index that is worth its room and its clearing.
    pub(crate) fn new<P: Problem>(
        problem: &P,
        limits: &Limits,
        scratch: Option<&mut Scratch>,
    ) -> Option<Self> {
        let len = problem.index_len().filter(|&len| len <= MOST_SLOTS)?;
        let is_short_run = limits.max_visits.is_some_and(|visits| visits < len as u64 / 128);
        let crowds_nodes =
            limits.max_memory.is_some_and(|max| len as u64 * Self::SLOT_BYTES as u64 > max / 4);
        if is_short_run || crowds_nodes {
            return None;
        }
        let (slots, prices) = scratch.map(|kept| (&mut kept.slots, &mut kept.prices)).unzip();
        Some(Self {
            slots: zeros(len, slots),
            prices: if PRICED { zeros(len, prices) } else { Vec::new() },
        })
    }

    #[cold]
    #[expect(
        clippy::needless_pass_by_value,
        reason = "lets the hot path keep the state in a register"
    )]
    fn bad_index<P: Problem>(problem: &P, state: P::State, len: usize) -> Halt {
        Error::BadIndex { state: problem.label(&state), index: problem.index(&state), len }.into()
    }
}

impl<P: Problem, const PRICED: bool> Table<P> for Indexed<PRICED> {
    const IS_CHEAP: bool = true;
    const IS_PRICED: bool = PRICED;

    #[inline(always)]
    fn key(problem: &P, state: &P::State) -> u64 {
        problem.index(state) as u64
    }

    #[inline(always)]
    fn find_by(&self, key: u64, problem: &P, _: &Tree<P>, state: &P::State) -> Result<Found, Halt> {
        match self.slots.get(place(key)) {
            Some(slot) => Ok(Found { place: place(key), tag: 0, node: slot.checked_sub(1) }),
            None => Err(Self::bad_index(problem, state.clone(), self.slots.len())),
        }
    }

    #[inline(always)]
    fn has_as_cheap(&self, key: u64, price: Option<u64>) -> bool {
        if PRICED {
            self.prices.get(place(key)).is_some_and(|&kept| kept >= !price.unwrap_or(0))
        } else {
            price.is_none() && self.slots.get(place(key)).is_some_and(|&slot| slot != 0)
        }
    }

    #[inline(always)]
    fn set(&mut self, _: &mut Tree<P>, found: Found, node: NodeId, price: Option<u64>) {
        self.slots[found.place] = node + 1;
        if PRICED {
            self.prices[found.place] = !price.unwrap_or(0);
        }
    }

    fn bytes(&self, tree: &Tree<P>) -> usize {
        // A node touches at most one page of each array.
        let touched = tree.states().len().saturating_mul(PAGE_BYTES);
        size_of_val(&*self.slots).min(touched) + size_of_val(&*self.prices).min(touched)
    }

    fn release(mut self, problem: &P, tree: &Tree<P>, scratch: &mut Scratch) {
        if tree.states().len() > self.slots.len() / 16 {
            self.slots.fill(0);
            self.prices.fill(0);
        } else {
            for place in tree.states().iter().map(|state| problem.index(state)) {
                self.slots.get_mut(place).map(take);
                self.prices.get_mut(place).map(take);
            }
        }
        scratch.slots = self.slots;
        if PRICED {
            scratch.prices = self.prices;
        }
    }
}
