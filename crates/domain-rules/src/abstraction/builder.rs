//! Builds better and better estimates, in rounds with larger and larger databases.
//!
//! The first round tries every recipe. Each later round goes on with those that did best.

use std::sync::Arc;

use itertools::Itertools;
use search_core::internal::map_on_threads;

use super::database::Filling;
use super::estimates::{Estimates, Family, best, samples};
use super::patterns::{Patterns, Recipe};
use super::projection::Pattern;
use super::view::{Values, View};
use crate::task::Task;

/// For each round, the bits of an index, and the number of families that it may keep.
const ROUNDS: [(u32, usize); 7] = [(12, 4), (16, 3), (18, 2), (20, 2), (22, 1), (24, 1), (26, 1)];

/// The first round takes no further recipe after this much work.
const MOST_TRIAL_WORK: u64 = 30_000_000;

/// The work of one call of [`Builder::build`]. A unit of work takes about a nanosecond.
pub(crate) const SLICE: u64 = 1_000_000;

pub(crate) struct Builder {
    view: Arc<View>,
    patterns: Patterns,
    samples: Vec<Values>,
    /// The memory of those three.
    fixed_bytes: usize,
    recipes: Vec<Recipe>,
    /// The number of the current round, counted from 1.
    round: usize,
    /// The patterns that this round has yet to build, from the last to the first.
    planned: Vec<(Recipe, Vec<Pattern>)>,
    /// The databases of the last family that are begun: at most one for each thread.
    fillings: Vec<Filling>,
    /// The last of them may be incomplete.
    families: Vec<Family>,
    is_family_begun: bool,
    /// The entries of the largest family of the last round.
    largest: usize,
    work: u64,
    /// The entries of the databases that were begun, and the work before the first of them.
    entries: u64,
    first_work: u64,
}

impl Builder {
    /// Studies the task. For a moment it may take `room` bytes more than it keeps.
    pub(crate) fn new(task: &Task, room: usize) -> Self {
        let (view, mut work) = (View::new(task), 0);
        let start = view.values(&task.start);
        let patterns = Patterns::new(&view, &start, room, &mut work);
        let samples = samples(&view, &start, &mut work);
        Self {
            fixed_bytes: view.bytes() + patterns.bytes() + size_of_val(&*samples),
            recipes: Patterns::recipes(&view),
            view: Arc::new(view),
            patterns,
            samples,
            round: 0,
            planned: Vec::new(),
            fillings: Vec::new(),
            families: Vec::new(),
            is_family_begun: false,
            largest: 0,
            work,
            entries: 0,
            first_work: work,
        }
    }

    /// Estimates without any database.
    pub(crate) fn no_estimates(&self) -> Estimates {
        Estimates { view: Arc::clone(&self.view), families: Vec::new() }
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub(crate) fn bytes(&self) -> usize {
        let families: usize = self.families.iter().map(Family::bytes).sum();
        self.fixed_bytes + families + self.fillings.iter().map(Filling::bytes).sum::<usize>()
    }

    /// Plans the next round that is worth building and fits in `room`. Returns the work that it expects.
    pub(crate) fn plan(&mut self, room: usize) -> Option<u64> {
        let view = &*self.view;
        let entries =
            |plan: &(Recipe, Vec<Pattern>)| plan.1.iter().map(|it| it.entries(view)).sum();
        loop {
            let (bits, _) = *ROUNDS.get(self.round)?;
            self.round += 1;
            let divide = |&recipe| (recipe, self.patterns.divide(view, recipe, 1 << bits));
            let mut planned: Vec<(Recipe, Vec<Pattern>)> = Vec::new();
            for plan in self.recipes.iter().map(divide) {
                let is_like = |it: &[Pattern]| {
                    it.len() == plan.1.len() && it.iter().all(|it| plan.1.contains(it))
                };
                if !planned.iter().any(|other| is_like(&other.1)) {
                    planned.push(plan);
                }
            }
            // An entry takes two bytes, and the queue about as much again.
            while 4 * planned.iter().map(entries).sum::<usize>() > room {
                planned.pop();
            }
            let sizes: Vec<usize> = planned.iter().map(entries).collect_vec();
            if 2 * sizes.first()? > 3 * self.largest {
                self.largest = sizes[0];
                planned.reverse();
                self.planned = planned;
                let each = (self.work - self.first_work).div_ceil(self.entries.max(1));
                (self.first_work, self.entries) = (self.work, 0);
                return Some(each * sizes.iter().sum::<usize>() as u64);
            }
        }
    }

    /// Does a slice of the work of the planned round on each thread. Returns whether the round has ended.
    pub(crate) fn build(&mut self, room: usize, threads: usize) -> bool {
        let (until, most_bytes) = (self.work + SLICE, self.bytes().saturating_add(room));
        while self.work < until && !self.planned.is_empty() {
            self.advance(until, most_bytes.saturating_sub(self.bytes()), threads);
        }
        self.planned.is_empty()
    }

    /// A database that does not fit is left out. The others of its family are still right without it.
    fn advance(&mut self, until: u64, room: usize, threads: usize) {
        let Some((recipe, patterns)) = self.planned.last_mut() else { return };
        if !std::mem::replace(&mut self.is_family_begun, true) {
            self.families.push(Family { recipe: *recipe, databases: Vec::new() });
        }
        if let Some(pattern) = patterns.pop_if(|_| self.fillings.len() < threads) {
            self.entries += pattern.entries(&self.view) as u64;
            self.fillings.extend(Filling::new(&self.view, &pattern, room, &mut self.work).ok());
        } else if !self.fillings.is_empty() {
            self.fill(until - self.work, room, threads);
        } else {
            self.planned.pop();
            self.is_family_begun = false;
            if self.round == 1 && self.work - self.first_work > MOST_TRIAL_WORK {
                self.planned.clear();
            }
        }
    }

    /// Does `work` on each of the first `threads` databases that are begun.
    fn fill(&mut self, work: u64, room: usize, threads: usize) {
        let count = threads.min(self.fillings.len());
        let filled = map_on_threads(self.fillings.drain(..count), |mut filling| {
            let mut done = 0;
            (filling.fill(&mut done, work, room / count).ok(), filling, done)
        });
        for (is_complete, filling, done) in filled {
            self.work += done;
            match (is_complete, self.families.last_mut()) {
                (Some(true), Some(family)) => family.databases.push(filling.database),
                (Some(false), _) => self.fillings.push(filling),
                _ => {}
            }
        }
    }

    /// Ends the round. Its estimates replace `estimates`, unless they are worse.
    pub(crate) fn finish(&mut self, estimates: &mut Estimates) {
        (self.planned, self.fillings, self.is_family_begun) = Default::default();
        let mut families = std::mem::take(&mut self.families);
        families.append(&mut estimates.families);
        estimates.families = best(families, &self.samples, ROUNDS[self.round.saturating_sub(1)].1);
        let kept = estimates.families.iter().map(|family| family.recipe).unique();
        self.recipes = kept.collect();
    }
}
