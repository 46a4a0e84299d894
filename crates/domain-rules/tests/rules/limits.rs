//! Specs come from anyone: too much is refused, and a long expression can be stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use itertools::Itertools;
use search_core::Limit;
use search_spec::Monitor;

use crate::{run, run_with, shown};

#[track_caller]
fn assert_past(limit: &str, problem: &str) {
    let error = run(problem).unwrap_err();
    assert!(error.message().contains(&format!("limit of {limit}")), "{error}");
    assert!(error.position().is_some());
}

/// Ways to nest: what goes before an expression, and what goes after it.
const NESTS: [(&str, &str); 9] = [
    ("(", ")"),
    ("-", ""),
    ("not ", ""),
    ("", " + n"),
    ("n ** ", ""),
    ("abs(", ")"),
    ("xs[", "]"),
    ("0 if n else ", ""),
    ("sum(", " for _ in xs[:1])"),
];

fn nest((before, after): (&str, &str), depth: usize) -> String {
    format!("{}n{}", before.repeat(depth), after.repeat(depth))
}

#[test]
fn deep_nesting_is_refused() {
    for way in NESTS {
        let error = shown("state = { n = 0, xs = [0] }", &nest(way, 50_000)).unwrap_err();
        assert!(error.message().contains("limit of 200"), "{way:?}");
    }
}

#[test]
fn the_deepest_nesting_allowed_fits_on_a_threads_stack() {
    for way in NESTS {
        let allowed =
            |depth: &usize| shown("state = { n = 0, xs = [0] }", &nest(way, *depth)).is_ok();
        let deepest = (0..=200).collect_vec().partition_point(allowed);
        assert!(deepest > 60, "{way:?} only to {deepest}");
    }
}

#[test]
fn nesting_counts_through_lets() {
    let lets = (0..300).map(|i| format!("let.a{} = 'a{i} + 1'", i + 1)).join("\n");
    assert_past("200", &format!("state.a0 = 0\ngoal = true\nmoves = []\n{lets}"));
}

#[test]
fn the_longest_chain_of_lets_fits_on_a_threads_stack() {
    let lets = (0..65).map(|i| format!("let.a{} = '-(a{i} + 1)'", i + 1)).join("\n");
    assert_eq!(shown(&format!("state.a0 = 0\n{lets}"), "a65").unwrap(), "-1");
}

#[test]
fn a_let_that_is_used_twice_is_worked_out_once() {
    let lets = (0..60).map(|i| format!("let.a{} = 'a{i} + a{i}'", i + 1)).join("\n");
    assert_eq!(shown(&format!("state.a0 = 1\n{lets}"), "a60").unwrap(), (1u64 << 60).to_string());
}

#[test]
fn a_type_that_doubles_is_refused() {
    let lets = (0..60).map(|i| format!("let.a{} = '(a{i}, a{i})'", i + 1)).join("\n");
    assert_past("1,000", &format!("state.a0 = 0\ngoal = true\nmoves = []\n{lets}"));
}

#[test]
fn a_large_state_is_refused() {
    let problem = |start| format!("state.xs = '{start}'\ngoal = true\nmoves = []");
    assert!(run(&problem("[0] * 10000")).is_ok());
    assert_past("10,000", &problem("[0] * 10001"));
    assert_past("10,000", &problem("[[[0] * 1000] * 1000] * 1000"));
    assert_past("10,000,000", &problem("[0] * 10 ** 15"));
}

#[test]
fn too_many_moves_are_refused() {
    let problem = |choices| {
        format!("state.n = 0\ngoal = true\nmoves = [{{ for = {{ {choices} }}, set.n = 1 }}]")
    };
    assert_past("100,000", &problem("i = 'range(100001)'"));
    assert_past("100,000", &problem("i = 'range(10 ** 6)'"));
    assert_past("100,000", &problem("i = 'range(1000)', j = 'range(1000)', k = 'range(1000)'"));
}

#[test]
fn too_much_work_in_one_expression_is_refused() {
    for goal in
        ["sum(range(10 ** 15 + n)) < 0", "[n] * 10 ** 15 == []", "'ab' * 10 ** 15 == str(n)"]
    {
        assert_past("10,000,000", &format!("state.n = 0\nmoves = []\ngoal = \"{goal}\""));
    }
}

#[test]
fn a_slow_label_is_refused() {
    assert_past(
        "500,000",
        "state.n = 0\nmoves = []\ngoal = true\nlabel = '{sum(range(n, 10 ** 6))}'",
    );
}

/// Its start has so many slow moves that expanding it would take minutes.
const SLOW: &str = "state.n = 0\ngoal = false
    [[problem.moves]]
    for = { k = 'range(5000)' }
    when = 'any(i + j + k < n for i in range(500) for j in range(500))'
    set.n = 1";

#[test]
fn max_seconds_holds_inside_an_expression() {
    let report = run(&format!("{SLOW}\n[search]\nmax_seconds = 0.05")).unwrap();
    assert_eq!(report.status.limit(), Some(Limit::Seconds));
}

#[test]
fn an_interrupt_holds_inside_an_expression() {
    let flag = Arc::new(AtomicBool::new(false));
    let monitor = Monitor::default().cancel(Arc::clone(&flag));
    let running = std::thread::spawn(move || run_with(SLOW, &monitor));
    std::thread::sleep(Duration::from_millis(300));
    flag.store(true, Ordering::Relaxed);
    assert_eq!(running.join().unwrap().unwrap().status.limit(), Some(Limit::Interrupt));
}
