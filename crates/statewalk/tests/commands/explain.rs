//! `explain`.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use search_core::{Algorithm, Conventions, Limits};
use search_spec::{Keep, Monitor, Question, Report, SearchSpec, Spec};
use serde_json::{Value, json};

use crate::support::{GRAPH, Run, command, finish, run};

const EXERCISE: &str = "problems/classroom/exercise.toml";
const EXAM: &str = "problems/classroom/exam-maze.toml";
const EXAM_PATH: &str = "(5,1),(4,1),(3,1),(3,2),(3,3),(3,4),(2,4),(1,4),(1,5),(1,6),(1,7)";
const EXAM_DOTS: &str = "(5,5),(4,3),(5,3),(5,4)";

const KEYS: [(&str, &[&str]); 8] = [
    ("goal_test", &["pop", "generation"]),
    ("prune_child", &["seen", "closed", "path", "parent", "none"]),
    ("prune_pop", &["none", "closed", "path"]),
    ("on_cheaper", &["ignore", "replace", "reopen", "push"]),
    ("children", &["listed", "reversed", "alphabetical"]),
    ("ties", &["fifo", "lifo", "heapq", "h,lifo", "g,heapq", "name", "g,h,name,lifo", "name,h,g"]),
    ("first_limit", &["0", "1"]),
    ("beam_cut", &["level", "open"]),
];

fn graphs() -> impl Strategy<Value = String> {
    let edges = prop::collection::vec((0..7_u8, 0..7_u8, 0..4_u8), 6..16);
    (edges, prop::collection::vec(0..5_u8, 6), any::<bool>()).prop_map(|(edges, h, directed)| {
        let edges = edges.iter().map(|(from, to, cost)| format!("['n{from}', 'n{to}', {cost}]")).join(",");
        let h = h.iter().enumerate().map(|(node, h)| format!("n{node} = {h}")).join(",");
        format!(
            "domain = 'graph'\n[problem]\ndirected = {directed}\nstart = 'n0'\ngoal = 'n6'\n\
             edges = [{edges}, ['n0', 'n1', 1], ['n5', 'n6', 2], ['n2', 'n3', 1], ['n3', 'n4', 1]]\n\
             heuristic = {{ {h} }}"
        )
    })
}

/// An algorithm, with a random value or none for each key that it takes.
fn searches() -> impl Strategy<Value = Vec<(&'static str, &'static str)>> {
    let algorithms = Algorithm::ALL
        .iter()
        .copied()
        .filter(|it| !it.is_for_games() && !it.info().only_when_named)
        .collect_vec();
    let values = KEYS.map(|(_, values)| prop::option::of(select(values)));
    (select(algorithms), values, select(&["1", "2", "3"][..])).prop_map(
        |(algorithm, values, size)| {
            let keys = KEYS.iter().zip(values).filter_map(|((key, _), value)| Some((*key, value?)));
            let size = match algorithm {
                Algorithm::Dls => Some(("depth_limit", size)),
                Algorithm::Beam => Some(("beam_width", size)),
                _ => None,
            };
            let keys = keys.filter(|(key, _)| algorithm.takes(key));
            keys.chain(size).chain([("algorithm", algorithm.name())]).collect()
        },
    )
}

fn trace(spec: &Spec, algorithm: Algorithm, conventions: Conventions) -> Report {
    let mut limits = Limits::default();
    limits.max_visits = Some(40);
    let search = SearchSpec::new(algorithm).with_conventions(conventions).with_limits(limits);
    spec.load(&Monitor::default()).unwrap().run(&search, &Keep::ORDER).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_random_run_is_recognised_and_every_match_reproduces_it(
        graph in graphs(),
        flags in searches(),
        other in select(&Algorithm::ALL[..13]),
        by_expansions in any::<bool>(),
    ) {
        let spec = Spec::parse("random.toml", &graph, &statewalk::registry()).unwrap();
        let instance = spec.load(&Monitor::default()).unwrap();
        let mut hidden = spec.clone();
        hidden.override_searches(flags);
        let search = hidden.searches(&instance).ok().map(|mut searches| searches.remove(0));
        prop_assume!(search.is_some());
        let (search, order) = (search.unwrap(), |report: Report| {
            let trace = report.trace.unwrap();
            (if by_expansions { trace.expanded } else { trace.visited }, report.status.limit().is_some())
        });
        let (given, goes_on) = order(trace(&spec, search.algorithm(), search.in_force().unwrap()));

        let typed = given.join(", ") + if goes_on { ", ..." } else { "" };
        let question = Question::new().among([search.algorithm(), other]);
        let question = if by_expansions { question.expanded(typed) } else { question.visited(typed) };
        let found = spec.explain(&instance, &question).unwrap();
        prop_assert!(found.matches.iter().any(|it| it.algorithm == search.algorithm()), "{found:?}");
        for it in found.matches {
            let presets = it.presets.iter().map(|name| {
                let mut keys = search_spec::Preset::find(name).unwrap().conventions(it.algorithm).unwrap().clone();
                (keys.depth_limit, keys.beam_width) = (it.conventions.depth_limit, it.conventions.beam_width);
                keys
            });
            for keys in presets.chain([it.conventions.clone()]) {
                let (again, was_stopped) = order(trace(&spec, it.algorithm, keys));
                let shared = if goes_on && was_stopped { again.len().min(given.len()) } else { given.len() };
                prop_assert!(again.starts_with(&given[..shared]), "{it:?}");
                prop_assert!(goes_on || again.len() == given.len(), "{it:?}");
            }
        }
    }
}

fn explain(arguments: &str, input: &str) -> (i32, Value) {
    let done = run(&format!("explain {arguments} --format json"), input);
    (done.code, done.json().remove(0))
}

fn algorithms(found: &Value) -> Vec<&str> {
    let all = found.as_array().unwrap().iter();
    all.map(|it| it["algorithm"].as_str().unwrap()).unique().collect()
}

fn typed(spec: &str, flags: &str, list: &str, input: &str) -> Run {
    finish(command(&format!("explain {spec} {flags}")).arg(list), input)
}

#[test]
fn the_textbooks_order_is_depth_first_search_under_its_preset() {
    let (code, found) = explain("- --visited S,B,E,A,D,F,G", GRAPH);
    assert_eq!((code, &found["matches"][0]["algorithm"]), (0, &json!("dfs")));
    assert!(found["matches"][0]["presets"].as_array().unwrap().contains(&json!("open-closed")));
    assert!(!algorithms(&found["matches"]).contains(&"bfs"));
    assert!(found["matches"].as_array().unwrap().len() < 20);
    assert_eq!(found["nearest"], Value::Null);
}

#[test]
fn the_exam_maze_can_only_be_depth_first_search() {
    let four = "--algorithm dfs,bfs,greedy,astar";
    let (code, found) =
        explain(&format!("{EXAM} {four} --path {EXAM_PATH} --visited-set {EXAM_DOTS}"), "");
    assert_eq!((code, algorithms(&found["matches"])), (0, vec!["dfs"]));
    assert_eq!(algorithms(&found["ruled_out"]), ["bfs", "greedy", "astar"]);

    let shaded = EXAM_PATH.split_inclusive("),").chain(EXAM_DOTS.split_inclusive("),"));
    let shaded = shaded.map(|cell| cell.trim_end_matches(',')).sorted().collect_vec();
    for it in found["matches"].as_array().unwrap() {
        let keys = it["conventions"].as_object().unwrap().iter();
        let flags = keys.map(|(key, value)| format!("--{key}={value}")).join(" ");
        let moves = it.get("moves").map(|moves| format!("--set moves={moves}")).unwrap_or_default();
        let again = run(&format!("trace {EXAM} -a dfs {flags} {moves} --format json"), "").json();
        let visited = again[0]["visited"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        assert_eq!(visited.sorted().collect_vec(), shaded);
    }

    let (_, found) = explain(&format!("{EXAM} {four} --visited-set {EXAM_DOTS}"), "");
    assert_eq!(algorithms(&found["matches"]), ["dfs"]);
}

#[test]
fn with_no_match_the_nearest_run_says_where_and_why() {
    let (code, found) = explain(&format!("{EXERCISE} -a astar --visited S,A,B,D,E,G"), "");
    let nearest = &found["nearest"];
    assert_eq!((code, &found["matches"]), (1, &json!([])));
    assert_eq!(
        json!([nearest["step"], nearest["given"], nearest["expected"]]),
        json!([4, "D", "C"])
    );
    assert_eq!(nearest["why"], "you took D with f = 9, but C with f = 8 was on OPEN");
}

#[test]
fn each_kind_of_slip_has_its_own_words() {
    for (flag, list, why) in [
        ("--visited", "A B", "the search begins with S, not with A"),
        (
            "--visited",
            "S B",
            "you took B, which ties with A at f = 7; the tie goes to A, which was added first",
        ),
        ("--visited", "S A E", "you took E, but it was not on OPEN, which held B, C, D"),
        ("--visited", "S A B A", "you took A, but it was visited at step 2"),
        ("--visited", "S A X", "no state that can be reached is called X"),
        ("--visited", "S A B", "your list ends, but the search goes on with C"),
        ("--visited", "S A B C D E", "the goal G is visited too"),
        ("--visited", "S A B C D E G S", "the search had ended: it visited the goal G"),
        ("--expanded", "S A B C D E G", "G is a goal, so it is visited but not expanded"),
        ("--path", "S A G", "no move leads from A to G"),
        ("--path", "S A D", "your path ends at D, which is not a goal"),
        ("--path", "S A C G", "from A its path goes to D, not to C; it costs 9, and yours 11"),
        ("--visited-set", "A B D E", "it visits C, which is not in your set"),
    ] {
        let found = typed(EXERCISE, &format!("-a astar --format json {flag}"), list, "").json();
        assert!(found[0]["own"]["why"].as_str().unwrap().contains(why), "{list}: {}", found[0]);
    }
}

#[test]
fn an_illegal_state_is_given_the_domains_reason() {
    let done = typed("-", "-a bfs --visited", "（3，3，1）→（2，3，0）", "domain = 'river'");
    assert_eq!(done.code, 1);
    assert!(done.out.contains("but it is illegal: 3 cannibals outnumber 2 "), "{}", done.out);
}

#[test]
fn a_game_is_explained_by_its_order_of_visits() {
    // The second branch begins with a leaf that equals α, so only α ≥ β cuts it.
    let game = "domain = 'game-tree'\n[problem]\ntree = [[3, 5], [3, 9]]";
    let (_, found) = explain("- --visited root,1,1.1,1.2,2,2.1", game);
    assert_eq!(algorithms(&found["matches"]), ["alphabeta"]);
    let (_, found) = explain("- -a alphabeta --visited root,1,1.1,1.2,2,2.1,2.2", game);
    assert_eq!(found["matches"][0]["changes"], json!({ "prune_equal": false }));
}

#[test]
fn a_limit_rules_nothing_out() {
    for limit in ["--max-visits 2", "--max-seconds 0.000001"] {
        let (code, found) = explain(&format!("- -a dfs --visited S,B,E,A,D,F,G {limit}"), GRAPH);
        assert_eq!((code, &found["status"]), (3, &json!("stopped")), "{limit}");
        assert_eq!((&found["ruled_out"], &found["undecided"]), (&json!([]), &json!(["dfs"])));
    }
}

#[test]
fn a_question_that_cannot_be_asked_is_refused() {
    run("explain -", GRAPH).is_refused_with(&["--visited"]);
    run("explain - --visited S,(A", GRAPH)
        .is_refused_with(&["the bracket at `(A` is never closed"]);
    run("explain - --visited S -a minimax", GRAPH).is_refused_with(&["minimax does not apply"]);
}
