//! Finding keys that are in the wrong table.
//!
//! This is an easy mistake, because a TOML key belongs to the last header above it.

use crate::input::error::Error;
use crate::input::suggest::{closest, usual_spelling};
use crate::input::value::{Kind, Table, Value, unknown_key};
use crate::report::keys;
use crate::settings::search_keys;

pub(crate) const TOP_KEYS: [&str; 8] =
    ["title", "source", "spec_version", "domain", "problem", "search", "expect", "marking"];

/// Where a key belongs, if it is one of the top or of a search.
fn right_place(key: &str) -> Option<&'static str> {
    match usual_spelling(usual_spelling(key, &TOP_KEYS), search_keys::KEYS) {
        "name" | "problem" | "search" => None,
        "expect" => Some("write `[search.expect]`"),
        "marking" => Some("write `[marking]`, as a table of its own"),
        "partial" | "other_convention" => Some("put it under `[marking]`"),
        key if TOP_KEYS.contains(&key) => Some("put it at the top, above any [table]"),
        key if search_keys::KEYS.contains(&key) => Some("put it under `[search]`"),
        _ => None,
    }
}

fn misplaced(key: &str, place: &str, right_place: &str) -> Error {
    Error::new(format!("`{key}` does not belong {place}")).help(right_place)
}

/// Refuses the first key that is unknown at the top of a spec.
pub(crate) fn check_top(top: &Table) -> Result<(), Error> {
    let Some((key, entry)) = top.iter().find(|(key, _)| !TOP_KEYS.contains(&key.as_str())) else {
        return Ok(());
    };
    let unknown = unknown_key(key, &TOP_KEYS);
    let error = match (right_place(key), &entry.value.kind) {
        (Some(right_place), _) => misplaced(key, "at the top of a spec", right_place),
        _ if matches!(key.as_str(), "explore" | "audit") => {
            unknown.help(format!("to have its report checked, write `[expect.{key}]`"))
        }
        _ if closest(key, TOP_KEYS).is_some() => unknown,
        (_, Kind::Table(_)) => {
            unknown.help(format!("if it describes the problem, write `[problem.{key}]`"))
        }
        (_, Kind::List(_)) if entry.value.span.text() == format!("[[{key}]]") => {
            unknown.help(format!("if it describes the problem, write `[[problem.{key}]]`"))
        }
        _ => unknown.help("if it describes the problem, put it under `[problem]`"),
    };
    Err(error.spanning(&entry.key))
}

/// Refuses the first key that is unknown in `[search]`.
pub(crate) fn check_search(search: &Table) -> Result<(), Error> {
    let Some((key, entry)) =
        search.iter().find(|(key, _)| !search_keys::KEYS.contains(&key.as_str()))
    else {
        return Ok(());
    };
    let error = match right_place(key) {
        Some(right_place) => misplaced(key, "in `[search]`", right_place),
        None if closest(key, search_keys::KEYS).is_some() => unknown_key(key, search_keys::KEYS),
        None if keys::expectable().any(|known| known.name == key) => {
            misplaced(key, "in `[search]`", "to have it checked, put it under `[search.expect]`")
        }
        None => unknown_key(key, search_keys::KEYS)
            .help("if it describes the problem, put it under `[problem]`"),
    };
    Err(error.spanning(&entry.key))
}

/// A domain's error, or a better one if it refuses a key of `[problem]` that belongs somewhere else.
pub(crate) fn in_problem(problem: &Value, error: Error) -> Error {
    let refused = problem.table().into_iter().flatten().find_map(|(key, entry)| {
        let right_place =
            right_place(key).filter(|_| error.message() == unknown_key(key, &[]).message())?;
        Some(misplaced(key, "in `[problem]`", right_place).spanning(&entry.key))
    });
    refused.unwrap_or(error)
}
