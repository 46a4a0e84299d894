//! `audit`, `explore` and `compare`.

use serde_json::{Value, json};

use crate::support::{CYCLE, GRAPH, run};

const ENDLESS: &str = "domain = 'rules'
[problem]
state = { n = 0 }
goal = 'n == 3'
moves = [{ name = 'up', set = { n = 'n + 1' } }]";

fn one(arguments: &str, input: &str) -> (i32, Value) {
    let done = run(&format!("{arguments} --format json"), input);
    (done.code, done.json().remove(0))
}

#[test]
fn audit_names_each_fault_with_its_numbers_the_worst_first() {
    let (code, found) = one("audit - --set heuristic={S=4,A=9,D=1,C='inf'}", GRAPH);
    assert_eq!((code, &found["admissible"], &found["states"]), (1, &json!(false), &json!(8)));
    assert_eq!(
        found["overestimates"],
        json!([{ "state": "A", "h": 9, "true_cost": 2 }, { "state": "S", "h": 4, "true_cost": 3 }])
    );
    assert_eq!(
        found["inconsistencies"][0],
        json!({ "from": "A", "to": "B", "cost": 1, "h_from": 9, "h_to": 0 })
    );
    assert_eq!(run("audit problems/romania/astar.toml", "").code, 0);
    run("audit problems/games/nim.toml", "").is_refused_with(&["a game has no heuristic"]);
}

#[test]
fn missionaries_and_cannibals_has_four_optimal_solutions() {
    let (code, space) = one("explore - --list 3", "domain = 'river'");
    assert_eq!((code, &space["states"]), (0, &json!(16)));
    assert_eq!((&space["optimal_cost"], &space["optimal_solutions"]), (&json!(11), &json!(4)));
    assert_eq!(space["solutions"].as_array().unwrap().len(), 3);
}

#[test]
fn the_eight_puzzle_has_its_published_layers() {
    let (_, space) =
        one("explore -", "domain = 'tiles'\nproblem.start = [[1,2,3],[4,5,6],[7,8,0]]");
    // OEIS A089473.
    let layers = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529,
        10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    assert_eq!((&space["layers"], &space["states"]), (&json!(layers), &json!(181_440)));
}

#[test]
fn a_count_past_64_bits_is_a_json_number_with_all_its_digits() {
    let maze =
        "domain = 'maze'\nproblem.random = { rows = 41, columns = 41, seed = 1, density = 0 }";
    // 80 choose 40.
    assert!(
        run("explore - --format json", maze)
            .out
            .contains(r#""optimal_solutions":107507208733336176461620,"#)
    );
}

#[test]
fn a_game_is_explored_by_its_positions() {
    let (_, space) = one("explore -", "domain = 'tic-tac-toe'");
    assert_eq!((&space["states"], &space["goals"]), (&json!(5478), &json!(958)));
}

#[test]
fn a_limit_leaves_open_what_was_not_shown() {
    let (code, space) = one("explore - --max-memory 100kB", ENDLESS);
    assert_eq!((code, &space["status"], &space["limit"]), (3, &json!("stopped"), &json!("memory")));
    assert_eq!(space["optimal_solutions"], Value::Null);
    let done = run("audit - --max-visits 10", ENDLESS);
    assert_eq!(done.code, 3);
    done.prints(&["states at least 11", "admissible not known", "consistent not known"]);
}

#[test]
fn compare_runs_every_algorithm_and_says_which_are_optimal() {
    let rows = run("compare problems/romania/astar.toml --beam-width 2 --format json", "").json();
    let row = |name: &str| rows.iter().find(|row| row["algorithm"] == name).unwrap();
    assert_eq!(rows.len(), 12);
    assert_eq!((&row("greedy")["cost"], &row("greedy")["optimal"]), (&json!(450), &json!(false)));
    assert_eq!((&row("astar")["cost"], &row("astar")["optimal"]), (&json!(418), &json!(true)));
    assert_eq!(row("beam")["conventions"]["beam_width"], 2);
}

#[test]
fn compare_does_not_take_a_star_on_trust() {
    let flags = "-a astar,greedy --set heuristic.Pitesti=999 --format json";
    let rows = run(&format!("compare problems/romania/astar.toml {flags}"), "").json();
    assert!(
        rows.len() == 2 && rows.iter().all(|row| row["cost"] == 450 && row["optimal"] == false)
    );
}

#[test]
fn compare_stops_a_search_that_would_run_for_ever() {
    let spec = format!(
        "{CYCLE}[[search]]\nalgorithm = 'dfs'\nprune_child = 'none'\n[[search]]\nalgorithm = 'bfs'"
    );
    let done = run("compare - --format json", spec);
    let statuses = done.json().into_iter().map(|row| json!([row["status"], row["limit"]]));
    assert_eq!(statuses.collect::<Value>(), json!([["stopped", "seconds"], ["no-solution", null]]));
    assert_eq!(done.code, 3);
}
