//! The table of file formats, with the rules that choose one.

use super::sample::Sample;
use crate::input::error::Error;
use crate::input::suggest::normalized_name;

/// A kind of data file. A domain names those that it reads in [`Domain::FORMATS`](crate::Domain::FORMATS).
#[derive(Debug)]
pub struct Format {
    /// The value of the key `format`.
    pub name: &'static str,
    /// What such a file is, for a sentence.
    pub what: &'static str,
    /// The extensions that decide for this format.
    pub extensions: &'static [&'static str],
    /// How its content is recognised, in words.
    pub rule: &'static str,
    holds: fn(&Sample) -> bool,
    /// What to do with such a file if no domain reads it.
    advice: &'static str,
}

const BASE: Format =
    Format { name: "", what: "", extensions: &[], rule: "", holds: |_| false, advice: "" };

/// The extension decides first. Otherwise the first rule that holds does.
pub const FORMATS: &[Format] = &[
    Format {
        name: "image",
        what: "an image",
        extensions: &["png", "jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff", "svg"],
        advice: "draw the maze as text, with `#` for walls, `S` for the start and `G` for the goal",
        ..BASE
    },
    Format {
        name: "document",
        what: "a spreadsheet or a document",
        extensions: &["xlsx", "xls", "ods", "numbers", "docx", "doc", "odt", "rtf", "pdf"],
        advice: "save a table as CSV, or a maze as plain text",
        ..BASE
    },
    Format {
        name: "pddl",
        what: "a planning task in PDDL",
        extensions: &["pddl"],
        rule: "a line begins with (define",
        holds: |file| file.has_line("(define"),
        advice: "describe the puzzle in the domain `rules`; `statewalk new rules` prints an example",
    },
    Format {
        name: "json",
        what: "JSON",
        extensions: &["json", "geojson"],
        rule: "it begins with {",
        holds: |file| file.begins_with("{"),
        advice: "save a graph as CSV with the columns from, to and cost, or write a spec in TOML",
    },
    Format {
        name: "yaml",
        what: "YAML",
        extensions: &["yaml", "yml"],
        advice: "write a spec in TOML; `statewalk new graph` prints an example",
        ..BASE
    },
    Format {
        name: "xml",
        what: "XML",
        extensions: &["xml", "graphml", "gexf", "osm"],
        rule: "it begins with <?xml",
        holds: |file| file.begins_with("<?xml"),
        advice: "export the graph as CSV with the columns from, to and cost",
    },
    Format {
        name: "sokoban",
        what: "a Sokoban level",
        extensions: &["xsb", "sok"],
        rule: "it has walls #, boxes $ and a player @",
        holds: Sample::is_sokoban,
        advice: "solve problems/puzzles/sokoban-pushes.toml, and give the full path of the level with `--set constants.lines.file=…`",
    },
    Format {
        name: "map",
        what: "a Moving AI map",
        extensions: &["map"],
        rule: "it begins with type octile",
        holds: |file| file.begins_with("type octile"),
        ..BASE
    },
    Format {
        name: "scenarios",
        what: "Moving AI scenarios",
        extensions: &["scen"],
        rule: "it begins with version 1",
        holds: |file| file.begins_with("version 1"),
        ..BASE
    },
    Format {
        name: "pacman",
        what: "a Pacman layout",
        extensions: &["lay"],
        rule: "it has walls %, one P and dots",
        holds: Sample::is_pacman,
        ..BASE
    },
    Format {
        name: "dot",
        what: "a Graphviz graph",
        extensions: &["dot", "gv"],
        rule: "a line begins with graph or digraph, and a { follows",
        holds: Sample::is_dot,
        ..BASE
    },
    Format {
        name: "dimacs",
        what: "a DIMACS graph",
        extensions: &["gr"],
        rule: "its first line after the comments is p sp or p edge",
        holds: Sample::is_dimacs,
        ..BASE
    },
    Format {
        name: "korf",
        what: "a list of tile boards",
        rule: "each line is a square board, after a number or among other such lines",
        holds: Sample::is_list_of_boards,
        ..BASE
    },
    Format {
        name: "board",
        what: "a tile board",
        rule: "it has each number from 0 once, perhaps after a line with the size",
        holds: Sample::is_board,
        ..BASE
    },
    Format {
        name: "matrix",
        what: "an adjacency matrix",
        rule: "a square of numbers, with names along both sides or an empty diagonal",
        holds: Sample::is_matrix,
        ..BASE
    },
    Format {
        name: "edge-list",
        what: "an edge list",
        extensions: &["edges", "edgelist"],
        rule: "most lines begin with two names, or directed is set",
        holds: Sample::is_edge_list,
        ..BASE
    },
    Format {
        name: "maze",
        what: "a maze",
        rule: "anything else, and any grid whose start is given as [row, column]",
        holds: |_| true,
        ..BASE
    },
];

impl Format {
    /// The format of the file, among those that `is_possible` accepts.
    pub(crate) fn of(file: &Sample, is_possible: impl Fn(&str) -> bool) -> Option<&'static Self> {
        let mut formats = FORMATS.iter().filter(|format| is_possible(format.name));
        let by_extension = formats.clone().find(|format| format.has_extension_of(file));
        by_extension.or_else(|| formats.find(|format| (format.holds)(file)))
    }

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.name == normalized_name(name))
    }

    pub(crate) fn by_extension(file: &Sample) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.has_extension_of(file))
    }

    pub(crate) fn has_extension_of(&self, file: &Sample) -> bool {
        self.extensions.contains(&file.extension.as_str())
    }

    /// The error for a file of this format, if it is one that no built-in domain reads.
    pub(crate) fn refusal(&self, file: &str) -> Option<Error> {
        let message = format!("`{file}` is {}, which this program cannot read", self.what);
        (!self.advice.is_empty()).then(|| Error::new(message).help(self.advice))
    }
}
