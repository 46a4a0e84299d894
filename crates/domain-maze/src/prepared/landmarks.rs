//! The distances from a few cells to all others, which give a heuristic that knows about the walls.
//!
//! If a landmark is 100 from one cell and 30 from another, then those two are at least 70 apart.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::fmt;

use search_core::{Deadline, Decimal, Fault};

use super::parts::{Parts, poll};
use crate::steps::Step;

/// The lengths of a straight and a diagonal step on floor. Their ratio is a little below √2, so no
/// distance is above the true cost, and two million steps fit in 32 bits.
const FLOOR_STEPS: [i32; 2] = [985, 1393];

/// A longer distance is kept as this one, which only weakens the heuristic.
const FARTHEST: i32 = i32::MAX - 1;
const UNREACHED: i32 = i32::MAX;

/// The heuristic reads this many landmarks at once. Their number is a multiple of it.
pub(super) const GROUP: usize = 4;
type Group = [i32; GROUP];

/// Each region, which is a set of cells that are joined by paths, has landmarks of its own.
pub(crate) struct Landmarks {
    /// The region of each cell.
    regions: Vec<u32>,
    /// For each cell, its distances from the landmarks of its region.
    distances: Vec<Group>,
    groups_per_cell: usize,
}

impl Landmarks {
    /// The memory for `count` landmarks, with all that is needed to place them.
    pub(super) fn bytes(grid: &Parts<'_>, count: usize) -> usize {
        grid.masks.len().saturating_mul((count + 4) * size_of::<i32>())
    }

    /// Places each landmark as far as it can be from those before it. Every move must be reversible.
    pub(super) fn new(grid: &Parts<'_>, count: usize, deadline: &Deadline) -> Result<Self, Fault> {
        let (len, groups_per_cell) = (grid.masks.len(), count / GROUP);
        let (regions, mut landmarks) = regions(grid, deadline)?;
        let mut distances = vec![Group::default(); len * groups_per_cell];
        let (mut from_newest, mut from_nearest) = (vec![0; len], vec![UNREACHED; len]);
        for number in 0..count {
            measure(grid, &landmarks, &mut from_newest, deadline)?;
            for cell in (0..len).filter(|&cell| from_newest[cell] != UNREACHED) {
                distances[cell * groups_per_cell + number / GROUP][number % GROUP] =
                    from_newest[cell];
                from_nearest[cell] = from_nearest[cell].min(from_newest[cell]);
            }
            for (cell, &region) in regions.iter().enumerate() {
                if let Some(next) = landmarks.get_mut(region as usize)
                    && from_nearest[cell] > from_nearest[*next as usize]
                {
                    *next = narrow(cell);
                }
            }
        }
        Ok(Self { regions, distances, groups_per_cell })
    }

    pub(crate) fn count(&self) -> usize {
        self.groups_per_cell * GROUP
    }

    /// A path joins two cells only if this is the same for both.
    pub(crate) fn region(&self, cell: usize) -> u32 {
        self.regions[cell]
    }

    #[inline(always)]
    fn of(&self, cell: usize) -> &[Group] {
        &self.distances[cell * self.groups_per_cell..][..self.groups_per_cell]
    }

    /// For each landmark, the least and the greatest distance of a goal.
    pub(crate) fn ranges(&self, goals: impl Iterator<Item = usize>) -> Ranges {
        let mut ranges = vec![[[FARTHEST; GROUP], [0; GROUP]]; self.groups_per_cell];
        for goal in goals {
            for ([least, most], distances) in ranges.iter_mut().zip(self.of(goal)) {
                for (at, &distance) in distances.iter().enumerate() {
                    (least[at], most[at]) = (least[at].min(distance), most[at].max(distance));
                }
            }
        }
        Ranges(ranges)
    }

    /// A consistent estimate of the cost from `cell` to the nearest goal.
    #[inline]
    pub(crate) fn estimate(&self, cell: usize, goals: &Ranges) -> Decimal {
        let mut best = Group::default();
        for ([least, most], distances) in goals.0.iter().zip(self.of(cell)) {
            for at in 0..GROUP {
                best[at] = best[at].max((least[at] - distances[at]).max(distances[at] - most[at]));
            }
        }
        let best = i64::from(best.into_iter().fold(0, i32::max));
        Decimal::from_millionths(best * Decimal::ONE.millionths() / i64::from(FLOOR_STEPS[0]))
    }

    /// Whether the most telling landmark lies behind `start`, and not beyond `goal`. Such a landmark
    /// does not tell the right way from the wrong ones, so it is better to search from the goal.
    pub(crate) fn is_better_backward(&self, start: usize, goal: usize) -> bool {
        let pairs = self.of(start).as_flattened().iter().zip(self.of(goal).as_flattened());
        pairs.map(|(start, goal)| goal - start).max_by_key(|it| it.abs()).is_some_and(|it| it > 0)
    }
}

impl fmt::Debug for Landmarks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Landmarks").field("count", &self.count()).finish_non_exhaustive()
    }
}

/// What [`Landmarks::estimate`] needs to know about the goals.
#[derive(Clone, Debug)]
pub(crate) struct Ranges(Vec<[Group; 2]>);

#[expect(clippy::cast_possible_truncation, reason = "the limit on cells is under 2³²")]
fn narrow(cell: usize) -> u32 {
    cell as u32
}

/// The region of each cell, and the first cell of each region. All cells without a move count as
/// one more region, which has no first cell.
fn regions(grid: &Parts<'_>, deadline: &Deadline) -> Result<(Vec<u32>, Vec<u32>), Fault> {
    const NONE: u32 = u32::MAX;
    let (mut regions, mut firsts) = (vec![NONE; grid.masks.len()], Vec::new());
    let (mut waiting, mut done) = (VecDeque::new(), 0);
    for (first, &mask) in grid.masks.iter().enumerate() {
        if mask == 0 || regions[first] != NONE {
            continue;
        }
        let region = narrow(firsts.len());
        firsts.push(narrow(first));
        regions[first] = region;
        waiting.push_back(first);
        while let Some(cell) = waiting.pop_front() {
            poll(deadline, done)?;
            done += 1;
            for (_, next) in grid.leaving(cell) {
                if regions[next] == NONE {
                    regions[next] = region;
                    waiting.push_back(next);
                }
            }
        }
    }
    Ok((regions, firsts))
}

/// The length of a step: that of its cheaper direction, rounded down.
#[inline(always)]
fn length(grid: &Parts<'_>, step: &Step, ends: [usize; 2]) -> i32 {
    let kind = usize::from(step.diagonal);
    if grid.costs.is_empty() {
        return FLOOR_STEPS[kind];
    }
    let [one, other] = ends.map(|cell| grid.costs[usize::from(grid.tiles.kinds[cell])][kind]);
    let length = one.min(other).millionths() * i64::from(FLOOR_STEPS[0]);
    i32::try_from(length / Decimal::ONE.millionths()).unwrap_or(FARTHEST)
}

/// Fills `distances` by Dijkstra's algorithm, from all of `sources` at once.
fn measure(
    grid: &Parts<'_>,
    sources: &[u32],
    distances: &mut [i32],
    deadline: &Deadline,
) -> Result<(), Fault> {
    let (mut open, mut done) = (Open::default(), 0);
    distances.fill(UNREACHED);
    for &source in sources {
        distances[source as usize] = 0;
        open.after_floor[0].push_back((0, source));
    }
    while let Some((distance, cell)) = open.pop() {
        poll(deadline, done)?;
        done += 1;
        let cell = cell as usize;
        if distance > distances[cell] {
            continue;
        }
        for (step, next) in grid.leaving(cell) {
            let length = length(grid, step, [cell, next]);
            let through = distance.saturating_add(length).min(FARTHEST);
            if through < distances[next] {
                distances[next] = through;
                open.push(length, (through, narrow(next)));
            }
        }
    }
    Ok(())
}

/// A distance and a cell.
type Entry = (i32, u32);

/// OPEN. Cells that are reached by steps of one length arrive in order, so they need no heap.
#[derive(Default)]
struct Open {
    /// For each of [`FLOOR_STEPS`].
    after_floor: [VecDeque<Entry>; 2],
    others: BinaryHeap<Reverse<Entry>>,
}

impl Open {
    #[inline(always)]
    fn push(&mut self, length: i32, entry: Entry) {
        if FLOOR_STEPS.contains(&length) {
            self.after_floor[usize::from(length == FLOOR_STEPS[1])].push_back(entry);
        } else {
            self.others.push(Reverse(entry));
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        let first = |queue: &VecDeque<Entry>| queue.front().map_or(UNREACHED, |entry| entry.0);
        let [straight, diagonal] = self.after_floor.each_ref().map(first);
        if self.others.peek().is_some_and(|other| other.0.0 < straight.min(diagonal)) {
            return self.others.pop().map(|other| other.0);
        }
        self.after_floor[usize::from(diagonal < straight)].pop_front()
    }
}
