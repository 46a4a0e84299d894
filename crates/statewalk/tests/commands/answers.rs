//! `check --answers`.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{GRAPH, Run, root, run, run_among};

const EXERCISE: &str = "check problems/classroom/exercise.toml";

fn mark(sheet: impl AsRef<[u8]>) -> Run {
    run(&format!("{EXERCISE} --answers - --format json"), sheet)
}

fn brief(done: &Run) -> Vec<Value> {
    let row = |it: Value| {
        let has_match = it["matches"] != json!([]);
        json!([
            it["student"],
            it["passed"],
            it["key"],
            it["step"],
            it["given"],
            it["expected"],
            has_match
        ])
    };
    done.json().into_iter().map(row).collect()
}

#[test]
fn each_answer_is_right_or_right_otherwise_or_wrong_from_a_step() {
    let done = mark(std::fs::read(root().join("problems/classroom/answers.csv")).unwrap());
    assert_eq!(done.code, 1);
    let expected = [
        json!(["s01", true, null, null, null, null, true]),
        json!(["s02", true, null, null, null, null, true]),
        json!(["s03", false, "visited", 2, "B", "A", true]),
        json!(["s04", false, "visited", 4, "D", "C", false]),
        json!(["s05", false, "cost", null, "10", "9", false]),
        json!(["s06", false, "visited", 2, "B", "A", false]),
        json!(["s07", false, null, null, null, null, false]),
    ];
    assert_eq!(brief(&done), expected);
    assert!(done.json()[5]["other_algorithms"].as_array().unwrap().contains(&json!("greedy")));
    assert!(done.json()[6]["error"].as_str().unwrap().contains("`nine` is not a number"));
}

#[test]
fn a_sheet_is_read_as_spreadsheets_and_people_write_it() {
    let utf16 = "\u{feff}student\tpath\tcost\r\n北\tS, A, D, E, G\t9\r\n".encode_utf16();
    let sheets = [
        "student,path,cost\n北,\"S, A, D, E, G\",9".into(),
        "\u{feff}Student, Path, Cost\r\n\r\n北, \"S, A, D, E, G\", 9.0\r\n,,\r\n".into(),
        "Homework 2;;\nSTUDENT;Cost;Path\n北;9,0;S, A, D, E, G\n".into(),
        "student,path,cost,\n北,\"S\nA\nD\nE\nG\",9,\n".into(),
        utf16.flat_map(u16::to_le_bytes).collect_vec(),
    ];
    for sheet in sheets {
        let done = mark(&sheet);
        assert_eq!((done.code, &done.json()[0]["student"]), (0, &json!("北")), "{done:?}");
    }
}

#[test]
fn an_unreadable_row_does_not_cost_the_rows_below_it() {
    let done = mark(
        "student,path\ns01,\"S, A\ns02,\"S, A, D, E, G\"\ns03,S,A,D\ns04,(S\ns05,\ns06,SADEG\n",
    );
    let rows = done.json();
    let seen = rows.iter().map(|it| json!([it["line"], it["passed"], it.get("error").is_some()]));
    let expected = json!([
        [2, false, true],
        [3, true, false],
        [4, false, true],
        [5, false, true],
        [6, false, false],
        [7, true, false]
    ]);
    assert_eq!(seen.collect::<Value>(), expected);
    assert_eq!(rows[0]["student"], "s01");
}

#[test]
fn counts_and_the_lists_of_each_step_can_be_marked() {
    let spec = format!("{GRAPH}[search]\nalgorithm = 'dfs'\npreset = 'open-closed'");
    let sheet = "student,added,expanded,generated,status,note\n\
                 s01,[A B] [E] [] [C D] [G F] [] [],6,9,Solved,late\n\
                 s02,A B; E; ; C D B; ...,6,9,solved,\n\
                 s03,A B; ...,70,9,solved,\n";
    let files = [("spec.toml", spec.as_str()), ("a.csv", sheet)];
    let done = run_among(&files, "check spec.toml --answers a.csv --format json");
    let expected = [
        json!(["s01", true, null, null, null, null, true]),
        json!(["s02", false, "added", 4, "[C, D, B]", "[C, D]", true]),
        json!(["s03", false, "counts.expanded", null, "70", "6", false]),
    ];
    assert_eq!(brief(&done), expected);
    assert!(done.err.contains("the column `note` is not a key of a report"));
}

#[test]
fn the_marks_are_a_sheet_in_which_no_name_is_a_formula() {
    let done = run(&format!("{EXERCISE} --answers - --format csv"), "student,cost\n=1+1,9\n");
    assert_eq!(
        done.out,
        "student,passed,key,step,given,expected,matches,mark,why\n'=1+1,true,,,,,,right,\n"
    );
}

#[test]
fn a_sheet_with_nothing_to_mark_is_refused() {
    mark("name,cost\ns01,9\n").is_refused_with(&["no header row with `student`"]);
    mark("student,answer\ns01,9\n").is_refused_with(&["no column holds answers", "visited"]);
    mark("student,cost\n").is_refused_with(&["no answers below the header"]);
    run("check problems/mazes/maze.toml --answers -", "student,cost\ns01,9")
        .is_refused_with(&["marking needs one search", "--algorithm"]);
}

#[test]
fn a_search_that_its_max_visits_ends_is_marked_as_far_as_it_goes() {
    let sheet = "student,visited\ns01,S A B C\ns02,S A B\n";
    let done = run(&format!("{EXERCISE} --answers - --max-visits 3 --format json"), sheet);
    let expected = [
        json!(["s01", false, "visited", 4, "C", null, false]),
        json!(["s02", true, null, null, null, null, true]),
    ];
    assert_eq!(brief(&done), expected);
}
