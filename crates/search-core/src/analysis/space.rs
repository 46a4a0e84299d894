//! The reachable states of a problem, numbered breadth first, with the moves between them.

use std::hash::BuildHasher;
use std::mem::take;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::lookahead::{Child, Known, Listed, Lookahead};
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
    /// The number of the first state after those layers.
    layers_end: usize,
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
            layers_end: 0,
            numbers: HashTable::new(),
        }
    }

    /// Expands every state that can be reached, goals too. Each is a visit.
    pub(super) fn walk(
        &mut self,
        budget: &mut Budget<'_>,
        mut lookahead: Option<Lookahead<'_, P>>,
    ) -> Result<(), Halt> {
        let mut limits = LimitChecker::new(budget.limits, budget.deadline.clone());
        let checked = Checked { problem: self.problem, deadline: budget.deadline, needs_h: true };
        for start in self.problem.starts() {
            budget.step()?;
            self.number(checked, start, budget)?;
        }
        self.starts = self.states.len();
        while self.edges.states() < self.states.len() {
            let next = self.edges.states();
            let lists = lookahead.as_mut().map(|list| list(self.known(), next, checked.deadline));
            for Listed { first, counts, children } in lists.into_iter().flatten() {
                while self.edges.states() < first {
                    self.expand_next(checked, &mut limits, budget)?;
                }
                let mut children = children.into_iter();
                for count in counts {
                    self.begin_visit(&mut limits, budget)?;
                    for (child, cost) in children.by_ref().take(count) {
                        self.add_listed_edge(checked, child, cost, budget)?;
                    }
                    self.edges.end_state(budget)?;
                }
            }
            if self.edges.states() == next {
                self.expand_next(checked, &mut limits, budget)?;
            }
        }
        budget.release(take(&mut self.numbers).allocation_size());
        Ok(())
    }

    fn known(&self) -> Known<'_, P::State> {
        Known { states: &self.states, numbers: &self.numbers }
    }

    /// Comes before the first state that is not expanded gets its edges.
    #[inline]
    fn begin_visit(
        &mut self,
        limits: &mut LimitChecker,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let state = self.edges.states();
        if state == self.layers_end {
            self.layers_end = self.states.len();
            budget.push(&mut self.layers, (self.layers_end - state) as u64)?;
        }
        if limits.is_due(state as u64) { limits.check(state as u64, 0) } else { Ok(()) }
    }

    /// Takes each child as it comes, because the children of one state may not fit in memory.
    fn expand_next(
        &mut self,
        checked: Checked<'_, P>,
        limits: &mut LimitChecker,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        self.begin_visit(limits, budget)?;
        let (state, mut added) = (self.states[self.edges.states()].clone(), Ok(()));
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

    #[inline]
    fn add_listed_edge(
        &mut self,
        checked: Checked<'_, P>,
        child: Child<P::State>,
        cost: P::Cost,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        match child {
            Child::New(state) => self.add_edge(checked, state, cost, budget),
            Child::Known(number) => {
                budget.step()?;
                checked.g(&self.states[number as usize], Cost::ZERO, cost)?;
                self.edges.add(number as usize, cost, budget)
            }
        }
    }

    /// The number of a state, which is given one if it is new.
    fn number(
        &mut self,
        checked: Checked<'_, P>,
        state: P::State,
        budget: &mut Budget<'_>,
    ) -> Result<usize, Halt> {
        let (hash, known) = self.known().number(&state);
        if let Some(known) = known {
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
