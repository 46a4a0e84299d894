//! Turns a syntax tree into code. It resolves names and checks types, so that mistakes are found during loading.

mod calls;
mod flood;
mod loops;
mod methods;
mod operators;
mod scope;
mod subscripts;

pub(crate) use scope::{Meaning, Role, Scope};
pub(crate) use subscripts::require_assignable;

use crate::code::{Code, Function, Node, Unary};
use crate::fold::Folder;
use crate::limits::{NESTING, TYPE_SIZE, grouped};
use crate::mistake::{Mistake, Place, Result};
use crate::syntax::{Brackets, Expression, Kind, too_deep};
use crate::types::{Collection, Type};

/// Code, and the type of its value.
#[derive(Clone, Debug)]
pub(crate) struct Typed {
    pub(crate) node: Node,
    pub(crate) of: Type,
}

impl Typed {
    pub(crate) fn new(code: Code, of: Type, place: Place) -> Result<Self> {
        if of.size() > TYPE_SIZE {
            let limit = grouped(&TYPE_SIZE);
            return Err(place.advise(
                format!("this has more tuples and levels than the limit of {limit}"),
                "write a long table as a list: `[(0, 1), (1, 2)]`",
            ));
        }
        Ok(Self { node: Node { code, place, is_list: !of.is_number() }, of })
    }

    pub(crate) fn call(
        function: Function,
        arguments: impl Into<Box<[Node]>>,
        of: Type,
        place: Place,
    ) -> Result<Self> {
        Self::new(Code::Call(function.into(), arguments.into()), of, place)
    }

    fn unary(unary: Unary, operand: Node, place: Place) -> Result<Self> {
        let is_boolean = matches!(unary, Unary::Not | Unary::Truth);
        let of = if is_boolean { Type::Boolean } else { Type::Integer };
        Self::new(Code::Unary(unary, Box::new(operand)), of, place)
    }

    /// A list, if the items agree in type.
    pub(crate) fn list(items: Vec<Self>, place: Place) -> Result<Self> {
        let item = items.iter().try_fold(Type::Nothing, |so_far, item| item.joined(&so_far))?;
        Self::new(Code::List(nodes(items)), Type::list(item), place)
    }

    pub(crate) fn tuple(items: Vec<Self>, place: Place) -> Result<Self> {
        let of = Type::Tuple(items.iter().map(|item| item.of.clone()).collect());
        Self::new(Code::List(nodes(items)), of, place)
    }

    pub(crate) fn number(self) -> Result<Node> {
        if self.of.is_number() { Ok(self.node) } else { Err(self.mismatch("a number")) }
    }

    fn text(self) -> Result<Node> {
        let is_text = matches!(self.of, Type::Text | Type::Nothing);
        if is_text { Ok(self.node) } else { Err(self.mismatch("text")) }
    }

    /// The type that holds this value and those of `other`.
    fn joined(&self, other: &Type) -> Result<Type> {
        self.of.join(other).ok_or_else(|| {
            self.mismatch(&other.to_string()).help(mixed_types_hint(&self.of, other))
        })
    }

    pub(crate) fn mismatch(&self, wanted: &str) -> Mistake {
        let mistake = self.node.place.mistake(format!("expected {wanted}, found {}", self.of));
        mistake.help((self.of == Type::Text).then_some(TEXT_IS_NOT_CODE))
    }
}

const TEXT_IS_NOT_CODE: &str = "a string in `constants`, or inside a list of `for`, is plain text; put a computed value in `let`, or write the whole list in quotes";

fn mixed_types_hint(one: &Type, other: &Type) -> Option<&'static str> {
    let is_tuple = |of: &Type| matches!(of, Type::Tuple(_)) || matches!(of.at(0), Type::Tuple(_));
    if one.has(Collection::Stream) || other.has(Collection::Stream) {
        Some("make a list of it first: `list(range(3))`, `list(reversed(xs))`")
    } else if one.is_number() || other.is_number() {
        (*one == Type::Text || *other == Type::Text).then_some(TEXT_IS_NOT_CODE)
    } else if is_tuple(one) || is_tuple(other) {
        Some("as in Python, a tuple is never a list: write `[a, b]` for `(a, b)`")
    } else {
        None
    }
}

fn nodes(items: Vec<Typed>) -> Box<[Node]> {
    items.into_iter().map(|item| item.node).collect()
}

#[derive(Default)]
pub(crate) struct Checker {
    pub(crate) scope: Scope,
    pub(crate) folder: Folder,
    depth: usize,
    deepest: usize,
}

impl Checker {
    /// Checks an expression and says how deep it goes, through the `let` names that it uses.
    pub(crate) fn measured(&mut self, expression: &Expression) -> Result<(Typed, usize)> {
        (self.depth, self.deepest) = (0, 0);
        Ok((self.check(expression)?, self.deepest))
    }

    fn reach(&mut self, levels: usize, place: Place) -> Result<()> {
        self.deepest = self.deepest.max(self.depth + levels);
        if self.depth + levels > NESTING { Err(too_deep(place)) } else { Ok(()) }
    }

    fn nested<T>(&mut self, place: Place, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.reach(1, place)?;
        self.depth += 1;
        let checked = check(self);
        self.depth -= 1;
        checked
    }

    pub(crate) fn check(&mut self, expression: &Expression) -> Result<Typed> {
        let place = expression.place;
        self.nested(place, |checker| match &*expression.kind {
            Kind::Integer(number) => Typed::new(Code::Constant(*number), Type::Integer, place),
            Kind::Boolean(truth) => {
                Typed::new(Code::Constant(i64::from(*truth)), Type::Boolean, place)
            }
            Kind::Text(text) => checker.text(text, place),
            Kind::Name(name) => checker.name(name, place),
            Kind::Items(brackets, items) => checker.items(*brackets, items, place),
            Kind::Comprehension(brackets, element, clauses) => {
                checker.comprehension(*brackets, element, clauses, place)
            }
            Kind::Prefix(prefix, operand) => checker.prefix(*prefix, operand, place),
            Kind::Binary(operator, left, right) => {
                operators::binary(*operator, checker.check(left)?, checker.check(right)?, place)
            }
            Kind::Comparison(first, rest) => checker.comparison(first, rest, place),
            Kind::And(all) | Kind::Or(all) => checker.connective(expression, all, Self::check),
            Kind::Conditional(parts) => checker.conditional(parts, place),
            Kind::Index(list, index) => {
                subscripts::index(checker.check(list)?, checker.number(index)?, place)
            }
            Kind::Slice(list, bounds) => checker.slice(list, bounds, place),
            Kind::Call(call) => checker.function(call, place),
            Kind::Method(receiver, call) => checker.method(receiver, call, place),
        })
    }

    fn number(&mut self, expression: &Expression) -> Result<Node> {
        self.check(expression)?.number()
    }

    fn all(&mut self, expressions: &[Expression]) -> Result<Vec<Typed>> {
        let mut checked = Vec::new();
        for expression in expressions {
            checked.push(self.check(expression)?);
        }
        Ok(checked)
    }

    pub(crate) fn text(&mut self, text: &str, place: Place) -> Result<Typed> {
        let value = self.folder.run(place, |machine| machine.text(text, place))?;
        Typed::new(Code::Constant(value), Type::Text, place)
    }

    fn name(&mut self, name: &str, place: Place) -> Result<Typed> {
        let Meaning { code, of, height, .. } = self.scope.look_up(name, place)?;
        self.reach(height, place)?;
        Typed::new(code, of, place)
    }

    fn items(&mut self, brackets: Brackets, items: &[Expression], place: Place) -> Result<Typed> {
        let items = self.all(items)?;
        match brackets {
            Brackets::Round => Typed::tuple(items, place),
            Brackets::Square => Typed::list(items, place),
            Brackets::Curly => {
                operators::sorted(Typed::list(items, place)?, Collection::Set, place)
            }
        }
    }
}
