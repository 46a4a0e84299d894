//! The report of `explore`.

use search_core::{Cost, ExplorationOf, Limit, Limits, Number, PathCount, Problem};

use crate::report::route::{Route, routes, to_list_more};
use crate::system::budget::Budget;
use crate::system::label_clock::LabelClock;
use crate::system::memory::Reservation;

/// The size and shape of a space. It serialises to the JSON of `explore`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exploration {
    /// The limit that ended it early.
    pub stopped: Option<Limit>,
    /// Whether every state was expanded. If not, `states`, `edges` and `goals` are those met so far.
    pub is_whole: bool,
    /// Whether the states are a game's positions. Its goals are then those in which it is over.
    pub is_game: bool,
    /// The number of reachable states.
    pub states: u64,
    /// The number of legal moves from them.
    pub edges: u64,
    /// The number of goals among them.
    pub goals: u64,
    /// How many states are 0, 1, 2, … moves from the start. A layer is listed only if it is whole.
    pub layers: Vec<u64>,
    /// The cost of a cheapest solution, if one is known.
    pub optimal_cost: Option<Number>,
    /// The number of cheapest solutions. `None` for a game, or if it was stopped before it knew.
    pub optimal_solutions: Option<PathCount>,
    /// Those of them that were asked for.
    pub solutions: Vec<Route>,
    /// From the problem and the exploration.
    pub warnings: Vec<String>,
}

/// [`search_core::explore_parallel`], for a problem whose states are known to allow it.
pub(crate) type InParallel<P> =
    fn(&P, &Limits, usize, Option<u32>) -> Result<ExplorationOf<P>, search_core::Error>;

pub(crate) fn explore<P: Problem>(
    problem: &P,
    limits: &Limits,
    list: usize,
    (threads, in_parallel): (Option<u32>, Option<InParallel<P>>),
) -> Result<Exploration, search_core::Error> {
    let clock = LabelClock::start(limits);
    let found = match in_parallel {
        Some(explore) => explore(problem, limits, list, threads)?,
        None => search_core::explore(problem, limits, list)?,
    };
    let (clock, mut held, mut warnings) = (clock.for_labels(), Reservation::default(), Vec::new());
    if in_parallel.is_none() && threads.is_some_and(|threads| threads > 1) {
        warnings
            .push("this domain is explored on one thread, so `threads` has no effect".to_owned());
    }
    let room = |held, _| Budget::of(limits).for_path().saturating_sub(held);
    let (solutions, ended) =
        routes(problem, found.solutions(), room, found.stopped(), &clock, &mut held);
    if let Some(limit) = ended {
        let (listed, advice) = (solutions.len(), to_list_more(limit));
        warnings.push(format!("only the first {listed} solutions are listed{advice}"));
    }
    if found.is_whole() && found.stopped() == Some(Limit::Visits) {
        warnings.push(
            "so many moves of cost 0 form cycles that the paths through them were not counted; \
             set max_seconds to keep counting for that long"
                .to_owned(),
        );
    }
    Ok(Exploration {
        stopped: ended.filter(|&limit| limit != Limit::Memory).or(found.stopped()),
        is_whole: found.is_whole(),
        is_game: false,
        states: found.states(),
        edges: found.edges(),
        goals: found.goals(),
        layers: found.layers().to_vec(),
        optimal_cost: found.optimal_cost().map(Cost::to_number),
        optimal_solutions: found.optimal_solutions().cloned(),
        solutions,
        warnings,
    })
}
