//! The rows of local, AND-OR and online search and of SMA*, where they differ from the OPEN and CLOSED table.

use itertools::Itertools;
use search_core::internal::Kind;
use search_core::{Algorithm, Branch, Note, Number, Proposal, Untried};
use search_spec::internal::Knowledge;
use search_spec::{Child, Iteration, Report, Step, Trace, TraceNode};

use super::style::Style;
use super::words::{number, rounded};
use super::{Cell, Column, Table, Tone};

/// The calls of AND-OR search are indented by their depth, down to this one.
const DEEPEST_INDENT: u32 = 9;

/// `None` if the usual choice suits the algorithm.
pub(super) fn usual_columns(report: &Report) -> Option<Vec<Column>> {
    use Column::{
        Accepted, Children, Dropped, Estimates, Probability, Solved, State, Step, Tree, Value,
    };
    let score = if report.findings.has_value() { Value } else { Column::H };
    let own: &[Column] = match report.algorithm {
        Algorithm::HillClimbing => &[score, Children],
        Algorithm::LocalBeam => &[score, Children, Column::Beam],
        Algorithm::Annealing => {
            &[Column::Temperature, Column::Proposal, Value, Probability, Accepted]
        }
        Algorithm::AoStar => &[Children, Estimates, Solved],
        Algorithm::AndOr => &[Children, Solved, Column::Failed],
        Algorithm::LrtaStar => &[Children, Estimates],
        Algorithm::OnlineDfs => &[Children],
        Algorithm::SmaStar => &[Children, Dropped, Tree],
        _ => return None,
    };
    Some([&[Step, State], own].concat())
}

/// How to read the table.
pub(super) fn key(report: &Report) -> Option<&'static str> {
    Some(match report.algorithm {
        Algorithm::LocalBeam => "the next beam stands in the last row of each round",
        Algorithm::Annealing => "a row for each temperature, with the value of the proposal",
        Algorithm::AoStar => {
            "each action with its targets; the estimates that the step revised, with the marked \
             action; the nodes that it solved"
        }
        Algorithm::AndOr => "a row for each call; the calls that end after it are solved or failed",
        Algorithm::LrtaStar => "each action scores its cost + H of its target; H after the update",
        Algorithm::SmaStar => "the tree after each step, oldest first, as state[f]",
        _ => return None,
    })
}

/// What heads the rows of a trial or a restart, if the run has several.
pub(super) fn heading(report: &Report, trace: &Trace, iteration: &Iteration) -> Option<String> {
    let word = match report.algorithm.info().kind {
        _ if trace.iterations.len() < 2 => return None,
        Kind::Local if report.conventions.restarts.is_some() => "climb",
        Kind::Local | Kind::Online => "trial",
        _ => return None,
    };
    Some(format!("{word} {}", iteration.number))
}

/// Adds a row for each proposal that annealing made from the state of `step`.
pub(super) fn add_proposals(
    table: &mut Table,
    trace: &Trace,
    step: &Step,
    style: &Style<'_>,
    usual: impl Fn(Column) -> Cell,
) {
    let proposals = &trace.notes.proposals;
    let first = proposals.partition_point(|(visit, _)| *visit < step.number);
    let own = proposals[first..].iter().take_while(|(visit, _)| *visit == step.number);
    for (row, (_, proposal)) in (first + 1..).zip(own) {
        let Proposal { state, value, temperature, probability, is_accepted, .. } = proposal;
        style.row(table, |column| match column {
            Column::Step => Cell::number(row),
            Column::Proposal => Cell::label(state),
            Column::Value => Cell::number(number(*value)),
            Column::Temperature => Cell::number(rounded(*temperature)),
            Column::Probability => Cell::number(rounded(*probability)),
            Column::Accepted if *is_accepted => "yes".into(),
            Column::Accepted => Cell::from("no").tone(Tone::Faint),
            _ => usual(column),
        });
    }
}

/// The cell of a step, unless it is the usual one. `known` includes the step.
pub(super) fn cell(
    report: &Report,
    step: &Step,
    known: &Knowledge<'_>,
    column: Column,
    style: &Style<'_>,
) -> Option<Cell> {
    let list = |items: Vec<String>| style.list(items.into_iter(), 0, false);
    let stack = |lines: Vec<Cell>| style.stack(lines.iter().cloned(), lines.len());
    let with_f = |nodes: &[TraceNode], left_out| {
        style.list(
            nodes.iter().map(|it| format!("{}[{}]", it.state, number(it.f))),
            left_out,
            false,
        )
    };
    let (algorithm, notes) = (report.algorithm, step.notes.iter());
    Some(match (column, algorithm) {
        (Column::Value, _) if algorithm.info().kind == Kind::Local => {
            Cell::number(number(step.node.f))
        }
        (Column::State, Algorithm::AndOr) if !style.is_sheet => {
            let indent = "· ".repeat(step.node.depth.min(DEEPEST_INDENT) as usize);
            Cell::label(indent + &step.node.state).tone(Tone::Strong)
        }
        (Column::Children, _) if step.is_goal => return None,
        (Column::Children, Algorithm::AoStar | Algorithm::AndOr) if step.is_expanded => {
            let lines = notes.filter_map(action).collect_vec();
            if lines.is_empty() {
                return None;
            }
            stack(lines)
        }
        (Column::Children, Algorithm::AndOr) => {
            let fails = matches!(step.notes.first(), Some(Note::Failed(state)) if *state == step.node.state);
            Cell::from(if fails { "on the path" } else { "solved before" }).tone(Tone::Faint)
        }
        (Column::Children, Algorithm::LrtaStar) if !step.children.is_empty() => {
            let lines = step.children.iter().map(|child| scored(report, step, child));
            style.stack(lines, step.children.len() + step.left_out.children)
        }
        (Column::Children, Algorithm::OnlineDfs) => match step.children.first() {
            Some(child) if step.notes.contains(&Note::Backtracked) => {
                Cell::tabbed(&taken(child), "back".into())
            }
            Some(child) => Cell::tabbed(&taken(child), "untried".into()),
            None => Cell::from("no way on").tone(Tone::Faint),
        },
        (Column::Children, Algorithm::SmaStar) => match step.children.first() {
            Some(Child { state, node: Some(node), .. }) => {
                Cell::tabbed(std::slice::from_ref(state), format!("f={}", number(node.f)).into())
            }
            _ => Cell::from("no children").tone(Tone::Faint),
        },
        (Column::Beam, Algorithm::LocalBeam)
            if step.open.first().is_some_and(|it| it.depth > step.node.depth) =>
        {
            with_f(&step.open, step.left_out.open)
        }
        (Column::Dropped, _) => with_f(&step.cut, step.left_out.cut),
        (Column::Tree, Algorithm::SmaStar) => with_f(&step.open, step.left_out.open),
        (Column::Estimates, _) => stack(revised(step, known)),
        (Column::Solved, _) => {
            list(notes.filter_map(|note| solved(algorithm, note, known)).collect())
        }
        (Column::Failed, _) => list(notes.filter_map(failed).collect()),
        _ => return None,
    })
}

/// An action of an AND-OR graph.
fn action(note: &Note<String>) -> Option<Cell> {
    let (branch, remark) = match note {
        Note::Listed(branch) => (branch, Cell::default()),
        Note::Dropped(branch) => (branch, "dropped: it leads back".into()),
        _ => return None,
    };
    let Branch { action, cost, targets, .. } = branch;
    let states = || targets.iter().map(|(state, _)| state);
    let name = if *action == states().join("+") { String::new() } else { format!("{action} →") };
    let arcs = targets
        .iter()
        .map(|(_, arc)| *arc)
        .filter(|_| targets.iter().any(|it| it.1 != Number::ZERO));
    let once = Some(*cost).filter(|&cost| cost != Number::ZERO || arcs.clone().next().is_none());
    let costs = once.into_iter().chain(arcs).map(number).join(", ");
    let tone = if remark.is_empty() { Tone::Plain } else { Tone::Faint };
    Some(Cell::tabbed(&[name, states().join(" and "), format!("cost {costs}")], remark).tone(tone))
}

/// The action, unless it only names the child, and the child.
fn taken(child: &Child) -> [String; 2] {
    let is_named = child.action != child.state && child.action != "()";
    [if is_named { format!("{} →", child.action) } else { String::new() }, child.state.clone()]
}

/// An action of LRTA* with its score.
fn scored(report: &Report, step: &Step, child: &Child) -> Cell {
    let score = child.node.as_ref().map(|node| {
        let cost = node.g + -step.node.g;
        let is_sum =
            report.conventions.untried != Some(Untried::Optimistic) || cost + node.h == node.f;
        if is_sum {
            format!("{}+{}={}", number(cost), number(node.h), number(node.f))
        } else {
            format!("untried: {}", number(node.f))
        }
    });
    let [action, state] = taken(child);
    let (fate, tone) =
        if child.fate.is_added() { ("chosen", Tone::Plain) } else { ("", Tone::Faint) };
    Cell::tabbed(&[action, state, score.unwrap_or_default()], fate.into()).tone(tone)
}

/// Each state whose estimate or marked action the step set.
fn revised(step: &Step, known: &Knowledge<'_>) -> Vec<Cell> {
    let states = step.notes.iter().filter_map(|note| match note {
        Note::Estimate(state, _) | Note::Marked(Branch { from: state, .. }) => Some(state.as_str()),
        _ => None,
    });
    let line = |state: &str| {
        let estimate = known.estimates.get(state).copied().map(number).unwrap_or_default();
        let by = known.marked.get(state).map(|marked| Cell::label(format!("by {}", marked.action)));
        Cell::tabbed(&[state.to_owned(), format!("= {estimate}")], by.into())
    };
    states.unique().map(line).collect()
}

fn solved(algorithm: Algorithm, note: &Note<String>, known: &Knowledge<'_>) -> Option<String> {
    let Note::Solved(state) = note else { return None };
    Some(match known.marked.get(state.as_str()).filter(|_| algorithm == Algorithm::AndOr) {
        Some(marked) => format!("{state} by {}", marked.action),
        None => state.clone(),
    })
}

fn failed(note: &Note<String>) -> Option<String> {
    if let Note::Failed(state) = note { Some(state.clone()) } else { None }
}
