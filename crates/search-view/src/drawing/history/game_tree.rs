//! The tree of a game as it was searched, up to a size that can be read.
//!
//! A step is a visit, with all the values that are backed up before the next. No step may show
//! what a later one finds, and the shape of the searched tree would show what is pruned. So nodes are
//! shown before their visit only if the tree is complete.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use search_core::{Algorithm, Children, Mover, Number};
use search_spec::GameStep;
use search_spec::internal::Recording;
use search_spec::picture::Network;

use super::game_narration;
use super::narration::{game_value, number};
use crate::drawing::canvas::style::Look;
use crate::drawing::canvas::timeline::Timeline;
use crate::text::counted;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Shape {
    #[default]
    Leaf,
    /// An inner node, with whoever moves there.
    Inner(Mover),
    /// A node of Monte Carlo tree search, with whoever moved into it.
    Statistics(Mover),
}

#[derive(Default)]
pub(crate) struct Node {
    pub label: String,
    /// It comes before its children.
    pub parent: Option<usize>,
    pub action: String,
    pub depth: u32,
    /// Of the move to it, as in `p=1/6`, if chance makes that move.
    pub probability: Option<String>,
    pub shape: Shape,
    /// Whether its value came from the transposition table.
    pub is_hit: bool,
    /// In Monte Carlo tree search, the iterations whose path ends here.
    pub iterations: Vec<usize>,
    /// The number of its step. `None` if it was pruned.
    pub visit: Option<usize>,
    pub looks: Timeline<Look>,
    pub values: Timeline<String>,
    /// The lines below it: α and β, or its score in Monte Carlo tree search.
    pub windows: Timeline<Vec<String>>,
    /// The step at which the branch to it is cut.
    pub cut: Option<usize>,
    pub is_on_path: bool,
    /// Its place among the nodes, with siblings in the order of the search.
    pub search_order: usize,
}

#[derive(Default)]
pub(crate) struct GameTree {
    /// Level by level, with siblings in the problem's order.
    pub nodes: Vec<Node>,
    pub note: Option<String>,
    /// For each step, the last step of its subtree, or `usize::MAX` if that was not recorded.
    pub(super) ends: Vec<usize>,
}

impl GameTree {
    /// Takes whole levels while they fit in `most` nodes. `whole` adds what lies under the cuts.
    pub(crate) fn new(recording: &Recording, whole: Option<&Network>, most: usize) -> Self {
        let steps = &recording.game_steps;
        let mut ends = (1..=steps.len()).collect_vec();
        let mut sizes: Vec<usize> = Vec::new();
        for step in steps.iter().rev() {
            if let Some(parent) = step.parent {
                ends[parent - 1] = ends[parent - 1].max(ends[step.number - 1]);
            }
            let depth = step.depth as usize;
            sizes.resize(sizes.len().max(depth + 2), 0);
            sizes[depth] += 1;
            sizes[depth + 1] += step.pruned.len();
        }
        let (kept, end) = (steps.len(), recording.end);
        for last in ends.iter_mut().filter(|last| **last == kept && kept < end) {
            *last = usize::MAX;
        }
        let totals = sizes.iter().scan(0, |total, size| {
            *total += size;
            Some(*total)
        });
        let levels = totals.take_while(|&total| total <= most).count().max(2);

        let mut tree = Self { nodes: Vec::new(), note: None, ends };
        tree.add_searched(recording, levels, most);
        let (shown, all) = (tree.nodes.len(), sizes.iter().sum::<usize>());
        let is_whole =
            whole.is_none_or(|whole| tree.add_hidden(recording, whole, levels, most, shown == all));
        if !tree.is_complete(recording, whole) {
            tree.nodes.iter_mut().skip(1).for_each(|node| node.looks.remove(&Look::Unseen));
        }
        tree.sort_as_listed(recording, whole);
        tree.mark_path(&recording.report.path);
        let size = format!("The tree is cut at {}", counted(tree.nodes.len(), "node"));
        tree.note = if kept < end {
            Some(format!("{size}: it shows the top of the first {kept} steps."))
        } else if shown < all {
            Some(format!("{size}, at depth {}: values come from the whole search.", levels - 1))
        } else {
            (!is_whole)
                .then(|| format!("{size}: it leaves out some that the search does not need."))
        };
        tree
    }

    fn add_searched(&mut self, recording: &Recording, levels: usize, most: usize) {
        let steps = &recording.game_steps;
        let (mut places, mut siblings) = (HashMap::new(), HashMap::new());
        // A hit has no children, so only an earlier visit shows whether it is a leaf.
        let limit = recording.report.conventions.depth_limit;
        let position = |step: &GameStep| (step.state.clone(), limit.map(|_| step.depth));
        let has_table = recording.report.counts.hits.is_some();
        let leaves: HashSet<_> =
            steps.iter().filter(|it| has_table && it.is_leaf).map(position).collect();
        for step in steps.iter().filter(|step| (step.depth as usize) < levels).take(most) {
            places.insert(step.number, self.nodes.len());
            let parent = step.parent.and_then(|parent| places.get(&parent).copied());
            let index = siblings.entry(step.parent).and_modify(|index| *index += 1).or_insert(0);
            let probability = step.parent.and_then(|it| probability(&steps[it - 1], *index));
            let is_leaf =
                step.is_leaf || (step.hit == Some(true) && leaves.contains(&position(step)));
            self.nodes.push(Node {
                parent,
                probability,
                ..self.searched(recording, step, is_leaf)
            });
        }
        for parent in 0..self.nodes.len() {
            let Some(step) = self.nodes[parent].visit.map(|visit| &steps[visit - 1]) else {
                continue;
            };
            let room = if step.depth as usize + 1 < levels { most - self.nodes.len() } else { 0 };
            let pruned = step.pruned.iter().zip(&step.pruned_movers).zip(step.backups.len()..);
            for (((label, action), &mover), index) in pruned.take(room) {
                let moment = self.ends[step.number - 1].min(recording.end);
                let node = self.pruned(parent, (label, action), mover, moment);
                let probability = probability(step, index);
                self.nodes.push(Node { cut: Some(moment), probability, ..node });
            }
        }
    }

    fn searched(&self, recording: &Recording, step: &GameStep, is_leaf: bool) -> Node {
        let (first, last) = (step.number, self.ends[step.number - 1].min(recording.end));
        let mut looks = Timeline::since(0, Look::Unseen);
        looks.set(first, Look::Current);
        looks.set(first + 1, Look::Open);
        let (mut values, mut windows) = (Timeline::default(), Timeline::default());
        let algorithm = recording.report.algorithm;
        let shows_window = algorithm.base() == Algorithm::AlphaBeta && !is_leaf;
        let mut show = |moment, alpha, beta| {
            if shows_window {
                windows.set(
                    moment,
                    vec![format!("α={}", number(alpha)), format!("β={}", number(beta))],
                );
            }
        };
        show(first, step.alpha, step.beta);
        // Each child's steps follow those of the one before.
        let (mut moment, mut best) = (first, None);
        for backup in &step.backups {
            let Some(&end) = self.ends.get(moment).filter(|_| moment < last) else { break };
            let child = &recording.game_steps[std::mem::replace(&mut moment, end)];
            // Part of an average is no value.
            if best.replace(backup.best) != Some(backup.best) && step.mover != Mover::Chance {
                values.set(moment, game_value(backup.best, &child.tuple));
            }
            show(moment, backup.alpha, backup.beta);
        }
        if let Some(value) = step.value {
            looks.set(last.max(first + 1).min(recording.end), Look::Visited);
            values.set(last, bounded(step, value, algorithm));
        }
        Node {
            label: step.state.clone(),
            action: step.action.clone().unwrap_or_default(),
            depth: step.depth,
            shape: if is_leaf { Shape::Leaf } else { Shape::Inner(step.mover) },
            is_hit: step.hit == Some(true),
            visit: Some(first),
            looks,
            values,
            windows,
            ..Node::default()
        }
    }

    /// A node that was never searched.
    fn pruned(
        &self,
        parent: usize,
        (label, action): (&str, &str),
        mover: Mover,
        moment: usize,
    ) -> Node {
        let mut looks = Timeline::since(0, Look::Unseen);
        looks.set(moment, Look::Dropped);
        Node {
            label: label.to_owned(),
            parent: Some(parent),
            action: action.to_owned(),
            depth: self.nodes[parent].depth + 1,
            shape: Shape::Inner(mover),
            looks,
            ..Node::default()
        }
    }

    /// Gives leaves their values from the start, and pruned nodes their subtrees. Says whether all fitted.
    fn add_hidden(
        &mut self,
        recording: &Recording,
        whole: &Network,
        levels: usize,
        most: usize,
        is_uncut: bool,
    ) -> bool {
        let named: HashMap<_, _> =
            whole.nodes().iter().map(|node| node.label.as_str()).zip(0..).collect();
        let children = whole.edges().iter().into_group_map_by(|edge| edge.from);
        let mut is_whole = true;
        for index in 0..most {
            let Some(node) = self.nodes.get_mut(index) else { break };
            let Some(&place) = named.get(node.label.as_str()) else { continue };
            let goes_on = recording.report.conventions.depth_limit != Some(node.depth);
            let below = children.get(&place).filter(|_| goes_on).map_or(&[][..], Vec::as_slice);
            if below.is_empty() {
                let is_negated = recording.report.algorithm.is_negamax()
                    && node.shape == Shape::Inner(Mover::Min);
                node.shape = Shape::Leaf;
                let written =
                    whole.nodes()[place].value.as_deref().map(|it| written(it, is_negated));
                if let Some(value) = node.values.last().cloned().or(written) {
                    node.values = Timeline::since(0, value);
                }
            } else if node.visit.is_none() {
                let guess =
                    if node.shape == Shape::Inner(Mover::Max) { Mover::Min } else { Mover::Max };
                let moment = node.looks.spans().last().map_or(0, |(span, _)| span.from);
                if (is_uncut || node.depth as usize + 1 < levels)
                    && self.nodes.len() + below.len() <= most
                {
                    for edge in below {
                        let child = &whole.nodes()[edge.to];
                        let labels = (child.label.as_str(), child.label.as_str());
                        let node = self.pruned(index, labels, child.mover.unwrap_or(guess), moment);
                        let probability =
                            edge.cost.as_deref().map(|it| format!("p={}", written(it, false)));
                        self.nodes.push(Node { probability, ..node });
                    }
                } else {
                    is_whole = false;
                }
            }
        }
        is_whole
    }

    /// Whether every node above the last level has all its children.
    fn is_complete(&self, recording: &Recording, whole: Option<&Network>) -> bool {
        let Some(whole) = whole else {
            let report = &recording.report;
            return report.algorithm.base() == Algorithm::Minimax && report.counts.hits.is_none();
        };
        let listed = whole.edges().iter().counts_by(|edge| &whole.nodes()[edge.from].label);
        let shown = self.nodes.iter().filter_map(|node| node.parent).counts();
        let deepest = self.nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        let mut above = self.nodes.iter().enumerate().filter(|(_, node)| node.depth < deepest);
        above.all(|(index, node)| shown.get(&index) == listed.get(&node.label))
    }

    /// Puts siblings in the problem's order, whichever of them the search tried first.
    pub(super) fn sort_as_listed(&mut self, recording: &Recording, whole: Option<&Network>) {
        let mut listed = HashMap::new();
        if let Some(whole) = whole {
            let label = |node: usize| whole.nodes()[node].label.as_str();
            listed.extend(whole.edges().iter().map(|it| (label(it.from), label(it.to))).zip(0..));
        }
        let is_reversed = recording.report.conventions.children == Some(Children::Reversed);
        let nodes = self.nodes.drain(..).enumerate();
        let nodes = nodes.map(|(search_order, node)| Node { search_order, ..node });
        let mut children = nodes.into_group_map_by(|node| node.parent);
        self.nodes = children.remove(&None).unwrap_or_default();
        let mut parent = 0;
        while let Some(above) = self.nodes.get(parent) {
            let mut siblings = children.remove(&Some(above.search_order)).unwrap_or_default();
            if is_reversed {
                siblings.reverse();
            }
            siblings.sort_by_key(|node| {
                listed.get(&(&*above.label, &*node.label)).copied().unwrap_or(0_usize)
            });
            self.nodes
                .extend(siblings.into_iter().map(|node| Node { parent: Some(parent), ..node }));
            parent += 1;
        }
    }

    pub(super) fn mark_path(&mut self, path: &[String]) {
        let mut parent = None;
        for label in path {
            let is_next = |node: &Node| node.parent == parent && node.label == *label;
            let Some(index) = self.nodes.iter().position(is_next) else { return };
            self.nodes[index].is_on_path = true;
            parent = Some(index);
        }
    }

    /// The moments at which the picture changes: the last step before each visit that it shows.
    pub(crate) fn moments(&self, end: usize) -> Vec<usize> {
        let visits = self.nodes.iter().filter_map(|node| node.visit);
        visits.map(|visit| visit - 1).chain([end]).sorted().dedup().collect()
    }

    /// What happened since the last visit that the picture shows.
    pub(crate) fn sentence(&self, recording: &Recording, moment: usize) -> String {
        let visits = self.nodes.iter().filter_map(|node| node.visit);
        game_narration::sentence(
            recording,
            &self.ends,
            visits.filter(|&it| it <= moment).max(),
            moment,
        )
    }
}

fn probability(step: &GameStep, child: usize) -> Option<String> {
    step.probabilities.get(child).map(|&it| format!("p={}", number(it)))
}

/// A number or a tuple that the domain wrote, in the form of the others.
pub(crate) fn written(text: &str, is_negated: bool) -> String {
    match text.parse::<Number>() {
        Ok(value) => number(if is_negated { -value } else { value }),
        Err(_) => text.replace("inf", "∞").replace('-', "−"),
    }
}

/// A node with a cut has only a bound for its value.
fn bounded(step: &GameStep, value: Number, algorithm: Algorithm) -> String {
    let sign = match step.mover {
        _ if step.pruned.is_empty() => "",
        Mover::Min if !algorithm.is_negamax() => "≤",
        Mover::Chance if value <= step.alpha => "≤",
        _ => "≥",
    };
    format!("{sign}{}", game_value(value, &step.tuple))
}
