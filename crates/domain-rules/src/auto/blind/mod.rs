//! The best search without a heuristic: breadth-first or uniform-cost, from both ends where possible.

mod breadth_first;
mod breadth_first_side;
mod ends;
mod reached;
mod redundant;
mod shared_layer;
#[cfg(test)]
mod tests;
mod tree;
mod uniform_cost;
mod uniform_cost_side;

use search_core::{Decimal, Fault};

use self::breadth_first::BreadthFirst;
use self::uniform_cost::UniformCost;
use super::method::{IsGoal, Method, Progress, Turn};
use super::search::{Backward, Forward, Key, Room, Search, Stop};
use crate::packed::{PackedTask, bits};
use crate::reverse::{goal_states, reversed};
use crate::task::Task;

/// With more goal states than this, the search only goes forward.
const MOST_GOALS: usize = 10_000;

/// How many states the evaluator is asked about in one turn.
const GOAL_TESTS_A_TURN: usize = 256;

/// A search takes no more threads than it has this much room for.
const BYTES_A_THREAD: usize = 32 << 20;

/// `None` if a state does not fit 128 bits.
pub(super) fn method<'a>(task: &'a Task, is_goal: IsGoal<'a>) -> Option<Box<dyn Method + 'a>> {
    if bits(task) <= u64::BITS {
        Some(Box::new(Blind::<u64>::new(task, is_goal, MOST_GOALS)?))
    } else {
        Some(Box::new(Blind::<u128>::new(task, is_goal, MOST_GOALS)?))
    }
}

struct Blind<'a, W: Key> {
    forward: Forward<'a, W>,
    backward: Option<Backward<W>>,
    /// States that pass a case of the goal, and that the evaluator has not yet been asked about.
    possible_goals: Vec<W>,
    /// The cost of every move, if they all cost the same.
    only_cost: Option<Decimal>,
    /// It starts when the goal states are known.
    search: Option<Box<dyn Search<W>>>,
}

impl<'a, W: Key> Blind<'a, W> {
    fn new(task: &'a Task, is_goal: IsGoal<'a>, most_goals: usize) -> Option<Self> {
        let forward = Forward { task, packed: PackedTask::new(task)?, is_goal };
        let mut backward = goal_states(task, most_goals).and_then(|goals| {
            let task = reversed(task)?;
            let packed = PackedTask::new(&task)?;
            let goals = goals.iter().map(|goal| packed.pack(goal)).collect();
            Some(Backward::new(task, packed, goals))
        });
        let possible_goals = match &mut backward {
            Some(backward) if !task.goal.is_exact => std::mem::take(&mut backward.goals),
            _ => Vec::new(),
        };
        let first_cost = task.moves.first().map_or(Decimal::ONE, |step| step.cost);
        let only_cost = task.moves.iter().all(|step| step.cost == first_cost).then_some(first_cost);
        Some(Self { forward, backward, possible_goals, only_cost, search: None })
    }

    fn test_possible_goals(&mut self, room: &mut Room) -> Result<(), Stop<W>> {
        let Some(backward) = &mut self.backward else { return Ok(()) };
        let count = self.possible_goals.len().min(GOAL_TESTS_A_TURN);
        room.reserve(&mut backward.goals, count)?;
        for state in self.possible_goals.split_off(self.possible_goals.len() - count) {
            match self.forward.is_goal(state) {
                Ok(true) => backward.goals.push(state),
                Ok(false) => {}
                // The error counts only if the state can be reached. The forward search will tell.
                Err(_) => {
                    (self.backward, self.possible_goals) = (None, Vec::new());
                    break;
                }
            }
        }
        Ok(())
    }

    fn start(&self, room: &mut Room) -> Result<Box<dyn Search<W>>, Stop<W>> {
        let (forward, backward) = (&self.forward, self.backward.as_ref());
        Ok(match self.only_cost {
            Some(cost) => Box::new(BreadthFirst::new(forward, backward, cost, room)?),
            None => Box::new(UniformCost::new(forward, backward, room)?),
        })
    }

    fn work(&mut self, room: &mut Room, threads: usize) -> Result<(), Stop<W>> {
        let (forward, backward) = (&self.forward, self.backward.as_ref());
        match &mut self.search {
            Some(search) => {
                if threads > 1 && search.work_on_threads(forward, backward, room, threads)? {
                    return Ok(());
                }
                search.work(forward, backward, room)
            }
            None if self.possible_goals.is_empty() => {
                self.search = Some(self.start(room)?);
                Ok(())
            }
            None => self.test_possible_goals(room),
        }
    }

    /// The backward search does not look for faults, so the path may lead through one.
    fn solved(&self, path: &[W]) -> Progress {
        let expanded = path.split_last().map_or(path, |(_, expanded)| expanded);
        match expanded.iter().find(|&&state| self.forward.packed.has_fault(state)) {
            Some(&state) => Progress::Faulty(self.forward.unpack(state)),
            None => Progress::Solved(path.iter().map(|&it| self.forward.unpack(it)).collect()),
        }
    }
}

impl<W: Key> Method for Blind<'_, W> {
    fn turn(&mut self, turn: &Turn) -> Result<Progress, Fault> {
        let before = self.counts();
        let threads = turn.threads.min(turn.room / BYTES_A_THREAD);
        match self.work(&mut Room::new(turn.room), threads) {
            Ok(()) => Ok(Progress::Working),
            Err(Stop::NoRoom) if self.counts() != before => Ok(Progress::Working),
            Err(Stop::NoRoom) => Ok(Progress::NeedsRoom),
            Err(Stop::NoSolution) => Ok(Progress::NoSolution),
            Err(Stop::Failed(fault)) => Err(fault),
            Err(Stop::Solved(path)) => Ok(self.solved(&path)),
            Err(Stop::Faulty(state)) => Ok(Progress::Faulty(self.forward.unpack(state))),
        }
    }

    fn can_share_work(&self) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        self.forward.packed.bytes()
            + self.backward.as_ref().map_or(0, Backward::bytes)
            + self.possible_goals.capacity() * size_of::<W>()
            + self.search.as_ref().map_or(0, |search| search.bytes())
    }

    fn counts(&self) -> (u64, u64) {
        self.search.as_ref().map_or((0, 0), |search| search.counts())
    }

    fn lower_bound(&self) -> Decimal {
        self.search.as_ref().map_or(Decimal::ZERO, |search| search.lower_bound())
    }

    fn description(&self) -> String {
        let order = if self.only_cost.is_some() { "breadth-first" } else { "uniform-cost" };
        let ends = if self.backward.is_some() { " from both ends" } else { "" };
        format!("{order} search{ends}")
    }
}
