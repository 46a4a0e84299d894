//! Comparing a label that someone typed with the one that a domain gives.

use unicode_normalization::UnicodeNormalization;

/// Whether a typed label names this one: they are equal, or equal after NFKC with white space removed.
pub(crate) fn label_matches(typed: &str, label: &str) -> bool {
    typed == label || essence(typed).eq(essence(label))
}

/// The characters by which labels are compared.
pub(crate) fn essence(label: &str) -> impl Iterator<Item = char> {
    label.nfkc().filter(|c| !c.is_whitespace())
}
