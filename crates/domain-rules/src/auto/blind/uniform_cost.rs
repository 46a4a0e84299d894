//! Uniform-cost search, with a bucket of states for each path cost.
//!
//! From both ends, the first meeting need not be the best. The search keeps the best meeting so far. A
//! better path would have to leave the frontier of one side, make at least one move, and enter the
//! frontier of the other side. It stops when no such path can be cheaper.
//!
//! On several threads, each lists the children of some states of the first bucket. Then each takes the
//! children that belong to its own part of the table.

use search_core::Decimal;
use search_core::internal::map_on_threads;

use super::ends::sides;
use super::uniform_cost_side::{BATCH_PARENTS, Children, Cost, Label, Meeting, Side, millionths};
use crate::auto::search::{
    Backward, CHILDREN_A_THREAD, Forward, Key, NoRoom, Room, Search, Stop, parents_for_each,
};

const MOST_COST: Cost = Decimal::MAX.millionths().unsigned_abs();

pub(super) struct UniformCost<W> {
    from_start: Side<W>,
    from_goals: Option<Side<W>>,
    best: Option<Meeting<W>>,
    cheapest_move: Cost,
    /// The children of the current batch.
    children: Children<W>,
}

impl<W: Key> UniformCost<W> {
    pub(super) fn new(
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        room: &mut Room,
    ) -> Result<Self, NoRoom> {
        let start = forward.start();
        let costs = forward.task.moves.iter().map(|step| millionths(step.cost));
        Ok(Self {
            from_start: Side::new(&[start], room)?,
            from_goals: backward.map(|it| Side::new(&it.goals, room)).transpose()?,
            best: backward.filter(|it| it.goals.contains(&start)).map(|_| (0, start)),
            cheapest_move: costs.min().unwrap_or(0),
            children: Vec::new(),
        })
    }

    fn sides(&self) -> impl Iterator<Item = &Side<W>> {
        [&self.from_start].into_iter().chain(&self.from_goals)
    }

    /// The side that has done less work goes next. However many useless states the backward side finds,
    /// it then takes no longer than the forward side would have taken alone.
    fn goes_backward(&self) -> bool {
        self.from_goals.as_ref().is_some_and(|side| side.work() < self.from_start.work())
    }

    /// No path that is still to be found costs less. `None` if there is no such path.
    fn least_unknown(&self) -> Option<Cost> {
        let least = self.from_start.least()?;
        let Some(other) = &self.from_goals else { return Some(least) };
        Some(least.saturating_add(other.least()?).saturating_add(self.cheapest_move))
    }

    fn is_finished(&self) -> bool {
        self.least_unknown().is_none_or(|least| self.best.is_some_and(|(best, _)| best <= least))
    }

    fn expand_batch(
        &mut self,
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        room: &mut Room,
    ) -> Result<(), Stop<W>> {
        let goes_backward = self.goes_backward();
        let (side, other, moves) =
            sides((&mut self.from_start, forward), (&mut self.from_goals, backward), goes_backward);
        let best = &mut self.best;
        let visit = |state, cost, room: &mut Room| {
            if other.is_none() && best.is_none() {
                room.count_work(forward.goal_work(state));
                *best = forward.is_goal(state)?.then_some((cost, state));
            }
            let is_needed = !goes_backward && best.is_none_or(|(best, _)| cost < best);
            if is_needed { forward.check(state) } else { Ok(()) }
        };
        let (cost, bucket) = side.first_bucket();
        let batch = bucket.len().saturating_sub(BATCH_PARENTS)..bucket.len();
        self.children.clear();
        let parents = (cost, &bucket[batch.clone()]);
        let expanded = side.generate(moves, parents, visit, &mut self.children, room)?;
        // If the room runs out, the batch is expanded again. The children that are in then change nothing.
        side.improve_all(&self.children, other, &mut self.best, room)?;
        side.remove(batch, room);
        side.expanded += expanded;
        side.generated += self.children.len() as u64;
        room.count_work(4 * (BATCH_PARENTS + self.children.len()));
        Ok(())
    }

    fn answer(&self) -> Stop<W> {
        let Some((cost, meeting)) = self.best else { return Stop::NoSolution };
        if cost > MOST_COST {
            return Stop::overflow();
        }
        let mut path: Vec<_> = self.from_start.way_back(meeting).collect();
        path.reverse();
        path.extend(self.from_goals.iter().flat_map(|side| side.way_back(meeting).skip(1)));
        Stop::Solved(path)
    }
}

impl<W: Key> Search<W> for UniformCost<W> {
    fn work(
        &mut self,
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        room: &mut Room,
    ) -> Result<(), Stop<W>> {
        while room.has_time() {
            if self.is_finished() {
                return Err(self.answer());
            }
            self.expand_batch(forward, backward, room)?;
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
        if self.is_finished() {
            return Err(self.answer());
        }
        let goes_backward = self.goes_backward();
        let (side, other, moves) =
            sides((&mut self.from_start, forward), (&mut self.from_goals, backward), goes_backward);
        let ((cost, bucket), counts) = (side.first_bucket(), (side.expanded, side.generated));
        let Some((threads, each)) = parents_for_each(bucket.len(), counts, threads) else {
            return Ok(false);
        };
        // The lists take about as much as the table grows by, and the buckets may double.
        let growth = side.labels.growth(2 * threads * CHILDREN_A_THREAD);
        if !room.has(2 * growth + side.buckets_bytes) {
            return Ok(false);
        }
        // A goal or a fault is left to one thread, which meets them in order.
        let may_be_goal = |state| other.is_none() && forward.is_goal(state).unwrap_or(true);
        let is_ordinary = |it| goes_backward || !may_be_goal(it) && forward.check(it).is_ok();
        let batch = bucket.len() - threads * each..bucket.len();
        let list = |parents| side.list(moves, (cost, parents), is_ordinary);
        let lists = map_on_threads(bucket[batch.clone()].chunks(each), list);
        let Some(lists) = lists.into_iter().collect::<Option<Vec<_>>>() else { return Ok(false) };

        let children: Vec<_> = lists.iter().map(|(_, children)| children.as_slice()).collect();
        let met = side.improve_on_threads(&children, other, threads)?;
        self.best = self.best.into_iter().chain(met).min();
        side.remove(batch, room);
        for (expanded, children) in &lists {
            side.expanded += expanded;
            side.generated += children.len() as u64;
        }
        Ok(true)
    }

    fn bytes(&self) -> usize {
        let sides: usize = self.sides().map(|it| it.labels.bytes() + it.buckets_bytes).sum();
        sides + self.children.capacity() * size_of::<(W, Label<W>)>()
    }

    fn counts(&self) -> (u64, u64) {
        self.sides().fold((0, 0), |sum, side| (sum.0 + side.expanded, sum.1 + side.generated))
    }

    fn lower_bound(&self) -> Decimal {
        let costs = self.least_unknown().into_iter().chain(self.best.map(|(cost, _)| cost));
        Decimal::from_millionths(costs.fold(MOST_COST, Cost::min).cast_signed())
    }
}
