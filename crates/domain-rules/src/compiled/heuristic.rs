//! Finds the heuristics that are a sum of terms which each read one cell, as the Manhattan distance is.

use search_core::Deadline;

use crate::code::{Code, Node};
use crate::ground::Encoding;
use crate::parts::Quantity;
use crate::puzzle::Puzzle;

/// A term that takes more steps than this is left to the evaluator.
const TERM_STEPS: u64 = 200;

/// For each variable, what each of its values adds to the heuristic. `None` if the heuristic has another
/// form, or if a term may fail or is so large that the sum could overflow.
pub(super) fn terms(puzzle: &Puzzle, encoding: &Encoding) -> Option<Vec<Vec<i64>>> {
    let Quantity::Computed(rule) = &puzzle.heuristic else { return None };
    let mut sums: Vec<_> = encoding.variables.iter().map(|it| vec![0; it.values.len()]).collect();
    let mut waiting = vec![&rule.node];
    while let Some(term) = waiting.pop() {
        let cell = match &term.code {
            Code::Sum(terms) => {
                waiting.extend(terms);
                continue;
            }
            Code::Table(table) => table.slot,
            Code::Slot(cell) => *cell,
            Code::Constant(_) => 0,
            _ => return None,
        };
        let &(variable, place) = encoding.homes.get(cell)?;
        for (sum, held) in sums[variable].iter_mut().zip(&encoding.variables[variable].values) {
            *sum += i64::from(value(puzzle, term, cell, held[place])?);
        }
    }
    Some(sums)
}

fn value(puzzle: &Puzzle, term: &Node, cell: usize, held: i64) -> Option<i32> {
    let write = |cells: &mut [i64]| cells[cell] = held;
    puzzle.enter(write, &Deadline::default(), |machine| {
        machine.memory.allow(TERM_STEPS);
        i32::try_from(machine.value(term).ok()?).ok()
    })
}
