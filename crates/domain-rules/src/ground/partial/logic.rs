//! `and`, `or` and `if`, which keep conditions in the form of tests on single variables where they can.

use super::Evaluator;
use super::value::{Reads, Table, Value};
use crate::code::{Node, Unary};

impl Evaluator<'_, '_> {
    pub(in crate::ground) fn truth(&mut self, value: &Value) -> Value {
        self.unary(Unary::Truth, value)
    }

    pub(super) fn not(&mut self, value: &Value) -> Value {
        self.unary(Unary::Not, value)
    }

    /// The first operand whose truth is `wanted`, or else the last.
    pub(super) fn until(&mut self, wanted: bool, operands: &[Node]) -> Value {
        let mut result = Value::Known((!wanted).into());
        for operand in operands {
            if is_decided(wanted, &result) {
                break;
            }
            let next = self.value(operand);
            result = if wanted { self.or(&result, &next) } else { self.and(&result, &next) };
        }
        result
    }

    pub(super) fn conditional(&mut self, [condition, yes, no]: &[Node; 3]) -> Value {
        match self.value(condition) {
            Value::Fails => Value::Fails,
            Value::Known(0) => self.value(no),
            Value::Known(_) => self.value(yes),
            condition => {
                let (yes, no) = (self.value(yes), self.value(no));
                self.choose(&condition, &yes, &no)
            }
        }
    }

    pub(super) fn and(&mut self, first: &Value, second: &Value) -> Value {
        self.choose(first, second, &Value::Known(0))
    }

    pub(super) fn or(&mut self, first: &Value, second: &Value) -> Value {
        let (lowest, highest) = first.bounds();
        self.choose(
            first,
            if lowest >= 0 && highest <= 1 { &Value::Known(1) } else { first },
            second,
        )
    }

    /// `yes if condition else no`. A failure of the branch that is not taken does not count.
    pub(super) fn choose(&mut self, condition: &Value, yes: &Value, no: &Value) -> Value {
        let condition = self.truth(condition);
        let is_boolean = |value: &Value| matches!(value.bounds(), (0..=1, 0..=1));
        match (&condition, yes, no) {
            (Value::Fails, ..) => return Value::Fails,
            (Value::Known(0), ..) => return no.clone(),
            (Value::Known(_), ..) => return yes.clone(),
            (_, Value::Known(1), Value::Known(0)) => return condition,
            (_, Value::Known(one), Value::Known(other))
                if one == other && !condition.may_fail() =>
            {
                return yes.clone();
            }
            (Value::Table(table), ..) => {
                if let Some(chosen) = self.choose_on_one_variable(table, yes, no) {
                    return chosen;
                }
            }
            _ => {}
        }
        // With one branch 0 or 1, and the other a condition, it is an `and` with some signs changed.
        let (first, second, is_negated) = match (yes, no) {
            (_, Value::Known(constant @ 0..=1)) if is_boolean(yes) => {
                (condition, yes, *constant == 1)
            }
            (Value::Known(constant @ 0..=1), _) if is_boolean(no) => {
                (self.not(&condition), no, *constant == 1)
            }
            _ => {
                self.note(&condition, 1);
                let bounds = (yes.bounds().0.min(no.bounds().0), yes.bounds().1.max(no.bounds().1));
                return Self::unknown_without_obstacles(&[&condition, yes, no], bounds, false);
            }
        };
        if is_negated {
            let second = self.not(second);
            let both = self.both(&first, &second);
            self.not(&both)
        } else {
            self.both(&first, second)
        }
    }

    fn choose_on_one_variable(
        &mut self,
        condition: &Table,
        yes: &Value,
        no: &Value,
    ) -> Option<Value> {
        let variable = condition.variable;
        let entry = |branch: &Value, place: usize| match branch {
            Value::Known(value) => Some(Some(*value)),
            Value::Fails => Some(None),
            Value::Table(table) if table.variable == variable => Some(table.entries[place]),
            _ => None,
        };
        entry(yes, 0).and(entry(no, 0))?;
        self.effort.spend(condition.entries.len());
        let chosen = |(place, is_true): (usize, &Option<i64>)| {
            entry(if (*is_true)? == 0 { no } else { yes }, place)?
        };
        let entries = condition.entries.iter().enumerate().map(chosen).collect();
        Some(Table { variable, entries }.into())
    }

    /// `first and second`, for two values that are 0 or 1.
    fn both(&mut self, first: &Value, second: &Value) -> Value {
        let (Some(tests), Some(more)) = (first.conjuncts(), second.conjuncts()) else {
            if matches!(second, Value::Known(1)) {
                return first.clone();
            }
            for part in [first, second].into_iter().filter(|part| part.conjuncts().is_none()) {
                self.note(part, 1);
                if let Reads::Two(one, other) = part.reads() {
                    self.pairs.push((one, other));
                }
            }
            let highest = second.bounds().1;
            return Self::unknown_without_obstacles(&[first, second], (0, highest), false);
        };
        let mut tests = tests.to_vec();
        self.effort.spend(tests.len());
        for test in more {
            let Some(old) = tests.iter_mut().find(|old| old.variable == test.variable) else {
                tests.push(test.clone());
                continue;
            };
            let pairs = old.entries.iter().zip(test.entries.iter());
            old.entries = pairs.map(|(one, other)| *one.min(other)).collect();
            if !old.entries.contains(&Some(1)) {
                return Value::Known(0);
            }
        }
        match &*tests {
            [] => Value::Known(1),
            [only] => Value::Table(only.clone()),
            _ => Value::All(tests.into()),
        }
    }
}

/// Whether `or` (if `wanted`) or `and` (if not) would evaluate no more operands after this one.
pub(super) fn is_decided(wanted: bool, value: &Value) -> bool {
    match value {
        Value::Known(value) => (*value != 0) == wanted,
        other => matches!(other, Value::Fails),
    }
}
