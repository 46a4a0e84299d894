//! The tile of each cell, without the moves.

use std::collections::HashMap;

use search_core::Decimal;

use crate::limits::{MAX_CELLS, MAX_COST, MAX_TERRAINS};
use crate::watch::Watch;
use crate::{Error, Position};

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Cannot be entered.
    Wall,
    /// Costs 1 to enter.
    Floor,
    /// Costs 1 to enter, but no step leads from land to water or back, as in Moving AI maps.
    Water,
    /// Costs this much to enter.
    Terrain(Decimal),
}

impl Tile {
    /// What a straight step into this tile costs.
    pub(crate) fn cost(self) -> Decimal {
        match self {
            Self::Terrain(cost) => cost,
            Self::Wall | Self::Floor | Self::Water => Decimal::ONE,
        }
    }
}

/// A cell's index in [`TileMap::palette`].
pub(crate) type Kind = u16;
pub(crate) const WALL: Kind = 0;
const FLOOR: Kind = 1;
pub(crate) const WATER: Kind = 2;

/// A rectangle of tiles, at least one and at most [`MAX_CELLS`].
#[derive(Clone)]
pub(crate) struct TileMap {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// Row by row.
    pub(crate) kinds: Vec<Kind>,
    pub(crate) palette: Vec<Tile>,
    terrains: HashMap<Decimal, Kind>,
}

impl TileMap {
    /// A rectangle of walls. The size is checked before anything is allocated.
    pub(crate) fn all_walls(rows: usize, columns: usize) -> Result<Self, Error> {
        match rows.checked_mul(columns) {
            Some(0) => Err(Error::Empty),
            Some(cells @ ..=MAX_CELLS) => Ok(Self {
                rows,
                columns,
                kinds: vec![WALL; cells],
                palette: vec![Tile::Wall, Tile::Floor, Tile::Water],
                terrains: HashMap::new(),
            }),
            _ => Err(Error::TooLarge { rows, columns }),
        }
    }

    /// Calls `tile` for each cell, row by row.
    pub(crate) fn from_fn(
        rows: usize,
        columns: usize,
        mut tile: impl FnMut(Position) -> Tile,
        watch: &Watch<'_>,
    ) -> Result<Self, Error> {
        let mut tiles = Self::all_walls(rows, columns)?;
        for row in (0..rows).take_while(|_| watch.allows(columns)) {
            for column in 0..columns {
                tiles.set((row, column), tile((row, column)))?;
            }
        }
        Ok(tiles)
    }

    /// The tile at a position, unless that is off the grid.
    pub(crate) fn get(&self, (row, column): Position) -> Option<Tile> {
        (row < self.rows && column < self.columns)
            .then(|| self.palette[usize::from(self.kinds[row * self.columns + column])])
    }

    /// Changes a cell, which must be on the grid.
    #[inline]
    pub(crate) fn set(&mut self, (row, column): Position, tile: Tile) -> Result<(), Error> {
        self.kinds[row * self.columns + column] = match tile {
            Tile::Wall => WALL,
            Tile::Floor => FLOOR,
            Tile::Water => WATER,
            Tile::Terrain(cost) => self.terrain(cost)?,
        };
        Ok(())
    }

    pub(crate) fn has_terrain(&self) -> bool {
        !self.terrains.is_empty()
    }

    fn terrain(&mut self, cost: Decimal) -> Result<Kind, Error> {
        if let Some(&kind) = self.terrains.get(&cost) {
            return Ok(kind);
        }
        check_cost(cost)?;
        let kind = Kind::try_from(self.palette.len())
            .ok()
            .filter(|_| self.terrains.len() < MAX_TERRAINS)
            .ok_or(Error::TooManyTerrains)?;
        self.palette.push(Tile::Terrain(cost));
        self.terrains.insert(cost, kind);
        Ok(kind)
    }
}

pub(crate) fn check_cost(cost: Decimal) -> Result<Decimal, Error> {
    let allowed = 0..=MAX_COST * Decimal::ONE.millionths();
    if allowed.contains(&cost.millionths()) { Ok(cost) } else { Err(Error::Cost) }
}
