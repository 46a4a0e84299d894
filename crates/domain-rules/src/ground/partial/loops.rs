//! Comprehensions. Each turn has an element, and a condition under which the turn takes place.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Evaluator;
use super::logic::is_decided;
use super::value::Value;
use crate::code::{Binding, Clause, Gather, Loop, Test};
use crate::mistake::Place;
use crate::syntax::{Operator, Relation};

/// A loop under way.
struct Run<'a> {
    body: &'a Loop,
    place: Place,
    result: Option<Value>,
    list: Vec<Value>,
}

impl Evaluator<'_, '_> {
    pub(super) fn run_loop(&mut self, body: &Loop, place: Place) -> Value {
        let mut run = Run { body, place, result: None, list: Vec::new() };
        let _ = self.clauses(&body.clauses, &Value::Known(1), &mut run);
        match (run.result, &body.gather, &body.default) {
            (Some(result), ..) => result,
            (None, Gather::List, _) => self.list(run.list.into()),
            (None, Gather::Sum | Gather::Any, _) => Value::Known(0),
            (None, Gather::All, _) => Value::Known(1),
            (None, _, Some(default)) => self.value(default),
            (None, _, None) => Value::Fails,
        }
    }

    /// `is_reached` says in which states these clauses are run.
    fn clauses(
        &mut self,
        clauses: &[Clause],
        is_reached: &Value,
        run: &mut Run,
    ) -> ControlFlow<()> {
        let mut is_reached = is_reached.clone();
        for (index, clause) in clauses.iter().enumerate() {
            match clause {
                Clause::If(condition) => {
                    let condition = self.value(condition);
                    let condition = self.truth(&condition);
                    is_reached = self.and(&is_reached, &condition);
                    if matches!(is_reached, Value::Known(0)) {
                        return Continue(());
                    }
                }
                Clause::For(binding, items) => {
                    let items = self.value(items);
                    let items = match self.items(&items) {
                        Ok(items) => items,
                        Err(blocked) => return self.gather(&blocked, &is_reached, run),
                    };
                    return items.iter().try_for_each(|item| match self.bind(binding, item) {
                        Ok(()) => self.clauses(&clauses[index + 1..], &is_reached, run),
                        Err(blocked) => self.gather(&blocked, &is_reached, run),
                    });
                }
            }
        }
        let element = self.value(&run.body.element);
        self.gather(&element, &is_reached, run)
    }

    fn bind(&mut self, binding: &Binding, value: &Value) -> Result<(), Value> {
        match binding {
            Binding::Slot(slot) => *self.name(*slot) = Some(value.clone()),
            Binding::Unpack(names, _) => {
                let items = self.items(value)?;
                if items.len() != names.len() {
                    return Err(Value::Fails);
                }
                names
                    .iter()
                    .zip(items.iter())
                    .try_for_each(|(name, item)| self.bind(name, item))?;
            }
        }
        Ok(())
    }

    fn gather(&mut self, element: &Value, is_reached: &Value, run: &mut Run) -> ControlFlow<()> {
        let gather = &run.body.gather;
        let (result, is_over) = match gather {
            Gather::Sum => {
                let term = self.choose(is_reached, element, &Value::Known(0));
                let sum = run.result.take().unwrap_or(Value::Known(0));
                (self.binary(Operator::Add, &sum, &term), false)
            }
            Gather::Any | Gather::All => {
                let is_any = matches!(gather, Gather::Any);
                let (element, nothing) = (self.truth(element), Value::Known((!is_any).into()));
                let next = self.choose(is_reached, &element, &nothing);
                let so_far = run.result.take().unwrap_or(nothing);
                let result =
                    if is_any { self.or(&so_far, &next) } else { self.and(&so_far, &next) };
                let is_over = is_decided(is_any, &result);
                (result, is_over)
            }
            _ if !matches!(is_reached, Value::Known(1)) => (self.blocked_by(is_reached), true),
            Gather::First => (element.clone(), true),
            Gather::List | Gather::Least(_) | Gather::Greatest(_) if element.may_fail() => {
                (self.blocked_by_failure(element), true)
            }
            Gather::List => {
                run.list.push(element.clone());
                return Continue(());
            }
            Gather::Least(of) | Gather::Greatest(of) => {
                let better = if matches!(gather, Gather::Least(_)) {
                    Relation::Less
                } else {
                    Relation::Greater
                };
                let best = run.result.take().map_or_else(
                    || element.clone(),
                    |best| {
                        let test = Test::Values(better, of.clone());
                        let is_better = self.test(&test, element, &best, run.place);
                        self.choose(&is_better, element, &best)
                    },
                );
                (best, false)
            }
        };
        let is_over = is_over || matches!(result, Value::Fails) || self.effort.check().is_err();
        run.result = Some(result);
        if is_over { Break(()) } else { Continue(()) }
    }
}
