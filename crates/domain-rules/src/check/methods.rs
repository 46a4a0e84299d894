//! The methods of numbers, lists and texts.

use super::operators::require_comparable;
use super::{Checker, Typed};
use crate::code::{Function, Node};
use crate::mistake::{Place, Result};
use crate::syntax::{Call, Expression, hint};
use crate::types::Type;

const METHODS: &str = "the methods are `xs.count(x)`, `xs.index(x)`, `' '.join(texts)`, `text.replace(old, new)` and `n.bit_count()`";

impl Checker {
    pub(super) fn method(
        &mut self,
        receiver: &Expression,
        call: &Call,
        place: Place,
    ) -> Result<Typed> {
        let name = call.name.as_str();
        let takes = match (name, call.arguments.as_slice(), &call.default) {
            ("count" | "index" | "join", [argument], None) => {
                return method(self.check(receiver)?, name, self.check(argument)?, place);
            }
            ("replace", [old, new, count @ ..], None) if count.len() <= 1 => {
                let mut arguments = Vec::new();
                for text in [receiver, old, new] {
                    arguments.push(self.check(text)?.text()?);
                }
                let count = count.first().map(|count| self.number(count));
                arguments.push(count.unwrap_or(Ok(Node::number(-1, place)))?);
                return Typed::call(Function::Replace, arguments, Type::Text, place);
            }
            ("bit_count", [], None) => {
                let number = self.number(receiver)?;
                return Typed::call(Function::BitCount, [number], Type::Integer, place);
            }
            ("count" | "index" | "join", ..) => "one argument",
            ("replace", ..) => "the old text, the new text, and perhaps a count",
            ("bit_count", ..) => "no argument",
            _ => {
                let message = format!("unknown method `{name}`");
                return Err(call.place.advise(message, hint(name).unwrap_or(METHODS)));
            }
        };
        Err(call.place.mistake(format!("`{name}` takes {takes}")))
    }
}

fn method(receiver: Typed, name: &str, argument: Typed, place: Place) -> Result<Typed> {
    if name == "join" {
        let texts = argument.into_list()?;
        if receiver.of != Type::Text {
            return Err(receiver
                .mismatch("text")
                .help("the separator comes first: `' '.join(texts)`"));
        }
        if !matches!(texts.of.at(0), Type::Text | Type::Nothing) {
            return Err(texts.mismatch("texts").help("write `' '.join(str(x) for x in xs)`"));
        }
        return Typed::call(Function::Join, [receiver.node, texts.node], Type::Text, place);
    }
    if receiver.of == Type::Text {
        if argument.of != Type::Text {
            return Err(argument.mismatch("text"));
        }
        let function = if name == "count" { Function::CountText } else { Function::FindText };
        return Typed::call(function, [receiver.node, argument.node], Type::Integer, place);
    }
    let of = argument.joined(&receiver.item()?)?;
    require_comparable(&of, false, place)?;
    let function = if name == "count" { Function::Count(of) } else { Function::Find(of) };
    Typed::call(function, [receiver.node, argument.node], Type::Integer, place)
}
