//! A cell as text that TeX can break into lines of a given width.
//!
//! TeX breaks a line only between words. A word that may be too wide gets places to break inside it.

use itertools::Itertools;

use super::characters::{CODE_WIDTH, escaped, width};
use crate::text::cell::Line;
use crate::text::{Cell, Tone};

/// TeX reads a line at a time into a buffer of fixed size, so a paragraph is cut into lines.
const SOURCE_LINE: usize = 500;

/// A word is broken after one of these, if that is enough.
const JOINTS: [char; 5] = ['/', ' ', ',', '|', ';'];

/// The source of what stands between two parts of a line, and its width.
type Gap = (&'static str, usize);

const AFTER_TAB: Gap = (r"\quad ", 103);
const AFTER_WORD: Gap = (" ", 50);
const INSIDE_WORD: Gap = (r"\wrap ", 0);

/// The least width in which no word of the cell is broken.
pub(super) fn least_width(cell: &Cell) -> usize {
    let widths = cell.lines.iter().flat_map(|line| {
        // If a font is missing, any character outside ASCII may be printed as its code.
        let code = |word: &str| if word.is_ascii() { 0 } else { CODE_WIDTH };
        line.parts().map(move |word| width(word, is_bold(line)).max(code(word)))
    });
    widths.max().unwrap_or(0)
}

/// The whole cell, for a place where it may continue on the next page.
pub(super) fn flowing(cell: &Cell, room: usize) -> String {
    pieces(cell, room, usize::MAX).into_iter().map(|(source, _)| source).collect()
}

/// The cell in pieces of about `tallest` lines at most, each with its estimated number of lines.
pub(super) fn pieces(cell: &Cell, room: usize, tallest: usize) -> Vec<(String, usize)> {
    let mut pieces = Vec::new();
    let (mut lines, mut height) = (Vec::new(), 0);
    for line in &cell.lines {
        let (mut source, mut source_line, mut used) = (String::new(), 0, 0);
        for (index, ((mut gap, gap_width), part)) in parts(line, room).into_iter().enumerate() {
            let part_width = width(part, is_bold(line));
            used += gap_width + part_width;
            if index == 0 || used > room {
                if height >= tallest {
                    lines.extend((index > 0).then(|| toned(&source, line.tone)));
                    pieces.push((lines.drain(..).join("\\newline\n"), height));
                    (source, source_line, height) = (String::new(), 0, 0);
                }
                (used, height) = (part_width, height + 1);
            }
            if source.is_empty() {
                gap = "";
            }
            source += gap;
            if source.len() > source_line + SOURCE_LINE {
                source += "%\n";
                source_line = source.len();
            }
            source += &escaped(part);
        }
        if !source.is_empty() {
            lines.push(toned(&source, line.tone));
        }
    }
    if !lines.is_empty() {
        pieces.push((lines.join("\\newline\n"), height));
    }
    pieces
}

/// The parts of a line that are never broken, each with the gap before it.
fn parts(line: &Line, room: usize) -> Vec<(Gap, &str)> {
    let fits = |text: &str| width(text, is_bold(line)) <= room;
    let tabs = line.tabs.iter().filter(|tab| !tab.is_empty()).count();
    let mut parts = Vec::new();
    for (index, word) in line.parts().enumerate() {
        let mut gap = if index <= tabs { AFTER_TAB } else { AFTER_WORD };
        let is_whole = fits(word);
        for joint in word.split_inclusive(|it| !is_whole && JOINTS.contains(&it)) {
            let is_whole = fits(joint);
            for part in joint.split_inclusive(|_| !is_whole) {
                parts.push((std::mem::replace(&mut gap, INSIDE_WORD), part));
            }
        }
    }
    parts
}

fn is_bold(line: &Line) -> bool {
    matches!(line.tone, Tone::Strong | Tone::Good | Tone::Bad)
}

fn toned(text: &str, tone: Tone) -> String {
    match tone {
        Tone::Plain => text.to_owned(),
        Tone::Faint => format!("\\faint{{{text}}}"),
        Tone::Strong | Tone::Good | Tone::Bad => format!("\\textbf{{{text}}}"),
    }
}
