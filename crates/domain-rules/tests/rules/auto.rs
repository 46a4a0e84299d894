//! `auto` and `derive_heuristic`, on puzzles whose answers are known.

use search_spec::{Error, Monitor, Report, Status};

use crate::{spec, underlined};

fn solve(problem: &str, search: &str) -> Result<Report, Error> {
    let spec = spec(&format!("{problem}\n[search]\n{search}"))?;
    let instance = spec.load(&Monitor::default())?;
    instance.solve(&spec.searches(&instance)?[0])
}

/// With three pegs, `discs` discs take 2 to that power, less 1, moves.
fn hanoi(discs: usize) -> String {
    format!(
        "state.peg = '[0] * {discs}'\ngoal = 'all(p == 2 for p in peg)'
        moves = [{{ for = {{ d = 'range({discs})', to = 'range(3)' }}, set = {{ 'peg[d]' = 'to' }}, \
        when = 'peg[d] != to and all(p != peg[d] and p != to for p in peg[:d])' }}]"
    )
}

const COUNTER: &str = "state.n = 1\ngoal = 'n == 1000'
    moves = [{ set.n = 'n + 1' }, { set.n = '2 * n' }]";

#[test]
fn auto_gives_the_shortest_solution_on_any_number_of_threads() {
    for threads in [1, 2, 5] {
        let report = solve(&hanoi(7), &format!("algorithm = 'auto'\nthreads = {threads}")).unwrap();
        assert_eq!((report.status, report.length), (Status::Solved, Some(127)));
    }
}

#[test]
fn a_puzzle_that_cannot_be_compiled_is_still_solved() {
    // 1000 is 1111101000 in binary: nine doublings, and five more ones.
    assert_eq!(solve(COUNTER, "algorithm = 'auto'").unwrap().length, Some(14));
}

#[test]
fn auto_stops_at_each_limit_and_does_not_claim_that_there_is_no_solution() {
    for (key, limit) in [
        ("max_visits = 50", "visits"),
        ("max_seconds = 0.02", "seconds"),
        ("max_memory = 9", "memory"),
    ] {
        let report = solve(&hanoi(25), &format!("algorithm = 'auto'\n{key}")).unwrap();
        let reached = report.status.limit().map(search_core::Limit::name);
        assert!(reached.is_some_and(|name| name.contains(limit)), "{key}: {reached:?}");
    }
}

#[test]
fn the_derived_heuristic_leads_astar_along_the_only_shortest_path() {
    // So few states fit in one database, which is then exact.
    let report = solve(&format!("derive_heuristic = true\n{}", hanoi(4)), "algorithm = 'astar'");
    let report = report.unwrap();
    assert_eq!((report.length, report.counts.visited), (Some(15), 16));
}

#[test]
fn no_heuristic_is_derived_for_a_number_without_a_bound() {
    let problem = format!("derive_heuristic = true\n{COUNTER}");
    let error = solve(&problem, "algorithm = 'astar'").unwrap_err();
    assert_eq!(underlined(&error), "true");
    assert!(error.message().contains("more than 256 values"), "{error}");
}
