//! Two threads beside one. The time is that of the clock.

use std::ops::ControlFlow;
use std::time::Instant;

use domain_maze::MazeDomain;
use domain_rules::RulesDomain;
use domain_tiles::{Board, Heuristic, Tiles};
use itertools::Itertools;
use search_core::{Algorithm, Limits, PrunePop, Search, explore_parallel};
use search_spec::{Keep, Monitor, Registry, Spec};

use crate::Result;
use crate::data::Data;
use crate::measure::{Sample, Side};

/// Measures `work`, which is given the number of threads.
fn on_threads(side: Side, work: impl FnOnce(u32) -> Result<Vec<u64>>) -> Result<Sample> {
    let started = Instant::now();
    let sample = Sample::of(|| work(if side == Side::Ours { 2 } else { 1 }))?;
    Ok(Sample { seconds: started.elapsed().as_secs_f64(), ..sample })
}

/// IDA* on Korf's second board. A pattern database is built by the first run.
pub(crate) fn idastar(data: &Data, side: Side, heuristic: Heuristic, runs: u8) -> Result<Sample> {
    let board = data.korf_boards()?.into_iter().find(|board| board.id == 2);
    let puzzle = board.ok_or("there is no board 2")?.puzzle.with_heuristic(heuristic)?;
    on_threads(side, |threads| {
        let search = Search::new(Algorithm::IdaStar).prune_pop(PrunePop::None).threads(threads);
        let solve = |_| {
            let outcome = search.run_parallel(&puzzle)?;
            let length = outcome.solution().ok_or("the board has no solution")?.cost();
            Ok([length.into(), outcome.counts().generated])
        };
        (0..runs).map(solve).flatten_ok().collect()
    })
}

/// The whole 2×5 tile puzzle, and its shortest solutions from one of the farthest boards.
pub(crate) fn explore(side: Side) -> Result<Sample> {
    let farthest = Board::new(&[[0, 5, 3, 2, 1], [9, 4, 8, 7, 6]])?;
    let puzzle = Tiles::new(&farthest, &farthest.in_order())?;
    on_threads(side, |threads| {
        let space = explore_parallel(&puzzle, &Limits::default(), 0, Some(threads))?;
        Ok(space.layers().to_vec())
    })
}

/// `auto` on a whole scenario file, with the reading and preparing of its map. The answer is the numbers of moves.
pub(crate) fn scenarios(data: &Data, side: Side) -> Result<Sample> {
    let registry = Registry::new().with::<MazeDomain>();
    on_threads(side, |threads| {
        lengths(Spec::read(data.scenario_file("maze512-1-0"), &registry)?, threads)
    })
}

/// `auto` on the slowest puzzle of W12, from the text of its spec.
pub(crate) fn auto(data: &Data, side: Side) -> Result<Sample> {
    let (text, registry) = (data.puzzle("hanoi-14")?, Registry::new().with::<RulesDomain>());
    on_threads(side, |threads| lengths(Spec::parse("hanoi", &text, &registry)?, threads))
}

fn lengths(mut spec: Spec, threads: u32) -> Result<Vec<u64>> {
    spec.override_searches([("algorithm", "auto"), ("threads", &threads.to_string())]);
    let (instance, mut lengths) = (spec.load(&Monitor::default())?, Vec::new());
    instance.run_each(&spec.searches(&instance)?[0], &Keep::COST, |report| {
        lengths.extend(report.length.map(|length| length as u64));
        ControlFlow::Continue(())
    })?;
    Ok(lengths)
}
