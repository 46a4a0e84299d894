//! The workloads on sliding tiles.

use std::cell::Cell;

use domain_rules::RulesDomain;
use domain_tiles::{Board, Heuristic, Tiles};
use itertools::Itertools;
use search_core::{Algorithm, OutcomeOf, Problem, PrunePop, Search};
use search_spec::{Monitor, Registry, Spec};

use crate::Result;
use crate::data::{Data, KorfBoard};
use crate::measure::{Sample, Side};
use crate::peer::children;
use crate::workloads::Hooks;

const UNSOLVED: &str = "a board has no solution";

fn length(outcome: &OutcomeOf<Tiles>) -> Result<u64> {
    Ok(outcome.solution().ok_or(UNSOLVED)?.cost().into())
}

/// Breadth-first search to one of the two farthest boards, 55 moves away, and so through all the
/// 1,814,400 that can be reached.
pub(crate) fn whole_two_by_five(side: Side, hooks: Hooks) -> Result<Sample> {
    let farthest = Board::new(&[[0, 5, 3, 2, 1], [9, 4, 8, 7, 6]])?;
    let puzzle = Tiles::new(&farthest.in_order(), &farthest)?;
    let sample = Sample::of(|| {
        let successors = |board: &u64| children::<4, _, _>(&puzzle, board, |_, child, _| child);
        let is_goal = |board: &u64| puzzle.is_goal(board);
        let moves = match side {
            Side::Ours if hooks == Hooks::OneCall => {
                search_core::bfs(puzzle.start(), successors, is_goal)?.ok_or(UNSOLVED)?.cost()
                    as u64
            }
            Side::Ours => length(&hooks.run(&Search::new(Algorithm::Bfs), &puzzle)?)?,
            Side::Peer => {
                let path = pathfinding::prelude::bfs(&puzzle.start(), successors, is_goal);
                path.ok_or(UNSOLVED)?.len() as u64 - 1
            }
        };
        Ok(vec![moves])
    })?;
    if sample.answer == [55] {
        Ok(sample.holding(1_814_400))
    } else {
        Err("the goal is nearer than 55 moves".into())
    }
}

/// A* with the Manhattan distance on ten of Korf's boards.
pub(crate) fn astar(data: &Data, side: Side, hooks: Hooks) -> Result<Sample> {
    let mut boards = data.korf_boards()?;
    boards.retain(|board| [79, 12, 42, 55, 97, 19, 94, 47, 93, 9].contains(&board.id));
    let states = Cell::new(0);
    let solve = |puzzle: &Tiles| {
        let successors =
            |board: &u64| children::<4, _, _>(puzzle, board, |_, child, cost| (child, cost));
        let (h, is_goal) =
            (|board: &u64| puzzle.heuristic(board), |board: &u64| puzzle.is_goal(board));
        if side == Side::Peer {
            let solution = pathfinding::prelude::astar(&puzzle.start(), successors, h, is_goal);
            return Ok(solution.ok_or(UNSOLVED)?.1.into());
        }
        if hooks == Hooks::OneCall {
            let solution = search_core::astar(puzzle.start(), successors, h, is_goal)?;
            return Ok(solution.ok_or(UNSOLVED)?.cost().into());
        }
        let outcome = hooks.run(&Search::new(Algorithm::AStar), puzzle)?;
        let counts = outcome.counts();
        states.set(counts.visited + counts.max_open.unwrap_or(0));
        length(&outcome)
    };
    // Memory is that of the largest search on a fresh heap, where no earlier one has left holes.
    boards.sort_by_key(|board| board.id != 93);
    let Sample { bytes, states, .. } = solve_all(&boards[..1], solve)?.holding(states.get());
    Ok(Sample { bytes, states, ..solve_all(&boards, solve)? })
}

/// IDA* with the Manhattan distance on the twenty easiest of Korf's boards.
pub(crate) fn idastar(data: &Data, side: Side, peer_carries_h: bool) -> Result<Sample> {
    let solve = match side {
        Side::Ours => our_idastar,
        Side::Peer if peer_carries_h => peer_idastar_carrying_h,
        Side::Peer => peer_idastar,
    };
    solve_all(data.korf_boards()?.get(..20).ok_or("there are fewer than 20 boards")?, solve)
}

fn our_idastar(puzzle: &Tiles) -> Result<u64> {
    length(&Search::new(Algorithm::IdaStar).prune_pop(PrunePop::None).run(puzzle)?)
}

fn peer_idastar(puzzle: &Tiles) -> Result<u64> {
    let solution = pathfinding::prelude::idastar(
        &puzzle.start(),
        |board| children::<4, _, _>(puzzle, board, |_, child, cost| (child, cost)),
        |board| puzzle.heuristic(board),
        |board| puzzle.is_goal(board),
    );
    Ok(solution.ok_or(UNSOLVED)?.1.into())
}

/// The peer has no incremental heuristic, but a user can make one by keeping h in the state.
fn peer_idastar_carrying_h(puzzle: &Tiles) -> Result<u64> {
    let successors = |&(board, h): &(u64, u32)| {
        children::<4, _, _>(puzzle, &board, |action, child, cost| {
            let h = puzzle.heuristic_after(&board, h, &action, &child);
            ((child, h.unwrap_or_else(|| puzzle.heuristic(&child))), cost)
        })
    };
    let start = (puzzle.start(), puzzle.heuristic(&puzzle.start()));
    let solution = pathfinding::prelude::idastar(
        &start,
        successors,
        |&(_, h)| h,
        |(board, _)| puzzle.is_goal(board),
    );
    Ok(solution.ok_or(UNSOLVED)?.1.into())
}

/// All of Korf's boards with the pattern database, which is built on the way. The peer is the time
/// that the Manhattan distance would take, scaled by nodes from its time on the twenty easiest.
pub(crate) fn pattern_database(data: &Data, side: Side) -> Result<Sample> {
    let boards = data.korf_boards()?;
    if side == Side::Ours {
        return solve_all(&boards, |puzzle| {
            our_idastar(&puzzle.clone().with_heuristic(Heuristic::PatternDatabase)?)
        });
    }
    let nodes = |boards: &[KorfBoard]| boards.iter().map(|board| board.nodes).sum::<f64>();
    let easiest = idastar(data, Side::Ours, false)?;
    let seconds = easiest.seconds * nodes(&boards) / nodes(&boards[..20]);
    Ok(Sample { seconds, answer: boards.iter().map(|board| board.optimal).collect(), ..easiest })
}

/// The answer is the lengths, which must be the published ones.
fn solve_all(boards: &[KorfBoard], mut solve: impl FnMut(&Tiles) -> Result<u64>) -> Result<Sample> {
    let sample = Sample::of(|| boards.iter().map(|board| solve(&board.puzzle)).collect())?;
    match boards.iter().zip_eq(&sample.answer).find(|&(board, &length)| length != board.optimal) {
        Some((board, length)) => {
            Err(format!("board {} does not take {length} moves", board.id).into())
        }
        None => Ok(sample),
    }
}

/// Breadth-first search on an 8-puzzle that is written in TOML, beside the same in Rust. The answer
/// is the number of visits.
pub(crate) fn rules(side: Side) -> Result<Sample> {
    let spec = Spec::parse(
        "eight-puzzle.toml",
        include_str!("eight-puzzle.toml"),
        &Registry::new().with::<RulesDomain>(),
    )?;
    let instance = spec.load(&Monitor::default())?;
    let searches = spec.searches(&instance)?;
    let start = Board::new(&[[7, 2, 4], [5, 0, 6], [8, 3, 1]])?;
    let puzzle = Tiles::new(&start, &Board::new(&[[0, 1, 2], [3, 4, 5], [6, 7, 8]])?)?;
    let visits = |_| match side {
        Side::Ours => Ok(instance.solve(&searches[0])?.counts.visited),
        Side::Peer => Ok(Search::new(Algorithm::Bfs).run(&puzzle)?.counts().visited),
    };
    Sample::of(|| (0..10).map(visits).collect())
}

/// `auto` on a puzzle that has only its rules, from the text of the spec to the labels of the path.
pub(crate) fn from_rules_alone(data: &Data, name: &str, length: usize) -> Result<Sample> {
    let text = data.puzzle(name)?;
    Sample::of(|| {
        let mut spec = Spec::parse(name, &text, &Registry::new().with::<RulesDomain>())?;
        spec.override_searches([("algorithm", "auto")]);
        let instance = spec.load(&Monitor::default())?;
        match instance.solve(&spec.searches(&instance)?[0])?.length {
            Some(found) if found == length => Ok(Vec::new()),
            found => Err(format!("{name} takes {length} moves, and we find {found:?}").into()),
        }
    })
}
