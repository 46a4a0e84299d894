//! Divides the text of a CSV file into rows and cells.

use std::borrow::Cow;
use std::io::Cursor;
use std::ops::Range;

use itertools::{Either, Itertools};

/// The cells of a row, without the white space around them.
#[derive(Clone, Debug)]
pub(super) struct Record<'a> {
    text: Cow<'a, str>,
    /// Where each cell is in `text`.
    cells: Vec<Range<u32>>,
    /// Where the row is in the file.
    pub(super) bytes: Range<usize>,
    /// From 1.
    pub(super) line: usize,
    pub(super) has_open_quote: bool,
}

impl Record<'_> {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// Empty if the row is shorter.
    #[inline]
    pub(super) fn cell(&self, column: usize) -> &str {
        let text = |cell: &Range<u32>| self.text.get(cell.start as usize..cell.end as usize);
        self.cells.get(column).and_then(text).unwrap_or_default()
    }
}

/// The rows that are not empty, from the byte `start` on. A space as the delimiter stands for any run
/// of spaces and tabs.
pub(super) fn records(text: &str, start: usize, delimiter: u8) -> impl Iterator<Item = Record<'_>> {
    let rest = &text[start..];
    if rest.contains('"') || rest.starts_with('\u{feff}') || delimiter == b'\n' {
        Either::Left(with_quotes(text, start, delimiter))
    } else {
        Either::Right(without_quotes(text, start, delimiter))
    }
}

/// The place of a cell that begins at `start`, without the white space around it.
fn trimmed(cell: &str, start: usize) -> Range<u32> {
    // No file that can be read has a row that long.
    let narrow = |at: usize| u32::try_from(at).unwrap_or(u32::MAX);
    let rest = cell.trim_start();
    let start = start + cell.len() - rest.len();
    narrow(start)..narrow(start + rest.trim_end().len())
}

/// Where nothing is in quotes, each line is a row, and its cells need not be copied.
fn without_quotes(text: &str, mut start: usize, delimiter: u8) -> impl Iterator<Item = Record<'_>> {
    let other = if delimiter == b' ' { b'\t' } else { delimiter };
    let (mut line, mut width) = (text[..start].matches('\n').count(), 0);
    let rows = std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let (mut cells, mut at) = (Vec::with_capacity(width), 0);
        loop {
            let ends_cell = |&byte: &u8| byte == delimiter || byte == other || byte == b'\n';
            let length = rest.as_bytes()[at..].iter().position(ends_cell);
            let end = length.map_or(rest.len(), |length| at + length);
            if end > at || delimiter != b' ' {
                cells.push(trimmed(&rest[at..end], at));
            }
            at = rest.len().min(end + 1);
            if rest.as_bytes().get(end).is_none_or(|&byte| byte == b'\n') {
                break;
            }
        }
        let (text, bytes) = (rest[..at].into(), start..start + at);
        (start, line, width) = (bytes.end, line + 1, cells.len());
        Some(Record { text, cells, bytes, line, has_open_quote: false })
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// Reads any text.
fn with_quotes(text: &str, start: usize, delimiter: u8) -> impl Iterator<Item = Record<'_>> {
    let (above, below) = text.split_at(start);
    let mut input = quotes_first(below.as_bytes(), delimiter);
    if delimiter == b' ' && below.contains('\t') {
        input.to_mut().iter_mut().filter(|byte| **byte == b'\t').for_each(|tab| *tab = b' ');
    }
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::new(input));
    let (mut start, mut lines_passed) = (above.len(), above.matches('\n').count());
    let mut fields = csv::StringRecord::new();
    let rows = std::iter::from_fn(move || {
        // Reading valid text from memory, with rows of any length, cannot fail.
        reader.read_record(&mut fields).ok().filter(|&more| more)?;
        let mut end = above.len() + usize::try_from(reader.position().byte()).ok()?;
        let mut read = text.get(start..end)?;
        let empty_lines = read.len() - read.trim_start_matches('\n').len();
        let first_break = read[empty_lines..].trim_end().find('\n');
        let unclosed = first_break.filter(|_| !read.matches('"').count().is_multiple_of(2));
        if let Some(length) = unclosed {
            // An unclosed quote must not include the rows below it.
            read = &read[..=empty_lines + length];
            end = start + read.len();
            reader.seek(csv::Position::new().set_byte((end - above.len()) as u64).clone()).ok()?;
        }
        let row = (!fields.as_slice().trim().is_empty()).then(|| Record {
            text: fields.as_slice().to_owned().into(),
            cells: places(&fields, delimiter),
            bytes: start + empty_lines..end,
            line: lines_passed + empty_lines + 1,
            has_open_quote: unclosed.is_some(),
        });
        lines_passed += read.matches('\n').count();
        start = end;
        Some(row)
    });
    rows.flatten()
}

/// Where each cell is in the text of all the fields.
fn places(fields: &csv::StringRecord, delimiter: u8) -> Vec<Range<u32>> {
    let (mut cells, mut start) = (Vec::with_capacity(fields.len()), 0);
    for field in fields.iter().filter(|field| delimiter != b' ' || !field.is_empty()) {
        let is_empty_quotes = field.starts_with(' ') && field.trim() == "\"\"";
        cells.push(if is_empty_quotes { 0..0 } else { trimmed(field, start) });
        start += field.len();
    }
    cells
}

/// The reader knows a quote only at the very start of a cell, so `a, "b"` is given to it as `a," b"`.
/// A doubled quote stays where it is, and so does every row.
fn quotes_first(text: &[u8], delimiter: u8) -> Cow<'_, [u8]> {
    let mut moved = Cow::Borrowed(text);
    for quote in text.iter().positions(|&byte| byte == b'"') {
        let spaces = text[..quote].iter().rev().take_while(|&&byte| byte == b' ').count();
        let starts_cell =
            text[..quote - spaces].last().is_none_or(|&it| it == delimiter || it == b'\n');
        if spaces > 0 && starts_cell && text.get(quote + 1) != Some(&b'"') {
            moved.to_mut().swap(quote - spaces, quote);
        }
    }
    moved
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn described<'a>(rows: impl Iterator<Item = Record<'a>>) -> Vec<String> {
        let describe = |row: Record<'_>| {
            let cells = (0..row.len()).map(|column| row.cell(column)).collect_vec();
            format!("{cells:?} {:?} {} {}", row.bytes, row.line, row.has_open_quote)
        };
        rows.map(describe).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(16),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn text_without_quotes_gives_the_rows_that_the_csv_reader_gives(
            above in select(vec!["", "title\n\nfrom,to\n"]),
            below in prop::collection::vec(select("ab1北,;|\\'#  \t\u{a0}\u{b}\n\n".chars().collect_vec()), 0..30),
            delimiter in select(b",;|\t ".to_vec()),
        ) {
            let text = format!("{above}{}", String::from_iter(below));
            prop_assert_eq!(
                described(without_quotes(&text, above.len(), delimiter)),
                described(with_quotes(&text, above.len(), delimiter))
            );
        }
    }
}
