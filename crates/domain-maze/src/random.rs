//! Mazes made from a seed.
//!
//! A seed must always give the same maze, so only the raw output of PCG32 is used: a library's ranges
//! and shuffles may change between its versions.

use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::tile_map::TileMap;
use crate::watch::Watch;
use crate::{Error, Grid, Position, Tile};

impl Grid {
    /// A grid in which each cell is a wall with probability `density`, except the top left and
    /// bottom right corners. There may be no way between them.
    ///
    /// The same arguments give the same grid in every version and on every machine.
    ///
    /// # Errors
    ///
    /// If the grid is empty or too large, or `density` is not from 0 to 1.
    pub fn scatter(rows: usize, columns: usize, seed: u64, density: f64) -> Result<Self, Error> {
        scatter(rows, columns, seed, density, &Watch::never()).map(Self::with_straight_moves)
    }

    /// A labyrinth with exactly one way between any two free cells, among them the top left and
    /// bottom right corners. Odd sizes fill the rectangle best.
    ///
    /// The same arguments give the same grid in every version and on every machine.
    ///
    /// # Errors
    ///
    /// If the grid is empty or too large.
    pub fn perfect(rows: usize, columns: usize, seed: u64) -> Result<Self, Error> {
        perfect(rows, columns, seed, &Watch::never()).map(Self::with_straight_moves)
    }
}

pub(crate) fn scatter(
    rows: usize,
    columns: usize,
    seed: u64,
    density: f64,
    watch: &Watch<'_>,
) -> Result<TileMap, Error> {
    if !(0.0..=1.0).contains(&density) {
        return Err(Error::Density(density));
    }
    let threshold = density * (f64::from(u32::MAX) + 1.0);
    let mut random = Pcg32::new(seed, 0);
    let tile = |_| if f64::from(random.next_u32()) < threshold { Tile::Wall } else { Tile::Floor };
    let mut tiles = TileMap::from_fn(rows, columns, tile, watch)?;
    tiles.set((0, 0), Tile::Floor)?;
    tiles.set((rows - 1, columns - 1), Tile::Floor)?;
    Ok(tiles)
}

/// A random depth-first walk over the rooms, which are the cells with even row and column.
pub(crate) fn perfect(
    rows: usize,
    columns: usize,
    seed: u64,
    watch: &Watch<'_>,
) -> Result<TileMap, Error> {
    const STEPS: [(i8, i8); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    let beside = |(row, column): Position, (down, right): (i8, i8)| {
        (row.wrapping_add_signed(down.into()), column.wrapping_add_signed(right.into()))
    };
    let next_room = |room, way| beside(beside(room, way), way);

    let mut tiles = TileMap::all_walls(rows, columns)?;
    let mut random = Pcg32::new(seed, 0);
    let (mut room, mut ways_back) = ((0, 0), Vec::new());
    tiles.set(room, Tile::Floor)?;
    while watch.allows(1) {
        let mut untouched =
            STEPS.into_iter().filter(|&way| tiles.get(next_room(room, way)) == Some(Tile::Wall));
        let choices = untouched.clone().count();
        let chosen = (choices > 0).then(|| random.next_u32() as usize % choices);
        if let Some(way) = chosen.and_then(|chosen| untouched.nth(chosen)) {
            tiles.set(beside(room, way), Tile::Floor)?;
            room = next_room(room, way);
            tiles.set(room, Tile::Floor)?;
            ways_back.push((-way.0, -way.1));
        } else if let Some(way) = ways_back.pop() {
            room = next_room(room, way);
        } else {
            break;
        }
    }
    // With an even size the last corner is not a room, and a short corridor joins it to the nearest one.
    tiles.set((rows - 1, (columns - 1) / 2 * 2), Tile::Floor)?;
    tiles.set((rows - 1, columns - 1), Tile::Floor)?;
    Ok(tiles)
}
