//! Reading the values of `[search]`.

use std::time::Duration;

use itertools::Itertools;
use search_core::internal::{CONVENTIONS, Value as Setting, ValueKind};
use search_core::{Algorithm, Conventions, Limits, Number};
use serde_json::{Map, Value as Json, json};

use super::local_keys;
use crate::input::amount::Amount;
use crate::input::error::Error;
use crate::input::suggest::{closest, normalized_name};
use crate::input::value::{Kind, Value};

const BEFORE_CONVENTIONS: &[&str] = &["algorithm", "preset", "name"];
const AFTER_CONVENTIONS: &[&str] =
    &["max_visits", "max_seconds", "max_memory", "question", "points", "expect"];

/// Every key of `[search]`.
pub(crate) const KEYS: &[&str] =
    constcat::concat_slices!([&str]: BEFORE_CONVENTIONS, Conventions::KEYS, AFTER_CONVENTIONS);

const MEMORY_UNITS: [(&str, u64); 14] = [
    ("", 1),
    ("b", 1),
    ("kb", 1_000),
    ("mb", 1_000_000),
    ("gb", 1_000_000_000),
    ("tb", 1_000_000_000_000),
    ("k", 1 << 10),
    ("kib", 1 << 10),
    ("m", 1 << 20),
    ("mib", 1 << 20),
    ("g", 1 << 30),
    ("gib", 1 << 30),
    ("t", 1 << 40),
    ("tib", 1 << 40),
];

/// The algorithm with this name or alias, such as `a*` or `dijkstra`, in any letter case.
///
/// # Errors
///
/// There is none; the error suggests one.
pub fn algorithm(name: &str) -> Result<Algorithm, Error> {
    let key = |name: &str| normalized_name(name).replace('-', "");
    let wanted = key(name);
    let wanted = wanted.strip_suffix("search").unwrap_or(&wanted);
    let names = Algorithm::ALL.iter().map(|algorithm| algorithm.name());
    let is_named = |algorithm: &&Algorithm| {
        algorithm.info().aliases.iter().chain([&algorithm.name()]).any(|name| key(name) == wanted)
    };
    Algorithm::ALL.iter().find(is_named).copied().ok_or_else(|| {
        let error = Error::new(format!("unknown algorithm `{name}`"));
        match closest(name, aliases()) {
            Some(alias) if closest(name, names.clone()).is_none() => error.suggest(name, [alias]),
            _ => error.suggest(name, names),
        }
    })
}

/// The other names of all algorithms.
pub(crate) fn aliases() -> impl Iterator<Item = &'static str> {
    Algorithm::ALL.iter().flat_map(|algorithm| algorithm.info().aliases).copied()
}

/// The conventions among a table's keys.
pub(crate) fn conventions(table: &Value) -> Result<Conventions, Error> {
    let mut keys = Conventions::default();
    for convention in CONVENTIONS {
        let setting = table.get(convention.key).map(|value| setting(value, convention.kind));
        (convention.set)(&mut keys, setting.transpose()?.as_ref());
    }
    Ok(keys)
}

fn setting(value: &Value, kind: ValueKind) -> Result<Setting, Error> {
    Ok(match (kind, &value.kind) {
        (ValueKind::Name(names), _) => Setting::Name(choice(value, names)?),
        (ValueKind::Names(names), Kind::List(items)) => {
            Setting::Names(items.iter().map(|item| choice(item, names)).try_collect()?)
        }
        // A flag gives a list as one text, with commas between the names.
        (ValueKind::Names(names), Kind::Text(list)) => {
            let items = list.trim_matches(['[', ']']).split(',');
            let item = |name: &str| choice(&Value::text(name.trim(), &value.span), names);
            Setting::Names(items.map(item).try_collect()?)
        }
        (ValueKind::Names(_), _) => return Err(value.mismatch("a list such as [\"h\", \"fifo\"]")),
        (ValueKind::NameOrLabels(names), _) => local_keys::name_or_labels(value, names)?,
        (ValueKind::WholeOrName(name), _) => local_keys::whole_or_name(value, name)?,
        (ValueKind::Schedule, _) => local_keys::schedule(value)?,
        (ValueKind::Boolean, _) => Setting::Boolean(value.read()?),
        (ValueKind::Whole, _) => Setting::Whole(value.read::<u32>()?.into()),
        (ValueKind::WholeOrAll, Kind::Text(word)) if normalized_name(word) == "all" => {
            Setting::Name("all")
        }
        (ValueKind::WholeOrAll, _) => Setting::Whole(
            value.read().map_err(|_| value.mismatch("a whole number, 1 or more, or \"all\""))?,
        ),
        (ValueKind::Decimal, _) => Setting::Decimal(value.read::<Amount>()?.value()),
        (ValueKind::LargeWhole, _) => Setting::Whole(value.read()?),
        (ValueKind::Float, _) => Setting::Numbers(vec![value.read::<f64>()?.into()]),
        (ValueKind::Numbers, _) => Setting::Numbers(numbers(value)?),
        (ValueKind::Range, _) => match numbers(value)? {
            pair if pair.len() == 2 => Setting::Numbers(pair),
            _ => {
                return Err(value.error("expected the lowest and the highest value, as in [-1, 1]"));
            }
        },
    })
}

/// A list of exact numbers, which may be fractions. A flag gives it as one text, with commas.
fn numbers(list: &Value) -> Result<Vec<Number>, Error> {
    let parse = |text: &str, place: &Value| {
        let number = text.replace('−', "-").replace('∞', "inf").parse();
        number.map_err(|cause| place.error(format!("`{}` is {cause}", text.trim())))
    };
    let number = |item: &Value| match &item.kind {
        Kind::Integer(number) => Ok((*number).into()),
        Kind::Float(text) | Kind::Text(text) => parse(text, item),
        _ => Err(item.mismatch("a number")),
    };
    match &list.kind {
        Kind::List(items) => items.iter().map(number).collect(),
        Kind::Text(text) => {
            text.trim_matches(['[', ']']).split(',').map(|it| parse(it, list)).collect()
        }
        _ => Ok(vec![number(list)?]),
    }
}

/// The keys that are set, as `[search]` takes them.
pub(crate) fn conventions_json(keys: &Conventions) -> Map<String, Json> {
    let number = |number: &Number| number.to_string().parse().unwrap_or(json!(number.to_string()));
    let json = |setting, kind| match setting {
        Setting::Numbers(numbers) if kind == ValueKind::Float => number(&numbers[0]),
        Setting::Numbers(numbers) => numbers.iter().map(number).collect(),
        Setting::Name(name) => json!(name),
        Setting::Names(names) => json!(names),
        Setting::Labels(labels) => json!(labels),
        Setting::Schedule(schedule) => local_keys::schedule_json(&schedule),
        Setting::Boolean(truth) => json!(truth),
        Setting::Whole(number) => json!(number),
        Setting::Decimal(number) => number.to_string().parse().unwrap_or_default(),
    };
    CONVENTIONS
        .iter()
        .filter_map(|it| Some((it.key.to_owned(), json((it.get)(keys)?, it.kind))))
        .collect()
}

/// Sets the limits that are among a table's keys.
pub(crate) fn limits(table: &Value, limits: &mut Limits) -> Result<(), Error> {
    if let Some(visits) = table.get("max_visits") {
        limits.max_visits = Some(visits.read()?);
    }
    if let Some(seconds) = table.get("max_seconds") {
        let number: f64 = seconds.read()?;
        if number.is_nan() || number <= 0.0 {
            return Err(seconds.error("max_seconds must be more than 0"));
        }
        limits.max_time = Some(Duration::try_from_secs_f64(number).unwrap_or(Duration::MAX));
    }
    if let Some(size) = table.get("max_memory") {
        let text = if let Kind::Text(text) = &size.kind { text } else { size.span.text() };
        limits.max_memory = Some(bytes(text).ok_or_else(|| {
            size.error("max_memory must be a size above 0")
                .help("write it like \"512MiB\" or \"2GB\"; the units are B, kB, MB, GB, TB, KiB, MiB, GiB and TiB")
        })?);
    }
    Ok(())
}

fn bytes(size: &str) -> Option<u64> {
    let size = size.trim().to_lowercase().replace('_', "");
    let number = size.trim_end_matches(char::is_alphabetic);
    let (_, unit) = MEMORY_UNITS.iter().find(|(name, _)| *name == &size[number.len()..])?;
    let millionths = u128::try_from(number.parse::<Amount>().ok()?.value().millionths()).ok()?;
    let bytes = u64::try_from(millionths * u128::from(*unit) / 1_000_000).unwrap_or(u64::MAX);
    (bytes > 0).then_some(bytes)
}

/// The one of `all` that the value names.
pub(crate) fn choice<T: Copy + ToString>(value: &Value, all: &[T]) -> Result<T, Error> {
    let names = || all.iter().map(T::to_string);
    let Kind::Text(name) = &value.kind else {
        return Err(value.mismatch("a name in quotes").suggest("", names()));
    };
    let found = all.iter().find(|option| option.to_string() == normalized_name(name));
    found
        .copied()
        .ok_or_else(|| value.error(format!("unknown value `{name}`")).suggest(name, names()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_in_decimal_and_binary_units() {
        assert_eq!(bytes("512MiB"), Some(512 * 1024 * 1024));
        assert_eq!(bytes(" 1.5 gb"), Some(1_500_000_000));
        assert_eq!(bytes("1_000"), Some(1000));
        for nonsense in ["", "MiB", "0", "-1MiB", "12 pages", "北"] {
            assert_eq!(bytes(nonsense), None, "{nonsense}");
        }
    }
}
