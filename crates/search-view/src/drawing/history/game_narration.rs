//! The sentence on what a step of minimax, or of one of its variants, did.

use search_core::{Algorithm, Mover};
use search_spec::internal::Recording;
use search_spec::{Backup, GameStep};

use super::narration::{self, game_value, listed, number, side};
use crate::text::counted;

/// What happened from the visit `first` until `moment`. `ends` has the last step below each step.
pub(super) fn sentence(
    recording: &Recording,
    ends: &[usize],
    first: Option<usize>,
    moment: usize,
) -> String {
    let (steps, algorithm) = (&recording.game_steps, recording.report.algorithm);
    let limit = recording.report.conventions.depth_limit;
    let Some(mut step) = first.map(|visit| &steps[visit - 1]) else {
        let Some(root) = steps.first() else { return String::new() };
        let note = if algorithm.is_negamax() {
            " Each value is for the side that moves there."
        } else {
            ""
        };
        let limit = limit.map(|limit| {
            format!(" The depth limit is {limit}: positions at that depth are not expanded.")
        });
        let first = capitalised(&side(root.mover));
        return format!("{first} moves first.{note}{}", limit.unwrap_or_default());
    };
    let is_done = |step: &GameStep| ends[step.number - 1] == moment && step.value.is_some();
    let (name, player, value) = (&step.state, side(step.mover), returned(step));
    let mut parts = vec![if is_done(step) && step.is_leaf && limit == Some(step.depth) {
        format!("Visit {name}: it is at the depth limit, and is worth {value}.")
    } else if is_done(step) && step.is_leaf {
        format!("Visit {name}: a leaf worth {value}.")
    } else if step.hit == Some(true) {
        format!("Visit {name}: it is in the table, so return {value} without a search.")
    } else if is_done(step) {
        let below = counted(moment - step.number, "position");
        format!("Search {name} and {below} below it: it returns {value}.")
    } else if algorithm.base() == Algorithm::AlphaBeta {
        let (alpha, beta) = (number(step.alpha), number(step.beta));
        format!("Visit {name}, where {player} moves, with α={alpha} and β={beta}.")
    } else {
        format!("Visit {name}, where {player} moves.")
    }];
    while is_done(step)
        && let Some(parent) = step.parent.map(|parent| &steps[parent - 1])
    {
        let so_far = steps[parent.number..step.number].iter().filter(|it| it.parent == step.parent);
        let children: Vec<_> = so_far.collect();
        let Some(backup) = parent.backups.get(children.len() - 1) else { break };
        parts.push(match parent.mover {
            Mover::Chance => averaged(parent, backup, &children, is_done(parent)),
            _ => chosen(parent, backup, &children, is_done(parent)),
        });
        step = parent;
    }
    parts.extend((moment == recording.end).then(|| narration::ending(&recording.report)));
    parts.join(" ")
}

/// What a player does with the last of `children`.
fn chosen(node: &GameStep, backup: &Backup, children: &[&GameStep], is_done: bool) -> String {
    let (name, player) = (&node.state, capitalised(&side(node.mover)));
    let first_best = node.backups.iter().position(|it| it.best == backup.best);
    let tuple = first_best.and_then(|index| children.get(index)).map_or(&[][..], |it| &it.tuple);
    let best = game_value(backup.best, tuple);
    if is_done && !node.pruned.is_empty() {
        let (alpha, beta) = (number(backup.alpha), number(backup.beta));
        format!("At {name}, α={alpha} ≥ β={beta}: prune {}, and return {best}.", pruned(node))
    } else if is_done {
        format!("{player} at {name} returns {best}.")
    } else {
        format!("{player}’s best at {name} is {best} so far.")
    }
}

/// What a chance node does with the last of `children`.
fn averaged(node: &GameStep, backup: &Backup, children: &[&GameStep], is_done: bool) -> String {
    let (name, value) = (&node.state, returned(node));
    if is_done && !node.pruned.is_empty() {
        let bound = if node.value <= Some(node.alpha) {
            format!("at most {value}, and α={}", number(node.alpha))
        } else {
            format!("at least {value}, and β={}", number(node.beta))
        };
        return format!(
            "The average at {name} is {bound}: prune {}, and return {value}.",
            pruned(node)
        );
    }
    if is_done {
        return format!("The average at {name} is {value}.");
    }
    let terms = node.probabilities.iter().zip(children).next_back();
    let term = terms.map(|(&p, child)| format!("{} × {}", number(p), returned(child)));
    let sum =
        node.tuple.is_empty().then(|| format!(", which makes {} so far", number(backup.best)));
    format!("Chance at {name} adds {}{}.", term.unwrap_or_default(), sum.unwrap_or_default())
}

fn returned(step: &GameStep) -> String {
    step.value.map(|value| game_value(value, &step.tuple)).unwrap_or_default()
}

fn pruned(step: &GameStep) -> String {
    listed(step.pruned.iter().map(|(label, _)| label))
}

fn capitalised(word: &str) -> String {
    word[..1].to_ascii_uppercase() + &word[1..]
}
