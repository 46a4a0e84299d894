//! The labels of a problem, and which of them a typed name means.

use std::ops::RangeInclusive;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::split::{inside_brackets, unquoted};
use crate::compare::label::normalized_label;

/// The combining accents of Latin, Greek and Cyrillic letters.
const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';

/// The labels that are known to exist.
#[derive(Default)]
pub(crate) struct Vocabulary {
    by_normalized: IndexMap<String, String>,
    /// By their [`loose_form`], with `None` where two share one.
    by_loose_form: FxHashMap<String, Option<usize>>,
    /// Whether there are no others.
    pub(crate) is_whole: bool,
    /// Whether a list may give only the first letters of the labels, as `R D` does for `right, down`.
    pub(crate) allows_initials: bool,
}

/// A label without its letter case, its accents and the brackets around it.
fn loose_form(label: &str) -> String {
    let plain: String = normalized_label(label).collect();
    inside_brackets(&plain)
        .unwrap_or(&plain)
        .to_lowercase()
        .nfd()
        .filter(|c| !ACCENTS.contains(c))
        .collect()
}

impl Vocabulary {
    pub(crate) fn add(&mut self, label: String) {
        let key: String = normalized_label(&label).collect();
        if !self.by_normalized.contains_key(&key) {
            let place = Some(self.by_normalized.len());
            self.by_loose_form
                .entry(loose_form(&label))
                .and_modify(|it| *it = None)
                .or_insert(place);
            self.by_normalized.insert(key, label);
        }
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = &String> {
        self.by_normalized.values()
    }

    pub(super) fn exact(&self, typed: &str) -> Option<&String> {
        self.by_normalized.get(&normalized_label(typed).collect::<String>())
    }

    /// The label that is meant. Letter case, accents and brackets are ignored if only one label then matches.
    pub(crate) fn find(&self, typed: &str) -> Option<&String> {
        self.exact(typed).or_else(|| self.exact(unquoted(typed))).or_else(|| {
            let place =
                self.by_loose_form.get(&loose_form(unquoted(typed))).filter(|_| self.is_whole)?;
            Some(&self.by_normalized[(*place)?])
        })
    }

    /// Whether any label has such a character.
    pub(super) fn uses(&self, is_such: impl Fn(char) -> bool) -> bool {
        self.labels().any(|label| label.contains(&is_such))
    }
}
