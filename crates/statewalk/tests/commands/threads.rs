//! The key and the flag `threads`.

use serde_json::Value;

use crate::support::run;

const BOARD: &str = "domain = 'tiles'\nproblem.start = '724/506/831'\nproblem.goal = '012/345/678'";

/// The report, without what may differ.
fn result(arguments: &str) -> Value {
    let mut report = run(&format!("{arguments} --format json"), BOARD).json().remove(0);
    (report["seconds"], report["conventions"]) = (Value::Null, Value::Null);
    report
}

#[test]
fn idastar_reports_the_same_on_any_number_of_threads() {
    for heuristic in ["manhattan", "pattern-database"] {
        let solve = format!("solve - -a idastar --set heuristic={heuristic}");
        let alone = result(&solve);
        // Russell and Norvig give 26 moves for this board.
        assert_eq!(alone["cost"], 26);
        assert_eq!(result(&format!("{solve} --threads 3")), alone);
    }
}

#[test]
fn explore_takes_the_flag_whatever_the_algorithm_is() {
    let explore = |threads| result(&format!("explore - --max-visits 40000 --threads {threads}"));
    assert_eq!(explore(3), explore(1));
    run("explore - --threads 0", BOARD).is_refused_with(&["threads must be at least 1"]);
    run("explore - --threads two", BOARD).is_refused_with(&["whole number"]);
}

#[test]
fn it_is_never_ignored_in_silence() {
    run("solve - --threads 2", BOARD).is_refused_with(&["astar does not take threads", "idastar"]);
    run("explore - --distances --threads 2", BOARD).is_refused_with(&["one thread"]);
    let traced = run("trace - -a idastar --threads 2 --max-visits 5", BOARD);
    assert!(traced.err.contains("one thread"), "{traced:?}");
}
