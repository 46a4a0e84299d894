//! The DIMACS format: `p sp NODES EDGES`, and then `a FROM TO COST` for each edge.

use search_core::Decimal;
use search_spec::{Context, Error, Source};

use super::lines::{at_line, report_progress};
use crate::spec::edges::Edges;
use crate::spec::keys::Keys;

pub(super) fn read(file: &Source, keys: &Keys, context: &mut Context) -> Result<Edges, Error> {
    let lines = (1..).zip(file.text().lines());
    let mut lines =
        lines.filter(|(_, line)| !matches!(line.trim_start().bytes().next(), None | Some(b'c')));

    let (first, line) = lines.next().unwrap_or((1, ""));
    let Some((is_directed, nodes, promised)) = problem_line(line) else {
        let error = Error::new("a DIMACS file begins with `p sp NODES EDGES`")
            .help("add that line, or set `format` if this is another kind of file");
        return Err(at_line(file, first, error));
    };
    let mut edges = Edges::new(keys.directed.unwrap_or(is_directed));
    edges.numbered = Some(nodes);

    let mut count = 0;
    let mut lines = lines.peekable();
    while let Some((number, line)) = lines.next() {
        if let Some((_, next)) = lines.peek() {
            for end in next.split_ascii_whitespace().skip(1).take(2) {
                edges.graph.names().prefetch(end);
            }
        }
        report_progress(count, edges.graph.bytes(), file, context)?;
        add_edge(&mut edges, line, nodes, context).map_err(|error| at_line(file, number, error))?;
        count += 1;
    }
    if count != promised {
        context.warn(format!(
            "line {first} of `{}` counts {promised} edges, but the file has {count}; check that it \
             is complete",
            file.name()
        ));
    }
    Ok(edges)
}

/// Whether the graph is directed, and its numbers of nodes and edges.
fn problem_line(line: &str) -> Option<(bool, u64, usize)> {
    match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["p", kind @ ("sp" | "edge"), nodes, edges] => {
            Some((kind == "sp", nodes.parse().ok()?, edges.parse().ok()?))
        }
        _ => None,
    }
}

fn add_edge(edges: &mut Edges, line: &str, nodes: u64, context: &mut Context) -> Result<(), Error> {
    let mut words = line.split_ascii_whitespace();
    let (ends, cost) = match std::array::from_fn(|_| words.next()) {
        [Some("a" | "e"), Some(from), Some(to), Some(cost), None] => {
            ([from, to], context.cost(cost.parse()?)?)
        }
        [Some("e"), Some(from), Some(to), None, None] => ([from, to], Decimal::ONE),
        _ => {
            return Err(Error::new("this line is not an edge")
                .help("write `a FROM TO COST`, or begin a comment with `c`"));
        }
    };
    let mut node = |name: &str| match name.parse::<u64>() {
        Ok(number @ 1..) if number <= nodes => {
            Ok(edges.graph.node(name.trim_start_matches(['+', '0'])))
        }
        _ => {
            Err(Error::new(format!("`{name}` is not a node; they are numbered from 1 to {nodes}")))
        }
    };
    let (from, to) = (node(ends[0])?, node(ends[1])?);
    edges.graph.edge(from, to, cost);
    Ok(())
}
