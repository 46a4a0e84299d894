//! A* with pattern databases of growing size.
//!
//! Nobody knows in advance which size pays. So it begins with small databases, searches for about as long
//! as the next larger ones would take to build, builds those, and starts again. It yields if the other
//! methods prove higher bounds than it does.

mod astar;
#[cfg(test)]
mod tests;

use search_core::{Decimal, Fault};

use self::astar::{AStar, Totals};
use super::method::{IsGoal, Method, Progress, Turn};
use super::search::{Forward, Key, Room, Stop};
use crate::abstraction::{Builder, Estimates, decimal};
use crate::packed::{PackedTask, bits};
use crate::task::Task;

/// It does not yield before it has done this much work. A unit takes about a nanosecond.
const TRIAL_WORK: u64 = 30_000_000;

/// `None` if a state does not fit 128 bits.
pub(super) fn method<'a>(task: &'a Task, is_goal: IsGoal<'a>) -> Option<Box<dyn Method + 'a>> {
    if bits(task) <= u64::BITS {
        Some(Box::new(Informed::<u64>::new(task, is_goal)?))
    } else {
        Some(Box::new(Informed::<u128>::new(task, is_goal)?))
    }
}

struct Informed<'a, W: Key> {
    forward: Forward<'a, W>,
    /// Made in the first turn.
    tables: Option<(Builder, Estimates)>,
    search: Option<AStar<W>>,
    /// The work after which the search stops for the next round of building. `None` if there is none.
    allowance: Option<u64>,
    is_building: bool,
    totals: Totals,
    /// The work of the searches that were stopped.
    earlier_work: u64,
}

impl<'a, W: Key> Informed<'a, W> {
    fn new(task: &'a Task, is_goal: IsGoal<'a>) -> Option<Self> {
        Some(Self {
            forward: Forward { task, packed: PackedTask::new(task)?, is_goal },
            tables: None,
            search: None,
            allowance: None,
            is_building: false,
            totals: Totals::default(),
            earlier_work: 0,
        })
    }

    fn work(&mut self, bytes: usize, threads: usize) -> Result<(), Stop<W>> {
        let mut room = Room::new(bytes);
        let Some((builder, estimates)) = &mut self.tables else {
            let mut builder = Builder::new(self.forward.task, bytes);
            room.take(builder.bytes())?;
            self.is_building = builder.plan(bytes - builder.bytes()).is_some();
            let estimates = builder.no_estimates();
            self.tables = Some((builder, estimates));
            return Ok(());
        };
        if self.is_building {
            if builder.build(bytes, threads) {
                builder.finish(estimates);
                // The search will need some of the room too.
                (self.allowance, self.is_building) = (builder.plan(bytes / 2), false);
            }
            return Ok(());
        }
        let search = match &mut self.search {
            Some(search) => search,
            None => self.search.insert(AStar::new(&self.forward, estimates, &mut room)?),
        };
        let result = search.search(&self.forward, estimates, &mut self.totals, &mut room);
        let should_stop = match (&result, self.allowance) {
            (Ok(()), Some(allowance)) => search.work >= allowance,
            (Err(Stop::NoRoom), Some(_)) => true,
            _ => false,
        };
        if should_stop {
            self.earlier_work += search.work;
            (self.search, self.is_building) = (None, true);
            return Ok(());
        }
        result
    }

    /// The bound is fairly compared only after a search, since building does not raise it.
    fn is_behind(&self, others_bound: Decimal) -> bool {
        let (Some((builder, _)), Some(search)) = (&self.tables, &self.search) else { return false };
        let work = builder.work() + self.earlier_work + search.work;
        let has_searched = 2 * search.work >= self.allowance.unwrap_or(0).min(work);
        work >= TRIAL_WORK && has_searched && self.lower_bound() < others_bound
    }
}

impl<W: Key> Method for Informed<'_, W> {
    fn turn(&mut self, turn: &Turn) -> Result<Progress, Fault> {
        if turn.others_bound.is_some_and(|bound| self.is_behind(bound)) {
            // The room is of more use to the others.
            self.earlier_work += self.search.take().map_or(0, |search| search.work);
            return Ok(Progress::Yields);
        }
        let before = (self.counts(), self.bytes());
        match self.work(turn.room, turn.threads) {
            Ok(()) => Ok(Progress::Working),
            Err(Stop::NoRoom) if (self.counts(), self.bytes()) != before => Ok(Progress::Working),
            Err(Stop::NoRoom) => Ok(Progress::NeedsRoom),
            Err(Stop::NoSolution) => Ok(Progress::NoSolution),
            Err(Stop::Failed(fault)) => Err(fault),
            Err(Stop::Solved(path)) => {
                Ok(Progress::Solved(path.into_iter().map(|it| self.forward.unpack(it)).collect()))
            }
            Err(Stop::Faulty(state)) => Ok(Progress::Faulty(self.forward.unpack(state))),
        }
    }

    fn can_share_work(&self) -> bool {
        self.is_building
    }

    fn bytes(&self) -> usize {
        let tables = self.tables.as_ref().map_or(0, |(builder, it)| builder.bytes() + it.bytes());
        self.forward.packed.bytes() + tables + self.search.as_ref().map_or(0, AStar::bytes)
    }

    fn counts(&self) -> (u64, u64) {
        (self.totals.expanded, self.totals.generated)
    }

    fn lower_bound(&self) -> Decimal {
        decimal(self.totals.bound)
    }

    fn description(&self) -> String {
        match &self.tables {
            Some((_, estimates)) => format!("A* with {}", estimates.description()),
            None => "A* with pattern databases".to_owned(),
        }
    }
}
