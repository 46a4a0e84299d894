//! `explore --distances`, `[expect.explore]` and `[expect.audit]`.

use itertools::Itertools;
use serde_json::json;

use crate::support::{GRAPH, run};

/// The direct edge to B is dearer than the way through A, and Z lies behind the goal.
const ROADS: &str = "domain = 'graph'
[problem]
directed = true
start = 'S'
goal = 'G'
nodes = ['island']
edges = [['S', 'B', 4], ['S', 'A', 1], ['A', 'B', 1.5], ['B', 'G', 3], ['G', 'Z', 0.25]]
heuristic = { S = 0, A = 9, B = 0, Z = 0, island = 0 }
";

const ENDLESS: &str = "domain = 'rules'
[problem]
state = { n = 0 }
goal = 'n == 3'
moves = [{ name = 'up', set = { n = 'n + 1' } }]
";

#[test]
fn distances_are_listed_cheapest_first_in_each_format() {
    let csv = run("explore - --distances --format csv", ROADS);
    assert_eq!((csv.code, csv.out.as_str()), (0, "state,cost\nS,0\nA,1\nB,2.5\nG,5.5\nZ,5.75\n"));
    run("explore - --distances", ROADS).prints(&["state cost", "B 2.5", "Z 5.75"]);
    let found = run("explore - --distances --format json", ROADS).json().remove(0);
    assert_eq!((&found["status"], &found["states"]), (&json!("complete"), &json!(5)));
    assert_eq!(found["distances"][2], json!({ "state": "B", "cost": 2.5 }));
    run("explore - --format csv", ROADS).is_refused_with(&["add --distances"]);
}

#[test]
fn a_long_csv_has_one_header_and_every_cell_of_an_open_grid() {
    let maze =
        "domain = 'maze'\nproblem.random = { rows = 70, columns = 70, seed = 1, density = 0.0 }";
    let done = run("explore - --distances --format csv", maze);
    let cells = (0..70).cartesian_product(0..70);
    let expected = cells.map(|(row, column)| format!("\"({row},{column})\",{}", row + column));
    assert!(done.out.lines().skip(1).sorted().eq(expected.sorted()), "{}", done.err);
}

#[test]
fn a_limit_leaves_the_nearest_states() {
    for limit in ["--max-visits 50", "--max-memory 100kB", "--max-seconds 0.05"] {
        let done = run(&format!("explore - --distances --format json {limit}"), ENDLESS);
        let found = done.json().remove(0);
        assert_eq!((done.code, &found["status"]), (3, &json!("stopped")), "{limit}");
        let rows = found["distances"].as_array().unwrap();
        assert!(rows.iter().enumerate().all(|(index, row)| row["cost"] == index), "{limit}");
        assert!(limit != "--max-visits 50" || rows.len() == 50, "{}", rows.len());
    }
}

#[test]
fn check_compares_both_reports() {
    let right = "[expect.explore]
states = 5
optimal_cost = 5.5
solutions = [{ path = ['S', 'A', 'B', 'G'] }]
distances = [{ state = 'S' }, { state = 'A', cost = 1 }, '...']
[expect.audit]
admissible = false
overestimates = [{ state = 'A', true_cost = 4.5 }]";
    assert_eq!(run("check -", [ROADS, right].concat()).lines(), ["ok -", "2 passed, 0 failed"]);
    for (from, to, difference) in [
        ("states = 5", "states = 6", "explore: states: expected 6, got 5"),
        ("cost = 1 }", "cost = 2 }", "explore: distances, item 2.cost: expected 2, got 1"),
        ("= false", "= true", "audit: admissible: expected true, got false"),
    ] {
        let done = run("check -", [ROADS, &right.replace(from, to)].concat());
        done.prints(&[difference, "1 passed, 1 failed"]);
        assert_eq!(done.code, 1);
    }
    let lines = run("check - --format json", [ROADS, right].concat()).json();
    assert_eq!((&lines[1]["analysis"], &lines[1]["passed"]), (&json!("audit"), &json!(true)));
}

#[test]
fn a_stopped_analysis_passes_only_if_that_is_expected() {
    let check =
        |keys| run("check - --max-visits 20", format!("{ENDLESS}[expect.audit]\n{keys}")).code;
    assert_eq!([check("overestimates = []"), check("limit = 'visits'")], [1, 0]);
}

#[test]
fn a_count_is_compared_in_all_its_digits() {
    // Each of 130 steps has two parallel edges, so there are 2^130 paths.
    let edges =
        (0..130).map(|at| format!("[{at}, {0}, 1, 'a'], [{at}, {0}, 1, 'b']", at + 1)).join(",");
    let check = |last_digit| {
        let spec = format!(
            "domain = 'graph'\nproblem = {{ directed = true, start = 0, goal = 130, edges = [{edges}] }}
            expect.explore.optimal_solutions = '136112946768375385385349842972707284582{last_digit}'"
        );
        run("check -", spec).code
    };
    assert_eq!([check(4), check(5)], [0, 1]);
}

#[test]
fn a_wrong_key_is_told_where_it_belongs() {
    for (table, help) in [
        ("[expect.explore]\negdes = 1", "did you mean `edges`"),
        ("[expect.explore]\nadmissible = true", "put it under `[expect.audit]`"),
        ("[expect.explor]\nstates = 1", "did you mean `explore`"),
        ("[expect]\nstates = 1", "put it under `[expect.explore]`"),
        ("[expect]\ncost = 1", "write `[search.expect]`"),
        ("[search.expect.audit]\nstates = 1", "write `[expect.audit]`"),
        ("[expect.audit]\nconsistent = 'yes'", "true or false"),
    ] {
        run("solve -", [GRAPH, table].concat()).is_refused_with(&[help]);
    }
}
