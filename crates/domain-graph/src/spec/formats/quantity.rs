//! A cost as people write it, such as `1,200.50`, `9 km`, `$4` or `1:30`, taken apart.

use std::borrow::Cow;

use search_core::Decimal;

/// The unit of a time such as `1:30`, which may be hours and minutes, or minutes and seconds.
pub(super) const CLOCK: &str = "h:mm";

/// What stands between groups of digits, besides a point or a comma.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Each unit's spellings, the usual one first, and its size in tenths of a millimetre.
const LENGTHS: &[(&[&str], i64)] = &[
    (&["mm"], 10),
    (&["cm"], 100),
    (&["ft", "foot", "feet"], 3_048),
    (&["yd", "yard"], 9_144),
    (&["m", "metre", "meter", "м"], 10_000),
    (&["km", "kilometre", "kilometer", "км"], 10_000_000),
    (&["mi", "mile"], 16_093_440),
];

/// The same in milliseconds.
const TIMES: &[(&[&str], i64)] = &[
    (&["ms"], 1),
    (&["s", "sec", "second"], 1_000),
    (&["min", "minute", "мин"], 60_000),
    (&["h", "hr", "hour", "ч"], 3_600_000),
    (&["d", "day"], 86_400_000),
];

pub(super) struct Quantity<'a> {
    /// With its sign, its decimal mark and the marks between groups of digits.
    pub(super) number: Cow<'a, str>,
    /// Empty if there is none.
    pub(super) unit: &'a str,
}

impl<'a> Quantity<'a> {
    pub(super) fn of(cell: &'a str) -> Option<Self> {
        // Nearly all cells of a large file are bare numbers.
        if cell.starts_with(is_digit)
            && cell.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','))
        {
            return Some(Self { number: cell.into(), unit: "" });
        }
        let (before, rest) = cell.split_at(cell.find(|c: char| is_digit(c) || c == '-')?);
        // The mark in `.5` belongs to the number, and the one in `Rs. 5` does not.
        let is_sign = |c| matches!(c, '.' | ',' | '+');
        let (before, rest) =
            if before.chars().all(is_sign) { ("", cell) } else { (before.trim(), rest) };
        let (number, after) = rest.split_at(number_length(rest));
        let unit = match (before, after.trim()) {
            _ if !number.contains(is_digit) => return None,
            ("", "") => "",
            ("", unit) if is_unit(unit) => unit,
            ("", _) => return clock_time(cell).or_else(|| sum_of_times(cell)),
            (currency, "") if is_currency(currency, cell) => currency,
            _ => return None,
        };
        Some(Self { number: number.into(), unit })
    }
}

/// Whether a cell is like `ca. 2`, `about 5 km` or `~3`. A name such as `Route 66` or `e1` is not.
pub(super) fn is_rough_number(cell: &str) -> bool {
    cell.split_once(is_digit).is_some_and(|(before, _)| {
        before.ends_with([' ', '.', '~', '≈', '<', '>'])
            && before.split_whitespace().count() == 1
            && !before.contains(char::is_uppercase)
    })
}

/// Whether a cell is plainly an amount of something. A label such as `9A` is not.
pub(super) fn is_quantity(cell: &str) -> bool {
    Quantity::of(cell).is_some_and(|Quantity { unit, .. }| {
        !unit.chars().all(char::is_alphabetic)
            || unit.is_empty()
            || cell.contains(char::is_whitespace)
            || (!unit.contains(char::is_uppercase) && size_of_unit(&usual_unit(unit)).is_some())
    })
}

/// One spelling for `km`, `KM` and `kilometres`.
pub(super) fn usual_unit(unit: &str) -> String {
    let unit = unit.trim().trim_end_matches('.').to_lowercase();
    let singular = unit.strip_suffix('s').filter(|it| it.len() > 1).unwrap_or(&unit);
    let known = LENGTHS.iter().chain(TIMES).find(|(spellings, _)| spellings.contains(&singular));
    known.map_or(singular, |(spellings, _)| spellings[0]).to_owned()
}

/// The sizes of two units on one scale, if both are lengths or both are times.
pub(super) fn sizes(one: &str, other: &str) -> Option<(i64, i64)> {
    let ((kind, one), (other_kind, other)) = (size_of_unit(one)?, size_of_unit(other)?);
    (kind == other_kind).then_some((one, other))
}

/// The position of the unit's table, and its size.
fn size_of_unit(unit: &str) -> Option<(usize, i64)> {
    [LENGTHS, TIMES].iter().enumerate().find_map(|(kind, units)| {
        units.iter().find(|(spellings, _)| spellings[0] == unit).map(|&(_, size)| (kind, size))
    })
}

/// A number without the marks between its groups of digits, and with a decimal point. `None` if the
/// groups are not those of thousands.
pub(super) fn plain_number(number: &str, decimal_mark: char) -> Option<String> {
    let (whole, fraction) = number.split_once(decimal_mark).unwrap_or((number, ""));
    let point = if fraction.is_empty() { "" } else { "." };
    if whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some([whole, point, fraction].concat());
    }
    let groups: Vec<_> = whole.split(|c| matches!(c, '.' | ',') || is_group_mark(c)).collect();
    let is_grouped = match groups.as_slice() {
        // In India, all groups but the last have two digits.
        [first, middle @ .., last] => {
            (1..=3).contains(&first.trim_start_matches('-').len())
                && middle.iter().all(|group| (2..=3).contains(&group.len()))
                && last.len() == 3
        }
        _ => true,
    };
    is_grouped.then(|| [&groups.concat(), point, fraction].concat())
}

pub(super) fn is_group_mark(c: char) -> bool {
    GROUP_MARKS.contains(&c)
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// The bytes of the number at the beginning of a text.
fn number_length(text: &str) -> usize {
    let ends_number = |&(at, c): &(usize, char)| {
        let after = &text[at + c.len_utf8()..];
        match c {
            '0'..='9' | '.' | ',' => false,
            '+' | '-' => at > 0 && !text[..at].ends_with(['e', 'E']),
            'e' | 'E' => !after.strip_prefix(['+', '-']).unwrap_or(after).starts_with(is_digit),
            _ => !(is_group_mark(c) && after.starts_with(is_digit)),
        }
    };
    text.char_indices().find(ends_number).map_or(text.len(), |(at, _)| at)
}

fn is_currency_sign(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '₠'..='⃀' | '฿' | '￥')
}

fn is_unit(text: &str) -> bool {
    text.chars().all(|c| c.is_alphabetic() || is_currency_sign(c) || matches!(c, '/' | '.' | '%'))
}

/// Whether the text before a number is like `$`, `US$`, `CHF ` or `Rs.`, and not like `A` in `A1`.
fn is_currency(text: &str, cell: &str) -> bool {
    let is_code = text.len() == 3 && text.chars().all(|c| c.is_ascii_uppercase());
    (is_unit(text) && text.contains(is_currency_sign))
        || (is_code && cell.contains(char::is_whitespace))
        || ["Rs", "Rs.", "kr", "kr."].contains(&text)
}

/// `1:30` is 90, and `1:00:30` is 3630 seconds.
fn clock_time(cell: &str) -> Option<Quantity<'static>> {
    let (first, rest) = cell.split_once(':')?;
    let unit = match rest.matches(':').count() {
        0 => CLOCK,
        1 => "s",
        _ => return None,
    };
    let mut total = Decimal::from(first.parse::<u32>().ok()?);
    for part in rest.split(':') {
        let is_short = |it: &Decimal| (Decimal::ZERO..Decimal::from(60)).contains(it);
        total = total * 60 + part.parse().ok().filter(|it| part.len() > 1 && is_short(it))?;
    }
    Some(Quantity { number: total.to_string().into(), unit })
}

/// `1 h 30 min`, `1h 30m` or `1h30`, counted in its last unit.
fn sum_of_times(cell: &str) -> Option<Quantity<'static>> {
    let (mut rest, mut total, mut last) = (cell, 0_i64, None::<(&str, i64)>);
    while !rest.is_empty() {
        let (count, after) = rest.split_at(rest.find(|c| !is_digit(c)).unwrap_or(rest.len()));
        let (unit, after) = after.split_at(after.find(is_digit).unwrap_or(after.len()));
        let unit = usual_unit(unit);
        let is_minutes = unit == "m" || (unit.is_empty() && matches!(last, Some(("h", _))));
        let unit = if is_minutes { "min" } else { &unit };
        let &(spellings, size) = TIMES.iter().find(|(spellings, _)| spellings[0] == unit)?;
        if last.is_some_and(|(_, larger)| larger <= size) {
            return None;
        }
        total = total.checked_add(count.parse::<i64>().ok()?.checked_mul(size)?)?;
        (rest, last) = (after, Some((spellings[0], size)));
    }
    last.map(|(unit, size)| Quantity { number: (total / size).to_string().into(), unit })
}
