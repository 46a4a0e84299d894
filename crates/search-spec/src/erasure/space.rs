//! Where a problem's types are erased. Each method is compiled for its problem, so no loop holds a `dyn`.

use search_core::internal::Kind;
use search_core::{Algorithm, Deadline, Game, Limits, Problem, Search};

use super::survey::{Survey, Walk};
use super::typed::Run;
use crate::analysis::audit::{Audit, audit};
use crate::analysis::distances::{Distances, distances};
use crate::analysis::explore::{Exploration, InParallel, explore};
use crate::analysis::positions::Positions;

type Failure = search_core::Error;

/// A problem or a game of any type.
pub(crate) trait Space: Send + Sync {
    fn is_game(&self) -> bool;

    /// Whether it is a game that this algorithm can search.
    fn is_played_by(&self, _algorithm: Algorithm) -> bool {
        false
    }

    /// The group of algorithms that the problem is made for, and whether it suits no others.
    fn made_for(&self) -> Option<(Kind, bool)> {
        None
    }

    /// Runs the search, and fills in its report.
    fn run(&self, run: &mut Run<'_>) -> Result<(), Failure>;

    /// Whether it can be searched from both ends, as far as is known by the deadline.
    fn gives_goals(&self, deadline: &Deadline) -> bool;

    /// `None` for a game.
    fn audit(&self, limits: &Limits) -> Option<Result<Audit, Failure>>;

    fn explore(
        &self,
        limits: &Limits,
        list: usize,
        threads: Option<u32>,
    ) -> Result<Exploration, Failure>;

    fn distances(&self, limits: &Limits, most: usize) -> Result<Distances, Failure>;

    fn survey(&self, deadline: &Deadline) -> Survey;

    /// Tries to walk along these labels. `None` for a game.
    fn walk(&self, path: &[String], deadline: &Deadline) -> Option<Walk>;
}

pub(crate) struct PathSpace<P: Problem>(pub(crate) P, pub(crate) Option<InParallel<P>>);

impl<P: Problem + Send + Sync> Space for PathSpace<P> {
    fn is_game(&self) -> bool {
        false
    }

    fn run(&self, run: &mut Run<'_>) -> Result<(), Failure> {
        run.solve(&self.0)
    }

    fn made_for(&self) -> Option<(Kind, bool)> {
        let problem = &self.0;
        if problem.has_outcomes() {
            return Some((Kind::AndOr, true));
        }
        problem.value(&problem.start()).map(|_| (Kind::Local, !problem.has_goal()))
    }

    fn gives_goals(&self, deadline: &Deadline) -> bool {
        if self.0.try_goals(deadline).is_err() {
            return false;
        }
        // The first visit shows whether the problem gives predecessors too.
        let first_visit = Search::new(Algorithm::Bidirectional).max_visits(1).run(&self.0);
        !matches!(first_visit, Err(Failure::Settings { .. }))
    }

    fn audit(&self, limits: &Limits) -> Option<Result<Audit, Failure>> {
        Some(audit(&self.0, limits))
    }

    fn explore(
        &self,
        limits: &Limits,
        list: usize,
        threads: Option<u32>,
    ) -> Result<Exploration, Failure> {
        explore(&self.0, limits, list, (threads, self.1))
    }

    fn distances(&self, limits: &Limits, most: usize) -> Result<Distances, Failure> {
        distances(&self.0, limits, most)
    }

    fn survey(&self, deadline: &Deadline) -> Survey {
        Survey::of(&self.0, deadline)
    }

    fn walk(&self, path: &[String], deadline: &Deadline) -> Option<Walk> {
        Walk::along(&self.0, path, deadline).ok()
    }
}

pub(crate) struct GameSpace<G>(pub(crate) G);

impl<G: Game + Send + Sync> Space for GameSpace<G> {
    fn is_game(&self) -> bool {
        true
    }

    fn is_played_by(&self, algorithm: Algorithm) -> bool {
        algorithm.can_play(&self.0)
    }

    fn run(&self, run: &mut Run<'_>) -> Result<(), Failure> {
        run.play(&self.0)
    }

    fn gives_goals(&self, _: &Deadline) -> bool {
        false
    }

    fn audit(&self, _: &Limits) -> Option<Result<Audit, Failure>> {
        None
    }

    fn explore(
        &self,
        limits: &Limits,
        list: usize,
        threads: Option<u32>,
    ) -> Result<Exploration, Failure> {
        explore(&Positions(&self.0), limits, list, (threads, None))
    }

    fn distances(&self, limits: &Limits, most: usize) -> Result<Distances, Failure> {
        distances(&Positions(&self.0), limits, most)
    }

    fn survey(&self, deadline: &Deadline) -> Survey {
        Survey::of(&Positions(&self.0), deadline)
    }

    fn walk(&self, _: &[String], _: &Deadline) -> Option<Walk> {
        None
    }
}
