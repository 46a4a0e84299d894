//! What every command shares: `-o`, `--search` and `COLUMNS`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{GRAPH, Run, command, finish, run};

const COMMANDS: [&str; 7] = [
    "trace -",
    "check -",
    "compare -",
    "explain - --path S,A,D,G",
    "audit -",
    "explore -",
    "solve -",
];

fn three_searches() -> String {
    format!(
        "{GRAPH}[[search]]\nalgorithm = 'dfs'\nexpect.cost = 3\n\
         [[search]]\nname = 'wide'\nalgorithm = 'bfs'\nexpect.cost = 4\n\
         [[search]]\nalgorithm = 'dls'\ndepth_limit = 1\nexpect.status = 'cutoff'"
    )
}

/// The run, and the file that it wrote.
fn written(arguments: &str, name: &str, input: &str) -> (Run, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    let done = finish(command(arguments).arg("-o").arg(&file).env("CLICOLOR_FORCE", "1"), input);
    (done, fs::read_to_string(file).ok())
}

#[test]
fn a_file_gets_what_would_be_printed_without_colour() {
    let others = ["new maze", "list", "schema", "completions bash"];
    // The table of `compare` has times in it.
    for arguments in COMMANDS.into_iter().filter(|it| *it != "compare -").chain(others) {
        let printed = run(arguments, three_searches());
        let (done, file) = written(arguments, "result.txt", &three_searches());
        assert_eq!((done.code, done.out.as_str()), (printed.code, ""), "{arguments}");
        assert_eq!(file, Some(printed.out), "{arguments}");
    }
    assert_eq!(run("solve - -o -", GRAPH).out, run("solve -", GRAPH).out);
}

#[test]
fn the_extension_chooses_the_format_unless_a_flag_does() {
    for (name, format) in
        [("a.tex", "latex"), ("a.MD", "markdown"), ("a.csv", "csv"), ("a", "text")]
    {
        let printed = run(&format!("trace - --format {format}"), GRAPH).out;
        assert_eq!(written("trace -", name, GRAPH).1, Some(printed), "{name}");
    }
    for arguments in COMMANDS {
        let file = written(arguments, "a.json", &three_searches()).1.unwrap();
        assert!(file.lines().all(|line| serde_json::from_str::<Value>(line).is_ok()), "{file}");
    }
    assert_eq!(written("trace - --format text", "a.csv", GRAPH).1, Some(run("trace -", GRAPH).out));
    for (arguments, name) in [("solve -", "a.csv"), ("trace -", "a.pdf")] {
        let (done, file) = written(arguments, name, GRAPH);
        done.is_refused_with(&["cannot write a .", "--format"]);
        assert_eq!(file, None);
    }
}

#[test]
fn an_error_leaves_no_file() {
    assert_eq!(written("solve -", "a.txt", "domain = ").1, None);
    let divides_by_zero = "domain = 'rules'\n[problem]\nstate = { x = 0 }\ngoal = 'x == 9'\n\
         [[problem.moves]]\nset = { x = '1 + 1 // (2 - x)' }\n\
         [[search]]\nalgorithm = 'dls'\ndepth_limit = 1\n[[search]]\nalgorithm = 'bfs'";
    assert!(run("solve -", divides_by_zero).out.contains("cutoff"));
    let (done, file) = written("solve -", "a.txt", divides_by_zero);
    assert!(done.err.contains("nothing was written") && file.is_none(), "{done:?}");
}

#[test]
fn no_input_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("m.toml", "domain = 'maze'\nproblem.file = 'm.txt'\nsearch.expect.cost = 2"),
        ("m.txt", "S.G\n"),
        ("a.csv", "student,cost\ns01,2\n"),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for arguments in [
        "solve m.toml -o ./m.toml",
        "solve m.txt -o m.txt",
        "trace m.toml -o m.txt",
        "check . -o m.toml",
        "check . -o m.txt",
        "check m.toml --answers a.csv -o a.csv",
    ] {
        let done = finish(command(arguments).current_dir(folder.path()), "");
        done.is_refused_with(&["it is an input of this command"]);
        for (name, text) in files {
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text, "{arguments}");
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files.len());
}

#[test]
fn a_search_is_chosen_by_its_name_its_number_or_its_algorithm() {
    for command in ["solve", "trace", "compare", "check"] {
        for which in ["wide", "2", "BFS"] {
            let lines =
                run(&format!("{command} - --search {which} --format json"), three_searches())
                    .json();
            assert_eq!(
                lines.iter().map(|it| it["name"].clone()).collect::<Value>(),
                json!(["wide"])
            );
        }
    }
    assert_eq!(run("check - --search wide --format json", three_searches()).json()[0]["search"], 2);
    let explained = run("explain - --search 2 --visited S,B,E --format json", three_searches());
    assert_eq!(explained.json()[0]["own"]["algorithm"], "bfs");
    for arguments in COMMANDS {
        run(&format!("{arguments} --search 4"), three_searches())
            .err
            .find("1 (dfs), 2 (wide), 3 (dls)")
            .unwrap();
    }
    assert_eq!(run("solve - --search 1", GRAPH).code, 0);
}

#[test]
fn a_flag_need_only_suit_the_chosen_search() {
    let spec = format!("{GRAPH}[[search]]\nalgorithm = 'ucs'\n[[search]]\nalgorithm = 'beam'");
    assert_eq!(run("solve - --search 2 --beam-width 9", &spec).code, 0);
    run("solve - --search 2 -a dfs", &spec).is_refused_with(&["either --search or --algorithm"]);
}

#[test]
fn columns_sets_the_width_of_text() {
    let trace = |columns, flags| {
        finish(command(&format!("trace - {flags}")).env("COLUMNS", columns), GRAPH).out
    };
    let (narrow, usual) = (run("trace - --width 40", GRAPH).out, run("trace -", GRAPH).out);
    assert_ne!(narrow, usual);
    assert_eq!(trace("40", ""), narrow);
    for (columns, flags) in [("40", "--width 100"), ("0", ""), ("wide", "")] {
        assert_eq!(trace(columns, flags), usual);
    }
}
