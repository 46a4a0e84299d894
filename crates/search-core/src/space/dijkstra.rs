//! Dijkstra's algorithm with no goal, one visit at a time.
//!
//! A look-up in a large table mostly waits for memory. So children wait in a batch, and the processor
//! fetches all their slots at once. The batch is looked up before any state that it could make cheaper.

use std::mem::take;

use super::records::{Records, hash};
use crate::cost::Cost;
use crate::engine::k_shortest::sum;
use crate::error::{Error, Halt};
use crate::outcome::Limit;
use crate::problem::{Checked, Problem};
use crate::queue::{AnyQueue, Entry, Queue};
use crate::settings::{Algorithm, Deadline, LimitChecker, Limits, Settings, allocated_bytes};

/// The number of children that are looked up together.
const BATCH: usize = 256;
/// Once the memory that is left would not hold this many batches, the limit is checked after each.
const MANY_BATCHES: usize = 1024;

/// A child or a start that has not been looked up yet.
struct Pending<P: Problem> {
    state: P::State,
    hash: u64,
    g: P::Cost,
    parent: Option<(u32, P::Action)>,
}

pub(super) struct Dijkstra<'p, P: Problem> {
    problem: &'p P,
    checker: LimitChecker,
    pub(super) records: Records<P::State, P::Action, P::Cost>,
    /// An entry's id is the number of a record. It is stale if the record is cheaper.
    open: AnyQueue<P::Cost>,
    pending: Vec<Pending<P>>,
    lowest_pending: P::Cost,
    /// The last visit. Its state is expanded only when another is asked for.
    last: Option<u32>,
    visited: u64,
    /// What the states of the records own on the heap.
    owned_bytes: usize,
    /// What the pending children take.
    pending_bytes: usize,
}

impl<'p, P: Problem> Dijkstra<'p, P> {
    pub(super) fn new(problem: &'p P, limits: &Limits) -> Self {
        let zero = P::Cost::ZERO;
        let start = |state| Pending { hash: hash(&state), state, g: zero, parent: None };
        Self {
            problem,
            checker: LimitChecker::new(limits, Deadline::start(limits)),
            records: Records::new(),
            open: AnyQueue::new(&Settings::of(Algorithm::Ucs)),
            pending: problem.starts().into_iter().map(start).collect(),
            lowest_pending: zero,
            last: None,
            visited: 0,
            owned_bytes: 0,
            pending_bytes: 0,
        }
    }

    /// The record of the cheapest state that is not yet visited. `other_bytes` is what the caller holds.
    #[inline]
    pub(super) fn visit(&mut self, other_bytes: usize) -> Result<Option<u32>, Halt> {
        if let Some(parent) = self.last.take() {
            self.expand(parent)?;
        }
        if self.pending.len() >= BATCH {
            self.look_up_pending()?;
        }
        let mut first = self.pop();
        if !self.pending.is_empty() && first.is_none_or(|node| node.g > self.lowest_pending) {
            if let Some(node) = first {
                self.open.push(node, String::new);
            }
            self.look_up_pending()?;
            first = self.pop();
        }
        let Some(node) = first else { return Ok(None) };
        if node.g == P::Cost::INFINITY {
            let state = self.problem.label(self.records.get(node.id).0);
            return Err(Error::CostOverflow { state }.into());
        }
        if self.checker.is_due(self.visited) {
            self.checker.check(self.visited, self.bytes() + other_bytes)?;
        }
        self.visited += 1;
        self.last = Some(node.id);
        Ok(self.last)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<P::Cost>> {
        loop {
            let node = self.open.pop()?;
            if node.g == self.records.get(node.id).1 {
                return Some(node);
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, parent: u32) -> Result<(), Halt> {
        let Self { problem, checker, records, pending, lowest_pending, pending_bytes, .. } = self;
        let checked = Checked { problem: *problem, deadline: &checker.deadline, needs_h: false };
        let (state, parent_g) = records.get(parent);
        let mut result = Ok(());
        problem.try_successors(
            state,
            checked.deadline,
            #[inline(always)]
            |action, state, cost| match sum(checked, &state, parent_g, cost) {
                _ if result.is_err() => {}
                // One state may have children enough to fill the memory.
                Ok(_) if !checker.has_room_for(*pending_bytes) => {
                    result = Err(Halt::stopped(Limit::Memory));
                }
                Ok(g) => {
                    // A child is held twice for a moment: in the batch, and as a record.
                    let bytes =
                        problem.heap_bytes(&state).saturating_add(2 * size_of::<Pending<P>>());
                    *pending_bytes = pending_bytes.saturating_add(bytes);
                    if g < *lowest_pending {
                        *lowest_pending = g;
                    }
                    let hash = hash(&state);
                    records.prefetch_slot(hash);
                    pending.push(Pending { state, hash, g, parent: Some((parent, action)) });
                }
                Err(halt) => result = Err(halt),
            },
        )?;
        result
    }

    /// Puts each pending state on OPEN, if it is new or cheaper.
    fn look_up_pending(&mut self) -> Result<(), Halt> {
        let mut pending = take(&mut self.pending);
        for child in &pending {
            self.records.prefetch_record(child.hash);
        }
        for Pending { state, hash, g, parent } in pending.drain(..) {
            let id = match self.records.find(hash, &state) {
                Ok(known) if g >= self.records.get(known).1 => continue,
                Ok(known) => {
                    self.records.improve(known, g, parent);
                    known
                }
                Err(vacancy) => {
                    let owned = allocated_bytes(self.problem.heap_bytes(&state));
                    self.owned_bytes = self.owned_bytes.saturating_add(owned);
                    let added = self.records.add(&vacancy, state, g, parent);
                    added.ok_or_else(|| Halt::stopped(Limit::Memory))?
                }
            };
            self.open.push(Entry { id, depth: 0, g, h: Cost::ZERO }, String::new);
        }
        if !self.checker.has_room_for(self.pending_bytes.saturating_mul(MANY_BATCHES)) {
            self.checker.check_at_next_visit();
        }
        (self.pending, self.lowest_pending, self.pending_bytes) = (pending, Cost::INFINITY, 0);
        Ok(())
    }

    fn bytes(&self) -> usize {
        (self.records.bytes() + self.open.bytes()).saturating_add(self.owned_bytes)
    }
}
