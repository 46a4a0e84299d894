//! Graphviz DOT: its edges, with the attributes that give their costs and directions.

use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexMap;
use itertools::Itertools;
use search_core::Decimal;
use search_spec::{Context, Error, Source};

use super::costs::{Costs, with_costs};
use super::dot_syntax::{Attribute, End, Graph, Statement, parse};
use super::lines::report_progress;
use super::quantity::is_quantity;
use super::titles::Title;
use crate::spec::edges::{Edges, add_node};
use crate::spec::keys::{Column, Keys};
use crate::{GraphBuilder, Node};

/// The attributes that can give an edge its cost or its direction.
type Attributes = IndexMap<String, String>;

/// An edge has at most this many of those attributes, so that copying them is cheap.
const MAX_ATTRIBUTES: usize = 16;

/// An estimate of the memory for one edge, here and in the graph.
const BYTES_PER_EDGE: usize = 100;

/// Collects the nodes and the edges of the statements.
struct Collector<'a> {
    file: &'a Source,
    keys: &'a Keys,
    context: &'a Context,
    graph: GraphBuilder,
    edges: Vec<([Node; 2], Rc<Attributes>)>,
}

pub(super) fn read(file: &Source, keys: &Keys, context: &mut Context) -> Result<Edges, Error> {
    let Graph { is_strict, is_directed: is_digraph, statements } = parse(file, context)?;
    let graph = GraphBuilder::directed();
    let mut collector = Collector { file, keys, context, graph, edges: Vec::new() };
    collector.statements(&statements, Rc::default())?;
    let Collector { mut graph, mut edges, .. } = collector;
    if is_strict {
        edges = without_repeats(edges, is_digraph);
    }
    let count = edges.len();
    edges.retain(|(_, it)| !it.get("style").is_some_and(|style| style.contains("invis")));
    if edges.len() < count {
        context.warn("invisible edges are left out; to use them, set `columns.ignore = \"style\"`");
    }

    let sources = cost_attributes(&edges, keys, context)?;
    let read = |costs: &mut Costs, context: &mut Context| -> Result<Vec<_>, Error> {
        let mut read = |text: &String| context.cost(costs.read(text, 0)?);
        let cost = |(_, attributes): &(_, Rc<Attributes>)| {
            let text = sources.iter().find_map(|name| attributes.get(name));
            text.map(&mut read).transpose().map_err(|error| error.at("file"))
        };
        edges.iter().map(cost).collect()
    };
    let costs = with_costs(file, ' ', keys, context, read)?;
    let costless = costs.iter().filter(|cost| cost.is_none()).count();
    if let Some(name) = sources.first().filter(|_| costless > 0) {
        context.warn(format!(
            "edges with no `{name}` are given the cost 1: {costless} in `{}`",
            file.name()
        ));
    }

    let directed = keys.directed.unwrap_or(is_digraph);
    let (mut has_one_way, mut has_own_direction) = (false, false);
    for (&([from, to], ref attributes), cost) in edges.iter().zip(costs) {
        let (ends, two_way) = match attributes.get("dir").map(String::as_str) {
            Some("both" | "none") => ([from, to], true),
            Some("back") => ([to, from], false),
            Some("forward") => ([from, to], false),
            _ => ([from, to], !directed),
        };
        has_one_way |= !two_way;
        has_own_direction |= (ends, two_way) != ([from, to], !directed);
        let name = attributes.get("label").filter(|_| !sources.iter().any(|it| it == "label"));
        graph.add_link(ends, cost.unwrap_or(Decimal::ONE), name.map_or("", |it| it), two_way);
    }
    if has_own_direction {
        context.warn(
            "`dir` gives which way an edge goes; to leave it out, set `columns.ignore = \"dir\"`",
        );
    }
    Ok(Edges { graph, directed: directed || has_one_way, numbered: None })
}

impl Collector<'_> {
    /// Returns the nodes that the statements name. The parser has limited their nesting.
    fn statements(
        &mut self,
        statements: &[Statement<'_>],
        mut defaults: Rc<Attributes>,
    ) -> Result<Vec<Node>, Error> {
        let mut nodes = Vec::new();
        for statement in statements {
            match statement {
                Statement::EdgeDefaults(given) => defaults = self.with(&defaults, given),
                Statement::Chain(chain, given) => {
                    let ends = |end: &End<'_>| match end {
                        End::Node(name) => add_node(&mut self.graph, &name.text())
                            .map(|node| vec![node])
                            .map_err(|error| error.at("file")),
                        End::Subgraph(inner) => self.statements(inner, Rc::clone(&defaults)),
                    };
                    let chain: Vec<_> = chain.iter().map(ends).try_collect()?;
                    if chain.len() > 1 {
                        self.join(&chain, &self.with(&defaults, given))?;
                    }
                    nodes.extend(chain.concat());
                }
            }
        }
        Ok(nodes.into_iter().unique().collect())
    }

    /// Adds an edge from each node of a group to each node of the next group.
    fn join(&mut self, chain: &[Vec<Node>], attributes: &Rc<Attributes>) -> Result<(), Error> {
        for (tails, heads) in chain.iter().tuple_windows() {
            for (&from, &to) in tails.iter().cartesian_product(heads) {
                let count = self.edges.len();
                report_progress(count, count * BYTES_PER_EDGE, self.file, self.context)?;
                self.edges.push(([from, to], Rc::clone(attributes)));
            }
        }
        Ok(())
    }

    /// The defaults, with those of the given attributes that matter.
    fn with(&self, defaults: &Rc<Attributes>, given: &[Attribute<'_>]) -> Rc<Attributes> {
        let mut attributes = Rc::clone(defaults);
        for [name, value] in given {
            let (name, columns) = (name.text(), &self.keys.columns);
            let is_named = |column: &Column| matches!(column, Column::Title(it) if *it == name);
            let matters = ["dir", "style"].contains(&name.as_str())
                || name.ends_with("label")
                || Title::new(&name).names_cost()
                || columns.cost.iter().any(is_named);
            let fits = attributes.len() < MAX_ATTRIBUTES || attributes.contains_key(&name);
            if matters && fits && !columns.ignored().iter().any(is_named) {
                match value.text().trim() {
                    "" => Rc::make_mut(&mut attributes).shift_remove(&name),
                    value => Rc::make_mut(&mut attributes).insert(name, value.to_owned()),
                };
            }
        }
        attributes
    }
}

/// In a strict graph, writing an edge again only changes its attributes.
fn without_repeats(
    edges: Vec<([Node; 2], Rc<Attributes>)>,
    directed: bool,
) -> Vec<([Node; 2], Rc<Attributes>)> {
    let (mut kept, mut places) = (Vec::new(), HashMap::new());
    for ([from, to], attributes) in edges {
        let ends = if directed { [from, to] } else { [from.min(to), from.max(to)] };
        let place = *places.entry(ends).or_insert(kept.len());
        match kept.get_mut(place) {
            None => kept.push(([from, to], attributes)),
            Some((_, first)) => Rc::make_mut(first).extend(Rc::unwrap_or_clone(attributes)),
        }
    }
    kept
}

/// The attributes that hold the costs. Where an edge has several of them, they agree.
fn cost_attributes(
    edges: &[([Node; 2], Rc<Attributes>)],
    keys: &Keys,
    context: &mut Context,
) -> Result<Vec<String>, Error> {
    let all = || edges.iter().flat_map(|(_, attributes)| attributes.iter());
    let is_used = |wanted: &str| all().any(|(name, _)| name == wanted);
    match &keys.columns.cost {
        Some(Column::Title(name)) if is_used(name) => return Ok(vec![name.clone()]),
        Some(_) => {
            let error =
                Error::new("no edge has this attribute").at(search_spec::path!["columns", "cost"]);
            return Err(error.suggest("", all().map(|(name, _)| name).unique()));
        }
        None if is_used("cost") => return Ok(vec!["cost".to_owned()]),
        None => {}
    }
    let numbers = all().filter(|(_, value)| is_quantity(value));
    let names = numbers.map(|(name, _)| name.clone()).unique().take(MAX_ATTRIBUTES).collect_vec();
    let value = |text: &String| text.parse::<Decimal>().map_err(|_| text.clone());
    let agree =
        |it: &Attributes| names.iter().filter_map(|name| it.get(name)).map(value).all_equal();
    let has_digit =
        |(name, value): &(&String, &String)| *name != "style" && value.contains(char::is_numeric);
    match (names.as_slice(), all().find(has_digit)) {
        ([], Some((name, value))) => {
            let error = Error::new(format!("the {name} `{value}` has a number, but is not a cost"));
            return Err(error
                .at("file")
                .help(format!("give each edge a `weight`, or set `columns.ignore = \"{name}\"`")));
        }
        ([first, ..], _) if !edges.iter().all(|(_, attributes)| agree(attributes)) => {
            let message =
                format!("the attributes `{}` give different costs", names.join("` and `"));
            let help = format!("choose one, as in `columns.cost = \"{first}\"`");
            return Err(Error::new(message).at("file").help(help));
        }
        ([first, ..], _) if !is_used("weight") => context.warn(format!(
            "each edge's `{first}` is read as its cost; `columns.cost` chooses an attribute, and \
             `columns.ignore` leaves one out"
        )),
        _ => {}
    }
    Ok(names)
}
