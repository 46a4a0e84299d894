//! Adding a step to a path that may turn out not to be needed.

use crate::cost::{Arithmetic, Cost};
use crate::error::Halt;
use crate::problem::{Checked, Problem};

/// `g + step` for a path that ends in `state`, or infinity if that is too large to hold.
///
/// Such a path is an error only if it turns out to be needed. But a tuple that overflows in a later
/// item may still be cheaper than other costs, so for tuples it is an error at once.
#[inline(always)]
pub(crate) fn sum<P: Problem>(
    checked: Checked<'_, P>,
    state: &P::State,
    g: P::Cost,
    step: P::Cost,
) -> Result<P::Cost, Halt> {
    let infinity = P::Cost::INFINITY;
    match g.finite_sum(step) {
        Some(sum) => Ok(sum),
        None if !P::Cost::IS_TUPLE && step >= Cost::ZERO && step < infinity => Ok(infinity),
        None => checked.g(state, g, step),
    }
}
