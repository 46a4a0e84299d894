//! The tables, against [`Task::child`].

use itertools::Itertools;
use rand_core::RngCore;
use rand_pcg::Pcg32;
use search_core::Deadline;

use super::{PackedTask, Word, bits};
use crate::ground::ground;
use crate::task::{Task, passes};
use crate::testing::{random_rules, try_puzzle};
use crate::testing_tasks::random_task;

fn assert_agrees<W: Word>(task: &Task) {
    let packed = PackedTask::<W>::new(task).unwrap();
    let mut random = Pcg32::new(1, 0);
    for _ in 0..40 {
        let value = |&size: &usize| u8::try_from(random.next_u32() as usize % size).unwrap();
        let mut state = task.sizes.iter().map(value).collect_vec();
        task.sort(&mut state);
        let (word, mut unpacked, mut children) = (packed.pack(&state), state.clone(), Vec::new());
        unpacked.fill(0);
        packed.unpack(word, &mut unpacked);
        assert_eq!(unpacked, state);
        assert_eq!(word.into().unbounded_shr(packed.bits()), 0);

        packed.children(word, |index, child| children.push((index, child)));
        let expected = task.moves.iter().enumerate();
        let expected = expected
            .filter_map(|(index, step)| Some((index, packed.pack(&task.child(&state, step)?))));
        assert_eq!(children, expected.collect_vec(), "{state:?}");
        assert_eq!(packed.has_fault(word), task.faults.iter().any(|it| passes(it, &state)));
        assert_eq!(packed.passes_goal(word), task.goal.cases.iter().any(|it| passes(it, &state)));
    }
}

#[test]
fn random_rules_have_the_tasks_children_faults_and_goals() {
    let puzzles = (0..150).map(random_rules).filter_map(|keys| try_puzzle(&keys));
    let grounded = puzzles.filter_map(|it| ground(&it, 1_000_000, &Deadline::default()).ok());
    assert!(grounded.inspect(|ground| assert_agrees::<u64>(&ground.task)).count() > 100);
}

#[test]
fn a_state_may_fill_its_word_but_not_exceed_it() {
    for seed in 0..10 {
        let sizes = [256, 3, 1, 2, 100, 16, 16, 5, 256, 256, 200, 30, 16, 2, 2, 1];
        let task = random_task(seed, &sizes, 40);
        assert_eq!(bits(&task), 64);
        assert_agrees::<u64>(&task);
        assert_agrees::<u128>(&random_task(seed, &sizes.repeat(2), 40));
    }
    assert!(PackedTask::<u64>::new(&random_task(0, &[2; 65], 1)).is_none());
    assert_agrees::<u64>(&random_task(0, &[1], 3));
}

#[test]
fn thousands_of_moves_are_found_through_the_summary() {
    let mut task = random_task(0, &[4, 9, 3, 2], 6_000);
    task.moves.retain(|step| step.tests.first().is_some_and(|test| test.variable == 0));
    task.moves.sort_by_key(|step| step.tests[0]);
    assert!(task.moves.len() > 1_500);
    assert_agrees::<u64>(&task);
}
