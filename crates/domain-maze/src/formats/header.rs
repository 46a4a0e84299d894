//! The lines above and below a maze: a title, its size, the names of its columns, and a legend.

use itertools::Itertools;

use super::lines::{filled_lines, lines, shown};
use super::lists;
use super::ruled::{self, Table};
use super::separated::{Rows, Separator, Split, Splitter, is_cell};
use crate::cells::symbol_name;
use crate::error::{TextError, span_of};

const MAX_TITLE_LINES: usize = 5;

const MAX_LEGEND_LINES: usize = 12;

/// A longer line is never a title or a size.
const MAX_TITLE_BYTES: usize = 200;

const MARKS: [char; 3] = [',', ';', '\t'];

/// The rows of a maze without the lines above and below it. `skip` is the value of `skip_lines`.
pub(crate) fn rows_below<'a>(
    text: &'a str,
    skip: Option<usize>,
    splitter: &Splitter<'_>,
    notes: &mut Vec<String>,
) -> Result<Rows<'a>, TextError> {
    let block = code_block(text).filter(|_| skip.is_none() && !splitter.known.all.contains('`'));
    notes.extend(block.map(|_| {
        "only the lines between the two ``` are read; set `skip_lines` to change that".to_owned()
    }));
    let maze = block.unwrap_or(text);
    let mut last_skipped = match skip {
        Some(count) => lines(maze).take(count).last(),
        None => {
            titles(maze, splitter).inspect(|title| notes.push(skipped(title, "a title"))).last()
        }
    };
    let mut body = last_skipped.map_or(maze, |line| below(maze, line));

    if splitter.given != Some(Separator::None)
        && let Some(rows) = lists::read(body, splitter)
    {
        if splitter.given.is_none() {
            let name = if rows.split == Split::Words { "space" } else { "comma" };
            notes.push(format!(
                "the maze is read as a list of rows in brackets; set `separator` to \"{name}\" to \
                 confirm that, or to \"none\""
            ));
        }
        return Ok(rows);
    }

    let mut note_below = |line: &str, what: &str| {
        let line = shown(line.trim());
        notes.push(format!("the line {line} is read as {what}; set `skip_lines = 0` to keep it"));
    };
    let mut has_row_names = false;
    if skip != Some(0) {
        if let Some(line) = legend(body, splitter) {
            note_below(line, "the start of a legend");
            body = above(body, line);
        }
        if let Some(line) = column_names_below(body, splitter) {
            note_below(line, "the names of the columns");
            body = above(body, line);
            has_row_names = names_rows(line, body);
        }
    }

    let mut note = |line: &str, what: &str| notes.push(skipped(line, what));
    let first = lines(body).find(|line| !line.trim().is_empty()).filter(|_| skip.is_none());
    let mut rows = None;
    if let Some(first) = first {
        if names_columns(text, first, below(body, first), splitter)? {
            note(first, "the names of the columns");
            (last_skipped, body) = (Some(first), below(body, first));
        } else {
            rows = below_size(text, body, splitter)?.map(|(size, rows)| {
                note(&size.split_whitespace().join(" "), "the size of the maze");
                rows
            });
        }
    }
    has_row_names |= last_skipped.is_some_and(|line| names_rows(line, body));
    let without_name = |row: &'a str| match fields(row).next() {
        Some(name) if has_row_names => {
            let rest = &row[span_of(row, name).end..];
            rest.strip_prefix(MARKS).unwrap_or(rest)
        }
        _ => row,
    };
    let rows = rows.unwrap_or_else(|| splitter.of_text(body, without_name));
    if splitter.given.is_none() {
        notes.extend(separator_note(text, &rows, splitter)?);
    }
    Ok(rows)
}

/// What stands between the fences of Markdown, if there is exactly one such block.
fn code_block(text: &str) -> Option<&str> {
    let fences = lines(text).filter(|line| line.trim_start().starts_with("```"));
    let (open, close) = fences.collect_tuple()?;
    Some(above(below(text, open), close))
}

fn skipped(line: &str, what: &str) -> String {
    format!("the line {} is read as {what}; set `skip_lines` to change that", shown(line.trim()))
}

/// Says which separator was inferred, or which one is possible too.
fn separator_note(
    text: &str,
    rows: &Rows<'_>,
    splitter: &Splitter<'_>,
) -> Result<Option<String>, TextError> {
    const BARS: &str = "`|` stands between all cells, so it may be a wall or the line of a table";
    const FIX: &str =
        "separate the cells with commas, or set `separator = \"none\"` if `|` is a wall";
    let name = rows.split.name();
    Ok(match ruled::table(&rows.rows, splitter.known) {
        Some(Table::Likely) => return Err(TextError::at(text, rows.rows[0], BARS, FIX)),
        Some(Table::Possible) => Some(format!("{BARS}; {FIX}")),
        None if rows.split != Split::Characters => Some(format!(
            "the cells are read as separated by {name}s; set `separator` to \"{name}\" to confirm \
             that, or to \"none\""
        )),
        None => splitter.at_spaces(&rows.rows).map(|_| {
            "each space is read as a cell, but the spaces may only separate the cells; set \
             `separator` to \"none\" to confirm that, or to \"space\""
                .to_owned()
        }),
    })
}

/// The text before one of its lines.
fn above<'a>(text: &'a str, line: &str) -> &'a str {
    &text[..span_of(text, line).start]
}

/// The text after one of its lines.
fn below<'a>(text: &'a str, line: &str) -> &'a str {
    let rest = &text[span_of(text, line).end..];
    rest.find(['\r', '\n']).map_or(&rest[rest.len()..], |end| &rest[end + 1..])
}

/// The letters of a line's words that have no meaning in the maze.
fn new_letters(line: &str, splitter: &Splitter<'_>) -> Vec<char> {
    let words = line.split(|it: char| !it.is_alphabetic());
    let is_word = |word: &&str| {
        word.chars().count() > 2 && !["0", "1", "inf"].contains(&symbol_name(word).as_str())
    };
    let letters = words.filter(is_word).flat_map(str::chars);
    letters.filter(|&letter| !splitter.known.all.contains(letter)).unique().collect()
}

/// Whether a line has words with letters that the maze does not use.
fn is_unlike(line: &str, maze: &str, splitter: &Splitter<'_>) -> bool {
    new_letters(line, splitter).into_iter().filter(|&it| !maze.contains(it)).nth(1).is_some()
}

/// A row with one bad cell, such as `NaN`, must not be skipped.
fn is_row(line: &str) -> bool {
    let written = || fields(line).filter(|field| !field.is_empty());
    let cells = written().filter(|field| is_cell(field)).count();
    cells > 1 && cells * 2 > written().count()
}

/// The first of the last lines, if they have words and a blank line, `:` or `=` sets them apart.
fn legend<'a>(body: &'a str, splitter: &Splitter<'_>) -> Option<&'a str> {
    let is_blank = |line: &str| line.trim().is_empty();
    let is_text =
        |line: &str| line.len() <= MAX_TITLE_BYTES && new_letters(line, splitter).len() > 1;
    let last = lines(body).rev().take(MAX_LEGEND_LINES);
    let first = last
        .take_while(|line| is_blank(line) || is_text(line))
        .filter(|line| !is_blank(line))
        .last()?;
    let maze = above(body, first);
    let is_apart = first.contains([':', '='])
        || (lines(maze).next_back().is_some_and(is_blank) && !is_row(first));
    (is_apart && !is_blank(maze) && is_unlike(first, maze, splitter)).then_some(first)
}

/// The last line, if it counts up and cannot well be a row of costs.
fn column_names_below<'a>(body: &'a str, splitter: &Splitter<'_>) -> Option<&'a str> {
    let line = lines(body).rfind(|line| !line.trim().is_empty())?;
    let maze = above(body, line);
    let rows = || filled_lines(maze).filter(|&row| row != line.trim());
    let digits = |first| ('0'..='9').cycle().skip(first).take(line.trim().len());
    let is_counting = (fields(line).count() > 2 && counts_up(fields(line)))
        || (line.trim().len() > 2 && (0..2).any(|first| digits(first).eq(line.trim().chars())));
    let has_row_names =
        names_rows(line, &maze[rows().next().map(|row| span_of(maze, row).start)?..]);
    // Below a maze of 0 and 1, `0 1 2` may be a row with a goal.
    let least = if fields(line).count() > 3 { '2' } else { '0' };
    let has_numbers = || rows().any(|row| row.contains(|it| (least..='9').contains(&it)));
    (has_row_names || (is_counting && !splitter.known.has_all_of(line) && !has_numbers()))
        .then_some(line)
}

/// The first lines, if they have words with letters that the maze below them does not use.
fn titles<'a>(text: &'a str, splitter: &Splitter<'_>) -> impl Iterator<Item = &'a str> {
    let is_title = |line: &&str| {
        line.len() <= MAX_TITLE_BYTES
            && !line.contains(['[', '{'])
            && !is_row(line)
            && new_letters(line, splitter).len() > 1
    };
    let mut titles = filled_lines(text).take(MAX_TITLE_LINES).take_while(is_title).collect_vec();
    let rest = titles.last().map_or("", |last| below(text, last));
    let is_list = filled_lines(rest).next().is_some_and(|line| line.contains(['[', '{']));
    let is_unlike_rest = |title: &&str| is_unlike(title, rest, splitter);
    if rest.trim().is_empty() || !(is_list || titles.iter().all(is_unlike_rest)) {
        titles.clear();
    }
    titles.into_iter()
}

/// The size line, or the two size lines, and the rows below them.
fn below_size<'a>(
    text: &'a str,
    body: &'a str,
    splitter: &Splitter<'_>,
) -> Result<Option<(&'a str, Rows<'a>)>, TextError> {
    let numbers = |line: &str| -> Option<Vec<usize>> {
        // A size may be written as a comment, but `# 1 2` may be a row.
        let is_comment = line.contains(['x', '×']) && !splitter.known.has_all_of(line);
        let line = if is_comment { line.trim_start_matches(['#', '/', '%']) } else { line };
        let parts = line.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|it| !it.is_empty());
        let parts = parts.take(3).map(|it| it.parse().ok().filter(|_| !it.starts_with(['0', '+'])));
        parts.collect::<Option<Vec<_>>>().filter(|numbers| matches!(numbers.len(), 1 | 2))
    };
    let mut lines = filled_lines(body);
    let (Some(mut line), Some(second)) = (lines.next(), lines.next()) else { return Ok(None) };
    let Some(mut size) = numbers(line) else { return Ok(None) };
    if let (&[one], Some(&[other])) = (&size[..], numbers(second).as_deref())
        && lines.next().is_some_and(|third| third.len() > line.len().max(second.len()) + 1)
    {
        size = vec![one, other];
        line = &body[span_of(body, line).start..span_of(body, second).end];
    }

    let found = splitter.of_text(below(body, line), |row| row);
    let length = |row: &str| found.split.cells(row).count();
    let watched = found.rows.iter().take_while(|row| splitter.watch.allows(row.len()));
    let (rows, columns) = (found.rows.len(), watched.map(|row| length(row)).max().unwrap_or(0));
    let could_be_row = length(line) == columns;
    match size[..] {
        [one, other] if [(rows, columns), (columns, rows)].contains(&(one, other)) && rows > 1 => {
            Ok(Some((line, found)))
        }
        [only] if only == rows && !could_be_row => Ok(Some((line, found))),
        _ if could_be_row || splitter.known.has_all_of(line) => Ok(None),
        _ => Err(TextError::at(
            text,
            line,
            format!("this looks like a size, but {rows} rows of up to {columns} cells follow it"),
            "correct the size or the rows, or set `skip_lines` to the number of lines above the maze",
        )),
    }
}

fn fields(line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    MARKS.into_iter().find(|&mark| line.contains(mark)).map_or(Split::Words, Split::At).cells(line)
}

/// Whether the names count up, as `0 1 2`, `V1 V2 V3` and `A B C` do.
fn counts_up<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let number = |name: &str| match *symbol_name(name).as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_uppercase() - b'A'))
        }
        _ => symbol_name(name).trim_start_matches(|it: char| !it.is_ascii_digit()).parse().ok(),
    };
    let mut numbers = names.map(number).peekable();
    let Some(&Some(first @ (0 | 1))) = numbers.peek() else { return false };
    numbers.zip(first..).all(|(number, wanted)| number == Some(wanted))
}

/// Whether the line has an empty corner and names of columns, and each row below begins with its name.
fn names_rows(line: &str, body: &str) -> bool {
    let rows = || filled_lines(body).filter_map(|row| fields(row).next());
    let has_corner = line.starts_with([' ', '\t', ',', ';']) || line.starts_with("\"\"");
    let names = || fields(line).filter(|name| symbol_name(name) != " ");
    has_corner
        && names().count() > 1
        && counts_up(names())
        && rows().count() > 1
        && (counts_up(rows()) || counts_up(rows().rev()))
}

fn names_columns(
    text: &str,
    line: &str,
    body: &str,
    splitter: &Splitter<'_>,
) -> Result<bool, TextError> {
    if names_rows(line, body) {
        return Ok(true);
    }
    let is_list_of_names = counts_up(fields(line)) && fields(line).count() > 2;
    if !is_list_of_names || body.trim().is_empty() || splitter.known.has_all_of(line) {
        return Ok(false);
    }
    if line.contains(char::is_alphabetic) {
        return Ok(true);
    }
    // Bare numbers may be a row of costs as well.
    let has_costs = body.contains(|it| ('2'..='9').contains(&it));
    match (fields(line).count() > 3, has_costs) {
        (true, false) => Ok(true),
        (true, true) if line.starts_with('0') => Err(TextError::at(
            text,
            line,
            "this line may be the numbers of the columns, or the first row of the maze",
            "set `skip_lines = 1` to skip it, or `skip_lines = 0` to keep it",
        )),
        _ => Ok(false),
    }
}
