//! What the step-through page says at each step. `browser.rs` checks how it is shown.

use serde_json::{Value, json};

use crate::draw::{page_data, problem, text, texts};

fn search(example: &str, flags: &str) -> Value {
    page_data(&text(&problem(example), "html", flags))["searches"][0].take()
}

fn romania(algorithm: &str) -> Value {
    search("romania/every-algorithm.toml", &format!("--search {algorithm}"))
}

fn last(search: &Value) -> &Value {
    search["steps"].as_array().unwrap().last().unwrap()
}

#[track_caller]
fn says(step: &Value, words: &str) {
    assert!(step["sentence"].as_str().unwrap().contains(words), "{}", step["sentence"]);
}

#[test]
fn rbfs_shows_the_values_that_the_book_backs_up() {
    let spec = problem("romania/every-algorithm.toml");
    let at = |step| texts(&spec, &format!("--search rbfs --view tree --step {step}"));
    let count = |step, text: &str| at(step).iter().filter(|it| *it == text).count();
    // Rimnicu Vilcea goes from 413 to Pitesti's 417, and Fagaras from 415 to Bucharest's 450.
    assert_eq!([count(3, "f=413"), count(4, "f=413"), count(4, "f=417")], [1, 0, 2]);
    assert_eq!([count(4, "f=415"), count(5, "f=415"), count(5, "f=450")], [1, 0, 2]);
    says(&romania("rbfs")["steps"][4], "Back up f=417 to Rimnicu Vilcea.");
}

#[test]
fn nodes_that_are_discarded_after_the_last_visit_leave_open_in_every_pane() {
    for (example, flags) in [
        ("romania/every-algorithm.toml", "--search branch-and-bound"),
        ("textbooks/clrs-dfs.toml", ""),
    ] {
        let search = search(example, flags);
        says(last(&search), "Discard");
        assert_eq!(last(&search)["lists"][0], json!({ "items": [], "left_out": 0 }));
        for view in ["problem", "tree"] {
            let legend = texts(&problem(example), &format!("{flags} --view {view}"));
            assert!(!legend.contains(&"on OPEN".to_owned()), "{example}, {view}");
        }
    }
}

#[test]
fn the_depth_limit_is_shown_and_explained() {
    let (dls, iddfs) = (romania("dls"), romania("iddfs"));
    says(&dls["steps"][0], "The depth limit is 4");
    assert_eq!(last(&dls)["limit"], "depth limit 4");
    says(&iddfs["steps"][1], "Visit Arad: it is at the depth limit of 0");
    assert_eq!(last(&iddfs)["limit"], "depth limit 3");
}

#[test]
fn bidirectional_search_marks_its_sides_and_their_meeting() {
    let search = romania("bidirectional");
    // Arad to Rimnicu Vilcea is 140 + 80, and the rest is 97 + 101.
    says(&search["steps"][8], "meet at Rimnicu Vilcea: the best path so far costs 220 + 198.");
    let entries = search["entries"].as_array().unwrap();
    assert!(entries.contains(&json!(["Arad", "g=0", false])));
    assert!(entries.contains(&json!(["Bucharest", "g=0", true])));
    let legend = search["legend"].to_string();
    assert!(legend.contains("reached from the goal") && legend.contains("where the sides meet"));
}

#[test]
fn the_last_step_gives_the_outcome() {
    let impossible = search("tiles/fourteen-fifteen.toml", "--max-nodes 5");
    says(last(&impossible), "No solution.");

    // Six queens can be placed in four ways, and the tree is cut long before the first.
    let spec = problem("puzzles/queens.toml").replace("n = 8", "n = 6");
    let queens = &page_data(&text(&spec, "html", "--max-nodes 10"))["searches"][0];
    says(last(queens), "4 solutions, each of cost 6");
    let solutions = queens["solutions"]["shown"].as_array().unwrap();
    assert_eq!(solutions.len(), 4);
    for solution in solutions {
        let goal = solution["states"][6][1].as_str().unwrap();
        assert_eq!(queens["boards"][goal].as_str().unwrap().matches('Q').count(), 6);
    }
}

#[test]
fn every_illegal_child_has_its_reason() {
    // With one cannibal and the boat on the far bank, seven of the eight crossings are illegal.
    let step = &search("river/five-pairs.toml", "--search 1")["steps"][2];
    says(step, "(5,6,1) and (5,7,1): only 1 cannibal on the far bank.");
    says(step, "(6,4,1), (6,5,1), (7,4,1), (7,5,1) and (8,4,1): no missionaries on the far bank.");
}
