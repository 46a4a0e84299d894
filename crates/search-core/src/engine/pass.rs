//! One pass through the space, and the choice of the loop that makes it.

use super::open_closed::OpenClosed;
use super::shared::{Run, Stepwise};
use super::{depth_first, fast};
use crate::cost::Cost;
use crate::error::Halt;
use crate::outcome::Status;
use crate::problem::Problem;
use crate::queue::{AnyQueue, BucketQueue, Deque};
use crate::settings::{
    Children, GoalTest, OnCheaper, PruneChild, PrunePop, Settings, Solutions, Tie,
};
use crate::store::Scratch;

/// The loops that can make a pass.
enum Loop<C> {
    OpenClosed,
    DepthFirst,
    FastBreadthFirst(Deque<C>),
    FastBestFirst(BucketQueue<C>),
    FastIdaStar,
}

/// Whether the depth-first loop defines the search. Otherwise the OPEN/CLOSED loop does.
pub(super) fn keeps_only_the_path(settings: &Settings) -> bool {
    settings.algorithm.is_depth_first() && !settings.keeps_table()
}

/// Chooses a fast loop if no observer is watching and the conventions are the usual ones.
fn choose_loop<P: Problem>(run: &Run<'_, P>, f_limit: P::Cost) -> Loop<P::Cost> {
    // Every field is named, so that a new convention does not compile until it is considered here.
    let Settings {
        goal_test,
        prune_child,
        prune_pop,
        on_cheaper,
        children,
        ref ties,
        solutions,
        // These matter only to an observer, to the order of OPEN, or to other engines.
        algorithm: _,
        close_goal: _,
        first_limit: _,
        beam_cut: _,
        prune_equal: _,
        depth_limit: _,
        beam_width: _,
        choose: _,
        combine: _,
        childless: _,
        untried: _,
        node_limit: _,
        objective: _,
        starts: _,
        trials: _,
        restarts: _,
        sideways: _,
        schedule: _,
        proposals: _,
        random_numbers: _,
        weight: _,
        threads: _,
        transpositions: _,
        value_range: _,
        exploration: _,
        playouts: _,
        iterations: _,
        seed: _,
    } = run.settings;
    let may_be_fast = !run.events.has_observer() && children == Children::Listed;

    if keeps_only_the_path(&run.settings) {
        let is_usual = prune_child == PruneChild::Parent && *ties == [Tie::Fifo];
        let is_fast = may_be_fast && is_usual && f_limit < Cost::INFINITY;
        return if is_fast { Loop::FastIdaStar } else { Loop::DepthFirst };
    }
    if !may_be_fast || (prune_child, prune_pop) != (PruneChild::Seen, PrunePop::None) {
        return Loop::OpenClosed;
    }
    match AnyQueue::new(&run.settings) {
        // In breadth-first search, no child is shallower than an older node.
        AnyQueue::Deque(open)
            if on_cheaper == OnCheaper::Ignore || open.is_first_in_first_out() =>
        {
            Loop::FastBreadthFirst(open)
        }
        AnyQueue::Buckets(open)
            if (goal_test, solutions) == (GoalTest::Pop, Solutions::First(1)) =>
        {
            Loop::FastBestFirst(open)
        }
        _ => Loop::OpenClosed,
    }
}

/// Whether a pass with this bound takes the fast loop of IDA*.
pub(super) fn has_fast_ida_star<P: Problem>(run: &Run<'_, P>, f_limit: P::Cost) -> bool {
    matches!(choose_loop(run, f_limit), Loop::FastIdaStar)
}

/// Searches until OPEN is empty. Gives the status, and the lowest f that was over `f_limit`.
pub(super) fn search<P: Problem>(
    run: &mut Run<'_, P>,
    scratch: Option<&mut Scratch>,
    depth_limit: Option<u32>,
    f_limit: P::Cost,
) -> Result<(Status, P::Cost), Halt> {
    let status = match choose_loop(run, f_limit) {
        Loop::OpenClosed => OpenClosed::start(run, depth_limit)?.run_to_end(run)?,
        Loop::DepthFirst => return depth_first::search(run, depth_limit, f_limit),
        Loop::FastBreadthFirst(open) => {
            fast::breadth_first::search(run, open, scratch, depth_limit)?
        }
        Loop::FastBestFirst(open) => fast::best_first::search(run, open, scratch)?,
        Loop::FastIdaStar => match fast::ida_star::search(run, f_limit)? {
            Some(lowest_over) => return Ok((Status::Cutoff, lowest_over)),
            None => Status::NoSolution,
        },
    };
    Ok((status, Cost::INFINITY))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::observer::Observer;
    use crate::problem::problem;
    use crate::settings::{Algorithm, Conventions, Limits};

    struct Idle;

    impl<P: Problem> Observer<P> for Idle {}

    fn chosen(algorithm: Algorithm, keys: &Conventions, is_observed: bool) -> Loop<u32> {
        let (line, mut idle) = (problem(0, |&n| [(n + 1, 1_u32)], |_| false), Idle);
        let settings = Settings::resolve(algorithm, &Conventions::default(), keys).unwrap();
        let observer = is_observed.then_some(&mut idle as _);
        let f_limit = if algorithm == Algorithm::IdaStar { 1 } else { u32::MAX };
        choose_loop(&Run::new(&line, settings, &Limits::default(), false, observer), f_limit)
    }

    /// The tests that compare the loops rely on this.
    #[test]
    fn the_usual_runs_get_a_fast_loop_and_observed_runs_never_do() {
        let mut keys = Conventions::default();
        assert!(matches!(chosen(Algorithm::IdaStar, &keys, false), Loop::FastIdaStar));
        assert!(matches!(chosen(Algorithm::IdaStar, &keys, true), Loop::DepthFirst));
        for &on_cheaper in OnCheaper::ALL {
            keys.on_cheaper = Some(on_cheaper);
            for algorithm in [Algorithm::Ucs, Algorithm::Greedy, Algorithm::AStar] {
                assert!(matches!(chosen(algorithm, &keys, false), Loop::FastBestFirst(_)));
                assert!(matches!(chosen(algorithm, &keys, true), Loop::OpenClosed));
            }
        }
        for &goal_test in GoalTest::ALL {
            let keys = Conventions { goal_test: Some(goal_test), ..Conventions::default() };
            for algorithm in [Algorithm::Bfs, Algorithm::Dfs] {
                assert!(matches!(chosen(algorithm, &keys, false), Loop::FastBreadthFirst(_)));
                assert!(matches!(chosen(algorithm, &keys, true), Loop::OpenClosed));
            }
        }
    }
}
