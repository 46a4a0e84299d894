//! The values that only the keys of local and online search have: labels, trials and schedules.

use itertools::Itertools;
use search_core::Schedule;
use search_core::internal::Value as Setting;
use serde_json::{Value as Json, json};

use crate::input::error::Error;
use crate::input::forms::Name;
use crate::input::suggest::normalized_name;
use crate::input::value::{Kind, Value, only_keys};

const COOLING: [&str; 3] = ["start", "factor", "length"];

/// One of `names`, or labels. A flag gives the labels as one text, with commas outside brackets.
pub(super) fn name_or_labels(value: &Value, names: &[&'static str]) -> Result<Setting, Error> {
    let label = |item: &Value| item.read().map(|Name(label)| label);
    Ok(match &value.kind {
        Kind::List(items) => Setting::Labels(items.iter().map(label).try_collect()?),
        Kind::Text(text) => match names.iter().find(|name| **name == normalized_name(text)) {
            Some(name) => Setting::Name(name),
            None if value.span.text() == text => Setting::Labels(split(text)),
            None => Setting::Labels(vec![text.clone()]),
        },
        Kind::Integer(_) => Setting::Labels(vec![label(value)?]),
        _ => return Err(value.mismatch("a list of labels, such as [\"A\", \"B\"]")),
    })
}

fn split(text: &str) -> Vec<String> {
    let mut depth = 0_usize;
    let items = text.split(|c| {
        depth = (depth + usize::from("([{".contains(c))).saturating_sub(")]}".contains(c).into());
        c == ',' && depth == 0
    });
    items.map(|item| item.trim().to_owned()).collect()
}

pub(super) fn whole_or_name(value: &Value, name: &'static str) -> Result<Setting, Error> {
    match &value.kind {
        Kind::Text(word) if normalized_name(word) == name => Ok(Setting::Name(name)),
        Kind::Integer(_) => Ok(Setting::Whole(value.read::<u32>()?.into())),
        _ => Err(value.mismatch(&format!("a whole number, 1 or more, or \"{name}\""))),
    }
}

pub(super) fn schedule(value: &Value) -> Result<Setting, Error> {
    const FORMS: &str = "a list of temperatures, or { start = 100, factor = 0.95, length = 200 }";
    Ok(Setting::Schedule(match &value.kind {
        Kind::List(items) => Schedule::Listed(items.iter().map(Value::read).try_collect()?),
        Kind::Table(table) => {
            only_keys(table, &COOLING)?;
            let mut value = value.clone();
            value.respell(&COOLING)?;
            let get = |key| {
                let missing = || value.error(format!("the schedule has no `{key}`"));
                value.get(key).ok_or_else(|| missing().help(format!("give {FORMS}")))
            };
            let [start, factor, length] = COOLING.map(get);
            Schedule::Cooling {
                start: start?.read()?,
                factor: factor?.read()?,
                length: length?.read()?,
            }
        }
        // A flag gives a list as one text.
        Kind::Text(text)
            if let Ok(listed) = text.split(',').map(|it| it.trim().parse()).try_collect() =>
        {
            Schedule::Listed(listed)
        }
        _ => return Err(value.mismatch(FORMS)),
    }))
}

pub(super) fn schedule_json(schedule: &Schedule) -> Json {
    // By way of its digits, so that a whole number has no `.0`.
    let number = |float: &f64| float.to_string().parse::<i64>().map_or(json!(float), Json::from);
    match schedule {
        Schedule::Cooling { start, factor, length } => {
            json!({ "start": number(start), "factor": number(factor), "length": length })
        }
        listed => listed.temperatures().map(|temperature| number(&temperature)).collect(),
    }
}

pub(super) fn labels_schema() -> Json {
    json!({ "type": ["array", "string", "integer"], "items": { "type": ["string", "integer"] } })
}

pub(super) fn schedule_schema() -> Json {
    let number = json!({ "type": "number", "minimum": 0 });
    json!({
        "type": ["array", "object"],
        "items": number,
        "additionalProperties": false,
        "required": COOLING,
        "properties": { "start": number, "factor": number, "length": { "type": "integer", "minimum": 0 } },
    })
}
