//! Pages as a whole LaTeX file for pdflatex, with the pictures in `TikZ`.

use itertools::Itertools;
use search_spec::Error;

use super::layout::Sizes;
use super::parts::{Blank, Page, Part, column_shares};
use crate::drawing::formats::tikz::{self, POINTS_PER_PIXEL};
use crate::text::latex::{escaped, paragraph, whole_file};

const PREAMBLE: &str = include_str!("sheet.tex");

/// The width of a line, in hundredths of an em of the font that is used there.
const TITLE_ROOM: usize = 1500;
const HEADING_ROOM: usize = 3500;
const PARAGRAPH_ROOM: usize = 3000;
const CELL_ROOM: usize = 1300;

/// The whole file.
///
/// # Errors
///
/// A picture is too large for LaTeX.
pub fn latex(pages: &[Page]) -> Result<String, Error> {
    let pages: Vec<_> = pages.iter().map(page).try_collect()?;
    Ok(whole_file(PREAMBLE, &pages.join("\\clearpage\n")))
}

fn page(page: &Page) -> Result<String, Error> {
    let sizes = Sizes::of(page);
    let size = match sizes.text {
        12.0.. => "normalsize",
        11.0.. => "small",
        _ => "footnotesize",
    };
    let (title, corner) = (paragraph(&page.title, TITLE_ROOM), note(&page.corner));
    let mut lines = vec![format!("\\{size}\\pagetitle{{{title}}}{{{corner}}}")];
    for parts in page.parts.chunk_by(|_, next| matches!(next, Part::Row { is_header: false, .. })) {
        for it in parts {
            lines.push(part(it, sizes)?);
        }
        lines
            .extend(matches!(parts, [Part::Row { .. }, ..]).then(|| "\\end{longtable}".to_owned()));
    }
    Ok(lines.join("\n") + "\n")
}

fn part(part: &Part, sizes: Sizes) -> Result<String, Error> {
    let text = |words: &str| paragraph(words, PARAGRAPH_ROOM);
    Ok(match part {
        Part::Heading(heading, words) => {
            format!("\\heading{{{}}}{{{}}}", paragraph(heading, HEADING_ROOM), note(words))
        }
        Part::Paragraph(words) => format!("\\para{{{}}}", text(words)),
        Part::Item(words) => format!("\\point{{{}}}", text(words)),
        Part::Labelled(label, words) => format!("\\labelled{{{}}}{{{}}}", text(label), text(words)),
        Part::Picture(picture) => {
            let scale = sizes.picture * POINTS_PER_PIXEL * 0.995;
            format!("{{\\centering\n{}\\par}}", tikz::picture(&picture.svg(), picture.size, scale)?)
        }
        Part::Gap => "\\vspace{7pt}".to_owned(),
        Part::Blanks(blanks) => {
            let blanks = blanks.iter().enumerate().map(|(index, Blank { label, share })| {
                let before = if index > 0 { "\\quad " } else { "" };
                let after = if label.is_empty() { "" } else { "~" };
                format!("\\blank{{{share:.2}}}{{{before}{}{after}}}", escaped(label))
            });
            format!("\\blanks{{{}}}", blanks.format(""))
        }
        Part::Row { cells, is_header: true } => {
            let columns = column_shares(cells.len()).map(|share| format!("L{{{share:.3}}}"));
            let cells = cells.iter().map(|it| format!("\\textbf{{{}}}", paragraph(it, CELL_ROOM)));
            format!(
                "\\begin{{longtable}}{{|{}|}}\n\\hline {} \\\\ \\hline\\endhead",
                columns.format("|"),
                cells.format(" & ")
            )
        }
        Part::Row { cells, is_header: false } => {
            let room = if Part::is_empty_row(cells) { "\\room " } else { "\\relax " };
            let cells = cells.iter().map(|cell| paragraph(cell, CELL_ROOM));
            format!("{room}{} \\\\ \\hline", cells.format(" & "))
        }
    })
}

/// A note is one line, so a long one is cut.
fn note(words: &str) -> String {
    const LONGEST: usize = 48;
    let mut kept: String = words.chars().take(LONGEST).collect();
    kept.extend((kept.len() < words.len()).then_some('…'));
    escaped(&kept)
}
