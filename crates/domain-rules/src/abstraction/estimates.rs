//! Databases that together give an estimate, and the choice of the best of them.

use std::sync::Arc;

use itertools::Itertools;

use super::database::{DEAD_END, Database};
use super::patterns::Recipe;
use super::view::{Move, Values, View};

const WALKS: usize = 8;
const WALK_LENGTH: usize = 24;

/// A family is kept if it raises the estimates of the samples by one part in this many.
const LEAST_GAIN: u64 = 100;

/// The databases of one recipe.
pub(super) struct Family {
    pub(super) recipe: Recipe,
    pub(super) databases: Vec<Database>,
}

impl Family {
    /// In units. `None` for a dead end.
    #[inline(always)]
    fn estimate(&self, values: &Values) -> Option<u32> {
        let (mut sum, mut highest) = (0, 0);
        for database in &self.databases {
            let distance = database.distance(values);
            (sum, highest) = (sum + u32::from(distance), highest.max(distance));
        }
        (highest != DEAD_END).then_some(if self.recipe.is_sum { sum } else { highest.into() })
    }

    pub(super) fn bytes(&self) -> usize {
        self.databases.iter().map(Database::bytes).sum()
    }
}

/// The highest estimate of some families. It is consistent on the states that can be reached.
pub(crate) struct Estimates {
    pub(super) view: Arc<View>,
    pub(super) families: Vec<Family>,
}

impl Estimates {
    /// In millionths. `None` if no goal can be reached from the state.
    #[inline]
    pub(crate) fn estimate(&self, state: &[u8]) -> Option<u64> {
        let values = self.view.values(state);
        let mut highest = 0;
        for family in &self.families {
            highest = family.estimate(&values)?.max(highest);
        }
        (!self.view.goals.is_empty()).then(|| self.view.unit.saturating_mul(highest.into()))
    }

    fn databases(&self) -> impl Iterator<Item = &Database> {
        self.families.iter().flat_map(|family| &family.databases)
    }

    /// The work of one estimate.
    pub(crate) fn work(&self) -> u64 {
        let lookups: usize = self.databases().map(|it| 4 + it.variables()).sum();
        (self.view.variables.len() + lookups) as u64
    }

    /// The memory of the databases.
    pub(crate) fn bytes(&self) -> usize {
        self.families.iter().map(Family::bytes).sum()
    }

    pub(crate) fn description(&self) -> String {
        let entries: usize = self.databases().map(|it| it.distances.len()).sum();
        match self.databases().count() {
            0 => "no pattern database".to_owned(),
            1 => format!("a pattern database of {entries} entries"),
            count => format!("{count} pattern databases of {entries} entries in all"),
        }
    }
}

/// The states of a few walks from the start. The moves look random, but are the same in every run.
pub(super) fn samples(view: &View, start: &Values, work: &mut u64) -> Vec<Values> {
    let new = |change: usize, old: u8| view.changes[change].new[usize::from(old)];
    let (mut samples, mut random) = (Vec::new(), 1_u64);
    for _ in 0..WALKS {
        let mut state = *start;
        for _ in 0..WALK_LENGTH {
            samples.push(state);
            let is_allowed =
                |step: &&Move| step.changes.iter().all(|&(at, it)| new(it, state[at]).is_some());
            let allowed = view.moves.iter().filter(is_allowed).collect_vec();
            *work += 5 * view.moves.len() as u64;
            random = random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            let Some(place) = ((random >> 33) as usize).checked_rem(allowed.len()) else { break };
            for &(variable, change) in &allowed[place].changes {
                state[variable] = new(change, state[variable]).unwrap_or_default();
            }
        }
    }
    samples
}

/// At most `most` families. Each is the one that adds most to the estimates of those before it.
pub(super) fn best(families: Vec<Family>, samples: &[Values], most: usize) -> Vec<Family> {
    let estimates = |family: &Family| samples.iter().map(|it| family.estimate(it)).collect_vec();
    let mut left = families.into_iter().map(|it| (estimates(&it), it)).collect_vec();
    // To find a dead end is as good as the highest estimate.
    let dead_end = left.iter().flat_map(|it| it.0.iter().flatten()).max().map_or(1, |it| it + 1);
    let (mut chosen, mut highest) = (Vec::new(), vec![0; samples.len()]);
    let total = |estimates: &[u32]| estimates.iter().copied().map(u64::from).sum::<u64>();
    while chosen.len() < most {
        let raised = left.iter().map(|(estimates, _)| {
            let both = estimates.iter().zip(&highest);
            both.map(|(new, &old)| new.unwrap_or(dead_end).max(old)).collect_vec()
        });
        let Some((place, raised)) = raised.enumerate().rev().max_by_key(|it| total(&it.1)) else {
            break;
        };
        if !chosen.is_empty() && (total(&raised) - total(&highest)) * LEAST_GAIN <= total(&highest)
        {
            break;
        }
        highest = raised;
        chosen.push(left.remove(place).1);
    }
    chosen
}
