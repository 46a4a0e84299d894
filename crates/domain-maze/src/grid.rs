//! A tile map and its legal moves, computed once for any number of searches.

use std::fmt;
use std::hint::cold_path;
use std::sync::Arc;

use prefetch_index::prefetch_index;
use search_core::Decimal;

use crate::heuristic::{Scale, diagonal_cost};
use crate::prepared::{Parts, Tables};
use crate::steps::{Step, Steps};
use crate::tile_map::{Kind, TileMap, WALL, WATER};
use crate::watch::Watch;
use crate::{Diagonals, Error, Move, Position, Tile};

/// A cell of a [`Grid`], in 32 bits: the state of a maze. [`Grid::position`] says where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

impl Cell {
    /// The cell's number, counting row by row from 0.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the limit on cells is under 2³²")]
    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    fn after(self, step: &Step) -> Self {
        Self(self.0.wrapping_add_signed(step.offset))
    }
}

/// Walls, floor and terrain, with the legal moves from each cell.
///
/// A grid has no start or goal. Put it in an [`Arc`] to share it among many
/// [`Maze`](crate::Maze)s, each of which is then made in constant time.
///
/// ```
/// use domain_maze::{Diagonals, Grid, Tile};
///
/// let tile = |(row, column)| if row == 1 && column < 3 { Tile::Wall } else { Tile::Floor };
/// let grid = Grid::from_fn(3, 4, tile)?.with_diagonals(Diagonals::Clear);
/// assert_eq!(grid.tile((1, 2)), Some(Tile::Wall));
/// # Ok::<(), domain_maze::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    tiles: TileMap,
    diagonals: Diagonals,
    order: Vec<Move>,
    /// The moves of `order` that `diagonals` allows.
    steps: Steps,
    /// For each cell, which of those are legal from it.
    masks: Vec<u8>,
    /// The straight and the diagonal cost of entering each kind of cell; empty without terrain.
    costs: Vec<[Decimal; 2]>,
    /// 2⁶³ ÷ columns, rounded up: multiplying by it replaces a division.
    reciprocal: u64,
    pub(crate) scale: Scale,
    /// A clone has the same cells and moves, and so shares them.
    pub(crate) tables: Arc<Tables>,
}

impl Grid {
    /// A grid whose tiles `tile` gives, row by row. Moves are up, down, left and right.
    ///
    /// # Errors
    ///
    /// If the grid is empty or over 100 million cells, if a cost is negative or over 10⁹, or if
    /// there are over 65,000 different costs.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        tile: impl FnMut(Position) -> Tile,
    ) -> Result<Self, Error> {
        TileMap::from_fn(rows, columns, tile, &Watch::never()).map(Self::with_straight_moves)
    }

    /// The same tiles with another rule for diagonal steps, which cost √2 times as much as
    /// straight ones, rounded up to a millionth.
    #[must_use]
    pub fn with_diagonals(self, diagonals: Diagonals) -> Self {
        Self::new(self.tiles, diagonals, self.order, &Watch::never())
    }

    /// The same tiles with only these moves, tried in this order. Diagonal moves among them
    /// count only as far as [`with_diagonals`](Self::with_diagonals) allows.
    ///
    /// # Errors
    ///
    /// If a move is listed twice.
    pub fn with_moves(self, moves: &[Move]) -> Result<Self, Error> {
        match moves.iter().enumerate().find(|&(at, one)| moves[..at].contains(one)) {
            Some((_, &repeated)) => Err(Error::RepeatedMove(repeated)),
            None => Ok(Self::new(self.tiles, self.diagonals, moves.to_vec(), &Watch::never())),
        }
    }

    /// Prepares the grid for about this many searches by [`Algorithm::Auto`](search_core::Algorithm::Auto),
    /// which are then much faster. Call it once, after the moves are set: when a level is loaded, for example.
    ///
    /// From 144 queries on, it measures the distances from 4 to 32 landmarks to all cells. Each
    /// landmark takes about as long as one search through the whole grid, and 4 bytes a cell; together
    /// they take at most 512 MiB. A grid on which some move has no opposite gets none.
    ///
    /// ```
    /// use std::sync::Arc;
    ///
    /// use domain_maze::{Grid, Maze};
    /// use search_core::{Algorithm, Search};
    ///
    /// let level = Arc::new(Grid::perfect(41, 41, 7)?);
    /// level.prepare(10_000);
    ///
    /// for monster in [(0, 40), (40, 0), (40, 40)] {
    ///     let chase = Maze::new(Arc::clone(&level), monster, [(20, 20)])?;
    ///     let path = Search::new(Algorithm::Auto).run(&chase)?.into_solution().unwrap();
    ///     assert_eq!(level.position(path.states()[path.length()]), (20, 20));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prepare(&self, queries: usize) {
        self.tables.prepare(&self.parts(), queries);
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.tiles.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.tiles.columns
    }

    /// The tile at a position, unless that is off the grid.
    pub fn tile(&self, position: Position) -> Option<Tile> {
        self.tiles.get(position)
    }

    /// The cell at a position.
    ///
    /// # Errors
    ///
    /// If the position is off the grid or is a wall.
    pub fn cell(&self, position: Position) -> Result<Cell, Error> {
        match self.tile(position) {
            Some(Tile::Wall) => Err(Error::Wall(position)),
            _ => self.cell_or_wall(position),
        }
    }

    /// A wall is a cell with no moves.
    pub(crate) fn cell_or_wall(&self, position: Position) -> Result<Cell, Error> {
        match self.tile(position) {
            None => Err(Error::Outside { position, last: (self.rows() - 1, self.columns() - 1) }),
            Some(_) => Ok(Cell::from_index(position.0 * self.columns() + position.1)),
        }
    }

    /// The row and column of a cell of this grid.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the row is below the cell's number")]
    pub fn position(&self, cell: Cell) -> Position {
        // Exact while cell × columns < 2⁶³, which the limit on cells ensures.
        let twice = u128::from(2 * u64::from(cell.0));
        let row = ((twice * u128::from(self.reciprocal)) >> 64) as usize;
        (row, cell.index() - row * self.columns())
    }

    pub(crate) fn with_straight_moves(tiles: TileMap) -> Self {
        Self::new(tiles, Diagonals::Never, Move::ALL.to_vec(), &Watch::never())
    }

    /// `order` holds no move twice.
    pub(crate) fn new(
        tiles: TileMap,
        diagonals: Diagonals,
        order: Vec<Move>,
        watch: &Watch<'_>,
    ) -> Self {
        let both_costs = |tile: &Tile| [tile.cost(), diagonal_cost(tile.cost())];
        let allowed = |one: &Move| diagonals != Diagonals::Never || !one.is_diagonal();
        let moves: Vec<Move> = order.iter().copied().filter(allowed).collect();
        let priced = if tiles.has_terrain() { tiles.palette.as_slice() } else { &[] };
        Self {
            steps: Steps::new(&moves, tiles.columns),
            masks: legal_moves(&tiles, diagonals, &moves, watch),
            costs: priced.iter().map(both_costs).collect(),
            reciprocal: (1_u64 << 63).div_ceil(tiles.columns as u64),
            scale: Scale::new(priced.iter().map(|tile| tile.cost())),
            tables: Arc::default(),
            tiles,
            diagonals,
            order,
        }
    }

    #[inline(always)]
    pub(crate) fn parts(&self) -> Parts<'_> {
        let Self { tiles, steps, masks, costs, .. } = self;
        Parts { tiles, diagonals: self.diagonals, steps, masks, costs }
    }

    /// The enabled moves, in order.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        self.steps.all().iter().map(|step| step.direction)
    }

    /// Each legal move from a cell, with the cell entered and its cost.
    #[inline(always)]
    pub(crate) fn leaving(&self, cell: Cell, mut emit: impl FnMut(Move, Cell, Decimal)) {
        let steps = self.steps.of(self.masks[cell.index()]);
        // Two loops, so that a grid without terrain needs no cost lookup in each step.
        if self.costs.is_empty() {
            for step in steps {
                emit(step.direction, cell.after(step), step.cost);
            }
        } else {
            cold_path();
            for step in steps {
                emit(step.direction, cell.after(step), self.cost(step, cell.after(step)));
            }
        }
    }

    /// Brings the moves from a cell into the cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self, cell: Cell) {
        prefetch_index(&self.masks, cell.index());
    }

    /// Each legal move into a cell, with the cell left. The cost is still that of the cell entered.
    #[inline(always)]
    pub(crate) fn entering(&self, cell: Cell, mut emit: impl FnMut(Move, Cell, Decimal)) {
        for (bit, step) in self.steps.all().iter().enumerate() {
            // If this wraps round an edge, the move would leave the grid and so is not in the mask.
            let before = Cell(cell.0.wrapping_add_signed(-step.offset));
            if self.masks.get(before.index()).is_some_and(|mask| mask >> bit & 1 == 1) {
                emit(step.direction, before, self.cost(step, cell));
            }
        }
    }

    #[inline(always)]
    fn cost(&self, step: &Step, entered: Cell) -> Decimal {
        if self.costs.is_empty() {
            return step.cost;
        }
        self.costs[usize::from(self.tiles.kinds[entered.index()])][usize::from(step.diagonal)]
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Grid")
            .field("rows", &self.rows())
            .field("columns", &self.columns())
            .field("diagonals", &self.diagonals)
            .finish_non_exhaustive()
    }
}

/// For each cell, a bit for each of `moves` that is legal from it.
#[expect(clippy::needless_bitwise_bool, reason = "the inner loop must have no branch")]
fn legal_moves(
    tiles: &TileMap,
    diagonals: Diagonals,
    moves: &[Move],
    watch: &Watch<'_>,
) -> Vec<u8> {
    let TileMap { rows, columns, kinds, .. } = tiles;
    let row_of = |row: usize| &kinds[row * columns..][..*columns];
    let open = |from: Kind, to: Kind| (to != WALL) & ((to == WATER) == (from == WATER));
    let mut masks = vec![0_u8; kinds.len()];
    for (row, masks) in
        masks.chunks_exact_mut(*columns).take_while(|_| watch.allows(*columns)).enumerate()
    {
        for (bit, direction) in moves.iter().enumerate() {
            let (down, right) = direction.delta();
            let Some(next_row) = row.checked_add_signed(down as isize).filter(|next| next < rows)
            else {
                continue;
            };
            // Column `from + i` moves to column `to + i`.
            let (from, to) = (usize::from(right < 0), usize::from(right > 0));
            let (here, there, len) = (row_of(row), row_of(next_row), columns - from - to);
            let (sources, targets) = (&here[from..][..len], &there[to..][..len]);
            let sides = (&here[to..][..len], &there[from..][..len]);
            let needed = if direction.is_diagonal() { diagonals.free_sides() } else { 0 };
            // With no branch in it, this loop works on many cells at once.
            for (i, mask) in masks[from..][..len].iter_mut().enumerate() {
                let kind = sources[i];
                let free = u8::from(open(kind, sides.0[i])) + u8::from(open(kind, sides.1[i]));
                *mask |=
                    u8::from((kind != WALL) & open(kind, targets[i]) & (free >= needed)) << bit;
            }
        }
    }
    masks
}
