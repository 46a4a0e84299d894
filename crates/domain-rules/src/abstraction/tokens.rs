//! Finds the tokens that moves carry from cell to cell.
//!
//! Variables that copy from each other form a board. If every move only rearranges the board's cells, a
//! move takes each fact to one other fact. The facts that are linked in this way describe one kind of
//! token. Its value may change on the way, as that of a burnt pancake does. Where exactly one of them
//! holds at the start, exactly one holds in every state, and it tells where that token is.

use itertools::Itertools;

use super::pairs::{Fact, Pairs, copies};
use crate::task::{Effect, GroundMove, MOST_VALUES, NewValue, Task, ValueSet};

pub(super) struct Tokens {
    /// For each variable, the lowest variable of its board.
    boards: Vec<usize>,
    /// Whether tokens take the place of each variable.
    pub(super) is_cell: Vec<bool>,
    /// The facts of each token, in the order of the tokens' values.
    pub(super) facts: Vec<Vec<Fact>>,
}

/// Disjoint sets, each known by its lowest member.
struct Sets(Vec<usize>);

impl Sets {
    fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other);
    }
}

/// The fact that an effect makes true, if the variable that it reads had the value `old`.
pub(super) fn result(effect: &Effect, old: u8) -> Fact {
    match &effect.value {
        NewValue::Constant(value) => (effect.variable, *value),
        NewValue::From { table, .. } => (effect.variable, table[usize::from(old)]),
    }
}

impl Tokens {
    pub(super) fn new(task: &Task, pairs: &Pairs) -> Self {
        let count = task.sizes.len();
        let mut boards = Sets::new(count);
        task.moves.iter().flat_map(copies).for_each(|(from, to)| boards.join(from, to));
        let boards = (0..count).map(|variable| boards.find(variable)).collect_vec();
        let cells = boards.iter().copied().counts();
        let mut is_permuted = (0..count).map(|it| cells.get(&it) > Some(&1)).collect_vec();
        let mut tokens = Self { boards, is_cell: vec![false; count], facts: Vec::new() };
        if !is_permuted.contains(&true) {
            return tokens;
        }

        let number = |(variable, value): Fact| variable * MOST_VALUES + usize::from(value);
        let mut kinds = Sets::new(count * MOST_VALUES);
        for step in &task.moves {
            let Some(allowed) = pairs.allowed(&step.tests) else { continue };
            for (cell, carrier) in tokens.carriers(step, &allowed) {
                let Some(effect) = carrier else {
                    is_permuted[tokens.boards[cell]] = false;
                    continue;
                };
                for old in allowed[cell].iter() {
                    kinds.join(number((cell, old)), number(result(effect, old)));
                }
            }
        }

        for board in (0..count).filter(|&board| is_permuted[board]) {
            let cells = tokens.boards.iter().positions(|&it| it == board).collect_vec();
            let facts = cells.iter().flat_map(|&it| pairs.values[it].iter().map(move |v| (it, v)));
            let is_unique = |facts: &Vec<Fact>| {
                let held = facts.iter().filter(|&&(cell, value)| task.start[cell] == value);
                held.count() == 1 && facts.len() <= MOST_VALUES
            };
            let by_kind = facts.into_group_map_by(|&fact| kinds.find(number(fact)));
            let unique = by_kind.into_values().filter(is_unique).sorted().collect_vec();
            if 2 * unique.len() >= cells.len() {
                for &cell in &cells {
                    tokens.is_cell[cell] = true;
                }
                tokens.facts.extend(unique);
            }
        }
        tokens
    }

    /// Each variable that the move writes, with the effect that takes its old value to a new place.
    ///
    /// If each of a board's variables has one, they are all different, and the move rearranges the board.
    /// A constant counts if the variable is known to hold it, like the blank of a tile puzzle.
    pub(super) fn carriers<'a>(
        &self,
        step: &'a GroundMove,
        allowed: &[ValueSet],
    ) -> Vec<(usize, Option<&'a Effect>)> {
        let mut unused = step.effects.iter().collect_vec();
        let mut carrier = |cell: usize| {
            let reads = |it: &&Effect| matches!(it.value, NewValue::From { variable, .. } if variable == cell);
            let repeats = |it: &&Effect| {
                self.boards[it.variable] == self.boards[cell]
                    && allowed[cell].only().is_some_and(|old| it.value == NewValue::Constant(old))
            };
            let place = unused.iter().position(reads).or_else(|| unused.iter().position(repeats));
            place.map(|place| unused.remove(place))
        };
        step.effects.iter().map(|effect| (effect.variable, carrier(effect.variable))).collect()
    }

    /// Whether the variable only repeats where some token is.
    pub(super) fn is_mirror(&self, variable: usize, pairs: &Pairs) -> bool {
        let values = pairs.values[variable];
        let only_value = |&fact: &Fact| {
            let possible =
                values.iter().filter(|&it| pairs.can_hold_together(fact, (variable, it)));
            possible.exactly_one().ok()
        };
        let mirrors = |token: &Vec<Fact>| {
            token.len() == values.len()
                && token.iter().map(only_value).collect::<Option<ValueSet>>() == Some(values)
        };
        self.facts.iter().any(mirrors)
    }
}
