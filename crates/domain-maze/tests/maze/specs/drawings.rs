//! Mazes that a spec draws, or asks for by a seed.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use domain_maze::MazeDomain;
use search_core::Algorithm;
use search_spec::{Domain, Monitor, Spec, Status};

use super::{assert_refused, best_cost, drawn, load, printed, registry, run};

#[test]
fn the_template_meets_its_own_expectation() {
    let spec = Spec::parse("new.toml", MazeDomain::TEMPLATE, &registry()).unwrap();
    let instance = spec.load(&Monitor::default()).unwrap();
    let verdicts = instance.check(&spec.searches(&instance).unwrap()[0]).unwrap();
    assert!(matches!(&verdicts[..], [verdict] if verdict.difference.is_none()));
    assert_eq!(instance.warnings(), [""; 0]);
}

#[test]
fn each_key_changes_the_best_cost_as_it_should() {
    for (rows, keys, cost) in [
        ("A█B/ + /*. ", "", "6"),
        ("//S.G//", "", "2"),
        (" /S#G/.#./\t/    ", "", "none"),
        ("S#G/ # /   ", "", "6"),
        ("S#G/.#/...", "short_rows = 'floor'", "6"),
        ("S#G/.#/...", "short_rows = 'Wall'", "none"),
        ("S~G", "terrain = { '~' = 2.5 }", "3.5"),
        ("S...G/~~~~~", "terrain = { '~' = 0.1 }", "1.5"),
        ("SGB", "terrain = { G = 4 }", "5"),
        ("S#G", "floor = '#'", "2"),
        ("010/000", "walls = 1\nfloor = 0\nstart = [0, 0]\ngoal = [0, 2]", "4"),
        ("起墙终/路路路", "walls = '墙'\nfloor = '路'\nstart = '起'\ngoal = '终'", "4"),
        ("E..S.E", "goal = 'E'", "2"),
        ("S..G", "goal = [[0, 3], [0, 1]]", "1"),
        ("S..G", "start = 'G'\ngoal = 'S'", "3"),
        ("S./#G", "diagonals = 'clear'", "2"),
        ("S./#G", "diagonals = 'ONE_WALL'", "1.414214"),
        ("S#/#G", "diagonals = 'one-wall'", "none"),
        ("S#/#G", "diagonals = 'always'", "1.414214"),
        ("G.S", "moves = ['right', 'down']", "none"),
    ] {
        let instance = drawn(rows, keys).unwrap();
        assert_eq!(best_cost(&instance), cost, "{rows} with {keys}");
        assert_eq!(instance.warnings(), [""; 0]);
    }
}

#[test]
fn moves_are_tried_in_their_order_and_diagonals_follow_the_straight_ones() {
    let moves = |keys| {
        let report = run(&drawn(".../.S./..G", keys).unwrap(), Algorithm::Bfs);
        let children = &report.trace.unwrap().steps[0].children;
        children.iter().map(|child| child.action.as_str()).collect::<Vec<_>>().join(" ")
    };
    let slanting = "up-left up-right down-left down-right";
    assert_eq!(moves(""), "up down left right");
    assert_eq!(moves("diagonals = 'clear'"), format!("up down left right {slanting}"));
    assert_eq!(moves("diagonals = 'clear'\nmoves = ['Left', 'up']"), format!("left up {slanting}"));
    assert_eq!(moves("diagonals = 'clear'\nmoves = ['up_left', 'up']"), "up-left up");
}

#[test]
fn a_grid_may_be_a_list_of_rows_or_a_matrix() {
    assert_eq!(printed(&load("grid = ['S#G', '...']").unwrap()), "S#G/...");
    let matrix = "grid = [[0, 1, 0], [0, 0, 0]]\nstart = [0, 0]\ngoal = [0, 2]";
    assert_eq!(best_cost(&load(&format!("{matrix}\nwalls = '1'\nfloor = '0'")).unwrap()), "4");
    assert_eq!(best_cost(&load(matrix).unwrap()), "4");
    assert_refused(load("grid = ['S█G', '█?.']"), (3, 18), "unknown character at (1,1)");
    assert_refused(load("grid = [[0, 'up']]"), (3, 13), "unknown cell at (0,1)");
    assert_refused(load("grid = []"), (3, 8), "at least one row");
}

#[test]
fn with_no_goal_all_that_can_be_reached_is_visited() {
    let report = run(&drawn("S.#./..#.", "goal = []").unwrap(), Algorithm::Dfs);
    assert_eq!((report.status, report.counts.visited), (Status::Traversed, 4));
}

#[test]
fn a_random_maze_runs_from_corner_to_corner() {
    let open = load("random = { rows = 3, columns = 5, seed = 1, density = 0 }").unwrap();
    assert_eq!(printed(&open), "S..../...../....G");
    let perfect = load("random = { rows = 4, columns = 6, seed = 2, kind = 'perfect' }").unwrap();
    assert_eq!(printed(&perfect), "S..#.#/##.#.#/.....#/####.G");
}

#[test]
fn making_or_reading_a_large_maze_ends_when_it_is_cancelled() {
    let load = |keys: &str| {
        let text = format!("domain = 'maze'\n[problem]\n{keys}");
        let cancelled = Monitor::default().cancel(Arc::new(AtomicBool::new(true)));
        Spec::parse("maze.toml", &text, &registry()).unwrap().load(&cancelled)
    };
    for keys in [
        "random = { rows = 999, columns = 999, seed = 1 }".to_owned(),
        "random = { rows = 999, columns = 999, seed = 1, kind = 'perfect' }".to_owned(),
        format!("grid = '''S{}G'''", "..........\n".repeat(10_000)),
        format!("grid = '''{}'''", "1, 2, 3, 4\n".repeat(10_000)),
    ] {
        assert!(load(&keys).unwrap_err().message().contains("interrupted"));
    }
}

#[test]
fn the_picture_keeps_the_characters_but_none_that_would_mislead() {
    for (rows, keys, expected) in [
        ("A %/|*B", "", "A %/| B"),
        ("S.G/#", "", "S.G/#.."),
        ("S*G", "walls = '*'", "S#G"),
        ("S*G", "terrain = { '*' = 2 }", "S¤G"),
        ("S.G", "start = [0, 1]", ".SG"),
        ("ooo", "floor = 'o'\nstart = [0, 0]\ngoal = [0, 2]", "SoG"),
        ("P\t*", "floor = \"\\t\"\nstart = 'P'\ngoal = '*'", "P.G"),
    ] {
        assert_eq!(printed(&drawn(rows, keys).unwrap()), expected);
    }
}

#[test]
fn what_is_seldom_meant_gives_one_warning() {
    for (rows, keys, words) in [
        ("S#G/.#/...", "", "row 1 has 2 of 3 cells"),
        ("S#G//.#.", "", "row 1 is blank"),
        ("  S#G/  ###", "", "begins with a space"),
        ("A#B / #  ", "", "ends with a space"),
        ("S.G", "diagonals = 'always'\nheuristic = 'manhattan'", "may overestimate"),
    ] {
        let instance = drawn(rows, keys).unwrap();
        assert!(matches!(instance.warnings(), [one] if one.contains(words)), "{words}");
    }
}

#[test]
fn a_slip_in_the_drawing_is_placed_and_comes_with_its_cure() {
    for (rows, place, words) in [
        ("S.G/.A.", (6, 2), "two starts, at (0,0) and (1,1)"),
        ("S.G/..G", (6, 3), "`goal = [[0, 2], [1, 2]]`"),
        ("S../...", (5, 1), "the maze has no goal"),
        ("..G", (5, 1), "mark one cell with `S` or `A`"),
        ("S.G/█?.", (6, 2), "`walls`"),
        ("S.G/.\t.", (6, 2), "a tab"),
        ("S\u{2003}G", (5, 2), "U+2003"),
        ("S#\u{fe0f}G", (5, 3), "retype this row"),
        ("?!=/S.G", (5, 1), r#"include "!=?""#),
        ("s.G/s..", (5, 1), "write `S`"),
        ("S,G/.../...", (5, 2), "`separator`"),
    ] {
        assert_refused(drawn(rows, ""), place, words);
    }
}

#[test]
fn a_slip_in_the_keys_is_placed_and_comes_with_its_cure() {
    for (keys, column, words) in [
        ("start = [0, 1]", 9, "(0,1) is a wall"),
        ("goal = [[0, 0], [2, 0]]", 17, "whose last cell is (1,2)"),
        ("start = '(0,0)'", 9, "brackets and no quotes"),
        ("start = []", 9, "at least one start"),
        ("goal = [1, 1, 1]", 8, "[row, column]"),
        ("terrain = { mud = 2 }", 13, "one character"),
        ("terrain = { '~' = inf }", 19, "cannot be entered in `walls`"),
        ("terrain = { '~' = 1000000001 }", 19, "limit of 1000000000"),
        ("walls = '#.'\nfloor = '.'", 9, "in both `walls` and `floor`"),
        ("moves = ['up', 'up']", 16, "listed twice"),
        ("moves = ['up-left']", 10, "set `diagonals`"),
        ("moves = []", 9, "no moves"),
        ("heuristic = 'manhatan'", 13, "did you mean `manhattan`"),
        ("file = 'maze.txt'", 1, "just one of"),
    ] {
        assert_refused(drawn("S#G/...", keys), (3, column), words);
    }
    for (keys, column, words) in [
        ("random = { density = 20, rows = 5, columns = 5, seed = 1 }", 22, "20% is 0.2"),
        ("random = { rows = 10001, columns = 10000, seed = 1 }", 10, "limit of 100000000 cells"),
        ("random = { rows = 0, columns = 5, seed = 1 }", 10, "at least one row"),
        ("walls = '#'\nrandom = { rows = 5, columns = 5, seed = 1 }", 1, "has no effect here"),
        ("file = 'absent.txt'", 8, "there is no file"),
    ] {
        assert_refused(load(keys), (3, column), words);
    }
}
