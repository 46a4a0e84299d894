//! The workloads and their targets.

use search_core::Algorithm::{Bfs, Dfs};
use search_core::{OutcomeOf, Problem, Search};

use crate::data::Data;
use crate::measure::{Sample, Side};
use crate::peer::Unhooked;
use crate::{Result, graphs, growth, mazes, puzzles};
use Hooks::{All, None};

pub(crate) struct Workload {
    pub(crate) name: &'static str,
    pub(crate) peer: &'static str,
    /// The highest ratio of our time to the peer's that we accept.
    pub(crate) target: f64,
    pub(crate) needs_data: bool,
    /// Whether both sides solve the same problem. If they do not, `run` checks each answer itself.
    pub(crate) has_one_answer: bool,
    pub(crate) run: Runner,
}

type Runner = fn(&Data, Side) -> Result<Sample>;

/// Which of a problem's optional methods our side may use.
#[derive(Clone, Copy)]
pub(crate) enum Hooks {
    All,
    None,
}

impl Hooks {
    pub(crate) fn run<P: Problem>(self, search: &Search, problem: &P) -> Result<OutcomeOf<P>> {
        Ok(match self {
            All => search.run(problem),
            None => search.run(&Unhooked(problem)),
        }?)
    }
}

impl Workload {
    const fn new(name: &'static str, target: f64, run: Runner) -> Self {
        Self { name, peer: "pathfinding", target, needs_data: false, has_one_answer: true, run }
    }

    const fn growth(name: &'static str, run: Runner) -> Self {
        Self { peer: "a tenth, ×10", has_one_answer: false, ..Self::new(name, NO_TARGET, run) }
    }

    const fn beside(self, peer: &'static str) -> Self {
        Self { peer, ..self }
    }

    const fn on_data(self) -> Self {
        Self { needs_data: true, ..self }
    }
}

const NO_TARGET: f64 = f64::INFINITY;

pub(crate) const WORKLOADS: &[Workload] = &[
    Workload::new("W0-maze-bfs", 0.9, |_, side| mazes::whole_maze(side, Bfs, None, 1)),
    Workload::new("W0-maze-dfs", 0.9, |_, side| mazes::whole_maze(side, Dfs, None, 1)),
    Workload::new("W0-tiles-bfs", 0.9, |_, side| puzzles::whole_two_by_five(side, None)),
    Workload::new("W0-tiles-astar", 0.9, |data, side| puzzles::astar(data, side, None)).on_data(),
    Workload::new("W1-bfs", 0.33, |_, side| mazes::whole_maze(side, Bfs, All, 1)),
    Workload::new("W1-dfs", 0.33, |_, side| mazes::whole_maze(side, Dfs, All, 1)),
    Workload::new("W2", 0.4, mazes::scenarios).on_data(),
    Workload::new("W3", 0.9, |_, side| puzzles::whole_two_by_five(side, All)),
    Workload::new("W4", 0.45, |data, side| puzzles::astar(data, side, All)).on_data(),
    Workload::new("W5", 0.17, |data, side| puzzles::idastar(data, side, false)).on_data(),
    Workload::new("W5-carried", NO_TARGET, |data, side| puzzles::idastar(data, side, true))
        .on_data(),
    Workload::new("W6", 0.7, |_, side| graphs::cheapest_path(side, 1)).beside("petgraph"),
    Workload::new("W7", 0.05, puzzles::pattern_database).beside("W5, scaled").on_data(),
    Workload::new("W8", 8.0, |_, side| puzzles::rules(side)).beside("domain-tiles"),
    Workload::growth("growth-maze", |_, side| {
        growth::tenfold(side, |side, factor| mazes::whole_maze(side, Bfs, All, factor))
    }),
    Workload::growth("growth-graph", |_, side| growth::tenfold(side, graphs::cheapest_path)),
    Workload::growth("growth-path", |_, side| growth::tenfold(side, growth::long_path)),
];
