//! A serde deserializer that adds positions and suggestions to the errors in every domain's keys.

use std::fmt::Display;

use search_core::{Decimal, ParseDecimalError};
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};

use super::error::Error;
use super::source::COMMAND_LINE;
use super::suggest::{normalized_name, usual_spelling};
use super::value::{Entry, Kind, Table, Value, only_keys, repeated_key, unknown_key};

/// A newtype of this name is given a float's digits as a string.
pub(crate) const EXACT_NUMBER: &str = "search_spec::ExactNumber";

/// A newtype of this name is given a number in a flag as it was typed, so that `1_2` is not `12`.
pub(crate) const NAME: &str = "search_spec::Name";

/// A newtype of this name is given a number in a flag as `Some`, so that it can pass it on unread.
pub(crate) const ONE_OR_LIST: &str = "search_spec::OrList";

impl Value {
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        self.feed(std::marker::PhantomData)
    }

    /// Placing the error here, and not in the deserializer, covers conversions such as `try_from` too.
    fn feed<'de, S: DeserializeSeed<'de>>(&self, seed: S) -> Result<S::Value, Error> {
        let parsed = matches!(self.kind, Kind::Unread).then(|| Self::loose(&self.span));
        let value = parsed.as_ref().unwrap_or(self);
        seed.deserialize(Reader(value)).map_err(|error| error.spanning(&self.span))
    }
}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(truth) => format!("`{truth}`"),
            Unexpected::Unsigned(number) => format!("`{number}`"),
            Unexpected::Signed(number) => format!("`{number}`"),
            Unexpected::Float(number) => format!("`{number:?}`"),
            Unexpected::Str(text) if text.len() <= 40 => format!("the string \"{text}\""),
            Unexpected::Str(_) => "a string".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a table".to_owned(),
            other => other.to_string(),
        };
        Self::new(format!("expected {}, found {found}", in_plain_words(expected)))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::new(format!("expected {}, found a list of {length}", in_plain_words(expected)))
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("unknown value `{variant}`")).suggest(variant, known)
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        unknown_key(field, known)
    }

    fn duplicate_field(field: &'static str) -> Self {
        repeated_key(field)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(format!("the key `{field}` is missing")).help(format!("add `{field} = …` here"))
    }
}

/// Replaces serde's names of Rust types with words that someone who writes TOML knows.
fn in_plain_words(expected: &dyn Expected) -> String {
    let expected = expected.to_string();
    let sized = ["a tuple of size ", "an array of length "];
    if let Some(length) = sized.iter().find_map(|start| expected.strip_prefix(start)) {
        return format!("a list of {length}");
    }
    let plain = match expected.as_str() {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" => "a whole number from 0 to 4294967295",
        "u64" | "usize" => "a whole number, 0 or more",
        "i8" => "a whole number from -128 to 127",
        "i16" => "a whole number from -32768 to 32767",
        "i32" => "a whole number from -2147483648 to 2147483647",
        "i64" | "isize" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "`true` or `false`",
        "a string" | "path string" => "a string in quotes",
        "a character" => "one character in quotes",
        "a sequence" => "a list",
        "a map" => "a table",
        other if other.starts_with("struct ") => "a table",
        other if other.starts_with("a nonzero u") => "a whole number, 1 or more",
        other => other,
    };
    plain.to_owned()
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Value);

/// Where a whole number belongs, `1e6`, `3.0` and `"3"` are whole numbers too.
macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match &self.0.kind {
                Kind::Float(digits) | Kind::Text(digits) if let Some(whole) = whole(digits) => {
                    visitor.visit_i64(whole)
                }
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

fn whole(digits: &str) -> Option<i64> {
    let plain = match digits.parse::<Decimal>() {
        // A float prints as its shortest digits and then zeros, so `1e18` stays exact.
        Err(ParseDecimalError::TooLarge) if digits.contains(['e', 'E']) => {
            digits.parse::<f64>().ok()?.to_string()
        }
        Err(ParseDecimalError::TooLarge) => digits.strip_suffix(".0").unwrap_or(digits).to_owned(),
        decimal => decimal.ok()?.to_string(),
    };
    plain.parse().ok()
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.0.kind {
            Kind::Text(text) => visitor.visit_str(text),
            Kind::Integer(number) => visitor.visit_i64(*number),
            Kind::Float(digits) => visitor.visit_f64(digits.parse().map_err(de::Error::custom)?),
            Kind::Boolean(truth) => visitor.visit_bool(*truth),
            Kind::Table(table) => visitor.visit_map(Entries::of(table, &[])),
            Kind::Unread => Err(Error::new("a value was read before it was parsed")),
            Kind::List(items) => {
                let mut rest = Items(items.iter());
                let list = visitor.visit_seq(&mut rest)?;
                match rest.0.as_slice() {
                    [] => Ok(list),
                    extra @ [first, ..] => Err(first.error(format!(
                        "expected a list of {}, found a list of {}",
                        items.len() - extra.len(),
                        items.len()
                    ))),
                }
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let is_flag = self.0.span.source.name() == COMMAND_LINE;
        match &self.0.kind {
            Kind::Integer(_) | Kind::Float(_) | Kind::Boolean(_) if is_flag && name == NAME => {
                visitor.visit_str(self.0.span.text())
            }
            Kind::Integer(_) | Kind::Float(_) | Kind::Boolean(_)
                if is_flag && name == ONE_OR_LIST =>
            {
                visitor.visit_some(self)
            }
            Kind::Float(digits) if name == EXACT_NUMBER => visitor.visit_str(digits),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let table = self.0.table()?;
        only_keys(table, fields)?;
        visitor.visit_map(Entries::of(table, fields)).map_err(|error| {
            // A key of this table that is unknown further in has been written below a later header.
            match fields.iter().find(|key| error.message() == unknown_key(key, &[]).message()) {
                Some(key) => error
                    .help(format!("`{key}` belongs higher up: move it above this table's header")),
                None => error,
            }
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match &self.0.kind {
            Kind::Text(name) => {
                visitor.visit_enum(StrDeserializer::new(usual_spelling(name, variants)))
            }
            Kind::Table(table) if table.len() == 1 => {
                let entries = Entries::of(table, variants);
                visitor.visit_enum(de::value::MapAccessDeserializer::new(entries))
            }
            _ => Err(self.0.mismatch("a name in quotes").suggest("", variants)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.0.kind {
            Kind::Text(word) if let Ok(truth) = normalized_name(word).parse() => {
                visitor.visit_bool(truth)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.0.kind {
            Kind::Text(digits) if let Ok(number) = digits.parse() => visitor.visit_f64(number),
            _ => self.deserialize_any(visitor),
        }
    }

    whole_numbers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    serde::forward_to_deserialize_any! {
        f32 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

struct Items<'a>(std::slice::Iter<'a, Value>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.0.next().map(|item| item.feed(seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

struct Entries<'a> {
    rest: indexmap::map::Iter<'a, String, Entry>,
    current: Option<&'a Value>,
    /// The keys that may be written in another spelling.
    known: &'static [&'static str],
}

impl<'a> Entries<'a> {
    fn of(table: &'a Table, known: &'static [&'static str]) -> Self {
        Self { rest: table.iter(), current: None, known }
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some((key, entry)) = self.rest.next() else { return Ok(None) };
        self.current = Some(&entry.value);
        Value::text(usual_spelling(key, self.known), &entry.key).feed(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.current.take().ok_or_else(|| Error::new("a value was read before its key"))?.feed(seed)
    }
}
