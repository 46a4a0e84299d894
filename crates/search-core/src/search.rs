//! The builder through which every search is set up and run.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::algorithm::Algorithm;
use crate::conventions::{
    BeamCut, Children, Conventions, GoalTest, OnCheaper, PruneChild, PrunePop, Solutions, Tie,
};
use crate::decimal::Decimal;
use crate::engine;
use crate::error::Error;
use crate::game::{Game, GameObserver, GameOutcomeOf};
use crate::limits::Limits;
use crate::observer::Observer;
use crate::problem::{OutcomeOf, Problem};
use crate::settings::{Settings, not_taken};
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

macro_rules! setters {
    ($($key:ident: $type:ty,)*) => {$(
        #[doc = concat!("Sets [`Conventions::", stringify!($key), "`].")]
        pub fn $key(mut self, $key: $type) -> Self {
            self.own.$key = Some($key);
            self
        }
    )*};
}

impl Search {
    /// The algorithm with its default conventions and no limits.
    pub fn new(algorithm: Algorithm) -> Self {
        let (preset, own) = Default::default();
        Self { algorithm, preset, own, limits: Limits::default(), keep_closest: false }
    }

    setters! {
        goal_test: GoalTest,
        prune_child: PruneChild,
        prune_pop: PrunePop,
        on_cheaper: OnCheaper,
        children: Children,
        close_goal: bool,
        first_limit: u32,
        beam_cut: BeamCut,
        prune_equal: bool,
        depth_limit: u32,
        beam_width: u32,
    }

    /// Sets [`Conventions::ties`].
    pub fn ties(mut self, ties: impl IntoIterator<Item = Tie>) -> Self {
        self.own.ties = Some(ties.into_iter().collect());
        self
    }

    /// Sets [`Conventions::weight`], as in `weight(2)` or `weight("1.5".parse::<Decimal>()?)`.
    pub fn weight(mut self, weight: impl Into<Decimal>) -> Self {
        self.own.weight = Some(weight.into());
        self
    }

    /// Goes on after a goal. A default of [`PruneChild::Seen`] then becomes [`PruneChild::Path`], so
    /// that every path that repeats no state is listed. Goals behind goals are not found, and iddfs
    /// and idastar give only the solutions of their last iteration.
    pub fn solutions(mut self, solutions: Solutions) -> Self {
        self.own.solutions = Some(solutions);
        self
    }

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
    /// work out the heuristic of each state that it visits.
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

    /// The guarantees that these settings forfeit, each with its cure. They still run as asked.
    pub fn warnings(&self) -> Vec<String> {
        self.settings().map(|settings| settings.warnings()).unwrap_or_default()
    }

    /// Searches `problem`.
    ///
    /// # Errors
    /// Settings that make no sense, a cost or heuristic that is negative or too large, or the
    /// problem's own fault. To reach a limit, or to find no solution, is no error.
    pub fn run<P: Problem>(&self, problem: &P) -> Result<OutcomeOf<P>, Error> {
        engine::solve(
            problem,
            &self.settings_for(false)?,
            &self.limits,
            self.keep_closest,
            None,
            None,
        )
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
        engine::solve(
            problem,
            &self.settings_for(false)?,
            &self.limits,
            self.keep_closest,
            Some(scratch),
            None,
        )
    }

    /// [`Search::run`], telling `observer` of each step.
    ///
    /// # Errors
    /// As [`Search::run`].
    pub fn run_observed<P: Problem>(
        &self,
        problem: &P,
        observer: &mut dyn Observer<P>,
    ) -> Result<OutcomeOf<P>, Error> {
        engine::solve(
            problem,
            &self.settings_for(false)?,
            &self.limits,
            self.keep_closest,
            None,
            Some(observer),
        )
    }

    /// Finds the value of `game` and a line of best play, by minimax or alphabeta.
    ///
    /// # Errors
    /// Settings that make no sense, a value that is NaN, or the game's own fault.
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

    fn settings(&self) -> Result<Settings, Error> {
        match self.limits.max_visits {
            Some(_) if !self.algorithm.takes("max_visits") => {
                Err(not_taken(self.algorithm, "max_visits"))
            }
            Some(0) => Err(Error::settings("max_visits", "max_visits must be at least 1")),
            _ => Settings::resolve(self.algorithm, &self.preset, &self.own),
        }
    }

    fn settings_for(&self, game: bool) -> Result<Settings, Error> {
        let algorithm = self.algorithm;
        let mismatch = match (algorithm.is_for_games(), game) {
            (true, false) => {
                "is for games, and this is a search for a path; use astar or bfs, for instance"
            }
            (false, true) => "searches for a path, and this is a game; use minimax or alphabeta",
            _ => return self.settings(),
        };
        Err(Error::settings("algorithm", format!("{algorithm} {mismatch}")))
    }
}
