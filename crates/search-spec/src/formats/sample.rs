//! The beginning of a data file, and the shapes that the table of formats looks for in it.

use std::path::Path;

use itertools::Itertools;

use crate::input::suggest::normalized_name;
use crate::input::value::{Kind, Value};

/// How much of a file is looked at.
pub(crate) const SAMPLE_BYTES: usize = 64 << 10;

/// The usual names of the two ends of an edge.
const EDGE_ENDS: &[[&str; 2]] = &[
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["origin", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["start", "end"],
    ["u", "v"],
    ["node1", "node2"],
    ["parent", "child"],
];

/// How the key `start` is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Start {
    /// As a row and a column.
    Cell,
    Name,
}

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    /// In lower case.
    pub(super) extension: String,
    /// The first whole lines that are not empty, in lower case.
    lines: Vec<String>,
    /// The fields of those lines that are not comments.
    rows: Vec<Vec<String>>,
    is_whole: bool,
    pub(super) start: Option<Start>,
}

impl Sample {
    /// `text` is the whole file, or more than [`SAMPLE_BYTES`] of it.
    pub(crate) fn new(path: impl AsRef<Path>, text: &str) -> Self {
        let is_whole = text.len() <= SAMPLE_BYTES;
        let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let mut lines = text.split(['\n', '\r']).map(str::trim).collect_vec();
        lines.pop_if(|_| !is_whole);
        lines.retain(|line| !line.is_empty());
        let rows = lines.iter().filter(|line| !is_comment(line)).map(|line| fields(line));
        Self {
            extension: path
                .as_ref()
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase(),
            rows: rows.filter(|row| !row.is_empty()).collect(),
            lines: lines.into_iter().map(str::to_lowercase).collect(),
            is_whole,
            start: None,
        }
    }

    /// Takes into account how `[problem]` gives the start.
    pub(crate) fn note_keys(&mut self, problem: &Value) {
        self.start = problem.get("start").map(|start| match &start.kind {
            Kind::List(_) => Start::Cell,
            Kind::Text(text) if text.split(',').map(number_in_brackets).eq([true; 2]) => {
                Start::Cell
            }
            _ => Start::Name,
        });
    }

    /// Whether the text is meant as a spec.
    pub(crate) fn is_spec(&self) -> bool {
        let has_domain = |line: &String| {
            line.strip_prefix("domain").is_some_and(|it| it.trim().starts_with('='))
        };
        self.lines.iter().any(has_domain) || self.has_line("[problem")
    }

    pub(super) fn starts_at_cell(&self) -> bool {
        self.start == Some(Start::Cell)
    }

    pub(super) fn begins_with(&self, words: &str) -> bool {
        self.lines.first().is_some_and(|line| line.starts_with(words))
    }

    pub(super) fn has_line(&self, beginning: &str) -> bool {
        self.lines.iter().any(|line| line.starts_with(beginning))
    }

    pub(super) fn is_dot(&self) -> bool {
        let has = |text| self.lines.iter().any(|line| line.contains(text));
        ["graph", "digraph", "strict "].iter().any(|word| self.has_line(word)) && has("{")
    }

    pub(super) fn is_sokoban(&self) -> bool {
        let is_level =
            |line: &&String| line.starts_with('#') && line.chars().all(|c| "#@$.+* -_".contains(c));
        let level = self.lines.iter().filter(is_level).join("");
        level.contains('$') && level.contains(['@', '+'])
    }

    pub(super) fn is_pacman(&self) -> bool {
        let layout = self.lines.concat();
        layout.starts_with('%')
            && layout.contains('.')
            && layout.matches('p').count() == 1
            && layout.chars().all(|c| "%. pog1234".contains(c))
    }

    pub(super) fn is_list_of_boards(&self) -> bool {
        let is_board = |tiles: &[String]| {
            tiles.len() >= 9
                && tiles.len().isqrt().pow(2) == tiles.len()
                && is_each_tile_once(tiles)
        };
        let is_row =
            |row: &Vec<String>| is_board(&row[1..]) || (self.rows.len() > 1 && is_board(row));
        !self.rows.is_empty() && self.rows.iter().all(is_row)
    }

    pub(super) fn is_board(&self) -> bool {
        let Some((first, rest)) = self.rows.split_first() else { return false };
        let digits = first[0].chars().map(String::from).collect_vec();
        is_each_tile_once(&self.rows.concat())
            || (first.len() <= 2 && is_each_tile_once(&rest.concat()))
            || (rest.is_empty() && first.len() == 1 && is_each_tile_once(&digits))
    }

    pub(super) fn is_matrix(&self) -> bool {
        let is_entry = |cell: &String| is_no_edge(cell) || is_number(cell);
        // A title or the number of nodes may stand above it.
        let rows = self.rows.iter().skip_while(|row| row.len() == 1).collect_vec();
        let [header, below @ ..] = rows.as_slice() else { return false };
        let is_square = |rows: usize, side: usize| rows == side || (rows < side && !self.is_whole);
        let has_names = (0..=1).any(|corner| {
            let names = &header[corner..];
            let is_named = |(row, name): (&&Vec<String>, &String)| {
                row[0] == *name && row.len() <= names.len() + 1 && row[1..].iter().all(is_entry)
            };
            below.len() > 1
                && is_square(below.len(), names.len())
                && below.iter().zip(names).all(is_named)
        });
        let has_names = has_names && !(header.len() <= 3 && header.iter().all(|it| is_number(it)));
        let rows = if header.iter().all(is_entry) { &rows[..] } else { below };
        let is_full = |row: &&Vec<String>| row.len() == header.len() && row.iter().all(is_entry);
        let has_no_loops = || rows.iter().enumerate().all(|(node, row)| is_no_edge(&row[node]));
        has_names
            || (rows.len() > 1
                && is_square(rows.len(), header.len())
                && rows.iter().all(is_full)
                && (has_no_loops() || (self.start.is_some() && header.len() > 3)))
    }

    pub(super) fn is_edge_list(&self) -> bool {
        let is_header = |row: &Vec<String>| {
            let has = |name: &&str| row.iter().any(|cell| normalized_name(cell) == *name);
            EDGE_ENDS.iter().any(|ends| ends.iter().all(has))
        };
        let is_name = |cell: &String| {
            cell.contains(char::is_alphanumeric) && !cell.contains(['#', '%', '|', '*', '█'])
        };
        let is_edge = |row: &&Vec<String>| row.len() > 1 && row[..2].iter().all(is_name);
        // Counts of nodes and edges, or a title, may stand above the edges.
        let edges = self.rows.iter().skip_while(|row| row.len() == 1).collect_vec();
        let is_narrow = edges.iter().all(|row| row.len() <= 3);
        self.rows.iter().take(10).any(is_header)
            || (!edges.is_empty()
                && edges.iter().all(is_edge)
                && if self.start.is_some() {
                    !self.marks_ends(true)
                } else {
                    is_narrow && !self.marks_ends(false)
                })
    }

    /// Whether the cells are a maze's: one mark of a start, one of a goal, and few other letters.
    /// An edge list with `start` set is only taken for a maze if it also has many columns.
    fn marks_ends(&self, must_be_wide: bool) -> bool {
        let letters = self
            .rows
            .iter()
            .flatten()
            .flat_map(|cell| cell.chars())
            .filter(|c| c.is_alphabetic())
            .counts();
        let is_marked = |marks: &str| marks.chars().any(|mark| letters.get(&mark) == Some(&1));
        let is_wide =
            self.rows.iter().all(|row| row.concat().chars().count() > 3) && self.rows.len() > 1;
        is_marked("SA")
            && is_marked("GBEF")
            && letters.len() <= 4
            && self.rows.len() > 1
            && (is_wide || !must_be_wide)
            && letters.keys().all(|letter| "SAGBEFXO".contains(*letter))
    }
}

/// A maze's rows may begin with the same marks, but have no words.
fn is_comment(line: &str) -> bool {
    let has_word =
        || line.chars().tuple_windows().any(|(a, b)| a.is_lowercase() && b.is_lowercase());
    ["#", "%", "//"].iter().any(|mark| line.starts_with(mark)) && has_word()
}

/// The fields between tabs, semicolons or commas, or else between spaces.
fn fields(line: &str) -> Vec<String> {
    let line = line.trim_matches(['[', ']', '(', ')']);
    let mut fields = match ['\t', ';', ','].into_iter().find(|&mark| line.contains(mark)) {
        Some(mark) => line.split(mark).collect_vec(),
        None => line.split_whitespace().filter(|word| !["->", "--", "→"].contains(word)).collect(),
    };
    if fields.iter().all(|field| field.trim().is_empty()) {
        fields.clear();
    }
    fields.into_iter().map(|field| field.trim().trim_matches(['"', '\'']).to_owned()).collect()
}

fn is_number(cell: &str) -> bool {
    cell.replace(',', ".").parse::<f64>().is_ok()
}

fn number_in_brackets(text: &str) -> bool {
    is_number(text.trim_matches(['(', ')', '[', ']', ' ']))
}

/// Whether a cell of a matrix says that there is no edge.
fn is_no_edge(cell: &str) -> bool {
    let words = ["", "-", "–", "inf", "infinity", "∞", "nan", "na", "n/a", "x", "."];
    words.contains(&cell.to_lowercase().as_str()) || cell.parse().is_ok_and(|cost: f64| cost <= 0.0)
}

/// Whether the cells are the tiles 1, 2, 3, … and one blank.
fn is_each_tile_once(cells: &[String]) -> bool {
    let tile = |cell: &String| {
        if ["_", "*", "x", "X", "-", "."].contains(&cell.as_str()) {
            Some(0)
        } else {
            cell.parse().ok()
        }
    };
    cells.len() >= 4 && cells.iter().map(tile).sorted().eq((0..cells.len()).map(Some))
}
