//! The tutorial shows the code of the example, and what its commands print.
//!
//! Cargo tells a test nothing of where an example is built. So this program is made of the
//! example's modules, and runs itself as the `pancakes` command.

#[path = "../examples/pancakes/domain.rs"]
mod domain;
#[path = "../examples/pancakes/puzzle.rs"]
mod puzzle;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use serde_json::{Value, json};

const AS_COMMAND: &str = "RUN_AS_PANCAKES";

fn main() -> ExitCode {
    if env::var_os(AS_COMMAND).is_some() {
        return statewalk::run(&statewalk::registry().with::<puzzle::Pancakes>());
    }
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let tutorial = package.join("../../docs/tutorial.md");
    env::set_current_dir(package.join("examples/pancakes")).unwrap();
    the_code_is_the_example_s(&tutorial);
    trycmd::TestCases::new()
        .register_bin("pancakes", env::current_exe().unwrap())
        .env(AS_COMMAND, "1")
        .env("COLUMNS", "100")
        .case(&tutorial)
        .run();
    the_analyses_and_pictures_work_on_the_new_domain();
    ExitCode::SUCCESS
}

/// The example's code names none of these commands.
fn the_analyses_and_pictures_work_on_the_new_domain() {
    let pancakes = |command: &str, flags: &[&str]| {
        let mut pancakes = Command::new(env::current_exe().unwrap());
        pancakes.env(AS_COMMAND, "1").args([command, "stack.toml"]).args(flags);
        let done = pancakes.output().unwrap();
        assert!(done.status.success(), "{command}: {}", String::from_utf8_lossy(&done.stderr));
        done.stdout
    };
    let json = |command, flags: &[&str]| -> Vec<Value> {
        let out = pancakes(command, &[flags, &["--format", "json"]].concat());
        serde_json::Deserializer::from_slice(&out).into_iter().map(Result::unwrap).collect()
    };

    // Four pancakes have 4! orders, and three flips each.
    let space = &json("explore", &[])[0];
    assert_eq!((&space["states"], &space["edges"]), (&json!(24), &json!(72)));
    let audit = &json("audit", &[])[0];
    assert_eq!((&audit["admissible"], &audit["states"]), (&json!(true), &json!(24)));

    let rows = json("compare", &["--algorithm", "bfs,astar"]);
    let found: Vec<_> = rows.iter().map(|row| (&row["cost"], &row["optimal"])).collect();
    assert_eq!(found, [(&json!(4), &json!(true)); 2]);

    // Breadth-first search begins with the start, and then its flips of two, three and four.
    let visited = "3-1-4-2, 1-3-4-2, 4-1-3-2, 2-4-1-3, ...";
    let explained = &json("explain", &["--visited", visited])[0];
    assert!(explained["matches"].as_array().unwrap().iter().any(|it| it["algorithm"] == "bfs"));

    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("stack.svg");
    pancakes("draw", &["-o", picture.to_str().unwrap()]);
    let svg = fs::read_to_string(picture).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let texts = svg.descendants().filter(|it| it.has_tag_name("text")).filter_map(|it| it.text());
    // The start is drawn as the domain's board, a size to a cell.
    assert!(texts.collect::<Vec<_>>().windows(4).any(|cells| cells == ["3", "1", "4", "2"]));
}

fn the_code_is_the_example_s(tutorial: &Path) {
    let read = |path: &Path| fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let tutorial = read(tutorial);
    let shown: Vec<_> = tutorial.split("```").filter_map(|it| it.strip_prefix("rust\n")).collect();
    let files = ["puzzle.rs", "first.rs", "domain.rs", "main.rs"];
    assert_eq!(shown, files.map(|file| read(file.as_ref())));
    assert!(tutorial.contains(&read("stack.toml".as_ref())));
}
