//! Monte Carlo tree search, with the score UCB1.
//!
//! ```text
//! repeat:
//!     select:    from the root, go to the child of highest score, until one has no visits
//!     simulate:  play at random from there to the end of the game
//!     propagate: give each node of that path a visit, and the result as its mover sees it
//! return the move to the most visited child of the root
//! ```

use std::ops::Range;

use rand_core::RngCore;
use rand_pcg::Pcg32;

use super::refusals::{check_mover, check_value};
use crate::cost::{Exact, Number};
use crate::engine::shared::{arrange, go_on};
use crate::error::{Error, Halt};
use crate::outcome::Status;
use crate::problem::{Game, GameCounts, GameObserver, GameOutcome, GameOutcomeOf, MctsNode, Mover};
use crate::settings::{Deadline, LimitChecker, Limits, Settings};

const USUAL_ITERATIONS: usize = 1000;
const ROOT: usize = 0;

pub(super) fn play<G: Game>(
    game: &G,
    settings: &Settings,
    limits: &Limits,
    observer: Option<&mut dyn GameObserver<G>>,
) -> Result<GameOutcomeOf<G>, Error> {
    let mut mcts = Mcts {
        game,
        settings,
        checker: LimitChecker::new(limits, Deadline::start(limits)),
        observer,
        random: Pcg32::new(settings.seed, 0),
        nodes: Vec::new(),
        children: Vec::new(),
        moves: Vec::new(),
        work: 0,
        counts: GameCounts::default(),
    };
    mcts.add(None, game.start(), game.movers().pop().unwrap_or(Mover::Min));
    let end = mcts.search();
    let mut outcome = GameOutcome::new(mcts.counts);
    if let Err(halt) = end {
        outcome.status = halt.limit()?.map_or(Status::Solved, Status::Stopped);
    }
    // A run that was stopped still has a best move so far.
    let (root, children) = (&mcts.nodes[ROOT], &mcts.nodes[mcts.children[ROOT].clone()]);
    let best = first_highest(children.iter().map(|child| child.visits)).map(|it| &children[it]);
    outcome.states = [root].into_iter().chain(best).map(|node| node.state.clone()).collect();
    outcome.actions.extend(best.and_then(|node| node.action.clone()));
    outcome.statistics = [root].into_iter().chain(children).cloned().collect();
    Ok(outcome)
}

struct Mcts<'a, 'o, G: Game> {
    game: &'a G,
    settings: &'a Settings,
    checker: LimitChecker,
    observer: Option<&'o mut dyn GameObserver<G>>,
    random: Pcg32,
    nodes: Vec<MctsNode<G::State, G::Action>>,
    /// For each node, the places of its children in `nodes`. It is empty until they are needed.
    children: Vec<Range<usize>>,
    /// The moves that were listed last.
    moves: Vec<(G::Action, G::State)>,
    /// The nodes that were passed, in the tree and in playouts.
    work: u64,
    counts: GameCounts,
}

impl<G: Game> Mcts<'_, '_, G> {
    fn search(&mut self) -> Result<(), Halt> {
        let given = self.settings.playouts.as_deref().unwrap_or_default();
        let usual = if given.is_empty() { USUAL_ITERATIONS } else { given.len() };
        let mut path = Vec::new();
        for iteration in 0..self.settings.iterations.map_or(usual, |count| count as usize) {
            let last = self.select(&mut path)?;
            let result = match given.get(iteration) {
                Some(&result) => result,
                None => self.simulate(self.nodes[last].state.clone())?,
            };
            self.propagate(&path, result)?;
        }
        Ok(())
    }

    /// Fills `path`, and gives its last node.
    fn select(&mut self, path: &mut Vec<usize>) -> Result<usize, Halt> {
        path.clear();
        let mut node = ROOT;
        loop {
            path.push(node);
            self.check_limits()?;
            if node != ROOT && self.nodes[node].visits == 0 {
                return Ok(node);
            }
            if self.children[node].is_empty() {
                self.expand(node)?;
            }
            let children = &self.nodes[self.children[node].clone()];
            let (exploration, visits) = (self.settings.exploration, self.nodes[node].visits);
            let scores = children.iter().map(|it| score(it, visits, exploration.unwrap_or(0.0)));
            let Some(chosen) = first_highest(scores.clone()) else { return Ok(node) };
            if let Some(observer) = &mut self.observer {
                observer.selected(&self.nodes[node], children, &scores.collect::<Vec<_>>(), chosen);
            }
            node = self.children[node].start + chosen;
        }
    }

    fn expand(&mut self, node: usize) -> Result<(), Halt> {
        let state = self.nodes[node].state.clone();
        let (mover, first) = (self.list_moves(&state)?, self.nodes.len());
        for (action, child) in std::mem::take(&mut self.moves) {
            self.add(Some(action), child, mover);
        }
        self.children[node] = first..self.nodes.len();
        Ok(())
    }

    fn add(&mut self, action: Option<G::Action>, state: G::State, moved_by: Mover) {
        let (total, visits) = self.game.statistics(&state);
        self.nodes.push(MctsNode { state, action, moved_by, total, visits });
        self.children.push(0..0);
    }

    /// Plays at random to the end, and gives the result for MAX.
    fn simulate(&mut self, mut state: G::State) -> Result<Number, Halt> {
        loop {
            self.check_limits()?;
            self.list_moves(&state)?;
            if self.moves.is_empty() {
                break;
            }
            let drawn = self.random.next_u32() as usize % self.moves.len();
            state = self.moves.swap_remove(drawn).1;
        }
        let result = self.game.try_value(&state)?.into();
        check_value(self.settings, result, || self.game.label(&state))?;
        if !result.is_finite() {
            return Err(Error::bad_game(format!(
                "the value of {} is infinite, and mcts cannot average it; use a large number instead",
                self.game.label(&state)
            ))
            .into());
        }
        Ok(result)
    }

    fn propagate(&mut self, path: &[usize], result: Number) -> Result<(), Halt> {
        let (for_max, for_min) = match self.settings.value_range {
            None => (result, -result),
            Some([low, high]) => {
                let [result, low, high] = [result, low, high].map(Exact::from);
                let share = (&(&result - &low) / &(&high - &low)).to_number();
                (share, Number::from(1) + -share)
            }
        };
        for &node in path {
            let node = &mut self.nodes[node];
            node.visits = node.visits.saturating_add(1);
            node.total = node.total + if node.moved_by == Mover::Max { for_max } else { for_min };
        }
        self.counts.iterations += 1;
        let Some(observer) = &mut self.observer else { return Ok(()) };
        let path: Vec<_> = path.iter().map(|&node| &self.nodes[node]).collect();
        go_on(observer.propagated(&path, result))
    }

    /// Puts the moves from `state` in `moves`, and says who makes them.
    fn list_moves(&mut self, state: &G::State) -> Result<Mover, Halt> {
        let mover = self.game.mover(state);
        check_mover(self.settings.algorithm, mover, false)?;
        self.moves.clear();
        let add = |action, child| self.moves.push((action, child));
        self.game.try_moves(state, &self.checker.deadline, add)?;
        arrange(self.settings.children, &mut self.moves, |(_, child)| self.game.label(child));
        Ok(mover)
    }

    fn check_limits(&mut self) -> Result<(), Halt> {
        if self.checker.is_due(self.work) {
            let owned = self.nodes.last().map_or(0, |node| self.game.heap_bytes(&node.state));
            let observer = self.observer.as_ref().map_or(0, |observer| observer.heap_bytes());
            let tree = size_of_val(&*self.nodes) + size_of_val(&*self.children);
            let bytes = self.nodes.len().saturating_mul(owned).saturating_add(tree + observer);
            self.checker.check(self.work, bytes)?;
        }
        self.work += 1;
        Ok(())
    }
}

/// UCB1: the mean result, and a bonus for a child that has had few of its parent's visits.
#[expect(clippy::cast_precision_loss, reason = "a score is a float")]
fn score<S, A>(child: &MctsNode<S, A>, parent_visits: u64, exploration: f64) -> f64 {
    if child.visits == 0 {
        return f64::INFINITY;
    }
    let visits = child.visits as f64;
    child.total.to_f64() / visits + exploration * ((parent_visits as f64).ln() / visits).sqrt()
}

fn first_highest<T: PartialOrd>(items: impl Iterator<Item = T>) -> Option<usize> {
    let highest = items.enumerate().reduce(|best, it| if it.1 > best.1 { it } else { best });
    highest.map(|(place, _)| place)
}
