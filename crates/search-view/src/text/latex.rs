//! A whole LaTeX file that compiles with pdflatex and the packages of a basic installation.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::block::Block;
use super::layout::Layout;
use super::table::Row;
use super::wrap::{GAP, TabStops};
use super::{Cell, Table, Tone};

/// About this many characters of the table's font fit across the page.
const PAGE: usize = 104;

/// A row cannot break across pages, so one of more lines than this is written as several.
const TALLEST_ROW: usize = 24;

/// TeX reads a line at a time into a buffer of fixed size, so a paragraph is cut into lines.
const SOURCE_LINE: usize = 500;

const EM_SPACE: char = '\u{2003}';

const PREAMBLE: &str = include_str!("preamble.tex");

pub(super) fn render(blocks: &[Block]) -> String {
    let mut body = blocks.iter().map(|block| match block {
        Block::Heading(cell) => format!("\\section*{{{}}}\n", flowing(cell)),
        Block::Paragraph(cell) => flowing(cell) + "\n",
        Block::Fields(fields) => {
            let item = |(name, value): &(String, Cell)| {
                let value = if value.is_empty() { r"\answer".into() } else { flowing(value) };
                format!("\\field{{{}}} {value}\\par\n", escaped(name))
            };
            fields.iter().map(item).join("") + "\\bigskip\n"
        }
        Block::Table(table) => long_table(table),
        Block::Verbatim(lines) => {
            let mut lines = lines.iter().map(|line| escaped(line).replace(' ', "~"));
            format!("{{\\ttfamily\\mbox{{{}}}\\par}}\n", lines.join("}\\\\\n\\mbox{"))
        }
    });
    let body = body.join("\n");
    format!(
        "{PREAMBLE}{}\\begin{{document}}\n\\begin{{names}}\n{body}\\end{{names}}\n\\end{{document}}\n",
        scripts(&body)
    )
}

/// Loads what the scripts in the text need, and makes a character that has no font harmless.
fn scripts(body: &str) -> String {
    let foreign: BTreeSet<char> = body.chars().filter(|c| !c.is_ascii()).collect();
    // These are the blocks that the font for Chinese has a file for.
    let is_chinese = |c: &char| matches!(c, '\u{3000}'..='\u{30ff}' | '\u{4e00}'..='\u{9cff}' | '\u{9e00}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
    let (chinese, other): (Vec<char>, Vec<char>) = foreign.into_iter().partition(is_chinese);
    let spare = |characters: &[char]| {
        characters.iter().map(|&c| format!("\\spare{{{c}}}{{{:04X}}}\n", u32::from(c))).join("")
    };
    let mut text = String::new();
    if other.iter().any(|c| ('\u{400}'..='\u{4ff}').contains(c)) {
        text += "\\cyrillic\n";
    }
    if !chinese.is_empty() {
        text = format!("{text}\\chinese{{%\n{}}}\n", spare(&chinese));
    }
    text + &spare(&other)
}

fn long_table(table: &Table) -> String {
    let layout = Layout::new(table, PAGE);
    let beside = layout.widths.len();
    // Moved columns span the table, and handwriting needs room, so those tables fill the page.
    let fills = beside < table.headers.len() || table.is_exercise();
    let page = if fills { layout.total() } else { layout.total().max(PAGE * 4 / 5) } + GAP;
    let mut columns = layout.widths.iter().enumerate().map(|(column, width)| {
        let kind = if table.holds_numbers(column) { 'R' } else { 'L' };
        format!("{kind}{{{}}}", (width + GAP) * 1000 / page)
    });
    let mut headers =
        table.headers.iter().take(beside).map(|h| format!("\\textbf{{{}}}", escaped(h)));
    let mut lines = vec![
        format!("\\begin{{longtable}}{{|{}|}}", columns.join("|")),
        format!("\\hline {} \\\\ \\hline\\hline\\endhead", headers.join(" & ")),
    ];
    let across = |text: &str| format!("\\multicolumn{{{beside}}}{{|L{{980}}|}}{{{text}}}");
    let room = (0..table.headers.len()).map(|column| {
        let lines = table.is_blank(column).then(|| layout.writing_room(column));
        lines.map(|lines| vec![format!("\\room{{{lines}}}")])
    });
    let room = room.collect_vec();
    for row in &table.rows {
        let cells = match row {
            Row::Cells(cells) => cells,
            Row::Section(heading) => {
                let heading = flowing(&heading.clone().tone(Tone::Strong));
                lines.push(across(&heading) + r" \\* \hline");
                continue;
            }
        };
        let pieces = cells.iter().zip(&room).enumerate().map(|(column, (cell, room))| {
            room.clone().unwrap_or_else(|| pieces(&layout, column, cell))
        });
        let pieces = pieces.collect_vec();
        let mut parts = Vec::new();
        for index in 0..pieces[..beside].iter().map(Vec::len).fold(1, usize::max) {
            let mut row =
                pieces[..beside].iter().map(|cell| cell.get(index).map_or("", String::as_str));
            parts.push(format!("\\relax {}", row.join(" & ")));
        }
        for (header, pieces) in table.headers.iter().zip(&pieces).skip(beside) {
            let named = |piece| across(&format!("\\textbf{{{}}}\\quad {piece}", escaped(header)));
            parts.extend(pieces.iter().map(named));
        }
        // The parts of one row stay on one page, if they are sure to fit.
        let fits = table.is_exercise() || layout.height(cells) <= TALLEST_ROW;
        lines.push(
            parts.join(if fits { " \\\\* \\hairline\n" } else { " \\\\ \\hairline\n" }) + r" \\",
        );
        lines.push(r"\hline".into());
    }
    lines.join("\n") + "\n\\end{longtable}\n"
}

/// The cell in pieces that each fit on a page.
fn pieces(layout: &Layout<'_>, column: usize, cell: &Cell) -> Vec<String> {
    let lines = layout.lines(column, cell);
    match lines.len() {
        0 => Vec::new(),
        1..=TALLEST_ROW => vec![flowing(cell)],
        _ => lines
            .chunks(TALLEST_ROW)
            .map(|chunk| {
                chunk.iter().map(|(text, tone)| toned(&escaped(text), *tone)).join("\\newline\n")
            })
            .collect(),
    }
}

/// The cell as text that LaTeX breaks by itself, between words.
fn flowing(cell: &Cell) -> String {
    let tie = |word: &str| word.replace(' ', "\u{a0}");
    let mut lines = cell.lines.iter().map(|line| {
        let tabs = line.tabs.iter().filter(|tab| !tab.is_empty());
        let tabs = tabs.map(|tab| format!("{}{EM_SPACE}", tie(tab))).join("");
        let tied = Cell::from(tabs + &line.words.iter().map(|word| tie(word)).join(" "));
        let source = TabStops::default().wrap(&tied, SOURCE_LINE);
        toned(&source.iter().map(|(text, _)| escaped(text)).join("\n"), line.tone)
    });
    lines.join("\\newline ")
}

fn toned(text: &str, tone: Tone) -> String {
    match tone {
        Tone::Plain => text.to_owned(),
        Tone::Faint => format!("\\faint{{{text}}}"),
        Tone::Strong | Tone::Good | Tone::Bad => format!("\\textbf{{{text}}}"),
    }
}

fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for (character, next) in text.chars().chain([' ']).tuple_windows() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => safe.extend(['\\', character]),
            '\\' => safe += r"\textbackslash{}",
            '~' => safe += r"\textasciitilde{}",
            '^' => safe += r"\textasciicircum{}",
            '<' => safe += r"\textless{}",
            '>' => safe += r"\textgreater{}",
            '|' => safe += r"\textbar{}",
            '\'' => safe += r"\textquotesingle{}",
            '`' => safe += r"\textasciigrave{}",
            '\u{a0}' => safe += "~",
            '→' => safe += r"$\to$",
            '←' => safe += r"$\gets$",
            '█' => safe += r"\rule[-.3\baselineskip]{\fontcharwd\font`x}{\baselineskip}",
            'α' => safe += r"$\alpha$",
            'β' => safe += r"$\beta$",
            '∞' => safe += r"$\infty$",
            '≥' => safe += r"$\ge$",
            '≤' => safe += r"$\le$",
            '…' => safe += r"\dots{}",
            EM_SPACE => safe += r"\quad ",
            // No font of pdflatex reaches this far, and the package for Chinese would look for one.
            '\u{10000}'.. => safe.extend([format!("\\code{{{:X}}}", u32::from(character))]),
            // A pair of these would be joined into one other character.
            '-' | ',' if next == character => safe.extend([character, '{', '}']),
            _ => safe.push(character),
        }
    }
    safe
}
