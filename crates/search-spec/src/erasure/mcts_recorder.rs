//! The observer that turns the iterations of Monte Carlo tree search into steps.

use std::ops::ControlFlow;

use search_core::{Game, GameObserver, MctsNode, Number};

use crate::report::keep::Keep;
use crate::report::mcts::{MctsChoice, MctsStep, NodeStatistics};
use crate::system::memory::{Reservation, Reserve};

type NodeOf<G> = MctsNode<<G as Game>::State, <G as Game>::Action>;

pub(crate) struct MctsRecorder<'a, G> {
    game: &'a G,
    keep: &'a Keep,
    pub(crate) steps: Vec<MctsStep>,
    /// The engine adds this to its own reservation, through `heap_bytes`.
    held: Reservation,
    iterations: usize,
    /// Those of the current iteration.
    choices: Vec<MctsChoice>,
}

impl<'a, G: Game> MctsRecorder<'a, G> {
    pub(crate) fn new(game: &'a G, keep: &'a Keep) -> Self {
        let (steps, held, choices) = Default::default();
        Self { game, keep, steps, held, iterations: 0, choices }
    }
}

/// A node in labels. Its move is named only if `parent` is given.
pub(super) fn statistics<G: Game>(
    game: &G,
    parent: Option<&NodeOf<G>>,
    node: &NodeOf<G>,
    held: &mut Reservation,
) -> NodeStatistics {
    let action = parent.zip(node.action.as_ref());
    NodeStatistics {
        state: held.label(game.label(&node.state)),
        action: action.map(|(parent, action)| held.label(game.action_label(&parent.state, action))),
        moved_by: node.moved_by,
        total: node.total,
        visits: node.visits,
    }
}

impl<G: Game> GameObserver<G> for MctsRecorder<'_, G> {
    fn selected(
        &mut self,
        parent: &NodeOf<G>,
        children: &[NodeOf<G>],
        scores: &[f64],
        chosen: usize,
    ) {
        if !self.keep.steps.contains(&self.iterations) {
            return;
        }
        let (game, held) = (self.game, &mut self.held);
        let children = children.iter().map(|it| statistics(game, Some(parent), it, held)).collect();
        let rounded = |&score: &f64| format!("{score:.6}").parse().unwrap_or(Number::from(score));
        let choice = MctsChoice {
            parent: statistics(game, None, parent, held),
            children: held.list(children),
            scores: held.list(scores.iter().map(rounded).collect()),
            chosen,
        };
        self.choices.push(choice);
    }

    fn propagated(&mut self, path: &[&NodeOf<G>], result: Number) -> ControlFlow<()> {
        if self.keep.steps.contains(&self.iterations) {
            let (game, held) = (self.game, &mut self.held);
            let parents = [None].into_iter().chain(path.iter().copied().map(Some));
            let path =
                parents.zip(path).map(|(above, it)| statistics(game, above, it, held)).collect();
            let step = MctsStep {
                number: self.iterations + 1,
                choices: held.list(std::mem::take(&mut self.choices)),
                result,
                path: held.list(path),
            };
            held.push(&mut self.steps, step);
        }
        self.iterations += 1;
        ControlFlow::Continue(())
    }

    fn heap_bytes(&self) -> usize {
        self.held.bytes()
    }
}
