//! Bad input ends with exit 2 and a message that gives the place and the cure.

use crate::support::{GRAPH, run, run_among};

#[test]
fn a_misspelt_key_is_placed_and_the_right_one_offered() {
    let spec = GRAPH.replace("start =", "strat =");
    run_among(&[("a.toml", &spec)], "solve a.toml").is_refused_with(&["a.toml:5:1", "`start`"]);
}

#[test]
fn a_goal_that_is_no_node_is_placed() {
    let spec = GRAPH.replace(r#"goal = "G""#, r#"goal = "Z""#);
    run("trace -", spec).is_refused_with(&[":6:8", "Z", "help"]);
}

#[test]
fn curly_quotes_are_named() {
    run("solve -", "domain = “river”").is_refused_with(&[":1:10", "quote"]);
}

#[test]
fn a_missing_file_is_named_with_its_neighbour() {
    run_among(&[("graph.toml", GRAPH)], "solve grahp.toml")
        .is_refused_with(&["grahp.toml", "`graph.toml`"]);
}

#[test]
fn a_bad_flag_value_names_the_flag() {
    run("solve - --algorithm astra", GRAPH).is_refused_with(&["--algorithm", "`astar`"]);
    run("solve - --algorithm bfs --beam-width 2", GRAPH).is_refused_with(&["--beam-width", "bfs"]);
    run("solve - --algorithm dls", GRAPH).is_refused_with(&["depth_limit"]);
    run("solve - --set gaol=A", GRAPH).is_refused_with(&["--set", "`goal`"]);
    run("solve - --set goal", GRAPH).is_refused_with(&["--set", "="]);
    run("trace - --columns state,opne", GRAPH).is_refused_with(&["opne", "open"]);
}

#[test]
fn an_unknown_domain_gets_a_suggestion() {
    run("new mase", "").is_refused_with(&["mase", "`maze`"]);
}

#[test]
fn input_that_is_no_spec_is_refused_by_every_command() {
    for input in [&b""[..], b"\xff\x00\xfe", b"[[[", b"domain = 3", b"domain = 'graph'"] {
        for command in ["solve -", "trace -"] {
            run(command, input).is_refused_with(&["error"]);
        }
        assert_eq!(run("check -", input).code, 2);
    }
}

#[test]
fn a_spec_as_notepad_saves_it_gives_the_same_trace() {
    let clean = run("trace - --algorithm dfs", GRAPH);
    let saved = format!("\u{feff}{}", GRAPH.trim_end().replace('\n', "\r\n"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(clean.code, 0);
    assert_eq!(run("trace - --algorithm DFS", saved).out, clean.out);
    assert_eq!(run("trace - --algorithm dfs", utf16).out, clean.out);
}
