//! The value of a report key. It borrows from the report, so a long trace is never copied.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use search_core::Number;
use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::json::Exact;

type Items<'a> = Box<dyn Iterator<Item = Datum<'a>> + 'a>;

/// A value in a report. The JSON output and every comparison with a run read this.
pub(crate) enum Datum<'a> {
    /// A label or other text that comes from the user.
    Label(&'a str),
    /// One of the program's own words. It may be typed in any letter case.
    Word(Cow<'a, str>),
    Number(Number),
    /// A whole number of any size.
    Digits(String),
    /// A count, a time, a boolean or null.
    Plain(Json),
    /// The function produces the items when they are needed.
    List(Box<dyn Fn() -> Items<'a> + 'a>),
    Table(Vec<(Cow<'a, str>, Datum<'a>)>),
    /// A table whose keys are labels.
    ByLabel(Vec<(&'a str, Datum<'a>)>),
}

/// Reads one value from a `T`. If it gives `None`, the key is left out.
pub(crate) type Getter<T> = for<'a> fn(&'a T) -> Option<Datum<'a>>;

/// The keys of a table, in the order of the JSON output.
pub(crate) type Fields<T> = [(&'static str, Getter<T>)];

impl<'a> Datum<'a> {
    pub(crate) const NULL: Self = Self::Plain(Json::Null);

    pub(crate) fn word(word: &'a str) -> Self {
        Self::Word(word.into())
    }

    pub(crate) fn plain(value: impl Into<Json>) -> Self {
        Self::Plain(value.into())
    }

    pub(crate) fn list(items: impl Iterator<Item = Self> + Clone + 'a) -> Self {
        Self::List(Box::new(move || Box::new(items.clone())))
    }

    pub(crate) fn labels(
        labels: impl IntoIterator<Item = &'a String, IntoIter: Clone + 'a>,
    ) -> Self {
        Self::list(labels.into_iter().map(|label| Self::Label(label)))
    }

    pub(crate) fn table<T>(of: &'a T, fields: &Fields<T>) -> Self {
        Self::Table(Self::entries(of, fields))
    }

    pub(crate) fn entries<T>(of: &'a T, fields: &Fields<T>) -> Vec<(Cow<'a, str>, Self)> {
        fields.iter().filter_map(|&(key, get)| Some((key.into(), get(of)?))).collect()
    }

    pub(crate) fn tables<T>(items: &'a [T], fields: &'a Fields<T>) -> Self {
        Self::list(items.iter().map(|item| Self::table(item, fields)))
    }

    /// Converts JSON in which every string is one of the program's own words.
    pub(crate) fn words(json: Json) -> Self {
        match json {
            Json::String(word) => Self::Word(word.into()),
            Json::Array(items) => Self::list(items.into_iter().map(Self::words)),
            Json::Object(keys) => Self::Table(
                keys.into_iter().map(|(key, it)| (key.into(), Self::words(it))).collect(),
            ),
            plain => Self::Plain(plain),
        }
    }

    /// The item at this index, if this is a list.
    pub(crate) fn item(&self, index: usize) -> Option<Self> {
        if let Self::List(items) = self { items().nth(index) } else { None }
    }

    /// The value of this key, if this is a table.
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let Self::Table(entries) = self else { return None };
        entries.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }
}

impl Serialize for Datum<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Label(label) => serializer.serialize_str(label),
            Self::Word(word) => serializer.serialize_str(word),
            Self::Number(number) => Exact(*number).serialize(serializer),
            Self::Digits(digits) => RawValue::from_string(digits.clone())
                .map_err(S::Error::custom)?
                .serialize(serializer),
            Self::Plain(json) => json.serialize(serializer),
            Self::List(items) => serializer.collect_seq(items()),
            Self::ByLabel(entries) => {
                serializer.collect_map(entries.iter().map(|(key, it)| (key, it)))
            }
            Self::Table(entries) => {
                serializer.collect_map(entries.iter().map(|(key, it)| (key, it)))
            }
        }
    }
}

/// The value as a person would write it, without quotes.
impl fmt::Display for Datum<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Label(label) => f.write_str(label),
            Self::Word(word) => f.write_str(word),
            Self::Number(number) => number.fmt(f),
            Self::Digits(digits) => f.write_str(digits),
            Self::Plain(json) => json.fmt(f),
            Self::List(items) => write!(f, "[{}]", items().format(", ")),
            Self::Table(_) | Self::ByLabel(_) => f.write_str("a table"),
        }
    }
}
