//! The river crossing through the Rust interface.

use std::collections::HashSet;

use domain_river::{Error, Group, Heuristic, River, State};
use search_core::{Algorithm, Decimal, Problem, Search};

fn children(river: &River, state: State) -> Vec<State> {
    let mut children = Vec::new();
    river.successors(&state, |_, child, _| children.push(child));
    children
}

/// Legal and illegal candidates in their order, the illegal ones with their reasons.
fn candidates(river: &River, state: State) -> Vec<String> {
    let mut all: Vec<String> = children(river, state).iter().map(State::to_string).collect();
    river.rejected(&state, |it| all.insert(it.place, format!("{} {}", it.state, it.reason)));
    all
}

fn crossings(river: &River, algorithm: Algorithm) -> Option<usize> {
    Search::new(algorithm).run(river).unwrap().solution().map(search_core::Solution::length)
}

fn small_puzzles() -> impl Iterator<Item = River> {
    let crowds = (1..7).flat_map(|missionaries| (0..7).map(move |others| (missionaries, others)));
    crowds.flat_map(|(missionaries, cannibals)| {
        (1..6).map(move |boat| River::new(missionaries, cannibals, boat).unwrap())
    })
}

#[test]
fn the_first_two_steps_list_every_candidate_as_the_textbook_does() {
    let river = River::new(3, 3, 2).unwrap();
    assert_eq!(
        candidates(&river, river.start()),
        [
            "(2,3,0) 3 cannibals outnumber 2 missionaries on the starting bank",
            "(3,2,0)",
            "(2,2,0)",
            "(1,3,0) 3 cannibals outnumber 1 missionary on the starting bank",
            "(3,1,0)",
        ]
    );
    assert_eq!(
        candidates(&river, children(&river, river.start())[2]),
        [
            "(4,1,1) no missionaries on the far bank",
            "(3,2,1)",
            "(4,2,1) no missionaries on the far bank",
            "(5,1,1) no missionaries on the far bank",
            "(3,3,1)",
        ]
    );
}

#[test]
fn a_candidate_may_take_more_people_than_there_are() {
    let river = River::new(1, 1, 2).unwrap();
    let all = candidates(&river, river.start());
    assert_eq!(all[3], "(-1,1,0) only 1 missionary on the starting bank");
}

#[test]
fn the_known_sizes_take_the_known_number_of_crossings() {
    for (pairs, boat, expected) in
        [(3, 2, Some(11)), (4, 2, None), (4, 3, Some(9)), (5, 3, Some(11)), (6, 3, None)]
    {
        assert_eq!(crossings(&River::new(pairs, pairs, boat).unwrap(), Algorithm::Bfs), expected);
    }
}

#[test]
fn with_four_seats_two_pairs_go_and_one_comes_back() {
    for pairs in [6, 2000] {
        let found = crossings(&River::new(pairs, pairs, 4).unwrap(), Algorithm::Bfs);
        assert_eq!(found, Some(2 * pairs as usize - 3));
    }
}

#[test]
fn only_a_safe_boat_leaves_out_one_missionary_with_two_cannibals() {
    let river = River::new(5, 5, 3).unwrap();
    assert_eq!((river.moves().len(), river.moves().contains(&Group::new(1, 2))), (8, false));
    let river = river.with_any_load();
    assert_eq!((river.moves().len(), river.moves().contains(&Group::new(1, 2))), (9, true));
}

#[test]
fn the_crossings_heuristic_is_consistent_and_keeps_astar_optimal() {
    for river in small_puzzles() {
        let river = river.with_any_load().with_heuristic(Heuristic::Crossings);
        let (mut seen, mut waiting) = (HashSet::new(), vec![river.start()]);
        while let Some(state) = waiting.pop() {
            for child in children(&river, state) {
                assert!(river.heuristic(&state) <= Decimal::ONE + river.heuristic(&child));
                waiting.extend(seen.insert(child).then_some(child));
            }
        }
        assert_eq!(crossings(&river, Algorithm::AStar), crossings(&river, Algorithm::Bfs));
    }
}

#[test]
fn the_checker_finds_no_flaw_and_searching_from_both_banks_is_optimal() {
    for river in small_puzzles().flat_map(|river| [river.clone().with_any_load(), river]) {
        search_core::check(&river.clone().with_heuristic(Heuristic::Crossings), 1000).unwrap();
        assert_eq!(crossings(&river, Algorithm::Bidirectional), crossings(&river, Algorithm::Bfs));
    }
}

#[test]
fn impossible_numbers_are_refused() {
    assert_eq!(River::new(0, 0, 2).err(), Some(Error::Nobody));
    assert_eq!(River::new(3, u32::MAX, 2).err(), Some(Error::TooManyPeople(u32::MAX)));
    assert_eq!(River::new(3, 3, 0).err(), Some(Error::Boat(0)));
    assert_eq!(River::new(3, 3, 201).err(), Some(Error::Boat(201)));
    let with = |loads: &[Group]| River::new(3, 3, 2).unwrap().with_moves(loads.to_vec()).err();
    for load in [Group::new(0, 0), Group::new(2, 1), Group::new(u32::MAX, 2)] {
        assert_eq!(with(&[load]), Some(Error::Load { load, boat: 2 }));
    }
    assert_eq!(with(&[Group::new(1, 1); 2]), Some(Error::RepeatedLoad(Group::new(1, 1))));
}
