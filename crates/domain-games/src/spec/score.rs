//! The numbers of a game tree, as a spec writes them.

use std::fmt;

use search_core::Number;
use search_spec::Amount;
use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};

/// The value of a node. Unlike a cost, it may be any 64-bit integer, a fraction, `-inf` for a certain
/// loss, or a tuple in quotes.
#[derive(Clone)]
pub(super) enum Score {
    Exact(Number),
    Decimal(Amount),
    Tuple(Vec<Number>),
}

/// A number with all its digits, or a fraction in quotes.
#[derive(Clone, Copy)]
pub(super) struct Fraction(pub(super) Number);

impl<'de> Deserialize<'de> for Fraction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Digits)
    }
}

struct Digits;

impl Visitor<'_> for Digits {
    type Value = Fraction;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number, or a fraction such as \"1/3\"")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Fraction, E> {
        Ok(Fraction(number.into()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Fraction, E> {
        let exact = format!("{number:?}").parse().map(Fraction);
        exact.map_err(|cause| E::custom(format!("`{number:?}` is {cause}")))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Fraction, E> {
        exact(text).map(Fraction).ok_or_else(|| E::invalid_type(Unexpected::Str(text), &self))
    }
}

/// Text that is pasted from a book often has the Unicode minus sign.
fn exact(text: &str) -> Option<Number> {
    text.replace('−', "-").replace('∞', "inf").parse().ok()
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Forms)
    }
}

struct Forms;

impl Visitor<'_> for Forms {
    type Value = Score;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Score, E> {
        Ok(Score::Exact(number.into()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Score, E> {
        if number == f64::NEG_INFINITY {
            return Ok(Score::Exact(Number::NEG_INFINITY));
        }
        let amount = format!("{number:?}").parse();
        amount.map(Score::Decimal).map_err(|error: search_spec::Error| E::custom(error.message()))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Score, E> {
        if let Some(items) = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            let items: Option<_> = items.split(',').map(exact).collect();
            let expected = &"a tuple of numbers, such as \"(1,2,6)\"";
            return items
                .map(Score::Tuple)
                .ok_or_else(|| E::invalid_type(Unexpected::Str(text), expected));
        }
        let decimal = text.replace('−', "-").parse().ok().map(Score::Decimal);
        let score = decimal.or_else(|| exact(text).map(Score::Exact));
        score.ok_or_else(|| E::invalid_type(Unexpected::Str(text), &self))
    }
}
