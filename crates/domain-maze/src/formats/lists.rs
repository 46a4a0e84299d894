//! Mazes copied from a program: `[[0, 1], [0, 0]]`, `{{0, 1}, {0, 0}}` or `["S#", ".G"]`.

use super::lines::filled_lines;
use super::separated::{Rows, Split, Splitter};

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];

/// The rows of the first list in the text, if the text begins like one.
pub(crate) fn read<'a>(text: &'a str, splitter: &Splitter<'_>) -> Option<Rows<'a>> {
    let (before, _) = filled_lines(text).next()?.split_once(OPENING)?;
    let is_code = before.chars().all(|it| it.is_alphanumeric() || " ._=(:".contains(it));
    if !is_code || splitter.known.all.contains(OPENING) {
        return None;
    }
    let mut rows = innermost(text, splitter);
    let strings = |list: &'a str| {
        let quote = list.trim_start().chars().next().filter(|it| ['"', '\''].contains(it));
        quote.into_iter().flat_map(move |quote| list.split(quote).skip(1).step_by(2))
    };
    let first = *rows.first()?;
    let has_long_string = strings(first).any(|string| string.chars().count() > 1);
    if has_long_string && (rows.len() == 1 || strings(first).count() == 1) {
        return Some(splitter.of_rows(rows.into_iter().flat_map(strings).collect()));
    }
    if rows.len() == 1 && first.contains([';', ')']) {
        // The rows end in semicolons, as in MATLAB, or they are tuples.
        rows = first.split([';', ')']).collect();
    }
    for row in &mut rows {
        *row = row.trim_matches(|it: char| it == ',' || it == '(' || it.is_whitespace());
    }
    rows.retain(|row| !row.is_empty());
    let split = if rows.first()?.contains(',') { Split::At(',') } else { Split::Words };
    Some(Rows { rows, split })
}

/// What stands between the innermost brackets, up to the end of the first list of lists.
fn innermost<'a>(text: &'a str, splitter: &Splitter<'_>) -> Vec<&'a str> {
    let (mut lists, mut start, mut depth) = (Vec::new(), None, 0_usize);
    for (at, character) in text.char_indices().take_while(|_| splitter.watch.allows(1)) {
        if OPENING.contains(&character) {
            (start, depth) = (Some(at + 1), depth + 1);
        } else if CLOSING.contains(&character) {
            depth = depth.saturating_sub(1);
            match start.take() {
                Some(start) if start < at => lists.push(&text[start..at]),
                None if depth == 0 => break,
                _ => {}
            }
        }
    }
    lists
}
