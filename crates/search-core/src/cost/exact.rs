//! Exact arithmetic on the values of games, with fractions of any size.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Sub};
use std::rc::Rc;

use num_bigint::BigInt;
use num_rational::{BigRational, Ratio};
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, ToPrimitive};

use super::decimal::MILLION;
use super::number::Number;

/// A [`Number`] that grows instead of overflowing. An operation with a float or an infinity follows
/// the rules of floats.
#[derive(Clone, Debug)]
pub(crate) enum Exact {
    Small(Number),
    Big(Rc<BigRational>),
}

impl Exact {
    pub(crate) const ZERO: Self = Self::Small(Number::ZERO);

    /// The same number, or the nearest with six decimal places if it is too long for a `Number`.
    pub(crate) fn to_number(&self) -> Number {
        match self {
            Self::Small(number) => *number,
            Self::Big(big) => {
                let millionths = (&**big * BigInt::from(MILLION)).round().to_i128();
                millionths.map_or_else(|| self.to_f64().into(), Number::from_millionths)
            }
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let Self::Big(big) = self else { return 0 };
        let digits = (big.numer().bits() + big.denom().bits()) / 8;
        4 * size_of::<BigInt>() + usize::try_from(digits).unwrap_or_default()
    }

    fn to_f64(&self) -> f64 {
        match self {
            Self::Small(number) => number.to_f64(),
            Self::Big(big) => big.to_f64().unwrap_or(f64::NAN),
        }
    }

    fn to_small(&self) -> Option<Ratio<i128>> {
        if let Self::Small(number) = self { number.to_ratio() } else { None }
    }

    /// `None` for a float.
    fn to_big(&self) -> Option<BigRational> {
        match self {
            Self::Small(number) => number.to_ratio().map(widened),
            Self::Big(big) => Some((**big).clone()),
        }
    }

    fn from_big(big: BigRational) -> Self {
        let parts = big.numer().to_i128().zip(big.denom().to_i128());
        let small =
            parts.and_then(|(above, below)| Number::from_ratio(Ratio::new_raw(above, below)));
        small.map_or_else(|| Self::Big(Rc::new(big)), Self::Small)
    }
}

fn widened(ratio: Ratio<i128>) -> BigRational {
    BigRational::new_raw((*ratio.numer()).into(), (*ratio.denom()).into())
}

impl From<Number> for Exact {
    fn from(number: Number) -> Self {
        Self::Small(number)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $checked:ident),*) => {$(
        impl $trait for &Exact {
            type Output = Exact;

            fn $method(self, other: Self) -> Exact {
                let small = self.to_small().zip(other.to_small()).and_then(|(a, b)| a.$checked(&b));
                if let Some(number) = small.and_then(Number::from_ratio) {
                    return number.into();
                }
                match self.to_big().zip(other.to_big()).and_then(|(a, b)| a.$checked(&b)) {
                    Some(big) => Exact::from_big(big),
                    None => Number::from(self.to_f64().$method(other.to_f64())).into(),
                }
            }
        }
    )*};
}
operators!(Add add checked_add, Sub sub checked_sub, Mul mul checked_mul, Div div checked_div);

/// The sum is exact, unless its fraction is too long for a `Number`.
impl Add for Number {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.plus_millionths(other)
            .unwrap_or_else(|| (&Exact::from(self) + &Exact::from(other)).to_number())
    }
}

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Exact {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if let (Self::Small(own), Self::Small(other)) = (self, other) {
            return own.partial_cmp(other);
        }
        match self.to_big().zip(other.to_big()) {
            Some((own, other)) => own.partial_cmp(&other),
            None => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exact(text: &str) -> Exact {
        text.parse::<Number>().unwrap().into()
    }

    #[test]
    fn fractions_stay_exact_however_long_they_grow() {
        let (third, mut power) = (exact("1/3"), exact("1"));
        for _ in 0..200 {
            power = &power * &third;
        }
        let above_one = &exact("1") + &power;
        assert!(power > Exact::ZERO && above_one > exact("1"));
        assert_eq!(above_one.to_number().to_string(), "1");
        assert_eq!((&(&above_one - &exact("1")) / &power).to_number().to_string(), "1");
    }

    #[test]
    fn a_result_is_written_as_a_decimal_if_six_places_are_enough() {
        assert_eq!((&exact("1/3") + &exact("1/6")).to_number().to_string(), "0.5");
        assert_eq!((&exact("0.1") / &exact("0.3")).to_number().to_string(), "1/3");
        assert_eq!((&exact("-inf") + &exact("1/3")).to_number(), Number::NEG_INFINITY);
    }
}
