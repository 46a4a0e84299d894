//! Describing the first place where a report differs from `expect`.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value as Json;

use super::about;
use super::given::{self, inner_key};
use crate::input::value::{Kind, Value};
use crate::report::datum::Datum;

/// A list is shown with at most this many items.
pub(super) const MAX_SHOWN: usize = 12;

/// Where a report first differs from `expect`. `Display` says it in one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The report's key, with what lies inside it: `visited`, `counts.expanded`, `open, item 3`.
    pub key: String,
    /// The item of that list which differs, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<usize>,
    /// What `expect` has there.
    pub expected: String,
    /// What the run gave.
    pub actual: String,
    /// The file and line of the expectation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.key)?;
        if let Some(item) = self.item {
            write!(f, ", item {item}")?;
        }
        write!(f, ": expected {}, got {}", self.expected, self.actual)
    }
}

/// Describes the mismatch at `place`, which is a list of indices into `expected`.
pub(super) fn describe(
    key: &str,
    expected: &Value,
    actual: Option<&Datum<'_>>,
    place: &[usize],
) -> Difference {
    const END: &str = "the end of the list";
    let difference = |item, at: &Value, expected, actual| {
        let place = format!("{}:{}", at.span.source.name(), at.span.line_number());
        Difference { key: key.to_owned(), item, expected, actual, place: Some(place) }
    };
    match (&expected.kind, actual, place) {
        (Kind::Table(table), Some(actual), [index, rest @ ..])
            if let Some((name, entry)) = table.get_index(*index) =>
        {
            let is_label = matches!(actual, Datum::ByLabel(_));
            let shown =
                if is_label { Json::from(name.as_str()).to_string() } else { inner_key(name) };
            describe(&format!("{key}.{shown}"), &entry.value, given::entry(actual, name), rest)
        }
        (Kind::List(items), Some(actual), [index, rest @ ..]) => {
            let (number, found) = (index + 1, actual.item(*index));
            let text = found.as_ref().map_or(END.to_owned(), shown);
            match (items.get(*index), &found) {
                // A short inner list, such as OPEN at one step, is easier to read whole.
                (Some(item), Some(found))
                    if (item.table().is_ok() && about::parts(item).is_none())
                        || found.item(MAX_SHOWN).is_some() =>
                {
                    describe(&format!("{key}, item {number}"), item, Some(found), rest)
                }
                (Some(item), _) => difference(Some(number), item, written(item), text),
                (None, _) => difference(Some(number), expected, END.to_owned(), text),
            }
        }
        _ => difference(
            None,
            expected,
            written(expected),
            actual.map_or("nothing".to_owned(), shown),
        ),
    }
}

fn written(value: &Value) -> String {
    match &value.kind {
        Kind::Text(text) => Json::from(text.as_str()).to_string(),
        Kind::Integer(_) | Kind::Float(_) | Kind::Boolean(_) | Kind::Unread => {
            value.span.text().to_owned()
        }
        Kind::List(items) => bracketed(items.iter().map(written)),
        Kind::Table(_) => {
            about::parts(value).map_or("a table".to_owned(), |parts| parts.join(" ± "))
        }
    }
}

fn shown(value: &Datum<'_>) -> String {
    match value {
        Datum::List(items) => bracketed(items().map(|item| shown(&item))),
        Datum::Table(_) | Datum::ByLabel(_) => value.to_string(),
        Datum::Number(number) if number.is_finite() => number.to_string(),
        single => serde_json::to_string(single).unwrap_or_default(),
    }
}

fn bracketed(mut items: impl Iterator<Item = String>) -> String {
    let first = items.by_ref().take(MAX_SHOWN).join(", ");
    format!("[{first}{}]", if items.next().is_some() { ", …" } else { "" })
}
