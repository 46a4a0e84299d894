//! What every engine keeps during a run: the counts, the limits, the solutions and the observer.

use std::mem::needs_drop;

use super::events::Events;
use super::jumps::in_single_steps;
use crate::cost::{Cost, Number};
use crate::error::{Error, Halt};
use crate::findings::Findings;
use crate::observer::Observer;
use crate::outcome::{Counts, Limit, Outcome, Status};
use crate::problem::{Checked, OutcomeOf, Problem, SolutionOf};
use crate::queue::Entry;
use crate::settings::{Algorithm, Deadline, LimitChecker, Limits, Settings, Solutions, Stopwatch};
use crate::store::{ClosedList, NodeId, Tree};

/// Fewer children than this are not worth weighing against the limit on memory.
const MANY_SIBLINGS: usize = 32;

/// A run that is under way.
pub(crate) type Run<'a, P> = RunWith<P, &'a P, Events<'a, P>>;

/// A run between two steps. It borrows nothing, and keeps only CLOSED of its events.
pub(crate) type Paused<P> = RunWith<P, (), ClosedList<<P as Problem>::State>>;

pub(crate) struct RunWith<P: Problem, Borrowed, E> {
    pub(crate) problem: Borrowed,
    pub(crate) settings: Settings,
    pub(crate) events: E,
    /// Whether anything reads the heuristic.
    needs_h: bool,
    pub(crate) checker: LimitChecker,
    /// When the run last went on, if it can pause and has a limit on time.
    resumed: Option<Stopwatch>,

    pub(crate) visited: u64,
    /// Nodes that were popped but not visited.
    pub(crate) discarded: u64,
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    pub(crate) max_open: usize,
    /// The highest id among the starts.
    pub(super) last_root: NodeId,
    pub(crate) bounds: Vec<Number>,
    pub(crate) solutions: Vec<SolutionOf<P>>,
    solution_bytes: usize,
    pub(crate) findings: Findings<P::State, P::Action>,

    pub(crate) keep_closest: bool,
    pub(crate) lowest_h: Option<P::Cost>,
    pub(crate) has_heuristic: bool,
    /// The path to the node for which [`Run::is_closest`] last held. Each engine fills it in as it ends.
    pub(crate) closest: Option<SolutionOf<P>>,
}

impl<P: Problem, Borrowed, E> RunWith<P, Borrowed, E> {
    pub(crate) fn counts(&self) -> Counts {
        Counts {
            popped: self.visited + self.discarded,
            visited: self.visited,
            expanded: self.expanded,
            generated: self.generated,
            max_open: self.settings.algorithm.info().counts_open.then_some(self.max_open as u64),
        }
    }

    /// Counts work that was done elsewhere.
    pub(crate) fn add_counts(&mut self, counts: Counts) {
        self.visited += counts.visited;
        self.discarded += counts.popped - counts.visited;
        self.expanded += counts.expanded;
        self.generated += counts.generated;
    }

    fn with_parts<B, F>(self, problem: B, events: impl FnOnce(E) -> F) -> RunWith<P, B, F> {
        RunWith {
            problem,
            events: events(self.events),
            settings: self.settings,
            needs_h: self.needs_h,
            checker: self.checker,
            resumed: self.resumed,
            visited: self.visited,
            discarded: self.discarded,
            expanded: self.expanded,
            generated: self.generated,
            max_open: self.max_open,
            last_root: self.last_root,
            bounds: self.bounds,
            solutions: self.solutions,
            solution_bytes: self.solution_bytes,
            findings: self.findings,
            keep_closest: self.keep_closest,
            lowest_h: self.lowest_h,
            has_heuristic: self.has_heuristic,
            closest: self.closest,
        }
    }
}

impl<P: Problem> Paused<P> {
    /// Starts the clock again, on the time that is left.
    pub(crate) fn resume(mut self, problem: &P) -> Run<'_, P> {
        if self.checker.limits.max_time.is_some() {
            self.checker.deadline = Deadline::start(&self.checker.limits);
            self.resumed = Some(Stopwatch::start());
        }
        self.with_parts(problem, |closed| Events::resume(problem, closed))
    }
}

impl<'a, P: Problem> Run<'a, P> {
    pub(crate) fn new(
        problem: &'a P,
        settings: Settings,
        limits: &Limits,
        keep_closest: bool,
        observer: Option<&'a mut dyn Observer<P>>,
    ) -> Self {
        Self {
            problem,
            needs_h: settings.needs_h() || keep_closest || observer.is_some(),
            settings,
            events: Events::new(problem, observer),
            checker: LimitChecker::new(limits, Deadline::start(limits)),
            resumed: None,
            visited: 0,
            discarded: 0,
            expanded: 0,
            generated: 0,
            max_open: 0,
            last_root: 0,
            bounds: Vec::new(),
            solutions: Vec::new(),
            solution_bytes: 0,
            findings: Findings::default(),
            keep_closest,
            lowest_h: None,
            has_heuristic: false,
            closest: None,
        }
    }

    /// Keeps all that a reader of OPEN and CLOSED needs, even with no observer.
    pub(crate) fn with_lists(mut self) -> Self {
        self.needs_h = true;
        self.events.keep_closed(true);
        self
    }

    /// Takes the time since the run was resumed from the time that is left.
    pub(crate) fn pause(mut self) -> Paused<P> {
        if let (Some(left), Some(resumed)) = (&mut self.checker.limits.max_time, self.resumed) {
            *left = left.saturating_sub(resumed.elapsed());
        }
        self.with_parts((), Events::into_closed)
    }

    #[inline(always)]
    pub(crate) fn checked(&self) -> Checked<'_, P> {
        Checked { problem: self.problem, deadline: &self.checker.deadline, needs_h: self.needs_h }
    }

    /// Counts a visit, unless a limit forbids it. `bytes` gives the memory that the engine holds.
    #[inline(always)]
    pub(crate) fn count_visit(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Halt> {
        if self.checker.is_due(self.visited) {
            self.check_limits(bytes())?;
        }
        self.visited += 1;
        Ok(())
    }

    #[cold]
    fn check_limits(&mut self, engine_bytes: usize) -> Result<(), Halt> {
        let parts =
            [engine_bytes, self.events.bytes(), self.solution_bytes, size_of_val(&*self.bounds)];
        self.checker.check(self.visited, parts.into_iter().fold(0, usize::saturating_add))
    }

    /// Whether there is memory for `child` beside the `siblings` that are held already. One node may have
    /// children enough to fill it, so those that do not fit are dropped, and [`Run::end_listing`] is told.
    #[inline(always)]
    pub(crate) fn has_room_for(&self, child: &P::State, siblings: usize) -> bool {
        // It would take many millions of packed states, and their loops have no time to spare.
        let is_packed = !needs_drop::<P::State>() && size_of::<P::State>() <= 16;
        is_packed || siblings < MANY_SIBLINGS || {
            // A child is held twice for a moment: in a list, and as a node.
            let each = 2 * size_of::<(P::State, P::Action, Entry<P::Cost>)>();
            self.checker.has_room_for(
                siblings.saturating_mul(self.problem.heap_bytes(child).saturating_add(each)),
            )
        }
    }

    /// Follows the listing of a node's children, of which `held` were kept.
    #[inline(always)]
    pub(crate) fn end_listing(&mut self, held: usize, all_had_room: bool) -> Result<(), Halt> {
        if held >= MANY_SIBLINGS {
            self.checker.check_at_next_visit();
        }
        if all_had_room { Ok(()) } else { Err(Halt::stopped(Limit::Memory)) }
    }

    /// Whether a node just visited has a lower h than all before it, in a run that wants to know.
    #[inline(always)]
    pub(crate) fn is_closest(&mut self, h: P::Cost) -> bool {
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

    /// Keeps the path to the node for which [`Run::is_closest`] last held.
    #[inline(always)]
    pub(crate) fn set_closest(&mut self, tree: &Tree<P>, node: Option<Entry<P::Cost>>) {
        if let Some(node) = node.filter(|_| self.shows_closest()) {
            self.closest = Some(self.in_full(tree.path(node.id, node.g)));
        }
    }

    /// The path with every step, if the search has jumped over some.
    fn in_full(&self, path: SolutionOf<P>) -> SolutionOf<P> {
        let has_jumps = self.settings.algorithm.info().needs_jumps;
        if has_jumps { in_single_steps(self.problem, &path) } else { path }
    }

    /// Whether the outcome would show a closest path if the run ended now.
    fn shows_closest(&self) -> bool {
        self.has_heuristic && self.solutions.is_empty()
    }

    /// Records a solution. Branch and bound keeps only its newest, which is its best.
    #[cold]
    pub(crate) fn add_solution(&mut self, solution: SolutionOf<P>) {
        if self.settings.algorithm == Algorithm::BranchAndBound {
            (self.solutions, self.solution_bytes) = (Vec::new(), 0);
        }
        let solution = self.in_full(solution);
        let owned: usize = solution.states.iter().map(|state| self.problem.heap_bytes(state)).sum();
        self.solution_bytes += size_of_val(&solution)
            + solution.states.capacity() * size_of::<P::State>()
            + solution.actions.capacity() * size_of::<P::Action>()
            + owned;
        self.solutions.push(solution);
    }

    #[inline(always)]
    pub(crate) fn has_enough_solutions(&self) -> bool {
        !self.solutions.is_empty()
            && self.settings.solutions == Solutions::First(self.solutions.len() as u64)
            && self.settings.algorithm != Algorithm::BranchAndBound
    }

    /// Records a solution, and halts if there are then enough.
    #[cold]
    pub(crate) fn found(&mut self, solution: SolutionOf<P>) -> Result<(), Halt> {
        self.add_solution(solution);
        if self.has_enough_solutions() { Err(Halt::solved()) } else { Ok(()) }
    }

    pub(crate) fn has_solution(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// `end` is the status of an engine that ran out of nodes, or why it halted.
    pub(crate) fn status(&self, end: Result<Status, Halt>) -> Result<Status, Error> {
        Ok(match end {
            Ok(_) if self.has_solution() => Status::Solved,
            Ok(status) => status,
            Err(halt) => halt.limit()?.map_or(Status::Solved, Status::Stopped),
        })
    }

    /// The outcome, for an `end` as [`Run::status`] takes it.
    pub(crate) fn finish(self, end: Result<Status, Halt>) -> Result<OutcomeOf<P>, Error> {
        let status = self.status(end)?;
        Ok(self.into_outcome(status))
    }

    pub(crate) fn into_outcome(self, status: Status) -> OutcomeOf<P> {
        let counts = self.counts();
        let closest = if self.shows_closest() { self.closest } else { None };
        Outcome {
            status,
            counts,
            solutions: self.solutions,
            closest,
            bounds: self.bounds,
            findings: self.findings,
            method: None,
        }
    }
}
