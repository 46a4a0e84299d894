//! TOML values that remember where they were written, be it in a spec or in a flag.

use std::ops::Range;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::Error;
use crate::key_path::{KeyPath, Segment};
use crate::source::{Source, Span};
use crate::syntax;

#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Text(String),
    Integer(i64),
    /// As written, so that no digit is lost.
    Float(String),
    Boolean(bool),
    List(Vec<Value>),
    Table(Box<Table>),
}

pub(crate) type Table = IndexMap<String, Entry>;

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) key: Span,
    pub(crate) value: Value,
}

impl Value {
    /// A whole TOML document. The parser bounds the nesting, so walks over a value may recurse.
    pub(crate) fn document(source: &Source) -> Result<Self, Error> {
        let table =
            DeTable::parse(source.text()).map_err(|cause| syntax::explain(source, &cause))?;
        let mut document =
            Self::convert(Spanned::new(0..0, DeValue::Table(table.into_inner())), source, 0)?;
        document.span.range = 0..source.text().find('\n').unwrap_or(source.text().len());
        Ok(document)
    }

    /// What a flag gives: a TOML value if it is one, or else a string.
    pub(crate) fn loose(span: &Span) -> Self {
        let parsed = DeValue::parse(span.text()).ok();
        parsed
            .and_then(|value| Self::convert(value, &span.source, span.range.start).ok())
            .unwrap_or_else(|| Self::text(span.text(), span))
    }

    pub(crate) fn text(text: &str, span: &Span) -> Self {
        Self { kind: Kind::Text(text.to_owned()), span: span.clone() }
    }

    pub(crate) fn empty_table(span: &Span) -> Self {
        Self { kind: Kind::Table(Box::default()), span: span.clone() }
    }

    fn convert(value: Spanned<DeValue<'_>>, source: &Source, offset: usize) -> Result<Self, Error> {
        let shifted = |range: Range<usize>| source.span(range.start + offset..range.end + offset);
        let span = shifted(value.span());
        let kind = match value.into_inner() {
            DeValue::String(text) => Kind::Text(text.into_owned()),
            DeValue::Datetime(_) => Kind::Text(span.text().to_owned()),
            DeValue::Float(number) => Kind::Float(number.as_str().to_owned()),
            DeValue::Boolean(truth) => Kind::Boolean(truth),
            DeValue::Integer(number) => {
                Kind::Integer(i64::from_str_radix(number.as_str(), number.radix()).map_err(
                    |_| Error::new("this number does not fit in 64 bits").spanning(&span),
                )?)
            }
            DeValue::Array(items) => Kind::List(
                items
                    .into_iter()
                    .map(|item| Self::convert(item, source, offset))
                    .collect::<Result<_, _>>()?,
            ),
            DeValue::Table(entries) => {
                let mut table = Table::with_capacity(entries.len());
                for (key, value) in entries {
                    let entry = Entry {
                        key: shifted(key.span()),
                        value: Self::convert(value, source, offset)?,
                    };
                    table.insert(key.into_inner().into_owned(), entry);
                }
                Kind::Table(Box::new(table))
            }
        };
        Ok(Self { kind, span })
    }

    pub(crate) fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).spanning(&self.span)
    }

    /// An error saying that something else belongs here.
    pub(crate) fn mismatch(&self, expected: &str) -> Error {
        let found = match &self.kind {
            Kind::Text(_) => "a string".to_owned(),
            Kind::Integer(_) | Kind::Float(_) | Kind::Boolean(_) => {
                format!("`{}`", self.span.text())
            }
            Kind::List(_) => "a list".to_owned(),
            Kind::Table(_) => "a table".to_owned(),
        };
        self.error(format!("expected {expected}, found {found}"))
    }

    pub(crate) fn table(&self) -> Result<&Table, Error> {
        match &self.kind {
            Kind::Table(table) => Ok(table),
            _ => Err(self.mismatch("a table")),
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        match &self.kind {
            Kind::Table(table) => table.get(key).map(|entry| &entry.value),
            _ => None,
        }
    }

    /// Where the path leads, as far as it can be followed.
    pub(crate) fn locate(
        &self,
        path: &KeyPath,
        on_key: bool,
        within: Option<Range<usize>>,
    ) -> Span {
        let (mut value, mut span) = (self, &self.span);
        for segment in &path.0 {
            let next = match (&value.kind, segment) {
                (Kind::Table(table), Segment::Key(key)) => table.get(key).map(|entry| {
                    (&entry.value, if on_key { &entry.key } else { &entry.value.span })
                }),
                (Kind::List(items), Segment::Index(index)) => {
                    items.get(*index).map(|item| (item, &item.span))
                }
                _ => None,
            };
            let Some(next) = next else { return value.span.clone() };
            (value, span) = next;
        }
        match within {
            Some(bytes) => {
                let written =
                    |offset| span.range.start + syntax::written_offset(span.text(), offset);
                span.source.span(written(bytes.start)..written(bytes.end))
            }
            None => span.clone(),
        }
    }
}

/// Refuses the first key that is not among the known ones.
pub(crate) fn only_keys(table: &Table, known: &[&str]) -> Result<(), Error> {
    match table.iter().find(|(key, _)| !known.contains(&key.as_str())) {
        Some((key, entry)) => Err(unknown_key(key, known).spanning(&entry.key)),
        None => Ok(()),
    }
}

pub(crate) fn unknown_key(key: &str, known: &[&str]) -> Error {
    Error::new(format!("unknown key `{key}`")).suggest(key, known)
}
