//! A game as a space of positions.

use std::hash::{Hash, Hasher};

use search_core::{Game, Player, Problem};

/// Its goals are the positions in which the game is over.
pub(crate) struct Positions<'a, G>(pub(crate) &'a G);

/// A game's states need not be comparable, so two are the same if their labels and turns are.
#[derive(Clone, Debug)]
pub(crate) struct Position<S> {
    state: S,
    identity: (String, Player),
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
        Position { identity: (self.0.label(&state), self.0.turn(&state)), state }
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
