//! What happens to each state in a run, for the pictures that show a state once.

use std::collections::BTreeMap;

use itertools::Itertools;
use search_spec::Step;
use search_spec::internal::Recording;

use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::style::Look;
use crate::drawing::canvas::timeline::Timeline;

/// A node's badge lists no more visits than this.
const LISTED_VISITS: usize = 3;

/// A state, or a node of the search tree.
#[derive(Clone, Debug)]
pub(crate) struct Life {
    pub looks: Timeline<Look>,
    /// The numbers of its visits so far, as its badge gives them.
    pub visits: Timeline<String>,
}

impl Default for Life {
    fn default() -> Self {
        Self::since(0, Look::Unseen)
    }
}

impl Life {
    pub(crate) fn since(moment: usize, look: Look) -> Self {
        Self { looks: Timeline::since(moment, look), visits: Timeline::default() }
    }

    /// Is visited at `moment`. Nothing is still being visited at the `end`.
    pub(crate) fn visit(&mut self, moment: usize, end: usize) {
        self.looks.set(moment, if moment == end { Look::Visited } else { Look::Current });
        let text = match self.visits.last().map_or("", String::as_str) {
            "" => moment.to_string(),
            before if before.split(',').count() < LISTED_VISITS => format!("{before}, {moment}"),
            before => format!("{}…", before.trim_end_matches('…')),
        };
        self.visits.set(moment, text);
    }

    /// Is neither on OPEN nor being visited at `moment`.
    pub(crate) fn rest(&mut self, moment: usize) {
        let was_visited = self.visits.last().is_some_and(|text| !text.is_empty());
        self.looks.set(moment, if was_visited { Look::Visited } else { Look::Dropped });
    }

    pub(crate) fn widest_visits(&self) -> String {
        let texts = self.visits.spans().map(|(_, text)| text);
        texts.max_by_key(|text| text.len()).cloned().unwrap_or_default()
    }
}

pub(crate) struct Story<'a> {
    pub states: BTreeMap<&'a str, Life>,
    pub recording: &'a Recording,
}

impl<'a> Story<'a> {
    /// The first steps. Each iteration begins with a clean picture.
    pub(crate) fn new(recording: &'a Recording) -> Self {
        let mut story = Self { states: BTreeMap::new(), recording };
        let first = recording.iterations.first().into_iter().flat_map(|first| &first.open);
        let mut active = first.map(|node| node.state.as_str()).collect_vec();
        for &label in &active {
            story.state(label).looks.set(0, Look::Open);
        }
        let mut iteration = 1;
        for step in &recording.steps {
            for label in active {
                story.state(label).rest(step.number);
            }
            if step.iteration != iteration {
                iteration = step.iteration;
                story.wipe(step.number);
            }
            for node in &step.cut {
                story.state(&node.state).rest(step.number);
            }
            story.show(step);
            active = step.open.iter().chain([&step.node]).map(|node| node.state.as_str()).collect();
        }
        story
    }

    /// Adds the late step. The order of the visits before it is not known, so none is numbered.
    pub(crate) fn with_late_step(mut self) -> Self {
        if let Some(step) = &self.recording.late {
            self.wipe(step.number);
            for label in &step.closed {
                self.state(label).looks.set(step.number, Look::Visited);
            }
            self.show(step);
            self.state(&step.node.state).visits.set(step.number, String::new());
        }
        self
    }

    fn state(&mut self, label: &'a str) -> &mut Life {
        self.states.entry(label).or_default()
    }

    fn wipe(&mut self, moment: usize) {
        for state in self.states.values_mut() {
            state.looks.set(moment, Look::Unseen);
            state.visits.set(moment, String::new());
        }
    }

    fn show(&mut self, step: &'a Step) {
        for node in &step.open {
            self.state(&node.state).looks.set(step.number, Look::Open);
        }
        let end = self.recording.end;
        self.state(&step.node.state).visit(step.number, end);
    }
}

/// The legend's entry for [`Recording::path`].
pub(crate) fn path_key(recording: &Recording) -> Key {
    Key::Path(if recording.report.path.is_empty() { "path that came closest" } else { "path" })
}
