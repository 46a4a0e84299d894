//! Chance, tuples, transposition tables and Monte Carlo tree search, in every command.

use serde_json::json;

use crate::support::{command, finish, run, run_among};

/// The two moves are worth 4/3 and 1.
const DICE: &str = "domain = 'game-tree'
problem = { tree = [[1, 2], [0, 2]], players = ['max', 'chance'], probabilities.1 = ['2/3', '1/3'] }";

const TUPLES: &str = "domain = 'game-tree'
problem = { tree = ['(1,5,0)', '(2,0,-1)'], players = [1, 2, 3] }";

const TREE: &str = "domain = 'game-tree'
problem.children = { R = ['a', 'A'] }
problem.statistics = { R = [1, 4], a = [2, 3], A = [1, 1] }
search = { algorithm = 'mcts', value_range = [0, 1], playouts = [0], exploration = 1 }";

/// The text of a picture in this format.
fn drawn(spec: &str, name: &str, flags: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut draw = command(&format!("draw - -o {name} {flags}"));
    let done = finish(draw.current_dir(&folder), spec);
    assert_eq!(done.code, 0, "{}", done.err);
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_fraction_is_exact_in_text_and_has_six_places_in_json() {
    run("trace -", DICE).prints(&["value 4/3 (about 1.333333)", "1.2 2 p = 1/3, sum = 4/3"]);
    let report = run("trace - --format json", DICE).json().remove(0);
    assert_eq!((&report["value"], &report["values"]["2"]), (&json!(1.333_333), &json!(1)));
    assert_eq!(report["steps"][1]["probabilities"], json!([0.666_667, 0.333_333]));
}

#[test]
fn a_list_in_a_flag_may_begin_with_a_negative_number() {
    // After the 0, the second move is worth at most 1.
    run("trace - --value-range -1,2", DICE).prints(&["pruned 2.2"]);
    run("solve - -a mcts --playouts -1,1/2", "domain = 'tic-tac-toe'")
        .prints(&["counts iterations 2"]);
}

#[test]
fn an_iteration_shows_its_scores_in_every_table() {
    // 2/3 + √(ln 4 / 3) and 1 + √(ln 4).
    for format in ["text", "markdown", "csv", "latex"] {
        let table = run(&format!("trace - --format {format}"), TREE).out;
        assert!(table.contains("1.346445") && table.contains("2.17741"), "{table}");
    }
}

#[test]
fn labels_in_an_expected_table_keep_their_letter_case() {
    let expecting = |entries| run("check -", TREE.replace("exploration = 1", entries)).code;
    assert_eq!(expecting("exploration = 1, expect.statistics = { a = [2, 3], A = [1, 2] }"), 0);
    assert_ne!(expecting("exploration = 1, expect.statistics = { A = [2, 3] }"), 0);
    assert_ne!(expecting("exploration = 1, expect.statistics = { r = [2, 5] }"), 0);
}

#[test]
fn fractions_and_tuples_are_marked() {
    for (spec, answers, passed) in [
        (DICE, "4/3\nb,8/6\nc,1.333333\nd,3/2", [true, true, true, false]),
        (TUPLES, "\"(2, 0, −1)\"\nb,\"2,0,-1\"\nc,\"(2,0)\"\nd,2", [true, true, false, false]),
    ] {
        let files = [("game.toml", spec), ("class.csv", &format!("student,value\na,{answers}\n"))];
        let marks = run_among(&files, "check game.toml --answers class.csv --format json").json();
        let marks: Vec<_> = marks.iter().filter_map(|mark| mark["passed"].as_bool()).collect();
        assert_eq!(marks, passed);
    }
}

#[test]
fn compare_runs_only_what_can_play_the_game() {
    let algorithms = |spec| {
        let rows = run("compare - --format json", spec).json();
        rows.iter().map(|row| row["algorithm"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(algorithms(DICE), ["minimax", "alphabeta"]);
    assert_eq!(algorithms(TUPLES), ["minimax"]);
    assert_eq!(algorithms(TREE), ["mcts"]);
}

#[test]
fn pictures_show_probabilities_tuples_hits_and_statistics() {
    let shared = "domain = 'game-tree'\nproblem = { children.A = ['B', 'B'], values.B = 1 }";
    for (spec, flags, texts) in [
        (DICE, "", ["p=2/3", "4/3"]),
        (TUPLES, "", ["player 1", "(2,0,−1)"]),
        (shared, "--transpositions", ["hit", "B"]),
        (TREE, "", ["2/5", "UCB 2.177"]),
    ] {
        for name in ["game.svg", "game.dot", "game.html"] {
            let picture = drawn(spec, name, flags);
            assert!(texts.iter().all(|text| picture.contains(text)), "{name}: {picture}");
        }
    }
    let before = drawn(TREE, "game.svg", "--step 0");
    assert!(before.contains(">1/4<") && !before.contains("2/5") && !before.contains("UCB"));
}
