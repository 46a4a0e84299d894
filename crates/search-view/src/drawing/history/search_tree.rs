//! The search tree of a run, up to a size that can be read.

use std::collections::HashMap;

use itertools::Itertools;
use search_core::{Algorithm, Fate, Number};
use search_spec::internal::Recording;
use search_spec::{Child, ChildFate, Iteration, Step, TraceNode};

use super::states::History;
use super::{narration, sides};
use crate::drawing::canvas::scene::Span;
use crate::drawing::canvas::style::Look;
use crate::drawing::canvas::timeline::Timeline;
use crate::text::counted;

/// With more illegal children than this, their reasons would crowd out the search, and are left to
/// the sentences of the steps.
const MOST_REASONS: usize = 12;

#[derive(Default)]
pub(crate) struct Node {
    pub label: String,
    /// It comes before its children.
    pub parent: Option<usize>,
    pub action: String,
    pub small_print: Vec<String>,
    /// In rbfs, its f, which grows when its children are discarded.
    pub backed_up: Timeline<String>,
    /// What stands above a root.
    pub heading: String,
    pub history: History,
    pub is_goal: bool,
    pub why_illegal: Option<String>,
    /// When it is the best meeting of the two sides of a bidirectional search.
    pub meeting: Option<Span>,
    pub is_on_path: bool,
}

impl Node {
    /// The action, unless it only repeats the label.
    pub(crate) fn caption(&self) -> &str {
        if self.action == self.label { "" } else { &self.action }
    }
}

#[derive(Default)]
pub(crate) struct SearchTree {
    pub nodes: Vec<Node>,
    /// The node of each step that the tree holds.
    pub visits: Vec<usize>,
    /// The first step that is not shown in full, and a sentence that says so.
    pub cut: Option<(usize, String)>,
}

impl SearchTree {
    /// Takes whole steps while they fit in `most` nodes.
    pub(crate) fn new(recording: &Recording, most: usize, hide_dropped: bool) -> Self {
        let tree = Self::default();
        let mut builder =
            Builder { tree, recording, ids: HashMap::new(), roots: Vec::new(), active: Vec::new() };
        let mut iteration: Option<&Iteration> = None;
        let mut left_out = 0;
        for step in &recording.steps {
            let is_shown = |child: &&Child| !hide_dropped || look_of(child) != Look::Dropped;
            let mut children = step.children.iter().filter(is_shown).collect_vec();
            let next = recording.iterations.iter().find(|it| it.number == step.iteration);
            let next = next.filter(|next| iteration.is_none_or(|it| it.number != next.number));
            let taken = builder.tree.nodes.len() + next.map_or(0, |next| next.open.len());
            if taken + children.len() > most {
                if step.number > 1 {
                    break;
                }
                left_out = children.drain(most.saturating_sub(taken)..).count();
            }
            if let Some(next) = next {
                builder.begin(next, if step.number == 1 { 0 } else { step.number }, most);
                iteration = Some(next);
            }
            builder.take(step, &children);
            if left_out > 0 {
                break;
            }
        }
        builder.finish(iteration, left_out, most)
    }
}

struct Builder<'a> {
    tree: SearchTree,
    recording: &'a Recording,
    /// Where the nodes of this iteration are.
    ids: HashMap<(bool, Option<u64>), usize>,
    /// This iteration's roots, each with whether it is searched backward.
    roots: Vec<(usize, bool)>,
    /// The nodes that are on OPEN or being visited.
    active: Vec<usize>,
}

impl Builder<'_> {
    fn add(&mut self, label: &str, traced: Option<&TraceNode>, history: History) -> &mut Node {
        let index = self.tree.nodes.len();
        if let Some(node) = traced.filter(|node| node.id.is_some()) {
            self.ids.insert((node.backward, node.id), index);
            self.active.push(index);
        }
        let scores = traced.map(|node| narration::scores(&self.recording.report, node));
        let mut small_print = scores.unwrap_or_default();
        if self.is_sma() {
            // Its f changes, and is shown as an estimate.
            small_print.pop();
        }
        let mut backed_up = Timeline::default();
        if self.is_rbfs() && history.looks.last() == Some(&Look::Open) {
            backed_up.set(history.looks.start(), small_print.pop().unwrap_or_default());
        }
        self.tree.nodes.push(Node {
            label: label.to_owned(),
            small_print,
            backed_up,
            history,
            ..Node::default()
        });
        &mut self.tree.nodes[index]
    }

    fn is_sma(&self) -> bool {
        self.recording.report.algorithm == Algorithm::SmaStar
    }

    fn is_rbfs(&self) -> bool {
        self.recording.report.algorithm == Algorithm::Rbfs
    }

    /// In rbfs, gives these nodes the f that they have by now.
    fn back_up<'n>(&mut self, moment: usize, nodes: impl IntoIterator<Item = &'n TraceNode>) {
        if !self.is_rbfs() {
            return;
        }
        for node in nodes {
            if let Some(index) = self.find(node) {
                let text = format!("f={}", narration::number(node.f));
                self.tree.nodes[index].backed_up.set(moment, text);
            }
        }
    }

    /// In SMA*, gives these nodes their f, and this look.
    fn show_f(&mut self, moment: usize, nodes: &[TraceNode], look: Look) {
        for node in if self.is_sma() { nodes } else { &[] } {
            if let Some(index) = self.find(node) {
                let history = &mut self.tree.nodes[index].history;
                history.estimate.set(moment, format!("f={}", narration::number(node.f)));
                history.looks.set(moment, look);
            }
        }
    }

    fn find(&self, node: &TraceNode) -> Option<usize> {
        self.ids.get(&(node.backward, node.id)).copied()
    }

    fn begin(&mut self, iteration: &Iteration, moment: usize, most: usize) {
        self.ids.clear();
        self.roots.clear();
        let has_two_ends = iteration.open.iter().any(|node| node.backward);
        for node in iteration.open.iter().take(most) {
            let heading = match (has_two_ends, node.backward) {
                (true, true) => "from the goal".to_owned(),
                (true, false) => "from the start".to_owned(),
                _ => narration::bound(&self.recording.report, iteration).unwrap_or_default(),
            };
            self.roots.push((self.tree.nodes.len(), node.backward));
            self.add(&node.state, Some(node), History::since(moment, Look::Open)).heading = heading;
        }
        self.show_f(moment, &iteration.open, Look::Open);
    }

    fn take(&mut self, step: &Step, children: &[&Child]) {
        let Some(parent) = self.find(&step.node) else { return };
        let iteration = self.recording.iterations.iter().find(|it| it.number == step.iteration);
        let limit = iteration.and_then(|it| narration::depth_limit(&self.recording.report, it));
        let is_at_limit = limit == Some(Number::from(step.node.depth + 1));
        for child in children {
            let history = History::since(step.number, look_of(child));
            let node = self.add(&child.state, child.node.as_ref(), history);
            node.parent = Some(parent);
            // From the goal's side, a move that is named after where it leads repeats the parent's label.
            if !step.node.backward || child.action != step.node.state {
                node.action.clone_from(&child.action);
            }
            node.is_goal = child.fate == ChildFate::Generated(Fate::Goal);
            if let ChildFate::Illegal(reason) = &child.fate {
                node.why_illegal = Some(reason.clone());
            }
            if is_at_limit && child.fate.is_added() {
                node.small_print.push("at the limit".to_owned());
            }
            if look_of(child) == Look::Dropped {
                let score = node.small_print.pop();
                let why = narration::why_dropped(&child.fate).to_owned();
                node.small_print = score.into_iter().chain([why]).collect();
            }
        }
        for index in std::mem::take(&mut self.active) {
            self.tree.nodes[index].history.set_inactive(step.number);
        }
        self.active = step.open.iter().filter_map(|node| self.find(node)).collect();
        for &index in &self.active {
            self.tree.nodes[index].history.looks.set(step.number, Look::Open);
        }
        self.show_f(step.number, &step.open, Look::Open);
        self.show_f(step.number, &step.cut, Look::Dropped);
        let discarded = step.discarded.iter().map(|(node, _)| node);
        self.back_up(step.number, discarded.chain(&step.open).chain([&step.node]));
        self.active.push(parent);
        self.tree.visits.push(parent);
        let visited = &mut self.tree.nodes[parent];
        visited.history.visit(step.number, self.recording.end);
        visited.is_goal |= step.is_goal;
    }

    fn finish(mut self, iteration: Option<&Iteration>, left_out: usize, most: usize) -> SearchTree {
        let (recording, shown) = (self.recording, self.tree.visits.len());
        if self.tree.nodes.is_empty() {
            // Nothing was visited: the start is a goal, or a limit came first.
            if let Some(first) = recording.iterations.first() {
                self.begin(first, 0, most);
            } else if let Some(start) = recording.path().first() {
                self.roots.push((0, false));
                self.add(start, None, History::default()).is_goal = true;
            }
        }
        if shown < recording.end {
            if let Some(&last) = self.tree.visits.last() {
                self.tree.nodes[last].history.set_inactive(shown + 1);
            }
        } else {
            self.back_up(shown, iteration.iter().flat_map(|it| &it.discarded).map(|it| &it.0));
        }
        for meeting in sides::meetings(recording) {
            for node in meeting.nodes {
                if let Some(index) = self.find(node) {
                    self.tree.nodes[index].meeting = Some(meeting.span);
                }
            }
        }
        if iteration.is_none_or(|it| it.number >= recording.report.bounds.len()) {
            for (root, backward) in self.roots.clone() {
                self.mark_path(root, backward);
            }
        }

        let illegal =
            self.tree.nodes.iter_mut().filter(|it| it.why_illegal.is_some()).collect_vec();
        if illegal.len() > MOST_REASONS {
            for node in illegal {
                node.small_print.clear();
            }
        }

        let size = format!("The tree is cut at {}", counted(self.tree.nodes.len(), "node"));
        if left_out > 0 {
            let is_one = self.roots.iter().filter(|(_, backward)| !backward).count() <= 1;
            let start = if is_one { "start" } else { "first start" };
            self.tree.cut = Some((0, format!("{size}: the {start} has {left_out} more children.")));
        } else if shown < recording.end {
            let of = narration::of_all(recording);
            self.tree.cut = Some((shown + 1, format!("{size}: it stands as at step {shown}{of}.")));
        }
        self.tree
    }

    /// Marks as much of the path as the tree holds. Of nodes with the same ancestors, as parallel
    /// edges and rbfs make them, it takes the one that the search went on with last.
    fn mark_path(&mut self, root: usize, backward: bool) {
        let (path, actions) = (self.recording.path(), &self.recording.report.actions);
        let label = |depth: usize| {
            path.get(if backward { path.len().checked_sub(depth + 1)? } else { depth })
        };
        let nodes = &mut self.tree.nodes;
        let mut depths = HashMap::new();
        for (index, node) in nodes.iter().enumerate().skip(root) {
            let below = node.parent.and_then(|parent| depths.get(&parent)).map(|above| above + 1);
            let Some(depth) = below.or((index == root).then_some(0_usize)) else { continue };
            let action =
                depth.checked_sub(1).and_then(|step| actions.get(step)).filter(|_| !backward);
            if !node.history.looks.starts_dropped()
                && label(depth) == Some(&node.label)
                && action.is_none_or(|it| *it == node.action)
            {
                depths.insert(index, depth);
            }
        }
        let rank = |&(&index, &depth): &(&usize, &usize)| {
            let node = &nodes[index];
            (depth, node.is_goal, node.history.looks.last() != Some(&Look::Dropped), index)
        };
        let mut next = depths.iter().max_by_key(rank).map(|(&index, _)| index);
        while let Some(index) = next {
            nodes[index].is_on_path = true;
            next = nodes[index].parent;
        }
    }
}

fn look_of(child: &Child) -> Look {
    match child.fate {
        ChildFate::Generated(Fate::Goal) => Look::Unseen,
        _ if child.fate.is_added() => Look::Open,
        _ => Look::Dropped,
    }
}
