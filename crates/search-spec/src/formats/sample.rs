//! The beginning of a data file, and the shapes that the table of formats looks for in it.

use std::path::Path;

use itertools::Itertools;

use super::marks::MatrixMark;
use crate::input::value::{Kind, Value};

/// How much of a file is looked at.
pub(crate) const SAMPLE_BYTES: usize = 64 << 10;

/// Keys that only a maze has, and keys that only a graph has.
const MAZE_KEYS: [&str; 5] = ["walls", "floor", "terrain", "diagonals", "short_rows"];
const GRAPH_KEYS: [&str; 5] = ["directed", "columns", "counts", "nodes", "no_edge"];

/// The labels of the two boards in a file of tiles.
const START_LABELS: [&str; 2] = ["start", "initial"];
const GOAL_LABELS: [&str; 4] = ["goal", "target", "final", "end"];

/// What the keys of `[problem]` say about the file.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Keys {
    Nothing,
    Maze,
    Graph,
    /// The start is the name of a node or the mark of a cell, and so is the goal.
    Names {
        start: String,
        goal: String,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    /// In lower case.
    pub(super) extension: String,
    /// The first whole lines that are not empty.
    lines: Vec<String>,
    /// The fields of those lines that are not comments.
    rows: Vec<Vec<String>>,
    is_whole: bool,
    /// Whether it has a table or a code block of Markdown.
    pub(crate) is_markdown: bool,
    keys: Keys,
    has_start: bool,
}

impl Sample {
    /// `text` is the whole file, or more than [`SAMPLE_BYTES`] of it.
    pub(crate) fn new(path: impl AsRef<Path>, text: &str) -> Self {
        let is_whole = text.len() <= SAMPLE_BYTES;
        let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let mut lines = text.split(['\n', '\r']).filter(|it| !it.trim().is_empty()).collect_vec();
        lines.truncate(lines.len().saturating_sub(usize::from(!is_whole)));
        let table = markdown_table(&lines);
        let is_markdown = table.is_some() || lines.iter().any(|line| is_fence(line));
        if let Some((open, close)) = lines.iter().positions(|line| is_fence(line)).collect_tuple() {
            lines = lines[open + 1..close].to_vec();
        }
        let rows = lines.iter().filter(|line| !is_comment(line)).map(|line| fields(line));
        let rows = table.unwrap_or_else(|| rows.collect()).into_iter();
        let extension = path.as_ref().extension().unwrap_or_default();
        Self {
            extension: extension.to_string_lossy().to_lowercase(),
            rows: rows.filter(|row| !row.is_empty()).collect(),
            lines: lines.into_iter().map(|line| line.trim().to_owned()).collect(),
            is_whole,
            is_markdown,
            keys: Keys::Nothing,
            has_start: false,
        }
    }

    /// Takes the keys of `[problem]` into account.
    pub(crate) fn note_keys(&mut self, problem: &Value) {
        let has_any = |keys: &[&str]| keys.iter().any(|key| problem.get(key).is_some());
        let one_name = |value: &Value| match &value.kind {
            Kind::Text(name) | Kind::Float(name) => Some(name.clone()),
            Kind::Integer(number) => Some(number.to_string()),
            _ => None,
        };
        // Two numbers are a cell. Of a list of names, the longest looks least like the mark of a cell.
        let name = |key| match &problem.get(key)?.kind {
            Kind::List(items) => match &items[..] {
                [row, column]
                    if [row, column].iter().all(|it| matches!(it.kind, Kind::Integer(_))) =>
                {
                    None
                }
                _ => items.iter().filter_map(one_name).max_by_key(|name| name.chars().count()),
            },
            _ => one_name(problem.get(key)?),
        };
        let is_cell = |name: &str| fields(name).iter().map(|it| is_number(it)).eq([true; 2]);
        self.has_start = has_any(&["start"]);
        self.keys = match name("start") {
            _ if has_any(&GRAPH_KEYS) => Keys::Graph,
            _ if has_any(&MAZE_KEYS) => Keys::Maze,
            Some(start) if !is_cell(&start) => {
                Keys::Names { start, goal: name("goal").unwrap_or_default() }
            }
            _ if self.has_start => Keys::Maze,
            _ => Keys::Nothing,
        };
    }

    /// Whether the text is meant as a spec.
    pub(crate) fn is_spec(&self) -> bool {
        let has_domain =
            |line: &String| after(line, "domain").is_some_and(|rest| rest.trim().starts_with('='));
        self.lines.iter().any(has_domain) || self.has_line("[problem")
    }

    pub(super) fn begins_with(&self, words: &str) -> bool {
        self.lines.first().is_some_and(|line| after(line, words).is_some())
    }

    pub(super) fn has_line(&self, beginning: &str) -> bool {
        self.lines.iter().any(|line| after(line, beginning).is_some())
    }

    pub(super) fn is_dot(&self) -> bool {
        self.lines.iter().enumerate().any(|(at, line)| {
            let comment = line.split_once("*/").filter(|_| line.starts_with("/*"));
            let line = comment.map_or(line.as_str(), |(_, rest)| rest.trim());
            let line = after(line, "strict ").unwrap_or(line).trim();
            let rest = after(line, "graph").or_else(|| after(line, "digraph"));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '{', '"']))
                && self.lines[at..].iter().take(2).any(|line| line.contains('{'))
        })
    }

    pub(super) fn is_dimacs(&self) -> bool {
        let first = self.lines.iter().find(|line| !line.starts_with('c'));
        let words = first.map(|line| line.split_whitespace().collect_vec()).unwrap_or_default();
        matches!(words[..], ["p", "sp" | "edge", _, _])
    }

    pub(super) fn is_sokoban(&self) -> bool {
        let is_level =
            |line: &&String| line.starts_with('#') && line.chars().all(|c| "#@$.+* -_".contains(c));
        let level = self.lines.iter().filter(is_level).join("");
        level.contains('$') && level.contains(['@', '+'])
    }

    pub(super) fn is_pacman(&self) -> bool {
        let layout = self.lines.concat().to_lowercase();
        !self.has_start
            && layout.starts_with('%')
            && layout.contains('.')
            && layout.matches('p').count() == 1
            && layout.chars().all(|c| "%. pog1234".contains(c))
    }

    pub(super) fn is_list_of_boards(&self) -> bool {
        let lines = self.tiles();
        let has_board_at = |line: &[usize], first: usize| {
            [9, 16, 25].iter().any(|cells| line.get(first..first + cells).is_some_and(is_board))
        };
        match &lines[..] {
            [] => false,
            _ if self.has_goal_label() => false,
            [line] => ![9, 16, 25].contains(&line.len()) && has_board_at(line, 1),
            _ => (0..=1).any(|first| lines.iter().all(|line| has_board_at(line, first))),
        }
    }

    pub(super) fn is_board(&self) -> bool {
        let lines = self.tiles();
        let size_lines = lines.iter().take(2).take_while(|line| line.len() <= 2).count();
        (0..=size_lines).any(|skipped| {
            let tiles = lines[skipped..].concat();
            let (start, goal) = tiles.split_at(tiles.len() / 2);
            is_board(&tiles)
                || is_board_with_mistake(&tiles)
                || ([8, 15, 24].contains(&tiles.len()) && is_board(&[&tiles[..], &[0]].concat()))
                || (self.has_goal_label() && (is_board(start) || is_board(goal)))
                || (start.len() > 8 && is_board(start) && is_board(goal))
        })
    }

    fn has_goal_label(&self) -> bool {
        self.lines.iter().any(|line| after_label(line, &GOAL_LABELS).is_some())
    }

    /// The tiles on each line that has a digit and no word. There are none if the keys rule out a board.
    fn tiles(&self) -> Vec<Vec<usize>> {
        let tile = |word: &str| match word {
            "_" | "." | "*" | "-" | "x" | "X" => 0,
            _ => word.parse().unwrap_or(usize::MAX),
        };
        let tiles = |line: &str| {
            let words = line.split(|c: char| c.is_whitespace() || ",;/|()[]\"".contains(c));
            let words = words.filter(|word| !word.is_empty()).collect_vec();
            // A row such as `283` has no separators.
            let is_packed = |word: &str| word.len() == 9 || words.iter().all(|it| it.len() > 2);
            let pieces = words.iter().flat_map(|&word| {
                let is_packed = is_packed(word);
                word.split_inclusive(move |_| is_packed)
            });
            pieces.map(tile).collect()
        };
        let has_tiles = |line: &&str| {
            self.keys == Keys::Nothing
                && !has_word(line)
                && !line.starts_with('#')
                && line.contains(char::is_numeric)
        };
        let lines = self.lines.iter().map(|line| {
            let tiles =
                after_label(line, &START_LABELS).or_else(|| after_label(line, &GOAL_LABELS));
            tiles.filter(|tiles| tiles.len() > 2).unwrap_or(line)
        });
        lines.filter(has_tiles).map(tiles).collect()
    }

    pub(super) fn is_matrix(&self) -> bool {
        // A title or the size may stand above it.
        let is_wide = self.rows.last().is_some_and(|row| row.len() > 2);
        let is_title = |row: &&Vec<String>| {
            row.len() == 1
                || (is_wide
                    && row.len() == 2
                    && !row[0].is_empty()
                    && (row[0] == row[1] || !may_be_entry(&row[1])))
        };
        let rows = &self.rows[self.rows.iter().take_while(is_title).count()..];
        let [first, below @ ..] = rows else { return false };
        let has = |title: &str| first.iter().any(|it| it.eq_ignore_ascii_case(title));
        if !self.may_be_graph() || (has("from") && has("to")) {
            return false;
        }
        // Four columns of numbers are no edge list, so their matrix may have loops.
        let may_have_loops = self.keys != Keys::Nothing
            && first.len() > 3
            && !self.looks_like_maze(rows)
            && rows[1..].iter().all(|row| row.len() == first.len());
        let is_counting = |from: usize| first.iter().zip(from..).all(|(it, n)| it.parse() == Ok(n));
        let has_names_on_top = !may_be_entry(&first[0]) || is_counting(0) || is_counting(1);
        self.has_names_on_both_sides(first, below)
            || self.is_square(rows, 0, may_have_loops)
            || (has_names_on_top && self.is_square(below, 0, false))
            || (!may_be_entry(&first[0]) && self.is_square(rows, 1, false))
    }

    /// Whether a square of numbers has walls around it, or is 0 and 1 with one start and one goal.
    fn looks_like_maze(&self, rows: &[Vec<String>]) -> bool {
        let Keys::Names { start, goal } = &self.keys else { return false };
        let marks = rows.iter().flatten().filter(|cell| !["0", "1"].contains(&cell.as_str()));
        has_border(rows) || marks.sorted().eq([start, goal].into_iter().sorted())
    }

    fn has_names_on_both_sides(&self, header: &[String], rows: &[Vec<String>]) -> bool {
        let is_named =
            |row: &&Vec<String>| header.iter().any(|it| it.eq_ignore_ascii_case(&row[0]));
        let named = rows.iter().filter(is_named).unique_by(|row| &row[0]).count();
        let has_words = !header.iter().any(|it| is_number(it));
        let is_whole_table = named == rows.len()
            && (self.has_rows(rows, header.len()) || self.has_rows(rows, header.len() - 1))
            && rows.iter().all(|row| row[1..].iter().all(|it| may_be_entry(it)))
            && (has_words || header.len() > 3 || header[0].is_empty());
        // A table with a mistake in it is still a matrix.
        is_whole_table || (has_words && named > 2 && named * 2 > rows.len() && header.len() > 3)
    }

    /// Whether the rows, without their first `skipped` cells, are a square of costs.
    fn is_square(&self, rows: &[Vec<String>], skipped: usize, may_have_loops: bool) -> bool {
        let width = rows.iter().map(Vec::len).max().unwrap_or_default();
        let is_row = |(node, row): (usize, &Vec<String>)| {
            row[skipped..].iter().all(|it| may_be_entry(it))
                && row.len() + 1 >= width
                && (may_have_loops || row.get(skipped + node).is_none_or(|it| may_be_no_edge(it)))
        };
        width > skipped + 2
            && self.has_rows(rows, width - skipped)
            && rows.iter().enumerate().all(is_row)
    }

    /// Whether the file may have this number of such rows, which is at least 2.
    fn has_rows(&self, rows: &[Vec<String>], count: usize) -> bool {
        rows.len() > 1 && (rows.len() == count || (rows.len() < count && !self.is_whole))
    }

    pub(super) fn is_edge_list(&self) -> bool {
        let is_name = |cell: &String| cell.contains(char::is_alphanumeric);
        let is_edge = |row: &&Vec<String>| row.iter().take(3).filter(|it| is_name(it)).count() > 1;
        // A title or counts may stand above the edges.
        let edges = self.rows.iter().filter(is_edge).collect_vec();
        let is_word =
            |cell: &String| cell.chars().filter(|&c| is_label(c)).count() > 1 && !is_number(cell);
        let has_names = match &self.keys {
            Keys::Names { start, .. } if start.chars().count() > 1 => true,
            _ => edges
                .iter()
                .any(|row| row.len() <= 3 || row.iter().any(is_word) || !is_name(&row[1])),
        };
        self.keys == Keys::Graph
            || (self.may_be_graph() && has_names && edges.len() * 2 > self.rows.len())
    }

    /// Whether neither the keys nor the marks of a start and a goal show that it is a maze.
    fn may_be_graph(&self) -> bool {
        let symbols = self.rows.iter().flatten().flat_map(|cell| cell.chars());
        let is_arrow = |row: &Vec<String>| row.len() > 2 && row[1] == "->";
        let (starts, goal) = match &self.keys {
            Keys::Maze => return false,
            _ if self.rows.len() > 1 && self.rows.iter().all(is_arrow) => return true,
            Keys::Graph => return true,
            Keys::Names { start, .. } if start.chars().count() > 1 => return true,
            Keys::Names { start, goal } => (start.as_str(), goal.as_str()),
            Keys::Nothing => ("SA", ""),
        };
        // A grid of costs has digits, and a mark may be any character.
        let is_maze = |c: char| {
            !is_label(c)
                || starts.contains(c)
                || goal.contains(c)
                || "GBEF".contains(c)
                || (c.is_numeric() && self.keys == Keys::Nothing)
        };
        symbols.clone().filter(|&c| starts.contains(c)).count() != 1
            || !symbols.into_iter().all(is_maze)
    }
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// The rows of a Markdown table. A maze of `|` and `-` has more lines like its `|---|---|`, or no header.
fn markdown_table(lines: &[&str]) -> Option<Vec<Vec<String>>> {
    let is_rule = |line: &&str| {
        line.contains('|') && line.contains("--") && line.chars().all(|c| "|-: ".contains(c))
    };
    let rule = lines.iter().positions(is_rule).exactly_one().ok()?;
    let header = lines[..rule].last().filter(|line| line.contains(char::is_alphanumeric))?;
    let rows = lines[rule + 1..].iter().take_while(|line| line.contains('|'));
    let row = |line: &&str| {
        let line = line.trim();
        fields(&line.strip_prefix('|').unwrap_or(line).replace('|', "\t").replace('*', ""))
    };
    Some([header].into_iter().chain(rows).map(row).collect())
}

/// What follows these words, in any letter case, at the beginning of a line.
fn after<'a>(line: &'a str, words: &str) -> Option<&'a str> {
    let (beginning, rest) = line.split_at_checked(words.len())?;
    beginning.eq_ignore_ascii_case(words).then_some(rest)
}

/// What follows a label such as `Goal state:`, unless it has more words.
fn after_label<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let rest = labels.iter().find_map(|label| after(line, label))?;
    let rest = rest.trim_start_matches(|c: char| c.is_alphabetic() || " \t:=".contains(c));
    (!has_word(rest)).then_some(rest)
}

/// Whether all the cells along the four sides are the same, as the walls around a maze are.
fn has_border(rows: &[Vec<String>]) -> bool {
    let sides = rows.iter().flat_map(|row| row.first().into_iter().chain(row.last()));
    rows.first().into_iter().chain(rows.last()).flatten().chain(sides).all_equal()
}

/// A maze's rows may begin with the same marks, but have no words.
fn is_comment(line: &str) -> bool {
    ["#", "%", "//"].iter().any(|mark| line.trim_start().starts_with(mark)) && has_word(line)
}

fn has_word(line: &str) -> bool {
    line.chars().tuple_windows().any(|(a, b)| a.is_alphabetic() && b.is_lowercase())
}

/// The fields between tabs, semicolons or commas, or else between spaces, without the last empty ones.
fn fields(line: &str) -> Vec<String> {
    let mut line = line.replace(['[', ']', '(', ')', '"'], " ");
    if line.contains("->") {
        line = line.trim_end().trim_end_matches(';').replace("->", " -> ");
    }
    let mut fields = match ['\t', ';', ','].into_iter().find(|&mark| line.contains(mark)) {
        Some(mark) => line.split(mark).map(str::trim).collect_vec(),
        None => line.split_whitespace().collect(),
    };
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields.into_iter().map(str::to_owned).collect()
}

/// Whether a character is a letter or a digit, and not one that mazes use for walls and floor.
fn is_label(c: char) -> bool {
    c.is_alphanumeric() && !"XxOo".contains(c)
}

fn is_number(cell: &str) -> bool {
    cell.replace(',', ".").parse::<f64>().is_ok()
}

fn may_be_no_edge(cell: &str) -> bool {
    cell.is_empty()
        || MatrixMark::of(cell) == Some(MatrixMark::NoEdge)
        || cell.replace(',', ".").parse().is_ok_and(|cost: f64| cost <= 0.0)
}

/// Whether a cell looks as if it could stand in a matrix. A cost may have a unit, or a mistake.
fn may_be_entry(cell: &str) -> bool {
    may_be_no_edge(cell)
        || MatrixMark::of(cell).is_some()
        || cell.trim_start_matches(['$', '€', '£', '.']).starts_with(char::is_numeric)
}

/// Whether these are the tiles 1, 2, 3, … and one blank.
fn is_board(tiles: &[usize]) -> bool {
    tiles.len() >= 4 && tiles.iter().copied().sorted().eq(0..tiles.len())
}

/// Whether these would be a square board if one tile were changed.
fn is_board_with_mistake(tiles: &[usize]) -> bool {
    let right = tiles.iter().filter(|&&tile| tile < tiles.len()).unique().count();
    [9, 16, 25].contains(&tiles.len()) && right + 1 == tiles.len()
}
