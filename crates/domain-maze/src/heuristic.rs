//! Estimates of the distance to a goal, in exact millionths.

use search_core::Decimal;

/// An estimate of the cost from a cell to the nearest goal.
///
/// Distances are in steps of cost 1, or of the cheapest terrain if that is less. Each estimate is
/// admissible and consistent, exactly, except `Manhattan` where diagonal steps are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "spec", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Heuristic {
    /// Rows plus columns: the default without diagonal steps.
    Manhattan,
    /// Diagonally as far as that helps, then straight: the default with diagonal steps.
    Octile,
    /// The straight line, rounded down.
    Euclidean,
    /// Rows or columns, whichever is more.
    Chebyshev,
    /// No estimate.
    Zero,
}

/// The least that a straight and a diagonal step can cost, in millionths.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    straight: i64,
    diagonal: i64,
}

impl Scale {
    pub(crate) fn new(costs: impl Iterator<Item = Decimal>) -> Self {
        let least = costs.fold(Decimal::ONE, Decimal::min);
        Self { straight: least.millionths(), diagonal: diagonal_cost(least).millionths() }
    }
}

impl Heuristic {
    /// The estimate for a goal that lies `rows` and `columns` away.
    #[inline(always)]
    #[expect(clippy::cast_possible_wrap, reason = "a side is at most the limit on cells")]
    pub(crate) fn estimate(self, rows: usize, columns: usize, scale: Scale) -> Decimal {
        let (short, long) = (rows.min(columns) as i64, rows.max(columns) as i64);
        // The usual two come first, and cost no jump through a table.
        Decimal::from_millionths(if matches!(self, Self::Manhattan | Self::Octile) {
            let corner = if self == Self::Octile { scale.diagonal } else { 2 * scale.straight };
            short * corner + (long - short) * scale.straight
        } else {
            self.looser_estimate(short * scale.straight, long * scale.straight)
        })
    }

    #[inline(never)]
    fn looser_estimate(self, short: i64, long: i64) -> i64 {
        match self {
            Self::Euclidean => hypotenuse(short, long),
            Self::Chebyshev => long,
            _ => 0,
        }
    }
}

/// √2 × `cost`, rounded up. With costs rounded up and the straight line rounded down, the
/// triangle inequality survives rounding.
pub(crate) fn diagonal_cost(cost: Decimal) -> Decimal {
    let side = cost.millionths();
    // The root is irrational unless it is 0.
    Decimal::from_millionths(hypotenuse(side, side) + i64::from(side != 0))
}

/// Rounded down.
fn hypotenuse(one: i64, other: i64) -> i64 {
    let square = |side: i64| u128::from(side.unsigned_abs()).pow(2);
    i64::try_from((square(one) + square(other)).isqrt()).unwrap_or(i64::MAX)
}
