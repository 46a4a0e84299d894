//! How numbers and long lists are written.

use search_core::Number;

/// A number with all its digits, and infinity as a book prints it.
pub(super) fn number(number: Number) -> String {
    number.to_string().replace("inf", "∞")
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
