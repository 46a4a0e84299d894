//! What happens to each state in a run, for the pictures that show a state once.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use search_core::Algorithm;
use search_core::internal::Kind;
use search_spec::internal::Recording;
use search_spec::{Status, Step};

use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::style::Look;
use crate::drawing::canvas::timeline::Timeline;

/// A node's badge lists no more visits than this.
const LISTED_VISITS: usize = 3;

/// What happens to a state, or to a node of the search tree.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pub looks: Timeline<Look>,
    /// The numbers of its visits so far, as its badge gives them.
    pub visits: Timeline<String>,
    /// The estimate that AO* or LRTA* has for it, or its f in SMA*.
    pub estimate: Timeline<String>,
}

impl Default for History {
    fn default() -> Self {
        Self::since(0, Look::Unseen)
    }
}

impl History {
    pub(crate) fn since(moment: usize, look: Look) -> Self {
        Self {
            looks: Timeline::since(moment, look),
            visits: Timeline::default(),
            estimate: Timeline::default(),
        }
    }

    /// Records a visit at `moment`. Nothing is still being visited at the `end`.
    pub(crate) fn visit(&mut self, moment: usize, end: usize) {
        self.looks.set(moment, if moment == end { Look::Visited } else { Look::Current });
        let text = match self.visits.last().map_or("", String::as_str) {
            "" => moment.to_string(),
            before if before.split(',').count() < LISTED_VISITS => format!("{before}, {moment}"),
            before => format!("{}…", before.trim_end_matches('…')),
        };
        self.visits.set(moment, text);
    }

    /// Records that it is neither on OPEN nor being visited at `moment`.
    pub(crate) fn set_inactive(&mut self, moment: usize) {
        let was_visited = self.visits.last().is_some_and(|text| !text.is_empty());
        self.looks.set(moment, if was_visited { Look::Visited } else { Look::Dropped });
    }

    pub(crate) fn widest_visits(&self) -> String {
        let texts = self.visits.spans().map(|(_, text)| text);
        texts.max_by_key(|text| text.len()).cloned().unwrap_or_default()
    }
}

pub(crate) struct Histories<'a> {
    pub states: BTreeMap<&'a str, History>,
    pub recording: &'a Recording,
}

impl<'a> Histories<'a> {
    /// The first steps. Each iteration begins with a clean picture.
    pub(crate) fn new(recording: &'a Recording) -> Self {
        let mut histories = Self { states: BTreeMap::new(), recording };
        let first = recording.iterations.first().into_iter().flat_map(|first| &first.open);
        let mut active = first.map(|node| node.state.as_str()).collect_vec();
        for &label in &active {
            histories.state(label).looks.set(0, Look::Open);
        }
        let mut iteration = 1;
        for step in &recording.steps {
            for label in active {
                histories.state(label).set_inactive(step.number);
            }
            if step.iteration != iteration {
                iteration = step.iteration;
                histories.reset_all(step.number);
            }
            // A child may leave OPEN in the step that adds it.
            let added = step.children.iter().filter(|child| child.fate.is_added());
            for node in step.cut.iter().chain(added.flat_map(|child| &child.node)) {
                histories.state(&node.state).set_inactive(step.number);
            }
            histories.record(step);
            active = step.open.iter().chain([&step.node]).map(|node| node.state.as_str()).collect();
        }
        histories
    }

    /// Adds the late step. The order of the visits before it is not known, so none is numbered.
    pub(crate) fn with_late_step(mut self) -> Self {
        if let Some(step) = &self.recording.late {
            self.reset_all(step.number);
            for label in &step.closed {
                self.state(label).looks.set(step.number, Look::Visited);
            }
            self.record(step);
            self.state(&step.node.state).visits.set(step.number, String::new());
        }
        self
    }

    /// The history of a state, even of one that the run never reached.
    pub(crate) fn of(&self, label: &str) -> History {
        self.states.get(label).cloned().unwrap_or_default()
    }

    fn state(&mut self, label: &'a str) -> &mut History {
        self.states.entry(label).or_default()
    }

    fn reset_all(&mut self, moment: usize) {
        for state in self.states.values_mut() {
            state.looks.set(moment, Look::Unseen);
            state.visits.set(moment, String::new());
        }
    }

    fn record(&mut self, step: &'a Step) {
        for node in &step.open {
            self.state(&node.state).looks.set(step.number, Look::Open);
        }
        let end = self.recording.end;
        self.state(&step.node.state).visit(step.number, end);
    }
}

/// Takes off the last step's OPEN the nodes that the search discards after its last visit. That step
/// stands for the end of the run, and its sentence says that they are discarded.
pub(crate) fn discard_after_last_visit(recording: &mut Recording) {
    let (report, end) = (&recording.report, recording.end);
    let ran_out = match report.status {
        _ if report.algorithm.info().kind != Kind::Usual => return,
        _ if report.algorithm == Algorithm::Bidirectional => return,
        Status::NoSolution | Status::Traversed | Status::Cutoff => true,
        Status::Solved => report.algorithm == Algorithm::BranchAndBound,
        _ => false,
    };
    let mut steps = recording.steps.last_mut().into_iter().chain(&mut recording.late);
    let Some(step) = steps.find(|step| step.number == end) else { return };
    if ran_out {
        step.open.clear();
        step.left_out.open = 0;
    } else if let Some(last) = recording.iterations.iter().find(|it| it.number == step.iteration) {
        let discarded: HashSet<_> = last.discarded.iter().map(|(node, _)| node.id).collect();
        step.open.retain(|node| !discarded.contains(&node.id));
    }
}

/// The legend's entry for [`Recording::path`].
pub(crate) fn path_key(recording: &Recording) -> Key {
    Key::Path(match recording.report.findings.plan_cost() {
        Some(_) => "plan",
        None if recording.report.path.is_empty() => "path that came closest",
        None => "path",
    })
}
