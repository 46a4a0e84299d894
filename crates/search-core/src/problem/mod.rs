//! What a puzzle or a game tells the engines.

mod checked;
mod closures;
mod game;
mod path_problem;

pub(crate) use checked::Checked;
pub use closures::{ClosureProblem, problem};
pub use game::{Game, GameCounts, GameNode, GameObserver, GameOutcome, GameOutcomeOf, Player};
pub use path_problem::{AnswerOf, OutcomeOf, Problem, Rejected, SolutionOf};
pub(crate) use path_problem::{Move, distinct_starts};
