//! A puzzle in ground form. Every pass after grounding reads this form, and some rewrite it.
//!
//! A state gives each variable a value, and the values of a variable are numbered from 0. A move tests
//! single variables, and each new value is a constant or depends on one variable.

use search_core::Decimal;

/// A variable has at most this many values, so that one fits in a byte.
pub(crate) const MOST_VALUES: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Task {
    /// The number of values of each variable. It may be 1.
    pub(crate) sizes: Vec<usize>,
    pub(crate) start: Vec<u8>,
    /// In the order of their sources. No state allows two moves that have the same source, unless a
    /// pass says otherwise.
    pub(crate) moves: Vec<GroundMove>,
    /// Where all the tests of one item hold, the evaluator ends the run with an error.
    pub(crate) faults: Vec<Vec<Test>>,
    pub(crate) goal: Goal,
    /// Groups of variables that have the same values. After a move's effects, the values of each group
    /// are sorted, lowest first. They come from `unordered`.
    pub(crate) sorted: Vec<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GroundMove {
    /// The index of the puzzle's move of which this is one case.
    pub(crate) source: usize,
    /// At most one for each variable, in the order of the variables. They include `legal` for the child.
    pub(crate) tests: Vec<Test>,
    /// Likewise. They all read the state before the move.
    pub(crate) effects: Vec<Effect>,
    pub(crate) cost: Decimal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Test {
    pub(crate) variable: usize,
    pub(crate) values: ValueSet,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Effect {
    pub(crate) variable: usize,
    pub(crate) value: NewValue,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum NewValue {
    Constant(u8),
    /// The table has an entry for each value of the variable. It is 0 for those that the tests forbid.
    From {
        variable: usize,
        table: Box<[u8]>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    /// Every goal state that can be reached passes all the tests of one case. No state passes two cases.
    pub(crate) cases: Vec<Vec<Test>>,
    /// Whether every state that passes a case is a goal. If not, the evaluator must be asked.
    pub(crate) is_exact: bool,
    /// Whether `goal` or `label` may fail in some state. Only the evaluator can report that.
    pub(crate) may_fail: bool,
}

/// Whether `state` passes all of `tests`.
pub(crate) fn passes(tests: &[Test], state: &[u8]) -> bool {
    tests.iter().all(|test| test.values.contains(state[test.variable]))
}

/// Adds a test to a list that is in the order of the variables.
pub(crate) fn narrow(tests: &mut Vec<Test>, test: Test) {
    match tests.binary_search_by_key(&test.variable, |old| old.variable) {
        Ok(place) => tests[place].values = tests[place].values.and(test.values),
        Err(place) => tests.insert(place, test),
    }
}

impl Task {
    /// The values of `variable` that `tests` allow.
    pub(crate) fn allowed(&self, tests: &[Test], variable: usize) -> ValueSet {
        let test = tests.iter().find(|test| test.variable == variable);
        test.map_or_else(|| ValueSet::below(self.sizes[variable]), |test| test.values)
    }

    /// The child by one move, if its tests hold. This is the definition that faster forms are tested against.
    pub(crate) fn child(&self, state: &[u8], step: &GroundMove) -> Option<Vec<u8>> {
        if !passes(&step.tests, state) {
            return None;
        }
        let mut child = state.to_vec();
        for effect in &step.effects {
            child[effect.variable] = match &effect.value {
                NewValue::Constant(value) => *value,
                NewValue::From { variable, table } => table[usize::from(state[*variable])],
            };
        }
        self.sort(&mut child);
        Some(child)
    }

    pub(crate) fn sort(&self, state: &mut [u8]) {
        for group in &self.sorted {
            let mut values: Vec<_> = group.iter().map(|&member| state[member]).collect();
            values.sort_unstable();
            group.iter().zip(values).for_each(|(&member, value)| state[member] = value);
        }
    }
}

/// Some values of one variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ValueSet([u64; 4]);

impl ValueSet {
    /// The values from 0 to `size - 1`.
    pub(crate) fn below(size: usize) -> Self {
        Self(std::array::from_fn(|word| match size.saturating_sub(64 * word) {
            bits @ 0..64 => (1 << bits) - 1,
            _ => u64::MAX,
        }))
    }

    pub(crate) fn of(value: u8) -> Self {
        Self::from_iter([value])
    }

    pub(crate) fn contains(self, value: u8) -> bool {
        self.0[usize::from(value / 64)] >> (value % 64) & 1 == 1
    }

    pub(crate) fn insert(&mut self, value: u8) {
        self.0[usize::from(value / 64)] |= 1 << (value % 64);
    }

    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == [0; 4]
    }

    /// Its value, if it has exactly one.
    pub(crate) fn only(self) -> Option<u8> {
        self.iter().next().filter(|_| self.len() == 1)
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// Its values, lowest first.
    pub(crate) fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let (word, bits) = (0..4).zip(&mut self.0).find(|(_, bits)| **bits != 0)?;
            let value = 64 * word + bits.trailing_zeros();
            *bits &= *bits - 1;
            u8::try_from(value).ok()
        })
    }
}

impl FromIterator<u8> for ValueSet {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        let mut set = Self::default();
        values.into_iter().for_each(|value| set.insert(value));
        set
    }
}
