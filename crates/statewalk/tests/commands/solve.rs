//! `solve`, and the flags and exit codes that all commands share.

use serde_json::json;

use crate::support::{CYCLE, GRAPH, run, run_among};

const MAZE: &str = "#######\n#  A B#\n#######\n";

fn with_searches(searches: &[&str]) -> String {
    searches.iter().fold(GRAPH.to_owned(), |spec, keys| spec + "[[search]]\n" + keys + "\n")
}

#[test]
fn the_status_the_path_and_the_counts_are_printed() {
    let solved = run("solve - --algorithm dfs", GRAPH);
    assert_eq!((solved.code, solved.err.as_str()), (0, ""));
    solved.prints(&["status solved", "path S → A → D → G", "cost 3", "length 3"]);
    assert!(solved.out.contains("visited 7, expanded 6"), "{}", solved.out);
}

#[test]
fn each_status_has_its_exit_code() {
    for (flags, spec, status, code) in [
        ("", GRAPH, "solved", 0),
        ("--set goal=[]", GRAPH, "traversed", 0),
        ("", CYCLE, "no-solution", 1),
        ("-a dls --depth-limit 1", GRAPH, "cutoff", 3),
        ("-a hill-climbing", GRAPH, "stuck", 3),
        ("-a dfs --prune-child none --max-visits 9", CYCLE, "stopped", 3),
    ] {
        for command in ["solve", "trace"] {
            let done = run(&format!("{command} - {flags}"), spec);
            assert_eq!(done.code, code, "{command} {flags}: {}", done.err);
            assert!(done.lines().iter().any(|it| it.starts_with(&format!("status {status}"))));
        }
    }
}

#[test]
fn several_searches_give_a_line_each_and_the_highest_code() {
    let spec = with_searches(&["algorithm = 'dls'\ndepth_limit = 1", "algorithm = 'bfs'"]);
    let done = run("solve - --format json", spec);
    let statuses: Vec<_> = done.json().iter().map(|report| report["status"].clone()).collect();
    assert_eq!((done.code, json!(statuses)), (3, json!(["cutoff", "solved"])));
}

#[test]
fn algorithm_replaces_the_searches_and_other_flags_override_each() {
    let spec = with_searches(&["algorithm = 'dfs'\nchildren = 'reversed'", "algorithm = 'bfs'"]);
    let replaced = run("solve - --format json --algorithm Dijkstra", &spec).json();
    assert_eq!((replaced.len(), &replaced[0]["algorithm"]), (1, &json!("ucs")));
    assert_eq!(replaced[0]["conventions"]["children"], "listed");
    let overridden = run("solve - --format JSON --ties h,fifo --close-goal", &spec).json();
    assert_eq!(overridden.len(), 2);
    for report in overridden {
        assert_eq!(report["conventions"]["ties"], json!(["h", "fifo"]));
        assert_eq!(report["conventions"]["close_goal"], true);
    }
}

#[test]
fn a_flag_may_be_spelt_as_its_key_and_the_last_of_two_wins() {
    let done = run("solve - --format json -a dls --depth_limit 1 --depth-limit=3", GRAPH);
    assert_eq!(done.json()[0]["conventions"]["depth_limit"], 3);
}

#[test]
fn set_overrides_keys_of_the_problem() {
    run("solve - --set start=A --set goal=E", GRAPH).prints(&["path A → B → E"]);
}

#[test]
fn a_warning_goes_to_standard_error_once() {
    let spec = with_searches(&["algorithm = 'ucs'", "algorithm = 'ucs'"]);
    let done = run("solve - --preset cs50", spec);
    assert_eq!(done.err.matches("warning: the preset cs50 has no ucs").count(), 1, "{}", done.err);
    assert!(!done.out.contains("warning"));
}

#[test]
fn all_solutions_are_listed() {
    run("solve - -a bfs --solutions all", GRAPH)
        .prints(&["1 3 3 S → A → D → G", "2 4 4 S → A → D → F → G"]);
}

#[test]
fn a_maze_file_is_printed_with_its_path_and_on_request_its_visits() {
    let files = [("maze.txt", MAZE)];
    assert!(run_among(&files, "solve maze.txt -a bfs").out.ends_with("#  A*B#\n#######\n"));
    let marked = run_among(&files, "solve maze.txt -a bfs --show-visited");
    assert!(marked.out.contains("\n#..A*B#\n"), "{}", marked.out);
}

#[test]
fn a_maze_of_costs_is_printed_in_columns() {
    let done = run_among(&[("costs.csv", "S,100,G\n2,3,4\n25,2.5,#\n")], "solve costs.csv");
    assert!(done.out.ends_with("  S 100   G\n  *   *   *\n 25 2.5   #\n"), "{}", done.out);
}

#[test]
fn the_marks_in_a_maze_are_never_its_own_floor() {
    let done = run_among(&[("maze.txt", "....A.B\n")], "solve maze.txt -a bfs --show-visited");
    assert!(done.out.contains("\n..ooA*B\n"), "{}", done.out);
}

#[test]
fn tiles_are_printed_as_boards() {
    let spec = "domain = 'tiles'\n[problem]\nstart = [[1, 2], [0, 3]]";
    let done = run("solve -", spec);
    assert!(done.out.ends_with("\n1 2     1 2\n. 3  →  3 .\n"), "{}", done.out);
}

#[test]
fn long_labels_are_left_out_of_a_path_that_is_drawn_as_boards() {
    let spec = "domain = 'tiles'\n[problem]\nstart = '1 2 3 4/5 6 7 8/9 10 0 11'";
    let done = run("solve -", spec);
    done.prints(&["path drawn below", "9 10 . 11 9 10 11 ."]);
    assert!(!done.out.contains('/'), "{}", done.out);
}

#[test]
fn a_scenario_set_has_a_row_or_a_line_for_each_query() {
    let queries = "version 1\n0\ta.map\t3\t1\t0\t0\t2\t0\t2\n0\ta.map\t3\t1\t1\t0\t0\t0\t1\n";
    let files = [("a.map", "type octile\nheight 1\nwidth 3\nmap\n...\n"), ("a.map.scen", queries)];
    run_among(&files, "solve a.map.scen").prints(&[
        "1: (0,0) to (0,2) solved 2 2 2 3",
        "2: (0,1) to (0,0) solved 1 1 1 2",
        "2 of 2 queries solved",
    ]);
    let lines = run_among(&files, "solve a.map.scen --format json").json();
    assert_eq!(lines.iter().map(|line| &line["cost"]).collect::<Vec<_>>(), [2, 1]);
    run_among(&files, "check a.map.scen").prints(&["2 passed, 0 failed"]);
    run_among(&files, "check .").prints(&["2 passed, 0 failed"]);
}

#[test]
fn a_name_in_a_flag_is_taken_as_it_was_typed() {
    let spec = "domain = 'graph'\n[problem]\ndirected = true\nstart = 'S'\ngoal = 1_2\nedges = [
        ['S', 12, 1], ['S', '1_2', 2], ['S', 16, 3], ['S', '0x10', 4], ['S', '1.10', 5], ['S', 'true', 6]]";
    let cost = |flags: &str| {
        run(&format!("solve - --format json {flags}"), spec).json()[0]["cost"].clone()
    };
    // In a file it is TOML, where `1_2` is a number.
    assert_eq!(cost(""), 1);
    for (goal, expected) in
        [("12", 1), ("1_2", 2), ("[16,1_2]", 2), ("0x10", 4), ("1.10", 5), ("true", 6)]
    {
        assert_eq!(cost(&format!("--set goal={goal}")), expected, "{goal}");
    }
}

#[test]
fn a_large_whole_number_may_have_an_exponent() {
    for (written, visits) in
        [("1e13", 10_u64.pow(13)), ("2.5e18", 25 * 10_u64.pow(17)), ("1_000", 1000)]
    {
        let text = format!("domain = 'river'\nsearch.max_visits = {written}");
        let spec = search_spec::Spec::parse("spec.toml", &text, &statewalk::registry()).unwrap();
        let searches =
            spec.searches(&spec.load(&search_spec::Monitor::default()).unwrap()).unwrap();
        assert_eq!(searches[0].limits().max_visits, Some(visits));
    }
    run("solve - --max-visits 1.00000000000005e13", "domain = 'river'")
        .is_refused_with(&["whole number"]);
}

#[test]
fn solve_says_when_the_parity_test_answered_instead_of_the_algorithm() {
    let arguments = "problems/tiles/fourteen-fifteen.toml -a hill-climbing --format json";
    let [solved, traced] = ["solve", "trace"].map(|verb| run(&format!("{verb} {arguments}"), ""));
    assert_eq!(solved.json()[0]["status"], "no-solution");
    assert!(solved.err.contains("hill-climbing was not run"), "{}", solved.err);
    assert_eq!(traced.json()[0]["status"], "stuck");
    assert!(traced.err.contains("parity") && !traced.err.contains("not run"), "{}", traced.err);
}
