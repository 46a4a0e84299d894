//! Python's built-in functions, as far as the language has them, and a few of its own.

use super::flood::{self, flood};
use super::loops::Elements;
use super::operators::{require_comparable, sorted, truth};
use super::{Checker, Typed};
use crate::code::{Code, Function, Gather, Node, Unary};
use crate::mistake::{Mistake, Place, Result};
use crate::syntax::{Call, Expression, Format, Kind, Operator, hint};
use crate::types::{Collection, Type};

/// Each function, and the ways to call it.
const FUNCTIONS: [(&str, &str); 26] = [
    ("abs", "`abs(x)`"),
    ("all", "`all(xs)` or `all(x > 0 for x in xs)`"),
    ("any", "`any(xs)` or `any(x > 0 for x in xs)`"),
    ("bit_count", "`bit_count(x)` or `x.bit_count()`"),
    ("bool", "`bool(x)`"),
    ("chr", "`chr(97)`"),
    ("distances", flood::USAGE),
    ("enumerate", "`enumerate(xs)` or `enumerate(xs, 1)`"),
    ("format", "`format(x, '>3')`"),
    ("gcd", "`gcd(a, b)`"),
    ("int", "`int(x)`"),
    ("lcm", "`lcm(a, b)`"),
    ("len", "`len(xs)`"),
    ("list", "`list(xs)`"),
    ("max", "`max(a, b)`, `max(xs)` or `max(xs, default=0)`"),
    ("min", "`min(a, b)`, `min(xs)` or `min(xs, default=0)`"),
    ("next", "`next(x for x in xs if x > 0)` or `next((x for x in xs if x > 0), -1)`"),
    ("ord", "`ord('a')`"),
    ("range", "`range(stop)`, `range(start, stop)` or `range(start, stop, step)`"),
    ("reachable", flood::USAGE),
    ("reversed", "`reversed(xs)`"),
    ("set", "`set(xs)` or `set()`"),
    ("sorted", "`sorted(xs)`"),
    ("str", "`str(x)`"),
    ("sum", "`sum(xs)` or `sum([a, b, c])`"),
    ("zip", "`zip(xs, ys)`"),
];

impl Checker {
    pub(super) fn function(&mut self, call: &Call, place: Place) -> Result<Typed> {
        if self.scope.role(&call.name).is_some() {
            return Err(call.place.advise(
                format!("`{}` is a value of this puzzle, not a function", call.name),
                "index a list with square brackets, as in `xs[0]`; a `let` takes no arguments",
            ));
        }
        let default = call.default.as_ref();
        match (call.name.as_str(), call.arguments.as_slice(), default) {
            ("min" | "max", [_], _) | ("min" | "max", [_, _, ..], None) => {
                self.extreme(call, place)
            }
            ("next", [items, default @ ..], None) if default.len() <= 1 => {
                let elements = self.elements(items, false)?;
                self.choose(elements, Gather::First, default.first(), place)
            }
            ("sum", [items, start @ ..], None) if start.len() <= 1 => {
                self.sum(items, start.first(), place)
            }
            (name @ ("any" | "all"), [items], None) => {
                let gather = if name == "any" { Gather::Any } else { Gather::All };
                self.elements(items, true)?.gather(gather, None, Type::Boolean, place)
            }
            ("format", [value, format], None) => self.format(value, format, place),
            (name, ..) if default.is_some() || !FUNCTIONS.iter().any(|known| known.0 == name) => {
                Err(wrong_call(call))
            }
            _ => self.all(&call.arguments).and_then(|arguments| eager_call(call, arguments, place)),
        }
    }

    fn sum(
        &mut self,
        items: &Expression,
        start: Option<&Expression>,
        place: Place,
    ) -> Result<Typed> {
        let elements = self.elements(items, false)?;
        if !elements.element.of.is_number() {
            let help = "go through both levels: `sum(x for row in grid for x in row)`";
            return Err(elements.element.mismatch("numbers to add").help(help));
        }
        let sum = elements.gather(Gather::Sum, None, Type::Integer, place)?;
        let Some(start) = start else { return Ok(sum) };
        let code = Code::Binary(Operator::Add, Box::new([sum.node, self.number(start)?]));
        Typed::new(code, Type::Integer, place)
    }

    fn format(&mut self, value: &Expression, format: &Expression, place: Place) -> Result<Typed> {
        let value = self.check(value)?;
        if let Kind::Text(written) = &*format.kind {
            Format::parse(written, &value.of, format.place)?;
        }
        let arguments = [value.node, self.check(format)?.text()?];
        Typed::call(Function::Format(value.of), arguments, Type::Text, place)
    }

    fn extreme(&mut self, call: &Call, place: Place) -> Result<Typed> {
        let elements = if let [items] = call.arguments.as_slice() {
            self.elements(items, false)?
        } else {
            let list = Typed::list(self.all(&call.arguments)?, place)?;
            self.elements_of(list)?
        };
        let of = elements.element.of.clone();
        require_comparable(&of, true, place)?;
        let gather = match call.name.as_str() {
            "min" if elements.first_is_least => Gather::First,
            "min" => Gather::Least(of),
            _ => Gather::Greatest(of),
        };
        self.choose(elements, gather, call.default.as_ref(), place)
    }

    fn choose(
        &mut self,
        elements: Elements,
        gather: Gather,
        default: Option<&Expression>,
        place: Place,
    ) -> Result<Typed> {
        let default = default.map(|default| self.check(default)).transpose()?;
        let item = &elements.element.of;
        let of =
            default.as_ref().map_or_else(|| Ok(item.clone()), |default| default.joined(item))?;
        elements.gather(gather, default.map(|default| default.node), of, place)
    }
}

/// The functions whose arguments are all evaluated first.
fn eager_call(call: &Call, mut arguments: Vec<Typed>, place: Place) -> Result<Typed> {
    match (call.name.as_str(), arguments.len()) {
        ("range", 1..=3) => return range(arguments, place),
        ("zip", 1..) => return zip(arguments, place),
        ("reachable", _) => return flood(false, arguments, place),
        ("distances", _) => return flood(true, arguments, place),
        ("gcd", _) => return of_numbers(Function::Gcd, arguments, place),
        ("lcm", _) => return of_numbers(Function::Lcm, arguments, place),
        ("set", 0) => return sorted(Typed::list(arguments, place)?, Collection::Set, place),
        ("enumerate", 1..=2) | (_, 1) => {}
        _ => return Err(wrong_call(call)),
    }
    let value = arguments.remove(0);
    match call.name.as_str() {
        "abs" => Typed::unary(Unary::Absolute, value.number()?, place),
        "bit_count" => Typed::call(Function::BitCount, [value.number()?], Type::Integer, place),
        "chr" => Typed::call(Function::Chr, [value.number()?], Type::Text, place),
        "ord" => Typed::call(Function::Ord, [value.text()?], Type::Integer, place),
        "bool" => Typed::unary(Unary::Truth, truth(value)?.node, place),
        "int" if value.of == Type::Text => {
            Typed::call(Function::Parse, [value.node], Type::Integer, place)
        }
        "int" => Typed::new(value.number()?.code, Type::Integer, place),
        "len" if matches!(value.of, Type::Integer | Type::Boolean) => Err(value.mismatch("a list")),
        "len" => Typed::unary(Unary::Length, value.node, place),
        "list" => value.into_list().and_then(|list| Typed::new(list.node.code, list.of, place)),
        "set" => sorted(value, Collection::Set, place),
        "sorted" => sorted(value, Collection::List, place),
        "str" | "format" => Typed::call(Function::Show(value.of), [value.node], Type::Text, place),
        "reversed" => {
            let of = Type::stream(value.item()?);
            Typed::call(Function::Reverse, [value.into_list()?.node], of, place)
        }
        "enumerate" => {
            let of = Type::stream(Type::Tuple([Type::Integer, value.item()?].into()));
            let start = arguments.pop().map_or(Ok(Node::number(0, place)), Typed::number)?;
            Typed::call(Function::Enumerate, [value.into_list()?.node, start], of, place)
        }
        _ => Err(wrong_call(call)),
    }
}

/// A function of any count of numbers, which the machine gets as one list.
fn of_numbers(function: Function, arguments: Vec<Typed>, place: Place) -> Result<Typed> {
    let numbers = arguments.into_iter().map(Typed::number).collect::<Result<_>>()?;
    let list = Typed::new(Code::List(numbers), Type::list(Type::Integer), place)?;
    Typed::call(function, [list.node], Type::Integer, place)
}

fn range(arguments: Vec<Typed>, place: Place) -> Result<Typed> {
    let mut bounds = [0, 0, 1].map(|usual| Node::number(usual, place));
    let first = usize::from(arguments.len() == 1);
    for (bound, argument) in bounds[first..].iter_mut().zip(arguments) {
        *bound = argument.number()?;
    }
    Typed::new(Code::Range(Box::new(bounds)), Type::stream(Type::Integer), place)
}

fn zip(arguments: Vec<Typed>, place: Place) -> Result<Typed> {
    let item = Type::Tuple(arguments.iter().map(Typed::item).collect::<Result<_>>()?);
    let lists = arguments.into_iter().map(Typed::into_list).collect::<Result<_>>()?;
    Typed::call(Function::Zip, [Typed::tuple(lists, place)?.node], Type::stream(item), place)
}

fn wrong_call(call: &Call) -> Mistake {
    let name = &call.name;
    if let Some((_, usage)) = FUNCTIONS.iter().find(|known| known.0 == name) {
        return call
            .place
            .advise(format!("`{name}` does not take these arguments"), format!("write {usage}"));
    }
    let mistake = call.place.mistake(format!("unknown function `{name}`")).help(hint(name));
    mistake.among(FUNCTIONS.map(|known| known.0))
}
