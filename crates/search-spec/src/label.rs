//! Comparing a label that someone typed with the one that a domain gives.

use unicode_normalization::UnicodeNormalization;

/// Whether a typed label names this one: they are equal, or equal after NFKC with white space removed.
///
/// ```
/// use search_spec::label_matches;
///
/// assert!(label_matches("（3，3，1）", "(3,3,1)"));
/// assert!(label_matches("283/164/705", "2 8 3/1 6 4/7 0 5"));
/// assert!(!label_matches("a", "A"));
/// ```
pub fn label_matches(typed: &str, label: &str) -> bool {
    typed == label || essence(typed).eq(essence(label))
}

/// The characters by which labels are compared.
pub(crate) fn essence(label: &str) -> impl Iterator<Item = char> {
    label.nfkc().filter(|c| !c.is_whitespace())
}
