//! Several starts, through every command.

use serde_json::json;

use crate::support::{run, run_among};

const STATIONS: &str = "problems/graphs/nearest-station.toml";

/// The second start is nearer to the goal.
const MAZE: &str = "domain = 'maze'\n[problem]\ngrid = 'S...G.S'\n";

#[test]
fn every_optimal_algorithm_begins_at_the_nearer_start() {
    for algorithm in ["ucs", "astar", "idastar", "rbfs", "branch-and-bound", "bidirectional"] {
        let report = run(&format!("solve {STATIONS} -a {algorithm} --format json"), "").json();
        assert_eq!(report[0]["path"], json!(["South", "Bridge", "School"]), "{algorithm}");
    }
}

#[test]
fn a_maze_takes_positions_or_a_named_mark_and_keeps_each_mark() {
    for start in ["[[0,0],[0,6]]", "S"] {
        run(&format!("solve - --set start={start}"), MAZE).prints(&["cost 2", "S...G*S"]);
    }
    run("solve -", MAZE).is_refused_with(&["two starts", "start = [[0, 0], [0, 6]]"]);
    run("solve - --set start=[[0,0],[0,7]]", MAZE).is_refused_with(&["command line:1:20"]);
}

#[test]
fn a_wrong_list_of_nodes_is_refused() {
    for (start, message) in [
        ("[]", "the list of starts is empty"),
        ("['North','Suoth']", "did you mean `South`"),
        ("North,South", "write several starts as a list"),
    ] {
        run(&format!("solve {STATIONS} --set start={start}"), "").is_refused_with(&[message]);
    }
}

#[test]
fn a_trace_begins_with_every_start_on_open() {
    let report = run(&format!("trace {STATIONS} --format json"), "").json().remove(0);
    assert_eq!(report["open"][0], json!(["North", "South"]));
    assert_eq!(report["steps"][1]["parent"], json!(null));
}

#[test]
fn a_path_from_another_start_is_marked_as_a_dearer_solution() {
    let spec = std::fs::read_to_string(crate::support::root().join(STATIONS)).unwrap();
    let sheet = "name,path\nAda,South Bridge School\nBo,North Market School\nCy,Park School\n";
    let files = [("a.toml", spec.as_str()), ("a.csv", sheet)];
    let marks = run_among(&files, "check a.toml --answers a.csv --format json").json();
    assert_eq!([&marks[0]["passed"], &marks[1]["passed"]], [true, false]);
    assert!(!marks[1].to_string().contains("a path begins"), "{}", marks[1]);
    assert!(marks[2].to_string().contains("one of the starts: North, South"), "{}", marks[2]);
}
