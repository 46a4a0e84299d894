//! The blind searches, against Dijkstra's algorithm over the definition of a task.

use std::collections::{BTreeMap, BTreeSet};

use search_core::{Decimal, Fault};

use super::redundant::Redundant;
use super::{Blind, MOST_GOALS, method};
use crate::auto::method::{IsGoal, Method, Progress, Turn};
use crate::auto::search::{Key, Room, Stop, WORK_A_TURN};
use crate::auto::table::Table;
use crate::task::{Task, Test, ValueSet, passes};
use crate::testing_tasks::{dijkstra, is_faulty, random_tasks, replay, task};

const NOT_ASKED: IsGoal = &|_| panic!("the goal is exact");

/// Four counters that go up to 15 and wrap around. The goal is 7 + 8 + 9 + 10 moves away.
fn counters(cost: &str) -> Task {
    task(&format!(
        "state = {{ n = [0, 0, 0, 0] }}\ngoal = 'n == [7, 8, 9, 10]'\n[[problem.moves]]\n\
         for.i = 'range(4)'\nset = {{ 'n[i]' = '(n[i] + 1) % 16' }}\ncost = '{cost}'"
    ))
}

fn turn(method: &mut dyn Method, room: usize) -> Result<Progress, Fault> {
    method.turn(&Turn { room, threads: 1, others_bound: None })
}

/// The answer, and the highest lower bound on the way to it.
fn finish(method: &mut dyn Method) -> (Result<Progress, Fault>, Decimal) {
    finish_on(1, method)
}

fn finish_on(threads: usize, method: &mut dyn Method) -> (Result<Progress, Fault>, Decimal) {
    let mut bound = Decimal::ZERO;
    loop {
        let progress = method.turn(&Turn { room: usize::MAX, threads, others_bound: None });
        bound = bound.max(method.lower_bound());
        if !matches!(progress, Ok(Progress::Working)) {
            return (progress, bound);
        }
    }
}

/// Checks one search, and returns what it did and how it ended.
fn check<W: Key>(
    seed: u64,
    task: &Task,
    costs: &BTreeMap<Vec<u8>, Decimal>,
    most_goals: usize,
) -> (String, &'static str) {
    let is_even = |state: &[u8]| state.iter().fold(0, |sum, value| sum ^ value) % 2 == 0;
    let passes_case = |state: &[u8]| task.goal.cases.iter().any(|tests| passes(tests, state));
    let is_goal = |state: &[u8]| passes_case(state) && (task.goal.is_exact || is_even(state));
    let ask = |state: &[u8]| {
        assert!(!task.goal.is_exact && passes_case(state));
        Ok(is_even(state))
    };
    let best = costs.iter().filter(|(state, _)| is_goal(state)).map(|(_, &cost)| cost).min();
    let mut blind = Blind::<W>::new(task, &ask, most_goals).unwrap();
    let (progress, bound) = finish(&mut blind);
    assert!(best.is_none_or(|best| bound <= best), "seed {seed}");
    let ending = match progress.unwrap() {
        Progress::Solved(path) => {
            assert!(is_goal(path.last().unwrap()), "seed {seed}");
            assert_eq!(Some(replay(task, &path)), best, "seed {seed}");
            "solved"
        }
        Progress::NoSolution => {
            assert_eq!(best, None, "seed {seed}");
            "no solution"
        }
        Progress::Faulty(state) => {
            assert!(is_faulty(task, &state) && costs.contains_key(&state), "seed {seed}");
            "faulty"
        }
        other => panic!("{other:?} for seed {seed}"),
    };
    (blind.description(), ending)
}

#[test]
fn random_tasks_get_the_cost_that_dijkstra_finds() {
    let mut endings = BTreeSet::new();
    for (seed, mut task) in random_tasks(200) {
        task.goal.is_exact &= seed % 5 != 0;
        if seed % 2 == 0 {
            task.moves.iter_mut().for_each(|step| step.cost = Decimal::ONE);
        }
        let costs = dijkstra(&task);
        endings.insert(check::<u64>(seed, &task, &costs, 1000));
        endings.insert(check::<u128>(seed, &task, &costs, 0));

        // The most costly state makes a harder goal than the random one.
        let (farthest, _) = costs.iter().max_by_key(|&(_, cost)| cost).unwrap();
        let test = |(variable, &value)| Test { variable, values: ValueSet::of(value) };
        task.goal.cases = vec![farthest.iter().enumerate().map(test).collect()];
        endings.insert(check::<u128>(seed, &task, &costs, 1));
        endings.insert(check::<u64>(seed, &task, &costs, 0));
    }
    assert_eq!(endings.len(), 4 * 3, "each search ends in each way: {endings:?}");
}

#[test]
fn threads_find_the_same_path_breadth_first_and_the_same_cost_otherwise() {
    let mut shared = 0;
    for (seed, mut task) in random_tasks(120) {
        task.goal.is_exact = true;
        task.faults.clear();
        let has_one_cost = seed % 2 == 0;
        if has_one_cost {
            task.moves.iter_mut().for_each(|step| step.cost = Decimal::ONE);
        }
        let costs = dijkstra(&task);
        let (farthest, &best) = costs.iter().max_by_key(|&(_, cost)| cost).unwrap();
        let test = |(variable, &value)| Test { variable, values: ValueSet::of(value) };
        task.goal.cases = vec![farthest.iter().enumerate().map(test).collect()];
        for most_goals in [0, 1] {
            let [(alone, _), (together, turns)] =
                [1, 2 + usize::try_from(seed % 3).unwrap()].map(|threads| {
                    let blind = Blind::<u64>::new(&task, NOT_ASKED, most_goals).unwrap();
                    solve_in_short_turns(&blind, threads)
                });
            assert_eq!(replay(&task, &together), best, "seed {seed}");
            assert!(!has_one_cost || most_goals > 0 || alone == together, "seed {seed}");
            shared += turns;
        }
    }
    assert!(shared > 500, "only {shared} turns were shared");
}

/// The path, and the number of turns that several threads took.
fn solve_in_short_turns(blind: &Blind<u64>, threads: usize) -> (Vec<Vec<u8>>, usize) {
    let (forward, backward) = (&blind.forward, blind.backward.as_ref());
    let Ok(mut search) = blind.start(&mut Room::unlimited()) else { panic!("there is room") };
    let mut turns = 0;
    loop {
        let result =
            match search.work_on_threads(forward, backward, &mut Room::unlimited(), threads) {
                Ok(false) => {
                    let mut room = Room::unlimited();
                    room.count_work(WORK_A_TURN - 1);
                    search.work(forward, backward, &mut room)
                }
                result => result.map(|_| turns += 1),
            };
        if let Err(stop) = result {
            let Stop::Solved(path) = stop else { panic!("there is a solution") };
            return (path.iter().map(|&it| forward.unpack(it)).collect(), turns);
        }
    }
}

#[test]
fn threads_solve_a_large_task_with_a_hash_table_or_with_bits() {
    for (cost, total) in [("1", 34), ("i", 8 + 2 * 9 + 3 * 10)] {
        for (most_goals, padding) in [(0, 0), (MOST_GOALS, 0), (0, 4), (MOST_GOALS, 4)] {
            let task = padded(counters(cost), padding);
            let mut blind = Blind::<u64>::new(&task, NOT_ASKED, most_goals).unwrap();
            let Ok(Progress::Solved(path)) = finish_on(3, &mut blind).0 else { panic!("no path") };
            assert_eq!(replay(&task, &path), Decimal::from(total));
        }
    }
}

/// The padding makes the states too long for one bit each.
fn padded(mut task: Task, padding: usize) -> Task {
    for variable in 4..4 + padding {
        task.sizes.push(256);
        task.start.push(0);
        task.goal.cases[0].push(Test { variable, values: ValueSet::of(0) });
    }
    task
}

/// The states in the order in which breadth-first search reaches them, and the moves that it skipped.
fn order(task: &Task, redundant: &Redundant) -> (Vec<Vec<u8>>, usize) {
    let mut queue = vec![(task.start.clone(), task.moves.len())];
    let mut reached = BTreeSet::from([task.start.clone()]);
    let (mut next, mut skipped) = (0, 0);
    while let Some((state, last)) = queue.get(next).filter(|_| next < 300).cloned() {
        for (index, step) in task.moves.iter().enumerate() {
            let Some(child) = task.child(&state, step) else { continue };
            if redundant.useful_after(last)[index / 64] >> (index % 64) & 1 == 0 {
                skipped += 1;
            } else if reached.insert(child.clone()) {
                queue.push((child, index));
            }
        }
        next += 1;
    }
    (queue.into_iter().map(|(state, _)| state).collect(), skipped)
}

fn studied(task: &Task) -> Redundant {
    let mut redundant = Redundant::new(task);
    for _ in 0..2 * task.moves.len() {
        redundant.study(task, u64::MAX, &mut Room::new(usize::MAX));
    }
    redundant
}

#[test]
fn skipping_redundant_moves_changes_neither_the_states_nor_their_order() {
    let mut skipped = 0;
    for (seed, task) in random_tasks(150).filter(|(_, task)| task.moves.len() < 60) {
        let (states, count) = order(&task, &studied(&task));
        assert_eq!(states, order(&task, &Redundant::new(&task)).0, "seed {seed}");
        skipped += count;
    }
    assert!(skipped > 1000, "{skipped}");
}

#[test]
fn moves_that_undo_combine_or_commute_are_redundant() {
    // Moves 0 and 1 add 1 and 2 to the first dial, and moves 2 and 3 do so to the second.
    let task = task(
        "state = { n = [0, 0] }\ngoal = 'n == [1, 1]'\n[[problem.moves]]\n\
         for = { i = 'range(2)', by = [1, 2] }\nset = { 'n[i]' = '(n[i] + by) % 3' }",
    );
    let redundant = studied(&task);
    let useful: Vec<_> = (0..=4).map(|last| redundant.useful_after(last)[0] & 0b1111).collect();
    assert_eq!(useful, [0b1100, 0b1100, 0, 0, 0b1111]);
}

#[test]
fn a_search_takes_only_the_room_it_is_given_and_goes_on_when_it_gets_more() {
    for (cost, total) in [("1", 34), ("i", 8 + 2 * 9 + 3 * 10)] {
        for (most_goals, padding) in [(0, 0), (MOST_GOALS, 0), (0, 4), (MOST_GOALS, 4)] {
            let task = padded(counters(cost), padding);
            let mut blind = Blind::<u64>::new(&task, NOT_ASKED, most_goals).unwrap();
            let (mut limit, mut refusals) = (blind.bytes(), 0);
            let path = loop {
                let (room, counts) = (limit - blind.bytes(), blind.counts());
                let progress = turn(&mut blind, room).unwrap();
                assert!(blind.bytes() <= limit);
                match progress {
                    Progress::Solved(path) => break path,
                    Progress::NeedsRoom => {
                        assert_eq!(blind.counts(), counts);
                        (limit, refusals) = (limit + 3000, refusals + 1);
                    }
                    other => assert_eq!(other, Progress::Working),
                }
            };
            assert_eq!(replay(&task, &path), Decimal::from(total));
            assert!(refusals > 10, "{refusals}");
        }
    }
}

#[test]
fn short_states_take_a_few_bytes_each() {
    let task = counters("1");
    let mut blind = Blind::<u64>::new(&task, NOT_ASKED, 0).unwrap();
    let before = blind.bytes();
    assert!(matches!(finish(&mut blind).0, Ok(Progress::Solved(_))));
    let (bytes, states) = ((blind.bytes() - before) as u64, blind.counts().0);
    assert!((2 * states..5 * states).contains(&bytes), "{bytes} bytes for {states} states");
}

#[test]
fn the_table_finds_its_states_and_counts_its_memory() {
    let mut room = Room::new(usize::MAX);
    let Ok(mut table) = Table::<u128, ()>::new(&mut room) else { panic!("there is room") };
    let states = || (0..20_000_u128).map(|number| number << 58);
    assert!(states().all(|state| matches!(table.insert(state, (), &mut room), Ok(true))));
    assert!(states().all(|state| table.get(state).is_some() && table.get(state + 1).is_none()));
    assert_eq!(table.states().collect::<BTreeSet<_>>(), states().collect());
    // Between three eighths and three quarters of the slots are in use.
    assert!((20_000 * 16 * 4 / 3..20_000 * 16 * 8 / 3).contains(&table.bytes()));
}

#[test]
fn a_solution_whose_cost_overflows_is_a_fault() {
    // Ten moves at this cost are too much, and nine are not.
    let large = Decimal::from_millionths(i64::MAX / 10 + 1);
    let line = |goal: u32| {
        task(&format!(
            "state = {{ n = 0 }}\ngoal = 'n == {goal}'\n[[problem.moves]]\nwhen = 'n < 40'\n\
             set = {{ n = 'n + 1' }}\n[[problem.moves]]\nset = {{ n = '0' }}"
        ))
    };
    for (reset_cost, most_goals) in [(large, 0), (large, 1), (Decimal::ONE, 0), (Decimal::ONE, 1)] {
        for goal in [9, 10, 40] {
            let mut task = line(goal);
            task.moves.iter_mut().for_each(|step| step.cost = [large, reset_cost][step.source]);
            match finish(&mut Blind::<u64>::new(&task, NOT_ASKED, most_goals).unwrap()).0 {
                Ok(Progress::Solved(path)) => assert_eq!((goal, path.len()), (9, 10)),
                Err(fault) => assert!(goal > 9 && fault.to_string().contains("too large")),
                Ok(other) => panic!("{other:?}"),
            }
        }
    }
}

#[test]
fn a_goal_test_that_fails_counts_only_in_a_state_that_is_reached() {
    let mut task = counters("1");
    task.goal.is_exact = false;
    task.goal.cases[0].truncate(1);
    let fails_at = |second: u8| {
        let is_goal =
            |state: &[u8]| if state[1] == second { Err(Fault::new("bad")) } else { Ok(true) };
        finish(&mut *method(&task, &is_goal).unwrap()).0
    };
    assert!(matches!(fails_at(15), Ok(Progress::Solved(path)) if path.len() == 8));
    assert!(fails_at(0).is_err());
}

#[test]
fn a_state_of_more_than_128_bits_is_refused() {
    let mut task = counters("1");
    for (variables, fits) in [(18, true), (19, false)] {
        task.sizes.resize(variables, 256);
        task.start.resize(variables, 0);
        assert_eq!(method(&task, NOT_ASKED).is_some(), fits);
    }
}
