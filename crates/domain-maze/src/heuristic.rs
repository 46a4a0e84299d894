//! Estimates of the distance to a goal, in exact millionths.

use search_core::Decimal;

use crate::Position;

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
    /// The larger of the row distance and the column distance.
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

/// A heuristic at a scale. It weighs the shorter and the longer side of the way to a goal, and then
/// adds them or takes their hypotenuse.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimator {
    short: i64,
    long: i64,
    is_straight_line: bool,
}

impl Estimator {
    pub(crate) fn new(heuristic: Heuristic, Scale { straight, diagonal }: Scale) -> Self {
        let (short, long) = match heuristic {
            Heuristic::Manhattan | Heuristic::Euclidean => (straight, straight),
            Heuristic::Octile => (diagonal - straight, straight),
            Heuristic::Chebyshev => (0, straight),
            Heuristic::Zero => (0, 0),
        };
        Self { short, long, is_straight_line: heuristic == Heuristic::Euclidean }
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_wrap, reason = "a side is at most the limit on cells")]
    pub(crate) fn between(&self, from: Position, to: Position) -> Decimal {
        let apart = |from: usize, to: usize| (from as i64 - to as i64).abs();
        let (rows, columns) = (apart(from.0, to.0), apart(from.1, to.1));
        let (short, long) = (rows.min(columns) * self.short, rows.max(columns) * self.long);
        Decimal::from_millionths(if self.is_straight_line {
            hypotenuse(short, long)
        } else {
            short + long
        })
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
#[cold]
fn hypotenuse(one: i64, other: i64) -> i64 {
    let square = |side: i64| u128::from(side.unsigned_abs()).pow(2);
    i64::try_from((square(one) + square(other)).isqrt()).unwrap_or(i64::MAX)
}
