//! The layout of an edge list: its separator, and the title, counts and header above its edges.

use itertools::Itertools;
use search_spec::{Context, Error, Row, Sheet, Source};

use super::lines::{at_line, comment};
use super::quantity::is_quantity;
use super::titles::{self, Title};
use crate::spec::keys::{Column, Keys};

/// In the order in which they are tried. A space stands for any run of spaces and tabs.
pub(super) const SEPARATORS: [char; 5] = ['\t', ';', ',', '|', ' '];

/// The layout is found from about this many bytes at the top of the file.
const HEAD_BYTES: usize = 16 << 10;

/// The header is looked for in this many rows, because there may be a title above it.
const MAX_HEADER_ROW: usize = 10;

/// A row near the top of the file.
#[derive(Clone)]
pub(super) struct Line {
    /// Its position among the sheet's rows.
    index: usize,
    pub(super) number: usize,
    pub(super) cells: Vec<String>,
    /// The number of cells, with the empty ones at the end.
    pub(super) cells_with_empty: usize,
}

pub(super) struct Layout {
    pub(super) separator: char,
    pub(super) header: Option<Line>,
    /// The columns of the two ends, if the header names them.
    pub(super) ends: Option<[usize; 2]>,
    /// The first edges.
    pub(super) edges: Vec<Line>,
    /// The number of nodes, if the file gives it.
    pub(super) nodes: Option<u64>,
}

impl Layout {
    pub(super) fn of(file: &Source, keys: &Keys, context: &mut Context) -> Result<Self, Error> {
        let head = head(file);
        let named = SEPARATORS.into_iter().filter(|_| keys.header != Some(false));
        let named = named.filter_map(|separator| Self::with_named_ends(&head, separator, keys));
        if let Some(layout) = named.min_by_key(Self::doubt) {
            return Ok(layout);
        }

        let separator = separator_of(&head);
        let edges = lines(&head, separator, false);
        let mut layout = Self { separator, header: None, ends: None, edges, nodes: None };
        let width = usual_width(&layout.edges);
        let titles = (0..layout.edges.len().min(MAX_HEADER_ROW)).take_while(|&at| {
            let (line, below) = (&layout.edges[at], &layout.edges[at + 1..]);
            line.cells.len() != width && line.counts().is_none() && !line.names_node_of(below)
        });
        let titles = titles.count();
        layout.edges.drain(..titles);
        layout.take_counts(file, keys, context)?;
        layout.take_header(keys, context);
        Ok(layout)
    }

    /// Whether the header has these very titles, which shows that the file was written for this program.
    pub(super) fn has_titles(&self, wanted: &[&str]) -> bool {
        let titles = self.header.as_ref().map_or(Vec::new(), Line::titles);
        wanted.iter().all(|wanted| titles.iter().any(|title| title.is(wanted)))
    }

    /// The number of the sheet's rows that stand above the edges.
    pub(super) fn rows_above(&self) -> usize {
        let below_header = self.header.as_ref().map(|header| header.index + 1);
        below_header.or(self.edges.first().map(|line| line.index)).unwrap_or_default()
    }

    /// The number of cells in a row, or `None` if the row is a comment.
    pub(super) fn width(&self, row: &Row<'_>) -> Option<usize> {
        width(row, self.separator, self.header.is_some())
    }

    /// The layout, if a row near the top has the titles of an edge's two ends.
    fn with_named_ends(head: &Source, separator: char, keys: &Keys) -> Option<Self> {
        let mut edges = lines(head, separator, true);
        let (at, ends) = edges.iter().take(MAX_HEADER_ROW).enumerate().find_map(|(at, line)| {
            let (titles, below) = (line.titles(), &edges[at + 1..]);
            let find = |wanted: &Title| titles.iter().position(|title| title == wanted);
            let ends = match (&keys.columns.from, &keys.columns.to) {
                (Some(Column::Title(from)), Some(Column::Title(to))) => {
                    [find(&Title::new(from))?, find(&Title::new(to))?]
                }
                _ => titles::ends(&titles)?,
            };
            // A sentence can have the same words, and nodes can be called `u` and `v`.
            let fits =
                separator != ' ' || below.first().is_none_or(|it| it.cells.len() == titles.len());
            let is_node = |&end: &usize| {
                let mut others = edges[..at].iter().chain(below);
                others.any(|other| other.cells.iter().take(2).contains(&line.cells[end]))
            };
            let is_edge = !titles[ends[0]].is("from")
                && (line.cells.iter().any(|it| is_quantity(it)) || ends.iter().any(is_node));
            (fits && !is_edge).then_some((at, ends))
        })?;
        let header = edges.drain(..=at).next_back();
        Some(Self { separator, header, ends: Some(ends), edges, nodes: None })
    }

    /// Orders layouts: `from` is the surest title, and then the header that stands highest.
    fn doubt(&self) -> Option<(bool, usize)> {
        let (header, [from, _]) = (self.header.as_ref()?, self.ends?);
        Some((!Title::new(&header.cells[from]).is("from"), header.number))
    }

    /// Removes the numbers of nodes and edges, which may stand on one line or on two.
    fn take_counts(
        &mut self,
        file: &Source,
        keys: &Keys,
        context: &mut Context,
    ) -> Result<(), Error> {
        let is_single = |line: &&Line| line.cells.len() == 1 && line.counts().is_some();
        let taken = self.edges.iter().take(2).take_while(is_single).count().max(1);
        let Some((top, below)) = self.edges.split_at_checked(taken) else { return Ok(()) };
        let counts: Option<Vec<_>> = top.iter().map(Line::counts).collect();
        let Some(counts) = counts.filter(|_| keys.counts != Some(false)) else {
            let error = Error::new("this line does not count the nodes and edges");
            return match keys.counts {
                Some(true) => Err(at_line(file, top[0].number, error.help("remove `counts`"))),
                _ => Ok(()),
            };
        };
        let (nodes, edges) = match counts.concat()[..] {
            // Matrix Market gives the rows, the columns and the entries.
            [rows, columns, entries] if rows == columns => (rows, Some(entries)),
            [nodes, edges, ..] => (nodes, Some(edges)),
            [nodes] => (nodes, None),
            [] => return Ok(()),
        };
        if keys.counts.is_none() {
            let is_edge = |line: &&str| !line.is_empty() && comment(line).is_none();
            let rest = file.text().lines().skip(top[taken - 1].number).map(str::trim);
            let has_header = below.first().is_some_and(|first| first.is_header_of(&below[1..]));
            let found = || (rest.clone().filter(is_edge).count() - usize::from(has_header)) as u64;
            if top[0].cells.len() == usual_width(below) || top[0].cells.len() > 2 {
                // It may be an edge itself, unless everything agrees with it.
                let names = below.iter().flat_map(|line| line.cells.iter().take(2));
                let fits = names.clone().all(|name| name.parse().unwrap_or(0) <= nodes)
                    && names.unique().count() as u64 <= nodes;
                let is_pair_or_square =
                    top[0].cells.len() == 2 || top[0].cells[0] == top[0].cells[1];
                if !(fits && is_pair_or_square && edges == Some(found())) {
                    return Ok(());
                }
            } else if let Some(edges) = edges.filter(|&edges| edges != found()) {
                let message =
                    format!("this line counts {edges} edges, but {} lines follow", found());
                let help = "correct the file, or set `counts = true` to read every line as an edge";
                return Err(at_line(file, top[taken - 1].number, Error::new(message).help(help)));
            }
            context.warn(format!(
                "`{}` at the top is read as a count of nodes or edges; if it is an edge, set \
                 `counts = false`",
                top.iter().flat_map(|line| &line.cells).join(" ")
            ));
        }
        self.nodes = Some(nodes);
        self.edges.drain(..taken);
        Ok(())
    }

    /// Removes a header whose titles are not the usual ones.
    fn take_header(&mut self, keys: &Keys, context: &mut Context) {
        let Some((first, below)) = self.edges.split_first() else { return };
        let given = keys.header.or(keys.columns.has_title().then_some(true));
        let (is_header, line) = (given.unwrap_or_else(|| first.is_header_of(below)), first.number);
        match (given, is_header) {
            (None, true) => context.warn(format!(
                "line {line} is read as a header; if it is an edge, set `header = false`"
            )),
            (None, false) if self.nodes.is_none() => context.warn(format!(
                "line {line} is read as the first edge; if it is a header, set `header = true`"
            )),
            _ => {}
        }
        self.header = is_header.then(|| self.edges.remove(0));
    }
}

impl Line {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn titles(&self) -> Vec<Title> {
        self.cells.iter().map(|cell| Title::new(cell)).collect()
    }

    fn counts(&self) -> Option<Vec<u64>> {
        self.cells.iter().map(|cell| cell.parse().ok()).collect()
    }

    fn names_node_of(&self, edges: &[Self]) -> bool {
        let mut names = edges.iter().flat_map(|line| line.cells.iter().take(2));
        self.cells.len() > 1 && names.any(|name| self.cells[..2].contains(name))
    }

    /// Whether it has words where the lines below have numbers.
    fn is_header_of(&self, below: &[Self]) -> bool {
        let heads_numbers = |column: usize| {
            let cells = below.iter().map(|line| line.cell(column)).filter(|cell| !cell.is_empty());
            !self.cell(column).contains(|c: char| c.is_ascii_digit())
                && cells.map(is_quantity).all_equal_value() == Ok(true)
        };
        !self.names_node_of(below)
            && ((2..self.cells.len()).any(heads_numbers) || (0..2).all(heads_numbers))
    }
}

/// The whole lines at the top of a file, with enough of them that are not empty or comments.
fn head(file: &Source) -> Source {
    let (mut end, mut bytes, mut rows) = (0, 0, 0);
    for line in file.text().split_inclusive('\n') {
        if bytes > HEAD_BYTES && rows > MAX_HEADER_ROW {
            break;
        }
        end += line.len();
        if line.contains(char::is_alphanumeric) && comment(line).is_none() {
            (bytes, rows) = (bytes + line.len(), rows + 1);
        }
    }
    Source::new(file.name(), &file.text()[..end])
}

fn lines(head: &Source, separator: char, has_header: bool) -> Vec<Line> {
    let line = |(index, row): (usize, Result<Row<'_>, Error>)| {
        let row = row.ok()?;
        let cells = row.cells().take(width(&row, separator, has_header)?);
        // A space does not end the title `distance (km)`.
        let is_unit = |cell: &str| cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
        let cells = cells.enumerate().filter(|&(column, cell)| {
            !(has_header && separator == ' ' && column > 2 && is_unit(cell))
        });
        let cells = cells.map(|(_, cell)| cell.to_owned()).collect_vec();
        let cells_with_empty = if separator == ' ' { cells.len() } else { row.cells().len() };
        Some(Line { index, number: row.line(), cells, cells_with_empty })
    };
    Sheet::without_header(head, separator).rows().enumerate().filter_map(line).collect()
}

/// The cells of a row without the empty ones and a comment at its end, or `None` for a comment.
fn width(row: &Row<'_>, separator: char, has_header: bool) -> Option<usize> {
    let mut width = row.cells().len();
    if separator == ' ' {
        width = row.cells().take_while(|cell| comment(cell).is_none()).count();
        return (width > 0).then_some(width);
    }
    while width > 0 && row.cell(width - 1).is_empty() {
        width -= 1;
    }
    // In a table, `#` may be a title and `#1` a name.
    let is_text = |rest: &str| !has_header || width == 1 || rest.starts_with(' ');
    (!comment(row.cell(0)).is_some_and(is_text)).then_some(width)
}

fn usual_width(lines: &[Line]) -> usize {
    let counts = lines.iter().map(|line| line.cells.len()).counts();
    let last = lines.last().map(|line| line.cells.len());
    let rank = |&(width, count): &(usize, usize)| (width > 1, count, Some(width) == last, width);
    counts.into_iter().max_by_key(rank).map_or(0, |(width, _)| width)
}

/// The first separator that divides at least half of the lines.
fn separator_of(head: &Source) -> char {
    let words = lines(head, ' ', false);
    let divides = |&separator: &char| {
        // In `A B 1,5` and `A B {'weight': 1, 'lanes': 2}`, spaces separate the cells.
        let has_words = |line: &Line| {
            !line.cells.iter().take(2).any(|cell| cell.contains(separator))
                && ((line.cells.len() == 3 && is_quantity(line.cell(2)))
                    || line.cell(2).starts_with('{'))
        };
        let lines = lines(head, separator, false);
        let divided = lines.iter().filter(|line| line.cells.len() > 1).count();
        let is_one_cell_short = usual_width(&lines) == 2 || separator != '\t';
        divided > 0
            && divided * 2 >= lines.len()
            && lines.last().is_some_and(|line| line.cells.len() > 1 || divided > 2)
            && !(is_one_cell_short && words.iter().all(has_words))
    };
    SEPARATORS.into_iter().find(divides).unwrap_or(' ')
}
