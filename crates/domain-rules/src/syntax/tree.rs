//! An expression as it was written.

use crate::limits::NESTING;
use crate::mistake::{Mistake, Place, Result};

#[derive(Debug)]
pub(crate) struct Expression {
    pub(crate) kind: Box<Kind>,
    pub(crate) place: Place,
    height: usize,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Integer(i64),
    Boolean(bool),
    Text(String),
    Name(String),
    /// `[a, b]`, `(a, b)` or `{a, b}`.
    Items(Brackets, Vec<Expression>),
    Comprehension(Brackets, Expression, Vec<Clause>),
    Prefix(Prefix, Expression),
    Binary(Operator, Expression, Expression),
    /// `a < b <= c`.
    Comparison(Expression, Vec<(Relation, Expression)>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    /// The condition, the value if it holds, and the value if not.
    Conditional([Expression; 3]),
    Index(Expression, Expression),
    /// The list, then its start, stop and step.
    Slice(Expression, [Option<Expression>; 3]),
    Call(Call),
    Method(Expression, Call),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brackets {
    Round,
    Square,
    Curly,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) name: String,
    /// The location of the name.
    pub(crate) place: Place,
    pub(crate) arguments: Vec<Expression>,
    /// The one keyword argument that the language has.
    pub(crate) default: Option<Expression>,
}

#[derive(Debug)]
pub(crate) enum Clause {
    For(Pattern, Expression),
    If(Expression),
}

/// The text between `for` and `in`.
#[derive(Debug)]
pub(crate) enum Pattern {
    Name(String, Place),
    Unpack(Vec<Pattern>, Place),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefix {
    Plus,
    Minus,
    Invert,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

impl Expression {
    /// Refuses a tree that is too tall to walk, or to drop, by recursion.
    pub(super) fn new(kind: Kind, place: Place) -> Result<Self> {
        let height = 1 + match &kind {
            Kind::Integer(_) | Kind::Boolean(_) | Kind::Text(_) | Kind::Name(_) => 0,
            Kind::Items(_, parts) | Kind::And(parts) | Kind::Or(parts) => highest(parts),
            Kind::Comprehension(_, element, clauses) => {
                let parts = clauses.iter().map(|(Clause::For(_, part) | Clause::If(part))| part);
                element.height.max(highest(parts))
            }
            Kind::Prefix(_, operand) => operand.height,
            Kind::Binary(_, left, right) | Kind::Index(left, right) => highest([left, right]),
            Kind::Comparison(first, rest) => first.height.max(highest(rest.iter().map(|r| &r.1))),
            Kind::Conditional(parts) => highest(parts),
            Kind::Slice(list, bounds) => list.height.max(highest(bounds.iter().flatten())),
            Kind::Call(call) => call.height(),
            Kind::Method(receiver, call) => receiver.height.max(call.height()),
        };
        if height > NESTING {
            return Err(too_deep(place));
        }
        Ok(Self { kind: Box::new(kind), place, height })
    }
}

impl Call {
    fn height(&self) -> usize {
        highest(self.arguments.iter().chain(&self.default))
    }
}

fn highest<'a>(parts: impl IntoIterator<Item = &'a Expression>) -> usize {
    parts.into_iter().map(|part| part.height).max().unwrap_or(0)
}

pub(crate) fn too_deep(place: Place) -> Mistake {
    place.advise(
        format!("this is nested more deeply than the limit of {NESTING} levels"),
        "each bracket, operator and `let` around a value counts as one level; write a long sum as `sum([a, b, c])`",
    )
}
