//! `[expect.explore]` and `[expect.audit]`: what the reports on a whole space should say.

use itertools::Itertools;

use super::keys::{AUDIT, DISTANCES, EXPLORATION, shapes};
use crate::compare::expect::Expect;
use crate::input::error::Error;
use crate::input::suggest::closest;
use crate::input::value::{Value, unknown_key};
use crate::report::keys::{self, Shape};

/// A report on a whole space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Analysis {
    Explore,
    Audit,
}

impl Analysis {
    pub(crate) const ALL: [Self; 2] = [Self::Explore, Self::Audit];

    /// The name of its command, and of its table in `expect`.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Explore => "explore",
            Self::Audit => "audit",
        }
    }

    /// The keys that can be expected of it.
    pub(crate) fn keys(self) -> Vec<(&'static str, Shape)> {
        match self {
            Self::Explore => {
                shapes(EXPLORATION).chain(shapes(DISTANCES)).unique_by(|key| key.0).collect()
            }
            Self::Audit => shapes(AUDIT).collect(),
        }
    }

    /// The first analysis whose report has this key.
    fn with_key(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.keys().iter().any(|key| key.0 == name))
    }
}

/// Reads the `expect` at the top of a spec.
pub(crate) fn read(value: &Value) -> Result<Vec<(Analysis, Expect)>, Error> {
    let (mut value, names) = (value.clone(), Analysis::ALL.map(Analysis::name));
    value.respell(&names)?;
    let mut expected = Vec::new();
    for (name, entry) in value.table()? {
        let Some(analysis) = Analysis::ALL.into_iter().find(|it| it.name() == name) else {
            let error = unknown_key(name, &names).spanning(&entry.key);
            return Err(match (keys::find(name), Analysis::with_key(name)) {
                _ if closest(name, names).is_some() => error,
                (None, Some(analysis)) => error.help(put_under(analysis)),
                _ => error.help(OF_A_SEARCH),
            });
        };
        let known = analysis.keys();
        let help = |key: &str| match Analysis::with_key(key) {
            _ if key == "solutions" && analysis == Analysis::Explore => {
                Some("to check how many there are, write `optimal_solutions = …`".to_owned())
            }
            _ if known.iter().any(|it| it.0 == key) => None,
            Some(other) => Some(put_under(other)),
            None => keys::find(key).map(|_| OF_A_SEARCH.to_owned()),
        };
        let expect = Expect::read_keys(&entry.value, &known, help)?;
        expected.extend(expect.map(|expect| (analysis, expect)));
    }
    Ok(expected)
}

const OF_A_SEARCH: &str = "to check the result of a search, write `[search.expect]`";

fn put_under(analysis: Analysis) -> String {
    format!("put it under `[expect.{}]`", analysis.name())
}
