//! An expression as the machine runs it: names are slots, and every type is known.
//!
//! Every value is one `i64`. A boolean is 0 or 1. A list, tuple, set or text is a [`List`], which
//! says where its items are; the items of a text are code points.

use std::sync::Arc;
use std::sync::atomic::AtomicI64;

use crate::mistake::Place;
use crate::syntax::{Operator, Relation};
use crate::types::Type;

/// A run of values, either among the slots (a list in the state) or on the heap (any other).
#[derive(Clone, Copy, Debug)]
pub(crate) struct List {
    pub(crate) in_slots: bool,
    pub(crate) start: usize,
    pub(crate) len: usize,
}

// The limits on steps keep every start and length far below 2³¹.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "takes bit fields")]
impl From<i64> for List {
    #[inline(always)]
    fn from(value: i64) -> Self {
        let start = (value >> 32) as usize & 0x7fff_ffff;
        Self { in_slots: value < 0, start, len: value as u32 as usize }
    }
}

impl List {
    #[inline(always)]
    pub(crate) fn value(self) -> i64 {
        i64::from(self.in_slots) << 63 | integer(self.start) << 32 | integer(self.len)
    }
}

/// A length or an index as a value of the language.
#[inline(always)]
pub(crate) fn integer(count: usize) -> i64 {
    i64::try_from(count).unwrap_or(i64::MAX)
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) code: Code,
    pub(crate) place: Place,
    /// Whether the value is a [`List`].
    pub(crate) is_list: bool,
}

#[derive(Clone, Debug)]
#[repr(u8)] // A plain tag is quicker to match on than one hidden in a niche.
pub(crate) enum Code {
    Constant(i64),
    /// A list in the state. Where it lies is constant; what it holds is not.
    View(i64),
    /// A cell of the state or a name. Folding replaces the names of `let` and of a move's `for`.
    Slot(usize),
    Let(Arc<Let>),
    Table(Arc<Table>),
    Unary(Unary, Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
    /// One comparison of two numbers.
    Compare(Relation, Box<[Node; 2]>),
    /// Any other comparison, or a chain of them: one more operand than there are tests.
    Chain(Arc<[Test]>, Box<[Node]>),
    And(Box<[Node]>),
    Or(Box<[Node]>),
    Sum(Box<[Node]>),
    Conditional(Box<[Node; 3]>),
    Index(Box<[Node; 2]>),
    List(Box<[Node]>),
    /// The start, the stop and the step.
    Range(Box<[Node; 3]>),
    Call(Arc<Function>, Box<[Node]>),
    Loop(Box<Loop>),
}

/// A `let`, evaluated when first needed and then cached.
#[derive(Debug)]
pub(crate) struct Let {
    pub(crate) slot: usize,
    pub(crate) lifetime: Lifetime,
    pub(crate) body: Node,
}

/// A number that depends on one slot alone, remembered for each small value of that slot.
#[derive(Debug)]
pub(crate) struct Table {
    pub(crate) slot: usize,
    /// Searches on other threads fill in the same values, so their order does not matter.
    pub(crate) known: [AtomicI64; 64],
    pub(crate) body: Node,
}

impl Table {
    pub(crate) const UNKNOWN: i64 = i64::MIN;

    pub(crate) fn new(slot: usize, body: Node) -> Self {
        Self { slot, known: std::array::from_fn(|_| Self::UNKNOWN.into()), body }
    }
}

/// How long the value of a `let` stays valid.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lifetime {
    State,
    Move,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Unary {
    Negate,
    Invert,
    Not,
    Truth,
    Absolute,
    Length,
}

#[derive(Debug)]
pub(crate) enum Test {
    /// A relation between values of this type; for `in`, the type of the items.
    Values(Relation, Type),
    /// `in` or `not in` between texts.
    Substring(Relation),
    /// `<`, `<=`, `>` or `>=` between sets whose items have this type.
    Subset(Relation, Type),
}

/// The operations that take at most four values and need no special order of evaluation.
#[derive(Debug)]
pub(crate) enum Function {
    Concatenate,
    Repeat,
    /// A list, a start, a stop and a step; the start and the stop count only if given.
    Slice {
        has_start: bool,
        has_stop: bool,
    },
    /// A list and an index, giving the list of that one item: a letter, or the target of a `set`.
    Single,
    /// A text, giving the list of its letters.
    Letters,
    Reverse,
    Sort {
        item: Type,
        unique: bool,
    },
    /// A list of lists.
    Zip,
    Enumerate,
    Count(Type),
    Find(Type),
    CountText,
    FindText,
    /// A number, then the start, stop and step of a range.
    InRange,
    Show(Type),
    /// A text, giving the number that it spells.
    Parse,
    Join,
    /// A text, the old part, the new part, and the most replacements; a negative number allows all.
    Replace,
    /// A value of this type, and the text of its format.
    Format(Type),
    Ord,
    Chr,
    BitCount,
    /// A list of numbers.
    Gcd,
    Lcm,
    /// `|`, `&`, `-` or `^` between two sets whose items have this type.
    Combine(Operator, Type),
    /// The start, the board, the width of a flat board, and the blocked cells.
    Flood {
        board: Board,
        /// Whether the result is the distance of every cell, or the set of those that are reached.
        gives_distances: bool,
    },
}

/// How the board of a flood fill is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Board {
    /// Whether each cell is free, row after row in one list. A cell is an index.
    Flat,
    /// The same with a list for each row. A cell is a row and a column.
    Grid,
    /// For each cell, the cells that one step leads to.
    Neighbours,
}

/// A comprehension together with what is done with its elements.
#[derive(Clone, Debug)]
pub(crate) struct Loop {
    pub(crate) clauses: Vec<Clause>,
    pub(crate) element: Node,
    pub(crate) gather: Gather,
    /// The result when there is no element to be the least, the greatest or the first.
    pub(crate) default: Option<Node>,
    /// The loop's own names have this slot and later ones.
    pub(crate) first_slot: usize,
    /// The steps that one turn of a `for` counts as.
    pub(crate) weight: u64,
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(Binding, Node),
    If(Node),
}

#[derive(Clone, Debug)]
pub(crate) enum Binding {
    Slot(usize),
    Unpack(Vec<Binding>, Place),
}

#[derive(Clone, Debug)]
pub(crate) enum Gather {
    List,
    Sum,
    Any,
    All,
    First,
    Least(Type),
    Greatest(Type),
}

impl Node {
    pub(crate) fn number(value: i64, place: Place) -> Self {
        Self { code: Code::Constant(value), place, is_list: false }
    }

    pub(crate) fn constant(&self) -> Option<i64> {
        if let Code::Constant(value) = self.code { Some(value) } else { None }
    }

    /// Whether the value is simply read, which cannot fail.
    pub(crate) fn is_leaf(&self) -> bool {
        matches!(self.code, Code::Constant(_) | Code::View(_) | Code::Slot(_))
    }

    /// Calls `visit` on each operand. The body of a `let` or a table is shared, and is not among them.
    pub(crate) fn each_operand<E>(
        &mut self,
        mut visit: impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let operands: &mut [Self] = match &mut self.code {
            Code::Constant(_) | Code::View(_) | Code::Slot(_) | Code::Let(_) | Code::Table(_) => {
                &mut []
            }
            Code::Unary(_, operand) => std::slice::from_mut(operand),
            Code::Binary(_, pair) | Code::Compare(_, pair) | Code::Index(pair) => &mut **pair,
            Code::Conditional(three) | Code::Range(three) => &mut **three,
            Code::And(all)
            | Code::Or(all)
            | Code::Sum(all)
            | Code::List(all)
            | Code::Chain(_, all)
            | Code::Call(_, all) => all,
            Code::Loop(body) => {
                for Clause::For(_, operand) | Clause::If(operand) in &mut body.clauses {
                    visit(operand)?;
                }
                visit(&mut body.element)?;
                body.default.as_mut_slice()
            }
        };
        operands.iter_mut().try_for_each(visit)
    }
}
