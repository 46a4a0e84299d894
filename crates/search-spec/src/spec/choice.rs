//! Narrowing a spec to some of its searches, as `--search` does.
//!
//! This works on the tables as they are written, so a flag need only suit the searches that remain.

use itertools::Itertools;
use search_core::Algorithm;

use super::document::Spec;
use crate::input::error::Error;
use crate::input::forms::Name;
use crate::input::value::Value;
use crate::settings::search_keys;

/// Keeps the searches with this name, or else this number from 1, or else this algorithm.
///
/// # Errors
///
/// The spec has no such search.
pub fn choose_searches(spec: &mut Spec, which: &str) -> Result<(), Error> {
    let searches = spec.written_searches();
    let named = searches.iter().positions(|it| name(it).as_deref() == Some(which)).collect();
    let numbered = (0..searches.len()).filter(|index| which.parse() == Ok(index + 1)).collect();
    let by_algorithm = search_keys::algorithm(which).map(|it| with_algorithm(&searches, it));
    let choices: [Vec<usize>; 3] = [named, numbered, by_algorithm.unwrap_or_default()];
    let chosen = choices.into_iter().find(|it| !it.is_empty()).ok_or_else(|| {
        let described = |(number, search): (usize, &Value)| {
            let name = name(search).or_else(|| Some(algorithm(search)?.to_string()));
            name.map_or(number.to_string(), |name| format!("{number} ({name})"))
        };
        Error::new(format!("the spec has no search `{which}`")).help(format!(
            "choose one of {}, or start a new search with --algorithm",
            (1..).zip(searches.iter()).map(described).join(", ")
        ))
    })?;
    keep(spec, &chosen);
    Ok(())
}

/// Keeps the searches with this algorithm, if there are any, and says how many there are.
pub fn choose_algorithm(spec: &mut Spec, algorithm: Algorithm) -> usize {
    let chosen = with_algorithm(&spec.written_searches(), algorithm);
    if !chosen.is_empty() {
        keep(spec, &chosen);
    }
    chosen.len()
}

/// The number that the search at this index had before any were chosen.
pub fn search_number(spec: &Spec, index: usize) -> usize {
    spec.chosen_numbers.get(index).copied().unwrap_or(index + 1)
}

fn keep(spec: &mut Spec, chosen: &[usize]) {
    let searches = spec.written_searches().into_owned();
    for (index, search) in searches.iter().enumerate().filter(|(at, _)| !chosen.contains(at)) {
        let number = Some(search_number(spec, index).to_string());
        let names = [name(search), number, algorithm(search).map(|it| it.to_string())];
        spec.left_out.extend(names.into_iter().flatten());
    }
    (spec.chosen_numbers, spec.searches) =
        chosen.iter().map(|&index| (search_number(spec, index), searches[index].clone())).unzip();
}

fn with_algorithm(searches: &[Value], wanted: Algorithm) -> Vec<usize> {
    let is_default = matches!(wanted, Algorithm::AStar | Algorithm::AlphaBeta);
    let has_it =
        |it: &Value| algorithm(it) == Some(wanted) || is_default && it.get("algorithm").is_none();
    searches.iter().positions(has_it).collect()
}

fn name(search: &Value) -> Option<String> {
    search.get("name")?.read().ok().map(|Name(name)| name)
}

fn algorithm(search: &Value) -> Option<Algorithm> {
    search_keys::algorithm(&search.get("algorithm")?.read::<String>().ok()?).ok()
}
