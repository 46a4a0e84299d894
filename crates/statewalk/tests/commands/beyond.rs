//! Local, AND-OR and online search and SMA*, as a user of the command meets them.

use serde_json::json;

use crate::support::{GRAPH, run, run_among};

/// A line of five nodes, with a low peak at B and a high one at E.
const HILLS: &str = r#"
domain = "graph"
[problem]
directed = false
start = "A"
edges = [["A", "B"], ["B", "C"], ["C", "D"], ["D", "E"]]
value = { A = 1, B = 3, C = -2, D = 4, E = 6 }
"#;

/// A is solved through B at cost 1 + 5, or through both C and D at cost 2 + 1 + 1.
const FORK: &str = r#"
domain = "graph"
[problem]
directed = true
start = "A"
goal = "G"
edges = [["A", "B"], ["A", ["C", "D"]], ["B", "G", 5], ["C", "G"], ["D", "G"]]
[search]
algorithm = "aostar"
"#;

fn hills(search: &str) -> String {
    format!("{HILLS}[search]\n{search}")
}

#[test]
fn a_local_search_without_a_goal_finishes_with_success() {
    let climbed = run("solve - -a hill-climbing --starts all", HILLS);
    assert_eq!(climbed.code, 0, "{}", climbed.err);
    climbed.prints(&[
        "status finished",
        "best E",
        "success 60% of 5 trials",
        "E 6 C, D, E",
        "B 3 A, B",
    ]);
}

#[test]
fn annealing_has_a_row_for_each_temperature_in_every_format() {
    let spec = hills(
        "algorithm = 'annealing'\nschedule = [9, 5, 5]\nproposals = ['B', 'C', 'C']\nrandom_numbers = [0.9, 0.1]",
    );
    // e^(-5/5) is 0.367879.
    run("trace -", &spec).prints(&[
        "2 B 5 C -2 0.367879 no",
        "3 B 5 C -2 0.367879 yes",
        "values 1, 3, -2",
    ]);
    run("trace - --format csv", &spec)
        .prints(&["step,state,temperature,proposal,value,probability,accepted", "1,A,9,B,3,1,yes"]);
    for format in ["markdown", "latex"] {
        assert!(run(&format!("trace - --format {format}"), &spec).out.contains("0.367879"));
    }
    assert_eq!(
        run("trace - --steps 2 --format json", &spec).json()[0]["steps"].as_array().unwrap().len(),
        2
    );
}

#[test]
fn several_searches_share_one_header_in_csv() {
    let spec = format!(
        "{GRAPH}[[search]]\nalgorithm = 'bfs'\n[[search]]\nalgorithm = 'smastar'\nnode_limit = 4"
    );
    let lines = run("trace - --format csv", spec).lines();
    assert_eq!(lines.iter().filter(|line| line.starts_with("search,")).count(), 1);
    assert!(lines[0].ends_with("dropped,tree"), "{}", lines[0]);
}

#[test]
fn a_wrong_key_names_the_algorithms_that_take_it() {
    for (flags, advice) in [
        ("-a astar --sideways 2", "use one of: hill-climbing"),
        ("-a hill-climbing --node-limit 2", "use one of: smastar"),
        ("-a lrtastar --combine max", "use one of: aostar, and-or"),
        ("-a bfs --trials 2", "hill-climbing, local-beam, annealing, lrtastar"),
        ("-a bfs --ties random", "hill-climbing, local-beam, aostar"),
        ("-a hill-climbing --trials converge", "is for lrtastar"),
        ("-a annealing", "schedule = { start = 100"),
        ("-a annealing --schedule 3,-1", "at least 0"),
        ("-a annealing --schedule 3,3 --proposals B", "no proposal for temperature 2"),
        ("-a annealing --schedule [3] --proposals ['D']", "`D`, which is not a child of A"),
        ("-a annealing --schedule 3,3 --random-numbers [0.9]", "add some"),
        ("-a hill-climbing --random-numbers [1]", "below 1"),
        ("-a hill-climbing --starts A,Q", "no state `Q`"),
        ("-a smastar --node-limit 1", "at least 2"),
    ] {
        run(&format!("solve - {flags}"), HILLS).is_refused_with(&[advice]);
    }
}

#[test]
fn only_and_or_search_takes_several_targets() {
    assert_eq!(
        run("solve - --format json", FORK).json()[0]["plan"],
        json!([["A", "C+D"], ["C", "G"], ["D", "G"]])
    );
    for command in ["solve - -a astar", "solve - -a auto", "audit -", "explore -"] {
        run(command, FORK).is_refused_with(&["aostar or and-or"]);
    }
    let costs = |report: &serde_json::Value| (report["algorithm"].clone(), report["cost"].clone());
    let compared = run("compare - --format json", FORK).json();
    assert_eq!(
        compared.iter().map(costs).collect::<Vec<_>>(),
        [(json!("aostar"), json!(4)), (json!("and-or"), json!(6))]
    );
}

#[test]
fn mistakes_in_the_new_keys_of_a_graph_are_explained() {
    for (old, new, advice) in [
        ("directed = true", "directed = false", "directed = true"),
        (r#"["C", "D"]]"#, r#"["C", "D"], [1]]"#, "2 targets"),
        (r#"["C", "D"]]"#, "[]]", "no target"),
        (r#"goal = "G""#, "value = { A = 1 }", "no value for `B`"),
    ] {
        run("solve -", FORK.replace(old, new)).is_refused_with(&[advice]);
    }
}

#[test]
fn a_number_in_expect_may_be_approximate() {
    let check = |expect: &str| {
        let spec =
            hills(&format!("algorithm = 'hill-climbing'\nstarts = 'all'\nexpect = {expect}"));
        run_among(&[("hills.toml", &spec)], "check hills.toml")
    };
    assert_eq!(check("{ success = { rate = { about = 0.5, within = 0.1 } }, value = { about = 7, within = 1 } }").code, 0);
    let failed = check("{ success = { rate = { about = 0.5, within = 0.09 } } }");
    assert!(
        failed.code == 1 && failed.out.contains("expected 0.5 ± 0.09, got 0.6"),
        "{}",
        failed.out
    );
    assert_eq!(check("{ success = { rate = { about = 0.5 } } }").code, 2);
}

#[test]
fn plans_and_estimates_are_marked_in_any_order() {
    let mark = |spec: &str, sheet: &str| {
        let files = [("q.toml", spec), ("a.csv", sheet)];
        let marks = run_among(&files, "check q.toml --answers a.csv --format json").json();
        marks.iter().filter_map(|mark| mark["passed"].as_bool()).collect::<Vec<_>>()
    };
    let sheet = "student,plan,cost\n1,D: G; A: C+D; C: G,4\n2,A: B; B: G,6\n3,A: C+D; C: G,4\n";
    assert_eq!(mark(FORK, sheet), [true, false, false]);
    let agent = FORK.replace(r#"["A", ["C", "D"]], "#, "").replace("aostar", "lrtastar");
    assert_eq!(mark(&agent, "student,estimates\n1,B = 5; A = 1\n2,A = 6; B = 5\n"), [true, false]);
    let sheet = "student,best,value,values\n1,B,3,1 3\n2,E,6,1 3\n";
    assert_eq!(mark(&hills("algorithm = 'hill-climbing'"), sheet), [true, false]);
}

#[test]
fn explain_finds_the_variant_of_hill_climbing() {
    let spec = hills("algorithm = 'hill-climbing'").replace(r#"start = "A""#, r#"start = "C""#);
    let found = run("explain - --visited C,B --format json", spec).json();
    assert_eq!(found[0]["matches"][0]["conventions"]["choose"], "first", "{found:?}");
}

#[test]
fn pictures_show_what_is_special_to_each_algorithm() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("picture.svg");
    for (flags, spec, words) in [
        ("", FORK, &["AND: all are needed", "plan", "solved"][..]),
        ("--step 2", FORK, &["marked action", "current estimate"]),
        ("--view tree -a and-or", FORK, &["AND: all are needed"]),
        ("-a hill-climbing", HILLS, &["value=−2", ">step<", "B: 3"]),
        ("-a lrtastar", GRAPH, &["current estimate"]),
        ("-a smastar --node-limit 4 --view tree", GRAPH, &["dropped", "in memory", "f="]),
    ] {
        let drawn = run(&format!("draw - -o {} {flags}", file.display()), spec);
        let svg = std::fs::read_to_string(&file).expect(&drawn.err);
        assert!(words.iter().all(|word| svg.contains(word)), "{flags}: {svg}");
    }
    run(&format!("draw - -o {} --view plot", file.display()), GRAPH)
        .is_refused_with(&["no values to plot"]);
}

/// Two dice that may not show the same face. No move leaves the start.
const DICE: &str = r#"
domain = "rules"
[problem]
state = { d = [1, 2] }
vary = { d = "range(1, 4)" }
legal = "d[0] != d[1]"
value = "d[0] - d[1]"
moves = [{ name = "down", when = "d[0] == 3", set = { "d[0]" = 1 } }]
"#;

#[test]
fn the_pool_of_vary_has_every_legal_state_even_if_it_cannot_be_reached() {
    let report =
        &run("solve - -a hill-climbing --starts all --show-visited --format json", DICE).json()[0];
    assert_eq!(report["visited"], json!(["(1,2)", "(1,3)", "(2,1)", "(2,3)", "(3,1)", "(3,2)"]));
    assert_eq!((&report["best"], &report["status"]), (&json!("(3,1)"), &json!("finished")));
    assert_eq!(run("solve - -a bfs --format json", DICE).json()[0]["status"], "traversed");
}

#[test]
fn a_move_needs_all_its_outcomes_to_be_legal_and_counts_each_once() {
    let spec = r#"
        domain = "rules"
        [problem]
        state = { n = 0 }
        goal = "n > 0"
        legal = "n != 3"
        moves = [
            { name = "risky", outcomes = [{ n = 1 }, { n = 3 }] },
            { name = "safe", cost = 4, outcomes = [{ n = 1 }, { n = 2 }, { n = "n + 1" }] },
        ]
    "#;
    let report = &run("trace - -a and-or --format json", spec).json()[0];
    assert_eq!((&report["plan"], &report["cost"]), (&json!([["(0)", "safe"]]), &json!(4)));
    assert_eq!(report["visited"], json!(["(0)", "(1)", "(2)"]));
    run("solve - -a auto", spec).is_refused_with(&["aostar or and-or"]);
}

#[test]
fn mistakes_in_the_new_keys_of_rules_are_explained() {
    for (old, new, advice) in [
        (r#"d = "range(1, 4)""#, "e = [1]", "not a state variable"),
        ("range(1, 4)", "range(0)", "no values"),
        ("range(1, 4)", "[[1], [2]]", "a list of numbers"),
        ("range(1, 4)", "range(d[0])", "must be constant"),
        ("range(1, 4)", "[2]", "no legal state"),
        ("d[0] - d[1]", "d", "expected a number"),
        ("set = {", "outcomes = [{}], set = {", "both `set` and `outcomes`"),
        (r#"set = { "d[0]" = 1 }"#, "outcomes = []", "no outcome"),
        ("legal =", "derive_heuristic = true\nlegal =", "no heuristic can be derived"),
    ] {
        run("solve - -a hill-climbing --starts all", DICE.replace(old, new))
            .is_refused_with(&[advice]);
    }
}
