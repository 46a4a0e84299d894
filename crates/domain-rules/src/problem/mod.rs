//! The [`Problem`] that the engines search, whichever form its states have.

#[cfg(test)]
mod auto_tests;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use search_core::{
    AnswerOf, AutoContext, Deadline, Decimal, Error, Fault, Number, Problem, Rejected,
};

use crate::auto;
use crate::compiled::{Backward, Form, NoWayBack};
use crate::derived::Derived;
use crate::layout::{LARGE, State};
use crate::parts::Quantity;
use crate::rules::Rules;

/// Each form is another copy of the engines, so there are only three.
#[derive(Debug)]
pub(crate) struct RulesProblem<F> {
    pub(crate) rules: Rules,
    pub(crate) form: F,
    backward: OnceLock<Result<Backward, NoWayBack>>,
    derived: Derived,
}

impl<F: Form> RulesProblem<F> {
    pub(crate) fn new(rules: Rules, form: F) -> Self {
        Self { rules, form, backward: OnceLock::new(), derived: Derived::default() }
    }

    fn evaluator_state(&self, state: &F::State) -> State<LARGE> {
        self.rules.evaluator_state(|cells| self.form.write_cells(state, cells))
    }

    #[inline(never)]
    fn evaluated_heuristic(&self, state: &F::State, deadline: &Deadline) -> Result<Decimal, Fault> {
        let write = |cells: &mut _| self.form.write_cells(state, cells);
        self.rules.ask(write, deadline, |machine| self.rules.puzzle.heuristic.value(machine))
    }

    fn backward(&self, deadline: &Deadline) -> Result<&Backward, Fault> {
        let known = if let Some(known) = self.backward.get() {
            known
        } else {
            let found = Backward::new(&self.rules, deadline);
            // It may have been cut short.
            deadline.check()?;
            self.backward.get_or_init(|| found)
        };
        let backward = known.as_ref().map_err(|why| Fault::new(why.to_string()))?;
        deadline.check_memory(backward.bytes())?;
        Ok(backward)
    }
}

/// The engines call the `try_` methods. The others, having no way to report a fault, treat a state
/// in which one arises as a dead end.
impl<F: Form> Problem for RulesProblem<F> {
    type State = F::State;
    type Action = F::Action;
    type Cost = Decimal;

    fn start(&self) -> F::State {
        self.form.start()
    }

    fn is_goal(&self, state: &F::State) -> bool {
        self.try_is_goal(state, &Deadline::default()).unwrap_or(false)
    }

    fn successors(&self, state: &F::State, emit: impl FnMut(F::Action, F::State, Decimal)) {
        self.try_successors(state, &Deadline::default(), emit).unwrap_or_default();
    }

    fn heuristic(&self, state: &F::State) -> Decimal {
        self.try_heuristic(state, &Deadline::default()).unwrap_or(Decimal::INFINITY)
    }

    fn rejected(&self, state: &F::State, emit: impl FnMut(Rejected)) {
        self.try_rejected(state, &Deadline::default(), emit).unwrap_or_default();
    }

    fn value(&self, state: &F::State) -> Option<Number> {
        self.try_value(state, &Deadline::default()).unwrap_or(Some(Number::NEG_INFINITY))
    }

    fn has_goal(&self) -> bool {
        self.rules.puzzle.landscape.has_goal
    }

    fn pool_state(&self, choose: impl FnMut(usize) -> usize) -> Option<F::State> {
        self.try_pool_state(&Deadline::default(), choose).ok().flatten()
    }

    fn has_outcomes(&self) -> bool {
        self.rules.puzzle.has_outcomes
    }

    fn outcomes(&self, state: &F::State, action: &F::Action, emit: impl FnMut(F::State, Decimal)) {
        self.try_outcomes(state, action, &Deadline::default(), emit).unwrap_or_default();
    }

    fn goals(&self) -> Option<Vec<F::State>> {
        self.try_goals(&Deadline::default()).ok().flatten()
    }

    fn label(&self, state: &F::State) -> String {
        self.rules.evaluator.label(&self.evaluator_state(state))
    }

    fn action_label(&self, state: &F::State, action: &F::Action) -> String {
        self.rules.evaluator.action_label(&self.evaluator_state(state), &F::index(*action))
    }

    #[inline(always)]
    fn heap_bytes(&self, state: &F::State) -> usize {
        self.form.heap_bytes(state)
    }

    fn index_len(&self) -> Option<usize> {
        self.form.state_count()
    }

    #[inline(always)]
    fn index(&self, state: &F::State) -> usize {
        self.form.state_number(state)
    }

    fn predecessors(&self, state: &F::State, mut emit: impl FnMut(F::Action, F::State, Decimal)) {
        let never = &Deadline::default();
        let (Ok(backward), Ok(ground)) = (self.backward(never), self.rules.ground(never)) else {
            return;
        };
        let mut child = ground.task.start.clone();
        if self.form.to_task(&ground.encoding, state, &mut child) {
            backward.parents(&child, &mut |index, parent, cost| {
                emit(F::action(index), self.form.of_task(&ground.encoding, parent), cost);
            });
        }
    }

    fn solve_optimally(&self, context: &AutoContext) -> Result<Option<AnswerOf<Self>>, Error> {
        let of_task = |encoding: &_, state: &_| self.form.of_task(encoding, state);
        auto::solve(self, &self.rules, of_task, context).map(Some)
    }

    #[inline(always)]
    fn try_successors(
        &self,
        state: &F::State,
        deadline: &Deadline,
        emit: impl FnMut(F::Action, F::State, Decimal),
    ) -> Result<(), Fault> {
        self.form.successors(&self.rules, state, deadline, emit)
    }

    #[inline(always)]
    fn try_is_goal(&self, state: &F::State, deadline: &Deadline) -> Result<bool, Fault> {
        self.form.is_goal(&self.rules, state, deadline)
    }

    #[inline(always)]
    fn try_heuristic(&self, state: &F::State, deadline: &Deadline) -> Result<Decimal, Fault> {
        if let Some(key) = self.rules.puzzle.derive_heuristic {
            return self.derived.estimate(&self.rules, key, deadline, &|encoding, into| {
                self.form.to_task(encoding, state, into)
            });
        }
        if let Quantity::Fixed(fixed) = self.rules.puzzle.heuristic {
            return Ok(fixed);
        }
        self.form
            .quick_heuristic(state)
            .map_or_else(|| self.evaluated_heuristic(state, deadline), Ok)
    }

    fn try_rejected(
        &self,
        state: &F::State,
        deadline: &Deadline,
        emit: impl FnMut(Rejected),
    ) -> Result<(), Fault> {
        if self.rules.puzzle.legal.is_none() {
            return Ok(());
        }
        self.rules.evaluator.try_rejected(&self.evaluator_state(state), deadline, emit)
    }

    fn try_value(&self, state: &F::State, deadline: &Deadline) -> Result<Option<Number>, Fault> {
        let Some(rule) = &self.rules.puzzle.landscape.value else { return Ok(None) };
        let write = |cells: &mut _| self.form.write_cells(state, cells);
        Ok(Some(self.rules.ask(write, deadline, |machine| rule.value(machine))?.into()))
    }

    fn try_pool_state(
        &self,
        deadline: &Deadline,
        mut choose: impl FnMut(usize) -> usize,
    ) -> Result<Option<F::State>, Fault> {
        if self.rules.puzzle.landscape.varied.is_empty() {
            return Ok(None);
        }
        let cells = self.rules.evaluator.varied_cells(deadline, &mut choose)?;
        Ok(cells.and_then(|cells| self.form.of_cells(&cells)))
    }

    fn try_outcomes(
        &self,
        state: &F::State,
        action: &F::Action,
        deadline: &Deadline,
        mut emit: impl FnMut(F::State, Decimal),
    ) -> Result<(), Fault> {
        let (evaluator, mut cells) = (&self.rules.evaluator, self.rules.puzzle.cells.start.clone());
        for outcome in
            evaluator.outcomes_of(&self.evaluator_state(state), F::index(*action), deadline)?
        {
            evaluator.write_cells(&outcome, &mut cells);
            if let Some(outcome) = self.form.of_cells(&cells) {
                emit(outcome, Decimal::ZERO);
            }
        }
        Ok(())
    }

    fn try_goals(&self, deadline: &Deadline) -> Result<Option<Vec<F::State>>, Fault> {
        let goals = self.backward(deadline)?.goals();
        let ground = self.rules.ground(deadline).ok();
        Ok(ground.map(|it| goals.map(|goal| self.form.of_task(&it.encoding, &goal)).collect()))
    }
}
