//! The keys of `[search]`: their spellings, and every refusal and warning.

use serde_json::json;

use crate::{ENDLESS, GAME, TEXTBOOK, assert_error, load, parse, trace, with_search, words};

fn keys(algorithm: &str, rest: &str) -> String {
    let problem = if ["minimax", "alphabeta"].contains(&algorithm) { GAME } else { TEXTBOOK };
    with_search(problem, &format!("algorithm = '{algorithm}'\n{}", rest.replace("; ", "\n")))
}

#[test]
fn the_default_is_astar_or_for_a_game_alphabeta() {
    assert_eq!(trace(TEXTBOOK)["algorithm"], "astar");
    assert_eq!(trace(&with_search(TEXTBOOK, "ties = ['g']"))["algorithm"], "astar");
    assert_eq!(trace(GAME)["algorithm"], "alphabeta");
}

#[test]
fn a_report_gives_an_alias_its_canonical_name() {
    for (alias, name) in [
        ("A*", "astar"),
        ("a-star", "astar"),
        ("Dijkstra", "ucs"),
        ("uniform cost search", "ucs"),
        ("DFID", "iddfs"),
        ("ids", "iddfs"),
        ("IDA*", "idastar"),
        ("Branch_And_Bound", "branch-and-bound"),
        ("hill_climbing", "hill-climbing"),
    ] {
        assert_eq!(trace(&keys(alias, ""))["algorithm"], name);
    }
    assert_eq!(trace(&with_search(GAME, "algorithm = 'Alpha-Beta'"))["algorithm"], "alphabeta");
}

#[test]
fn keys_and_values_ignore_letter_case_and_dashes() {
    let loud = TEXTBOOK.replace("domain = \"roads\"", "Domain = 'ROADS'").replace("goal", "Goal")
        + "[Search]\nALGORITHM = 'DFS'\npreset = 'Open_Closed'\ndepth-limit = 1e1\nTies = ['FIFO']";
    let report = trace(&loud);
    assert_eq!(report["preset"], "open-closed");
    assert_eq!(report["conventions"]["depth_limit"], 10);
    assert_eq!(words(&report["visited"]), "S A C D G");
}

#[test]
fn a_value_may_be_quoted_or_typed_in_full_width() {
    let quoted = "depth_limit = '4'; solutions = '2'; close_goal = 'True'; max_seconds = '9.5'";
    let plain = "depth_limit = 4; solutions = 2; close_goal = true";
    let in_force = |algorithm, rest| trace(&keys(algorithm, rest))["conventions"].clone();
    assert_eq!(in_force("ｄｆｓ", quoted), in_force("dfs", plain));
}

#[test]
fn several_searches_keep_their_order_and_names() {
    let text =
        format!("{TEXTBOOK}[[search]]\nname = 'deep'\nalgorithm = 'dfs'\n[[search]]\nname = 2");
    let (_, searches) = load(&parse(&text).unwrap()).unwrap();
    let found: Vec<_> = searches.iter().map(|it| (it.name(), it.algorithm().name())).collect();
    assert_eq!(found, [(Some("deep"), "dfs"), (Some("2"), "astar")]);
}

#[test]
fn each_algorithm_takes_its_own_keys_and_no_other() {
    const WITH_CLOSED: &str = "dfs bfs dls iddfs ucs greedy astar beam";
    let takers = [
        ("goal_test = 'pop'", ""),
        ("on_cheaper = 'ignore'", ""),
        ("close_goal = true", ""),
        ("solutions = 2", "idastar"),
        ("prune_pop = 'none'", "idastar branch-and-bound"),
        ("prune_child = 'path'", "idastar branch-and-bound rbfs"),
        ("ties = ['g']", "idastar branch-and-bound rbfs hill-climbing"),
        ("max_visits = 9", "idastar branch-and-bound rbfs hill-climbing"),
        ("children = 'reversed'", "idastar branch-and-bound rbfs hill-climbing minimax alphabeta"),
    ];
    let takers = takers.map(|(key, others)| (key, format!("{WITH_CLOSED} {others}")));
    let everyone = takers[8].1.clone();
    let special = [
        ("depth_limit = 2", "dfs bfs dls iddfs branch-and-bound minimax alphabeta"),
        ("first_limit = 1", "iddfs"),
        ("weight = 2", "astar"),
        ("beam_width = 2", "beam"),
        ("beam_cut = 'open'", "beam"),
        ("prune_equal = false", "alphabeta"),
    ];
    for (key, takers) in takers.into_iter().chain(special.map(|(key, only)| (key, only.into()))) {
        for algorithm in everyone.split(' ') {
            let needed = match algorithm {
                "dls" if !key.starts_with("depth_limit") => "depth_limit = 2",
                "beam" if !key.starts_with("beam_width") => "beam_width = 2",
                _ => "",
            };
            let refusal =
                load(&parse(&keys(algorithm, &format!("{key}; {needed}"))).unwrap()).err();
            let is_taken = takers.split(' ').any(|taker| taker == algorithm);
            assert_eq!(refusal.is_none(), is_taken, "{algorithm} with {key}");
            assert!(refusal.is_none_or(|error| error.message().contains("does not take")));
        }
    }
}

#[test]
fn a_refusal_is_placed_at_the_value_to_change() {
    for (algorithm, rest, marked, words) in [
        ("bfs", "beam_width = 2", "2", "bfs does not take beam_width"),
        ("beam", "beam_width = 0", "0", "at least 1"),
        ("bfs", "solutions = 0", "0", "at least 1"),
        ("bfs", "solutions = 'some'", "'some", "\"all\""),
        ("bfs", "max_visits = 0", "0", "at least 1"),
        ("bfs", "max_seconds = 0", "0", "more than 0"),
        ("bfs", "max_memory = 'lots'", "'lots", "512MiB"),
        ("dls", "depth_limit = -1", "-1", "a whole number"),
        ("astar", "weight = -1", "-1", "at least 0"),
        ("astar", "weight = inf", "inf", "use greedy"),
        ("iddfs", "first_limit = 2", "2", "from 0 to 1"),
        ("iddfs", "depth_limit = 0; first_limit = 1", "0", "below first_limit"),
        ("ucs", "on_cheaper = 'replace'; prune_child = 'closed'", "'rep", "does nothing"),
        ("ucs", "on_cheaper = 'reopen'; prune_child = 'path'", "'reo", "does nothing"),
        ("bfs", "ties = ['heapq']", "[", "for ucs, greedy and astar"),
        ("astar", "ties = ['heapq']", "[", "cannot replace"),
        ("bfs", "ties = ['fifo', 'h']", "[", "and then one of"),
        ("idastar", "prune_child = 'seen'", "'seen", "keeps no table"),
        ("branch-and-bound", "prune_pop = 'closed'", "'closed", "keeps no table"),
        ("rbfs", "prune_child = 'closed'", "'closed", "keeps no table"),
        ("beam", "prune_pop = 'closed'; beam_width = 1", "'closed", "use \"none\""),
        ("beam", "on_cheaper = 'push'; beam_width = 1", "'push", "use \"ignore\""),
    ] {
        assert_error(&keys(algorithm, rest), 8, marked, words);
    }
    assert_error(&keys("dls", ""), 7, "'dls", "needs depth_limit");
    assert_error(&keys("beam", ""), 7, "'beam", "needs beam_width");
    assert_error(&keys("bidirectional", ""), 7, "'bi", "use ucs or astar");
    assert_error(&with_search(TEXTBOOK, "algorithm = 'minimax'"), 7, "'mini", "is for games");
    assert_error(&with_search(GAME, "algorithm = 'bfs'"), 5, "'bfs", "`minimax`, `alphabeta`");
}

#[test]
fn settings_that_forfeit_a_guarantee_warn_until_the_named_cure_is_applied() {
    for (algorithm, risky, cure) in [
        ("dfs", "children = 'alphabetical'", "ties = [\"name\"]"),
        ("dfs", "depth_limit = 3", "on_cheaper = \"reopen\""),
        ("iddfs", "prune_child = 'closed'", "on_cheaper = \"reopen\""),
        ("ucs", "goal_test = 'generation'", "goal_test = \"pop\""),
        ("astar", "goal_test = 'generation'", "goal_test = \"pop\""),
        ("ucs", "on_cheaper = 'ignore'", "on_cheaper = \"replace\""),
        ("astar", "on_cheaper = 'ignore'", "on_cheaper = \"reopen\""),
    ] {
        let report = trace(&keys(algorithm, risky));
        assert_eq!(report["status"], "solved");
        assert!(words(&report["warnings"]).ends_with(cure), "{report}");
        let same_key = risky.split(' ').next() == cure.split(' ').next();
        let cured = if same_key { cure.to_owned() } else { format!("{risky}; {cure}") };
        assert_eq!(trace(&keys(algorithm, &cured))["warnings"], json!([]));
    }
}

#[test]
fn a_stopped_search_that_keeps_no_table_says_what_to_try() {
    let warnings = |algorithm| {
        let keys = format!("algorithm = '{algorithm}'\nmax_visits = 9");
        words(&trace(&with_search(ENDLESS, &keys))["warnings"])
    };
    assert!(warnings("iddfs").contains("try bfs"));
    assert!(warnings("idastar").contains("try astar"));
    assert_eq!(warnings("bfs"), "");
}
