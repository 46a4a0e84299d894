//! A task whose states are packed into one integer, and whose moves are applied through tables.

mod effects;
mod fields;
mod selector;
mod sum;
#[cfg(test)]
mod tests;
mod word;

use self::effects::Effects;
pub(crate) use self::fields::Field;
use self::fields::{Fields, width};
use self::selector::{AnyOf, Selector};
pub(crate) use self::sum::Sum;
pub(crate) use self::word::Word;
use crate::task::Task;

/// The bits that a packed state of `task` needs.
pub(crate) fn bits(task: &Task) -> u32 {
    task.sizes.iter().copied().map(width).sum()
}

/// Tasks whose variables have the same sizes pack their states in the same way.
#[derive(Clone, Debug)]
pub(crate) struct PackedTask<W> {
    fields: Fields,
    bits: u32,
    allowed: Selector,
    effects: Effects<W>,
    faults: AnyOf<W>,
    goal: AnyOf<W>,
}

impl<W: Word> PackedTask<W> {
    /// `None` if a state does not fit in `W`.
    pub(crate) fn new(task: &Task) -> Option<Self> {
        let bits = Some(bits(task)).filter(|&bits| bits <= W::BITS)?;
        let fields = Fields::new(&task.sizes);
        let tests: Vec<_> = task.moves.iter().map(|step| step.tests.as_slice()).collect();
        Some(Self {
            bits,
            allowed: Selector::new(&fields, &task.sizes, &tests),
            effects: Effects::new(&fields, task),
            faults: AnyOf::new(&fields, &task.sizes, &task.faults),
            goal: AnyOf::new(&fields, &task.sizes, &task.goal.cases),
            fields,
        })
    }

    pub(crate) fn pack(&self, state: &[u8]) -> W {
        let values = self.fields.variables.iter().zip(state);
        values.fold(W::ZERO, |packed, (field, &value)| packed | field.place(value))
    }

    #[inline]
    pub(crate) fn unpack(&self, state: W, into: &mut [u8]) {
        for (value, field) in into.iter_mut().zip(&self.fields.variables) {
            *value = field.read(state);
        }
    }

    /// Where the variable lies in a state.
    pub(crate) fn field(&self, variable: usize) -> Field {
        self.fields.variables[variable]
    }

    #[inline(always)]
    pub(crate) fn value(&self, state: W, variable: usize) -> u8 {
        self.fields.variables[variable].read(state)
    }

    #[inline(always)]
    pub(crate) fn with_value(&self, state: W, variable: usize, value: u8) -> W {
        let field = self.fields.variables[variable];
        state & !field.bits::<W>() | field.place(value)
    }

    /// The variables in which two states differ.
    #[inline(always)]
    pub(crate) fn differences(&self, one: W, other: W) -> impl Iterator<Item = usize> {
        let mut bits: u128 = (one ^ other).into();
        std::iter::from_fn(move || {
            let variable = *self.fields.owners.get(bits.trailing_zeros() as usize)?;
            bits &= !self.fields.variables[variable].bits::<u128>();
            Some(variable)
        })
    }

    /// Tables for a sum, given what each value of each variable adds to it.
    pub(crate) fn sum(&self, terms: &[Vec<i64>]) -> Sum {
        Sum::new(&self.fields, terms)
    }

    /// Only so many of a state's lowest bits can be set.
    pub(crate) fn bits(&self) -> u32 {
        self.bits
    }

    /// Emits the index of each move that `state` allows, in order, and its child. The sorted groups of
    /// `state` must be in order, and those of the children are.
    #[inline(always)]
    pub(crate) fn children(&self, state: W, mut emit: impl FnMut(usize, W)) {
        self.allowed.each_passed(
            state,
            #[inline(always)]
            |index| emit(index, self.effects.apply(index, state)),
        );
    }

    #[inline(always)]
    pub(crate) fn has_fault(&self, state: W) -> bool {
        self.faults.is_passed(state)
    }

    /// Whether `state` passes a case of the goal.
    #[inline(always)]
    pub(crate) fn passes_goal(&self, state: W) -> bool {
        self.goal.is_passed(state)
    }

    /// The memory that the tables take.
    pub(crate) fn bytes(&self) -> usize {
        self.allowed.bytes() + self.effects.bytes() + self.faults.bytes() + self.goal.bytes()
    }
}
