//! What a sheet asks for, the room that it leaves for each answer, and the answers of the key.
//!
//! The room depends on the problem and the settings alone, and never on the run.

use itertools::Itertools;
use search_core::internal::Kind;
use search_core::{Algorithm, Decimal};
use search_spec::internal::Statement;
use search_spec::picture::{Ground, Picture};
use search_spec::{Error, Instance, Report, SearchSpec};
use search_view::internal::paper::{Blank, Part};
use serde_json::Value;

use super::conventions::remembers_states;

/// The characters of handwriting that fit on a line, and the most lines for one answer.
const LINE: usize = 64;
const MOST_LINES: usize = 10;
/// The least and the most rows of a table of steps.
const ROWS: (usize, usize) = (8, 24);
/// The share of a line for one number with its label.
const SHORT_SHARE: f64 = 0.32;

#[derive(Clone, Copy, PartialEq)]
enum Room {
    /// A number or a word.
    Short,
    /// Some states, each once.
    Path,
    /// The states in an order that may repeat them.
    Order,
    /// A column of the table of steps.
    Steps,
}

const VISITS: &str =
    "A node is visited when it is taken from OPEN and not discarded, even if it is a goal.";
const NO_PATH: &str = "If the search finds no path, write “none”.";
const FIRST_BEST: &str = "Of several equally good moves, choose the one that is searched first.";
const EXPANSIONS: &str =
    "A node is expanded when its children are generated. A goal is not expanded.";
const STEPS: &str =
    "Use one row for each visit, and row 0 for the start. You may not need every row.";

/// The label of a key's answer, the room that it needs, and what the student must know to give it.
#[rustfmt::skip]
fn describe(key: &'static str, algorithm: Algorithm) -> (&'static str, Room, &'static [&'static str]) {
    let is_game = algorithm.is_for_games();
    match key {
        "visited" if is_game || !algorithm.takes("goal_test") => ("Order of visits", Room::Order, &[]),
        "visited" => ("Order of visits", Room::Order, &[VISITS]),
        "visited_set" => ("Visited states, in any order", Room::Order, &[VISITS]),
        "best" => ("Best state", Room::Path, &[]),
        "plan" => ("Plan", Room::Order, &["Write a plan as each of its states with the action to take there, or write “none”."]),
        "expanded" => ("Order of expansions", Room::Order, &[EXPANSIONS]),
        "path" if algorithm == Algorithm::Mcts => ("Root and its most visited child", Room::Path, &[]),
        "path" if is_game => ("Line of best play, from the root", Room::Path, &[FIRST_BEST]),
        "path" => ("Path", Room::Path, &[NO_PATH]),
        "actions" if is_game => ("Moves of best play", Room::Path, &[FIRST_BEST]),
        "actions" => ("Moves of the path", Room::Path, &[NO_PATH]),
        "closest" => ("Path to the visited state of lowest h", Room::Path, &[]),
        "cost" => ("Cost", Room::Short, &[NO_PATH]),
        "length" => ("Moves", Room::Short, &[NO_PATH]),
        "status" => ("Outcome", Room::Path, &["The outcome is solved, no-solution, traversed, cutoff, stuck or stopped."]),
        "bounds" => ("Limit of each iteration", Room::Path, &[]),
        "value" => ("Value", Room::Short, &[]),
        "leaves" => ("Leaves that are read, in order", Room::Order, &[]),
        "pruned" => ("Pruned nodes, in order", Room::Order, &["List only the top node of each pruned branch, or write “none”."]),
        "open" => ("OPEN, next first", Room::Steps, &[STEPS]),
        "closed" => ("CLOSED, oldest first", Room::Steps, &[STEPS]),
        "added" => ("Added to OPEN", Room::Steps, &[STEPS]),
        "counts.popped" => ("Taken from OPEN", Room::Short, &["The number taken from OPEN includes nodes that are discarded."]),
        "counts.visited" if is_game => ("Nodes visited", Room::Short, &[]),
        "counts.visited" => ("Nodes visited", Room::Short, &[VISITS]),
        "counts.expanded" => ("Nodes expanded", Room::Short, &[EXPANSIONS]),
        "counts.generated" => ("Nodes generated", Room::Short, &["Every child counts as generated, even if it is not added. The start does not."]),
        "counts.solutions" => ("Paths found", Room::Short, &[]),
        "counts.max_open" => ("Longest OPEN", Room::Short, &[]),
        "counts.leaves" => ("Leaves read", Room::Short, &[]),
        "counts.hits" => ("Table hits", Room::Short, &[]),
        "counts.stored" => ("Table entries", Room::Short, &[]),
        "counts.iterations" => ("Iterations", Room::Short, &[]),
        other => (other, Room::Path, &[]),
    }
}

/// The size of a problem, as far as a student can see it.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    states: usize,
    /// The most states on a usual path.
    path: usize,
    /// The characters of a usual label, with its comma and space.
    label: usize,
}

impl Extent {
    pub(super) fn of(instance: &Instance, statement: &Statement) -> Self {
        let graph =
            if let Some(Picture::Network(it)) = instance.picture() { Some(it) } else { None };
        if let Some(network) = statement.tree.as_ref().or(graph) {
            let states = network.nodes().len().max(1);
            let characters: usize = network.nodes().iter().map(|it| it.label.chars().count()).sum();
            let path = if instance.is_game() { states.min(6) } else { states.min(8 + states / 8) };
            return Self { states, path, label: characters.div_ceil(states) + 2 };
        }
        if let Some(Picture::Grid(grid)) = instance.picture() {
            let cells = (0..grid.rows()).cartesian_product(0..grid.columns());
            let states =
                cells.filter_map(|it| grid.cell(it)).filter(|it| it.ground != Ground::Wall).count();
            return Self { states, path: states.min(2 * (grid.rows() + grid.columns())), label: 6 };
        }
        let label = statement.boards.first().map_or(8, |(_, label)| label.chars().count() + 2);
        Self { states: 24, path: 14, label }
    }
}

/// One answer that a search asks for.
pub(super) struct Asked {
    pub key: &'static str,
    label: &'static str,
    points: Option<Decimal>,
    room: Room,
    /// The characters that there is room for, or the rows.
    size: usize,
    pub notes: &'static [&'static str],
}

/// What `points` names, or else what such a search is usually asked for.
pub(super) fn asked(
    search: &SearchSpec,
    instance: &Instance,
    extent: Extent,
) -> Result<Vec<Asked>, Error> {
    let (algorithm, keys) = (search.algorithm(), search.in_force()?);
    let usual: &[_] = match algorithm {
        Algorithm::Mcts => &["path"],
        _ if algorithm.takes("prune_equal") => &["pruned", "path", "value"],
        _ if algorithm.is_for_games() => &["path", "value"],
        _ if !algorithm.info().has_steps => &["cost"],
        _ if algorithm.info().kind == Kind::Local => &["visited"],
        _ if algorithm.info().kind == Kind::AndOr => &["plan", "cost"],
        _ if !instance.has_goal() => &["visited"],
        _ => &["visited", "path", "cost"],
    };
    let listed = search.points().iter().map(|&(key, points)| (key, Some(points)));
    let usual = usual.iter().filter(|_| search.points().is_empty()).map(|&key| (key, None));
    let is_once = remembers_states(&keys) && !algorithm.takes("first_limit");
    let visits = match (algorithm.is_for_games(), is_once) {
        (true, _) => extent.states,
        (false, true) => extent.states + 4,
        (false, false) => extent.states * 4,
    };
    let ask = |(key, points)| {
        let (label, room, notes) = describe(key, algorithm);
        let notes = if key == "cost" && algorithm.info().kind == Kind::AndOr { &[] } else { notes };
        let size = match room {
            Room::Short => usize::MAX,
            Room::Path => extent.path * extent.label,
            Room::Order => visits * extent.label,
            Room::Steps => visits.clamp(ROWS.0, ROWS.1),
        };
        Asked { key, label, points, room, size, notes }
    };
    Ok(listed.chain(usual).map(ask).collect())
}

pub(super) fn points(points: Decimal) -> String {
    format!("{points} point{}", if points == Decimal::ONE { "" } else { "s" })
}

impl Asked {
    /// Whether its answer has an item for each visit.
    pub(super) fn grows_with_the_run(&self) -> bool {
        matches!(self.room, Room::Order | Room::Steps)
    }

    pub(super) fn needs_steps(&self) -> bool {
        self.room == Room::Steps
    }

    fn heading(&self) -> String {
        let points = self.points.map(|it| format!(" ({})", points(it)));
        format!("{}{}", self.label, points.unwrap_or_default())
    }

    /// The lines for a list, with its label on the first.
    fn lines(&self) -> usize {
        (self.heading().len() * 2 / 3 + self.size).div_ceil(LINE).clamp(1, MOST_LINES)
    }

    /// The answer in the JSON of a report.
    fn value<'a>(&self, json: &'a Value) -> &'a Value {
        let key = if self.key == "visited_set" { "visited" } else { self.key };
        key.split('.').fold(json, |table, key| &table[key])
    }

    /// Whether the answer is far longer than its room.
    pub(super) fn overflows(&self, json: &Value) -> bool {
        match self.room {
            Room::Short => false,
            Room::Steps => self.value(json).as_array().is_some_and(|it| it.len() > self.size + 1),
            _ => text(self.value(json), ", ").chars().count() > self.lines() * LINE * 5 / 4,
        }
    }
}

/// The room for the answers.
pub(super) fn blanks(asked: &[Asked]) -> Vec<Part> {
    let mut rows: Vec<Vec<Blank>> = Vec::new();
    // Whether the last row may give up room for a number.
    let mut is_roomy = false;
    for answer in asked.iter().filter(|it| !it.needs_steps()) {
        let label = answer.heading() + ":";
        let is_short = answer.room == Room::Short;
        let width = if label.len() > 22 { 1.5 * SHORT_SHARE } else { SHORT_SHARE };
        match rows.last_mut() {
            Some(row) if is_short && row.iter().map(|it| it.share).sum::<f64>() + width <= 1.0 => {
                row.push(Blank { label, share: width });
            }
            Some(row) if is_short && is_roomy && label.len() <= 22 => {
                row[0].share -= width;
                row.push(Blank { label, share: width });
            }
            _ if is_short => rows.push(vec![Blank { label, share: width }]),
            _ => {
                let labels = [label].into_iter().chain(std::iter::repeat(String::new()));
                rows.extend(
                    labels.take(answer.lines()).map(|label| vec![Blank { label, share: 1.0 }]),
                );
            }
        }
        is_roomy = !is_short
            && answer.heading().len() * 2 / 3 + answer.size + LINE / 3 <= answer.lines() * LINE;
    }
    let columns = asked.iter().filter(|it| it.needs_steps()).collect_vec();
    let steps = columns.first().map_or(0, |it| it.size + 1);
    let empty = (0..steps).map(|step| (step.to_string(), vec![String::new(); columns.len()]));
    table(&columns, empty).into_iter().chain(rows.into_iter().map(Part::Blanks)).collect()
}

/// The answers. `json` is the report as it is printed.
pub(super) fn filled(asked: &[Asked], report: &Report, json: &Value) -> Vec<Part> {
    let (columns, others): (Vec<_>, Vec<_>) = asked.iter().partition(|it| it.needs_steps());
    let answers = others.iter().map(|answer| {
        let text = match (answer.key, report.cost, report.value) {
            ("cost", Some(number), _) | ("value", _, Some(number)) => number.to_string(),
            ("value", ..) if !report.tuple.is_empty() => {
                format!("({})", report.tuple.iter().join(","))
            }
            ("visited_set", ..) => {
                report.trace.iter().flat_map(|it| &it.visited).unique().join(", ")
            }
            ("path" | "closest", ..) => text(answer.value(json), " → "),
            _ => text(answer.value(json), ", "),
        };
        Part::Labelled(answer.heading() + ":", text)
    });
    // OPEN and CLOSED also have an item for the start of each iteration.
    let iterations = report.trace.iter().flat_map(|trace| {
        let steps = |it| trace.steps_of(it).iter().map(|step| step.number);
        trace.iterations.iter().flat_map(move |it| [0].into_iter().chain(steps(it)))
    });
    let rows = iterations.enumerate().map(|(moment, step)| {
        let cell = |column: &&Asked| match (column.key, step) {
            ("added", 0) => "–".to_owned(),
            ("added", _) => text(&column.value(json)[step - 1], ", "),
            _ => text(&column.value(json)[moment], ", "),
        };
        (step.to_string(), columns.iter().map(cell).collect())
    });
    table(&columns, rows).into_iter().chain(answers).collect()
}

fn table(columns: &[&Asked], rows: impl Iterator<Item = (String, Vec<String>)>) -> Vec<Part> {
    if columns.is_empty() {
        return Vec::new();
    }
    let header = ("Step".to_owned(), columns.iter().map(|it| it.heading()).collect());
    let row = |(index, (first, rest)): (usize, (String, Vec<String>))| Part::Row {
        cells: [first].into_iter().chain(rest).collect(),
        is_header: index == 0,
    };
    [header].into_iter().chain(rows).enumerate().map(row).chain([Part::Gap]).collect()
}

/// A value of a report as a person writes it.
fn text(value: &Value, separator: &str) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if !items.is_empty() => {
            items.iter().map(|it| text(it, ": ")).join(separator)
        }
        Value::Array(_) | Value::Null => "none".to_owned(),
        other => other.to_string(),
    }
}
