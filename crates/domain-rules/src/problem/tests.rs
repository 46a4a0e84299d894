//! The compiled forms, against the evaluator.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use search_core::{Algorithm, Deadline, Decimal, Error, Limit, Problem, Search, Status};

use super::RulesProblem;
use crate::compiled::{Early, Form, LOADING_STEPS, Late};
use crate::ground::GaveUp;
use crate::layout::{LARGE, SMALL, State};
use crate::rules::Rules;
use crate::testing::{puzzle, random_rules, try_puzzle};

fn early(keys: &str) -> Option<RulesProblem<Early>> {
    let rules = Rules::new(try_puzzle(keys)?).ok()?;
    let form = Early::new(&rules, rules.ground_within(LOADING_STEPS, &Deadline::default()).ok()?)?;
    Some(RulesProblem::new(rules, form))
}

/// It has not been compiled yet.
fn late(keys: &str) -> RulesProblem<Late<SMALL>> {
    let rules = Rules::new(puzzle(keys)).unwrap();
    let form = Late::new(&rules, Err(GaveUp::OutOfSteps)).unwrap();
    RulesProblem::new(rules, form)
}

/// Some have a heuristic, a label or a name, which may fail.
fn rule_sets(usual: u64) -> impl Iterator<Item = String> {
    let count = std::env::var("RULE_SETS").map_or(usual, |count| count.parse().unwrap());
    let before = ["", "heuristic = '6 // (3 - a)'\n", "label = '{xs} {g} {k[b]} {a} {on}'\n"];
    let after = ["", "name = 'try {xs[i]}'\n", "", "name = '{k[b]}'\n"];
    let extras = before.into_iter().cycle().zip(after.into_iter().cycle());
    (0..count).zip(extras).map(|(seed, (one, other))| [one, &random_rules(seed), other].concat())
}

type Edge = (usize, State<LARGE>, Decimal);

/// All that a problem says about a state, and its children. `plain` gives the evaluator's state.
fn answers<P: Problem<Cost = Decimal>>(
    problem: &P,
    state: &P::State,
    plain: impl Fn(&P::State) -> State<LARGE>,
) -> (String, Vec<P::State>) {
    let (never, mut moves, mut children, mut rejected) =
        (&Deadline::default(), Vec::new(), Vec::new(), Vec::new());
    let listed = problem.try_successors(state, never, |action, child, cost| {
        moves.push((problem.action_label(state, &action), plain(&child), cost));
        children.push(child);
    });
    let ends = [
        listed.map(|()| format!("{moves:?}")),
        problem.try_rejected(state, never, |it| rejected.push(it)).map(|()| String::new()),
        problem.try_is_goal(state, never).map(|it| it.to_string()),
        problem.try_heuristic(state, never).map(|it| it.to_string()),
    ];
    let ends = ends.map(|end| end.map_err(|fault| fault.to_string()));
    (format!("{} {moves:?} {rejected:?} {ends:?}", problem.label(state)), children)
}

/// Compares the first `most` states that can be reached.
fn assert_agrees<F: Form>(problem: &RulesProblem<F>, most: usize, keys: &str) {
    let evaluator = &problem.rules.evaluator;
    assert_eq!(problem.evaluator_state(&problem.start()), evaluator.start(), "{keys}");
    let mut states = IndexSet::from([problem.start()]);
    for place in 0..most {
        let Some(state) = states.get_index(place) else { break };
        let (found, children) = answers(problem, state, |it| problem.evaluator_state(it));
        let (expected, _) = answers(evaluator, &problem.evaluator_state(state), State::clone);
        assert_eq!(found, expected, "{keys}");
        states.extend(children);
    }
    // Each state has one form, however it was made.
    assert!(states.iter().map(|it| problem.evaluator_state(it)).all_unique(), "{keys}");
    if let Some(len) = problem.index_len() {
        let numbers = states.iter().map(|it| problem.index(it));
        assert!(numbers.clone().all_unique() && numbers.max() < Some(len), "{keys}");
    }
}

#[test]
fn a_rearranged_list_is_numbered_by_its_orders() {
    let slide = "{ for.to = 'range(6)', when = 'abs(to - gap) in [1, 3]', \
                 set = { 't[gap]' = 't[to]', 't[to]' = '0', gap = 'to' } }";
    let swap = "{ for.i = 'range(3)', set = { 't[i]' = 't[i + 1]', 't[i + 1]' = 't[i]' } }";
    let copy = "{ set = { 't[0]' = 't[1]' } }";
    for (state, moves, len) in [
        // The place of the gap adds nothing to the 6! orders.
        ("t = [3, 1, 0, 5, 2, 4], gap = 2", slide.to_owned(), 720),
        ("t = [40, 10, 30, 20], on = false", format!("{swap}, {{ set.on = 'not on' }}"), 24 * 2),
        // These are not permutations, so each cell has all its values.
        ("t = [1, 1, 2, 3]", swap.to_owned(), 3 * 3 * 3 * 3),
        ("t = [0, 1, 2, 3]", format!("{swap}, {copy}"), 4 * 4 * 4 * 4),
    ] {
        let keys = format!("state = {{ {state} }}\ngoal = false\nmoves = [{moves}]");
        let problem = early(&keys).unwrap();
        assert_eq!(problem.index_len(), Some(len), "{keys}");
        assert_agrees(&problem, len, &keys);
    }
}

#[test]
fn compiled_rules_give_the_evaluators_answers_and_errors() {
    let mut compiled = 0;
    for keys in rule_sets(120) {
        let Some(early) = early(&keys) else { continue };
        assert_agrees(&early, 15, &keys);
        let late = late(&keys);
        late.form.note(u64::MAX, &late.rules, &Deadline::default()).unwrap();
        assert!(late.form.is_compiled(), "{keys}");
        assert_agrees(&late, 15, &keys);
        compiled += 1;
    }
    assert!(compiled > 60, "only {compiled}");
}

#[test]
fn late_tables_handle_wide_states_and_states_that_spill() {
    let keys = "state = { xs = '[0] * 40', big = 1 }\ngoal = 'big < 0'\nmoves = [
        { set.big = '10 ** 12 if big == 1 else 1' },
        { for.i = 'range(40)', set = { 'xs[i]' = '(xs[i] + 3) % 5' } }]";
    assert!(early(keys).is_none());
    let late = late(keys);
    late.form.note(u64::MAX, &late.rules, &Deadline::default()).unwrap();
    assert!(late.form.is_compiled());
    assert_agrees(&late, 50, keys);
}

#[test]
fn an_attempt_waits_for_the_evaluators_work_and_may_come_in_the_middle_of_a_search() {
    let keys = "state.on = '[0] * 8'\ngoal = false
        moves = [{ for.i = 'range(8)', set = { 'on[i]' = '1 - on[i]' } }]";
    let late = late(keys);
    // The second attempt has three times the steps of the first, and waits for eight times those.
    late.form.note(24 * LOADING_STEPS - 1, &late.rules, &Deadline::default()).unwrap();
    assert!(!late.form.is_compiled());
    let counts = Search::new(Algorithm::Bfs).run(&late).unwrap().counts();
    assert!(late.form.is_compiled());
    assert_eq!((counts.visited, counts.generated), (256, 8 * 256));
}

#[test]
fn a_heuristic_that_is_a_sum_over_cells_is_looked_up_unless_it_can_fail() {
    for (heuristic, is_looked_up) in [
        ("sum(abs(i - t[i]) * 2 + 1 for i in range(6) if t[i] != 0)", true),
        ("sum(t[i] * t[i] - 3 for i in range(6))", true),
        ("sum(12 // (3 - t[i]) + 1 for i in range(6))", false),
        ("sum(t[i] * t[5 - i] for i in range(6))", false),
    ] {
        let keys = format!(
            "state.t = [2, 2, 2, 2, 2, 1]\ngoal = false\nheuristic = '{heuristic}'
            moves = [{{ for.i = 'range(6)', set = {{ 't[i]' = '(t[i] + 2) % 5' }} }}]"
        );
        let problem = early(&keys).unwrap();
        assert_eq!(
            problem.form.quick_heuristic(&problem.start()).is_some(),
            is_looked_up,
            "{keys}"
        );
        assert_agrees(&problem, 300, &keys);
    }
}

/// Every state that can be reached, with the moves that lead to it. `None` if they are many, or one fails.
fn all_parents<F: Form>(problem: &RulesProblem<F>) -> Option<IndexMap<F::State, Vec<Edge>>> {
    let evaluator = &problem.rules.evaluator;
    let mut parents = IndexMap::from([(problem.start(), Vec::new())]);
    for place in 0..150 {
        let Some(state) = parents.get_index(place).map(|it| it.0.clone()) else {
            return Some(parents);
        };
        let (never, parent) = (&Deadline::default(), problem.evaluator_state(&state));
        evaluator.try_is_goal(&parent, never).ok()?;
        let listed = problem.try_successors(&state, never, |action, child, cost| {
            parents.entry(child).or_default().push((F::index(action), parent.clone(), cost));
        });
        listed.ok()?;
    }
    None
}

/// Whether there was anything to compare.
fn assert_reverses<F: Form>(problem: &RulesProblem<F>, keys: &str) -> bool {
    let Some(reached) = all_parents(problem) else { return false };
    let Some(goals) = problem.goals() else { return false };
    for (state, expected) in reached.iter().take(12) {
        let mut found = Vec::new();
        problem.predecessors(state, |action, parent, cost| {
            found.push((F::index(action), problem.evaluator_state(&parent), cost));
        });
        assert!(
            found.iter().all_unique() && expected.iter().all(|it| found.contains(it)),
            "{keys}"
        );
        for (index, parent, cost) in found {
            let (edge, mut edges) = ((index, problem.evaluator_state(state), cost), Vec::new());
            let end = problem.rules.evaluator.try_successors(
                &parent,
                &Deadline::default(),
                |index, child, cost| edges.push((index, child, cost)),
            );
            assert!(edges.contains(&edge) || end.is_err(), "{keys}");
        }
    }
    assert!(reached.keys().all(|it| problem.is_goal(it) == goals.contains(it)), "{keys}");
    if goals.len() < 100 {
        let cost = |algorithm| {
            let outcome = Search::new(algorithm).run(problem).unwrap();
            outcome.solution().map(search_core::Solution::cost)
        };
        assert_eq!(cost(Algorithm::Bidirectional), cost(Algorithm::Ucs), "{keys}");
    }
    true
}

#[test]
fn random_rules_have_exact_parents_and_goals() {
    let (mut compared, mut unordered) = (0, 0);
    for keys in rule_sets(120) {
        if early(&keys).is_some_and(|early| assert_reverses(&early, &keys)) {
            compared += 1;
            unordered += usize::from(keys.contains("unordered"));
            assert!(compared % 4 != 0 || assert_reverses(&late(&keys), &keys));
        }
    }
    assert!(compared > 20 && unordered > 5, "only {compared} and {unordered}");
}

#[test]
fn goals_and_parents_whose_blank_is_not_on_the_empty_square_are_left_out() {
    let keys = "state = { t = [1, 2, 0, 3, 4, 5], blank = 2 }\ngoal = 't == list(range(6))'
        [[problem.moves]]
        for = { 'dr, dc' = [[0, 1], [0, -1], [1, 0], [-1, 0]] }\nlet.to = 'blank + 3 * dr + dc'
        when = '0 <= blank // 3 + dr < 2 and 0 <= blank % 3 + dc < 3'
        set = { 't[blank]' = 't[to]', 't[to]' = 0, blank = 'to' }";
    let problem = early(keys).unwrap();
    let [goal] = problem.goals().unwrap()[..] else { panic!() };
    let mut parents = Vec::new();
    problem.predecessors(&goal, |_, parent, _| parents.push(problem.label(&parent)));
    assert_eq!(parents, ["(1,0,2,3,4,5,1)", "(3,1,2,0,4,5,3)"]);
    // Half of the 6! boards can be reached.
    assert_eq!(search_core::check(&problem, 1_000), Ok(360));
}

#[test]
fn bidirectional_search_says_why_it_cannot_run() {
    for (keys, reason) in [
        ("state.n = 1\ngoal = 'n == 9'\nmoves = [{ set.n = 'n + 1' }]", "more than 256 values"),
        (
            "state.on = '[0] * 30'\ngoal = 'on[0] == 1'
            moves = [{ for.i = 'range(30)', set = { 'on[i]' = '1 - on[i]' } }]",
            "the goal states cannot be listed",
        ),
        (
            "state.on = '[0] * 30'\ngoal = 'sum(on) == 30'\nmoves = [{ set.on = '[1] * 30' }]",
            "overwrite too many values",
        ),
        (
            "state.xs = '[0] * 8'\nunordered = 'xs'\ngoal = 'xs[0] == 1'
            moves = [{ set.xs = '[1 - x for x in xs]' }]",
            "too many items of an `unordered` list",
        ),
    ] {
        let error = Search::new(Algorithm::Bidirectional).run(&late(keys)).unwrap_err();
        assert!(matches!(error, Error::Settings { .. }), "{error}");
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn a_search_that_is_stopped_while_it_compiles_leaves_the_next_one_free_to_finish() {
    let problem =
        late("state.n = 0\ngoal = 'n == 200'\nmoves = [{ when = 'n < 200', set.n = 'n + 1' }]");
    let search = || Search::new(Algorithm::Bidirectional);
    let mut limits = search_core::Limits::default();
    limits.cancel = Some(std::sync::Arc::new(true.into()));
    let stopped = search().limits(limits).run(&problem).unwrap();
    assert_eq!(stopped.status(), Status::Stopped(Limit::Interrupt));
    assert_eq!(search().run(&problem).unwrap().solution().unwrap().length(), 200);
}
