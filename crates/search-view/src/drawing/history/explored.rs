//! The part of a space that an AND-OR or online search has seen, as a graph.

use std::collections::HashSet;

use indexmap::IndexSet;
use itertools::Itertools;
use search_core::{Note, Number};
use search_spec::Step;
use search_spec::internal::Recording;
use search_spec::picture::{Edge, Network, Node};

use crate::text::counted;

pub(crate) struct Explored {
    pub network: Network,
    /// The first step that is not shown, and a sentence that says so.
    pub cut: Option<(usize, String)>,
}

/// An action: its name, what is paid once, and each target with the cost of its arc.
type Action<'a> = (&'a str, Number, Vec<(&'a str, Number)>);

impl Explored {
    /// Takes whole steps while they fit in these numbers of nodes and edges.
    pub(crate) fn new(recording: &Recording, most_nodes: usize, most_edges: usize) -> Self {
        let starts = recording.iterations.first().into_iter().flat_map(|first| &first.open);
        let mut labels: IndexSet<&str> = starts.map(|node| node.state.as_str()).collect();
        let (mut edges, mut seen, mut shown) = (Vec::new(), HashSet::new(), 0);
        for step in &recording.steps {
            let from = labels.insert_full(&step.node.state).0;
            let before = (labels.len(), edges.len());
            for (name, cost, targets) in actions(step) {
                if seen.insert((from, name, targets.iter().map(|target| target.0).collect_vec())) {
                    add_edges(&mut edges, &mut labels, from, (name, cost, targets));
                }
            }
            if labels.len() > most_nodes || edges.len() > most_edges {
                labels.truncate(if shown == 0 { most_nodes } else { before.0 });
                edges.truncate(if shown == 0 { most_edges } else { before.1 });
                break;
            }
            shown += 1;
        }

        let visited =
            recording.steps.iter().filter(|step| step.is_goal).map(|step| &step.node.state);
        let goals: HashSet<_> =
            visited.chain(unvisited_goals(recording)).map(String::as_str).collect();
        let nodes = labels.iter().map(|label| Node::new(*label).goal(goals.contains(label)));
        let cut = (shown < recording.end).then(|| {
            let size = counted(labels.len(), "node");
            (
                shown + 1,
                format!("The graph is cut at {size}: it has what was seen up to step {shown}."),
            )
        });
        Self { network: Network::new(nodes, edges).directed(true).with_start(0), cut }
    }
}

fn actions(step: &Step) -> Vec<Action<'_>> {
    let listed = step.notes.iter().filter_map(|note| match note {
        Note::Listed(it) | Note::Dropped(it) => {
            Some((&*it.action, it.cost, it.targets.iter().map(|(to, arc)| (&**to, *arc)).collect()))
        }
        _ => None,
    });
    let listed = listed.collect_vec();
    if !listed.is_empty() {
        return listed;
    }
    let children = step.children.iter().filter_map(|child| {
        let cost = child.node.as_ref()?.g + -step.node.g;
        Some((&*child.action, cost, vec![(&*child.state, Number::ZERO)]))
    });
    children.collect()
}

fn add_edges<'a>(
    edges: &mut Vec<Edge>,
    labels: &mut IndexSet<&'a str>,
    from: usize,
    action: Action<'a>,
) {
    let (name, once, targets) = action;
    let is_named = name != "()" && name != targets.iter().map(|(target, _)| target).join("+");
    let has_arcs = targets.iter().any(|(_, arc)| *arc != Number::ZERO);
    for (place, (target, arc)) in targets.into_iter().enumerate() {
        let mut edge = Edge::new(from, labels.insert_full(target).0).joined(place > 0);
        edge.name = (is_named && place == 0).then(|| name.to_owned());
        edge.cost = match (place, has_arcs) {
            (0, true) if once != Number::ZERO => Some(format!("{once} + {arc}")),
            (_, true) => Some(arc.to_string()),
            (0, false) => Some(once.to_string()),
            _ => None,
        };
        edges.push(edge);
    }
}

/// AO* solves a goal as soon as it meets it.
fn unvisited_goals(recording: &Recording) -> impl Iterator<Item = &String> {
    let visited: HashSet<_> = recording.steps.iter().map(|step| &step.node.state).collect();
    let notes =
        recording.notes.earlier.iter().chain(recording.steps.iter().flat_map(|step| &step.notes));
    notes.filter_map(move |note| match note {
        Note::Solved(state) if !visited.contains(state) => Some(state),
        _ => None,
    })
}
