//! Simplifying, against the task that it began with.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use itertools::Itertools;
use search_core::Deadline;

use super::Simplified;
use crate::ground::ground;
use crate::task::{Task, passes};
use crate::testing::{puzzle, random_rules, try_puzzle};

fn task(keys: &str) -> Task {
    ground(&puzzle(keys), 100_000_000, &Deadline::default()).unwrap().task
}

/// In the first reachable states, both tasks have the same children, costs, goals and errors.
fn assert_agrees(task: &Task, simplified: &Simplified, keys: &str) {
    let (new, mut states) = (&simplified.task, IndexSet::from([task.start.clone()]));
    assert_eq!(new.start, simplified.encode(&task.start));
    let children = |task: &Task, state: &[u8]| {
        task.moves
            .iter()
            .filter_map(|step| Some((task.child(state, step)?, step.cost)))
            .collect_vec()
    };
    let holds = |cases: &[Vec<_>], state: &[u8]| cases.iter().any(|tests| passes(tests, state));
    for number in 0..300 {
        let Some(state) = states.get_index(number).cloned() else { break };
        let (encoded, old) = (simplified.encode(&state), children(task, &state));
        let expected: BTreeSet<_> =
            old.iter().map(|(child, cost)| (simplified.encode(child), *cost)).collect();
        assert_eq!(
            children(new, &encoded).into_iter().collect::<BTreeSet<_>>(),
            expected,
            "{keys}"
        );
        assert_eq!(holds(&new.faults, &encoded), holds(&task.faults, &state), "{keys}");
        let (was_goal, is_goal) =
            (holds(&task.goal.cases, &state), holds(&new.goal.cases, &encoded));
        assert!(is_goal == was_goal || is_goal && !new.goal.is_exact, "{keys}");
        assert_eq!(simplified.encode(&simplified.decode(&encoded).unwrap()), encoded);
        states.extend(old.into_iter().map(|(child, _)| child));
    }
}

/// The sizes of the groups that are found.
fn groups(keys: &str) -> Vec<usize> {
    let task = task(keys);
    let simplified = Simplified::all_pieces(&task);
    assert_agrees(&task, &simplified, keys);
    simplified.group_sizes().collect()
}

const COUNTERS: &str = "state.at = [0, 1, 2, 4]\ngoal = 'at[0] == 6'
    [[problem.moves]]\nfor = { i = 'range(4)', d = [1, -1, 2] }\nlet.to = '(at[i] + d) % 7'
    when = 'to not in at'\nset = { 'at[i]' = 'to' }";

#[test]
fn pieces_are_interchangeable_unless_the_goal_or_a_move_tells_them_apart() {
    assert_eq!(groups(COUNTERS), [3]);
    assert_eq!(groups(&COUNTERS.replace("at[0] == 6", "6 in at")), [4]);
    assert_eq!(groups(&COUNTERS.replace("at[0] == 6", "all(a > 2 for a in at)")), [4]);
    assert_eq!(groups(&COUNTERS.replace("at[0] == 6", "at[0] == 6 and at[1] == 5")), [2]);
    for different in ["cost = '1 + (i == 1)'", "when = 'to not in at and (i != 1 or at[2] != 3)'"] {
        let keys = COUNTERS.replace("when = 'to not in at'", different);
        let keys =
            if different.starts_with("cost") { keys + "\nwhen = 'to not in at'" } else { keys };
        assert!(!groups(&keys).contains(&3), "{keys}");
    }
}

#[test]
fn pieces_that_can_share_a_place_stay_as_they_are() {
    assert_eq!(groups(&COUNTERS.replace("to not in at", "to not in at or to == 3")), [0; 0]);
    assert_eq!(groups(&COUNTERS.replace("[0, 1, 2, 4]", "[0, 1, 1, 4]")), [0; 0]);
}

#[test]
fn an_unordered_list_becomes_bits_unless_a_rule_depends_on_the_order() {
    let pushing = "state = { man = 0, boxes = [2, 3, 6] }\nunordered = ['boxes']\ngoal = 'boxes == [1, 4, 7]'
        [[problem.moves]]\nfor.d = [1, -1, 3]\nlet = { near = '(man + d) % 10', far = '(man + 2 * d) % 10' }
        when = 'near not in boxes or far not in boxes'
        set = { man = 'near', boxes = '[far if box == near else box for box in boxes]' }";
    assert_eq!(groups(pushing), [3]);
    assert_eq!(
        groups(
            &pushing
                .replace("when = '", "when = 'near != boxes[0] and (")
                .replace("in boxes'", "in boxes)'")
        ),
        [0; 0]
    );
    assert_eq!(
        groups(&format!("unordered = ['at']\n{}", COUNTERS.replace("at[0] == 6", "6 in at"))),
        [4]
    );
}

#[test]
fn random_rules_keep_their_meaning() {
    for keys in (0..200).map(random_rules) {
        if let Some(Ok(ground)) =
            try_puzzle(&keys).map(|it| ground(&it, 300_000, &Deadline::default()))
        {
            let simplified = Simplified::all_pieces(&ground.task);
            if simplified.group_sizes().next().is_some() {
                assert_agrees(&ground.task, &simplified, &keys);
            }
        }
    }
}
