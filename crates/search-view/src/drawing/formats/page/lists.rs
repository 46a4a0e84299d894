//! The two lists of each step: OPEN and CLOSED, or what the algorithm has in their place.

use std::collections::HashSet;

use indexmap::IndexSet;
use itertools::Itertools;
use search_core::Algorithm;
use search_spec::internal::Recording;
use serde_json::{Value, json};

use super::LISTED;
use crate::drawing::history::game_tree::GameTree;
use crate::drawing::history::{mcts_tree, move_narration, narration};

/// A label, its score, and whether it is on the goal's side of a bidirectional search.
type Entry<'a> = (&'a str, String, bool);

/// Each entry once, for the steps to refer to by number.
pub(super) type Entries<'a> = IndexSet<Entry<'a>>;

/// The name and the order of each list.
pub(super) fn names(algorithm: Algorithm) -> [[&'static str; 2]; 2] {
    match algorithm {
        Algorithm::Mcts => [["Path", "with the new total/visits"], ["First moves", "total/visits"]],
        _ if algorithm.is_for_games() => [["Pruned", "in order"], ["Visited", "in order"]],
        _ => move_narration::list_names(algorithm)
            .unwrap_or([["OPEN", "next first"], ["CLOSED", "oldest first"]]),
    }
}

/// The lists at a moment, or `null` if they were not kept. The page gets the start of the first
/// list and the end of the second.
pub(super) fn at<'a>(
    recording: &'a Recording,
    game: Option<&'a GameTree>,
    moment: usize,
    entries: &mut Entries<'a>,
) -> Value {
    let algorithm = recording.report.algorithm;
    let lists = match game {
        Some(tree) if algorithm == Algorithm::Mcts => Some((of_mcts(recording, tree, moment), 0)),
        Some(tree) => Some((of_game(tree, moment), 0)),
        None if move_narration::list_names(algorithm).is_some() => {
            let plain = |list: Vec<_>| list.into_iter().map(|(it, score)| (it, score, false));
            let lists = move_narration::lists(recording, moment);
            lists.map(|(lists, more)| (lists.map(|list| plain(list).collect()), more))
        }
        None => open_and_closed(recording, moment),
    };
    let Some(([first, second], more)) = lists else { return Value::Null };
    let [after, before] = [&first, &second].map(|list| list.len().saturating_sub(LISTED));
    let mut number = |entry| entries.insert_full(entry).0;
    let first = first.into_iter().take(LISTED).map(&mut number).collect_vec();
    let second = second.into_iter().skip(before).map(number).collect_vec();
    json!([{ "items": first, "left_out": after + more }, { "items": second, "left_out": before }])
}

fn of_mcts<'a>(recording: &'a Recording, tree: &'a GameTree, moment: usize) -> [Vec<Entry<'a>>; 2] {
    let step = moment.checked_sub(1).and_then(|index| recording.mcts_steps.get(index));
    let path = step.map_or(&[][..], |step| &step.path).iter();
    let path = path.map(|it| (it.state.as_str(), mcts_tree::fraction(it.total, it.visits), false));
    let first = tree.nodes.iter().filter(|node| node.depth == 1);
    let first =
        first.filter_map(|it| Some((it.action.as_str(), it.values.at(moment)?.clone(), false)));
    [path.collect(), first.collect()]
}

fn of_game(tree: &GameTree, moment: usize) -> [Vec<Entry<'_>>; 2] {
    let pruned = tree.nodes.iter().filter(|node| node.cut.is_some_and(|cut| cut <= moment));
    let pruned =
        pruned.sorted_by_key(|node| (node.cut, std::cmp::Reverse(node.depth), node.search_order));
    let visited = tree.nodes.iter().filter(|node| node.visit.is_some_and(|visit| visit <= moment));
    [pruned, visited.sorted_by_key(|node| node.visit)]
        .map(|nodes| nodes.map(|node| (node.label.as_str(), String::new(), false)).collect())
}

/// The lists, and how many more nodes OPEN has.
fn open_and_closed(recording: &Recording, moment: usize) -> Option<([Vec<Entry<'_>>; 2], usize)> {
    let open = narration::open_at(recording, moment)?;
    let more = open.len().saturating_sub(LISTED) + narration::open_left_out(recording, moment);
    let score = |node| narration::scores(&recording.report, node).pop().unwrap_or_default();
    let open = open.iter().take(LISTED).map(|it| (it.state.as_str(), score(it), it.backward));
    let visited = recording.steps.iter().take(moment).map(|step| &step.node);
    let backward: HashSet<_> = visited.filter(|it| it.backward).map(|it| &it.state).collect();
    let closed = recording.step(moment).map_or(&[][..], |step| &step.closed).iter();
    let closed = closed.map(|label| (label.as_str(), String::new(), backward.contains(label)));
    Some(([open.collect(), closed.collect()], more))
}
