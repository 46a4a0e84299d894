//! One side of a breadth-first search: its states, and the expansion of a batch of them.

use super::reached::Reached;
use super::redundant::Redundant;
use super::tree::{Child, MOST_PARENTS, Tree};
use crate::auto::search::{Key, NoRoom, Room, Stop};
use crate::packed::PackedTask;
use crate::task::Task;

/// Parents are added to a batch until it has this many children.
pub(super) const BATCH_CHILDREN: usize = 1024;

pub(super) struct Side<W> {
    pub(super) reached: Reached<W>,
    pub(super) tree: Tree<W>,
    pub(super) redundant: Redundant,
    pub(super) expanded: u64,
    pub(super) generated: u64,
}

/// What came of expanding a batch.
pub(super) struct Expansion {
    pub(super) parents: usize,
    pub(super) new_children: usize,
    /// If the room ran out, the parents stay in the queue, but some children may have been added.
    pub(super) outcome: Result<(), NoRoom>,
}

impl<W: Key> Side<W> {
    pub(super) fn new(task: &Task, roots: &[W], room: &mut Room) -> Result<Self, NoRoom> {
        let redundant = Redundant::new(task);
        room.take(redundant.bytes())?;
        let (reached, tree) =
            (Reached::new(roots, room)?, Tree::new(roots, task.moves.len(), room)?);
        Ok(Self { reached, tree, redundant, expanded: 0, generated: 0 })
    }

    pub(super) fn bytes(&self) -> usize {
        self.reached.bytes() + self.tree.bytes() + self.redundant.bytes()
    }

    pub(super) fn counts(&self) -> (u64, u64) {
        (self.expanded, self.generated)
    }

    /// An estimate of all the work that this side will have done after its next layer.
    pub(super) fn work_after_layer(&self, packed: &PackedTask<W>) -> u64 {
        let (mut states, mut children) = (0, 0);
        for state in self.tree.sample() {
            states += 1;
            packed.children(state, |_, _| children += 1);
        }
        let layer = self.tree.waiting() as u64 * (states + children) / states.max(1);
        self.expanded + self.generated + layer
    }

    /// Expands a batch of at most `most` states. The new children end up at the front of `children`.
    pub(super) fn expand(
        &mut self,
        packed: &PackedTask<W>,
        most: usize,
        check: impl Fn(W) -> Result<(), Stop<W>>,
        children: &mut [Child<W>],
        room: &mut Room,
    ) -> Result<Expansion, Stop<W>> {
        let (mut parents, mut count, mut generated) = (0, 0, 0);
        for (state, last) in self.tree.queue(0).take(most.min(MOST_PARENTS)) {
            check(state)?;
            let useful = self.redundant.useful_after(last);
            packed.children(state, |step, child| {
                children[count] = Child::new(child, parents, step);
                count += usize::from(useful[step / 64] >> (step % 64) & 1 == 1);
                generated += 1;
            });
            parents += 1;
            if count >= BATCH_CHILDREN {
                break;
            }
        }
        self.reached.use_bits_if_smaller(packed.bits(), room);
        self.tree.reserve(count, room)?;
        let (new_children, outcome) = self.reached.add(&mut children[..count], room);
        self.tree.push(&children[..new_children]);
        room.give_back(self.tree.batch_bytes(count) - self.tree.batch_bytes(new_children));
        if outcome.is_ok() {
            self.tree.pop(parents, room);
            self.expanded += parents as u64;
            self.generated += generated as u64;
            room.count_work(2 * parents + generated);
        }
        Ok(Expansion { parents, new_children, outcome })
    }
}
