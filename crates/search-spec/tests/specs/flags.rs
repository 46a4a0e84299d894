//! Flags laid over a spec.

use search_spec::{Error, Spec};
use serde_json::{Value as Json, json};

use crate::{TEXTBOOK, load, parse, trace_of, words};

fn two_searches() -> Spec {
    let searches = "[[search]]\nalgorithm = 'dfs'\nties = ['fifo']\n[[search]]\nalgorithm = 'bfs'";
    parse(&format!("{TEXTBOOK}{searches}")).unwrap()
}

fn after_set(assignments: &[&str]) -> Result<Json, Error> {
    let mut spec = parse(&TEXTBOOK.replace("goal", "Goal"))?;
    assignments.iter().try_for_each(|assignment| spec.set(assignment))?;
    trace_of(&spec)
}

#[test]
fn an_algorithm_replaces_the_searches_with_one_new_one() {
    let mut spec = two_searches();
    spec.override_searches([("depth-limit", "3"), ("algorithm", "dfs")]);
    assert_eq!(load(&spec).unwrap().1.len(), 1);
    let conventions = &trace_of(&spec).unwrap()["conventions"];
    assert_eq!((&conventions["ties"], &conventions["depth_limit"]), (&json!(["lifo"]), &json!(3)));
}

#[test]
fn other_flags_override_each_search() {
    for ties in ["h,lifo", "H, lifo", "[h,lifo]", "['h', 'lifo']"] {
        let mut spec = two_searches();
        spec.override_searches([("ties", ties), ("max_memory", "1.5kB")]);
        let (_, searches) = load(&spec).unwrap();
        assert_eq!(searches.len(), 2);
        for search in searches {
            let ties = search.in_force().unwrap().ties.unwrap();
            assert_eq!(ties, [search_core::Tie::H, search_core::Tie::Lifo]);
            assert_eq!(search.limits().max_memory, Some(1500));
        }
    }
}

#[test]
fn set_takes_toml_or_else_a_string_and_follows_dots() {
    assert_eq!(words(&after_set(&["start=A", "goal = \"F\""]).unwrap()["path"]), "A D F");
    assert_eq!(after_set(&["edges.6.2=0.5"]).unwrap()["cost"], 2.5);
    assert_eq!(after_set(&["heuristic.S=2"]).unwrap()["steps"][0]["h"], 2);
    let renamed =
        after_set(&["edges=[['a.b', 7, 1]]", "start=a.b", "goal=7", "heuristic.\"a.b\"=1"]);
    assert_eq!(words(&renamed.unwrap()["path"]), "a.b 7");
}

#[test]
fn an_error_in_a_flag_shows_the_flag() {
    let mut spec = two_searches();
    spec.override_searches([("beam_width", "2")]);
    assert!(load(&spec).unwrap_err().to_string().contains("--beam-width 2"));
    for (assignment, words) in [
        ("start", "KEY=VALUE"),
        ("=A", "KEY=VALUE"),
        ("strat=A", "did you mean `start`?"),
        ("start=Z", "no node `Z`"),
        ("edges.9.2=1", "9 items"),
        ("start.x=1", "has no keys"),
    ] {
        let shown = after_set(&[assignment]).unwrap_err().to_string();
        assert!(shown.contains(&format!("--set {assignment}")) && shown.contains(words), "{shown}");
    }
}
