//! What every engine keeps during a run: the counts, the limits, the solutions and the observer.

use std::mem::needs_drop;

use super::watcher::Watcher;
use crate::algorithm::Algorithm;
use crate::checked;
use crate::conventions::Solutions;
use crate::cost::Cost;
use crate::error::{Error, Halt};
use crate::limits::{Deadline, Limits, Meter};
use crate::number::Number;
use crate::observer::{Fate, Node};
use crate::outcome::{Counts, Limit, Outcome, Status};
use crate::problem::{OutcomeOf, Problem, SolutionOf};
use crate::queue::Entry;
use crate::settings::Settings;

/// Fewer children than this are not worth weighing against the limit on memory.
const MANY_SIBLINGS: usize = 32;

pub(super) struct Run<'a, P: Problem> {
    pub(super) problem: &'a P,
    pub(super) settings: &'a Settings,
    pub(super) limits: &'a Limits,
    pub(super) deadline: &'a Deadline,
    pub(super) watcher: Option<Watcher<'a, P>>,
    /// Whether anything reads the heuristic.
    pub(super) needs_h: bool,
    meter: Meter<'a>,

    pub(super) visited: u64,
    /// Nodes that were popped but not visited.
    pub(super) discarded: u64,
    pub(super) expanded: u64,
    pub(super) generated: u64,
    pub(super) max_open: usize,
    pub(super) bounds: Vec<Number>,
    solutions: Vec<SolutionOf<P>>,
    solution_bytes: usize,

    pub(super) keep_closest: bool,
    lowest_h: Option<P::Cost>,
    has_heuristic: bool,
    /// The path to the node for which [`Run::is_closest`] last held. Each engine fills it in as it ends.
    pub(super) closest: Option<SolutionOf<P>>,
}

impl<'a, P: Problem> Run<'a, P> {
    pub(super) fn new(
        problem: &'a P,
        settings: &'a Settings,
        limits: &'a Limits,
        deadline: &'a Deadline,
        keep_closest: bool,
        watcher: Option<Watcher<'a, P>>,
    ) -> Self {
        Self {
            problem,
            settings,
            limits,
            deadline,
            needs_h: settings.needs_h() || keep_closest || watcher.is_some(),
            watcher,
            meter: Meter::new(limits, deadline),
            visited: 0,
            discarded: 0,
            expanded: 0,
            generated: 0,
            max_open: 0,
            bounds: Vec::new(),
            solutions: Vec::new(),
            solution_bytes: 0,
            keep_closest,
            lowest_h: None,
            has_heuristic: false,
            closest: None,
        }
    }

    /// The entry of a node with no parent.
    pub(super) fn root(&self, state: &P::State) -> Result<Entry<P::Cost>, Halt> {
        Ok(Entry::root(if self.needs_h {
            checked::heuristic(self.problem, self.deadline, state)?
        } else {
            Cost::ZERO
        }))
    }

    /// The heuristic of a child, or zero if nothing reads it.
    #[inline(always)]
    pub(super) fn child_h(
        &self,
        parent: (&P::State, P::Cost),
        action: &P::Action,
        child: &P::State,
    ) -> Result<P::Cost, Halt> {
        if self.needs_h {
            checked::heuristic_after(self.problem, self.deadline, parent, action, child)
        } else {
            Ok(Cost::ZERO)
        }
    }

    #[inline(always)]
    pub(super) fn is_goal(&self, state: &P::State) -> Result<bool, Halt> {
        Ok(self.problem.try_is_goal(state, self.deadline)?)
    }

    /// Counts a visit, unless a limit forbids it. `bytes` gives the memory that the engine holds.
    #[inline(always)]
    pub(super) fn count_visit(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Halt> {
        if self.meter.is_due(self.visited) {
            self.check_limits(bytes())?;
        }
        self.visited += 1;
        Ok(())
    }

    #[cold]
    fn check_limits(&mut self, engine_bytes: usize) -> Result<(), Halt> {
        let watcher_bytes = self.watcher.as_ref().map_or(0, Watcher::bytes);
        let parts = [engine_bytes, watcher_bytes, self.solution_bytes, size_of_val(&*self.bounds)];
        self.meter.check(self.visited, parts.into_iter().fold(0, usize::saturating_add))
    }

    /// Whether there is memory for `child` beside the `siblings` that are held already. One node may have
    /// children enough to fill it, so those that do not fit are dropped, and [`Run::end_listing`] is told.
    #[inline(always)]
    pub(super) fn has_room_for(&self, child: &P::State, siblings: usize) -> bool {
        // It would take many millions of packed states, and their loops have no time to spare.
        let is_packed = !needs_drop::<P::State>() && size_of::<P::State>() <= 16;
        is_packed || siblings < MANY_SIBLINGS || {
            // A child is held twice for a moment: in a list, and as a node.
            let each = 2 * size_of::<(P::State, P::Action, Entry<P::Cost>)>();
            self.meter.has_room_for(
                siblings.saturating_mul(self.problem.heap_bytes(child).saturating_add(each)),
            )
        }
    }

    /// Follows the listing of a node's children, of which `held` were kept.
    #[inline(always)]
    pub(super) fn end_listing(&mut self, held: usize, all_had_room: bool) -> Result<(), Halt> {
        if held >= MANY_SIBLINGS {
            self.meter.hurry();
        }
        if all_had_room { Ok(()) } else { Err(Halt::stopped(Limit::Memory)) }
    }

    /// Whether a node just visited has a lower h than all before it, in a run that wants to know.
    #[inline(always)]
    pub(super) fn is_closest(&mut self, h: P::Cost) -> bool {
        if !self.keep_closest {
            return false;
        }
        self.has_heuristic |= h > Cost::ZERO;
        let is_lower = self.lowest_h.is_none_or(|lowest| h < lowest);
        if is_lower {
            self.lowest_h = Some(h);
        }
        is_lower
    }

    /// Whether the outcome would show a closest path if the run ended now.
    pub(super) fn shows_closest(&self) -> bool {
        self.has_heuristic && self.solutions.is_empty()
    }

    /// Records a solution, and halts if enough are in.
    #[cold]
    pub(super) fn found(&mut self, solution: SolutionOf<P>) -> Result<(), Halt> {
        if self.settings.algorithm == Algorithm::BranchAndBound {
            self.solutions = vec![solution];
            return Ok(());
        }
        let owned: usize = solution.states.iter().map(|state| self.problem.heap_bytes(state)).sum();
        self.solution_bytes += size_of_val(&solution)
            + solution.states.capacity() * size_of::<P::State>()
            + solution.actions.capacity() * size_of::<P::Action>()
            + owned;
        self.solutions.push(solution);
        if self.settings.solutions == Solutions::First(self.solutions.len() as u64) {
            Err(Halt::solved())
        } else {
            Ok(())
        }
    }

    /// Whether an observer wants to be told of each child.
    pub(super) fn wants_detail(&self) -> bool {
        self.watcher.as_ref().is_some_and(Watcher::wants_detail)
    }

    pub(super) fn show_child(&mut self, child: Node<'_, P::State>, action: &P::Action, fate: Fate) {
        if let Some(watcher) = &mut self.watcher {
            watcher.child(child, action, fate);
        }
    }

    pub(super) fn has_solution(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// `end` is the status of an engine that ran out of nodes, or why it halted.
    pub(super) fn finish(self, end: Result<Status, Halt>) -> Result<OutcomeOf<P>, Error> {
        let status = match end {
            Ok(_) if self.has_solution() => Status::Solved,
            Ok(status) => status,
            Err(halt) => halt.limit()?.map_or(Status::Solved, Status::Stopped),
        };
        let has_one_open = !matches!(
            self.settings.algorithm,
            Algorithm::Iddfs | Algorithm::IdaStar | Algorithm::Rbfs | Algorithm::HillClimbing
        );
        let counts = Counts {
            popped: self.visited + self.discarded,
            visited: self.visited,
            expanded: self.expanded,
            generated: self.generated,
            max_open: has_one_open.then_some(self.max_open as u64),
        };
        let closest = if self.shows_closest() { self.closest } else { None };
        Ok(Outcome { status, counts, solutions: self.solutions, closest, bounds: self.bounds })
    }
}
