//! Reading the values of `[search]`.

use std::time::Duration;

use search_core::{
    Algorithm, BeamCut, Children, Conventions, GoalTest, Limits, OnCheaper, PruneChild, PrunePop,
    Solutions, Tie,
};
use serde_json::{Map, Value as Json, json};

use crate::input::amount::Amount;
use crate::input::error::Error;
use crate::input::suggest::{closest, normalized_name};
use crate::input::value::{Kind, Value};

pub(crate) const KEYS: &[&str] = &[
    "algorithm",
    "preset",
    "name",
    "goal_test",
    "prune_child",
    "prune_pop",
    "on_cheaper",
    "children",
    "ties",
    "close_goal",
    "first_limit",
    "beam_cut",
    "prune_equal",
    "depth_limit",
    "beam_width",
    "weight",
    "solutions",
    "max_visits",
    "max_seconds",
    "max_memory",
    "expect",
];

/// Other names for the algorithms. Dashes do not count, so `alpha-beta` and `a-star` need no entry.
pub(crate) const ALIASES: [(&str, Algorithm); 16] = [
    ("a*", Algorithm::AStar),
    ("ida*", Algorithm::IdaStar),
    ("dijkstra", Algorithm::Ucs),
    ("uniform-cost", Algorithm::Ucs),
    ("dfid", Algorithm::Iddfs),
    ("ids", Algorithm::Iddfs),
    ("iterative-deepening", Algorithm::Iddfs),
    ("depth-first", Algorithm::Dfs),
    ("breadth-first", Algorithm::Bfs),
    ("depth-limited", Algorithm::Dls),
    ("best-first", Algorithm::Greedy),
    ("greedy-best-first", Algorithm::Greedy),
    ("gbfs", Algorithm::Greedy),
    ("recursive-best-first", Algorithm::Rbfs),
    ("bnb", Algorithm::BranchAndBound),
    ("minmax", Algorithm::Minimax),
];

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
    let names = Algorithm::ALL.iter().map(|&algorithm| (algorithm.name(), algorithm));
    if let Some((_, algorithm)) = names.clone().chain(ALIASES).find(|(name, _)| key(name) == wanted)
    {
        return Ok(algorithm);
    }
    let error = Error::new(format!("unknown algorithm `{name}`"));
    Err(match closest(name, ALIASES.map(|(alias, _)| alias)) {
        Some(alias) if closest(name, names.clone().map(|(name, _)| name)).is_none() => {
            error.suggest(name, [alias])
        }
        _ => error.suggest(name, names.map(|(name, _)| name)),
    })
}

/// The conventions among a table's keys.
pub(crate) fn conventions(table: &Value) -> Result<Conventions, Error> {
    let mut keys = Conventions::default();
    for (key, entry) in table.table()? {
        let value = &entry.value;
        match key.as_str() {
            "goal_test" => keys.goal_test = Some(choice(value, GoalTest::ALL)?),
            "prune_child" => keys.prune_child = Some(choice(value, PruneChild::ALL)?),
            "prune_pop" => keys.prune_pop = Some(choice(value, PrunePop::ALL)?),
            "on_cheaper" => keys.on_cheaper = Some(choice(value, OnCheaper::ALL)?),
            "children" => keys.children = Some(choice(value, Children::ALL)?),
            "beam_cut" => keys.beam_cut = Some(choice(value, BeamCut::ALL)?),
            "ties" => keys.ties = Some(ties(value)?),
            "close_goal" => keys.close_goal = Some(value.read()?),
            "prune_equal" => keys.prune_equal = Some(value.read()?),
            "first_limit" => keys.first_limit = Some(value.read()?),
            "depth_limit" => keys.depth_limit = Some(value.read()?),
            "beam_width" => keys.beam_width = Some(value.read()?),
            "weight" => keys.weight = Some(value.read::<Amount>()?.value()),
            "solutions" => keys.solutions = Some(solutions(value)?),
            _ => {}
        }
    }
    Ok(keys)
}

/// The keys that are set, as `[search]` takes them.
pub(crate) fn conventions_json(keys: &Conventions) -> Map<String, Json> {
    fn name(option: Option<impl ToString>) -> Option<Json> {
        option.map(|option| option.to_string().into())
    }
    let number = |digits: &str| digits.parse().unwrap_or_else(|_| Json::from(digits));
    let solutions = |solutions| {
        if let Solutions::First(count) = solutions { json!(count) } else { json!("all") }
    };
    let all = [
        ("goal_test", name(keys.goal_test)),
        ("prune_child", name(keys.prune_child)),
        ("prune_pop", name(keys.prune_pop)),
        ("on_cheaper", name(keys.on_cheaper)),
        ("children", name(keys.children)),
        ("ties", keys.ties.as_ref().map(|ties| ties.iter().map(|tie| tie.name()).collect())),
        ("close_goal", keys.close_goal.map(Json::from)),
        ("first_limit", keys.first_limit.map(Json::from)),
        ("beam_cut", name(keys.beam_cut)),
        ("prune_equal", keys.prune_equal.map(Json::from)),
        ("depth_limit", keys.depth_limit.map(Json::from)),
        ("beam_width", keys.beam_width.map(Json::from)),
        ("weight", keys.weight.map(|weight| number(&weight.to_string()))),
        ("solutions", keys.solutions.map(solutions)),
    ];
    all.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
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

/// A list, or one string of names parted by commas, as a flag gives it.
fn ties(value: &Value) -> Result<Vec<Tie>, Error> {
    match &value.kind {
        Kind::List(items) => items.iter().map(|item| choice(item, Tie::ALL)).collect(),
        Kind::Text(names) => {
            let names = names.trim_matches(['[', ']']).split(',');
            names.map(|name| choice(&Value::text(name.trim(), &value.span), Tie::ALL)).collect()
        }
        _ => Err(value.mismatch("a list such as [\"h\", \"fifo\"]")),
    }
}

fn solutions(value: &Value) -> Result<Solutions, Error> {
    match &value.kind {
        Kind::Text(word) if normalized_name(word) == "all" => Ok(Solutions::All),
        _ => value
            .read()
            .map(Solutions::First)
            .map_err(|_| value.mismatch("a whole number, 1 or more, or \"all\"")),
    }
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
