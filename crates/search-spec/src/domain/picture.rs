//! What a problem looks like, in plain shapes.
//!
//! A domain describes its problem as a [`Grid`], a [`Network`] or a [`Board`] for each state.
//! Shapes know states by their labels, as reports do, so the drawing code needs to know no domain.
//! The search tree can be drawn even if a domain offers no picture.

use std::fmt::{self, Display};
use std::sync::Arc;

use search_core::{Mover, Number};

use indexmap::IndexMap;
use itertools::Itertools;

/// The shapes that a domain offers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Picture {
    /// Each state is a cell of one grid, as in a maze.
    Grid(Grid),
    /// Each state is a node of one graph. A game's network is its whole tree, which lets a picture
    /// show what lies under a branch that was cut.
    Network(Network),
    /// Each state is a board of its own, as in a sliding puzzle.
    Boards(Boards),
}

/// A row and a column, from 0 at the top left.
pub type Place = (usize, usize);

/// What a [`Cell`] is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ground {
    /// Ordinary ground.
    Floor,
    /// Never entered.
    Wall,
    /// Ground with a cost of its own, which decides how dark it is drawn.
    Terrain(f64),
}

/// A kind of cell in a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The character that stands for the cell when the grid is printed as text. Terrain with the
    /// character `¤` is printed as its cost.
    pub character: char,
    /// What the cell is made of.
    pub ground: Ground,
}

impl Cell {
    /// A cell of `ground` that is printed as `character`.
    pub fn new(character: char, ground: Ground) -> Self {
        Self { character, ground }
    }

    fn key(self) -> (char, u8, u64) {
        match self.ground {
            Ground::Floor => (self.character, 0, 0),
            Ground::Wall => (self.character, 1, 0),
            Ground::Terrain(cost) => (self.character, 2, cost.to_bits()),
        }
    }
}

/// A rectangle of cells, usually at one byte a cell. The state at a cell is labelled `(row,column)`.
///
/// ```
/// use search_spec::picture::{Cell, Grid, Ground};
///
/// let text = [['S', '#'], [' ', 'G']];
/// let grid = Grid::new(2, 2, |(row, column)| match text[row][column] {
///     '#' => Cell::new('#', Ground::Wall),
///     other => Cell::new(other, Ground::Floor),
/// })
/// .with_start((0, 0))
/// .with_goals([(1, 1)]);
///
/// assert_eq!(grid.locate("(0,1)"), Some((0, 1)));
/// assert_eq!(grid.cell((0, 1)).map(|cell| cell.ground), Some(Ground::Wall));
/// assert_eq!(grid.locate("(2,0)"), None);
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    rows: usize,
    columns: usize,
    kinds: Vec<Cell>,
    /// The kind of each cell, in `width` bytes with the lowest first. Most grids need only one.
    cells: Vec<u8>,
    width: usize,
    starts: Vec<Place>,
    goals: Vec<Place>,
}

impl Grid {
    /// Asks `cell` for every place, row by row.
    pub fn new(rows: usize, columns: usize, mut cell: impl FnMut(Place) -> Cell) -> Self {
        let mut kinds = IndexMap::new();
        let (mut cells, mut width) = (Vec::new(), 1);
        for place in (0..rows).cartesian_product(0..columns) {
            let cell = cell(place);
            let kind = kinds.insert_full(cell.key(), cell).0.to_le_bytes();
            if kind.get(width).is_some_and(|&byte| byte != 0) {
                cells = cells.chunks(width).flat_map(|it| it.iter().chain(&[0])).copied().collect();
                width += 1;
            }
            cells.extend(kind.into_iter().take(width));
        }
        let kinds = kinds.into_values().collect();
        Self { rows, columns, kinds, cells, width, starts: Vec::new(), goals: Vec::new() }
    }

    /// Marks the start.
    #[must_use]
    pub fn with_start(self, start: Place) -> Self {
        self.with_starts([start])
    }

    /// Marks several starts, in place of any that were marked before.
    #[must_use]
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = Place>) -> Self {
        self.starts = starts.into_iter().unique().collect();
        self
    }

    /// Marks the goals.
    #[must_use]
    pub fn with_goals(mut self, goals: impl IntoIterator<Item = Place>) -> Self {
        self.goals = goals.into_iter().collect();
        self
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cell at a place, if that is inside the grid.
    pub fn cell(&self, (row, column): Place) -> Option<Cell> {
        if row >= self.rows || column >= self.columns {
            return None;
        }
        let bytes = self.cells.chunks(self.width).nth(row * self.columns + column)?;
        let kind = bytes.iter().rev().fold(0, |kind, &byte| kind << 8 | usize::from(byte));
        self.kinds.get(kind).copied()
    }

    /// Each kind of cell once, in order of first appearance.
    pub fn kinds(&self) -> &[Cell] {
        &self.kinds
    }

    /// Where the search starts. If there are several starts, it is the first.
    pub fn start(&self) -> Option<Place> {
        self.starts.first().copied()
    }

    /// Every place where the search starts.
    pub fn starts(&self) -> &[Place] {
        &self.starts
    }

    /// Where the search may end.
    pub fn goals(&self) -> &[Place] {
        &self.goals
    }

    /// The place of the state with this label, if that is inside the grid.
    pub fn locate(&self, label: &str) -> Option<Place> {
        let (row, column) = label.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        let (row, column) = (row.trim().parse().ok()?, column.trim().parse().ok()?);
        (row < self.rows && column < self.columns).then_some((row, column))
    }
}

/// A node of a [`Network`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// The state's label.
    pub label: String,
    /// Where the node stands, with y upward, in any unit.
    pub position: Option<(f64, f64)>,
    /// The number written beside the node: its heuristic or, in a game, its value.
    pub value: Option<String>,
    /// Whether the node is a goal.
    pub is_goal: bool,
    /// The value that local search optimises, as it is written.
    pub local_value: Option<String>,
    /// In a game, who moves there.
    pub mover: Option<Mover>,
    /// In a game, the total and the visits with which Monte Carlo tree search begins there.
    pub statistics: Option<(Number, u64)>,
}

impl Node {
    /// A node with no position and no value, which is not a goal.
    pub fn new(label: impl Into<String>) -> Self {
        let (position, value, mover, statistics) = Default::default();
        Self {
            label: label.into(),
            position,
            value,
            is_goal: false,
            local_value: None,
            mover,
            statistics,
        }
    }

    /// Fixes the node's position, with y upward.
    #[must_use]
    pub fn at(mut self, x: f64, y: f64) -> Self {
        self.position = Some((x, y));
        self
    }

    /// Gives the node's heuristic or, in a game, its value.
    #[must_use]
    pub fn with_value(mut self, value: impl Display) -> Self {
        self.value = Some(value.to_string());
        self
    }

    /// Says whether the node is a goal.
    #[must_use]
    pub fn goal(mut self, is_goal: bool) -> Self {
        self.is_goal = is_goal;
        self
    }
}

/// An edge of a [`Network`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// The index of the node that the edge leaves.
    pub from: usize,
    /// The index of the node that the edge enters.
    pub to: usize,
    /// The cost, as it is written. Costs are not drawn when all of them are 1. In a game, it is the
    /// probability of a move by chance.
    pub cost: Option<String>,
    /// The edge's own name, which is also the label of the action that follows it.
    pub name: Option<String>,
    /// Whether it belongs to the same action as the edge before it. The edges to the targets of one
    /// action are joined by an arc, and the first of them has the action's name.
    pub is_joined: bool,
}

impl Edge {
    /// An edge between two nodes, given by their indices in the network.
    pub fn new(from: usize, to: usize) -> Self {
        Self { from, to, cost: None, name: None, is_joined: false }
    }

    /// Gives the edge's cost.
    #[must_use]
    pub fn with_cost(mut self, cost: impl Display) -> Self {
        self.cost = Some(cost.to_string());
        self
    }

    /// Says whether it belongs to the same action as the edge before it.
    #[must_use]
    pub fn joined(mut self, is_joined: bool) -> Self {
        self.is_joined = is_joined;
        self
    }

    /// Gives the edge's name.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }
}

/// Nodes and the edges between them. It is laid out automatically unless every node has a position.
///
/// ```
/// use search_spec::picture::{Edge, Network, Node};
///
/// let nodes = [Node::new("S").with_value(3), Node::new("G").goal(true)];
/// let network = Network::new(nodes, [Edge::new(0, 1).with_cost(4)]).directed(true).with_start(0);
/// assert_eq!(network.edges()[0].cost.as_deref(), Some("4"));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    directed: bool,
    starts: Vec<usize>,
}

impl Network {
    /// An undirected network, each edge given once. An edge with an end that is no node is left out.
    pub fn new(
        nodes: impl IntoIterator<Item = Node>,
        edges: impl IntoIterator<Item = Edge>,
    ) -> Self {
        let nodes: Vec<_> = nodes.into_iter().collect();
        let edges = edges.into_iter().filter(|edge| edge.from.max(edge.to) < nodes.len()).collect();
        Self { nodes, edges, directed: false, starts: Vec::new() }
    }

    /// Says whether edges are arrows.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = directed;
        self
    }

    /// Marks the node with this index as the start.
    #[must_use]
    pub fn with_start(self, start: usize) -> Self {
        self.with_starts([start])
    }

    /// Marks the nodes with these indices as starts, in place of any that were marked before.
    #[must_use]
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = usize>) -> Self {
        self.starts =
            starts.into_iter().filter(|&start| start < self.nodes.len()).unique().collect();
        self
    }

    /// The nodes, in the order given.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The edges, in the order given.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Whether edges are arrows.
    pub fn is_directed(&self) -> bool {
        self.directed
    }

    /// The index of the start. If there are several starts, it is the first.
    pub fn start(&self) -> Option<usize> {
        self.starts.first().copied()
    }

    /// The index of every start.
    pub fn starts(&self) -> &[usize] {
        &self.starts
    }
}

/// One state as rows of squares, each with a short text. An empty text is an empty square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: Vec<Vec<String>>,
}

impl Board {
    /// A board with these rows, from the top.
    pub fn new<R, S>(rows: impl IntoIterator<Item = R>) -> Self
    where
        R: IntoIterator<Item = S>,
        S: Into<String>,
    {
        Self {
            rows: rows.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect(),
        }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }
}

/// A way to draw any state as a [`Board`], given its label.
///
/// ```
/// use search_spec::picture::{Board, Boards};
///
/// let boards = Boards::new(|label| {
///     let square = |tile| if tile == "0" { "" } else { tile };
///     Some(Board::new(label.split('/').map(|row| row.split(' ').map(square))))
/// });
/// assert_eq!(boards.board("1 2/3 0"), Some(Board::new([["1", "2"], ["3", ""]])));
/// ```
#[derive(Clone)]
pub struct Boards(Arc<DrawBoard>);

type DrawBoard = dyn Fn(&str) -> Option<Board> + Send + Sync;

impl Boards {
    /// Draws states with `board`. A state for which it gives `None` is shown by its label.
    pub fn new(board: impl Fn(&str) -> Option<Board> + Send + Sync + 'static) -> Self {
        Self(Arc::new(board))
    }

    /// The board of the state with this label.
    pub fn board(&self, label: &str) -> Option<Board> {
        (self.0)(label)
    }
}

impl fmt::Debug for Boards {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Boards").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_keeps_every_cell_however_many_kinds_it_has() {
        for columns in [1, 128, 129, 32_768, 32_769] {
            let cell = |(row, column): Place| {
                let cost = u32::try_from(row * columns + column).unwrap();
                Cell::new('.', Ground::Terrain(cost.into()))
            };
            let grid = Grid::new(2, columns, cell);
            let mut places = (0..2).cartesian_product(0..columns);
            assert!(places.all(|place| grid.cell(place) == Some(cell(place))), "{columns}");
        }
    }
}
