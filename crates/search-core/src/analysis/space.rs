//! The reachable states of a problem, numbered breadth first, with the moves between them.

use std::ops::Range;

use super::numbers::Numbers;
use crate::cost::Cost;
use crate::error::{Error, Halt};
use crate::outcome::Limit;
use crate::problem::{Checked, Problem};
use crate::settings::{Budget, LimitChecker, allocated_bytes};
use crate::store::{Edges, hash};

/// The numbers of states fit 32 bits, with one to spare.
pub(super) const MOST_STATES: usize = u32::MAX as usize;

/// Expands the first of these states, which are the next ones and lie in one layer. It may take none.
pub(super) type ExpandSeveral<'a, 'p, P> =
    &'a mut dyn FnMut(&mut Space<'p, P>, Range<usize>, &mut Budget<'_>) -> Result<(), Halt>;

/// What is known of a space. All of it is true even if [`Space::walk`] was stopped.
pub(super) struct Space<'p, P: Problem> {
    pub(super) problem: &'p P,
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
    pub(super) numbers: Numbers,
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
            numbers: Numbers::default(),
        }
    }

    /// Expands every state that can be reached, goals too. Each is a visit.
    pub(super) fn walk(
        &mut self,
        budget: &mut Budget<'_>,
        mut several: Option<ExpandSeveral<'_, 'p, P>>,
    ) -> Result<(), Halt> {
        let mut limits = LimitChecker::new(budget.limits, budget.deadline.clone());
        let checked = Checked { problem: self.problem, deadline: budget.deadline, needs_h: true };
        self.numbers.clear_for(1, budget)?;
        for start in self.problem.starts() {
            budget.step()?;
            self.number(checked, start, budget)?;
        }
        self.starts = self.states.len();
        let most_visits = budget.limits.max_visits.and_then(|it| usize::try_from(it).ok());
        while self.edges.states() < self.states.len() {
            let next = self.edges.states();
            self.begin_visit(&mut limits, budget)?;
            if let Some(expand) = &mut several {
                let end = self.layers_end.min(most_visits.unwrap_or(usize::MAX));
                expand(self, next..end, budget)?;
            }
            if self.edges.states() == next {
                self.expand_next(checked, budget)?;
            }
        }
        self.numbers.free(budget);
        Ok(())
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
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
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

    /// The number of a state, which is given one if it is new.
    fn number(
        &mut self,
        checked: Checked<'_, P>,
        state: P::State,
        budget: &mut Budget<'_>,
    ) -> Result<usize, Halt> {
        let (hash, number) = (hash(&state), self.states.len());
        let place = match self.numbers.find(hash, |known| self.states[known] == state) {
            Ok(known) => return Ok(known),
            Err(place) => place,
        };
        if number == MOST_STATES {
            return Err(Halt::stopped(Limit::Memory));
        }
        let is_goal = checked.is_goal(&state)?;
        if let Some(h) = &mut self.h {
            budget.push(h, checked.h(&state)?)?;
        }
        self.add_state(state, is_goal, budget)?;
        if number < self.numbers.room() {
            self.numbers.set(place, hash, number);
        } else {
            self.grow(budget)?;
        }
        Ok(number)
    }

    /// Gives a state the next number, without entering it in the table.
    #[inline]
    pub(super) fn add_state(
        &mut self,
        state: P::State,
        is_goal: bool,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let owned = allocated_bytes(self.problem.heap_bytes(&state));
        budget.hold(size_of::<P::State>() + owned)?;
        self.states.push(state);
        if is_goal { budget.push(&mut self.goals, self.states.len() - 1) } else { Ok(()) }
    }

    /// Doubles the table without holding the old one beside the new.
    #[cold]
    fn grow(&mut self, budget: &mut Budget<'_>) -> Result<(), Halt> {
        self.numbers.clear_for(self.states.len(), budget)?;
        for (number, hash) in self.states.iter().map(hash).enumerate() {
            budget.step()?;
            let (Ok(place) | Err(place)) = self.numbers.find(hash, |_| false);
            self.numbers.set(place, hash, number);
        }
        Ok(())
    }

    /// The error for a state whose cheapest path costs more than the type holds.
    pub(super) fn overflow(&self, state: usize) -> Halt {
        Error::CostOverflow { state: self.problem.label(&self.states[state]) }.into()
    }
}
