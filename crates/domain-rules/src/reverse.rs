//! What a backward search needs: the moves from a child to its parents, and the goal states.

use itertools::Itertools;

use crate::task::{Effect, GroundMove, NewValue, Task, Test, ValueSet};

/// Limits on the reverse moves, and on their tests and effects together.
const MOST_MOVES: usize = 100_000;
const MOST_PARTS: usize = 1_000_000;

/// One way to find a variable's old value: the tests on the child, and the effect that restores it.
#[derive(Clone)]
struct Recovery {
    tests: Vec<Test>,
    effect: Option<Effect>,
}

/// A task with the same variables, start and goal, whose moves lead from a child to each of its parents.
///
/// Each has the source and the cost of the forward move. Where that move loses an old value, it has one
/// reverse move for each value, so a state may allow several with one source. There are no faults.
/// `None` if the task has sorted groups, or there would be too many moves.
pub(crate) fn reversed(task: &Task) -> Option<Task> {
    if !task.sorted.is_empty() {
        return None;
    }
    let (mut moves, mut parts) = (Vec::new(), 0);
    for step in &task.moves {
        let recoveries = involved(step).map(|it| recoveries(task, step, it)).collect_vec();
        let count = recoveries.iter().map(Vec::len).fold(1, usize::saturating_mul);
        if count > MOST_MOVES - moves.len() {
            return None;
        }
        for chosen in recoveries.iter().multi_cartesian_product() {
            let reverse = reverse_move(step, &chosen);
            parts += reverse.tests.len() + reverse.effects.len();
            if parts > MOST_PARTS {
                return None;
            }
            moves.push(reverse);
        }
    }
    Some(Task {
        sizes: task.sizes.clone(),
        start: task.start.clone(),
        moves,
        faults: Vec::new(),
        goal: task.goal.clone(),
        sorted: Vec::new(),
    })
}

/// The variables that a move tests, reads or writes, in order.
fn involved(step: &GroundMove) -> impl Iterator<Item = usize> {
    let read = step.effects.iter().filter_map(|effect| match effect.value {
        NewValue::From { variable, .. } => Some(variable),
        NewValue::Constant(_) => None,
    });
    let written = step.effects.iter().map(|effect| effect.variable);
    step.tests.iter().map(|test| test.variable).chain(read).chain(written).sorted().dedup()
}

/// Each value that the move allows for `variable` is recovered by exactly one of these.
fn recoveries(task: &Task, step: &GroundMove, variable: usize) -> Vec<Recovery> {
    let allowed = task.allowed(&step.tests, variable);
    let is_written = step.effects.iter().any(|effect| effect.variable == variable);
    let readers = step.effects.iter().filter_map(|effect| match &effect.value {
        NewValue::From { variable: read, table } if *read == variable => {
            Some((effect.variable, table))
        }
        _ => None,
    });
    let readers = readers.collect_vec();
    let of_value = |old: u8| {
        let new = readers.iter().map(|(reader, table)| (*reader, table[usize::from(old)]));
        let tests = new.chain((!is_written).then_some((variable, old)));
        Recovery {
            tests: tests
                .map(|(variable, new)| Test { variable, values: ValueSet::of(new) })
                .collect(),
            effect: is_written.then_some(Effect { variable, value: NewValue::Constant(old) }),
        }
    };
    match readers[..] {
        [] if !is_written => {
            vec![Recovery { tests: vec![Test { variable, values: allowed }], effect: None }]
        }
        [(reader, table)] if is_written => {
            let inverses = inverses(table, allowed, task.sizes[reader]).into_iter();
            let recovery = |(values, table)| Recovery {
                tests: vec![Test { variable: reader, values }],
                effect: Some(Effect {
                    variable,
                    value: NewValue::From { variable: reader, table },
                }),
            };
            inverses.map(recovery).collect()
        }
        _ => allowed.iter().map(of_value).collect(),
    }
}

/// Tables from the `size` new values back to the old ones, each with the new values that it covers.
/// There are several if two old values give the same new one.
fn inverses(table: &[u8], allowed: ValueSet, size: usize) -> Vec<(ValueSet, Box<[u8]>)> {
    let (mut inverses, mut uses) = (Vec::<(ValueSet, Box<[u8]>)>::new(), vec![0; size]);
    for old in allowed.iter() {
        let new = table[usize::from(old)];
        let uses = &mut uses[usize::from(new)];
        if *uses == inverses.len() {
            inverses.push((ValueSet::default(), vec![0; size].into()));
        }
        let (covered, inverse) = &mut inverses[*uses];
        covered.insert(new);
        inverse[usize::from(new)] = old;
        *uses += 1;
    }
    inverses
}

/// Each variable of the child is a constant or depends on one old value, so no two tests are on one.
fn reverse_move(step: &GroundMove, chosen: &[&Recovery]) -> GroundMove {
    let constants = step.effects.iter().filter_map(|effect| match effect.value {
        NewValue::Constant(new) => {
            Some(Test { variable: effect.variable, values: ValueSet::of(new) })
        }
        NewValue::From { .. } => None,
    });
    let tests = chosen.iter().flat_map(|recovery| &recovery.tests).copied().chain(constants);
    GroundMove {
        source: step.source,
        tests: tests.sorted().collect(),
        effects: chosen.iter().filter_map(|recovery| recovery.effect.clone()).collect(),
        cost: step.cost,
    }
}

/// All the states that pass a case of the goal and whose sorted groups are in order. `None` if more
/// than `most` would have to be tried.
pub(crate) fn goal_states(task: &Task, most: usize) -> Option<Vec<Vec<u8>>> {
    let mut earlier = vec![None; task.sizes.len()];
    for pair in task.sorted.iter().flat_map(|group| group.windows(2)) {
        earlier[pair[1]] = Some(pair[0]);
    }
    let mut states = Vec::new();
    let is_possible = |tests: &&Vec<Test>| tests.iter().all(|test| !test.values.is_empty());
    for tests in task.goal.cases.iter().filter(is_possible) {
        // The states of this case, with the values of one more variable in each round.
        let mut begun = vec![vec![0; task.sizes.len()]];
        for (variable, earlier) in earlier.iter().enumerate() {
            let allowed = task.allowed(tests, variable);
            let extended = begun.into_iter().flat_map(|state| {
                let too_low = ValueSet::below(earlier.map_or(0, |it| usize::from(state[it])));
                let values = allowed.without(too_low);
                let copies = std::iter::repeat_n(state, values.len());
                copies.zip(values.iter()).map(|(mut state, value)| {
                    state[variable] = value;
                    state
                })
            });
            begun = extended.take(most.saturating_add(1)).collect();
            if begun.len() > most {
                return None;
            }
        }
        states.append(&mut begun);
        if states.len() > most {
            return None;
        }
    }
    Some(states)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::task::passes;
    use crate::testing_tasks::random_task;

    fn all_states(task: &Task) -> Vec<Vec<u8>> {
        let values = task.sizes.iter().map(|&size| ValueSet::below(size).iter().collect_vec());
        values.multi_cartesian_product().collect()
    }

    /// Each state, with the source of each of its moves and the child.
    fn edges(task: &Task) -> Vec<(Vec<u8>, usize, Vec<u8>)> {
        let pairs = all_states(task).into_iter().cartesian_product(&task.moves);
        pairs
            .filter_map(|(it, step)| Some((it.clone(), step.source, task.child(&it, step)?)))
            .collect()
    }

    #[test]
    fn the_reverse_moves_give_each_parent_of_each_state_once() {
        for seed in 0..60 {
            let task = random_task(seed, &[3, 4, 1, 2, 4], 6);
            let backward = edges(&reversed(&task).unwrap()).into_iter();
            let turned = backward.map(|(child, source, parent)| (parent, source, child));
            assert_eq!(turned.sorted().collect_vec(), edges(&task), "seed {seed}");
        }
    }

    #[test]
    fn a_move_that_forgets_too_much_is_not_reversed() {
        let mut task = random_task(0, &[10; 6], 1);
        let forget = |variable| Effect { variable, value: NewValue::Constant(0) };
        task.moves[0].tests.clear();
        task.moves[0].effects = (0..2).map(forget).collect();
        assert_eq!(reversed(&task).unwrap().moves.len(), 100);
        task.moves[0].effects = (0..6).map(forget).collect();
        assert!(reversed(&task).is_none());
    }

    #[test]
    fn the_goal_states_are_those_that_pass_a_case() {
        for seed in 0..20 {
            let task = random_task(seed, &[3, 4, 1, 2, 4], 0);
            let mut goals = all_states(&task);
            goals.retain(|state| passes(&task.goal.cases[0], state));
            assert_eq!(goal_states(&task, goals.len() - 1), None);
            assert_eq!(goal_states(&task, goals.len()), Some(goals));
        }
    }
}
