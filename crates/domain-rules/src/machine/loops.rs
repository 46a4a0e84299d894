//! Comprehensions and generators. A generator's elements are never stored: `any` stops at the
//! first that is true, as in Python.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::Machine;
use super::arithmetic::overflow;
use crate::code::{Binding, Clause, Code, Gather, List, Loop, Node};
use crate::mistake::{Place, Result};

/// A loop under way.
struct Run<'a> {
    body: &'a Loop,
    place: Place,
    result: Option<i64>,
}

/// The numbers of a `range`.
pub(super) struct Steps {
    next: i64,
    step: i64,
    pub(super) len: u64,
}

impl Steps {
    pub(super) fn new(start: i64, end: i64, step: i64, place: Place) -> Result<Self> {
        if step == 0 {
            return Err(place.mistake("a step of zero"));
        }
        let distance = if (start < end) == (step > 0) { start.abs_diff(end) } else { 0 };
        let len = if step == 1 { distance } else { distance.div_ceil(step.unsigned_abs()) };
        Ok(Self { next: start, step, len })
    }

    pub(super) fn contains(&self, number: i64) -> bool {
        let (offset, step) = (i128::from(number) - i128::from(self.next), i128::from(self.step));
        offset % step == 0 && (0..i128::from(self.len)).contains(&(offset / step))
    }
}

impl Iterator for Steps {
    type Item = i64;

    #[inline]
    fn next(&mut self) -> Option<i64> {
        self.len = self.len.checked_sub(1)?;
        let following = self.next.wrapping_add(self.step);
        Some(std::mem::replace(&mut self.next, following))
    }
}

impl Machine<'_> {
    pub(super) fn steps(&mut self, [start, end, step]: &[Node; 3], place: Place) -> Result<Steps> {
        Steps::new(self.value(start)?, self.value(end)?, self.value(step)?, place)
    }

    #[inline(never)]
    pub(super) fn run_loop(&mut self, body: &Loop, place: Place) -> Result<i64> {
        let mark = self.memory.pending.len();
        let mut run = Run { body, place, result: None };
        let _ = self.clauses(&body.clauses, &mut run)?;
        match (run.result, &body.gather, &body.default) {
            (Some(result), ..) => Ok(result),
            (None, Gather::List, _) => Ok(self.finish_list(mark)),
            (None, Gather::Sum | Gather::Any, _) => Ok(0),
            (None, Gather::All, _) => Ok(1),
            (None, _, Some(default)) => self.value(default),
            (None, Gather::First, None) => {
                Err(place.advise("there is no first item", "give a default: `next((…), -1)`"))
            }
            (None, ..) => Err(place.advise(
                "there are no items to choose from",
                "give a default: `min((…), default=0)`",
            )),
        }
    }

    #[inline(always)]
    fn clauses(&mut self, clauses: &[Clause], run: &mut Run) -> Result<ControlFlow<()>> {
        for (index, clause) in clauses.iter().enumerate() {
            match clause {
                Clause::For(binding, items) => {
                    return self.each(binding, items, &clauses[index + 1..], run);
                }
                Clause::If(condition) if self.value(condition)? == 0 => {
                    return Ok(ControlFlow::Continue(()));
                }
                Clause::If(_) => {}
            }
        }
        let element = self.value(&run.body.element)?;
        self.gather(element, run)
    }

    fn each(
        &mut self,
        binding: &Binding,
        items: &Node,
        rest: &[Clause],
        run: &mut Run,
    ) -> Result<ControlFlow<()>> {
        let (list, steps) = if let Code::Range(bounds) = &items.code {
            (None, self.steps(bounds, items.place)?)
        } else {
            let list = List::from(self.value(items)?);
            (Some(list), Steps { next: 0, step: 1, len: list.len as u64 })
        };
        for (index, number) in steps.enumerate() {
            self.spend(run.body.weight, run.place)?;
            self.bind(binding, list.map_or(number, |list| self.item(list, index)))?;
            if self.clauses(rest, run)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    #[inline(always)]
    pub(crate) fn bind(&mut self, binding: &Binding, value: i64) -> Result<()> {
        match binding {
            Binding::Slot(slot) => {
                self.memory.slots[*slot] = value;
                Ok(())
            }
            Binding::Unpack(names, place) => self.unpack(names, value.into(), *place),
        }
    }

    fn unpack(&mut self, names: &[Binding], list: List, place: Place) -> Result<()> {
        if names.len() != list.len {
            return Err(place.mistake(format!("{} names for a list of {}", names.len(), list.len)));
        }
        self.spend(list.len as u64, place)?;
        names
            .iter()
            .enumerate()
            .try_for_each(|(index, name)| self.bind(name, self.item(list, index)))
    }

    #[inline(always)]
    fn gather(&mut self, element: i64, run: &mut Run) -> Result<ControlFlow<()>> {
        let (of, better) = match &run.body.gather {
            Gather::List => {
                self.memory.pending.push(element);
                return Ok(ControlFlow::Continue(()));
            }
            Gather::Sum => {
                let sum = run.result.unwrap_or(0).checked_add(element);
                run.result = Some(sum.ok_or_else(|| overflow(run.place))?);
                return Ok(ControlFlow::Continue(()));
            }
            Gather::Any if element == 0 => return Ok(ControlFlow::Continue(())),
            Gather::All if element != 0 => return Ok(ControlFlow::Continue(())),
            gather @ (Gather::Any | Gather::All | Gather::First) => {
                run.result = Some(if matches!(gather, Gather::Any) { 1 } else { element });
                return Ok(ControlFlow::Break(()));
            }
            Gather::Least(of) => (of, Ordering::Less),
            Gather::Greatest(of) => (of, Ordering::Greater),
        };
        match run.result {
            Some(best) if self.order(element, best, of, run.place)? != better => {}
            _ => run.result = Some(element),
        }
        Ok(ControlFlow::Continue(()))
    }
}
