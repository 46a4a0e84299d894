//! Graphs and trees in Graphviz's language, in the colours of the other pictures.

use std::collections::HashSet;

use itertools::{Itertools, chain};
use search_core::Mover;
use search_spec::internal::Recording;
use search_spec::picture::{Boards, Network};

use crate::drawing::canvas::geometry::{real, rounded};
use crate::drawing::canvas::style::{FAINT_INK, INK, Look, NAVY, RUST};
use crate::drawing::history::game_tree::{GameTree, Shape};
use crate::drawing::history::search_tree::SearchTree;
use crate::drawing::history::states::History;
use crate::drawing::history::{moves, narration};
use crate::drawing::views::figure::Figure;
use crate::drawing::views::{connectors, map, network};
use crate::text::{left_to_right, printable};

/// A line of a label is broken after this many characters, because Graphviz cannot place a very wide node.
const LONGEST_LINE: usize = 200;

/// Graphviz reads at most 16 kB between two quotes. A label of more bytes than this is written in parts.
const LONGEST_STRING: usize = 8000;

pub(crate) fn write(figure: &Figure, recording: &Recording, title: &str, moment: usize) -> String {
    let mut dot = Dot { lines: Vec::new(), moment, is_end: moment == recording.end, arrow: "->" };
    let heading = [title.to_owned(), narration::caption(recording, moment)];
    let heading = quoted(heading.into_iter().chain(figure.note(moment)));
    dot.lines.push(format!("graph [label={heading}, labelloc=t, fontname=sans, ordering=out]"));
    dot.lines.push("node [shape=box, style=\"rounded,filled\", fontname=sans]".to_owned());
    dot.lines.push("edge [fontname=sans, fontsize=12]".to_owned());
    match figure {
        Figure::Network(graph) => dot.network(graph, recording),
        Figure::Tree(tree, boards) => dot.tree(tree, *boards),
        Figure::Game(tree, boards) => dot.game(tree, *boards),
        Figure::Explored(explored, _) => dot.network(&explored.network, recording),
        Figure::Grid(_) | Figure::Plot(_) => {}
    }
    let kind = if dot.arrow == "->" { "digraph" } else { "graph" };
    format!("{kind} {{\n  {};\n}}\n", dot.lines.join(";\n  "))
}

struct Dot {
    lines: Vec<String>,
    moment: usize,
    is_end: bool,
    arrow: &'static str,
}

impl Dot {
    fn network(&mut self, graph: &Network, recording: &Recording) {
        if !graph.is_directed() {
            self.arrow = "--";
        }
        let side = 200.0 * real(graph.nodes().len()).sqrt();
        let places = network::positions(graph).map(|positions| map::scaled(&positions, side));
        if places.is_some() {
            self.lines.push("graph [layout=neato, inputscale=72]".to_owned());
        }
        let histories = moves::histories(recording, true);
        let nodes = graph.nodes().iter().zip(network::heuristics(graph));
        for (index, (node, heuristic)) in nodes.enumerate() {
            let history = histories.of(&node.label);
            let start = graph.starts().contains(&index).then(|| "start".to_owned());
            let lines = chain!(
                [node.label.clone()],
                heuristic,
                network::local_value(node),
                self.estimate(&history),
                start,
                self.visits(&history)
            );
            let place = places.as_ref().map(|places| places[index]);
            let place = place.map(|at| format!(", pos=\"{},{}!\"", rounded(at.x), rounded(-at.y)));
            let look = history.looks.at(self.moment).copied().unwrap_or(Look::Unseen);
            let more = [ring(node.is_goal), &place.unwrap_or_default()].concat();
            self.node(index, lines, look, &more);
        }
        let path: HashSet<_> = network::path_edges(graph, recording).into_iter().collect();
        let (texts, marks) = (network::edge_texts(graph), connectors::marks(graph, recording));
        for action in connectors::actions(graph) {
            let (mut from, is_on_path) =
                (graph.edges()[action.start].from, path.contains(&action.start));
            let is_marked = marks[action.start].at(self.moment) == Some(&true);
            if action.len() > 1 {
                // Graphviz draws no arcs, so the edges of one action part at a dot.
                let dot = graph.nodes().len() + action.start;
                self.lines
                    .push(format!("n{dot} [shape=point, width=0.1, xlabel=AND, fontsize=10]"));
                self.edge((from, dot), "", is_on_path, false);
                self.mark_last_edge(is_marked, is_on_path);
                from = dot;
            }
            for index in action {
                self.edge((from, graph.edges()[index].to), &texts[index], is_on_path, false);
                self.mark_last_edge(is_marked, is_on_path);
            }
        }
    }

    fn tree(&mut self, tree: &SearchTree, boards: Option<&Boards>) {
        for (index, node) in tree.nodes.iter().enumerate() {
            let Some(&look) = node.history.looks.at(self.moment) else { continue };
            let (state, visits) = (rows(&node.label, boards), self.visits(&node.history));
            let lines = chain!(
                [node.heading.clone()],
                state,
                node.small_print.clone(),
                node.backed_up.at(self.moment).cloned(),
                self.estimate(&node.history),
                visits
            );
            self.node(index, lines, look, ring(node.is_goal));
            if let Some(parent) = node.parent {
                self.edge((parent, index), node.caption(), node.is_on_path, look == Look::Dropped);
            }
        }
    }

    fn game(&mut self, tree: &GameTree, boards: Option<&Boards>) {
        for (index, node) in tree.nodes.iter().enumerate() {
            let Some(&look) = node.looks.at(self.moment) else { continue };
            let sign = match node.shape {
                Shape::Inner(Mover::Max) => Some("▲".to_owned()),
                Shape::Inner(Mover::Min) => Some("▼".to_owned()),
                Shape::Inner(Mover::Chance) => Some("●".to_owned()),
                Shape::Inner(player) => Some(format!("{}:", narration::side(player))),
                Shape::Leaf | Shape::Statistics(_) => None,
            };
            let value = sign.iter().chain(node.values.at(self.moment)).join(" ");
            let window =
                node.windows.at(self.moment).filter(|it| !it.is_empty()).map(|it| it.join(" "));
            let hit = (node.is_hit && node.visit <= Some(self.moment)).then(|| "hit".to_owned());
            self.node(index, chain!(rows(&node.label, boards), [value], window, hit), look, "");
            if let Some(parent) = node.parent {
                let action = (node.action != node.label).then(|| node.action.clone());
                let action = &chain!(action, node.probability.clone()).join(", ");
                self.edge((parent, index), action, node.is_on_path, look == Look::Dropped);
            }
        }
    }

    fn mark_last_edge(&mut self, is_marked: bool, is_on_path: bool) {
        if let Some(line) =
            self.lines.last_mut().filter(|_| is_marked && !(is_on_path && self.is_end))
        {
            line.insert_str(line.len() - 1, &format!(", color=\"{NAVY}\", penwidth=2.5"));
        }
    }

    fn estimate(&self, history: &History) -> Option<String> {
        let text = history.estimate.at(self.moment)?;
        Some(if text.contains('=') { text.clone() } else { format!("estimate {text}") })
    }

    fn visits(&self, history: &History) -> Option<String> {
        let text = history.visits.at(self.moment).filter(|text| !text.is_empty())?;
        Some(format!("visit {text}"))
    }

    /// Nodes are known by number, so that a name is only ever a label.
    fn node(&mut self, index: usize, lines: impl Iterator<Item = String>, look: Look, more: &str) {
        let (label, fill) = (quoted(lines), look.colour());
        let (outline, width) = look.paint().stroke.unwrap_or((INK, 1.0));
        let style = match look {
            Look::Open => ", style=\"rounded,filled,dashed\"".to_owned(),
            Look::Dropped => format!(", fontcolor=\"{FAINT_INK}\""),
            _ => String::new(),
        };
        self.lines.push(format!(
            "n{index} [label={label}, fillcolor=\"{fill}\", color=\"{outline}\", penwidth={width}{style}{more}]"
        ));
    }

    fn edge(&mut self, (from, to): (usize, usize), text: &str, is_on_path: bool, is_faint: bool) {
        let style = if is_on_path && self.is_end {
            format!(", color=\"{RUST}\", penwidth=3")
        } else if is_faint {
            format!(", color=\"{FAINT_INK}\", style=dotted")
        } else {
            String::new()
        };
        let label = quoted([text.to_owned()]);
        self.lines.push(format!("n{from} {} n{to} [label={label}{style}]", self.arrow));
    }
}

fn ring(is_goal: bool) -> &'static str {
    if is_goal { ", peripheries=2" } else { "" }
}

/// A board's rows, or else the label.
fn rows(label: &str, boards: Option<&Boards>) -> Vec<String> {
    let row = |row: &Vec<String>| {
        row.iter().map(|text| if text.is_empty() { "_" } else { text }).map(left_to_right).join(" ")
    };
    match boards.and_then(|boards| boards.board(label)) {
        Some(board) => board.rows().iter().map(row).collect(),
        None => vec![label.to_owned()],
    }
}

/// The lines as one string. In a label Graphviz reads entities as well as backslashes.
fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    let mut escaped = Vec::new();
    for line in lines {
        for part in &printable(&line).chars().chunks(LONGEST_LINE) {
            let part: String = part.collect();
            escaped.push(part.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;"));
        }
    }
    let is_long = escaped.iter().map(|line| line.len() + 2).sum::<usize>() > LONGEST_STRING;
    format!("\"{}\"", escaped.join(if is_long { "\\n\" +\n    \"" } else { r"\n" }))
}
