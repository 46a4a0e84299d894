//! Shares the width of the page among a table's columns so that the table is as short as it can be.

use unicode_width::UnicodeWidthStr;

use super::wrap::{GAP, TabStops};
use super::{Cell, Table, Tone};

/// A long table is measured on about this many of its rows.
const SAMPLE: usize = 50;

/// A column is never made narrower than this, even if the table then passes the edge.
const NARROWEST: usize = 8;

/// A cell to be filled in by hand gets this many lines at least, and twice as many at most.
const WRITING_LINES: usize = 2;

/// The width that a number needs in handwriting.
const NUMBER_ROOM: usize = 5;

/// Where the columns of a table go.
pub(super) struct Layout<'a> {
    table: &'a Table,
    stops: Vec<TabStops>,
    page: usize,
    /// The widths of the columns that stand side by side. The others are beneath their row.
    pub(super) widths: Vec<usize>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(table: &'a Table, page: usize) -> Self {
        let count = table.headers.len();
        let stops = (0..count).map(|column| TabStops::of(table.column(column))).collect();
        let mut layout = Self { table, stops, page, widths: Vec::new() };
        let least = layout.measure(TabStops::least_width);
        let full = layout.measure(TabStops::full_width);

        // Columns side by side read best, so one moves only if that saves a quarter of the lines.
        let mut best: Option<(usize, Vec<usize>)> = None;
        for beside in (count - table.movable..=count).rev() {
            layout.widths = least[..beside].to_vec();
            if layout.total() <= page {
                layout.widen(&full);
                let height = layout.sample().map(|cells| layout.height(cells)).sum();
                if best.as_ref().is_none_or(|(shortest, _)| height * 4 < shortest * 3) {
                    best = Some((height, layout.widths.clone()));
                }
            }
        }
        match best {
            Some((_, widths)) => layout.widths = widths,
            None => layout.shrink_to_fit(),
        }
        layout.make_room_to_write();
        layout
    }

    /// Shares what is left of the page among the blank columns, those for numbers getting least.
    fn make_room_to_write(&mut self) {
        let blank = (0..self.widths.len()).filter(|&column| self.table.is_blank(column));
        let (numbers, words): (Vec<_>, Vec<_>) =
            blank.partition(|&it| self.table.holds_numbers(it));
        for _ in self.total()..self.page {
            let cramped = numbers.iter().filter(|&&column| self.widths[column] < NUMBER_ROOM);
            let narrowest = cramped.chain(&words).min_by_key(|&&column| self.widths[column]);
            let Some(&column) = narrowest else { return };
            self.widths[column] += 1;
        }
    }

    /// The width of the columns that stand side by side, gaps included.
    pub(super) fn total(&self) -> usize {
        self.widths.iter().map(|width| width + GAP).sum::<usize>().saturating_sub(GAP)
    }

    /// Where the header of a moved column starts, and how much room it has.
    pub(super) fn beneath(&self) -> (usize, usize) {
        let indent = self.widths.first().map_or(0, |first| first + GAP).min(NARROWEST);
        let moved = self.table.headers.iter().skip(self.widths.len());
        (indent, moved.map(|header| header.width() + GAP).max().unwrap_or(0))
    }

    /// The lines of a cell of this column.
    pub(super) fn lines(&self, column: usize, cell: &Cell) -> Vec<(String, Tone)> {
        let width = self.widths.get(column).copied().unwrap_or_else(|| {
            let (indent, header) = self.beneath();
            self.page.saturating_sub(indent + header).max(NARROWEST)
        });
        self.stops[column].wrap(cell, width)
    }

    /// The lines that every cell of a blank column gets: the same in each row, so as not to reveal the answer.
    pub(super) fn writing_room(&self, column: usize) -> usize {
        let tallest = self.sample().map(|cells| self.lines(column, &cells[column]).len()).max();
        tallest.unwrap_or(0).clamp(WRITING_LINES, 2 * WRITING_LINES)
    }

    fn measure(&self, width_of: fn(&TabStops, &Cell) -> usize) -> Vec<usize> {
        let columns = self.table.headers.iter().zip(&self.stops).enumerate();
        let widest = columns.map(|(column, (header, stops))| {
            let cells = self.table.column(column).map(|cell| width_of(stops, cell));
            cells.fold(header.width(), usize::max)
        });
        widest.collect()
    }

    fn sample(&self) -> impl Iterator<Item = &'a [Cell]> + use<'a> {
        self.table.cell_rows().step_by(self.table.rows.len() / SAMPLE + 1)
    }

    pub(super) fn height(&self, cells: &[Cell]) -> usize {
        let mut heights = cells.iter().enumerate().map(|(i, cell)| self.lines(i, cell).len());
        heights.by_ref().take(self.widths.len()).max().unwrap_or(0) + heights.sum::<usize>()
    }

    /// Distributes the spare width, each time where it saves the most lines for what it takes.
    fn widen(&mut self, full: &[usize]) {
        let spare = self.page - self.total();
        let wanted = self.widths.iter().zip(full).map(|(least, full)| full.saturating_sub(*least));
        let wanted: Vec<usize> = wanted.collect();
        if wanted.iter().sum::<usize>() <= spare {
            self.widths.iter_mut().zip(wanted).for_each(|(width, more)| *width += more);
            return;
        }
        let costs = wanted.iter().enumerate().map(|(column, wanted)| {
            (0..=spare.min(*wanted)).map(|more| self.cost(column, more)).collect()
        });
        let mut costs: Vec<Vec<usize>> = costs.collect();
        loop {
            let spare = self.page - self.total();
            let offers = costs.iter().enumerate().flat_map(|(column, costs)| {
                let wider = costs.iter().enumerate().skip(1).take(spare);
                wider.map(move |(more, cost)| (costs[0].saturating_sub(*cost), more, column))
            });
            let best = offers
                .filter(|(saved, ..)| *saved > 0)
                .max_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)));
            let Some((_, more, column)) = best else { return };
            self.widths[column] += more;
            costs[column].drain(..more);
        }
    }

    /// Heights are squared because a row is as tall as its tallest cell.
    fn cost(&self, column: usize, more: usize) -> usize {
        let (stops, width) = (&self.stops[column], self.widths[column] + more);
        self.sample().map(|cells| stops.wrap(&cells[column], width).len().pow(2)).sum()
    }

    /// Narrows the widest columns until the table fits, which breaks their longest words.
    fn shrink_to_fit(&mut self) {
        self.widths.iter_mut().for_each(|width| *width = self.page.min(*width));
        while self.total() > self.page {
            match self.widths.iter_mut().max() {
                Some(widest) if *widest > NARROWEST => *widest -= 1,
                _ => return,
            }
        }
    }
}
