//! What a call of minimax returns: a value, and the line of play that gives it.

use std::iter::successors;
use std::rc::Rc;

use crate::cost::{Exact, Number};
use crate::problem::{Game, Mover};

/// The value of a node.
#[derive(Clone)]
pub(super) enum Value {
    /// For MAX.
    Number(Exact),
    /// An item for each player.
    Tuple(Rc<[Exact]>),
}

impl Value {
    /// The number that `mover` compares. Chance compares no item of a tuple, and gets 0.
    #[inline]
    pub(super) fn seen_by(&self, mover: Mover) -> &Exact {
        match (self, mover) {
            (Self::Number(number), _) => number,
            (Self::Tuple(items), Mover::Player(player)) if (1..=items.len()).contains(&player) => {
                &items[player - 1]
            }
            (Self::Tuple(_), _) => &Exact::ZERO,
        }
    }

    /// Empty for a number.
    pub(super) fn tuple(&self) -> Vec<Number> {
        let Self::Tuple(items) = self else { return Vec::new() };
        items.iter().map(Exact::to_number).collect()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        match self {
            Self::Number(number) => number.heap_bytes(),
            Self::Tuple(items) => items.iter().map(|it| size_of_val(it) + it.heap_bytes()).sum(),
        }
    }
}

pub(super) struct Best<G: Game> {
    pub(super) value: Value,
    /// The same in the game's own type, if it is the value of one leaf.
    pub(super) leaf: Option<G::Value>,
    pub(super) line: Line<G>,
}

impl<G: Game> Best<G> {
    /// A value with no moves after it.
    pub(super) fn new(value: Value, leaf: Option<G::Value>) -> Self {
        Self { value, leaf, line: Line(None) }
    }

    /// The same, seen from before the move that leads to `state`.
    pub(super) fn after(self, action: G::Action, state: G::State) -> Self {
        Self { line: Line(Some(Rc::new(Link { action, state, rest: self.line }))), ..self }
    }
}

impl<G: Game> Clone for Best<G> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), leaf: self.leaf, line: Line(self.line.0.clone()) }
    }
}

/// A list of moves. Lines share their ends, so that a table can keep one for each position.
pub(super) struct Line<G: Game>(Option<Rc<Link<G>>>);

struct Link<G: Game> {
    action: G::Action,
    state: G::State,
    rest: Line<G>,
}

impl<G: Game> Line<G> {
    /// The bytes of one move, with the counters of its `Rc` and the allocator's header.
    pub(super) const LINK_BYTES: usize = size_of::<Link<G>>() + 32;

    pub(super) fn moves(&self) -> impl Iterator<Item = (G::Action, G::State)> {
        successors(self.0.as_deref(), |link| link.rest.0.as_deref())
            .map(|link| (link.action.clone(), link.state.clone()))
    }
}

/// Frees the links in a loop. The automatic way would recurse once for each move.
impl<G: Game> Drop for Line<G> {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Rc::into_inner) {
            self.0 = link.rest.0.take();
        }
    }
}
