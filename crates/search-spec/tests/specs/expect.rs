//! `expect` passes what is right, and shows the first thing that is not.

use search_spec::Verdict;

use crate::{ENDLESS, GAME, TEXTBOOK, assert_error, load, parse, with_search};

fn verdicts(problem: &str, keys: &str, expect: &str) -> Vec<Verdict> {
    let text = with_search(problem, &format!("{keys}\n[search.expect]\n{expect}"));
    let (instance, searches) = load(&parse(&text).unwrap()).unwrap();
    instance.check(&searches[0]).unwrap()
}

fn difference(problem: &str, keys: &str, expect: &str) -> Option<String> {
    verdicts(problem, keys, expect)[0].difference.as_ref().map(ToString::to_string)
}

fn in_dfs(expect: &str) -> Option<String> {
    difference(TEXTBOOK, "algorithm = 'dfs'", expect)
}

#[test]
fn every_key_of_a_report_can_be_expected() {
    for expect in [
        "status = 'Solved'\nalgorithm = 'depth-first'\ncost = 3.0\nlength = 3",
        "path = ['S', 'A', 'D', 'G']\nactions = ['to A', '...']\nwarnings = []",
        "visited = ['S', 'B', 'E', 'A', 'D', 'F', 'G']\nexpanded = ['S', 'B', '…']",
        "Counts = { expanded = 6, max-open = 3 }\nconventions = { ties = ['LIFO'] }",
        "open = [['S'], ['B', '...'], '...']\nclosed = [[], ['S'], '...']",
        "added = [['A', 'B'], ['E'], [], ['C', 'D'], ['G', 'F'], [], []]",
        "steps = [{ state = 'S', children = [{ fate = 'added' }, '...'] }, { g = 1 }, '...']",
    ] {
        assert_eq!(in_dfs(expect), None);
    }
    let game =
        "value = 3\npruned = ['r22', 'r23']\nsteps = [{ alpha = -inf, beta = 'inf' }, '...']";
    assert_eq!(difference(GAME, "", game), None);
}

#[test]
fn the_first_difference_is_named() {
    for (expect, shown) in [
        ("cost = 3.000001", "cost: expected 3.000001, got 3"),
        ("counts.expanded = 7", "counts.expanded: expected 7, got 6"),
        ("visited = ['S', 'A', '...']", r#"visited, item 2: expected "A", got "B""#),
        ("visited = ['s', '...']", r#"visited, item 1: expected "s", got "S""#),
        ("visited = ['S', 'B']", r#"visited, item 3: expected the end of the list, got "E""#),
        ("expanded = []", r#"expanded, item 1: expected the end of the list, got "S""#),
        ("path = ['S','A','D','G','H']", r#"path, item 5: expected "H", got the end of the list"#),
        ("open = [['S'], ['A', 'B']]", r#"open, item 2: expected ["A", "B"], got ["B", "A"]"#),
        ("added = [['A', 'B']]", r#"added, item 2: expected the end of the list, got ["E"]"#),
        ("steps = [{ g = 1 }, '...']", "steps, item 1.g: expected 1, got 0"),
        ("cost = 4\nstatus = 'cutoff'", r#"status: expected "cutoff", got "solved""#),
        ("value = 3", "value: expected 3, got nothing (the status is solved)"),
    ] {
        assert_eq!(in_dfs(expect).as_deref(), Some(shown));
    }
    let wrong = &verdicts(TEXTBOOK, "", "length = 3\ncost = 4")[0];
    assert_eq!(wrong.difference.as_ref().unwrap().place.as_deref(), Some("spec.toml:10"));
}

#[test]
fn the_whole_run_is_compared_however_long() {
    let visited = |count| format!("visited = {:?}", (0..count).collect::<Vec<_>>());
    let keys = "algorithm = 'bfs'\nmax_visits = 500";
    assert_eq!(difference(ENDLESS, keys, &visited(500)), None);
    assert!(difference(ENDLESS, keys, &visited(499)).unwrap().contains("item 500"));
    let added = (1..500).map(|n| format!("[{}]", n + 2)).collect::<Vec<_>>().join(",");
    assert_eq!(difference(ENDLESS, keys, &format!("added = [[1, 2], {added}]")), None);
}

#[test]
fn a_typed_label_may_differ_in_width_and_spaces() {
    let problem = "domain = 'roads'\n[problem]\ngoal = '2 8/3'\nedges = [['S', '(3,1)', 1], ['(3,1)', '2 8/3', 1]]\n";
    assert_eq!(difference(problem, "", "path = ['Ｓ', '（3， 1）', '28/3']"), None);
}

#[test]
fn a_search_that_expects_nothing_has_no_verdict() {
    assert!(verdicts(ENDLESS, "", "").is_empty());
}

#[test]
fn what_could_never_match_is_an_error() {
    for (expect, marked, words) in [
        ("seconds = 1", "seconds", "cannot be expected"),
        ("visited = 7", "7", "counts = { visited"),
        ("path = 'S A D G'", "'S", "expected a list"),
        ("open = ['S']", "'S", "expected a list"),
        ("cost = 'three'", "'three", "expected a number"),
        ("path = [[0, 0], [0, 1]]", "[0, 0]", "\"(0,0)\""),
    ] {
        assert_error(&with_search(TEXTBOOK, &format!("expect.{expect}")), 7, marked, words);
    }
}
