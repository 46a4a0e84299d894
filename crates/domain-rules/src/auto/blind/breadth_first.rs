//! Breadth-first search, for moves that all cost the same.
//!
//! From both ends, one side expands a whole layer before the other side may go on. While the sides have
//! not met, every solution is longer than their two depths together. So the first new state that the
//! other side has reached lies on a shortest path.

use search_core::Decimal;

use super::breadth_first_side::{BATCH_CHILDREN, Side};
use super::ends::sides;
use super::shared_layer::SharedLayer;
use super::tree::Child;
use crate::auto::search::{Backward, Forward, Key, NoRoom, Room, Search, Stop};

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
    shared: SharedLayer<W>,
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
            shared: SharedLayer::default(),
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
        let (side, other, (task, packed)) = sides(
            (&mut self.from_start, forward),
            (&mut self.from_goals, backward),
            self.goes_backward,
        );
        side.redundant.study(task, side.generated, room);
        let check = |state| if self.goes_backward { Ok(()) } else { forward.check(state) };
        let expansion = side.expand(packed, self.left, check, &mut self.children, room)?;
        let new = &self.children[..expansion.new_children];
        if let Some(state) = first_end(other, forward, new, room)? {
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

/// The first of the new children that the other side has reached, or that is a goal if there is no other side.
fn first_end<W: Key>(
    other: Option<&Side<W>>,
    forward: &Forward<W>,
    children: &[Child<W>],
    room: &mut Room,
) -> Result<Option<W>, Stop<W>> {
    if let Some(other) = other {
        return Ok(other.reached.first_of(children));
    }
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

    fn work_on_threads(
        &mut self,
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        room: &mut Room,
        threads: usize,
    ) -> Result<bool, Stop<W>> {
        if self.left == 0 {
            self.begin_layer(forward, backward)?;
        }
        let goes_backward = self.goes_backward;
        let (side, other, (task, packed)) =
            sides((&mut self.from_start, forward), (&mut self.from_goals, backward), goes_backward);
        side.redundant.study(task, side.generated, room);
        side.reached.use_bits_if_smaller(packed.bits(), room);
        let can_expand = |state| goes_backward || forward.check(state).is_ok();
        let parents = self.shared.list(side, packed, self.left, can_expand, (threads, room));
        if parents == 0 {
            return Ok(false);
        }
        let end = |new: &[Child<W>]| first_end(other, forward, new, &mut Room::unlimited());
        if let Some(state) = self.shared.add_to(side, threads, end)? {
            return Err(self.solution(state, forward, backward));
        }
        self.left -= parents;
        Ok(true)
    }

    fn bytes(&self) -> usize {
        self.sides().map(Side::bytes).sum::<usize>()
            + self.shared.bytes()
            + size_of_val(&*self.children)
    }

    fn counts(&self) -> (u64, u64) {
        self.sides().fold((0, 0), |sum, side| (sum.0 + side.expanded, sum.1 + side.generated))
    }

    fn lower_bound(&self) -> Decimal {
        let millionths = self.move_cost.millionths().saturating_mul(self.least_moves);
        Decimal::from_millionths(millionths).min(Decimal::MAX)
    }
}
