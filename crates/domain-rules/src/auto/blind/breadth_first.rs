//! Breadth-first search, for moves that all cost the same.
//!
//! From both ends, one side expands a whole layer before the other side may go on. While the sides have
//! not met, every solution is longer than their two depths together. So the first new state that the
//! other side has reached lies on a shortest path.

use search_core::Decimal;

use super::reached::Reached;
use super::redundant::Redundant;
use super::tree::{Child, MOST_PARENTS, Tree};
use crate::auto::search::{Backward, Forward, Key, NoRoom, Room, Search, Stop};
use crate::packed::PackedTask;
use crate::task::Task;

/// Parents are added to a batch until it has this many children.
const BATCH_CHILDREN: usize = 1024;

pub(super) struct BreadthFirst<W> {
    from_start: Side<W>,
    from_goals: Option<Side<W>>,
    /// Whether the layer that is being expanded belongs to `from_goals`.
    goes_backward: bool,
    /// The states of that layer that are still to be expanded.
    left: usize,
    /// No solution has fewer moves. It is 0 until the start has been tested.
    least_moves: i64,
    move_cost: Decimal,
    /// The children of the current batch. Its length never changes.
    children: Box<[Child<W>]>,
}

struct Side<W> {
    reached: Reached<W>,
    tree: Tree<W>,
    redundant: Redundant,
    expanded: u64,
    generated: u64,
}

/// What came of expanding a batch.
struct Expansion {
    parents: usize,
    new_children: usize,
    /// If the room ran out, the parents stay in the queue, but some children may have been added.
    outcome: Result<(), NoRoom>,
}

impl<W: Key> Side<W> {
    fn new(task: &Task, roots: &[W], room: &mut Room) -> Result<Self, NoRoom> {
        let redundant = Redundant::new(task);
        room.take(redundant.bytes())?;
        let (reached, tree) =
            (Reached::new(roots, room)?, Tree::new(roots, task.moves.len(), room)?);
        Ok(Self { reached, tree, redundant, expanded: 0, generated: 0 })
    }

    fn bytes(&self) -> usize {
        self.reached.bytes() + self.tree.bytes() + self.redundant.bytes()
    }

    /// An estimate of all the work that this side will have done after its next layer.
    fn work_after_layer(&self, packed: &PackedTask<W>) -> u64 {
        let (mut states, mut children) = (0, 0);
        for state in self.tree.sample() {
            states += 1;
            packed.children(state, |_, _| children += 1);
        }
        let layer = self.tree.waiting() as u64 * (states + children) / states.max(1);
        self.expanded + self.generated + layer
    }

    /// Expands a batch of at most `most` states. The new children end up at the front of `children`.
    fn expand(
        &mut self,
        packed: &PackedTask<W>,
        most: usize,
        check: impl Fn(W) -> Result<(), Stop<W>>,
        children: &mut [Child<W>],
        room: &mut Room,
    ) -> Result<Expansion, Stop<W>> {
        let (mut parents, mut count, mut generated) = (0, 0, 0);
        for (state, last) in self.tree.queue().take(most.min(MOST_PARENTS)) {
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

impl<W: Key> BreadthFirst<W> {
    pub(super) fn new(
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        move_cost: Decimal,
        room: &mut Room,
    ) -> Result<Self, NoRoom> {
        let moves = forward.task.moves.len().max(backward.map_or(0, |it| it.task.moves.len()));
        room.take((BATCH_CHILDREN + moves) * size_of::<Child<W>>())?;
        Ok(Self {
            from_start: Side::new(forward.task, &[forward.start()], room)?,
            from_goals: backward.map(|it| Side::new(&it.task, &it.goals, room)).transpose()?,
            goes_backward: false,
            left: 0,
            least_moves: 0,
            move_cost,
            children: vec![Child::default(); BATCH_CHILDREN + moves].into(),
        })
    }

    fn sides(&self) -> impl Iterator<Item = &Side<W>> {
        [&self.from_start].into_iter().chain(&self.from_goals)
    }

    /// Chooses the side that will have done less work. However many useless states the backward side
    /// finds, it then takes no longer than the forward side would have taken alone.
    fn begin_layer(
        &mut self,
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
    ) -> Result<(), Stop<W>> {
        if self.least_moves == 0 && forward.is_goal(forward.start())? {
            return Err(Stop::Solved(vec![forward.start()]));
        }
        if self.sides().any(|side| side.tree.waiting() == 0) {
            return Err(Stop::NoSolution);
        }
        let cheaper = self.from_goals.as_ref().zip(backward).filter(|(side, backward)| {
            side.work_after_layer(&backward.packed)
                < self.from_start.work_after_layer(&forward.packed)
        });
        self.left = cheaper.map_or(&self.from_start, |(side, _)| side).tree.waiting();
        self.goes_backward = cheaper.is_some();
        self.least_moves += 1;
        Ok(())
    }

    fn expand_batch(
        &mut self,
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        room: &mut Room,
    ) -> Result<(), Stop<W>> {
        let (side, other, task, packed) = match (&mut self.from_goals, backward) {
            (Some(side), Some(backward)) if self.goes_backward => {
                (side, Some(&self.from_start), &backward.task, &backward.packed)
            }
            (other, _) => (&mut self.from_start, other.as_ref(), forward.task, &forward.packed),
        };
        side.redundant.study(task, side.generated, room);
        let check = |state| if self.goes_backward { Ok(()) } else { forward.check(state) };
        let expansion = side.expand(packed, self.left, check, &mut self.children, room)?;
        let new = &self.children[..expansion.new_children];
        let end = match other {
            Some(other) => other.reached.first_of(new),
            None => first_goal(forward, new, room)?,
        };
        if let Some(state) = end {
            return Err(self.solution(state, forward, backward));
        }
        expansion.outcome?;
        self.left -= expansion.parents;
        Ok(())
    }

    /// The path through the state where the sides meet, or to the goal that the only side has found.
    fn solution(&self, state: W, forward: &Forward<W>, backward: Option<&Backward<W>>) -> Stop<W> {
        let cost = self.move_cost.millionths().checked_mul(self.least_moves);
        if cost.is_none_or(|cost| cost > Decimal::MAX.millionths()) {
            return Stop::overflow();
        }
        let mut path = self.from_start.tree.path(state, &forward.packed);
        if let Some((side, backward)) = self.from_goals.as_ref().zip(backward) {
            path.extend(side.tree.path(state, &backward.packed).iter().rev().skip(1));
        }
        Stop::Solved(path)
    }
}

fn first_goal<W: Key>(
    forward: &Forward<W>,
    children: &[Child<W>],
    room: &mut Room,
) -> Result<Option<W>, Stop<W>> {
    for child in children {
        room.count_work(forward.goal_work(child.state));
        if forward.is_goal(child.state)? {
            return Ok(Some(child.state));
        }
    }
    Ok(None)
}

impl<W: Key> Search<W> for BreadthFirst<W> {
    fn work(
        &mut self,
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        room: &mut Room,
    ) -> Result<(), Stop<W>> {
        while room.has_time() {
            if self.left == 0 {
                self.begin_layer(forward, backward)?;
            }
            self.expand_batch(forward, backward, room)?;
            room.count_work(20);
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.sides().map(Side::bytes).sum::<usize>() + size_of_val(&*self.children)
    }

    fn counts(&self) -> (u64, u64) {
        self.sides().fold((0, 0), |sum, side| (sum.0 + side.expanded, sum.1 + side.generated))
    }

    fn lower_bound(&self) -> Decimal {
        let millionths = self.move_cost.millionths().saturating_mul(self.least_moves);
        Decimal::from_millionths(millionths).min(Decimal::MAX)
    }
}
