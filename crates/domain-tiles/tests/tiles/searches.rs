//! The puzzle under the checker and the engines.

use domain_tiles::{Board, Heuristic, Move, Tiles};
use search_core::{Algorithm, Limit, Observer, Problem, PrunePop, Search, Status, check};

const HEURISTICS: [Heuristic; 5] = [
    Heuristic::Zero,
    Heuristic::Misplaced,
    Heuristic::Manhattan,
    Heuristic::LinearConflict,
    Heuristic::PatternDatabase,
];

fn in_order(rows: &[impl AsRef<[u8]>]) -> Tiles {
    let start = Board::new(rows).unwrap();
    Tiles::new(&start, &start.in_order()).unwrap()
}

#[test]
fn the_checker_finds_no_flaw_under_any_heuristic() {
    for heuristic in HEURISTICS {
        let with = |puzzle: Tiles| puzzle.with_heuristic(heuristic).unwrap();
        assert_eq!(check(&with(in_order(&[[4, 5, 0], [1, 2, 3]])), 1000), Ok(360));
        assert_eq!(check(&with(in_order(&[[2, 1], [3, 4], [5, 0]])), 1000), Ok(360));
        assert_eq!(check(&with(in_order(&[[4, 1, 3], [7, 2, 6], [0, 5, 8]])), 2000), Ok(2000));
        assert_eq!(check(&with(in_order(&[[0, 1, 2, 3]])), 1000), Ok(4));
        assert_eq!(check(&with(in_order(&[[0]])), 1000), Ok(1));
    }
}

#[test]
fn the_checker_finds_no_flaw_on_a_wide_board_or_with_fewer_moves() {
    let tiles: Vec<u8> = (0..25).collect();
    let board = Board::new(&tiles.chunks(5).collect::<Vec<_>>()).unwrap();
    let wide = Tiles::wide(&board, &board).unwrap().with_heuristic(Heuristic::LinearConflict);
    assert_eq!(check(&wide.unwrap(), 2000), Ok(2000));

    // The blank has three ways to the far corner, and each leaves the tiles in an order of its own.
    let one_way = in_order(&[[0, 1, 2], [4, 5, 3]]).with_moves(&[Move::Right, Move::Down]);
    assert_eq!(check(&one_way.unwrap(), 1000), Ok(9));
}

#[test]
fn every_optimal_search_needs_21_moves_for_the_farthest_five_puzzle() {
    use Algorithm::{AStar, Bfs, Bidirectional, IdaStar, Rbfs, Ucs};
    for heuristic in HEURISTICS {
        let puzzle = in_order(&[[4, 5, 0], [1, 2, 3]]).with_heuristic(heuristic).unwrap();
        for algorithm in [Bfs, Ucs, Bidirectional, AStar, IdaStar, Rbfs] {
            let outcome = Search::new(algorithm).run(&puzzle).unwrap();
            assert_eq!(outcome.solution().unwrap().cost(), 21, "{algorithm} {heuristic:?}");
        }
    }
}

#[test]
fn a_search_of_the_wrong_parity_proves_it_from_one_end_or_both() {
    let puzzle = in_order(&[[2, 1, 3], [4, 5, 0]]);
    for algorithm in [Algorithm::Bfs, Algorithm::AStar, Algorithm::Bidirectional] {
        assert_eq!(Search::new(algorithm).run(&puzzle).unwrap().status(), Status::NoSolution);
    }
}

#[test]
fn a_pattern_database_is_not_begun_without_the_memory_for_it() {
    let puzzle = in_order(&[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 0, 15]]);
    let puzzle = puzzle.with_heuristic(Heuristic::PatternDatabase).unwrap();
    let outcome = Search::new(Algorithm::IdaStar).max_memory(100 << 20).run(&puzzle).unwrap();
    assert_eq!(outcome.status(), Status::Stopped(Limit::Memory));
}

struct Idle;

impl Observer<Tiles> for Idle {}

/// An observer makes the search take the plain loop, which visits every node by itself.
#[test]
fn idastar_has_the_same_outcome_when_it_counts_whole_subtrees() {
    let mut random = 7_usize;
    let mut below = |count: usize| {
        random = random.wrapping_mul(0x5851_f42d).wrapping_add(1) % (1 << 31);
        (random >> 12) % count
    };
    for round in 0..120 {
        let (rows, columns) = [(3, 3), (4, 4), (2, 4), (3, 4), (2, 2), (1, 4)][round % 6];
        let mut tiles: Vec<u8> = (0..rows * columns).collect();
        let blank = below(tiles.len());
        tiles.swap(0, blank);
        let goal = Board::new(&tiles.chunks(columns.into()).collect::<Vec<_>>()).unwrap();
        let walker = Tiles::new(&goal, &goal).unwrap();
        let mut state = walker.start();
        for _ in 0..90 {
            let mut children = Vec::new();
            walker.successors(&state, |_, child, _| children.push(child));
            state = children[below(children.len())];
        }
        let puzzle = Tiles::new(&walker.board(state), &goal).unwrap();
        let most = if round % 4 == 0 { 1 + below(300) } else { 10_000 };
        let search = Search::new(Algorithm::IdaStar).prune_pop(PrunePop::None);
        let search = search.max_visits(most as u64).keep_closest(round % 5 < 3);
        let plain = search.run_observed(&puzzle, &mut Idle).unwrap();
        assert_eq!(search.run(&puzzle).unwrap(), plain, "{puzzle:?}");
        assert_eq!(search.threads(2).run_parallel(&puzzle).unwrap(), plain, "{puzzle:?}");
    }
}
