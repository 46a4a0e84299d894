//! Counting the paths that repeat no state, among states that all reach each other at no cost.
//!
//! No quick way is known. This follows each path, and remembers the count at a fork together with
//! the states that can still be reached from it, since nothing else about the path matters.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::error::Halt;
use crate::outcome::Limit;
use crate::settings::Budget;

/// In a larger component, finding what a fork can reach costs more than remembering saves.
const MOST_STATES_TO_REMEMBER: usize = 4096;

/// The work that one component may take, where no limit on time is set.
const MOST_STEPS: u64 = 1_000_000_000;

/// A state, and one bit for each state that can be reached from it off the path.
type Fork = (usize, Vec<u64>);

#[derive(Default)]
pub(super) struct ZeroCostComponent {
    /// Each state's children within the component.
    children: Vec<Vec<usize>>,
    /// The ways to a goal that leave the component at each state.
    ways_out: Vec<BigUint>,
    on_path: Vec<bool>,
    /// Whether any of the ways that were counted passes through each state.
    pub(super) is_used: Vec<bool>,
    known: FxHashMap<Fork, BigUint>,
    bytes: usize,
    first_step: u64,
}

struct Frame {
    state: usize,
    next_child: usize,
    ways: BigUint,
    fork: Option<Fork>,
}

/// With what an allocator adds to a block.
pub(super) fn heap_bytes(number: &BigUint) -> usize {
    match number.iter_u64_digits().len() {
        0 => 0,
        digits => digits * 8 + 24,
    }
}

impl ZeroCostComponent {
    pub(super) fn add(
        &mut self,
        children: Vec<usize>,
        ways_out: BigUint,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let owned = children.capacity() * size_of::<usize>() + heap_bytes(&ways_out);
        self.hold(size_of::<(Vec<usize>, BigUint, Frame)>() + owned, budget)?;
        self.children.push(children);
        self.ways_out.push(ways_out);
        self.on_path.push(false);
        self.is_used.push(false);
        self.first_step = budget.steps();
        Ok(())
    }

    /// The ways to a goal for a path that enters the component at `entry`.
    pub(super) fn ways_from(
        &mut self,
        entry: usize,
        budget: &mut Budget<'_>,
    ) -> Result<BigUint, Halt> {
        let mut path = Vec::new();
        let mut frame = self.enter(entry, budget)?;
        loop {
            budget.step()?;
            if budget.steps() - self.first_step > MOST_STEPS && budget.limits.max_time.is_none() {
                return Err(Halt::stopped(Limit::Visits));
            }
            if let Some(&child) = self.children[frame.state].get(frame.next_child) {
                frame.next_child += 1;
                if !self.on_path[child] {
                    path.push(std::mem::replace(&mut frame, self.enter(child, budget)?));
                }
                continue;
            }
            self.on_path[frame.state] = false;
            self.is_used[frame.state] |= frame.ways != BigUint::ZERO;
            if let Some(fork) = frame.fork {
                // The table is two to three times its entries while it grows.
                let entry = 3 * size_of::<(Fork, BigUint)>();
                self.hold(entry + fork.1.len() * 8 + 24 + heap_bytes(&frame.ways), budget)?;
                self.known.insert(fork, frame.ways.clone());
            }
            let Some(mut parent) = path.pop() else { return Ok(frame.ways) };
            parent.ways += frame.ways;
            frame = parent;
        }
    }

    fn enter(&mut self, state: usize, budget: &mut Budget<'_>) -> Result<Frame, Halt> {
        self.on_path[state] = true;
        let choices = self.children[state].iter().filter(|&&child| !self.on_path[child]).count();
        let done = |ways: &BigUint| Frame {
            state,
            next_child: usize::MAX,
            ways: ways.clone(),
            fork: None,
        };
        let mut fork = None;
        if choices > 1 && self.children.len() <= MOST_STATES_TO_REMEMBER {
            fork = self.fork(state, budget)?;
            match &fork {
                None => return Ok(done(&self.ways_out[state])),
                Some(fork) if let Some(ways) = self.known.get(fork) => return Ok(done(ways)),
                Some(_) => {}
            }
        }
        Ok(Frame { state, next_child: 0, ways: self.ways_out[state].clone(), fork })
    }

    /// `None` if no way out lies beyond it.
    fn fork(&self, from: usize, budget: &mut Budget<'_>) -> Result<Option<Fork>, Halt> {
        let mut bits = vec![0_u64; self.children.len().div_ceil(64)];
        let mut has_way_out = false;
        let mut pending = vec![from];
        while let Some(state) = pending.pop() {
            for &child in &self.children[state] {
                budget.step()?;
                let (word, bit) = (child / 64, 1 << (child % 64));
                if !self.on_path[child] && bits[word] & bit == 0 {
                    bits[word] |= bit;
                    has_way_out |= self.ways_out[child] != BigUint::ZERO;
                    pending.push(child);
                }
            }
        }
        Ok(has_way_out.then_some((from, bits)))
    }

    fn hold(&mut self, bytes: usize, budget: &mut Budget<'_>) -> Result<(), Halt> {
        self.bytes += bytes;
        budget.hold(bytes)
    }

    pub(super) fn free(self, budget: &mut Budget<'_>) {
        budget.release(self.bytes);
    }
}
