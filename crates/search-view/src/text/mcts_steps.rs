//! The tables of Monte Carlo tree search: a row for each iteration, and the statistics at the end.

use search_core::Number;
use search_spec::{MctsChoice, MctsStep, NodeStatistics};

use super::style::Style;
use super::words::number;
use super::{Cell, Column, Table, Tone};

/// How to read the table.
pub(super) fn key(style: &Style<'_>) -> String {
    let notes = [
        Some("a row for each iteration"),
        style.has(Column::Scores).then_some("a line of scores for each choice"),
        style.has(Column::Result).then_some("the result for MAX"),
        style.has(Column::Statistics).then_some("the new [total, visits] along the path"),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

pub(super) fn add_rows(table: &mut Table, steps: &[MctsStep], style: &Style<'_>) {
    for step in steps {
        let labels = step.path.iter().map(|node| node.state.clone());
        style.row(table, |column| match column {
            Column::Step => Cell::number(step.number),
            Column::Path if style.is_sheet => style.list(labels.clone(), 0, false),
            Column::Path => Cell::path(labels.clone()).tone(Tone::Strong),
            Column::Scores => {
                style.stack(step.choices.iter().map(|it| scores(it, style)), step.choices.len())
            }
            Column::Result => Cell::number(number(step.result)),
            Column::Statistics => style.stack(step.path.iter().map(statistics), step.path.len()),
            _ => Cell::default(),
        });
    }
}

fn scores(choice: &MctsChoice, style: &Style<'_>) -> Cell {
    let scored = choice.children.iter().zip(&choice.scores);
    style.list(
        scored.map(|(child, &score)| format!("{} = {}", child.state, number(score))),
        0,
        false,
    )
}

fn statistics(node: &NodeStatistics) -> Cell {
    let pair = format!("[{}, {}]", number(node.total), node.visits);
    Cell::tabbed(std::slice::from_ref(&node.state), Cell::label(pair))
}

/// The root and its children. Each total is for whoever moved into that node.
pub(super) fn root_table(nodes: &[NodeStatistics]) -> Table {
    let has_moves = nodes.iter().any(|it| it.action.as_ref().is_some_and(|name| *name != it.state));
    let headers = ["state", "move", "for", "total", "visits", "mean"];
    let mut table = Table::new(headers.into_iter().filter(|&it| has_moves || it != "move"));
    for node in nodes {
        let mean = node.total.to_f64() / Number::from(node.visits).to_f64();
        let mut cells = vec![Cell::label(&node.state)];
        cells.extend(has_moves.then(|| node.action.as_ref().map(Cell::label).into()));
        cells.extend([Cell::label(node.moved_by), Cell::number(number(node.total))]);
        cells.push(Cell::number(node.visits));
        cells.push((node.visits > 0).then(|| Cell::number(format!("{mean:.3}"))).into());
        table.row(cells);
    }
    table
}
