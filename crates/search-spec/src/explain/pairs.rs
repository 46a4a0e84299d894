//! Answers that pair each state with something: a plan, or a table of estimates.

use itertools::Itertools;

use crate::compare::given::Given;
use crate::compare::label::label_matches;
use crate::compare::typed::vocabulary::Vocabulary;
use crate::erasure::survey::Survey;
use crate::input::error::Error;
use crate::report::datum::Datum;
use crate::report::keys;
use crate::report::result::Report;

/// What may stand between a state and its partner.
const SIGNS: [&str; 6] = ["->", "=>", "→", ":", "=", "："];

/// Reads `A: B+C, B: D`, or the same with `=`, arrows or `;`.
fn read(text: &str, states: &Vocabulary, example: &str) -> Result<Vec<[String; 2]>, Error> {
    let text = text.trim();
    let text = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(text);
    // A label may hold a comma, so commas separate pairs only if nothing else does.
    let has_breaks = text.contains([';', '\n']);
    let mut depth = 0_usize;
    let items = text.split(|c| {
        depth = (depth + usize::from("([".contains(c))).saturating_sub(")]".contains(c).into());
        if has_breaks { ";\n".contains(c) } else { c == ',' && depth == 0 }
    });
    let pair = |item: &str| {
        let splits = SIGNS.iter().filter_map(|sign| item.split_once(sign));
        let (state, partner) =
            splits.min_by_key(|(state, _)| states.find(state.trim()).is_none())?;
        let state = states.find(state.trim()).map_or(state.trim(), |known| known);
        Some([state.to_owned(), partner.trim().to_owned()])
    };
    let read = |item: &str| {
        pair(item).ok_or_else(|| {
            Error::new(format!("`{item}` is not a pair; write the answer like `{example}`"))
        })
    };
    items.map(str::trim).filter(|item| !item.is_empty()).map(read).try_collect()
}

/// A plan, in any order.
pub(super) fn plan(text: &str, survey: &Survey) -> Result<Given, Error> {
    let spelled = |[state, action]: [String; 2]| {
        let action = survey.actions.find(&action).map_or(action.as_str(), |known| known).to_owned();
        (state, Given::Text(action))
    };
    Ok(Given::Table(read(text, &survey.states, "A: B+C, B: D")?.into_iter().map(spelled).collect()))
}

pub(super) fn estimates(text: &str, survey: &Survey) -> Result<Given, Error> {
    let entry = |[state, value]: [String; 2]| (state, Given::Text(value.replace('∞', "inf")));
    Ok(Given::Table(read(text, &survey.states, "A = 5, B = 3")?.into_iter().map(entry).collect()))
}

/// The pairs that the report has under this key.
pub(super) fn of<'a>(report: &'a Report, key: &str) -> Vec<(&'a str, Datum<'a>)> {
    match keys::value(report, key) {
        Some(Datum::ByLabel(entries)) => entries,
        _ => report.findings.plan().map(|(state, it)| (state.as_str(), Datum::Label(it))).collect(),
    }
}

/// The first given pair that is wrong, with the right one; or else the first pair that is missing.
pub(super) fn first_difference(
    given: &[(String, Given)],
    actual: &[(&str, Datum<'_>)],
) -> Option<(Option<String>, Option<String>)> {
    let right = |(state, partner): &(&str, Datum<'_>)| format!("{state}: {partner}");
    for (state, partner) in given {
        let found = actual.iter().find(|(label, _)| label_matches(state, label));
        if partner.first_mismatch(found.map(|(_, it)| it)).is_some() {
            return Some((Some(format!("{state}: {partner}")), found.map(right)));
        }
    }
    let missing =
        actual.iter().find(|(label, _)| !given.iter().any(|it| label_matches(&it.0, label)))?;
    Some((None, Some(right(missing))))
}
