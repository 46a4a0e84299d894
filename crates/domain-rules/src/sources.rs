//! Maps a [`Place`] to its location in the spec.

use itertools::Itertools;
use search_spec::{Error, KeyPath};

use crate::mistake::{Details, Mistake, Place};

/// Longer expressions are cut short where a message quotes them.
const QUOTED_LETTERS: usize = 100;

#[derive(Debug)]
struct Source {
    path: KeyPath,
    is_key: bool,
    /// Empty unless the value is a string.
    text: String,
}

#[derive(Debug, Default)]
pub(crate) struct Sources(Vec<Source>);

impl Sources {
    /// The place of the whole value at `path`.
    pub(crate) fn value(&mut self, path: &KeyPath, text: &str) -> Place {
        self.add(path, false, text)
    }

    /// The place of the key `name` in the table at `table`.
    pub(crate) fn key(&mut self, table: &KeyPath, name: &str) -> Place {
        self.add(&table.join(name), true, name)
    }

    fn add(&mut self, path: &KeyPath, is_key: bool, text: &str) -> Place {
        let source = u32::try_from(self.0.len()).unwrap_or(u32::MAX);
        self.0.push(Source { path: path.clone(), is_key, text: text.to_owned() });
        Place::new(source, 0..text.len())
    }

    pub(crate) fn written(&self, place: Place) -> &str {
        let source = self.0.get(place.source as usize);
        source.and_then(|source| source.text.get(place.range())).unwrap_or_default()
    }

    /// The text at `place`, on one line.
    pub(crate) fn quote(&self, place: Place) -> String {
        let line = self.written(place).split_whitespace().join(" ");
        match line.char_indices().nth(QUOTED_LETTERS) {
            Some((cut, _)) => format!("`{}…`", &line[..cut]),
            None => format!("`{line}`"),
        }
    }

    pub(crate) fn error(&self, mistake: &Mistake) -> Error {
        let Details { place, message, help, names, .. } = mistake.details();
        let error = match help {
            Some(help) => Error::new(message).help(help),
            None => Error::new(message).suggest(self.written(*place), names),
        };
        let Some(source) = self.0.get(place.source as usize) else { return error };
        let error = if source.is_key { error.at_key(&source.path) } else { error.at(&source.path) };
        if place.range().is_empty() { error } else { error.within(place.range()) }
    }
}
