//! What moves do to states.

use domain_rules::RulesDomain;
use search_spec::{ChildFate, Domain, Monitor, Registry, Spec, Status};

use crate::run;

/// The children of the start, as `action: state`.
fn children(problem: &str) -> Vec<String> {
    let report = run(&format!("goal = false\n{problem}\n[search]\nmax_visits = 1"));
    let trace = report.unwrap_or_else(|error| panic!("{error}")).trace.unwrap();
    let children = trace.steps[0].children.iter();
    children.map(|child| format!("{}: {}", child.action, child.state)).collect()
}

#[test]
fn set_reads_the_old_state_and_applies_all_at_once() {
    let problem = "state = { a = 0, b = 1, g = [[1, 2], [3, 4]] }
        moves = [
          { name = 'swap', set = { a = 'b', b = 'a' } },
          { name = 'cell', set = { a = 1, 'g[a][b]' = 9 } },
          { name = 'rows', set = { 'g[a]' = 'g[b]', 'g[b]' = 'g[a]' } },
          { name = 'grid', set = { g = '[row[::-1] for row in g]' } },
          { name = 'slice', set = { 'g[1][b:]' = [7] } },
          { name = 'same', set = { 'g[0][a]' = 5, 'g[0][0]' = 5 } },
        ]";
    let expected = [
        "swap: (1,0,1,2,3,4)",
        "cell: (1,1,1,9,3,4)",
        "rows: (0,1,3,4,1,2)",
        "grid: (0,1,2,1,4,3)",
        "slice: (0,1,1,2,3,7)",
        "same: (0,1,5,2,3,4)",
    ];
    assert_eq!(children(problem), expected);
}

#[test]
fn the_first_for_is_outermost_and_a_later_one_may_use_it() {
    let problem = "state.n = 0
        moves = [{ for = { i = [2, 1], j = 'range(i)' }, set.n = '10 * i + j' }]";
    assert_eq!(
        children(problem),
        ["move 1 i=2 j=0: (20)", "move 1 i=2 j=1: (21)", "move 1 i=1 j=0: (10)"]
    );
}

#[test]
fn a_let_is_worked_out_only_where_it_is_used() {
    let problem = "state = { n = 0, xs = [4, 5] }\nlet = { never = '1 // 0', share = '6 // n' }
        [[problem.moves]]
        name = '{i}'
        for.i = 'range(4)'
        let.item = 'xs[i]'
        when = 'i < 2 and item > 4 or n > 0 and share > 1'
        set.n = 'item'";
    assert_eq!(children(problem), ["1: (5,4,5)"]);
}

#[test]
fn unordered_lists_are_kept_sorted() {
    let problem = "state = { xs = [3, 1, 2], rows = [[2, 0], [1, 5], [1, 4]] }
        unordered = ['xs', 'rows']\nlabel = '{xs} {rows}'
        moves = [{ name = '{xs[0]}', set = { 'xs[0]' = 9, 'rows[0][0]' = 2 } }]";
    assert_eq!(children(problem), ["1: [2, 3, 9] [[1, 5], [2, 0], [2, 4]]"]);
}

#[test]
fn a_trace_shows_what_legal_rejects_and_does_not_count_it() {
    let problem = "state.n = 0\ngoal = 'n == 2'\nlegal = 'n >= 0 and n != 1'
        moves = [{ for.d = [1, 2, -1], set.n = 'n + d' }]";
    let report = run(problem).unwrap();
    assert_eq!(report.counts.generated, 1);
    let children = &report.trace.unwrap().steps[0].children;
    let fates: Vec<_> = children.iter().map(|child| (&*child.state, child.fate.clone())).collect();
    let illegal = |part| ChildFate::Illegal(format!("`{part}` is false"));
    assert_eq!(
        fates,
        [
            ("(1)", illegal("n != 1")),
            ("(2)", ChildFate::Generated(search_core::Fate::Added)),
            ("(-1)", illegal("n >= 0"))
        ]
    );
}

#[test]
fn costs_are_decimals_or_expressions() {
    let problem = "state.n = 0\ngoal = 'n == 4'
        moves = [{ set.n = 'n + 1', cost = 'n * n' }, { set.n = 'n + 2', cost = '2.25' },
                 { set.n = 'n + 3', cost = 3.5 }]";
    assert_eq!(run(problem).unwrap().cost.unwrap().to_string(), "3.25");
}

/// However many cells there are, and so however few bits each is given.
#[test]
fn a_value_that_outgrows_its_bits_and_comes_back_is_the_same_state() {
    for cells in [1, 9, 40, 300, 1000] {
        let problem = format!(
            "state.xs = '[0] * {cells}'\ngoal = false\nlabel = '{{xs[0]}}'
            let.values = [0, 1, -1, 300, -70000, {}, {}]
            moves = [{{ for.v = 'values', set.'xs[0]' = 'v' }}]",
            i64::MAX,
            i64::MIN
        );
        let report = run(&problem).unwrap();
        assert_eq!(report.status, Status::NoSolution);
        let visited = report.trace.unwrap().visited;
        let mut values: Vec<i64> = visited.iter().map(|label| label.parse().unwrap()).collect();
        values.sort_unstable();
        assert_eq!(values, [i64::MIN, -70000, -1, 0, 1, 300, i64::MAX]);
    }
}

#[test]
fn one_constant_sets_the_size_of_a_puzzle() {
    let hanoi = "constants.n = 1\nstate.peg = '[0] * n'\ngoal = 'peg == [2] * n'
        [[problem.moves]]
        for = { disc = 'range(n)', to = 'range(3)' }
        when = 'all(peg[smaller] not in [to, peg[disc]] for smaller in range(disc))'
        set.'peg[disc]' = 'to'";
    for n in 0..=7 {
        let mut spec = crate::spec(hanoi).unwrap();
        spec.set(&format!("constants.n={n}")).unwrap();
        let instance = spec.load(&Monitor::default()).unwrap();
        let report = instance.solve(&spec.searches(&instance).unwrap()[0]).unwrap();
        assert_eq!(report.length, Some((1 << n) - 1));
    }
}

#[test]
fn the_template_runs_with_its_comments_turned_into_keys() {
    let all_keys =
        ["let", "legal", "heuristic"].iter().fold(RulesDomain::TEMPLATE.to_owned(), |text, key| {
            text.replace(&format!("# {key} ="), &format!("{key} ="))
        });
    for text in [RulesDomain::TEMPLATE, &all_keys] {
        let spec = Spec::parse("new.toml", text, &Registry::new().with::<RulesDomain>()).unwrap();
        let instance = spec.load(&Monitor::default()).unwrap();
        let report = instance.solve(&spec.searches(&instance).unwrap()[0]).unwrap();
        assert_eq!(report.length, Some(6));
    }
}
