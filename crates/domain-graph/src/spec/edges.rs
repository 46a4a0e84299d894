//! The edges of a graph, and the two ways to write them in a spec: a list and a table of successors.

use std::collections::HashMap;

use indexmap::IndexMap;
use search_core::Decimal;
use search_spec::{Amount, Context, Error, KeyPath, Name, OrList, path};

use super::keys::{Children, ListedEdges, listed};
use super::targets::{Forks, Written};
use crate::{GraphBuilder, Node};

/// A graph as a spec or a file gives it.
pub(super) struct Edges {
    pub(super) graph: GraphBuilder,
    /// If it is `false`, every edge goes both ways.
    pub(super) directed: bool,
    /// The number of nodes, if a file counts them. Some of them may have no edge.
    pub(super) numbered: Option<u64>,
}

impl Edges {
    pub(super) fn new(directed: bool) -> Self {
        let graph = if directed { GraphBuilder::directed() } else { GraphBuilder::undirected() };
        Self { graph, directed, numbered: None }
    }
}

/// `2` for a name such as `2.0`.
pub(super) fn whole_number(name: &str) -> Option<&str> {
    let whole = name.strip_suffix('0')?.trim_end_matches('0').strip_suffix('.')?;
    whole.parse::<i64>().is_ok().then_some(whole)
}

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
    Edges { graph, directed, .. }: &mut Edges,
    edges: &ListedEdges,
    forks: &mut Forks,
    context: &mut Context,
) -> Result<(), Error> {
    for (index, ([from, to, name], cost)) in edges.iter().enumerate() {
        let at = |item: usize| move |error: Error| error.at(path!["edges", index, item]);
        let from = add_node(graph, from).map_err(at(0))?;
        if !edges.with_lists.is_empty() {
            forks.count(from);
        }
        if let Some((targets, cost)) = edges.with_lists.get(&index) {
            let written = Written { targets: listed(Some(targets)), cost: cost.as_ref() };
            let place = path!["edges", index];
            let (to, cost, usual) =
                forks.read(graph, (from, &written, *directed), &place, context)?;
            add_edge(graph, [from, to], cost, if name.is_empty() { &usual } else { name });
            continue;
        }
        let to = add_node(graph, to).map_err(at(1))?;
        let cost = cost_of(cost, context).map_err(at(2))?;
        add_edge(graph, [from, to], cost, name);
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
            None => graph.add_link([from, to], cost, "", !directed),
            Some(&back) if back == cost => graph.add_link([from, to], cost, "", false),
            Some(back) => {
                let message = format!("this edge costs {cost} one way and {back} the other");
                return Err(Error::new(message)
                    .at(place)
                    .help("give it one cost, or set `directed = true`"));
            }
        }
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
