//! The observer that turns a run's events into a [`Trace`].

use std::mem::take;
use std::ops::ControlFlow;

use search_core::{Discard, Fate, Lists, Node, Number, Observer, Problem, Rejected};

use crate::report::keep::Keep;
use crate::report::trace::{Child, ChildFate, Iteration, Step, Trace, TraceNode};
use crate::system::memory::{Reservation, Reserve};

pub(crate) struct Recorder<'a, P> {
    problem: &'a P,
    keep: &'a Keep,
    trace: Trace,
    /// The engine adds this to its own reservation, through `heap_bytes`.
    held: Reservation,
    visits: usize,
    iteration: usize,
    /// The nodes discarded since the last visit. They belong to the next step.
    discarded: Vec<(TraceNode, Discard)>,
    /// A step joins the trace only when it ends, so that a stopped run leaves no partial step.
    step: Option<Step>,
}

impl<'a, P: Problem> Recorder<'a, P> {
    pub(crate) fn new(problem: &'a P, keep: &'a Keep) -> Self {
        let (trace, held) = Default::default();
        Self {
            problem,
            keep,
            trace,
            held,
            visits: 0,
            iteration: 0,
            discarded: Vec::new(),
            step: None,
        }
    }

    pub(crate) fn finish(mut self) -> Trace {
        self.end_iteration();
        self.trace
    }

    fn end_iteration(&mut self) {
        let discarded = take(&mut self.discarded);
        let Some(last) =
            self.trace.iterations.last_mut().filter(|last| last.number == self.iteration)
        else {
            return;
        };
        last.discarded = discarded;
    }

    fn keeps_next_step(&self) -> bool {
        self.keep.steps.contains(&self.visits)
    }

    fn label(&mut self, state: &P::State) -> String {
        self.held.label(self.problem.label(state))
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

    fn open(&mut self, lists: &Lists<'_, P::State>) -> Vec<TraceNode> {
        let open = lists.open().iter().map(|node| self.node(node)).collect();
        self.held.list(open)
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
        if self.wants_detail() || self.iteration == 1 {
            if self.visits <= self.keep.steps.start {
                self.trace.iterations.clear();
            }
            let iteration = Iteration {
                number: self.iteration,
                bound,
                open: self.open(lists),
                discarded: Vec::new(),
            };
            self.held.push(&mut self.trace.iterations, iteration);
        }
    }

    fn discarded(&mut self, node: &Node<'_, P::State>, why: Discard) {
        if why == Discard::Cut {
            if let Some(mut step) = self.step.take() {
                let node = self.node(node);
                self.held.push(&mut step.cut, node);
                self.step = Some(step);
            }
        } else if self.keeps_next_step() {
            let node = self.node(node);
            self.held.push(&mut self.discarded, (node, why));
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
        });
        self.visits = self.visits.saturating_add(1);
        ControlFlow::Continue(())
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
        if self.step.is_none() {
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
        if self.step.is_some() {
            let [state, action, reason] = [&candidate.state, &candidate.action, &candidate.reason]
                .map(|text| self.held.label(text.clone()));
            self.add_child(Child { state, action, fate: ChildFate::Illegal(reason), node: None });
        }
    }

    fn step_ended(&mut self, lists: &Lists<'_, P::State>) -> ControlFlow<()> {
        if let Some(mut step) = self.step.take() {
            step.open = self.open(lists);
            let closed = lists.closed().into_iter().map(|state| self.label(state)).collect();
            step.closed = self.held.list(closed);
            self.held.push(&mut self.trace.steps, step);
        }
        ControlFlow::Continue(())
    }

    fn heap_bytes(&self) -> usize {
        self.held.bytes()
    }
}
