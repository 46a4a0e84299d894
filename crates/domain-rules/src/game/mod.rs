//! A loaded game, as a [`Game`]. Its moves are those of a puzzle.

pub(crate) mod keys;

use std::hash::Hash;

use search_core::{Deadline, Decimal, Fault, Game, Mover, Number, Player, Problem};
use search_spec::Error;

use crate::code::List;
use crate::layout::{LARGE, State};
use crate::machine::Machine;
use crate::mistake::Result;
use crate::parts::{Quantity, Rule};
use crate::puzzle::{Packed, Puzzle};

/// What a game has beside its state and its moves.
#[derive(Debug)]
pub(crate) struct Play {
    /// Not empty.
    pub(crate) players: Vec<Mover>,
    pub(crate) are_values_for_mover: bool,
    /// Whether `value` and `evaluation` give lists.
    pub(crate) has_tuples: bool,
    pub(crate) over: Rule,
    pub(crate) value: Rule,
    pub(crate) evaluation: Option<Rule>,
    pub(crate) turn: Option<Rule>,
    /// Of each move.
    pub(crate) weights: Vec<Quantity>,
}

/// Its states always have the large size, because games are often written with a bit for each square.
pub(crate) struct RulesGame {
    evaluator: Packed<LARGE>,
    play: Play,
    start: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    state: State<LARGE>,
    /// An index into the players.
    turn: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Action {
    /// An index into the moves.
    index: usize,
    weight: Decimal,
}

impl RulesGame {
    /// # Errors
    /// The start is illegal, or has no label or no turn.
    pub(crate) fn new(puzzle: Puzzle, play: Play) -> Result<Self, Error> {
        let evaluator = Packed::new(puzzle)?;
        let start = Position { state: evaluator.start(), turn: 0 };
        let mut game = Self { evaluator, play, start };
        game.start =
            game.position_of(game.evaluator.start(), 0, &Deadline::default()).map_err(|fault| {
                fault
                    .downcast_ref::<Error>()
                    .cloned()
                    .unwrap_or_else(|| Error::new(fault.to_string()))
            })?;
        Ok(game)
    }

    /// `usual` is whose turn it is if the game has no key `turn`.
    #[inline]
    fn position_of(
        &self,
        state: State<LARGE>,
        usual: usize,
        deadline: &Deadline,
    ) -> Result<Position, Fault> {
        let Some(rule) = &self.play.turn else { return Ok(Position { state, turn: usual }) };
        let count = self.play.players.len();
        let turn = self.evaluator.ask(&state, deadline, |machine| {
            let turn = rule.value(machine)?;
            usize::try_from(turn).ok().filter(|&turn| turn < count).ok_or_else(|| {
                let help = format!("`turn` is an index into `players`, from 0 to {}", count - 1);
                rule.node.place.advise(format!("a turn of {turn}"), help)
            })
        })?;
        Ok(Position { state, turn })
    }

    fn weight_of(
        &self,
        state: &State<LARGE>,
        index: usize,
        deadline: &Deadline,
    ) -> Result<Decimal, Fault> {
        let rule = match &self.play.weights[index] {
            Quantity::Fixed(weight) => return Ok(*weight),
            Quantity::Computed(rule) => rule,
        };
        self.evaluator.ask(state, deadline, |machine| {
            let weight = rule.value(machine)?;
            Decimal::from_integer(weight).filter(|_| weight > 0).ok_or_else(|| {
                let help = "a weight must be from 1 to 9 million million; use `when` for a move that cannot happen";
                rule.node.place.advise(format!("a weight of {weight}"), help)
            })
        })
    }

    /// Reads `value` if there are no moves, and otherwise `evaluation`.
    fn result<T>(
        &self,
        position: &Position,
        read: impl Fn(&Machine, i64) -> T,
    ) -> Result<T, Fault> {
        let (state, never) = (&position.state, &Deadline::default());
        let result =
            |rule: &Rule, machine: &mut Machine| rule.value(machine).map(|it| read(machine, it));
        let if_over = self.evaluator.ask(state, never, |machine| {
            let is_over = self.play.over.value(machine)? != 0;
            is_over.then(|| result(&self.play.value, machine)).transpose()
        })?;
        if let Some(value) = if_over {
            return Ok(value);
        }
        let mut has_moves = false;
        self.evaluator.try_successors(state, never, |_, _, _| has_moves = true)?;
        match (has_moves, &self.play.evaluation) {
            (false, _) => {
                self.evaluator.ask(state, never, |machine| result(&self.play.value, machine))
            }
            (true, Some(rule)) => self.evaluator.ask(state, never, |machine| result(rule, machine)),
            (true, None) => {
                let label = self.label(position);
                let error = Error::new(format!(
                    "{label} is at the depth limit, and the game has no `evaluation`"
                ));
                let help =
                    "add an estimate of its value, such as `evaluation = 0`, or search deeper";
                Err(Fault::new(error.at("evaluation").help(help)))
            }
        }
    }
}

/// The engines call the `try_` methods. The others, having no way to report a fault, treat a position
/// in which one arises as the end of a drawn game.
impl Game for RulesGame {
    type State = Position;
    type Action = Action;
    /// Wide enough to negate any value.
    type Value = i128;

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn turn(&self, position: &Position) -> Player {
        if self.mover(position) == Mover::Min { Player::Min } else { Player::Max }
    }

    fn mover(&self, position: &Position) -> Mover {
        self.play.players[position.turn]
    }

    fn movers(&self) -> Vec<Mover> {
        self.play.players.clone()
    }

    fn moves(&self, position: &Position, emit: impl FnMut(Action, Position)) {
        self.try_moves(position, &Deadline::default(), emit).unwrap_or_default();
    }

    fn try_moves(
        &self,
        position: &Position,
        deadline: &Deadline,
        mut emit: impl FnMut(Action, Position),
    ) -> Result<(), Fault> {
        let (state, mut outcome) = (&position.state, Ok(()));
        let is_over = self.evaluator.ask(state, deadline, |machine| {
            // The goal is false, but its test also tries the parts of the label that could fail.
            Ok(self.evaluator.puzzle.is_goal(machine)? || self.play.over.value(machine)? != 0)
        })?;
        if is_over {
            return Ok(());
        }
        let next = if position.turn + 1 < self.play.players.len() { position.turn + 1 } else { 0 };
        let is_chance = self.mover(position) == Mover::Chance;
        let mut add = |index, child| {
            let weight =
                if is_chance { self.weight_of(state, index, deadline)? } else { Decimal::ONE };
            emit(Action { index, weight }, self.position_of(child, next, deadline)?);
            Ok(())
        };
        self.evaluator.try_successors(state, deadline, |index, child, _| {
            if outcome.is_ok() {
                outcome = add(index, child);
            }
        })?;
        outcome
    }

    fn weight(&self, _: &Position, action: &Action) -> Number {
        action.weight.into()
    }

    fn value(&self, position: &Position) -> i128 {
        self.try_value(position).unwrap_or_default()
    }

    fn try_value(&self, position: &Position) -> Result<i128, Fault> {
        let value = self.result(position, |_, value| i128::from(value))?;
        let is_negated = self.play.are_values_for_mover && self.mover(position) == Mover::Min;
        Ok(if is_negated { -value } else { value })
    }

    fn has_tuples(&self) -> bool {
        self.play.has_tuples
    }

    fn tuple(&self, position: &Position) -> Vec<Number> {
        self.try_tuple(position).unwrap_or_default()
    }

    fn try_tuple(&self, position: &Position) -> Result<Vec<Number>, Fault> {
        self.result(position, |machine, list| {
            machine.items(List::from(list)).iter().map(|&item| item.into()).collect()
        })
    }

    fn position(&self, position: &Position) -> impl Eq + Hash + use<> {
        position.clone()
    }

    fn may_repeat(&self) -> bool {
        true
    }

    fn label(&self, position: &Position) -> String {
        self.evaluator.label(&position.state)
    }

    fn action_label(&self, position: &Position, action: &Action) -> String {
        self.evaluator.action_label(&position.state, &action.index)
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        self.evaluator.heap_bytes(&position.state)
    }
}
