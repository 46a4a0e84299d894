//! Expands a part of a breadth-first layer on several threads, in three rounds:
//!
//! 1. Each thread lists the children of some parents.
//! 2. Each thread owns a part of the reached states, and finds which of the children in that part are new.
//! 3. Each thread goes back to its own list, and prepares the new children for the queue.
//!
//! The states join the queue in the same order as on one thread. Skipping redundant moves relies on that.

use search_core::internal::map_on_threads;

use super::breadth_first_side::{BATCH_CHILDREN, Side};
use super::reached::Reached;
use super::tree::{Batch, Child, MOST_PARENTS, Tree};
use crate::auto::search::{CHILDREN_A_THREAD, Key, Room, Stop, parents_for_each};
use crate::packed::PackedTask;

/// The lists are kept between turns, because fresh memory is slow to fill.
#[derive(Default)]
pub(super) struct SharedLayer<W> {
    lists: Vec<List<W>>,
}

/// The children of some parents in a row. Two threads' lists must not share a line of the cache.
#[derive(Default)]
#[repr(align(128))]
struct List<W> {
    /// The number of states in the queue before its first parent.
    skipped: usize,
    parents: usize,
    /// The moves that were made, with the redundant ones.
    generated: usize,
    children: Vec<Child<W>>,
    /// Where the children of each batch of parents end.
    batch_ends: Vec<usize>,
}

/// For each list, a bit for each child, which is set if one thread found the child to be new.
type Marks = Vec<Vec<u64>>;

impl<W: Key> SharedLayer<W> {
    pub(super) fn bytes(&self) -> usize {
        self.lists.iter().map(|list| list.children.capacity() * size_of::<Child<W>>()).sum()
    }

    /// Round 1, for at most `left` states. It ends before a state for which `can_expand` is false.
    /// Returns the number of states that it took, which is 0 if there is too little work or room.
    pub(super) fn list(
        &mut self,
        side: &Side<W>,
        packed: &PackedTask<W>,
        left: usize,
        can_expand: impl Fn(W) -> bool + Sync,
        (threads, room): (usize, &mut Room),
    ) -> usize {
        let Some((threads, each)) = parents_for_each(left, side.counts(), threads) else {
            return 0;
        };
        // A list has up to twice its usual length, and twice that in capacity.
        let most = 2 * threads * CHILDREN_A_THREAD;
        let lists = (2 * most * size_of::<Child<W>>()).saturating_sub(self.bytes());
        if !room.has(lists + side.reached.growth(most) + side.tree.batch_bytes(most)) {
            room.give_back(self.bytes());
            self.lists.clear();
            return 0;
        }
        self.lists.resize_with(threads, List::default);
        map_on_threads(self.lists.iter_mut().enumerate(), |(number, list)| {
            list.fill(side, packed, number * each, each, &can_expand);
        });
        // The parents must leave the queue in order, so the lists after a short one are of no use.
        if let Some(short) = self.lists.iter().position(|list| list.parents < each) {
            self.lists.truncate(short + 1);
        }
        self.lists.iter().map(|list| list.parents).sum()
    }

    /// Rounds 2 and 3. Returns the first state that `end` finds among the new children.
    pub(super) fn add_to(
        &mut self,
        side: &mut Side<W>,
        threads: usize,
        end: impl Fn(&[Child<W>]) -> Result<Option<W>, Stop<W>> + Sync,
    ) -> Result<Option<W>, Stop<W>> {
        let count = threads.min(self.lists.len().max(2));
        let parts = side.reached.split(count).into_iter().enumerate();
        let added = map_on_threads(parts, |(number, mut part)| {
            let marks = self.lists.iter().map(|list| list.add_own(&mut part, number, count));
            (marks.collect::<Marks>(), part)
        });
        let mut marks = Vec::new();
        for (own, part) in added {
            side.reached.join(part);
            marks.push(own);
        }

        let kept = map_on_threads(self.lists.iter_mut().enumerate(), |(number, list)| {
            let is_new = |word: usize| marks.iter().fold(0, |bits, it| bits | it[number][word]);
            (list.keep(is_new, &side.tree), end(&list.children))
        });
        let (mut found, room) = (Ok(None), &mut Room::unlimited());
        for (batches, own) in kept {
            for batch in batches {
                side.tree.reserve(0, room)?;
                side.tree.push_batch(batch);
            }
            found = found.and_then(|state| state.map_or(own, |state| Ok(Some(state))));
        }
        for list in &self.lists {
            side.tree.pop(list.parents, room);
            side.expanded += list.parents as u64;
            side.generated += list.generated as u64;
        }
        found
    }
}

impl<W: Key> List<W> {
    fn fill(
        &mut self,
        side: &Side<W>,
        packed: &PackedTask<W>,
        skipped: usize,
        most: usize,
        can_expand: impl Fn(W) -> bool,
    ) {
        let (mut parents, mut count, mut generated) = (0, 0, 0);
        self.batch_ends.clear();
        for (state, last) in side.tree.queue(skipped).take(most) {
            if count >= 2 * CHILDREN_A_THREAD || !can_expand(state) {
                break;
            }
            let useful = side.redundant.useful_after(last);
            if self.children.len() < count + 64 * useful.len() {
                self.children.resize(count + 64 * useful.len() + BATCH_CHILDREN, Child::default());
            }
            let children = &mut self.children[..];
            packed.children(state, |step, child| {
                children[count] = Child::new(child, parents % MOST_PARENTS, step);
                count += usize::from(useful[step / 64] >> (step % 64) & 1 == 1);
                generated += 1;
            });
            parents += 1;
            if parents % MOST_PARENTS == 0 {
                self.batch_ends.push(count);
            }
        }
        self.batch_ends.push(count);
        self.children.truncate(count);
        (self.skipped, self.parents, self.generated) = (skipped, parents, generated);
    }

    /// Adds the children that belong to this one of `count` parts, and marks those that are new.
    fn add_own(&self, part: &mut Reached<W>, number: usize, count: usize) -> Vec<u64> {
        let mut marks = vec![0; self.children.len().div_ceil(64)];
        let mut own = vec![Child::default(); count * BATCH_CHILDREN];
        for (first, children) in (0..).step_by(own.len()).zip(self.children.chunks(own.len())) {
            let mut len = 0;
            for (place, child) in (first..).zip(children) {
                own[len] = Child { state: child.state, link: place };
                len += usize::from(part.owner(child.state, count) == number);
            }
            let (new, _) = part.add(&mut own[..len], &mut Room::unlimited());
            for child in &own[..new] {
                marks[child.link / 64] |= 1 << (child.link % 64);
            }
        }
        marks
    }

    /// Keeps only the new children, of which `is_new` gives 64 at a time, and makes their batches.
    fn keep(&mut self, is_new: impl Fn(usize) -> u64, tree: &Tree<W>) -> Vec<Batch<W>> {
        let marks: Vec<_> = (0..self.children.len().div_ceil(64)).map(is_new).collect();
        let (mut batches, mut next, mut kept) = (Vec::new(), 0, 0);
        for (skipped, &end) in (self.skipped..).step_by(MOST_PARENTS).zip(&self.batch_ends) {
            let first = kept;
            for place in next..end {
                self.children[kept] = self.children[place];
                kept += usize::from(marks[place / 64] >> (place % 64) & 1 == 1);
            }
            if kept > first {
                batches.push(tree.batch(&self.children[first..kept], skipped));
            }
            next = end;
        }
        self.children.truncate(kept);
        batches
    }
}
