//! Costs and heuristics as a domain gives them, checked before an engine relies on them.

use crate::cost::{Arithmetic, Cost};
use crate::error::{Error, Halt};
use crate::limits::Deadline;
use crate::problem::Problem;

/// `g + step`, the cost of a path that ends in `state`.
#[inline(always)]
pub(crate) fn path_cost<P: Problem>(
    problem: &P,
    state: &P::State,
    g: P::Cost,
    step: P::Cost,
) -> Result<P::Cost, Halt> {
    match g.finite_sum(step) {
        Some(sum) => Ok(sum),
        None => Err(bad_step(problem, state.clone(), step)),
    }
}

/// `g + h`, which is infinite only if `h` is.
#[inline(always)]
pub(crate) fn f_value<P: Problem>(
    problem: &P,
    state: &P::State,
    g: P::Cost,
    h: P::Cost,
) -> Result<P::Cost, Halt> {
    match g.finite_sum(h) {
        Some(f) => Ok(f),
        None if h == P::Cost::INFINITY => Ok(h),
        None => Err(bad_step(problem, state.clone(), h)),
    }
}

#[inline(always)]
pub(crate) fn heuristic<P: Problem>(
    problem: &P,
    deadline: &Deadline,
    state: &P::State,
) -> Result<P::Cost, Halt> {
    not_negative(problem, state, problem.try_heuristic(state, deadline)?)
}

/// The heuristic of `child`, by way of its parent's where the domain offers that.
#[inline(always)]
pub(crate) fn heuristic_after<P: Problem>(
    problem: &P,
    deadline: &Deadline,
    (parent, h): (&P::State, P::Cost),
    action: &P::Action,
    child: &P::State,
) -> Result<P::Cost, Halt> {
    match problem.heuristic_after(parent, h, action, child) {
        Some(h) => not_negative(problem, child, h),
        None => heuristic(problem, deadline, child),
    }
}

#[inline(always)]
fn not_negative<P: Problem>(problem: &P, state: &P::State, h: P::Cost) -> Result<P::Cost, Halt> {
    if h >= P::Cost::ZERO { Ok(h) } else { Err(bad_heuristic(problem, state.clone(), h)) }
}

// These two take the state by value, which lets the hot paths keep it in a register.

#[cold]
#[expect(clippy::needless_pass_by_value, reason = "see above")]
fn bad_step<P: Problem>(problem: &P, state: P::State, step: P::Cost) -> Halt {
    let state = problem.label(&state);
    if step >= P::Cost::ZERO && step < P::Cost::INFINITY {
        Error::CostOverflow { state }.into()
    } else {
        Error::BadCost { state, cost: step.to_number().to_string() }.into()
    }
}

#[cold]
#[expect(clippy::needless_pass_by_value, reason = "see above")]
fn bad_heuristic<P: Problem>(problem: &P, state: P::State, h: P::Cost) -> Halt {
    Error::BadHeuristic { state: problem.label(&state), value: h.to_string() }.into()
}
