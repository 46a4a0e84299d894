//! What a table or a field holds: lines of words, which each format wraps and escapes its own way.

use std::fmt::Display;

use itertools::{Itertools, Position};

use super::printable;

/// How strongly a line is printed. Only a terminal and LaTeX show it, so it never carries a fact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tone {
    /// Ordinary text.
    #[default]
    Plain,
    /// Bold.
    Strong,
    /// Greyed.
    Faint,
    /// Green on a terminal.
    Good,
    /// Red on a terminal.
    Bad,
}

/// One line of a cell, before it is wrapped.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// Leading parts, which text lines up with those of the other lines in the column.
    pub(super) tabs: Vec<String>,
    /// The rest. A line is wrapped between two of these, and within one only if it must be.
    pub(super) words: Vec<String>,
    pub(super) tone: Tone,
}

impl Line {
    pub(super) fn parts(&self) -> impl Iterator<Item = &str> {
        self.tabs.iter().chain(&self.words).map(String::as_str).filter(|part| !part.is_empty())
    }

    pub(super) fn text(&self) -> String {
        self.parts().join(" ")
    }
}

/// The content of a table's cell, or the value of a field.
///
/// Whatever is put in stays text: each format escapes it, and control characters are written as escapes.
/// A string converts to a cell that wraps at its spaces.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub(super) lines: Vec<Line>,
    pub(super) is_number: bool,
}

impl Cell {
    /// A number. A column of numbers is aligned to the right.
    pub fn number(number: impl Display) -> Self {
        Self { is_number: true, ..Self::label(number) }
    }

    /// A name that is kept on one line, spaces and all.
    pub fn label(label: impl Display) -> Self {
        Self::joined([label], "")
    }

    /// Items separated by commas, wrapped only between items.
    pub fn list(items: impl IntoIterator<Item = impl Display>) -> Self {
        Self::joined(items, ",")
    }

    /// States separated by arrows, wrapped only between states.
    pub fn path(states: impl IntoIterator<Item = impl Display>) -> Self {
        Self::joined(states, " →")
    }

    /// Several cells, one below the other.
    pub fn stack(cells: impl IntoIterator<Item = Self>) -> Self {
        Self { lines: cells.into_iter().flat_map(|cell| cell.lines).collect(), is_number: false }
    }

    /// Prints the whole cell in this tone.
    #[must_use]
    pub(super) fn tone(mut self, tone: Tone) -> Self {
        for line in &mut self.lines {
            line.tone = tone;
        }
        self
    }

    /// A line whose leading parts are lined up down the column, followed by text that wraps.
    pub(super) fn tabbed(tabs: &[String], text: Self) -> Self {
        let tabs = tabs.iter().map(|tab| printable(tab).into_owned()).collect();
        Self::of(Line { tabs, ..Line::default() }).followed_by(text)
    }

    /// Continues with the words of another cell, on the last line.
    pub(super) fn followed_by(mut self, more: impl Into<Self>) -> Self {
        let more = more.into();
        match self.lines.last_mut() {
            Some(last) => last.words.extend(more.lines.into_iter().flat_map(|line| line.words)),
            None => return more,
        }
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.iter().all(|line| line.parts().next().is_none())
    }

    fn of(line: Line) -> Self {
        Self { lines: vec![line], is_number: false }
    }

    fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> Self {
        let words = items.into_iter().with_position().map(|(position, item)| {
            let last = matches!(position, Position::Last | Position::Only);
            printable(&format!("{item}{}", if last { "" } else { separator })).into_owned()
        });
        let words = words.collect_vec();
        if words.is_empty() { Self::default() } else { Self::of(Line { words, ..Line::default() }) }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        // Several spaces in a row belong to a name, so they stay inside one word.
        let mut words: Vec<String> = Vec::new();
        let mut follows_space = false;
        for word in printable(text).split(' ') {
            match words.last_mut().filter(|_| follows_space || word.is_empty()) {
                Some(last) => last.extend([" ", word]),
                None => words.push(word.to_owned()),
            }
            follows_space = word.is_empty();
        }
        Self::of(Line { words, ..Line::default() })
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::from(text.as_str())
    }
}

/// `None` gives an empty cell.
impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(content: Option<T>) -> Self {
        content.map(Into::into).unwrap_or_default()
    }
}
