//! What a run found, in labels and numbers.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use search_core::{Algorithm, Conventions, Findings, Limit, Number};
use serde_json::Value as Json;

use super::mcts::{MctsStep, NodeStatistics};
use super::route::Route;
use super::trace::{GameTrace, Trace};
use crate::settings::search_keys::conventions_json;
use crate::system::memory::Reservation;

/// The result of one search. It serialises to the JSON that `--format json` prints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The search's `name`.
    pub name: Option<String>,
    /// The name of the query, if the problem is one of a batch.
    pub query: Option<String>,
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The name of the preset.
    pub preset: Option<&'static str>,
    /// The value of each key that the algorithm takes. See [`Report::settings`].
    pub conventions: Conventions,
    /// What `auto` did, in words. `None` for the other algorithms.
    pub method: Option<String>,
    /// How the run ended.
    pub status: Status,
    /// The labels from the start to a goal, or a game's line of best play. Empty if there is none.
    pub path: Vec<String>,
    /// The actions along `path`.
    pub actions: Vec<String>,
    /// The cost of the solution, if one was found.
    pub cost: Option<Number>,
    /// The number of its actions.
    pub length: Option<usize>,
    /// The value of a game, or the best value of a local search.
    pub value: Option<Number>,
    /// The value of a game with tuples, instead of `value`. Otherwise empty.
    pub tuple: Vec<Number>,
    /// In Monte Carlo tree search, the root and then its children. Otherwise empty.
    pub statistics: Vec<NodeStatistics>,
    /// With no solution and a heuristic, the path to the visited state of lowest h. Otherwise empty.
    pub closest: Vec<String>,
    /// Every solution found, when the key `solutions` is not 1 or the algorithm is k-shortest.
    pub solutions: Option<Vec<Route>>,
    /// What local, AND-OR and online search found besides a path. It is [kept](crate::Keep) with the paths.
    pub findings: Findings<String, String>,
    /// The work done.
    pub counts: Counts,
    /// The limit of each iteration of iddfs and idastar.
    pub bounds: Vec<Number>,
    /// The time of the search alone, without loading.
    pub seconds: f64,
    /// From the problem, the settings and the run.
    pub warnings: Vec<String>,
    /// The steps of a search for a path, if they were [kept](crate::Keep).
    pub trace: Option<Trace>,
    /// The steps of a game, if they were kept.
    pub game_trace: Option<GameTrace>,
    /// The iterations of Monte Carlo tree search, if they were kept.
    pub mcts_steps: Option<Vec<MctsStep>>,
    /// The share of the memory account that its labels and its trace take.
    pub(crate) held: Arc<Reservation>,
}

impl Report {
    pub(crate) fn new(algorithm: Algorithm, conventions: Conventions) -> Self {
        Self {
            name: None,
            query: None,
            algorithm,
            preset: None,
            conventions,
            method: None,
            status: Status::NoSolution,
            path: Vec::new(),
            actions: Vec::new(),
            cost: None,
            length: None,
            value: None,
            tuple: Vec::new(),
            statistics: Vec::new(),
            closest: Vec::new(),
            solutions: None,
            findings: Findings::default(),
            counts: Counts::default(),
            bounds: Vec::new(),
            seconds: 0.0,
            warnings: Vec::new(),
            trace: None,
            game_trace: None,
            mcts_steps: None,
            held: Arc::default(),
        }
    }

    /// For the crates of this workspace: how many `steps` the whole run has in JSON, and rows in a table.
    #[doc(hidden)]
    pub fn step_count(&self) -> u64 {
        if self.algorithm == Algorithm::Annealing {
            self.counts.generated
        } else {
            self.counts.visited
        }
    }

    /// The conventions as keys and TOML values, such as `("ties", "[\"h\", \"lifo\"]")`.
    pub fn settings(&self) -> Vec<(String, String)> {
        let keys = conventions_json(&self.conventions);
        keys.into_iter().map(|(key, value)| (key, toml(&value))).collect()
    }
}

fn toml(value: &Json) -> String {
    match value {
        Json::Array(items) => format!("[{}]", items.iter().map(toml).join(", ")),
        Json::Object(keys) => {
            format!(
                "{{ {} }}",
                keys.iter().map(|(key, it)| format!("{key} = {}", toml(it))).join(", ")
            )
        }
        single => single.to_string(),
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A solution was found, or a game's value.
    Solved,
    /// It is proved that there is none.
    NoSolution,
    /// The problem names no goal, and all that is reachable was visited.
    Traversed,
    /// A depth limit, a beam or an infinite heuristic excluded part of the space.
    Cutoff,
    /// Local search ended short of a goal, or an online agent has no way on.
    Stuck,
    /// A limit ended the run.
    Stopped(Limit),
    /// Local search ended, on a problem that leaves out the goal.
    Finished,
}

impl Status {
    pub(crate) const NAMES: [&str; 7] =
        ["solved", "no-solution", "traversed", "cutoff", "stuck", "finished", "stopped"];

    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::NoSolution => "no-solution",
            Self::Traversed => "traversed",
            Self::Cutoff => "cutoff",
            Self::Stuck => "stuck",
            Self::Finished => "finished",
            Self::Stopped(_) => "stopped",
        }
    }

    /// The limit that ended the run, if one did.
    pub const fn limit(self) -> Option<Limit> {
        if let Self::Stopped(limit) = self { Some(limit) } else { None }
    }
}

impl From<search_core::Status> for Status {
    fn from(status: search_core::Status) -> Self {
        match status {
            search_core::Status::Solved => Self::Solved,
            search_core::Status::NoSolution => Self::NoSolution,
            search_core::Status::Stuck => Self::Stuck,
            search_core::Status::Finished => Self::Finished,
            search_core::Status::Stopped(limit) => Self::Stopped(limit),
            _ => Self::Cutoff,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The work that a run did. A game counts `visited` and `leaves`, and the fields after them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Nodes taken from OPEN, whether they were then visited or discarded.
    pub popped: u64,
    /// Popped nodes that were not discarded, the goal included.
    pub visited: u64,
    /// Nodes whose children were asked for.
    pub expanded: u64,
    /// Children, kept or dropped. The start and illegal candidates are not counted.
    pub generated: u64,
    /// The number of solutions, if the report [lists them](Report::solutions).
    pub solutions: Option<u64>,
    /// The most nodes on OPEN at once, except in iddfs, idastar, rbfs, and local, AND-OR and online search.
    pub max_open: Option<u64>,
    /// The moves of a local search. A round of a beam is one move.
    pub moves: Option<u64>,
    /// In a game, the nodes whose value was asked for.
    pub leaves: Option<u64>,
    /// With a transposition table, the visits that took their value from it.
    pub hits: Option<u64>,
    /// The entries of that table at the end.
    pub stored: Option<u64>,
    /// The iterations of Monte Carlo tree search. They are its steps, so `visited` is the same.
    pub iterations: Option<u64>,
}
