//! The rows of the OPEN and CLOSED table.

use itertools::Itertools;
use search_core::internal::{Kind, Priority};
use search_core::{Algorithm, Conventions, Discard, Fate, Number, PruneChild, PrunePop, Tie};
use search_spec::internal::Knowledge;
use search_spec::{Child, ChildFate, Iteration, Report, Step, Trace, TraceNode};

use super::style::Style;
use super::words::number;
use super::{Cell, Column, OpenOrder, Table, Tone, move_steps};

/// Children show the sum that gives their f only if no sum in the table is longer than this.
const LONGEST_SUM: usize = 16;

/// The column whose number decides which node is next, if there is one.
fn score(report: &Report) -> Option<Column> {
    match report.algorithm.info().priority {
        _ if report.findings.has_value() => Some(Column::Value),
        Priority::G => Some(Column::G),
        Priority::H => Some(Column::H),
        _ if report.algorithm.is_informed() => Some(Column::F),
        _ => report.conventions.ties.iter().flatten().find_map(|tie| match tie {
            Tie::H => Some(Column::H),
            Tie::G => Some(Column::G),
            _ => None,
        }),
    }
}

pub(super) fn reads_closed(algorithm: Algorithm, keys: &Conventions) -> bool {
    matches!(keys.prune_child, Some(PruneChild::Seen | PruneChild::Closed))
        || keys.prune_pop == Some(PrunePop::Closed)
        || matches!(algorithm, Algorithm::Bidirectional | Algorithm::Jps)
}

/// The columns that matter to the algorithm under its conventions.
pub(super) fn usual_columns(report: &Report) -> Vec<Column> {
    if let Some(columns) = move_steps::usual_columns(report) {
        return columns;
    }
    let (keys, score) = (&report.conventions, score(report));
    let matters = |column: &Column| match column {
        Column::Step | Column::State | Column::Children | Column::Open => true,
        Column::Depth => keys.depth_limit.is_some() || report.algorithm == Algorithm::Iddfs,
        Column::G | Column::H | Column::F => score == Some(*column) || score == Some(Column::F),
        Column::Closed => reads_closed(report.algorithm, keys),
        _ => false,
    };
    Column::OF_PATHS.iter().copied().filter(matters).collect()
}

/// How to read the table.
pub(super) fn key(report: &Report, style: &Style<'_>) -> String {
    let end = if style.open_order == OpenOrder::NextLast { "last" } else { "first" };
    let entry = score(report).map(|score| format!(", as state[{}]", score.name()));
    let open = format!("OPEN after each step, next to pop {end}{}", entry.unwrap_or_default());
    let notes = [
        move_steps::key(report),
        style.has(Column::Open).then_some(open.as_str()),
        style.has(Column::Closed).then_some("CLOSED oldest first"),
        (report.algorithm == Algorithm::Bidirectional).then_some("← is from the goal's end"),
        report.algorithm.info().needs_jumps.then_some("the states are jump points"),
    ];
    notes.iter().flatten().join("; ")
}

pub(super) fn add_rows(table: &mut Table, report: &Report, trace: &Trace, style: &Style<'_>) {
    let children = || trace.steps.iter().flat_map(|step| &step.children);
    let mut rows = Rows {
        report,
        style,
        score: score(report),
        shows_actions: children().any(action_is_informative),
        shows_sums: false,
    };
    rows.shows_sums = rows.score == Some(Column::F)
        && report.algorithm != Algorithm::Rbfs
        && children().flat_map(|it| &it.node).all(|it| rows.sum(it).chars().count() <= LONGEST_SUM);
    let mut known = Knowledge::of(&trace.notes.earlier);
    for iteration in &trace.iterations {
        if let Some(heading) =
            move_steps::heading(report, trace, iteration).filter(|_| !style.is_sheet)
        {
            table.section(heading);
        }
        if let Some(bound) = iteration.bound.filter(|_| !style.is_sheet) {
            table.section(rows.heading(iteration, bound));
        }
        if style.has(Column::Open) {
            style.row(table, |column| rows.before_steps(iteration, column));
        }
        for step in trace.steps_of(iteration) {
            rows.add_discarded(table, iteration, &step.discarded, step.left_out.discarded);
            known.add(&step.notes);
            let cell = |column| {
                let own = move_steps::cell(report, step, &known, column, style);
                own.unwrap_or_else(|| rows.of_step(step, column))
            };
            if report.algorithm == Algorithm::Annealing {
                move_steps::add_proposals(table, trace, step, style, cell);
            } else {
                style.row(table, cell);
            }
        }
        rows.add_discarded(table, iteration, &iteration.discarded, iteration.left_out.discarded);
    }
}

/// Whether an action says more than the name of the state that it leads to.
fn action_is_informative(child: &Child) -> bool {
    let parent = child.node.as_ref().filter(|node| node.backward).and_then(|it| it.parent.as_ref());
    !matches!(child.action.as_str(), "" | "()")
        && child.action != child.state
        && Some(&child.action) != parent
}

struct Rows<'a> {
    report: &'a Report,
    style: &'a Style<'a>,
    score: Option<Column>,
    shows_actions: bool,
    shows_sums: bool,
}

impl Rows<'_> {
    fn heading(&self, iteration: &Iteration, bound: Number) -> String {
        let bound = match self.report.algorithm {
            Algorithm::Iddfs => format!("depth limit {bound}"),
            _ if self.style.blank => "bound on f:".to_owned(),
            _ => format!("bound on f: {}", number(bound)),
        };
        format!("iteration {}, {bound}", iteration.number)
    }

    fn before_steps(&self, iteration: &Iteration, column: Column) -> Cell {
        match column {
            Column::Step if iteration.number == 1 => Cell::number(0),
            Column::Iteration => Cell::number(iteration.number),
            Column::Open => self.open(&iteration.open, iteration.left_out.open),
            _ => Cell::default(),
        }
    }

    fn of_step(&self, step: &Step, column: Column) -> Cell {
        match column {
            Column::Step => Cell::number(step.number),
            Column::Iteration => Cell::number(step.iteration),
            Column::State => of_node(&step.node, column).tone(Tone::Strong),
            Column::Children => self.children(step),
            Column::Added => {
                let added = step.children.iter().filter(|child| child.fate.is_added());
                let added = added.flat_map(|child| &child.node).collect_vec();
                self.style.list(
                    added.into_iter().map(|node| self.entry(node)),
                    step.left_out.added,
                    false,
                )
            }
            Column::Open => self.open(&step.open, step.left_out.open),
            Column::Closed => {
                self.style.list(step.closed.iter().rev().cloned(), step.left_out.closed, true)
            }
            _ => of_node(&step.node, column),
        }
    }

    /// A node that is popped and thrown away is not a step. It is shown only with its reason.
    fn add_discarded(
        &self,
        table: &mut Table,
        of: &Iteration,
        nodes: &[(TraceNode, Discard)],
        left_out: usize,
    ) {
        if self.style.blank || !self.style.has(Column::Children) {
            return;
        }
        for (node, why) in nodes.iter().take(self.style.items) {
            self.style.row(table, |column| {
                match column {
                    Column::Iteration => Cell::number(of.number),
                    Column::Children => format!("discarded: {}", reason(*why)).into(),
                    _ => of_node(node, column),
                }
                .tone(Tone::Faint)
            });
        }
        let rest = nodes.len().saturating_sub(self.style.items) + left_out;
        if rest > 0 {
            let rest = format!("… {rest} more discarded");
            let cell = |column| (column == Column::Children).then_some(rest.as_str()).into();
            self.style.row(table, cell);
        }
    }

    fn children(&self, step: &Step) -> Cell {
        let children = match step.children.len() + step.left_out.children {
            0 if step.is_expanded => Cell::from("no children").tone(Tone::Faint),
            0 if step.is_goal => Cell::from("goal").tone(Tone::Good),
            0 if self.is_at_the_limit(step) => Cell::from("at the depth limit").tone(Tone::Faint),
            0 => Cell::from("not expanded").tone(Tone::Faint),
            length => self.style.stack(step.children.iter().map(|it| self.child(it)), length),
        };
        if step.cut.is_empty() || self.report.algorithm.info().kind != Kind::Usual {
            return children;
        }
        let cut =
            self.style.list(step.cut.iter().map(|node| self.entry(node)), step.left_out.cut, false);
        Cell::stack([children, Cell::from("cut from the beam:").followed_by(cut).tone(Tone::Faint)])
    }

    fn is_at_the_limit(&self, step: &Step) -> bool {
        self.report.algorithm == Algorithm::Iddfs
            || self.report.conventions.depth_limit == Some(step.node.depth)
    }

    fn child(&self, child: &Child) -> Cell {
        let (action, arrow) = if self.shows_actions { (&*child.action, "→ ") } else { ("", "") };
        let score = self.score.zip(child.node.as_ref()).map(|(score, node)| {
            let value = if self.shows_sums { self.sum(node) } else { number(value(node, score)) };
            format!("{}={value}", score.name())
        });
        let (fate, tone) = self.fate(&child.fate);
        let tabs = [action.into(), format!("{arrow}{}", child.state), score.unwrap_or_default()];
        Cell::tabbed(&tabs, fate).tone(tone)
    }

    fn fate(&self, fate: &ChildFate) -> (Cell, Tone) {
        let (words, tone) = match fate {
            ChildFate::Illegal(reason) => {
                return (format!("illegal: {reason}").into(), Tone::Faint);
            }
            ChildFate::Generated(Fate::Added)
                if matches!(
                    self.report.algorithm,
                    Algorithm::HillClimbing | Algorithm::Annealing
                ) =>
            {
                ("chosen", Tone::Plain)
            }
            ChildFate::Generated(Fate::Goal) => ("goal", Tone::Good),
            ChildFate::Generated(Fate::Replaced) => ("replaced on OPEN", Tone::Plain),
            ChildFate::Generated(Fate::InOpen) if self.report.algorithm == Algorithm::LocalBeam => {
                ("skipped: a copy", Tone::Faint)
            }
            ChildFate::Generated(Fate::InOpen) => ("skipped: on OPEN", Tone::Faint),
            ChildFate::Generated(Fate::InClosed) => ("skipped: in CLOSED", Tone::Faint),
            ChildFate::Generated(Fate::OnPath) => ("skipped: on the path", Tone::Faint),
            ChildFate::Generated(Fate::Seen) => ("skipped: seen before", Tone::Faint),
            ChildFate::Generated(Fate::NotChosen) => ("not chosen", Tone::Faint),
            other => (other.name(), Tone::Plain),
        };
        (Cell::label(words), tone)
    }

    /// Such as `140+253=393`.
    fn sum(&self, node: &TraceNode) -> String {
        let weight = self.report.conventions.weight.map(|weight| format!("{weight}×"));
        let weight = weight.filter(|weight| weight != "1×").unwrap_or_default();
        format!("{}+{weight}{}={}", number(node.g), number(node.h), number(node.f))
    }

    fn open(&self, open: &[TraceNode], left_out: usize) -> Cell {
        let mirrored = self.style.open_order == OpenOrder::NextLast;
        self.style.list(open.iter().map(|node| self.entry(node)), left_out, mirrored)
    }

    fn entry(&self, node: &TraceNode) -> String {
        match self.score {
            Some(score) => format!("{}[{}]", label(node), number(value(node, score))),
            None => label(node),
        }
    }
}

fn of_node(node: &TraceNode, column: Column) -> Cell {
    match column {
        Column::State => Cell::label(label(node)),
        Column::Parent => node.parent.as_ref().map(Cell::label).into(),
        Column::Depth => Cell::number(node.depth),
        Column::G | Column::H | Column::F => Cell::number(number(value(node, column))),
        _ => Cell::default(),
    }
}

fn label(node: &TraceNode) -> String {
    format!("{}{}", if node.backward { "←" } else { "" }, node.state)
}

fn value(node: &TraceNode, column: Column) -> Number {
    match column {
        Column::G => node.g,
        Column::H => node.h,
        _ => node.f,
    }
}

fn reason(why: Discard) -> &'static str {
    match why {
        Discard::OverBound => "over the bound",
        Discard::InClosed => "in CLOSED",
        Discard::OnPath => "on the path",
        other => other.name(),
    }
}
