//! The one comparison of a value that someone wrote with a value of a report.

use std::fmt;

use itertools::Itertools;
use search_core::Number;

use super::about;
use super::label::label_matches;
use crate::input::suggest::normalized_name;
use crate::report::datum::Datum;

/// A value from `expect`, from a student's answer or from a question to `explain`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Given {
    /// A label, a word, a number or a boolean. The report's value decides how it is compared.
    Text(String),
    /// A number, and how far from it the report's may be.
    About([String; 2]),
    /// If `goes_on`, the list ended in `...` and gives only the first items.
    List { items: Vec<Given>, goes_on: bool },
    /// Only the keys that it names are compared.
    Table(Vec<(String, Given)>),
    /// The report should not have this key.
    Nothing,
}

impl Given {
    /// The number of items, if it is a list.
    pub(crate) fn item_count(&self) -> Option<usize> {
        if let Self::List { items, .. } = self { Some(items.len()) } else { None }
    }

    /// The length of the longest list inside one of its items.
    pub(crate) fn longest_inner_list(&self) -> usize {
        let longest =
            |inner: &Self| inner.item_count().unwrap_or(0).max(inner.longest_inner_list());
        match self {
            Self::List { items, .. } => items.iter().map(longest).max(),
            Self::Table(entries) => entries.iter().map(|(_, inner)| longest(inner)).max(),
            Self::Text(_) | Self::About(_) | Self::Nothing => None,
        }
        .unwrap_or(0)
    }

    /// Finds the first place where `actual` differs, or `None` if they agree.
    ///
    /// The place is the index in each list or table on the way to it, outermost first. An index one
    /// past the end of a list means that the report's list is longer.
    pub(crate) fn first_mismatch(&self, actual: Option<&Datum<'_>>) -> Option<Vec<usize>> {
        let inside = |index, given: &Self, actual: Option<&Datum<'_>>| {
            given.first_mismatch(actual).map(|place| [vec![index], place].concat())
        };
        match (self, actual) {
            (Self::Table(entries), Some(table @ (Datum::Table(_) | Datum::ByLabel(_)))) => {
                let mut entries = entries.iter().enumerate();
                entries.find_map(|(index, (key, given))| inside(index, given, entry(table, key)))
            }
            (Self::List { items, goes_on }, Some(Datum::List(actual))) => {
                let (mut given, mut actual) = (items.iter().enumerate(), actual());
                given
                    .find_map(|(index, given)| inside(index, given, actual.next().as_ref()))
                    .or_else(|| (!goes_on && actual.next().is_some()).then(|| vec![items.len()]))
            }
            (Self::Text(text), Some(actual)) if text_matches(text, actual) => None,
            (
                Self::About(parts),
                Some(actual @ (Datum::Number(_) | Datum::Digits(_) | Datum::Plain(_))),
            ) if about::holds(parts, &actual.to_string()) => None,
            (Self::Nothing, None) => None,
            _ => Some(Vec::new()),
        }
    }
}

/// A key of a table inside `expect`, as reports spell it.
pub(super) fn inner_key(written: &str) -> String {
    normalized_name(written).replace('-', "_")
}

/// The value of the key that someone wrote, which may be a label.
pub(super) fn entry<'a, 'd>(table: &'a Datum<'d>, written: &str) -> Option<&'a Datum<'d>> {
    let Datum::ByLabel(entries) = table else { return table.get(&inner_key(written)) };
    let exact = entries.iter().find(|(label, _)| *label == written);
    exact.or_else(|| entries.iter().find(|it| label_matches(written, it.0))).map(|it| &it.1)
}

/// The items of a tuple that is written as `(1, 2, 6)` or `[1, 2, 6]`, if each is a number.
pub(crate) fn tuple_items(text: &str) -> Option<Vec<&str>> {
    let inside = text.trim().strip_prefix(['(', '['])?.strip_suffix([')', ']'])?;
    inside.split(',').map(|item| item.parse::<Number>().is_ok().then_some(item.trim())).collect()
}

fn text_matches(text: &str, actual: &Datum<'_>) -> bool {
    match actual {
        Datum::Label(label) => label_matches(text, label),
        Datum::Word(word) => normalized_name(text) == normalized_name(word),
        Datum::Plain(json) if json.is_null() => false,
        Datum::Number(_) | Datum::Digits(_) | Datum::Plain(_) => {
            number_matches(text, &actual.to_string())
        }
        Datum::List(actual) => tuple_items(text).is_some_and(|items| {
            items.len() == actual().count()
                && items.iter().zip(actual()).all(|(item, actual)| {
                    matches!(actual, Datum::Number(_)) && text_matches(item, &actual)
                })
        }),
        Datum::Table(_) | Datum::ByLabel(_) => false,
    }
}

/// Whole numbers must be equal. Other numbers must be equal to six decimal places.
fn number_matches(given: &str, actual: &str) -> bool {
    if let (Ok(given), Ok(actual)) = (given.parse::<i128>(), actual.parse::<i128>()) {
        return given == actual;
    }
    if [given, actual].iter().all(|text| text.bytes().all(|byte| byte.is_ascii_digit())) {
        return given == actual;
    }
    let read =
        |text: &str| text.parse().ok().or_else(|| text.parse::<f64>().ok().map(Number::from));
    let are_close = |(a, b): (Number, Number)| {
        (a.to_f64() - b.to_f64()).abs() < 5e-7 || a.without_fraction() == b.without_fraction()
    };
    label_matches(given, actual) || read(given).zip(read(actual)).is_some_and(are_close)
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::About([about, within]) => write!(f, "{about} ± {within}"),
            Self::List { items, .. } => write!(f, "[{}]", items.iter().format(", ")),
            Self::Table(_) => f.write_str("a table"),
            Self::Nothing => f.write_str("nothing"),
        }
    }
}
