//! The observer that turns a run's events into a [`Trace`].

use std::collections::HashMap;
use std::mem::take;
use std::ops::ControlFlow;

use search_core::{Discard, Fate, Limit, Lists, Node, Note, Number, Observer, Problem, Rejected};

use super::note_recorder::NoteRecorder;
use crate::report::keep::Keep;
use crate::report::trace::{Child, ChildFate, Iteration, LeftOut, Step, Trace, TraceNode};
use crate::system::label_clock::LabelClock;
use crate::system::memory::{Reservation, Reserve};

pub(crate) struct Recorder<'a, P: Problem> {
    problem: &'a P,
    keep: &'a Keep,
    trace: Trace,
    /// The engine adds this to its own reservation, through `heap_bytes`.
    held: Reservation,
    /// One step may be too large or too slow, and the engine checks its limits only between steps.
    room: usize,
    clock: &'a LabelClock,
    /// The limit that was reached inside a step. The trace ends before that step.
    pub(crate) stopped: Option<Limit>,
    visits: usize,
    iteration: usize,
    /// The nodes discarded since the last visit. They belong to the next step.
    discarded: Vec<(TraceNode, Discard)>,
    /// What is left out of the next step so far.
    left_out: LeftOut,
    /// The number of children in `step` that went on OPEN.
    added: usize,
    /// A step joins the trace only when it ends, so that a stopped run leaves no partial step.
    step: Option<Step>,
    notes: NoteRecorder,
    /// OPEN and CLOSED hold mostly the same states at each step, and a label may be slow to make.
    recent_labels: HashMap<P::State, String>,
}

impl<'a, P: Problem> Recorder<'a, P> {
    pub(crate) fn new(problem: &'a P, keep: &'a Keep, room: usize, clock: &'a LabelClock) -> Self {
        let (trace, held) = Default::default();
        Self {
            problem,
            keep,
            trace,
            held,
            room,
            clock,
            stopped: None,
            visits: 0,
            left_out: LeftOut::default(),
            added: 0,
            iteration: 0,
            discarded: Vec::new(),
            step: None,
            notes: NoteRecorder::default(),
            recent_labels: HashMap::new(),
        }
    }

    pub(crate) fn finish(mut self) -> Trace {
        self.end_iteration();
        Trace { notes: self.notes.finish(), ..self.trace }
    }

    fn end_iteration(&mut self) {
        let (discarded, left_out) = (take(&mut self.discarded), take(&mut self.left_out));
        let Some(last) =
            self.trace.iterations.last_mut().filter(|last| last.number == self.iteration)
        else {
            return;
        };
        (last.discarded, last.left_out.discarded) = (discarded, left_out.discarded);
    }

    fn keeps_next_step(&self) -> bool {
        self.keep.steps.contains(&self.visits)
    }

    /// Whether there is memory and time for another label.
    fn may_go_on(&mut self) -> bool {
        let is_full = (self.held.bytes() > self.room).then_some(Limit::Memory);
        self.stopped = self.stopped.or(is_full).or_else(|| self.clock.check().err());
        self.stopped.is_none()
    }

    fn flow(&self) -> ControlFlow<()> {
        if self.stopped.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn label(&mut self, state: &P::State) -> String {
        let label = self.recent_label(state);
        self.held.label(label)
    }

    /// The same, for a caller that counts the memory of the label itself.
    fn recent_label(&mut self, state: &P::State) -> String {
        // Together they keep the recent labels within about a megabyte.
        const MOST_LABELS: usize = 1024;
        const MOST_BYTES_EACH: usize = 1024;
        if let Some(label) = self.recent_labels.get(state) {
            return label.clone();
        }
        let label = self.problem.label(state);
        if label.len() + size_of_val(state) + self.problem.heap_bytes(state) <= MOST_BYTES_EACH {
            if self.recent_labels.len() == MOST_LABELS {
                self.recent_labels.clear();
            }
            self.recent_labels.insert(state.clone(), label.clone());
        }
        label
    }

    fn node(&mut self, node: &Node<'_, P::State>) -> TraceNode {
        TraceNode {
            id: node.id,
            state: self.label(node.state),
            parent_id: node.parent.map(|(id, _)| id),
            parent: node.parent.map(|(_, state)| self.label(state)),
            depth: node.depth,
            g: node.g,
            h: node.h,
            f: node.f,
            backward: node.backward,
        }
    }

    /// The part of OPEN that is kept, and the number of the other nodes.
    fn open(&mut self, lists: &Lists<'_, P::State>) -> (Vec<TraceNode>, usize) {
        let is_whole = self.keep.whole_first_open && self.visits <= 1;
        let (first, length) = lists.first_open(if is_whole { usize::MAX } else { self.keep.open });
        let open =
            first.iter().map_while(|node| self.may_go_on().then(|| self.node(node))).collect();
        let open = self.held.list(open);
        let left_out = length - open.len();
        (open, left_out)
    }

    /// Whether the current step keeps its next child. If it does not, the child is counted.
    fn keeps_child(&mut self, is_added: bool) -> bool {
        let Some(step) = &mut self.step else { return false };
        let most = self.keep.others;
        if step.children.len() < most || (is_added && self.added < most) {
            self.added += usize::from(is_added);
            return self.may_go_on();
        }
        step.left_out.children += 1;
        step.left_out.added += usize::from(is_added);
        false
    }

    fn add_child(&mut self, child: Child) {
        if let Some(step) = &mut self.step {
            self.held.push(&mut step.children, child);
        }
    }
}

impl<P: Problem> Observer<P> for Recorder<'_, P> {
    fn wants_detail(&self) -> bool {
        self.visits < self.keep.steps.end
    }

    fn started(&mut self, bound: Option<Number>, lists: &Lists<'_, P::State>) {
        self.end_iteration();
        self.iteration += 1;
        self.notes.begins_climb = true;
        if self.wants_detail() || self.iteration == 1 {
            if self.visits <= self.keep.steps.start {
                self.trace.iterations.clear();
            }
            let (open, left_out) = self.open(lists);
            let iteration = Iteration {
                number: self.iteration,
                bound,
                open,
                left_out: LeftOut { open: left_out, ..LeftOut::default() },
                discarded: Vec::new(),
            };
            self.held.push(&mut self.trace.iterations, iteration);
        }
    }

    fn discarded(&mut self, node: &Node<'_, P::State>, why: Discard) {
        if why == Discard::Cut {
            if let Some(mut step) = self.step.take() {
                if step.cut.len() < self.keep.others && self.may_go_on() {
                    let node = self.node(node);
                    self.held.push(&mut step.cut, node);
                } else {
                    step.left_out.cut += 1;
                }
                self.step = Some(step);
            }
        } else if self.keeps_next_step() {
            if self.discarded.len() < self.keep.others && self.may_go_on() {
                let node = self.node(node);
                self.held.push(&mut self.discarded, (node, why));
            } else {
                self.left_out.discarded += 1;
            }
        }
    }

    fn visited(&mut self, node: &Node<'_, P::State>) -> ControlFlow<()> {
        self.held.push_label(&mut self.trace.visited, self.keep.order, || {
            self.problem.label(node.state)
        });
        self.step = self.keeps_next_step().then(|| Step {
            number: self.visits + 1,
            iteration: self.iteration,
            discarded: take(&mut self.discarded),
            node: self.node(node),
            is_goal: false,
            is_expanded: false,
            children: Vec::new(),
            cut: Vec::new(),
            open: Vec::new(),
            closed: Vec::new(),
            notes: Vec::new(),
            left_out: take(&mut self.left_out),
        });
        self.added = 0;
        self.visits = self.visits.saturating_add(1);
        self.flow()
    }

    fn reached_goal(&mut self, _: &Node<'_, P::State>) {
        if let Some(step) = &mut self.step {
            step.is_goal = true;
        }
    }

    fn expanded(&mut self, node: &Node<'_, P::State>) {
        self.held.push_label(&mut self.trace.expanded, self.keep.order, || {
            self.problem.label(node.state)
        });
        if let Some(step) = &mut self.step {
            step.is_expanded = true;
        }
    }

    fn child(&mut self, node: &Node<'_, P::State>, action: &P::Action, fate: Fate) {
        if !self.keeps_child(fate.is_added()) {
            return;
        }
        let taken_in =
            node.parent.filter(|_| !node.backward).map_or(node.state, |(_, parent)| parent);
        let child = Child {
            state: self.label(node.state),
            action: self.held.label(self.problem.action_label(taken_in, action)),
            fate: ChildFate::Generated(fate),
            node: Some(self.node(node)),
        };
        self.add_child(child);
    }

    fn rejected(&mut self, candidate: &Rejected) {
        if self.keeps_child(false) {
            let [state, action, reason] = [&candidate.state, &candidate.action, &candidate.reason]
                .map(|text| self.held.label(text.clone()));
            self.add_child(Child { state, action, fate: ChildFate::Illegal(reason), node: None });
        }
    }

    fn noted(&mut self, note: &Note<&P::State>) -> ControlFlow<()> {
        if self.notes.wants(note, self.keep, self.visits) && self.may_go_on() {
            let note = note.map(&mut |state| self.recent_label(state));
            self.notes.add(note, self.visits, self.step.as_mut(), &mut self.held);
        }
        self.flow()
    }

    fn step_ended(&mut self, lists: &Lists<'_, P::State>) -> ControlFlow<()> {
        if let Some(mut step) = self.step.take() {
            (step.open, step.left_out.open) = self.open(lists);
            let (last, length) = lists.last_closed(self.keep.closed);
            step.left_out.closed = length - last.len();
            let closed = last.into_iter().map_while(|it| self.may_go_on().then(|| self.label(it)));
            let closed = closed.collect();
            step.closed = self.held.list(closed);
            if self.stopped.is_none() {
                self.held.push(&mut self.trace.steps, step);
            }
        }
        self.flow()
    }

    fn heap_bytes(&self) -> usize {
        self.held.bytes()
    }
}
