//! The costs of one file, which are read with one decimal mark and in one unit.

use search_core::{Decimal, ParseDecimalError};
use search_spec::{Amount, Context, Error, Source};

use super::lines::at_line;
use super::quantity::{CLOCK, Quantity, is_group_mark, plain_number, sizes, usual_unit};
use crate::spec::keys::{DecimalMark, Keys};

const MARKS: [char; 2] = ['.', ','];

/// Reads costs, and notes what they show about each other.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact about the file")]
pub(super) struct Costs {
    /// The decimal mark of a number such as `1.200`. Until it is known, it is that number's own mark.
    mark: Option<char>,
    /// For each of [`MARKS`], whether a number has shown that it is the decimal mark.
    is_shown: [bool; 2],
    /// For each of [`MARKS`], the first number in which it may mean either thing, and its line.
    unclear: [Option<(String, usize)>; 2],
    has_large_whole_number: bool,
    /// Whether `1.200` has a decimal point unless another cost shows otherwise, even beside semicolons.
    pub(super) prefers_point: bool,
    /// The smallest unit so far. It is empty if the costs have none.
    unit: Option<String>,
    is_unit_given: bool,
    has_mixed_units: bool,
}

/// Calls `read`, and calls it again if a later cost has changed the meaning of an earlier one.
/// `separator` is what stands between the file's cells.
pub(super) fn with_costs<T>(
    file: &Source,
    separator: char,
    keys: &Keys,
    context: &mut Context,
    mut read: impl FnMut(&mut Costs, &mut Context) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut costs = Costs {
        mark: keys.decimal.map(|mark| if mark == DecimalMark::Point { '.' } else { ',' }),
        unit: keys.unit.as_deref().map(usual_unit),
        is_unit_given: keys.unit.is_some(),
        ..Costs::default()
    };
    let first = read(&mut costs, context)?;
    let has_thousands = costs.mark.is_none() && costs.choose_mark(file, separator, context)?;
    match costs.unit.as_deref().filter(|_| !costs.is_unit_given) {
        None | Some("") => {}
        Some(CLOCK) => context.warn(format!(
            "times are counted in their last part, so `1:30` costs 90; set `unit = \"{CLOCK}\"` \
             to confirm this"
        )),
        Some(unit) => {
            let how = if costs.has_mixed_units { "converted to" } else { "counted in" };
            context.warn(format!("the costs are {how} `{unit}`; `unit` sets the unit"));
        }
    }
    if has_thousands || costs.has_mixed_units {
        drop(first);
        return read(&mut costs, context);
    }
    Ok(first)
}

impl Costs {
    /// The amount in a cell on this line of the file, or on line 0 if the line is not known.
    pub(super) fn read(&mut self, cell: &str, line: usize) -> Result<Amount, Error> {
        let no_number = || {
            Error::new(format!("the cost `{cell}` is not a number"))
                .help("write a cost like 12, 0.5, 9 km or 1:30")
        };
        let Some(Quantity { number, unit }) = Quantity::of(cell) else {
            // Infinity has no digits.
            return cell.parse().map_err(|_| no_number());
        };
        let mark = self.decimal_mark_of(&number, line);
        if let Ok(whole) = number.parse::<u32>() {
            return self.in_common_unit(Decimal::from(whole).into(), unit, cell);
        }
        let is_plain = mark == '.' && !number.contains(|c| c == ',' || is_group_mark(c));
        if let Some(Ok(amount)) = is_plain.then(|| number.parse()) {
            return self.in_common_unit(amount, unit, cell);
        }
        let plain = plain_number(&number, mark).ok_or_else(no_number)?;
        let amount = plain.parse().map_err(|error| {
            let is_too_large = plain.parse::<Decimal>() == Err(ParseDecimalError::TooLarge);
            if is_too_large { error } else { no_number() }
        })?;
        self.in_common_unit(amount, unit, cell)
    }

    fn decimal_mark_of(&mut self, number: &str, line: usize) -> char {
        let Some(at) = number.bytes().rposition(|byte| matches!(byte, b'.' | b',')) else {
            self.has_large_whole_number |= number.len() > 1;
            return '.';
        };
        let last = usize::from(number.as_bytes()[at] == b',');
        let (whole, fraction) = (&number[..at], &number[at + 1..]);
        let is_group =
            |digits: &str| digits.len() <= 3 && digits.bytes().all(|it| it.is_ascii_digit());
        if fraction.len() == 3 && is_group(fraction) && is_group(whole) && whole >= "1" {
            self.unclear[last].get_or_insert_with(|| (number.to_owned(), line));
            return self.mark.unwrap_or(MARKS[last]);
        }
        // Only a thousands separator can appear twice.
        let decimal = if whole.contains(MARKS[last]) { 1 - last } else { last };
        self.is_shown[decimal] = true;
        MARKS[decimal]
    }

    /// Decides what numbers such as `1.200` mean, and returns whether they are thousands.
    fn choose_mark(
        &mut self,
        file: &Source,
        separator: char,
        context: &mut Context,
    ) -> Result<bool, Error> {
        let decimal = match (self.is_shown, &self.unclear) {
            (_, [None, None]) => return Ok(false),
            ([true, false], _) => Some(0),
            ([false, true], _) => Some(1),
            ([true, true], _) | (_, [Some(_), Some(_)]) => None,
            // Spreadsheets write semicolons where the decimal mark is a comma.
            (_, [Some(_), None]) => {
                let is_plain =
                    self.prefers_point && self.unit.as_ref().is_none_or(String::is_empty);
                (separator != ';' || !self.has_large_whole_number || is_plain).then_some(0)
            }
            (_, [None, Some(_)]) => [',', ';'].iter().position(|&it| it == separator),
        };
        let Some(decimal) = decimal else {
            let (number, line) = self.unclear.iter().flatten().next().cloned().unwrap_or_default();
            let error = Error::new(format!(
                "the mark in `{number}` could be a decimal mark or a thousands separator"
            ))
            .help(r#"name the file's decimal mark: `decimal = "point"` or `decimal = "comma"`"#);
            return Err(if line == 0 { error } else { at_line(file, line, error) });
        };
        self.mark = Some(MARKS[decimal]);
        let other = ["comma", "point"][decimal];
        if let Some((number, _)) = &self.unclear[1 - decimal] {
            let whole = number.replace(MARKS, "");
            context.warn(format!(
                "`{number}` is read as {whole}; if its {other} is a decimal mark, set \
                 `decimal = \"{other}\"`"
            ));
            return Ok(true);
        }
        if let (';', false, Some((number, _))) = (separator, self.is_shown[0], &self.unclear[0]) {
            context.warn(format!(
                "`{number}` is read with a decimal point; if the point separates thousands, set \
                 `decimal = \"comma\"`"
            ));
        }
        Ok(false)
    }

    fn in_common_unit(&mut self, amount: Amount, unit: &str, cell: &str) -> Result<Amount, Error> {
        // 0 needs no unit, and neither does the -1 that stands for no edge.
        let needs_none = unit.is_empty() && (self.is_unit_given || amount.value() <= Decimal::ZERO);
        // Comparing two empty texts is surprisingly slow, and most files have no unit.
        let is_same =
            |common: &str| if unit.is_empty() { common.is_empty() } else { common == unit };
        if needs_none || self.unit.as_deref().is_some_and(is_same) {
            return Ok(amount);
        }
        let mut unit = usual_unit(unit);
        let common = self.unit.get_or_insert_with(|| unit.clone());
        // Beside a time, `m` means minutes.
        if unit == "m" && sizes(common, "min").is_some() {
            "min".clone_into(&mut unit);
        } else if common == "m" && sizes(&unit, "min").is_some() && !self.is_unit_given {
            "min".clone_into(common);
            self.has_mixed_units = true;
        }
        if *common == unit {
            return Ok(amount);
        }
        let Some((size, common_size)) = sizes(&unit, common) else {
            let others = if common.is_empty() {
                "with no unit".to_owned()
            } else {
                format!("in `{common}`")
            };
            let error = Error::new(format!("`{cell}` cannot be added to costs {others}"));
            return Err(error.help(if unit.is_empty() || common.is_empty() {
                "write the unit in every cost, or set `unit` for the costs that have none"
            } else {
                "write all costs in one unit"
            }));
        };
        self.has_mixed_units |= !self.is_unit_given;
        if size < common_size && !self.is_unit_given {
            *common = unit;
            return Ok(amount);
        }
        let scaled = i128::from(amount.value().millionths()) * i128::from(size);
        let millionths = (scaled + i128::from(common_size / 2)) / i128::from(common_size);
        match i64::try_from(millionths) {
            Ok(millionths) => Ok(Decimal::from_millionths(millionths).into()),
            Err(_) => Err(Error::new(format!("`{cell}` is too large to be counted in `{common}`"))),
        }
    }
}
