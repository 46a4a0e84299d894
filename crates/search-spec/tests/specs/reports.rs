//! The keys of a report, on problems small enough to work by hand.

use std::ops::ControlFlow;

use search_spec::Keep;
use serde_json::{Value as Json, json};

use crate::{GAME, TEXTBOOK, load, parse, trace, with_search, words};

fn roads(problem: &str, search: &str) -> Json {
    trace(&with_search(&format!("domain = 'roads'\n[problem]\n{problem}\n"), search))
}

fn each(lists: &Json) -> Vec<String> {
    lists.as_array().unwrap().iter().map(words).collect()
}

#[test]
fn a_trace_has_the_textbook_s_tables() {
    let report = trace(&with_search(TEXTBOOK, "algorithm = 'dfs'"));
    assert_eq!(words(&report["visited"]), "S B E A D F G");
    assert_eq!(words(&report["expanded"]), "S B E A D F");
    assert_eq!(each(&report["open"]), ["S", "B A", "E A", "A", "D C", "F G C", "G C", "C"]);
    assert_eq!(each(&report["closed"])[..4], ["", "S", "S B", "S B E"]);
    assert_eq!(each(&report["added"]), ["A B", "E", "", "C D", "G F", "", ""]);
    assert_eq!(words(&report["path"]), "S A D G");
    assert_eq!(report["actions"], json!(["to A", "to D", "to G"]));
    let counts = json!({"popped": 7, "visited": 7, "expanded": 6, "generated": 9, "max_open": 3});
    assert_eq!(report["counts"], counts);
    let in_closed = json!({"state": "B", "action": "to B", "fate": "in-closed"});
    assert_eq!(report["steps"][3]["children"][2], in_closed);
    assert_eq!(report["steps"][5]["children"][0]["fate"], "in-open");
    let waiting = json!({"state": "D", "g": 2, "h": 0, "f": 2, "parent": "A"});
    assert_eq!(report["steps"][3]["open"][0], waiting);
}

#[test]
fn solving_gives_only_the_keys_that_apply() {
    let (instance, searches) = load(&parse(TEXTBOOK).unwrap()).unwrap();
    let report = serde_json::to_value(instance.solve(&searches[0]).unwrap()).unwrap();
    let keys: Vec<_> = report.as_object().unwrap().keys().map(String::as_str).collect();
    let expected = "algorithm conventions status path actions cost length counts seconds warnings";
    assert_eq!(keys.join(" "), expected);
}

#[test]
fn a_bound_on_steps_bounds_neither_the_search_nor_its_order() {
    let spec = parse(&with_search(TEXTBOOK, "algorithm = 'dfs'")).unwrap();
    let (instance, searches) = load(&spec).unwrap();
    let report = instance.run(&searches[0], &Keep::steps(3..5)).unwrap();
    assert_eq!(report.path, ["S", "A", "D", "G"]);
    let trace = report.trace.unwrap();
    assert_eq!(trace.visited.len(), 7);
    let kept: Vec<_> = trace.steps.iter().map(|it| (it.number, it.node.state.as_str())).collect();
    assert_eq!(kept, [(4, "A"), (5, "D")]);
}

#[test]
fn the_lists_of_later_iterations_follow_on() {
    let report = roads("goal = 'G'\nedges = [['S','A',1], ['A','G',1]]", "algorithm = 'iddfs'");
    assert_eq!(report["bounds"], json!([0, 1, 2]));
    assert_eq!(words(&report["visited"]), "S S A S A G");
    assert_eq!(each(&report["open"]), ["S", "", "S", "A", "", "S", "A", "G", ""]);
    assert_eq!(report["steps"][3]["iteration"], 3);
    assert_eq!(report["counts"].get("max_open"), None);
}

#[test]
fn each_way_to_end_has_its_status() {
    const EDGES: &str = "edges = [['S','A',1], ['A','B',1], ['G','S',1]]";
    let status = |goal, search| roads(&format!("{goal}\n{EDGES}"), search)["status"].clone();
    assert_eq!(status("goal = 'B'", ""), "solved");
    assert_eq!(status("goal = 'G'", ""), "no-solution");
    assert_eq!(status("", ""), "traversed");
    assert_eq!(status("", "algorithm = 'dls'\ndepth_limit = 1"), "cutoff");
    assert_eq!(status("goal = 'B'", "algorithm = 'hill-climbing'"), "stuck");
    assert_eq!(status("goal = 'B'", "max_visits = 2"), "stopped");
    assert_eq!(status("goal = 'B'", "max_visits = 3"), "solved");
}

#[test]
fn a_start_that_is_a_goal_has_a_path_of_no_actions() {
    let report = roads("goal = 'S'\nedges = [['S','A',1]]", "goal_test = 'generation'");
    let solution = ["path", "actions", "cost", "length"].map(|key| report[key].clone());
    assert_eq!(solution, [json!(["S"]), json!([]), json!(0), json!(0)]);
}

#[test]
fn closest_needs_a_heuristic_and_no_solution() {
    const APART: &str = "goal = 'G'\nedges = [['S','A',1], ['A','B',1], ['G','S',1]]";
    let informed = roads(&format!("{APART}\nheuristic = {{ S = 3, A = 1, B = 2 }}"), "");
    assert_eq!(words(&informed["closest"]), "S A");
    assert_eq!(informed.get("path"), None);
    assert_eq!(roads(APART, "").get("closest"), None);
}

#[test]
fn all_solutions_are_listed_and_counted() {
    let report = trace(&with_search(TEXTBOOK, "algorithm = 'bfs'\nsolutions = 'all'"));
    assert_eq!(report["counts"]["solutions"], 2);
    assert_eq!(words(&report["solutions"][0]["path"]), "S A D G");
    assert_eq!(words(&report["solutions"][1]["path"]), "S A D F G");
    assert_eq!(report["solutions"][1]["cost"], 4);
}

#[test]
fn numbers_are_exact() {
    let cost = |first, second| {
        let edges = format!("goal = 'G'\nedges = [['S','A',{first}], ['A','G',{second}]]");
        let spec = parse(&format!("domain = 'roads'\n[problem]\n{edges}")).unwrap();
        let (instance, searches) = load(&spec).unwrap();
        let report = instance.solve(&searches[0]).unwrap();
        (serde_json::to_string(&report).unwrap(), report.warnings.len())
    };
    for (first, second, sum, warnings) in [
        ("0.1", "0.7", "0.8", 0),
        ("1_000.5", "5e-1", "1001", 0),
        ("9000000000000.000001", "0.000002", "9000000000000.000003", 0),
        ("0.3333333", "0.6666666", "1", 1),
    ] {
        let (json, found) = cost(first, second);
        assert!(json.contains(&format!("\"cost\":{sum},")), "{json}");
        assert_eq!(found, warnings);
    }
}

#[test]
fn an_infinite_heuristic_is_a_string() {
    let report = roads("goal = 'A'\nedges = [['S','A',1]]\nheuristic.S = inf", "");
    assert_eq!(report["steps"][0]["h"], "inf");
}

#[test]
fn a_problem_known_to_be_unsolvable_is_searched_only_for_a_trace() {
    let spec = parse(&format!("{}known_unsolvable = true", TEXTBOOK.replace("l = \"G", "l = \"Z")));
    let (instance, searches) = load(&spec.unwrap()).unwrap();
    let (quick, traced) = (instance.solve(&searches[0]), instance.trace(&searches[0], 1));
    let outline = |it: search_spec::Report| (it.status.name(), it.counts.visited, it.warnings);
    let warning = format!(
        "the spec says so. So {} was not run; a trace runs it anyway",
        searches[0].algorithm()
    );
    assert_eq!(outline(quick.unwrap()), ("no-solution", 0, vec![warning]));
    assert_eq!(outline(traced.unwrap()).1, 8);
}

#[test]
fn a_game_s_report_has_its_value_its_line_and_what_was_pruned() {
    let report = trace(GAME);
    assert_eq!(report["value"], 3);
    assert_eq!(words(&report["path"]), "r r1 r11");
    assert_eq!(report["counts"], json!({"visited": 11, "leaves": 7}));
    assert_eq!(words(&report["leaves"]), "r11 r12 r13 r21 r31 r32 r33");
    assert_eq!(words(&report["pruned"]), "r22 r23");
    let second = ["state", "alpha", "beta", "value"].map(|key| report["steps"][5][key].clone());
    assert_eq!(second, [json!("r2"), json!(3), json!("inf"), json!(2)]);
}

#[test]
fn a_batch_is_reported_in_order_and_checked_against_its_known_costs() {
    let spec = parse("domain = 'targets'\n[problem]\nclaims = [[3, 3], [1, 2], [2, 2]]").unwrap();
    let (batch, searches) = load(&spec).unwrap();
    let mut answers = Vec::new();
    let each = |report: search_spec::Report| {
        answers.push(format!("{}: {}", report.query.unwrap(), report.cost.unwrap()));
        ControlFlow::Continue(())
    };
    batch.run_each(&searches[0], &Keep::COST, each).unwrap();
    assert_eq!(answers, ["to 3: 3", "to 1: 1", "to 2: 2"]);
    let verdicts = batch.check(&searches[0]).unwrap();
    assert!(verdicts.iter().map(|it| it.difference.is_none()).eq([true, false, true]));
    assert!(batch.trace(&searches[0], 1).unwrap_err().message().contains("a set of 3"));
}
