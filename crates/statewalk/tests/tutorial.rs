//! The tutorial shows the code of the example, and what its commands print.
//!
//! Cargo tells a test nothing of where an example is built. So this program is made of the
//! example's modules, and runs itself as the `pancakes` command.

#[path = "../examples/pancakes/domain.rs"]
mod domain;
#[path = "../examples/pancakes/puzzle.rs"]
mod puzzle;

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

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
        .case(&tutorial)
        .run();
    ExitCode::SUCCESS
}

fn the_code_is_the_example_s(tutorial: &Path) {
    let read = |path: &Path| fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let tutorial = read(tutorial);
    let shown: Vec<_> = tutorial.split("```").filter_map(|it| it.strip_prefix("rust\n")).collect();
    let files = ["puzzle.rs", "first.rs", "domain.rs", "main.rs"];
    assert_eq!(shown, files.map(|file| read(file.as_ref())));
    assert!(tutorial.contains(&read("stack.toml".as_ref())));
}
