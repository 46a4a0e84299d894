//! The `graph` domain of specs.

mod edges;
mod formats;
mod keys;
mod picture;
mod statement;
mod targets;
mod warnings;

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use search_core::{Decimal, Problem};
use search_spec::{Amount, Context, Domain, Error, Instance, OrList, path};
use unicode_normalization::UnicodeNormalization;

use self::edges::{Edges, whole_number};
use self::keys::{Keys, Names, missing};
use self::targets::Forks;
use crate::extras::Extras;
use crate::{Graph, GraphBuilder, Node, Route};

/// A warning names at most this many nodes.
const MAX_LISTED: usize = 8;

/// `domain = "graph"`: a graph given edge by edge, for a [`search_spec::Registry`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GraphDomain;

impl Domain for GraphDomain {
    const NAME: &'static str = "graph";
    const SUMMARY: &'static str =
        "named nodes and edges, from a list, a CSV file, a matrix, DOT or DIMACS";
    const TEMPLATE: &'static str = include_str!("template.toml");
    const FORMATS: &'static [&'static str] = formats::FORMATS;
    const SCHEMA: &'static str = include_str!("schema.json");

    type Keys = Keys;

    fn load(keys: Keys, context: &mut Context) -> Result<Instance, Error> {
        let mut forks = Forks::default();
        let (graph, directed) = read_graph(&keys, &mut forks, context)?;
        let found = [warnings::repeated_edge(&graph, directed), warnings::lookalike_names(&graph)];
        found.into_iter().flatten().for_each(|warning| context.warn(warning));

        let starts = read_starts(&keys, &graph)?;
        let goals = read_goals(&keys, &graph)?;
        let positions = read_positions(&keys.positions, &graph, context)?;

        let values =
            keys.value.as_ref().map(|given| read_values(given, &graph, context)).transpose()?;
        let extras = Extras {
            values: values.unwrap_or_default(),
            lacks_goal: keys.goal.is_none(),
            targets: forks.by_edge(&graph),
        };

        let route = Route::new(graph, starts[0], goals.iter().copied());
        let mut route = route.and_then(|route| route.with_starts(starts)).map_err(spec_error)?;
        route.extras = Arc::new(extras);
        if let Some(given) = &keys.heuristic {
            let estimates = read_heuristic(given, &route, context)?;
            route = route.with_heuristic(|node| estimates[node as usize]).map_err(spec_error)?;
        }

        let (shown, has_heuristic) = (route.clone(), keys.heuristic.is_some());
        let stated = route.clone();
        let instance = Instance::parallel_problem(route)
            .with_statement(move || statement::of(&stated, directed))
            .with_picture(move || picture::network(&shown, directed, has_heuristic, &positions));
        Ok(if goals.is_empty() { instance.without_goal() } else { instance })
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is passed to `map_err`")]
fn spec_error(error: crate::Error) -> Error {
    Error::new(error.to_string())
}

/// The graph, and whether it is directed.
fn read_graph(
    keys: &Keys,
    forks: &mut Forks,
    context: &mut Context,
) -> Result<(Graph, bool), Error> {
    let Edges { mut graph, directed, numbered } = match (&keys.edges, &keys.successors, &keys.file)
    {
        (None, None, Some(file)) => formats::read(file, keys, context)?,
        (None, None, None) if keys.nodes.is_empty() => {
            let help = r#"add `edges = [["S", "A"], ["A", "G"]]`, or `successors`, or a `file`"#;
            return Err(missing("edges", help));
        }
        (list, table, None) if list.is_none() || table.is_none() => {
            keys.refuse_unused("")?;
            let mut written = Edges::new(keys.directed()?);
            if let Some(list) = list {
                edges::from_list(&mut written, list, forks, context)?;
            }
            if let Some(table) = table {
                edges::from_successors(&mut written.graph, table, written.directed, context)?;
            }
            written
        }
        (.., file) => {
            return Err(Error::new("the edges are given in more than one way")
                .at_key(if file.is_some() { "file" } else { "successors" })
                .help("keep just one of `edges`, `successors` and `file`"));
        }
    };
    for (index, name) in keys.nodes.iter().enumerate() {
        edges::add_node(&mut graph, &name.0).map_err(|error| error.at(path!["nodes", index]))?;
    }
    if let Some(count) = numbered {
        add_counted_nodes(&mut graph, count, keys);
    }
    let graph = graph.build().map_err(spec_error)?;
    if graph.node_count() == 0 {
        let key = if keys.successors.is_some() { "successors" } else { "edges" };
        return Err(Error::new("the graph has no edges")
            .at(if keys.file.is_some() { "file" } else { key })
            .help("add some, or list its nodes in `nodes`"));
    }
    Ok((graph, directed))
}

/// A file that counts its nodes may have some with no edge. They matter only as a start or a goal.
fn add_counted_nodes(graph: &mut GraphBuilder, count: u64, keys: &Keys) {
    let has = |number: u64| graph.names().find(&number.to_string()).is_some();
    let numbers = u64::from(has(count))..=count.saturating_sub(u64::from(has(0)));
    for name in keys.starts().iter().chain(keys.goals()) {
        if let Some(number) = name.0.parse().ok().filter(|number| numbers.contains(number)) {
            graph.node(&number.to_string());
        }
    }
}

fn find(graph: &Graph, name: &str) -> Result<Node, Error> {
    // A file may write the node 2 as `2.0`.
    let other_spelling = || whole_number(name).map_or_else(|| format!("{name}.0"), str::to_owned);
    // An accent may be saved as part of its letter or as a character of its own. Both look the same.
    let other_form = || graph.node(&name.nfc().join("")).or(graph.node(&name.nfd().join("")));
    graph.node(name).or_else(|| graph.node(&other_spelling())).or_else(other_form).ok_or_else(
        || {
            Error::new(format!("there is no node `{name}`"))
                .suggest(name, graph.nodes().map(|node| graph.name(node)))
                .help("a node must be an end of an edge, or be listed in `nodes`")
        },
    )
}

/// At least one start.
fn read_starts(keys: &Keys, graph: &Graph) -> Result<Vec<Node>, Error> {
    let help = "name a node, as in `start = \"S\"`";
    let names = keys.start.as_ref().ok_or_else(|| missing("start", help))?;
    let starts = find_all(graph, "start", names, r#"["S", "T"]"#)?;
    if starts.is_empty() {
        return Err(Error::new("the list of starts is empty").at("start").help(help));
    }
    Ok(starts)
}

fn read_goals(keys: &Keys, graph: &Graph) -> Result<Vec<Node>, Error> {
    let help =
        "name a node, as in `goal = \"G\"`, or write `goal = []` to visit every reachable node";
    if keys.goal.is_none() && keys.value.is_some() {
        return Ok(Vec::new());
    }
    let names = keys.goal.as_ref().ok_or_else(|| missing("goal", help))?;
    find_all(graph, "goal", names, r#"["G", "H"]"#)
}

/// The nodes that `key` names. `example` shows a list of them in an error.
fn find_all(graph: &Graph, key: &str, names: &Names, example: &str) -> Result<Vec<Node>, Error> {
    match names {
        OrList::One(name) => match find(graph, &name.0) {
            Ok(node) => Ok(vec![node]),
            Err(error) if name.0.contains(',') => Err(error
                .at(key)
                .help(format!("write several {key}s as a list: `{key} = {example}`"))),
            Err(error) => Err(error.at(key)),
        },
        OrList::List(names) => names
            .iter()
            .enumerate()
            .map(|(index, name)| find(graph, &name.0).map_err(|error| error.at(path![key, index])))
            .collect(),
    }
}

/// An estimate for every node.
fn read_heuristic(
    given: &IndexMap<String, Amount>,
    route: &Route,
    context: &mut Context,
) -> Result<Vec<Decimal>, Error> {
    let graph = route.graph();
    let mut estimates = vec![None; graph.node_count()];
    for (name, &amount) in given {
        let node = find(graph, name).map_err(|error| error.at_key(path!["heuristic", name]))?;
        let estimate =
            context.estimate(amount).map_err(|error| error.at(path!["heuristic", name]))?;
        estimates[node as usize] = Some(estimate);
    }
    let left_out = |node: &Node| estimates[*node as usize].is_none() && !route.is_goal(node);
    if let Some(names) = some_names(graph, left_out) {
        context.warn(format!("`heuristic` gives no value for {names}, so 0 is used"));
    }
    Ok(estimates.into_iter().map(Option::unwrap_or_default).collect())
}

/// A value for every node.
fn read_values(
    given: &IndexMap<String, Amount>,
    graph: &Graph,
    context: &mut Context,
) -> Result<Vec<Decimal>, Error> {
    let mut values = vec![None; graph.node_count()];
    for (name, &amount) in given {
        let node = find(graph, name).map_err(|error| error.at_key(path!["value", name]))?;
        values[node as usize] = Some(context.number(amount));
    }
    match some_names(graph, |&node| values[node as usize].is_none()) {
        Some(names) => Err(Error::new(format!("`value` gives no value for {names}"))
            .at_key("value")
            .help("give a number for every node")),
        None => Ok(values.into_iter().flatten().collect()),
    }
}

fn read_positions(
    given: &IndexMap<String, [f64; 2]>,
    graph: &Graph,
    context: &mut Context,
) -> Result<IndexMap<Node, [f64; 2]>, Error> {
    let mut positions = IndexMap::new();
    for (name, &position) in given {
        let node = find(graph, name).map_err(|error| error.at_key(path!["positions", name]))?;
        if !position.into_iter().all(f64::is_finite) {
            return Err(
                Error::new("a position must be two finite numbers").at(path!["positions", name])
            );
        }
        positions.insert(node, position);
    }
    let unplaced = |node: &Node| !positions.is_empty() && !positions.contains_key(node);
    if let Some(names) = some_names(graph, unplaced) {
        context.warn(format!("`positions` leaves out {names}, so pictures use none of them"));
    }
    Ok(positions)
}

/// The nodes that pass a test, for a warning; `None` if there is none.
fn some_names(graph: &Graph, wanted: impl Fn(&Node) -> bool) -> Option<String> {
    let mut nodes = graph.nodes().filter(wanted);
    let names =
        nodes.by_ref().take(MAX_LISTED).map(|node| format!("`{}`", graph.name(node))).join(", ");
    match nodes.count() {
        0 => Some(names).filter(|names| !names.is_empty()),
        more => Some(format!("{names} and {more} more")),
    }
}
