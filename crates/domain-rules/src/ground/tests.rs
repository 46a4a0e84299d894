//! Grounding, against the evaluator.

use itertools::Itertools;
use rand_core::RngCore;
use rand_pcg::Pcg32;
use search_core::{Deadline, Problem};

use super::{GaveUp, Ground, ground};
use crate::layout::LARGE;
use crate::puzzle::Packed;
use crate::task::passes;
use crate::testing::{puzzle, random_rules, try_puzzle};

const STEPS: u64 = 3_000_000;

fn grounded(keys: &str) -> Result<Ground, GaveUp> {
    ground(&puzzle(keys), 100 * STEPS, &Deadline::default())
}

/// Compares the two forms in the start and in random states, which need not be reachable.
fn assert_agrees(keys: &str, Ground { task, encoding }: &Ground) {
    let Ok(evaluator) = Packed::<LARGE>::new(puzzle(keys)) else { return };
    let (mut random, never) = (Pcg32::new(1, 0), Deadline::default());
    let packed = |state: &[u8]| {
        let mut cells = vec![0; encoding.homes.len()];
        encoding.decode(state, &mut cells);
        evaluator.state(&cells)
    };
    assert_eq!(packed(&task.start), evaluator.start(), "{keys}");
    for _ in 0..40 {
        let value = |&size: &usize| u8::try_from(random.next_u32() as usize % size).unwrap();
        let mut state = task.sizes.iter().map(value).collect_vec();
        task.sort(&mut state);
        let (mut expected, parent) = (Vec::new(), packed(&state));
        let listed = evaluator.try_successors(&parent, &never, |source, child, cost| {
            expected.push((source, child, cost));
        });
        let fails = task.faults.iter().any(|tests| passes(tests, &state));
        assert_eq!(fails, listed.is_err(), "{state:?} in {keys}");
        let children = task
            .moves
            .iter()
            .filter_map(|step| Some((step.source, packed(&task.child(&state, step)?), step.cost)));
        assert!(fails || children.eq(expected), "{state:?} in {keys}");

        let passed = task.goal.cases.iter().filter(|tests| passes(tests, &state)).count();
        match evaluator.try_is_goal(&parent, &never) {
            // This may hold only in the states that can be reached. It has a test of its own.
            _ if keys.lines().any(|line| {
                line.starts_with("goal") && ["sorted(", "set("].iter().any(|it| line.contains(it))
            }) => {}
            Ok(true) => assert_eq!(passed, 1, "{state:?} in {keys}"),
            Ok(false) => assert!(passed == 0 || !task.goal.is_exact, "{state:?} in {keys}"),
            Err(_) => assert!(task.goal.may_fail, "{state:?} in {keys}"),
        }
    }
}

#[test]
fn random_rules_have_the_evaluators_children_goals_and_errors() {
    let count = std::env::var("RULE_SETS").map_or(400, |count| count.parse().unwrap());
    let mut compiled = 0;
    for keys in (0..count).map(random_rules) {
        if let Some(Ok(ground)) =
            try_puzzle(&keys).map(|it| ground(&it, STEPS, &Deadline::default()))
        {
            assert_agrees(&keys, &ground);
            compiled += 1;
        }
    }
    assert!(compiled > count * 3 / 4, "only {compiled}");
}

#[test]
fn a_sliding_puzzle_has_a_move_for_each_place_and_direction_of_the_blank() {
    let keys = "state = { t = [1, 2, 0, 3, 4, 5], blank = 2 }\ngoal = 't == list(range(6))'
        [[problem.moves]]
        for = { 'dr, dc' = [[0, 1], [0, -1], [1, 0], [-1, 0]] }\nlet.to = 'blank + 3 * dr + dc'
        when = '0 <= blank // 3 + dr < 2 and 0 <= blank % 3 + dc < 3'
        set = { 't[blank]' = 't[to]', 't[to]' = 0, blank = 'to' }";
    let ground = grounded(keys).unwrap();
    // A board of 2 by 3 has seven pairs of neighbours.
    assert_eq!((ground.task.moves.len(), &ground.task.sizes), (14, &vec![6; 7]));
    assert_eq!((ground.task.goal.cases.len(), ground.task.faults.len()), (1, 0));
    assert_agrees(keys, &ground);
}

#[test]
fn the_row_and_column_of_each_piece_become_one_variable() {
    let keys = "state = { y = [0, 0, 0, 1, 1, 1], x = [0, 1, 2, 0, 1, 2] }\ngoal = 'y[0] == 2 and x[0] == 3'
        [[problem.moves]]
        for = { i = 'range(6)', 'dy, dx' = [[0, 1], [0, -1], [1, 0], [-1, 0]] }
        let = { r = 'y[i] + dy', c = 'x[i] + dx' }
        when = '0 <= r < 3 and 0 <= c < 4 and not any(y[j] == r and x[j] == c for j in range(6) if j != i)'
        set = { 'y[i]' = 'r', 'x[i]' = 'c' }";
    let ground = grounded(keys).unwrap();
    // A board of 3 by 4 has 17 pairs of neighbours.
    assert_eq!((ground.task.moves.len(), &ground.task.sizes), (6 * 2 * 17, &vec![12; 6]));
    assert_agrees(keys, &ground);
}

#[test]
fn legal_bounds_the_values_and_a_sum_that_must_be_zero_is_one_case() {
    let keys = "state.n = '[1] * 30'\nlegal = 'all(0 <= v <= 2 for v in n)'\ngoal = 'sum(n) == 0'
        moves = [{ for = { i = 'range(30)', d = [1, -1] }, set = { 'n[i]' = 'n[i] + d' } }]";
    let Ground { task, .. } = grounded(keys).unwrap();
    assert_eq!((task.moves.len(), task.sizes, task.goal.cases.len()), (60, vec![3; 30], 1));

    let keys = keys.replace("sum(n) == 0", "n[0] == 2 and sum(n) == 31");
    let ground = grounded(&keys).unwrap();
    assert!(!ground.task.goal.is_exact && ground.task.goal.cases[0].len() == 1);
    assert_agrees(&keys, &ground);
}

#[test]
fn it_gives_up_on_unbounded_values_and_on_too_many_cases() {
    let counting = "state.n = 1\ngoal = false\nmoves = [{ set.n = 'n + 1' }]";
    assert_eq!(grounded(counting).err(), Some(GaveUp::TooManyValues));
    let parity = "state.on = '[0] * 40'\ngoal = false
        moves = [{ for.i = 'range(40)', when = 'sum(on) % 3 != 2', set = { 'on[i]' = '1 - on[i]' } }]";
    let result = ground(&puzzle(parity), STEPS, &Deadline::default());
    assert_eq!(result.err(), Some(GaveUp::OutOfSteps));
}

#[test]
fn a_sorted_list_is_one_goal_state_if_the_moves_only_rearrange_it() {
    let keys = "state.xs = [7, 3, 7, 5]\ngoal = 'xs == sorted(xs)'
        moves = [{ for.k = [2, 3, 4], set = { 'xs[:k]' = 'xs[:k][::-1]' } }]";
    let Ground { task, encoding } = grounded(keys).unwrap();
    let [tests] = &*task.goal.cases else { panic!("{:?}", task.goal) };
    let goal = tests.iter().map(|test| test.values.only().unwrap()).collect_vec();
    assert_eq!(Some(goal), encoding.encode(&[3, 5, 7, 7]));

    // A move that copies an item can also reach other sorted lists.
    let copying = keys.replace("}]", "}, { set = { 'xs[0]' = 'xs[1]' } }]");
    let Ground { task, encoding } = grounded(&copying).unwrap();
    let other = encoding.encode(&[3, 3, 5, 7]).unwrap();
    assert!(task.goal.cases.iter().any(|tests| passes(tests, &other)));
}
