//! The tables for one shape of goal, built once and shared by the whole process.

use std::fmt;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, TryLockError};
use std::thread;
use std::time::Duration;

use itertools::Itertools;

use super::table;
use crate::moves::{Shape, byte};

/// A seventh tile would make a table 16 times as large.
const MAX_GROUP: usize = 6;

/// How long a thread waits for another's table before it polls again.
const PAUSE: Duration = Duration::from_millis(5);

/// Building takes as long as about ten visits of IDA* for each entry. A board that is not solved in a
/// fraction of that time usually needs far more.
const VISITS_FOR_AN_ENTRY: u64 = 3;

/// How many threads may be building tables at one time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Builders {
    One,
    /// One for each table.
    Many,
}

static DATABASES: Mutex<Vec<Arc<Database>>> = Mutex::new(Vec::new());

/// Tiles are known here by the cells where they belong, so their numbers do not matter.
pub(crate) struct Database {
    shape: Shape,
    blank: usize,
    groups: Vec<Group>,
    /// The visits that `auto` has made without the tables, on all boards together.
    visits_without: AtomicU64,
}

#[derive(Default)]
struct Group {
    homes: Vec<usize>,
    distances: OnceLock<Box<[u8]>>,
    /// Held by the thread that is building `distances`.
    builder: Mutex<()>,
    reached: AtomicUsize,
}

impl Database {
    /// The database for goals of this shape with the blank at this cell. It may not be built yet.
    pub(super) fn shared(shape: Shape, blank: usize) -> Arc<Self> {
        let mut databases = DATABASES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = databases.iter().find(|it| (it.shape, it.blank) == (shape, blank)) {
            return Arc::clone(known);
        }
        let groups =
            partition(shape, blank).into_iter().map(|homes| Group { homes, ..Group::default() });
        let database = Arc::new(Self {
            shape,
            blank,
            groups: groups.collect(),
            visits_without: AtomicU64::new(0),
        });
        databases.push(Arc::clone(&database));
        database
    }

    /// The tiles in the order in which a key holds their cells.
    pub(super) fn homes(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flat_map(|group| group.homes.iter().copied())
    }

    /// The higher of the sums for two keys, or `None` until the tables are built.
    #[inline(always)]
    pub(super) fn look_up(&self, mut keys: [u64; 2]) -> Option<u32> {
        let mut sums = [0; 2];
        for group in &self.groups {
            let distances = group.distances.get()?;
            for (key, sum) in keys.iter_mut().zip(&mut sums) {
                #[expect(clippy::cast_possible_truncation, reason = "only the low bits are used")]
                let pattern = *key as usize & (distances.len() - 1);
                *sum += u32::from(distances[pattern]);
                *key >>= 4 * group.homes.len();
            }
        }
        Some(sums[0].max(sums[1]))
    }

    /// How many more visits should be tried without the tables, before it pays to build them.
    pub(crate) fn visits_before_building(&self) -> u64 {
        if self.groups.iter().all(|group| group.distances.get().is_some()) {
            return 0;
        }
        (self.entries() as u64 * VISITS_FOR_AN_ENTRY)
            .saturating_sub(self.visits_without.load(Relaxed))
    }

    pub(crate) fn count_visits_without(&self, visits: u64) {
        self.visits_without.fetch_add(visits, Relaxed);
    }

    fn entries(&self) -> usize {
        self.groups.iter().map(|group| table::placings(self.shape, group.homes.len())).sum()
    }

    /// The most memory that it takes to build the tables, the finished ones included.
    pub(crate) fn peak_bytes(&self, builders: Builders) -> usize {
        let lengths = || self.groups.iter().map(|group| table::length(group.homes.len()));
        let at_once = match builders {
            Builders::One => lengths().max().unwrap_or(0),
            Builders::Many => lengths().sum(),
        };
        lengths().sum::<usize>() + table::WORKING_BYTES * at_once
    }

    /// Returns when every table is built. Threads that call this together build a table each, or
    /// take turns.
    ///
    /// `poll` is called often with the percentage that is done. If it fails, the unfinished table is
    /// dropped and left to the next caller.
    pub(crate) fn build<E>(
        &self,
        builders: Builders,
        mut poll: impl FnMut(u8) -> Result<(), E>,
    ) -> Result<(), E> {
        loop {
            let mut is_built = true;
            for group in self.groups.iter().filter(|group| group.distances.get().is_none()) {
                // A poisoned lock guards nothing half done, and is held like any other.
                let guarded = if builders == Builders::One { &self.groups[0] } else { group };
                let turn = guarded.builder.try_lock();
                if matches!(turn, Err(TryLockError::WouldBlock)) {
                    is_built = false;
                } else if group.distances.get().is_none() {
                    let distances =
                        table::build(self.shape, &group.homes, self.blank, |reached| {
                            group.reached.store(reached, Relaxed);
                            poll(self.percent_done())
                        })?;
                    group.distances.get_or_init(|| distances);
                }
            }
            if is_built {
                return Ok(());
            }
            poll(self.percent_done())?;
            thread::sleep(PAUSE);
        }
    }

    fn percent_done(&self) -> u8 {
        let reached = self.groups.iter().map(|group| group.reached.load(Relaxed));
        byte(100 * reached.sum::<usize>() / self.entries())
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.groups.iter().map(|group| &group.homes)).finish()
    }
}

/// Groups of neighbouring tiles, which get in each other's way most: strips across the board,
/// beginning at the blank's end.
///
/// A square keeps most of its far row for the last group. On the 15-puzzle that searches a third of
/// the nodes that three plain blocks do, since the groups differ more from their mirror images.
///
/// ```text
/// . a b b
/// a a b b
/// a a b b
/// a c c c
/// ```
fn partition(shape: Shape, blank: usize) -> Vec<Vec<usize>> {
    let (blank_row, blank_column) = shape.place(blank);
    let from_blank = |at, blank, side| if 2 * blank < side { at } else { side - 1 - at };
    let order = (0..shape.cells()).filter(|&cell| cell != blank).sorted_by_key(|&cell| {
        let (row, column) = shape.place(cell);
        let row = from_blank(row, blank_row, shape.rows);
        let column = from_blank(column, blank_column, shape.columns);
        let is_last = shape.rows == shape.columns && row + 1 == shape.rows && column > 0;
        (is_last, if shape.rows > shape.columns { (row, column) } else { (column, row) })
    });
    let size = (shape.cells() / 2).clamp(1, MAX_GROUP);
    order.collect_vec().chunks(size).map(<[usize]>::to_vec).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_build_leaves_no_table_and_the_next_finishes_it_for_everyone() {
        let shape = Shape { rows: 2, columns: 3 };
        let database = Database::shared(shape, 1);
        assert_eq!(
            database.build(Builders::One, |done| if done > 20 { Err("stop") } else { Ok(()) }),
            Err("stop")
        );
        assert_eq!(database.look_up([0, 0]), None);

        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    assert_eq!(database.build(Builders::Many, |_| Ok::<_, ()>(())), Ok(()));
                });
            }
        });
        assert_eq!(Database::shared(shape, 1).build(Builders::One, |_| Err("built again")), Ok(()));
    }

    #[test]
    fn the_groups_of_the_fifteen_puzzle_turn_with_the_blank() {
        let groups = |blank| partition(Shape { rows: 4, columns: 4 }, blank);
        assert_eq!(groups(0), [&[4, 8, 12, 1, 5, 9][..], &[2, 6, 10, 3, 7, 11], &[13, 14, 15]]);
        assert_eq!(groups(15), [&[11, 7, 3, 14, 10, 6][..], &[13, 9, 5, 12, 8, 4], &[2, 1, 0]]);
    }
}
