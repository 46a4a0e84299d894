//! Watching the search of a game.

use std::ops::ControlFlow;

use super::game::{Game, Mover, Player};
use super::game_outcome::MctsNode;
use crate::cost::Number;

/// A node of the game tree, as a [`GameObserver`] sees it.
///
/// In negamax, a MIN node is shown as MIN sees it: with the value negated, and the window (−β, −α).
#[derive(Debug)]
#[non_exhaustive]
pub struct GameNode<'a, S> {
    /// Its position.
    pub state: &'a S,
    /// The number of moves from the start.
    pub depth: u32,
    /// What [`Game::turn`] gives.
    pub player: Player,
    /// Who moves there. In expectimax, chance moves for MIN.
    pub mover: Mover,
    /// The value that Max is sure of so far. Minimax tracks it, but does not use it.
    pub alpha: Number,
    /// The value that Min is sure of so far.
    pub beta: Number,
    /// In a game with tuples, the value that the call is about. The call's number is then the
    /// mover's own item, or 0 for chance. Otherwise it is empty.
    pub tuple: &'a [Number],
}

/// Is told what happens in [`Search::play_observed`](crate::Search::play_observed).
///
/// Calls nest as the tree does: `entered`; then `evaluated` for a leaf, `hit`, or else the calls for
/// each child, each followed by `backed_up`, and `pruned` for the children cut off; then `left`.
///
/// Monte Carlo tree search calls only `selected`, for each choice, and then `propagated`.
pub trait GameObserver<G: Game> {
    /// A node is visited, by `action` unless it is the root. `Break` ends the run with
    /// [`Limit::Interrupt`](crate::Limit::Interrupt).
    fn entered(
        &mut self,
        _node: &GameNode<'_, G::State>,
        _action: Option<&G::Action>,
    ) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The node is a leaf: the game is over, or the depth limit is reached.
    fn evaluated(&mut self, _node: &GameNode<'_, G::State>, _value: Number) {}

    /// The node's value is taken from the transposition table.
    fn hit(&mut self, _node: &GameNode<'_, G::State>, _value: Number) {}

    /// The node is a chance node. Its children have these probabilities, in the order of the search.
    fn weighed(&mut self, _node: &GameNode<'_, G::State>, _probabilities: &[Number]) {}

    /// A child of the node was searched, and `best` is the best value so far. At a chance node, it is
    /// the sum of probability × value so far.
    fn backed_up(&mut self, _node: &GameNode<'_, G::State>, _best: Number) {}

    /// A child of the node is cut off.
    fn pruned(&mut self, _node: &GameNode<'_, G::State>, _action: &G::Action, _child: &G::State) {}

    /// The node is done, and hands `value` to its parent.
    fn left(&mut self, _node: &GameNode<'_, G::State>, _value: Number) {}

    /// Monte Carlo tree search goes from `parent` to `children[chosen]`, which has the highest score.
    fn selected(
        &mut self,
        _parent: &MctsNode<G::State, G::Action>,
        _children: &[MctsNode<G::State, G::Action>],
        _scores: &[f64],
        _chosen: usize,
    ) {
    }

    /// An iteration of Monte Carlo tree search is over, and `result`, which is for MAX, has been added
    /// along `path`. `Break` ends the run with [`Limit::Interrupt`](crate::Limit::Interrupt).
    fn propagated(
        &mut self,
        _path: &[&MctsNode<G::State, G::Action>],
        _result: Number,
    ) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The bytes that the observer holds, which count toward the memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }
}
