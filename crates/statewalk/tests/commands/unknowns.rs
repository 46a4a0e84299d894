//! Questions with an unknown value: `compare --sweep`, the ranges of `audit`, and the weight of A*.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Run, run};

/// The way through A costs 2 + 3, and the way through B costs 4 + 4.
const TWO_WAYS: &str = "domain = 'graph'
[problem]
directed = true
start = 'S'
goal = 'G'
edges = [['S', 'A', 2], ['A', 'G', 3], ['S', 'B', 4], ['B', 'G', 4]]
heuristic = { S = 5, A = 3, B = 2 }
[search]
algorithm = 'astar'
ties = ['name']";

fn groups(done: &Run, keys: &[&str]) -> Value {
    assert_eq!(done.code, 0, "{}", done.err);
    let group = |line: &Value| {
        ["from", "to"].iter().chain(keys).map(|key| line[key].clone()).collect::<Value>()
    };
    done.json().iter().map(group).collect()
}

#[test]
fn a_sweep_groups_the_costs_of_an_edge_by_the_path() {
    // At 6 both ways cost 8, and the one that was found first is kept.
    let expected =
        json!([[1, 6, ["S", "A", "G"], null, [3, 8]], [7, 12, ["S", "B", "G"], 8, null]]);
    for key in ["edges.A.G", "edges.1.2"] {
        let done = run(&format!("compare - --sweep {key}=1..12 --format json"), TWO_WAYS);
        assert_eq!(groups(&done, &["path", "cost", "cost_range"]), expected);
    }
    run("compare - --sweep edges.A.G=1..12", TWO_WAYS)
        .prints(&["astar 1 6 solved S → A → G 3 to 8"]);
    let both = run("compare - --sweep edges.A.G=6..7 -a greedy,ucs --format json", TWO_WAYS);
    assert_eq!(
        groups(&both, &["algorithm"]),
        json!([[6, 7, "greedy"], [6, 6, "ucs"], [7, 7, "ucs"]])
    );
}

#[test]
fn a_sweep_can_group_by_the_order_of_visits() {
    // A has f = 5. B has f = 4 + h, and at h = 1 it loses the tie with A but wins that with G.
    let done = run("compare - --sweep heuristic.B=0..9 --by visited --format json", TWO_WAYS);
    let expected = json!([
        [0, 0, ["S", "B", "A", "G"]],
        [1, 1, ["S", "A", "B", "G"]],
        [2, 9, ["S", "A", "G"]]
    ]);
    assert_eq!(groups(&done, &["visited"]), expected);
}

#[test]
fn a_sweep_finds_the_values_of_a_leaf_that_prune_a_branch() {
    // The first branch is worth 3, so the second is cut off after a leaf of at most 3.
    let tree = "domain = 'game-tree'\nproblem.tree = [[3, 12], [0, 4]]";
    let done = run("compare - --sweep tree.1.0=-2..8 --format json", tree);
    assert_eq!(groups(&done, &["pruned", "value"]), json!([[-2, 3, ["2.2"], 3], [4, 8, [], 4]]));
}

#[test]
fn a_wrong_sweep_is_refused() {
    for (flags, words) in [
        ("heuristic.B", "KEY=FROM..TO"),
        ("heuristic.B=5..1", "lower number first"),
        ("heuristic.B=0..0.5", "whole numbers"),
        ("heuristic.B=-9223372036854775808..9223372036854775807", "at most"),
        ("heuristic.Z=0..1", "no node `Z`"),
        ("edges.G.A=0..1", "0 edges from `G` to `A`"),
        ("heuristic.B=0..1 --by pruned", "cannot compare `pruned`"),
    ] {
        run(&format!("compare - --sweep {flags}"), TWO_WAYS).is_refused_with(&[words]);
    }
}

#[test]
fn the_ranges_are_the_values_that_the_audit_then_accepts() {
    let problem = "--set heuristic={S=9,A=1,B=2} --set edges=[['S','A',2],['A','G',3],['S','B',4],\
                   ['B','G',4],['B','A',1],['A','A',0],['B','D',1]]";
    let audit = |more: &str| {
        run(&format!("audit - --format json {problem} {more}"), TWO_WAYS).json().remove(0)
    };
    let ranges = audit("")["ranges"].as_array().unwrap().clone();
    assert_eq!(
        ranges.iter().map(|it| it["state"].as_str().unwrap()).collect_vec(),
        ["S", "A", "B", "G", "D"]
    );
    for (range, h) in ranges.iter().cartesian_product(0..=8) {
        let state = range["state"].as_str().unwrap();
        let found = audit(&format!("--set heuristic.{state}={h}"));
        for (key, faults) in [("admissible", "overestimates"), ("consistent", "inconsistencies")] {
            let [low, high] = [0, 1].map(|end| range[key][end].as_i64().unwrap_or(i64::MAX));
            let is_named = found[faults].to_string().contains(&format!("\"{state}\""));
            assert_eq!((low..=high).contains(&h), !is_named, "{key}: h({state}) = {h}");
        }
    }
    run(&format!("audit - --ranges {problem}"), TWO_WAYS)
        .prints(&["A 1 0 to 3 no value", "D 0 0 to ∞ 1 to ∞"]);
}

#[test]
fn explain_finds_a_weight_that_gives_the_run() {
    // B comes before A if 4 + 2w < 2 + 3w, so w > 2. Then A comes before G if 2 + 3w < 8.9, so w < 2.3.
    let spec = TWO_WAYS.replace("'G', 4", "'G', 4.9").replace("'name'", "'g'");
    for claim in ["--visited SBAG", "--expanded SBA --path SAG"] {
        let done = run(&format!("explain - -a astar {claim} --format json"), &spec);
        let found = &done.json()[0]["matches"][0];
        assert_eq!((done.code, &found["changes"]), (0, &json!({ "weight": 2.1 })), "{}", done.out);
    }
    let greedy =
        run("explain - --visited SBG -a astar,greedy --format json", &spec).json().remove(0);
    assert!(greedy["matches"].as_array().unwrap().iter().all(|it| it["algorithm"] == "greedy"));
    assert!(greedy["weighted"]["changes"]["weight"].as_f64() > Some(2.0), "{greedy}");
}

#[test]
fn every_weighted_run_in_romania_is_explained_by_settings_that_repeat_it() {
    let spec = "problems/romania/astar.toml --set start=Timisoara";
    let visited = |flags: &str| {
        run(&format!("trace {spec} {flags} --format json"), "").json()[0]["visited"].clone()
    };
    for weight in ["0.4", "1.13", "1.5", "3"] {
        let order = visited(&format!("--weight {weight}"));
        let typed = order
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_str().unwrap().replace(' ', ""))
            .join(",");
        let found = run(&format!("explain {spec} -a astar --visited {typed} --format json"), "")
            .json()
            .remove(0);
        let changes = found["matches"][0]["changes"].as_object().expect(weight);
        let flags = changes.iter().map(|(key, it)| format!("--{key} {it}")).join(" ");
        assert_eq!(visited(&flags), order, "{weight}: {flags}");
    }
}
