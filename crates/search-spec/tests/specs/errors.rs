//! A bad spec gets an error that says where, and how to mend it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{TEXTBOOK, assert_error, error, parse, trace, trace_of, with_search};

fn changed(from: &str, to: &str) -> String {
    assert!(TEXTBOOK.contains(from));
    TEXTBOOK.replacen(from, to, 1)
}

#[test]
fn an_error_shows_the_file_the_line_and_a_suggestion() {
    let shown = error(&with_search(TEXTBOOK, "algoritm = \"dfs\"")).to_string();
    let lines: Vec<_> = shown.lines().map(str::trim).filter(|&line| line != "|").collect();
    let expected = [
        "error: unknown key `algoritm`",
        "--> spec.toml:7:1",
        "7 | algoritm = \"dfs\"",
        "| ^^^^^^^^",
        "= help: did you mean `algorithm`?",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_misspelled_name_of_any_kind_gets_a_suggestion() {
    assert_error(&changed("roads", "raods"), 1, "\"raods", "did you mean `roads`?");
    assert_error(&changed("[problem]", "[problme]"), 2, "problme", "did you mean `problem`?");
    assert_error(&changed("goal", "gaol"), 4, "gaol", "did you mean `goal`?");
    for (keys, marked, meant) in [
        ("algorithm = 'astra'", "'astra", "astar"),
        ("algorithm = 'djikstra'", "'dji", "dijkstra"),
        ("preset = 'lugar'", "'lugar", "luger"),
        ("prune_child = 'close'", "'close", "closed"),
        ("ties = ['h', 'fifi']", "'fifi", "fifo"),
        ("expect = { visted = [] }", "visted", "visited"),
        ("expect = { counts = { expandd = 1 } }", "expandd", "expanded"),
        ("expect = { status = 'solve' }", "'solve", "solved"),
    ] {
        assert_error(&with_search(TEXTBOOK, keys), 7, marked, &format!("did you mean `{meant}`?"));
    }
}

#[test]
fn a_key_in_the_wrong_table_is_told_where_to_go() {
    assert_error(&format!("algorithm = 'dfs'\n{TEXTBOOK}"), 1, "algorithm", "under `[search]`");
    assert_error(&format!("{TEXTBOOK}algorithm = 'dfs'"), 6, "algorithm", "under `[search]`");
    assert_error(&format!("{TEXTBOOK}title = 'A graph'"), 6, "title", "at the top");
    assert_error(&with_search(TEXTBOOK, "title = 'A graph'"), 7, "title", "at the top");
    assert_error(&changed("[problem]\n", ""), 2, "start", "under `[problem]`");
    assert_error(&format!("{TEXTBOOK}[heuristic]\nS = 1"), 6, "heuristic", "`[problem.heuristic]`");
    assert_error(&format!("{TEXTBOOK}[[moves]]\nname = 'up'"), 6, "moves", "`[[problem.moves]]`");
    assert_error(&format!("{TEXTBOOK}[expect]\ncost = 3"), 7, "cost", "`[search.expect]`");
    assert_error(&with_search(TEXTBOOK, "cost = 3"), 7, "cost", "`[search.expect]`");
    assert_error(&with_search(TEXTBOOK, "expect.ties = ['h']"), 7, "ties", "above `expect`");
    assert_error(&with_search(TEXTBOOK, "expect.popped = 7"), 7, "popped", "counts = { popped");
}

#[test]
fn common_mistakes_in_toml_get_a_hint() {
    for (line, cure) in [
        ("start = “S”", "curly quotes"),
        ("start = \"S”", "curly quotes"),
        ("start = ‘S’", "curly quotes"),
        ("heuristic = { 北京 = 3 }", "needs quotes"),
        ("heuristic.Москва = 3", "needs quotes"),
        ("heuristic = { A = 3， B = 2 }", "`，` with the plain `,`"),
        ("start ＝ \"S\"", "`＝` with the plain `=`"),
        ("start =\u{a0}\"S\"", "U+00A0"),
        ("\u{3000}start = \"S\"", "U+3000"),
        ("start = S", "in quotes: \"S\""),
        ("start = 北京", "in quotes: \"北京\""),
        ("start = Rimnicu Vilcea", "in quotes"),
        ("start = tower", "in quotes"),
        ("start: \"S\"", "equals sign"),
        ("heuristic = { \"A\": 3 }", "equals sign"),
        ("known_unsolvable = True", "`true`, in lower case"),
        (r#"file = "C:\Users\maps.csv""#, "single quotes"),
        ("```toml", "remove the lines"),
        ("// the start", "starts with `#`"),
        ("start = (1, 2)", "square brackets"),
        ("heuristic.A = .5", "0.5"),
        ("heuristic.A = ∞", "`inf`"),
        ("heuristic.New York = 1", "needs quotes"),
        ("start =", "on the line of its key"),
        ("heuristic.A = 1,5", "decimal point"),
    ] {
        let error = error(&changed("start = \"S\"", line));
        assert_eq!(error.position().map(|(_, line, _)| line), Some(3), "{error}");
        assert!(error.advice().concat().contains(cure), "no `{cure}` in\n{error}");
    }
    assert!(error(&changed("\"S\"", "\"\nS.G\n\"")).advice()[0].contains("triple quotes"));
    assert!(error(&changed("1]]", "1]")).advice()[0].contains("never closed"));
    assert_error(&format!("{TEXTBOOK}[search]\n[search]"), 7, "search", "`[[search]]`");
    assert_error(&format!("{TEXTBOOK}start = 'A'"), 6, "start", "each key once");
    assert_error(&format!("{TEXTBOOK}START = 'A'"), 2, "[problem]", "`start` is given twice");
}

#[test]
fn a_wrong_type_is_described_in_the_words_of_toml() {
    assert_error(&changed("\"S\"", "true"), 3, "true", "expected a name in quotes, found `true`");
    assert_error(&changed(r#"["A","C",1]"#, "['A']"), 5, "['A']", "expected a list of 3, found");
    assert_error(&changed(r#""C",1]"#, "'C',1,9]"), 5, "9", "found a list of 4");
    assert_error(&with_search(TEXTBOOK, "max_visits = -1"), 7, "-1", "a whole number, 0 or more");
    assert_error(&with_search(TEXTBOOK, "max_visits = 2.5"), 7, "2.5", "a whole number");
    assert_error(&with_search(TEXTBOOK, "close_goal = 1"), 7, "1", "`true` or `false`");
    assert_error("domain = 'roads'\nproblem = 3", 2, "3", "expected a table");
    assert_error("domain = 'two-plies'\n[problem]", 2, "[problem]", "`leaves` is missing");
}

#[test]
fn a_domain_places_its_errors_by_their_keys() {
    assert_error(&changed("\"S\"", "\"s\""), 3, "\"s", "did you mean `S`?");
    assert_error(&changed("start = \"S\"", "Start = 'Z'"), 3, "'Z", "no node `Z`");
    assert_error(&format!("{TEXTBOOK}heuristic = {{ A = 1, \"北\" = 2 }}"), 6, "\"北", "no node");
    assert_error(&changed(r#""C",1]"#, "'北',-2]"), 5, "-2", "0 or more");
    assert_error(&changed(r#""C",1]"#, "'C',inf]"), 5, "inf", "cannot be infinite");
    assert_error(&changed(r#""C",1]"#, "'C',nan]"), 5, "nan", "not a number");
    assert_error(&changed(r#""C",1]"#, "'C',1e30]"), 5, "1e30", "9223372036854");
}

#[test]
fn a_fault_during_a_run_is_placed_too() {
    let trapped = with_search(&changed("\"A\"", "'trap'"), "algorithm = 'bfs'");
    assert_error(&trapped, 5, "[[", "fell into the trap");
}

#[test]
fn a_spec_must_name_its_domain() {
    for text in ["", "# nothing", "[problem]\ndomain = 'roads'"] {
        assert!(error(text).advice().concat().contains("at the top"), "{text}");
    }
}

#[test]
fn a_newer_version_is_refused_before_its_unknown_keys() {
    assert_error(&format!("novelty = 1\nspec_version = 2\n{TEXTBOOK}"), 2, "2", "up to version 1");
    assert_error(&format!("spec_version = 0\n{TEXTBOOK}"), 1, "0", "must be 1 or more");
    assert_eq!(trace(&format!("spec_version = 1\n{TEXTBOOK}"))["cost"], 3);
}

#[test]
fn what_a_user_wrote_can_neither_steer_nor_flood_a_terminal() {
    for text in [changed("\"S\"", r#""\u001b[2J""#), changed("\"S\"", "\u{1b}[2J")] {
        assert!(!error(&text).to_string().contains('\u{1b}'));
    }
    let long = changed("\"S\"", &format!("'{}'", "北".repeat(20_000)));
    assert!(error(&long).to_string().len() < 2_000);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_damaged_spec_runs_or_gets_a_placed_error(
        edits in prop::collection::vec((0..400_usize, 0..4_usize, "[\\]\\[{}\"'=,.\\\\#\n\t 0-9eS北“-]{0,3}"), 1..4),
    ) {
        let keys = "algorithm = 'astar'\nties = ['h']\nweight = 1.5\nmax_memory = '1MiB'\nexpect.cost = 3";
        let mut text: Vec<char> = with_search(TEXTBOOK, keys).chars().collect();
        for (at, removed, inserted) in edits {
            let at = at % text.len();
            text.splice(at..text.len().min(at + removed), inserted.chars());
        }
        if let Err(error) = parse(&String::from_iter(text)).and_then(|spec| trace_of(&spec)) {
            prop_assert!(error.position().is_some(), "{error}");
            prop_assert!(error.to_string().starts_with("error: "));
        }
    }
}
