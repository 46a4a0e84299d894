//! Mazes and boards in characters.

use itertools::Itertools;
use search_spec::picture::{Board, Grid, Ground};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::wrap::padded;
use super::{left_to_right, printable};

/// The most columns that a line of boards takes.
const LINE: usize = 78;

const ARROW: &str = "  →  ";

const ON_PATH: char = '*';

/// The character of terrain that is printed as its cost.
const COST: char = '¤';

/// The marks for a visited cell. The first that the maze does not use itself is taken.
const VISITED: [char; 4] = ['.', 'o', ':', '·'];

/// The maze with `*` on the path and a mark on the visited cells. The start and the goals keep theirs.
pub(super) fn maze(grid: &Grid, path: &[String], visited: &[String]) -> Vec<String> {
    let unmarked = |place| grid.cell(place).map_or(' ', |cell| cell.character);
    let row = |row| (0..grid.columns()).map(|column| unmarked((row, column))).collect_vec();
    let mut rows = (0..grid.rows()).map(row).collect_vec();
    for (labels, mark) in [(visited, visited_mark(grid)), (path, ON_PATH)] {
        for (row, column) in labels.iter().filter_map(|label| grid.locate(label)) {
            rows[row][column] = mark;
        }
    }
    for &(row, column) in grid.starts().iter().chain(grid.goals()) {
        if let Some(cell) = rows.get_mut(row).and_then(|cells| cells.get_mut(column)) {
            *cell = unmarked((row, column));
        }
    }
    if grid.kinds().iter().any(|kind| kind.character == COST && kind.ground != Ground::Floor) {
        return with_costs(grid, &rows);
    }
    // Where some characters are two columns wide, as Chinese ones are, all are made so.
    let is_wide = |character: char| character.width() == Some(2);
    let has_wide = grid.kinds().iter().any(|kind| is_wide(kind.character));
    let line = |cells: Vec<char>| {
        let fill = |cell| (has_wide && !is_wide(cell)).then_some(' ');
        cells.into_iter().flat_map(|cell| [Some(cell), fill(cell)]).flatten().collect()
    };
    rows.into_iter().map(line).collect()
}

/// The rows in columns that are wide enough for the costs.
fn with_costs(grid: &Grid, rows: &[Vec<char>]) -> Vec<String> {
    let text = |character: char, ground| match ground {
        Some(Ground::Terrain(cost)) if character == COST => cost.to_string(),
        _ => character.to_string(),
    };
    let widths = grid.kinds().iter().map(|kind| text(kind.character, Some(kind.ground)).width());
    let width = widths.fold(1, usize::max);
    let cell = |place, character| {
        let text = text(character, grid.cell(place).map(|cell| cell.ground));
        padded("", width.saturating_sub(text.width())) + &text
    };
    let line = |(row, cells): (usize, &Vec<char>)| {
        cells.iter().enumerate().map(|(column, &it)| cell((row, column), it)).join(" ")
    };
    rows.iter().enumerate().map(line).collect()
}

pub(super) fn maze_key(grid: &Grid) -> String {
    format!("{ON_PATH} is on the path, {} was visited", visited_mark(grid))
}

fn visited_mark(grid: &Grid) -> char {
    let is_free = |mark: &char| grid.kinds().iter().all(|kind| kind.character != *mark);
    VISITED.into_iter().find(is_free).unwrap_or('°')
}

/// The boards from left to right with arrows between them, in as many lines as that takes.
pub(super) fn boards(boards: &[Board]) -> Vec<String> {
    let squares = boards.iter().flat_map(Board::rows).flatten();
    let square = squares.map(|text| printable(text).width()).fold(1, usize::max);
    let line = |row: &Vec<String>| {
        let texts = row.iter().map(|text| printable(if text.is_empty() { "." } else { text }));
        texts.map(|text| padded("", square - text.width()) + &left_to_right(&text)).join(" ")
    };
    let drawn =
        boards.iter().map(|board| board.rows().iter().map(line).collect_vec()).collect_vec();
    let width = drawn.iter().flatten().map(|line| line.width()).max().unwrap_or(0);
    let height = drawn.iter().map(Vec::len).max().unwrap_or(0);
    let in_a_line = (LINE / (width + ARROW.width())).max(1);
    let mut lines = Vec::new();
    for (index, boards) in drawn.chunks(in_a_line).enumerate() {
        let goes_on = (index + 1) * in_a_line < drawn.len();
        for row in 0..height {
            let gap = padded(if row == height / 2 { ARROW } else { "" }, ARROW.width());
            let parts =
                boards.iter().map(|board| padded(board.get(row).map_or("", |it| it), width));
            lines.push(parts.chain(goes_on.then(String::new)).join(&gap));
        }
        lines.extend(goes_on.then(String::new));
    }
    lines
}
