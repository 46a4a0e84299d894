//! `algorithm = "auto"` in each domain, against uniform-cost search, and under each command.

use itertools::{Itertools, iproduct};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;

use crate::support::{run, run_among};

const BOTH: &str = "\n[[search]]\nalgorithm = 'auto'\n[[search]]\nalgorithm = 'ucs'\n";

const SMALL: &str = "domain = 'graph'
problem = { directed = true, start = 'S', goal = 'G', edges = [['S', 'A', 1], ['A', 'G', 1], ['S', 'G', 5]] }
[search]
algorithm = 'auto'
";

/// Gives the report of auto.
fn assert_agrees_with_ucs(problem: &str) -> Value {
    let solved = run("solve - --format json", format!("{problem}{BOTH}"));
    let [auto, ucs] = &solved.json()[..] else { panic!("{solved:?}") };
    assert_eq!((&auto["status"], &auto["cost"]), (&ucs["status"], &ucs["cost"]), "{problem}");
    assert!(auto["method"].is_string() && ucs.get("method").is_none(), "{problem}");
    auto.clone()
}

#[test]
fn it_is_optimal_in_graphs_whose_heuristic_overestimates() {
    let mut random = Pcg32::seed_from_u64(1);
    let mut below = |end: u32| random.next_u32() % end;
    for _ in 0..25 {
        let ring = (0..8).map(|from| (from, (from + 1) % 8)).collect_vec();
        let more = (0..10).map(|_| (below(8), below(8))).collect_vec();
        let edges = ring.into_iter().chain(more).filter(|(from, to)| from != to).unique();
        let edges =
            edges.map(|(from, to)| format!("['n{from}', 'n{to}', {}]", below(6))).join(", ");
        let h = (0..8).map(|node| format!("n{node} = {}", below(30))).join(", ");
        assert_agrees_with_ucs(&format!(
            "domain = 'graph'\n[problem]\ndirected = true\nstart = ['n0', 'n1']\ngoal = ['n5', 'n7']\n\
             edges = [{edges}]\nheuristic = {{ {h} }}"
        ));
    }
}

#[test]
fn it_is_optimal_in_mazes_under_each_diagonal_rule_with_terrain() {
    let mut random = Pcg32::seed_from_u64(2);
    for (diagonals, walls) in iproduct!(["never", "clear", "one-wall", "always"], 0..8) {
        let mut cell = |place| match (place, random.next_u32() % 16) {
            (0, _) => 'S',
            (70 | 99, _) => '.',
            (_, roll) if roll < walls => '#',
            (_, 15 | 14) => '~',
            (_, 13 | 12) => 'r',
            _ => '.',
        };
        let grid =
            (0..10).map(|row| (0..10).map(|column| cell(10 * row + column)).join("")).join("\n");
        let terrain = [("~", "4"), ("r", "0.25")].into_iter().filter(|it| grid.contains(it.0));
        let terrain = terrain.map(|(mark, cost)| format!("'{mark}' = {cost}")).join(", ");
        assert_agrees_with_ucs(&format!(
            "domain = 'maze'\n[problem]\ngrid = '''\n{grid}\n'''\ndiagonals = '{diagonals}'\n\
             goal = [[7, 0], [9, 9]]\nheuristic = 'manhattan'\nterrain = {{ {terrain} }}"
        ));
    }
}

#[test]
fn it_is_optimal_at_the_river_and_proves_when_nobody_can_cross() {
    for (missionaries, cannibals, boat) in iproduct!([3, 4, 6], [2, 4, 6], [2, 3, 4]) {
        assert_agrees_with_ucs(&format!(
            "domain = 'river'\nproblem = {{ missionaries = {missionaries}, cannibals = {cannibals}, boat = {boat} }}"
        ));
    }
}

#[test]
fn it_is_optimal_on_small_boards_of_each_shape_and_with_fewer_moves() {
    let (mut random, mut methods) = (Pcg32::seed_from_u64(3), Vec::new());
    let moves = ["", "", "moves = ['up', 'left', 'down']"];
    for ((rows, columns), moves, _) in
        iproduct!([(1, 3), (2, 2), (2, 3), (3, 2), (2, 4)], moves, 0..3)
    {
        let tiles = (0..rows * columns).sorted_by_cached_key(|_| random.next_u32()).collect_vec();
        let start = tiles.chunks(columns).collect_vec();
        let problem = format!("domain = 'tiles'\n[problem]\nstart = {start:?}\n{moves}");
        methods.push(assert_agrees_with_ucs(&problem)["method"].to_string());
    }
    let farthest = assert_agrees_with_ucs("domain = 'tiles'\nproblem.start = '0 7 2 1/4 3 6 5'");
    methods.push(farthest["method"].to_string());
    for method in ["a proof", "IDA* with the Manhattan", "pattern databases", "\"A*"] {
        assert!(methods.iter().any(|it| it.contains(method)), "{method}");
    }
}

#[test]
fn it_solves_a_board_that_is_too_large_for_pattern_databases() {
    let start = "1 2 3 4 5/6 7 8 9 10/11 12 0 14 15/16 17 13 18 20/21 22 23 19 24";
    let auto = assert_agrees_with_ucs(&format!("domain = 'tiles'\nproblem.start = '{start}'"));
    assert_eq!(auto["method"], "IDA* with linear conflicts");
}

#[test]
fn the_limit_on_visits_covers_all_its_phases() {
    let hardest = "domain = 'tiles'\nproblem.start = '0 5 3 2 1/9 4 8 7 6'";
    for visits in [100, 100_000] {
        let arguments = format!("solve - -a auto --max-visits {visits} --format json");
        let report = run(&arguments, hardest).json().remove(0);
        assert_eq!(report["limit"], "visits");
        assert_eq!(report["counts"]["visited"], visits);
    }
}

#[test]
fn the_commands_that_need_no_steps_take_it() {
    run("solve -", SMALL).prints(&["algorithm auto", "method uniform-cost search", "cost 2"]);
    run("check -", format!("{SMALL}expect.cost = 2")).prints(&["1 passed, 0 failed"]);
    let compared = run("compare - -a auto,bfs --format json", SMALL).json();
    assert_eq!(compared.iter().map(|it| it["optimal"].clone()).collect_vec(), [true, false]);
}

#[test]
fn the_commands_that_need_steps_name_the_algorithms_that_have_them() {
    let answers = "student,visited\nA,S A G";
    let expecting = format!("{SMALL}expect.visited = ['S']");
    let files = [("a.toml", SMALL), ("b.toml", &expecting), ("answers.csv", answers)];
    for arguments in [
        "trace a.toml",
        "explain a.toml --visited S,A,G",
        "draw a.toml -o a.svg",
        "check a.toml --answers answers.csv",
        "check b.toml",
    ] {
        let refused = run_among(&files, arguments);
        let said = format!("{}{}", refused.out, refused.err);
        assert!(refused.code != 0 && said.contains("auto has no steps"), "{refused:?}");
        assert!(said.contains("astar"), "{refused:?}");
    }
}
