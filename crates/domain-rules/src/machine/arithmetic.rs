//! Python's integer arithmetic, in 64 bits.

use super::Machine;
use crate::code::{List, Node, Unary, integer};
use crate::mistake::{Mistake, Place, Result};
use crate::syntax::Operator;

/// The steps that one run of Euclid's algorithm counts as.
const GCD_STEPS: u64 = 16;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        pair: &[Node; 2],
        node: &Node,
    ) -> Result<i64> {
        let left = self.value(&pair[0])?;
        let right = self.value(&pair[1])?;
        operator.apply(left, right).ok_or_else(|| failure(operator, right, node.place))
    }

    #[inline(never)]
    pub(super) fn sum(&mut self, terms: &[Node], node: &Node) -> Result<i64> {
        terms.iter().try_fold(0_i64, |sum, term| {
            sum.checked_add(self.value(term)?).ok_or_else(|| overflow(node.place))
        })
    }

    pub(super) fn gcd(&mut self, numbers: List, place: Place) -> Result<i64> {
        self.spend(GCD_STEPS * numbers.len as u64, place)?;
        let divisor = self.items(numbers).iter().map(|number| number.unsigned_abs()).fold(0, gcd);
        i64::try_from(divisor).map_err(|_| overflow(place))
    }

    pub(super) fn lcm(&mut self, numbers: List, place: Place) -> Result<i64> {
        self.spend(GCD_STEPS * numbers.len as u64, place)?;
        if self.items(numbers).contains(&0) {
            return Ok(0);
        }
        let mut sizes = self.items(numbers).iter().map(|number| number.unsigned_abs());
        let multiple =
            sizes.try_fold(1, |so_far, size| (size / gcd(so_far, size)).checked_mul(so_far));
        multiple.and_then(|it| i64::try_from(it).ok()).ok_or_else(|| overflow(place))
    }
}

/// Euclid's algorithm.
fn gcd(mut one: u64, mut other: u64) -> u64 {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}

impl Unary {
    /// `None` on overflow.
    #[inline(always)]
    pub(crate) fn apply(self, value: i64) -> Option<i64> {
        match self {
            Self::Negate => value.checked_neg(),
            Self::Absolute => value.checked_abs(),
            Self::Invert => Some(!value),
            Self::Not => Some(i64::from(value == 0)),
            Self::Truth => Some(i64::from(value != 0)),
            Self::Length => Some(integer(List::from(value).len)),
        }
    }
}

impl Operator {
    /// `None` if the operation fails.
    #[inline(always)]
    pub(crate) fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => {
                let quotient = left.checked_div(right)?;
                Some(quotient - i64::from(rounded_up(left % right, right)))
            }
            Operator::Remainder => {
                let remainder = (right != 0).then(|| left.wrapping_rem(right))?;
                Some(if rounded_up(remainder, right) { remainder + right } else { remainder })
            }
            Operator::Power => power(left, right),
            Operator::BitAnd => Some(left & right),
            Operator::BitOr => Some(left | right),
            Operator::BitXor => Some(left ^ right),
            Operator::ShiftLeft if right >= 0 => {
                i64::try_from(i128::from(left) << right.min(64)).ok()
            }
            Operator::ShiftRight if right >= 0 => Some(left >> right.min(63)),
            Operator::ShiftLeft | Operator::ShiftRight => None,
        }
    }
}

/// Rust rounds a quotient towards zero, and Python rounds it down.
#[inline(always)]
fn rounded_up(remainder: i64, divisor: i64) -> bool {
    remainder != 0 && (remainder < 0) != (divisor < 0)
}

#[inline(never)]
fn power(base: i64, exponent: i64) -> Option<i64> {
    // Past 64, only the powers of -1, 0 and 1 fit, and those depend on parity alone.
    let exponent = exponent.min(64 + (exponent & 1));
    base.checked_pow(u32::try_from(exponent).ok()?)
}

#[cold]
fn failure(operator: Operator, right: i64, place: Place) -> Mistake {
    match operator {
        Operator::Divide | Operator::Remainder if right == 0 => place
            .advise("division by zero", "test the divisor first, as in `b != 0 and a % b == 0`"),
        Operator::Power if right < 0 => place.mistake(format!("the exponent {right} is negative")),
        Operator::ShiftLeft | Operator::ShiftRight if right < 0 => {
            place.mistake(format!("the shift {right} is negative"))
        }
        _ => overflow(place),
    }
}

#[cold]
pub(super) fn overflow(place: Place) -> Mistake {
    place.advise(
        "integer overflow",
        "integers have 64 bits; bound the values with `when` or `legal`",
    )
}
