//! Constant folding: evaluates during loading everything that does not depend on the state.
//!
//! The machine does the arithmetic, so a folded expression cannot mean anything else than the
//! original. A constant part that fails is left as it is: `i < 3 and xs[i] > 0` must not fail for
//! an `i` of 3, and an expression that nobody uses must not fail at all.

mod optimize;

use std::sync::Arc;

use crate::code::{Binding, Clause, Code, Let, Lifetime, List, Node, Unary, integer};
use crate::limits::{CELLS, LOADING_STEPS, grouped};
use crate::machine::{Machine, Memory};
use crate::mistake::{Mistake, Place, Result};

/// Copying and folding a node takes about as long as this many steps of the machine.
const FOLDING_STEPS: u64 = 3;

/// What folding found out about a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    /// The lowest slot that it reads, except those that its own loops fill.
    reads: usize,
    /// Whether it reads no other slot than that, and a number there.
    one_number: bool,
    /// Whether a constant part has failed, so that trying again would only waste time.
    failed: bool,
    /// Whether a loop is left, here or in a `let` that it uses.
    pub(crate) loops: bool,
    /// How many nodes are left.
    pub(crate) size: u64,
}

impl Facts {
    const CONSTANT: Self =
        Self { reads: usize::MAX, one_number: true, failed: false, loops: false, size: 1 };

    fn reading(slot: usize, is_list: bool) -> Self {
        Self { reads: slot, one_number: !is_list, ..Self::CONSTANT }
    }

    pub(crate) fn is_constant(self) -> bool {
        self.reads == usize::MAX
    }

    fn add(&mut self, operand: Self) {
        let same = self.reads == operand.reads || self.is_constant() || operand.is_constant();
        self.one_number &= operand.one_number && same;
        self.reads = self.reads.min(operand.reads);
        self.failed |= operand.failed;
        self.loops |= operand.loops;
        self.size += operand.size;
    }
}

#[derive(Default)]
pub(crate) struct Folder {
    /// Its heap becomes the puzzle's pool of constant lists.
    pub(crate) memory: Memory,
    /// What replaces each slot that is a `let`, or a name of a move's `for`.
    replacements: Vec<Option<(Code, Facts)>>,
    /// The nodes that have been added by optimizations.
    budget_used: u64,
}

impl Folder {
    /// Provides a machine whose lists are kept afterwards.
    pub(crate) fn run<T>(
        &mut self,
        place: Place,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        self.require_time(place)?;
        self.memory.begin_state();
        work(&mut Machine::new(&[], &mut self.memory, &|| false))
    }

    fn require_time(&self, place: Place) -> Result<()> {
        if self.memory.steps > LOADING_STEPS {
            let limit = grouped(&LOADING_STEPS);
            return Err(place.mistake(format!(
                "the constant parts take more work than the limit of {limit} steps"
            )));
        }
        Ok(())
    }

    /// Makes these names constants that stand for one of the `items`.
    pub(crate) fn choose(
        &mut self,
        binding: &Binding,
        items: List,
        index: usize,
        place: Place,
    ) -> Result<()> {
        self.run(place, |machine| machine.bind(binding, machine.item(items, index)))?;
        self.keep(binding);
        Ok(())
    }

    fn keep(&mut self, binding: &Binding) {
        match binding {
            Binding::Slot(slot) => {
                self.replace(*slot, Code::Constant(self.memory.slots[*slot]), Facts::CONSTANT);
            }
            Binding::Unpack(names, _) => names.iter().for_each(|name| self.keep(name)),
        }
    }

    /// Makes `slot` stand for `body`, which has been folded.
    pub(crate) fn replace_with_let(
        &mut self,
        slot: usize,
        lifetime: Lifetime,
        mut body: Node,
        facts: Facts,
    ) {
        if !body.is_leaf() {
            let named = Let { slot, lifetime, body: Node { code: take(&mut body), ..body } };
            body.code = Code::Let(Arc::new(named));
            self.tabulate(&mut body, facts);
        }
        self.replace(slot, body.code, Facts { size: 1, ..facts });
    }

    fn replace(&mut self, slot: usize, code: Code, facts: Facts) {
        let index = slot - CELLS;
        if self.replacements.len() <= index {
            self.replacements.resize(index + 1, None);
        }
        self.replacements[index] = Some((code, facts));
    }

    /// # Errors
    /// Only when loading as a whole has taken too many steps.
    pub(crate) fn fold(&mut self, node: &mut Node) -> Result<Facts> {
        self.memory.steps += FOLDING_STEPS;
        match node.code {
            Code::Constant(_) => return Ok(Facts::CONSTANT),
            Code::View(_) | Code::Let(_) | Code::Table(_) => return Ok(Facts::reading(0, true)),
            Code::Slot(slot) => return Ok(self.fold_slot(slot, node)),
            _ => {}
        }
        let mut operands = Vec::new();
        if let Code::Loop(body) = &mut node.code
            && let Some(Clause::For(_, items)) = body.clauses.first_mut()
        {
            operands.push(self.fold(items)?);
            if let Some(facts) = self.unroll(node)? {
                return Ok(facts);
            }
        }
        let mut folded = operands.len();
        node.each_operand(|operand| {
            if std::mem::take(&mut folded) == 0 {
                operands.push(self.fold(operand)?);
            }
            Ok(())
        })?;
        self.finish(node, operands)
    }

    /// Folds a node whose operands have been folded.
    fn finish(&mut self, node: &mut Node, mut operands: Vec<Facts>) -> Result<Facts> {
        if let Some(facts) = self.simplify(node, &mut operands) {
            return Ok(facts);
        }
        let mut facts = Facts::CONSTANT;
        for operand in &operands {
            facts.add(*operand);
        }
        if let Code::Loop(body) = &mut node.code {
            body.weight = facts.size;
            facts.loops = true;
            facts.one_number = facts.reads >= body.first_slot;
            if facts.reads >= body.first_slot {
                facts.reads = usize::MAX;
            }
        }
        if facts.is_constant() && !facts.failed && !is_long_range(node) {
            return self.evaluate(node, facts);
        }
        if !facts.one_number {
            let mut known = operands.into_iter();
            node.each_operand(|operand| {
                known.next().into_iter().for_each(|facts| self.tabulate(operand, facts));
                Ok::<_, Mistake>(())
            })?;
        }
        Ok(facts)
    }

    fn fold_slot(&self, slot: usize, node: &mut Node) -> Facts {
        let replacement =
            slot.checked_sub(CELLS).and_then(|index| self.replacements.get(index)?.clone());
        let Some((code, facts)) = replacement else {
            return Facts::reading(slot, node.is_list);
        };
        node.code = code;
        facts
    }

    fn evaluate(&mut self, node: &mut Node, facts: Facts) -> Result<Facts> {
        self.require_time(node.place)?;
        let mark = self.memory.heap.len();
        let value = self.run(node.place, |machine| machine.value(node));
        if !(node.is_list && value.is_ok()) {
            self.memory.heap.truncate(mark);
        }
        let Ok(value) = value else { return Ok(Facts { failed: true, ..facts }) };
        node.code = Code::Constant(value);
        Ok(Facts::CONSTANT)
    }

    /// Uses the constant operands of a node that has others too. If the node becomes something
    /// else, this gives the facts of that.
    fn simplify(&self, node: &mut Node, operands: &mut Vec<Facts>) -> Option<Facts> {
        let decisive = matches!(node.code, Code::Or(_));
        let (code, facts) = match &mut node.code {
            Code::And(all) | Code::Or(all) => {
                drop_redundant_operands(all, operands, decisive);
                let ([only], [facts]) = (&mut **all, operands.as_slice()) else { return None };
                node.place = only.place;
                (take(only), *facts)
            }
            Code::Conditional(parts) => {
                let chosen = if parts[0].constant()? == 0 { 2 } else { 1 };
                node.place = parts[chosen].place;
                (take(&mut parts[chosen]), operands[chosen])
            }
            Code::Unary(Unary::Length, list) => {
                (Code::Constant(integer(view(list)?.len)), Facts::CONSTANT)
            }
            Code::Index(pair) => {
                let list = view(&pair[0])?;
                let index =
                    usize::try_from(pair[1].constant()?).ok().filter(|index| *index < list.len)?;
                let at = list.start + index;
                if list.in_slots {
                    (Code::Slot(at), Facts::reading(at, false))
                } else {
                    (Code::View(self.memory.heap[at]), operands[0])
                }
            }
            _ => return None,
        };
        node.code = code;
        Some(facts)
    }
}

/// A loop counts through a range without making a list of it.
fn is_long_range(node: &Node) -> bool {
    let Code::Range(bounds) = &node.code else { return false };
    bounds[0]
        .constant()
        .zip(bounds[1].constant())
        .is_none_or(|(start, stop)| start.abs_diff(stop) > 64)
}

fn view(node: &Node) -> Option<List> {
    if let Code::View(list) = node.code { Some(list.into()) } else { None }
}

fn take(node: &mut Node) -> Code {
    std::mem::replace(&mut node.code, Code::Constant(0))
}

/// Drops the operands of `and` or `or` that cannot be its result: a constant that lets evaluation
/// go on, unless it is the last, and all that follow a constant whose truth is `decisive`.
fn drop_redundant_operands(all: &mut Box<[Node]>, facts: &mut Vec<Facts>, decisive: bool) {
    let count = all.len();
    let mut kept = Vec::new();
    for (index, (operand, known)) in
        std::mem::take(all).into_iter().zip(std::mem::take(facts)).enumerate()
    {
        let decides = operand.constant().map(|value| (value != 0) == decisive);
        if decides != Some(false) || index + 1 == count {
            kept.push(operand);
            facts.push(known);
        }
        if decides == Some(true) {
            break;
        }
    }
    *all = kept.into();
}
