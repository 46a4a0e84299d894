//! One type for every cost and game value, for those who report on any problem.

use std::cmp::Ordering;
use std::fmt;

use super::decimal::{Decimal, MILLION, millionths_text};

/// A cost or a game's value with its type erased. It prints as `12`, `0.8`, `inf` or `-inf`.
///
/// Integers and [`Decimal`]s stay exact, and compare exactly with each other.
#[derive(Clone, Copy)]
pub struct Number(Form);

#[derive(Clone, Copy)]
enum Form {
    Millionths(i128),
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
            Form::Float(float) => float,
        }
    }

    /// Whether it is neither infinite nor NaN.
    pub fn is_finite(self) -> bool {
        self.to_f64().is_finite()
    }

    /// `self + weight × other`, to six places, where 0 × ∞ is 0.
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
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self.0, other.0) {
            (Form::Millionths(own), Form::Millionths(other)) => own.partial_cmp(&other),
            _ => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Form::Millionths(millionths) => out.pad(&millionths_text(millionths)),
            Form::Float(float) => out.pad(&float.to_string()),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
