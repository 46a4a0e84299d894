//! Parses DOT. The parser knows only a part of the language, so the text is first rewritten in that part.

use graphviz_rust::dot_structures::Graph;
use search_spec::{Context, Error, Source};

use super::lines::at_line;
use crate::limits::{MAX_DOT_BYTES, MAX_DOT_NESTING};

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// An estimate of the parser's memory for each byte of text.
const BYTES_PER_BYTE: usize = 200;

/// The parser needs a node before a group that begins an edge. This name stands for no node, and
/// no file has it.
pub(super) const NO_NODE: &str = "\0";

pub(super) fn parse(file: &Source, context: &Context) -> Result<Graph, Error> {
    if file.text().len() > MAX_DOT_BYTES {
        let (name, limit) = (file.name(), MAX_DOT_BYTES >> 20);
        return Err(Error::new(format!("`{name}` is over the limit of {limit} MiB for DOT"))
            .help("save the graph as CSV with the columns from, to and cost"));
    }
    context.check_memory(file.text().len() * BYTES_PER_BYTE)?;
    graphviz_rust::parse(&simplified(file)?).map_err(|message| {
        // The message begins with `--> LINE:COLUMN`.
        let line = message.split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse().ok());
        let line = line.unwrap_or(1).min(file.text().lines().count());
        let help = "a graph looks like `digraph { A -> B [weight=4]; \"New York\" -> A }`";
        at_line(file, line, Error::new("this line is not valid DOT").help(help))
    })
}

/// The same graph on the same lines, with every name in quotes, with `subgraph` before every group,
/// and without comments and ports.
fn simplified(file: &Source) -> Result<String, Error> {
    let (mut simple, mut rest) = (String::new(), file.text());
    // For each open brace, where its group begins and whether an arrow points to it.
    let mut groups: Vec<(usize, bool)> = Vec::new();
    let (mut closed, mut subgraph, mut arrow) = (None, None, None);
    let (mut last, mut is_in_attributes, mut has_arrow, mut has_comma) = ("", false, false, false);
    while let Some(token) = first_token(rest) {
        let start = file.text().len() - rest.len();
        let refuse = |message: String, help: &str| {
            Err(Error::new(message).help(help).in_source(file, start..start + token.len()))
        };
        rest = &rest[token.len()..];
        if token.trim().is_empty() || ["#", "//", "/*"].iter().any(|it| token.starts_with(it)) {
            simple.extend(token.matches('\n').chain([" "]));
            if token.contains('\n') {
                (has_arrow, has_comma) = (false, false);
            }
            continue;
        }
        match token {
            _ if token == ":" || last == ":" => {}
            "{" if groups.len() > MAX_DOT_NESTING => {
                let message =
                    format!("subgraphs are nested over the limit of {MAX_DOT_NESTING} levels");
                return refuse(message, "remove some of the braces");
            }
            "{" => {
                let is_bare = subgraph.is_none() && !groups.is_empty();
                groups.push(subgraph.take().unwrap_or((simple.len(), is_arrow(last))));
                simple.push_str(if is_bare { " subgraph {" } else { "{" });
            }
            "}" => {
                closed = groups.pop();
                simple.push('}');
            }
            "," if !is_in_attributes => {
                has_comma = true;
                simple.push(' ');
            }
            "->" | "--" if arrow.is_some_and(|arrow| arrow != token) => {
                let help = "write `->` in a `digraph`, and `--` in a `graph`";
                return refuse(format!("this kind of graph has no `{token}`"), help);
            }
            "->" | "--" => {
                if let ("}", Some((beginning, false))) = (last, closed) {
                    simple.insert_str(beginning, &format!("\"{NO_NODE}\" -> "));
                }
                has_arrow = true;
                simple.push_str(token);
            }
            _ if KEYWORDS.iter().any(|it| it.eq_ignore_ascii_case(token)) => {
                if token.eq_ignore_ascii_case("subgraph") {
                    subgraph = Some((simple.len(), is_arrow(last)));
                }
                if groups.is_empty() {
                    arrow = Some(if token.eq_ignore_ascii_case("digraph") { "->" } else { "--" });
                }
                simple.push_str(&token.to_ascii_lowercase());
            }
            _ if token.starts_with(is_in_name)
                || (token.starts_with(['<', '-']) && token.len() > 1) =>
            {
                simple.extend(["\"", &token.replace(['"', '\\'], ""), "\""]);
            }
            _ => simple.push_str(token),
        }
        if has_arrow && has_comma {
            let help = "put several nodes in braces, as in `A -> {B C}`, and `;` between edges";
            return refuse("a comma stands beside an edge".to_owned(), help);
        }
        match token {
            "{" | "}" | ";" => (has_arrow, has_comma) = (false, false),
            "[" | "]" => is_in_attributes = token == "[",
            _ => {}
        }
        last = token;
    }
    Ok(simple)
}

/// A comment, a name, an arrow or one character.
fn first_token(text: &str) -> Option<&str> {
    let first = text.chars().next()?;
    let (mut is_escaped, mut depth) = (false, 0_usize);
    let ends_string = |c: char| {
        let was_escaped = std::mem::replace(&mut is_escaped, false);
        is_escaped = c == '\\' && !was_escaped;
        c == '"' && !was_escaped
    };
    let ends_html = |c: char| {
        depth = (depth + usize::from(c == '<')).saturating_sub(usize::from(c == '>'));
        depth == 0
    };
    let after = &text[first.len_utf8()..];
    let end = match first {
        _ if first == '#' || text.starts_with("//") => text.find('\n'),
        _ if text.starts_with("/*") => text[2..].find("*/").map(|at| at + 4),
        '-' if after.starts_with(['>', '-']) => Some(2),
        '"' => after.find(ends_string).map(|at| at + 2),
        '<' => text.find(ends_html).map(|at| at + 1),
        _ if first == '-' || is_in_name(first) => {
            after.find(|c| !is_in_name(c)).map(|at| at + first.len_utf8())
        }
        _ => Some(first.len_utf8()),
    };
    Some(&text[..end.unwrap_or(text.len())])
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.') || !(c.is_ascii() || c.is_whitespace())
}

fn is_arrow(token: &str) -> bool {
    matches!(token, "->" | "--")
}
