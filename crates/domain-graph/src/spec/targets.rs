//! Edges with several targets, as in `["A", ["B", "C"], [2, 3]]`.

use std::collections::HashMap;

use itertools::Itertools;
use search_core::Decimal;
use search_spec::{Amount, Context, Error, KeyPath, Name, OrList};

use crate::extras::Arcs;
use crate::{Edge, Graph, GraphBuilder, Node};

/// The targets and the cost of an edge in which at least one of the two is a list.
pub(super) struct Written<'a> {
    pub(super) targets: &'a [Name],
    pub(super) cost: Option<&'a OrList<Amount, Amount>>,
}

/// The edges with several targets, each known by its node and its place among that node's edges.
#[derive(Default)]
pub(super) struct Forks {
    edges_so_far: HashMap<Node, usize>,
    found: Vec<(Node, usize, Arcs)>,
}

impl Forks {
    /// Counts an edge of a list that has some with several targets.
    pub(super) fn count(&mut self, from: Node) {
        *self.edges_so_far.entry(from).or_default() += 1;
    }

    /// Reads the edge that was counted last, which stands at `place`. Gives its first target, the cost
    /// that is paid once, and its usual name if it has several targets.
    pub(super) fn read(
        &mut self,
        graph: &mut GraphBuilder,
        (from, written, is_directed): (Node, &Written<'_>, bool),
        place: &KeyPath,
        context: &mut Context,
    ) -> Result<(Node, Decimal, String), Error> {
        let count = written.targets.len();
        if count == 0 {
            return Err(Error::new("this edge has no target").at(place.join(1)).help(
                "name at least one node; to make a node solved as it is, list it in `goal`",
            ));
        }
        if count > 1 && !is_directed {
            return Err(Error::new("an edge with several targets goes only one way")
                .at(place.join(1))
                .help("set `directed = true`"));
        }
        let mut read =
            |amount: &Amount, at: KeyPath| context.cost(*amount).map_err(|error| error.at(at));
        let (once, arcs) = match written.cost {
            None => (Decimal::ZERO, vec![Decimal::ONE; count]),
            Some(OrList::One(cost)) => (read(cost, place.join(2))?, vec![Decimal::ZERO; count]),
            Some(OrList::List(costs)) if costs.len() == count => {
                let arc = |(index, cost): (usize, _)| read(cost, place.join(2).join(index));
                (Decimal::ZERO, costs.iter().enumerate().map(arc).try_collect()?)
            }
            Some(OrList::List(costs)) => {
                let targets =
                    if count == 1 { "1 target".to_owned() } else { format!("{count} targets") };
                return Err(Error::new(format!(
                    "this edge has {targets}, but its list of costs has {}",
                    costs.len()
                ))
                .at(place.join(2))
                .help("give a cost for each target, or one number that is paid once"));
            }
        };
        let names = || written.targets.iter().map(|name| name.0.as_str());
        if let Some(index) = names().position(|name| name.trim().is_empty()) {
            let error = Error::new("a node's name is empty").help("give the node a name");
            return Err(error.at(place.join(1).join(index)));
        }
        let arcs: Arcs = names().map(|name| graph.node(name)).zip(arcs).collect();
        let (first, arc) = arcs[0];
        if count == 1 {
            return Ok((first, once + arc, String::new()));
        }
        self.found.push((from, self.edges_so_far[&from] - 1, arcs));
        Ok((first, once, names().join("+")))
    }

    pub(super) fn by_edge(self, graph: &Graph) -> HashMap<Edge, Arcs> {
        let edge = |(from, place, arcs)| Some((graph.leaving(from).nth(place)?.0, arcs));
        self.found.into_iter().filter_map(edge).collect()
    }
}
