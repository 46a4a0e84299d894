//! Aligned text for a terminal or a file.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::block::Block;
use super::layout::Layout;
use super::table::Row;
use super::wrap::{GAP, TabStops, padded};
use super::{Cell, Table, Tone, left_to_right};

/// The widths of page that are laid out; others are taken as the nearest of these.
const PAGE: std::ops::RangeInclusive<usize> = 20..=1000;

pub(super) fn render(blocks: &[Block], width: usize, colour: bool) -> String {
    let width = width.clamp(*PAGE.start(), *PAGE.end());
    let mut page = Page { text: String::new(), width, colour };
    for (index, block) in blocks.iter().enumerate() {
        if index > 0 {
            page.line("");
        }
        match block {
            Block::Heading(cell) => page.heading(cell),
            Block::Paragraph(cell) => page.paragraph(cell),
            Block::Fields(fields) => page.fields(fields),
            Block::Table(table) => page.table(table),
            Block::Verbatim(lines) => lines.iter().for_each(|line| page.line(line)),
        }
    }
    page.text
}

/// A cell after wrapping.
type Lines = Vec<(String, Tone)>;

struct Page {
    text: String,
    width: usize,
    colour: bool,
}

impl Page {
    fn line(&mut self, line: &str) {
        self.text.push_str(line.trim_end_matches(' '));
        self.text.push('\n');
    }

    fn paint(&self, text: &str, tone: Tone) -> String {
        self.styled(&left_to_right(text), tone)
    }

    fn styled(&self, text: &str, tone: Tone) -> String {
        let style = match tone {
            _ if !self.colour || text.is_empty() => return text.to_owned(),
            Tone::Plain => return text.to_owned(),
            Tone::Strong => Style::new().bold(),
            Tone::Faint => Style::new().dimmed(),
            Tone::Good => AnsiColor::Green.on_default(),
            Tone::Bad => AnsiColor::Red.on_default(),
        };
        format!("{style}{text}{style:#}")
    }

    /// A title is one phrase, so it keeps its own direction.
    fn heading(&mut self, cell: &Cell) {
        for (text, _) in TabStops::of([cell]).wrap(cell, self.width) {
            self.line(&self.styled(&text, Tone::Strong));
        }
    }

    fn paragraph(&mut self, cell: &Cell) {
        for (text, tone) in TabStops::of([cell]).wrap(cell, self.width) {
            self.line(&self.paint(&text, tone));
        }
    }

    fn fields(&mut self, fields: &[(String, Cell)]) {
        let margin = fields.iter().map(|(name, _)| name.width() + GAP).max().unwrap_or(0);
        let room = self.width.saturating_sub(margin).max(*PAGE.start());
        for (name, value) in fields {
            self.named(name, margin, &TabStops::of([value]).wrap(value, room));
        }
    }

    /// Indented lines, with their name in the margin of the first.
    fn named(&mut self, name: &str, margin: usize, lines: &[(String, Tone)]) {
        let mut lead = self.paint(name, Tone::Strong) + &padded("", margin - name.width());
        if lines.is_empty() {
            self.line(&lead);
        }
        for (text, tone) in lines {
            self.line(&(lead + &self.paint(text, *tone)));
            lead = " ".repeat(margin);
        }
    }

    fn table(&mut self, table: &Table) {
        let layout = Layout::new(table, self.width);
        let beside = layout.widths.len();
        let right = (0..beside).map(|column| table.holds_numbers(column)).collect_vec();
        let rule = layout.widths.iter().map(|width| "─".repeat(*width)).join(&" ".repeat(GAP));
        let rule = self.paint(&rule, Tone::Faint);
        let room = (0..table.headers.len()).map(|column| {
            table.is_blank(column).then(|| vec![<_>::default(); layout.writing_room(column)])
        });
        let room = room.collect_vec();
        let lines_of = |cells: &[Cell]| {
            let lines = cells.iter().zip(&room).enumerate().map(|(column, (cell, room))| {
                room.clone().unwrap_or_else(|| layout.lines(column, cell))
            });
            lines.collect_vec()
        };
        let names = usize::from(table.keeps_names_whole);
        let is_tall = |cells| lines_of(cells).iter().skip(names).any(|lines| lines.len() > 2);
        let spaced = beside < table.headers.len() || table.cell_rows().any(is_tall);

        let headers = table.headers.iter().take(beside).enumerate();
        let headers =
            headers.map(|(i, header)| layout.lines(i, &Cell::label(header).tone(Tone::Strong)));
        self.side_by_side(&headers.collect_vec(), &layout.widths, &right);
        self.line(&rule);
        let mut after_cells = false;
        for row in &table.rows {
            let cells = match row {
                Row::Cells(cells) => cells,
                Row::Section(heading) => {
                    if std::mem::take(&mut after_cells) && !table.is_exercise() {
                        self.line("");
                    }
                    self.paragraph(&heading.clone().tone(Tone::Strong));
                    continue;
                }
            };
            // A row with nothing in its first cell belongs to the one above it.
            let stands_apart = spaced && cells.first().is_some_and(|first| !first.is_empty());
            if std::mem::replace(&mut after_cells, true) && stands_apart && !table.is_exercise() {
                self.line("");
            }
            let mut lines = lines_of(cells);
            if table.keeps_names_whole && lines[0].len() > 1 {
                self.paragraph(&cells[0]);
                lines[0].clear();
            }
            self.row(table, &layout, &lines, &right);
            if table.is_exercise() {
                self.line(&rule);
            }
        }
    }

    /// The cells that stand side by side, and beneath them those that were moved, each behind its header.
    fn row(&mut self, table: &Table, layout: &Layout<'_>, cells: &[Lines], right: &[bool]) {
        let (beside, moved) = cells.split_at(layout.widths.len());
        let headers = table.headers.iter().skip(beside.len());
        let mut moved = headers.zip(moved).filter(|(_, lines)| !lines.is_empty()).peekable();
        let (indent, header_room) = layout.beneath();
        let mut margin = String::new();
        match beside {
            // A row that has only its number to show here takes no line for it.
            [first, rest @ ..]
                if moved.peek().is_some()
                    && rest.iter().all(Vec::is_empty)
                    && first.len() <= 1
                    && layout.widths[0] + GAP == indent =>
            {
                let number = first.first().map_or("", |(text, _)| text);
                margin = padded("", layout.widths[0].saturating_sub(number.width())) + number;
            }
            _ => self.side_by_side(beside, &layout.widths, right),
        }
        for (header, lines) in moved {
            let name = padded(&std::mem::take(&mut margin), indent) + header;
            self.named(&name, indent + header_room, lines);
        }
    }

    fn side_by_side(&mut self, cells: &[Lines], widths: &[usize], right: &[bool]) {
        let nothing = <_>::default();
        for index in 0..cells.iter().map(Vec::len).fold(1, usize::max) {
            let mut parts = cells.iter().zip(widths).zip(right).map(|((lines, width), right)| {
                let (text, tone) = lines.get(index).unwrap_or(&nothing);
                let fill = " ".repeat(width.saturating_sub(text.width()));
                let text = self.paint(text, *tone);
                if *right { fill + &text } else { text + &fill }
            });
            let line = parts.join(&" ".repeat(GAP));
            self.line(&line);
        }
    }
}
