//! `domain = "tiles"`, as specs write it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use domain_tiles::TilesDomain;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use search_core::Limit;
use search_spec::picture::{Board, Picture};
use search_spec::{Domain, Error, Monitor, Registry, Report, Spec, Status};

const FIFTEEN: &str = "start = '1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15'";

fn parse(text: &str) -> Result<Spec, Error> {
    Spec::parse("t.toml", text, &Registry::new().with::<TilesDomain>())
}

/// The keys begin on line 3.
fn spec(keys: &str) -> Result<Spec, Error> {
    parse(&format!("domain = 'tiles'\n[problem]\n{keys}"))
}

fn solve_watched(keys: &str, monitor: &Monitor) -> Result<Report, Error> {
    let spec = spec(keys)?;
    let instance = spec.load(monitor)?;
    instance.solve(&spec.searches(&instance)?[0])
}

fn solve(keys: &str) -> Result<Report, Error> {
    solve_watched(keys, &Monitor::default())
}

#[test]
fn the_template_takes_five_moves_and_is_drawn_as_boards() {
    let spec = parse(TilesDomain::TEMPLATE).unwrap();
    let instance = spec.load(&Monitor::default()).unwrap();
    let report = instance.solve(&spec.searches(&instance).unwrap()[0]).unwrap();
    assert_eq!(report.actions, ["up", "up", "left", "down", "right"]);

    let Some(Picture::Boards(boards)) = instance.picture() else { panic!("no boards") };
    let start = Board::new([["2", "8", "3"], ["1", "6", "4"], ["7", "", "5"]]);
    assert_eq!(boards.board(&report.path[0]), Some(start));
}

#[test]
fn every_way_of_writing_a_board_gives_the_same_one() {
    for start in [
        "[[1, 2, 3], [4, 0, 6], [7, 5, 8]]",
        "[[1, 2, 3], [4, '_', 6], [7, 5, '8']]",
        "[[1, 2, 3], [4, ' ', 6], [7, 5, 8]]",
        "['1 2 3', '4 0 6', '7 5 8']",
        "['123', '406', '758']",
        "'123/406/758'",
        "123406758",
        "[1, 2, 3, 4, 0, 6, 7, 5, 8]",
        "'(1, 2, 3, 4, 0, 6, 7, 5, 8)'",
        "'[[1, 2, 3], [4, x, 6], [7, 5, 8]]'",
        "'1 2 3/4 0 6/7 5 8'",
        "'1, 2, 3; 4, 0, 6; 7, 5, 8'",
        "'1，2，3 / 4，0，6 / 7，5，8'",
        "'''\r\n  1 2 3\r\n\r\n  4 . 6\r\n  7\t5\t8\r\n'''",
    ] {
        let report = solve(&format!("start = {start}")).unwrap();
        assert_eq!(report.path[0], "1 2 3/4 0 6/7 5 8", "{start}");
        assert_eq!(report.actions, ["down", "right"]);
    }
}

#[test]
fn lines_and_narrow_and_wide_boards_are_solved() {
    assert_eq!(solve("start = [[0, 1, 2]]").unwrap().actions, ["right", "right"]);
    assert_eq!(solve("start = [[0], [1], [2]]").unwrap().actions, ["down", "down"]);
    assert_eq!(solve("start = ['12', '03']").unwrap().actions, ["right"]);
    assert_eq!(solve("start = '012345'\ngoal = '312/045'").unwrap().actions, ["down"]);
    let wide = "start = '1 2 3 4 5 6/7 8 9 10 11 0/13 14 15 16 17 12'";
    assert_eq!(solve(wide).unwrap().actions, ["down"]);
}

#[test]
fn the_wrong_parity_is_answered_without_a_search() {
    let report = solve("start = '1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0'").unwrap();
    assert_eq!((report.status, report.counts.visited), (Status::NoSolution, 0));
    assert!(report.warnings[0].contains("parity") && report.warnings[0].contains("set `goal`"));
    assert!(solve("start = [[2, 1, 0]]").unwrap().warnings[0].contains("cannot pass"));
}

#[test]
fn each_slip_is_placed_and_explained() {
    let six_by_five = format!("start = {:?}", [[1; 5]; 6]);
    let five_by_five =
        format!("start = {:?}", (0..25).collect::<Vec<_>>().chunks(5).collect::<Vec<_>>());
    for (keys, place, words) in [
        ("start = [[1, 2], [2, 0]]", (3, 19), "tile 2 appears twice, and tile 3 is missing"),
        ("start = '12/20'", (3, 13), "tile 2 appears twice"),
        ("start = [[1, 2], [3, 4]]", (3, 22), "the blank (0) is missing"),
        ("start = [[1, 2], [3, -1]]", (3, 22), "write 0 for the blank"),
        ("start = '1 2/3 y'", (3, 16), "`y` is not a tile"),
        ("start = [[1, 2], [0]]", (3, 18), "row 2 has length 1"),
        ("start = [1, 2, 3, 4, 5, 0]", (3, 9), "`start = [[1, 2, 3], [4, 5, 0]]`"),
        ("start = 12345678", (3, 9), "also if it comes first"),
        ("start = []", (3, 9), "the board is empty"),
        (&six_by_five, (3, 9), "more than 25 cells"),
        ("start = '12/30'\ngoal = '123/450'", (4, 8), "the goal is 2×3, but the start is 2×2"),
        ("start = '12/30'\nmoves = ['up', 'UP']", (4, 16), "`up` is listed twice"),
        ("start = '12/30'\nmoves = []", (4, 9), "remove `moves`"),
        ("start = '12/30'\nheuristic = 'manhatan'", (4, 13), "did you mean `manhattan`?"),
        (&format!("{five_by_five}\nheuristic = 'pattern-database'"), (4, 13), "the limit is 16"),
    ] {
        let error = solve(keys).unwrap_err();
        assert_eq!(error.position(), Some(("t.toml", place.0, place.1)), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_database_tells_its_progress_and_is_built_once_for_a_goal() {
    let news = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&news);
    let monitor = Monitor::default().on_progress(move |line| {
        heard.lock().unwrap().extend(line.starts_with("building").then(|| line.to_owned()));
    });
    let run = |start| {
        let keys = format!("start = '{start}'\nheuristic = 'Pattern_Database'");
        let length = solve_watched(&keys, &monitor).unwrap().length;
        (length, std::mem::take(&mut *news.lock().unwrap()).pop())
    };
    // Tables are shared by the whole process, so no other test may build one for this shape.
    assert_eq!(run("1234/0567"), (Some(3), Some("building the pattern database: 100%".to_owned())));
    assert_eq!(run("1234/5607"), (Some(1), None));
}

#[test]
fn an_interrupt_or_the_time_limit_ends_the_building_of_a_database() {
    let keys = format!("{FIFTEEN}\nheuristic = 'pattern-database'");
    let flag = Arc::new(AtomicBool::new(false));
    let monitor = Monitor::default().cancel(Arc::clone(&flag));
    let monitor = monitor.on_progress(move |_| flag.store(true, Ordering::Relaxed));
    assert_eq!(solve_watched(&keys, &monitor).unwrap().status.limit(), Some(Limit::Interrupt));

    let report = solve(&format!("{keys}\n[search]\nmax_seconds = 0.001")).unwrap();
    assert_eq!(report.status.limit(), Some(Limit::Seconds));
    assert!(report.warnings[0].contains("builds its tables"), "{:?}", report.warnings);
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(8), failure_persistence: None, cases: 2000, ..Config::default()
    })]

    #[test]
    fn any_text_is_a_board_or_a_placed_error(text in "[0-3 /,;_\n，é]{0,9}", form in 0..3) {
        let start = match form {
            0 => format!("{text:?}"),
            1 => format!("{:?}", text.split('/').collect::<Vec<_>>()),
            _ => format!("[{:?}, '30']", text.split('/').collect::<Vec<_>>()),
        };
        if let Err(error) = solve(&format!("start = {start}")) {
            prop_assert_eq!(error.position().map(|place| place.1), Some(3), "{}", error);
        }
    }
}
