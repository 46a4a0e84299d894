//! Loop unrolling and lookup tables, which trade memory for speed. Neither changes what an expression means.
//!
//! Written out, `sum(abs(i // 3 - t[i] // 3) for i in range(9))` has nine terms that each read one
//! cell, and a term that reads one cell is soon known for every value that the cell takes.

use std::sync::Arc;

use super::{Facts, Folder, take};
use crate::code::{Binding, Clause, Code, Gather, List, Loop, Node, Table, Unary};
use crate::limits::CELLS;
use crate::mistake::Result;

/// How many nodes one puzzle may spend here: few enough to stay in a processor's cache.
const NODE_BUDGET: u64 = 20_000;

/// A table takes as much memory as this many nodes.
const TABLE_SIZE: u64 = 10;

/// Anything smaller is evaluated as quickly as it is looked up.
const WORTH_A_TABLE: u64 = 4;

impl Folder {
    fn take_budget(&mut self, nodes: u64) -> bool {
        let fits = nodes <= NODE_BUDGET - self.budget_used;
        self.budget_used += if fits { nodes } else { 0 };
        fits
    }

    /// Adds a lookup table to a folded number that depends on only one slot.
    pub(crate) fn tabulate(&mut self, node: &mut Node, facts: Facts) {
        if facts.one_number
            && !facts.is_constant()
            && !node.is_list
            && facts.size >= WORTH_A_TABLE
            && self.take_budget(TABLE_SIZE)
        {
            let body = Node { code: take(node), ..*node };
            node.code = Code::Table(Arc::new(Table::new(facts.reads, body)));
        }
    }

    /// Unrolls the first `for` of a `sum`, `any` or `all`, if its items are few and constant.
    /// They have been folded, and the rest of the loop has not.
    pub(super) fn unroll(&mut self, node: &mut Node) -> Result<Option<Facts>> {
        let (size, place) = (size(node), node.place);
        let Code::Loop(body) = &node.code else { return Ok(None) };
        let Some(Clause::For(binding, items)) = body.clauses.first() else { return Ok(None) };
        let (Some(items), Gather::Sum | Gather::Any | Gather::All) =
            (items.constant(), &body.gather)
        else {
            return Ok(None);
        };
        let items = List::from(items);
        let can_bind = |folder: &mut Self, index| {
            folder.run(place, |machine| machine.bind(binding, machine.item(items, index))).is_ok()
        };
        if items.len == 0
            || !self.take_budget(size * items.len as u64)
            || !(0..items.len).all(|index| can_bind(self, index))
        {
            return Ok(None);
        }
        let (mut terms, mut facts) = (Vec::new(), Vec::new());
        for index in 0..items.len {
            self.choose(binding, items, index, place)?;
            let mut term = turn(body, node);
            facts.push(self.fold(&mut term)?);
            terms.push(term);
        }
        self.forget(binding);
        let is_sum = matches!(body.gather, Gather::Sum);
        node.code = match body.gather {
            Gather::Sum => Code::Sum(terms.into()),
            Gather::Any => Code::Or(terms.into()),
            _ => Code::And(terms.into()),
        };
        let mut facts = self.finish(node, facts)?;
        if !is_sum {
            let operand = Node { code: take(node), ..*node };
            (node.code, node.place) = (Code::Unary(Unary::Truth, Box::new(operand)), place);
            facts = self.finish(node, vec![facts])?;
        }
        Ok(Some(facts))
    }

    fn forget(&mut self, binding: &Binding) {
        match binding {
            Binding::Slot(slot) => self.replacements[slot - CELLS] = None,
            Binding::Unpack(names, _) => names.iter().for_each(|name| self.forget(name)),
        }
    }
}

/// What one turn of the loop's first `for` adds to its result.
fn turn(body: &Loop, whole: &Node) -> Node {
    let node = |code| Node { code, ..*whole };
    let mut clauses = &body.clauses[1..];
    let mut conditions = Vec::new();
    while let [Clause::If(condition), rest @ ..] = clauses {
        conditions.push(condition.clone());
        clauses = rest;
    }
    let term = match clauses {
        [] => body.element.clone(),
        _ => node(Code::Loop(Box::new(Loop { clauses: clauses.into(), ..body.clone() }))),
    };
    if conditions.is_empty() {
        return term;
    }
    let nothing = Node::number(matches!(body.gather, Gather::All).into(), whole.place);
    node(Code::Conditional(Box::new([node(Code::And(conditions.into())), term, nothing])))
}

fn size(node: &mut Node) -> u64 {
    let mut size = 1;
    let Ok(()) = node.each_operand(|operand| {
        size += self::size(operand);
        Ok::<_, std::convert::Infallible>(())
    });
    size
}
