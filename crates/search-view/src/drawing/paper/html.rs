//! Pages as one HTML file, which needs no other file and prints each page on a new sheet.

use itertools::Itertools;

use super::layout::Sizes;
use super::parts::{Blank, Page, Part};
use crate::drawing::canvas::scene::escaped;
use crate::text::left_to_right;

const STYLE: &str = include_str!("sheet.css");

/// The whole file.
pub fn html(pages: &[Page]) -> String {
    let title = pages.first().map_or("", |page| &page.title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
        escaped(title),
        pages.iter().map(section).format(""),
    )
}

fn section(page: &Page) -> String {
    let sizes = Sizes::of(page);
    let runs = page.parts.chunk_by(|_, next| matches!(next, Part::Row { is_header: false, .. }));
    let runs = runs.map(|parts| {
        let source = parts.iter().map(|it| part(it, sizes)).join("\n");
        let is_table = matches!(parts, [Part::Row { .. }, ..]);
        if is_table { format!("<table>\n{source}\n</table>") } else { source }
    });
    format!(
        "<section style=\"font-size: {}px\">\n\
         <header><h1>{}</h1><span class=\"note\">{}</span></header>\n{}\n</section>\n",
        sizes.text,
        text(&page.title),
        text(&page.corner),
        runs.format("\n"),
    )
}

fn part(part: &Part, sizes: Sizes) -> String {
    match part {
        Part::Heading(heading, note) => format!(
            "<div class=\"heading\"><h2>{}</h2><span class=\"note\">{}</span></div>",
            text(heading),
            text(note)
        ),
        Part::Paragraph(words) => format!("<p>{}</p>", text(words)),
        Part::Item(words) => format!("<p class=\"item\">{}</p>", text(words)),
        Part::Labelled(label, words) => {
            format!("<p class=\"labelled\"><b>{}</b> <span>{}</span></p>", text(label), text(words))
        }
        Part::Picture(picture) => {
            let width = picture.size.x * sizes.picture;
            format!("<figure style=\"width: {width:.0}px\">\n{}</figure>", picture.svg())
        }
        Part::Gap => "<div class=\"gap\"></div>".to_owned(),
        Part::Blanks(blanks) => {
            let blanks = blanks.iter().map(|Blank { label, share }| {
                format!("<span style=\"width: {:.0}%\">{}</span>", share * 100.0, text(label))
            });
            format!("<div class=\"blanks\">{}</div>", blanks.format(""))
        }
        Part::Row { cells, is_header } => {
            let tag = if *is_header { "th" } else { "td" };
            let class = if Part::is_empty_row(cells) { " class=\"empty\"" } else { "" };
            let cells = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", text(cell)));
            format!("<tr{class}>{}</tr>", cells.format(""))
        }
    }
}

fn text(words: &str) -> String {
    escaped(&left_to_right(words))
}
