//! What `audit` prints.

use search_core::Number;
use search_spec::Audit;

use super::stopped;
use crate::text::words::{counted, number};
use crate::text::{Cell, Document, Table, Tone};

/// Whether the heuristic is admissible and consistent, and the worst `most` faults of each kind.
pub fn audit(audit: &Audit, most: usize) -> Document {
    let (too_high, too_steep) = (&audit.overestimates, &audit.inconsistencies);
    let at_least = if audit.stopped.is_some() { "at least " } else { "" };
    let mut page = Document::new();
    if let Some(limit) = audit.stopped {
        page.field("status", stopped(limit, "only part of the space was searched"));
    }
    page.field("states", format!("{at_least}{}", audit.states));
    let states = counted(too_high.len(), "state");
    page.field(
        "admissible",
        verdict(
            audit.admissible,
            "h is never above the true cost of reaching a goal",
            &format!("h is above the true cost of reaching a goal in {at_least}{states}"),
        ),
    );
    let moves = counted(too_steep.len(), "move");
    page.field(
        "consistent",
        verdict(
            audit.consistent,
            "h never falls by more than a move costs",
            &format!("h falls by more than the move costs on {at_least}{moves}"),
        ),
    );

    if !too_high.is_empty() {
        let mut table = Table::new(["state", "h", "true cost"]);
        for fault in too_high.iter().take(most) {
            let numbers = [fault.h, fault.true_cost].map(number).map(Cell::number);
            table.row([Cell::label(&fault.state)].into_iter().chain(numbers));
        }
        page.heading(heading("h is too high", too_high.len(), most)).table(table);
    }
    if !too_steep.is_empty() {
        let mut table = Table::new(["from", "to", "h before", "h after", "cost"]);
        for fault in too_steep.iter().take(most) {
            let numbers = [fault.h_from, fault.h_to, fault.cost].map(number).map(Cell::number);
            table.row([&fault.from, &fault.to].map(Cell::label).into_iter().chain(numbers));
        }
        page.heading(heading("h falls too fast", too_steep.len(), most)).table(table);
    }
    let meaning = match (audit.admissible, audit.consistent) {
        (Some(true), Some(true)) => "A* finds a cheapest path, and never has to reopen a state.",
        (Some(true), Some(false)) => {
            "A* finds a cheapest path if it reopens CLOSED states, as it does by default \
             (on_cheaper = \"reopen\"). If it never reopens one, it may miss that path."
        }
        (Some(false), Some(true)) => {
            "A* may miss the cheapest path. Every move passes, but h is not 0 at every goal."
        }
        (Some(false), _) => "A* may miss the cheapest path.",
        _ => return page,
    };
    page.paragraph(meaning);
    page
}

/// For the first `most` states, the values that h may have there.
pub fn audit_ranges(audit: &Audit, most: usize) -> Document {
    let range = |[low, high]: [Number; 2]| match (number(low), number(high)) {
        _ if low > high => Cell::from("no value").tone(Tone::Bad),
        (low, high) if low == high => Cell::label(low),
        (low, high) => Cell::label(format!("{low} to {high}")),
    };
    let mut table = Table::new(["state", "h", "admissible", "consistent"]);
    for it in audit.ranges.iter().take(most) {
        let (state, h) = (Cell::label(&it.state), Cell::number(number(it.h)));
        table.row([state, h, range(it.admissible), range(it.consistent)]);
    }
    let mut page = Document::new();
    if !audit.ranges.is_empty() {
        page.heading("The values that h may have in one state, if the others stay").table(table);
    }
    page
}

fn verdict(holds: Option<bool>, yes: &str, no: &str) -> Cell {
    match holds {
        Some(true) => Cell::from(format!("yes: {yes}")).tone(Tone::Good),
        Some(false) => Cell::from(format!("no: {no}")).tone(Tone::Bad),
        None => "not known".into(),
    }
}

fn heading(fault: &str, all: usize, most: usize) -> String {
    match all {
        _ if all > most => format!("Where {fault}: the worst {most} of {all}"),
        1 => format!("Where {fault}"),
        _ => format!("Where {fault}, the worst first"),
    }
}
