//! The three ways to give edges: a list, a table of successors and a CSV file.

use std::collections::HashMap;

use indexmap::IndexMap;
use search_core::Decimal;
use search_spec::{Amount, Context, Error, KeyPath, Name, OrList, Row, Sheet, Source, path};

use super::keys::{Children, ListedEdge};
use crate::{GraphBuilder, Node};

/// The number of CSV rows between progress reports and checks for cancellation.
const PROGRESS_INTERVAL: usize = 50_000;

pub(super) fn add_node(graph: &mut GraphBuilder, name: &str) -> Result<Node, Error> {
    if name.trim().is_empty() {
        return Err(Error::new("a node's name is empty").help("give the node a name"));
    }
    Ok(graph.node(name))
}

fn add_edge(graph: &mut GraphBuilder, [from, to]: [Node; 2], cost: Decimal, name: &str) {
    if name.is_empty() {
        graph.edge(from, to, cost);
    } else {
        graph.named_edge(from, to, cost, name);
    }
}

fn cost_of(amount: Option<Amount>, context: &mut Context) -> Result<Decimal, Error> {
    amount.map_or(Ok(Decimal::ONE), |amount| context.cost(amount))
}

pub(super) fn from_list(
    graph: &mut GraphBuilder,
    edges: &[ListedEdge],
    context: &mut Context,
) -> Result<(), Error> {
    for (index, ListedEdge(from, to, cost, name)) in edges.iter().enumerate() {
        let at = |item: usize| move |error: Error| error.at(path!["edges", index, item]);
        let from = add_node(graph, &from.0).map_err(at(0))?;
        let to = add_node(graph, &to.0).map_err(at(1))?;
        let cost = cost_of(*cost, context).map_err(at(2))?;
        add_edge(graph, [from, to], cost, name.as_ref().map_or("", |name| &name.0));
    }
    Ok(())
}

pub(super) fn from_successors(
    graph: &mut GraphBuilder,
    successors: &IndexMap<String, Children>,
    directed: bool,
    context: &mut Context,
) -> Result<(), Error> {
    let mut written = Vec::new();
    for (parent, children) in successors {
        let here = path!["successors", parent];
        let from = add_node(graph, parent).map_err(|error| error.at_key(&here))?;
        let children: Vec<(&String, Option<Amount>, KeyPath)> = match children {
            Children::Names(items) => {
                let child =
                    |(at, item)| Ok((child_name(item, &here.join(at))?, None, here.join(at)));
                items.iter().enumerate().map(child).collect::<Result<_, Error>>()?
            }
            Children::Costs(costs) => {
                costs.iter().map(|(name, &cost)| (name, Some(cost), here.join(name))).collect()
            }
        };
        for (child, cost, place) in children {
            let to = add_node(graph, child).map_err(|error| error.at_key(&place))?;
            let cost = cost_of(cost, context).map_err(|error| error.at(&place))?;
            written.push((from, to, cost, place));
        }
    }
    // People write an undirected edge under one of its ends or under both, and mean one edge.
    let costs: HashMap<_, _> = written
        .iter()
        .filter(|_| !directed)
        .map(|&(from, to, cost, _)| ((from, to), cost))
        .collect();
    for (from, to, cost, place) in written {
        match costs.get(&(to, from)) {
            None => graph.edge(from, to, cost),
            Some(&back) if back == cost => graph.half_edge(from, to, cost),
            Some(back) => {
                let message = format!("this edge costs {cost} one way and {back} the other");
                return Err(Error::new(message)
                    .at(place)
                    .help("give it one cost, or set `directed = true`"));
            }
        };
    }
    Ok(())
}

fn child_name<'a, T>(item: &'a OrList<Name, T>, place: &KeyPath) -> Result<&'a String, Error> {
    match item {
        OrList::One(name) => Ok(&name.0),
        OrList::List(_) => Err(Error::new("expected a child's name, found a list")
            .at(place)
            .help("children with costs are a table, as in `S = { A = 3, B = 5 }`")),
    }
}

pub(super) fn from_file(
    graph: &mut GraphBuilder,
    file: &Source,
    context: &mut Context,
) -> Result<(), Error> {
    const KNOWN: [&str; 4] = ["from", "to", "cost", "name"];
    let sheet = Sheet::new(file, &KNOWN[..2])?;
    let [from, to, cost, name] = KNOWN.map(|title| sheet.column(title));
    let others = sheet.columns().iter().enumerate().filter(|(_, it)| !KNOWN.contains(&it.as_str()));
    // An unnamed column before `from` holds row numbers.
    let others: Vec<_> =
        others.filter(|&(at, title)| !title.is_empty() || Some(at) > from).collect();

    let mut costless = Vec::new();
    for (count, row) in sheet.rows().enumerate() {
        if count > 0 && count % PROGRESS_INTERVAL == 0 {
            report_progress(count, file, context)?;
        }
        let row = row?;
        let from = end_of(graph, &row, from)?;
        let to = end_of(graph, &row, to)?;
        let cost = match cost {
            Some(column) if row.cell(column).is_empty() => {
                costless.push(row.line());
                Decimal::ONE
            }
            Some(column) => {
                context.cost(row.amount(column)?).map_err(|error| row.place(column, error))?
            }
            None => match others.iter().find(|&&(column, _)| row.amount(column).is_ok()) {
                Some((_, title)) => return Err(unnamed_costs(&sheet, title)),
                None => Decimal::ONE,
            },
        };
        add_edge(graph, [from, to], cost, name.map_or("", |column| row.cell(column)));
    }
    if let Some(first) = costless.first() {
        context.warn(format!(
            "edges with an empty cost are given the cost 1: {} in `{}`, the first on line {first}",
            costless.len(),
            file.name(),
        ));
    }
    Ok(())
}

fn report_progress(edges: usize, file: &Source, context: &Context) -> Result<(), Error> {
    if context.monitor().is_cancelled() {
        return Err(Error::new(format!("interrupted after {edges} edges of `{}`", file.name())));
    }
    context.monitor().progress(&format!("{edges} edges read"));
    Ok(())
}

fn end_of(graph: &mut GraphBuilder, row: &Row<'_>, column: Option<usize>) -> Result<Node, Error> {
    let column = column.unwrap_or_default();
    if row.cell(column).is_empty() {
        let help =
            "give both `from` and `to`, or remove the row; a node with no edge goes in `nodes`";
        return Err(row.place(column, Error::new("one end of this edge is missing").help(help)));
    }
    Ok(graph.node(row.cell(column)))
}

/// Ignoring a column of numbers would silently make every edge cost 1.
fn unnamed_costs(sheet: &Sheet, title: &str) -> Error {
    let column = if title.is_empty() {
        "a column without a name".to_owned()
    } else {
        format!("the column `{title}`")
    };
    sheet
        .header_error(format!("{column} holds numbers, but there is no column `cost`"))
        .help("call it `cost` if those are the costs; otherwise remove it")
}
