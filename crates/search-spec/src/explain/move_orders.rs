//! The problem again, with its `moves` in other orders.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use itertools::Itertools;
use serde_json::Value as Json;

use crate::domain::instance::Instance;
use crate::spec::document::Spec;
use crate::system::Stopwatch;
use crate::system::budget::Budget;

/// With at most this many moves, every order is tried.
const FEW_MOVES: usize = 5;

/// With more moves than this, only the spec's order is tried.
const MOST_MOVES: usize = 12;

/// A problem that takes this long to load is not loaded again and again.
const SLOW_LOAD: Duration = Duration::from_secs(1);

/// Order 0 is the spec's own. The others follow by how far they are from it.
pub(super) struct MoveOrders<'a> {
    spec: &'a Spec,
    pub(super) own: &'a Instance,
    others: Vec<(Vec<usize>, OnceCell<Option<Instance>>)>,
    /// How many more copies of the problem fit in memory.
    copies_left: Cell<usize>,
    /// What kept an order from being loaded.
    obstacle: Cell<Option<&'static str>>,
    were_needed: Cell<bool>,
}

impl<'a> MoveOrders<'a> {
    pub(super) fn new(spec: &'a Spec, own: &'a Instance, budget: Budget) -> Self {
        let others = orders(own.moves.len()).into_iter().skip(1).map(|it| (it, OnceCell::new()));
        Self {
            spec,
            own,
            others: others.collect(),
            copies_left: (budget.for_copies() / own.bytes.max(1)).into(),
            obstacle: None.into(),
            were_needed: false.into(),
        }
    }

    pub(super) fn others(&self) -> std::ops::Range<usize> {
        self.were_needed.set(true);
        1..self.others.len() + 1
    }

    /// The value of `moves`, unless it is the spec's.
    pub(super) fn moves(&self, order: usize) -> Option<Json> {
        let (places, _) = &self.others[order.checked_sub(1)?];
        Some(places.iter().map(|&place| self.own.moves[place].clone()).collect())
    }

    /// `None` if the domain refuses that order, or the problem is too slow or too large to load again.
    pub(super) fn instance(&self, order: usize) -> Option<&Instance> {
        let Some(other) = order.checked_sub(1) else { return Some(self.own) };
        let load = || {
            match self.copies_left.get().checked_sub(1) {
                Some(left) => self.copies_left.set(left),
                None => self.obstacle.set(self.obstacle.get().or(Some("large for max_memory"))),
            }
            let moves = self.moves(order).filter(|_| self.obstacle.get().is_none())?;
            let (mut spec, started) = (self.spec.clone(), Stopwatch::start());
            spec.set(&format!("moves={moves}")).ok()?;
            let instance = spec.load(&self.own.monitor.silent()).ok();
            self.obstacle.set((started.elapsed() > SLOW_LOAD).then_some("slow to load"));
            instance
        };
        self.others[other].1.get_or_init(load).as_ref()
    }

    /// What was left untried.
    pub(super) fn warning(&self) -> Option<String> {
        let moves = self.own.moves.len();
        let untried = if let Some(obstacle) = self.obstacle.get() {
            format!("the problem is {obstacle}, so some other orders of its moves were not tried")
        } else if moves > FEW_MOVES && self.were_needed.get() {
            format!("of the orders of {moves} moves, only {} were tried", self.others.len() + 1)
        } else {
            return None;
        };
        Some(format!("{untried}; to try one, give it as `moves` in [problem]"))
    }
}

fn orders(moves: usize) -> Vec<Vec<usize>> {
    let own = (0..moves).collect_vec();
    let mut orders = vec![own.clone()];
    if moves <= MOST_MOVES {
        // A grid's straight moves come before its diagonal ones, and are the ones that books vary.
        let (first, rest) = own.split_at(if moves <= FEW_MOVES { moves } else { 4 });
        let shuffled = first.iter().copied().permutations(first.len());
        orders.extend(shuffled.map(|first| [&first, rest].concat()));
        for (a, b) in (0..moves).tuple_combinations() {
            let (mut swapped, mut turned) = (own.clone(), own.clone());
            swapped.swap(a, b);
            turned.rotate_left(b);
            orders.extend([swapped, turned]);
        }
    }
    let inversions =
        |order: &Vec<usize>| order.iter().tuple_combinations().filter(|(a, b)| a > b).count();
    orders.into_iter().unique().sorted_by_cached_key(inversions).collect()
}
