//! `check --answers` with points: parts, partial credit, other conventions and variants.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Run, run_among};

/// By hand, ucs visits S A B C G and finds S A C G at cost 5. A and B tie at g = 1. Breadth-first
/// search visits S A B C G too, and finds S B G at cost 9.
const PROBLEM: &str = "domain = 'graph'
[problem]
directed = true
start = 'S'
goal = 'G'
edges = [['S', 'A', 1], ['S', 'B', 1], ['A', 'C', 2], ['B', 'G', 8], ['C', 'G', 2]]
";

const PARTS: &str = "[[search]]
name = 'a'
algorithm = 'ucs'
points = { visited = 4, path = 1, cost = 1 }
[[search]]
name = 'b'
algorithm = 'bfs'
points = { path = 2 }
";

const MARKING: &str = "[marking]\npartial = true\nother_convention = 0.5\n";

fn mark(keys: &str, sheet: &str, flags: &str) -> Run {
    let spec = format!("{PROBLEM}{keys}");
    run_among(
        &[("x.toml", &spec), ("a.csv", sheet)],
        &format!("check x.toml --answers a.csv {flags}"),
    )
}

fn column(done: &Run, key: &str) -> Value {
    assert!(done.code < 2, "{}", done.err);
    done.json().iter().map(|row| row[key].clone()).collect()
}

const CLASS: &str = "student,a.visited,a.path,a.cost,b.path
right,S A B C G,S A C G,5,S B G
short,S A B,S A C G,5,S B G
long,S A B C G A B C,S A C G,5,S B G
lifo,S B A C G,S A C G,5,S B G
lifo and sum,S B A C G,S A C G,6,S B G
path,S A B C G,S B G,9,S A C G
word,S A B C G,S A C G,five,S B G
blank,,,,
too many cells,S,A,B,C,G
";

#[test]
fn points_are_all_or_nothing_unless_the_spec_says_otherwise() {
    let done = mark(PARTS, CLASS, "--format json");
    assert_eq!(column(&done, "points"), json!([8, 4, 4, 4, 3, 4, 7, 0, 0]));
    assert_eq!(column(&done, "max_points"), json!(vec![8; 9]));
    assert_eq!(column(&done, "passed"), json!([[true].as_slice(), &[false; 8]].concat()));
}

#[test]
fn a_wrong_list_earns_its_right_start_and_another_convention_its_share() {
    let done = mark(&format!("{PARTS}{MARKING}"), CLASS, "--format json");
    // short: 4 × 3/5. long: 4 × 5/8. lifo: half of 4, which is more than 4 × 1/5. path: S B G is
    // what ucs gives, with the same visits, if it keeps the first path to G. So that path and its
    // cost earn half, and b.path earns 2 × 1/4.
    assert_eq!(column(&done, "points"), json!([8, 6.4, 6.5, 6, 5, 5.5, 7, 0, 0]));
    let answers = done.json()[4]["answers"].as_array().unwrap().clone();
    let marks =
        answers.iter().map(|it| json!([it["name"], it["mark"], it["feedback"].is_string()]));
    let expected = json!([
        ["a.visited", "other convention", true],
        ["a.path", "right", false],
        ["a.cost", "wrong", true],
        ["b.path", "right", false]
    ]);
    assert_eq!(marks.collect::<Value>(), expected);
}

#[test]
fn the_text_has_a_line_for_each_wrong_answer_and_the_common_mistakes() {
    let done = mark(PARTS, CLASS, "");
    done.prints(&[
        "The most common mistakes",
        "1 a.cost is another value than the search finds",
        "1 a.cost no answer",
        "blank 0 8 a.visited (0 of 4): there is no answer",
        "1 passed, 8 failed",
    ]);
    assert!(done.out.contains("a.cost (0 of 1): you have 6, and the search has 5"), "{}", done.out);
}

#[test]
fn without_points_each_column_is_worth_one() {
    let searches = "[[search]]\nalgorithm = 'ucs'\n[[search]]\nalgorithm = 'bfs'";
    for header in
        ["1.path,1.cost,2.cost", "ucs.path,UCS cost,(2) cost", "Route of UCS,1.Total cost,bfs_cost"]
    {
        let done = mark(searches, &format!("student,{header}\nx,S A C G,5,5\n"), "--format json");
        let row = &done.json()[0];
        assert_eq!(
            json!([row["points"], row["max_points"], row["search"]]),
            json!([2, 3, "2"]),
            "{header}"
        );
    }
}

#[test]
fn a_column_or_points_without_the_other_are_reported() {
    let done = mark(PARTS, "student,visited,b.path,b.cost\nx,S A B C G,S B G,9\n", "--format json");
    assert_eq!([column(&done, "points"), column(&done, "max_points")], [json!([6]), json!([8])]);
    assert!(done.err.contains("asks for `a.cost`") && done.err.contains("`b.cost` is not in"));
    let chosen = mark(PARTS, CLASS, "--search b --format json");
    assert_eq!(column(&chosen, "points"), json!([2, 2, 2, 2, 2, 0, 2, 0, 0]));

    mark(PARTS, "student,c.path\nx,S\n", "").is_refused_with(&["`c.path`", "one search"]);
    mark(PARTS, "student,path\nx,S\n", "").is_refused_with(&["`a.path`", "--search"]);
    mark(PARTS, "student,a.path,1.path\nx,S,S\n", "").is_refused_with(&["both look like"]);
}

#[test]
fn a_set_earns_points_for_its_right_items_in_any_order() {
    // After 4, the first leaf of each later branch cuts off the rest: 2.2, 2.3 and 3.2.
    let spec = "domain = 'game-tree'\nproblem.tree = [[4, 6], [3, 8, 1], [2, 9]]
        marking.partial = true\nsearch.points = { pruned = 6 }";
    let sheet = "student,pruned\na,3.2 2.2\nb,1.2 2.2 2.3 3.2\nc,none\n";
    let done = run_among(
        &[("x.toml", spec), ("a.csv", sheet)],
        "check x.toml --answers a.csv --format json",
    );
    assert_eq!(column(&done, "points"), json!([4, 4.5, 0]));
}

#[test]
fn each_row_is_marked_against_its_variant() {
    let spec = format!("{PROBLEM}[search]\nalgorithm = 'ucs'\npoints.cost = 3");
    let other = spec.replace("'G', 8", "'G', 1");
    let mark = |sheet: &str| {
        let files = [("e/01.toml", spec.as_str()), ("e/02.toml", &other), ("a.csv", sheet)];
        run_among(&files, "check e --answers a.csv --format csv")
    };
    let done = mark("Variant,student,cost\n01,a,5\n2,b,2\n02.toml,=c,5\n7,d,5\n");
    let starts = done.out.lines().map(|line| line.split(',').take(6).join(","));
    let expected = [
        "student,variant,points,max_points,passed,mark",
        "a,01,3,3,true,right",
        "b,02,3,3,true,right",
        "'=c,02,0,3,false,wrong",
        "d,,0,3,false,unreadable",
    ];
    assert_eq!(starts.collect_vec(), expected);
    assert!(done.err.contains("there is no variant `7`"), "{}", done.err);
    mark("student,cost\na,5\n").is_refused_with(&["a column called `variant`"]);
}

#[test]
fn wrong_keys_are_refused_where_they_are() {
    for (keys, words) in [
        ("[search]\npoints = 5", "say what is asked"),
        ("[search]\npoints = {}", "is empty"),
        ("[search]\npoints = { pth = 1 }", "did you mean `path`"),
        ("[search]\npoints = { value = 1 }", "unknown key `value`"),
        ("[search]\npoints = { path = -1 }", "between 0 and"),
        ("[search]\npoints = { generated = 1, counts.generated = 1 }", "twice"),
        ("[search]\npartial = true", "under `[marking]`"),
        ("[marking]\nother_convention = 2", "between 0 and 1"),
        ("[marking]\npartal = true", "did you mean `partial`"),
    ] {
        mark(keys, CLASS, "").is_refused_with(&[words, "x.toml:8"]);
    }
}
