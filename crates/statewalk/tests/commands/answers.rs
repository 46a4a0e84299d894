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
                 s02,A B; E; ; C D B; G F; ;,6,9,solved,\n\
                 s03,A B; E; ; C D; G F; ;,70,9,solved,\n";
    let files = [("spec.toml", spec.as_str()), ("a.csv", sheet)];
    let done = run_among(&files, "check spec.toml --answers a.csv --format json");
    let expected = [
        json!(["s01", true, null, null, null, null, true]),
        json!(["s02", false, "added", 4, "[C, D, B]", "[C, D]", false]),
        json!(["s03", false, "counts.expanded", null, "70", "6", false]),
    ];
    assert_eq!(brief(&done), expected);
    assert!(done.err.contains("these columns are not marked: `note`"));
}

#[test]
fn the_marks_are_a_sheet_in_which_no_name_is_a_formula() {
    let done = run(&format!("{EXERCISE} --answers - --format csv"), "student,cost\n=1+1,9\n");
    assert_eq!(
        done.out,
        "student,passed,key,step,given,expected,matches,mark,why,points,max_points\n\
         '=1+1,true,,,,,,right,,1,1\n"
    );
}

#[test]
fn a_sheet_with_nothing_to_mark_is_refused() {
    mark("s01,9\ns02,9\n").is_refused_with(&["no header row"]);
    mark("cost\n9\n").is_refused_with(&["no column says who answered"]);
    mark("student,room\ns01,9\n").is_refused_with(&["no column holds answers", "visited"]);
    mark("student,cost\n").is_refused_with(&["no answers below the header"]);
    run("check problems/mazes/maze.toml --answers -", "student,cost\ns01,9").is_refused_with(&[
        "marking needs one search",
        "--search",
        "--algorithm",
    ]);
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

/// The order and the path of the exercise. The path costs 9.
const ORDER: &str = "S A B C D E G";
const PATH: &str = "S A D E G";

/// The root is worth 4, so the first leaf of each later branch cuts off the rest: y2, y3 and z2.
const GAME: &str = "domain = 'game-tree'\n[problem]\nroot = 'r'\n\
    children = { r = ['x', 'y', 'z'], x = ['x1', 'x2'], y = ['y1', 'y2', 'y3'], z = ['z1', 'z2'] }\n\
    values = { x1 = 4, x2 = 6, y1 = 3, y2 = 8, y3 = 1, z1 = -2, z2 = 9 }";

fn mark_with(spec: &str, sheet: &str, flags: &str) -> Run {
    let arguments = format!("check spec.toml --answers a.csv --format json {flags}");
    run_among(&[("spec.toml", spec), ("a.csv", sheet)], &arguments)
}

fn column(done: &Run, key: &str) -> Value {
    done.json().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn dots_are_no_answer() {
    let done = mark(format!("student,visited\na,...\nb,S A …\nc,{ORDER} ...\nd,{ORDER}\n"));
    assert_eq!(column(&done, "passed"), json!([false, false, false, true]));
    assert_eq!(column(&done, "step"), json!([1, 3, 8, null]));
    assert!(done.json()[1]["matches"] == json!([]) && done.out.contains("breaks off"));
    for cell in ["open\na,[S] ...", "visited_set\na,S ...", "path\na,S ..."] {
        assert_eq!(mark(format!("student,{cell}\n")).code, 1, "{cell}");
    }
    let nothing_pruned = mark_with(GAME, "student,pruned\na,...\nb,....\nc,none\n", "-a minimax");
    assert_eq!(column(&nothing_pruned, "passed"), json!([false, false, true]));
}

#[test]
fn what_is_pruned_is_a_set() {
    let sheet = "student,pruned\na,z2 y3 y2\nb,{y3 y2 y3 z2}\nc,z2\nd,y2 y3 z1 z2\ne,none\n";
    let done = mark_with(GAME, sheet, "");
    assert_eq!(column(&done, "passed"), json!([true, true, false, false, false]));
    assert_eq!(column(&done, "expected"), json!([null, null, "y2", null, "y2"]));
    assert_eq!(column(&done, "given"), json!([null, null, null, "z1", null]));
}

#[test]
fn the_algorithm_flag_chooses_the_specs_own_search() {
    // Reversed children give S, B, A; the defaults give S, A, B.
    let own = "algorithm = 'bfs'\nchildren = 'reversed'\nmax_visits = 3";
    let spec = format!("{GRAPH}[[search]]\nalgorithm = 'dfs'\n[[search]]\nname = 'b'\n{own}");
    let sheet = "student,visited\na,S B A\nb,S A B\n";
    for flags in ["-a bfs", "-a breadth-first --max-seconds 50", "--search b", "--search 2 -a bfs"]
    {
        assert_eq!(
            column(&mark_with(&spec, sheet, flags), "passed"),
            json!([true, false]),
            "{flags}"
        );
    }
    let listed = mark_with(&spec, sheet, "-a bfs --children listed");
    assert_eq!(column(&listed, "passed"), json!([false, true]));
    assert!(mark_with(&spec, sheet, "-a ucs").err.contains("the spec has no ucs search"));
    mark_with(&spec, sheet, "--search 1 -a bfs").is_refused_with(&["does not use bfs"]);
    mark_with(&format!("{spec}\n[[search]]\n{own}"), sheet, "-a bfs")
        .is_refused_with(&["--search"]);
    mark_with(GAME, "student,value\na,4", "-a astar").is_refused_with(&["astar does not apply"]);
}

#[test]
fn a_header_may_describe_its_key() {
    let cases: [(&str, &str, &str, &[&str]); 7] = [
        (
            "visited",
            ORDER,
            "S G",
            &[
                "Order of visits",
                "Order",
                "Nodes explored",
                "A* traversal",
                "Find a path to G. In which order does A* visit the nodes?",
            ],
        ),
        ("visited_set", "G E D C B A", "S A", &["Visited nodes (any order)"]),
        ("expanded", "S A B C D E", "S", &["Expansion order", "Q1: Nodes expanded"]),
        ("path", PATH, "S G", &["Final path", "Route (2 points)", "What is the lowest-cost path?"]),
        ("cost", "9", "8", &["Total cost", "PathCost", "What is the cost of the path found? *"]),
        ("length", "4", "5", &["Path length", "Number of moves"]),
        (
            "counts.expanded",
            "6",
            "7",
            &["How many nodes are expanded to find the lowest cost path?"],
        ),
    ];
    for (key, right, wrong, headers) in cases {
        for header in headers {
            let done = mark(format!("student,{header}\na,{right}\nb,{wrong}\n"));
            assert_eq!(column(&done, "key"), json!([null, key]), "{header}: {}", done.err);
            assert!(done.err.contains(&format!("`{header}` is marked as `{key}`")), "{}", done.err);
        }
    }
    let sheet = "Name,Value of the root,Which leaves are pruned?,Leaves visited\na,4,y2 y3 z2,x1 x2 y1 z1\n";
    let done = mark_with(GAME, sheet, "");
    assert_eq!((done.code, done.err.matches("is marked as").count()), (0, 3), "{done:?}");
}

#[test]
fn the_export_of_a_form_is_marked_as_it_is() {
    let sheets = [
        format!(
            "Timestamp,Email Address,Score,Full name,Path?,Path? [Score],Comments on the path\n\
                 9:00,a@b,1 / 2,Ada Lee,{PATH},0,easy\n"
        ),
        format!("Last name,First name,Status,Time taken,Path\nAda,Lee,Finished,4 mins,{PATH}\n"),
        format!("ID,Email,Name,Student ID,Points - Path,The path\n1,a@b,,Ada Lee,2,{PATH}\n"),
        format!("Path finding, student answers\n\nNombre;BFS path;A* path\nAda Lee;S B G;{PATH}\n"),
    ];
    for sheet in sheets {
        let done = mark(&sheet);
        assert_eq!((done.code, column(&done, "student")), (0, json!(["Ada Lee"])), "{done:?}");
    }
}

#[test]
fn a_column_that_looks_like_an_answer_is_never_left_out() {
    for (header, cell) in [
        ("Reihenfolge", ORDER),
        ("", ORDER),
        ("Q2", "9"),
        ("cots", "9"),
        ("Kosten", "9"),
        ("Nodes not visited", "A"),
    ] {
        mark(format!("student,path,{header}\na,{PATH},{cell}\n"))
            .is_refused_with(&["looks like an answer"]);
    }
    mark("student,Path length (cost)\na,9\n").is_refused_with(&["`cost` or `length`"]);
    mark(format!("student,First path,Second path\na,{PATH},{PATH}\n"))
        .is_refused_with(&["both look like `path`"]);
}

#[test]
fn rows_of_totals_are_no_students() {
    for footer in ["Total,,18", "Class average:,,9\nMax,,9", ",,18", "student,path,cost"] {
        let done = mark(format!("student,path,cost\nMax,{PATH},9\nSum,{PATH},9\n{footer}\n"));
        assert_eq!(column(&done, "student"), json!(["Max", "Sum"]), "{footer}");
        assert!(done.err.contains("line 4"), "{}", done.err);
    }
    assert_eq!(column(&mark("student,cost\nLi Sum,9\nMax,9\n"), "passed"), json!([true, true]));
}

#[test]
fn a_number_may_have_a_caption_a_sum_or_a_unit() {
    let done = mark(
        "student;cost\na;cost: 9\nb;2 + 7 = 9\nc;9 km\nd;９\ne;9 + 1 = 10\nf;9 or 10\ng;not 9\n",
    );
    assert_eq!(column(&done, "passed"), json!([true, true, true, true, false, false, false]));
}

#[test]
fn a_path_may_be_written_as_its_edges() {
    let done = mark(
        "student;path;visited_set\na;S->A, A->D, D->E, E->G;B C\nb;S->A, B->D, D->E, E->G;B C\n",
    );
    assert_eq!(column(&done, "passed"), json!([true, false]));
}

#[test]
fn the_cells_do_not_overrule_a_clear_header_or_make_an_answer_of_a_remark() {
    assert_eq!(
        column(&mark("student,cost,Order of visits\na,9,X Y Z\n"), "key"),
        json!(["visited"])
    );
    let done = mark(
        "Date,Team,Year,Is the path optimal?,Route,Final result\n,,,,-\n1 May,x,2,yes,SADEG,pass\n",
    );
    assert_eq!((done.code, column(&done, "student")), (0, json!(["x"])), "{done:?}");
}

#[test]
fn names_that_our_csv_marks_as_text_are_read_back() {
    let spec = "domain = 'graph'\n[problem]\nstart = '-1'\ngoal = '(1)'\nedges = [['-1', '(1)']]
        directed = true\n[search]\nalgorithm = 'bfs'";
    let traced = run_among(&[("a.toml", spec)], "trace a.toml --format csv --columns state");
    assert_eq!(traced.out, "state\n'-1\n'(1)\n");
    let files = [("a.toml", spec), ("class.csv", "student,path\nAda,\"'-1, (1)\"\n")];
    run_among(&files, "check a.toml --answers class.csv").prints(&["1 passed, 0 failed"]);
    let lost = "domain = 'game-tree'\n[problem]\ntree = [-inf, -inf]";
    let done = mark_with(lost, "student,value\na,'-inf\nb,-inf\nc,inf\n", "");
    assert_eq!(column(&done, "passed"), json!([true, true, false]));
}

/// Marks one column, in which the right cells must pass and the wrong ones must not.
#[track_caller]
fn has_verdicts(mark: impl Fn(&str) -> Run, header: &str, right: &[&str], wrong: &[&str]) {
    let cells = [right, wrong].concat();
    let rows = cells.iter().enumerate().map(|(at, cell)| format!("s{at},\"{cell}\"")).join("\n");
    let done = mark(&format!("student,{header}\n{rows}\n"));
    let marks = done.json();
    assert_eq!(marks.len(), cells.len(), "{done:?}");
    let passed = cells.iter().zip(&marks).filter(|(_, mark)| mark["passed"] == true);
    assert_eq!(passed.map(|(cell, _)| *cell).collect_vec(), right, "{header}");
}

fn exercise(sheet: &str) -> Run {
    mark(sheet)
}

fn game(sheet: &str) -> Run {
    mark_with(GAME, sheet, "")
}

#[test]
fn a_second_answer_is_no_note() {
    let right = ["S (Start), A(S), D(A), E(D), G (goal)", "S A(S-A) D(S-A-D) E G", "SADEG (g=9)"];
    let wrong = [
        "S,A,D,E,G (or S,A,C,G)",
        "S,A(or B),D,E,G",
        "S,A(B),D,E,G",
        "S,A(B?),D,E,G",
        "S,A,D,E,G (S,B,D,E,G)",
        "S-A-D-E-G [SAG]",
        "SACG = SADEG",
        "s a d e g (s b d e g)",
    ];
    has_verdicts(exercise, "path", &right, &wrong);
    has_verdicts(
        game,
        "pruned",
        &["y2 y3 z2 (by beta)"],
        &["y2, y3, z2 (and x2, z1)", "y2 y3 z2 (x2 too)"],
    );
    let right = ["9 = 2+2+2+3", "2 + 2 + 2 + 3", "9 (4 moves)", "9 (4+5)", "g(G) = 3*3 = 9"];
    has_verdicts(exercise, "cost", &right, &["9 (or 11)", "11 = 9", "9 = 11", "9 (11)", "9+2"]);
}

#[test]
fn a_number_is_a_count_only_in_a_column_of_counts() {
    has_verdicts(exercise, "visited", &[ORDER], &["7"]);
    has_verdicts(exercise, "visited", &["7", "7", ORDER], &["6"]);
}

#[test]
fn the_length_of_a_path_may_be_its_cost() {
    has_verdicts(exercise, "Path length (km)", &["9"], &["4"]);
    has_verdicts(exercise, "Total length", &["9 km"], &["4"]);
    has_verdicts(exercise, "Length of the shortest path", &["9", "9", "9"], &["4", "11"]);
    has_verdicts(exercise, "Path length", &["4", "4", "4"], &["9"]);
    has_verdicts(exercise, "Path length in moves", &["4"], &["9", "9", "9"]);
    has_verdicts(exercise, "length", &["4"], &["9", "9", "9"]);
    mark("student,Total length\na,9\nb,4\n").is_refused_with(&["`Total length`", "`cost` or"]);
    assert_eq!(mark("student,cost,Path length\na,9,9\n").code, 1);
}

#[test]
fn a_cost_after_a_path_is_checked() {
    let right = ["S A D E G (9)", "S-A-D-E-G (cost 9)", "SADEG = 9", "S,A,D,E,G [9 km]"];
    let wrong = ["S A D E G (12)", "SADEG = 8", "S,A,D,E,G with cost 4", "S A C G (9)"];
    has_verdicts(exercise, "path", &right, &wrong);
    let other_notes = ["SADEG (4 moves)", "SADEG (4)", "S(7) A(5) D(4) E(2) G(0)"];
    has_verdicts(exercise, "path", &other_notes, &[]);
    for header in ["Path and cost", "Path (cost)", "Lowest-cost path and its cost"] {
        has_verdicts(exercise, header, &right, &wrong);
        has_verdicts(exercise, header, &["S,A,D,E,G, 9"], &["SADEG", "SADEG (4)"]);
    }
    mark("student,Cost and path\na,9 (S A C G)\n").is_refused_with(&["both"]);
    has_verdicts(exercise, "Lowest-cost path", &["S A D E G (9)"], &[]);
    has_verdicts(exercise, "Cost of the path", &["9 (S A D E G)"], &[]);
}

#[test]
fn edges_and_arrows_of_any_kind_are_read() {
    let right = [
        "S-A, A-D, D-E, E-G",
        "[(S,A),(A,D),(D,E),(E,G)]",
        "SA AD DE EG",
        "S-A (2), A-D (2), D-E (2), E-G (3)",
        "S ➡\u{fe0f} A ➡\u{fe0f} D\u{f0e0}E \u{f0e0} G",
        "G <- E <- D <- A <- S",
        "Path: G ← E ← D ← A ← S (cost 9)",
    ];
    has_verdicts(exercise, "path", &right, &["SA, BD, DE, EG", "S <- A <- D <- E <- G"]);
    let right = ["y-y2, y-y3, z-z2", "y→y2; y → y3; z→z2", "(z,z2) (y,y2) (y,y3)"];
    has_verdicts(game, "pruned", &right, &["x-y2, y-y3, z-z2", "y-y2, z-z2", "y y2, y y3, z z2"]);
}

#[test]
fn actions_may_be_initials() {
    let spec = "domain = 'maze'\n[problem]\nfile = 'm.txt'\n[search]\nalgorithm = 'bfs'";
    let maze = |sheet: &str| {
        let files = [("spec.toml", spec), ("m.txt", "S.#\n#.#\n#.G\n"), ("a.csv", sheet)];
        run_among(&files, "check spec.toml --answers a.csv --format json")
    };
    for header in ["actions", "Moves"] {
        has_verdicts(maze, header, &["R D D R", "RDDR", "r,d,d,r"], &["RDRD", "R D D X"]);
    }
}
