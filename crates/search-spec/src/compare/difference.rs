//! The first place where a report parts from what was expected of it.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value as Json;

use super::label::label_matches;
use crate::input::suggest::normalized_name;
use crate::input::value::{Kind, Value};

/// A list that ends in this gives only the first items.
const AND_SO_ON: [&str; 2] = ["...", "…"];

/// A list is shown with at most this many items.
const MAX_SHOWN: usize = 12;

/// Keys whose values are the program's own words, and not labels.
const WORDS: [&str; 5] = ["status", "limit", "algorithm", "conventions", "fate"];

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

/// The items that a list gives, and whether it leaves the rest open.
pub(crate) fn given_items(items: &[Value]) -> (&[Value], bool) {
    match items {
        [first @ .., Value { kind: Kind::Text(last), .. }]
            if AND_SO_ON.contains(&last.as_str()) =>
        {
            (first, true)
        }
        _ => (items, false),
    }
}

/// Compares the value of one key. A table gives only the keys that matter.
pub(crate) fn first_difference(
    key: &str,
    expected: &Value,
    actual: Option<&Json>,
) -> Option<Difference> {
    match (&expected.kind, actual) {
        (Kind::Table(table), Some(Json::Object(object))) => {
            table.iter().find_map(|(inner, entry)| {
                let inner = normalized_name(inner).replace('-', "_");
                first_difference(&format!("{key}.{inner}"), &entry.value, object.get(&inner))
            })
        }
        (Kind::List(items), Some(Json::Array(found))) => {
            list_difference(key, expected, items, found)
        }
        (_, Some(found)) if same(key, expected, found) => None,
        _ => Some(difference(
            key,
            None,
            expected,
            written(expected),
            actual.map_or("nothing".to_owned(), shown),
        )),
    }
}

fn list_difference(key: &str, list: &Value, items: &[Value], found: &[Json]) -> Option<Difference> {
    const END: &str = "the end of the list";
    let (items, open_ended) = given_items(items);
    for (number, item) in (1..).zip(items) {
        let differs = |actual| Some(difference(key, Some(number), item, written(item), actual));
        match (&item.kind, found.get(number - 1)) {
            (_, None) => return differs(END.to_owned()),
            (Kind::Table(_), actual) => {
                let inner = first_difference(&format!("{key}, item {number}"), item, actual);
                if inner.is_some() {
                    return inner;
                }
            }
            // A list within a list, such as OPEN at one step, is best read whole.
            (_, Some(actual)) if first_difference(key, item, Some(actual)).is_some() => {
                let long = actual.as_array().is_some_and(|inner| inner.len() > MAX_SHOWN);
                let inner =
                    || first_difference(&format!("{key}, item {number}"), item, Some(actual));
                return if long { inner() } else { differs(shown(actual)) };
            }
            _ => {}
        }
    }
    let extra = found.get(items.len()).filter(|_| !open_ended)?;
    Some(difference(key, Some(items.len() + 1), list, END.to_owned(), shown(extra)))
}

fn same(key: &str, expected: &Value, actual: &Json) -> bool {
    // Numbers are exact to six decimal places.
    let near = |a: Option<f64>, b: Option<f64>| a.zip(b).is_some_and(|(a, b)| (a - b).abs() < 5e-7);
    match (&expected.kind, actual) {
        (Kind::Text(word), Json::String(found))
            if key.split(['.', ',']).any(|part| WORDS.contains(&part)) =>
        {
            normalized_name(word) == normalized_name(found)
        }
        (Kind::Text(typed), Json::String(label)) => label_matches(typed, label),
        (Kind::Integer(number), Json::String(label)) => number.to_string() == *label,
        // An infinite value, or a label such as `1.2` written without quotes.
        (Kind::Float(digits), Json::String(label)) => digits.trim_start_matches('+') == label,
        (Kind::Integer(number), Json::Number(found)) => found.as_i64() == Some(*number),
        (Kind::Float(digits), Json::Number(found)) => near(digits.parse().ok(), found.as_f64()),
        (Kind::Boolean(truth), Json::Bool(found)) => truth == found,
        _ => false,
    }
}

fn difference(
    key: &str,
    item: Option<usize>,
    at: &Value,
    expected: String,
    actual: String,
) -> Difference {
    let place = format!("{}:{}", at.span.source.name(), at.span.line().number);
    Difference { key: key.to_owned(), item, expected, actual, place: Some(place) }
}

fn written(value: &Value) -> String {
    match &value.kind {
        Kind::Text(text) => Json::from(text.as_str()).to_string(),
        Kind::Integer(_) | Kind::Float(_) | Kind::Boolean(_) => value.span.text().to_owned(),
        Kind::List(items) => bracketed(items.iter().map(written)),
        Kind::Table(_) => "a table".to_owned(),
    }
}

fn shown(value: &Json) -> String {
    match value {
        Json::Array(items) => bracketed(items.iter().map(shown)),
        Json::Object(_) => "a table".to_owned(),
        plain => plain.to_string(),
    }
}

fn bracketed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = if items.len() > MAX_SHOWN { ", …" } else { "" };
    format!("[{}{more}]", items.take(MAX_SHOWN).join(", "))
}
