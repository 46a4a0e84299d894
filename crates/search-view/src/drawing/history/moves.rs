//! What happens to each state in local, AND-OR and online search, and in SMA*.

use std::collections::{BTreeMap, HashSet};

use search_core::internal::Kind;
use search_core::{Algorithm, Note};
use search_spec::internal::Recording;
use search_spec::{Report, Step, TraceNode};

use super::narration::number;
use super::states::{Histories, History};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::style::Look;

/// The histories of any search for a path, with the late step if `is_whole`.
pub(crate) fn histories(recording: &Recording, is_whole: bool) -> Histories<'_> {
    if recording.report.algorithm.info().kind == Kind::Usual {
        let histories = Histories::new(recording);
        return if is_whole { histories.with_late_step() } else { histories };
    }
    let (states, solved, failed) = Default::default();
    let mut builder = Builder { recording, states, solved, failed, active: Vec::new() };
    builder.learn(0, &recording.notes.earlier);
    builder.show_open(0, recording.iterations.first().map_or(&[], |first| &first.open));
    for (before, step) in
        std::iter::once(None).chain(recording.steps.iter().map(Some)).zip(&recording.steps)
    {
        // The climbs of a local search share one picture, but each trial of an agent has its own.
        if recording.report.algorithm == Algorithm::LrtaStar
            && before.is_some_and(|before| before.iteration != step.iteration)
        {
            builder.forget_visits(step.number);
        }
        builder.take(step);
    }
    if let Some(step) = &recording.late {
        builder.take_late(step);
    }
    Histories { states: builder.states, recording }
}

/// The legend's entry for a node that has this look.
pub(crate) fn key(report: &Report, look: Look) -> Key {
    let meaning = match (look, report.algorithm, report.algorithm.info().kind) {
        (Look::Open, Algorithm::AoStar, _) => "tip under the marks",
        (Look::Open, Algorithm::SmaStar, _) => "in memory",
        (Look::Open, Algorithm::LocalBeam, _) => "in the beam, or a child of it",
        (Look::Open, _, Kind::Local | Kind::AndOr | Kind::Online) => "next",
        (Look::Unseen, _, Kind::Local | Kind::AndOr | Kind::Online) => "not visited",
        (Look::Dropped, _, Kind::AndOr) => "failed",
        _ => return Key::of(look),
    };
    Key::Node(look, meaning)
}

struct Builder<'a> {
    recording: &'a Recording,
    states: BTreeMap<&'a str, History>,
    solved: HashSet<&'a str>,
    failed: HashSet<&'a str>,
    /// The states that are on OPEN or being visited, and those whose look a note may have changed.
    active: Vec<&'a str>,
}

impl<'a> Builder<'a> {
    fn state(&mut self, label: &'a str) -> &mut History {
        self.states.entry(label).or_default()
    }

    fn take(&mut self, step: &'a Step) {
        let (moment, label) = (step.number, step.node.state.as_str());
        let end = self.recording.end;
        self.state(label).visit(moment, end);
        self.failed.remove(label);
        self.learn(moment, &step.notes);
        self.active.extend(step.cut.iter().map(|node| node.state.as_str()).chain([label]));
        for label in std::mem::take(&mut self.active) {
            self.rest(moment, label);
        }
        self.show_open(moment, &step.open);
        if moment != end {
            self.state(label).looks.set(moment, Look::Current);
        }
        self.active.push(label);
    }

    /// The order of the visits before the late step is not known, so none is numbered.
    fn take_late(&mut self, step: &'a Step) {
        self.forget_visits(step.number);
        self.learn(step.number, &self.recording.before_late);
        self.active.extend(self.states.keys());
        self.take(step);
        let is_sma = self.recording.report.algorithm == Algorithm::SmaStar;
        for label in &step.closed {
            let looks = &mut self.state(label).looks;
            if looks.last() == Some(&Look::Unseen) {
                looks.set(step.number, if is_sma { Look::Dropped } else { Look::Visited });
            }
        }
        self.state(&step.node.state).visits.set(step.number, String::new());
    }

    fn forget_visits(&mut self, moment: usize) {
        for state in self.states.values_mut() {
            state.looks.set(moment, Look::Unseen);
            state.visits.set(moment, String::new());
        }
    }

    fn learn(&mut self, moment: usize, notes: &'a [Note<String>]) {
        let is_ao_star = self.recording.report.algorithm == Algorithm::AoStar;
        for note in notes {
            let label = match note {
                Note::Estimate(label, estimate) => {
                    self.state(label).estimate.set(moment, number(*estimate));
                    self.failed
                        .extend((is_ao_star && !estimate.is_finite()).then_some(label.as_str()));
                    label
                }
                Note::Solved(label) => {
                    self.solved.insert(label);
                    label
                }
                Note::Failed(label) => {
                    self.failed.insert(label);
                    label
                }
                _ => continue,
            };
            self.active.push(label);
        }
    }

    /// Gives a state the look that it has when it is neither on OPEN nor being visited.
    fn rest(&mut self, moment: usize, label: &'a str) {
        let algorithm = self.recording.report.algorithm;
        let was_visited = self.state(label).visits.last().is_some_and(|text| !text.is_empty());
        let look = match algorithm {
            _ if self.solved.contains(label) => Look::Solved,
            _ if self.failed.contains(label) => Look::Dropped,
            Algorithm::SmaStar => Look::Dropped,
            _ if was_visited => Look::Visited,
            Algorithm::LocalBeam => Look::Dropped,
            _ => Look::Unseen,
        };
        self.state(label).looks.set(moment, look);
    }

    fn show_open(&mut self, moment: usize, open: &'a [TraceNode]) {
        let is_sma = self.recording.report.algorithm == Algorithm::SmaStar;
        // Of several nodes for one state, the f of the oldest is shown.
        for node in open.iter().rev() {
            let state = self.state(&node.state);
            state.looks.set(moment, Look::Open);
            if is_sma {
                state.estimate.set(moment, format!("f={}", number(node.f)));
            }
            self.active.push(&node.state);
        }
    }
}
