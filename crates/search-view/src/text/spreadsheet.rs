//! CSV that a spreadsheet opens without running any of it, and without changing a name.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::Cell;
use super::block::Block;
use super::cell::Line;

/// What spreadsheets read as a number, a date or a time, with a decimal point or a decimal comma.
static VALUE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let unit = r"[ $€£¥₽₹%]*";
    let digits = r"(\d+([., ']\d{3})*([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?";
    let number = format!(r"{unit}\(?{unit}[-+]?{digits}{unit}[-)]?{unit}");
    let fraction = r"\d+ \d+/\d+";
    let month = "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?\
                 |oct(ober)?|nov(ember)?|dec(ember)?)";
    let numeric_date = r"(\d{1,2}|\d{4})( ?[-/.] ?(\d{1,2}|\d{4})){1,2}\.?";
    let named_date = format!(r"(\d+[-/. ]*{month}|{month}[-/. ]*\d+)([-/., ]+\d+)?");
    let time = r"(\d+(:\d+){1,2}([.,]\d+)?( ?[ap]m?)?|\d{1,2}( ?[ap]m| [ap]))";
    let date = format!("({numeric_date}|{named_date})([ t]{time})?");
    Regex::new(&format!("(?i)^({number}|{fraction}|{date}|{time})$")).ok()
});

/// A spreadsheet shows a whole number of up to this many digits as it is written.
const PLAIN_DIGITS: usize = 11;

/// A text of more bytes than this is taken for a number only if it has nothing but digits.
const LONGEST_VALUE: usize = 40;

pub(super) fn render(blocks: &[Block]) -> String {
    // Writing text to memory cannot fail.
    write(blocks).ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default()
}

fn write(blocks: &[Block]) -> csv::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(&mut bytes);
    let mut headers = None;
    for block in blocks {
        let Block::Table(table) = block else { continue };
        if headers.replace(&table.headers) != Some(&table.headers) {
            writer.write_record(table.headers.iter().map(|header| field(&Cell::label(header))))?;
        }
        for cells in table.cell_rows() {
            let fields = cells.iter().enumerate().map(|(column, cell)| {
                if table.is_blank(column) { String::new() } else { field(cell) }
            });
            writer.write_record(fields)?;
        }
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}

/// Text that a spreadsheet would change gets the apostrophe that marks it as text.
fn field(cell: &Cell) -> String {
    let text = cell.lines.iter().map(Line::text).join("; ");
    let text = if cell.is_number { text.replace('∞', "inf") } else { text };
    let is_number = cell.is_number && text.parse::<f64>().is_ok_and(f64::is_finite);
    if !is_number && would_change(text.trim()) { format!("'{text}") } else { text }
}

fn would_change(text: &str) -> bool {
    if text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        return true;
    }
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.len() > PLAIN_DIGITS || text.len() > 1 && text.starts_with('0');
    }
    // The file has decimal points, so `(1,2)` is a cell of a maze. Only `(1,200)` is also a number.
    let pair = text.strip_prefix('(').and_then(|it| it.strip_suffix(')')?.split_once(','));
    if pair
        .is_some_and(|(a, b)| a.parse::<u32>().is_ok() && b.parse::<u32>().is_ok() && b.len() != 3)
    {
        return false;
    }
    text.len() <= LONGEST_VALUE && VALUE.as_ref().is_some_and(|value| value.is_match(text))
}
