//! One sweep through the space, and the algorithms that repeat it with a growing bound.

use super::depth_first::DepthFirst;
use super::open_closed;
use super::run::Run;
use crate::cost::Cost;
use crate::error::Halt;
use crate::outcome::Status;
use crate::problem::Problem;
use crate::store::Scratch;

/// One search, by the depth-first loop if it needs no table of states.
pub(super) fn sweep<P: Problem>(
    run: &mut Run<'_, P>,
    scratch: Option<&mut Scratch>,
    depth_limit: Option<u32>,
) -> Result<Status, Halt> {
    if run.settings.algorithm.is_depth_first() && !run.settings.keeps_table() {
        DepthFirst::new(run, depth_limit, Cost::INFINITY).sweep().map(|(status, _)| status)
    } else {
        open_closed::sweep(run, scratch, depth_limit)
    }
}

/// Iterative deepening. Only the counts survive an iteration.
pub(super) fn by_depth<P: Problem>(
    run: &mut Run<'_, P>,
    scratch: Option<&mut Scratch>,
) -> Result<Status, Halt> {
    let mut own = Scratch::default();
    let scratch = scratch.unwrap_or(&mut own);
    for limit in run.settings.first_limit..=run.settings.depth_limit.unwrap_or(u32::MAX) {
        run.bounds.push(limit.into());
        let status = sweep(run, Some(scratch), Some(limit))?;
        if status != Status::Cutoff || run.has_solution() {
            return Ok(status);
        }
    }
    Ok(Status::Cutoff)
}

/// IDA*. The first bound is h(start), and each next one the lowest f that was over the last.
pub(super) fn by_f<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    let mut bound = run.root(&run.problem.start())?.h;
    loop {
        run.bounds.push(bound.to_number());
        let (status, lowest_over) = DepthFirst::new(run, None, bound).sweep()?;
        if lowest_over == Cost::INFINITY || run.has_solution() {
            return Ok(status);
        }
        bound = lowest_over;
    }
}
