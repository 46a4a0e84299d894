//! The commands that run no spec.

use itertools::Itertools;
use search_core::Algorithm;
use search_spec::Preset;

use crate::support::run;

#[test]
fn every_command_has_examples_in_its_help() {
    let help = run("--help", "");
    let listed = help.out.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(help.code == 0 && names.contains(&"completions"), "{}", help.out);
    for name in names.into_iter().filter(|name| *name != "help") {
        let help = run(&format!("{name} --help"), "").out;
        let (_, examples) = help.split_once("Examples:").expect(name);
        assert!(examples.contains(&format!("statewalk {name}")), "{help}");
    }
}

#[test]
fn bad_usage_exits_2() {
    run("", "").is_refused_with(&["Usage"]);
    run("slove x", "").is_refused_with(&["solve"]);
    run("trace x --steps -1", "").is_refused_with(&["-1"]);
    run("solve x --algoritm dfs", "").is_refused_with(&["--algorithm"]);
}

#[test]
fn the_version_is_the_crates() {
    assert_eq!(run("--version", "").out, concat!("statewalk ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn list_has_every_algorithm_and_each_preset_with_its_evidence() {
    let list = run("list --format json", "").json().remove(0);
    let algorithms = list["algorithms"].as_array().unwrap();
    assert_eq!(algorithms.len(), Algorithm::ALL.len());
    assert!(algorithms.iter().all(|algorithm| !algorithm["summary"].as_str().unwrap().is_empty()));
    let text = run("list presets", "").out;
    assert!(text.contains("checked against") && !text.contains("domain"), "{text}");
    for (listed, preset) in list["presets"].as_array().unwrap().iter().zip_eq(Preset::all()) {
        assert_eq!(listed["checked_against"], preset.checked_against());
        assert!(text.contains(&format!("\n{} ", preset.name())), "{text}");
    }
}

#[test]
fn completions_know_the_flags_and_their_values() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}"), "").out.contains("depth-limit"), "{shell}");
    }
    let bash = run("completions bash", "").out;
    assert!(bash.contains("idastar") && bash.contains("aima4") && bash.contains("tic-tac-toe"));
}

#[cfg(unix)]
#[test]
fn completions_are_for_the_name_that_the_program_has_if_a_shell_can_use_it() {
    use std::os::unix::process::CommandExt;

    use crate::support::{command, finish};

    for (called, completed) in [("bin/my-puzzles", "my-puzzles"), ("a __copy", "statewalk")] {
        let script = finish(command("completions bash").arg0(called), "").out;
        assert!(script.contains(&format!("-o default {completed}\n")), "{script}");
    }
}
