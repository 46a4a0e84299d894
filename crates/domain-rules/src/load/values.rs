//! From one TOML value to code.

use std::sync::Arc;

use search_core::Decimal;
use search_spec::{Amount, Context, Error, KeyPath};

use super::Loader;
use crate::check::Typed;
use crate::code::{Code, Function, Lifetime, Node};
use crate::fold::Facts;
use crate::keys::Data;
use crate::mistake::{Place, Result};
use crate::parts::{Piece, Quantity, Rule, Template};
use crate::syntax::{Expression, Format, Part, parse, parse_template};
use crate::types::Type;

type CheckAmount = fn(&mut Context, Amount) -> Result<Decimal, Error>;

/// What the strings in a value are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strings {
    Text,
    Expression,
}

impl Loader<'_> {
    fn place(&mut self, data: &Data, path: &KeyPath) -> Place {
        self.sources.value(path, if let Data::String(text) = data { text } else { "" })
    }

    /// The value's code, and how deep that goes.
    pub(super) fn value(
        &mut self,
        data: &Data,
        path: &KeyPath,
        strings: Strings,
    ) -> Result<(Typed, usize)> {
        let place = self.place(data, path);
        let scalar = match data {
            Data::Integer(number) => Typed::new(Code::Constant(*number), Type::Integer, place),
            Data::Boolean(truth) => Typed::new(Code::Constant(i64::from(*truth)), Type::Boolean, place),
            Data::String(text) if strings == Strings::Text => self.checker.text(text, place),
            Data::String(text) => return self.checker.measured(&parse(place.source, text)?),
            Data::List(items) => return self.list(items, path, strings, place),
            Data::Float(_) => Err(place.advise(
                "expected a whole number",
                "only a plain `cost` or `heuristic` may have a decimal point: count in a smaller unit",
            )),
            Data::File(_) => Err(place.advise(
                "only a whole constant can be read from a file",
                "write `constants = { lines = { file = \"level.txt\" } }`, and use `lines` here",
            )),
            Data::Table => Err(place.advise(
                "expected a number, a boolean, a string or a list, found a table",
                "there are no dictionaries: keep the values in a list and their names in another; a constant may also be `{ file = \"level.txt\" }`",
            )),
        };
        Ok((scalar?, 1))
    }

    fn list(
        &mut self,
        items: &[Data],
        path: &KeyPath,
        strings: Strings,
        place: Place,
    ) -> Result<(Typed, usize)> {
        // A long table of numbers needs no place for each: none of them can be wrong.
        let only_numbers = items.iter().all(|item| matches!(item, Data::Integer(_)));
        let items = items.iter().enumerate().map(|(index, item)| match item {
            Data::Integer(number) if only_numbers => {
                Ok((Typed { node: Node::number(*number, place), of: Type::Integer }, 1))
            }
            _ => self.value(item, &path.join(index), strings),
        });
        let (items, heights): (Vec<_>, Vec<_>) = items.collect::<Result<_>>()?;
        // A row of data such as `["up", -1, 0]` is what Python would write as a tuple.
        let is_record =
            strings == Strings::Text && Type::common(items.iter().map(|item| &item.of)).is_none();
        let list = if is_record { Typed::tuple(items, place) } else { Typed::list(items, place) };
        Ok((list?, 1 + heights.into_iter().max().unwrap_or(0)))
    }

    pub(super) fn boolean(&mut self, data: &Data, path: &KeyPath) -> Result<Node> {
        let place = self.place(data, path);
        match data {
            Data::Boolean(truth) => Ok(Node::number(i64::from(*truth), place)),
            Data::String(text) => Ok(self.checker.boolean(&parse(place.source, text)?)?.node),
            _ => Err(place.advise(
                "expected a condition in quotes",
                "write one expression, such as \"x == 2 and y == [0, 1]\"",
            )),
        }
    }

    /// A cost or a heuristic, which is `default` if it is not given. A plain number must pass `check`.
    pub(super) fn quantity(
        &mut self,
        data: Option<&Data>,
        path: &KeyPath,
        default: Decimal,
        check: CheckAmount,
    ) -> Result<Quantity> {
        let Some(data) = data else { return Ok(Quantity::Fixed(default)) };
        let digits = match data {
            Data::Integer(number) => number.to_string(),
            Data::Float(number) => format!("{number:?}"),
            Data::String(text) if text.parse::<Amount>().is_ok() => text.clone(),
            _ => {
                let node = self.value(data, path, Strings::Expression)?.0.number()?;
                return Ok(Quantity::Computed(Rule { node, weight: 1 }));
            }
        };
        let fixed = digits.parse().and_then(|amount| check(self.context, amount));
        fixed.map(Quantity::Fixed).map_err(|error| self.place(data, path).mistake(error.message()))
    }

    pub(super) fn template(&mut self, text: &str, path: &KeyPath) -> Result<Vec<Piece>> {
        let parts = parse_template(self.sources.value(path, text).source, text)?;
        let piece = |part| match part {
            Part::Text(text) => Ok(Piece::Text(Arc::from(text))),
            Part::Value(value, format, place) => self.field(&value, &format, place),
        };
        parts.into_iter().map(piece).collect()
    }

    /// A value in braces, whose format is at `place`.
    fn field(&mut self, value: &Expression, format: &[Part], place: Place) -> Result<Piece> {
        let value = self.checker.check(value)?;
        let format = match format {
            [] => None,
            [Part::Text(written)] => Format::parse(written, &value.of, place)?,
            parts => {
                let whole = value.node.place.to(place);
                let arguments = [value.node, self.joined(parts, place)?];
                let text = Typed::call(Function::Format(value.of), arguments, Type::Text, whole)?;
                return Ok(Piece::Value(text, None));
            }
        };
        Ok(Piece::Value(value, format))
    }

    /// The code that makes the text of a format such as `>{width}`.
    fn joined(&mut self, parts: &[Part], place: Place) -> Result<Node> {
        let texts = parts.iter().map(|part| match part {
            Part::Text(text) => self.checker.text(text, place),
            Part::Value(value, ..) => {
                let Typed { node, of } = self.checker.check(value)?;
                Typed::call(Function::Show(of), [node], Type::Text, place)
            }
        });
        let texts = Typed::list(texts.collect::<Result<_>>()?, place)?;
        let arguments = [self.checker.text("", place)?.node, texts.node];
        Ok(Typed::call(Function::Join, arguments, Type::Text, place)?.node)
    }

    pub(super) fn fold(&mut self, node: &mut Node) -> Result<Facts> {
        self.checker.folder.memory.reserve(self.checker.scope.next_slot());
        let facts = self.checker.folder.fold(node)?;
        self.operations += facts.size;
        Ok(facts)
    }

    pub(super) fn fold_let(
        &mut self,
        slot: usize,
        lifetime: Lifetime,
        mut body: Node,
    ) -> Result<()> {
        let facts = self.fold(&mut body)?;
        self.checker.folder.replace_with_let(slot, lifetime, body, facts);
        Ok(())
    }

    pub(super) fn rule(&mut self, mut node: Node) -> Result<Rule> {
        let facts = self.fold(&mut node)?;
        self.checker.folder.tabulate(&mut node, facts);
        Ok(Rule { node, weight: facts.size })
    }

    pub(super) fn fold_quantity(&mut self, quantity: &mut Quantity) -> Result<()> {
        if let Quantity::Computed(rule) = quantity {
            *rule = self.rule(rule.node.clone())?;
            // One that is out of range is an error only if it is ever needed.
            if let Some(Ok(fixed)) =
                rule.node.constant().map(|value| Quantity::of(value, rule.node.place))
            {
                *quantity = Quantity::Fixed(fixed);
            }
        }
        Ok(())
    }

    pub(super) fn fold_template(&mut self, pieces: &[Piece]) -> Result<Template> {
        let mut template = Template { pieces: pieces.into(), fallible: Vec::new() };
        self.operations += pieces.len() as u64;
        for piece in &mut template.pieces {
            if let Piece::Value(value, _) = piece {
                let facts = self.fold(&mut value.node)?;
                if !facts.loops && !value.node.is_leaf() {
                    template.fallible.push(value.node.clone());
                }
            }
        }
        Ok(template)
    }

    /// The value of code that must not depend on the state.
    pub(super) fn constant(&mut self, mut node: Node) -> Result<i64> {
        if !self.fold(&mut node)?.is_constant() {
            return Err(node.place.advise(
                "this depends on the state, and must be constant",
                "go through every possible value, and choose among them with `when`",
            ));
        }
        self.checker.folder.run(node.place, |machine| machine.value(&node))
    }
}
