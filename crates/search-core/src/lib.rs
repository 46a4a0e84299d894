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

mod algorithm;
mod alphabetical;
mod analysis;
mod checked;
mod checker;
mod closures;
mod conventions;
mod cost;
mod decimal;
mod engine;
mod error;
mod game;
mod limits;
mod named;
mod number;
mod observer;
mod outcome;
mod problem;
mod queue;
mod search;
mod settings;
mod store;

pub use algorithm::Algorithm;
pub use analysis::{
    Audit, Exploration, ExplorationOf, Inconsistency, Overestimate, PathCount, audit, explore,
};
pub use checker::{Flaw, FlawKind, check};
pub use closures::{ClosureProblem, problem};
pub use conventions::{
    BeamCut, Children, Conventions, GoalTest, OnCheaper, PruneChild, PrunePop, Solutions, Tie,
};
pub use cost::Cost;
pub use decimal::{Decimal, ParseDecimalError};
pub use error::{Error, Fault};
pub use game::{Game, GameCounts, GameNode, GameObserver, GameOutcome, GameOutcomeOf, Player};
pub use limits::{Deadline, Limits};
pub use number::Number;
pub use observer::{Discard, Fate, Lists, Node, Observer};
pub use outcome::{Counts, Limit, Outcome, Solution, Status};
pub use problem::{OutcomeOf, Problem, Rejected, SolutionOf};
pub use search::Search;
pub use store::Scratch;
