//! The checks of costs and heuristics in the one-call functions, whose states have no labels.

use crate::cost::Cost;
use crate::error::Error;

const UNNAMED: &str = "a state";

/// `g + step`, the cost of a path.
#[inline]
pub(super) fn sum<C: Cost>(g: C, step: C) -> Result<C, Error> {
    g.finite_sum(step).ok_or_else(|| Error::bad_step(UNNAMED.into(), step))
}

/// The heuristic, or `None` if it is infinite and so marks a dead end.
#[inline]
pub(super) fn estimate<C: Cost>(h: C) -> Result<Option<C>, Error> {
    match C::ZERO.finite_sum(h) {
        None if h != C::INFINITY => {
            Err(Error::BadHeuristic { state: UNNAMED.into(), value: h.to_string() })
        }
        finite => Ok(finite),
    }
}
