//! One move in one case: whether it can be made, what it costs, and the new values.

use itertools::Itertools;
use search_core::Decimal;

use super::cases::Blocked;
use super::partial::{Evaluator, Value};
use crate::code::{Code, List};
use crate::parts::{Assignment, Move, Quantity};
use crate::puzzle::Puzzle;
use crate::syntax::Relation;
use crate::task::{Effect, NewValue};

/// What a move does in one case.
pub(super) struct Change {
    pub(super) effects: Vec<Effect>,
    pub(super) cost: Decimal,
    /// Values that their variables do not have yet. If there are any, the effects mean nothing.
    pub(super) missing: Vec<(usize, Vec<i64>)>,
}

/// The cells that a move sets, each with its new value.
type Written = Vec<(usize, Value)>;

impl Evaluator<'_, '_> {
    /// Follows the evaluator's order: `when`, `set`, `legal`, and then the name and the cost.
    pub(super) fn change(&mut self, puzzle: &Puzzle, step: &Move) -> Result<Change, Blocked> {
        let when = self.value(&step.when.node);
        self.require(&when)?;
        let mut written = Written::new();
        for assignment in &step.set {
            self.assign(assignment, &mut written)?;
        }
        if let Some(legal) = &puzzle.legal {
            let child = self.sorted(&written, puzzle);
            let is_legal = self.in_child(&child, &legal.node);
            self.require(&is_legal)?;
        }
        for part in &step.name.fallible {
            let part = self.value(part);
            self.require_success(&part)?;
        }
        let cost = match &step.cost {
            Quantity::Fixed(cost) => *cost,
            Quantity::Computed(rule) => {
                let cost = self.value(&rule.node);
                Quantity::of(self.known(&cost)?, rule.node.place).map_err(|_| Blocked::Fails)?
            }
        };
        let mut change = Change { effects: Vec::new(), cost, missing: Vec::new() };
        let homes = &self.encoding.homes;
        for variable in written.iter().map(|(cell, _)| homes[*cell].0).sorted().dedup() {
            self.add_effect(variable, &written, &mut change)?;
        }
        Ok(change)
    }

    fn assign(&mut self, assignment: &Assignment, written: &mut Written) -> Result<(), Blocked> {
        let Assignment { target, value } = assignment;
        let cell = match &target.code {
            Code::Slot(cell) => *cell,
            Code::Index(pair) if !target.is_list => {
                let (row, index) = (self.value(&pair[0]), self.value(&pair[1]));
                let (row, index) = (self.view(&row)?, usize::try_from(self.known(&index)?));
                row.start + index.ok().filter(|&index| index < row.len).ok_or(Blocked::Fails)?
            }
            _ => {
                let (target, value) = (self.value(target), self.value(value));
                return self.assign_list(&target, &value, written);
            }
        };
        let value = self.value(value);
        self.assign_cell(cell, value, written)
    }

    fn view(&mut self, target: &Value) -> Result<List, Blocked> {
        if let Value::View(list) = target { Ok(*list) } else { Err(self.split_on(target)) }
    }

    fn assign_list(
        &mut self,
        target: &Value,
        values: &Value,
        written: &mut Written,
    ) -> Result<(), Blocked> {
        let (list, values) = (self.view(target)?, self.items(values)?);
        if list.len != values.len() {
            return Err(Blocked::Fails);
        }
        if list.in_slots {
            let mut cells = (list.start..).zip(values.iter());
            return cells
                .try_for_each(|(cell, value)| self.assign_cell(cell, value.clone(), written));
        }
        let rows = self.items(target)?;
        rows.iter()
            .zip(values.iter())
            .try_for_each(|(row, values)| self.assign_list(row, values, written))
    }

    fn assign_cell(
        &mut self,
        cell: usize,
        value: Value,
        written: &mut Written,
    ) -> Result<(), Blocked> {
        self.require_success(&value)?;
        self.effort.spend(written.len());
        if let Some((_, earlier)) = written.iter().find(|(other, _)| *other == cell) {
            let agree = self.compare(Relation::Equal, earlier, &value);
            return if self.known(&agree)? == 0 { Err(Blocked::Fails) } else { Ok(()) };
        }
        written.push((cell, value));
        Ok(())
    }

    fn new_cell(&mut self, cell: usize, written: &Written) -> Value {
        let new = written.iter().find(|(other, _)| *other == cell);
        new.map_or_else(|| self.cell(cell), |(_, value)| value.clone())
    }

    /// The child's cells that differ from the parent's, after its `unordered` lists are sorted. Such a
    /// list is unknown until all its cells are known, but that matters only if `legal` reads it.
    fn sorted(&mut self, written: &Written, puzzle: &Puzzle) -> Written {
        let (mut child, encoding) = (written.clone(), self.encoding);
        for group in &encoding.sorted {
            let cells =
                group.iter().flat_map(|&it| &encoding.variables[it].cells).copied().collect_vec();
            if !written.iter().any(|(cell, _)| cells.contains(cell)) {
                continue;
            }
            let (mut held, mut is_known) = (puzzle.cells.start.clone(), true);
            for &cell in &cells {
                match self.new_cell(cell, written) {
                    Value::Known(value) => held[cell] = value,
                    other => {
                        self.note(&other, 1);
                        is_known = false;
                    }
                }
            }
            puzzle.cells.sort(&mut held);
            let value =
                |cell: usize| if is_known { Value::Known(held[cell]) } else { Value::SOME_NUMBER };
            child.extend(cells.into_iter().map(|cell| (cell, value(cell))));
        }
        child
    }

    fn add_effect(
        &mut self,
        variable: usize,
        written: &Written,
        change: &mut Change,
    ) -> Result<(), Blocked> {
        let target = &self.encoding.variables[variable];
        let values = target.cells.iter().map(|&cell| self.new_cell(cell, written)).collect_vec();
        let mut source = None;
        for value in &values {
            match value {
                Value::Known(_) => {}
                Value::Table(table) if *source.get_or_insert(table.variable) == table.variable => {}
                _ => return Err(self.split_on(&Value::List(values.into()))),
            }
        }
        let mut held = Vec::new();
        let mut number_at = |place: usize| {
            held.clear();
            held.extend(values.iter().filter_map(|value| match value {
                Value::Table(table) => table.entries[place],
                Value::Known(value) => Some(*value),
                _ => None,
            }));
            target.number(&held).unwrap_or_else(|| {
                change.missing.push((variable, held.clone()));
                0
            })
        };
        let value = if let Some(source) = source {
            let mut table = vec![0; self.encoding.variables[source].values.len()];
            let allowed = self.allowed[source];
            self.effort.spend(8 * allowed.len());
            allowed
                .iter()
                .enumerate()
                .for_each(|(place, old)| table[usize::from(old)] = number_at(place));
            let is_idle =
                source == variable && allowed.iter().all(|old| table[usize::from(old)] == old);
            (!is_idle).then(|| NewValue::From { variable: source, table: table.into() })
        } else {
            let new = number_at(0);
            (self.allowed[variable].only() != Some(new)).then_some(NewValue::Constant(new))
        };
        change.effects.extend(value.map(|value| Effect { variable, value }));
        Ok(())
    }
}
