//! The value of a node, as a spec writes it.

use std::fmt;

use search_core::Number;
use search_spec::{Amount, Context};
use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};

/// Unlike a cost, it may be any 64-bit integer, and `-inf` for a certain loss.
#[derive(Clone, Copy)]
pub(super) enum Score {
    Exact(Number),
    Decimal(Amount),
}

impl Score {
    pub(super) fn number(self, context: &mut Context) -> Number {
        match self {
            Self::Exact(number) => number,
            Self::Decimal(amount) => context.number(amount).into(),
        }
    }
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
        // Text that is pasted from a book often has the Unicode minus sign.
        match text.trim().replace('−', "-").as_str() {
            "-inf" | "-∞" => Ok(Score::Exact(Number::NEG_INFINITY)),
            "+inf" | "+∞" => Ok(Score::Exact(Number::INFINITY)),
            digits => (digits.parse().map(Score::Decimal))
                .map_err(|_| E::invalid_type(Unexpected::Str(text), &self)),
        }
    }
}
