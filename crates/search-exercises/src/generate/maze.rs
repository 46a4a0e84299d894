//! Small mazes, in which the way to the goal has a detour.

use itertools::Itertools;
use search_core::Algorithm;

use super::file::quoted;
use super::paths::Space;
use super::random::Random;
use super::request::{Mazes, Unmet};
use super::variants::{Generator, Review, Written};

const WALL: char = '#';
const FLOOR: char = '.';
const MUD: char = '~';
const MUD_COST: usize = 3;

/// Of ten cells, this many are walls, and this many are mud if the maze has any.
const WALLS: usize = 3;
const MUDDY: usize = 2;

/// Up, down, left and right, which is the default order of a maze's moves.
const MOVES: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

impl Mazes {
    /// Without different costs, ucs is the same as bfs, and ties can hardly be avoided.
    fn has_mud(&self) -> bool {
        self.searches.no_ties || self.searches.algorithms.contains(&Algorithm::Ucs)
    }

    fn space(&self, cells: &[char]) -> Space {
        let place = |cell: usize| (cell / self.columns, cell % self.columns);
        let children = |cell: usize| {
            let (row, column) = place(cell);
            let step = |(down, right): (isize, isize)| {
                let row = row.checked_add_signed(down).filter(|&it| it < self.rows)?;
                let column = column.checked_add_signed(right).filter(|&it| it < self.columns)?;
                let child = row * self.columns + column;
                let cost = if cells[child] == MUD { MUD_COST } else { 1 };
                (cells[cell] != WALL && cells[child] != WALL).then_some((child, cost))
            };
            MOVES.into_iter().filter_map(step).collect()
        };
        let find = |mark| cells.iter().position(|&cell| cell == mark).unwrap_or_default();
        let (start, goal) = (find('S'), find('G'));
        let places = || (0..cells.len()).map(place);
        let manhattan = |(row, column): (usize, usize)| {
            row.abs_diff(place(goal).0) + column.abs_diff(place(goal).1)
        };
        Space {
            labels: places().map(|(row, column)| format!("({row},{column})")).collect(),
            children: (0..cells.len()).map(children).collect(),
            h: places().map(manhattan).collect(),
            start,
            goal,
            is_alphabetical: false,
        }
    }
}

impl Generator for Mazes {
    /// The cells, row by row.
    type Draft = Vec<char>;

    const NOUN: &str = "maze";

    fn check(&self) -> Result<(), Unmet> {
        self.searches.check()
    }

    fn steps(&self) -> usize {
        (10 * self.rows * self.columns).min(1000)
    }

    fn draw(&self, random: &mut Random) -> Vec<char> {
        let size = self.rows * self.columns;
        let muddy = if self.has_mud() { size * MUDDY / 10 } else { 0 };
        let mut cells = [vec!['S', 'G'], vec![WALL; size * WALLS / 10], vec![MUD; muddy]].concat();
        cells.resize(size, FLOOR);
        random.shuffle(&mut cells);
        cells
    }

    fn change(&self, cells: &mut Vec<char>, random: &mut Random) {
        random.swap(cells);
    }

    fn review(&self, cells: &Vec<char>) -> Review {
        let space = self.space(cells);
        let (mut review, runs) = self.searches.review(&space);
        let distance = space.h[space.start];
        review.prefer(2 * distance + 2 >= self.rows + self.columns);
        review.prefer(runs.iter().all(|run| run.path.len() > distance + 1));
        // A cell that is walled in looks like a mistake.
        for (&cell, cost) in cells.iter().zip(space.true_costs()) {
            review.prefer(cell == WALL || cost < usize::MAX);
        }
        review
    }

    fn write(&self, cells: &Vec<char>) -> Written {
        let rows = cells.chunks(self.columns).map(|row| quoted(&String::from_iter(row)));
        let terrain = self.has_mud().then(|| format!("terrain = {{ \"{MUD}\" = {MUD_COST} }}\n"));
        let problem = format!(
            "grid = [\n  {},\n]\nseparator = \"none\"\nwalls = \"{WALL}\"\nfloor = \"{FLOOR}\"\n{}\
             moves = [\"up\", \"down\", \"left\", \"right\"]\nheuristic = \"manhattan\"\n",
            rows.format(",\n  "),
            terrain.unwrap_or_default()
        );
        let remark = |algorithm| match algorithm {
            Algorithm::Greedy | Algorithm::AStar => {
                " The heuristic is the Manhattan distance to G."
            }
            _ => "",
        };
        Written { problem, searches: self.searches.write(&self.space(cells), remark) }
    }
}
