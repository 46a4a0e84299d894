//! What every kind of OPEN list can do, and the entries that it holds.

use crate::cost::Cost;
use crate::settings::Alphabetical;
use crate::store::NodeId;

/// A node on OPEN. Ids rise with each insertion, so they also tell the oldest from the newest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry<C> {
    pub(crate) id: NodeId,
    pub(crate) depth: u32,
    pub(crate) g: C,
    /// Zero in a run that has no use for it.
    pub(crate) h: C,
}

const _: () = assert!(size_of::<Entry<u32>>() == 16);

impl<C: Cost> Entry<C> {
    pub(crate) fn root(h: C) -> Self {
        Self { id: 0, depth: 0, g: C::ZERO, h }
    }

    /// What "cheaper" may compare.
    #[inline(always)]
    pub(crate) fn depth_and_g(&self) -> (u32, C) {
        (self.depth, self.g)
    }
}

pub(crate) trait Queue<C> {
    /// `label` is called only if ties are broken by name.
    fn push(&mut self, entry: Entry<C>, label: impl FnOnce() -> String);

    /// The same, with the node's path if ties are broken by path. Only the queues that take any
    /// order are given one.
    #[inline(always)]
    fn push_with_path(
        &mut self,
        entry: Entry<C>,
        label: impl FnOnce() -> String,
        _path: Option<Alphabetical>,
    ) {
        self.push(entry, label);
    }

    fn pop(&mut self) -> Option<Entry<C>>;

    /// Says that the last `count` entries are all the children of one node.
    fn end_siblings(&mut self, _count: usize) {}

    /// Removes an entry that falls outside the beam, after the visit of a node at `depth`.
    fn cut(&mut self, _depth: u32) -> Option<Entry<C>> {
        None
    }

    /// The `most` live entries that would be popped first, in that order.
    fn first(&self, most: usize, is_live: &dyn Fn(&Entry<C>) -> bool) -> Vec<Entry<C>>;

    fn bytes(&self) -> usize;
}
