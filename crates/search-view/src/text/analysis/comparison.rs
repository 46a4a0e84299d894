//! What `compare` prints.

use itertools::Itertools;
use search_core::{Algorithm, Limit, Success};
use search_spec::{Compared, Comparison, Report, Status};

use crate::text::words::{game_value, number};
use crate::text::{Cell, Document, Table, Tone};

/// A row for each search: its status, its cost and whether that is optimal, its counts and its time.
pub fn comparison(comparison: &Comparison) -> Document {
    let rows = &comparison.rows;
    let is_game = rows.iter().any(|row| row.report.algorithm.is_for_games());
    let has_value = rows.iter().any(|row| row.report.findings.has_value());
    let (results, counts): (&[&str], &[&str]) = if is_game {
        (&["value"], &["visited", "leaves"])
    } else if has_value {
        (&["best", "value", "success", "cost"], &["visited", "moves"])
    } else {
        (&["cost", "optimal", "length"], &["visited", "expanded", "generated", "max_open"])
    };
    let has =
        |name: &&str| rows.iter().any(|row| row.report.counts.entries().any(|it| it.0 == *name));
    let counts =
        counts.iter().copied().chain(["hits", "iterations"].into_iter().filter(has)).collect_vec();
    // Monte Carlo tree search finds no value, so the first moves are what can be compared.
    let shows_moves = has(&"iterations");
    let results = if shows_moves { &["value", "move"] } else { results };
    let mut table = Table::new([&["search", "status"], results, &counts, &["seconds"]].concat());
    table.keeps_names_whole = true;
    for (name, Compared { report, optimal, .. }) in names(rows).into_iter().zip(rows) {
        let mut cells = vec![Cell::label(name), status(report.status)];
        if has_value {
            cells.push(report.findings.best().map(|(state, _)| Cell::label(state)).into());
            cells.push(report.value.map(number).map(Cell::number).into());
            let percent = |success: &Success| Cell::number(format!("{:.1}%", success.rate * 100.0));
            cells.push(report.findings.success().map(percent).into());
        }
        cells.push(
            game_value(report.cost.or(report.value.filter(|_| is_game)), &report.tuple)
                .map(Cell::number)
                .into(),
        );
        cells.extend(shows_moves.then(|| report.actions.first().map(Cell::label).into()));
        if !is_game && !has_value {
            cells.push(match optimal {
                Some(true) => Cell::from("yes").tone(Tone::Good),
                Some(false) => Cell::from("no").tone(Tone::Bad),
                None => report.cost.map(|_| "?").into(),
            });
            cells.push(report.length.map(Cell::number).into());
        }
        let count = |key: &&str| report.counts.entries().find(|it| it.0 == *key);
        cells.extend(counts.iter().map(|key| count(key).map(|(_, it)| Cell::number(it)).into()));
        cells.push(Cell::number(format!("{:.6}", report.seconds)));
        table.row(cells);
    }
    let mut page = Document::new();
    page.table(table);
    let notes = notes(comparison);
    if !notes.is_empty() {
        page.paragraph(Cell::stack(notes.into_iter().map(Cell::from)));
    }
    page
}

/// For each search its name, or else its algorithm and preset, and its number if others have the same.
fn names(rows: &[Compared]) -> Vec<String> {
    let base_name = |report: &Report| match (&report.name, report.preset) {
        (Some(name), _) => name.clone(),
        (None, Some(preset)) => format!("{} ({preset})", report.algorithm),
        (None, None) => report.algorithm.to_string(),
    };
    let names = || rows.iter().map(|row| base_name(&row.report));
    let uses = names().counts();
    let numbered = |(number, name): (usize, String)| {
        if uses[&name] > 1 { format!("{name} #{number}") } else { name }
    };
    (1..).zip(names()).map(numbered).collect()
}

fn status(status: Status) -> Cell {
    match status {
        Status::Solved | Status::Traversed | Status::Finished => status.name().into(),
        Status::Stopped(limit) => Cell::from(format!("stopped: {limit}")).tone(Tone::Bad),
        _ => Cell::from(status.name()).tone(Tone::Bad),
    }
}

fn notes(comparison: &Comparison) -> Vec<String> {
    let rows = || comparison.rows.iter();
    let meanings = rows().filter_map(|row| match row.report.status {
        Status::Stuck
            if row.report.algorithm == Algorithm::HillClimbing
                && !row.report.findings.has_value() =>
        {
            Some("stuck: no child had a lower h.")
        }
        Status::Stuck => Some("stuck: the search ended short of a goal, and cannot go on."),
        Status::Cutoff
            if matches!(row.report.algorithm, Algorithm::SmaStar | Algorithm::AoStar) =>
        {
            Some("cutoff: a part of the space was left out, and may hold a solution.")
        }
        Status::Cutoff => Some("cutoff: a depth limit or a beam hid a part of the space."),
        Status::Stopped(Limit::Seconds) => Some("stopped: the search may never end."),
        _ => None,
    });
    let unproved = rows().any(|row| row.report.cost.is_some() && row.optimal.is_none() && !row.report.findings.has_value()).then_some(
        "?: this is the lowest cost found, but no search without a heuristic has proved it to be the lowest.",
    );
    let mut notes = meanings.unique().chain(unproved).map(str::to_owned).collect_vec();
    if let Some(cost) =
        comparison.optimal_cost.filter(|_| rows().all(|row| row.optimal != Some(true)))
    {
        notes.push(format!("The cheapest solution costs {}.", number(cost)));
    }
    notes.extend(comparison.left_out.iter().map(|(algorithm, why)| {
        match why.strip_prefix(&format!("{algorithm} needs ")).and_then(|rest| rest.split_once(';'))
        {
            Some((key, _)) => {
                format!("{algorithm} is left out: give --{} to add it.", key.replace('_', "-"))
            }
            None => format!("{algorithm} is left out: {why}."),
        }
    }));
    notes
}
