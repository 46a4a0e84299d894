//! `algorithm = "k-shortest"`, from specs and from flags.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::run;

const ROUTES: &str = "problems/graphs/k-shortest.toml";

/// So many paths cross it that a search of every path cannot finish.
const FIELD: &str = "domain = 'maze'
problem.random = { rows = 20, columns = 20, seed = 4, kind = 'scatter', density = 0.1 }";

fn of_each_solution(key: &str, arguments: &str, input: &str) -> Vec<Value> {
    let report = run(&format!("solve {arguments} --format json"), input).json().remove(0);
    report["solutions"].as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

#[test]
fn it_lists_as_many_paths_as_are_asked_for_and_exist() {
    for (count, costs) in
        [("1", &[6][..]), ("2", &[6, 8]), ("9", &[6, 8, 9, 13]), ("all", &[6, 8, 9, 13])]
    {
        assert_eq!(of_each_solution("cost", &format!("{ROUTES} --solutions {count}"), ""), costs);
    }
    run(&format!("solve {ROUTES}"), "").prints(&["status solved", "2 8 2 S → B → G"]);
}

#[test]
fn paths_may_begin_at_different_starts() {
    let paths = of_each_solution("path", &format!("{ROUTES} --set start=['S','A']"), "");
    assert_eq!(paths, [json!(["A", "B", "G"]), json!(["S", "A", "B", "G"]), json!(["A", "G"])]);
}

#[test]
fn it_needs_few_visits_where_ucs_runs_out_of_memory_and_points_to_it() {
    let arguments = "- -a k-shortest --solutions 20 --max-visits 400";
    assert_eq!(of_each_solution("cost", arguments, FIELD), [19 + 19; 20]);
    assert!(of_each_solution("path", arguments, FIELD).iter().all_unique());

    let ucs = run("solve - -a ucs --solutions 2 --max-memory 1MB", FIELD);
    assert!(ucs.code == 3 && ucs.err.contains("k-shortest"), "{ucs:?}");
}

#[test]
fn its_trace_ends_with_the_solutions() {
    run(&format!("trace {ROUTES}"), "").prints(&["3 9 2 S → A → G"]);
}
