//! Where a problem's types are erased. Each method is compiled for its problem, so no loop holds a `dyn`.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use rustc_hash::FxBuildHasher;
use search_core::{
    Deadline, Discard, Game, GameNode, GameObserver, Limits, Node, Observer, Problem,
};

use super::survey::{Survey, Walk};
use super::typed::{GameSpace, PathSpace, Run};
use crate::analysis::audit::{Audit, audit};
use crate::analysis::explore::{Exploration, explore};
use crate::analysis::positions::Positions;
use crate::report::result::Report;

type Failure = search_core::Error;

/// A visit of a state of any type. Its label and goal test are computed only when they are used.
pub(crate) struct Visit<'a> {
    /// Of the state, where states can be compared.
    pub(crate) hash: Option<u64>,
    pub(crate) depth: u32,
    pub(crate) label: &'a dyn Fn() -> String,
    pub(crate) is_goal: &'a dyn Fn() -> bool,
}

/// An observer that works with a problem or a game of any type.
pub(crate) trait Watcher {
    /// A state is visited. `Break` ends the run.
    fn visited(&mut self, visit: &Visit<'_>) -> ControlFlow<()>;

    /// The state with this label is expanded.
    fn expanded(&mut self, label: &dyn Fn() -> String);

    /// A beam removed a node from OPEN.
    fn cut(&mut self);
}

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

    /// Runs the search for as long as the watcher lets it, and fills in what it found.
    fn watch(
        &self,
        run: &Run<'_>,
        watcher: &mut dyn Watcher,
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

    fn watch(
        &self,
        run: &Run<'_>,
        watcher: &mut dyn Watcher,
        report: &mut Report,
    ) -> Result<(), Failure> {
        let outcome = run.search.run_observed(&self.0, &mut Watched(&self.0, watcher))?;
        self.describe(&outcome, run, &mut run.account.reservation(), report);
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

    fn watch(
        &self,
        run: &Run<'_>,
        watcher: &mut dyn Watcher,
        report: &mut Report,
    ) -> Result<(), Failure> {
        self.describe(&run.search.play_observed(&self.0, &mut Watched(&self.0, watcher))?, report);
        Ok(())
    }
}

/// Passes the events of a run to a watcher.
struct Watched<'a, P>(&'a P, &'a mut dyn Watcher);

impl<P: Problem> Observer<P> for Watched<'_, P> {
    fn wants_detail(&self) -> bool {
        false
    }

    fn discarded(&mut self, _: &Node<'_, P::State>, why: Discard) {
        if why == Discard::Cut {
            self.1.cut();
        }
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

impl<G: Game> GameObserver<G> for Watched<'_, G> {
    fn entered(&mut self, node: &GameNode<'_, G::State>, _: Option<&G::Action>) -> ControlFlow<()> {
        let label = &|| self.0.label(node.state);
        self.1.visited(&Visit { hash: None, depth: node.depth, label, is_goal: &|| false })
    }
}
