//! One type for every cost and game value, for those who report on any problem.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;
use std::str::FromStr;

use num_rational::Ratio;
use num_traits::CheckedDiv;

use super::decimal::{Decimal, MILLION, ParseDecimalError, millionths_text};

/// A cost or a game's value with its type erased. It prints as `12`, `0.8`, `1/3`, `inf` or `-inf`.
///
/// Integers, [`Decimal`]s and fractions stay exact, and compare exactly with each other.
///
/// ```
/// use search_core::Number;
///
/// let third: Number = "1/3".parse()?;
/// assert_eq!(third + third + third, Number::from(1));
/// # Ok::<(), search_core::ParseDecimalError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Number(Form);

#[derive(Clone, Copy)]
enum Form {
    Millionths(i128),
    /// In lowest terms, and only if six decimal places are not enough.
    Fraction(i64, i64),
    Float(f64),
}

impl Number {
    /// 0.
    pub const ZERO: Self = Self(Form::Millionths(0));
    /// Greater than every other number.
    pub const INFINITY: Self = Self(Form::Float(f64::INFINITY));
    /// Less than every other number.
    pub const NEG_INFINITY: Self = Self(Form::Float(f64::NEG_INFINITY));

    /// The nearest float.
    #[expect(clippy::cast_precision_loss, reason = "the nearest float is what is asked for")]
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Form::Millionths(millionths) => millionths as f64 / MILLION as f64,
            Form::Fraction(above, below) => above as f64 / below as f64,
            Form::Float(float) => float,
        }
    }

    /// Whether it is neither infinite nor NaN.
    pub fn is_finite(self) -> bool {
        !matches!(self.0, Form::Float(float) if !float.is_finite())
    }

    /// For the crates of this workspace: a fraction to six decimal places, or else the same number.
    #[doc(hidden)]
    #[must_use]
    pub fn without_fraction(self) -> Self {
        match self.0 {
            // By way of a float, so that it agrees with what other programs print.
            Form::Fraction(..) if self.to_f64().abs() < 1e9 => {
                format!("{:.6}", self.to_f64()).parse().unwrap_or(self)
            }
            Form::Fraction(above, below) => {
                let millionths = Ratio::new(i128::from(above) * i128::from(MILLION), below.into());
                Self::from_millionths(millionths.round().to_integer())
            }
            _ => self,
        }
    }

    pub(super) fn from_millionths(millionths: i128) -> Self {
        Self(Form::Millionths(millionths))
    }

    /// `None` if the fraction, which must be in lowest terms, is too long.
    pub(super) fn from_ratio(ratio: Ratio<i128>) -> Option<Self> {
        let ((above, below), million) = (ratio.into_raw(), i128::from(MILLION));
        if million % below == 0 {
            return above.checked_mul(million / below).map(Self::from_millionths);
        }
        let above = i64::try_from(above).ok().filter(|&above| above != i64::MIN)?;
        Some(Self(Form::Fraction(above, below.try_into().ok()?)))
    }

    /// `None` for a float.
    pub(super) fn to_ratio(self) -> Option<Ratio<i128>> {
        match self.0 {
            Form::Millionths(millionths) => Some(Ratio::new(millionths, MILLION.into())),
            Form::Fraction(above, below) => Some(Ratio::new_raw(above.into(), below.into())),
            Form::Float(_) => None,
        }
    }

    /// The sum, if both have at most six decimal places.
    pub(super) fn plus_millionths(self, other: Self) -> Option<Self> {
        let (Form::Millionths(own), Form::Millionths(other)) = (self.0, other.0) else {
            return None;
        };
        own.checked_add(other).map(Self::from_millionths)
    }

    fn compare_slowly(self, other: Self) -> Option<Ordering> {
        match self.to_ratio().zip(other.to_ratio()) {
            Some((own, other)) => own.partial_cmp(&other),
            None => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }

    /// `self + weight × other`, to six places, where 0 × ∞ is 0.
    #[inline]
    pub(crate) fn plus_weighted(self, weight: Decimal, other: Self) -> Self {
        if weight == Decimal::ZERO {
            return self;
        }
        if let (Form::Millionths(own), Form::Millionths(other)) = (self.0, other.0)
            && let Some(product) = other.checked_mul(weight.millionths().into())
            && let Some(sum) = own.checked_add(product / i128::from(MILLION))
        {
            return Self(Form::Millionths(sum));
        }
        Self(Form::Float(self.to_f64() + weight.to_f64() * other.to_f64()))
    }
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Number {
            #[allow(clippy::cast_precision_loss, clippy::cast_lossless, reason = "only past 10^32, in the widest types")]
            #[inline]
            fn from(integer: $integer) -> Self {
                let exact = i128::try_from(integer).ok().and_then(|wide| wide.checked_mul(MILLION.into()));
                Self(exact.map_or(Form::Float(integer as f64), Form::Millionths))
            }
        }
    )*};
}
from_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl From<Decimal> for Number {
    fn from(decimal: Decimal) -> Self {
        if decimal == Decimal::INFINITY {
            Self::INFINITY
        } else {
            Self(Form::Millionths(decimal.millionths().into()))
        }
    }
}

impl From<f64> for Number {
    fn from(float: f64) -> Self {
        Self(Form::Float(float))
    }
}

impl From<f32> for Number {
    fn from(float: f32) -> Self {
        // By way of its digits, or 0.1 would print as 0.10000000149011612.
        Self(Form::Float(float.to_string().parse().unwrap_or(float.into())))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self.0, other.0) {
            (Form::Millionths(own), Form::Millionths(other)) => own.partial_cmp(&other),
            (Form::Float(own), Form::Float(other)) => own.partial_cmp(&other),
            (Form::Float(own), _) if own.is_infinite() => own.partial_cmp(&0.0),
            (_, Form::Float(other)) if other.is_infinite() => 0.0.partial_cmp(&other),
            _ => self.compare_slowly(*other),
        }
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self(match self.0 {
            Form::Millionths(millionths) => Form::Millionths(millionths.saturating_neg()),
            Form::Fraction(above, below) => Form::Fraction(-above, below),
            // Unlike `-float`, this never gives -0.
            Form::Float(float) => Form::Float(0.0 - float),
        })
    }
}

impl FromStr for Number {
    type Err = ParseDecimalError;

    /// Reads `12`, `-0.0078125`, `1e3`, `1/3`, `inf` or `-inf`, exactly.
    fn from_str(text: &str) -> Result<Self, ParseDecimalError> {
        let text = text.trim();
        match text {
            "inf" | "+inf" => return Ok(Self::INFINITY),
            "-inf" => return Ok(Self::NEG_INFINITY),
            _ => {}
        }
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let ratio = ratio(above.trim())?.checked_div(&ratio(below.trim())?);
        Self::from_ratio(ratio.ok_or(ParseDecimalError::Invalid)?).ok_or_else(|| too_long(text))
    }
}

/// The exact value of a finite decimal number.
fn ratio(text: &str) -> Result<Ratio<i128>, ParseDecimalError> {
    if text.parse::<Decimal>() == Err(ParseDecimalError::Invalid)
        || !text.ends_with(|it: char| it == '.' || it.is_ascii_digit())
    {
        return Err(ParseDecimalError::Invalid);
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, places) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exact = || {
        let digits: i128 = format!("{whole}{places}").parse().ok().filter(|&it| it != i128::MIN)?;
        let power = exponent.parse::<i32>().ok()?.checked_sub(places.len().try_into().ok()?)?;
        let scale = 10_i128.checked_pow(power.unsigned_abs())?;
        Some(if power < 0 { Ratio::new(digits, scale) } else { digits.checked_mul(scale)?.into() })
    };
    exact().ok_or_else(|| too_long(text))
}

fn too_long(text: &str) -> ParseDecimalError {
    match text.parse::<Decimal>() {
        Err(precise @ ParseDecimalError::TooPrecise(_)) => precise,
        _ => ParseDecimalError::TooLarge,
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Form::Millionths(millionths) => out.pad(&millionths_text(millionths)),
            Form::Fraction(above, below) => out.pad(&format!("{above}/{below}")),
            Form::Float(float) => out.pad(&float.to_string()),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_exactly() {
        let cases = [("34/4", "8.5"), ("-2 / 6", "-1/3"), ("0.0078125", "1/128"), ("25e-1", "2.5")];
        for (text, shown) in cases {
            assert_eq!(text.parse::<Number>().unwrap().to_string(), shown);
        }
        for text in ["", "1/0", "1/2/3", "inf/2", "nan", "1e99", "1e-99", "½"] {
            assert!(text.parse::<Number>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_fraction_is_rounded_to_six_places() {
        let rounded = |text: &str| text.parse::<Number>().unwrap().without_fraction().to_string();
        assert_eq!(rounded("-49/6"), "-8.166667");
        assert_eq!(rounded("3000000000000002/3"), "1000000000000000.666667");
    }
}
