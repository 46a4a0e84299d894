//! Mazes with commas, semicolons, tabs or spaces between their cells.

use itertools::Itertools;
use search_core::ParseDecimalError;
use serde::Deserialize;

use super::drawing;
use super::lines::{FIXED_SPACES, characters, filled_lines};
use crate::cells::symbol_name;
use crate::watch::Watch;

/// The value of the key `separator`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Separator {
    None,
    Space,
    Comma,
    Semicolon,
    Tab,
}

/// How a row is divided into cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Split {
    Characters,
    /// Characters at equal distances, so that a space can be a cell too.
    Spaced {
        first: usize,
        step: usize,
    },
    Words,
    At(char),
}

impl Split {
    pub(crate) fn cells<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::Characters => Box::new(characters(row)),
            Self::Spaced { first, step } => Box::new(characters(row).skip(first).step_by(step)),
            Self::At(mark) if !row.is_empty() => Box::new(row.split(mark).map(str::trim)),
            Self::At(_) | Self::Words => Box::new(row.split_whitespace()),
        }
    }

    /// The value of `separator` that asks for this.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Characters => "none",
            Self::Spaced { .. } | Self::Words => "space",
            Self::At('\t') => "tab",
            Self::At(';') => "semicolon",
            Self::At(_) => "comma",
        }
    }
}

/// The rows of a maze, each a slice of its text.
pub(crate) struct Rows<'a> {
    pub(crate) rows: Vec<&'a str>,
    pub(crate) split: Split,
}

/// The characters that have a meaning before anything is inferred.
pub(crate) struct Known {
    pub(crate) all: String,
    pub(crate) walls: String,
    pub(crate) marks: String,
    /// Whether a key names white space, which is then never taken for a separator.
    pub(crate) names_space: bool,
    /// Whether a key names `|`, which is then never taken for the line of a table.
    pub(crate) names_bar: bool,
}

impl Known {
    pub(crate) fn has_all_of(&self, text: &str) -> bool {
        text.chars().all(|character| self.all.contains(character))
    }

    /// Whether a cell is neither blank nor a mark.
    pub(super) fn is_drawn(&self, cell: &str) -> bool {
        !cell.trim().is_empty() && !self.marks.contains(cell)
    }

    /// Whether a character is floor or terrain that can be seen.
    fn is_ground(&self, character: char) -> bool {
        !(character.is_whitespace()
            || character == '*'
            || self.walls.contains(character)
            || self.marks.contains(character))
    }
}

/// Finds out how the cells of a text are separated.
pub(crate) struct Splitter<'a> {
    pub(crate) given: Option<Separator>,
    pub(crate) known: &'a Known,
    pub(crate) watch: &'a Watch<'a>,
}

impl Splitter<'_> {
    pub(crate) fn of_text<'a>(
        &self,
        text: &'a str,
        prepare: impl Fn(&'a str) -> &'a str,
    ) -> Rows<'a> {
        // A row of a spreadsheet may hold nothing but tabs.
        let rows = if filled_lines(text).next().is_some_and(|line| line.contains('\t')) {
            drawing::rows_between(text, |line| line.contains(|it| it != ' '))
        } else {
            drawing::rows(text)
        };
        self.of_rows(rows.into_iter().map(prepare).collect())
    }

    pub(crate) fn of_rows<'a>(&self, mut rows: Vec<&'a str>) -> Rows<'a> {
        let split = match self.given {
            Some(Separator::None) => return Rows { rows, split: Split::Characters },
            Some(Separator::Space) => self.spaced(&rows).unwrap_or(Split::Words),
            Some(Separator::Comma) => Split::At(','),
            Some(Separator::Semicolon) => Split::At(';'),
            Some(Separator::Tab) => Split::At('\t'),
            None => self.inferred(&rows),
        };
        // Where every cell is written, a blank line cannot be a row.
        match split {
            Split::At('\t') => rows.retain(|row| !row.trim_matches(' ').is_empty()),
            Split::At(_) | Split::Words => rows.retain(|row| !row.trim().is_empty()),
            Split::Spaced { .. } if self.has_ground(&rows) => {
                rows.retain(|row| !row.trim().is_empty());
            }
            Split::Spaced { .. } | Split::Characters => {}
        }
        match split {
            Split::At(mark) => self.trim_empty_cells(&mut rows, mark),
            Split::Characters => self.trim_spaces(&mut rows),
            Split::Spaced { .. } | Split::Words => {}
        }
        Rows { rows, split }
    }

    /// The rows that are not blank.
    fn filled<'a>(&self, rows: &[&'a str]) -> impl Iterator<Item = &'a str> + Clone {
        let rows = rows.iter().copied().take_while(|row| self.watch.allows(row.len()));
        rows.filter(|row| !row.trim().is_empty())
    }

    fn has_ground(&self, rows: &[&str]) -> bool {
        self.filled(rows).flat_map(str::chars).any(|character| self.known.is_ground(character))
    }

    fn inferred(&self, rows: &[&str]) -> Split {
        let Some(first) = self.filled(rows).next() else { return Split::Characters };
        let separates = |&mark: &char| {
            !self.known.all.contains(mark)
                && first.trim_start_matches(' ').trim_end().contains(mark)
                && is_mostly_cells(Split::At(mark).cells(first))
                && self.filled(rows).filter(|row| row.contains(mark)).count() * 2
                    > self.filled(rows).count()
        };
        if let Some(mark) = ['\t', ';', ','].into_iter().find(separates) {
            return Split::At(mark);
        }
        self.at_spaces(rows)
            .filter(|&split| self.is_certain(rows, split))
            .unwrap_or(Split::Characters)
    }

    /// The split at spaces, if the rows look as if spaces separate their cells.
    pub(crate) fn at_spaces(&self, rows: &[&str]) -> Option<Split> {
        if self.known.names_space {
            return None;
        }
        let spaced = self.spaced(rows).filter(|&split| self.has_run(rows, split));
        spaced.or_else(|| self.are_words(rows).then_some(Split::Words))
    }

    /// Whether the spaces cannot well be floor, as they are between the pillars of a hall.
    fn is_certain(&self, rows: &[&str], split: Split) -> bool {
        if split == Split::Words || !self.known.all.contains(' ') {
            let has_number =
                |row: &str| row.split_whitespace().any(|it| it.len() > 1 && is_number(it));
            return self.filled(rows).any(|row| !self.known.has_all_of(row) || has_number(row));
        }
        let has_blank = |row: &str| split.cells(row.trim_end()).any(|it| it.trim().is_empty());
        let has_dashes = self.filled(rows).filter(|row| row.contains('-')).count() > 1;
        let is_all_written = (has_dashes || self.has_ground(rows))
            && !self.filled(rows).any(has_blank)
            && rows.iter().all(|row| row.len() < 2 || !row.trim().is_empty());
        is_all_written || self.has_border(rows, split)
    }

    /// Whether the outermost cells are all drawn, except for an entrance and an exit.
    fn has_border(&self, rows: &[&str], split: Split) -> bool {
        let width = self.filled(rows).map(|row| split.cells(row.trim_end()).count()).max();
        let (Some(width @ 3..), [top, middle @ .., bottom]) = (width, rows) else { return false };
        let ends = [top, bottom].into_iter().flat_map(|row| split.cells(row));
        let sides =
            self.filled(middle).flat_map(|row| [0, width - 1].map(|at| split.cells(row).nth(at)));
        let drawn = ends.chain(sides.flatten()).filter(|cell| self.known.is_drawn(cell)).count();
        let length = 2 * (width + self.filled(middle).count());
        length > 2 * width && drawn + (length / 6).min(2) >= length
    }

    /// The split that leaves out only spaces, if all other characters stand in equally spaced columns.
    fn spaced(&self, rows: &[&str]) -> Option<Split> {
        let is_written = |character| character != ' ' && !FIXED_SPACES.contains(character);
        let mut columns = self.filled(rows).flat_map(|row| row.chars().positions(is_written));
        let one = columns.next()?;
        let (mut indent, mut step) = (one, 0);
        for column in columns {
            (indent, step) = (indent.min(column), common_divisor(step, column.abs_diff(one)));
            if step == 1 {
                return None;
            }
        }
        // Where the floor is blank, the first columns may be blank too.
        let first = if self.has_ground(rows) { indent } else { indent.checked_rem(step)? };
        (2..=4).contains(&step).then_some(Split::Spaced { first, step })
    }

    /// Whether a wall or some ground goes on across the spaces. Single cells may be aligned by chance.
    fn has_run(&self, rows: &[&str], split: Split) -> bool {
        let least = if split == (Split::Spaced { first: 0, step: 2 }) { 2 } else { 3 };
        self.filled(rows).any(|row| {
            let mut runs =
                split.cells(row).map(|cell| self.known.is_drawn(cell)).dedup_with_count();
            runs.any(|(length, is_drawn)| is_drawn && length >= least)
        })
    }

    /// Whether the rows are numbers or single characters, and most have as many of them.
    fn are_words(&self, rows: &[&str]) -> bool {
        let words = || self.filled(rows).flat_map(str::split_whitespace);
        if !self.filled(rows).all(|row| is_mostly_cells(row.split_whitespace())) {
            return false;
        }
        let lengths = self.filled(rows).map(|row| row.split_whitespace().count()).counts();
        let is_regular =
            |(&length, &count): (&usize, &usize)| length > 1 && count * 2 >= lengths.values().sum();
        if !lengths.iter().any(is_regular) {
            return false;
        }
        if words().all(|word| word.chars().count() == 1) {
            // Where spaces are floor, many of them stand side by side.
            let is_dense = |row: &str| {
                row.trim().split("  ").count() * 2 <= row.split_whitespace().count() + 1
            };
            return self.has_ground(rows)
                && rows
                    .iter()
                    .all(|row| row.is_empty() || (row.trim().contains(' ') && is_dense(row)));
        }
        // `111  1` is a drawing with `1` for a wall.
        let digits = words().flat_map(str::chars).filter(char::is_ascii_digit);
        let is_new =
            |word: &str| is_number(word) && (word.starts_with('-') || !self.known.has_all_of(word));
        words().any(is_new) && (!digits.into_iter().all_equal() || words().any(|it| it == "inf"))
    }

    /// Removes the empty cells that a spreadsheet leaves in and around a rectangle whose floor is not blank.
    fn trim_empty_cells(&self, rows: &mut Vec<&str>, mark: char) {
        let is_padding = |character: char| character == mark || character.is_whitespace();
        let inner = || {
            let trimmed = self.filled(rows).map(|row| row.trim_matches(is_padding));
            trimmed.filter(|row| !row.is_empty())
        };
        let cells = || inner().flat_map(|row| Split::At(mark).cells(row));
        let is_ground = |cell: &str| {
            cell.chars().any(|it| !['"', '\''].contains(&it) && self.known.is_ground(it))
        };
        if inner().map(|row| row.matches(mark).count()).all_equal()
            && cells().all(|cell| !cell.is_empty())
            && cells().any(is_ground)
        {
            rows.retain_mut(|row| {
                *row = row.trim_matches(is_padding);
                !row.is_empty()
            });
        }
    }

    /// Removes the spaces around a rectangle whose floor is yet to be inferred, such as `-` or `0`.
    fn trim_spaces(&self, rows: &mut [&str]) {
        let inner = || self.filled(rows).map(str::trim);
        let is_aligned = rows.iter().map(|row| row.len() - row.trim_start().len()).all_equal();
        let has_new_floor =
            |row: &str| (is_aligned && row.contains("--")) || !self.known.has_all_of(row);
        let width = rows.iter().map(|row| row.trim().chars().count()).all_equal_value();
        if !self.known.names_space
            && width.is_ok_and(|width| width > 2)
            && self.filled(rows).any(|row| row.trim().len() < row.len())
            && inner().all(|row| !row.contains([' ', '.', '|']))
            && inner().any(has_new_floor)
        {
            for row in rows {
                *row = row.trim();
            }
        }
    }
}

pub(super) fn is_cell(text: &str) -> bool {
    symbol_name(text).chars().count() == 1 || is_number(text)
}

/// Whether at least half of the first few texts are one character or a number.
fn is_mostly_cells<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let (cells, others): (Vec<_>, Vec<_>) = texts.take(16).partition(|text| is_cell(text));
    cells.len() >= others.len()
}

fn is_number(text: &str) -> bool {
    let number = symbol_name(text).replace(',', ".").parse::<search_core::Decimal>();
    matches!(number, Ok(_) | Err(ParseDecimalError::TooPrecise(_)))
}

fn common_divisor(mut one: usize, mut other: usize) -> usize {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}
