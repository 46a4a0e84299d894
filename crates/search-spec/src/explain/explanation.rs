//! The report of `explain`.

use search_core::{Algorithm, Conventions, Limit};
use serde_json::Value as Json;

use super::candidates::{Family, changes, size};
use super::tester::{Candidate, Tester};
use crate::report::json::{entries, object, status};
use crate::settings::presets::Preset;
use crate::settings::search_keys::conventions_json;

/// Which searches give what a [`Question`](crate::Question) says. It serialises to the JSON of `explain`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Explanation {
    /// The limit that ended it early. The matches are real, but there may be more.
    pub stopped: Option<Limit>,
    /// The presets and the smallest changes to the spec's come first.
    pub matches: Vec<Match>,
    /// A weighted A* that gives the same order, if only other algorithms are among the matches.
    pub weighted: Option<Match>,
    /// With no match, where the run that agrees longest differs from the question.
    pub nearest: Option<Parting>,
    /// Where the spec's first search differs from the question, if it was tried and does differ.
    pub own: Option<Parting>,
    /// For each algorithm with no matching settings, where its closest run differs.
    pub ruled_out: Vec<Parting>,
    /// The algorithms whose runs were too long to tell.
    pub undecided: Vec<Algorithm>,
    /// The number of runs that were tried.
    pub tried: usize,
    /// From the problem, and on what was left untried.
    pub warnings: Vec<String>,
}

/// A search that was tried.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// Its algorithm.
    pub algorithm: Algorithm,
    /// The presets that give the same, with the same moves. They may differ from `conventions` in
    /// keys that make no difference here.
    pub presets: Vec<&'static str>,
    /// The value of each key that the algorithm takes.
    pub conventions: Conventions,
    /// Whether the spec has a search with this algorithm, depth limit, beam width and weight.
    pub is_own: bool,
    /// The keys that differ from that search, or else from the algorithm's defaults.
    changes: Conventions,
    moves: Option<Json>,
}

impl Match {
    pub(super) fn of(
        candidate: &Candidate,
        mut presets: Vec<&'static str>,
        family: &Family,
        tester: &Tester<'_>,
    ) -> Self {
        let Candidate { algorithm, mut conventions, order } = candidate.clone();
        let (mut changes, _) = changes(&family.base, &conventions);
        if family.is_unsized {
            *size(algorithm, &mut changes) = *size(algorithm, &mut conventions);
        }
        changes.weight = conventions.weight.filter(|&weight| Some(weight) != family.base.weight);
        presets.sort_by_key(|name| Preset::all().iter().position(|it| it.name() == *name));
        let (is_own, moves) = (family.is_own, tester.orders.moves(order));
        Self { algorithm, presets, conventions, is_own, changes, moves }
    }

    /// The keys of `[search]` to change, with TOML values: those that differ from the spec's search
    /// with this algorithm, or else from its defaults.
    pub fn changes(&self) -> Vec<(String, String)> {
        conventions_json(&self.changes)
            .into_iter()
            .map(|(key, value)| (key, toml(&value)))
            .collect()
    }

    /// The key `moves` of `[problem]` as TOML, if it differs from the spec's.
    pub fn moves(&self) -> Option<String> {
        self.moves.as_ref().map(toml)
    }
}

fn toml(value: &Json) -> String {
    value.to_string().replace(',', ", ")
}

/// The first place where a run differs from what was given.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parting {
    /// The run's settings.
    pub search: Match,
    /// What differs: a key of a report, such as `visited` or `counts.expanded`, or `visited_set`.
    pub key: &'static str,
    /// The item of that list, from 1. For `visited_set`, the visit.
    pub step: Option<usize>,
    /// What was given there. `None` where the list had ended, or the set lacks a state.
    pub given: Option<String>,
    /// What the run has there. `None` where it had ended.
    pub expected: Option<String>,
    /// The reason, written for the person who gave the answer.
    pub why: String,
}

object!(Explanation, |it| {
    "status": status(it.stopped),
    "limit"?: it.stopped.map(Limit::name),
    "matches": it.matches,
    "weighted"?: it.weighted,
    "nearest": it.nearest,
    "own": it.own,
    "ruled_out": it.ruled_out,
    "undecided": it.undecided.iter().map(|algorithm| algorithm.name()).collect::<Vec<_>>(),
    "tried": it.tried,
    "warnings": it.warnings,
});

object!(Match, |it| {
    "algorithm": it.algorithm.name(),
    "presets": it.presets,
    "conventions": conventions_json(&it.conventions),
    "changes": conventions_json(&it.changes),
    "moves"?: it.moves,
});

object!(Parting, |it| {
    "algorithm": it.search.algorithm.name(),
    "key": it.key,
    "step": it.step,
    "given": it.given,
    "expected": it.expected,
    "why": it.why,
    "conventions": conventions_json(&it.search.conventions),
    "moves"?: it.search.moves,
});
