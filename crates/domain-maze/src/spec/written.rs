//! Reads a maze that is written in characters or numbers.

use search_spec::{Context, Error};

use super::inference::reading::Reading;
use super::inference::{ends, infer};
use super::keys::{Filler, GridRow, Keys, Marker, refuse};
use super::layout::{Layout, markers};
use super::picture::Notation;
use super::text::{Origin, Text};
use super::{Loading, named, warnings};
use crate::cells::Cells;
use crate::formats::separated::{Split, Splitter};
use crate::formats::{header, pacman};
use crate::legend::{self, End, Fault, GOAL, Legend, START};
use crate::{Diagonals, Position, Tile};

/// A line's slice of the text, and its end among the cells.
const BYTES_PER_LINE: usize = 24;

pub(super) fn text(
    text: &Text,
    is_pacman: bool,
    loading: &mut Loading<'_>,
) -> Result<Layout, Error> {
    let Loading { keys, watch, .. } = *loading;
    let line_count = text.as_str().matches('\n').count();
    loading.context.check_memory(line_count * BYTES_PER_LINE + text.as_str().len())?;
    let known = named::characters(keys);
    let splitter = Splitter { given: keys.separator, known: &known, watch };
    let rows = header::rows_below(text.as_str(), keys.skip_lines, &splitter, &mut loading.notes);
    read(&Origin::Text(text, rows.map_err(|error| text.place(error))?), is_pacman, loading)
}

pub(super) fn matrix(
    rows: &[GridRow],
    is_pacman: bool,
    loading: &mut Loading<'_>,
) -> Result<Layout, Error> {
    refuse(&loading.keys.about_text(), "`grid` is a list of cells, and not a text")?;
    read(&Origin::Matrix(rows), is_pacman, loading)
}

fn read(origin: &Origin<'_>, is_pacman: bool, loading: &mut Loading<'_>) -> Result<Layout, Error> {
    let Loading { keys, watch, .. } = *loading;
    let place = |fault| origin.place_fault(fault);
    let cells = Cells::read((0..origin.rows()).map(|row| origin.cells(row)), watch);
    let cells = cells.map_err(|error| origin.place(error))?;
    let is_drawn = matches!(origin, Origin::Text(_, rows) if rows.split == Split::Characters);

    let [start, goal] = markers(keys)?;
    let mut legend = named::legend(keys, (!is_drawn).then_some(&cells), loading.context)?;
    let mut marks =
        [named::marks(START, &start, &goal, &legend), named::marks(GOAL, &goal, &start, &legend)];
    if is_pacman && cells.find(&[pacman::PACMAN]).next().is_some() {
        as_pacman(&cells, [&start, &goal], &mut marks, &mut legend, &mut loading.notes)
            .map_err(place)?;
    }
    for (end, marker, index) in [(START, &start, 0), (GOAL, &goal, 1)] {
        if !matches!(marker, Marker::Mark(_))
            && cells.find(&marks[index]).next().is_none()
            && let Some(mark) = ends::other_mark(&cells, end, &legend)
            && !marks[1 - index].contains(&mark)
        {
            marks[index] = vec![mark];
            loading.notes.extend(matches!(marker, Marker::Unset).then(|| mark_note(end, mark)));
        }
    }
    let mut starts = located(&cells, &start, &marks[0]);
    let mut goals = located(&cells, &goal, &marks[1]);

    for mark in marks.concat() {
        legend.entry(mark.to_string()).or_insert(Tile::Floor);
    }
    let mut reading = Reading {
        cells: &cells,
        keys,
        settled: legend.keys().cloned().collect(),
        legend: named::with_defaults(legend, keys),
        marks: marks.concat(),
        ends: starts.iter().chain(&goals).flatten().copied().collect(),
        is_drawn,
        notes: &mut loading.notes,
        context: loading.context,
    };
    infer(&mut reading).map_err(place)?;
    let meanings = legend::meanings(&cells, &reading.legend).map_err(place)?;
    let filler = match keys.short_rows {
        Some(Filler::Wall) => Tile::Wall,
        Some(Filler::Floor) | None => Tile::Floor,
    };
    loading.check_size(cells.rows(), cells.columns, cells.bytes())?;
    let tiles = legend::tiles(&cells, &meanings, filler, watch);
    let tiles = tiles.map_err(|error| origin.place(error))?;
    if !watch.has_stopped() {
        warn_of_blanks(&cells, keys, is_drawn, loading.context);
    }

    ends::fill_from_gaps(&tiles, [(START, &mut starts), (GOAL, &mut goals)], &mut loading.notes);
    let starts = chosen(&cells, START, &start, starts, &marks[0]).map_err(place)?;
    let goals = chosen(&cells, GOAL, &goal, goals, &marks[1]).map_err(place)?;
    let notation = Notation::Written(cells, marks);
    Ok(Layout { tiles, starts, goals, diagonals: Diagonals::Never, notation })
}

/// The cells of the start or of the goals, unless their mark is nowhere.
fn located(cells: &Cells, marker: &Marker, marks: &[char]) -> Option<Vec<Position>> {
    match marker {
        Marker::Positions(positions) => Some(positions.clone()),
        Marker::Unset | Marker::Mark(_) => {
            Some(cells.find(marks).collect::<Vec<_>>()).filter(|found| !found.is_empty())
        }
    }
}

/// The starts or the goals. Unless their key is set, only one cell may have a mark.
fn chosen(
    cells: &Cells,
    end: End,
    marker: &Marker,
    found: Option<Vec<Position>>,
    marks: &[char],
) -> Result<Vec<Position>, Fault> {
    match (marker, found) {
        (Marker::Positions(_), Some(found)) => Ok(found),
        (Marker::Unset, Some(found)) if found.len() == 1 => Ok(found),
        (Marker::Mark(_), Some(found)) if end.key == GOAL.key || found.len() > 1 => Ok(found),
        _ => Ok(vec![legend::only(cells, end, marks)?]),
    }
}

fn mark_note(End { key, .. }: End, mark: char) -> String {
    format!("`{mark}` is read as the {key}; set `{key}` to confirm or change that")
}

/// Gives the characters the meanings that they have in a Pacman layout, unless the keys name them.
fn as_pacman(
    cells: &Cells,
    [start, goal]: [&Marker; 2],
    marks: &mut [Vec<char>; 2],
    legend: &mut Legend,
    notes: &mut Vec<String>,
) -> Result<(), Fault> {
    if !matches!(start, Marker::Mark(_)) {
        marks[0] = vec![pacman::PACMAN];
    }
    if matches!(goal, Marker::Unset) {
        pacman::check_one_dot(cells)?;
        marks[1] = vec![pacman::FOOD];
        if cells.find(&pacman::GHOSTS).next().is_some() {
            notes.push(
                "the ghosts are read as floor, and the dot as the goal; set `goal` to confirm or \
                 change that"
                    .to_owned(),
            );
        }
    }
    for other in pacman::GHOSTS.into_iter().chain([pacman::CAPSULE, pacman::PACMAN]) {
        legend.entry(other.to_string()).or_insert(Tile::Floor);
    }
    Ok(())
}

fn warn_of_blanks(cells: &Cells, keys: &Keys, is_drawn: bool, context: &mut Context) {
    let spacing = warnings::spacing(cells, keys).filter(|_| is_drawn);
    for warning in warnings::short_row(cells, keys).into_iter().chain(spacing) {
        context.warn(warning);
    }
}
