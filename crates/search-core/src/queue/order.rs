//! The order of OPEN: the algorithm's priority, and then the ties.

use super::open::Entry;
use crate::cost::{Cost, Decimal};
use crate::settings::{Alphabetical, BeamCut, Priority, Settings, Tie};

/// What is lowest in the node that is popped first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SortBy {
    Deepest,
    Shallowest,
    DepthThenH,
    G,
    H,
    GPlusH,
    Weighted(Decimal),
}

#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub(super) priority: SortBy,
    pub(super) first_ties: Vec<Tie>,
    pub(super) last_tie: Tie,
}

/// A node's place under the rules h, g and name, in whichever order they were given.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct TieKey<R> {
    before_name: [R; 2],
    name: Alphabetical,
    after_name: [R; 2],
}

/// A node's place on OPEN: the lowest is popped first. `R` is the ranks of a cost.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key<R> {
    by_depth: u32,
    by_cost: [R; 2],
    ties: TieKey<R>,
    age: u32,
}

impl<R> Key<R> {
    pub(super) fn heap_bytes(&self) -> usize {
        self.ties.name.heap_bytes()
    }
}

impl Order {
    pub(crate) fn new(settings: &Settings) -> Self {
        let cuts_levels = settings.beam_width.is_some() && settings.beam_cut == BeamCut::Level;
        let priority = match (settings.algorithm.info().priority, settings.weight) {
            (Priority::Deepest, _) => SortBy::Deepest,
            (Priority::Shallowest, _) => SortBy::Shallowest,
            (Priority::G, _) | (Priority::F, Decimal::ZERO) => SortBy::G,
            (Priority::H, _) if cuts_levels => SortBy::DepthThenH,
            (Priority::H, _) => SortBy::H,
            (Priority::F, Decimal::ONE) => SortBy::GPlusH,
            (Priority::F, weight) => SortBy::Weighted(weight),
        };
        Self { priority, first_ties: settings.first_ties().to_vec(), last_tie: settings.last_tie() }
    }

    /// Whether the priority adds g and h in the cost type, where the sum may overflow.
    pub(crate) fn adds_costs(&self) -> bool {
        self.priority == SortBy::GPlusH
    }

    pub(super) fn key<C: Cost>(
        &self,
        entry: &Entry<C>,
        label: impl FnOnce() -> String,
    ) -> Key<C::Ranks> {
        let Entry { id, depth, g, h } = *entry;
        let by = |cost: C| [cost.ranks(), Default::default()];
        let (by_depth, by_cost) = match self.priority {
            SortBy::Deepest => (!depth, Default::default()),
            SortBy::Shallowest => (depth, Default::default()),
            SortBy::DepthThenH => (depth, by(h)),
            SortBy::G => (0, by(g)),
            SortBy::H => (0, by(h)),
            SortBy::GPlusH => (0, by(g.plus(h))),
            SortBy::Weighted(weight) => (0, g.weighted_ranks(weight, h)),
        };
        let age = match self.last_tie {
            Tie::Fifo => id,
            Tie::Lifo => !id,
            _ => 0,
        };
        Key { by_depth, by_cost, ties: self.tie_key(entry, label), age }
    }

    fn tie_key<C: Cost>(
        &self,
        entry: &Entry<C>,
        label: impl FnOnce() -> String,
    ) -> TieKey<C::Ranks> {
        let mut key = TieKey::default();
        let mut groups = self.first_ties.split(|&tie| tie == Tie::Name);
        for (ranks, ties) in
            [&mut key.before_name, &mut key.after_name].into_iter().zip(&mut groups)
        {
            for (rank, &tie) in ranks.iter_mut().zip(ties) {
                *rank = if tie == Tie::H { entry.h.ranks() } else { entry.g.ranks() };
            }
        }
        if self.first_ties.contains(&Tie::Name) {
            key.name = Alphabetical::new(&label());
        }
        key
    }

    /// Sorts siblings, given oldest first, so that the one that wins a tie is last.
    #[inline]
    pub(crate) fn stack_siblings<T, C: Cost>(
        &self,
        siblings: &mut [T],
        entry: impl Fn(&T) -> Entry<C>,
        label: impl Fn(&T) -> String,
    ) {
        if self.last_tie == Tie::Fifo {
            siblings.reverse();
        }
        if !self.first_ties.is_empty() {
            siblings.sort_by_cached_key(|sibling| {
                std::cmp::Reverse(self.tie_key(&entry(sibling), || label(sibling)))
            });
        }
    }
}
