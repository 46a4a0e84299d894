//! The observer that turns a game's events into a [`GameTrace`].

use std::ops::ControlFlow;

use indexmap::IndexMap;
use search_core::{Game, GameNode, GameObserver, Number};

use crate::report::keep::Keep;
use crate::report::trace::{Backup, GameStep, GameTrace};
use crate::system::memory::{Reservation, Reserve};

/// The bytes of an entry of `values`, without its label and its tuple.
const VALUE_BYTES: usize = 128;

pub(crate) struct GameRecorder<'a, G: Game> {
    game: &'a G,
    keep: &'a Keep,
    trace: GameTrace,
    /// The engine adds this to its own reservation, through `heap_bytes`.
    held: Reservation,
    visits: usize,
    has_table: bool,
    /// For each node of `line`, its place in the trace's `values` if its label is new.
    value_places: Vec<Option<usize>>,
    /// The nodes from the root to the current one, each with the number of visits before it.
    line: Vec<(usize, G::State)>,
}

impl<'a, G: Game> GameRecorder<'a, G> {
    pub(crate) fn new(game: &'a G, keep: &'a Keep, has_table: bool) -> Self {
        let values = (keep.order == usize::MAX).then(IndexMap::new);
        Self {
            game,
            keep,
            trace: GameTrace { values, ..GameTrace::default() },
            held: Reservation::default(),
            visits: 0,
            has_table,
            value_places: Vec::new(),
            line: Vec::new(),
        }
    }

    pub(crate) fn finish(self) -> GameTrace {
        self.trace
    }

    /// The step of the current node, if it is kept.
    fn step(&mut self) -> Option<(&mut GameStep, &mut Reservation)> {
        let index = self.line.last()?.0.checked_sub(self.keep.steps.start)?;
        Some((self.trace.steps.get_mut(index)?, &mut self.held))
    }
}

impl<G: Game> GameObserver<G> for GameRecorder<'_, G> {
    fn entered(
        &mut self,
        node: &GameNode<'_, G::State>,
        action: Option<&G::Action>,
    ) -> ControlFlow<()> {
        self.held
            .push_label(&mut self.trace.visited, self.keep.order, || self.game.label(node.state));
        if let (Some(values), Some(label)) = (&mut self.trace.values, self.trace.visited.last()) {
            let is_new = !values.contains_key(label);
            self.value_places.push(is_new.then_some(values.len()));
            if is_new {
                self.held.add(VALUE_BYTES);
                values.insert(self.held.label(label.clone()), (None, Vec::new()));
            }
        }
        if self.keep.steps.contains(&self.visits) {
            let parent = self.line.last();
            let action = parent
                .zip(action)
                .map(|((_, state), action)| self.game.action_label(state, action));
            let step = GameStep {
                number: self.visits + 1,
                parent: parent.map(|(before, _)| before + 1),
                state: self.held.label(self.game.label(node.state)),
                action: action.map(|action| self.held.label(action)),
                depth: node.depth,
                player: node.player,
                mover: node.mover,
                alpha: node.alpha,
                beta: node.beta,
                is_leaf: false,
                backups: Vec::new(),
                pruned: Vec::new(),
                value: None,
                tuple: Vec::new(),
                probabilities: Vec::new(),
                hit: self.has_table.then_some(false),
                pruned_movers: Vec::new(),
            };
            self.held.push(&mut self.trace.steps, step);
        }
        self.line.push((self.visits, node.state.clone()));
        self.visits = self.visits.saturating_add(1);
        ControlFlow::Continue(())
    }

    fn evaluated(&mut self, node: &GameNode<'_, G::State>, _: Number) {
        self.held
            .push_label(&mut self.trace.leaves, self.keep.order, || self.game.label(node.state));
        if let Some((step, _)) = self.step() {
            step.is_leaf = true;
        }
    }

    fn hit(&mut self, _: &GameNode<'_, G::State>, _: Number) {
        if let Some((step, _)) = self.step() {
            step.hit = Some(true);
        }
    }

    fn weighed(&mut self, _: &GameNode<'_, G::State>, probabilities: &[Number]) {
        if let Some((step, held)) = self.step() {
            step.probabilities = held.list(probabilities.to_vec());
        }
    }

    fn backed_up(&mut self, node: &GameNode<'_, G::State>, best: Number) {
        if let Some((step, held)) = self.step() {
            held.push(&mut step.backups, Backup { best, alpha: node.alpha, beta: node.beta });
        }
    }

    fn pruned(&mut self, node: &GameNode<'_, G::State>, action: &G::Action, child: &G::State) {
        let game = self.game;
        self.held.push_label(&mut self.trace.pruned, self.keep.order, || game.label(child));
        if let Some((step, held)) = self.step() {
            let cut =
                (held.label(game.label(child)), held.label(game.action_label(node.state, action)));
            held.push(&mut step.pruned, cut);
            held.push(&mut step.pruned_movers, game.mover(child));
        }
    }

    fn left(&mut self, node: &GameNode<'_, G::State>, value: Number) {
        if let Some((step, held)) = self.step() {
            (step.value, step.tuple) = (Some(value), held.list(node.tuple.to_vec()));
        }
        if let (Some(values), Some(Some(place))) = (&mut self.trace.values, self.value_places.pop())
        {
            values[place] = (Some(value), self.held.list(node.tuple.to_vec()));
        }
        self.line.pop();
    }

    fn heap_bytes(&self) -> usize {
        self.held.bytes() + size_of_val(self.line.as_slice())
    }
}
