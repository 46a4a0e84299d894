//! The engines' side of an [`Observer`]: it passes events on, and keeps the CLOSED that is shown.
//!
//! Nodes are given as closures, so that an event costs almost nothing when there is no observer.

use std::ops::ControlFlow;

use crate::cost::{Cost, Decimal, Number};
use crate::error::{Halt, Reason};
use crate::observer::{Discard, Fate, Lists, Node, Observer, ViewOpen};
use crate::outcome::Limit;
use crate::problem::{Problem, Rejected};
use crate::queue::Entry;
use crate::settings::{Priority, Settings};
use crate::store::{ClosedList, NodeId};

/// Makes the [`Node`] that an observer sees.
#[derive(Clone, Copy)]
pub(super) struct Viewer {
    priority: Priority,
    weight: Decimal,
}

impl Viewer {
    pub(super) fn new(settings: &Settings) -> Self {
        Self { priority: settings.algorithm.info().priority, weight: settings.weight }
    }

    pub(super) fn node<'s, S, C: Cost>(
        self,
        entry: &Entry<C>,
        state: &'s S,
        parent: Option<(NodeId, &'s S)>,
    ) -> Node<'s, S> {
        let (g, h) = (entry.g.to_number(), entry.h.to_number());
        let f = match self.priority {
            Priority::G => g,
            Priority::H => h,
            Priority::F | Priority::Deepest | Priority::Shallowest => {
                match entry.g.finite_sum(entry.h) {
                    Some(sum) if self.weight == Decimal::ONE => sum.to_number(),
                    _ => g.plus_weighted(self.weight, h),
                }
            }
        };
        let (id, parent) = (Some(entry.id.into()), parent.map(|(id, state)| (id.into(), state)));
        Node { id, state, parent, depth: entry.depth, g, h, f, backward: false }
    }
}

pub(crate) fn go_on(flow: ControlFlow<()>) -> Result<(), Halt> {
    if flow.is_break() { Err(Halt::stopped(Limit::Interrupt)) } else { Ok(()) }
}

pub(crate) struct Events<'a, P: Problem> {
    problem: &'a P,
    observer: Option<&'a mut dyn Observer<P>>,
    /// Whether there is an observer that still wants children and lists.
    detail: bool,
    /// Whether anything may read CLOSED.
    keeps_closed: bool,
    /// CLOSED for the engines that do not keep it themselves.
    closed: ClosedList<P::State>,
}

impl<'a, P: Problem> Events<'a, P> {
    pub(super) fn new(problem: &'a P, observer: Option<&'a mut dyn Observer<P>>) -> Self {
        let detail = observer.is_some();
        Self { problem, observer, detail, keeps_closed: detail, closed: ClosedList::new() }
    }

    /// For a run that its caller drives, which has no observer.
    pub(super) fn resume(problem: &'a P, closed: ClosedList<P::State>) -> Self {
        Self { problem, observer: None, detail: false, keeps_closed: true, closed }
    }

    pub(super) fn into_closed(self) -> ClosedList<P::State> {
        self.closed
    }

    /// Empties CLOSED, and says whether to keep it from now on.
    pub(crate) fn keep_closed(&mut self, keeps: bool) {
        (self.keeps_closed, self.closed) = (keeps, ClosedList::new());
    }

    pub(super) fn keeps_closed(&self) -> bool {
        self.keeps_closed
    }

    pub(crate) fn has_observer(&self) -> bool {
        self.observer.is_some()
    }

    pub(crate) fn wants_detail(&self) -> bool {
        self.detail
    }

    /// Begins a pass, with CLOSED empty. The observer is not told of one that has nothing on OPEN.
    pub(crate) fn started(&mut self, bound: Option<Number>, open: ViewOpen<'_, P::State>) {
        self.closed = ClosedList::new();
        if let Some(observer) = self.observer.as_mut().filter(|_| open(0).1 > 0) {
            observer.started(bound, &Lists { open, closed: &|_| (Vec::new(), 0) });
        }
    }

    #[inline]
    pub(crate) fn discarded<'s>(&mut self, node: impl FnOnce() -> Node<'s, P::State>, why: Discard)
    where
        P::State: 's,
    {
        if let Some(observer) = &mut self.observer {
            observer.discarded(&node(), why);
        }
    }

    #[inline]
    pub(crate) fn visited<'s>(
        &mut self,
        node: impl FnOnce() -> Node<'s, P::State>,
    ) -> Result<(), Halt>
    where
        P::State: 's,
    {
        let Some(observer) = &mut self.observer else { return Ok(()) };
        if self.detail && !observer.wants_detail() {
            (self.detail, self.keeps_closed, self.closed) = (false, false, ClosedList::new());
        }
        go_on(observer.visited(&node()))
    }

    pub(crate) fn reached_goal<'s>(&mut self, node: impl FnOnce() -> Node<'s, P::State>)
    where
        P::State: 's,
    {
        if let Some(observer) = &mut self.observer {
            observer.reached_goal(&node());
        }
    }

    #[inline]
    pub(crate) fn close(&mut self, state: &P::State) {
        if self.keeps_closed {
            self.closed.insert(state, self.problem.heap_bytes(state));
        }
    }

    #[inline]
    pub(crate) fn expanded<'s>(&mut self, node: impl FnOnce() -> Node<'s, P::State>)
    where
        P::State: 's,
    {
        if let Some(observer) = &mut self.observer {
            observer.expanded(&node());
        }
    }

    #[inline]
    pub(crate) fn child<'s>(
        &mut self,
        node: impl FnOnce() -> Node<'s, P::State>,
        action: &P::Action,
        fate: Fate,
    ) where
        P::State: 's,
    {
        if let Some(observer) = self.observer.as_mut().filter(|_| self.detail) {
            let node = node();
            observer.child(&Node { id: node.id.filter(|_| fate.is_added()), ..node }, action, fate);
        }
    }

    pub(super) fn rejected(&mut self, candidate: &Rejected) {
        if let Some(observer) = &mut self.observer {
            observer.rejected(candidate);
        }
    }

    /// Ends a step that had `result`. A step that a fault or a limit cut short is not shown.
    #[inline(always)]
    pub(crate) fn step_ended(
        &mut self,
        result: Result<(), Halt>,
        open: ViewOpen<'_, P::State>,
    ) -> Result<(), Halt> {
        match &mut self.observer {
            Some(observer)
                if self.detail
                    && matches!(Halt::reason_of(&result), None | Some(Reason::Solved)) =>
            {
                let lists =
                    Lists { open: &|most| open(most), closed: &|most| self.closed.last(most) };
                result.and(go_on(observer.step_ended(&lists)))
            }
            _ => result,
        }
    }

    /// The same for an engine that keeps CLOSED itself, after a step that was not cut short.
    #[inline]
    pub(super) fn step_ended_with(&mut self, lists: &Lists<'_, P::State>) -> Result<(), Halt> {
        match &mut self.observer {
            Some(observer) if self.detail => go_on(observer.step_ended(lists)),
            _ => Ok(()),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let closed = self.closed.bytes();
        self.observer.as_ref().map_or(0, |observer| observer.heap_bytes()).saturating_add(closed)
    }
}
