//! Minimax and fail-soft alpha-beta, with their calls on a stack of their own.

use crate::cost::Number;
use crate::engine::shared::{arrange, go_on};
use crate::error::{Error, Halt};
use crate::outcome::Status;
use crate::problem::{
    Game, GameCounts, GameNode, GameObserver, GameOutcome, GameOutcomeOf, Player,
};
use crate::settings::{Algorithm, Deadline, LimitChecker, Limits, Settings};

pub(crate) fn play<G: Game>(
    game: &G,
    settings: &Settings,
    limits: &Limits,
    observer: Option<&mut dyn GameObserver<G>>,
) -> Result<GameOutcomeOf<G>, Error> {
    let (calls, moves, counts) = Default::default();
    let mut minimax = Minimax {
        game,
        settings,
        checker: LimitChecker::new(limits, Deadline::start(limits)),
        observer,
        calls,
        moves,
        counts,
    };
    let end = minimax.search();
    let (counts, mut states, mut actions) = (minimax.counts, Vec::new(), Vec::new());
    let (ending, value) = match end {
        Ok(best) => {
            for (action, state) in best.line.into_iter().rev() {
                actions.extend(action);
                states.push(state);
            }
            (Status::Solved, Some(best.value))
        }
        Err(halt) => (halt.limit()?.map_or(Status::Solved, Status::Stopped), None),
    };
    Ok(GameOutcome { status: ending, counts, value, states, actions })
}

/// A value, and the line of play that gives it, from the leaf upward.
struct Best<G: Game> {
    value: G::Value,
    line: Vec<(Option<G::Action>, G::State)>,
}

/// The call for one node of the current line.
struct Call<G: Game> {
    state: G::State,
    action: Option<G::Action>,
    depth: u32,
    player: Player,
    alpha: Number,
    beta: Number,
    best: Option<Best<G>>,
    /// Where its untried moves begin in `moves`.
    first_move: usize,
}

impl<G: Game> Call<G> {
    fn view(&self) -> GameNode<'_, G::State> {
        GameNode {
            state: &self.state,
            depth: self.depth,
            player: self.player,
            alpha: self.alpha,
            beta: self.beta,
        }
    }

    /// Takes in a child's value, and gives the best so far. Of equal moves the first is kept.
    fn back_up(&mut self, child: Best<G>) -> Number {
        let value = child.value.into();
        let is_better =
            |than: Number| if self.player == Player::Max { value > than } else { value < than };
        let best = self.best.take().filter(|best| !is_better(best.value.into())).unwrap_or(child);
        let bound = if self.player == Player::Max { &mut self.alpha } else { &mut self.beta };
        if is_better(*bound) {
            *bound = value;
        }
        self.best.insert(best).value.into()
    }
}

struct Minimax<'a, 'o, G: Game> {
    game: &'a G,
    settings: &'a Settings,
    checker: LimitChecker,
    observer: Option<&'o mut dyn GameObserver<G>>,
    /// The callers of the current call.
    calls: Vec<Call<G>>,
    /// The untried moves of every call, the next on top.
    moves: Vec<(G::Action, G::State)>,
    counts: GameCounts,
}

impl<G: Game> Minimax<'_, '_, G> {
    fn search(&mut self) -> Result<Best<G>, Halt> {
        let mut call =
            self.enter(None, self.game.start(), 0, (Number::NEG_INFINITY, Number::INFINITY))?;
        loop {
            if let Some((action, state)) = self.next_move(&call) {
                let child =
                    self.enter(Some(action), state, call.depth + 1, (call.alpha, call.beta))?;
                self.calls.push(std::mem::replace(&mut call, child));
                continue;
            }
            let best = self.leave(call)?;
            let Some(caller) = self.calls.pop() else { return Ok(best) };
            call = caller;
            let value = call.back_up(best);
            if let Some(observer) = &mut self.observer {
                observer.backed_up(&call.view(), value);
            }
            self.prune(&call);
        }
    }

    fn next_move(&mut self, call: &Call<G>) -> Option<(G::Action, G::State)> {
        if self.moves.len() > call.first_move { self.moves.pop() } else { None }
    }

    /// Visits a node, and lists its moves unless it is at the depth limit.
    fn enter(
        &mut self,
        action: Option<G::Action>,
        state: G::State,
        depth: u32,
        (alpha, beta): (Number, Number),
    ) -> Result<Call<G>, Halt> {
        if self.checker.is_due(self.counts.visited) {
            self.checker.check(self.counts.visited, self.bytes(self.game.heap_bytes(&state)))?;
        }
        self.counts.visited += 1;
        let (player, first_move) = (self.game.turn(&state), self.moves.len());
        let call = Call { state, action, depth, player, alpha, beta, best: None, first_move };
        if let Some(observer) = &mut self.observer {
            go_on(observer.entered(&call.view(), call.action.as_ref()))?;
        }
        if depth < self.settings.depth_limit.unwrap_or(u32::MAX) {
            self.game.moves(&call.state, |action, child| self.moves.push((action, child)));
            let moves = &mut self.moves[first_move..];
            arrange(self.settings.children, moves, |(_, child)| self.game.label(child));
            moves.reverse();
        }
        Ok(call)
    }

    /// Drops the call's untried moves if neither side would let play come to them.
    fn prune(&mut self, call: &Call<G>) {
        let is_cut = if self.settings.prune_equal {
            call.alpha >= call.beta
        } else {
            call.alpha > call.beta
        };
        if is_cut && self.settings.algorithm == Algorithm::AlphaBeta {
            while let Some((action, child)) = self.next_move(call) {
                if let Some(observer) = &mut self.observer {
                    observer.pruned(&call.view(), &action, &child);
                }
            }
        }
    }

    /// Ends a call that has no moves left. If it never had any, it is a leaf.
    fn leave(&mut self, mut call: Call<G>) -> Result<Best<G>, Halt> {
        let mut best = match call.best.take() {
            Some(best) => best,
            None => Best { value: self.evaluate(&call)?, line: Vec::new() },
        };
        if let Some(observer) = &mut self.observer {
            observer.left(&call.view(), best.value.into());
        }
        best.line.push((call.action, call.state));
        Ok(best)
    }

    fn evaluate(&mut self, leaf: &Call<G>) -> Result<G::Value, Halt> {
        self.counts.leaves += 1;
        let value = self.game.try_value(&leaf.state)?;
        let number: Number = value.into();
        if number.partial_cmp(&number).is_none() {
            return Err(Error::BadValue { state: self.game.label(&leaf.state) }.into());
        }
        if let Some(observer) = &mut self.observer {
            observer.evaluated(&leaf.view(), number);
        }
        Ok(value)
    }

    /// The bytes in use, if each state owns `owned`.
    fn bytes(&self, owned: usize) -> usize {
        let observer = self.observer.as_ref().map_or(0, |observer| observer.heap_bytes());
        let owned = (self.calls.len() + self.moves.len()).saturating_mul(owned);
        (size_of_val(&*self.calls) + size_of_val(&*self.moves))
            .saturating_add(owned)
            .saturating_add(observer)
    }
}
