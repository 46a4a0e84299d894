//! `trace`, in every format. The expected rows were worked out from the textbooks' examples.

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::support::{CYCLE, GRAPH, Run, run};

/// The tree of Russell and Norvig's alpha-beta example.
const GAME: &str = "domain = 'game-tree'\n[problem]\ntree = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]";

fn records(done: &Run) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(done.out.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_table_says_why_each_child_is_skipped() {
    run("trace - -a dfs --preset open-closed", GRAPH).prints(&[
        "step state children OPEN CLOSED",
        "0 S",
        "4 A C added D, C S, B, E, A",
        "B skipped: in CLOSED",
        "6 F G skipped: on OPEN G, C S, B, E, A, D, F",
        "7 G goal C S, B, E, A, D, F, G",
        "visited S, B, E, A, D, F, G",
        "path S → A → D → G",
    ]);
}

#[test]
fn illegal_candidates_are_shown_with_their_reason() {
    let lines = run("trace problems/river/missionaries-dfs.toml --steps 2", "").lines();
    for state in ["(2,3,0)", "(1,3,0)", "(4,1,1)", "(4,2,1)", "(5,1,1)"] {
        assert!(lines.iter().any(|line| line.contains(&format!("{state} illegal: "))), "{state}");
    }
}

#[test]
fn astar_shows_g_h_and_f_and_ucs_only_g() {
    let astar = run("trace problems/romania/astar.toml --width 200", "").lines().join("\n");
    assert!(astar.contains("\n2 Sibiu 140 253 393 Arad f=280+366=646 skipped"), "{astar}");
    assert!(astar.contains("Sibiu[393], Timisoara[447], Zerind[449]"), "{astar}");
    run("trace - -a ucs", GRAPH).prints(&["step state g children OPEN CLOSED"]);
}

#[test]
fn each_iteration_is_headed_by_its_bound() {
    run("trace - -a iddfs", GRAPH).prints(&["iteration 4, depth limit 3"]);
    run("trace problems/romania/astar.toml -a idastar", "").prints(&[
        "iteration 2, bound on f: 393",
        "Timisoara 118 329 447 discarded: over the bound",
    ]);
}

#[test]
fn a_game_shows_the_window_the_values_and_the_cuts() {
    run("trace -", GAME).prints(&[
        "6 · 2 min 3 ∞ 2.1 2 β = 2 2",
        "2.2 pruned: α = 3 > β = 2",
        "pruned 2.2, 2.3",
        "value 3",
    ]);
    let sheet = records(&run("trace - --format csv --columns state,β,parent,pruned", GAME));
    assert_eq!(sheet[6], ["2", "inf", "root", "2.2, 2.3"]);
}

#[test]
fn no_line_is_wider_than_the_page() {
    for spec in ["graphs/chinese-cities", "graphs/russian-cities", "river/missionaries-dfs"] {
        for (flag, width) in [("", 100), ("--width 72", 72), ("--blank", 100)] {
            let done = run(&format!("trace problems/{spec}.toml {flag}"), "");
            assert_eq!(done.code, 0);
            assert!(done.out.lines().all(|line| line.width() <= width), "{}", done.out);
        }
    }
}

#[test]
fn steps_bounds_the_rows_and_not_the_search() {
    let report = run("trace - -a dfs --steps 2 --format json", GRAPH).json().remove(0);
    assert_eq!(report["open"], json!([["S"], ["B", "A"], ["E", "A"]]));
    assert_eq!(report["visited"], json!(["S", "B", "E", "A", "D", "F", "G"]));
    run("trace - -a dfs --steps 2", GRAPH).prints(&["The table ends at step 2 of 7.", "cost 3"]);
    run("trace - -a dfs --steps 0", GRAPH).prints(&["0 S", "cost 3"]);
}

#[test]
fn a_table_that_is_cut_short_unasked_says_so() {
    let endless = "trace - -a dfs --prune-child none --max-visits 300 --format csv";
    let cut = run(endless, CYCLE);
    assert_eq!(records(&cut).len(), 2 + 200);
    assert!(cut.err.contains("--steps"), "{}", cut.err);
    let whole = run(&format!("{endless} --steps all"), CYCLE);
    assert_eq!(records(&whole).len(), 2 + 300);
    assert!(!whole.err.contains("--steps"), "{}", whole.err);
}

#[test]
fn a_table_has_no_more_rows_than_max_memory_has_room_for() {
    let flags = "-a minimax --depth-limit 4 --steps all --max-memory 4MiB --format csv";
    let done = run(&format!("trace - {flags}"), "domain = 'tic-tac-toe'");
    assert_eq!((done.code, records(&done).len()), (0, 1 + (4 << 20) / (16 << 10)));
    assert!(done.err.contains("--max-memory"), "{}", done.err);
}

#[test]
fn a_game_that_is_cut_short_counts_the_children_that_have_no_row() {
    run("trace - --steps 2", GAME).prints(&["2 more, past the table's end", "value 3"]);
}

#[test]
fn a_long_run_is_traced_as_text_without_keeping_its_whole_order() {
    let flags = "-a iddfs --prune-child none --max-visits 50000 --max-memory 1MiB --steps 3";
    let done = run(&format!("trace - {flags}"), CYCLE);
    done.prints(&["status stopped: max_visits was reached"]);
    assert!(done.lines().join(" ").contains("… 49960 more …"), "{}", done.out);
}

#[test]
fn a_shortened_list_keeps_the_next_to_pop_and_the_last_closed() {
    run("trace - -a dfs --items 2 --columns step,open,closed --open-order next-last", GRAPH)
        .prints(&["5 … 1 more …, G, F … 3 more …, A, D"]);
}

#[test]
fn columns_and_the_order_of_open_are_the_teachers_to_choose() {
    let flags = "--format csv --columns CLOSED,Open,added --open-order next-last";
    let sheet = records(&run(&format!("trace - -a dfs {flags}"), GRAPH));
    assert_eq!(sheet[0], ["closed", "open", "added"]);
    assert_eq!(sheet[6], ["S, B, E, A, D", "C, G, F", "G, F"]);
    run("trace - --columns alpha", GRAPH).is_refused_with(&["alpha", "closed"]);
    run("trace - --format json --blank", GRAPH).is_refused_with(&["--blank", "JSON"]);
}

#[test]
fn several_searches_make_one_sheet_and_one_latex_file() {
    let spec = format!("{GRAPH}[[search]]\nalgorithm = 'dfs'\n[[search]]\nname = 'mine'");
    let sheet = records(&run("trace - --format csv", &spec));
    let searches: Vec<_> = sheet.iter().map(|record| record[0].as_str()).collect();
    assert_eq!(searches[..9], [&["search"][..], &["1 dfs"; 8]].concat());
    assert!(searches.len() > 9 && searches[9..].iter().all(|search| *search == "mine"));
    let latex = run("trace - --format latex", &spec).out;
    assert_eq!(latex.matches(r"\documentclass").count(), 1);
    assert_eq!(latex.matches(r"\begin{longtable}").count(), 2);
}

#[test]
fn a_blank_sheet_has_the_rows_of_its_solution_and_gives_nothing_away() {
    let trace = |flags: &str| run(&format!("trace problems/romania/astar.toml {flags}"), "");
    for format in ["text", "markdown", "latex", "csv"] {
        for algorithm in ["astar", "idastar"] {
            let blank = trace(&format!("-a {algorithm} --blank --format {format}"));
            assert_eq!(blank.code, 0);
            assert!(
                ["Sibiu", "393", "418"].iter().all(|it| !blank.out.contains(it)),
                "{}",
                blank.out
            );
        }
    }
    let (blank, solution) =
        (records(&trace("--format csv --blank")), records(&trace("--format csv")));
    assert_eq!((blank.len(), &blank[0]), (solution.len(), &solution[0]));
    assert_eq!(blank[3], ["2", "", "", "", "", "", "", ""]);
}

#[test]
fn names_stay_text_in_every_format() {
    let spec = GRAPH
        .replace("\"A\"", "'a|b'")
        .replace("\"B\"", "'=1+1'")
        .replace("\"C\"", "'50%_&#'")
        .replace("\"D\"", "'</script>[x](y)'")
        .replace("\"E\"", r#""\u001b[2J""#);
    let trace = |format| run(&format!("trace - -a bfs --format {format}"), &spec);
    for format in ["text", "markdown", "latex", "csv", "json"] {
        let out = trace(format).out;
        assert!(out.contains("2J") && !out.contains('\x1b'), "{format}: {out}");
    }
    let markdown = trace("markdown").out;
    let bars = |line: &str| line.replace(r"\|", "").matches('|').count();
    let rows: Vec<_> = markdown.lines().filter(|line| line.starts_with('|')).collect();
    assert!(rows.len() > 2 && rows.iter().all(|line| bars(line) == 6), "{markdown}");
    assert!(markdown.contains(r"&lt;/script&gt;[x\](y)"), "{markdown}");
    assert!(trace("latex").out.contains(r"50\%\_\&\#"));
    assert!(records(&trace("csv")).iter().flatten().all(|field| !field.starts_with('=')));
}
