//! A graph of numbered states, and the cheapest paths in it.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::cost::Cost;
use crate::error::Halt;
use crate::settings::Budget;

/// The edges from states 0, 1, 2, …, each with a target and a `T`.
pub(crate) struct Edges<T> {
    /// Where each state's edges begin, and then where the last one's end.
    first: Vec<usize>,
    targets: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy> Edges<T> {
    pub(crate) fn new() -> Self {
        Self { first: vec![0], targets: Vec::new(), values: Vec::new() }
    }

    /// Adds an edge from the first state that is not yet ended.
    pub(crate) fn add(&mut self, to: usize, value: T, budget: &mut Budget<'_>) -> Result<(), Halt> {
        budget.push(&mut self.targets, narrow(to))?;
        budget.push(&mut self.values, value)
    }

    pub(crate) fn end_state(&mut self, budget: &mut Budget<'_>) -> Result<(), Halt> {
        budget.push(&mut self.first, self.targets.len())
    }

    /// Adds and ends some states. `ends` says where among the edges each one's end.
    pub(crate) fn extend(
        &mut self,
        (targets, values): (&[u32], &[T]),
        ends: &[usize],
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        budget.hold(size_of_val(targets) + size_of_val(values) + size_of_val(ends))?;
        self.first.extend(ends.iter().map(|end| self.targets.len() + end));
        self.targets.extend_from_slice(targets);
        self.values.extend_from_slice(values);
        Ok(())
    }

    /// The number of states that are ended.
    pub(crate) fn states(&self) -> usize {
        self.first.len() - 1
    }

    /// The number of their edges.
    pub(crate) fn len(&self) -> usize {
        self.first[self.states()]
    }

    fn range(&self, state: usize) -> Range<usize> {
        self.first[state]..self.first[state + 1]
    }

    pub(crate) fn from(&self, state: usize) -> impl Iterator<Item = (usize, T)> {
        self.range(state).map(|edge| (self.targets[edge] as usize, self.values[edge]))
    }

    /// The last of `states` that has an edge to a target for which `is_wanted` holds.
    pub(crate) fn last_with_edge(
        &self,
        states: Range<usize>,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let first = self.first[states.start];
        let targets = &self.targets[first..self.first[states.end]];
        let edge = first + targets.iter().rposition(|&target| is_wanted(target as usize))?;
        states.rev().find(|&state| self.first[state] <= edge)
    }

    pub(crate) fn nth(&self, state: usize, place: usize) -> Option<(usize, T)> {
        let edge = self.range(state).nth(place)?;
        Some((self.targets[edge] as usize, self.values[edge]))
    }

    /// The same graph with every edge turned round. All states must be ended.
    pub(crate) fn reversed(&self, budget: &mut Budget<'_>) -> Result<Self, Halt> {
        let mut first = budget.filled(0, self.first.len())?;
        for &target in &self.targets {
            budget.step()?;
            first[target as usize] += 1;
        }
        for state in 1..first.len() {
            first[state] += first[state - 1];
        }
        let mut targets = budget.filled(0, self.len())?;
        budget.hold(size_of_val(self.values.as_slice()))?;
        let mut values = self.values.clone();
        for state in 0..self.states() {
            for (target, value) in self.from(state) {
                budget.step()?;
                first[target] -= 1;
                (targets[first[target]], values[first[target]]) = (narrow(state), value);
            }
        }
        Ok(Self { first, targets, values })
    }

    pub(crate) fn free(self, budget: &mut Budget<'_>) {
        budget.free(self.first);
        budget.free(self.targets);
        budget.free(self.values);
    }
}

/// A state's number as it is stored. A space is stopped before it has more states than fit.
#[expect(clippy::cast_possible_truncation, reason = "see above")]
pub(crate) fn narrow(state: usize) -> u32 {
    state as u32
}

/// A cost as the key of a heap. Costs are never NaN, so their order is total.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Ordered<C>(pub(crate) C);

impl<C: Cost> Eq for Ordered<C> {}

impl<C: Cost> PartialOrd for Ordered<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Ord for Ordered<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal)
    }
}

/// The cost of the cheapest path to each state.
pub(crate) struct Distances<C> {
    /// Infinite where there is no path, or none whose cost fits the type.
    pub(crate) costs: Vec<C>,
    /// A state of the second kind.
    pub(crate) overflow: Option<usize>,
}

impl<C: Cost> Edges<C> {
    /// The cost of every edge, if they all cost the same.
    pub(crate) fn only_cost(&self) -> Option<C> {
        self.values.first().copied().filter(|first| self.values.iter().all(|it| it == first))
    }

    /// Dijkstra's algorithm, from all the sources at once.
    pub(crate) fn distances(
        &self,
        sources: impl Iterator<Item = usize>,
        budget: &mut Budget<'_>,
    ) -> Result<Distances<C>, Halt> {
        let entry = size_of::<(C, usize)>();
        let mut costs = budget.filled(C::INFINITY, self.states())?;
        let mut overflowed = Vec::new();
        let mut open = BinaryHeap::new();
        for source in sources {
            costs[source] = C::ZERO;
            budget.hold(entry)?;
            open.push(Reverse((Ordered(C::ZERO), source)));
        }
        while let Some(Reverse((Ordered(g), state))) = open.pop() {
            budget.release(entry);
            if g != costs[state] {
                continue;
            }
            for (child, step) in self.from(state) {
                budget.step()?;
                let cost = g.plus(step);
                if cost < costs[child] {
                    costs[child] = cost;
                    budget.hold(entry)?;
                    open.push(Reverse((Ordered(cost), child)));
                } else if costs[child] == C::INFINITY {
                    budget.push(&mut overflowed, child)?;
                }
            }
        }
        let overflow = overflowed.into_iter().find(|&state| costs[state] == C::INFINITY);
        Ok(Distances { costs, overflow })
    }
}
