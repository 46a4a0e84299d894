//! The keys of the reports of `explore` and `audit`. The JSON output, `expect` and the schema read them.

use search_core::Limit;
use serde::{Serialize, Serializer};

use super::audit::{Audit, HeuristicRanges, Inconsistency, Overestimate};
use super::distances::{Distance, Distances};
use super::explore::Exploration;
use crate::report::datum::Datum::{self, Label, Number};
use crate::report::datum::{Fields, Getter};
use crate::report::fields::{ROUTE, names, serialize_fields};
use crate::report::json::status;
use crate::report::keys::{Item, LIMIT, Shape};

/// The keys of a report, in the order of the JSON output.
type Keys<T> = [(&'static str, Shape, Getter<T>)];

const STATUS: Shape =
    Shape::Choice(|| vec!["complete", "stopped"], "Whether a limit ends it early.");
const OTHERS: Shape = Shape::List(Item::Other);

#[rustfmt::skip]
pub(crate) const EXPLORATION: &Keys<Exploration> = &[
    ("status", STATUS, |it| Some(Datum::word(status(it.stopped)))),
    ("limit", LIMIT, |it| limit(it.stopped)),
    ("states", Shape::Count, |it| Some(Datum::plain(it.states))),
    ("edges", Shape::Count, |it| Some(Datum::plain(it.edges))),
    ("goals", Shape::Count, |it| Some(Datum::plain(it.goals))),
    ("layers", OTHERS, |it| Some(Datum::list(it.layers.iter().copied().map(Datum::plain)))),
    ("optimal_cost", Shape::Number, |it| Some(it.optimal_cost.map_or(Datum::NULL, Number))),
    ("optimal_solutions", Shape::Count, |it| {
        Some(it.optimal_solutions.as_ref().map_or(Datum::NULL, |it| Datum::Digits(it.to_string())))
    }),
    ("solutions", Shape::Tables(|| names(ROUTE)), |it| Some(Datum::tables(&it.solutions, ROUTE))),
    ("warnings", OTHERS, |it| Some(Datum::labels(&it.warnings))),
];

#[rustfmt::skip]
pub(crate) const DISTANCES: &Keys<Distances> = &[
    ("status", STATUS, |it| Some(Datum::word(status(it.stopped)))),
    ("limit", LIMIT, |it| limit(it.stopped)),
    ("states", Shape::Count, |it| Some(Datum::plain(it.rows.len()))),
    ("distances", Shape::Tables(|| names(DISTANCE)), |it| Some(Datum::tables(&it.rows, DISTANCE))),
    ("warnings", OTHERS, |it| Some(Datum::labels(&it.warnings))),
];

#[rustfmt::skip]
pub(crate) const AUDIT: &Keys<Audit> = &[
    ("status", STATUS, |it| Some(Datum::word(status(it.stopped)))),
    ("limit", LIMIT, |it| limit(it.stopped)),
    ("admissible", Shape::Boolean, |it| Some(Datum::plain(it.admissible))),
    ("consistent", Shape::Boolean, |it| Some(Datum::plain(it.consistent))),
    ("states", Shape::Count, |it| Some(Datum::plain(it.states))),
    ("overestimates", Shape::Tables(|| names(OVERESTIMATE)),
        |it| Some(Datum::tables(&it.overestimates, OVERESTIMATE))),
    ("inconsistencies", Shape::Tables(|| names(INCONSISTENCY)),
        |it| Some(Datum::tables(&it.inconsistencies, INCONSISTENCY))),
    ("ranges", Shape::Tables(|| names(RANGES)), |it| Some(Datum::tables(&it.ranges, RANGES))),
    ("warnings", OTHERS, |it| Some(Datum::labels(&it.warnings))),
];

const DISTANCE: &Fields<Distance> =
    &[("state", |it| Some(Label(&it.state))), ("cost", |it| Some(Number(it.cost)))];

const OVERESTIMATE: &Fields<Overestimate> = &[
    ("state", |it| Some(Label(&it.state))),
    ("h", |it| Some(Number(it.h))),
    ("true_cost", |it| Some(Number(it.true_cost))),
];

const INCONSISTENCY: &Fields<Inconsistency> = &[
    ("from", |it| Some(Label(&it.from))),
    ("to", |it| Some(Label(&it.to))),
    ("cost", |it| Some(Number(it.cost))),
    ("h_from", |it| Some(Number(it.h_from))),
    ("h_to", |it| Some(Number(it.h_to))),
];

const RANGES: &Fields<HeuristicRanges> = &[
    ("state", |it| Some(Label(&it.state))),
    ("admissible", |it| Some(Datum::list(it.admissible.into_iter().map(Number)))),
    ("consistent", |it| Some(Datum::list(it.consistent.into_iter().map(Number)))),
];

fn limit<'a>(stopped: Option<Limit>) -> Option<Datum<'a>> {
    stopped.map(|limit| Datum::word(limit.name()))
}

/// The name and the shape of each key.
pub(crate) fn shapes<T>(keys: &Keys<T>) -> impl Iterator<Item = (&'static str, Shape)> {
    keys.iter().map(|&(name, shape, _)| (name, shape))
}

/// The value of the key with this name, if the report has one.
pub(crate) fn value<'a, T>(report: &'a T, keys: &Keys<T>, name: &str) -> Option<Datum<'a>> {
    keys.iter().find(|key| key.0 == name).and_then(|(.., get)| get(report))
}

macro_rules! serialize_keys {
    ($($type:ty: $keys:expr),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map($keys.iter().filter_map(|(key, _, get)| Some((key, get(self)?))))
            }
        }
    )*};
}

serialize_keys!(Exploration: EXPLORATION, Distances: DISTANCES, Audit: AUDIT);
serialize_fields!(Overestimate: OVERESTIMATE, Inconsistency: INCONSISTENCY, HeuristicRanges: RANGES);
