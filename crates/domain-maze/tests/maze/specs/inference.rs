//! Mazes as people write them, in which some meanings must be inferred.

use super::files::open;
use super::{assert_refused, best_cost, drawn, load, printed};

/// The only path goes down 2, right 2, up 2 and right 2.
const MAZE: &str = "#######/#S#..G#/#.#.###/#...###/#######";
const ENDS: &str = "start = [1, 1]\ngoal = [1, 5]";

/// [`MAZE`] with other texts for wall, floor, start and goal, and with a separator.
fn written([wall, floor, start, goal]: [&str; 4], separator: &str) -> String {
    let cell = |cell| [wall, floor, start, goal]["#.SG".find(cell).unwrap()];
    let row = |row: &str| row.chars().map(cell).collect::<Vec<_>>().join(separator);
    MAZE.split('/').map(row).collect::<Vec<_>>().join("/")
}

/// There must be one warning for each of `keys_named`, which names that key.
#[track_caller]
fn assert_read(rows: &str, keys: &str, cost: &str, keys_named: &[&str]) {
    let instance = drawn(rows, keys).unwrap_or_else(|error| panic!("{error}"));
    let warnings = instance.warnings();
    assert_eq!(best_cost(&instance), cost, "{rows}: {warnings:?}");
    assert_eq!(warnings.len(), keys_named.len(), "{rows}: {warnings:?}");
    for (warning, key) in warnings.iter().zip(keys_named) {
        assert!(warning.contains(&format!("`{key}")), "{rows}: {warning}");
    }
}

#[test]
fn one_maze_has_one_cost_in_any_characters_and_with_any_separator() {
    for (cells, keys, inferred) in [
        (["#", ".", "S", "G"], "", &[][..]),
        (["X", " ", "A", "B"], "", &[]),
        (["*", " ", "S", "G"], "", &["walls"]),
        (["*", ".", "S", "G"], "", &["walls"]),
        (["*", "-", "S", "G"], "", &["walls", "floor"]),
        (["W", ".", "S", "G"], "", &["walls"]),
        (["x", "o", "s", "e"], "", &["start", "goal", "walls", "floor"]),
        (["#", "-", "S", "E"], "", &["goal", "floor"]),
        (["X", "O", "S", "F"], "", &["goal", "floor"]),
        (["#", "_", "S", "G"], "", &["floor"]),
        (["#", "0", "S", "G"], "", &["floor"]),
        (["1", " ", "S", "G"], "", &["walls"]),
        (["1", "0", "S", "G"], "", &["walls"]),
        (["1", "0", "0", "0"], ENDS, &["walls"]),
        (["0", "1", "1", "1"], ENDS, &["walls"]),
        (["1", "0", "2", "3"], "start = 2\ngoal = 3", &["walls"]),
        (["1", "0", "S", "G"], "walls = 1\nfloor = 0", &[]),
    ] {
        assert_read(&written(cells, ""), keys, "8", inferred);
        for separator in [" ", ",", ", ", ";", "\t"] {
            assert_read(
                &written(cells, separator),
                keys,
                "8",
                &[&["separator"], inferred].concat(),
            );
        }
    }
}

#[test]
fn what_the_keys_say_is_not_inferred() {
    assert_read(
        &written(["*", "-", "S", "E"], ","),
        "separator = 'comma'\nwalls = '*'\nfloor = '-'\ngoal = 'E'",
        "8",
        &[],
    );
    // With the spaces as cells, the path is straight.
    assert_read(
        &written(["#", ".", "S", "G"], " ").replace("S #", "S  "),
        "separator = 'none'",
        "8",
        &[],
    );
    assert_read("S # # G/       ", "floor = ' '", "8", &[]);
    assert_read("S*G/.*./...", "floor = '.*'", "2", &[]);
    assert_read("S-G/#-#", "walls = '#-'", "none", &[]);
    assert_read("S 0 1/1 0 G", "costs = true\nseparator = 'space'", "1", &[]);
}

#[test]
fn a_drawing_that_the_defaults_fit_gives_no_warning() {
    for (rows, cost) in [
        ("S*#./.*#G/.***", "6"),
        ("S*../.**./..*G", "5"),
        ("S**/#*G", "3"),
        ("+-+-+/|S|G|/+ + +/|   |/+-+-+", "6"),
        ("#####/#S  #/#-- #/#G  #/#####", "6"),
        ("     /S - G/     ", "6"),
        ("S # G/  #  /     ", "8"),
        ("S   G", "4"),
    ] {
        assert_read(rows, "", cost, &[]);
    }
    assert_read("S  ~  G/   ~   /       ", "terrain = { '~' = 3 }", "8", &[]);
    assert_read("P   Q", "start = 'P'\ngoal = 'Q'", "4", &[]);
}

#[test]
fn stars_and_lines_are_read_by_where_they_stand() {
    assert_read("S*G/.*./...", "", "6", &["walls"]);
    assert_read("*S***/* * */*   */***G*", "", "5", &["walls"]);
    assert_read("S***G/.*.#.", "", "4", &["walls"]);
    assert_read("S+#./.+#G/.+++", "", "6", &["floor"]);
    assert_read("S--.#G/###|#|/###.-.", "", "9", &["floor"]);
    assert_read("S-o G/  | |/  o-o", "", "8", &["floor", "floor", "walls"]);
    assert_read("S--+  G/   |  |/   +--+", "", "10", &["floor", "walls"]);
    assert_read("+-S-+/|   |/+-G-+", "", "2", &[]);
    assert_refused(drawn("| S | # | G |/| . | . | . |", ""), (5, 1), "the line of a table");
    assert_read("  S#G-/  -#--/  ----", "", "6", &["floor"]);
    assert_read("┌─┬─┐/│S│G│/│   │/└───┘", "", "4", &["walls"]);
}

#[test]
fn weak_signs_of_another_reading_give_only_a_warning() {
    for (rows, cost, key) in [
        ("S    /# # #/    G", "6", "separator"),
        ("S      /# # # #/       /# # # #/      G", "10", "separator"),
        ("# # #/S   G/# # #", "4", "separator"),
        ("    +/|    /    -/| +  /G S |", "2", "separator"),
        ("S . . # / # . . G", "8", "separator"),
        ("S| |G/ | | ", "none", "separator"),
        ("S|./.|G", "none", "separator"),
        ("#####/#S-G#/#.#.#/#...#/#####", "6", "walls"),
        ("S-  +/   | /+  G ", "5", "walls"),
        ("S.*.G", "4", "walls"),
    ] {
        assert_read(rows, "", cost, &[key]);
    }
    assert_read("S    /# # #/    G", "separator = 'none'", "6", &[]);
    assert_read("S    /# #  /    G", "separator = 'space'", "4", &[]);
    assert_read("S - #/# - G", "", "3", &["separator", "floor"]);
    assert_read("|-#|/#G#S", "", "none", &[]);
    assert_read("S . #/# . G", "", "3", &["separator"]);
    assert_read("# S # # #/#       #/# # # G #", "", "4", &["separator"]);
}

#[test]
fn a_table_with_bars_between_its_cells_is_refused() {
    for table in [
        "S|.|G/.|.|.",
        "S | . | G/. | # | .",
        "S|.|G/-----/.|.|.",
        "+---+---+---+/| S |   | G |/+---+---+---+/|   | # |   |/+---+---+---+",
        "| S | . | G |/| --- | --- | --- |/| . | . | . |",
    ] {
        assert_refused(drawn(table, ""), (5, 1), "the line of a table");
    }
    assert_read("S|.|G/.|.|.", "separator = 'none'", "none", &[]);
    assert_read("S|.|G/.|.|.", "walls = '|'", "none", &[]);
    assert_read("+-+-+-+/|S| |G|/+ + + +/| | | |/+-+-+-+", "", "none", &[]);
}

#[test]
fn a_space_that_does_not_break_is_floor() {
    let cells = ["#", "\u{a0}", "S", "G"];
    assert_read(&written(cells, ""), "", "8", &["floor"]);
    assert_read(&written(cells, "\u{a0}"), "", "8", &["separator", "floor"]);
}

#[test]
fn lines_below_the_maze_are_skipped() {
    for below in ["Legend: # wall, . floor", "/Key/# = wall/S = start", "S = start", "0123456"] {
        assert_read(&format!("{MAZE}/{below}"), "", "8", &["skip_lines"]);
    }
    for table in [
        "S # G/. . ./0 1 2",
        "S,#,G/.,.,./A,B,C",
        "2 S # G/1 . . ./  a b c",
        "0 S # G/1 . . ./  0 1 2",
    ] {
        assert_read(table, "", "4", &["skip_lines", "separator"]);
    }
    let both = "  0 1 2/0 S # G/1 . . ./  0 1 2";
    assert_read(both, "", "4", &["skip_lines", "skip_lines", "separator"]);
    // These last lines are rows.
    assert_read("S 9 G/1 2 3", "", "7", &["separator", "costs"]);
    assert_read("S # G/1 2 3", "skip_lines = 0", "7", &["separator", "costs"]);
    assert_refused(drawn("S...G/.key.", ""), (6, 2), "unknown character");
}

#[test]
fn gaps_in_the_border_are_the_ends_that_have_no_mark() {
    assert_read("#####/  # #/#    /#####", "", "5", &["start", "goal"]);
    assert_read("#####/#S# #/#    /#####", "", "4", &["goal"]);
    assert_read("10111/10001/11101", "", "4", &["walls", "start", "goal"]);
    assert_refused(drawn("# ###/    #/### #", ""), (5, 1), "no start");
}

#[test]
fn lines_above_the_maze_are_skipped() {
    for above in ["5 7", "7 5", "5,7", "7x5", "5/7", "5", "# 5x7", "% 7 x 5", "My first maze"] {
        assert_read(&format!("{above}/{MAZE}"), "", "8", &["skip_lines"]);
    }
    assert_read(&format!("5 7/1 1/1 5/{MAZE}"), "skip_lines = 3", "8", &[]);
    assert_refused(drawn(&format!("6 7/{MAZE}"), ""), (5, 1), "5 rows of up to 7 cells");

    let (ends, inferred) = ("start = [0, 0]\ngoal = [0, 3]", ["skip_lines", "separator", "walls"]);
    for table in [
        "2 4/0 1 0 0/0 0 0 1",
        "0,1,2,3/0,1,0,0/0,0,0,1",
        "V1,V2,V3,V4/0,1,0,0/0,0,0,1",
        ",0,1,2,3/0,0,1,0,0/1,0,0,0,1",
        "  A B C D/1 0 1 0 0/2 0 0 0 1",
    ] {
        assert_read(table, ends, "5", &inferred);
    }
    assert_refused(drawn("0,1,2,3/4,5,6,7", ends), (6, 1), "numbers of the columns");
}

#[test]
fn a_list_may_be_copied_from_a_program() {
    let ends = "start = [0, 0]\ngoal = [0, 2]";
    for list in [
        "[[0, 1, 0], [0, 0, 0]]",
        "maze = [/  [0, 1, 0],  # top/  [0, 0, 0],/]/start = [0, 0]",
        "[[0. 1. 0.]/ [0. 0. 0.]]",
        "array([[False,  True, False],/ [False, False, False]])",
        "[0, 1, 0]/[0, 0, 0]",
        "[(0, 1, 0), (0, 0, 0)]",
        "[0 1 0; 0 0 0]",
        "int[][] maze = {{0, 1, 0}, {0, 0, 0}};",
    ] {
        assert_read(list, ends, "4", &["separator", "walls"]);
    }
    for list in [r#"["S#G",/ "..."]"#, "[['S', '#', 'G'], [' ', ' ', ' ']]"] {
        assert_read(list, "", "4", &["separator"]);
    }
}

#[test]
fn numbers_are_the_costs_of_entering_their_cells() {
    let ends = "start = [0, 0]\ngoal = [0, 2]";
    // The way round costs 2 + 3 + 4 + 5, or as much with the decimals.
    for (rows, inferred) in [
        ("7,20,5/2,3,4", &["separator", "costs"][..]),
        ("0 20  5/2  3  4", &["separator", "costs"]),
        ("7;20;5/2,5;2,5;4", &["separator", "costs"]),
        ("7,inf,5,/2.5,2.5,4e0,/,,,", &["separator", "costs"]),
        ("7 -1 5/2 3 4", &["separator", "walls", "costs"]),
        ("7,20,5/ /,,/2,3,4", &["separator", "costs"]),
        ("7#5/234", &["costs"]),
    ] {
        assert_read(rows, ends, "14", inferred);
    }
    assert_read("7,-1,5/2,3,4", &format!("{ends}\nwalls = -1"), "14", &["separator", "costs"]);
    assert_read("7,12,5/1,2,6", &format!("{ends}\nwalls = 12"), "14", &["separator", "costs"]);
    assert_read(
        "1 2 1/1 1 1",
        &format!("{ends}\nterrain = {{ 1 = 1, 2 = 9 }}"),
        "4",
        &["separator"],
    );

    let matrix = load(&format!("grid = [[7, inf, 5], [2.5, 2.5, 4]]\n{ends}")).unwrap();
    assert_eq!(best_cost(&matrix), "14");
}

#[test]
fn numbers_that_can_be_read_in_two_ways_are_refused() {
    let ends = "start = [0, 0]\ngoal = [0, 2]";
    for (rows, place, words) in [
        ("7,0,5/2,3,4", (6, 3), "`walls = 0`"),
        ("7,,5/2,3,4", (6, 3), "is blank"),
        ("7,8,5/2,3/1,1,1", (7, 1), "row 1 has 2 cells"),
        ("7;1,200;5/2;3;4", (6, 3), "decimals or thousands"),
        ("7;1.200;5/2;3,5;4", (7, 3), "decimals or thousands"),
        ("NaN,8,5/2,3,4/1,1,1", (6, 1), "unknown cell at (0,0)"),
        ("7,-2,5/2,3,4", (6, 3), "is no cost"),
        ("7,8 km,5/2,3,4", (6, 3), "unknown cell at (0,1): `8 km`"),
        ("1111/1001/1111", (6, 1), "whether 0 or 1 is the wall"),
    ] {
        assert_refused(drawn(rows, ends), place, words);
    }
    assert_refused(drawn("S123G", "terrain = { 1 = 1, 2 = 5 }"), (5, 4), "unknown character");
    assert_refused(drawn("S12G", "costs = false"), (5, 2), "unknown character");
}

#[test]
fn the_picture_has_one_character_for_each_cell() {
    let picture =
        |cells, separator, keys| printed(&drawn(&written(cells, separator), keys).unwrap());
    assert_eq!(picture(["0", "1", "1", "1"], ", ", ENDS), MAZE);
    assert_eq!(picture(["*", ".", "S", "G"], " ", ""), MAZE);
}

#[test]
fn pacman_goes_to_the_only_dot() {
    let layout = "%%%%%%%\n%P%o .%\n% % %%%\n%   G%%\n%%%%%%%\n";
    for name in ["small.lay", "small.txt"] {
        let instance = open(name, layout, &[]).unwrap();
        assert_eq!(best_cost(&instance), "8");
        assert!(instance.warnings().iter().any(|warning| warning.contains("ghosts")));
    }
    let two_dots = layout.replace('o', ".");
    assert_refused(open("a.lay", &two_dots, &[]), (2, 6), "2 dots");
    assert_eq!(best_cost(&open("a.lay", &two_dots, &["goal=."]).unwrap()), "6");
    assert_eq!(best_cost(&drawn("%P .%", "format = 'pacman'").unwrap()), "2");
}
