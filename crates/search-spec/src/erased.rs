//! Where a problem's types are erased. Each method is compiled for its problem, so no loop holds a `dyn`.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use rustc_hash::FxBuildHasher;
use search_core::{
    Deadline, Discard, Game, GameNode, GameObserver, Limits, Node, Observer, Problem,
};

use crate::analysis::{Audit, Exploration, Positions, audit, explore};
use crate::explain::{Follower, Survey, Visit, Walk};
use crate::report::Report;
use crate::space::{GameSpace, PathSpace, Run};

type Failure = search_core::Error;

/// A problem or a game of any type.
pub(crate) trait Space: Send + Sync {
    fn is_game(&self) -> bool;

    /// Runs the search, and fills in what it found.
    fn run(&self, run: &Run<'_>, report: &mut Report) -> Result<(), Failure>;

    /// Whether it can be searched from both ends.
    fn gives_goals(&self) -> bool;

    /// `None` for a game.
    fn audit(&self, limits: &Limits) -> Option<Result<Audit, Failure>>;

    fn explore(&self, limits: &Limits, list: usize) -> Result<Exploration, Failure>;

    fn survey(&self, deadline: &Deadline) -> Survey;

    /// Tries to walk along these labels. `None` for a game.
    fn walk(&self, path: &[String], deadline: &Deadline) -> Option<Walk>;

    /// Runs the search for as long as the follower lets it, and fills in what it found.
    fn follow(
        &self,
        run: &Run<'_>,
        by: &mut Follower<'_>,
        report: &mut Report,
    ) -> Result<(), Failure>;
}

impl<P: Problem + Send + Sync> Space for PathSpace<P> {
    fn is_game(&self) -> bool {
        false
    }

    fn run(&self, run: &Run<'_>, report: &mut Report) -> Result<(), Failure> {
        self.solve(run, report)
    }

    fn gives_goals(&self) -> bool {
        self.0.goals().is_some()
    }

    fn audit(&self, limits: &Limits) -> Option<Result<Audit, Failure>> {
        Some(audit(&self.0, limits))
    }

    fn explore(&self, limits: &Limits, list: usize) -> Result<Exploration, Failure> {
        explore(&self.0, limits, list)
    }

    fn survey(&self, deadline: &Deadline) -> Survey {
        Survey::of(&self.0, deadline)
    }

    fn walk(&self, path: &[String], deadline: &Deadline) -> Option<Walk> {
        Walk::along(&self.0, path, deadline).ok()
    }

    fn follow(
        &self,
        run: &Run<'_>,
        by: &mut Follower<'_>,
        report: &mut Report,
    ) -> Result<(), Failure> {
        let outcome = run.search.run_observed(&self.0, &mut Following(&self.0, by))?;
        self.describe(&outcome, run, report);
        Ok(())
    }
}

impl<G: Game + Send + Sync> Space for GameSpace<G> {
    fn is_game(&self) -> bool {
        true
    }

    fn run(&self, run: &Run<'_>, report: &mut Report) -> Result<(), Failure> {
        self.play(run, report)
    }

    fn gives_goals(&self) -> bool {
        false
    }

    fn audit(&self, _: &Limits) -> Option<Result<Audit, Failure>> {
        None
    }

    fn explore(&self, limits: &Limits, list: usize) -> Result<Exploration, Failure> {
        explore(&Positions(&self.0), limits, list)
    }

    fn survey(&self, deadline: &Deadline) -> Survey {
        Survey::of(&Positions(&self.0), deadline)
    }

    fn walk(&self, _: &[String], _: &Deadline) -> Option<Walk> {
        None
    }

    fn follow(
        &self,
        run: &Run<'_>,
        by: &mut Follower<'_>,
        report: &mut Report,
    ) -> Result<(), Failure> {
        self.describe(&run.search.play_observed(&self.0, &mut Following(&self.0, by))?, report);
        Ok(())
    }
}

/// Hands a run's events on to a follower.
struct Following<'a, 'f, P>(&'a P, &'a mut Follower<'f>);

impl<P: Problem> Observer<P> for Following<'_, '_, P> {
    fn wants_detail(&self) -> bool {
        false
    }

    fn discarded(&mut self, _: &Node<'_, P::State>, why: Discard) {
        self.1.was_cut |= why == Discard::Cut;
    }

    fn visited(&mut self, node: &Node<'_, P::State>) -> ControlFlow<()> {
        self.1.visited(&Visit {
            hash: Some(FxBuildHasher.hash_one(node.state)),
            depth: node.depth,
            label: &|| self.0.label(node.state),
            is_goal: &|| self.0.try_is_goal(node.state, &Deadline::default()).unwrap_or(false),
        })
    }

    fn expanded(&mut self, node: &Node<'_, P::State>) {
        self.1.expanded(&|| self.0.label(node.state));
    }
}

impl<G: Game> GameObserver<G> for Following<'_, '_, G> {
    fn entered(&mut self, node: &GameNode<'_, G::State>, _: Option<&G::Action>) -> ControlFlow<()> {
        let label = &|| self.0.label(node.state);
        self.1.visited(&Visit { hash: None, depth: node.depth, label, is_goal: &|| false })
    }
}
