//! Graphs through specs and CSV edge lists.

use std::fs;
use std::sync::Arc;

use domain_graph::GraphDomain;
use search_core::Algorithm;
use search_spec::picture::Picture;
use search_spec::{Domain, Error, Instance, Monitor, Registry, Report, SearchSpec, Spec, Status};

/// The keys begin on line 3.
fn load(keys: &str) -> Result<Instance, Error> {
    let text = format!("domain = 'graph'\n[problem]\n{keys}");
    Spec::parse("graph.toml", &text, &Registry::new().with::<GraphDomain>())?
        .load(&Monitor::default())
}

fn directed(keys: &str) -> Result<Instance, Error> {
    load(&format!("{keys}\ndirected = true\nstart = 'S'\ngoal = 'G'"))
}

fn undirected(keys: &str) -> Result<Instance, Error> {
    load(&format!("{keys}\ndirected = false\nstart = 'S'\ngoal = []"))
}

fn from_csv(bytes: impl AsRef<[u8]>) -> Result<Instance, Error> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("edges.csv");
    fs::write(&file, bytes).unwrap();
    directed(&format!("file = '{}'", file.display()))
}

fn run(instance: &Instance, algorithm: Algorithm) -> Report {
    instance.trace(&SearchSpec::new(algorithm), 100).unwrap()
}

/// Each node in breadth-first order, with its children.
fn children(instance: &Instance) -> Vec<String> {
    let steps = run(instance, Algorithm::Bfs).trace.unwrap().steps;
    let names = |step: &search_spec::Step| -> String {
        step.children.iter().map(|child| child.state.as_str()).collect()
    };
    steps.iter().map(|step| format!("{}:{}", step.node.state, names(step))).collect()
}

fn assert_refused(loaded: Result<Instance, Error>, place: (usize, usize), words: &str) {
    let error = loaded.unwrap_err();
    assert_eq!(error.position().map(|(_, line, column)| (line, column)), Some(place), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn the_template_meets_its_own_expectation() {
    let registry = Registry::new().with::<GraphDomain>();
    let spec = Spec::parse("new.toml", GraphDomain::TEMPLATE, &registry).unwrap();
    let instance = spec.load(&Monitor::default()).unwrap();
    let verdicts = instance.check(&spec.searches(&instance).unwrap()[0]).unwrap();
    assert!(matches!(&verdicts[..], [verdict] if verdict.difference.is_none()));
    assert_eq!(instance.warnings(), [""; 0]);
}

#[test]
fn an_undirected_edge_counts_for_both_ends_at_its_place_in_the_list() {
    let instance = undirected("edges = [['B', 'S'], ['S', 'A'], ['A', 'B'], ['A', 'A']]").unwrap();
    assert_eq!(children(&instance), ["S:BA", "B:SA", "A:SBA"]);
    assert_eq!(run(&instance, Algorithm::Dfs).status, Status::Traversed);
}

#[test]
fn successors_keep_the_order_written_and_an_edge_under_both_ends_is_one() {
    let table = "successors = { S = { Z = 1, A = 1 }, Z = ['A', 'S'] }";
    let instance = undirected(table).unwrap();
    assert_eq!(children(&instance), ["S:ZA", "Z:AS", "A:SZ"]);
    assert_eq!(instance.warnings(), [""; 0]);
}

#[test]
fn an_integer_names_the_same_node_as_its_digits() {
    let keys = "directed = true\nstart = 1\ngoal = ['3']\nedges = [[1, '2'], [2, 3]]\n\
                heuristic = { 1 = 2, 2 = 1 }";
    assert_eq!(run(&load(keys).unwrap(), Algorithm::AStar).path, ["1", "2", "3"]);
}

#[test]
fn a_node_with_no_edge_may_be_the_goal() {
    let instance = directed("edges = [['S', 'A']]\nnodes = ['G']").unwrap();
    assert_eq!(run(&instance, Algorithm::Ucs).status, Status::NoSolution);
}

#[test]
fn what_is_seldom_meant_gives_one_warning() {
    let line = "edges = [['S', 'A'], ['A', 'G']]";
    for (loaded, words) in [
        (directed(&format!("{line}\nheuristic = {{ S = inf }}")), "no value for `A`, so 0"),
        (directed(&format!("{line}\npositions = {{ S = [0, 0.5] }}")), "leaves out `A`, `G`"),
        (directed("edges = [['S', 'G', 0.1234567]]"), "rounded"),
        (directed("edges = [['S', 'A '], ['A', 'G']]"), r#""A " and "A" look alike"#),
        (directed("edges = [['S', 'gym'], ['Gym.', 'G']]"), r#""gym" and "Gym." look alike"#),
        (directed("edges = [['S', 'C'], ['\u{421}', 'G']]"), "look alike"),
        (from_csv("from,to\nS,Caf\u{e9}\nCafe\u{301},G"), "look alike"),
        (undirected("edges = [['S', 'A'], ['A', 'S']]"), "one direction is enough"),
        (from_csv("from,to,cost\nS,A,2\nA,G,\n"), "the first on line 3"),
    ] {
        let instance = loaded.unwrap();
        assert!(matches!(instance.warnings(), [one] if one.contains(words)), "{words}");
    }
}

#[test]
fn a_slip_in_the_keys_is_placed_and_comes_with_its_cure() {
    for (keys, place, words) in [
        ("heuristic = { g = 1 }\nedges = [['S', 'G']]", (3, 15), "did you mean `G`"),
        ("heuristic = { S = -1 }\nedges = [['S', 'G']]", (3, 19), "0 or more"),
        ("positions = { Z = [0, 0] }\nedges = [['S', 'G']]", (3, 15), "there is no node `Z`"),
        ("positions = { S = [0, nan] }\nedges = [['S', 'G']]", (3, 19), "finite"),
        ("edges = [['S', 'G', -1]]", (3, 21), "0 or more"),
        ("edges = [['S', 'G', inf]]", (3, 21), "leave the step out"),
        ("edges = [['S', 'G', nan]]", (3, 21), "not a number"),
        ("edges = [['S', 'G', 'bus']]", (3, 21), "not a number"),
        ("edges = [['S']]", (3, 10), "[from, to]"),
        ("edges = ['S', 'G']", (3, 10), "[from, to]"),
        ("edges = [['S', '']]", (3, 16), "name is empty"),
        ("edges = [['A', 'G']]", (5, 9), "there is no node `S`"),
        ("edges = []\nsuccessors = {}", (4, 1), "just one of"),
        ("successors = {}", (3, 14), "the graph has no edges"),
        ("successors = { S = [['G', 3]] }", (3, 21), "`S = { A = 3, B = 5 }`"),
        ("file = 'absent.csv'", (3, 8), "there is no file"),
    ] {
        assert_refused(directed(keys), place, words);
    }
    assert!(directed("edges = [['S', 'G', 1, 'bus', 2]]").is_err());
    let uneven = "successors = { S = { A = 3 }, A = { S = 5 } }";
    assert_refused(undirected(uneven), (3, 26), "costs 3 one way and 5 the other");
    let joined = "goal = 'A, B'\ndirected = true\nstart = 'A'\nedges = [['A', 'B']]";
    assert_refused(load(joined), (3, 8), "write several goals as a list");
}

#[test]
fn each_required_key_is_asked_for_by_name() {
    let keys = ["directed = true", "edges = [['S', 'G']]", "start = 'S'", "goal = 'G'"];
    for left_out in keys {
        let rest: Vec<_> = keys.into_iter().filter(|&key| key != left_out).collect();
        let name = left_out.split(' ').next().unwrap();
        let error = load(&rest.join("\n")).unwrap_err();
        assert_eq!(error.message(), format!("the key `{name}` is missing"));
    }
}

#[test]
fn an_edge_list_reads_the_same_however_it_was_saved() {
    let clean = "from,to,cost\nS,G,9\nS,Мост 桥,1.5\nМост 桥,G,2\n";
    let notepad = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.to_owned(),
        format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n")),
        clean.replace(',', ", ").replace('\n', "\n\n").replace("from", "FROM"),
        format!("Roads;;\n{};;\n", clean.replace(',', ";").replace('.', ",")),
        clean.replace(',', "\t"),
        ",Cost,To,From\n0,9,G,S\n1,\"1,5\",Мост 桥,S\n2,2,G,Мост 桥\n".to_owned(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([notepad]) {
        let report = run(&from_csv(bytes).unwrap(), Algorithm::Ucs);
        assert_eq!(report.path, ["S", "Мост 桥", "G"]);
        assert_eq!((report.cost.unwrap().to_string().as_str(), report.warnings.len()), ("3.5", 0));
    }
}

#[test]
fn an_edge_list_may_name_its_edges_and_leave_out_the_costs() {
    let report = run(&from_csv("from,to,name\nS,A,bus\nA,G,\n").unwrap(), Algorithm::Ucs);
    assert_eq!(report.actions, ["bus", "G"]);
    assert_eq!(report.cost.unwrap().to_string(), "2");
}

#[test]
fn a_slip_in_an_edge_list_is_placed_in_that_file() {
    for (text, place, words) in [
        ("from,to,From\nS,G,A\n", (1, 1), "appears twice"),
        ("from,to,lanes\nS,G,4\n", (1, 1), "`columns.cost = \"lanes\"`"),
        ("from,to,cost\nS,G,-4\n", (2, 5), "0 or more"),
        ("from,to,cost\nS,G,far\n", (2, 5), "not a number"),
        ("from,to,cost\nS,G,1,5\n", (2, 7), "more cells than the header"),
        ("from\tto\tcost\nS\tG\t1,000\n", (2, 1), "a thousands separator"),
        ("from,to\nS,G\nA,\n", (3, 1), "one end of this edge is missing"),
    ] {
        assert_refused(from_csv(text), place, words);
    }
}

#[test]
fn reading_a_long_edge_list_can_be_interrupted() {
    let folder = tempfile::tempdir().unwrap();
    let keys = "domain = 'graph'\nproblem = { directed = true, file = 'long.csv' }";
    fs::write(folder.path().join("long.toml"), keys).unwrap();
    fs::write(folder.path().join("long.csv"), "from,to\n".repeat(60_000)).unwrap();
    let spec = Spec::read(folder.path().join("long.toml"), &Registry::new().with::<GraphDomain>());
    let error = spec.unwrap().load(&Monitor::default().cancel(Arc::new(true.into()))).unwrap_err();
    assert!(error.message().starts_with("interrupted after"), "{error}");
}

#[test]
fn the_picture_has_each_edge_once_with_positions_and_estimates() {
    let keys = "directed = false\nstart = 'S'\ngoal = 'G'\nedges = [['G', 'S', 2.5, 'bus']]\n\
                heuristic = { S = 2 }\npositions = { S = [0, 1], G = [2.5, 3] }";
    let instance = load(keys).unwrap();
    let Some(Picture::Network(network)) = instance.picture() else { panic!("no network") };
    let ([goal, start], [edge]) = (network.nodes(), network.edges()) else { panic!("{network:?}") };
    assert_eq!((goal.is_goal, goal.position), (true, Some((2.5, 3.0))));
    assert_eq!((network.start(), start.value.as_deref()), (Some(1), Some("2")));
    assert_eq!((edge.cost.as_deref(), edge.name.as_deref()), (Some("2.5"), Some("bus")));
}

#[test]
fn a_key_finds_a_node_whose_accent_is_saved_in_the_other_way() {
    for (saved, typed) in [("Cafe\u{301}", "Caf\u{e9}"), ("Caf\u{e9}", "Cafe\u{301}")] {
        let keys =
            format!("directed = true\nedges = [['S', '{saved}']]\nstart = 'S'\ngoal = '{typed}'");
        assert_eq!(run(&load(&keys).unwrap(), Algorithm::Bfs).length, Some(1));
    }
}
