//! `{ about = 0.14, within = 0.04 }`: a number in `expect` that need not be exact.

use search_core::Number;
use serde_json::{Value as Json, json};

use crate::input::error::Error;
use crate::input::value::{Kind, Value};

const KEYS: [&str; 2] = ["about", "within"];

/// The two numbers as they are written, if the value is such a table.
pub(super) fn parts(value: &Value) -> Option<[String; 2]> {
    let digits = |key| match &value.get(key)?.kind {
        Kind::Integer(number) => Some(number.to_string()),
        Kind::Float(digits) | Kind::Text(digits) => Some(digits.clone()),
        _ => None,
    };
    let [about, within] = KEYS.map(digits);
    Some([about?, within?]).filter(|_| value.table().is_ok_and(|table| table.len() == KEYS.len()))
}

/// Checks a table that stands in place of a number.
pub(super) fn check(value: &Value) -> Result<(), Error> {
    match parts(value).map(|parts| parts.map(|digits| number(&digits))) {
        Some([Some(_), Some(within)]) if within >= Number::ZERO => Ok(()),
        Some([Some(_), Some(_)]) => Err(value.error("`within` must be 0 or more")),
        _ => Err(value
            .mismatch("a number")
            .help("to allow some difference, write it like `{ about = 0.14, within = 0.04 }`")),
    }
}

/// Checks each table inside `value` that has the key `about` or `within`.
pub(super) fn check_inside(value: &Value) -> Result<(), Error> {
    match &value.kind {
        Kind::Table(table)
            if table.keys().all(|key| KEYS.contains(&key.as_str())) && !table.is_empty() =>
        {
            check(value)
        }
        Kind::Table(table) => table.values().try_for_each(|entry| check_inside(&entry.value)),
        Kind::List(items) => items.iter().try_for_each(check_inside),
        _ => Ok(()),
    }
}

/// Whether `actual` is no further from `about` than `within`.
pub(super) fn holds([about, within]: &[String; 2], actual: &str) -> bool {
    let (Some(about), Some(within), Some(actual)) = (number(about), number(within), number(actual))
    else {
        return false;
    };
    (about + -within..=about + within).contains(&actual)
}

fn number(digits: &str) -> Option<Number> {
    digits
        .parse()
        .ok()
        .or_else(|| digits.parse::<f64>().ok().filter(|it| !it.is_nan()).map(Number::from))
}

/// `schema`, or else such a table.
pub(crate) fn or_about(schema: &Json) -> Json {
    let about = json!({
        "additionalProperties": false,
        "required": KEYS,
        "properties": { "about": { "type": "number" }, "within": { "type": "number", "minimum": 0 } },
    });
    json!({ "if": { "type": "object" }, "then": about, "else": schema })
}
