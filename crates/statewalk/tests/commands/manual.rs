//! Every command that the README and the manual print gives the output printed there.

use std::path::PathBuf;
use std::{env, fs};

use crate::support::{copy_problems, root};

#[test]
fn the_readme_and_the_manual_print_what_the_command_prints() {
    // The pages' commands are written for the root, but some of them draw files, so they are run
    // beside a copy of the problems. No other test depends on the current folder.
    let (root, copy) = (root(), tempfile::tempdir().unwrap());
    copy_problems(copy.path());
    env::set_current_dir(&copy).unwrap();
    trycmd::TestCases::new()
        .register_bin("statewalk", PathBuf::from(env!("CARGO_BIN_EXE_statewalk")))
        .env("COLUMNS", "100")
        .case(root.join("README.md"))
        .case(root.join("docs/*.md"))
        .run();
    env::set_current_dir(root).unwrap();
}

/// The test above passes over a command in any other kind of block, or of an unknown program.
#[test]
fn every_command_with_a_prompt_is_one_that_is_run() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|it| it == "md"));
    let mut commands = 0;
    for page in pages.chain([root().join("README.md")]) {
        let (text, mut fence) = (fs::read_to_string(&page).unwrap(), "");
        for line in text.lines() {
            if line.starts_with("```") {
                fence = line;
            } else if let Some(command) = line.strip_prefix("$ ") {
                // The tutorial's own test runs `pancakes`.
                let is_known = command.starts_with("statewalk ")
                    || command.starts_with("pancakes ") && page.ends_with("tutorial.md");
                assert!(is_known && fence == "```console", "{}: {line}", page.display());
                commands += 1;
            }
        }
    }
    assert!(commands >= 30, "only {commands} commands");
}
