//! `expect`: what a search's report should say.

use itertools::Itertools;
use search_core::{Conventions, Limit};

use super::difference::{Difference, first_difference, given_items};
use crate::input::error::Error;
use crate::input::value::{Kind, Value, only_keys};
use crate::report::keep::Keep;
use crate::report::result::{Counts, Report, Status};
use crate::settings::search_keys;

/// What a key of a report holds.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Text,
    Number,
    /// A list of labels, numbers or sentences.
    List,
    /// A list of lists of labels.
    Lists,
    /// A table with some of these keys.
    Table(&'static [&'static str]),
    /// A list of such tables.
    Tables(&'static [&'static str]),
}

const STEP_KEYS: [&str; 19] = [
    "step",
    "iteration",
    "state",
    "g",
    "h",
    "f",
    "parent",
    "depth",
    "backward",
    "goal",
    "discarded",
    "children",
    "open",
    "action",
    "player",
    "alpha",
    "beta",
    "value",
    "pruned",
];

/// The keys of a report that can be expected.
pub(crate) const SHAPES: [(&str, Shape); 24] = [
    ("status", Shape::Text),
    ("limit", Shape::Text),
    ("name", Shape::Text),
    ("algorithm", Shape::Text),
    ("preset", Shape::Text),
    ("conventions", Shape::Table(Conventions::KEYS)),
    ("path", Shape::List),
    ("actions", Shape::List),
    ("cost", Shape::Number),
    ("length", Shape::Number),
    ("value", Shape::Number),
    ("closest", Shape::List),
    ("solutions", Shape::Tables(&["path", "actions", "cost", "length"])),
    ("counts", Shape::Table(&Counts::KEYS)),
    ("bounds", Shape::List),
    ("warnings", Shape::List),
    ("visited", Shape::List),
    ("expanded", Shape::List),
    ("leaves", Shape::List),
    ("pruned", Shape::List),
    ("open", Shape::Lists),
    ("closed", Shape::Lists),
    ("added", Shape::Lists),
    ("steps", Shape::Tables(&STEP_KEYS)),
];

/// At least one key of a report, each with a value of the right shape.
#[derive(Clone, Debug)]
pub(crate) struct Expect {
    /// `status` first, since a wrong one explains all else; then as written.
    keys: Vec<(String, Value)>,
}

impl Expect {
    /// `None` for an empty table, which expects nothing.
    pub(crate) fn read(value: &Value) -> Result<Option<Self>, Error> {
        let mut value = value.clone();
        value.respell(&SHAPES.map(|(key, _)| key))?;
        let table = value.table()?;
        if let Some(seconds) = table.get("seconds") {
            let error = Error::new("`seconds` differs from run to run, and cannot be expected");
            return Err(error
                .spanning(&seconds.key)
                .help("to bound the time, set max_seconds in [search]"));
        }
        only_keys(table, &SHAPES.map(|(key, _)| key)).map_err(|error| {
            let unknown = table.keys().find(|key| SHAPES.iter().all(|(known, _)| known != key));
            match unknown.map(String::as_str) {
                Some(key) if Counts::KEYS.contains(&key) => error.help(as_a_count(key)),
                Some(key) if search_keys::KEYS.contains(&key) => {
                    error.help("a search's own keys go above `expect`")
                }
                _ => error,
            }
        })?;
        for (key, shape) in SHAPES {
            table.get(key).map_or(Ok(()), |entry| check_shape(key, &entry.value, shape))?;
        }
        let in_order = table.iter().sorted_by_key(|(key, _)| *key != "status");
        let keys: Vec<_> = in_order
            .map(|(key, entry)| Ok((key.clone(), canonical(key, &entry.value)?)))
            .collect::<Result<_, Error>>()?;
        Ok((!keys.is_empty()).then_some(Self { keys }))
    }

    /// The least that a run must keep for the comparison to hold for the whole of it.
    pub(crate) fn keep(&self) -> Keep {
        let mut keep = Keep::COST;
        for (key, value) in &self.keys {
            // One item more than is given shows whether the run's list goes on.
            let items = if let Kind::List(items) = &value.kind { items.len() + 1 } else { 0 };
            match key.as_str() {
                "path" | "actions" | "closest" | "solutions" => keep.paths = true,
                "visited" | "expanded" | "leaves" | "pruned" => keep.order = keep.order.max(items),
                "open" | "closed" | "added" | "steps" => keep.steps.end = keep.steps.end.max(items),
                _ => {}
            }
            keep.real_run |= match key.as_str() {
                "status" => {
                    !matches!(&value.kind, Kind::Text(status) if status == Status::NoSolution.name())
                }
                "name" | "algorithm" | "preset" | "conventions" | "path" | "actions" | "cost"
                | "length" => false,
                _ => true,
            };
        }
        keep
    }

    pub(crate) fn first_difference(&self, report: &Report) -> Result<Option<Difference>, Error> {
        let json = serde_json::to_value(report).map_err(|cause| Error::new(cause.to_string()))?;
        Ok(self.keys.iter().find_map(|(key, expected)| {
            let found = first_difference(key, expected, json.get(key))?;
            Some(if json.get(key).is_some() {
                found
            } else {
                Difference { actual: nothing(report), ..found }
            })
        }))
    }
}

/// What stands for a key that the report lacks.
pub(crate) fn nothing(report: &Report) -> String {
    format!("nothing (the status is {})", report.status)
}

fn as_a_count(key: &str) -> String {
    format!("for their number, write `counts = {{ {key} = … }}`")
}

fn check_shape(key: &str, value: &Value, shape: Shape) -> Result<(), Error> {
    let each = |items, shape| {
        given_items(items).0.iter().try_for_each(|item| check_shape(key, item, shape))
    };
    match (shape, &value.kind) {
        (Shape::Text, Kind::Text(_) | Kind::Integer(_))
        | (Shape::Number, Kind::Integer(_) | Kind::Float(_)) => Ok(()),
        (Shape::List, Kind::List(items)) => {
            match items.iter().find(|item| matches!(item.kind, Kind::List(_) | Kind::Table(_))) {
                Some(item) => Err(item
                    .mismatch("a label")
                    .help("write it in quotes as a trace shows it, such as \"(0,0)\"")),
                None => Ok(()),
            }
        }
        (Shape::Number, Kind::Text(text)) if text.trim_start_matches('-') == "inf" => Ok(()),
        (Shape::Lists, Kind::List(items)) => each(items, Shape::List),
        (Shape::Tables(keys), Kind::List(items)) => each(items, Shape::Table(keys)),
        (Shape::Table(keys), _) => only_keys(value.table()?, keys),
        (Shape::Text, _) => Err(value.mismatch("a string in quotes")),
        (Shape::Number, _) => Err(value.mismatch("a number")),
        (_, Kind::Integer(_)) if Counts::KEYS.contains(&key) => {
            Err(value.mismatch("a list").help(as_a_count(key)))
        }
        _ => Err(value.mismatch("a list")),
    }
}

/// The value as a report spells it, where a key takes one of a few names.
fn canonical(key: &str, value: &Value) -> Result<Value, Error> {
    let name = match key {
        "status" => search_keys::choice(value, &Status::NAMES)?,
        "limit" => search_keys::choice(value, Limit::ALL)?.name(),
        "algorithm" => search_keys::algorithm(&value.read::<String>()?)
            .map_err(|error| error.spanning(&value.span))?
            .name(),
        _ => return Ok(value.clone()),
    };
    Ok(Value::text(name, &value.span))
}
