//! What the searches share: the two directions, the ways to stop, and the count of their memory.

use search_core::{Decimal, Fault};

use crate::auto::method::IsGoal;
use crate::packed::{PackedTask, Word};
use crate::task::{Effect, GroundMove, NewValue, Task, Test};

/// The work of one turn. A unit is about the time that it takes to generate a child and look it up.
pub(super) const WORK_A_TURN: usize = 100_000;

/// The children that each thread generates in a turn on several threads. With far fewer, starting the
/// threads would take as long as their work. The tests use few, so that small tasks are shared too.
pub(super) const CHILDREN_A_THREAD: usize = if cfg!(test) { 64 } else { 1 << 17 };

/// What the allocator uses for each block of memory, beside its contents.
pub(super) const BLOCK_BYTES: usize = 16;

/// A packed state that can be the key of a table.
pub(super) trait Key: Word + Default + Into<u128> {}

impl Key for u64 {}
impl Key for u128 {}

pub(super) trait Search<W: Key>: Send {
    /// Does the work of one turn. After [`Stop::NoRoom`] it can be called again.
    fn work(
        &mut self,
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        room: &mut Room,
    ) -> Result<(), Stop<W>>;

    /// Does the work of one turn on up to `threads` threads. It is false if there is too little work
    /// or room for that, and [`Search::work`] must then be called.
    fn work_on_threads(
        &mut self,
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        room: &mut Room,
        threads: usize,
    ) -> Result<bool, Stop<W>>;

    fn bytes(&self) -> usize;

    /// The states that it has expanded, and the children that it has generated.
    fn counts(&self) -> (u64, u64);

    fn lower_bound(&self) -> Decimal;
}

/// How many of the threads to use for `waiting` states, and how many states each takes. `None` if they
/// are too few for two threads. The counts so far tell how many children a state has.
pub(super) fn parents_for_each(
    waiting: usize,
    (expanded, generated): (u64, u64),
    threads: usize,
) -> Option<(usize, usize)> {
    let children = usize::try_from(generated / expanded.max(1)).unwrap_or(usize::MAX);
    let most = (CHILDREN_A_THREAD / children.saturating_add(1)).max(1);
    let threads = threads.min(waiting / most.div_ceil(8));
    (threads > 1).then(|| (threads, most.min(waiting / threads)))
}

/// Why a turn ends early.
pub(super) enum Stop<W> {
    Solved(Vec<W>),
    NoSolution,
    Faulty(W),
    Failed(Fault),
    NoRoom,
}

impl<W> Stop<W> {
    pub(super) fn overflow() -> Self {
        Self::Failed(Fault::new("the cost of a path is too large to hold; use smaller costs"))
    }
}

impl<W> From<NoRoom> for Stop<W> {
    fn from(_: NoRoom) -> Self {
        Self::NoRoom
    }
}

impl<W> From<Fault> for Stop<W> {
    fn from(fault: Fault) -> Self {
        Self::Failed(fault)
    }
}

pub(super) struct Forward<'a, W: Key> {
    pub(super) task: &'a Task,
    pub(super) packed: PackedTask<W>,
    pub(super) is_goal: IsGoal<'a>,
}

impl<W: Key> Forward<'_, W> {
    pub(super) fn start(&self) -> W {
        self.packed.pack(&self.task.start)
    }

    pub(super) fn unpack(&self, state: W) -> Vec<u8> {
        let mut values = vec![0; self.task.sizes.len()];
        self.packed.unpack(state, &mut values);
        values
    }

    #[inline]
    pub(super) fn is_goal(&self, state: W) -> Result<bool, Fault> {
        Ok(self.packed.passes_goal(state)
            && (self.task.goal.is_exact || (self.is_goal)(&self.unpack(state))?))
    }

    /// The work that a test of the goal may take in this state.
    #[inline]
    pub(super) fn goal_work(&self, state: W) -> usize {
        if !self.task.goal.is_exact && self.packed.passes_goal(state) { 100 } else { 0 }
    }

    /// Stops the search if the state cannot be expanded.
    #[inline]
    pub(super) fn check(&self, state: W) -> Result<(), Stop<W>> {
        let is_faulty = !self.task.faults.is_empty() && self.packed.has_fault(state);
        if is_faulty { Err(Stop::Faulty(state)) } else { Ok(()) }
    }
}

/// The reverse moves, and the states from which they start.
pub(super) struct Backward<W: Key> {
    pub(super) task: Task,
    pub(super) packed: PackedTask<W>,
    pub(super) goals: Vec<W>,
    moves_bytes: usize,
}

impl<W: Key> Backward<W> {
    pub(super) fn new(task: Task, packed: PackedTask<W>, goals: Vec<W>) -> Self {
        let effect_bytes = |effect: &Effect| match &effect.value {
            NewValue::Constant(_) => size_of::<Effect>(),
            NewValue::From { table, .. } => size_of::<Effect>() + table.len() + BLOCK_BYTES,
        };
        let bytes_of = |step: &GroundMove| {
            let effects: usize = step.effects.iter().map(effect_bytes).sum();
            size_of::<GroundMove>() + step.tests.len() * size_of::<Test>() + effects
        };
        let moves_bytes = task.moves.iter().map(bytes_of).sum();
        Self { task, packed, goals, moves_bytes }
    }

    pub(super) fn bytes(&self) -> usize {
        self.moves_bytes + self.packed.bytes() + self.goals.capacity() * size_of::<W>()
    }
}

pub(super) struct NoRoom;

/// The memory that may still be taken in this turn, and the work done so far.
pub(super) struct Room {
    bytes: usize,
    work: usize,
}

impl Room {
    pub(super) fn new(bytes: usize) -> Self {
        Self { bytes, work: 0 }
    }

    /// For work that was found to fit before it began.
    pub(super) fn unlimited() -> Self {
        Self::new(usize::MAX)
    }

    pub(super) fn has(&self, bytes: usize) -> bool {
        bytes <= self.bytes
    }

    pub(super) fn take(&mut self, bytes: usize) -> Result<(), NoRoom> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(NoRoom)?;
        Ok(())
    }

    pub(super) fn give_back(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
    }

    /// Makes a list able to take `more` items. Returns the bytes by which it grew.
    pub(super) fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<usize, NoRoom> {
        let (old, needed) = (list.capacity(), list.len() + more);
        if needed <= old {
            return Ok(0);
        }
        let new = needed.max(2 * old);
        self.take(new * size_of::<T>())?;
        list.reserve_exact(new - list.len());
        self.give_back(old * size_of::<T>());
        Ok((new - old) * size_of::<T>())
    }

    pub(super) fn count_work(&mut self, work: usize) {
        self.work += work;
    }

    pub(super) fn has_time(&self) -> bool {
        self.work < WORK_A_TURN
    }
}
