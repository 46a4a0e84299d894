//! State-space search: shortest paths and puzzles, with every textbook algorithm.
//!
//! ```
//! // Get from 1 to 10 in the fewest steps, by adding one or doubling.
//! let found = search_core::bfs(1, |&n| [n + 1, n * 2], |&n| n == 10)?;
//! let path = found.expect("10 can be reached");
//! assert_eq!(path.states(), [1, 2, 4, 5, 10]);
//! assert_eq!(path.cost(), 4);
//! # Ok::<(), search_core::Error>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | find one path, with closures | [`bfs`], [`dfs`], [`bfs_bidirectional`], [`dijkstra`], [`astar`], [`idastar`] |
//! | list the states by cost, or get every distance | [`reach()`], [`distances()`] |
//! | get all the cheapest paths, or the k cheapest | [`best_paths()`], [`shortest_paths()`] |
//! | describe a puzzle for those four, and for [`Search`] | [`problem()`] with closures, or the trait [`Problem`] |
//! | pick an algorithm, conventions and limits | [`Search`] |
//! | get a cheapest path by the best method that the problem has | [`Algorithm::Auto`], [`Problem::solve_optimally`] |
//! | read the answer | [`Outcome`], [`Status`], [`Solution`] |
//! | optimise by local search | [`Problem::value`], [`Findings`] |
//! | plan for actions with several outcomes | [`Problem::outcomes`] |
//! | use floats or tuples as costs | [`Cost`], [`Lexicographic`] |
//! | take one step at a time, or watch each step | [`Search::steps`], [`Observer`] |
//! | use several cores | [`Search::run_parallel`], [`explore_parallel`] |
//! | find the mistakes in a new domain | [`check`] |
//! | test a heuristic, or count the states and the optimal solutions | [`audit()`], [`explore()`] |
//! | play a game by minimax, alpha-beta or Monte Carlo tree search | [`Game`] |
//!
//! With the trait [`Problem`], moves have names, and the puzzle can be solved with any [`Algorithm`]
//! under any book's [`Conventions`]:
//!
//! ```
//! use search_core::{Algorithm, Problem, Search};
//!
//! /// Measure two litres with a four-litre jug and a three-litre jug.
//! struct Jugs;
//!
//! impl Problem for Jugs {
//!     type State = (u8, u8);
//!     type Action = &'static str;
//!     type Cost = u32;
//!
//!     fn start(&self) -> (u8, u8) { (0, 0) }
//!     fn is_goal(&self, &(big, _): &(u8, u8)) -> bool { big == 2 }
//!     fn successors(&self, &(big, small): &(u8, u8), mut emit: impl FnMut(&'static str, (u8, u8), u32)) {
//!         let (down, up) = (big.min(3 - small), small.min(4 - big));
//!         emit("fill big", (4, small), 1);
//!         emit("fill small", (big, 3), 1);
//!         emit("empty big", (0, small), 1);
//!         emit("empty small", (big, 0), 1);
//!         emit("big into small", (big - down, small + down), 1);
//!         emit("small into big", (big + up, small - up), 1);
//!     }
//! }
//!
//! fn main() -> Result<(), search_core::Error> {
//!     let outcome = Search::new(Algorithm::Bfs).run(&Jugs)?;
//!     let solution = outcome.solution().expect("two litres can be measured");
//!     println!("{}", solution.actions().join(", "));
//!     assert_eq!(solution.cost(), 6);
//!     Ok(())
//! }
//! ```
//!
//! A run always gives the same result: no order depends on a hash or an address. Only
//! [`Algorithm::Auto`] may give another path of the same cost. The crate never prints, reads files or
//! recurses on the call stack.

mod analysis;
mod auto;
mod cost;
mod engine;
mod error;
mod findings;
mod named;
mod note;
mod objective;
mod observer;
mod one_call;
mod outcome;
mod problem;
mod queue;
mod search;
mod settings;
mod space;
mod store;
mod threads;

pub use analysis::{
    Audit, Exploration, ExplorationOf, Flaw, FlawKind, HeuristicRanges, Inconsistency,
    Overestimate, PathCount, audit, check, explore, explore_parallel,
};
pub use auto::{Answer, AutoContext, HeldMemory};
pub use cost::{Cost, CostOrTuple, Decimal, Lexicographic, Number, ParseDecimalError};
pub use engine::steps::{Steps, Visit};
pub use error::{Error, Fault};
pub use findings::{Findings, Optimum, Success, Trial};
pub use note::{Branch, Note, Proposal};
pub use objective::Objective;
pub use observer::{Discard, Fate, Lists, Node, Observer};
pub use one_call::{astar, bfs, bfs_bidirectional, dfs, dijkstra, idastar};
pub use outcome::{Counts, Limit, Outcome, Solution, Status};
pub use problem::{
    AnswerOf, ClosureProblem, Game, GameCounts, GameNode, GameObserver, GameOutcome, GameOutcomeOf,
    MctsNode, Mover, OutcomeOf, Player, Problem, Rejected, SolutionOf, problem,
};
pub use search::Search;
pub use settings::{
    Algorithm, BeamCut, Children, Conventions, Deadline, GoalTest, Limits, OnCheaper, PruneChild,
    PrunePop, Solutions, Tie,
};
pub use settings::{Childless, Choose, Combine, Schedule, Starts, Trials, Untried};
pub use space::{
    BestPaths, BestPathsOf, Distances, DistancesOf, Reach, ShortestPaths, best_paths,
    best_paths_with_limits, distances, distances_with_limits, reach, reach_with_limits,
    shortest_paths, shortest_paths_with_limits,
};
pub use store::Scratch;

/// For the other crates of this workspace only. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::problem::{Subtree, SubtreeCounts};
    pub use crate::settings::{
        AlgorithmInfo, CONVENTIONS, Convention, MemoryAccount, Priority, Reservation, SetBy,
        Stopwatch, Value, ValueKind, allocated_bytes,
    };
    pub use crate::settings::{Kind, alphabetical_key};
    pub use crate::threads::{cores, is_worker, map_on_threads, with_workers};
}
