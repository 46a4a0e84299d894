//! Finds the moves that a breadth-first search need not try after a given move.
//!
//! Breadth-first search tries the moves in order. So the path by which it first reaches a state is, among
//! the shortest paths, the first in dictionary order. That path never contains two moves in a row that
//! undo each other, that one move can replace, or that give the same state in the other order when that
//! order comes first. Skipping any such pairs changes neither the states reached nor their order.

use crate::auto::search::Room;
use crate::task::{GroundMove, NewValue, Task, ValueSet};

/// With more moves than this, the table of pairs would be too large.
const MOST_MOVES: usize = 4096;

/// The search must generate this many children to pay for one comparison of two sequences of moves.
/// Short searches then lose little time here.
const PRICE: u64 = 100;

pub(super) struct Redundant {
    /// For each last move, a row with a bit for each move, which is set if the move is worth trying.
    /// The last row has all its bits set. It is the only row until the study begins.
    rows: Vec<u64>,
    row_len: usize,
    /// For each move, the variables that it uses and those that it changes, numbered modulo 128.
    variables: Vec<(u128, u128)>,
    /// The rows are studied twice: first quickly, and then in full.
    studied: usize,
    spent: u64,
}

impl Redundant {
    pub(super) fn new(task: &Task) -> Self {
        let row_len = task.moves.len().div_ceil(64);
        let rows = vec![u64::MAX; row_len];
        Self { rows, row_len, variables: Vec::new(), studied: 0, spent: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.rows) + size_of_val(&*self.variables)
    }

    /// A bit for each move that is worth trying after `last`.
    #[inline(always)]
    pub(super) fn useful_after(&self, last: usize) -> &[u64] {
        &self.rows[last.min(self.variables.len()) * self.row_len..][..self.row_len]
    }

    /// Studies as many pairs as the children that were generated so far pay for.
    pub(super) fn study(&mut self, task: &Task, generated: u64, room: &mut Room) {
        let moves = task.moves.len();
        if moves > MOST_MOVES || !task.sorted.is_empty() {
            return;
        }
        if self.variables.is_empty() {
            let words = (moves + 1) * self.row_len;
            let bytes = words * size_of::<u64>() + moves * size_of::<(u128, u128)>();
            if generated < words as u64 || room.take(bytes).is_err() {
                return;
            }
            self.rows = vec![u64::MAX; words];
            self.variables = task.moves.iter().map(variables).collect();
        }
        while self.studied < 2 * moves && self.spent < generated && room.has_time() {
            let (first, in_full) = (self.studied % moves, self.studied >= moves);
            let mut comparisons = 0;
            for second in 0..moves {
                let (word, bit) = (first * self.row_len + second / 64, 1 << (second % 64));
                let is_redundant = if self.are_independent(first, second) {
                    second < first
                } else {
                    in_full && self.is_redundant(task, first, second, &mut comparisons)
                };
                if is_redundant {
                    self.rows[word] &= !bit;
                }
            }
            self.studied += 1;
            self.spent += moves as u64 + PRICE * comparisons as u64;
            room.count_work(moves + 20 * comparisons);
        }
    }

    fn are_independent(&self, first: usize, second: usize) -> bool {
        let [(first_uses, first_changes), (second_uses, second_changes)] =
            [self.variables[first], self.variables[second]];
        first_uses & second_changes == 0 && second_uses & first_changes == 0
    }

    fn is_redundant(&self, task: &Task, first: usize, second: usize, count: &mut usize) -> bool {
        let pair = [&task.moves[first], &task.moves[second]];
        *count += 1;
        let Some(states) = allowed(task, &pair) else { return false };
        let mut is_replaced_by = |other: &[&GroundMove]| {
            *count += 1;
            has_same_result(&pair, other, &states)
                && allowed(task, other).is_some_and(|others| {
                    states
                        .iter()
                        .zip(others)
                        .all(|(values, other)| values.without(other).is_empty())
                })
        };
        if second < first && is_replaced_by(&[pair[1], pair[0]]) {
            return true;
        }
        let changes = self.variables[first].1;
        let mut similar = task.moves.iter().zip(&self.variables).filter(|(_, it)| it.1 == changes);
        self.variables[second].1 == changes
            && (is_replaced_by(&[]) || similar.any(|(single, _)| is_replaced_by(&[single])))
    }
}

fn variables(step: &GroundMove) -> (u128, u128) {
    let bit = |variable: usize| 1_u128 << (variable % 128);
    let mut uses = step.tests.iter().fold(0, |bits, test| bits | bit(test.variable));
    let mut changes = 0;
    for effect in &step.effects {
        changes |= bit(effect.variable);
        if let NewValue::From { variable, .. } = effect.value {
            uses |= bit(variable);
        }
    }
    (uses | changes, changes)
}

/// The value of a variable after at most two moves, as a function of one variable before them.
struct Formula<'a> {
    variable: usize,
    effects: [Option<&'a NewValue>; 2],
}

impl<'a> Formula<'a> {
    fn new(steps: &[&'a GroundMove], mut variable: usize) -> Self {
        let mut effects = [None; 2];
        for (step, found) in steps.iter().zip(&mut effects).rev() {
            let place = step.effects.binary_search_by_key(&variable, |effect| effect.variable);
            *found = place.ok().map(|place| &step.effects[place].value);
            if let Some(NewValue::From { variable: source, .. }) = found {
                variable = *source;
            }
        }
        Self { variable, effects }
    }

    fn at(&self, value: u8) -> u8 {
        self.effects.iter().flatten().fold(value, |value, effect| match effect {
            NewValue::Constant(constant) => *constant,
            NewValue::From { table, .. } => table[usize::from(value)],
        })
    }
}

/// For each variable, the values that let the moves be made in a row. `None` if no state does.
fn allowed(task: &Task, steps: &[&GroundMove]) -> Option<Vec<ValueSet>> {
    let mut states: Vec<_> = task.sizes.iter().map(|&size| ValueSet::below(size)).collect();
    for (made, step) in steps.iter().enumerate() {
        for test in &step.tests {
            let formula = Formula::new(&steps[..made], test.variable);
            let values = &mut states[formula.variable];
            *values = match formula.effects {
                [None, None] => values.and(test.values),
                _ => values.iter().filter(|&old| test.values.contains(formula.at(old))).collect(),
            };
            if values.is_empty() {
                return None;
            }
        }
    }
    Some(states)
}

/// Whether the effects of two sequences of moves agree in all of `states`.
fn has_same_result(one: &[&GroundMove], other: &[&GroundMove], states: &[ValueSet]) -> bool {
    one.iter().chain(other).flat_map(|step| &step.effects).all(|effect| {
        let [one, other] = [one, other].map(|steps| Formula::new(steps, effect.variable));
        if one.variable == other.variable {
            return states[one.variable].iter().all(|old| one.at(old) == other.at(old));
        }
        let results = |it: &Formula| states[it.variable].iter().map(|old| it.at(old)).collect();
        let results: [ValueSet; 2] = [&one, &other].map(results);
        results[0] == results[1] && results[0].len() == 1
    })
}
