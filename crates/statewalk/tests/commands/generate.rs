//! `generate`. Its promises are checked by brute force, with none of the project's engines.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use toml::Value;

use crate::support::{Run, command, finish};

const ALL_FIVE: &str = "--distinct dfs,bfs,ucs,greedy,astar";

pub(crate) fn run_in(folder: &Path, arguments: &str) -> Run {
    finish(command(arguments).current_dir(folder), "")
}

/// The text of each file, after `check` has accepted them without a warning.
fn texts(flags: &str, count: usize) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let done = run_in(folder.path(), &format!("generate {flags} --count {count} -o out"));
    assert_eq!(done.code, 0, "{flags}: {}", done.err);
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), count);
    let checked = run_in(folder.path(), "check out");
    assert_eq!((checked.code, checked.err.as_str()), (0, ""), "{flags}: {}", checked.out);
    let read = |number| fs::read_to_string(folder.path().join(format!("out/{number:02}.toml")));
    (1..=count).map(|number| read(number).unwrap()).collect()
}

fn variants(flags: &str, count: usize) -> Vec<Value> {
    let specs = texts(flags, count).into_iter().map(|text| toml::from_str(&text).unwrap());
    let specs: Vec<Value> = specs.collect();
    assert!(specs.iter().map(|spec| spec["problem"].to_string()).all_unique(), "{flags}");
    specs
}

pub(crate) fn strings(list: &Value) -> Vec<String> {
    list.as_array().unwrap().iter().map(|it| it.as_str().unwrap().to_owned()).collect()
}

fn whole(number: &Value) -> i64 {
    number.as_integer().unwrap()
}

struct Graph {
    start: String,
    goal: String,
    /// In the order in which children are generated.
    edges: Vec<(String, String, i64)>,
    h: Vec<(String, i64)>,
    is_maze: bool,
}

impl Graph {
    fn new(problem: &Value) -> Self {
        let mut edges = Vec::new();
        for edge in problem["edges"].as_array().unwrap() {
            let [from, to] = [0, 1].map(|end| edge[end].as_str().unwrap().to_owned());
            if problem["directed"].as_bool() == Some(false) {
                edges.push((to.clone(), from.clone(), whole(&edge[2])));
            }
            edges.push((from, to, whole(&edge[2])));
        }
        edges.sort();
        let h = problem["heuristic"].as_table().unwrap().iter();
        let h = h.map(|(node, h)| (node.clone(), whole(h))).collect();
        Self { start: "S".to_owned(), goal: "G".to_owned(), edges, h, is_maze: false }
    }

    fn of_maze(problem: &Value) -> Self {
        let rows = strings(&problem["grid"]);
        let cells = (0_i64..).zip(&rows).flat_map(|(row, text)| {
            (0_i64..).zip(text.chars()).map(move |(column, cell)| ((row, column), cell))
        });
        let cells = cells.filter(|(_, cell)| *cell != '#').collect_vec();
        let label = |(row, column): (i64, i64)| format!("({row},{column})");
        let [start, goal] = ['S', 'G'].map(|mark| cells.iter().find(|it| it.1 == mark).unwrap().0);
        let (mut edges, mut h) = (Vec::new(), Vec::new());
        for &((row, column), _) in &cells {
            h.push((label((row, column)), (row - goal.0).abs() + (column - goal.1).abs()));
            for to in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
                let cost =
                    cells.iter().find(|it| it.0 == to).map(|it| if it.1 == '~' { 3 } else { 1 });
                edges.extend(cost.map(|cost| (label((row, column)), label(to), cost)));
            }
        }
        Self { start: label(start), goal: label(goal), edges, h, is_maze: true }
    }

    fn h(&self, node: &str) -> i64 {
        self.h.iter().find(|it| it.0 == node).unwrap().1
    }

    /// The cost of every path to the goal that goes on from this one and repeats no node.
    fn costs_of_paths(&self, path: &[&str]) -> Vec<i64> {
        let last = path[path.len() - 1];
        if last == self.goal {
            return vec![0];
        }
        let edges = self.edges.iter().filter(|it| it.0 == last && !path.contains(&it.1.as_str()));
        let costs = edges.flat_map(|(_, to, cost)| {
            self.costs_of_paths(&[path, &[to.as_str()]].concat())
                .into_iter()
                .map(move |it| it + cost)
        });
        costs.collect()
    }

    fn kind_of_heuristic(&self) -> &'static str {
        let is_too_high =
            |(node, h): &(String, i64)| self.costs_of_paths(&[node]).iter().any(|it| it < h);
        if self.h.iter().any(is_too_high) {
            "inadmissible"
        } else if self.edges.iter().any(|(from, to, cost)| self.h(from) > cost + self.h(to)) {
            "inconsistent"
        } else {
            "consistent"
        }
    }

    /// The order of visits, the path, its cost, and whether two nodes ever tied for the next visit.
    fn search(&self, algorithm: &str) -> (Vec<String>, Vec<String>, i64, bool) {
        let (mut open, mut visited) = (vec![(vec![self.start.clone()], 0)], Vec::new());
        let (mut best, mut has_tie) = (vec![(self.start.clone(), 0)], false);
        loop {
            let priority = |(path, g): &(Vec<String>, i64)| {
                let (depth, h) =
                    (i64::try_from(path.len()).unwrap(), self.h(&path[path.len() - 1]));
                match algorithm {
                    "dfs" => -depth,
                    "bfs" => depth,
                    "ucs" => *g,
                    "greedy" => h,
                    _ => g + h,
                }
            };
            let tie_rule = |(path, _): &(Vec<String>, i64)| match (algorithm, self.is_maze) {
                ("astar", true) => (self.h(&path[path.len() - 1]), None),
                ("bfs", _) | (_, true) => (0, None),
                _ => (0, path.last().cloned()),
            };
            let next = open.iter().position_min_by_key(|it| (priority(it), tie_rule(it))).unwrap();
            let taken = open.remove(next);
            has_tie |= open.iter().any(|other| priority(other) == priority(&taken));
            let ((path, g), node) = (&taken, &taken.0[taken.0.len() - 1]);
            visited.push(node.clone());
            if *node == self.goal {
                return (visited, path.clone(), *g, has_tie);
            }
            for (_, child, cost) in self.edges.iter().filter(|it| it.0 == *node) {
                let known = best.iter().filter(|it| it.0 == *child).map(|it| it.1).min();
                if known
                    .is_none_or(|known| g + cost < known && ["ucs", "astar"].contains(&algorithm))
                {
                    best.push((child.clone(), g + cost));
                    open.retain(|(path, _)| path.last() != Some(child));
                    open.push(([path.clone(), vec![child.clone()]].concat(), g + cost));
                }
            }
        }
    }
}

/// Checks the searches of every variant, which must be those of `algorithms`.
fn have_their_searches(
    specs: &[Value],
    algorithms: &str,
    no_ties: bool,
    read: fn(&Value) -> Graph,
) {
    let mut work = vec![Vec::new(); algorithms.split(',').count()];
    for spec in specs {
        let (graph, mut orders) = (read(&spec["problem"]), Vec::new());
        let searches = spec["search"].as_array().unwrap().iter().zip_eq(algorithms.split(','));
        for ((search, algorithm), work) in searches.zip(&mut work) {
            assert_eq!(search["algorithm"].as_str(), Some(algorithm));
            assert!(search["question"].is_str() && search["points"].is_table());
            let ((visited, path, cost, has_tie), expect) =
                (graph.search(algorithm), &search["expect"]);
            assert_eq!(strings(&expect["visited"]), visited, "{algorithm} in {spec}");
            assert_eq!((strings(&expect["path"]), whole(&expect["cost"])), (path, cost), "{spec}");
            assert!(!(no_ties && has_tie) || ["dfs", "bfs"].contains(&algorithm), "{spec}");
            work.push(visited.len());
            orders.push(visited);
        }
        assert!(orders.iter().all_unique(), "{spec}");
    }
    for work in &work {
        is_about_the_same(work);
    }
}

#[track_caller]
fn is_about_the_same(work: &[usize]) {
    let (least, most) = work.iter().minmax().into_option().unwrap();
    assert!(most - least <= (most / 8).max(1), "{work:?}");
}

/// No edge crosses another, or passes through a node.
fn is_drawn_without_crossings(problem: &Value) {
    let places = problem["positions"].as_table().unwrap();
    let point = |place: &Value| (whole(&place[0]), whole(&place[1]));
    assert!(places.values().map(point).all_unique());
    let ends = |edge: &Value| [0, 1].map(|end| point(&places[edge[end].as_str().unwrap()]));
    let lines = problem["edges"].as_array().unwrap().iter().map(ends).collect_vec();
    let side = |[a, b]: [(i64, i64); 2], c: (i64, i64)| {
        ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).signum()
    };
    let parts = |line, [c, d]: [(i64, i64); 2]| side(line, c) * side(line, d) < 0;
    for (&one, &other) in lines.iter().tuple_combinations() {
        assert!(!(parts(one, other) && parts(other, one)), "{problem}");
    }
    for (&[a, b], node) in lines.iter().cartesian_product(places.values().map(point).collect_vec())
    {
        assert!(side([a, b], node) != 0 || node <= a.min(b) || node >= a.max(b), "{problem}");
    }
}

#[test]
fn graphs_meet_every_condition() {
    let five = "dfs,bfs,ucs,greedy,astar";
    for (seed, nodes, kind, algorithms, more) in [
        (1, 8, "consistent", five, "--no-ties"),
        (2, 7, "inconsistent", five, "--no-ties"),
        (3, 8, "inadmissible", "astar,greedy,ucs", "--no-ties --undirected"),
        (4, 13, "consistent", "bfs,astar", ""),
        (5, 4, "inconsistent", "astar", ""),
    ] {
        let flags = format!(
            "graph --seed {seed} --nodes {nodes} --heuristic {kind} --distinct {algorithms} {more}"
        );
        let specs = variants(&flags, 6);
        have_their_searches(&specs, algorithms, more.contains("--no-ties"), Graph::new);
        for spec in &specs {
            let graph = Graph::new(&spec["problem"]);
            assert_eq!((graph.h.len(), graph.h("G"), graph.kind_of_heuristic()), (nodes, 0, kind));
            assert!(graph.edges.iter().all(|edge| (1..=9).contains(&edge.2)));
            assert!(
                graph
                    .h
                    .iter()
                    .all(|(node, _)| node == "S" || graph.edges.iter().any(|it| it.1 == *node))
            );
            is_drawn_without_crossings(&spec["problem"]);
        }
    }
}

#[test]
fn mazes_meet_every_condition() {
    for (algorithms, more) in [("dfs,bfs,ucs,greedy,astar", ""), ("greedy,astar", "--no-ties")] {
        let specs = variants(
            &format!("maze --seed 1 --rows 4 --columns 5 --distinct {algorithms} {more}"),
            4,
        );
        have_their_searches(&specs, algorithms, !more.is_empty(), Graph::of_maze);
        for rows in specs.iter().map(|spec| strings(&spec["problem"]["grid"])) {
            assert_eq!(rows.iter().map(String::len).collect_vec(), [5; 4]);
        }
    }
}

/// The value for the side that moves, with `sign` 1 for MAX. It notes each leaf that it reads.
fn alpha_beta(
    problem: &Value,
    node: &str,
    sign: i64,
    window: [i64; 2],
    read: &mut Vec<String>,
) -> i64 {
    let Some(children) = problem["children"].get(node) else {
        read.push(node.to_owned());
        return sign * whole(&problem["values"][node]);
    };
    let mut best = -i64::MAX;
    for child in strings(children) {
        if best < window[1] {
            let window = [-window[1], -window[0].max(best)];
            best = best.max(-alpha_beta(problem, &child, -sign, window, read));
        }
    }
    best
}

#[test]
fn game_trees_prune_as_many_leaves_as_was_asked() {
    // 16 is the most that can be pruned in its tree: 27 - (9 + 3 - 1).
    for (depth, branching, least, most) in
        [(2, 3, 2, 3), (3, 2, 0, 0), (4, 2, 4, 8), (3, 3, 16, 16)]
    {
        let flags = format!(
            "game-tree --seed 9 --depth {depth} --branching {branching} --pruned {least}..{most}"
        );
        let mut work = Vec::new();
        for spec in variants(&flags, 5) {
            let (problem, expect, mut read) =
                (&spec["problem"], &spec["search"][0]["expect"], Vec::new());
            let values = problem["values"].as_table().unwrap().values().map(whole).unique().count();
            assert_eq!(values, usize::pow(branching, depth));
            let value = alpha_beta(problem, "A", 1, [-i64::MAX, i64::MAX], &mut read);
            assert!((least..=most).contains(&(values - read.len())), "{spec}");
            work.push(read.len());
            assert_eq!((whole(&expect["value"]), strings(&expect["leaves"])), (value, read));
        }
        is_about_the_same(&work);
    }
}

/// These digests record what the generator first gave. They must never change.
#[test]
fn one_seed_gives_the_same_files_in_every_release() {
    let digest = |flags: &str| {
        let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        format!("{:016x}", texts(flags, 3).concat().bytes().fold(0xcbf2_9ce4_8422_2325, add))
    };
    let digests = [
        digest(&format!("graph --seed 7 {ALL_FIVE} --no-ties")),
        digest("graph --seed 7 --nodes 9 --heuristic inconsistent --undirected"),
        digest("graph --seed 7 --nodes 28 --heuristic inadmissible"),
        digest("maze --seed 7 --distinct bfs,ucs,astar"),
        digest("game-tree --seed 7"),
    ];
    assert_eq!(
        digests,
        [
            "ed3261adb18f2d1e",
            "36953201e7720593",
            "073fadc04204c977",
            "822debfe6066664d",
            "cc0bde01948328e2"
        ]
    );
}

#[test]
fn a_larger_count_only_adds_files_and_another_seed_gives_others() {
    let (few, more) = (texts("graph --seed 1", 2), texts("graph --seed 1", 4));
    assert_eq!(few, more[..2]);
    assert_ne!(
        variants("graph --seed 1", 1)[0]["problem"],
        variants("graph --seed 2", 1)[0]["problem"]
    );
}

#[test]
fn a_condition_that_cannot_be_met_is_named_and_nothing_is_written() {
    for (flags, condition) in [
        ("graph --nodes 3 --distinct dfs,bfs", "--distinct dfs,bfs"),
        ("graph --distinct ucs,dijkstra", "--distinct"),
        ("graph --nodes 2 --heuristic inconsistent", "--heuristic inconsistent"),
        ("graph --nodes 2 --count 99", "--count 99"),
        ("game-tree --depth 2 --branching 3 --pruned 5..9", "--pruned 5..9"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let done = run_in(folder.path(), &format!("generate {flags} -o out"));
        assert!(done.code == 1 && done.err.contains(condition), "{flags}: {done:?}");
        assert!(!folder.path().join("out").exists());
    }
}

#[test]
fn wrong_flags_are_refused_and_an_earlier_exam_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| run_in(folder.path(), &format!("generate {flags} -o out"));
    run("maze --nodes 8").is_refused_with(&["--nodes is only for `generate graph`"]);
    run("graph --distinct rbfs").is_refused_with(&["does not take rbfs"]);
    run("game-tree --depth 99").is_refused_with(&["more than 256 leaves"]);
    run("game-tree --pruned 3..2").is_refused_with(&["lower number first"]);
    run("graph --points visted=3").is_refused_with(&["did you mean `visited`"]);
    run("graph --other-convention 50").is_refused_with(&["between 0 and 1"]);

    let flags = "graph --title \"北\\ --points path=2.5,counts.expanded=1 --partial false";
    assert_eq!([run(flags).code, run(flags).code], [0, 0]);
    run("graph --seed 5").is_refused_with(&["01.toml exists"]);
    let spec: Value =
        toml::from_str(&fs::read_to_string(folder.path().join("out/01.toml")).unwrap()).unwrap();
    assert_eq!(spec["title"].as_str(), Some("\"北\\, variant 01"));
    assert_eq!(spec["search"][0]["points"]["path"].as_float(), Some(2.5));
    assert_eq!(spec["marking"]["partial"].as_bool(), Some(false));
}
