//! The older entries of a large bucket, in blocks that leave out an h of zero.
//!
//! A block is freed as soon as it has been read. So a bucket that is spread over others is never in
//! memory twice, and the other buckets can use the same blocks again.

use super::open::Entry;
use crate::cost::Cost;
use crate::store::NodeId;

/// The number of entries in a block.
pub(super) const BLOCK: usize = 256;

pub(super) struct Block<C>(Box<[(NodeId, u32, C)]>);

impl<C: Cost> Block<C> {
    pub(super) const BYTES: usize = BLOCK * size_of::<(NodeId, u32, C)>();

    /// `None` unless every h is zero.
    pub(super) fn of(entries: &[Entry<C>]) -> Option<Self> {
        let packed = entries.iter().map(|entry| (entry.id, entry.depth, entry.g));
        entries.iter().all(|entry| entry.h == C::ZERO).then(|| Self(packed.collect()))
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<C>> {
        self.0.iter().map(|&(id, depth, g)| Entry { id, depth, g, h: C::ZERO })
    }
}
