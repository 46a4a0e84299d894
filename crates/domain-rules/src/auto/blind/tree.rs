//! The queue of a breadth-first search, and the way back from each state.
//!
//! States are numbered in the order in which they are reached. A state is forgotten once it is expanded.
//! Only its link is kept, which is usually two bytes: the move that led to it, and the place of its parent
//! in a batch of parents. A path is found by following the links to a root and making the moves again.

use crate::auto::search::{BLOCK_BYTES, Key, NoRoom, Room};
use crate::packed::PackedTask;

/// A batch has at most this many parents, so that the place of one fits in a byte.
pub(super) const MOST_PARENTS: usize = 256;

/// Links are read and written as whole words, so a list of them has some spare bytes at its end.
const WORD: usize = size_of::<usize>();

#[derive(Clone, Copy, Default)]
pub(super) struct Child<W> {
    pub(super) state: W,
    pub(super) link: usize,
}

impl<W> Child<W> {
    /// `parent` counts from the front of the queue.
    #[inline(always)]
    pub(super) fn new(state: W, parent: usize, step: usize) -> Self {
        Self { state, link: step * MOST_PARENTS + parent }
    }
}

/// The new children of parents that were expanded together.
pub(super) struct Batch<W> {
    first_parent: usize,
    first_child: usize,
    links: Box<[u8]>,
    /// Empty once they have all been expanded.
    states: Box<[W]>,
}

pub(super) struct Tree<W> {
    /// The first batch holds the roots.
    batches: Vec<Batch<W>>,
    roots: Box<[W]>,
    link_bytes: usize,
    /// The number of the state at the front of the queue, and the index of its batch.
    front: usize,
    front_batch: usize,
    len: usize,
    bytes: usize,
}

impl<W: Key> Tree<W> {
    /// The roots have the last move `moves`, which is no move's index.
    pub(super) fn new(roots: &[W], moves: usize, room: &mut Room) -> Result<Self, NoRoom> {
        let link_bytes = 2 + moves.max(1).ilog2() as usize / 8;
        let bytes = size_of_val(roots);
        room.take(bytes)?;
        let mut tree = Self {
            batches: Vec::new(),
            roots: roots.into(),
            link_bytes,
            front: 0,
            front_batch: 0,
            len: 0,
            bytes,
        };
        let children: Vec<_> = roots.iter().map(|&root| Child::new(root, 0, moves)).collect();
        tree.reserve(children.len(), room)?;
        tree.push(&children);
        Ok(tree)
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// The number of states in the queue.
    pub(super) fn waiting(&self) -> usize {
        self.len - self.front
    }

    pub(super) fn batch_bytes(&self, children: usize) -> usize {
        let contents = children * (size_of::<W>() + self.link_bytes);
        if children == 0 { 0 } else { contents + WORD + 2 * BLOCK_BYTES }
    }

    /// Takes the room for one call of `push`.
    pub(super) fn reserve(&mut self, children: usize, room: &mut Room) -> Result<(), NoRoom> {
        self.bytes += room.reserve(&mut self.batches, 1)?;
        room.take(self.batch_bytes(children))
    }

    /// Adds children of the states at the front of the queue.
    pub(super) fn push(&mut self, children: &[Child<W>]) {
        if !children.is_empty() {
            self.push_batch(self.batch(children, 0));
        }
    }

    /// Children of the states that follow the first `skipped` of the queue. There must be some.
    pub(super) fn batch(&self, children: &[Child<W>], skipped: usize) -> Batch<W> {
        let mut links = vec![0; children.len() * self.link_bytes + WORD];
        for (index, child) in children.iter().enumerate() {
            links[index * self.link_bytes..][..WORD].copy_from_slice(&child.link.to_le_bytes());
        }
        let states = children.iter().map(|child| child.state).collect();
        Batch { first_parent: self.front + skipped, first_child: 0, links: links.into(), states }
    }

    pub(super) fn push_batch(&mut self, batch: Batch<W>) {
        let children = batch.states.len();
        self.batches.push(Batch { first_child: self.len, ..batch });
        self.len += children;
        self.bytes += self.batch_bytes(children);
    }

    /// Removes states from the front of the queue.
    pub(super) fn pop(&mut self, count: usize, room: &mut Room) {
        self.front += count;
        while let Some(batch) = self.batches.get_mut(self.front_batch)
            && batch.first_child + batch.states.len() <= self.front
        {
            let freed = size_of_val(&*std::mem::take(&mut batch.states)) + BLOCK_BYTES;
            self.bytes -= freed;
            room.give_back(freed);
            self.front_batch += 1;
        }
    }

    #[inline(always)]
    fn link(&self, batch: &Batch<W>, index: usize) -> usize {
        let word = batch.links[index * self.link_bytes..].first_chunk().unwrap_or(&[0; WORD]);
        usize::from_le_bytes(*word) & (usize::MAX >> (8 * (WORD - self.link_bytes)))
    }

    /// The states that follow the first `skipped` of the queue, each with the move that led to it.
    #[inline(always)]
    pub(super) fn queue(&self, skipped: usize) -> impl Iterator<Item = (W, usize)> {
        let first = self.front + skipped;
        self.batches[self.front_batch..].iter().flat_map(move |batch| {
            (first.saturating_sub(batch.first_child)..batch.states.len())
                .map(move |index| (batch.states[index], self.link(batch, index) / MOST_PARENTS))
        })
    }

    /// A few states from all parts of the queue.
    pub(super) fn sample(&self) -> impl Iterator<Item = W> {
        let batches = &self.batches[self.front_batch..];
        let spread = batches.iter().step_by(1 + batches.len() / 32);
        spread.map(|batch| batch.states[batch.states.len() / 2])
    }

    /// The path from a root to a state that is in the queue.
    pub(super) fn path(&self, state: W, packed: &PackedTask<W>) -> Vec<W> {
        let place = self.queue(0).position(|(waiting, _)| waiting == state);
        debug_assert!(place.is_some(), "the state is in the queue");
        let mut number = self.front + place.unwrap_or(0);
        let mut steps = Vec::new();
        while number >= self.roots.len() {
            let after = self.batches.partition_point(|batch| batch.first_child <= number);
            let batch = &self.batches[after - 1];
            let link = self.link(batch, number - batch.first_child);
            steps.push(link / MOST_PARENTS);
            number = batch.first_parent + link % MOST_PARENTS;
        }
        let mut path = vec![self.roots[number]];
        for (depth, &wanted) in steps.iter().rev().enumerate() {
            packed.children(path[depth], |step, child| {
                if step == wanted {
                    path.push(child);
                }
            });
        }
        path
    }
}
