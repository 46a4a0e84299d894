//! Mazes made from a seed.
//!
//! One seed gives one maze for ever, so only the raw output of PCG32 is used: a library's ranges
//! and shuffles may change between its versions.

use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::ground::Ground;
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
        scatter(rows, columns, seed, density).map(Self::plain)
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
        perfect(rows, columns, seed).map(Self::plain)
    }
}

fn generator(seed: u64) -> Pcg32 {
    Pcg32::new(seed, 0)
}

pub(crate) fn scatter(
    rows: usize,
    columns: usize,
    seed: u64,
    density: f64,
) -> Result<Ground, Error> {
    if !(0.0..=1.0).contains(&density) {
        return Err(Error::Density(density));
    }
    let threshold = density * (f64::from(u32::MAX) + 1.0);
    let mut random = generator(seed);
    let mut ground = Ground::from_fn(rows, columns, |_| {
        if f64::from(random.next_u32()) < threshold { Tile::Wall } else { Tile::Floor }
    })?;
    ground.set((0, 0), Tile::Floor)?;
    ground.set((rows - 1, columns - 1), Tile::Floor)?;
    Ok(ground)
}

/// A random depth-first walk over the rooms, which are the cells with even row and column.
pub(crate) fn perfect(rows: usize, columns: usize, seed: u64) -> Result<Ground, Error> {
    const WAYS: [(i8, i8); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    let beside = |(row, column): Position, (down, right): (i8, i8)| {
        (row.wrapping_add_signed(down.into()), column.wrapping_add_signed(right.into()))
    };
    let next_room = |room, way| beside(beside(room, way), way);

    let mut ground = Ground::solid(rows, columns)?;
    let mut random = generator(seed);
    let (mut room, mut ways_back) = ((0, 0), Vec::new());
    ground.set(room, Tile::Floor)?;
    loop {
        let mut untouched =
            WAYS.into_iter().filter(|&way| ground.get(next_room(room, way)) == Some(Tile::Wall));
        let choices = untouched.clone().count();
        let chosen = (choices > 0).then(|| random.next_u32() as usize % choices);
        if let Some(way) = chosen.and_then(|chosen| untouched.nth(chosen)) {
            ground.set(beside(room, way), Tile::Floor)?;
            room = next_room(room, way);
            ground.set(room, Tile::Floor)?;
            ways_back.push((-way.0, -way.1));
        } else if let Some(way) = ways_back.pop() {
            room = next_room(room, way);
        } else {
            break;
        }
    }
    // With an even size the last corner is no room, and a spur joins it to the nearest one.
    ground.set((rows - 1, (columns - 1) / 2 * 2), Tile::Floor)?;
    ground.set((rows - 1, columns - 1), Tile::Floor)?;
    Ok(ground)
}
