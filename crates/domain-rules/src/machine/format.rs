//! Values as Python's `format` prints them.

use std::iter::repeat_n;

use super::Machine;
use crate::code::List;
use crate::mistake::{Place, Result};
use crate::syntax::Format;
use crate::types::Type;

impl Machine<'_> {
    /// Appends a value in a format that suits its type.
    pub(crate) fn show_in_format(
        &mut self,
        value: i64,
        of: &Type,
        format: Option<Format>,
        place: Place,
        out: &mut String,
    ) -> Result<()> {
        let Some(format) = format else { return self.show(value, of, place, out) };
        self.spend((format.width as u64).saturating_add(8), place)?;
        let (head, body) = if of.is_number() {
            sign_and_digits(value, format)
        } else {
            let text = List::from(value);
            let shown = List { len: text.len.min(format.precision.unwrap_or(text.len)), ..text };
            (String::new(), self.string(shown.value(), place)?)
        };
        let room = format.width.saturating_sub(head.len() + body.chars().count());
        let [before, between, after] = match format.align {
            '<' => [0, 0, room],
            '^' => [room / 2, 0, room - room / 2],
            '=' => [0, room, 0],
            _ => [room, 0, 0],
        }
        .map(|count| repeat_n(format.fill, count));
        out.extend(before.chain(head.chars()).chain(between).chain(body.chars()).chain(after));
        Ok(())
    }

    pub(super) fn format(
        &mut self,
        value: i64,
        of: &Type,
        format: i64,
        place: Place,
    ) -> Result<i64> {
        let format = Format::parse(&self.string(format, place)?, of, place)?;
        let mut text = String::new();
        self.show_in_format(value, of, format, place, &mut text)?;
        self.text(&text, place)
    }
}

/// The sign with the prefix of the base, and the digits with their separators.
fn sign_and_digits(number: i64, format: Format) -> (String, String) {
    let size = number.unsigned_abs();
    let (prefix, digits, group) = match format.kind {
        Some('b') => ("0b", format!("{size:b}"), 4),
        Some('o') => ("0o", format!("{size:o}"), 4),
        Some('x') => ("0x", format!("{size:x}"), 4),
        Some('X') => ("0X", format!("{size:X}"), 4),
        _ => ("", size.to_string(), 3),
    };
    let sign = if number < 0 { Some('-') } else { format.sign.filter(|sign| *sign != '-') };
    let head: String =
        sign.into_iter().chain(prefix.chars().filter(|_| format.has_prefix)).collect();
    let Some(separator) = format.separator else { return (head, digits) };
    // Leading zeros are digits, so they get separators too.
    let has_zeros = (format.fill, format.align) == ('0', '=');
    let room = if has_zeros { format.width.saturating_sub(head.len()) } else { 0 };
    let count = digits.len().max(room - room.saturating_sub(1) / (group + 1));
    let mut grouped = String::new();
    for (index, digit) in repeat_n('0', count - digits.len()).chain(digits.chars()).enumerate() {
        grouped.extend((index > 0 && (count - index) % group == 0).then_some(separator));
        grouped.push(digit);
    }
    (head, grouped)
}
