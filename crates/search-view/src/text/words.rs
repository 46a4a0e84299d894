//! How numbers and long lists are written.

use search_core::Number;

/// A number with all its digits, and infinity as a book prints it.
pub(super) fn number(number: Number) -> String {
    readable(number).to_string().replace("inf", "∞")
}

/// The same number, but to six decimal places if it is a fraction that is too long to read.
pub(crate) fn readable(number: Number) -> Number {
    const LONGEST_FRACTION: usize = 10;
    let rounded = number.without_fraction();
    if rounded != number && number.to_string().len() > LONGEST_FRACTION { rounded } else { number }
}

/// The value of a game: its tuple if it has one, and else its number.
pub(super) fn game_value(value: Option<Number>, tuple: &[Number]) -> Option<String> {
    if tuple.is_empty() {
        return value.map(number);
    }
    Some(format!("({})", tuple.iter().map(|&item| number(item)).collect::<Vec<_>>().join(",")))
}

/// The first `most` available items, and then the number of the remaining ones.
pub(super) fn shortened(
    items: impl IntoIterator<Item = String>,
    length: usize,
    most: usize,
) -> Vec<String> {
    let mut shown: Vec<String> = items.into_iter().take(most).collect();
    if length > shown.len() {
        shown.push(format!("… {} more …", length - shown.len()));
    }
    shown
}

/// `1 state`, `2 states`.
pub(crate) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// A float to six digits, without zeros at its end.
pub(crate) fn rounded(float: f64) -> String {
    match format!("{float:.5e}").parse::<f64>().unwrap_or(float) + 0.0 {
        _ if float.abs() >= 1e5 && float.abs() < 1e15 => format!("{float:.0}"),
        far if far != 0.0 && !(1e-4..1e15).contains(&far.abs()) => format!("{far:.2e}"),
        near => near.to_string(),
    }
}
