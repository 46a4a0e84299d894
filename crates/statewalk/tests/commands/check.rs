//! `check`: what it counts, what it shows, and in which order.

use serde_json::json;

use crate::support::{GRAPH, run, run_among};

fn expecting(expect: &str) -> String {
    format!("{GRAPH}[search]\nalgorithm = 'dfs'\n[search.expect]\n{expect}\n")
}

#[test]
fn the_first_difference_is_shown_with_its_place() {
    let wrong = expecting("visited = ['S', 'B', 'A', '...']");
    let done = run_among(&[("a.toml", &expecting("cost = 3")), ("b.toml", &wrong)], "check .");
    assert_eq!(done.code, 1);
    assert!(done.out.ends_with("\n1 passed, 1 failed\n"), "{}", done.out);
    for part in ["visited, item 3", "b.toml:12"] {
        assert!(done.out.contains(part), "{}", done.out);
    }
}

#[test]
fn a_search_without_expect_is_skipped_and_nothing_checked_is_an_error() {
    let done = run_among(&[("a.toml", &expecting("cost = 3")), ("b.toml", GRAPH)], "check .");
    assert_eq!(done.code, 0);
    assert!(done.out.ends_with("1 skipped (no `expect`)\n1 passed, 0 failed\n"));
    for nothing in [run("check -", GRAPH), run_among(&[], "check .")] {
        assert_eq!(nothing.code, 2);
        assert!(nothing.err.contains("nothing was checked"), "{}", nothing.err);
    }
}

#[test]
fn a_broken_or_missing_spec_fails_and_the_rest_is_still_checked() {
    let files = [("a.toml", "domain = "), ("c.toml", &expecting("cost = 3"))];
    let done = run_among(&files, "check a.toml b.toml c.toml");
    assert_eq!(done.code, 2);
    done.prints(&["ERROR a.toml", "ERROR b.toml", "ok c.toml", "1 passed, 2 failed"]);
    assert!(done.err.contains("a.toml:1:"), "{}", done.err);
}

#[test]
fn folders_are_walked_in_the_order_of_names_past_hidden_files_and_data() {
    let spec = expecting("cost = 3");
    let names: Vec<_> = (0..24).map(|index| format!("{}/{index:02}.toml", index / 5)).collect();
    let mut files: Vec<_> = names.iter().rev().map(|name| (name.as_str(), spec.as_str())).collect();
    files.extend([("0/._00.toml", "?"), (".git/x.toml", "?"), ("notes.txt", "?")]);
    let lines = run_among(&files, "check . --format json").json();
    let checked = lines.iter().map(|line| line["spec"].as_str().unwrap()[2..].replace('\\', "/"));
    assert_eq!(checked.collect::<Vec<_>>(), names);
}

#[cfg(unix)]
#[test]
fn a_bad_link_does_not_cost_the_rest_of_the_folder() {
    use std::os::unix::fs::symlink;

    use crate::support::{command, finish};

    let folder = tempfile::tempdir().unwrap();
    let check = || finish(command("check .").current_dir(folder.path()), "");
    std::fs::write(folder.path().join("z.toml"), expecting("cost = 3")).unwrap();
    for (target, link) in
        [(".", "above"), ("itself", "itself"), ("gone", "old"), ("gone", ".#z.toml")]
    {
        symlink(target, folder.path().join(link)).unwrap();
    }
    let done = check();
    assert_eq!((done.code, done.err.matches("is skipped").count()), (0, 3), "{done:?}");
    done.prints(&["1 passed, 0 failed"]);

    symlink("gone", folder.path().join("lost.toml")).unwrap();
    let done = check();
    assert_eq!(done.code, 2);
    done.prints(&["ERROR ./lost.toml", "ok ./z.toml", "1 passed, 1 failed"]);
}

#[test]
fn json_has_a_line_for_each_search_and_nothing_else() {
    let spec =
        format!("{GRAPH}[[search]]\nexpect.cost = 3\n[[search]]\nexpect.cost = 4\n[[search]]");
    let done = run("check - --format json", spec);
    let lines = done.json();
    let passed: Vec<_> = lines.iter().map(|line| &line["passed"]).collect();
    assert_eq!(json!(passed), json!([true, false, null]));
    assert_eq!(lines[1]["difference"]["actual"], "3");
    assert_eq!(lines[2]["skipped"], true);
    assert!(done.err.ends_with("1 passed, 1 failed\n"));
}

#[test]
fn flags_apply_to_every_spec() {
    assert_eq!(run("check - --set start=A", expecting("cost = 2")).code, 0);
    assert_eq!(run("check - --max-visits 1", expecting("cost = 3")).code, 1);
}
