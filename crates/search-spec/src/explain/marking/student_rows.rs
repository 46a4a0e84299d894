//! Which rows of a sheet of answers are students, and which are totals or repeat the header.

use itertools::Itertools;

use super::cells;
use super::class_sheet::ClassSheet;
use super::headers::{Words, has, is_among, words_of};
use crate::explain::claims;
use crate::input::sheet::Row;
use crate::report::keys::Shape;

/// The words that name a row of totals, and those that may stand beside them.
const TOTALS: Words =
    "total totals subtotal sum average averages avg mean median count summary possible";
const BESIDE_TOTALS: Words = "grand class overall group points score of all the students";

/// These are also names of people, so they count only beside another row of totals.
const TOTALS_OR_NAMES: Words = "min max minimum maximum";

impl ClassSheet {
    /// The rows of students. Totals and repeats of the header are left out, each with a warning.
    pub(super) fn rows(&self, warnings: &mut Vec<String>) -> Vec<Row<'_>> {
        let mut rows = self.sheet.records().collect_vec();
        let footer = self.footer(&rows);
        rows.retain(|row| {
            let what = if self.is_total(row, TOTALS)
                || footer.is_some_and(|line| row.line() >= line)
            {
                "sums up the class"
            } else if self.sheet.columns().iter().enumerate().all(|(at, it)| row.cell(at) == it) {
                "repeats the header"
            } else if self.is_blank(row) {
                "has no name and no answer"
            } else {
                return true;
            };
            warnings.push(format!("line {} {what}, so it is not marked", row.line()));
            false
        });
        rows
    }

    fn is_blank(&self, row: &Row<'_>) -> bool {
        let columns = self.answers.iter().map(|it| it.column).chain(self.students.iter().copied());
        !columns.map(|column| row.cell(column)).any(|cell| cell.contains(char::is_alphanumeric))
    }

    fn list_cells<'a>(&'a self, row: &'a Row<'_>) -> impl Iterator<Item = &'a str> {
        let lists =
            self.answers.iter().filter(|it| !matches!(claims::shape(it.key), Shape::Number));
        lists.map(|it| row.cell(it.column))
    }

    /// Whether the row is named by one of these words, and has no list of states.
    fn is_total(&self, row: &Row<'_>, names: Words) -> bool {
        let student = self.student(row);
        let first =
            (0..self.sheet.columns().len()).map(|it| row.cell(it)).find(|it| !it.is_empty());
        let name = if student.is_empty() { first.unwrap_or_default() } else { &student };
        let words = words_of(name.split(['(', ':']).next().unwrap_or_default());
        has(&words, names)
            && words.iter().all(|word| is_among(word, names) || is_among(word, BESIDE_TOTALS))
            && self.list_cells(row).all(|it| it.is_empty() || cells::is_figure(it))
    }

    /// The first line of the totals that end the sheet.
    fn footer(&self, rows: &[Row<'_>]) -> Option<usize> {
        let is_total = |row: &&Row<'_>| self.is_total(row, TOTALS);
        let last_rows = rows
            .iter()
            .rev()
            .take_while(|row| is_total(row) || self.is_total(row, TOTALS_OR_NAMES));
        if last_rows.clone().any(|row| is_total(&row)) {
            return last_rows.last().map(Row::line);
        }
        // A spreadsheet's sum often has no name at all.
        let (last, above) = rows.split_last()?;
        let is_nameless = |row: &Row<'_>| self.student(row).is_empty();
        let has_only_numbers = self.list_cells(last).all_equal_value() == Ok("");
        (has_only_numbers && is_nameless(last) && above.len() > 1 && !above.iter().any(is_nameless))
            .then(|| last.line())
    }
}
