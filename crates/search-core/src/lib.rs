//! State-space search: describe a puzzle as a [`Problem`], and solve it with any textbook
//! [`Algorithm`], under any book's [`Conventions`].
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
//! | to | see |
//! |---|---|
//! | pick an algorithm, conventions and limits | [`Search`] |
//! | read the answer | [`Outcome`], [`Status`], [`Solution`] |
//! | skip the trait, and give closures | [`problem()`] |
//! | watch each step, with OPEN and CLOSED | [`Observer`] |
//! | find the mistakes in a new domain | [`check`] |
//! | test a heuristic, or count the states and the optimal solutions | [`audit()`], [`explore()`] |
//! | play a game by minimax | [`Game`] |
//!
//! A run always gives the same result: no order depends on a hash or an address. The crate never
//! prints, reads files or recurses on the call stack.

mod analysis;
mod cost;
mod engine;
mod error;
mod named;
mod observer;
mod outcome;
mod problem;
mod queue;
mod search;
mod settings;
mod space;
mod store;

pub use analysis::{
    Audit, Exploration, ExplorationOf, Flaw, FlawKind, Inconsistency, Overestimate, PathCount,
    audit, check, explore,
};
pub use cost::{Cost, Decimal, Number, ParseDecimalError};
pub use engine::steps::*;
pub use error::{Error, Fault};
pub use observer::{Discard, Fate, Lists, Node, Observer};
pub use outcome::{Counts, Limit, Outcome, Solution, Status};
pub use problem::{
    ClosureProblem, Game, GameCounts, GameNode, GameObserver, GameOutcome, GameOutcomeOf,
    OutcomeOf, Player, Problem, Rejected, SolutionOf, problem,
};
pub use search::Search;
pub use settings::{
    Algorithm, BeamCut, Children, Conventions, Deadline, GoalTest, Limits, OnCheaper, PruneChild,
    PrunePop, Solutions, Tie,
};
pub use space::*;
pub use store::Scratch;

/// For the other crates of this workspace only. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::settings::{
        AlgorithmInfo, CONVENTIONS, Convention, MemoryAccount, Priority, Reservation, SetBy,
        Stopwatch, Value, ValueKind, allocated_bytes,
    };
}
