//! The reachable states of a problem, numbered breadth first, with the moves between them.

use std::hash::BuildHasher;
use std::mem::take;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::cost::Cost;
use crate::error::{Error, Halt};
use crate::outcome::Limit;
use crate::problem::{Checked, Problem};
use crate::settings::{Budget, LimitChecker, allocated_bytes};
use crate::store::{Edges, narrow};

/// What is known of a space. All of it is true even if [`Space::walk`] was stopped.
pub(super) struct Space<'p, P: Problem> {
    problem: &'p P,
    /// The starts are the first.
    pub(super) states: Vec<P::State>,
    /// How many different starts there are.
    pub(super) starts: usize,
    pub(super) edges: Edges<P::Cost>,
    /// In rising order.
    pub(super) goals: Vec<usize>,
    /// The heuristic of each state, if it was asked for.
    pub(super) h: Option<Vec<P::Cost>>,
    /// The sizes of the layers that are whole.
    pub(super) layers: Vec<u64>,
    numbers: HashTable<u32>,
}

impl<'p, P: Problem> Space<'p, P> {
    pub(super) fn new(problem: &'p P, with_heuristic: bool) -> Self {
        Self {
            problem,
            states: Vec::new(),
            starts: 0,
            edges: Edges::new(),
            goals: Vec::new(),
            h: with_heuristic.then(Vec::new),
            layers: Vec::new(),
            numbers: HashTable::new(),
        }
    }

    /// Expands every state that can be reached, goals too. Each is a visit.
    pub(super) fn walk(&mut self, budget: &mut Budget<'_>) -> Result<(), Halt> {
        let mut limits = LimitChecker::new(budget.limits, budget.deadline.clone());
        let checked = Checked { problem: self.problem, deadline: budget.deadline, needs_h: true };
        for start in self.problem.starts() {
            budget.step()?;
            self.number(checked, start, budget)?;
        }
        self.starts = self.states.len();
        let mut layer = 0..self.starts;
        while !layer.is_empty() {
            budget.push(&mut self.layers, layer.len() as u64)?;
            for state in layer.clone() {
                if limits.is_due(state as u64) {
                    limits.check(state as u64, 0)?;
                }
                self.expand(checked, state, budget)?;
            }
            layer = layer.end..self.states.len();
        }
        budget.release(take(&mut self.numbers).allocation_size());
        Ok(())
    }

    /// Takes each child as it comes, because the children of one state may not fit in memory.
    fn expand(
        &mut self,
        checked: Checked<'_, P>,
        state: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let (state, mut added) = (self.states[state].clone(), Ok(()));
        let listed = checked.problem.try_successors(&state, checked.deadline, |_, child, cost| {
            if added.is_ok() {
                added = self.add_edge(checked, child, cost, budget);
            }
        });
        added?;
        listed?;
        self.edges.end_state(budget)
    }

    #[inline]
    fn add_edge(
        &mut self,
        checked: Checked<'_, P>,
        child: P::State,
        cost: P::Cost,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        budget.step()?;
        checked.g(&child, Cost::ZERO, cost)?;
        let child = self.number(checked, child, budget)?;
        self.edges.add(child, cost, budget)
    }

    /// The number of a state, which is given one if it is new.
    fn number(
        &mut self,
        checked: Checked<'_, P>,
        state: P::State,
        budget: &mut Budget<'_>,
    ) -> Result<usize, Halt> {
        let hash = FxBuildHasher.hash_one(&state);
        if let Some(&known) = self.numbers.find(hash, |&it| self.states[it as usize] == state) {
            return Ok(known as usize);
        }
        let number = self.states.len();
        if number == u32::MAX as usize {
            return Err(Halt::stopped(Limit::Memory));
        }
        if number == self.numbers.capacity() {
            self.grow(budget)?;
        }
        let owned = allocated_bytes(self.problem.heap_bytes(&state));
        budget.hold(size_of::<P::State>() + owned)?;
        let is_goal = checked.is_goal(&state)?;
        if let Some(h) = &mut self.h {
            budget.push(h, checked.h(&state)?)?;
        }
        self.states.push(state);
        self.enter(hash, number);
        if is_goal {
            budget.push(&mut self.goals, number)?;
        }
        Ok(number)
    }

    /// Doubles the table without holding the old one beside the new.
    #[cold]
    fn grow(&mut self, budget: &mut Budget<'_>) -> Result<(), Halt> {
        let old_bytes = take(&mut self.numbers).allocation_size();
        budget.hold(old_bytes)?;
        self.numbers = HashTable::with_capacity((self.states.len() * 2).max(16));
        for number in 0..self.states.len() {
            budget.step()?;
            self.enter(FxBuildHasher.hash_one(&self.states[number]), number);
        }
        budget.release(old_bytes * 2);
        budget.hold(self.numbers.allocation_size())
    }

    fn enter(&mut self, hash: u64, number: usize) {
        let rehash = |&it: &u32| FxBuildHasher.hash_one(&self.states[it as usize]);
        self.numbers.insert_unique(hash, narrow(number), rehash);
    }

    /// The error for a state whose cheapest path costs more than the type holds.
    pub(super) fn overflow(&self, state: usize) -> Halt {
        Error::CostOverflow { state: self.problem.label(&self.states[state]) }.into()
    }
}
