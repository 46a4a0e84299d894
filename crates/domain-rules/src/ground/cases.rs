//! Splits the states into cases, until a move or a condition is simple in each of them.

use itertools::Itertools;

use super::effort::GaveUp;
use super::partial::{Evaluator, Table, Value};
use crate::task::{Test, ValueSet, narrow};

/// So many pairs of cells, the same distance apart, show that the rules test such cells together.
const PAIRS_TO_JOIN: usize = 3;

/// Why a case has no simple result.
pub(super) enum Blocked {
    /// A condition is false in all its states.
    Never,
    /// The evaluator gives an error in all its states.
    Fails,
    /// A condition holds in just the states that pass these tests.
    Narrow(Vec<Table>),
    /// The evaluator's obstacles say what to split on.
    Split,
}

/// Why the cases were not finished.
pub(super) enum Unfinished {
    /// Each of these pairs of cells should first become one variable.
    Join(Vec<(usize, usize)>),
    GaveUp(GaveUp),
}

impl From<GaveUp> for Unfinished {
    fn from(why: GaveUp) -> Self {
        Self::GaveUp(why)
    }
}

/// No state is in two cases.
pub(super) struct Cases<T> {
    pub(super) results: Vec<(Vec<Test>, T)>,
    pub(super) faults: Vec<Vec<Test>>,
}

impl Evaluator<'_, '_> {
    /// Goes on only in the states where `condition` holds.
    pub(super) fn require(&mut self, condition: &Value) -> Result<(), Blocked> {
        match self.truth(condition) {
            Value::Known(0) => Err(Blocked::Never),
            Value::Known(_) => Ok(()),
            truth => Err(match truth.conjuncts() {
                Some(tests) => Blocked::Narrow(tests.to_vec()),
                None => self.split_on(&truth),
            }),
        }
    }

    pub(super) fn known(&mut self, value: &Value) -> Result<i64, Blocked> {
        if let Value::Known(value) = value { Ok(*value) } else { Err(self.split_on(value)) }
    }

    pub(super) fn require_success(&mut self, value: &Value) -> Result<(), Blocked> {
        if value.may_fail() { Err(self.blocked_by_failure(value).into()) } else { Ok(()) }
    }

    pub(super) fn split_on(&mut self, value: &Value) -> Blocked {
        self.blocked_by(value).into()
    }

    /// Does `work` in ever smaller cases, until it has a result in each. It makes at most `most` tries.
    /// `should_join` is asked whether to join a pair of cells that is the given distance apart.
    pub(super) fn cases<T>(
        &mut self,
        most: usize,
        should_join: impl Fn(usize, bool) -> bool,
        mut work: impl FnMut(&mut Self) -> Result<T, Blocked>,
    ) -> Result<Cases<T>, Unfinished> {
        let whole = self.encoding.sizes().map(ValueSet::below).collect_vec();
        let mut cases = Cases { results: Vec::new(), faults: Vec::new() };
        let mut waiting = vec![Vec::<Test>::new()];
        for _ in 0..most {
            let Some(mut tests) = waiting.pop() else { return Ok(cases) };
            let mut allowed = whole.clone();
            for test in &tests {
                allowed[test.variable] = test.values;
            }
            self.begin(allowed);
            let result = work(self);
            self.effort.check()?;
            match result {
                Ok(result) => cases.results.push((tests, result)),
                Err(Blocked::Never) => {}
                Err(Blocked::Fails) => cases.faults.push(tests),
                Err(Blocked::Narrow(tables)) => {
                    for table in &tables {
                        narrow(&mut tests, self.test_of(table));
                    }
                    waiting.push(tests);
                }
                Err(Blocked::Split) => {
                    self.require_no_join(&should_join)?;
                    for part in self.parts().ok_or(GaveUp::TooManyMoves)?.into_iter().rev() {
                        let mut tests = tests.clone();
                        self.effort.spend(4 * tests.len());
                        narrow(&mut tests, part);
                        waiting.push(tests);
                    }
                }
            }
        }
        if waiting.is_empty() { Ok(cases) } else { Err(GaveUp::TooManyMoves.into()) }
    }

    /// The test that passes where a table of 0 and 1 gives 1.
    pub(super) fn test_of(&self, table: &Table) -> Test {
        let entries = self.allowed[table.variable].iter().zip(table.entries.iter());
        let values = entries.filter(|(_, entry)| **entry == Some(1)).map(|(value, _)| value);
        Test { variable: table.variable, values: values.collect() }
    }

    /// Picks the variable that is the greatest obstacle, and groups the values that its tables treat alike.
    fn parts(&mut self) -> Option<Vec<Test>> {
        let mut weights = vec![0_u32; self.allowed.len()];
        for (table, weight) in &self.obstacles {
            weights[table.variable] = weights[table.variable].saturating_add(*weight);
        }
        let heaviest = *weights.iter().max().filter(|&&weight| weight > 0)?;
        let candidates = weights.iter().positions(|&weight| weight == heaviest);
        let variable = candidates.min_by_key(|&variable| self.allowed[variable].len())?;
        let tables = self.obstacles.iter().map(|(table, _)| table);
        let tables = tables.filter(|table| table.variable == variable).collect_vec();
        let entries = |place: usize| tables.iter().map(move |table| table.entries[place]);
        let values = self.allowed[variable].iter().enumerate();
        let values =
            values.sorted_by(|one, other| entries(one.0).cmp(entries(other.0))).collect_vec();
        self.effort.spend(values.len() * (8 + tables.len()));
        let alike = values.chunk_by(|one, other| entries(one.0).eq(entries(other.0)));
        Some(
            alike
                .map(|part| Test { variable, values: part.iter().map(|it| it.1).collect() })
                .collect(),
        )
    }

    /// A condition on the row and the column of each of n pieces would split into 2ⁿ cases or more. With
    /// one variable for each piece, it is a list of tests.
    fn require_no_join(&self, should_join: impl Fn(usize, bool) -> bool) -> Result<(), Unfinished> {
        let cell = |variable: usize| self.encoding.variables[variable].cells[0];
        let pairs =
            self.pairs.iter().unique().filter(|&&(one, other)| self.encoding.can_join(one, other));
        let by_distance =
            pairs.map(|&(one, other)| (cell(one), cell(other))).into_group_map_by(|it| it.1 - it.0);
        for (distance, pairs) in by_distance.into_iter().sorted() {
            let are_apart = pairs.iter().flat_map(|&(one, other)| [one, other]).all_unique();
            if are_apart && should_join(distance, pairs.len() >= PAIRS_TO_JOIN) {
                return Err(Unfinished::Join(pairs));
            }
        }
        Ok(())
    }
}

/// What an operation that was blocked means for the case.
impl From<Value> for Blocked {
    fn from(value: Value) -> Self {
        if matches!(value, Value::Fails) { Self::Fails } else { Self::Split }
    }
}
