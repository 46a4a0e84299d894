//! The solutions that the last step of a page lists.

use itertools::Itertools;
use search_core::Number;
use search_spec::Report;
use serde_json::{Value, json};

use crate::drawing::history::narration::number;
use crate::text::{counted, printable};

const MOST_SOLUTIONS: usize = 100;
/// A longer path is shown without its middle.
const MOST_STATES: usize = 200;
/// No further solution is listed once they have this many states.
const STATES_IN_ALL: usize = 2000;

/// The solutions, and how many more there are. Their states are added to `labels`.
pub(super) fn list<'a>(report: &'a Report, labels: &mut Vec<&'a str>) -> Value {
    let routes = match (&report.solutions, report.cost) {
        (Some(all), _) => all.iter().map(|it| (&it.path, &it.actions, it.cost)).collect(),
        (None, Some(cost)) if !report.path.is_empty() => {
            vec![(&report.path, &report.actions, cost)]
        }
        _ => Vec::new(),
    };
    let count = report.counts.solutions.and_then(|it| it.try_into().ok()).unwrap_or(routes.len());
    let (mut shown, most_labels) = (Vec::new(), labels.len() + STATES_IN_ALL);
    for (path, actions, cost) in routes.into_iter().take(MOST_SOLUTIONS) {
        if labels.len() < most_labels {
            shown.push(solution(path, actions, cost, labels));
        }
    }
    json!({ "left_out": count.saturating_sub(shown.len()), "shown": shown })
}

/// Each state comes with the move that leads to it, unless that only repeats its label.
fn solution<'a>(
    path: &'a [String],
    actions: &[String],
    cost: Number,
    labels: &mut Vec<&'a str>,
) -> Value {
    let skipped = path.len().saturating_sub(MOST_STATES);
    let gap = MOST_STATES / 2..MOST_STATES / 2 + skipped;
    let states = (0..path.len()).filter(|index| !gap.contains(index)).map(|index| {
        labels.push(&path[index]);
        let action = index.checked_sub(1).and_then(|before| actions.get(before));
        let action = match action.filter(|action| **action != path[index]) {
            _ if skipped > 0 && index == gap.end => format!("… {} …", counted(skipped + 1, "move")),
            action => action.map(|it| printable(it).into_owned()).unwrap_or_default(),
        };
        json!([action, printable(&path[index])])
    });
    let moves = counted(path.len().saturating_sub(1), "move");
    json!({ "summary": format!("{moves}, cost {}", number(cost)), "states": states.collect_vec() })
}
