//! A puzzle that was compiled before its search began. Its state is one word.

use std::num::NonZeroU16;
use std::sync::Arc;

use search_core::{Deadline, Decimal, Fault};

use super::form::Form;
use super::heuristic::terms;
use super::index::Index;
use crate::ground::{Encoding, Ground};
use crate::packed::{PackedTask, Sum};
use crate::rules::Rules;

/// With an action this small, a node of the search tree takes 16 bytes.
type Action = NonZeroU16;
type Child = (Action, u64, Decimal);

#[derive(Debug)]
pub(crate) struct Early {
    ground: Arc<Ground>,
    packed: PackedTask<u64>,
    /// The action and the cost of each ground move.
    moves: Vec<(Action, Decimal)>,
    heuristic: Option<Sum>,
    index: Option<Index>,
    goal_is_exact: bool,
    goal_may_fail: bool,
}

impl Early {
    /// `None` if a state or an action does not fit.
    pub(crate) fn new(rules: &Rules, ground: Arc<Ground>) -> Option<Self> {
        u16::try_from(rules.puzzle.moves.len()).ok()?;
        let task = &ground.task;
        let packed = PackedTask::new(task)?;
        Some(Self {
            heuristic: terms(&rules.puzzle, &ground.encoding).map(|terms| packed.sum(&terms)),
            index: Index::new(task, &packed),
            packed,
            moves: task.moves.iter().map(|step| (Self::action(step.source), step.cost)).collect(),
            goal_is_exact: task.goal.is_exact,
            goal_may_fail: task.goal.may_fail,
            ground,
        })
    }

    /// For a state in which a move fails: the children before that move, and the error.
    #[cold]
    #[inline(never)]
    fn evaluated_successors(
        &self,
        rules: &Rules,
        state: u64,
        deadline: &Deadline,
    ) -> (Vec<Child>, Result<(), Fault>) {
        let (mut values, mut children) = (self.ground.task.start.clone(), Vec::new());
        self.packed.unpack(state, &mut values);
        let end = rules.successors(
            &self.ground.encoding,
            &values,
            deadline,
            &mut |index, child, cost| {
                children.push((Self::action(index), self.packed.pack(child), cost));
            },
        );
        (children, end)
    }

    #[inline(never)]
    fn evaluated_goal(
        &self,
        rules: &Rules,
        state: u64,
        deadline: &Deadline,
    ) -> Result<bool, Fault> {
        rules.ask(|cells| self.write_cells(&state, cells), deadline, |it| rules.puzzle.is_goal(it))
    }
}

impl Form for Early {
    type State = u64;
    type Action = Action;

    fn action(index: usize) -> Action {
        Action::MIN.saturating_add(u16::try_from(index).unwrap_or(u16::MAX))
    }

    fn index(action: Action) -> usize {
        usize::from(action.get() - 1)
    }

    fn start(&self) -> u64 {
        self.packed.pack(&self.ground.task.start)
    }

    #[inline]
    fn write_cells(&self, state: &u64, cells: &mut [i64]) {
        self.ground.encoding.decode_with(|variable| self.packed.value(*state, variable), cells);
    }

    fn of_task(&self, _: &Encoding, state: &[u8]) -> u64 {
        self.packed.pack(state)
    }

    #[inline]
    fn to_task(&self, _: &Encoding, state: &u64, into: &mut [u8]) -> bool {
        self.packed.unpack(*state, into);
        true
    }

    #[inline(always)]
    fn heap_bytes(&self, _: &u64) -> usize {
        0
    }

    fn state_count(&self) -> Option<usize> {
        self.index.as_ref().map(|index| index.len)
    }

    #[inline(always)]
    fn state_number(&self, state: &u64) -> usize {
        self.index.as_ref().map_or(usize::MAX, |index| index.of(*state))
    }

    #[inline(always)]
    fn quick_heuristic(&self, state: &u64) -> Option<Decimal> {
        let sum = self.heuristic.as_ref()?.of(*state);
        Decimal::from_integer(sum).filter(|_| sum >= 0)
    }

    #[inline(always)]
    fn successors(
        &self,
        rules: &Rules,
        state: &u64,
        deadline: &Deadline,
        mut emit: impl FnMut(Action, u64, Decimal),
    ) -> Result<(), Fault> {
        if self.packed.has_fault(*state) {
            let (children, end) = self.evaluated_successors(rules, *state, deadline);
            for (action, child, cost) in children {
                emit(action, child, cost);
            }
            return end;
        }
        self.packed.children(
            *state,
            #[inline(always)]
            |index, child| {
                let (action, cost) = self.moves[index];
                emit(action, child, cost);
            },
        );
        Ok(())
    }

    #[inline(always)]
    fn is_goal(&self, rules: &Rules, state: &u64, deadline: &Deadline) -> Result<bool, Fault> {
        let passes = self.packed.passes_goal(*state);
        if self.goal_may_fail || passes && !self.goal_is_exact {
            return self.evaluated_goal(rules, *state, deadline);
        }
        Ok(passes)
    }
}
