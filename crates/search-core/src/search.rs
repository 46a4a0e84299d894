//! The builder through which every search is set up and run.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::cost::{Decimal, Number};
use crate::engine::steps::Steps;
use crate::engine::{self, Run};
use crate::error::Error;
use crate::objective::Objective;
use crate::observer::Observer;
use crate::problem::{Game, GameObserver, GameOutcomeOf, OutcomeOf, Problem};
use crate::settings::{
    Algorithm, BeamCut, Children, Conventions, GoalTest, Limits, OnCheaper, PruneChild, PrunePop,
    Settings, Solutions, Tie, number_pair, numbers, with_conventions,
};
use crate::settings::{Childless, Choose, Combine, Schedule, Starts, Trials, Untried, labels};
use crate::store::Scratch;

/// An algorithm with its conventions and limits. One search serves many problems, from many threads.
///
/// ```
/// use search_core::{Algorithm, Search, Status, Tie, problem};
///
/// let doubling = problem(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10);
/// let search = Search::new(Algorithm::Ucs).ties([Tie::Lifo]).max_visits(1_000);
/// let outcome = search.run(&doubling)?;
/// assert_eq!(outcome.status(), Status::Solved);
/// assert_eq!(outcome.solution().unwrap().states(), [1, 2, 4, 5, 10]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    algorithm: Algorithm,
    preset: Conventions,
    own: Conventions,
    limits: Limits,
    keep_closest: bool,
}

/// Declares a setter for each entry of the table of conventions.
macro_rules! setters {
    (one $key:ident, $type:ty) => { setters!(one $key, $type, $type, std::convert::identity); };
    (one $key:ident, $type:ty, $argument:ty, $convert:path) => {
        #[doc = concat!("Sets [`Conventions::", stringify!($key), "`].")]
        pub fn $key(mut self, $key: $argument) -> Self {
            self.own.$key = Some($convert($key));
            self
        }
    };
    ($(
        $(#[$doc:meta])+
        $key:ident: $type:ty $(= $default:expr)?, $set_by:ident, $value_name:literal
        $(, in $range:expr)? $(, from $argument:ty => $convert:path)?;
    )*) => { $(setters!(one $key, $type $(, $argument, $convert)?);)* };
}

impl Search {
    /// The algorithm with its default conventions and no limits.
    pub fn new(algorithm: Algorithm) -> Self {
        let (preset, own) = Default::default();
        Self { algorithm, preset, own, limits: Limits::default(), keep_closest: false }
    }

    with_conventions!(setters);

    /// Sets every key that `conventions` has a value for.
    pub fn conventions(mut self, conventions: Conventions) -> Self {
        self.own = conventions.or(self.own);
        self
    }

    /// Takes a book's conventions in place of the defaults. The search's own keys override them, and
    /// those that do not apply are left out rather than refused.
    pub fn preset(mut self, preset: Conventions) -> Self {
        self.preset = preset;
        self
    }

    /// Sets all the limits at once.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Sets [`Limits::max_visits`].
    pub fn max_visits(mut self, visits: u64) -> Self {
        self.limits.max_visits = Some(visits);
        self
    }

    /// Sets [`Limits::max_time`].
    pub fn max_time(mut self, time: Duration) -> Self {
        self.limits.max_time = Some(time);
        self
    }

    /// Sets [`Limits::max_memory`].
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.limits.max_memory = Some(bytes);
        self
    }

    /// Sets [`Limits::cancel`].
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Self {
        self.limits.cancel = Some(flag);
        self
    }

    /// Asks for [`Outcome::closest`](crate::Outcome::closest). An uninformed algorithm must then
    /// compute the heuristic of each state that it visits.
    pub fn keep_closest(mut self, keep: bool) -> Self {
        self.keep_closest = keep;
        self
    }

    /// The algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The value of each key that the algorithm takes; `weight` and `solutions` only if they are not 1.
    /// Given to [`Search::conventions`], they make the same search.
    ///
    /// # Errors
    /// [`Error::Settings`], if a key would be ignored or the keys contradict each other.
    pub fn in_force(&self) -> Result<Conventions, Error> {
        Ok(self.settings()?.in_force())
    }

    /// The guarantees that these settings lose, each with a way to keep it. They still run as asked.
    pub fn warnings(&self) -> Vec<String> {
        self.settings().map(|settings| settings.warnings()).unwrap_or_default()
    }

    /// Searches `problem`.
    ///
    /// # Errors
    /// Settings that make no sense, a cost or heuristic that is negative or too large, or the
    /// problem's own fault. To reach a limit, or to find no solution, is no error. IDA* on several
    /// threads needs [`Search::run_parallel`].
    pub fn run<P: Problem>(&self, problem: &P) -> Result<OutcomeOf<P>, Error> {
        engine::solve(self.start_unshared(problem)?, None)
    }

    /// [`Search::run`] for a problem that threads can share, which IDA* needs for [`Search::threads`].
    /// Its whole outcome, with the path and the counts, is the same on any number of threads.
    ///
    /// ```
    /// use search_core::{Algorithm, Search, problem};
    ///
    /// let doubling = problem(1_u32, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 1000);
    /// let search = Search::new(Algorithm::IdaStar);
    /// assert_eq!(search.clone().threads(4).run_parallel(&doubling)?, search.run(&doubling)?);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Search::run`].
    pub fn run_parallel<P: Problem + Sync>(&self, problem: &P) -> Result<OutcomeOf<P>, Error> {
        engine::solve_in_parallel(self.start(problem, None)?)
    }

    /// [`Search::run`] with buffers that are kept between runs, which speeds up many short queries
    /// on one large indexed space.
    ///
    /// # Errors
    /// As [`Search::run`].
    pub fn run_with<P: Problem>(
        &self,
        problem: &P,
        scratch: &mut Scratch,
    ) -> Result<OutcomeOf<P>, Error> {
        engine::solve(self.start_unshared(problem)?, Some(scratch))
    }

    /// [`Search::run`], telling `observer` of each step. The steps are all made on the calling thread.
    ///
    /// # Errors
    /// As [`Search::run`], or [`Algorithm::Auto`], which has no steps to show.
    pub fn run_observed<P: Problem>(
        &self,
        problem: &P,
        observer: &mut dyn Observer<P>,
    ) -> Result<OutcomeOf<P>, Error> {
        engine::solve(self.start(problem, Some(observer))?, None)
    }

    /// Puts the starts on OPEN, and leaves it to the caller to make each visit. `problem` is a `&P`,
    /// or an `Arc<P>`, `Rc<P>` or `Box<P>` for a run that must borrow nothing.
    ///
    /// ```
    /// use search_core::{Algorithm, Search, problem};
    ///
    /// let doubling = problem(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10);
    /// let mut steps = Search::new(Algorithm::Ucs).steps(&doubling)?;
    /// while let Some(visit) = steps.step()? {
    ///     println!("{} costs {}; {} nodes wait", visit.state, visit.g, steps.open().len());
    /// }
    /// assert_eq!(steps.finish()?.solution().unwrap().states(), [1, 2, 4, 5, 10]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Search::run`], or an algorithm that cannot pause. That error lists the ones that can.
    pub fn steps<P: Problem, R: Deref<Target = P>>(&self, problem: R) -> Result<Steps<R>, Error> {
        Steps::start(problem, self.settings()?, &self.limits, self.keep_closest)
    }

    /// Finds the value of `game` and a line of best play, by an algorithm for games.
    ///
    /// # Errors
    /// Settings that make no sense, a game or a value that the algorithm cannot take, or the game's own fault.
    pub fn play<G: Game>(&self, game: &G) -> Result<GameOutcomeOf<G>, Error> {
        engine::play(game, &self.settings_for(true)?, &self.limits, None)
    }

    /// [`Search::play`], telling `observer` of each step.
    ///
    /// # Errors
    /// As [`Search::play`].
    pub fn play_observed<G: Game>(
        &self,
        game: &G,
        observer: &mut dyn GameObserver<G>,
    ) -> Result<GameOutcomeOf<G>, Error> {
        engine::play(game, &self.settings_for(true)?, &self.limits, Some(observer))
    }

    fn start<'a, P: Problem>(
        &self,
        problem: &'a P,
        observer: Option<&'a mut dyn Observer<P>>,
    ) -> Result<Run<'a, P>, Error> {
        if observer.is_some() && !self.algorithm.info().has_steps {
            return Err(self.algorithm.cannot_be_watched());
        }
        let settings = self.settings_for(false)?;
        self.algorithm.check_outcomes(problem.has_outcomes())?;
        Ok(Run::new(problem, settings, &self.limits, self.keep_closest, observer))
    }

    /// Starts a run on a problem that may not be shared between threads.
    fn start_unshared<'a, P: Problem>(&self, problem: &'a P) -> Result<Run<'a, P>, Error> {
        let run = self.start(problem, None)?;
        if run.settings.shares_the_problem() {
            let message = "idastar on several threads needs a problem that they can share; \
                           call `run_parallel`, or remove `threads`";
            return Err(Error::settings("threads", message));
        }
        Ok(run)
    }

    fn settings(&self) -> Result<Settings, Error> {
        match self.limits.max_visits {
            Some(_) if !self.algorithm.takes("max_visits") => {
                Err(self.algorithm.does_not_take("max_visits"))
            }
            Some(0) => Err(Error::settings("max_visits", "max_visits must be at least 1")),
            _ => Settings::resolve(self.algorithm, &self.preset, &self.own),
        }
    }

    fn settings_for(&self, game: bool) -> Result<Settings, Error> {
        if self.algorithm.is_for_games() != game {
            return Err(self.algorithm.wrong_kind());
        }
        self.settings()
    }
}
