//! What every search of one puzzle shares: its evaluator, and its ground form once that is found.

use std::sync::{Arc, OnceLock};

use search_core::{Deadline, Decimal, Fault, Problem};
use search_spec::Error;

use crate::ground::{Encoding, GaveUp, Ground, ground};
use crate::layout::{LARGE, State};
use crate::machine::Machine;
use crate::mistake::Result;
use crate::puzzle::{Packed, Puzzle};

/// The most steps that grounding is ever given. They take about a second.
pub(crate) const MOST_GROUNDING_STEPS: u64 = 200_000_000;

/// Several threads may use it at once.
#[derive(Debug)]
pub(crate) struct Rules {
    pub(crate) puzzle: Arc<Puzzle>,
    /// For the work that is rare: labels, rejected children and errors.
    pub(crate) evaluator: Packed<LARGE>,
    /// Set only to a result that more steps would not improve.
    ground: OnceLock<Result<Arc<Ground>, GaveUp>>,
}

impl Rules {
    /// # Errors
    /// The start is illegal, or cannot be labelled.
    pub(crate) fn new(puzzle: Puzzle) -> Result<Self, Error> {
        let puzzle = Arc::new(puzzle);
        Ok(Self { evaluator: Packed::new(Arc::clone(&puzzle))?, puzzle, ground: OnceLock::new() })
    }

    /// The ground form, with all the steps that are allowed. The result is kept, unless it is `Stopped`.
    pub(crate) fn ground(&self, deadline: &Deadline) -> Result<&Ground, GaveUp> {
        self.ground_within(MOST_GROUNDING_STEPS, deadline)?;
        self.ground.get().ok_or(GaveUp::Stopped)?.as_deref().map_err(|why| *why)
    }

    /// The variables and the moves do not depend on `steps`. Only the goal may be less exact.
    pub(crate) fn ground_within(
        &self,
        steps: u64,
        deadline: &Deadline,
    ) -> Result<Arc<Ground>, GaveUp> {
        if let Some(known) = self.ground.get() {
            return known.clone();
        }
        let result = ground(&self.puzzle, steps, deadline).map(Arc::new);
        let is_final = match &result {
            Err(GaveUp::Stopped) => false,
            _ if steps >= MOST_GROUNDING_STEPS => true,
            Ok(ground) => ground.task.goal.is_exact,
            Err(why) => *why != GaveUp::OutOfSteps,
        };
        if is_final { self.ground.get_or_init(|| result).clone() } else { result }
    }

    /// The evaluator's goal test, for a state of the task.
    pub(crate) fn is_goal(
        &self,
        encoding: &Encoding,
        state: &[u8],
        deadline: &Deadline,
    ) -> Result<bool, Fault> {
        self.ask(|cells| encoding.decode(state, cells), deadline, |it| self.puzzle.is_goal(it))
    }

    /// The evaluator's moves from a state of the task: the index of each, its child and its cost. For
    /// a state that has one of the task's faults, this gives the error to report.
    pub(crate) fn successors(
        &self,
        encoding: &Encoding,
        state: &[u8],
        deadline: &Deadline,
        emit: &mut dyn FnMut(usize, &[u8], Decimal),
    ) -> Result<(), Fault> {
        let parent = self.evaluator_state(|cells| encoding.decode(state, cells));
        let (mut cells, mut all_fit) = (self.puzzle.cells.start.clone(), true);
        self.evaluator.try_successors(&parent, deadline, |index, child, cost| {
            self.evaluator.write_cells(&child, &mut cells);
            match encoding.encode(&cells) {
                Some(child) => emit(index, &child, cost),
                None => all_fit = false,
            }
        })?;
        let bug = "a move gives a value that the compiled puzzle lacks; this is a bug in statewalk";
        if all_fit { Ok(()) } else { Err(Fault::new(bug)) }
    }

    /// Asks about the state whose cells `write` gives. A mistake becomes the fault that ends the run.
    #[inline(always)]
    pub(crate) fn ask<T>(
        &self,
        write: impl Fn(&mut [i64]),
        deadline: &Deadline,
        question: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T, Fault> {
        self.puzzle.enter(&write, deadline, question).map_err(|mistake| {
            self.evaluator.fault(mistake, &self.evaluator_state(&write), None, deadline)
        })
    }

    /// The state whose cells `write` gives.
    pub(crate) fn evaluator_state(&self, write: impl FnOnce(&mut [i64])) -> State<LARGE> {
        let mut cells = self.puzzle.cells.start.clone();
        write(&mut cells);
        self.evaluator.state(&cells)
    }
}
