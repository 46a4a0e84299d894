//! The tree of a game as it was searched, up to a size that can be read.
//!
//! A step is a visit, with all the values that are backed up before the next. No step may show
//! what a later one finds, and the shape of the searched tree would show what is pruned. So nodes are
//! shown before their visit only if the tree is complete.

use std::collections::HashMap;

use itertools::Itertools;
use search_core::{Algorithm, Children, Number, Player};
use search_spec::GameStep;
use search_spec::internal::Recording;
use search_spec::picture::Network;

use super::narration::{self, listed, number};
use crate::drawing::canvas::style::Look;
use crate::drawing::canvas::timeline::Timeline;
use crate::text::counted;

#[derive(Default)]
pub(crate) struct Node {
    pub label: String,
    /// It comes before its children.
    pub parent: Option<usize>,
    pub action: String,
    pub depth: u32,
    /// `None` for a leaf.
    pub player: Option<Player>,
    /// The number of its step. `None` if it was pruned.
    pub visit: Option<usize>,
    pub looks: Timeline<Look>,
    pub values: Timeline<String>,
    /// α and β.
    pub windows: Timeline<[String; 2]>,
    /// The step at which the branch to it is cut.
    pub cut: Option<usize>,
    pub is_on_path: bool,
    /// Its place among the nodes, with siblings in the order of the search.
    pub search_order: usize,
}

pub(crate) struct GameTree {
    /// Level by level, with siblings in the problem's order.
    pub nodes: Vec<Node>,
    pub note: Option<String>,
    /// For each step, the last step of its subtree, or `usize::MAX` if that was not recorded.
    ends: Vec<usize>,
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
        let mut places = HashMap::new();
        for step in steps.iter().filter(|step| (step.depth as usize) < levels).take(most) {
            places.insert(step.number, self.nodes.len());
            let parent = step.parent.and_then(|parent| places.get(&parent).copied());
            self.nodes.push(Node { parent, ..self.searched(recording, step) });
        }
        for parent in 0..self.nodes.len() {
            let Some(step) = self.nodes[parent].visit.map(|visit| &steps[visit - 1]) else {
                continue;
            };
            let room = if step.depth as usize + 1 < levels { most - self.nodes.len() } else { 0 };
            for (label, action) in step.pruned.iter().take(room) {
                let moment = self.ends[step.number - 1].min(recording.end);
                let node = self.pruned(parent, label, action, moment);
                self.nodes.push(Node { cut: Some(moment), ..node });
            }
        }
    }

    fn searched(&self, recording: &Recording, step: &GameStep) -> Node {
        let (first, last) = (step.number, self.ends[step.number - 1].min(recording.end));
        let mut looks = Timeline::since(0, Look::Unseen);
        looks.set(first, Look::Current);
        looks.set(first + 1, Look::Open);
        let (mut values, mut windows) = (Timeline::default(), Timeline::default());
        let shows_window = recording.report.algorithm == Algorithm::AlphaBeta && !step.is_leaf;
        let mut show = |moment, alpha, beta| {
            if shows_window {
                windows
                    .set(moment, [format!("α={}", number(alpha)), format!("β={}", number(beta))]);
            }
        };
        show(first, step.alpha, step.beta);
        // Each child's steps follow those of the one before.
        let mut moment = first;
        for backup in &step.backups {
            let Some(&end) = self.ends.get(moment).filter(|_| moment < last) else { break };
            moment = end;
            values.set(moment, number(backup.best));
            show(moment, backup.alpha, backup.beta);
        }
        if let Some(value) = step.value {
            looks.set(last.max(first + 1).min(recording.end), Look::Visited);
            values.set(last, bounded(step, value));
        }
        Node {
            label: step.state.clone(),
            action: step.action.clone().unwrap_or_default(),
            depth: step.depth,
            player: (!step.is_leaf).then_some(step.player),
            visit: Some(first),
            looks,
            values,
            windows,
            ..Node::default()
        }
    }

    /// A node that was never searched. It is taken to be like those of its level that were.
    fn pruned(&self, parent: usize, label: &str, action: &str, moment: usize) -> Node {
        let above = &self.nodes[parent];
        let mut level = self.nodes.iter().filter(|node| node.depth == above.depth + 1);
        let player = level.find_map(|node| node.player).or(above.player.map(Player::opponent));
        let mut looks = Timeline::since(0, Look::Unseen);
        looks.set(moment, Look::Dropped);
        Node {
            label: label.to_owned(),
            parent: Some(parent),
            action: action.to_owned(),
            depth: above.depth + 1,
            player,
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
        let children = whole.edges().iter().map(|edge| (edge.from, edge.to)).into_group_map();
        let mut is_whole = true;
        for index in 0..most {
            let Some(node) = self.nodes.get_mut(index) else { break };
            let Some(&place) = named.get(node.label.as_str()) else { continue };
            let goes_on = recording.report.conventions.depth_limit != Some(node.depth);
            let below = children.get(&place).filter(|_| goes_on).map_or(&[][..], Vec::as_slice);
            if below.is_empty() {
                node.player = None;
                if let Some(value) = &whole.nodes()[place].value {
                    node.values = Timeline::since(0, value.replace("inf", "∞").replace('-', "−"));
                }
            } else if node.visit.is_none() {
                let moment = node.looks.spans().last().map_or(0, |(span, _)| span.from);
                if (is_uncut || node.depth as usize + 1 < levels)
                    && self.nodes.len() + below.len() <= most
                {
                    for &child in below {
                        let label = &whole.nodes()[child].label;
                        self.nodes.push(self.pruned(index, label, label, moment));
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
        let Some(whole) = whole else { return recording.report.algorithm == Algorithm::Minimax };
        let listed = whole.edges().iter().counts_by(|edge| &whole.nodes()[edge.from].label);
        let shown = self.nodes.iter().filter_map(|node| node.parent).counts();
        let deepest = self.nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        let mut above = self.nodes.iter().enumerate().filter(|(_, node)| node.depth < deepest);
        above.all(|(index, node)| shown.get(&index) == listed.get(&node.label))
    }

    /// Puts siblings in the problem's order, whichever of them the search tried first.
    fn sort_as_listed(&mut self, recording: &Recording, whole: Option<&Network>) {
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

    fn mark_path(&mut self, path: &[String]) {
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
        let steps = &recording.game_steps;
        let visit =
            self.nodes.iter().filter_map(|node| node.visit).filter(|&visit| visit <= moment).max();
        let Some(mut step) = visit.map(|visit| &steps[visit - 1]) else {
            return steps
                .first()
                .map_or_else(String::new, |root| format!("{} moves first.", side(root)));
        };
        let (name, player) = (&step.state, side(step));
        let mut parts = vec![match step.value.filter(|_| self.ends[step.number - 1] == moment) {
            Some(value) if step.is_leaf => format!("Visit {name}: a leaf worth {}.", number(value)),
            Some(value) => {
                let below = counted(moment - step.number, "position");
                format!("Search {name} and {below} below it: it returns {}.", number(value))
            }
            None if recording.report.algorithm == Algorithm::AlphaBeta => {
                let (alpha, beta) = (number(step.alpha), number(step.beta));
                format!("Visit {name}, where {player} moves, with α={alpha} and β={beta}.")
            }
            None => format!("Visit {name}, where {player} moves."),
        }];
        while self.ends[step.number - 1] == moment
            && step.value.is_some()
            && let Some(parent) = step.parent.map(|parent| &steps[parent - 1])
        {
            let before =
                steps[parent.number..step.number - 1].iter().filter(|it| it.parent == step.parent);
            let Some(backup) = parent.backups.get(before.count()) else { break };
            let (name, best) = (&parent.state, number(backup.best));
            let is_done = self.ends[parent.number - 1] == moment && parent.value.is_some();
            if is_done && !parent.pruned.is_empty() {
                let (alpha, beta) = (number(backup.alpha), number(backup.beta));
                let pruned = listed(parent.pruned.iter().map(|(label, _)| label));
                parts.push(format!(
                    "At {name}, α={alpha} ≥ β={beta}: prune {pruned}, and return {best}."
                ));
            } else if is_done {
                parts.push(format!("{} at {name} returns {best}.", side(parent)));
            } else {
                parts.push(format!("{}’s best at {name} is {best} so far.", side(parent)));
            }
            step = parent;
        }
        parts.extend((moment == recording.end).then(|| narration::ending(&recording.report)));
        parts.join(" ")
    }
}

fn side(step: &GameStep) -> &'static str {
    if step.player == Player::Max { "MAX" } else { "MIN" }
}

/// A node with a cut has only a bound for its value.
fn bounded(step: &GameStep, value: Number) -> String {
    let sign = match step.player {
        _ if step.pruned.is_empty() => "",
        Player::Max => "≥",
        _ => "≤",
    };
    format!("{sign}{}", number(value))
}
