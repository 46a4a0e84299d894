//! The lines of a file of boards, divided into tiles.

use itertools::Itertools;
use search_spec::{Error, Source};

use crate::board::Board;
use crate::limits::MAX_CELLS;
use crate::spec::rows::{is_gap, is_row_end, tile};

/// Some words of the file, each a slice of its text.
pub(super) type Words<'a> = Vec<&'a str>;

/// The starts with their names, the goal, and why it is the goal.
pub(super) type Found = (Vec<(String, Board)>, Board, &'static str);

/// What a board may be called in a label such as `Goal state:`.
const STARTS: [&str; 2] = ["start", "initial"];
const GOALS: [&str; 4] = ["goal", "target", "final", "end"];

/// The lines that have a digit, without comments, labels, and titles such as `Puzzle 1`.
pub(super) fn of(file: &Source) -> impl Iterator<Item = &str> + Clone {
    let lines = file.text().lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let is_title =
        |line: &str| line.starts_with("//") || line.chars().take(2).all(char::is_alphabetic);
    let lines = lines.map(|line| {
        let tiles = after_label(line, &STARTS).or_else(|| after_label(line, &GOALS));
        tiles.filter(|tiles| words(tiles).len() > 1).unwrap_or(line)
    });
    lines.filter(move |line| line.contains(char::is_numeric) && !is_title(line))
}

/// Whether the last label above the first board, or beside it, calls it the goal.
pub(super) fn begins_with_goal(file: &Source, first_tile: &str) -> bool {
    let above = &file.text()[..first_tile.as_ptr().addr() - file.text().as_ptr().addr()];
    let is_goal = |line: &str| after_label(line.trim(), &GOALS).is_some();
    above.lines().rfind(|line| line.contains(char::is_alphabetic)).is_some_and(is_goal)
}

/// The rest of a line that begins with one of these words, and has at most one more word.
fn after_label<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let is_label =
        |c: char| (c.is_alphabetic() && c != 'x') || c.is_whitespace() || ":=".contains(c);
    let rest = line.trim_start_matches(is_label);
    let label = line[..line.len() - rest.len()].to_lowercase();
    let has_label = labels.iter().any(|it| label.starts_with(it))
        && label.split_whitespace().filter(|it| it.contains(char::is_alphabetic)).count() <= 2;
    (has_label && !rest.contains(|c: char| c.is_alphabetic() && !"xX".contains(c))).then_some(rest)
}

/// The first words of a line. In `283/164/705` and `283164705`, each character is a word.
pub(super) fn words(line: &str) -> Words<'_> {
    let words = line.split(|c| is_gap(c) || is_row_end(c) || matches!(c, '|' | '"'));
    let words = words.filter(|word| !word.is_empty()).take(2 * MAX_CELLS).collect_vec();
    let is_packed = words.iter().all(|word| word.len() > 2);
    let pieces = words.into_iter().flat_map(|word| {
        let is_packed = is_packed || word.len() == 9;
        word.split_inclusive(move |_| is_packed)
    });
    pieces.take(2 * MAX_CELLS).collect()
}

/// The board with these rows. An error is placed at the word that causes it.
pub(super) fn board(file: &Source, rows: &[&[&str]]) -> Result<Board, Error> {
    let number = |word: &&str| tile(word).map_err(|error| place(file, word, error));
    let numbers: Vec<Vec<u8>> =
        rows.iter().map(|row| row.iter().map(number).try_collect()).try_collect()?;
    Board::new(&numbers).map_err(|cause| {
        let (row, column) = match cause {
            crate::Error::Ragged { row, .. } => (row, 0),
            crate::Error::NoSuchTile { place, .. } | crate::Error::TileTwice { place, .. } => place,
            _ => (0, 0),
        };
        let word = rows.get(row).and_then(|row| row.get(column)).copied().unwrap_or(file.text());
        let help = "write a rectangle with each tile once, and 0 for the blank";
        place(file, word, Error::new(cause.to_string()).help(help))
    })
}

/// Places an error at a slice of the file's text.
pub(super) fn place(file: &Source, part: &str, error: Error) -> Error {
    let start = part.as_ptr().addr() - file.text().as_ptr().addr();
    error.in_source(file, start..start + part.len())
}
