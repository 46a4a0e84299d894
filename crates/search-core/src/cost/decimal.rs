//! An exact decimal number, so that 0.1 + 0.7 ties with 0.4 + 0.4.

use std::fmt;
use std::ops::{Add, Mul};
use std::str::FromStr;

const PLACES: usize = 6;
pub(crate) const MILLION: i64 = 1_000_000;

/// A number with six exact decimal places, up to about 9.2 million million, or infinity.
///
/// `+` and `*` never panic: a result that is too large becomes [`Decimal::INFINITY`].
///
/// ```
/// use search_core::Decimal;
///
/// let [a, b, c] = ["0.1", "0.7", "0.4"].map(|text| text.parse::<Decimal>().unwrap());
/// assert_eq!(a + b, c * 2);
/// assert_eq!((a + b).to_string(), "0.8");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(i64);

impl Decimal {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(MILLION);
    /// The largest finite value.
    pub const MAX: Self = Self(i64::MAX - 1);
    /// Greater than every other value. As a heuristic it marks a dead end.
    pub const INFINITY: Self = Self(i64::MAX);

    /// The number `millionths / 1_000_000`; `i64::MAX` stands for infinity.
    pub const fn from_millionths(millionths: i64) -> Self {
        Self(millionths)
    }

    /// The inverse of [`Decimal::from_millionths`].
    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// The same whole number, unless it is out of range.
    pub fn from_integer(integer: i64) -> Option<Self> {
        integer.checked_mul(MILLION).map(Self)
    }

    /// The nearest float.
    #[expect(clippy::cast_precision_loss, reason = "the nearest float is what is asked for")]
    pub fn to_f64(self) -> f64 {
        if self == Self::INFINITY { f64::INFINITY } else { self.0 as f64 / MILLION as f64 }
    }
}

impl From<u32> for Decimal {
    fn from(whole: u32) -> Self {
        Self::from_millionths(i64::from(whole) * MILLION)
    }
}

impl From<i32> for Decimal {
    fn from(integer: i32) -> Self {
        Self(i64::from(integer) * MILLION)
    }
}

impl Add for Decimal {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        if self.max(other) == Self::INFINITY {
            Self::INFINITY
        } else {
            Self(self.0.saturating_add(other.0))
        }
    }
}

impl Mul<i64> for Decimal {
    type Output = Self;

    #[inline]
    fn mul(self, times: i64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

/// Writes a number of millionths with no trailing zeros.
pub(crate) fn millionths_text(millionths: i128) -> String {
    let (size, million) = (millionths.unsigned_abs(), u128::from(MILLION.unsigned_abs()));
    let sign = if millionths < 0 { "-" } else { "" };
    let text = format!("{sign}{}.{:0PLACES$}", size / million, size % million);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::INFINITY {
            out.pad("inf")
        } else {
            out.pad(&millionths_text(self.0.into()))
        }
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Why a text is not a [`Decimal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseDecimalError {
    /// It is not a number.
    #[error("not a number; write it like 12, 0.5, 1e3 or inf")]
    Invalid,
    /// It is beyond [`Decimal::MAX`].
    #[error("too large; the limit is {}", Decimal::MAX)]
    TooLarge,
    /// It has more than six decimal places. Holds the nearest value, halves rounded away from zero.
    #[error("more than six decimal places; the nearest value is {0}")]
    TooPrecise(Decimal),
}

impl FromStr for Decimal {
    type Err = ParseDecimalError;

    /// Reads `12`, `-0.5`, `1e3` or `inf`.
    fn from_str(text: &str) -> Result<Self, ParseDecimalError> {
        use ParseDecimalError::{Invalid, TooLarge, TooPrecise};

        let (sign, text) = match text.strip_prefix('-') {
            Some(rest) => (-1, rest),
            None => (1, text.strip_prefix('+').unwrap_or(text)),
        };
        if sign == 1 && text.eq_ignore_ascii_case("inf") {
            return Ok(Self::INFINITY);
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i32 = exponent.parse().map_err(|_| Invalid)?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = whole.bytes().chain(fraction.bytes());
        if digits.clone().next().is_none() || !digits.clone().all(|byte| byte.is_ascii_digit()) {
            return Err(Invalid);
        }

        // `place` is the power of ten, in millionths, of the digit at hand.
        let mut place =
            i64::try_from(whole.len() + PLACES).map_err(|_| TooLarge)? + i64::from(exponent);
        let (mut size, mut exact) = (0_i64, true);
        for digit in digits.map(|byte| i64::from(byte - b'0')) {
            place -= 1;
            if digit == 0 {
                continue;
            }
            exact &= place >= 0;
            let worth = if place >= 0 {
                u32::try_from(place)
                    .ok()
                    .and_then(|place| 10_i64.checked_pow(place)?.checked_mul(digit))
            } else {
                Some(i64::from(place == -1 && digit >= 5))
            };
            size = worth
                .and_then(|worth| size.checked_add(worth))
                .filter(|&size| size < i64::MAX)
                .ok_or(TooLarge)?;
        }
        if exact { Ok(Self(sign * size)) } else { Err(TooPrecise(Self(sign * size))) }
    }
}

#[cfg(test)]
mod tests {
    use super::ParseDecimalError::{Invalid, TooLarge, TooPrecise};
    use super::*;

    #[test]
    fn a_number_reads_back_as_it_was_written() {
        for text in ["0", "10", "-3", "0.8", "-0.000001", "1200.05", "9223372036854.775806", "inf"]
        {
            assert_eq!(text.parse::<Decimal>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn an_exponent_moves_the_point() {
        assert_eq!("1.5e3".parse(), Ok(Decimal::from(1500)));
        assert_eq!("25E-6".parse(), Ok(Decimal(25)));
        assert_eq!("0e999999".parse(), Ok(Decimal::ZERO));
    }

    #[test]
    fn a_seventh_place_is_reported_with_the_nearest_value() {
        assert_eq!("1.41421356".parse::<Decimal>(), Err(TooPrecise(Decimal(1_414_214))));
        assert_eq!("1e-9".parse::<Decimal>(), Err(TooPrecise(Decimal::ZERO)));
        assert_eq!("1.5000000".parse(), Ok(Decimal(1_500_000)));
    }

    #[test]
    fn what_is_no_number_or_too_large_is_refused() {
        for text in ["", ".", "nan", "-inf", "1,5", "1e", "--1", "１"] {
            assert_eq!(text.parse::<Decimal>(), Err(Invalid), "{text}");
        }
        for text in ["1e13", "9223372036854.775807", "1e2000000000"] {
            assert_eq!(text.parse::<Decimal>(), Err(TooLarge), "{text}");
        }
    }
}
