//! The compiled parts of a puzzle, and what each does on the machine.

use std::ops::Range;
use std::sync::Arc;

use search_core::Decimal;

use crate::check::Typed;
use crate::code::{Code, Lifetime, List, Node};
use crate::layout::Span;
use crate::limits::TEXT_STEPS;
use crate::machine::{Machine, position};
use crate::mistake::{Mistake, Place, Result};
use crate::syntax::Format;

/// A whole expression.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) node: Node,
    /// The steps that it counts as, apart from its loops and lists.
    pub(crate) weight: u64,
}

impl Rule {
    #[inline(always)]
    pub(crate) fn value(&self, machine: &mut Machine) -> Result<i64> {
        machine.spend(self.weight, self.node.place)?;
        machine.value(&self.node)
    }

    /// The first of the conditions joined by `and` that is false.
    pub(crate) fn failed_condition(&self, machine: &mut Machine) -> Result<Option<Place>> {
        machine.spend(self.weight, self.node.place)?;
        let whole = if let Code::Table(table) = &self.node.code { &table.body } else { &self.node };
        let conditions =
            if let Code::And(all) = &whole.code { all } else { std::slice::from_ref(whole) };
        for condition in conditions {
            if machine.value(condition)? == 0 {
                return Ok(Some(condition.place));
            }
        }
        Ok(None)
    }
}

/// A cost or a heuristic.
#[derive(Clone, Debug)]
pub(crate) enum Quantity {
    Fixed(Decimal),
    Computed(Rule),
}

impl Quantity {
    #[inline(always)]
    pub(crate) fn value(&self, machine: &mut Machine) -> Result<Decimal> {
        match self {
            Self::Fixed(fixed) => Ok(*fixed),
            Self::Computed(rule) => Self::of(rule.value(machine)?, rule.node.place),
        }
    }

    pub(crate) fn of(value: i64, place: Place) -> Result<Decimal> {
        Decimal::from_integer(value)
            .filter(|_| value >= 0)
            .ok_or_else(|| Self::out_of_range(value, place))
    }

    #[cold]
    fn out_of_range(value: i64, place: Place) -> Mistake {
        place.advise(
            format!("a cost or heuristic of {value}"),
            format!(
                "it cannot be negative, or above the limit of {}; `max(0, …)` keeps it in range",
                Decimal::MAX
            ),
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(Arc<str>),
    Value(Typed, Option<Format>),
}

/// A `label`, or the `name` of a move.
#[derive(Debug)]
pub(crate) struct Template {
    pub(crate) pieces: Box<[Piece]>,
    /// The values that could fail and are quick to evaluate. A text is made only when it is shown,
    /// too late to end the run, so these are tried during the search.
    pub(crate) fallible: Vec<Node>,
}

impl Template {
    #[inline(always)]
    pub(crate) fn check_fallible(&self, machine: &mut Machine) -> Result<()> {
        self.fallible.iter().try_for_each(|node| machine.value(node).map(drop))
    }

    pub(crate) fn fill(&self, machine: &mut Machine) -> Result<String> {
        machine.memory.allow(TEXT_STEPS);
        let mut filled = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => filled.push_str(text),
                Piece::Value(Typed { node, of }, format) => {
                    let value = machine.value(node)?;
                    machine.show_in_format(value, of, *format, node.place, &mut filled)?;
                }
            }
        }
        Ok(filled)
    }
}

/// A move with every name of its `for` chosen.
#[derive(Debug)]
pub(crate) struct Move {
    /// Its weight is that of the whole move.
    pub(crate) when: Rule,
    /// Its only outcome, or its first.
    pub(crate) set: Box<[Assignment]>,
    pub(crate) other_outcomes: Box<[Box<[Assignment]>]>,
    pub(crate) cost: Quantity,
    pub(crate) name: Template,
    pub(crate) needs_sorting: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    /// The code that would read the cell or list which is to be set.
    pub(crate) target: Node,
    pub(crate) value: Node,
}

impl Assignment {
    /// Notes the new values in the machine's `written` and `next`. The state stays as it is.
    #[inline(always)]
    pub(crate) fn stage(&self, machine: &mut Machine) -> Result<()> {
        let target = match &self.target.code {
            Code::Slot(cell) => *cell,
            Code::Index(pair) if !self.target.is_list => {
                let row = List::from(machine.value(&pair[0])?);
                row.start + position(row, machine.value(&pair[1])?, self.target.place)?
            }
            _ => {
                let (target, value) = (machine.value(&self.target)?, machine.value(&self.value)?);
                return self.stage_list(target.into(), value.into(), machine);
            }
        };
        let value = machine.value(&self.value)?;
        self.stage_cell(target, value, machine)
    }

    fn stage_list(&self, target: List, values: List, machine: &mut Machine) -> Result<()> {
        if target.len != values.len {
            return Err(wrong_length(target.len, values.len, self.value.place));
        }
        machine.spend(target.len as u64, self.target.place)?;
        (0..target.len).try_for_each(|index| {
            let value = machine.item(values, index);
            if target.in_slots {
                self.stage_cell(target.start + index, value, machine)
            } else {
                self.stage_list(machine.item(target, index).into(), value.into(), machine)
            }
        })
    }

    #[inline(always)]
    fn stage_cell(&self, cell: usize, value: i64, machine: &mut Machine) -> Result<()> {
        let memory = &mut *machine.memory;
        let now = memory.now(Lifetime::Move);
        if memory.stamps[cell] != now {
            (memory.stamps[cell], memory.next[cell]) = (now, value);
            memory.written.push(cell);
        } else if memory.next[cell] != value {
            return Err(self.target.place.advise(
                format!("two values for one cell ({} and {value})", memory.next[cell]),
                "all of `set` applies at once; require different indexes in `when`, as in `i != j`",
            ));
        }
        Ok(())
    }
}

pub(crate) fn wrong_length(room: usize, given: usize, place: Place) -> Mistake {
    place.advise(
        format!("a list of {given} is given for a list of {room}"),
        "a list in the state keeps its length: let a number such as 0 stand for an empty place",
    )
}

/// What a puzzle has for local search.
#[derive(Debug)]
pub(crate) struct Landscape {
    pub(crate) value: Option<Rule>,
    pub(crate) varied: Vec<Varied>,
    /// Whether the key `goal` is given.
    pub(crate) has_goal: bool,
}

/// A variable of `vary`, and the values that each of its cells may take.
#[derive(Debug)]
pub(crate) struct Varied {
    pub(crate) cells: Range<usize>,
    pub(crate) values: Vec<i64>,
}

/// The cells of the state, variable after variable.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    pub(crate) variables: Vec<Variable>,
    pub(crate) start: Vec<i64>,
    pub(crate) spans: Vec<Span>,
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) first: usize,
    /// The length of each level of list, outermost first.
    pub(crate) shape: Vec<usize>,
    pub(crate) is_unordered: bool,
}

impl Cells {
    pub(crate) fn is_unordered(&self, name: &str) -> bool {
        self.variables.iter().any(|variable| variable.is_unordered && variable.name == name)
    }

    /// Sorts each `unordered` list. The items of a list of lists are its rows.
    pub(crate) fn sort(&self, values: &mut [i64]) {
        for variable in self.variables.iter().filter(|variable| variable.is_unordered) {
            let list = &mut values[variable.first..][..variable.shape.iter().product()];
            match variable.shape[1..].iter().product() {
                0 | 1 => list.sort_unstable(),
                width => sort_rows(list, width),
            }
        }
    }
}

/// Insertion sort, in place: a move leaves most rows where they were.
fn sort_rows(list: &mut [i64], width: usize) {
    for row in (width..list.len()).step_by(width) {
        let (sorted, rest) = list.split_at(row);
        let later = sorted.rchunks(width).take_while(|earlier| **earlier > rest[..width]).count();
        list[row - later * width..row + width].rotate_right(width);
    }
}
