//! An adjacency matrix: a square table with the cost from each row's node to each column's.

use std::collections::HashMap;

use indexmap::IndexSet;
use itertools::Itertools;
use search_core::Decimal;
use search_spec::internal::MatrixMark;
use search_spec::{Context, Error, Row, Sheet, Source};

use super::costs::{Costs, with_costs};
use super::layout::SEPARATORS;
use super::lines::{comment, report_progress};
use super::quantity::is_quantity;
use crate::spec::edges::Edges;
use crate::spec::keys::Keys;
use crate::{GraphBuilder, Node};

/// An edge with its cost, from a row's node to a column's.
type Entry = ([Node; 2], Decimal);

struct Matrix<'a> {
    names: IndexSet<String>,
    /// Each row of costs, with its node.
    rows: Vec<(Node, &'a Row<'a>)>,
    /// 1 if the rows begin with names, and otherwise 0.
    first_column: usize,
}

pub(super) fn read(file: &Source, keys: &Keys, context: &mut Context) -> Result<Edges, Error> {
    // Python prints brackets around the rows.
    let has_brackets = file.text().trim_start().starts_with('[');
    let bare = has_brackets.then(|| Source::new(file.name(), file.text().replace(['[', ']'], " ")));
    let file = bare.as_ref().unwrap_or(file);
    let is_row = |line: &&str| !line.trim().is_empty() && comment(line.trim_start()).is_none();
    let last = file.text().lines().rfind(is_row).unwrap_or_default();
    let separator = SEPARATORS.into_iter().find(|&it| last.contains(it)).unwrap_or(' ');

    let sheet = Sheet::without_header(file, separator);
    let (mut rows, mut cells) = (Vec::new(), 0);
    for row in sheet.rows() {
        let row = row?;
        for _ in row.cells() {
            cells += 1;
            report_progress(cells, cells * size_of::<usize>(), file, context)?;
        }
        // A title or the size may stand above the matrix.
        let is_pair = width(&row) == 2
            && last.split(separator).filter(|cell| !cell.is_empty()).count() > 2
            && !row.cell(0).is_empty()
            && (row.cell(0) == row.cell(1) || !is_entry(row.cell(1)));
        let is_title = rows.is_empty() && (width(&row) == 1 || is_pair);
        let is_corner = rows.is_empty() && separator != ' ' && row.cell(0) == "#";
        if !is_title && (is_corner || comment(row.cell(0)).is_none()) {
            rows.push(row);
        }
    }
    if rows.is_empty() {
        return Ok(Edges::new(true));
    }
    let matrix = Matrix::new(&rows, separator, keys, context)?;
    let no_edge = matrix.number_for_no_edge(keys, context);
    let read =
        |costs: &mut Costs, context: &mut Context| matrix.entries(no_edge, file, costs, context);
    let entries = with_costs(file, separator, keys, context, read)?;
    // Where `x` ticks the edges, the zeros between the ticks are no edges either.
    if !entries.iter().any(|&(_, cost)| cost > Decimal::ZERO || keys.no_edge.is_some()) {
        let error = Error::new("the matrix has no edges")
            .help("write a cost such as 1 for each edge; `x`, `-` and an empty cell mean no edge");
        return Err(rows[0].place(usize::MAX, error));
    }
    matrix.edges(entries, keys, context)
}

impl<'a> Matrix<'a> {
    fn new(
        rows: &'a [Row<'a>],
        separator: char,
        keys: &Keys,
        context: &mut Context,
    ) -> Result<Self, Error> {
        let has_header = keys.header.unwrap_or_else(|| is_header(&rows[0], &rows[1..]));
        let (header, rows) = rows.split_at(usize::from(has_header));
        let side = rows.len();
        let has_row_names = rows.iter().any(|row| !is_entry(row.cell(0)))
            || (has_header && rows.iter().any(|row| row.cells().len() > side && width(row) > side))
            || header.iter().any(|header| width(header) > side);

        let names: Vec<String> = match header.first() {
            Some(header) if !(side..=side + 1).contains(&width(header)) => {
                return Err(not_square(header, width(header) - usize::from(has_row_names), side));
            }
            Some(header) => {
                header.cells().take(width(header)).tail(side).map(String::from).collect()
            }
            None if has_row_names => rows.iter().map(|row| row.cell(0).to_owned()).collect(),
            None if keys.nodes.len() == side => keys.nodes.iter().map(|it| it.0.clone()).collect(),
            None => {
                context.warn(format!(
                    "the matrix has no names, so its nodes are numbered from 0 to {}; `nodes` can \
                     list their names",
                    side - 1
                ));
                (0..side).map(|node| node.to_string()).collect()
            }
        };
        let first = header.first().unwrap_or_else(|| &rows[0]);
        if let Some(name) =
            names.iter().duplicates().chain(names.iter().filter(|it| it.is_empty())).next()
        {
            let error =
                Error::new(format!("each node needs a name of its own, and `{name}` is not one"));
            return Err(first.place(0, error));
        }

        let (names, first_column) = (IndexSet::from_iter(names), usize::from(has_row_names));
        let mut has_row = vec![false; side];
        let mut numbered = Vec::new();
        for (position, row) in rows.iter().enumerate() {
            let cells = width(row).saturating_sub(first_column);
            // Between spaces, an empty cell can only be told from its place in a lower triangle.
            let is_triangle = has_row_names && (position..=position + 1).contains(&cells);
            let is_short = row.cells().len() < side + first_column && !is_triangle;
            if cells > side || (is_short && (separator == ' ' || !has_header)) {
                return Err(not_square(row, cells, side));
            }
            let node = if has_row_names { names.get_index_of(row.cell(0)) } else { Some(position) };
            let Some(node) = node.filter(|&node| !std::mem::replace(&mut has_row[node], true))
            else {
                let error = Error::new(format!("no column is left for the row `{}`", row.cell(0)));
                return Err(
                    row.place(0, error.help("give the rows and the columns the same names"))
                );
            };
            numbered.push((Node::try_from(node).unwrap_or(Node::MAX), row));
        }
        Ok(Self { names, rows: numbered, first_column })
    }

    /// Each cell that is not empty, with its row and its edge.
    fn cells(&self) -> impl Iterator<Item = (&'a Row<'a>, [Node; 2], &'a str)> {
        self.rows.iter().flat_map(|&(from, row)| {
            let cells = (0..).zip(row.cells().skip(self.first_column));
            cells
                .filter(|(_, cell)| !cell.is_empty())
                .map(move |(to, cell)| (row, [from, to], cell))
        })
    }

    /// The number that stands for no edge, if one does.
    fn number_for_no_edge(&self, keys: &Keys, context: &mut Context) -> Option<Decimal> {
        if let Some(given) = keys.no_edge {
            return Some(given.value());
        }
        let (mut mark, mut has_zero, mut largest) = (None, false, Decimal::ZERO);
        for (_, _, cell) in self.cells().filter(|(_, [from, to], _)| from != to) {
            if is_no_edge(cell) {
                mark = Some(cell);
            } else if let Ok(cost) = cell.parse::<Decimal>() {
                (has_zero, largest) = (has_zero || cost == Decimal::ZERO, largest.max(cost));
            }
        }
        let digits = largest.to_string();
        let is_nines = digits.len() >= 3 && digits.bytes().all(|digit| digit == b'9');
        match mark {
            Some(mark) if has_zero && keys.directed != Some(true) && self.marks_fill_triangle() => {
                context.warn(format!(
                    "`{mark}` only fills one half of the matrix, so 0 is read as no edge; if it is \
                     a cost, set `no_edge = inf`"
                ));
                return Some(Decimal::ZERO);
            }
            Some(mark) if has_zero => context.warn(format!(
                "`{mark}` is read as no edge, and 0 as an edge that costs nothing; if 0 is no edge \
                 too, set `no_edge = 0`"
            )),
            None if has_zero => return Some(Decimal::ZERO),
            None if is_nines || largest >= Decimal::from(1_000_000_000) => {
                context.warn(format!(
                    "{largest} is read as no edge; if it is a cost, set `no_edge = inf`"
                ));
                return Some(largest);
            }
            _ => {}
        }
        None
    }

    /// Whether all marks for no edge are on one side of the diagonal, and all costs on the other.
    fn marks_fill_triangle(&self) -> bool {
        let cells = self.cells().filter(|(_, [from, to], _)| from != to);
        cells.map(|(_, [from, to], cell)| is_no_edge(cell) == (from < to)).all_equal()
    }

    fn entries(
        &self,
        no_edge: Option<Decimal>,
        file: &Source,
        costs: &mut Costs,
        context: &mut Context,
    ) -> Result<Vec<Entry>, Error> {
        let mut entries = Vec::new();
        for (count, (row, [from, to], cell)) in self.cells().enumerate() {
            // Each entry is stored here, in a table and in the graph.
            report_progress(count, entries.len() * size_of::<Entry>() * 5, file, context)?;
            let cell = match MatrixMark::of(cell) {
                Some(MatrixMark::NoEdge) => continue,
                Some(MatrixMark::Edge) => "1",
                None => cell,
            };
            let place = |error| row.place(self.first_column + to as usize, error);
            let amount = costs.read(cell, row.line()).map_err(place)?;
            let is_empty_loop = from == to && amount.value() == Decimal::ZERO;
            if !is_empty_loop
                && Some(amount.value()) != no_edge
                && amount.value() != Decimal::from(-1)
            {
                entries.push(([from, to], context.cost(amount).map_err(place)?));
            }
        }
        Ok(entries)
    }

    fn edges(
        &self,
        mut entries: Vec<Entry>,
        keys: &Keys,
        context: &mut Context,
    ) -> Result<Edges, Error> {
        let may_be_undirected = entries.iter().filter(|_| keys.directed != Some(true));
        let costs: HashMap<_, _> = may_be_undirected.copied().collect();
        let back = |&([from, to], _): &Entry| costs.get(&[to, from]).copied();
        let is_symmetric = entries.iter().all(|entry| back(entry) == Some(entry.1));
        let is_triangle = entries
            .iter()
            .filter(|([from, to], _)| from != to)
            .map(|([from, to], _)| from < to)
            .all_equal();
        let directed = match keys.directed {
            None if is_symmetric => false,
            None if !is_triangle => {
                context.warn(
                    "the matrix is not symmetric, so each edge goes from its row to its column; \
                     `directed` sets this",
                );
                true
            }
            _ => keys.directed()?,
        };
        if !directed {
            let is_uneven = |entry: &&Entry| back(entry).is_some_and(|back| back != entry.1);
            if let Some(&(ends, cost)) = entries.iter().find(is_uneven) {
                let [from, to] = ends.map(|node| &self.names[node as usize]);
                let back = costs[&[ends[1], ends[0]]];
                return Err(Error::new(format!(
                    "the edge from `{from}` to `{to}` costs {cost} one way and {back} the other"
                ))
                .at("directed")
                .help("give it one cost, or set `directed = true`"));
            }
            let missing = entries.iter().filter(|entry| back(entry).is_none());
            entries.extend(missing.map(|&([from, to], cost)| ([to, from], cost)).collect_vec());
            entries.sort_unstable();
        }
        let mut graph = GraphBuilder::directed();
        for name in &self.names {
            graph.node(name);
        }
        for ([from, to], cost) in entries {
            graph.edge(from, to, cost);
        }
        Ok(Edges { graph, directed, numbered: None })
    }
}

/// The number of cells, without the empty ones at the end.
fn width(row: &Row<'_>) -> usize {
    row.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

fn is_no_edge(cell: &str) -> bool {
    MatrixMark::of(cell) == Some(MatrixMark::NoEdge)
}

fn is_entry(cell: &str) -> bool {
    cell.is_empty() || MatrixMark::of(cell).is_some() || is_quantity(cell)
}

/// Whether the first row names the columns. Names can be numbers too.
fn is_header(first: &Row<'_>, below: &[Row<'_>]) -> bool {
    let (corner, names) = (first.cell(0), first.cells().take(width(first)).skip(1));
    if !names.clone().all(is_entry) {
        return true;
    }
    let is_repeated = names.clone().eq(below.iter().map(|row| row.cell(0)));
    let is_counting = |from: usize| names.clone().zip(from..).all(|(it, n)| it.parse() == Ok(n));
    let is_diagonal = below.iter().zip(1..).all(|(row, column)| row.cell(column) == corner);
    let has_corner = !is_quantity(corner) && (is_counting(0) || is_counting(1) || !is_diagonal);
    let is_one_row_over =
        width(first) == below.len() && first.cells().take(below.len()).all_unique();
    (is_repeated && has_corner)
        || (is_one_row_over && is_entry(corner) && first.cells().len() == below.len())
}

fn not_square(row: &Row<'_>, columns: usize, rows: usize) -> Error {
    let error =
        Error::new(format!("the matrix has {rows} rows, but this one has {columns} columns"))
            .help("give each node a row and a column, and write 0 or `-` where there is no edge");
    row.place(usize::MAX, error)
}
