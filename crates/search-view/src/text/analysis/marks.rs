//! What `check --answers` prints.

use itertools::Itertools;
use search_spec::{Mark, Marks, Match, Parting};

use super::explanation::{changes, either, meanings};
use super::stopped;
use crate::text::{Cell, Document, Table, Tone};

const RIGHT: &str = "right";
const OTHERWISE: &str = "other convention";
const WRONG: &str = "wrong";
const UNREADABLE: &str = "unreadable";

/// A row for each student, for reading: the mark, and the reason or the convention.
pub fn marks(all: &Marks) -> Document {
    let mut table = Table::new(["student", "mark", "remarks"]);
    for mark in &all.marks {
        let tone = match verdict(mark) {
            RIGHT => Tone::Good,
            OTHERWISE => Tone::Plain,
            _ => Tone::Bad,
        };
        let remarks = Cell::stack(remarks(mark).into_iter().map(Cell::from));
        table.row([student(mark), Cell::label(verdict(mark)).tone(tone), remarks]);
    }
    let mut page = Document::new();
    page.table(table);
    page.append(meanings(all.marks.iter().filter_map(|mark| mark.matches.first())));
    page.append(marks_ending(all));
    page
}

/// How many rows got each mark.
pub fn marks_ending(all: &Marks) -> Document {
    let mut page = Document::new();
    if let Some(limit) = all.stopped {
        page.paragraph(stopped(limit, "the rows after these are not marked"));
    }
    let counts = all.marks.iter().map(verdict).counts();
    let count = |verdict| counts.get(verdict).copied().unwrap_or(0);
    let [right, otherwise, wrong, unreadable] = [RIGHT, OTHERWISE, WRONG, UNREADABLE].map(count);
    let kinds = format!(
        "{right} right, {otherwise} right under another convention, {wrong} wrong, {unreadable} unreadable"
    );
    let sum = format!("{right} passed, {} failed", all.marks.len() - right);
    page.paragraph(Cell::stack([kinds.into(), sum.into()]));
    page
}

/// The same for a spreadsheet: one table, with a column for each fact.
pub fn marks_sheet(all: &Marks) -> Document {
    let mut table = Table::new(MARK_FACTS);
    for mark in &all.marks {
        table.row(mark_facts(mark));
    }
    let mut page = Document::new();
    page.table(table);
    page
}

/// The headers of [`mark_facts`].
pub const MARK_FACTS: [&str; 9] =
    ["student", "passed", "key", "step", "given", "expected", "matches", "mark", "why"];

/// A mark as a row of a spreadsheet.
pub fn mark_facts(mark: &Mark) -> [Cell; 9] {
    let parting = mark.parting.as_ref();
    // An answer with no step is a single value, such as a cost.
    let is_value = parting.is_some_and(|it| it.step.is_none());
    let label = |text: Option<&String>| {
        text.map(|text| if is_value { Cell::number(text) } else { Cell::label(text) }).into()
    };
    let matches = mark.matches.iter().filter(|_| !mark.passed).map(convention);
    let why = [error_text(mark), parting.map(|it| it.why.clone()), other_algorithms(mark)];
    [
        Cell::label(&mark.student),
        Cell::label(mark.passed),
        parting.map(|it| it.key).into(),
        parting.and_then(|it| it.step).map(Cell::number).into(),
        label(parting.and_then(|it| it.given.as_ref())),
        label(parting.and_then(|it| it.expected.as_ref())),
        Cell::stack(matches.map(Cell::label)),
        verdict(mark).into(),
        Cell::stack(why.into_iter().flatten().map(Cell::label)),
    ]
}

/// Why an answer is wrong, in one line for its student.
pub fn feedback(mark: &Mark) -> String {
    let why = mark.parting.as_ref().map(|Parting { step, why, key, .. }| match step {
        Some(step) if *key != "path" => format!("at step {step}, {why}"),
        _ => why.clone(),
    });
    let otherwise = mark.matches.first().map(|it| format!("it is right with {}", convention(it)));
    [error_text(mark), why, otherwise, other_algorithms(mark)].into_iter().flatten().join("; ")
}

/// The student's name, or else the line of the row.
pub fn student(mark: &Mark) -> Cell {
    match mark.student.as_str() {
        "" => Cell::label(format!("(line {})", mark.line)),
        name => Cell::label(name),
    }
}

/// The mark in a word or two.
pub fn verdict(mark: &Mark) -> &'static str {
    match mark {
        Mark { passed: true, .. } => RIGHT,
        Mark { error: Some(_), .. } => UNREADABLE,
        _ if mark.matches.is_empty() => WRONG,
        _ => OTHERWISE,
    }
}

fn remarks(mark: &Mark) -> Vec<String> {
    let from = |Parting { key, step, why, .. }: &Parting| match step {
        Some(step) => format!("{key}, from step {step}: {why}"),
        None => format!("{key}: {why}"),
    };
    let remark = match (mark.matches.first(), &mark.parting) {
        (Some(first), Some(_)) => Some(format!("right with {}", convention(first))),
        (_, parting) => parting.as_ref().map(from),
    };
    [error_text(mark), remark, other_algorithms(mark)].into_iter().flatten().collect()
}

fn error_text(mark: &Mark) -> Option<String> {
    let error = mark.error.as_ref()?;
    let words = [error.message()].into_iter().chain(error.advice().iter().map(String::as_str));
    Some(format!("line {}: {}", mark.line, words.format("; ")))
}

fn other_algorithms(mark: &Mark) -> Option<String> {
    let others = &mark.other_algorithms;
    (!others.is_empty()).then(|| format!("this is what {} gives", either(others)))
}

/// The keys that a search changes, and the presets that do the same.
pub fn convention(search: &Match) -> String {
    let keys = changes(search).join(", ");
    if search.presets.is_empty() {
        keys
    } else {
        format!("{keys} (as in {})", search.presets.join(", "))
    }
}
