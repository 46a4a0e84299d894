//! A game given as a tree of named nodes.

use indexmap::IndexMap;
use search_core::{Fault, Game, Number, Player};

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
    pub(crate) players: Vec<Player>,
    /// Makes the fault for a node of this name that is at the depth limit without a value.
    pub(crate) no_value: fn(&str) -> Fault,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub(crate) children: Vec<usize>,
    pub(crate) value: Option<Number>,
}

/// A node of a [`GameTree`], and whose turn it is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    node: usize,
    /// An index into the cycle of players. A node that is met at two depths may have two.
    turn: usize,
}

impl GameTree {
    /// The name of a position of this tree.
    pub fn name(&self, position: Position) -> &str {
        self.nodes.get_index(position.node).map_or("", |(name, _)| name)
    }
}

impl Game for GameTree {
    type State = Position;
    type Action = Position;
    type Value = Number;

    fn start(&self) -> Position {
        Position { node: 0, turn: 0 }
    }

    fn turn(&self, position: &Position) -> Player {
        self.players[position.turn]
    }

    fn moves(&self, position: &Position, mut emit: impl FnMut(Position, Position)) {
        let turn = (position.turn + 1) % self.players.len();
        for &node in &self.nodes[position.node].children {
            emit(Position { node, turn }, Position { node, turn });
        }
    }

    /// NaN for an inner node that was given no value.
    fn value(&self, position: &Position) -> Number {
        self.nodes[position.node].value.unwrap_or(f64::NAN.into())
    }

    fn try_value(&self, position: &Position) -> Result<Number, Fault> {
        self.nodes[position.node].value.ok_or_else(|| (self.no_value)(self.name(*position)))
    }

    fn label(&self, position: &Position) -> String {
        self.name(*position).to_owned()
    }

    fn action_label(&self, _: &Position, child: &Position) -> String {
        self.label(child)
    }
}
