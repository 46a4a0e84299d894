//! What a puzzle or a game tells the engines.

mod checked;
mod closures;
mod game;
mod game_observer;
mod game_outcome;
mod path_problem;
mod subtree;

pub(crate) use checked::Checked;
pub use closures::{ClosureProblem, problem};
pub use game::{Game, Mover, Player};
pub use game_observer::{GameNode, GameObserver};
pub use game_outcome::{GameCounts, GameOutcome, GameOutcomeOf, MctsNode};
pub use path_problem::{AnswerOf, OutcomeOf, Problem, Rejected, SolutionOf};
pub(crate) use path_problem::{Move, distinct_starts};
pub use subtree::{Subtree, SubtreeCounts};
