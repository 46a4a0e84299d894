//! Observing a run without knowing the types of its problem.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use rustc_hash::FxBuildHasher;
use search_core::{Deadline, Discard, Game, GameNode, GameObserver, Node, Observer, Problem};

/// A visit of a state of any type. Its label and goal test are computed only when they are used.
pub(crate) struct Visit<'a> {
    /// The hash of the state. The states of a game have none.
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

/// Passes the events of a run to a watcher.
pub(super) struct Watched<'a, P>(pub(super) &'a P, pub(super) &'a mut dyn Watcher);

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
