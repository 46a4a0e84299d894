//! A game as a space of positions.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;
use search_core::{Deadline, Fault, Game, Mover, Problem};

/// Its goals are the positions in which the game is over.
pub(crate) struct Positions<'a, G>(pub(crate) &'a G);

/// A game's states need not be comparable, so two are the same if their labels and turns are. A game
/// that may repeat has a [`Game::position`] that can be relied on, so its hash must be the same too.
#[derive(Clone, Debug)]
pub(crate) struct Position<S> {
    state: S,
    identity: (String, Mover, Option<u64>),
}

impl<S> PartialEq for Position<S> {
    fn eq(&self, other: &Self) -> bool {
        self.identity == other.identity
    }
}

impl<S> Eq for Position<S> {}

impl<S> Hash for Position<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity.hash(hasher);
    }
}

impl<G: Game> Positions<'_, G> {
    fn position(&self, state: G::State) -> Position<G::State> {
        let hash = self.0.may_repeat().then(|| FxBuildHasher.hash_one(self.0.position(&state)));
        Position { identity: (self.0.label(&state), self.0.mover(&state), hash), state }
    }
}

impl<G: Game> Problem for Positions<'_, G> {
    type State = Position<G::State>;
    type Action = G::Action;
    type Cost = u32;

    fn start(&self) -> Self::State {
        self.position(self.0.start())
    }

    fn is_goal(&self, position: &Self::State) -> bool {
        let mut is_over = true;
        self.0.moves(&position.state, |_, _| is_over = false);
        is_over
    }

    fn successors(&self, from: &Self::State, mut emit: impl FnMut(G::Action, Self::State, u32)) {
        self.0.moves(&from.state, |action, child| emit(action, self.position(child), 1));
    }

    fn try_is_goal(&self, position: &Self::State, deadline: &Deadline) -> Result<bool, Fault> {
        let mut is_over = true;
        self.0.try_moves(&position.state, deadline, |_, _| is_over = false)?;
        Ok(is_over)
    }

    fn try_successors(
        &self,
        from: &Self::State,
        deadline: &Deadline,
        mut emit: impl FnMut(G::Action, Self::State, u32),
    ) -> Result<(), Fault> {
        self.0
            .try_moves(&from.state, deadline, |action, child| emit(action, self.position(child), 1))
    }

    fn label(&self, position: &Self::State) -> String {
        position.identity.0.clone()
    }

    fn action_label(&self, position: &Self::State, action: &G::Action) -> String {
        self.0.action_label(&position.state, action)
    }

    fn heap_bytes(&self, position: &Self::State) -> usize {
        position.identity.0.capacity() + self.0.heap_bytes(&position.state)
    }
}
