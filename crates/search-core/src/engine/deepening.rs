//! Iterative deepening and IDA*, which repeat a pass through the space with a growing bound.

use super::pass;
use super::shared::Run;
use crate::cost::Cost;
use crate::error::Halt;
use crate::outcome::Status;
use crate::problem::Problem;
use crate::store::Scratch;

/// Iterative deepening. Only the counts are kept from one iteration to the next.
pub(super) fn by_depth<P: Problem>(
    run: &mut Run<'_, P>,
    scratch: Option<&mut Scratch>,
) -> Result<Status, Halt> {
    let mut own = Scratch::default();
    let scratch = scratch.unwrap_or(&mut own);
    for limit in run.settings.first_limit..=run.settings.depth_limit.unwrap_or(u32::MAX) {
        run.bounds.push(limit.into());
        let (status, _) = pass::search(run, Some(scratch), Some(limit), Cost::INFINITY)?;
        if status != Status::Cutoff || run.has_solution() {
            return Ok(status);
        }
    }
    Ok(Status::Cutoff)
}

/// IDA*. The first bound is the lowest h of a start, and each next one is the lowest f that was over the last.
pub(super) fn by_f<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    let estimates = run.roots()?.into_iter().map(|(_, root)| root.h);
    let Some(mut bound) = estimates.reduce(|lowest, h| if h < lowest { h } else { lowest }) else {
        return Ok(Status::NoSolution);
    };
    loop {
        run.bounds.push(bound.to_number());
        let (status, lowest_over) = pass::search(run, None, None, bound)?;
        if lowest_over == Cost::INFINITY || run.has_solution() {
            return Ok(status);
        }
        bound = lowest_over;
    }
}
