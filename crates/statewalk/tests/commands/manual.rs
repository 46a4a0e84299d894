//! Every command that the README and the manual print gives the output printed there.

use std::env;
use std::path::PathBuf;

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
        .case(root.join("README.md"))
        .case(root.join("docs/*.md"))
        .run();
    env::set_current_dir(root).unwrap();
}
