//! The workloads and their targets.

use domain_tiles::Heuristic::{Manhattan, PatternDatabase};
use search_core::Algorithm::{Bfs, Dfs};
use search_core::{Observer, OutcomeOf, Problem, Search};

use crate::data::Data;
use crate::graphs::Format;
use crate::measure::{Sample, Side};
use crate::peer::Unhooked;
use crate::{Result, cube, graphs, growth, mazes, puzzles, threads};
use Hooks::{All, None, Observed, OneCall};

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
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hooks {
    All,
    None,
    /// All of them, and an observer that does nothing.
    Observed,
    /// None, and a one-call function where the workload has one.
    OneCall,
}

struct Idle;

impl<P: Problem> Observer<P> for Idle {}

fn observed_if_ours(side: Side) -> Hooks {
    if side == Side::Ours { Observed } else { All }
}

/// No peer reads these files, so loading is compared with the peer's time for W1's bfs.
fn loading(side: Side, format: Format) -> Result<Sample> {
    if side == Side::Ours { graphs::loading(format) } else { mazes::whole_maze(side, Bfs, All, 1) }
}

impl Hooks {
    pub(crate) fn run<P: Problem>(self, search: &Search, problem: &P) -> Result<OutcomeOf<P>> {
        Ok(match self {
            All => search.run(problem),
            None | OneCall => search.run(&Unhooked(problem)),
            Observed => search.run_observed(problem, &mut Idle),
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

    const fn loading(name: &'static str, target: f64, run: Runner) -> Self {
        Self { peer: "W1's peer", has_one_answer: false, ..Self::new(name, target, run) }
    }

    const fn observed(name: &'static str, run: Runner) -> Self {
        Self::new(name, 3.0, run).beside("no observer")
    }

    const fn threads(name: &'static str, run: Runner) -> Self {
        Self::new(name, 0.6, run).beside("one thread")
    }

    const fn beside(self, peer: &'static str) -> Self {
        Self { peer, ..self }
    }

    const fn on_data(self) -> Self {
        Self { needs_data: true, ..self }
    }
}

/// A puzzle, the length of its shortest solution, and its target in yardsticks.
macro_rules! from_rules_alone {
    ($name:literal, $length:literal, $target:literal) => {
        Workload {
            peer: "yardstick",
            has_one_answer: false,
            ..Workload::new(concat!("W12-", $name), $target, |data, side| match side {
                Side::Ours => puzzles::from_rules_alone(data, $name, $length),
                Side::Peer => mazes::whole_maze(side, Bfs, All, 1),
            })
            .on_data()
        }
    };
}

const NO_TARGET: f64 = f64::INFINITY;

pub(crate) const WORKLOADS: &[Workload] = &[
    Workload::new("W0-maze-bfs", 0.6, |_, side| mazes::whole_maze(side, Bfs, None, 1)),
    Workload::new("W0-maze-dfs", 0.6, |_, side| mazes::whole_maze(side, Dfs, None, 1)),
    Workload::new("W0-tiles-bfs", 0.6, |_, side| puzzles::whole_two_by_five(side, None)),
    Workload::new("W0-tiles-astar", 0.6, |data, side| puzzles::astar(data, side, None)).on_data(),
    Workload::new("W1-bfs", 0.2, |_, side| mazes::whole_maze(side, Bfs, All, 1)),
    Workload::new("W1-dfs", 0.2, |_, side| mazes::whole_maze(side, Dfs, All, 1)),
    Workload::new("W2", 0.4, mazes::scenarios).on_data(),
    Workload::new("W3", 0.35, |_, side| puzzles::whole_two_by_five(side, All)),
    Workload::new("W4", 0.45, |data, side| puzzles::astar(data, side, All)).on_data(),
    Workload::new("W5", 0.12, |data, side| puzzles::idastar(data, side, false)).on_data(),
    Workload::new("W5-carried", NO_TARGET, |data, side| puzzles::idastar(data, side, true))
        .on_data(),
    Workload::threads("W5-threads", |data, side| threads::idastar(data, side, Manhattan, 10))
        .on_data(),
    Workload::new("W6", 0.4, |_, side| graphs::cheapest_path(side, 1)).beside("petgraph"),
    Workload::new("W7", 0.01, puzzles::pattern_database).beside("W5, scaled").on_data(),
    Workload::new("W8", 1.5, |_, side| puzzles::rules(side)).beside("domain-tiles"),
    Workload::new("W9-jps", 0.25, mazes::jump_points).beside("our astar").on_data(),
    Workload::new("W9-auto", 0.1, mazes::whole_files).beside("astar, ×10").on_data(),
    Workload::loading("W10-csv", 2.5, |_, side| loading(side, Format::Csv)),
    Workload::loading("W10-long-names", NO_TARGET, |_, side| loading(side, Format::LongNames)),
    Workload::loading("W10-spaces", NO_TARGET, |_, side| loading(side, Format::Spaces)),
    Workload::loading("W10-dimacs", NO_TARGET, |_, side| loading(side, Format::Dimacs)),
    Workload::new("W11-distances", 0.5, |_, side| cube::distances(side)),
    Workload::new("W11-both-ends", 0.9, |_, side| cube::both_ends(side)),
    from_rules_alone!("tiles-korf12", 45, 0.35),
    from_rules_alone!("pancakes-12", 12, 0.48),
    from_rules_alone!("pancakes-14", 12, 1.09),
    from_rules_alone!("blocks-12", 19, 3.57),
    from_rules_alone!("cube2", 10, 0.23),
    from_rules_alone!("topspin-12", 11, 0.33),
    from_rules_alone!("hanoi-12", 81, 1.97),
    from_rules_alone!("hanoi-14", 113, 13.05),
    from_rules_alone!("lights-5", 15, 2.31),
    from_rules_alone!("sokoban-5", 52, 0.42),
    from_rules_alone!("jugs-6", 12, 13.68),
    from_rules_alone!("rush-7", 53, 2.94),
    from_rules_alone!("klotski", 116, 18.73),
    Workload::new("one-call-bfs", NO_TARGET, |_, side| puzzles::whole_two_by_five(side, OneCall)),
    Workload::new("one-call-astar", NO_TARGET, |data, side| puzzles::astar(data, side, OneCall))
        .on_data(),
    Workload::observed("observed-maze", |_, side| {
        mazes::whole_maze(Side::Ours, Bfs, observed_if_ours(side), 1)
    }),
    Workload::observed("observed-tiles", |_, side| {
        puzzles::whole_two_by_five(Side::Ours, observed_if_ours(side))
    }),
    Workload::observed("observed-astar", |data, side| {
        puzzles::astar(data, Side::Ours, observed_if_ours(side))
    })
    .on_data(),
    Workload::threads("threads-explore", |_, side| threads::explore(side)),
    Workload::threads("threads-patterns", |data, side| {
        threads::idastar(data, side, PatternDatabase, 1)
    })
    .on_data(),
    Workload::threads("threads-scenarios", threads::scenarios).on_data(),
    Workload { target: NO_TARGET, ..Workload::threads("threads-auto", threads::auto).on_data() },
    Workload::growth("growth-maze", |_, side| {
        growth::tenfold(side, |side, factor| mazes::whole_maze(side, Bfs, All, factor))
    }),
    Workload::growth("growth-graph", |_, side| growth::tenfold(side, graphs::cheapest_path)),
    Workload::growth("growth-path", |_, side| growth::tenfold(side, growth::long_path)),
];
