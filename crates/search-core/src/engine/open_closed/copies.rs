//! Picks the copy of the loop that suits a run.
//!
//! The loop is compiled for each table, times the two fast queues in a `PLAIN` run and any queue
//! otherwise. A plain run has no observer and the usual pruning, so in those copies the compiler drops
//! the branches for all else.

use super::Sweep;
use crate::algorithm::Algorithm;
use crate::conventions::{Children, GoalTest, OnCheaper, PruneChild, PrunePop};
use crate::engine::run::Run;
use crate::error::Halt;
use crate::outcome::Status;
use crate::problem::Problem;
use crate::queue::{AnyQueue, Queue};
use crate::settings::Settings;
use crate::store::{Bare, Hashed, Indexed, Mark, Price, Priced, Scratch, Slot, Table, Tree};

/// Searches until OPEN is empty or the run halts.
pub(in crate::engine) fn sweep<P: Problem>(
    run: &mut Run<'_, P>,
    scratch: Option<&mut Scratch>,
    depth_limit: Option<u32>,
) -> Result<Status, Halt> {
    let settings = run.settings;
    let is_plain = run.watcher.is_none()
        && (settings.children, settings.prune_child, settings.prune_pop)
            == (Children::Listed, PruneChild::Seen, PrunePop::None);
    match AnyQueue::new(settings) {
        AnyQueue::Line(open) if is_plain => {
            with_queue::<_, _, Bare, true>(run, open, scratch, depth_limit)
        }
        AnyQueue::Ladder(open) if is_plain && prices_decide(settings) => {
            with_queue::<_, _, Priced, true>(run, open, scratch, depth_limit)
        }
        AnyQueue::Ladder(open) if is_plain => {
            with_queue::<_, _, Bare, true>(run, open, scratch, depth_limit)
        }
        open => with_queue::<_, _, Bare, false>(run, open, scratch, depth_limit),
    }
}

/// Whether, in a best-first run, a child takes its state's place exactly if it is cheaper. Only such
/// a run may have a table with prices. Under ucs, no child is cheaper than a closed node.
fn prices_decide(settings: &Settings) -> bool {
    let replaces = matches!(
        (settings.algorithm, settings.on_cheaper),
        (_, OnCheaper::Reopen) | (Algorithm::Ucs, OnCheaper::Replace)
    );
    replaces && settings.goal_test == GoalTest::Pop
}

fn with_queue<P: Problem, Q: Queue<P::Cost>, S: Slot, const PLAIN: bool>(
    run: &mut Run<'_, P>,
    open: Q,
    mut scratch: Option<&mut Scratch>,
    depth_limit: Option<u32>,
) -> Result<Status, Halt> {
    let Some(indexed) = Indexed::<S>::new(run.problem, run.limits, scratch.as_deref_mut()) else {
        let hashed = Hashed::new(Mark::InReached);
        return with_table::<_, _, _, PLAIN>(run, open, hashed, scratch, depth_limit);
    };
    with_table::<_, _, _, PLAIN>(run, open, indexed, scratch, depth_limit)
}

fn with_table<P: Problem, T: Table<P>, Q: Queue<P::Cost>, const PLAIN: bool>(
    run: &mut Run<'_, P>,
    mut open: Q,
    mut reached: T,
    scratch: Option<&mut Scratch>,
    depth_limit: Option<u32>,
) -> Result<Status, Halt> {
    let (problem, settings) = (run.problem, run.settings);
    let mut tree = Tree::new(match settings.on_cheaper {
        OnCheaper::Ignore => Price::Unused,
        _ if settings.algorithm == Algorithm::Bfs || depth_limit.is_some() => Price::Depth,
        _ => Price::Cost,
    });
    let end =
        Sweep::<_, _, _, PLAIN>::run(problem, run, &mut tree, &mut open, &mut reached, depth_limit);
    if let Some(scratch) = scratch {
        reached.release(problem, &tree, scratch);
    }
    end
}
