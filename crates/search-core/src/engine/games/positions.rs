//! The positions that minimax remembers: those on the current line, and the transposition table.

use std::hash::{Hash, Hasher};

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

use super::line::{Best, Line};
use super::window::{Pruning, Window};
use crate::problem::{Game, Mover};
use crate::settings::{Settings, allocated_bytes};

/// What a stored value says about the true one.
#[derive(Clone, Copy)]
enum Bound {
    Exact,
    Upper,
    Lower,
}

/// A position on the current line has `None`.
type Stored<G> = Option<(Bound, Best<G>)>;

pub(super) enum Found<G: Game> {
    /// The position must be searched, and then [stored](Positions::store) at this place.
    Miss(usize),
    /// The stored value can be returned.
    Hit(Best<G>),
    /// The position is an ancestor of itself.
    Repeat,
}

pub(super) struct Positions<G: Game, K> {
    /// By position and, under a depth limit, by depth.
    table: IndexMap<(K, u32), Stored<G>, FxBuildHasher>,
    /// Whether a position stays in the table when its search is over.
    keeps_values: bool,
    by_depth: bool,
    pruning: Pruning,
    stored: u64,
    value_bytes: usize,
}

impl<G: Game, K: Eq + Hash> Positions<G, K> {
    /// `None` if there is nothing to remember.
    pub(super) fn new(game: &G, settings: &Settings) -> Option<Self> {
        let by_depth = settings.depth_limit.is_some();
        (settings.transpositions || (game.may_repeat() && !by_depth)).then(|| Self {
            table: IndexMap::default(),
            keeps_values: settings.transpositions,
            by_depth,
            pruning: Pruning::of(settings),
            stored: 0,
            value_bytes: 0,
        })
    }

    pub(super) fn look_up(&mut self, position: K, depth: u32, window: &Window) -> Found<G> {
        let mut known = match self.table.entry((position, if self.by_depth { depth } else { 0 })) {
            Entry::Occupied(known) => known,
            Entry::Vacant(new) => return Found::Miss(new.insert_entry(None).index()),
        };
        let Some((bound, best)) = known.get() else { return Found::Repeat };
        let value = best.value.seen_by(Mover::Max);
        let is_hit = match bound {
            Bound::Exact => true,
            Bound::Upper => self.pruning.at_most(value, &window.alpha),
            Bound::Lower => self.pruning.at_most(&window.beta, value),
        };
        if is_hit {
            return Found::Hit(best.clone());
        }
        self.stored -= 1;
        self.value_bytes -= best.value.heap_bytes();
        known.insert(None);
        Found::Miss(known.index())
    }

    /// Ends the search of a position. `arrival` is the window that it began with, unless it is a leaf.
    pub(super) fn store(&mut self, place: usize, best: &Best<G>, arrival: Option<&Window>) {
        if !self.keeps_values {
            self.table.pop();
            return;
        }
        let value = best.value.seen_by(Mover::Max);
        let bound = match arrival {
            Some(window) if self.pruning.at_most(value, &window.alpha) => Bound::Upper,
            Some(window) if self.pruning.at_most(&window.beta, value) => Bound::Lower,
            _ => Bound::Exact,
        };
        self.table[place] = Some((bound, best.clone()));
        self.stored += 1;
        self.value_bytes += best.value.heap_bytes();
    }

    pub(super) fn stored(&self) -> u64 {
        self.stored
    }

    /// The bytes in use, if each state owns `owned`.
    pub(super) fn bytes(&self, owned: usize) -> usize {
        let entry = size_of::<(u64, (K, u32), Stored<G>)>();
        // A position's type is the game's own, so what it holds is estimated from what it hashes.
        let mut hashed = ByteCounter(0);
        self.table.last().inspect(|((position, _), _)| position.hash(&mut hashed));
        let key = if hashed.0 > size_of::<K>() { allocated_bytes(hashed.0) } else { owned };
        // While the index grows, it has its old and its new array.
        let index = 3 * self.table.capacity() * size_of::<usize>();
        let each = entry + key + Line::<G>::LINK_BYTES + owned;
        self.table.len().saturating_mul(each).saturating_add(index + self.value_bytes)
    }
}

struct ByteCounter(usize);

impl Hasher for ByteCounter {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    fn finish(&self) -> u64 {
        0
    }
}
