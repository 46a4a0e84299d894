//! Grounding: from a puzzle's expressions to a [`Task`].
//!
//! Each variable begins with its start value. Every move is split into cases until it is simple, and
//! the values that it can give are added to their variables. That is repeated until no value is new.
//! Variables are taken to be independent, so the task may have states that cannot be reached.

mod cases;
mod effort;
mod encoding;
mod moves;
mod partial;
mod permuted;
#[cfg(test)]
mod tests;

use std::ops::Range;

use search_core::Deadline;

use self::cases::{Cases, Unfinished};
use self::effort::Effort;
pub(crate) use self::effort::GaveUp;
pub(crate) use self::encoding::Encoding;
use self::moves::Change;
use self::partial::{Evaluator, Value};
use self::permuted::permuted_lists;
use crate::code::{Code, Node};
use crate::puzzle::Puzzle;
use crate::task::{Goal, GroundMove, Task, ValueSet, narrow};

const MOST_CELLS: usize = 2_000;
const MOST_MOVES: usize = 50_000;
/// How many cases may be tried for one move, and for the goal.
const MOST_MOVE_TRIES: usize = 50_000;
const MOST_GOAL_TRIES: usize = 2_000;

/// A puzzle in ground form, and how its states stand for the puzzle's cells.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub(crate) task: Task,
    pub(crate) encoding: Encoding,
}

/// Takes at most `steps` steps for the moves, and as many for the goal. A step takes about 5 ns.
pub(crate) fn ground(puzzle: &Puzzle, steps: u64, deadline: &Deadline) -> Result<Ground, GaveUp> {
    if puzzle.cells.start.len() > MOST_CELLS {
        return Err(GaveUp::TooManyBits);
    }
    let (mut encoding, mut effort) = (Encoding::new(&puzzle.cells)?, Effort::new(steps, deadline));
    let cases = all_cases(puzzle, &mut encoding, &mut effort)?;
    let (mut moves, mut faults) = (Vec::new(), Vec::new());
    for (source, cases) in cases.into_iter().enumerate() {
        faults.extend(cases.faults);
        moves.extend(cases.results.into_iter().map(|(tests, Change { effects, cost, .. })| {
            GroundMove { source, tests, effects, cost }
        }));
    }
    let mut start = puzzle.cells.start.clone();
    puzzle.cells.sort(&mut start);
    let task = Task {
        sizes: encoding.sizes().collect(),
        start: encoding.encode(&start).ok_or(GaveUp::TooManyValues)?,
        goal: goal(puzzle, &encoding, &moves, steps, deadline)?,
        moves,
        faults,
        sorted: encoding.sorted.clone(),
    };
    Ok(Ground { task, encoding })
}

/// The cases of each move, once no move gives a variable a new value.
fn all_cases(
    puzzle: &Puzzle,
    encoding: &mut Encoding,
    effort: &mut Effort<'_>,
) -> Result<Vec<Cases<Change>>, GaveUp> {
    // The moves are taken in a circle. `settled` has those since the encoding last changed.
    let (mut settled, mut next, mut count) = (Vec::new(), 0, 0);
    let mut joined_distances = Vec::new();
    while settled.len() < puzzle.moves.len() {
        let step = &puzzle.moves[next];
        let should_join = |distance, are_many| are_many || joined_distances.contains(&distance);
        let mut evaluator = Evaluator::new(encoding, &puzzle.pool, effort);
        match evaluator.cases(MOST_MOVE_TRIES, should_join, |it| it.change(puzzle, step)) {
            Err(Unfinished::GaveUp(why)) => return Err(why),
            Err(Unfinished::Join(pairs)) => {
                for (cell, later_cell) in pairs {
                    encoding.join(cell, later_cell);
                    joined_distances.push(later_cell - cell);
                }
            }
            Ok(cases) if cases.results.iter().all(|(_, change)| change.missing.is_empty()) => {
                count += cases.results.len() + cases.faults.len();
                if count > MOST_MOVES {
                    return Err(GaveUp::TooManyMoves);
                }
                settled.push(cases);
                next = (next + 1) % puzzle.moves.len();
                continue;
            }
            Ok(cases) => {
                for (variable, held) in cases.results.iter().flat_map(|(_, change)| &change.missing)
                {
                    encoding.add(*variable, held)?;
                }
                encoding.require_few_bits()?;
                next = (next + 1) % puzzle.moves.len();
            }
        }
        (settled, count) = (Vec::new(), 0);
    }
    // The circle began at `next`.
    settled.rotate_right(next);
    Ok(settled)
}

/// The goal's cases. If it has too many, one case with the simple tests that every goal passes.
fn goal(
    puzzle: &Puzzle,
    encoding: &Encoding,
    moves: &[GroundMove],
    steps: u64,
    deadline: &Deadline,
) -> Result<Goal, GaveUp> {
    let node = &puzzle.goal.node;
    let mut effort = Effort::new(steps, deadline);
    let mut evaluator = Evaluator::new(encoding, &puzzle.pool, &mut effort);
    let with_items = |list: Range<usize>| (list.start, puzzle.cells.start[list].to_vec());
    evaluator.permuted =
        permuted_lists(&puzzle.cells, encoding, moves).into_iter().map(with_items).collect();
    evaluator.begin(encoding.sizes().map(ValueSet::below).collect());
    let mut labels = puzzle.label.iter().flat_map(|label| &label.fallible);
    let label_may_fail = labels.any(|part| evaluator.value(part).may_fail());
    let (mut needed, goal_may_fail) = (Vec::new(), evaluator.value(node).may_fail());
    for part in conjuncts(node) {
        let part = evaluator.value(part);
        for table in evaluator.truth(&part).conjuncts().unwrap_or_default() {
            narrow(&mut needed, evaluator.test_of(table));
        }
    }
    evaluator.effort.check()?;
    let holds = |evaluator: &mut Evaluator| {
        let is_goal: Value = evaluator.value(node);
        evaluator.require(&is_goal)
    };
    match evaluator.cases(MOST_GOAL_TRIES, |_, _| false, holds) {
        Ok(Cases { results, faults }) => Ok(Goal {
            cases: results.into_iter().map(|(tests, ())| tests).collect(),
            is_exact: true,
            may_fail: label_may_fail || !faults.is_empty(),
        }),
        Err(Unfinished::GaveUp(GaveUp::Stopped)) => Err(GaveUp::Stopped),
        Err(_) => Ok(Goal {
            cases: vec![needed],
            is_exact: false,
            may_fail: label_may_fail || goal_may_fail,
        }),
    }
}

/// The parts that `and` joins at the top of a condition.
fn conjuncts(condition: &Node) -> &[Node] {
    if let Code::And(parts) = &condition.code { parts } else { std::slice::from_ref(condition) }
}
