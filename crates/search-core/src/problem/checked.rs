//! A problem's answers, checked before an engine relies on them.

use super::path_problem::Problem;
use crate::cost::{Arithmetic, Cost};
use crate::error::{Error, Halt};
use crate::settings::Deadline;

/// The one place where the engines test for a goal, add costs and ask for the heuristic.
pub(crate) struct Checked<'a, P> {
    pub(crate) problem: &'a P,
    pub(crate) deadline: &'a Deadline,
    /// Whether anything reads the heuristic. If not, it is taken to be zero.
    pub(crate) needs_h: bool,
}

impl<P> Clone for Checked<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Checked<'_, P> {}

impl<P: Problem> Checked<'_, P> {
    #[inline(always)]
    pub(crate) fn is_goal(self, state: &P::State) -> Result<bool, Halt> {
        Ok(self.problem.try_is_goal(state, self.deadline)?)
    }

    /// `g + step`, the cost of a path that ends in `state`.
    #[inline(always)]
    pub(crate) fn g(self, state: &P::State, g: P::Cost, step: P::Cost) -> Result<P::Cost, Halt> {
        match g.finite_sum(step) {
            Some(sum) => Ok(sum),
            None => Err(bad_step(self.problem, state.clone(), step)),
        }
    }

    /// `g + h`, which is infinite only if `h` is.
    #[inline(always)]
    pub(crate) fn f(self, state: &P::State, g: P::Cost, h: P::Cost) -> Result<P::Cost, Halt> {
        match g.finite_sum(h) {
            Some(f) => Ok(f),
            None if h == P::Cost::INFINITY => Ok(h),
            None => Err(bad_step(self.problem, state.clone(), h)),
        }
    }

    #[inline(always)]
    pub(crate) fn h(self, state: &P::State) -> Result<P::Cost, Halt> {
        if !self.needs_h {
            return Ok(Cost::ZERO);
        }
        self.not_negative(state, self.problem.try_heuristic(state, self.deadline)?)
    }

    /// The heuristic of `child`, computed from its parent's if the problem can do that.
    #[inline(always)]
    pub(crate) fn child_h(
        self,
        (parent, parent_h): (&P::State, P::Cost),
        action: &P::Action,
        child: &P::State,
    ) -> Result<P::Cost, Halt> {
        if self.needs_h
            && let Some(h) = self.problem.heuristic_after(parent, parent_h, action, child)
        {
            return self.not_negative(child, h);
        }
        self.h(child)
    }

    #[inline(always)]
    fn not_negative(self, state: &P::State, h: P::Cost) -> Result<P::Cost, Halt> {
        if h >= P::Cost::ZERO { Ok(h) } else { Err(bad_heuristic(self.problem, state.clone(), h)) }
    }
}

// These two take the state by value, which lets the fast loops keep it in a register.

#[cold]
#[expect(clippy::needless_pass_by_value, reason = "see above")]
fn bad_step<P: Problem>(problem: &P, state: P::State, step: P::Cost) -> Halt {
    Error::bad_step(problem.label(&state), step).into()
}

#[cold]
#[expect(clippy::needless_pass_by_value, reason = "see above")]
fn bad_heuristic<P: Problem>(problem: &P, state: P::State, h: P::Cost) -> Halt {
    Error::BadHeuristic { state: problem.label(&state), value: h.to_string() }.into()
}
