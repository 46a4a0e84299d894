//! A run that the caller drives, one visit at a time.

use std::fmt;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Deref;

use itertools::Itertools;

use super::bidirectional::Bidirectional;
use super::deepening::Bound;
use super::depth_first::DepthFirst;
use super::local::hill_climbing::HillClimbing;
use super::open_closed::OpenClosed;
use super::pass;
use super::rbfs::Rbfs;
use super::shared::{Paused, Run, Stepwise, prepare_jumps};
use crate::cost::Cost;
use crate::error::{Error, Fault, Halt};
use crate::observer::Node;
use crate::outcome::{Counts, Status};
use crate::problem::{OutcomeOf, Problem};
use crate::queue::Entry;
use crate::settings::{Algorithm, Limits, Settings};

/// A run that waits between its visits. [`Search::steps`](crate::Search::steps) makes one.
///
/// `R` points to the problem. With `&P`, the run borrows it. With `Arc<P>`, `Rc<P>` or `Box<P>`, the
/// run borrows nothing, and a game can keep it from frame to frame. It is `Send` and `Sync` if `R`,
/// the states and the actions are.
///
/// Only the time inside [`Steps::step`] and [`Steps::finish`] counts toward the limit on time.
///
/// ```
/// use std::sync::Arc;
/// use search_core::{Algorithm, Problem, Search, Steps};
///
/// struct Corridor;
/// # impl Problem for Corridor {
/// #     type State = u32;
/// #     type Action = ();
/// #     type Cost = u32;
/// #     fn start(&self) -> u32 { 0 }
/// #     fn is_goal(&self, n: &u32) -> bool { *n == 250 }
/// #     fn successors(&self, n: &u32, mut emit: impl FnMut((), u32, u32)) { emit((), n + 1, 1) }
/// # }
/// struct Monster {
///     thinking: Steps<Arc<Corridor>>,
/// }
///
/// let mut monster = Monster { thinking: Search::new(Algorithm::AStar).steps(Arc::new(Corridor))? };
/// let mut frames = 0;
/// while monster.thinking.status().is_none() {
///     for _ in 0..100 {
///         monster.thinking.step()?;
///     }
///     frames += 1;
/// }
/// assert_eq!(frames, 3);
/// assert_eq!(monster.thinking.finish()?.solution().unwrap().cost(), 250);
/// # Ok::<(), search_core::Error>(())
/// ```
#[must_use = "nothing is visited until `step` or `finish` is called"]
pub struct Steps<R: Deref<Target: Problem + Sized>> {
    problem: R,
    /// It is missing only during a step, and so after a step in which the problem panicked.
    run: Option<Paused<R::Target>>,
    progress: Progress<R::Target>,
}

/// The node that one call of [`Steps::step`] visited.
///
/// ```
/// use search_core::{Algorithm, Search, problem};
///
/// let line = problem(0, |&n| [(n + 1, 10)], |&n| n == 3).with_heuristic(|&n| 10 * (3 - n));
/// let mut steps = Search::new(Algorithm::AStar).steps(&line)?;
/// steps.step()?;
/// let second = steps.step()?.unwrap();
/// assert_eq!((second.state, second.depth, second.g, second.h), (1, 1, 10, 20));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Visit<S, C> {
    /// Its state.
    pub state: S,
    /// The cost of its path from a start. In the backward half of a bidirectional search, the cost
    /// of its path to a goal.
    pub g: C,
    /// The state's heuristic.
    pub h: C,
    /// The number of steps on that path.
    pub depth: u32,
}

type VisitOf<P> = Visit<<P as Problem>::State, <P as Problem>::Cost>;

impl<P: Problem, R: Deref<Target = P>> Steps<R> {
    pub(crate) fn start(
        problem: R,
        settings: Settings,
        limits: &Limits,
        keep_closest: bool,
    ) -> Result<Self, Error> {
        settings.algorithm.check_outcomes(problem.has_outcomes())?;
        let start = starter(settings.algorithm).ok_or_else(|| refusal::<P>(settings.algorithm))?;
        let mut run = Run::new(&*problem, settings, limits, keep_closest, None).with_lists();
        let mut progress = Progress { start, pass: None, end: None };
        if let Err(halt) = Bound::first(&mut run).and_then(|bound| progress.begin(&mut run, bound))
        {
            progress.end = Some(Ok(run.status(Err(halt))?));
        }
        let run = Some(run.pause());
        Ok(Self { problem, run, progress })
    }

    /// Visits the next node, and expands it unless it is a goal or lies at the depth limit. Gives
    /// `None` once the run is over, for whatever reason.
    ///
    /// ```
    /// use search_core::{Algorithm, Search, problem};
    ///
    /// let tree = problem(1, |&n| [(2 * n, 1), (2 * n + 1, 1)], |&n| n == 4);
    /// let mut steps = Search::new(Algorithm::Bfs).steps(&tree)?;
    /// let mut order = Vec::new();
    /// while let Some(visit) = steps.step()? {
    ///     order.push(visit.state);
    /// }
    /// assert_eq!(order, [1, 2, 3, 4]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Search::run`](crate::Search::run). An error ends the run, and each later call repeats it.
    pub fn step(&mut self) -> Result<Option<VisitOf<P>>, Error> {
        let mut run = self.run.take().ok_or_else(panicked)?.resume(&*self.problem);
        let visit = self.progress.visit_next(&mut run);
        self.run = Some(run.pause());
        visit
    }

    /// OPEN, next to pop first, as [`Lists::open`](crate::Lists::open) gives it. The time that this
    /// takes grows with the list.
    ///
    /// ```
    /// use search_core::{Algorithm, Search, problem};
    ///
    /// let tree = problem(1, |&n| [(2 * n, 5), (2 * n + 1, 1)], |_| false);
    /// let mut steps = Search::new(Algorithm::Ucs).steps(&tree)?;
    /// steps.step()?;
    /// let open: Vec<_> = steps.open().iter().map(|node| *node.state).collect();
    /// assert_eq!(open, [3, 2]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn open<'s>(&'s self) -> Vec<Node<'s, P::State>>
    where
        P: 's,
    {
        let pass = self.progress.pass.as_ref();
        pass.map_or_else(Vec::new, |(engine, _)| engine.get().view_open(usize::MAX).0)
    }

    /// CLOSED, oldest first, as [`Lists::closed`](crate::Lists::closed) gives it. An algorithm that
    /// keeps no table of states keeps this list all the same, and it counts toward the memory limit.
    ///
    /// ```
    /// use search_core::{Algorithm, Search, problem};
    ///
    /// let tree = problem(1, |&n| [(2 * n, 5), (2 * n + 1, 1)], |_| false);
    /// let mut steps = Search::new(Algorithm::Ucs).steps(&tree)?;
    /// steps.step()?;
    /// steps.step()?;
    /// assert_eq!(steps.closed(), [&1, &3]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn closed<'s>(&'s self) -> Vec<&'s P::State>
    where
        P: 's,
    {
        match &self.progress.pass {
            Some((Engine::OpenClosed(search), _)) => search.closed(),
            _ => self.run.as_ref().map_or_else(Vec::new, |run| run.events.last(usize::MAX).0),
        }
    }

    /// How the run ended. `None` while there may be more to visit, and after an error.
    ///
    /// ```
    /// use search_core::{Algorithm, Search, Status, problem};
    ///
    /// let line = problem(0, |&n| [(n + 1, 1)], |&n| n == 1);
    /// let mut steps = Search::new(Algorithm::Bfs).steps(&line)?;
    /// steps.step()?;
    /// assert_eq!(steps.status(), None);
    /// steps.step()?;
    /// assert_eq!(steps.status(), Some(Status::Solved));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn status(&self) -> Option<Status> {
        self.progress.end.as_ref()?.as_ref().ok().copied()
    }

    /// The work so far.
    ///
    /// ```
    /// use search_core::{Algorithm, Search, problem};
    ///
    /// let tree = problem(1, |&n| [(2 * n, 1), (2 * n + 1, 1)], |_| false);
    /// let mut steps = Search::new(Algorithm::Bfs).steps(&tree)?;
    /// steps.step()?;
    /// assert_eq!((steps.counts().visited, steps.counts().generated), (1, 2));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn counts(&self) -> Counts {
        self.run.as_ref().map(Paused::<P>::counts).unwrap_or_default()
    }

    /// Makes all the visits that are left, and gives the outcome that
    /// [`Search::run`](crate::Search::run) would. To give up a run, drop it instead.
    ///
    /// ```
    /// use search_core::{Algorithm, Search, problem};
    ///
    /// let doubling = problem(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10);
    /// let search = Search::new(Algorithm::Ucs);
    /// let mut steps = search.steps(&doubling)?;
    /// steps.step()?;
    /// assert_eq!(steps.finish()?, search.run(&doubling)?);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Steps::step`].
    pub fn finish(mut self) -> Result<OutcomeOf<P>, Error> {
        let mut run = self.run.ok_or_else(panicked)?.resume(&*self.problem);
        // Nobody can read the list any more.
        run.events.keep_closed(false);
        loop {
            if let Some(end) = self.progress.end {
                return Ok(run.into_outcome(end?));
            }
            self.progress.advance(&mut run);
        }
    }
}

impl<P: Problem, R: Deref<Target = P>> fmt::Debug for Steps<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (status, counts) = (self.status(), self.counts());
        out.debug_struct("Steps").field("status", &status).field("counts", &counts).finish()
    }
}

fn panicked() -> Error {
    Error::Fault(Fault::new("the problem panicked in an earlier step; start a new run"))
}

/// The loops that can pause. They are the ones that define the algorithms.
enum Engine<P: Problem> {
    OpenClosed(Box<OpenClosed<P>>),
    DepthFirst(DepthFirst<P>),
    Rbfs(Rbfs<P>),
    HillClimbing(Box<HillClimbing<P>>),
    Bidirectional(Box<Bidirectional<P>>),
}

impl<P: Problem> Engine<P> {
    fn get(&self) -> &dyn Stepwise<P> {
        match self {
            Self::OpenClosed(search) => &**search,
            Self::DepthFirst(search) => search,
            Self::Rbfs(search) => search,
            Self::HillClimbing(search) => &**search,
            Self::Bidirectional(search) => &**search,
        }
    }

    fn get_mut(&mut self) -> &mut dyn Stepwise<P> {
        match self {
            Self::OpenClosed(search) => &mut **search,
            Self::DepthFirst(search) => search,
            Self::Rbfs(search) => search,
            Self::HillClimbing(search) => &mut **search,
            Self::Bidirectional(search) => &mut **search,
        }
    }
}

/// Puts the starts on OPEN for one pass.
type Starter<P> = fn(&mut Run<'_, P>, Bound<<P as Problem>::Cost>) -> Result<Engine<P>, Halt>;

/// `None` for an algorithm that cannot be taken step by step.
fn starter<P: Problem>(algorithm: Algorithm) -> Option<Starter<P>> {
    Some(match algorithm {
        Algorithm::Dfs
        | Algorithm::Bfs
        | Algorithm::Dls
        | Algorithm::Iddfs
        | Algorithm::Ucs
        | Algorithm::Greedy
        | Algorithm::AStar
        | Algorithm::IdaStar
        | Algorithm::BranchAndBound
        | Algorithm::Beam => |run, bound| {
            Ok(if pass::keeps_only_the_path(&run.settings) {
                Engine::DepthFirst(DepthFirst::start(run, bound.depth, bound.f)?)
            } else {
                Engine::OpenClosed(Box::new(OpenClosed::start(run, bound.depth)?))
            })
        },
        Algorithm::Jps => |run, _| {
            prepare_jumps(run.problem, &run.checker.deadline)?;
            Ok(Engine::OpenClosed(Box::new(OpenClosed::start(run, None)?)))
        },
        Algorithm::Rbfs => |run, _| Rbfs::start(run).map(Engine::Rbfs),
        Algorithm::HillClimbing => {
            |run, _| Ok(Engine::HillClimbing(Box::new(HillClimbing::start(run)?)))
        }
        Algorithm::Bidirectional => {
            |run, _| Ok(Engine::Bidirectional(Box::new(Bidirectional::start(run)?)))
        }
        _ => return None,
    })
}

fn refusal<P: Problem>(algorithm: Algorithm) -> Error {
    let others = Algorithm::ALL.iter().filter(|&&other| starter::<P>(other).is_some()).join(", ");
    let message = format!("{algorithm} cannot be run step by step; use one of: {others}");
    Error::settings("algorithm", message)
}

/// How far a run has come.
struct Progress<P: Problem> {
    start: Starter<P>,
    /// The pass that is under way, or else the last one. Only iddfs and idastar make several. It is
    /// missing only if the run ended as a pass began.
    pass: Option<(Engine<P>, Bound<P::Cost>)>,
    end: Option<Result<Status, Error>>,
}

impl<P: Problem> Progress<P> {
    fn begin(&mut self, run: &mut Run<'_, P>, bound: Bound<P::Cost>) -> Result<(), Halt> {
        self.pass = None;
        self.pass = Some(((self.start)(run, bound)?, bound));
        Ok(())
    }

    fn visit_next(&mut self, run: &mut Run<'_, P>) -> Result<Option<VisitOf<P>>, Error> {
        let visits = run.visited;
        while self.end.is_none() && run.visited == visits {
            self.advance(run);
        }
        if let Some(Err(error)) = &self.end {
            return Err(error.clone());
        }
        let pass = self.pass.as_ref().filter(|_| run.visited > visits);
        let visited = pass.and_then(|(engine, _)| engine.get().visited());
        Ok(visited.map(|(state, Entry { g, h, depth, .. })| Visit {
            state: state.clone(),
            g,
            h,
            depth,
        }))
    }

    /// Takes one step of the engine. If that ends its pass, begins the next pass or ends the run.
    fn advance(&mut self, run: &mut Run<'_, P>) {
        let Some((engine, bound)) = &mut self.pass else { return };
        let end = match engine.get_mut().step(run) {
            Ok(Continue(())) => return,
            Ok(Break(status)) => Ok(status),
            Err(halt) => Err(halt),
        };
        let mut end = engine.get().finish(run, end);
        let lowest_over = match engine {
            Engine::DepthFirst(search) => search.lowest_over,
            _ => Cost::INFINITY,
        };
        if let Ok(status) = end
            && let Some(next) = bound.next(run, (status, lowest_over))
        {
            let Err(halt) = self.begin(run, next) else { return };
            end = Err(halt);
        }
        self.end = Some(run.status(end));
    }
}
