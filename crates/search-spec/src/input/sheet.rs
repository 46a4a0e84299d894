//! CSV as spreadsheets save it.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::amount::Amount;
use super::error::Error;
use super::records::{Record, records};
use super::source::Source;
use super::suggest::normalized_name;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// The header is looked for in this many rows, because there may be a title above it.
const MAX_HEADER_ROW: usize = 10;

/// A CSV file with a header.
///
/// The header is the first row that holds all the required columns, in any letter case. It also
/// shows what separates the cells: commas, semicolons or tabs. Rows above it and empty rows are
/// skipped, and so is white space around a cell.
///
/// ```
/// use search_spec::{Sheet, Source};
///
/// let file = Source::new("roads.csv", "Roads of Romania\nFrom; To; Cost\nArad; Sibiu; 140,5\n");
/// let sheet = Sheet::new(&file, &["from", "to"])?;
/// assert_eq!(sheet.columns(), ["from", "to", "cost"]);
/// for row in sheet.rows() {
///     let row = row?;
///     assert_eq!(row.cell(1), "Sibiu");
///     assert_eq!(row.amount(2)?.value().to_string(), "140.5");
/// }
/// # Ok::<(), search_spec::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    source: Source,
    delimiter: u8,
    columns: Vec<String>,
    header: Range<usize>,
}

/// A row of a [`Sheet`].
#[derive(Clone, Debug)]
pub struct Row<'a> {
    sheet: &'a Sheet,
    record: Record<'a>,
}

impl Sheet {
    /// Finds the header. The required names are given in lower case.
    ///
    /// # Errors
    ///
    /// No row near the top has the required columns, or the header names a column twice.
    pub fn new(source: &Source, required: &[&str]) -> Result<Self, Error> {
        let headers = DELIMITERS.into_iter().filter_map(|delimiter| {
            let empty = Self::without_header(source, delimiter.into());
            let (columns, header) = empty.records().take(MAX_HEADER_ROW).find_map(|row| {
                let names = (0..row.record.len())
                    .map(|column| normalized_name(row.cell(column)).replace('-', "_"))
                    .collect_vec();
                required
                    .iter()
                    .all(|name| names.iter().any(|it| it == name))
                    .then_some((names, row.record.bytes))
            })?;
            Some(Self { columns, header, ..empty })
        });
        let sheet = headers.min_by_key(|sheet| sheet.header.end).ok_or_else(|| {
            let names = required.iter().map(|name| format!("`{name}`")).join(" and ");
            Error::new(format!("found no header row with {names}"))
                .in_source(source, 0..source.text().len())
                .help(format!(
                    "name the columns in the first row, starting with `{}`",
                    required.join(",")
                ))
        })?;
        match sheet.columns.iter().filter(|name| !name.is_empty()).duplicates().next() {
            Some(name) => Err(sheet.header_error(format!("the column `{name}` appears twice"))),
            None => Ok(sheet),
        }
    }

    /// Takes as the header the first row near the top that has the highest score. Its
    /// [`columns`](Self::columns) stay as they are written.
    pub(crate) fn with_best_header<S: Ord>(
        source: &Source,
        score: impl Fn(&[String]) -> Option<S>,
    ) -> Option<Self> {
        let sheets = DELIMITERS.into_iter().flat_map(|delimiter| {
            let empty = Self::without_header(source, delimiter.into());
            let with_header = |row: Row<'_>| {
                let columns = (0..row.record.len()).map(|it| row.cell(it).to_owned()).collect();
                Self { columns, header: row.record.bytes, ..empty.clone() }
            };
            empty.records().take(MAX_HEADER_ROW).map(with_header).collect_vec()
        });
        let scored =
            sheets.filter_map(|it| Some(((Reverse(score(&it.columns)?), it.header.end), it)));
        scored.min_by(|one, other| one.0.cmp(&other.0)).map(|(_, sheet)| sheet)
    }

    /// A sheet in which every row is data, so that it has no [`columns`](Self::columns) and its rows
    /// may have any length.
    ///
    /// The separator is an ASCII character. A space stands for any run of spaces and tabs.
    pub fn without_header(source: &Source, separator: char) -> Self {
        let delimiter = u8::try_from(separator).ok().filter(u8::is_ascii).unwrap_or(b',');
        Self { source: source.clone(), delimiter, columns: Vec::new(), header: 0..0 }
    }

    /// The header's names in lower case, with `_` for a space or a dash. An unnamed column's is empty.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The position of the column with this name.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column == name)
    }

    /// An error placed at the header.
    pub fn header_error(&self, message: impl Into<String>) -> Error {
        Error::new(message).in_source(&self.source, self.header.clone())
    }

    /// The rows below the header. One that cannot be read gives an error, and the rest still follow.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'_>, Error>> {
        self.records().map(Row::checked)
    }

    /// All rows, including those that [`Row::checked`] would refuse.
    pub(crate) fn records(&self) -> impl Iterator<Item = Row<'_>> {
        let records = records(self.source.text(), self.header.end, self.delimiter);
        records.map(|record| Row { sheet: self, record })
    }
}

impl Row<'_> {
    /// The text in this column, empty if the row is shorter.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.record.cell(column)
    }

    /// The text in each of its columns.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.record.len()).map(|column| self.cell(column))
    }

    /// The number in this column, with a decimal point or a decimal comma.
    ///
    /// # Errors
    ///
    /// The cell holds no number, or one like `1,000` where the comma may mean either thing.
    pub fn amount(&self, column: usize) -> Result<Amount, Error> {
        let cell = self.cell(column);
        let amount = match cell.split_once(',') {
            Some((whole, fraction))
                if fraction.len() == 3 && whole != "0" && self.sheet.delimiter != b';' =>
            {
                Err(Error::new(format!(
                    "the comma in `{cell}` could be a decimal comma or a thousands separator"
                ))
                .help(format!("write {whole}.{fraction} or {whole}{fraction}")))
            }
            Some((whole, fraction)) if !cell.contains('.') && !fraction.contains(',') => {
                format!("{whole}.{fraction}").parse()
            }
            _ => cell.parse(),
        };
        amount.map_err(|error| self.place(column, error))
    }

    /// The line of the file on which the row starts, from 1.
    pub fn line(&self) -> usize {
        self.record.line
    }

    /// Places an error at the cell in this column, or at the whole row if that cell is empty.
    pub fn place(&self, column: usize, error: Error) -> Error {
        let text = self.text();
        let mut found = 0..0;
        for cell in (0..=column.min(self.record.len())).map(|column| self.cell(column)) {
            let start = text[found.end..].find(cell).map(|at| found.end + at);
            found = start.map_or(found.end..found.end, |start| start..start + cell.len());
        }
        let found = if found.is_empty() { 0..text.len() } else { found };
        error.in_source(
            &self.sheet.source,
            self.record.bytes.start + found.start..self.record.bytes.start + found.end,
        )
    }

    fn text(&self) -> &str {
        &self.sheet.source.text()[self.record.bytes.clone()]
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        if self.record.has_open_quote {
            let error = Error::new("a quote in this row is never closed")
                .help("add the closing quote, or remove the opening one");
            return Err(error.in_source(&self.sheet.source, self.record.bytes));
        }
        let columns = self.sheet.columns.len();
        let beyond_header = if columns == 0 { 0..0 } else { columns..self.record.len() };
        match beyond_header.into_iter().find(|&column| !self.cell(column).is_empty()) {
            None => Ok(self),
            Some(extra) => {
                let delimiter = char::from(self.sheet.delimiter);
                let error =
                    Error::new(format!("this row has more cells than the header's {columns}"))
                        .help(format!(
                            "a `{delimiter}` starts a new cell, in a list or a decimal number too: \
                     put such a cell in \"quotes\""
                        ));
                Err(self.place(extra, error))
            }
        }
    }
}
