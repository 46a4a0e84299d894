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

/// A node's place under the rules h, g, name and path, in whichever order they were given.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct TieKey<R> {
    before_name: [R; 2],
    name: Alphabetical,
    after_name: [R; 2],
    /// The path, and the rules after it. Equal paths have equal names, so `name` cannot be among those.
    from_path: Option<Box<(Alphabetical, [R; 2])>>,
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
        let path = self.ties.from_path.as_deref();
        self.ties.name.heap_bytes() + path.map_or(0, |it| size_of_val(it) + it.0.heap_bytes())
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

    /// Whether a tie needs whole paths. The deepest nodes are siblings, so their labels are enough.
    pub(crate) fn needs_paths(&self) -> bool {
        self.priority != SortBy::Deepest && self.first_ties.contains(&Tie::Path)
    }

    pub(super) fn key<C: Cost>(
        &self,
        entry: &Entry<C>,
        label: impl FnOnce() -> String,
        path: Option<Alphabetical>,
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
        Key { by_depth, by_cost, ties: self.tie_key(entry, label, path), age }
    }

    /// Without a `path`, the node is taken to be compared only with its siblings.
    fn tie_key<C: Cost>(
        &self,
        entry: &Entry<C>,
        label: impl FnOnce() -> String,
        path: Option<Alphabetical>,
    ) -> TieKey<C::Ranks> {
        let ranks = |ties: &[Tie]| {
            let mut costs = ties.iter().filter_map(|tie| match tie {
                Tie::H => Some(entry.h.ranks()),
                Tie::G => Some(entry.g.ranks()),
                _ => None,
            });
            [(); 2].map(|()| costs.next().unwrap_or_default())
        };
        let (before_path, after_path) = split_at(&self.first_ties, Tie::Path);
        let (before_name, after_name) = split_at(before_path, Tie::Name);
        let needs_name = after_name.is_some() || (after_path.is_some() && path.is_none());
        let name = if needs_name { Alphabetical::new(&label()) } else { Alphabetical::default() };
        TieKey {
            before_name: ranks(before_name),
            after_name: ranks(after_name.unwrap_or_default()),
            from_path: after_path
                .map(|ties| Box::new((path.unwrap_or_else(|| name.clone()), ranks(ties)))),
            name: after_name.map(|_| name).unwrap_or_default(),
        }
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
                std::cmp::Reverse(self.tie_key(&entry(sibling), || label(sibling), None))
            });
        }
    }
}

/// The rules before this one, and those after it if it is in the list.
fn split_at(ties: &[Tie], rule: Tie) -> (&[Tie], Option<&[Tie]>) {
    let mut parts = ties.splitn(2, |&tie| tie == rule);
    (parts.next().unwrap_or_default(), parts.next())
}
