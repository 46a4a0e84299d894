//! Admissible heuristics for any task, from pattern databases.
//!
//! A pattern is a few variables. If the others are forgotten, the task becomes small enough to solve for
//! every state, and those distances are never above the true ones. The steps are:
//!
//! 1. `pairs` proves which values never occur together, and `tokens` uses that to turn "what is in each
//!    cell" into "where is each token". The result is the `view`.
//! 2. In the view, one variable pays for each move. Databases with different payers can be added.
//! 3. `patterns` has several recipes that divide the variables. A variable that most moves depend on,
//!    such as the place of the blank, may be in every pattern.
//! 4. The `builder` makes small databases by every recipe, keeps the recipes that give the highest
//!    `estimates` on sample states, and makes larger databases by those.
//!
//! Work is counted and not timed, so the result is the same in every run.

mod board;
mod builder;
mod database;
mod estimates;
mod pairs;
mod patterns;
mod projection;
#[cfg(test)]
mod tests;
mod tokens;
mod view;

use search_core::{Deadline, Decimal};

pub(crate) use self::board::Board;
pub(crate) use self::builder::{Builder, SLICE};
pub(crate) use self::estimates::Estimates;
use crate::ground::GaveUp;
use crate::simplify::Simplified;
use crate::task::Task;

/// A round is begun only if all the work is then expected to stay below this. It may take twice as much.
const WORK: u64 = 400_000_000;

/// A heuristic that is admissible and consistent on the states that can be reached from the start.
pub(crate) struct Heuristic {
    estimates: Estimates,
    /// Turns sorted groups into variables that can be projected, if the task has any.
    simplified: Option<Simplified>,
}

impl Heuristic {
    /// Its databases take at most `memory` bytes. It fails only with [`GaveUp::Stopped`].
    pub(crate) fn derive(task: &Task, deadline: &Deadline, memory: usize) -> Result<Self, GaveUp> {
        Self::with_work(task, deadline, memory, WORK)
    }

    fn with_work(
        task: &Task,
        deadline: &Deadline,
        memory: usize,
        work: u64,
    ) -> Result<Self, GaveUp> {
        let simplified = (!task.sorted.is_empty()).then(|| Simplified::unordered_lists(task));
        let mut builder = Builder::new(simplified.as_ref().map_or(task, |it| &it.task), memory);
        let mut estimates = builder.no_estimates();
        let room = |builder: &Builder, estimates: &Estimates| {
            memory.saturating_sub(builder.bytes() + estimates.bytes())
        };
        while let Some(expected) = builder.plan(room(&builder, &estimates))
            && builder.work() + expected <= work
        {
            while !builder.build(room(&builder, &estimates), 1) && builder.work() < 2 * work {
                if deadline.passed().is_some() {
                    return Err(GaveUp::Stopped);
                }
            }
            builder.finish(&mut estimates);
        }
        Ok(Self { estimates, simplified })
    }

    /// Infinite if it is proved that no goal can be reached from the state.
    pub(crate) fn estimate(&self, state: &[u8]) -> Decimal {
        let millionths = match &self.simplified {
            Some(simplified) => self.estimates.estimate(&simplified.encode(state)),
            None => self.estimates.estimate(state),
        };
        millionths.map_or(Decimal::INFINITY, decimal)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.estimates.bytes() + self.estimates.view.bytes()
    }

    /// What it consists of, in words for the report: "4 pattern databases of 262144 entries in all".
    pub(crate) fn description(&self) -> String {
        self.estimates.description()
    }
}

/// A lower bound in millionths, as a cost. One that is too large becomes the largest cost.
pub(crate) fn decimal(millionths: u64) -> Decimal {
    Decimal::from_millionths(millionths.min(Decimal::MAX.millionths().unsigned_abs()).cast_signed())
}
