//! Numbers as users write them, read exactly.

use std::fmt;
use std::str::FromStr;

use search_core::{Decimal, ParseDecimalError};
use serde::de::{self, Deserialize, Deserializer, Visitor};

use super::deserialize::EXACT_NUMBER;
use super::error::Error;

/// A number in a spec or a file: `3`, `0.1`, `-2`, `1e3`, `inf` or `"inf"`, exact to six decimal places.
///
/// [`Context::cost`](crate::Context::cost) and the methods beside it check the range and warn of rounding.
///
/// ```
/// let third: search_spec::Amount = "0.3333333".parse()?;
/// assert_eq!(third.value().to_string(), "0.333333");
/// # Ok::<(), search_spec::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    value: Decimal,
    rounded: bool,
}

impl Amount {
    /// The number, which may be negative or [`Decimal::INFINITY`].
    pub fn value(self) -> Decimal {
        self.value
    }

    /// Whether it was written with more than six decimal places.
    pub(crate) fn is_rounded(self) -> bool {
        self.rounded
    }
}

impl From<Decimal> for Amount {
    fn from(value: Decimal) -> Self {
        Self { value, rounded: false }
    }
}

impl FromStr for Amount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim() {
            "" => Err(Error::new("a number is missing here")),
            "∞" => Ok(Decimal::INFINITY.into()),
            "-inf" => Err(Error::new("`-inf` is not allowed").help("write a finite number")),
            text => match text.parse::<Decimal>() {
                Ok(value) => Ok(value.into()),
                Err(ParseDecimalError::TooPrecise(value)) => Ok(Self { value, rounded: true }),
                Err(cause) => Err(Error::new(format!("`{text}` is {cause}"))),
            },
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(EXACT_NUMBER, Digits)
    }
}

struct Digits;

impl<'de> Visitor<'de> for Digits {
    type Value = Amount;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Amount, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<Amount, E> {
        digits.parse().map_err(|error: Error| E::custom(error.message()))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Amount, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Amount, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Amount, E> {
        self.visit_str(&format!("{number:?}"))
    }
}

pub(crate) fn rounding_warning(amount: Amount) -> String {
    format!(
        "numbers with more than six decimal places are rounded; the first one became {}",
        amount.value()
    )
}
