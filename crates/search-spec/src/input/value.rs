//! TOML values that remember where they were written, in a spec or in a flag.

use std::ops::Range;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::Error;
use super::key_path::{KeyPath, Segment};
use super::source::{Source, Span};
use super::suggest::{normalized_name, usual_spelling};
use super::syntax::{self, MAX_NESTING};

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
    /// A whole TOML document. Its nesting is bounded, so walks over a value may recurse.
    pub(crate) fn document(source: &Source) -> Result<Self, Error> {
        syntax::check_nesting(&source.span(0..source.text().len()))?;
        let table =
            DeTable::parse(source.text()).map_err(|cause| syntax::explain(source, &cause))?;
        let table = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        let mut document = Self::convert(table, &source.span(0..0), 0)?;
        document.span.range = 0..source.text().find('\n').unwrap_or(source.text().len());
        Ok(document)
    }

    /// What a flag gives: a TOML value if it is one, or else a string.
    pub(crate) fn loose(span: &Span) -> Self {
        let parsed =
            syntax::check_nesting(span).ok().and_then(|()| DeValue::parse(span.text()).ok());
        parsed
            .and_then(|value| Self::convert(value, span, 0).ok())
            .unwrap_or_else(|| Self::text(span.text(), span))
    }

    pub(crate) fn text(text: &str, span: &Span) -> Self {
        Self { kind: Kind::Text(text.to_owned()), span: span.clone() }
    }

    pub(crate) fn empty_table(span: &Span) -> Self {
        Self { kind: Kind::Table(Box::default()), span: span.clone() }
    }

    /// The parser's positions count from the start of `parsed`.
    fn convert(value: Spanned<DeValue<'_>>, parsed: &Span, depth: usize) -> Result<Self, Error> {
        let (source, offset) = (&parsed.source, parsed.range.start);
        let shifted = |range: Range<usize>| source.span(range.start + offset..range.end + offset);
        let span = shifted(value.span());
        let kind = match value.into_inner() {
            DeValue::Array(_) | DeValue::Table(_) if depth > MAX_NESTING => {
                return Err(syntax::too_deep().spanning(&span));
            }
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
                    .map(|item| Self::convert(item, parsed, depth + 1))
                    .collect::<Result<_, _>>()?,
            ),
            DeValue::Table(entries) => {
                let mut table = Table::with_capacity(entries.len());
                for (key, value) in entries {
                    let entry = Entry {
                        key: shifted(key.span()),
                        value: Self::convert(value, parsed, depth + 1)?,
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

    /// Gives the known keys of a table their usual spelling.
    pub(crate) fn respell(&mut self, known: &[&str]) -> Result<(), Error> {
        let Kind::Table(table) = &mut self.kind else { return Err(self.mismatch("a table")) };
        for (key, entry) in std::mem::take(&mut **table) {
            let (key, span) = (usual_spelling(&key, known), entry.key.clone());
            if table.insert(key.to_owned(), entry).is_some() {
                return Err(repeated_key(key).spanning(&span));
            }
        }
        Ok(())
    }

    /// Gives an error that has a path of keys its place in the text that this was read from.
    pub(crate) fn place(&self, error: Error) -> Error {
        error.located(|path, on_key, within| self.locate(path, on_key, within))
    }

    /// Where the path leads, as far as it can be followed.
    fn locate(&self, path: &KeyPath, on_key: bool, within: Option<Range<usize>>) -> Span {
        let (mut value, mut span) = (self, &self.span);
        for segment in &path.0 {
            let next = match (&value.kind, segment) {
                (Kind::Table(table), Segment::Key(key)) => entry(table, key).map(|entry| {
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

/// The entry with this key, or else with another spelling of it.
fn entry<'a>(table: &'a Table, key: &str) -> Option<&'a Entry> {
    let wanted = normalized_name(key);
    table.get(key).or_else(|| Some(table.iter().find(|(key, _)| normalized_name(key) == wanted)?.1))
}

/// Refuses the first key that is not among the known ones.
pub(crate) fn only_keys(table: &Table, known: &[&str]) -> Result<(), Error> {
    match table.iter().find(|(key, _)| !known.contains(&usual_spelling(key, known))) {
        Some((key, entry)) => Err(unknown_key(key, known).spanning(&entry.key)),
        None => Ok(()),
    }
}

pub(crate) fn unknown_key(key: &str, known: &[&str]) -> Error {
    Error::new(format!("unknown key `{key}`")).suggest(key, known)
}

pub(crate) fn repeated_key(key: &str) -> Error {
    Error::new(format!("the key `{key}` is given twice"))
        .help("keys ignore letter case, and `-` is the same as `_`")
}
