//! Boards in files. Each start is one or two moves from its goal.

use std::ops::ControlFlow;

use domain_tiles::TilesDomain;
use search_spec::{Error, Keep, Monitor, Registry, Spec};

/// The moves for each board, after its name if it has one.
fn moves(text: &str, keys: &[&str]) -> Result<String, Error> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("boards.txt");
    std::fs::write(&file, text).unwrap();
    let spec = format!("domain = 'tiles'\nproblem.file = '{}'", file.display());
    let mut spec = Spec::parse("tiles.toml", &spec, &Registry::new().with::<TilesDomain>())?;
    keys.iter().try_for_each(|key| spec.set(key))?;
    let (instance, mut words) = (spec.load(&Monitor::default())?, Vec::new());
    instance.run_each(&spec.searches(&instance)?[0], &Keep::PATH, |report| {
        words.extend(report.query.into_iter().chain(report.actions));
        ControlFlow::Continue(())
    })?;
    Ok(words.join(" "))
}

#[test]
fn one_board_may_have_a_size_above_it_and_a_goal_below_it() {
    for text in [
        "3\n 1 2 3\n 4 0 6\n 7 5 8\n",
        "# puzzle 1\n1,2,3\n4,_,6\n7,5,8",
        "123\n406\n758",
        "123406758",
        "1,2,3\n4,,6\n7,5,8",
        "0 1 2\n3 4 5\n6 7 8\ngoal: 3 1 2 4 0 5 6 7 8",
        "start: 0 1 2 3 4 5 6 7 8\nGoal state = 312405678",
        "goal: 3 1 2 4 0 5\nstart:\n0 1 2\n3 4 5",
        "[[1, 2, 3], [4, 0, 6], [7, 5, 8]]",
        "2 3\n1 0 3 4 2 5",
        "3 2\n1 2\n0 4\n3 5",
        "2\n0 2\n1 3",
        "Start\n0 1 2\n3 4 5\n6 7 8\n\nGoal\n3 1 2\n4 0 5\n6 7 8",
    ] {
        assert_eq!(moves(text, &[]).unwrap(), "down right", "{text}");
    }
    assert_eq!(moves("1 0 2\n3 4 5", &["goal=012345"]).unwrap(), "left");
}

#[test]
fn a_list_has_the_blank_last_unless_its_boards_are_like_those_of_korf() {
    let korf = "id tiles moves\n7 1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15 1\n\
        9 4 1 2 3 0 5 6 7 8 9 10 11 12 13 14 15 1";
    assert_eq!(moves(korf, &[]).unwrap(), "7 left 9 up");
    assert_eq!(moves("id,board\n4,123456708\n6,123450786", &[]).unwrap(), "4 right 6 down");
    assert_eq!(moves("123456708\n123450786", &[]).unwrap(), "1 right 2 down");
    assert_eq!(moves("5 1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", &[]).unwrap(), "right");
}

#[test]
fn a_mistake_in_a_file_is_placed_there() {
    for (text, format, line, words) in [
        ("3\n1 2 3\n4 4 6\n7 0 8", "format=board", 3, "appears twice"),
        ("4\n1 2 3\n4 5 6\n7 0 8", "format=board", 2, "16 cells"),
        ("1 1 0 2 3 4 5 6 7 8\n2 1 0 2", "format=korf", 2, "3×3"),
    ] {
        let error = moves(text, &[format]).unwrap_err();
        assert_eq!(error.position().map(|place| place.1), Some(line), "{error}");
        assert!(error.message().contains(words), "{error}");
    }
}
