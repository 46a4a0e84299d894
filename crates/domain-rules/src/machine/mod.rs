//! Runs compiled expressions.
//!
//! The checker has resolved every type and slot, so the machine checks only what depends on the
//! state: overflow, division by zero, indexes, and the work done.

mod arithmetic;
mod compare;
mod flood;
mod format;
mod lists;
mod loops;
mod memory;
mod sets;
mod text;

pub(crate) use memory::Memory;

use std::sync::atomic::Ordering::Relaxed;

use crate::code::{Code, Let, List, Node, Table, Unary};
use crate::limits::{STEPS, grouped};
use crate::mistake::{Mistake, Place, Result};

/// The steps between two checks of the clock: well under a millisecond's work.
const POLL_INTERVAL: u64 = 20_000;

pub(crate) struct Machine<'a> {
    /// The lists made while loading. Heap addresses go on from where these end.
    pool: &'a [i64],
    pub(crate) memory: &'a mut Memory,
    /// Checked regularly, to see whether the run must stop.
    interrupted: &'a dyn Fn() -> bool,
}

impl<'a> Machine<'a> {
    pub(crate) fn new(
        pool: &'a [i64],
        memory: &'a mut Memory,
        interrupted: &'a dyn Fn() -> bool,
    ) -> Self {
        Self { pool, memory, interrupted }
    }

    /// Leaves are half of all nodes, and are read without a call.
    #[inline(always)]
    pub(crate) fn value(&mut self, node: &Node) -> Result<i64> {
        match node.code {
            Code::Constant(value) | Code::View(value) => Ok(value),
            Code::Slot(slot) => Ok(self.memory.slots[slot]),
            _ => self.operation(node),
        }
    }

    fn operation(&mut self, node: &Node) -> Result<i64> {
        match &node.code {
            Code::Constant(_) | Code::View(_) | Code::Slot(_) => self.value(node),
            Code::Let(named) => self.remembered(named),
            Code::Table(table) => self.look_up(table),
            Code::Sum(terms) => self.sum(terms, node),
            Code::Unary(unary, operand) => self.unary(*unary, operand, node),
            Code::Binary(operator, pair) => self.binary(*operator, pair, node),
            Code::Compare(relation, pair) => self.compare_numbers(*relation, pair),
            Code::Chain(tests, operands) => self.chain(tests, operands, node.place),
            Code::And(operands) => self.until(false, operands),
            Code::Or(operands) => self.until(true, operands),
            Code::Conditional(parts) => self.conditional(parts),
            Code::Index(pair) => self.index(pair, node),
            Code::List(items) => self.list(items, node.place),
            Code::Range(bounds) => self.range(bounds, node.place),
            Code::Call(function, arguments) => self.call(function, arguments, node.place),
            Code::Loop(body) => self.run_loop(body, node.place),
        }
    }

    #[inline(always)]
    fn look_up(&mut self, table: &Table) -> Result<i64> {
        let index = usize::try_from(self.memory.slots[table.slot]).unwrap_or(usize::MAX);
        match table.known.get(index).map(|known| known.load(Relaxed)) {
            Some(Table::UNKNOWN) | None => self.fill_in(table, index),
            Some(value) => Ok(value),
        }
    }

    #[inline(never)]
    fn fill_in(&mut self, table: &Table, index: usize) -> Result<i64> {
        let value = self.value(&table.body)?;
        if let Some(known) = table.known.get(index) {
            known.store(value, Relaxed);
        }
        Ok(value)
    }

    #[inline(never)]
    fn remembered(&mut self, named: &Let) -> Result<i64> {
        let now = self.memory.now(named.lifetime);
        if self.memory.stamps[named.slot] != now {
            self.memory.slots[named.slot] = self.value(&named.body)?;
            self.memory.stamps[named.slot] = now;
        }
        Ok(self.memory.slots[named.slot])
    }

    #[inline(never)]
    fn unary(&mut self, unary: Unary, operand: &Node, node: &Node) -> Result<i64> {
        unary.apply(self.value(operand)?).ok_or_else(|| arithmetic::overflow(node.place))
    }

    /// The first operand whose truth is `wanted`, or else the last: Python's `and` and `or`.
    #[inline(never)]
    fn until(&mut self, wanted: bool, operands: &[Node]) -> Result<i64> {
        let mut value = 0;
        for operand in operands {
            value = self.value(operand)?;
            if (value != 0) == wanted {
                break;
            }
        }
        Ok(value)
    }

    #[inline(never)]
    fn conditional(&mut self, [condition, yes, no]: &[Node; 3]) -> Result<i64> {
        let chosen = if self.value(condition)? == 0 { no } else { yes };
        self.value(chosen)
    }

    #[inline(never)]
    fn index(&mut self, [list, index]: &[Node; 2], node: &Node) -> Result<i64> {
        let list = List::from(self.value(list)?);
        let index = self.value(index)?;
        Ok(self.item(list, position(list, index, node.place)?))
    }

    #[inline(always)]
    pub(crate) fn items(&self, list: List) -> &[i64] {
        let (values, start) = match list.start.checked_sub(self.pool.len()) {
            _ if list.in_slots => (self.memory.slots.as_slice(), list.start),
            Some(start) => (self.memory.heap.as_slice(), start),
            None => (self.pool, list.start),
        };
        &values[start..start + list.len]
    }

    #[inline(always)]
    pub(crate) fn item(&self, list: List, index: usize) -> i64 {
        self.items(list)[index]
    }

    /// Counts work that is about to be done. Whatever loops or allocates calls this first.
    #[inline(always)]
    pub(crate) fn spend(&mut self, steps: u64, place: Place) -> Result<()> {
        let memory = &mut *self.memory;
        memory.steps = memory.steps.saturating_add(steps.min(STEPS + 1));
        if memory.steps > memory.next_poll.min(memory.last_step) {
            self.check_limits(place)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn check_limits(&mut self, place: Place) -> Result<()> {
        if self.memory.steps > self.memory.last_step {
            return Err(place.advise(
                format!("more work than the limit of {} steps", grouped(&self.memory.allowed)),
                "each turn of a `for` and each item of a list counts; make the ranges shorter",
            ));
        }
        self.memory.next_poll = self.memory.steps + POLL_INTERVAL;
        if (self.interrupted)() { Err(place.mistake("interrupted")) } else { Ok(()) }
    }
}

#[inline(always)]
pub(crate) fn position(list: List, index: i64, place: Place) -> Result<usize> {
    match usize::try_from(index) {
        Ok(index) if index < list.len => Ok(index),
        _ => Err(out_of_range(list.len, index, place)),
    }
}

#[cold]
fn out_of_range(len: usize, index: i64, place: Place) -> Mistake {
    let help = if index < 0 {
        "a negative index is an error: test it first (`i >= 0 and xs[i] == 0`), and write `xs[len(xs) - 1]` for the last item"
    } else {
        "indexes start at 0; test the index first, as in `i < len(xs) and xs[i] == 0`"
    };
    place.advise(format!("index {index} is out of range for a list of {len}"), help)
}
