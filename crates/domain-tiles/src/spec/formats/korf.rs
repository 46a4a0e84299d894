//! A list of square boards, one on each line. Korf's list has a number before each board.

use itertools::Itertools;
use search_spec::{Error, Source};

use super::lines::{self, Found};
use crate::board::Board;
use crate::limits::MAX_BOARDS;

const SIDES: [usize; 3] = [5, 4, 3];

/// The form of Korf's own list: 16 tiles after a number.
const KORF: (usize, usize) = (4, 1);

pub(super) fn read(file: &Source) -> Result<Found, Error> {
    let lines = lines::of(file);
    if let Some(line) = lines.clone().nth(MAX_BOARDS) {
        let error = Error::new(format!("the file is over the limit of {MAX_BOARDS} boards"));
        return Err(lines::place(file, line, error.help("divide it into several files")));
    }
    // Each form is a side and the number of words before the tiles. Words after them are ignored.
    let board = |line: &str, (side, before): (usize, usize)| {
        let words = lines::words(line);
        let Some(tiles) = words.get(before..before + side * side) else {
            let error = Error::new(format!("this line does not have a board of {side}×{side}"));
            return Err(lines::place(file, line, error.help("write one whole board on each line")));
        };
        lines::board(file, &tiles.chunks(side).collect_vec())
    };
    let fitting = |&form: &(usize, usize)| {
        (lines.clone().take(100).filter(|line| board(line, form).is_ok()).count(), form)
    };
    let forms = SIDES.into_iter().cartesian_product([1, 0]);
    let width = lines.clone().next().map_or(0, |line| lines::words(line).len());
    let form = forms.filter(|&(side, before)| before + side * side <= width).max_by_key(fitting);
    let Some(form @ (_, before)) = form else {
        let error = Error::new("the first line does not have a square board")
            .help("write one board on each line, or set `format = \"board\"`");
        return Err(lines::place(file, lines.clone().next().unwrap_or(file.text()), error));
    };

    let mut starts = Vec::new();
    for (position, line) in (1..).zip(lines.clone()) {
        let name = if before == 1 { lines::words(line).first().copied() } else { None };
        starts
            .push((name.map_or_else(|| format!("{position}"), str::to_owned), board(line, form)?));
    }

    let blank_last = starts[0].1.in_order();
    let blank_first =
        Board { tiles: blank_last.tiles.iter().copied().sorted().collect(), ..blank_last };
    let all_reach = |goal: &Board| starts.iter().all(|(_, start)| start.can_reach(goal));
    let is_first = match (all_reach(&blank_first), all_reach(&blank_last)) {
        (first, last) if first == last => form == KORF,
        (first, _) => first,
    };
    Ok(if is_first {
        (starts, blank_first, "with the blank first")
    } else {
        (starts, blank_last, "with the blank last")
    })
}
