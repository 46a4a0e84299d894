//! The engines' side of an [`Observer`]: it passes events on, and keeps the CLOSED that is shown.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::algorithm::Algorithm;
use crate::cost::Cost;
use crate::error::{Halt, Reason};
use crate::number::Number;
use crate::observer::{Discard, Fate, Lists, Node, Observer};
use crate::outcome::Limit;
use crate::problem::{Problem, Rejected};
use crate::queue::{Entry, Queue};
use crate::settings::Settings;
use crate::store::{Mark, NodeId, Tree};

/// Shows a node to an observer.
pub(super) fn view<'s, S, C: Cost>(
    settings: &Settings,
    entry: &Entry<C>,
    state: &'s S,
    parent: Option<(NodeId, &'s S)>,
) -> Node<'s, S> {
    let (g, h) = (entry.g.to_number(), entry.h.to_number());
    let f = match settings.algorithm {
        Algorithm::Ucs | Algorithm::Bidirectional => g,
        Algorithm::Greedy | Algorithm::Beam | Algorithm::HillClimbing => h,
        _ => g.plus_weighted(settings.weight, h),
    };
    let parent = parent.map(|(id, state)| (id.into(), state));
    Node { id: Some(entry.id.into()), state, parent, depth: entry.depth, g, h, f, backward: false }
}

/// Shows a node of the OPEN/CLOSED loop's tree.
pub(super) fn view_in_tree<'s, P: Problem>(
    settings: &Settings,
    tree: &'s Tree<P>,
    entry: &Entry<P::Cost>,
) -> Node<'s, P::State> {
    view(
        settings,
        entry,
        tree.state(entry.id),
        tree.parent(entry.id).map(|parent| (parent, tree.state(parent))),
    )
}

/// OPEN as an observer sees it, without the copies that were replaced.
pub(super) fn list_open<'s, P: Problem>(
    settings: &Settings,
    tree: &'s Tree<P>,
    open: &impl Queue<P::Cost>,
) -> Vec<Node<'s, P::State>> {
    let waiting = open.list().into_iter().filter(|entry| !tree.has(entry.id, Mark::OffOpen));
    waiting.map(|entry| view_in_tree(settings, tree, &entry)).collect()
}

pub(super) fn go_on(flow: ControlFlow<()>) -> Result<(), Halt> {
    if flow.is_break() { Err(Halt::stopped(Limit::Interrupt)) } else { Ok(()) }
}

pub(super) struct Watcher<'a, P: Problem> {
    observer: &'a mut dyn Observer<P>,
    /// Whether the observer still wants children and lists.
    detail: bool,
    /// Each closed state, with the time of its closing. It is kept only while `detail` holds.
    closed: FxHashMap<P::State, u64>,
    clock: u64,
}

impl<'a, P: Problem> Watcher<'a, P> {
    pub(super) fn new(observer: &'a mut dyn Observer<P>) -> Self {
        Self { observer, detail: true, closed: FxHashMap::default(), clock: 0 }
    }

    pub(super) fn wants_detail(&self) -> bool {
        self.detail
    }

    pub(super) fn started<'s>(
        &'s mut self,
        bound: Option<Number>,
        open: &'s dyn Fn() -> Vec<Node<'s, P::State>>,
    ) {
        self.closed.clear();
        self.observer.started(bound, &Lists { open, closed: &self.closed });
    }

    pub(super) fn discarded(&mut self, node: &Node<'_, P::State>, why: Discard) {
        self.observer.discarded(node, why);
    }

    pub(super) fn visited(&mut self, node: &Node<'_, P::State>) -> Result<(), Halt> {
        if self.detail && !self.observer.wants_detail() {
            self.detail = false;
            self.closed = FxHashMap::default();
        }
        go_on(self.observer.visited(node))
    }

    /// `is_closed` says whether this goal is listed in CLOSED.
    pub(super) fn reached_goal(&mut self, node: &Node<'_, P::State>, is_closed: bool) {
        if is_closed {
            self.close(node.state);
        }
        self.observer.reached_goal(node);
    }

    pub(super) fn close(&mut self, state: &P::State) {
        if self.detail {
            self.clock += 1;
            self.closed.entry(state.clone()).or_insert(self.clock);
        }
    }

    pub(super) fn reopen(&mut self, state: &P::State) {
        self.closed.remove(state);
    }

    pub(super) fn expanded(&mut self, node: &Node<'_, P::State>) {
        self.observer.expanded(node);
    }

    pub(super) fn child(&mut self, node: Node<'_, P::State>, action: &P::Action, fate: Fate) {
        if self.detail {
            self.observer.child(
                &Node { id: node.id.filter(|_| fate.is_added()), ..node },
                action,
                fate,
            );
        }
    }

    pub(super) fn rejected(&mut self, candidate: &Rejected) {
        self.observer.rejected(candidate);
    }

    /// Ends a step that had `result`. One that a fault or a deadline broke off is not shown.
    pub(super) fn step_ended<'s>(
        &'s mut self,
        result: Result<(), Halt>,
        open: &'s dyn Fn() -> Vec<Node<'s, P::State>>,
    ) -> Result<(), Halt> {
        if !self.detail || !matches!(Halt::reason_of(&result), None | Some(Reason::Solved)) {
            return result;
        }
        let flow = self.observer.step_ended(&Lists { open, closed: &self.closed });
        result.and(go_on(flow))
    }

    pub(super) fn bytes(&self) -> usize {
        self.observer
            .heap_bytes()
            .saturating_add(self.closed.capacity() * size_of::<(P::State, u64)>())
    }
}
