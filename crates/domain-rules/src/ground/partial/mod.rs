//! Partial evaluation: the value of an expression in all the states of one case at once.
//!
//! A *case* allows some of the values of each variable. What depends on one variable is computed by
//! the machine's own operations, once for each value. Where variables meet, the result may be unknown,
//! and the tables that met are noted as *obstacles*. They tell how to split the case.

mod lists;
mod logic;
mod loops;
mod numbers;
mod value;

use std::rc::Rc;

pub(super) use value::{Table, Value};

use self::value::{Reads, Unknown};
use super::effort::Effort;
use super::encoding::Encoding;
use crate::code::{Code, Node};
use crate::limits::{CELLS, STEPS};
use crate::machine::{Machine, Memory};
use crate::mistake::Result;
use crate::task::ValueSet;

/// A node takes about as long as this many entries of a table.
const NODE_STEPS: usize = 12;

/// An obstacle that hides the shape of a value, such as an index, counts as this many others.
const DECISIVE: u32 = 1000;

pub(super) struct Evaluator<'a, 'd> {
    pub(super) encoding: &'a Encoding,
    pub(super) effort: &'a mut Effort<'d>,
    /// The values of each variable that the case allows.
    pub(super) allowed: Vec<ValueSet>,
    /// Tables that kept a value unknown, each with a weight.
    pub(super) obstacles: Vec<(Table, u32)>,
    /// The pairs of variables that one part of a condition tests together.
    pub(super) pairs: Vec<(usize, usize)>,
    /// The first cell and the items of each list whose items only change places.
    pub(super) permuted: Vec<(usize, Vec<i64>)>,
    cells: Vec<Option<Value>>,
    /// The value of each `let` and each name of a `for`.
    names: Vec<Option<Value>>,
    pool: &'a [i64],
    memory: Memory,
}

impl<'a, 'd> Evaluator<'a, 'd> {
    pub(super) fn new(encoding: &'a Encoding, pool: &'a [i64], effort: &'a mut Effort<'d>) -> Self {
        Self {
            encoding,
            effort,
            allowed: Vec::new(),
            obstacles: Vec::new(),
            pairs: Vec::new(),
            permuted: Vec::new(),
            cells: vec![None; encoding.homes.len()],
            names: Vec::new(),
            pool,
            memory: Memory::default(),
        }
    }

    /// Forgets all values, and turns to another case.
    pub(super) fn begin(&mut self, allowed: Vec<ValueSet>) {
        self.effort.spend(4 * NODE_STEPS + 2 * self.cells.len());
        self.allowed = allowed;
        self.obstacles.clear();
        self.pairs.clear();
        self.memory.heap.clear();
        self.cells.fill(None);
        self.names.clear();
    }

    /// The value of `node` in a state where these cells have new values.
    pub(super) fn in_child(&mut self, changes: &[(usize, Value)], node: &Node) -> Value {
        let parent = (self.cells.clone(), std::mem::take(&mut self.names));
        for (cell, value) in changes {
            self.cells[*cell] = Some(value.clone());
        }
        let value = self.value(node);
        (self.cells, self.names) = parent;
        value
    }

    pub(super) fn cell(&mut self, cell: usize) -> Value {
        if let Some(value) = &self.cells[cell] {
            return value.clone();
        }
        let (variable, place) = self.encoding.homes[cell];
        let (values, allowed) = (&self.encoding.variables[variable].values, self.allowed[variable]);
        let entries = allowed.iter().map(|value| Some(values[usize::from(value)][place])).collect();
        self.effort.spend(NODE_STEPS + allowed.len());
        self.cells[cell].insert(Table { variable, entries }.into()).clone()
    }

    pub(super) fn value(&mut self, node: &Node) -> Value {
        self.effort.spend(NODE_STEPS);
        if self.effort.check().is_err() {
            return Value::Fails;
        }
        match &node.code {
            Code::Constant(value) => Value::Known(*value),
            Code::View(list) => Value::View((*list).into()),
            Code::Slot(slot) if *slot < CELLS => self.cell(*slot),
            Code::Slot(slot) => self.name(*slot).clone().unwrap_or(Value::ANYTHING),
            Code::Let(named) => self.name(named.slot).clone().unwrap_or_else(|| {
                let value = self.value(&named.body);
                self.name(named.slot).insert(value).clone()
            }),
            Code::Table(table) => self.value(&table.body),
            Code::Unary(unary, operand) => {
                let operand = self.value(operand);
                self.unary(*unary, &operand)
            }
            Code::Binary(operator, pair) => {
                let [left, right] = self.values(pair);
                self.binary(*operator, &left, &right)
            }
            Code::Compare(relation, pair) => {
                let [left, right] = self.values(pair);
                self.compare(*relation, &left, &right)
            }
            Code::Sum(terms) => self.sum(terms),
            Code::Chain(tests, operands) => self.chain(tests, operands, node.place),
            Code::And(operands) => self.until(false, operands),
            Code::Or(operands) => self.until(true, operands),
            Code::Conditional(parts) => self.conditional(parts),
            Code::Index(pair) => {
                let [list, index] = self.values(pair);
                self.index(&list, &index)
            }
            Code::List(items) => {
                let items = items.iter().map(|item| self.value(item)).collect();
                self.list(items)
            }
            Code::Range(bounds) => self.range(bounds, node),
            Code::Call(function, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|it| self.value(it)).collect();
                self.call(function, &arguments, node.place)
            }
            Code::Loop(body) => self.run_loop(body, node.place),
        }
    }

    fn values<const N: usize>(&mut self, nodes: &[Node; N]) -> [Value; N] {
        nodes.each_ref().map(|node| self.value(node))
    }

    fn name(&mut self, slot: usize) -> &mut Option<Value> {
        if self.names.len() <= slot - CELLS {
            self.names.resize(slot - CELLS + 1, None);
        }
        &mut self.names[slot - CELLS]
    }

    /// Has the machine do some work. `None` is an error of the evaluator.
    fn on_machine<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Option<T> {
        let (before, allowed) = (self.memory.steps, self.effort.left.min(STEPS));
        self.memory.begin_move();
        self.memory.allow(allowed);
        let result = work(&mut Machine::new(self.pool, &mut self.memory, &|| false));
        let steps = self.memory.steps - before;
        if steps > allowed {
            self.effort.give_up();
        }
        self.effort.spend(usize::try_from(steps).unwrap_or(usize::MAX).saturating_add(4));
        result.ok()
    }

    /// Applies an operation of the machine, which is possible if the operands read at most one variable.
    fn pointwise(
        &mut self,
        operands: &[Value],
        operation: impl Fn(&mut Machine, &[i64]) -> Result<i64>,
    ) -> Value {
        if operands.iter().any(|operand| matches!(operand, Value::Fails)) {
            return Value::Fails;
        }
        let operands: Vec<_> = operands.iter().map(|operand| self.without_views(operand)).collect();
        let at = |this: &mut Self, place: usize| {
            let held =
                operands.iter().map(|it| this.held(it, place)).collect::<Option<Vec<_>>>()?;
            this.on_machine(|machine| operation(machine, &held))
        };
        match Reads::of(&operands) {
            Reads::Nothing => at(self, 0).into(),
            Reads::One(variable) => {
                let entries = (0..self.allowed[variable].len()).map(|place| at(self, place));
                Table { variable, entries: entries.collect() }.into()
            }
            Reads::Two(..) | Reads::Many => {
                let operands: Vec<_> = operands.iter().collect();
                self.unknown(&operands, value::NO_BOUNDS, true)
            }
        }
    }

    /// What the machine holds for a value that reads one variable, at that variable's `place`th value.
    fn held(&mut self, value: &Value, place: usize) -> Option<i64> {
        match value {
            Value::Known(value) => Some(*value),
            Value::Table(table) => table.entries[place],
            Value::List(items) => {
                let items =
                    items.iter().map(|it| self.held(it, place)).collect::<Option<Vec<_>>>()?;
                self.on_machine(|machine| machine.list_of(&items))
            }
            _ => None,
        }
    }

    /// The result of an operation that cannot be made on these operands. Unless one of them is unknown
    /// already, they are the obstacles.
    fn unknown(&mut self, operands: &[&Value], bounds: (i64, i64), may_fail: bool) -> Value {
        if !operands.iter().any(|operand| matches!(operand, Value::Unknown(_))) {
            for operand in operands {
                self.note(operand, 1);
            }
        }
        Self::unknown_without_obstacles(operands, bounds, may_fail)
    }

    fn unknown_without_obstacles(operands: &[&Value], bounds: (i64, i64), may_fail: bool) -> Value {
        let may_fail = may_fail || operands.iter().any(|operand| operand.may_fail());
        if bounds.0 == bounds.1 && !may_fail {
            return Value::Known(bounds.0);
        }
        // `One` would promise a table.
        let reads =
            Some(Reads::of(operands.iter().copied())).filter(|it| matches!(it, Reads::Two(..)));
        Value::Unknown(Unknown { bounds, may_fail, reads: reads.unwrap_or(Reads::Many) })
    }

    /// The result of an operation that needs to know `value`, and does not.
    pub(super) fn blocked_by(&mut self, value: &Value) -> Value {
        self.note(value, DECISIVE);
        if matches!(value, Value::Fails) { Value::Fails } else { Value::ANYTHING }
    }

    /// The same for an operation that needs to know only whether `value` fails.
    pub(super) fn blocked_by_failure(&mut self, value: &Value) -> Value {
        match value {
            Value::Table(table) => self.blocked_by(&table.map(|entry| entry.and(Some(0))).into()),
            _ => self.blocked_by(value),
        }
    }

    pub(super) fn note(&mut self, value: &Value, weight: u32) {
        match value {
            Value::Table(table) => self.obstacles.push((table.clone(), weight)),
            Value::All(tests) | Value::NotAll(tests) => {
                self.obstacles.extend(tests.iter().map(|test| (test.clone(), weight)));
            }
            Value::List(items) => Rc::clone(items).iter().for_each(|item| self.note(item, weight)),
            Value::View(_) => {
                let list = self.without_views(value);
                self.note(&list, weight);
            }
            Value::Known(_) | Value::Fails | Value::Unknown(_) => {}
        }
    }
}
