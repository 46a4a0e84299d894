//! The moves, the parity test and the heuristics, against distances found by brute force.

use std::collections::{HashMap, HashSet, VecDeque};

use domain_tiles::{Board, Heuristic, Move, Tiles, Word};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use search_core::Problem;

const HEURISTICS: [Heuristic; 5] = [
    Heuristic::Zero,
    Heuristic::Misplaced,
    Heuristic::Manhattan,
    Heuristic::LinearConflict,
    Heuristic::PatternDatabase,
];

fn board(tiles: &[u8], columns: usize) -> Board {
    Board::new(&tiles.chunks(columns).collect_vec()).unwrap()
}

fn solved(goal: &Board, heuristic: Heuristic) -> Tiles {
    Tiles::new(goal, goal).unwrap().with_heuristic(heuristic).unwrap()
}

/// The fewest moves to each state that can be reached.
fn distances(puzzle: &Tiles) -> HashMap<u64, u32> {
    let mut distances = HashMap::from([(puzzle.start(), 0)]);
    let mut queue = VecDeque::from([(puzzle.start(), 0)]);
    while let Some((state, distance)) = queue.pop_front() {
        puzzle.successors(&state, |_, child, _| {
            distances.entry(child).or_insert_with(|| {
                queue.push_back((child, distance + 1));
                distance + 1
            });
        });
    }
    distances
}

#[test]
fn every_heuristic_is_admissible_on_the_whole_eight_puzzle() {
    let goal = board(&[1, 2, 3, 4, 5, 6, 7, 8, 0], 3);
    let puzzles = HEURISTICS.map(|heuristic| solved(&goal, heuristic));
    let distances = distances(&puzzles[0]);

    // OEIS A089473.
    let layers = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529,
        10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    let counts = distances.values().copied().counts();
    assert_eq!(counts.into_iter().sorted().map(|(_, count)| count).collect_vec(), layers);

    let mut totals = [0; 5];
    for (state, &distance) in &distances {
        let estimates = puzzles.each_ref().map(|puzzle| puzzle.heuristic(state));
        assert!(estimates.iter().all(|&h| h <= distance), "{}", puzzles[0].label(state));
        assert!(estimates[..4].is_sorted() && estimates[2] <= estimates[4]);
        totals.iter_mut().zip(estimates).for_each(|(total, h)| *total += h);
    }
    assert!(totals.is_sorted_by(|weaker, stronger| weaker < stronger), "{totals:?}");
}

/// Boards small enough to go through, with the blank's home in every cell.
fn small_goals() -> impl Iterator<Item = (Vec<u8>, usize)> {
    [(1, 1), (2, 2), (4, 4), (4, 1), (4, 2), (6, 3), (6, 2)].into_iter().flat_map(
        |(cells, columns)| {
            (0..cells).map(move |turn| ((0..cells).map(|t| (t + turn) % cells).collect(), columns))
        },
    )
}

#[test]
fn heuristics_are_admissible_for_any_shape_and_goal() {
    for (tiles, columns) in small_goals() {
        for heuristic in HEURISTICS {
            let puzzle = solved(&board(&tiles, columns), heuristic);
            for (state, distance) in distances(&puzzle) {
                assert!(puzzle.heuristic(&state) <= distance, "{heuristic:?} {puzzle:?}");
            }
        }
    }
}

#[test]
fn the_mirrored_lookup_is_admissible_in_each_kind_of_mirror() {
    for blank in [2, 1, 3] {
        let mut tiles = vec![8, 3, 5, 1, 7, 2, 6, 4];
        tiles.insert(blank, 0);
        let puzzle = solved(&board(&tiles, 3), Heuristic::PatternDatabase);
        assert!(distances(&puzzle).iter().all(|(state, &moves)| puzzle.heuristic(state) <= moves));
    }
}

#[test]
fn the_parity_test_accepts_exactly_the_boards_that_can_be_reached() {
    for (tiles, columns) in small_goals() {
        let goal = board(&tiles, columns);
        let puzzle = solved(&goal, Heuristic::Zero);
        let reached: HashSet<_> = distances(&puzzle).keys().map(|&it| puzzle.board(it)).collect();
        for order in tiles.iter().copied().permutations(tiles.len()) {
            let start = board(&order, columns);
            let is_solvable = Tiles::new(&start, &goal).unwrap().is_solvable();
            assert_eq!(is_solvable, reached.contains(&start), "{start} to {goal}");
        }
    }
}

#[test]
fn the_index_numbers_the_reachable_boards_without_a_gap() {
    let puzzle = solved(&board(&[3, 0, 7, 1, 2, 6, 5, 4], 4), Heuristic::Zero);
    let indices = distances(&puzzle).into_keys().map(|state| puzzle.index(&state)).sorted();
    assert!(indices.eq(0..puzzle.index_len().unwrap()));
}

#[test]
fn a_reversed_row_of_three_costs_two_detours_and_not_three() {
    let goal = board(&[1, 2, 3, 4, 5, 6, 7, 8, 0], 3);
    let start = Tiles::new(&board(&[3, 2, 1, 4, 5, 6, 7, 8, 0], 3), &goal).unwrap().start();
    assert_eq!(solved(&goal, Heuristic::LinearConflict).heuristic(&start), 4 + 2 * 2);
}

/// Follows `walk`, comparing each step with the same move on a plain list.
fn follow<W: Word>(puzzle: &Tiles<W>, mut tiles: Vec<u8>, columns: usize, walk: &[usize]) {
    let mut state = puzzle.start();
    for &choice in walk {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let targets = [
            blank.checked_sub(columns),
            Some(blank + columns).filter(|&cell| cell < tiles.len()),
            (blank % columns > 0).then(|| blank - 1),
            (blank % columns + 1 < columns).then(|| blank + 1),
        ];
        let legal = Move::ALL.into_iter().zip(targets).filter_map(|(a, b)| Some((a, b?)));
        let mut children = Vec::new();
        puzzle.successors(&state, |action, child, _| children.push((action, child)));
        assert!(children.iter().map(|it| it.0).eq(legal.clone().map(|it| it.0)));

        let (action, child) = children[choice % children.len()];
        tiles.swap(blank, legal.collect_vec()[choice % children.len()].1);
        assert_eq!(puzzle.board(child), board(&tiles, columns));
        let after = puzzle.heuristic_after(&state, puzzle.heuristic(&state), &action, &child);
        assert_eq!(after, Some(puzzle.heuristic(&child)));
        let mut parents = Vec::new();
        puzzle.predecessors(&child, |action, parent, _| parents.push((action, parent)));
        assert!(parents.contains(&(action, state)));
        state = child;
    }
}

fn puzzles() -> impl Strategy<Value = (usize, Vec<u8>, Vec<u8>)> {
    let shapes = (1..=25_u8).cartesian_product(1..=25_u8);
    let shapes = shapes.filter(|&(rows, columns)| (2..=25).contains(&rows.saturating_mul(columns)));
    proptest::sample::select(shapes.collect_vec()).prop_flat_map(|(rows, columns)| {
        let tiles = || Just((0..rows * columns).collect_vec()).prop_shuffle();
        (Just(usize::from(columns)), tiles(), tiles())
    })
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(15), failure_persistence: None, cases: 400, ..Config::default()
    })]

    #[test]
    fn packed_moves_and_incremental_heuristics_match_plain_ones_on_any_rectangle(
        (columns, start, goal) in puzzles(),
        heuristic in proptest::sample::select(&HEURISTICS[..4]),
        walk in proptest::collection::vec(0..12_usize, 30),
    ) {
        let (from, to) = (board(&start, columns), board(&goal, columns));
        if start.len() <= 16 {
            let narrow = Tiles::new(&from, &to).unwrap();
            follow(&narrow.with_heuristic(heuristic).unwrap(), start.clone(), columns, &walk);
        }
        let wide = Tiles::wide(&from, &to).unwrap();
        follow(&wide.with_heuristic(heuristic).unwrap(), start, columns, &walk);
    }
}
