//! Comparing a label that someone typed with the one that a domain gives.

use unicode_normalization::UnicodeNormalization;

/// Whether a typed label names this one: they are equal, or equal after NFKC with white space removed.
pub(crate) fn label_matches(typed: &str, label: &str) -> bool {
    typed == label || normalized_label(typed).eq(normalized_label(label))
}

/// The characters by which labels are compared.
pub(crate) fn normalized_label(label: &str) -> impl Iterator<Item = char> {
    label.nfkc().filter(|c| !c.is_whitespace())
}
