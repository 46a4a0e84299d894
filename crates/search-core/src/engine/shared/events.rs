//! The engines' side of an [`Observer`]: it passes events on, and keeps the CLOSED that is shown.
//!
//! Nodes are given as closures, so that an event costs almost nothing when there is no observer.

use std::ops::ControlFlow;

use crate::cost::Number;
use crate::error::{Halt, Reason};
use crate::note::Note;
use crate::observer::{Discard, Event, Fate, Lists, Node, Observer, RawNode, ViewOpen};
use crate::outcome::Limit;
use crate::problem::{Problem, Rejected};
use crate::store::ClosedList;

/// A node in a form that can be given to an observer.
pub(crate) trait Shown<P: Problem> {
    fn show(self, observer: &mut dyn Observer<P>, event: Event<'_, P::Action>) -> ControlFlow<()>;
}

impl<P: Problem> Shown<P> for Node<'_, P::State> {
    #[inline(always)]
    fn show(self, observer: &mut dyn Observer<P>, event: Event<'_, P::Action>) -> ControlFlow<()> {
        event.tell(observer, self)
    }
}

impl<P: Problem> Shown<P> for RawNode<'_, '_, P::State, P::Cost> {
    #[inline(always)]
    fn show(self, observer: &mut dyn Observer<P>, event: Event<'_, P::Action>) -> ControlFlow<()> {
        observer.raw_event(&self, event)
    }
}

#[inline(always)]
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

    #[inline(always)]
    pub(crate) fn discarded<'s>(&mut self, node: impl FnOnce() -> Node<'s, P::State>, why: Discard)
    where
        P::State: 's,
    {
        if let Some(observer) = &mut self.observer {
            observer.discarded(&node(), why);
        }
    }

    #[inline(always)]
    pub(crate) fn visited<N: Shown<P>>(&mut self, node: impl FnOnce() -> N) -> Result<(), Halt> {
        let Some(observer) = &mut self.observer else { return Ok(()) };
        if self.detail && !observer.wants_detail() {
            (self.detail, self.keeps_closed, self.closed) = (false, false, ClosedList::new());
        }
        go_on(node().show(*observer, Event::Visited))
    }

    pub(crate) fn reached_goal<'s>(&mut self, node: impl FnOnce() -> Node<'s, P::State>)
    where
        P::State: 's,
    {
        if let Some(observer) = &mut self.observer {
            observer.reached_goal(&node());
        }
    }

    #[inline(always)]
    pub(crate) fn close(&mut self, state: &P::State) {
        if self.keeps_closed {
            self.closed.insert(state, self.problem.heap_bytes(state));
        }
    }

    #[inline(always)]
    pub(crate) fn expanded<N: Shown<P>>(&mut self, node: impl FnOnce() -> N) {
        if let Some(observer) = &mut self.observer {
            _ = node().show(*observer, Event::Expanded);
        }
    }

    #[inline(always)]
    pub(crate) fn child<N: Shown<P>>(
        &mut self,
        node: impl FnOnce() -> N,
        action: &P::Action,
        fate: Fate,
    ) {
        if let Some(observer) = self.observer.as_mut().filter(|_| self.detail) {
            _ = node().show(*observer, Event::Child(action, fate));
        }
    }

    pub(crate) fn noted<'s>(
        &mut self,
        note: impl FnOnce() -> Note<&'s P::State>,
    ) -> Result<(), Halt>
    where
        P::State: 's,
    {
        self.observer.as_mut().map_or(Ok(()), |observer| go_on(observer.noted(&note())))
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
    #[inline(always)]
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
