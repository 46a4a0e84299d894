//! The trait for a puzzle in which a path to a goal is wanted.

use std::fmt::Debug;
use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::subtree::{Subtree, SubtreeCounts};
use crate::auto::{Answer, AutoContext};
use crate::cost::{Cost, Number};
use crate::error::{Error, Fault};
use crate::outcome::{Outcome, Solution};
use crate::settings::Deadline;

/// A state space: a start, a goal test and the moves from each state.
///
/// Three methods are required; the crate's front page has an example. The others have defaults, and
/// add a heuristic, labels, speed or bidirectional search. Every method must give the same answer
/// each time that it is asked.
pub trait Problem {
    /// A situation in the puzzle. Equal states are one place in the space.
    type State: Clone + Eq + Hash + Debug;
    /// What leads from one state to the next.
    type Action: Clone + Debug;
    /// The type of a step's cost.
    type Cost: Cost;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Every state where a path may begin, at no cost. By default, only [`Problem::start`], which
    /// should be the first of these. A state that is listed twice counts once.
    ///
    /// The starts go on OPEN as if they were the children of one node, so the keys `children` and
    /// `ties` order them, and a beam keeps only the best. Hill climbing begins at the start of lowest
    /// h, and begins again at the next one each time that it is stuck. AND-OR search, online
    /// search and SMA* take only one start. With no start, there is no solution.
    /// [`ClosureProblem::with_starts`](crate::ClosureProblem::with_starts) has an example.
    fn starts(&self) -> Vec<Self::State> {
        vec![self.start()]
    }

    /// Whether `state` solves the puzzle.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `emit(action, child, cost)` for each legal move from `state`, in their listed order.
    fn successors(
        &self,
        state: &Self::State,
        emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    );

    /// An estimate of the cost from `state` to a goal; zero by default. A* is optimal if it is never
    /// too high. [`Cost::INFINITY`] marks a dead end.
    fn heuristic(&self, _state: &Self::State) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// The state's name in traces and errors, and its place in alphabetical order. By default, its
    /// `Debug` form.
    fn label(&self, state: &Self::State) -> String {
        debug_label(state)
    }

    /// The name of `action` when it is taken in `state`. By default, its `Debug` form.
    fn action_label(&self, _state: &Self::State, action: &Self::Action) -> String {
        debug_label(action)
    }

    /// Lists the illegal candidates among the moves from `state`, for a trace to show.
    fn rejected(&self, _state: &Self::State, _emit: impl FnMut(Rejected)) {}

    /// The heuristic of `child`, if that is quicker to compute from its parent's, `h`. It must equal
    /// [`Problem::heuristic`], which is used when this gives `None`.
    fn heuristic_after(
        &self,
        _parent: &Self::State,
        _h: Self::Cost,
        _action: &Self::Action,
        _child: &Self::State,
    ) -> Option<Self::Cost> {
        None
    }

    /// `Some(n)` if [`Problem::index`] gives each state a number of its own below `n`. The engines
    /// then find states in an array instead of a hash table.
    fn index_len(&self) -> Option<usize> {
        None
    }

    /// The state's number. Write it together with [`Problem::index_len`].
    fn index(&self, _state: &Self::State) -> usize {
        usize::MAX
    }

    /// Says that `state` is likely to be expanded soon. The best-first algorithms say so well ahead,
    /// so a problem that keeps its moves in a large table can read them here, through
    /// [`std::hint::black_box`], and the cache misses overlap. If its children's indexes lie far
    /// apart, it can pass them to `ahead`, and the engine reads ahead too. No result depends on this.
    #[inline(always)]
    fn prefetch(&self, _state: &Self::State, _ahead: impl FnMut(&Self::State)) {}

    /// For the crates of this workspace: the counts of a subtree of IDA*, if it has no goal and the
    /// domain can find them faster than the engine. It must take no more than a few milliseconds.
    #[doc(hidden)]
    #[inline(always)]
    fn count_subtree(
        &self,
        _root: &Subtree<'_, Self::State, Self::Cost>,
    ) -> Option<SubtreeCounts<Self::Cost>> {
        None
    }

    /// The bytes that `state` owns on the heap, which count toward the memory limit.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Every goal state. With [`Problem::predecessors`], it allows bidirectional search.
    fn goals(&self) -> Option<Vec<Self::State>> {
        None
    }

    /// Calls `emit(action, parent, cost)` for each move that leads from some `parent` to `state`.
    /// Bidirectional search gives an error for a problem that has goals but lacks this.
    fn predecessors(
        &self,
        _state: &Self::State,
        _emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) {
    }

    /// Gets ready for [`Algorithm::Jps`](crate::Algorithm::Jps), before each run of it. Write it together
    /// with [`Problem::jumps`] and [`Problem::jumped_over`].
    ///
    /// # Errors
    /// Why this problem has no jumps, which is the default, or a fault from `deadline`.
    fn prepare_jumps(&self, _deadline: &Deadline) -> Result<(), Fault> {
        Err(Fault::new("it jumps along the lines of a grid, and only a maze has those"))
    }

    /// Calls `emit(action, jump point, cost)` for each jump from `state`, which was reached by the
    /// action `arrival` unless it is a start. A jump takes one action one or more times, and passes
    /// no goal. Some cheapest path must consist of jumps.
    #[inline(always)]
    fn jumps(
        &self,
        _state: &Self::State,
        _arrival: Option<&Self::Action>,
        _emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) {
    }

    /// Calls `emit` for each state that a jump by `action` passes between `from` and `to`, in order.
    fn jumped_over(
        &self,
        _from: &Self::State,
        _action: &Self::Action,
        _to: &Self::State,
        _emit: impl FnMut(Self::State),
    ) {
    }

    /// What local search optimises. Give `Some` for every state or for none. With `None`, the default,
    /// it seeks the lowest heuristic instead.
    ///
    /// ```
    /// use search_core::{Algorithm, Number, Problem, Search, Starts, Status};
    ///
    /// /// Find the highest point of a range of hills.
    /// struct Hills([i32; 7]);
    ///
    /// impl Problem for Hills {
    ///     type State = usize;
    ///     type Action = ();
    ///     type Cost = u32;
    ///
    ///     fn start(&self) -> usize { 0 }
    ///     fn is_goal(&self, _: &usize) -> bool { false }
    ///     fn successors(&self, &x: &usize, mut emit: impl FnMut((), usize, u32)) {
    ///         emit((), x.saturating_sub(1), 1);
    ///         emit((), (x + 1).min(6), 1);
    ///     }
    ///
    ///     fn value(&self, &x: &usize) -> Option<Number> { Some(self.0[x].into()) }
    ///     fn has_goal(&self) -> bool { false }
    ///     fn pool_state(&self, mut choose: impl FnMut(usize) -> usize) -> Option<usize> { Some(choose(7)) }
    /// }
    ///
    /// let hills = Hills([1, 4, 2, -1, 5, 9, 3]);
    /// let outcome = Search::new(Algorithm::HillClimbing).starts(Starts::All).run(&hills)?;
    /// assert_eq!(outcome.status(), Status::Finished);
    /// assert_eq!(outcome.findings().best(), Some((&5, 9.into())));
    /// assert!(outcome.findings().best_starts().eq(&[3, 4, 5, 6]));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    fn value(&self, _state: &Self::State) -> Option<Number> {
        None
    }

    /// `false` for a problem that asks only for a good [value](Problem::value). Local search then ends
    /// as [`Status::Finished`](crate::Status::Finished) rather than stuck, and keeps no path.
    fn has_goal(&self) -> bool {
        true
    }

    /// Builds one state of the pool, from which local search takes its [`Starts`](crate::Starts) and its
    /// restarts. `choose(n)` gives a number below `n`. The engine answers at random to draw a state, and
    /// tries every series of answers to list them all. Give `None` if the choices make an illegal state.
    ///
    /// By default it makes no choice and gives `None`, and the pool is all that can be reached.
    fn pool_state(&self, _choose: impl FnMut(usize) -> usize) -> Option<Self::State> {
        None
    }

    /// Whether [`Problem::outcomes`] is to be asked. Only [`Algorithm::AoStar`](crate::Algorithm::AoStar)
    /// and [`Algorithm::AndOr`](crate::Algorithm::AndOr) can then search the problem. The functions that
    /// take no algorithm, such as [`reach`](crate::reach()), see only [`Problem::successors`].
    fn has_outcomes(&self) -> bool {
        false
    }

    /// For an action with several targets, all of which must be solved: calls `emit(target, cost)` for
    /// each. [`Problem::successors`] gives that action with its first target, and with the cost that is
    /// paid once. For an ordinary action, emit nothing.
    ///
    /// ```
    /// use search_core::{Algorithm, Problem, Search};
    ///
    /// /// Cut a rod into pieces of length 1. A cut costs the length of the rod.
    /// struct Rod(u32);
    ///
    /// impl Problem for Rod {
    ///     type State = u32;
    ///     type Action = u32;
    ///     type Cost = u32;
    ///
    ///     fn start(&self) -> u32 { self.0 }
    ///     fn is_goal(&self, &length: &u32) -> bool { length == 1 }
    ///     fn successors(&self, &length: &u32, mut emit: impl FnMut(u32, u32, u32)) {
    ///         (1..=length / 2).for_each(|cut| emit(cut, cut, length));
    ///     }
    ///
    ///     fn has_outcomes(&self) -> bool { true }
    ///     fn outcomes(&self, &length: &u32, &cut: &u32, mut emit: impl FnMut(u32, u32)) {
    ///         emit(cut, 0);
    ///         emit(length - cut, 0);
    ///     }
    /// }
    ///
    /// let outcome = Search::new(Algorithm::AoStar).run(&Rod(4))?;
    /// assert!(outcome.findings().plan().eq([(&4, &2), (&2, &1)]));
    /// assert_eq!(outcome.findings().plan_cost(), Some(8.into()));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    fn outcomes(
        &self,
        _state: &Self::State,
        _action: &Self::Action,
        _emit: impl FnMut(Self::State, Self::Cost),
    ) {
    }

    /// The domain's own best way to find a cheapest path, which
    /// [`Algorithm::Auto`](crate::Algorithm::Auto) uses. The default is `None`, which leaves the work to
    /// uniform-cost search, from one end or from both.
    ///
    /// The path must be a cheapest one, and "no solution" must be proved. The engine checks that the
    /// path is legal and adds up its cost, but it cannot check those two promises.
    ///
    /// ```
    /// use search_core::{Algorithm, Answer, AnswerOf, AutoContext, Error, Problem, Search};
    ///
    /// /// Count from 0 up to a number, in steps of 2 or 4.
    /// struct Count(u32);
    ///
    /// impl Problem for Count {
    ///     type State = u32;
    ///     type Action = u32;
    ///     type Cost = u32;
    ///
    ///     fn start(&self) -> u32 { 0 }
    ///     fn is_goal(&self, &n: &u32) -> bool { n == self.0 }
    ///     fn successors(&self, &n: &u32, mut emit: impl FnMut(u32, u32, u32)) {
    ///         emit(2, n + 2, 1);
    ///         emit(4, n + 4, 1);
    ///     }
    ///
    ///     fn solve_optimally(&self, context: &AutoContext) -> Result<Option<AnswerOf<Self>>, Error> {
    ///         if self.0 % 2 == 1 {
    ///             return Ok(Some(Answer::no_solution("every sum is even")));
    ///         }
    ///         let outcome = Search::new(Algorithm::Bfs).limits(context.limits()).run(self)?;
    ///         Ok(Some(Answer::from_outcome(outcome, "breadth-first search")))
    ///     }
    /// }
    ///
    /// let auto = Search::new(Algorithm::Auto);
    /// assert_eq!(auto.run(&Count(10))?.solution().unwrap().cost(), 3);
    /// assert_eq!(auto.run(&Count(7))?.method(), Some("every sum is even"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Any error ends the run. [`Error::Stopped`], and a fault from [`Deadline::check`], end it with
    /// the status `Stopped`. To keep the counts and the method too, return [`Answer::stopped`].
    fn solve_optimally(&self, _context: &AutoContext) -> Result<Option<AnswerOf<Self>>, Error> {
        Ok(None)
    }

    /// [`Problem::successors`] for a domain that can fail, or that may take long and so polls the
    /// deadline. The engines call only the `try_` methods.
    ///
    /// # Errors
    /// The domain's fault, which ends the run.
    #[inline(always)]
    fn try_successors(
        &self,
        state: &Self::State,
        _deadline: &Deadline,
        emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) -> Result<(), Fault> {
        self.successors(state, emit);
        Ok(())
    }

    /// [`Problem::is_goal`] for a domain that can fail.
    ///
    /// # Errors
    /// The domain's fault, which ends the run.
    #[inline(always)]
    fn try_is_goal(&self, state: &Self::State, _deadline: &Deadline) -> Result<bool, Fault> {
        Ok(self.is_goal(state))
    }

    /// [`Problem::heuristic`] for a domain that can fail.
    ///
    /// # Errors
    /// The domain's fault, which ends the run.
    #[inline(always)]
    fn try_heuristic(
        &self,
        state: &Self::State,
        _deadline: &Deadline,
    ) -> Result<Self::Cost, Fault> {
        Ok(self.heuristic(state))
    }

    /// [`Problem::value`] for a domain that can fail.
    ///
    /// # Errors
    /// The domain's fault, which ends the run.
    fn try_value(
        &self,
        state: &Self::State,
        _deadline: &Deadline,
    ) -> Result<Option<Number>, Fault> {
        Ok(self.value(state))
    }

    /// [`Problem::pool_state`] for a domain that can fail.
    ///
    /// # Errors
    /// The domain's fault, which ends the run.
    fn try_pool_state(
        &self,
        _deadline: &Deadline,
        choose: impl FnMut(usize) -> usize,
    ) -> Result<Option<Self::State>, Fault> {
        Ok(self.pool_state(choose))
    }

    /// [`Problem::outcomes`] for a domain that can fail.
    ///
    /// # Errors
    /// The domain's fault, which ends the run.
    fn try_outcomes(
        &self,
        state: &Self::State,
        action: &Self::Action,
        _deadline: &Deadline,
        emit: impl FnMut(Self::State, Self::Cost),
    ) -> Result<(), Fault> {
        self.outcomes(state, action, emit);
        Ok(())
    }

    /// [`Problem::rejected`] for a domain that can fail.
    ///
    /// # Errors
    /// The domain's fault, which ends the run.
    fn try_rejected(
        &self,
        state: &Self::State,
        _deadline: &Deadline,
        emit: impl FnMut(Rejected),
    ) -> Result<(), Fault> {
        self.rejected(state, emit);
        Ok(())
    }

    /// [`Problem::goals`] for a domain that may take long to find them, or that can say why it has none.
    ///
    /// # Errors
    /// The reason why the problem cannot be searched from its goals, which bidirectional search puts in
    /// its error. Or a fault from [`Deadline::check`], which ends the run as `Stopped`.
    fn try_goals(&self, _deadline: &Deadline) -> Result<Option<Vec<Self::State>>, Fault> {
        Ok(self.goals())
    }
}

/// The problem's starts in their listed order, each once.
pub(crate) fn distinct_starts<P: Problem>(problem: &P) -> Vec<P::State> {
    let starts = problem.starts();
    if starts.len() <= 1 {
        return starts;
    }
    IndexSet::<_, FxBuildHasher>::from_iter(starts).into_iter().collect()
}

/// The `Debug` form, less the quotes around a plain string or character.
pub(crate) fn debug_label(value: &impl Debug) -> String {
    let text = format!("{value:?}");
    let unquoted = |quote: char| {
        text.strip_prefix(quote)?.strip_suffix(quote).filter(|rest| !rest.contains(quote))
    };
    unquoted('"').or_else(|| unquoted('\'')).unwrap_or(&text).to_owned()
}

/// An action, the state that it leads to, and its cost.
pub(crate) type Move<P> = (<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost);

/// The [`Solution`] of a problem.
pub type SolutionOf<P> =
    Solution<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// The [`Answer`] of a problem.
pub type AnswerOf<P> = Answer<<P as Problem>::State, <P as Problem>::Action>;

/// The [`Outcome`] of a problem.
pub type OutcomeOf<P> =
    Outcome<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// An illegal candidate move. It is given as labels, since its state may not be representable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejected {
    /// Its place among all the candidates, legal and illegal, counting from 0.
    pub place: usize,
    /// The move's label.
    pub action: String,
    /// The label of the state that it would lead to.
    pub state: String,
    /// Why it is illegal.
    pub reason: String,
}

impl Rejected {
    /// The candidate at `place` among all of its siblings, legal and illegal, counting from 0.
    pub fn new(
        place: usize,
        action: impl Into<String>,
        state: impl Into<String>,
        reason: impl Into<String>,
    ) -> Self {
        Self { place, action: action.into(), state: state.into(), reason: reason.into() }
    }
}
