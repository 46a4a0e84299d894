//! A grid where a step costs 1 and a quarter turn costs 1000. It finds the lowest cost, and marks
//! every cell that lies on some best path.
//!
//! Run it with `cargo run -p search-core --example turning_costs`.

use std::collections::HashSet;

use search_core::{Error, best_paths, problem};

const MAP: [&str; 7] =
    ["#########", "#......E#", "#.#.#.###", "#.#.#...#", "#.#.###.#", "#S......#", "#########"];

/// A row and a column.
type Cell = (usize, usize);

/// The direction is part of the state, because the cost of going on depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Walker {
    cell: Cell,
    /// 0 is east, 1 is south, 2 is west and 3 is north.
    facing: usize,
}

fn sign((row, column): Cell) -> char {
    MAP[row].as_bytes()[column].into()
}

fn moves(&Walker { cell: (row, column), facing }: &Walker) -> Vec<(Walker, u32)> {
    let turned = |turns: usize| Walker { cell: (row, column), facing: (facing + turns) % 4 };
    let ahead =
        [(row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)][facing];
    let mut moves = vec![(turned(1), 1000), (turned(3), 1000)];
    if sign(ahead) != '#' {
        moves.push((Walker { cell: ahead, facing }, 1));
    }
    moves
}

fn main() -> Result<(), Error> {
    let start = Walker { cell: (5, 1), facing: 0 };
    let maze = problem(start, moves, |walker| sign(walker.cell) == 'E');
    let best = best_paths(&maze)?.expect("the map has a path");

    let cells: HashSet<Cell> = best.states().map(|walker| walker.cell).collect();
    println!("{} paths cost {}, and they cover {} cells:", best.count(), best.cost(), cells.len());
    for (row, line) in MAP.iter().enumerate() {
        let mark = |(column, sign)| if cells.contains(&(row, column)) { 'O' } else { sign };
        println!("{}", line.char_indices().map(mark).collect::<String>());
    }
    // Going up column 1 or column 3 takes two turns and ten steps. The two paths share six cells.
    assert_eq!((best.cost(), cells.len()), (2010, 11 + 11 - 6));
    Ok(())
}

#[test]
fn it_runs() -> Result<(), Error> {
    main()
}
