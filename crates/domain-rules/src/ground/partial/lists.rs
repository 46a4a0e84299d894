//! Lists whose items depend on the state: indexes, comparisons and functions.

use std::rc::Rc;

use super::Evaluator;
use super::logic::is_decided;
use super::value::Value;
use crate::code::{Code, Function, List, Node, Test, integer};
use crate::machine::position;
use crate::mistake::Place;
use crate::syntax::{Operator, Relation};
use crate::types::Type;

/// The items of a list, or else the result of an operation that needs them.
type Items = Result<Rc<[Value]>, Value>;

impl Evaluator<'_, '_> {
    pub(super) fn list(&mut self, items: Rc<[Value]>) -> Value {
        if items.iter().any(|item| matches!(item, Value::Fails)) {
            return Value::Fails;
        }
        match items.iter().find(|item| item.may_fail()) {
            Some(item) => self.blocked_by_failure(item),
            None => Value::List(items),
        }
    }

    pub(in crate::ground) fn items(&mut self, list: &Value) -> Items {
        let (handle, wrap): (List, fn(i64) -> Value) = match list {
            Value::List(items) => return Ok(Rc::clone(items)),
            Value::View(row) if row.in_slots => {
                return Ok((row.start..row.start + row.len).map(|cell| self.cell(cell)).collect());
            }
            Value::View(rows) => (*rows, |row| Value::View(row.into())),
            Value::Known(handle) => ((*handle).into(), Value::Known),
            _ => return Err(self.blocked_by(list)),
        };
        self.effort.spend(handle.len);
        let items = self.on_machine(|it| Ok(it.items(handle).iter().copied().map(wrap).collect()));
        items.ok_or(Value::Fails)
    }

    pub(super) fn without_views(&mut self, value: &Value) -> Value {
        if !matches!(value, Value::View(_) | Value::List(_)) {
            return value.clone();
        }
        self.items(value).map_or_else(std::convert::identity, |items| {
            self.effort.spend(items.len());
            Value::List(items.iter().map(|item| self.without_views(item)).collect())
        })
    }

    pub(super) fn index(&mut self, list: &Value, index: &Value) -> Value {
        match (list, index) {
            (Value::View(_) | Value::List(_), Value::Known(index)) => {
                let Ok(index) = usize::try_from(*index) else { return Value::Fails };
                match list {
                    Value::View(row) if row.in_slots && index < row.len => {
                        self.cell(row.start + index)
                    }
                    _ => self.items(list).map_or_else(std::convert::identity, |items| {
                        items.get(index).cloned().unwrap_or(Value::Fails)
                    }),
                }
            }
            (Value::View(_) | Value::List(_), _) => self.blocked_by(index),
            _ => self.pointwise(&[list.clone(), index.clone()], |machine, held| {
                let list = held[0].into();
                Ok(machine.item(list, position(list, held[1], Place::default())?))
            }),
        }
    }

    pub(super) fn range(&mut self, bounds: &[Node; 3], whole: &Node) -> Value {
        let mut known = Vec::new();
        for bound in self.values(bounds) {
            let Value::Known(bound) = bound else { return self.blocked_by(&bound) };
            known.push(bound);
        }
        let bounds = Box::new([0, 1, 2].map(|place| Node::number(known[place], whole.place)));
        let range = Node { code: Code::Range(bounds), ..*whole };
        self.on_machine(|machine| machine.value(&range)).into()
    }

    pub(super) fn chain(&mut self, tests: &[Test], operands: &[Node], place: Place) -> Value {
        let (mut left, mut result) = (self.value(&operands[0]), Value::Known(1));
        for (test, operand) in tests.iter().zip(&operands[1..]) {
            if is_decided(false, &result) {
                break;
            }
            let right = self.value(operand);
            let holds = self.test(test, &left, &right, place);
            (left, result) = (right, self.and(&result, &holds));
        }
        result
    }

    pub(super) fn test(&mut self, test: &Test, left: &Value, right: &Value, place: Place) -> Value {
        let varies = |list: &Value| matches!(list, Value::View(_) | Value::List(_));
        let (relation, holds) = match test {
            Test::Values(relation @ (Relation::In | Relation::NotIn), of) => {
                if !varies(left) && !varies(right) {
                    return self.test_on_machine(test, left, right, place);
                }
                let matches = self.matches(right, left, of, place);
                let any = |matches: Vec<Value>| {
                    matches.iter().fold(Value::Known(0), |any, next| self.or(&any, next))
                };
                (relation, matches.map_or_else(std::convert::identity, any))
            }
            Test::Values(relation, of) if of.is_number() => {
                return self.compare(*relation, left, right);
            }
            Test::Values(relation @ (Relation::Equal | Relation::NotEqual), of) => {
                (relation, self.equal(left, right, of, place))
            }
            _ => return self.test_on_machine(test, left, right, place),
        };
        if matches!(relation, Relation::In | Relation::Equal) { holds } else { self.not(&holds) }
    }

    fn test_on_machine(&mut self, test: &Test, left: &Value, right: &Value, place: Place) -> Value {
        let operands = [left.clone(), right.clone()];
        let holds = self
            .pointwise(&operands, |it, held| Ok(it.holds(test, held[0], held[1], place)?.into()));
        match holds {
            Value::Unknown(_) => Self::unknown_without_obstacles(&[left, right], (0, 1), false),
            known => known,
        }
    }

    fn equal(&mut self, left: &Value, right: &Value, of: &Type, place: Place) -> Value {
        if of.is_number() {
            return self.compare(Relation::Equal, left, right);
        }
        if ![left, right].iter().any(|list| matches!(list, Value::View(_) | Value::List(_))) {
            return self.test_on_machine(
                &Test::Values(Relation::Equal, of.clone()),
                left,
                right,
                place,
            );
        }
        let (left, right) = match (self.items(left), self.items(right)) {
            (Ok(left), Ok(right)) if left.len() == right.len() => (left, right),
            (Ok(_), Ok(_)) => return Value::Known(0),
            (Err(blocked), _) | (_, Err(blocked)) => return blocked,
        };
        left.iter().zip(right.iter()).enumerate().fold(
            Value::Known(1),
            |all, (index, (left, right))| {
                let next = self.equal(left, right, of.at(index), place);
                self.and(&all, &next)
            },
        )
    }

    /// For each item of `list`, whether it equals `wanted`.
    fn matches(
        &mut self,
        list: &Value,
        wanted: &Value,
        of: &Type,
        place: Place,
    ) -> Result<Vec<Value>, Value> {
        if wanted.may_fail() {
            return Err(self.blocked_by_failure(wanted));
        }
        Ok(self.items(list)?.iter().map(|item| self.equal(item, wanted, of, place)).collect())
    }

    pub(super) fn call(&mut self, function: &Function, arguments: &[Value], place: Place) -> Value {
        let varies = arguments.iter().any(|it| matches!(it, Value::View(_) | Value::List(_)));
        let result = match function {
            _ if !varies => None,
            Function::Concatenate => Some(self.rearrange(function, arguments, 2, place)),
            Function::Repeat | Function::Slice { .. } | Function::Single | Function::Reverse => {
                Some(self.rearrange(function, arguments, 1, place))
            }
            Function::Sort { .. } => self.sort_permuted(function, &arguments[0], place).map(Ok),
            Function::Zip => Some(self.zip(&arguments[0])),
            Function::Enumerate => Some(self.enumerate(&arguments[0], &arguments[1])),
            Function::Count(of) => {
                Some(self.matches(&arguments[0], &arguments[1], of, place).map(|all| {
                    all.iter()
                        .fold(Value::Known(0), |sum, next| self.binary(Operator::Add, &sum, next))
                }))
            }
            Function::Find(of) => {
                Some(self.matches(&arguments[0], &arguments[1], of, place).map(|all| {
                    all.iter().enumerate().rev().fold(Value::Fails, |later, (index, is_here)| {
                        self.choose(is_here, &Value::Known(integer(index)), &later)
                    })
                }))
            }
            // Every other function looks at the items, so only the machine can apply it.
            _ => None,
        };
        match result {
            Some(Ok(value) | Err(value)) => value,
            None => self
                .pointwise(arguments, |machine, held| machine.apply(function, padded(held), place)),
        }
    }

    /// Applies a function that moves the items of its first `lists` arguments without looking at them.
    /// The machine moves numbers that stand for those items.
    fn rearrange(
        &mut self,
        function: &Function,
        arguments: &[Value],
        lists: usize,
        place: Place,
    ) -> Result<Value, Value> {
        let mut held = vec![0; lists];
        for argument in &arguments[lists..] {
            let Value::Known(number) = argument else { return Err(self.blocked_by(argument)) };
            held.push(*number);
        }
        let is_part = matches!(
            (function, padded(&held)),
            (Function::Single, _) | (Function::Slice { .. }, [.., 1])
        );
        if let (Value::View(view), true) = (&arguments[0], is_part) {
            // A part of a view is a view, which `set` relies on.
            held[0] = view.value();
            let part = self.on_machine(|machine| machine.apply(function, padded(&held), place));
            return Ok(Value::View(part.ok_or(Value::Fails)?.into()));
        }
        let mut items = Vec::new();
        for (list, handle) in arguments[..lists].iter().zip(&mut held) {
            let first = items.len();
            items.extend_from_slice(&self.items(list)?);
            let numbers: Vec<_> = (first..items.len()).map(integer).collect();
            *handle = self.on_machine(|machine| machine.list_of(&numbers)).ok_or(Value::Fails)?;
        }
        let moved = self.on_machine(|machine| {
            let moved = machine.apply(function, padded(&held), place)?;
            let item = |&number: &i64| items[usize::try_from(number).unwrap_or(0)].clone();
            Ok(machine.items(moved.into()).iter().map(item).collect())
        });
        moved.map(Value::List).ok_or(Value::Fails)
    }

    fn sort_permuted(&mut self, sort: &Function, list: &Value, place: Place) -> Option<Value> {
        let Value::View(List { in_slots: true, start, len }) = *list else { return None };
        let (_, items) =
            self.permuted.iter().find(|it| (it.0, it.1.len()) == (start, len))?.clone();
        Some(
            self.on_machine(|it| {
                it.list_of(&items).and_then(|list| it.apply(sort, padded(&[list]), place))
            })
            .into(),
        )
    }

    fn zip(&mut self, lists: &Value) -> Result<Value, Value> {
        let lists: Vec<_> =
            self.items(lists)?.iter().map(|list| self.items(list)).collect::<Result<_, _>>()?;
        let shortest = lists.iter().map(|list| list.len()).min().unwrap_or(0);
        self.effort.spend(shortest * lists.len());
        let tuple =
            |index: usize| Value::List(lists.iter().map(|list| list[index].clone()).collect());
        Ok(Value::List((0..shortest).map(tuple).collect()))
    }

    fn enumerate(&mut self, list: &Value, first: &Value) -> Result<Value, Value> {
        let Value::Known(first) = first else { return Err(self.blocked_by(first)) };
        let items = self.items(list)?;
        self.effort.spend(items.len());
        let pair = |(index, item): (usize, &Value)| {
            let number = first.checked_add(integer(index)).ok_or(Value::Fails)?;
            Ok(Value::List([Value::Known(number), item.clone()].into()))
        };
        items.iter().enumerate().map(pair).collect::<Result<_, _>>().map(Value::List)
    }
}

/// The arguments as the machine takes them.
fn padded(held: &[i64]) -> [i64; 4] {
    std::array::from_fn(|place| held.get(place).copied().unwrap_or(0))
}
