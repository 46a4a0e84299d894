//! The keys of a game's steps, and the values of its report that are tuples or tables by label.

use indexmap::IndexMap;
use search_core::{Mover, Number};

use super::datum::Datum::{self, Label};
use super::datum::Fields;
use super::mcts::{MctsChoice, MctsStep, NodeStatistics};
use super::trace::{GameStep, GameTrace};

pub(super) const GAME_STEP: &Fields<GameStep> = &[
    ("step", |step| Some(Datum::plain(step.number))),
    ("state", |step| Some(Label(&step.state))),
    ("action", |step| step.action.as_deref().map(Label)),
    ("depth", |step| Some(Datum::plain(step.depth))),
    ("player", |step| match step.mover {
        Mover::Player(number) => Some(Datum::plain(number)),
        named => Some(Datum::Word(named.to_string().into())),
    }),
    ("alpha", |step| step.tuple.is_empty().then_some(Datum::Number(step.alpha))),
    ("beta", |step| step.tuple.is_empty().then_some(Datum::Number(step.beta))),
    ("value", |step| Some(value(step.value, &step.tuple).unwrap_or(Datum::NULL))),
    ("pruned", |step| Some(Datum::labels(step.pruned.iter().map(|(state, _)| state)))),
    ("probabilities", |step| {
        (!step.probabilities.is_empty()).then(|| numbers(&step.probabilities))
    }),
    ("hit", |step| step.hit.map(Datum::plain)),
];

pub(super) const MCTS_STEP: &Fields<MctsStep> = &[
    ("step", |step| Some(Datum::plain(step.number))),
    ("path", |step| Some(Datum::labels(step.path.iter().map(|node| &node.state)))),
    ("scores", |step| Some(Datum::list(step.choices.iter().map(scores)))),
    ("result", |step| Some(Datum::Number(step.result))),
    ("statistics", |step| Some(statistics(&step.path))),
];

fn numbers(numbers: &[Number]) -> Datum<'_> {
    Datum::list(numbers.iter().copied().map(Datum::Number))
}

fn scores(choice: &MctsChoice) -> Datum<'_> {
    numbers(&choice.scores)
}

/// The tuple if there is one, and else the number.
pub(super) fn value(number: Option<Number>, tuple: &[Number]) -> Option<Datum<'_>> {
    if tuple.is_empty() { number.map(Datum::Number) } else { Some(numbers(tuple)) }
}

pub(super) fn values(trace: &GameTrace) -> Option<Datum<'_>> {
    let values = trace.values.as_ref()?.iter();
    let known = values.filter_map(|(label, it)| Some((label.as_str(), value(it.0, &it.1)?)));
    Some(Datum::ByLabel(known.collect()))
}

/// Of two nodes with one label, the later one is kept.
pub(super) fn statistics(nodes: &[NodeStatistics]) -> Datum<'_> {
    let pair = |node: &NodeStatistics| {
        Datum::list([node.total, node.visits.into()].into_iter().map(Datum::Number))
    };
    let by_label: IndexMap<_, _> = nodes.iter().map(|it| (it.state.as_str(), pair(it))).collect();
    Datum::ByLabel(by_label.into_iter().collect())
}
