//! One `[search]` of a spec.

use itertools::Itertools;
use search_core::{Algorithm, Conventions, Decimal, Limits, Search};

use super::{exercise, misplaced};
use crate::compare::expect::Expect;
use crate::input::amount::{Amount, rounding_warning};
use crate::input::error::Error;
use crate::input::forms::Name;
use crate::input::suggest::normalized_name;
use crate::input::value::Value;
use crate::settings::presets::Preset;
use crate::settings::search_keys;

const DEFAULT_MAX_MEMORY: u64 = 4 << 30;

/// An algorithm with its preset, conventions and limits, and perhaps a name and an `expect`.
///
/// [`Spec::searches`](crate::Spec::searches) gives those of a spec; others can be built.
///
/// ```
/// use search_core::{Algorithm, GoalTest};
/// use search_spec::{Preset, SearchSpec};
///
/// let search = SearchSpec::new(Algorithm::Bfs).with_preset(Preset::find("aima3")?);
/// assert_eq!(search.in_force()?.goal_test, Some(GoalTest::Generation));
/// # Ok::<(), search_spec::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SearchSpec {
    pub(crate) name: Option<String>,
    pub(crate) algorithm: Algorithm,
    pub(crate) preset: Option<&'static Preset>,
    /// Its own keys, without the preset's or the defaults.
    pub(crate) conventions: Conventions,
    pub(crate) limits: Limits,
    pub(crate) expect: Option<Expect>,
    question: Option<String>,
    pub(crate) points: Vec<(&'static str, Decimal)>,
    /// The table that it was read from, to place errors in.
    pub(crate) written: Option<Value>,
}

impl SearchSpec {
    /// The keys of `[search]`. All but `expect` can be [overridden](crate::Spec::override_searches).
    pub const KEYS: &'static [&'static str] = search_keys::KEYS;

    /// The algorithm with its default conventions, and no limit but 4 GiB of memory.
    pub fn new(algorithm: Algorithm) -> Self {
        let mut limits = Limits::default();
        limits.max_memory = Some(DEFAULT_MAX_MEMORY);
        let conventions = Conventions::default();
        Self {
            name: None,
            algorithm,
            preset: None,
            conventions,
            limits,
            expect: None,
            question: None,
            points: Vec::new(),
            written: None,
        }
    }

    /// The limits of a `[search]`. A mistake in them is reported later, by [`read`](Self::read).
    pub(crate) fn limits_in(table: &Value) -> Limits {
        let mut limits = Self::new(Algorithm::AStar).limits;
        let _ = search_keys::limits(table, &mut limits);
        limits
    }

    pub(crate) fn read(table: &Value, default: Algorithm) -> Result<Self, Error> {
        misplaced::check_search(table.table()?)?;
        let mut search = Self::new(match table.get("algorithm") {
            Some(value) => suitable_algorithm(value, default.is_for_games())?,
            None => default,
        });
        if let Some(value) = table.get("preset") {
            let name: String = value.read()?;
            if normalized_name(&name) != "default" {
                search.preset =
                    Some(Preset::find(&name).map_err(|error| error.spanning(&value.span))?);
            }
        }
        search.name = table.get("name").map(Value::read).transpose()?.map(|Name(name)| name);
        search.conventions = search_keys::conventions(table)?;
        search_keys::limits(table, &mut search.limits)?;
        search.expect = table.get("expect").map(Expect::read).transpose()?.flatten();
        search.question = table.get("question").map(Value::read).transpose()?;
        if let Some(points) = table.get("points") {
            search.points = exercise::points(points, search.algorithm)?;
        }
        search.written = Some(table.clone());
        search.in_force()?;
        Ok(search)
    }

    /// With a book's conventions in place of the defaults.
    #[must_use]
    pub fn with_preset(mut self, preset: &'static Preset) -> Self {
        self.preset = Some(preset);
        self
    }

    /// With every key that `conventions` has a value for.
    #[must_use]
    pub fn with_conventions(mut self, conventions: Conventions) -> Self {
        self.conventions = conventions.or(self.conventions);
        self
    }

    /// With these limits in place of its own.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Its `name`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its `question`: what a sheet asks the student to do.
    pub fn question(&self) -> Option<&str> {
        self.question.as_deref()
    }

    /// Its `points`, in the order written: each answer that is asked for, such as `visited` or
    /// `counts.expanded`, with what it is worth. It is empty if the search has no `points`.
    pub fn points(&self) -> &[(&'static str, Decimal)] {
        &self.points
    }

    /// Its algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// Its preset.
    pub fn preset(&self) -> Option<&'static Preset> {
        self.preset
    }

    /// Its limits.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The value of each key that the algorithm takes.
    ///
    /// # Errors
    ///
    /// A key would be ignored, or the keys contradict each other.
    pub fn in_force(&self) -> Result<Conventions, Error> {
        self.search().in_force().map_err(|cause| self.refusal(&cause))
    }

    /// The same search, as the engines take it.
    pub fn search(&self) -> Search {
        let preset = self.preset.and_then(|preset| preset.conventions(self.algorithm));
        Search::new(self.algorithm)
            .preset(preset.cloned().unwrap_or_default())
            .conventions(self.conventions.clone())
            .limits(self.limits.clone())
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let algorithm = self.algorithm;
        let lacking = self.preset.filter(|preset| preset.conventions(algorithm).is_none()).map(|preset| {
            let (name, described) = (preset.name(), preset.algorithms().join(", "));
            format!("the preset {name} has no {algorithm}, so the defaults are used; it has {described}")
        });
        let weight =
            self.written.as_ref().and_then(|table| table.get("weight")?.read::<Amount>().ok());
        let rounded = weight.filter(|weight| weight.is_rounded()).map(rounding_warning);
        lacking.into_iter().chain(rounded).chain(self.search().warnings()).collect()
    }

    /// An engine's error, placed at the key to change if it is about the settings.
    pub(crate) fn refusal(&self, cause: &search_core::Error) -> Error {
        let error = Error::new(cause.to_string());
        match (cause, &self.written) {
            (search_core::Error::Settings { key, .. }, Some(table)) => {
                error.spanning(&table.get(key).or(table.get("algorithm")).unwrap_or(table).span)
            }
            _ => error,
        }
    }
}

fn suitable_algorithm(value: &Value, for_game: bool) -> Result<Algorithm, Error> {
    let algorithm = search_keys::algorithm(&value.read::<String>()?)
        .map_err(|error| error.spanning(&value.span))?;
    if algorithm.is_for_games() == for_game {
        return Ok(algorithm);
    }
    let mismatch = if for_game {
        "searches for a path, and this is a game"
    } else {
        "is for games, and this is not one"
    };
    let suitable = Algorithm::ALL.iter().filter(|other| other.is_for_games() == for_game);
    Err(value
        .error(format!("{algorithm} {mismatch}"))
        .suggest("", suitable.map(|other| other.name())))
}
