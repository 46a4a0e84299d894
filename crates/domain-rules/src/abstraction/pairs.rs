//! Which pairs of facts can hold together in a state that can be reached.
//!
//! A fact says that one variable has one value. Beginning with the pairs of the start, each move adds the
//! pairs that it may lead to, until none is new. A pair that is never added is proved impossible.

use itertools::Itertools;

use crate::task::{GroundMove, NewValue, Task, Test, ValueSet};

/// A variable of the task, and one of its values.
pub(super) type Fact = (usize, u8);

/// Limits on the work. Tasks that may have tokens get more, since some are found only with pairs.
const MOST_WORK: usize = 2_000_000;
const MOST_WORK_FOR_TOKENS: usize = 30_000_000;
const MOST_SETS: usize = 100_000;

pub(super) struct Pairs {
    /// The values that each variable may take.
    pub(super) values: Vec<ValueSet>,
    /// For each fact, the values that each variable may have beside it. Empty if nothing is known.
    beside: Vec<Vec<Vec<ValueSet>>>,
}

/// For each effect that reads another variable: that variable, and the one that it writes.
pub(super) fn copies(step: &GroundMove) -> impl Iterator<Item = (usize, usize)> {
    step.effects.iter().filter_map(|effect| match effect.value {
        NewValue::From { variable, .. } if variable != effect.variable => {
            Some((variable, effect.variable))
        }
        _ => None,
    })
}

fn reads_each_once(step: &GroundMove) -> bool {
    let mut read = step.effects.iter().filter_map(|effect| match effect.value {
        NewValue::From { variable, .. } => Some(variable),
        NewValue::Constant(_) => None,
    });
    read.all_unique()
}

impl Pairs {
    pub(super) fn new(task: &Task) -> Self {
        Self::find(task).unwrap_or_else(|| Self {
            values: task.sizes.iter().map(|&size| ValueSet::below(size)).collect(),
            beside: Vec::new(),
        })
    }

    fn find(task: &Task) -> Option<Self> {
        let count = task.sizes.len();
        let has_copies = task.moves.iter().any(|step| copies(step).next().is_some());
        let mut left = if has_copies && task.moves.iter().all(reads_each_once) {
            MOST_WORK_FOR_TOKENS
        } else {
            MOST_WORK
        };
        if count * task.sizes.iter().sum::<usize>() > MOST_SETS {
            return None;
        }
        let nothing = vec![ValueSet::default(); count];
        let beside = task.sizes.iter().map(|&size| vec![nothing.clone(); size]).collect();
        let mut pairs = Self { values: nothing, beside };
        let start = task.start.iter().map(|&value| ValueSet::of(value)).collect_vec();
        for (variable, &value) in task.start.iter().enumerate() {
            pairs.add((variable, value), &start);
        }
        loop {
            let mut has_grown = false;
            for step in &task.moves {
                let tested: usize = step.tests.iter().map(|test| test.values.len()).sum();
                let mut work = (1 + tested) * count;
                if let Some(allowed) = pairs.allowed(&step.tests) {
                    has_grown |= pairs.add_results(step, &allowed, &mut work);
                }
                left = left.checked_sub(work)?;
            }
            if !has_grown {
                return Some(pairs);
            }
        }
    }

    /// Returns whether a pair was new.
    fn add_results(&mut self, step: &GroundMove, allowed: &[ValueSet], work: &mut usize) -> bool {
        let mut has_grown = false;
        let mut add = |pairs: &mut Self, fact: Fact, before: &[ValueSet]| {
            let mut after = before.to_vec();
            for effect in &step.effects {
                after[effect.variable] = match &effect.value {
                    NewValue::Constant(value) => ValueSet::of(*value),
                    NewValue::From { variable, table } => {
                        *work += table.len();
                        before[*variable].iter().map(|old| table[usize::from(old)]).collect()
                    }
                };
            }
            after[fact.0] = ValueSet::of(fact.1);
            *work += 2 * before.len();
            has_grown |= pairs.add(fact, &after);
        };
        for effect in &step.effects {
            match &effect.value {
                NewValue::Constant(value) => add(self, (effect.variable, *value), allowed),
                NewValue::From { variable, table } => {
                    for old in allowed[*variable].iter() {
                        let beside = self.beside[*variable][usize::from(old)].iter().zip(allowed);
                        let before = beside.map(|(one, other)| one.and(*other)).collect_vec();
                        add(self, (effect.variable, table[usize::from(old)]), &before);
                    }
                }
            }
        }
        has_grown
    }

    fn add(&mut self, (variable, value): Fact, others: &[ValueSet]) -> bool {
        let mut has_grown = false;
        self.values[variable].insert(value);
        for (other, values) in others.iter().enumerate() {
            for new in values.without(self.beside[variable][usize::from(value)][other]).iter() {
                self.beside[variable][usize::from(value)][other].insert(new);
                self.beside[other][usize::from(new)][variable].insert(value);
                has_grown = true;
            }
        }
        has_grown
    }

    /// The values that each variable may have where the tests hold. `None` if they never hold.
    pub(super) fn allowed(&self, tests: &[Test]) -> Option<Vec<ValueSet>> {
        let mut allowed = self.values.clone();
        for test in tests {
            allowed[test.variable] = allowed[test.variable].and(test.values);
        }
        for test in tests {
            let Some(rows) = self.beside.get(test.variable) else { break };
            let mut possible = vec![ValueSet::default(); allowed.len()];
            for value in allowed[test.variable].iter() {
                let beside = possible.iter_mut().zip(&rows[usize::from(value)]);
                beside.for_each(|(values, more)| *values = values.or(*more));
            }
            allowed.iter_mut().zip(possible).for_each(|(values, it)| *values = values.and(it));
        }
        allowed.iter().all(|values| !values.is_empty()).then_some(allowed)
    }

    pub(super) fn can_hold_together(&self, (variable, value): Fact, other: Fact) -> bool {
        match self.beside.get(variable) {
            Some(rows) => rows[usize::from(value)][other.0].contains(other.1),
            None => variable != other.0 || value == other.1,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.beside.iter().flatten().map(|row| size_of_val(row) + size_of_val(&**row)).sum()
    }
}
