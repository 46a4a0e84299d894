//! What a command holds beside the search stays within its share of `max_memory`.

use serde_json::json;

use crate::support::{CYCLE, run, run_among};

/// One path of 5,000 steps. With its actions, a step takes 112 bytes in labels.
const LINE: &str = "domain = 'rules'
[problem]
state = { x = 0 }
goal = 'x == 5000'
moves = [{ name = 'on', set = { x = 'x + 1' } }]
[search]
algorithm = 'bfs'
";

#[test]
fn a_path_whose_labels_do_not_fit_stops_the_run_and_keeps_its_cost() {
    let done = run("solve - --max-memory 1MiB --format json", LINE);
    let report = &done.json()[0];
    assert_eq!((done.code, &report["limit"], &report["cost"]), (3, &json!("memory"), &json!(5000)));
    assert!(report["path"].as_array().is_none_or(Vec::is_empty));
    assert!(done.err.contains("5000 steps") && done.err.contains("max_memory"), "{}", done.err);

    let done = run("solve - --max-memory 4MiB --format json", LINE);
    assert_eq!((done.code, done.json()[0]["path"].as_array().unwrap().len()), (0, 5001));
}

#[test]
fn compare_holds_only_the_paths_that_fit_together() {
    let done = run("compare - -a bfs,dfs,ucs --max-memory 6MiB --format json", LINE);
    let rows = done.json();
    let lengths = rows.iter().map(|row| row["path"].as_array().map_or(0, Vec::len));
    assert_eq!(lengths.collect::<Vec<_>>(), [5001, 0, 0]);
    assert!(rows.iter().all(|row| row["status"] == "solved" && row["cost"] == 5000));
    assert!(done.err.contains("the path of dfs is left out"), "{}", done.err);
}

#[test]
fn a_table_of_whole_lists_ends_where_they_fill_their_share() {
    for flags in ["--format csv", "--items all --format markdown"] {
        let done = run(&format!("trace - {flags} --columns step,closed --max-memory 4MiB"), LINE);
        // CLOSED has n items after step n, and each takes over 64 bytes.
        let rows =
            done.out.lines().filter(|line| line.starts_with(|c| matches!(c, '|' | '0'..='9')));
        let items: usize = rows.map(|row| row.matches('(').count()).sum();
        assert!((4000..(4 << 20) / 5 / 64).contains(&items), "{items}");
        assert!(done.err.contains("a higher --max-memory"), "{}", done.err);
    }
}

#[test]
fn a_game_is_drawn_from_fewer_visits_rather_than_stopped() {
    let files = [("game.toml", "domain = 'tic-tac-toe'")];
    let done = run_among(&files, "draw game.toml -o game.svg -a alphabeta --max-memory 1MiB");
    assert_eq!(done.code, 0, "{}", done.err);
}

#[test]
fn a_printed_order_of_visits_counts_those_that_it_has_no_room_for() {
    let flags = "-a iddfs --prune-child none --max-visits 50000 --max-memory 1MiB";
    for (command, shown) in
        [("solve - --show-visited", 2048), ("trace - --items all --steps 3", 2050)]
    {
        let done = run(&format!("{command} {flags}"), CYCLE);
        let rest = format!("… {} more …", 50_000 - shown);
        assert!(done.lines().join(" ").contains(&rest), "no `{rest}` from {command}");
    }
}

/// The start has 5,000 children, and none of them has any.
const STAR: &str = "domain = 'rules'
[problem]
state = { x = 0 }
goal = 'x == 5000'
moves = [{ for.i = 'range(1, 5001)', when = 'x == 0', set = { x = 'i' } }]
[search]
algorithm = 'bfs'
max_visits = 200
";

#[test]
fn a_table_holds_only_the_items_that_it_shows() {
    // All of OPEN at each of 200 steps would take over 100 MB.
    for flags in ["--format text", "--format markdown", "--format latex", "--format csv --items 40"]
    {
        let done = run(&format!("trace - {flags} --max-memory 8MiB"), STAR);
        assert!(!done.err.contains("max_memory"), "{flags}: {}", done.err);
        // 199 of the children have been visited, and 40 are shown.
        assert!(done.out.contains("4761"), "{flags}");
    }
    let done = run("trace - --format csv --columns step,state --max-memory 8MiB", STAR);
    assert_eq!(done.out.lines().count(), 201, "{}", done.err);
}

#[test]
fn explore_stops_among_children_that_do_not_fit() {
    let spec = "domain = 'rules'
        [problem]
        state = { xs = '[0] * 2000' }
        goal = false
        moves = [{ for.i = 'range(2000)', set = { 'xs[i]' = 'xs[i] + 1' } }]";
    let space = &run("explore - --max-memory 200kB --format json", spec).json()[0];
    // A state takes at least a bit for each of its numbers.
    assert_eq!(space["limit"], "memory");
    assert!(space["states"].as_u64() < Some(200_000 / 250));
}

#[test]
fn a_file_that_does_not_fit_ends_every_command_as_a_limit_does() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(70 << 20).unwrap();
    let spec = format!("domain = 'maze'\nproblem.file = '{}'", file.path().display());
    for command in ["solve", "trace", "check", "compare", "explore", "audit", "explain --path A"] {
        let done = run(&format!("{command} - --max-memory 64MiB"), &spec);
        assert_eq!(done.code, 3, "{command}: {}", done.err);
        assert!(done.err.contains("max_memory was reached while loading"), "{}", done.err);
    }
}

#[cfg(feature = "png")]
#[test]
fn a_png_has_no_more_pixels_than_fit() {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    let flags = format!("-o {} --max-nodes 400 --max-memory 64MiB", file.path().display());
    let spec = "domain = 'rules'
        [problem]
        state = { x = 1 }
        goal = 'x == 250'
        label = '{x} in a long label'
        moves = [{ for.i = [0, 1], set = { x = '2 * x + i' } }]";
    let done = run(&format!("draw - -a bfs {flags}"), spec);
    assert!(done.err.contains("scaled down to fit in max_memory"), "{}", done.err);
    let png = std::fs::read(file.path()).unwrap();
    let side = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
    assert!(side(16) * side(20) * 8 <= 64 << 20);
}

#[test]
fn a_spec_that_is_too_large_to_parse_is_not_parsed() {
    // The unclosed list would be an error of another kind.
    let spec = format!("domain = 'graph'\n[problem]\nedges = [{}", "[1,2],".repeat(500_000));
    let flags = "--max-memory 64M";
    let from_file = run_among(&[("big.toml", &spec)], &format!("solve big.toml {flags}"));
    for done in [from_file, run(&format!("solve - {flags}"), &spec)] {
        assert_eq!(done.code, 3, "{}", done.err);
        assert!(done.err.contains("reading the spec needs"), "{}", done.err);
    }
}

#[test]
fn the_limit_of_a_spec_and_the_flag_are_both_for_loading_too() {
    // The parser of DOT is given 80 bytes for each byte, even for a comment.
    let dot = format!("digraph {{ S -> G }}\n// {}", "-".repeat(1_000_000));
    let spec = "domain = 'graph'
        problem = { file = 'g.dot', start = 'S', goal = 'G' }
        search = { max_memory = '1MiB' }";
    let files = [("g.dot", dot.as_str()), ("g.toml", spec)];
    run_among(&files, "solve g.toml --max-memory 1GiB").prints(&["cost 1"]);
    assert_eq!(run_among(&files, "solve g.toml").code, 3);
    assert_eq!(run_among(&files, "solve g.toml --max-memory 1MiB").code, 3);
}

#[test]
fn a_tree_has_no_more_nodes_than_fit() {
    let files = [("game.toml", "domain = 'tic-tac-toe'")];
    let done = run_among(&files, "draw game.toml -o game.html --max-nodes 5000 --max-memory 64M");
    assert_eq!(done.code, 0, "{}", done.err);
    assert!(done.err.contains("fewer nodes to fit in max_memory"), "{}", done.err);
}

#[test]
fn explain_loads_only_as_many_copies_of_a_problem_as_fit() {
    let spec = "domain = 'maze'
        problem.random = { rows = 600, columns = 600, seed = 1, kind = 'scatter', density = 0 }";
    let warning = "large for max_memory, so some other orders";
    for (limit, is_cut) in [("64M", true), ("1G", false)] {
        let done =
            run(&format!("explain - -a bfs --visited (0,0),(5,5) --max-memory {limit}"), spec);
        assert_eq!((done.code, done.err.contains(warning)), (1, is_cut), "{}", done.err);
    }
}

#[test]
fn a_picture_that_outgrows_the_limit_ends_the_command() {
    let pairs: Vec<_> = (0..150_000).map(|n| format!("n{n},n{0}\nn{0},n{n}", n + 1)).collect();
    let spec = "domain = 'graph'
        problem = { file = 'edges.csv', directed = true, start = 'n0', goal = 'n9' }";
    let files = [("g.toml", spec), ("edges.csv", &pairs.join("\n"))];
    let done = run_among(&files, "draw g.toml -o g.dot --max-memory 64M");
    assert_eq!(done.code, 3, "{}", done.err);
    assert!(done.err.contains("max_memory was reached while drawing"), "{}", done.err);
}
