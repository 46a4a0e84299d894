//! Breaks a cell into lines of a given width, measured as a terminal shows them.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::cell::Line;
use super::{Cell, Tone, left_to_right};

/// The space between two columns, and between two tabs of a line.
pub(super) const GAP: usize = 2;

/// How far the later lines of a tabbed line are indented when they cannot hang under its text.
const INDENT: usize = 2;

/// Text hangs under its own start only if that leaves it this many columns.
const HANGING_ROOM: usize = 24;

/// The widths of the tabs that the cells of one column share.
#[derive(Clone, Debug, Default)]
pub(super) struct TabStops(Vec<usize>);

impl TabStops {
    pub(super) fn of<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Self {
        let mut widths = Vec::new();
        for line in cells.into_iter().flat_map(|cell| &cell.lines) {
            widths.resize(widths.len().max(line.tabs.len()), 0);
            for (widest, tab) in widths.iter_mut().zip(&line.tabs) {
                *widest = tab.width().max(*widest);
            }
        }
        Self(widths)
    }

    fn lead(&self, line: &Line) -> String {
        let used = line.tabs.iter().zip(&self.0).filter(|(_, width)| **width > 0);
        used.map(|(tab, width)| padded(&left_to_right(tab), width + GAP)).collect()
    }

    /// The least width in which no word of the cell is broken.
    pub(super) fn least_width(&self, cell: &Cell) -> usize {
        let least = |line: &Line| {
            let indent = if line.tabs.is_empty() { 0 } else { INDENT };
            let first = self.lead(line).width() + line.words.first().map_or(0, |w| w.width());
            line.words.iter().skip(1).map(|word| indent + word.width()).fold(first, usize::max)
        };
        cell.lines.iter().map(least).max().unwrap_or(0)
    }

    /// The width in which no line of the cell is wrapped.
    pub(super) fn full_width(&self, cell: &Cell) -> usize {
        let full = |line: &Line| {
            let words: usize = line.words.iter().map(|word| word.width() + 1).sum();
            self.lead(line).width() + words.saturating_sub(1)
        };
        cell.lines.iter().map(full).max().unwrap_or(0)
    }

    /// The lines of the cell, none wider than `width` unless one character is.
    pub(super) fn wrap(&self, cell: &Cell, width: usize) -> Vec<(String, Tone)> {
        let mut wrapped = Vec::new();
        for line in &cell.lines {
            let lead = self.lead(line);
            let longest = line.words.iter().map(|word| word.width()).max().unwrap_or(0);
            let hangs = lead.is_empty() || lead.width() + HANGING_ROOM.max(longest) <= width;
            let indent = if hangs { lead.width() } else { INDENT.min(width / 2) };
            let mut filler = Filler { width, indent, ..Filler::default() };
            filler.write(&lead);
            for (index, word) in line.words.iter().enumerate() {
                filler.word(word, index > 0);
            }
            filler.end_line();
            wrapped.extend(filler.lines.into_iter().map(|text| (text, line.tone)));
        }
        wrapped
    }
}

#[derive(Default)]
struct Filler {
    width: usize,
    indent: usize,
    lines: Vec<String>,
    line: String,
    used: usize,
}

impl Filler {
    fn word(&mut self, word: &str, spaced: bool) {
        if self.used > self.indent && self.used + usize::from(spaced) + word.width() > self.width {
            self.end_line();
        } else if spaced {
            self.write(" ");
        }
        self.write(word);
    }

    /// Writes text, breaking it between characters where it passes the edge.
    fn write(&mut self, text: &str) {
        if self.used + text.width() <= self.width {
            self.line.push_str(text);
            self.used += text.width();
            return;
        }
        for character in text.chars() {
            let width = character.width().unwrap_or(0);
            if self.used > self.indent && self.used + width > self.width {
                self.end_line();
            }
            self.line.push(character);
            self.used += width;
        }
    }

    fn end_line(&mut self) {
        self.lines.push(self.line.trim_end_matches(' ').to_owned());
        self.line = " ".repeat(self.indent);
        self.used = self.indent;
    }
}

/// The text with spaces after it, up to a width.
pub(super) fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}
