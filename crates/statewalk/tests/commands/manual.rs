//! Every command that the README and the manual print gives the output printed there.

use std::path::PathBuf;
use std::{env, fs};

use walkdir::WalkDir;

use crate::support::root;

#[test]
fn the_readme_and_the_manual_print_what_the_command_prints() {
    // The pages' commands are written for the root, but some of them draw files, so they are run
    // beside a copy of the problems. No other test depends on the current folder.
    let (root, copy) = (root(), tempfile::tempdir().unwrap());
    for entry in WalkDir::new(root.join("problems")).into_iter().map(Result::unwrap) {
        let target = copy.path().join(entry.path().strip_prefix(&root).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir(target).unwrap();
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
    env::set_current_dir(&copy).unwrap();
    trycmd::TestCases::new()
        .register_bin("statewalk", PathBuf::from(env!("CARGO_BIN_EXE_statewalk")))
        .case(root.join("README.md"))
        .case(root.join("docs/*.md"))
        .run();
    env::set_current_dir(root).unwrap();
}
