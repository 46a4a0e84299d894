//! Counting the optimal solutions without listing them.
//!
//! The ways from a state to a goal are the sum of its children's, so children are counted first.
//! States on a common cycle, which has cost 0, are counted together as a [`ZeroCostComponent`].

use std::fmt;
use std::mem::take;

use num_bigint::BigUint;

use super::optimal::Optimal;
use super::zero_cost_component::{ZeroCostComponent, heap_bytes};
use crate::error::Halt;
use crate::settings::Budget;
use crate::store::narrow;

/// A number of paths, exact however large. It prints in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PathCount(BigUint);

impl PathCount {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl fmt::Display for PathCount {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

const UNSEEN: u32 = u32::MAX;
const COUNTED: u32 = u32::MAX - 1;

pub(super) fn count(optimal: &Optimal, budget: &mut Budget<'_>) -> Result<PathCount, Halt> {
    count_and_mark(optimal, budget).map(|(count, _)| count)
}

/// The number of optimal solutions, and for each state whether one of them passes through it.
///
/// Finds the strongly connected components by Gabow's method, which gives the last one first.
pub(crate) fn count_and_mark(
    optimal: &Optimal,
    budget: &mut Budget<'_>,
) -> Result<(PathCount, Vec<bool>), Halt> {
    let mut counter = PathCounter::new(optimal, budget)?;
    // Where each state stands in `waiting`.
    let mut places = budget.filled(UNSEEN, optimal.is_goal.len())?;
    let mut waiting = vec![0];
    // The places at which a component may begin.
    let mut starts = vec![0];
    let mut path = vec![(0, 0)];
    places[0] = 0;
    while let Some((state, next_edge)) = path.last_mut() {
        budget.step()?;
        if let Some((child, _)) = optimal.edges.nth(*state, *next_edge) {
            *next_edge += 1;
            if places[child] == UNSEEN {
                places[child] = narrow(waiting.len());
                budget.push(&mut starts, places[child])?;
                budget.push(&mut waiting, child)?;
                budget.push(&mut path, (child, 0))?;
            }
            while starts.last().is_some_and(|&start| start > places[child]) {
                budget.pop(&mut starts);
            }
            continue;
        }
        let start = places[*state];
        budget.pop(&mut path);
        if starts.last() == Some(&start) {
            budget.pop(&mut starts);
            let component = waiting.split_off(start as usize);
            let member = |state: usize| {
                (start..COUNTED).contains(&places[state]).then(|| (places[state] - start) as usize)
            };
            counter.count(&component, member, budget)?;
            for &state in &component {
                places[state] = COUNTED;
            }
            budget.free(component);
        }
    }
    Ok((PathCount(take(&mut counter.ways[0])), counter.is_used))
}

struct PathCounter<'a> {
    optimal: &'a Optimal,
    /// The ways to a goal from each state that is counted and still needed.
    ways: Vec<BigUint>,
    /// The edges into each state that have yet to use its ways.
    readers: Vec<u32>,
    /// Whether a solution passes through each state that is counted.
    is_used: Vec<bool>,
}

impl<'a> PathCounter<'a> {
    fn new(optimal: &'a Optimal, budget: &mut Budget<'_>) -> Result<Self, Halt> {
        let states = optimal.is_goal.len();
        let mut readers = budget.filled(0_u32, states)?;
        readers[0] = 1;
        for (child, _) in (0..states).flat_map(|state| optimal.edges.from(state)) {
            budget.step()?;
            readers[child] += 1;
        }
        let is_used = budget.filled(false, states)?;
        Ok(Self { optimal, ways: budget.filled(BigUint::ZERO, states)?, readers, is_used })
    }

    /// Counts a component, all of whose children outside it are counted. `member` gives a state's
    /// place in the component, if it has one.
    fn count(
        &mut self,
        component: &[usize],
        member: impl Fn(usize) -> Option<usize>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let mut cycles = ZeroCostComponent::default();
        for &state in component {
            let mut ways_out = BigUint::from(self.optimal.is_goal[state]);
            let mut inner = Vec::new();
            for (child, _) in self.optimal.edges.from(state) {
                self.readers[child] -= 1;
                if let Some(place) = member(child) {
                    inner.push(place);
                    continue;
                }
                ways_out += &self.ways[child];
                if self.readers[child] == 0 {
                    budget.release(heap_bytes(&take(&mut self.ways[child])));
                }
            }
            if component.len() == 1 {
                self.is_used[state] = true;
                return self.keep(state, ways_out, budget);
            }
            cycles.add(inner, ways_out, budget)?;
        }
        for (place, &state) in component.iter().enumerate() {
            if self.readers[state] > 0 {
                let ways = cycles.ways_from(place, budget)?;
                self.keep(state, ways, budget)?;
            }
        }
        for (&state, &is_used) in component.iter().zip(&cycles.is_used) {
            self.is_used[state] = is_used;
        }
        cycles.free(budget);
        Ok(())
    }

    fn keep(&mut self, state: usize, ways: BigUint, budget: &mut Budget<'_>) -> Result<(), Halt> {
        budget.hold(heap_bytes(&ways))?;
        self.ways[state] = ways;
        Ok(())
    }
}
