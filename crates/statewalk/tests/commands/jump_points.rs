//! `jps`, and `auto` on scenario files.

use itertools::Itertools;
use serde_json::json;

use crate::support::{command, finish, run, run_among};

const WALL: &str = "problems/mazes/jump-points.toml";

#[test]
fn a_trace_visits_jump_points_and_the_path_lists_every_cell() {
    let corner = "domain = 'maze'\nproblem.grid = ['S..', '##.', '##G']";
    let report = run("trace - -a jps --format json", corner).json().remove(0);
    assert_eq!(report["visited"], json!(["(0,0)", "(0,2)", "(2,2)"]));
    assert_eq!(report["path"], json!(["(0,0)", "(0,1)", "(0,2)", "(1,2)", "(2,2)"]));
    assert_eq!(report["actions"], json!(["right", "right", "down", "down"]));
}

#[test]
fn only_its_picture_draws_jumps() {
    let folder = tempfile::tempdir().unwrap();
    let has_jumps = |search| {
        let file = folder.path().join(format!("{search}.svg"));
        let mut draw = command(&format!("draw {WALL} --search {search} -o"));
        assert_eq!(finish(draw.arg(&file), "").code, 0);
        std::fs::read_to_string(file).unwrap().contains(">jump<")
    };
    assert_eq!([has_jumps("jps"), has_jumps("astar")], [true, false]);
}

#[test]
fn explain_tries_it_where_the_spec_has_it() {
    let arguments = format!("explain {WALL} --visited (2,0),(0,2),(0,5),(3,8),(3,9) --format json");
    assert_eq!(run(&arguments, "").json()[0]["matches"][0]["algorithm"], "jps");
}

#[test]
fn terrain_and_other_domains_are_refused() {
    run("solve problems/mazes/terrain.toml -a jps", "").is_refused_with(&["terrain", "use astar"]);
    let graph = "domain = 'graph'\nproblem = { directed = true, edges = [['S', 'G']], start = 'S', goal = 'G' }";
    run("solve - -a jps", graph).is_refused_with(&["only a maze", "use astar"]);
}

#[test]
fn auto_prepares_a_map_that_has_many_queries() {
    // A corridor that turns back on itself, so that (0,x) is 20 - x - y from (2,y).
    let map = "type octile\nheight 3\nwidth 10\nmap\n..........\n@@@@@@@@@.\n..........\n";
    let query = |(x, y)| format!("0\tu.map\t10\t3\t{x}\t0\t{y}\t2\t{}\n", 20 - x - y);
    let all = (0..10).cartesian_product(0..10).map(query).join("");
    for (copies, has_landmarks) in [(1, false), (2, true)] {
        let scenarios = format!("version 1\n{}", all.repeat(copies));
        let files = [("u.map", map), ("u.scen", &scenarios)];
        for algorithm in ["jps", "auto"] {
            assert_eq!(run_among(&files, &format!("check u.scen -a {algorithm}")).code, 0);
        }
        let reports = run_among(&files, "solve u.scen -a auto --format json").json();
        assert_eq!(reports.len(), 100 * copies);
        for report in reports {
            assert_eq!(report["method"].as_str().unwrap().contains("landmarks"), has_landmarks);
        }
    }
}
