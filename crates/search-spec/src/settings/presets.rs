//! Each book's conventions, read from `presets.toml`.

use std::sync::LazyLock;

use search_core::{Algorithm, Conventions};

use super::search_keys;
use crate::input::error::Error;
use crate::input::source::Source;
use crate::input::suggest::normalized_name;
use crate::input::value::Value;

static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    let source = Source::new("presets.toml", include_str!("presets.toml"));
    read_all(&source).expect("the presets are part of the crate, and its tests read them")
});

/// The conventions of one book or course, for each algorithm that it describes.
///
/// ```
/// use search_core::{Algorithm, GoalTest};
///
/// let aima = search_spec::Preset::find("AIMA3")?;
/// assert_eq!(aima.conventions(Algorithm::Bfs).unwrap().goal_test, Some(GoalTest::Generation));
/// # Ok::<(), search_spec::Error>(())
/// ```
#[derive(Debug)]
pub struct Preset {
    name: String,
    source: String,
    checked_against: String,
    algorithms: Vec<(Algorithm, Conventions)>,
}

impl Preset {
    /// Every preset.
    pub fn all() -> &'static [Self] {
        &PRESETS
    }

    /// The preset of this name, in any letter case.
    ///
    /// # Errors
    ///
    /// There is none; the error suggests one.
    pub fn find(name: &str) -> Result<&'static Self, Error> {
        let found = Self::all().iter().find(|preset| preset.name == normalized_name(name));
        let names = Self::all().iter().map(Self::name);
        found.ok_or_else(|| Error::new(format!("unknown preset `{name}`")).suggest(name, names))
    }

    /// What a search gives as its `preset`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The book or course.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The evidence for its values.
    pub fn checked_against(&self) -> &str {
        &self.checked_against
    }

    /// The algorithms that it describes.
    pub fn algorithms(&self) -> impl Iterator<Item = Algorithm> {
        self.algorithms.iter().map(|&(algorithm, _)| algorithm)
    }

    /// What it sets for an algorithm, if it describes that one. A variant of minimax or alphabeta,
    /// such as negamax, gets what is set for that.
    pub fn conventions(&self, algorithm: Algorithm) -> Option<&Conventions> {
        self.algorithms
            .iter()
            .find(|(it, _)| *it == algorithm.base())
            .map(|(_, conventions)| conventions)
    }
}

fn read_all(source: &Source) -> Result<Vec<Preset>, Error> {
    Value::document(source)?.table()?.iter().map(|(name, entry)| read(name, &entry.value)).collect()
}

fn read(name: &str, table: &Value) -> Result<Preset, Error> {
    let mut preset = Preset {
        name: name.to_owned(),
        source: String::new(),
        checked_against: String::new(),
        algorithms: Vec::new(),
    };
    for (key, entry) in table.table()? {
        match key.as_str() {
            "source" => preset.source = entry.value.read()?,
            "checked_against" => preset.checked_against = entry.value.read()?,
            name => preset
                .algorithms
                .push((search_keys::algorithm(name)?, search_keys::conventions(&entry.value)?)),
        }
    }
    Ok(preset)
}
