//! The order of OPEN: the algorithm's priority, and then the ties.

use super::Entry;
use crate::algorithm::Algorithm;
use crate::alphabetical::Alphabetical;
use crate::conventions::{BeamCut, Tie};
use crate::cost::Cost;
use crate::decimal::Decimal;
use crate::settings::Settings;

/// What is lowest in the node that is popped first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Priority {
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
    pub(super) priority: Priority,
    pub(super) first_ties: Vec<Tie>,
    pub(super) last_tie: Tie,
}

/// A node's place under the rules h, g and name, in whichever order they were given.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct TieKey {
    before_name: [u64; 2],
    name: Alphabetical,
    after_name: [u64; 2],
}

/// A node's place on OPEN: the lowest is popped first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    priority: u128,
    ties: TieKey,
    age: u32,
}

impl Key {
    pub(super) fn heap_bytes(&self) -> usize {
        self.ties.name.heap_bytes()
    }
}

impl Order {
    pub(crate) fn new(settings: &Settings) -> Self {
        let priority = match settings.algorithm {
            Algorithm::Bfs => Priority::Shallowest,
            Algorithm::Ucs | Algorithm::Bidirectional => Priority::G,
            Algorithm::Beam if settings.beam_cut == BeamCut::Level => Priority::DepthThenH,
            Algorithm::Greedy | Algorithm::Beam => Priority::H,
            Algorithm::AStar => match settings.weight {
                Decimal::ZERO => Priority::G,
                Decimal::ONE => Priority::GPlusH,
                weight => Priority::Weighted(weight),
            },
            _ => Priority::Deepest,
        };
        Self { priority, first_ties: settings.first_ties.clone(), last_tie: settings.last_tie }
    }

    /// Whether the priority adds g and h in the cost type, where the sum may overflow.
    pub(crate) fn adds_costs(&self) -> bool {
        self.priority == Priority::GPlusH
    }

    pub(super) fn key<C: Cost>(&self, entry: &Entry<C>, label: impl FnOnce() -> String) -> Key {
        let Entry { id, depth, g, h } = *entry;
        let priority = match self.priority {
            Priority::Deepest => (!depth).into(),
            Priority::Shallowest => depth.into(),
            Priority::DepthThenH => (u128::from(depth) << 64) | u128::from(h.rank()),
            Priority::G => g.rank().into(),
            Priority::H => h.rank().into(),
            Priority::GPlusH => g.plus(h).rank().into(),
            Priority::Weighted(_) if h == C::INFINITY => u128::MAX,
            Priority::Weighted(weight) => g.weighted_rank(weight, h),
        };
        let age = match self.last_tie {
            Tie::Fifo => id,
            Tie::Lifo => !id,
            _ => 0,
        };
        Key { priority, ties: self.tie_key(entry, label), age }
    }

    fn tie_key<C: Cost>(&self, entry: &Entry<C>, label: impl FnOnce() -> String) -> TieKey {
        let mut key = TieKey::default();
        let mut groups = self.first_ties.split(|&tie| tie == Tie::Name);
        for (ranks, ties) in
            [&mut key.before_name, &mut key.after_name].into_iter().zip(&mut groups)
        {
            for (rank, &tie) in ranks.iter_mut().zip(ties) {
                *rank = if tie == Tie::H { entry.h.rank() } else { entry.g.rank() };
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
