//! `sheet`: what a question sheet says, what it must not say, and its key.

use std::fs;

use itertools::Itertools;

use crate::draw::GAME;
use crate::support::{Run, command, finish, root};

/// Uniform-cost search visits S, A, B and G, and its path S, A, B, G costs 5.
pub(crate) const EXAM: &str = r#"
title = "Midterm"
source = "The answer is 5"
domain = "graph"
[problem]
directed = true
start = "S"
goal = "G"
edges = [["S", "B", 5], ["S", "A", 1], ["A", "B", 1], ["B", "G", 3], ["A", "G", 9]]
heuristic = { S = 4, A = 3, B = 2, G = 0 }
[[search]]
name = "a"
algorithm = "ucs"
ties = ["name"]
question = "Run <b>uniform-cost</b> search."
points = { visited = 4, path = 1, cost = 1, open = 2 }
"#;

/// Writes the specs to `01.toml`, `02.toml` and so on, and gives the sheet of their folder.
pub(crate) fn sheet(specs: &[impl AsRef<str>], extension: &str, flags: &str) -> (Run, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    for (number, spec) in (1..).zip(specs) {
        fs::write(folder.path().join(format!("{number:02}.toml")), spec.as_ref()).unwrap();
    }
    let mut command = command(&format!("sheet . -o sheet.{extension} {flags}"));
    let run = finish(command.current_dir(folder.path()), "");
    (run, fs::read(folder.path().join(format!("sheet.{extension}"))).unwrap_or_default())
}

fn html(spec: &str, flags: &str) -> String {
    let (run, bytes) = sheet(&[spec], "html", flags);
    assert_eq!(run.code, 0, "{}", run.err);
    String::from_utf8(bytes).unwrap()
}

#[track_caller]
fn assert_says(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "no `{part}` in\n{page}");
    }
}

/// The sheet without its picture.
fn around_picture(page: &str) -> String {
    [page.split_once("<figure").unwrap().0, page.split_once("</figure>").unwrap().1].concat()
}

#[test]
fn a_sheet_states_the_question_and_the_conventions_in_words() {
    let page = html(EXAM, "");
    assert_says(&page, &["Midterm", "Variant 01", "(a) Uniform-cost search", "8 points", ">h=3<"]);
    assert_says(
        &page,
        &["Run &lt;b&gt;uniform-cost&lt;/b&gt; search.", "Break ties alphabetically."],
    );
    assert_says(&page, &["from S: B, A; from A: B, G.", "Order of visits (4 points):"]);
    assert!(!page.contains("ties =") && !page.contains("The answer is"));
    assert_says(&html(EXAM, "--children reversed"), &["from S: A, B; from A: G, B."]);
}

#[test]
fn the_key_has_the_answers() {
    let key = html(EXAM, "--solution");
    assert_says(&key, &["Solution", ">S, A, B, G<", ">S → A → B → G<", "<span>5</span>"]);
    assert_says(&key, &["<td>0</td><td>S</td>", "<td>2</td><td>B, G</td>"]);
    // Russell and Norvig's tree, whose second MIN node is cut after its first leaf.
    assert_says(&html(GAME, "--solution"), &[">2.2, 2.3<", ">root → 1 → 1.1<", "<span>3</span>"]);
}

/// Two problems differ only in one number of the picture, and their answers differ in every way.
/// So anything else that differs between their sheets would come from the answers.
#[test]
fn a_question_sheet_is_the_same_whatever_the_answer() {
    let game = format!("{GAME}\n[search]\npoints = {{ pruned = 1, leaves = 1, value = 1 }}");
    let cases =
        [(EXAM, (r#""A", 1]"#, r#""A", 8]"#), ["1", "8"]), (&game, ("[2, 4", "[9, 4"), ["2", "9"])];
    for (spec, (old, new), numbers) in cases {
        let other = spec.replace(old, new);
        let keys = [spec, &other].map(|it| around_picture(&html(it, "--solution")));
        assert_ne!(keys[0], keys[1]);
        for (extension, [before, after]) in [("html", [">", "<"]), ("tex", ["", "};"])] {
            let [one, two] =
                [spec, &other].map(|it| String::from_utf8(sheet(&[it], extension, "").1).unwrap());
            let differences = one.lines().zip_eq(two.lines()).filter(|(a, b)| a != b).collect_vec();
            let [old, new] = numbers.map(|number| format!("{before}{number}{after}"));
            assert!(
                matches!(differences[..], [(a, b)] if a.replace(&old, &new) == b),
                "{differences:#?}"
            );
        }
    }
}

#[test]
fn a_sheet_does_not_show_whether_a_maze_has_a_path() {
    let [open, blocked] = ["['S.#.', '..#.', '...G']", "['S.#.', '...#', '..#G']"]
        .map(|grid| format!("domain = 'maze'\nproblem.grid = {grid}"));
    assert_says(&html(&blocked, "--solution"), &["Path:</b> <span>none<"]);
    assert_eq!(around_picture(&html(&open, "")), around_picture(&html(&blocked, "")));
    assert_says(&html(&open, ""), &["Manhattan", "up, down, left, right", "the goal is (2,3)"]);
}

#[test]
fn the_picture_of_a_question_is_the_same_for_every_search() {
    let picture = |spec: &str, flags: &str| {
        let page = html(spec, flags);
        page[page.find("<svg").unwrap()..page.find("</svg>").unwrap()].to_owned()
    };
    assert_eq!(picture(EXAM, "-a dfs"), picture(EXAM, "-a astar"));
    assert_eq!(picture(GAME, "-a minimax"), picture(GAME, "-a alphabeta --children reversed"));
}

#[cfg(feature = "pdf")]
#[test]
fn a_pdf_has_a_page_for_each_variant_and_nothing_from_expect() {
    let (run, pdf) = sheet(&[EXAM, GAME], "pdf", "");
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 2"));
    let other = EXAM.replace("The answer is 5", "") + "expect = { cost = 5 }";
    assert!(pdf == sheet(&[&other, GAME], "pdf", "").1);
}

#[test]
fn what_cannot_be_done_by_hand_is_refused_and_nothing_is_written() {
    let puzzle = fs::read_to_string(root().join("problems/puzzles/water-jugs.toml")).unwrap();
    let field =
        "domain = 'maze'\nproblem.random = { rows = 20, columns = 20, seed = 1, density = 0 }";
    for (spec, flags, parts) in [
        (puzzle.as_str(), "", ["02.toml", "`question`"]),
        (field, "-a bfs", ["more than 200 visits", "max_visits"]),
        (&field.replace("20", "60"), "", ["too large", "34 rows"]),
        (&format!("{GAME}\n[search]\nalgorithm = 'mcts'"), "", ["random", "`playouts`"]),
    ] {
        let (run, bytes) = sheet(&[EXAM, spec], "html", flags);
        run.is_refused_with(&parts);
        assert!(bytes.is_empty());
    }
    let game = "domain = 'tic-tac-toe'\nsearch = { algorithm = 'minimax', depth_limit = 3 }";
    sheet(&[game], "html", "").0.is_refused_with(&["more than 200 visits", "depth_limit"]);
    sheet(&[EXAM], "docx", "").0.is_refused_with(&[".pdf, .tex or .html"]);
    sheet(&[""; 0], "html", "").0.is_refused_with(&["no spec"]);
}
