//! Every command that the README and the manual print gives the output printed there.

use crate::support::root;

#[test]
fn the_readme_and_the_manual_print_what_the_command_prints() {
    // The pages' commands are run from the root. No other test depends on the current folder.
    std::env::set_current_dir(root()).unwrap();
    trycmd::TestCases::new()
        .register_bin("statewalk", std::path::PathBuf::from(env!("CARGO_BIN_EXE_statewalk")))
        .case("README.md")
        .case("docs/*.md");
}
