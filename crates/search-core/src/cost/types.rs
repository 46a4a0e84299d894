//! The types that a step's cost may have.

use std::fmt::{Debug, Display};

use super::decimal::{Decimal, MILLION};
use super::number::Number;

/// The cost of a step or a path: any integer type, [`Decimal`], `f32`, `f64`, or a tuple of those in
/// [`Lexicographic`](crate::Lexicographic).
///
/// Costs are never negative. The largest value of an integer type stands for infinity, and a path
/// whose cost would reach it is an [`Error::CostOverflow`](crate::Error::CostOverflow). The 128-bit
/// integers have the range of `u64`. The trait is sealed.
///
/// # Floats
/// Use `f64` or `f32` as it is, with no wrapper. A cost that is NaN, negative or infinite gives an
/// [`Error::BadCost`](crate::Error::BadCost), so the costs that remain have a total order.
///
/// Sums of floats are rounded, so two paths of the same true cost may differ in the last digit, and
/// the search then takes the lower. Where ties matter, use [`Decimal`], which is exact to six places.
///
/// ```
/// use search_core::{Decimal, dijkstra};
///
/// let floats = dijkstra(0, |&n| [(n + 1, 0.1)], |&n| n == 3)?.unwrap();
/// assert_eq!(floats.cost(), 0.300_000_000_000_000_04);
///
/// let tenth: Decimal = "0.1".parse()?;
/// let exact = dijkstra(0, |&n| [(n + 1, tenth)], |&n| n == 3)?.unwrap();
/// assert_eq!(exact.cost(), "0.3".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[diagnostic::on_unimplemented(
    note = "a cost is an integer, `f32`, `f64` or `Decimal`; wrap a tuple, as in `Lexicographic((1, 0))`"
)]
pub trait Cost: Copy + PartialOrd + Debug + Display + Send + Sync + 'static + Arithmetic {
    /// The cost of no steps.
    const ZERO: Self;
    /// As a heuristic, says that no goal can be reached.
    const INFINITY: Self;

    /// The same value with its type erased; [`Cost::INFINITY`] becomes [`Number::INFINITY`].
    fn to_number(self) -> Number;
}

/// What the engines do with costs, all of which are known not to be negative.
mod sealed {
    pub trait Arithmetic: Sized + PartialOrd {
        /// An array with an integer for each item of the cost. A number has one item.
        type Ranks: Ord + Copy + Default + std::fmt::Debug + Send + Sync + 'static;

        /// Whether it has several items, so that [`Arithmetic::rank`] does not order it.
        const IS_TUPLE: bool = false;

        /// The sum, or infinity if that is out of range.
        #[must_use]
        fn plus(self, other: Self) -> Self;

        /// The sum, if `step` is 0 or more and the sum is finite.
        fn finite_sum(self, step: Self) -> Option<Self>;

        /// The difference, for an `other` that is not larger.
        #[must_use]
        fn minus(self, other: Self) -> Self;

        /// Whether it is larger, by more than rounding can explain.
        fn exceeds(self, other: Self) -> bool {
            self > other
        }

        /// An integer that sorts as the cost does; for a tuple, as its first item does.
        fn rank(self) -> u64;

        /// Integers that sort as the cost does.
        fn ranks(self) -> Self::Ranks;

        /// Integers that sort as `self + weight × h` does. An infinite `h` sorts last.
        fn weighted_ranks(self, weight: super::Decimal, h: Self) -> [Self::Ranks; 2];
    }
}
pub(crate) use sealed::Arithmetic;

/// The high and the low half of `g + weight × h`, in millionths.
#[expect(clippy::cast_possible_truncation, reason = "the two halves hold every bit")]
fn weighted<C: Cost>(g: C, weight: Decimal, h: C) -> [[u64; 1]; 2] {
    if h == C::INFINITY {
        return [[u64::MAX]; 2];
    }
    let sum = u128::from(g.rank()) * u128::from(MILLION.unsigned_abs())
        + u128::from(weight.millionths().unsigned_abs()) * u128::from(h.rank());
    [[(sum >> 64) as u64], [sum as u64]]
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const INFINITY: Self = Self::MAX;

            #[inline]
            fn to_number(self) -> Number {
                if self == Self::MAX { Number::INFINITY } else { self.into() }
            }
        }

        impl Arithmetic for $integer {
            type Ranks = [u64; 1];

            #[inline(always)]
            fn finite_sum(self, step: Self) -> Option<Self> {
                // A negative step ranks above all costs.
                (step.rank() < Self::MAX.rank() - self.rank()).then(|| self + step)
            }

            fn minus(self, other: Self) -> Self {
                self - other
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                let sum = self.saturating_add(other);
                if Self::BITS > 64 && sum.rank() == u64::MAX { Self::MAX } else { sum }
            }

            #[inline(always)]
            #[allow(clippy::cast_sign_loss, clippy::cast_lossless, clippy::cast_possible_truncation, reason = "a cost fits")]
            fn rank(self) -> u64 {
                if Self::BITS > 64 { u64::try_from(self).unwrap_or(u64::MAX) } else { self as u64 }
            }

            #[inline(always)]
            fn ranks(self) -> [u64; 1] {
                [self.rank()]
            }

            fn weighted_ranks(self, weight: Decimal, h: Self) -> [[u64; 1]; 2] {
                weighted(self, weight, h)
            }
        }
    )*};
}
integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Cost for Decimal {
    const ZERO: Self = Self::ZERO;
    const INFINITY: Self = Self::INFINITY;

    #[inline]
    fn to_number(self) -> Number {
        self.into()
    }
}

impl Arithmetic for Decimal {
    type Ranks = [u64; 1];

    #[inline(always)]
    fn finite_sum(self, step: Self) -> Option<Self> {
        self.millionths().finite_sum(step.millionths()).map(Self::from_millionths)
    }

    fn minus(self, other: Self) -> Self {
        Self::from_millionths(self.millionths() - other.millionths())
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // Two costs cannot wrap as unsigned numbers, and this is cheaper than a signed saturation.
        Self::from_millionths(
            self.rank().wrapping_add(other.rank()).min(i64::MAX.cast_unsigned()).cast_signed(),
        )
    }

    #[inline(always)]
    fn rank(self) -> u64 {
        self.millionths().cast_unsigned()
    }

    #[inline(always)]
    fn ranks(self) -> [u64; 1] {
        [self.rank()]
    }

    fn weighted_ranks(self, weight: Decimal, h: Self) -> [[u64; 1]; 2] {
        weighted(self, weight, h)
    }
}

macro_rules! float_costs {
    ($($float:ty)*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const INFINITY: Self = <$float>::INFINITY;

            #[inline]
            fn to_number(self) -> Number {
                self.into()
            }
        }

        impl Arithmetic for $float {
            type Ranks = [u64; 1];

            #[inline(always)]
            fn finite_sum(self, step: Self) -> Option<Self> {
                Some(self + step).filter(|sum| step >= 0.0 && sum.is_finite())
            }

            fn minus(self, other: Self) -> Self {
                self - other
            }

            fn exceeds(self, other: Self) -> bool {
                self > other * (1.0 + 256.0 * Self::EPSILON)
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }

            #[inline(always)]
            fn rank(self) -> u64 {
                // The bits of positive floats sort as the floats do; `abs` makes -0 one of them.
                self.abs().to_bits().into()
            }

            #[inline(always)]
            fn ranks(self) -> [u64; 1] {
                [self.rank()]
            }

            fn weighted_ranks(self, weight: Decimal, h: Self) -> [[u64; 1]; 2] {
                let sum = f64::from(self) + weight.to_f64() * f64::from(h);
                [[u64::from(h.is_infinite())], if h.is_infinite() { [0] } else { sum.ranks() }]
            }
        }
    )*};
}
float_costs!(f32 f64);
