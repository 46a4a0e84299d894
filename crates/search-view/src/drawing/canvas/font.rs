//! Measuring text, so that boxes fit it.

use std::sync::LazyLock;

use ttf_parser::Face;
use unicode_width::UnicodeWidthChar;

use super::style::{Colour, INK};
use crate::text::printable;

/// Text is measured in the first of these. Verdana has nearly the same widths, and the rest are narrower.
pub(crate) const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";

static REGULAR: LazyLock<Option<Face>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).ok());
static BOLD: LazyLock<Option<Face>> = LazyLock::new(|| Face::parse(dejavu::sans::bold(), 0).ok());

#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    pub size: f64,
    pub bold: bool,
    pub colour: Colour,
}

impl Font {
    pub(crate) const fn new(size: f64) -> Self {
        Self { size, bold: false, colour: INK }
    }

    pub(crate) const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(crate) const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(crate) fn line_height(self) -> f64 {
        self.size * 1.25
    }

    pub(crate) fn width(self, text: &str) -> f64 {
        printable(text).chars().map(|character| self.advance(character)).sum()
    }

    /// A character that the font lacks is given a square, or most of one if it is narrow.
    fn advance(self, character: char) -> f64 {
        let face = if self.bold { &BOLD } else { &REGULAR };
        let measured = face.as_ref().and_then(|face| {
            let advance = face.glyph_hor_advance(face.glyph_index(character)?)?;
            Some(f64::from(advance) / f64::from(face.units_per_em()))
        });
        let guessed = if character.width() == Some(2) { 1.05 } else { 0.75 };
        self.size * measured.unwrap_or(guessed)
    }

    /// Breaks `text` into lines no wider than `width`, at spaces where there are any.
    /// What does not fit in `most_lines` becomes an ellipsis.
    pub(crate) fn wrap(self, text: &str, width: f64, most_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let (mut line, mut used) = (String::new(), 0.0);
        for character in printable(text).chars() {
            let advance = self.advance(character);
            if !line.is_empty() && used + advance > width {
                if lines.len() + 1 >= most_lines {
                    line.pop();
                    line.push('…');
                    break;
                }
                let end = line.rfind(' ').filter(|_| character != ' ');
                let rest = line.split_off(end.map_or(line.len(), |space| space + 1));
                // The break stands for one space. Any others stay, because they may be part of a name.
                lines.push(
                    line.strip_suffix(' ').filter(|_| end.is_some()).unwrap_or(&line).to_owned(),
                );
                (used, line) = (self.width(&rest), rest);
                if character == ' ' {
                    continue;
                }
            }
            line.push(character);
            used += advance;
        }
        lines.push(line);
        lines
    }

    /// `text` on one line no wider than `width`.
    pub(crate) fn shorten(self, text: &str, width: f64) -> String {
        self.wrap(text, width, 1).concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_breaks_at_spaces_and_keeps_every_word() {
        let font = Font::new(14.0);
        let lines = font.wrap("farmer wolf goat cabbage", font.width("goat cabbage") + 1.0, 9);
        assert_eq!(lines, ["farmer wolf", "goat cabbage"]);
    }

    #[test]
    fn text_with_no_spaces_is_broken_anywhere_and_ends_in_an_ellipsis() {
        let font = Font::new(10.0);
        assert_eq!(font.wrap("一二三四五六七八", 32.0, 2), ["一二三", "四五…"]);
    }
}
