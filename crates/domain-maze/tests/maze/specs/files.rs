//! Text mazes, and Moving AI maps and scenarios.

use std::fs;

use search_core::Algorithm;
use search_spec::{Error, Instance, Monitor, SearchSpec, Spec};

use super::{assert_refused, best_cost, printed, registry};

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n.@G.\nST.W\n....\n";
const ENDS: [&str; 2] = ["start=[0,0]", "goal=[0,3]"];

/// Opens a file as the command does, with [`MAP`] beside it as `yard.map`.
pub(super) fn open(
    name: &str,
    bytes: impl AsRef<[u8]>,
    settings: &[&str],
) -> Result<Instance, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("yard.map"), MAP).unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    let mut spec = Spec::read(folder.path().join(name), &registry())?;
    settings.iter().try_for_each(|setting| spec.set(setting))?;
    spec.load(&Monitor::default())
}

/// The text as editors save it.
fn savings(text: &str) -> [Vec<u8>; 7] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        format!("\n{text}\n  \n").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

fn passes(instance: &Instance) -> Vec<bool> {
    let verdicts = instance.check(&SearchSpec::new(Algorithm::AStar)).unwrap();
    verdicts.iter().map(|verdict| verdict.difference.is_none()).collect()
}

#[test]
fn a_text_maze_reads_the_same_however_it_was_saved() {
    for bytes in savings(" A█B\n█  █\n") {
        let instance = open("MAZE.TXT", bytes, &[]).unwrap();
        assert_eq!((printed(&instance).as_str(), instance.warnings().len()), (" A█B/█  █", 0));
    }
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let spaced = [MAP.replace('\n', " \n\n"), MAP.replace("height ", "Height\t")];
    for bytes in savings(MAP).into_iter().chain(spaced.map(Vec::from)) {
        let instance = open("a.map", bytes, &ENDS).unwrap();
        // Round the tree and past the water, neither of whose corners may be cut.
        assert_eq!(best_cost(&instance), "7");
        assert_eq!(printed(&instance), "S@.G/.T.W/....");
    }
}

#[test]
fn a_spec_may_give_the_characters_of_a_map_other_meanings() {
    let swamp = open("a.map", MAP, &[ENDS[0], ENDS[1], "terrain.S=3"]).unwrap();
    assert_eq!(best_cost(&swamp), "9");
    let felled = open("a.map", MAP, &[ENDS[0], ENDS[1], "floor=TW"]).unwrap();
    assert_eq!(best_cost(&felled), "4.414214");
}

#[test]
fn a_slip_in_a_map_is_placed_in_it() {
    for (text, place, words) in [
        (MAP.replace("height 3", "height 4"), (2, 1), "the number of rows is 3"),
        (MAP.replace("height 3", "height three"), (2, 8), "a whole number"),
        (MAP.replace("height 3", "height 99999999999"), (1, 1), "limit of 100000000 cells"),
        (MAP.replace("width 4\n", ""), (3, 1), "size is missing"),
        (MAP.replace("ST.W", "ST."), (6, 1), "this row's length is 3"),
        (MAP.replace('T', "#"), (6, 2), "`walls`"),
        ("S.G\n".to_owned(), (1, 1), "goes in a `.txt` file"),
        (String::new(), (1, 1), "a map's header"),
    ] {
        assert_refused(open("a.map", text, &ENDS), place, words);
    }
    assert_eq!(best_cost(&open("a.txt", MAP, &ENDS).unwrap()), "7");
    assert!(open("a.map", MAP, &[]).unwrap_err().to_string().contains("--set 'start="));
}

#[test]
fn scenarios_are_checked_against_their_lengths_to_a_hundredth() {
    let text = "version 1\n\
                1\tmaps/dao/yard.map\t4\t3\t0\t0\t3\t0\t7.009\n\
                1 yard.map 4 3 0 0 3 0 7.011\n\
                0 yard.map 4 3 2 2 2 2 0\n";
    for bytes in savings(text) {
        assert_eq!(passes(&open("yard.map.scen", bytes, &[]).unwrap()), [true, false, true]);
    }
}

#[test]
fn a_length_of_zero_between_two_cells_means_that_there_is_no_path() {
    // Into the water, out of it, and then between two cells that are joined.
    let text = "version 1\n\
                0 yard.map 4 3 3 0 3 1 0\n\
                0 yard.map 4 3 3 1 3 0 0\n\
                0 yard.map 4 3 0 0 0 1 0\n";
    assert_eq!(passes(&open("a.scen", text, &[]).unwrap()), [true, true, false]);
}

#[test]
fn a_query_on_a_wall_has_no_path_and_the_others_are_answered() {
    let text = "version 1\n\
                0 yard.map 4 3 0 0 3 0 7\n\
                0 yard.map 4 3 1 0 3 0 2\n\
                0 yard.map 4 3 0 0 1 0 0\n";
    let instance = open("a.scen", text, &[]).unwrap();
    assert_eq!(passes(&instance), [true, false, true]);
    assert!(matches!(instance.warnings(), [one] if one.contains("query 2 and 1 more")));
}

#[test]
fn a_map_may_be_in_the_folder_that_the_scenario_names() {
    let folder = tempfile::tempdir().unwrap();
    let scenarios = "version 1\n0 maps/town/yard.map 4 3 0 0 3 0 7\n";
    let files = [
        ("maps/town/yard.map", MAP),
        ("above.scen", scenarios),
        ("scenarios/town/apart.scen", scenarios),
    ];
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    for (name, _) in &files[1..] {
        let spec = Spec::read(folder.path().join(name), &registry()).unwrap();
        assert_eq!(passes(&spec.load(&Monitor::default()).unwrap()), [true]);
    }
}

#[test]
fn a_slip_in_a_scenario_is_placed_in_its_line() {
    for (line, column, words) in [
        ("0 yard.map 4 3 0 0 3 0", 1, "a field of this scenario is missing"),
        ("0 yard.map 4 3 0 -1 3 0 7", 18, "a whole number"),
        ("0 yard.map 4 3 0 0 3 0 long", 24, "a length"),
        ("0 yard.map 3 4 0 0 2 0 6", 1, "is 4 wide and 3 high"),
        ("0 yard.map 4 3 0 3 3 0 7", 1, "gives x, the column, first"),
        ("0 garden.map 4 3 0 0 3 0 7", 1, "same folder"),
    ] {
        assert_refused(open("a.scen", format!("version 1\n{line}\n"), &[]), (2, column), words);
    }
    assert_refused(open("a.scen", "version 2\n", &[]), (1, 1), "expected `version 1`");
    assert_refused(open("a.scen", "version 1\n", &[]), (1, 1), "no scenario");
    let long = format!("version 1\n{}", "0\n".repeat(1_000_001));
    assert_refused(open("a.scen", long, &[]), (1_000_002, 1), "limit of 1000000 scenarios");
}
