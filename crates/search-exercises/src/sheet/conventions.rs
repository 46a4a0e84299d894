//! The conventions of a search as instructions to a student. Each has its sentence here, once.

use itertools::Itertools;
use search_core::internal::{CONVENTIONS, Priority, Value};
use search_core::{Algorithm, Conventions, OnCheaper, PruneChild, PrunePop, Schedule, Tie};
use search_spec::internal::{ChildOrder, Statement};
use search_spec::{Error, SearchSpec};

/// A key, its value as [`words`] writes it, and the sentence. `*` stands for every other value, which
/// replaces `{}`. An empty sentence means that there is nothing to say.
#[rustfmt::skip]
const SENTENCES: &[(&str, &str, &str)] = &[
    ("goal_test", "pop", "Test a node for the goal when it is taken from OPEN."),
    ("goal_test", "generation", "Test a node for the goal as soon as it is generated."),
    ("prune_child", "seen", "Do not add a child whose state has been on OPEN before."),
    ("prune_child", "closed", "Do not add a child whose state has been visited. OPEN may hold a state twice."),
    ("prune_child", "path", "Do not add a child whose state is already on its own path."),
    ("prune_child", "parent", "Do not add a child that goes straight back to the previous state."),
    ("prune_child", "none", "Add every child, even if its state has been seen before."),
    ("prune_pop", "none", ""),
    ("prune_pop", "closed", "Discard a node taken from OPEN if its state has been visited."),
    ("prune_pop", "path", "Discard a node taken from OPEN if its state is already on its own path."),
    ("on_cheaper", "ignore", "Ignore a cheaper path to a state that you do not add or visit again."),
    ("on_cheaper", "replace", "As an exception, a cheaper path to a state on OPEN replaces the old one, and counts as newly added."),
    ("on_cheaper", "reopen", "As an exception, a cheaper path to a known state replaces the old one, and goes on OPEN as newly added, even if the state has been visited."),
    ("on_cheaper", "push", "As an exception, a cheaper path to a known state is added to OPEN, and the old one stays there too."),
    ("children", "listed", ""),
    ("children", "reversed", "Generate the children of a node in the reverse of their usual order."),
    ("children", "alphabetical", "Generate the children of a node in alphabetical order."),
    ("ties", "*", "Break ties {}."),
    ("close_goal", "true", "The goal that ends the search goes into CLOSED."),
    ("close_goal", "false", "The goal that ends the search does not go into CLOSED."),
    ("first_limit", "*", "The first depth limit is {}. Each iteration starts again from nothing."),
    ("beam_cut", "level", "Cut OPEN to the width of the beam when a level is finished."),
    ("beam_cut", "open", "Cut OPEN to the width of the beam after each expansion."),
    ("prune_equal", "true", "Prune as soon as α ≥ β."),
    ("prune_equal", "false", "Prune only when α > β, and not when α = β."),
    ("depth_limit", "*", "Visit the nodes at depth {}, but do not expand them. The start has depth 0."),
    ("beam_width", "*", "The width of the beam is {}."),
    ("weight", "1", ""),
    ("weight", "*", "Give the heuristic the weight {}, so that f = g + {} × h."),
    ("solutions", "1", ""),
    ("solutions", "all", "Go on after each goal, until OPEN is empty. Do not expand a goal."),
    ("solutions", "*", "Go on until you have found {} paths to a goal. Do not expand a goal."),
    ("threads", "*", ""),
    ("transpositions", "false", ""),
    ("transpositions", "true", "Keep the value of each position in a transposition table, and use it when you meet the position again."),
    ("value_range", "*", "The lowest and the highest possible value for MAX are {}."),
    ("exploration", "*", "Score a child by total/visits + {} × √(ln(visits of the parent)/visits), or by ∞ if it has no visits."),
    ("playouts", "*", "The playouts give these results for MAX, in this order: {}."),
    ("iterations", "*", "The number of iterations is {}."),
    ("seed", "*", ""),
    ("choose", "best", "Of the better children, move to the best."),
    ("choose", "first", "Of the better children, move to the first."),
    ("choose", "random", "Of the better children, move to a random one."),
    ("combine", "sum", "An action with several targets costs its own cost plus the sum of theirs."),
    ("combine", "max", "An action with several targets costs its own cost plus the highest of theirs."),
    ("childless", "dead", "A node that has no children and is not a goal cannot be solved."),
    ("childless", "zero", "A node that has no children is solved when it is visited, at no cost."),
    ("childless", "h", "A node that has no children is solved when it is visited, at the cost h."),
    ("untried", "known", "The agent sees where an action leads before it takes it."),
    ("untried", "optimistic", "Score an action that has never been taken with h of the current state."),
    ("node_limit", "*", "Keep at most {} nodes in memory."),
    ("objective", "max", "A higher value is better."),
    ("objective", "min", "A lower value is better."),
    ("starts", "random", "Begin at a random state."),
    ("starts", "all", "Begin once at each state, in alphabetical order."),
    ("starts", "*", "Begin at {}, and not at the start of the problem."),
    ("trials", "1", ""),
    ("trials", "converge", "Make trials from the start until one changes no estimate."),
    ("trials", "*", "Make {} trials."),
    ("restarts", "0", ""),
    ("restarts", "*", "Until you reach a goal, begin again at a random state, at most {} times."),
    ("sideways", "0", ""),
    ("sideways", "*", "You may also move to a child of equal value, at most {} times in a row."),
    ("schedule", "*", "The temperatures are {}."),
    ("proposals", "*", "The proposed children are, in this order: {}."),
    ("random_numbers", "*", "Use these random numbers, in this order: {}."),
];

/// The rules of `ties`, as they continue "Break ties".
const TIES: &[(&str, &str)] = &[
    ("h", "by the lowest h"),
    ("g", "by the lowest g"),
    ("name", "alphabetically"),
    ("path", "by the alphabetical order of the whole paths"),
    ("fifo", "by taking the node that was added first"),
    ("lifo", "by taking the node that was added last"),
    ("heapq", "as Python’s heapq does"),
    ("random", "at random"),
];

/// The instructions for one search. `asks_closed` says whether the student writes CLOSED down.
pub(super) fn sentences(
    search: &SearchSpec,
    statement: &Statement,
    asks_closed: bool,
) -> Result<Vec<String>, Error> {
    let (algorithm, keys) = (search.algorithm(), search.in_force()?);
    let keys = without_idle_ties(keys);
    let mut sentences = vec![method(algorithm, &keys).to_owned()];
    for convention in CONVENTIONS {
        let Some(value) = (convention.get)(&keys) else { continue };
        let (key, value) = (convention.key, words(&value));
        let sentence = match (key, value.as_str()) {
            ("close_goal", _) if !asks_closed => None,
            ("on_cheaper", _) if !remembers_states(&keys) => None,
            // It is the absence of an exception, which only a search by cost makes one expect.
            ("on_cheaper", "ignore") if !orders_by_cost(algorithm) => None,
            ("value_range", _) => sentence(key, &value.replace(", ", " and ")),
            ("children", "listed") => order(&statement.order, false),
            ("children", "reversed") => order(&statement.order, true).or(sentence(key, &value)),
            _ => sentence(key, &value),
        };
        let counts_depth = algorithm == Algorithm::Bfs || keys.depth_limit.is_some();
        sentences.extend(
            sentence.map(|it| if counts_depth { it.replace("cheaper", "shorter") } else { it }),
        );
    }
    if algorithm.is_for_games() && keys.depth_limit.is_some() {
        sentences.push(statement.heuristic.clone());
    }
    sentences.extend(search.limits().max_visits.map(|most| format!("Stop after {most} visits.")));
    sentences.retain(|sentence| !sentence.is_empty());
    Ok(sentences)
}

/// If OPEN holds each state once, names decide every tie, and the rules after them are never used.
fn without_idle_ties(mut keys: Conventions) -> Conventions {
    if keys.prune_child == Some(PruneChild::Seen)
        && keys.on_cheaper != Some(OnCheaper::Push)
        && let Some(ties) = &mut keys.ties
        && let Some(name) = ties.iter().position(|&tie| tie == Tie::Name)
    {
        ties.truncate(name + 1);
    }
    keys
}

/// Whether a state that was seen or visited is treated differently from a new one.
pub(super) fn remembers_states(keys: &Conventions) -> bool {
    matches!(keys.prune_child, Some(PruneChild::Seen | PruneChild::Closed))
        || keys.prune_pop == Some(PrunePop::Closed)
}

fn orders_by_cost(algorithm: Algorithm) -> bool {
    matches!(algorithm.info().priority, Priority::G | Priority::F)
}

/// What books may leave open about an algorithm, whatever its conventions.
fn method(algorithm: Algorithm, keys: &Conventions) -> &'static str {
    match algorithm {
        Algorithm::IdaStar => {
            "The first bound is h of the start, and each later one is the lowest g + h that was above \
             the one before. Discard a node whose g + h is above the bound."
        }
        Algorithm::BranchAndBound => {
            "Search depth first. Discard a node whose g + h is not below the cost of the best \
             solution so far."
        }
        Algorithm::Rbfs => "Each return to a node counts as a visit.",
        Algorithm::Beam => "Keep the nodes of lowest h.",
        Algorithm::HillClimbing => "Move to a child only if it is better than the current state.",
        Algorithm::Bidirectional => {
            "Run uniform-cost search from both ends, until no cheaper meeting is possible."
        }
        Algorithm::Expectimax => "MIN picks each of its moves with equal probability.",
        Algorithm::Negamax | Algorithm::NegamaxAlphaBeta => {
            "Give each value for the side that moves at that node."
        }
        Algorithm::Mcts if keys.value_range.is_some() => {
            "A node shows total/visits for the side that moved into it. Scale a result to w, from 0 to \
             1, and add w for MAX and 1 − w for MIN. The first child wins a tie."
        }
        Algorithm::Mcts => {
            "A node shows total/visits for the side that moved into it. Add a result for MAX, and \
             subtract it for MIN. The first child wins a tie."
        }
        _ => "",
    }
}

/// `None` if the table has no entry.
fn sentence(key: &str, value: &str) -> Option<String> {
    let entry = SENTENCES.iter().find(|it| it.0 == key && (it.1 == value || it.1 == "*"))?;
    Some(entry.2.replace("{}", value))
}

/// A value as it stands in a sentence.
fn words(value: &Value) -> String {
    match value {
        Value::Name(name) => (*name).to_owned(),
        Value::Names(rules) => {
            let rules = if rules.is_empty() { &["fifo"] } else { rules.as_slice() };
            let phrase =
                |rule: &&'static str| TIES.iter().find(|it| it.0 == *rule).map_or(*rule, |it| it.1);
            rules.iter().map(phrase).join(", then ")
        }
        Value::Labels(labels) => labels.join(", "),
        Value::Schedule(Schedule::Cooling { start, factor, length }) => {
            format!(
                "{length} numbers, of which the first is {start} and each other is {factor} times the one before"
            )
        }
        Value::Schedule(schedule) => schedule.temperatures().join(", "),
        Value::Boolean(truth) => truth.to_string(),
        Value::Whole(number) => number.to_string(),
        Value::Decimal(number) => number.to_string(),
        Value::Numbers(numbers) => numbers.iter().join(", "),
    }
}

/// The order of children, spelled out, since a picture does not show the order of its edges.
fn order(order: &ChildOrder, is_reversed: bool) -> Option<String> {
    let listed = |items: &[String]| {
        if is_reversed { items.iter().rev().join(", ") } else { items.join(", ") }
    };
    let reverse = if is_reversed { "reverse " } else { "" };
    Some(match order {
        ChildOrder::Unknown => return None,
        ChildOrder::LeftToRight if is_reversed => {
            "Search the children from right to left.".to_owned()
        }
        ChildOrder::LeftToRight => "Search the children from left to right.".to_owned(),
        ChildOrder::RowByRow => {
            format!("Try the moves in {reverse}reading order of their squares, row by row.")
        }
        ChildOrder::Moves(moves) => format!("Try the moves in this order: {}.", listed(moves)),
        ChildOrder::Children(states) if states.iter().all(|it| is_alphabetical(&it.1)) => {
            format!("Generate the children of a node in {reverse}alphabetical order.")
        }
        ChildOrder::Children(states) => {
            let choices = states.iter().filter(|(_, children)| children.len() > 1);
            let lists =
                choices.map(|(state, children)| format!("from {state}: {}", listed(children)));
            format!("Generate children in this order, {}.", lists.format("; "))
        }
    })
}

/// Whether every reader would sort the names in this order. For digits and other scripts, that is not sure.
fn is_alphabetical(names: &[String]) -> bool {
    let is_plain = |name: &String| name.chars().all(|it| it.is_ascii_alphabetic() || it == ' ');
    names.iter().tuple_windows().all(|(first, second)| {
        is_plain(first) && is_plain(second) && first.to_lowercase() < second.to_lowercase()
    })
}

#[cfg(test)]
mod tests {
    use search_core::internal::ValueKind;

    use super::*;

    #[test]
    fn every_value_of_every_convention_has_a_sentence() {
        for convention in CONVENTIONS {
            let values = match convention.kind {
                ValueKind::Name(names) => names,
                ValueKind::Boolean => &["true", "false"],
                _ => &["7"],
            };
            for value in values {
                assert!(sentence(convention.key, value).is_some(), "{} = {value}", convention.key);
            }
            if let ValueKind::Names(rules) = convention.kind {
                let known = TIES.iter().map(|it| it.0).sorted().collect_vec();
                assert_eq!(rules.iter().copied().sorted().collect_vec(), known);
            }
        }
    }
}
