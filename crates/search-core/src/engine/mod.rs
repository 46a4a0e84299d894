//! The engines, and which algorithm runs on which.

mod auto;
mod bidirectional;
mod deepening;
mod depth_first;
mod fast;
mod games;
pub(crate) mod k_shortest;
mod local;
mod numbered;
mod open_closed;
mod parallel_ida_star;
mod pass;
mod rbfs;
mod shared;
pub(crate) mod steps;

pub(crate) use games::play;
pub(crate) use shared::Run;

use crate::cost::Cost;
use crate::error::Error;
use crate::problem::{OutcomeOf, Problem};
use crate::settings::Algorithm;
use crate::store::Scratch;
use crate::threads::available_threads;

/// [`solve`], with IDA* on as many threads as its settings ask for.
pub(crate) fn solve_in_parallel<P: Problem + Sync>(
    mut run: Run<'_, P>,
) -> Result<OutcomeOf<P>, Error> {
    let threads = available_threads(run.settings.threads);
    if !run.settings.shares_the_problem() || threads == 1 {
        return solve(run, None);
    }
    let end = parallel_ida_star::search(&mut run, threads);
    run.finish(end)
}

/// Runs the algorithm's engine to its end.
pub(crate) fn solve<P: Problem>(
    mut run: Run<'_, P>,
    scratch: Option<&mut Scratch>,
) -> Result<OutcomeOf<P>, Error> {
    let (algorithm, depth_limit) = (run.settings.algorithm, run.settings.depth_limit);
    let end = match algorithm {
        Algorithm::Dfs
        | Algorithm::Bfs
        | Algorithm::Dls
        | Algorithm::Ucs
        | Algorithm::Greedy
        | Algorithm::AStar
        | Algorithm::BranchAndBound
        | Algorithm::Beam => {
            pass::search(&mut run, scratch, depth_limit, Cost::INFINITY).map(|(status, _)| status)
        }
        Algorithm::Jps => shared::prepare_jumps(run.problem, &run.checker.deadline)
            .and_then(|()| pass::search(&mut run, scratch, None, Cost::INFINITY))
            .map(|(status, _)| status),
        Algorithm::Iddfs => deepening::by_depth(&mut run, scratch),
        Algorithm::IdaStar => deepening::by_f(&mut run),
        Algorithm::Rbfs => rbfs::search(&mut run),
        Algorithm::HillClimbing => local::hill_climbing::search(&mut run),
        Algorithm::LocalBeam => local::local_beam(&mut run),
        Algorithm::Annealing => local::annealing(&mut run),
        Algorithm::AoStar => numbered::search(&mut run, numbered::ao_star::search),
        Algorithm::AndOr => numbered::search(&mut run, numbered::and_or::search),
        Algorithm::LrtaStar => numbered::search(&mut run, numbered::lrta_star::search),
        Algorithm::OnlineDfs => numbered::search(&mut run, numbered::online_dfs::search),
        Algorithm::SmaStar => numbered::search(&mut run, numbered::sma_star::search),
        Algorithm::Bidirectional => bidirectional::search(&mut run),
        Algorithm::KShortest => k_shortest::search(&mut run),
        Algorithm::Auto => return auto::search(&run, scratch),
        Algorithm::Minimax
        | Algorithm::AlphaBeta
        | Algorithm::Expectimax
        | Algorithm::Negamax
        | Algorithm::NegamaxAlphaBeta
        | Algorithm::Mcts => return Err(algorithm.wrong_kind()),
    };
    run.finish(end)
}
