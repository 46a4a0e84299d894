//! The specs in `problems/`, and the templates that `new` prints.

use std::path::PathBuf;

use serde_json::Value;

use crate::support::{command, finish, root, run};

fn specs() -> Vec<(PathBuf, Value)> {
    let files = walkdir::WalkDir::new(root().join("problems")).into_iter();
    let files = files.map(|entry| entry.unwrap().into_path());
    let specs = files.filter(|path| path.extension().is_some_and(|it| it == "toml")).map(|path| {
        let spec = toml::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        (path, spec)
    });
    let specs: Vec<_> = specs.collect();
    assert!(specs.len() >= 40, "only {} specs", specs.len());
    specs
}

fn domains() -> Vec<String> {
    let list = run("list --format json", "").json().remove(0);
    let names = list["domains"].as_array().unwrap().iter().map(|domain| &domain["name"]);
    names.map(|name| name.as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_spec_has_a_title_a_source_and_an_expect_for_each_search() {
    for (path, spec) in specs() {
        assert!(spec["title"].is_string() && spec["source"].is_string(), "{}", path.display());
        let searches = spec["search"].as_array().cloned().unwrap_or(vec![spec["search"].clone()]);
        assert!(searches.iter().all(|search| search["expect"].is_object()), "{}", path.display());
    }
}

#[test]
fn every_spec_gives_what_it_expects() {
    let checked = run("check problems", "");
    assert_eq!(checked.code, 0, "{}{}", checked.out, checked.err);
}

#[test]
fn every_template_is_solved_and_traced_outside_the_checkout() {
    let folder = tempfile::tempdir().unwrap();
    let domains = domains();
    assert_eq!(
        domains,
        ["graph", "maze", "river", "tiles", "game-tree", "tic-tac-toe", "rules", "game-rules"]
    );
    for domain in domains {
        let template = finish(command(&format!("new {domain}")).current_dir(&folder), "").out;
        for arguments in ["solve -", "trace -"] {
            let done = finish(command(arguments).current_dir(&folder), &template);
            assert_eq!((done.code, done.err.as_str()), (0, ""), "{domain}: {arguments}");
            assert!(done.out.contains("solved"), "{}", done.out);
        }
    }
}

#[test]
fn missionaries_as_rules_have_the_trace_of_the_river_domain() {
    for flags in ["", "--algorithm bfs"] {
        let [rules, river] = ["puzzles/missionaries", "river/missionaries-dfs"].map(|spec| {
            let mut report = run(&format!("trace problems/{spec}.toml --format json {flags}"), "")
                .json()
                .remove(0);
            report["seconds"].take();
            // Each words the reason for an illegal state in its own way.
            for step in report["steps"].as_array_mut().unwrap() {
                for child in step["children"].as_array_mut().unwrap() {
                    child["reason"].take();
                }
            }
            report
        });
        assert_eq!(rules, river);
    }
}
