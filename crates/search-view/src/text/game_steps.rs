//! The rows of a game's table: one for each node, parents before their children.

use itertools::Itertools;
use search_core::{Algorithm, Mover};
use search_spec::{GameStep, GameTrace, Report};

use super::style::Style;
use super::words::{game_value, number};
use super::{Cell, Column, Table, Tone};

/// States are indented by their depth, down to this one.
const DEEPEST_INDENT: u32 = 9;

pub(super) fn usual_columns(report: &Report) -> Vec<Column> {
    let matters = |column: &Column| match column {
        Column::Alpha | Column::Beta => report.algorithm.base() == Algorithm::AlphaBeta,
        Column::Parent | Column::Depth | Column::Pruned => false,
        _ => true,
    };
    Column::OF_GAMES.iter().copied().filter(matters).collect()
}

/// How to read the table.
pub(super) fn key(report: &Report, style: &Style<'_>) -> String {
    let notes = [
        Some("a row for each node, in the order of visits"),
        (style.has(Column::Alpha) || style.has(Column::Beta)).then_some("α and β on arrival"),
        style.has(Column::Children).then_some("each child with the value that it backed up"),
        report
            .algorithm
            .is_negamax()
            .then_some("all numbers are for the side that moves at their node"),
    ];
    notes.iter().flatten().join("; ")
}

pub(super) fn add_rows(table: &mut Table, report: &Report, trace: &GameTrace, style: &Style<'_>) {
    let by_parent = trace.steps.iter().into_group_map_by(|step| step.parent);
    let first = trace.steps.first().map_or(0, |step| step.number);
    for step in &trace.steps {
        let parent = step.parent.and_then(|number| trace.steps.get(number.checked_sub(first)?));
        let kept = by_parent.get(&Some(step.number)).map_or(&[][..], Vec::as_slice);
        style.row(table, |column| match column {
            Column::Step => Cell::number(step.number),
            Column::State => {
                let indent = if style.is_sheet { 0 } else { step.depth.min(DEEPEST_INDENT) };
                Cell::label("· ".repeat(indent as usize) + &step.state).tone(Tone::Strong)
            }
            Column::Parent => parent.map(|parent| Cell::label(&parent.state)).into(),
            Column::Depth => Cell::number(step.depth),
            Column::Player if step.is_leaf => Cell::label("leaf"),
            Column::Player => Cell::label(step.mover),
            Column::Children if step.hit == Some(true) => "hit: the value is from the table".into(),
            Column::Alpha => Cell::number(number(step.alpha)),
            Column::Beta => Cell::number(number(step.beta)),
            Column::Children => {
                children(step, kept, report.algorithm.base() == Algorithm::AlphaBeta, style)
            }
            Column::Value => game_value(step.value, &step.tuple).map(Cell::number).into(),
            Column::Pruned => {
                style.list(step.pruned.iter().map(|(state, _)| state.clone()), 0, false)
            }
            _ => Cell::default(),
        });
    }
}

/// Each child with its value and what that changed, and then those that were cut off, and why.
fn children(step: &GameStep, kept: &[&GameStep], has_window: bool, style: &Style<'_>) -> Cell {
    let mut before = (None, step.alpha, step.beta);
    let searched = step.backups.iter().zip(kept).enumerate().map(|(index, (after, child))| {
        let value = game_value(child.value, &child.tuple).unwrap_or_default();
        let (best, alpha, beta) =
            std::mem::replace(&mut before, (Some(after.best), after.alpha, after.beta));
        let change = match () {
            () if let Some(&p) = step.probabilities.get(index) => {
                let sum = child.tuple.is_empty().then(|| format!(", sum = {}", number(after.best)));
                format!("p = {}{}", number(p), sum.unwrap_or_default())
            }
            () if best != Some(after.best) && !child.tuple.is_empty() => "best".to_owned(),
            () if has_window && after.alpha != alpha => format!("α = {}", number(after.alpha)),
            () if has_window && after.beta != beta => format!("β = {}", number(after.beta)),
            () if best != Some(after.best) => format!("best = {}", number(after.best)),
            () => String::new(),
        };
        Cell::tabbed(&[child.state.clone(), value], Cell::label(change))
    });
    let unkept = step.backups.len().saturating_sub(kept.len());
    let later = (unkept > 0).then(|| Cell::from(format!("{unkept} more, past the table's end")));
    let length = searched.len() + later.iter().len() + step.pruned.len();
    let why = step.backups.last().map(|last| {
        if let (Mover::Chance, Some(bound)) = (step.mover, step.value) {
            return if bound <= step.alpha {
                format!("pruned: at most {} ≤ α = {}", number(bound), number(step.alpha))
            } else {
                format!("pruned: at least {} ≥ β = {}", number(bound), number(step.beta))
            };
        }
        let sign = if last.alpha > last.beta { ">" } else { "≥" };
        format!("pruned: α = {} {sign} β = {}", number(last.alpha), number(last.beta))
    });
    let pruned = step.pruned.iter().map(|(state, _)| {
        let why = Cell::label(why.as_deref().unwrap_or("pruned"));
        Cell::tabbed(&[state.clone(), String::new()], why).tone(Tone::Faint)
    });
    style.stack(searched.chain(later).chain(pruned), length)
}
