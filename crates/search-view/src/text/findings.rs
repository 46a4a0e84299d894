//! What local, AND-OR and online search found, in a summary.

use itertools::Itertools;
use search_core::{Number, Success};
use search_spec::{Report, Trace};

use super::words::{number, rounded, shortened};
use super::{Cell, Document, Table};

/// A summary lists at most this many items of what may be a whole state space. JSON has all.
const MOST_ITEMS: usize = 100;

/// The fields that come before the path.
pub(super) fn add_result(page: &mut Document, report: &Report, most: usize) {
    let found = &report.findings;
    if let Some((best, _)) = found.best() {
        page.field("best", Cell::label(best));
    }
    if let Some(cost) = found.plan_cost() {
        let pairs = found.plan().map(|(state, action)| format!("{state}: {action}"));
        let plan = shortened(pairs, found.plan().len(), most);
        page.field("plan", if plan.is_empty() { "nothing to do".into() } else { Cell::list(plan) });
        page.field("cost", number(cost));
    }
}

/// The fields and tables that come after the counts.
pub(super) fn add_details(page: &mut Document, report: &Report, most: usize) {
    let (found, most) = (&report.findings, most.min(MOST_ITEMS));
    let labels =
        |labels: &[&String]| shortened(labels.iter().copied().cloned(), labels.len(), most);
    if let Some(estimates) = found.estimates().filter(|estimates| estimates.len() > 0) {
        let entry =
            |(state, estimate): (&String, Number)| format!("{state} = {}", number(estimate));
        page.field(
            "estimates",
            Cell::list(shortened(estimates.clone().map(entry), estimates.len(), most)),
        );
    }
    if let Some(success) = found.success() {
        add_success(page, success);
    }
    let mut add_table = |table: Table, row: &str, length: usize| {
        page.table(table);
        if length > most {
            page.paragraph(format!("The table ends at {row} {most} of {length}."));
        }
    };
    if found.success().is_some() && found.optima().len() > 0 {
        let mut table = Table::new(["optimum", "value", "starts"]);
        for optimum in found.optima().take(most) {
            let value = Cell::number(number(optimum.value));
            table.row([Cell::label(optimum.state), value, Cell::list(labels(&optimum.starts))]);
        }
        add_table(table, "optimum", found.optima().len());
    }
    if found.trials().len() > 1 {
        let mut table = Table::new(["trial", "cost", "path"]);
        for (trial, walk) in (1..).zip(found.trials().take(most)) {
            table.row([
                Cell::number(trial),
                Cell::number(number(walk.cost)),
                Cell::path(labels(&walk.path)),
            ]);
        }
        add_table(table, "trial", found.trials().len());
    }
}

fn add_success(page: &mut Document, success: &Success) {
    let percent = (success.rate * 1e4).round() / 100.0;
    page.field("success", format!("{percent}% of {} trials", success.trials));
    let means = [
        (success.moves_won, "moves when it won"),
        (success.moves_lost, "moves when it lost"),
        (Some(success.climbs).filter(|&climbs| climbs > 1.0), "climbs"),
    ];
    let mean = |(mean, what): (Option<f64>, &str)| {
        Some(format!("{} {what}", rounded((mean? * 100.0).round() / 100.0)))
    };
    page.field("on average", Cell::list(means.into_iter().filter_map(mean)));
}

/// The lists that cover the whole run of a local search.
pub(super) fn add_orders(page: &mut Document, trace: &Trace, visits: usize, most: usize) {
    let notes = &trace.notes;
    if !notes.values.is_empty() {
        page.field(
            "values",
            Cell::list(shortened(notes.values.iter().copied().map(number), visits, most)),
        );
    }
    if !notes.beams.is_empty() {
        let beam = |beam: &Vec<String>| {
            format!("[{}]", shortened(beam.iter().cloned(), beam.len(), most).join(", "))
        };
        let is_whole =
            notes.beams.len() <= most && notes.beams.iter().map(Vec::len).sum::<usize>() >= visits;
        let beams =
            notes.beams.iter().take(most).map(beam).chain((!is_whole).then(|| "…".to_owned()));
        page.field("beams", Cell::list(beams.collect_vec()));
    }
}
