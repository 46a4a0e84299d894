//! Minimax, fail-soft alpha-beta and their variants, with their calls on a stack of their own.
//!
//! ```text
//! search(node, α, β):
//!     if the table has a value that is good enough: return it
//!     if node has no moves, or is at the depth limit: return its value
//!     if chance moves: return the average of its children
//!     for each child:
//!         best = the better of best and search(child, α, β), for whoever moves
//!         MAX raises α to best, and MIN lowers β to best
//!         if α ≥ β: prune the other children
//!     return best
//! ```
//!
//! Values are always for MAX. Negamax differs only in what it shows of a MIN node.

use std::hash::Hash;

use super::chance::Average;
use super::line::{Best, Line, Value};
use super::positions::{Found, Positions};
use super::refusals::{check_mover, check_value};
use super::window::{Pruning, Window};
use crate::cost::{Exact, Number};
use crate::engine::shared::{arrange, go_on};
use crate::error::{Error, Halt};
use crate::outcome::Status;
use crate::problem::{Game, GameCounts, GameNode, GameObserver, GameOutcome, GameOutcomeOf, Mover};
use crate::settings::{Algorithm, Deadline, LimitChecker, Limits, Settings};

pub(super) fn play<G: Game>(
    game: &G,
    settings: &Settings,
    limits: &Limits,
    observer: Option<&mut dyn GameObserver<G>>,
) -> Result<GameOutcomeOf<G>, Error> {
    let mut minimax = Minimax {
        game,
        settings,
        whole: Window::whole(settings),
        pruning: Pruning::of(settings),
        has_tuples: game.has_tuples(),
        tuple_length: None,
        checker: LimitChecker::new(limits, Deadline::start(limits)),
        observer,
        calls: Vec::new(),
        moves: Vec::new(),
        average_bytes: 0,
        positions: Positions::new(game, settings),
        position: G::position,
        counts: GameCounts::default(),
    };
    let end = minimax.search();
    let stored = minimax.positions.as_ref().map_or(0, Positions::stored);
    let mut outcome = GameOutcome::new(GameCounts { stored, ..minimax.counts });
    match end {
        Ok((root, best)) => {
            outcome.value = best.leaf;
            outcome.tuple = best.value.tuple();
            outcome.number = (!minimax.has_tuples).then(|| root.shown(&best.value));
            (outcome.actions, outcome.states) = best.line.moves().unzip();
            outcome.states.insert(0, root.state);
        }
        Err(halt) => outcome.status = halt.limit()?.map_or(Status::Solved, Status::Stopped),
    }
    Ok(outcome)
}

/// The call for one node of the current line.
struct Call<G: Game> {
    state: G::State,
    action: Option<G::Action>,
    depth: u32,
    mover: Mover,
    /// Whether its values are shown as MIN sees them.
    is_negated: bool,
    arrival: Window,
    window: Window,
    best: Option<Best<G>>,
    /// At a chance node that has moves.
    average: Option<Box<Average>>,
    /// Where its untried moves begin in `moves`.
    first_move: usize,
    /// Where its value goes in `positions`.
    place: Option<usize>,
}

impl<G: Game> Call<G> {
    /// Takes in the value of a child. Of equal moves the first is kept.
    fn back_up(&mut self, action: G::Action, state: G::State, child: Best<G>) {
        if let Some(average) = &mut self.average {
            self.best = Some(Best::new(average.add(&child.value), None));
            return;
        }
        let (mover, value) = (self.mover, child.value.seen_by(self.mover));
        let beats = |other: &Exact| if mover == Mover::Min { value < other } else { value > other };
        match mover {
            Mover::Max if beats(&self.window.alpha) => self.window.alpha = value.clone(),
            Mover::Min if beats(&self.window.beta) => self.window.beta = value.clone(),
            _ => {}
        }
        if self.best.as_ref().is_none_or(|best| beats(best.value.seen_by(mover))) {
            self.best = Some(child.after(action, state));
        }
    }

    /// Whether the untried moves cannot matter. A chance node's value then becomes a bound.
    fn cut(&mut self, pruning: Pruning) -> bool {
        let Some(average) = &self.average else {
            return pruning.at_most(&self.window.beta, &self.window.alpha);
        };
        let Some(bound) = average.cut(&self.window, pruning) else { return false };
        self.best = Some(Best::new(Value::Number(bound), None));
        true
    }

    fn shown(&self, value: &Value) -> Number {
        let number = value.seen_by(self.mover).to_number();
        if self.is_negated { -number } else { number }
    }
}

struct Minimax<'a, 'o, G: Game, K, F> {
    game: &'a G,
    settings: &'a Settings,
    whole: Window,
    pruning: Pruning,
    has_tuples: bool,
    /// The length of the first tuple that was read.
    tuple_length: Option<usize>,
    checker: LimitChecker,
    observer: Option<&'o mut dyn GameObserver<G>>,
    /// The callers of the current call.
    calls: Vec<Call<G>>,
    /// The untried moves of every call, the next on top.
    moves: Vec<(G::Action, G::State)>,
    average_bytes: usize,
    positions: Option<Positions<G, K>>,
    /// [`Game::position`], whose result `K` has no name.
    position: F,
    counts: GameCounts,
}

impl<G: Game, K: Eq + Hash, F: Fn(&G, &G::State) -> K> Minimax<'_, '_, G, K, F> {
    fn search(&mut self) -> Result<(Call<G>, Best<G>), Halt> {
        let mut call = self.enter(None, self.game.start(), 0, self.whole.clone())?;
        loop {
            if let Some((action, state)) = self.next_move(&call) {
                let window = match &mut call.average {
                    Some(average) => average.next_window(&call.window, &self.whole),
                    None => call.window.clone(),
                };
                let child = self.enter(Some(action), state, call.depth + 1, window)?;
                self.calls.push(std::mem::replace(&mut call, child));
                continue;
            }
            let best = self.leave(&mut call)?;
            let (Some(caller), Some(action)) = (self.calls.pop(), call.action.take()) else {
                return Ok((call, best));
            };
            let child = std::mem::replace(&mut call, caller).state;
            if call.average.is_some() {
                self.check_finite(&best.value, &child)?;
            }
            call.back_up(action, child, best);
            self.tell(&call, call.best.as_ref(), |it, node, best| it.backed_up(node, best));
            if call.cut(self.pruning) {
                while let Some((action, child)) = self.next_move(&call) {
                    self.tell(&call, None, |it, node, _| it.pruned(node, &action, &child));
                }
            }
        }
    }

    fn next_move(&mut self, call: &Call<G>) -> Option<(G::Action, G::State)> {
        if self.moves.len() > call.first_move { self.moves.pop() } else { None }
    }

    /// Visits a node, and lists its moves unless it is a hit or at the depth limit.
    fn enter(
        &mut self,
        action: Option<G::Action>,
        state: G::State,
        depth: u32,
        window: Window,
    ) -> Result<Call<G>, Halt> {
        if self.checker.is_due(self.counts.visited) {
            self.checker.check(self.counts.visited, self.bytes(self.game.heap_bytes(&state)))?;
        }
        self.counts.visited += 1;
        let (algorithm, own_mover) = (self.settings.algorithm, self.game.mover(&state));
        check_mover(algorithm, own_mover, self.has_tuples)?;
        let is_min = own_mover == Mover::Min;
        let is_uniform = is_min && algorithm == Algorithm::Expectimax;
        let mut call = Call {
            state,
            action,
            depth,
            mover: if is_uniform { Mover::Chance } else { own_mover },
            is_negated: is_min && algorithm.is_negamax(),
            arrival: window.clone(),
            window,
            best: None,
            average: None,
            first_move: self.moves.len(),
            place: None,
        };
        let flow = self.tell(&call, None, |it, node, _| it.entered(node, call.action.as_ref()));
        flow.map_or(Ok(()), go_on)?;
        self.look_up(&mut call)?;
        if call.best.is_none() && depth < self.settings.depth_limit.unwrap_or(u32::MAX) {
            let add = |action, child| self.moves.push((action, child));
            self.game.try_moves(&call.state, &self.checker.deadline, add)?;
            let moves = &mut self.moves[call.first_move..];
            arrange(self.settings.children, moves, |(_, child)| self.game.label(child));
            moves.reverse();
            if call.mover == Mover::Chance && !moves.is_empty() {
                call.average = Some(self.average(&call, is_uniform)?);
            }
        }
        Ok(call)
    }

    /// Gives the call its value, if the table has one that is good enough.
    fn look_up(&mut self, call: &mut Call<G>) -> Result<(), Error> {
        let Some(positions) = &mut self.positions else { return Ok(()) };
        match positions.look_up((self.position)(self.game, &call.state), call.depth, &call.window) {
            Found::Miss(place) => call.place = Some(place),
            Found::Hit(best) => {
                self.counts.hits += 1;
                self.tell(call, Some(&best), |it, node, value| it.hit(node, value));
                call.best = Some(best);
            }
            Found::Repeat => {
                let (label, depth) = (self.game.label(&call.state), call.depth);
                let message = format!(
                    "the position {label} comes up again at depth {depth}, so the game may never end; \
                     set depth_limit, or add a rule that ends it"
                );
                return Err(Error::settings("depth_limit", message));
            }
        }
        Ok(())
    }

    /// Begins the average over the moves of a chance node.
    fn average(&mut self, call: &Call<G>, is_uniform: bool) -> Result<Box<Average>, Error> {
        let mut weights = Vec::new();
        for (action, _) in self.moves[call.first_move..].iter().rev() {
            let weight = if is_uniform { 1.into() } else { self.game.weight(&call.state, action) };
            if !(weight > Number::ZERO && weight.is_finite()) {
                return Err(Error::bad_game(format!(
                    "the move {} from {} has the weight {weight}; a weight must be finite and above 0",
                    self.game.action_label(&call.state, action),
                    self.game.label(&call.state),
                )));
            }
            weights.push(weight.into());
        }
        let average = Box::new(Average::new(&weights));
        self.average_bytes += average.heap_bytes();
        self.tell(call, None, |it, node, _| it.weighed(node, &average.probabilities()));
        Ok(average)
    }

    fn check_finite(&self, value: &Value, child: &G::State) -> Result<(), Error> {
        let is_finite = |it: &Exact| !matches!(it, Exact::Small(number) if !number.is_finite());
        match value {
            Value::Number(number) if is_finite(number) => Ok(()),
            Value::Tuple(items) if items.iter().all(is_finite) => Ok(()),
            _ => Err(Error::bad_game(format!(
                "the value of {} is infinite, and a chance node cannot average it; \
                 use a large number instead",
                self.game.label(child)
            ))),
        }
    }

    /// Ends a call that has no moves left. If it has no value either, it is a leaf.
    fn leave(&mut self, call: &mut Call<G>) -> Result<Best<G>, Halt> {
        let (best, is_leaf) = match call.best.take() {
            Some(best) => (best, false),
            None => (self.evaluate(call)?, true),
        };
        if let (Some(positions), Some(place)) = (&mut self.positions, call.place) {
            positions.store(place, &best, (!is_leaf).then_some(&call.arrival));
        }
        self.average_bytes -= call.average.as_ref().map_or(0, |average| average.heap_bytes());
        self.tell(call, Some(&best), |it, node, value| it.left(node, value));
        Ok(best)
    }

    fn evaluate(&mut self, leaf: &Call<G>) -> Result<Best<G>, Halt> {
        self.counts.leaves += 1;
        let label = || self.game.label(&leaf.state);
        let best = if self.has_tuples {
            let items = self.game.try_tuple(&leaf.state)?;
            items.iter().try_for_each(|&item| check_value(self.settings, item, label))?;
            self.check_length(items.len(), &leaf.state)?;
            Best::new(Value::Tuple(items.into_iter().map(Exact::from).collect()), None)
        } else {
            let value = self.game.try_value(&leaf.state)?;
            check_value(self.settings, value.into(), label)?;
            Best::new(Value::Number(Exact::Small(value.into())), Some(value))
        };
        self.tell(leaf, Some(&best), |it, node, value| it.evaluated(node, value));
        Ok(best)
    }

    /// Refuses a tuple that is not as long as the first, or a first one that leaves out a player.
    fn check_length(&mut self, length: usize, leaf: &G::State) -> Result<(), Error> {
        let why = match self.tuple_length.replace(length) {
            Some(first) if first == length => return Ok(()),
            Some(first) => format!("the values before it have {first}"),
            None => {
                let lacks =
                    |it: &Mover| matches!(it, Mover::Player(n) if !(1..=length).contains(n));
                match self.game.movers().into_iter().find(lacks) {
                    Some(player) => format!("so none is for player {player}"),
                    None if length == 0 => "it needs at least one".to_owned(),
                    None => return Ok(()),
                }
            }
        };
        let (label, plural) = (self.game.label(leaf), if length == 1 { "" } else { "s" });
        Err(Error::bad_game(format!("the value of {label} has {length} item{plural}, and {why}")))
    }

    /// Shows the node, and perhaps a value of it, to the observer.
    #[inline]
    fn tell<T>(
        &mut self,
        call: &Call<G>,
        best: Option<&Best<G>>,
        event: impl FnOnce(&mut dyn GameObserver<G>, &GameNode<'_, G::State>, Number) -> T,
    ) -> Option<T> {
        let observer = self.observer.as_deref_mut()?;
        let (alpha, beta) = (call.window.alpha.to_number(), call.window.beta.to_number());
        let (alpha, beta) = if call.is_negated { (-beta, -alpha) } else { (alpha, beta) };
        let node = GameNode {
            state: &call.state,
            depth: call.depth,
            player: self.game.turn(&call.state),
            mover: call.mover,
            alpha,
            beta,
            tuple: &best.map(|best| best.value.tuple()).unwrap_or_default(),
        };
        Some(event(observer, &node, best.map_or(Number::ZERO, |best| call.shown(&best.value))))
    }

    /// The bytes in use, if each state owns `owned`.
    fn bytes(&self, owned: usize) -> usize {
        let observer = self.observer.as_ref().map_or(0, |observer| observer.heap_bytes());
        let table = self.positions.as_ref().map_or(0, |positions| positions.bytes(owned));
        let owned = (2 * self.calls.len() + self.moves.len()).saturating_mul(owned);
        let lines = self.calls.len() * Line::<G>::LINK_BYTES;
        (size_of_val(&*self.calls) + size_of_val(&*self.moves) + lines + self.average_bytes)
            .saturating_add(owned)
            .saturating_add(table)
            .saturating_add(observer)
    }
}
