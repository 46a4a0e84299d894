//! TOML values that remember where they were written, in a spec or in a flag.

use std::ops::Range;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::Error;
use super::key_path::Segment;
use super::long_lists::{PIECE_BYTES, Piece, Pieces};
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
    /// A list or a table in a long list under `[problem]`. It is known to be valid, and is parsed again
    /// with [`Value::loose`] when it is needed, because its text takes far less memory.
    Unread,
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
        Self::in_pieces(source, PIECE_BYTES)
    }

    fn in_pieces(source: &Source, piece_bytes: usize) -> Result<Self, Error> {
        syntax::check_nesting(&source.span(0..source.text().len()))?;
        let pieces = &Pieces::of(source.text(), piece_bytes);
        let text = pieces.blanked(source.text());
        let table = DeTable::parse(&text).map_err(|cause| syntax::explain(source, 0, &cause))?;
        let table = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        let mut document = Converter::new(source, 0, pieces).convert(table)?;
        document.span.range = 0..source.text().find('\n').unwrap_or(source.text().len());
        Ok(document)
    }

    /// What a flag gives: a TOML value if it is one, or else a string.
    pub(crate) fn loose(span: &Span) -> Self {
        let parsed =
            syntax::check_nesting(span).ok().and_then(|()| DeValue::parse(span.text()).ok());
        let pieces = &Pieces::default();
        parsed
            .and_then(|value| {
                Converter::new(&span.source, span.range.start, pieces).convert(value).ok()
            })
            .unwrap_or_else(|| Self::text(span.text(), span))
    }

    pub(crate) fn text(text: &str, span: &Span) -> Self {
        Self { kind: Kind::Text(text.to_owned()), span: span.clone() }
    }

    pub(crate) fn empty_table(span: &Span) -> Self {
        Self { kind: Kind::Table(Box::default()), span: span.clone() }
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
            Kind::Unread => return Self::loose(&self.span).mismatch(expected),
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
        error.located(|path, on_key, within| self.locate(&path.0, on_key, within))
    }

    /// Where the path leads, as far as it can be followed.
    fn locate(&self, path: &[Segment], on_key: bool, within: Option<Range<usize>>) -> Span {
        let (mut value, mut span) = (self, &self.span);
        for (at, segment) in path.iter().enumerate() {
            let next = match (&value.kind, segment) {
                (Kind::Unread, _) => return Self::loose(span).locate(&path[at..], on_key, within),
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

/// Turns the parser's values into ours.
#[derive(Clone, Copy)]
struct Converter<'a> {
    source: &'a Source,
    /// The parser's positions count from this byte.
    offset: usize,
    /// What the parser was not given.
    pieces: &'a Pieces,
    depth: usize,
    is_in_problem: bool,
}

impl<'a> Converter<'a> {
    fn new(source: &'a Source, offset: usize, pieces: &'a Pieces) -> Self {
        Self { source, offset, pieces, depth: 0, is_in_problem: false }
    }

    fn span(self, range: Range<usize>) -> Span {
        self.source.span(range.start + self.offset..range.end + self.offset)
    }

    fn convert(self, value: Spanned<DeValue<'_>>) -> Result<Value, Error> {
        let (span, inner) = (self.span(value.span()), Self { depth: self.depth + 1, ..self });
        let kind = match value.into_inner() {
            DeValue::Array(_) | DeValue::Table(_) if self.depth > MAX_NESTING => {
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
            DeValue::Array(rest) => {
                let mut items = Vec::with_capacity(rest.len());
                for piece in self.pieces.of_list(span.range.start) {
                    inner.add_items(piece, &mut items)?;
                }
                for item in rest {
                    items.push(inner.convert(item)?);
                }
                Kind::List(items)
            }
            DeValue::Table(entries) => {
                let mut table = Table::with_capacity(entries.len());
                for (key, value) in entries {
                    let is_in_problem = self.is_in_problem
                        || (self.depth == 0 && normalized_name(key.get_ref()) == "problem");
                    let value = Self { is_in_problem, ..inner }.convert(value)?;
                    let entry = Entry { key: self.span(key.span()), value };
                    table.insert(key.into_inner().into_owned(), entry);
                }
                Kind::Table(Box::new(table))
            }
        };
        Ok(Value { kind, span })
    }

    fn add_items(self, piece: &Piece, items: &mut Vec<Value>) -> Result<(), Error> {
        let list = format!("[{}]", &self.source.text()[piece.bytes.clone()]);
        let offset = piece.bytes.start - 1;
        let parsed =
            DeValue::parse(&list).map_err(|cause| syntax::explain(self.source, offset, &cause))?;
        let DeValue::Array(parsed) = parsed.into_inner() else { return Ok(()) };
        for item in parsed {
            let mut item = Self { offset, ..self }.convert(item)?;
            if self.is_in_problem && matches!(item.kind, Kind::List(_) | Kind::Table(_)) {
                item.kind = Kind::Unread;
            }
            items.push(item);
        }
        Ok(())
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;

    const ITEMS: [&str; 9] = [
        "1",
        "2.50",
        "'a, ]'",
        r#""北\n""#,
        "1979-05-27",
        "[]",
        "['A', 'B', 3]",
        "[[1, 2], [3,],]",
        "{ to = ['A', 'B'], a.b = 1 }",
    ];

    fn documents() -> impl Strategy<Value = String> {
        let item = (select(&ITEMS[..]), select(&[",", " , ", ",\n", ", # a, ]\n"][..]));
        let list = || {
            prop::collection::vec(item.clone(), 0..8)
                .prop_map(|items| items.into_iter().flat_map(<[_; 2]>::from).collect::<String>())
        };
        [list(), list(), list()].prop_map(|[a, b, c]| {
            format!("[problem]\nedges = [{a}]\nmore = {{ x = [{b} 7] }}\n[[search]]\nties=[{c}]\n")
        })
    }

    /// With every position.
    fn described(value: &Value) -> String {
        let inside: String = match &value.kind {
            Kind::Unread => return described(&Value::loose(&value.span)),
            Kind::List(items) => items.iter().map(described).collect(),
            Kind::Table(table) => {
                let entry = |it: &Entry| format!("{:?}={}", it.key.range, described(&it.value));
                table.values().map(entry).collect::<Vec<_>>().join(",")
            }
            other => format!("{other:?}"),
        };
        format!("({:?} {inside})", value.span.range)
    }

    fn read(text: &str, piece_bytes: usize) -> Result<String, String> {
        let document = Value::in_pieces(&Source::new("spec.toml", text), piece_bytes);
        document.map(|it| described(&it)).map_err(|error| error.to_string())
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 400,
            rng_seed: RngSeed::Fixed(16),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn pieces_give_the_values_and_the_errors_that_the_whole_document_gives(
            text in documents(),
            piece_bytes in 1..40_usize,
            place in any::<Index>(),
            mistake in select(&["x", ",", " 1 ", "=", "99999999999999999999", "[", "]", "{", "}", "'", "#"][..]),
        ) {
            prop_assert_eq!(read(&text, piece_bytes).unwrap(), read(&text, usize::MAX).unwrap());

            let (before, after) = text.split_at(text.floor_char_boundary(place.index(text.len())));
            let text = [before, mistake, after].concat();
            let (in_pieces, whole) = (read(&text, piece_bytes), read(&text, usize::MAX));
            if "[]{}'#".contains(mistake) {
                // These can cause several errors, and another of them may be found first.
                prop_assert_eq!(in_pieces.ok(), whole.ok());
            } else {
                prop_assert_eq!(in_pieces, whole);
            }
        }
    }
}
