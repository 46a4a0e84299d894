//! Iterative deepening and IDA*, which repeat a pass through the space with a growing bound.

use super::pass;
use super::shared::Run;
use crate::cost::Cost;
use crate::error::Halt;
use crate::outcome::Status;
use crate::problem::Problem;
use crate::settings::Algorithm;
use crate::store::Scratch;

/// How far one pass may go.
#[derive(Clone, Copy)]
pub(super) struct Bound<C> {
    pub(super) depth: Option<u32>,
    pub(super) f: C,
}

impl<C: Cost> Bound<C> {
    /// The bound of the first pass. For IDA*, it is the lowest h of a start.
    pub(super) fn first<P: Problem<Cost = C>>(run: &mut Run<'_, P>) -> Result<Self, Halt> {
        Ok(match run.settings.algorithm {
            Algorithm::Iddfs => Self::of_depth(run, run.settings.first_limit),
            Algorithm::IdaStar => {
                let estimates = run.roots()?.into_iter().map(|(_, root)| root.h);
                let lowest = estimates.reduce(|lowest, h| if h < lowest { h } else { lowest });
                Self::of_f(run, lowest.unwrap_or(C::ZERO))
            }
            _ => Self { depth: run.settings.depth_limit, f: C::INFINITY },
        })
    }

    /// The bound of the next pass, if there is to be one after a pass that had this result. For IDA*,
    /// it is the lowest f that was over the last bound.
    pub(super) fn next<P: Problem<Cost = C>>(
        self,
        run: &mut Run<'_, P>,
        (status, lowest_over): (Status, C),
    ) -> Option<Self> {
        match run.settings.algorithm {
            _ if run.has_solution() => None,
            Algorithm::Iddfs
                if status == Status::Cutoff && self.depth != run.settings.depth_limit =>
            {
                Some(Self::of_depth(run, self.depth?.checked_add(1)?))
            }
            Algorithm::IdaStar if lowest_over != C::INFINITY => Some(Self::of_f(run, lowest_over)),
            _ => None,
        }
    }

    fn of_depth<P: Problem>(run: &mut Run<'_, P>, depth: u32) -> Self {
        run.bounds.push(depth.into());
        Self { depth: Some(depth), f: C::INFINITY }
    }

    fn of_f<P: Problem>(run: &mut Run<'_, P>, f: C) -> Self {
        run.bounds.push(f.to_number());
        Self { depth: None, f }
    }
}

/// Iterative deepening. Only the counts are kept from one iteration to the next.
pub(super) fn by_depth<P: Problem>(
    run: &mut Run<'_, P>,
    scratch: Option<&mut Scratch>,
) -> Result<Status, Halt> {
    repeat(run, scratch.unwrap_or(&mut Scratch::default()))
}

/// IDA*.
pub(super) fn by_f<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    repeat(run, &mut Scratch::default())
}

fn repeat<P: Problem>(run: &mut Run<'_, P>, scratch: &mut Scratch) -> Result<Status, Halt> {
    let mut bound = Bound::first(run)?;
    loop {
        let (status, lowest_over) = pass::search(run, Some(scratch), bound.depth, bound.f)?;
        let Some(next) = bound.next(run, (status, lowest_over)) else { return Ok(status) };
        bound = next;
    }
}
