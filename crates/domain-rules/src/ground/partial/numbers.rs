//! Arithmetic and comparison of numbers. Where the result is unknown, its bounds may still decide a test.

use itertools::Itertools;

use super::Evaluator;
use super::value::{NO_BOUNDS, Table, Value};
use crate::code::{List, Node, Unary, integer};
use crate::syntax::{Operator, Relation};

impl Evaluator<'_, '_> {
    pub(super) fn unary(&mut self, unary: Unary, operand: &Value) -> Value {
        let (lowest, highest) = operand.bounds();
        match (unary, operand) {
            (_, Value::Fails) => Value::Fails,
            (_, Value::Known(value)) => unary.apply(*value).into(),
            (_, Value::Table(table)) => {
                self.effort.spend(table.entries.len());
                table.map(|entry| unary.apply(entry?)).into()
            }
            (_, Value::View(List { len, .. })) => Value::Known(integer(*len)),
            (_, Value::List(items)) => Value::Known(integer(items.len())),
            (Unary::Truth | Unary::Absolute, Value::All(_) | Value::NotAll(_)) => operand.clone(),
            (Unary::Not, Value::All(tests)) => Value::NotAll(tests.clone()),
            (Unary::Not, Value::NotAll(tests)) => Value::All(tests.clone()),
            (Unary::Truth, _) => self.compare(Relation::NotEqual, operand, &Value::Known(0)),
            (Unary::Not, _) => self.compare(Relation::Equal, operand, &Value::Known(0)),
            (Unary::Negate, _) => self.binary(Operator::Subtract, &Value::Known(0), operand),
            (Unary::Absolute, _) if lowest > i64::MIN => {
                self.unknown(&[operand], (lowest.max(0), highest.max(-lowest)), false)
            }
            (Unary::Absolute | Unary::Invert | Unary::Length, _) => {
                self.unknown(&[operand], NO_BOUNDS, true)
            }
        }
    }

    pub(super) fn binary(&mut self, operator: Operator, left: &Value, right: &Value) -> Value {
        if let Some(value) =
            self.on_one_variable(left, right, |left, right| operator.apply(left, right))
        {
            return value;
        }
        let ((low, high), (least, most)) = (left.bounds(), right.bounds());
        let bounds = match operator {
            Operator::Remainder if least > 0 => Some((0, most - 1)),
            // These reach their extremes where both operands do.
            Operator::Add | Operator::Subtract | Operator::Multiply => {
                extremes(operator, [low, high], [least, most])
            }
            Operator::Divide if least > 0 => extremes(operator, [low, high], [least, most]),
            Operator::BitAnd | Operator::BitOr | Operator::BitXor => Some(NO_BOUNDS),
            _ => None,
        };
        self.unknown(&[left, right], bounds.unwrap_or(NO_BOUNDS), bounds.is_none())
    }

    pub(super) fn sum(&mut self, terms: &[Node]) -> Value {
        terms.iter().fold(Value::Known(0), |sum, term| {
            let term = self.value(term);
            self.binary(Operator::Add, &sum, &term)
        })
    }

    pub(in crate::ground) fn compare(
        &mut self,
        relation: Relation,
        left: &Value,
        right: &Value,
    ) -> Value {
        let holds = |left: i64, right: i64| Some(relation.admits(left.cmp(&right)).into());
        if let Some(value) = self.on_one_variable(left, right, holds) {
            return value;
        }
        let ((low, high), (least, most)) = (left.bounds(), right.bounds());
        let is_possible = [low < most, low <= most && least <= high, high > least];
        let orders =
            [-1, 0, 1].into_iter().zip(is_possible).filter(|(_, is_possible)| *is_possible);
        let results = orders.filter_map(|(order, _)| holds(order, 0));
        match results.minmax().into_option().unwrap_or((0, 1)) {
            (result, other) if result == other && !left.may_fail() && !right.may_fail() => {
                Value::Known(result)
            }
            bounds => self.unknown(&[left, right], bounds, false),
        }
    }

    /// The result of an operation on two numbers, if they read at most one variable.
    fn on_one_variable(
        &mut self,
        left: &Value,
        right: &Value,
        operation: impl Fn(i64, i64) -> Option<i64>,
    ) -> Option<Value> {
        let table = match (left, right) {
            (Value::Fails, _) | (_, Value::Fails) => return Some(Value::Fails),
            (Value::Known(left), Value::Known(right)) => {
                return Some(operation(*left, *right).into());
            }
            (Value::Known(left), Value::Table(right)) => {
                right.map(|right| operation(*left, right?))
            }
            (Value::Table(left), Value::Known(right)) => left.map(|left| operation(left?, *right)),
            (Value::Table(left), Value::Table(right)) if left.variable == right.variable => {
                let pairs = left.entries.iter().zip(right.entries.iter());
                let entries = pairs.map(|(&left, &right)| operation(left?, right?)).collect();
                Table { variable: left.variable, entries }
            }
            _ => return None,
        };
        self.effort.spend(table.entries.len());
        Some(table.into())
    }
}

/// The lowest and the highest result at the corners, unless one overflows.
fn extremes(operator: Operator, left: [i64; 2], right: [i64; 2]) -> Option<(i64, i64)> {
    let corners = left.into_iter().cartesian_product(right);
    let results: Option<Vec<_>> =
        corners.map(|(left, right)| operator.apply(left, right)).collect();
    results?.into_iter().minmax().into_option()
}
