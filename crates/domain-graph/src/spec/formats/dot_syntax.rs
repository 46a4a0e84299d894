//! Parses DOT: from text to tokens, and from tokens to statements.
//!
//! No crate could do this job. graphviz-rust 0.9 and layout-rs 0.1 refuse valid and common DOT, such as
//! `A -> {B C}` and the bare name `Zürich`. dot-parser is under the GPL, and `rust_dot` reads a dialect
//! that is made of Rust's tokens.

use search_spec::{Context, Error, Source};

use super::lines::at_line;
use crate::limits::{MAX_DOT_BYTES, MAX_DOT_NESTING};

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// An estimate of the memory for the tokens and the statements, for each byte of text.
const BYTES_PER_BYTE: usize = 80;

/// The number of tokens between checks of the limits.
const CHECK_INTERVAL: usize = 50_000;

pub(super) struct Graph<'a> {
    pub(super) is_strict: bool,
    pub(super) is_directed: bool,
    pub(super) statements: Vec<Statement<'a>>,
}

/// A statement that can affect the nodes or the edges.
pub(super) enum Statement<'a> {
    /// `edge [...]`
    EdgeDefaults(Vec<Attribute<'a>>),
    /// Ends with arrows between them. A node or a subgraph alone is a chain of one.
    Chain(Vec<End<'a>>, Vec<Attribute<'a>>),
}

pub(super) enum End<'a> {
    Node(Id<'a>),
    Subgraph(Vec<Statement<'a>>),
}

/// A name and a value.
pub(super) type Attribute<'a> = [Id<'a>; 2];

/// A name or a value as it is written.
#[derive(Clone, Copy)]
pub(super) struct Id<'a>(&'a str);

impl Id<'_> {
    /// Without its quotes and escapes. A line break in it becomes a space.
    pub(super) fn text(self) -> String {
        match self.0.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
            Some(it) => it.replace("\\\n", "").replace("\\\"", "\"").replace("\\n", " "),
            None => self.0.replace(['"', '\\'], ""),
        }
        .replace('\n', " ")
    }
}

#[derive(Clone, Copy)]
struct Token<'a> {
    /// A keyword is in lower case.
    text: &'a str,
    start: usize,
}

pub(super) fn parse<'a>(file: &'a Source, context: &Context) -> Result<Graph<'a>, Error> {
    if file.text().len() > MAX_DOT_BYTES {
        let (name, limit) = (file.name(), MAX_DOT_BYTES >> 20);
        return Err(Error::new(format!("`{name}` is over the limit of {limit} MiB for DOT"))
            .help("save the graph as CSV with the columns from, to and cost"));
    }
    context.check_memory(file.text().len() * BYTES_PER_BYTE)?;
    let tokens = tokens(file, context)?;
    let mut parser = Parser { rest: &tokens };
    parser.graph().ok_or_else(|| {
        let start = parser.rest.first().map_or(file.text().len(), |token| token.start);
        let line =
            (file.text()[..start].matches('\n').count() + 1).min(file.text().lines().count());
        let help = "a graph looks like `digraph { A -> B [weight=4]; \"New York\" -> A }`";
        at_line(file, line, Error::new("this line is not valid DOT").help(help))
    })
}

/// Each method takes one part of the grammar. If it returns `None`, the next token is a mistake.
struct Parser<'t, 'a> {
    rest: &'t [Token<'a>],
}

impl<'a> Parser<'_, 'a> {
    /// The text of the token that has this many before it, or nothing at the end.
    fn peek(&self, ahead: usize) -> &'a str {
        self.rest.get(ahead).map_or("", |token| token.text)
    }

    /// Takes the next token if it is this one.
    fn takes(&mut self, wanted: &str) -> bool {
        self.peek(0) == wanted && self.rest.split_off_first().is_some()
    }

    fn id(&mut self) -> Option<Id<'a>> {
        let text = self.peek(0);
        (is_id(text) && self.takes(text)).then_some(Id(text))
    }

    fn graph(&mut self) -> Option<Graph<'a>> {
        let (is_strict, is_directed) = (self.takes("strict"), self.takes("digraph"));
        (is_directed || self.takes("graph")).then_some(())?;
        let _name = self.id();
        let statements = self.body()?;
        self.rest.is_empty().then_some(Graph { is_strict, is_directed, statements })
    }

    /// Statements in braces. [`tokens`] has limited their nesting.
    fn body(&mut self) -> Option<Vec<Statement<'a>>> {
        self.takes("{").then_some(())?;
        let mut statements = Vec::new();
        while !self.takes("}") {
            match [self.peek(0), self.peek(1)] {
                [kind @ ("graph" | "node" | "edge"), "["] => {
                    self.takes(kind);
                    let defaults = Statement::EdgeDefaults(self.attributes()?);
                    statements.extend((kind == "edge").then_some(defaults));
                }
                [name, "="] if is_id(name) => _ = self.attribute()?,
                _ => statements.push(self.chain()?),
            }
            self.takes(";");
        }
        Some(statements)
    }

    fn chain(&mut self) -> Option<Statement<'a>> {
        let mut ends = vec![self.end()?];
        while self.takes("->") || self.takes("--") {
            ends.push(self.end()?);
        }
        let is_subgraph = matches!(ends[..], [End::Subgraph(_)]);
        Some(Statement::Chain(ends, if is_subgraph { Vec::new() } else { self.attributes()? }))
    }

    fn end(&mut self) -> Option<End<'a>> {
        // A node may be called `subgraph`.
        if (self.peek(1) == "{" || (is_id(self.peek(1)) && self.peek(2) == "{"))
            && self.takes("subgraph")
        {
            let _name = self.id();
        }
        if self.peek(0) == "{" { self.body().map(End::Subgraph) } else { self.id().map(End::Node) }
    }

    /// Any number of lists in square brackets.
    fn attributes(&mut self) -> Option<Vec<Attribute<'a>>> {
        let mut attributes = Vec::new();
        while self.takes("[") {
            while !self.takes("]") {
                attributes.push(self.attribute()?);
                let _separated = self.takes(",") || self.takes(";");
            }
        }
        Some(attributes)
    }

    fn attribute(&mut self) -> Option<Attribute<'a>> {
        let name = (self.peek(1) == "=").then(|| self.id())??;
        self.takes("=");
        Some([name, self.id()?])
    }
}

/// The tokens without comments, ports and the commas between nodes.
fn tokens<'a>(file: &'a Source, context: &Context) -> Result<Vec<Token<'a>>, Error> {
    let (mut tokens, mut rest, mut depth, mut arrow) = (Vec::new(), file.text(), 0_usize, None);
    let (mut last, mut is_in_attributes, mut has_arrow, mut has_comma) = ("", false, false, false);
    for count in 1_usize.. {
        let Some(token) = first_token(rest) else { break };
        if count.is_multiple_of(CHECK_INTERVAL) && context.monitor().is_cancelled() {
            return Err(Error::new(format!("interrupted while reading `{}`", file.name())));
        }
        let start = file.text().len() - rest.len();
        let refuse = |message: String, help: &str| {
            Err(Error::new(message).help(help).in_source(file, start..start + token.len()))
        };
        rest = &rest[token.len()..];
        if token.trim().is_empty() || ["#", "//", "/*"].iter().any(|it| token.starts_with(it)) {
            if token.contains('\n') {
                (has_arrow, has_comma) = (false, false);
            }
            continue;
        }
        let text = KEYWORDS.into_iter().find(|it| it.eq_ignore_ascii_case(token)).unwrap_or(token);
        let is_port = text == ":" || last == ":";
        match text {
            _ if is_port => {}
            "{" if depth > MAX_DOT_NESTING => {
                let message =
                    format!("subgraphs are nested over the limit of {MAX_DOT_NESTING} levels");
                return refuse(message, "remove some of the braces");
            }
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            "," => has_comma |= !is_in_attributes,
            "->" | "--" if arrow.is_some_and(|arrow| arrow != text) => {
                let help = "write `->` in a `digraph`, and `--` in a `graph`";
                return refuse(format!("this kind of graph has no `{text}`"), help);
            }
            "->" | "--" => has_arrow = true,
            "digraph" if depth == 0 => arrow = Some("->"),
            "graph" if depth == 0 => arrow = Some("--"),
            _ => {}
        }
        if has_arrow && has_comma {
            let help = "put several nodes in braces, as in `A -> {B C}`, and `;` between edges";
            return refuse("a comma stands beside an edge".to_owned(), help);
        }
        if !is_port && (text != "," || is_in_attributes) {
            tokens.push(Token { text, start });
        }
        match text {
            "{" | "}" | ";" => (has_arrow, has_comma) = (false, false),
            "[" | "]" => is_in_attributes = text == "[",
            _ => {}
        }
        last = text;
    }
    Ok(tokens)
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

/// A string that is never closed counts too. It is the last token, so the graph lacks its brace.
fn is_id(token: &str) -> bool {
    token.starts_with(is_in_name)
        || (token.starts_with(['"', '<', '-']) && token.len() > 1 && !matches!(token, "->" | "--"))
}
