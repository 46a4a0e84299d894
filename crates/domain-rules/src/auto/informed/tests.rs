//! The informed search, against Dijkstra's algorithm over the definition of a task.

use std::collections::BTreeSet;

use search_core::Decimal;

use super::method;
use crate::auto::method::{IsGoal, Method, Progress, Turn};
use crate::task::{Task, passes};
use crate::testing_tasks::{
    burnt_pancakes, dijkstra, hanoi, is_faulty, random_tasks, replay, tiles,
};

const NOT_ASKED: IsGoal = &|_| panic!("the goal is exact");

/// Gives turns until one ends otherwise than with `Working`. The method may hold `memory` bytes.
fn finish(method: &mut dyn Method, memory: usize, others_bound: Option<Decimal>) -> Progress {
    finish_on(1, method, memory, others_bound)
}

fn finish_on(
    threads: usize,
    method: &mut dyn Method,
    memory: usize,
    others_bound: Option<Decimal>,
) -> Progress {
    loop {
        let before = method.bytes();
        let progress =
            method.turn(&Turn { room: memory.saturating_sub(before), threads, others_bound });
        assert!(method.bytes() <= memory.max(before));
        if !matches!(progress, Ok(Progress::Working)) {
            return progress.unwrap();
        }
    }
}

fn cost(task: &Task, progress: Progress) -> Decimal {
    let Progress::Solved(path) = progress else { panic!("{progress:?}") };
    assert!(task.goal.cases.iter().any(|tests| passes(tests, path.last().unwrap())));
    replay(task, &path)
}

fn whole(number: i64) -> Decimal {
    Decimal::from_millionths(number * 1_000_000)
}

#[test]
fn random_tasks_get_the_cost_that_dijkstra_finds() {
    let mut endings = BTreeSet::new();
    for (seed, mut task) in random_tasks(150) {
        task.goal.is_exact &= seed % 5 != 0;
        let is_even = |state: &[u8]| state.iter().fold(0, |sum, value| sum ^ value) % 2 == 0;
        let is_goal = |state: &[u8]| {
            task.goal.cases.iter().any(|tests| passes(tests, state))
                && (task.goal.is_exact || is_even(state))
        };
        let (costs, ask) = (dijkstra(&task), |state: &[u8]| Ok(is_even(state)));
        let best = costs.iter().filter(|(state, _)| is_goal(state)).map(|(_, &cost)| cost).min();
        let mut method = method(&task, &ask).unwrap();
        endings.insert(
            match finish_on(1 + usize::from(seed % 3 == 0), &mut *method, 1 << 30, None) {
                Progress::Solved(path) => {
                    assert!(is_goal(path.last().unwrap()), "seed {seed}");
                    assert_eq!(Some(replay(&task, &path)), best, "seed {seed}");
                    "solved"
                }
                Progress::NoSolution => {
                    assert!(
                        best.is_none() && !costs.keys().any(|it| is_faulty(&task, it)),
                        "seed {seed}"
                    );
                    "no solution"
                }
                Progress::Faulty(state) => {
                    assert!(is_faulty(&task, &state) && costs.contains_key(&state), "seed {seed}");
                    "faulty"
                }
                other => panic!("{other:?} for seed {seed}"),
            },
        );
        assert!(best.is_none_or(|best| method.lower_bound() <= best), "seed {seed}");
    }
    assert_eq!(endings.len(), 3);
}

#[test]
fn burnt_pancakes_with_costs_get_the_cost_that_dijkstra_finds() {
    let task = burnt_pancakes(&[3, -5, 1, -2, 4], "k % 3");
    let costs = dijkstra(&task);
    let best = costs.iter().find(|(state, _)| passes(&task.goal.cases[0], state)).unwrap();
    let progress = finish(&mut *method(&task, NOT_ASKED).unwrap(), 1 << 30, None);
    assert_eq!(cost(&task, progress), *best.1);
}

#[test]
fn the_hardest_eight_puzzle_needs_few_states() {
    let task = tiles(3, &[8, 0, 6, 5, 4, 7, 2, 3, 1]);
    let mut method = method(&task, NOT_ASKED).unwrap();
    assert_eq!(cost(&task, finish(&mut *method, 1 << 30, None)), whole(31));
    // Breadth-first search expands nearly all the 181,440 states.
    assert!(method.counts().0 < 10_000, "{:?}", method.counts());
}

#[test]
fn it_stays_within_its_room_and_goes_on_when_it_gets_more() {
    let task = hanoi(4, 8);
    let mut method = method(&task, NOT_ASKED).unwrap();
    let mut memories = (0..20).map(|step| 1000 << step);
    let answer = memories.find_map(|memory| {
        Some(finish(&mut *method, memory, None)).filter(|it| *it != Progress::NeedsRoom)
    });
    assert!(memories.len() < 18);
    // The Frame-Stewart number for eight discs.
    assert_eq!(cost(&task, answer.unwrap()), whole(33));
}

#[test]
fn it_yields_to_a_higher_bound_and_can_still_finish() {
    let task = hanoi(4, 10);
    let mut method = method(&task, NOT_ASKED).unwrap();
    assert_eq!(finish(&mut *method, 1 << 30, Some(Decimal::INFINITY)), Progress::Yields);
    assert_eq!(cost(&task, finish(&mut *method, 1 << 30, None)), whole(49));
}
