//! The tree of Monte Carlo tree search, as it grows. A step is an iteration.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use itertools::Itertools;
use search_core::{Mover, Number};
use search_spec::internal::Recording;
use search_spec::picture::Network;
use search_spec::{MctsChoice, MctsStep, NodeStatistics};

use super::game_tree::{GameTree, Node, Shape};
use super::narration::{self, listed, number};
use crate::drawing::canvas::style::Look;
use crate::drawing::canvas::timeline::Timeline;
use crate::text::counted;

/// Every node that the run knows, before the tree is cut to size.
#[derive(Default)]
struct Grown {
    nodes: Vec<Node>,
    children: Vec<Vec<usize>>,
    visits: Vec<u64>,
    /// For each node at which a choice was made, its children in the order of the search.
    searched: HashMap<usize, Vec<usize>>,
}

/// Takes the children of the most visited nodes while they fit in `most` nodes. `whole` adds the
/// nodes that have statistics from the start.
pub(crate) fn new(recording: &Recording, whole: Option<&Network>, most: usize) -> GameTree {
    let (steps, mut grown) = (&recording.mcts_steps, Grown::default());
    let Some((last_root, last_children)) = recording.report.statistics.split_first() else {
        return GameTree::default();
    };
    let first_root = steps.first().and_then(|step| step.choices.first()).map(|it| &it.parent);
    let given = whole.and_then(|whole| whole.nodes().first()?.statistics);
    let before = first_root.map(|root| (root.total, root.visits)).or(given);
    grown.add(None, (&last_root.state, ""), last_root.moved_by, before.unwrap_or(NOTHING), 0);
    if let Some(whole) = whole {
        grown.add_given(whole, most);
    }
    for step in steps {
        grown.add_step(step);
    }
    // If the last iterations were not recorded, only the top of the tree is known at the end.
    let is_recorded = steps.len() == recording.end;
    if !is_recorded {
        let children = grown.children_of(0, last_children, recording.end);
        for (node, last) in [0].into_iter().chain(children).zip(&recording.report.statistics) {
            grown.update(node, last, recording.end, Look::Visited);
        }
    }
    let all = grown.nodes.len();
    let mut tree = GameTree { nodes: grown.cut(most, is_recorded), ..GameTree::default() };
    tree.sort_as_listed(recording, whole);
    tree.mark_path(&recording.report.path);
    let size = format!("The tree is cut at {}", counted(tree.nodes.len(), "node"));
    tree.note = if is_recorded {
        (tree.nodes.len() < all).then(|| format!("{size}: it shows the most visited branches."))
    } else {
        Some(format!("{size}: a run of over {} iterations shows only the first move.", steps.len()))
    };
    tree
}

const NOTHING: (Number, u64) = (Number::ZERO, 0);

impl Grown {
    fn add(
        &mut self,
        parent: Option<usize>,
        (label, action): (&str, &str),
        moved_by: Mover,
        (total, visits): (Number, u64),
        moment: usize,
    ) -> usize {
        // A node that has visits when it is first met has had them from the start.
        let (since, look) = if visits > 0 { (0, Look::Visited) } else { (moment, Look::Unseen) };
        let index = self.nodes.len();
        self.nodes.push(Node {
            label: label.to_owned(),
            parent,
            action: action.to_owned(),
            depth: parent.map_or(0, |parent| self.nodes[parent].depth + 1),
            shape: Shape::Statistics(moved_by),
            looks: Timeline::since(since, look),
            values: Timeline::since(since, fraction(total, visits)),
            ..Node::default()
        });
        self.children.push(Vec::new());
        self.visits.push(visits);
        if let Some(parent) = parent {
            self.children[parent].push(index);
        }
        index
    }

    /// Adds, level by level, the children of each node of `whole` that has a child with visits.
    fn add_given(&mut self, whole: &Network, most: usize) {
        let below = whole.edges().iter().map(|it| (it.from, it.to)).into_group_map();
        let statistics = |place: usize| whole.nodes()[place].statistics.unwrap_or(NOTHING);
        let (mut places, mut node) = (vec![0], 0);
        while let Some(&place) = places.get(node).filter(|_| places.len() <= most) {
            let children = below.get(&place).filter(|it| it.iter().any(|&it| statistics(it).1 > 0));
            let mover = whole.nodes().get(place).and_then(|it| it.mover).unwrap_or(Mover::Max);
            for &child in children.into_iter().flatten() {
                let label = &whole.nodes()[child].label;
                self.add(Some(node), (label, label), mover, statistics(child), 0);
                places.push(child);
            }
            node += 1;
        }
    }

    /// The nodes for these children of `parent`. Those that are new appear at `moment`.
    fn children_of(
        &mut self,
        parent: usize,
        children: &[NodeStatistics],
        moment: usize,
    ) -> Vec<usize> {
        if let Some(known) = self.searched.get(&parent) {
            return known.clone();
        }
        let given = self.children[parent].iter().rev().copied();
        let mut given = given.into_group_map_by(|&node| self.nodes[node].label.clone());
        let find = |child: &NodeStatistics| {
            let node = given.get_mut(&child.state).and_then(Vec::pop).unwrap_or_else(|| {
                let names = (child.state.as_str(), child.action.as_deref().unwrap_or_default());
                self.add(Some(parent), names, child.moved_by, (child.total, child.visits), moment)
            });
            self.nodes[node].shape = Shape::Statistics(child.moved_by);
            node
        };
        let nodes = children.iter().map(find).collect_vec();
        self.searched.insert(parent, nodes.clone());
        nodes
    }

    fn add_step(&mut self, step: &MctsStep) {
        let (moment, mut path) = (step.number, vec![0]);
        for choice in &step.choices {
            let children = self.children_of(path[path.len() - 1], &choice.children, moment);
            for (&child, &score) in children.iter().zip(&choice.scores) {
                let windows = &mut self.nodes[child].windows;
                windows.set(moment, vec![format!("UCB {}", short(score))]);
                windows.set(moment + 1, Vec::new());
            }
            path.push(children[choice.chosen]);
        }
        for (&node, after) in path.iter().zip(&step.path) {
            self.update(node, after, moment, Look::Current);
        }
        self.nodes[path[path.len() - 1]].iterations.push(moment);
    }

    fn update(&mut self, node: usize, after: &NodeStatistics, moment: usize, look: Look) {
        self.visits[node] = after.visits;
        let node = &mut self.nodes[node];
        node.values.set(moment, fraction(after.total, after.visits));
        if after.visits > 0 {
            node.looks.set(moment, look);
            node.looks.set(moment + 1, Look::Visited);
        }
    }

    /// At most `most` nodes, parents before their children.
    fn cut(mut self, most: usize, goes_deeper: bool) -> Vec<Node> {
        let mut kept = vec![std::mem::take(&mut self.nodes[0])];
        let mut waiting = BinaryHeap::from([(0, Reverse(0), 0)]);
        while let Some((_, Reverse(place), node)) = waiting.pop() {
            let room = most.saturating_sub(kept.len());
            if node > 0 && (self.children[node].len() > room || !goes_deeper) {
                continue;
            }
            for &child in self.children[node].iter().take(room) {
                waiting.push((self.visits[child], Reverse(kept.len()), child));
                kept.push(Node { parent: Some(place), ..std::mem::take(&mut self.nodes[child]) });
            }
        }
        kept
    }
}

/// `60/79`. A total that is itself a fraction is rounded, so that there is only one stroke.
pub(crate) fn fraction(total: Number, visits: u64) -> String {
    format!("{}/{visits}", short(total))
}

/// With at most three decimal places.
fn short(value: Number) -> String {
    number(format!("{:.3}", value.to_f64()).parse().unwrap_or(value))
}

/// What the iteration with this number did.
pub(crate) fn sentence(recording: &Recording, moment: usize) -> String {
    let ending = (moment == recording.end).then(|| narration::ending(&recording.report));
    let Some(index) = moment.checked_sub(1) else {
        return "Each node shows total/visits, for the side that moved into it.".to_owned();
    };
    let Some(step) = recording.mcts_steps.get(index) else {
        return ending.unwrap_or_else(|| format!("Iteration {moment} was not recorded."));
    };
    let taken = |choice: &MctsChoice| {
        let (child, score) = (&choice.children[choice.chosen], choice.scores[choice.chosen]);
        let why = if child.visits == 0 {
            "no visits yet".to_owned()
        } else {
            format!("UCB {}", short(score))
        };
        format!("{} ({why})", child.state)
    };
    let selection = (!step.choices.is_empty())
        .then(|| format!("Select {}.", listed(step.choices.iter().map(taken))));
    let is_given =
        recording.report.conventions.playouts.as_ref().is_some_and(|it| index < it.len());
    let source = if is_given { "The given playout" } else { "A random playout" };
    let result =
        format!("{source} ends with {} for MAX. Add it along the path.", number(step.result));
    selection.into_iter().chain([result]).chain(ending).join(" ")
}
