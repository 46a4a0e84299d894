//! "Did you mean …?"

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// More choices than this are not listed.
const MAX_LISTED: usize = 48;

/// A name as it is compared: letter case and width are ignored, and `_` equals `-`.
pub(crate) fn normalized_name(name: &str) -> String {
    name.trim().nfkc().collect::<String>().to_lowercase().replace(['_', ' '], "-")
}

/// The usual spelling of `name` if it is a known name, or else `name` unchanged.
pub(crate) fn usual_spelling<'a>(name: &'a str, known: &[&'a str]) -> &'a str {
    if known.contains(&name) {
        return name;
    }
    let wanted = normalized_name(name);
    known.iter().copied().find(|known| normalized_name(known) == wanted).unwrap_or(name)
}

/// The choice that `given` is most likely a misspelling of, if any is similar enough.
pub(crate) fn closest<'a, S: AsRef<str> + ?Sized + 'a>(
    given: &str,
    choices: impl IntoIterator<Item = &'a S>,
) -> Option<&'a str> {
    let given = normalized_name(given);
    let length = given.chars().count();
    let tolerance = ((length + 1) / 3).min(3);
    let distance = |choice: &str| {
        let choice = normalized_name(choice);
        // The distance takes quadratic time, and nobody types a name this long.
        let comparable = length <= 100 && choice.chars().count().abs_diff(length) <= tolerance;
        let edits = comparable.then(|| strsim::osa_distance(&given, &choice));
        let shortened = length >= 4 && (choice.starts_with(&given) || choice.ends_with(&given));
        edits.filter(|&edits| edits <= tolerance).or(shortened.then_some(tolerance + 1))
    };
    choices
        .into_iter()
        .filter_map(|choice| Some((distance(choice.as_ref())?, choice.as_ref())))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, choice)| choice)
}

/// The nearest choice as a question, or else all of them if they are few.
pub(crate) fn advice(given: &str, choices: &[impl AsRef<str>]) -> Option<String> {
    if let Some(choice) = closest(given, choices) {
        return Some(format!("did you mean `{choice}`?"));
    }
    (1..=MAX_LISTED).contains(&choices.len()).then(|| {
        let listed = choices.iter().map(|choice| format!("`{}`", choice.as_ref())).join(", ");
        format!("choose from {listed}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swapped_letters_and_shortened_names_are_recognised() {
        let keys = ["algorithm", "depth_limit", "ties"];
        assert_eq!(closest("algoritmh", keys), Some("algorithm"));
        assert_eq!(closest("depth", keys), Some("depth_limit"));
        assert_eq!(closest("colour", keys), None);
    }

    #[test]
    fn one_letter_is_not_taken_for_another() {
        assert_eq!(closest("Z", ["A", "B"]), None);
        assert_eq!(closest("b", ["A", "B"]), Some("B"));
    }
}
