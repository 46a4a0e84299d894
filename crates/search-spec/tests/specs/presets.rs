//! Presets lie between the defaults and a search's own keys.

use search_core::{Algorithm, Conventions};
use search_spec::{Preset, SearchSpec};
use serde_json::json;

use crate::{GAME, TEXTBOOK, trace, with_search, words};

#[test]
fn a_preset_overrides_the_defaults_and_a_key_overrides_the_preset() {
    let goal_test = |keys| trace(&with_search(TEXTBOOK, keys))["conventions"]["goal_test"].clone();
    assert_eq!(goal_test("algorithm = 'bfs'"), "pop");
    assert_eq!(goal_test("algorithm = 'bfs'\npreset = 'aima3'"), "generation");
    assert_eq!(goal_test("algorithm = 'bfs'\npreset = 'aima3'\ngoal_test = 'pop'"), "pop");
    assert_eq!(goal_test("algorithm = 'bfs'\npreset = 'default'"), "pop");
}

#[test]
fn a_preset_that_lacks_the_algorithm_gives_the_defaults_and_a_warning() {
    let report = trace(&with_search(TEXTBOOK, "preset = 'cs50'"));
    assert_eq!(report["conventions"], trace(TEXTBOOK)["conventions"]);
    assert!(words(&report["warnings"]).contains("cs50 has no astar"));
}

#[test]
fn every_preset_runs_and_its_conventions_can_be_pasted_into_a_search() {
    for preset in Preset::all() {
        assert!(!preset.source().is_empty() && !preset.checked_against().is_empty());
        for algorithm in preset.algorithms() {
            let problem = if algorithm.is_for_games() { GAME } else { TEXTBOOK };
            let needed = match algorithm {
                Algorithm::Dls => "depth_limit = 4",
                Algorithm::Beam => "beam_width = 2",
                _ => "",
            };
            let run = |keys: String| {
                trace(&with_search(problem, &format!("algorithm = '{algorithm}'\n{keys}")))
            };
            let by_name = run(format!("preset = '{}'\n{needed}", preset.name()));
            let in_force = by_name["conventions"].as_object().unwrap();
            let lines: Vec<_> =
                in_force.iter().map(|(key, value)| format!("{key} = {value}")).collect();
            let pasted = run(lines.join("\n"));
            for key in ["conventions", "steps", "counts"] {
                assert_eq!(by_name[key], pasted[key], "{} {algorithm}", preset.name());
            }
        }
    }
}

#[test]
fn many_solutions_turn_a_default_of_seen_into_path_but_not_a_preset_s() {
    let mut two = Conventions::default();
    two.solutions = Some(search_core::Solutions::First(2));
    let search = SearchSpec::new(Algorithm::Bfs).with_conventions(two);
    assert_eq!(search.in_force().unwrap().prune_child, Some(search_core::PruneChild::Path));
    let report = trace(&with_search(TEXTBOOK, "algorithm = 'bfs'\npreset = 'cs50'\nsolutions = 2"));
    assert_eq!(report["conventions"]["prune_child"], json!("seen"));
}
