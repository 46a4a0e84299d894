//! A distance map from several sources: how many steps it is from each cell to the nearest well.
//!
//! Run it with `cargo run -p search-core --example distance_map`.

use search_core::{Error, distances, problem};

const MAP: [&str; 5] = [
    "W...#....", //
    ".##.#.##.", //
    "....#..#.", //
    ".####..#W", //
    ".......#.", //
];

/// A row and a column.
type Cell = (usize, usize);

fn sign((row, column): Cell) -> Option<char> {
    MAP.get(row)?.chars().nth(column)
}

fn steps(&(row, column): &Cell) -> impl Iterator<Item = (Cell, u32)> + use<> {
    // Below zero, a number wraps round to one that is not on the map.
    let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    [(up, column), (row + 1, column), (row, left), (row, column + 1)]
        .into_iter()
        .filter(|&cell| sign(cell).is_some_and(|sign| sign != '#'))
        .map(|cell| (cell, 1))
}

fn main() -> Result<(), Error> {
    let cells = (0..MAP.len()).flat_map(|row| (0..MAP[row].len()).map(move |column| (row, column)));
    let wells: Vec<Cell> = cells.filter(|&cell| sign(cell) == Some('W')).collect();
    let village = problem(wells[0], steps, |_| false).with_starts(wells);
    let map = distances(&village)?;

    for (row, line) in MAP.iter().enumerate() {
        let shown =
            |column| map.cost(&(row, column)).map_or("  #".into(), |steps| format!("{steps:3}"));
        println!("{}", (0..line.len()).map(shown).collect::<String>());
    }
    let (farthest, steps) = map.iter().max_by_key(|&(_, steps)| steps).expect("there is a well");
    let path = map.path(farthest).expect("it is in the map");
    println!("{farthest:?} is {steps} steps from its nearest well, {:?}", path.states()[0]);
    // The top of the middle passage is three steps up and three to the left from the eastern well.
    assert_eq!(map.cost(&(0, 5)), Some(6));
    Ok(())
}

#[test]
fn it_runs() -> Result<(), Error> {
    main()
}
