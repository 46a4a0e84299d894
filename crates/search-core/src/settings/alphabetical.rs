//! The order of labels for `children = "alphabetical"` and `ties = ["name"]`.

use itertools::Itertools;

/// A key that sorts labels by code point, except that a run of digits counts by its value and comes
/// before all else: `n2` before `n10`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Alphabetical(Box<[u8]>);

impl Alphabetical {
    pub(crate) fn new(label: &str) -> Self {
        let mut key = Vec::new();
        for (is_number, run) in &label.bytes().chunk_by(u8::is_ascii_digit) {
            if is_number {
                let digits = run.skip_while(|&digit| digit == b'0').collect_vec();
                key.push(0);
                key.extend(u32::try_from(digits.len() + 1).unwrap_or(u32::MAX).to_be_bytes());
                key.extend(digits);
            } else {
                // UTF-8 sorts by code point and never uses 255, which leaves 0 free for numbers.
                key.extend(run.map(|byte| byte + 1));
            }
        }
        Self(key.into())
    }

    /// Adds this label to the key of a list, which sorts by its labels one by one, a prefix first.
    pub(crate) fn append_to_list(&self, list: &mut Vec<u8>) {
        list.extend(&self.0);
        // This is lower than a number, whose length is stored as at least 1.
        list.extend([0; 5]);
    }

    pub(crate) fn of_list(list: &[u8]) -> Self {
        Self(list.into())
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.0.len()
    }
}

/// A key by which labels sort as they do for `children = "alphabetical"`.
pub fn alphabetical_key(label: &str) -> impl Ord + use<> {
    Alphabetical::new(label)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_and_before_all_else() {
        let labels = [
            "", "9", "10", " ", "(2,10)", "(10,2)", "B", "a", "n", "n2", "n2a", "n10", "n!", "ю",
            "北",
        ];
        assert!(labels.map(Alphabetical::new).is_sorted_by(|a, b| a < b));
        assert_eq!(Alphabetical::new("n007"), Alphabetical::new("n7"));
    }
}
