//! A game given as a tree of named nodes.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use indexmap::IndexMap;
use search_core::{Fault, Game, Mover, Number, Player};

/// A game whose every position is written out. Nodes may share children, but cycles are not allowed.
///
/// A move is the name of the node that it leads to.
///
/// ```
/// use domain_games::GameTree;
/// use search_core::{Algorithm, Search};
///
/// let tree = GameTree::builder("A")
///     .children("A", ["B", "C"])
///     .children("B", ["D", "E"])
///     .value("C", 2)
///     .value("D", 3)
///     .value("E", 12)
///     .build()?;
///
/// let outcome = Search::new(Algorithm::Minimax).play(&tree)?;
/// assert_eq!(outcome.value(), Some(3.into()));
/// assert_eq!(tree.name(outcome.actions()[0]), "B");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    /// The root is first.
    pub(crate) nodes: IndexMap<String, Node>,
    /// Not empty.
    pub(crate) players: Vec<Mover>,
    /// Makes the fault for a node without a value, from its name and whether it has children.
    pub(crate) no_value: fn(&str, bool) -> Fault,
    /// Whether a value at a MIN node is written as MIN sees it.
    pub(crate) are_values_for_mover: bool,
    // What only a few nodes have, by their index.
    pub(crate) turns: BTreeMap<usize, Mover>,
    pub(crate) tuples: BTreeMap<usize, Vec<Number>>,
    pub(crate) probabilities: BTreeMap<usize, Vec<Number>>,
    pub(crate) statistics: BTreeMap<usize, (Number, u64)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub(crate) children: Vec<usize>,
    pub(crate) value: Option<Number>,
}

/// A node of a [`GameTree`], and whose turn it is there.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Position {
    pub(crate) node: usize,
    /// An index into the cycle of players. A node that is met at two depths may have two.
    turn: usize,
    /// Its place among the children of its parent, which tells a move's probability. It is no part of
    /// what the position is.
    place: usize,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.node, self.turn) == (other.node, other.turn)
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.node, self.turn).hash(hasher);
    }
}

impl GameTree {
    /// The name of a position of this tree.
    pub fn name(&self, position: Position) -> &str {
        self.nodes.get_index(position.node).map_or("", |(name, _)| name)
    }

    pub(crate) fn value_for_max(&self, position: &Position) -> Option<Number> {
        let is_negated = self.are_values_for_mover && self.mover(position) == Mover::Min;
        self.nodes[position.node].value.map(|value| if is_negated { -value } else { value })
    }

    fn missing_value(&self, position: &Position) -> Fault {
        (self.no_value)(self.name(*position), !self.nodes[position.node].children.is_empty())
    }
}

impl Game for GameTree {
    type State = Position;
    type Action = Position;
    type Value = Number;

    fn start(&self) -> Position {
        Position { node: 0, turn: 0, place: 0 }
    }

    fn turn(&self, position: &Position) -> Player {
        if self.mover(position) == Mover::Min { Player::Min } else { Player::Max }
    }

    fn mover(&self, position: &Position) -> Mover {
        self.turns.get(&position.node).copied().unwrap_or(self.players[position.turn])
    }

    fn movers(&self) -> Vec<Mover> {
        self.turns.values().chain(&self.players).copied().collect()
    }

    fn moves(&self, position: &Position, mut emit: impl FnMut(Position, Position)) {
        let turn = (position.turn + 1) % self.players.len();
        for (place, &node) in self.nodes[position.node].children.iter().enumerate() {
            emit(Position { node, turn, place }, Position { node, turn, place });
        }
    }

    fn weight(&self, position: &Position, child: &Position) -> Number {
        let given = self.probabilities.get(&position.node).and_then(|it| it.get(child.place));
        given.copied().unwrap_or(1.into())
    }

    /// NaN for an inner node that was given no value.
    fn value(&self, position: &Position) -> Number {
        self.value_for_max(position).unwrap_or(f64::NAN.into())
    }

    fn try_value(&self, position: &Position) -> Result<Number, Fault> {
        self.value_for_max(position).ok_or_else(|| self.missing_value(position))
    }

    fn has_tuples(&self) -> bool {
        !self.tuples.is_empty()
    }

    fn tuple(&self, position: &Position) -> Vec<Number> {
        self.try_tuple(position).unwrap_or_default()
    }

    fn try_tuple(&self, position: &Position) -> Result<Vec<Number>, Fault> {
        self.tuples.get(&position.node).cloned().ok_or_else(|| self.missing_value(position))
    }

    fn position(&self, position: &Position) -> impl Eq + Hash + use<> {
        (position.node, position.turn)
    }

    fn statistics(&self, position: &Position) -> (Number, u64) {
        self.statistics.get(&position.node).copied().unwrap_or((Number::ZERO, 0))
    }

    fn label(&self, position: &Position) -> String {
        self.name(*position).to_owned()
    }

    fn action_label(&self, _: &Position, child: &Position) -> String {
        self.label(child)
    }
}
