//! A puzzle that keeps the evaluator's states, and is compiled once its search has gone on for a while.
//!
//! Each attempt gets more steps than the last, and waits until the evaluator has run several times as long
//! as they take. So the attempts that fail are a small share of the run. No result depends on the timing.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use search_core::internal::Stopwatch;
use search_core::{Deadline, Decimal, Fault, Problem};
use search_spec::Error;

use super::LOADING_STEPS;
use super::form::Form;
use crate::ground::{Encoding, GaveUp, Ground};
use crate::layout::State;
use crate::packed::PackedTask;
use crate::puzzle::Packed;
use crate::rules::{MOST_GROUNDING_STEPS, Rules};

/// How many times more steps an attempt gets than the one before it.
const GROWTH: u64 = 3;
/// How many times its own steps the evaluator must have done before an attempt.
const PATIENCE: u64 = 8;
/// About how long a step of grounding takes.
const STEP_NANOSECONDS: u128 = 6;
/// Only one expansion in so many is timed, since reading the clock takes time too.
const SAMPLE: u64 = 17;
/// The tables are used only if `max_memory` is so many times their size. The engines do not count them.
const MEMORY_SHARE: usize = 8;

/// A task with more variables than this is left to the evaluator.
const MOST_VARIABLES: usize = 256;

#[derive(Debug)]
pub(crate) struct Late<const WORDS: usize> {
    evaluator: Packed<WORDS>,
    cells: usize,
    /// It is set to `None` once it is clear that the puzzle cannot be compiled.
    tables: OnceLock<Option<Tables>>,
    expansions: AtomicU64,
    /// The evaluator's work so far, in steps of grounding.
    work: AtomicU64,
    /// The steps of the next attempt.
    steps: AtomicU64,
    attempt: Mutex<()>,
}

#[derive(Debug)]
struct Tables {
    ground: Arc<Ground>,
    packed: PackedTask<u128>,
}

impl<const WORDS: usize> Late<WORDS> {
    /// `so_far` is what grounding gave while the puzzle was loaded.
    pub(crate) fn new(rules: &Rules, so_far: Result<Arc<Ground>, GaveUp>) -> Result<Self, Error> {
        let late = Self {
            evaluator: Packed::new(Arc::clone(&rules.puzzle))?,
            cells: rules.puzzle.cells.start.len(),
            tables: OnceLock::new(),
            expansions: AtomicU64::new(0),
            work: AtomicU64::new(0),
            steps: AtomicU64::new(LOADING_STEPS),
            attempt: Mutex::new(()),
        };
        late.finish_attempt(so_far, &Deadline::default());
        Ok(late)
    }

    #[cfg(test)]
    pub(crate) fn is_compiled(&self) -> bool {
        self.tables.get().is_some_and(Option::is_some)
    }

    /// Counts the evaluator's work, and makes an attempt if one is due.
    pub(crate) fn note(&self, work: u64, rules: &Rules, deadline: &Deadline) -> Result<(), Fault> {
        // If two threads count at once, some work is missed. That only delays the attempt.
        let work = self.work.load(Relaxed).saturating_add(work);
        self.work.store(work, Relaxed);
        let steps = self.steps.load(Relaxed);
        if work >= PATIENCE * steps
            && let Ok(_only_one) = self.attempt.try_lock()
            // Grounding keeps about a byte for each step, at most.
            && deadline.check_memory(usize::try_from(steps).unwrap_or(usize::MAX)).is_ok()
        {
            self.finish_attempt(rules.ground_within(steps, deadline), deadline);
            deadline.check()?;
        }
        Ok(())
    }

    fn finish_attempt(&self, result: Result<Arc<Ground>, GaveUp>, deadline: &Deadline) {
        let steps = self.steps.load(Relaxed);
        match result {
            Err(GaveUp::Stopped) => {}
            Err(GaveUp::OutOfSteps) if steps < MOST_GROUNDING_STEPS => {
                let is_last = 2 * GROWTH * steps > MOST_GROUNDING_STEPS;
                let next = if is_last { MOST_GROUNDING_STEPS } else { GROWTH * steps };
                self.steps.store(next, Relaxed);
            }
            _ => {
                let ground = result.ok().filter(|it| it.task.sizes.len() <= MOST_VARIABLES);
                let tables = ground.and_then(|ground| {
                    let packed = PackedTask::new(&ground.task)?;
                    deadline.check_memory(MEMORY_SHARE * packed.bytes()).ok()?;
                    Some(Tables { ground, packed })
                });
                self.tables.get_or_init(|| tables);
            }
        }
    }

    /// Not generic in `emit`, so that each copy of an engine does not bring a copy of this.
    fn list(
        &self,
        rules: &Rules,
        state: &State<WORDS>,
        deadline: &Deadline,
        emit: &mut dyn FnMut(usize, State<WORDS>, Decimal),
    ) -> Result<(), Fault> {
        let tables = self.tables.get();
        if let Some(Some(tables)) = tables
            && self.list_compiled(tables, state, deadline, emit, rules)
        {
            return Ok(());
        }
        let stopwatch = (tables.is_none() && self.is_sampled()).then(Stopwatch::start);
        self.evaluator.try_successors(state, deadline, emit)?;
        let Some(stopwatch) = stopwatch else { return Ok(()) };
        let work = u128::from(SAMPLE) * stopwatch.elapsed().as_nanos() / STEP_NANOSECONDS;
        self.note(u64::try_from(work).unwrap_or(u64::MAX), rules, deadline)
    }

    fn is_sampled(&self) -> bool {
        let count = self.expansions.load(Relaxed).wrapping_add(1);
        self.expansions.store(count, Relaxed);
        count.is_multiple_of(SAMPLE)
    }

    /// It is false, and nothing is emitted, if the state needs the evaluator.
    fn list_compiled(
        &self,
        Tables { ground, packed }: &Tables,
        state: &State<WORDS>,
        deadline: &Deadline,
        emit: &mut dyn FnMut(usize, State<WORDS>, Decimal),
        rules: &Rules,
    ) -> bool {
        let (encoding, write) = (&ground.encoding, |cells: &mut _| self.write_cells(state, cells));
        // The machine is entered only for its memory, which saves an allocation.
        rules.puzzle.enter(write, deadline, |machine| {
            let cells = &mut machine.memory.slots[..self.cells];
            let values = &mut [0; MOST_VARIABLES][..ground.task.sizes.len()];
            if !encoding.encode_into(cells, values) {
                return false;
            }
            let parent = packed.pack(values);
            if packed.has_fault(parent) {
                return false;
            }
            packed.children(parent, |index, child| {
                let changes = packed.differences(parent, child).flat_map(|variable| {
                    encoding.variables[variable].held(packed.value(child, variable))
                });
                let child = self.evaluator.patched(state, changes).unwrap_or_else(|| {
                    encoding.decode_with(|variable| packed.value(child, variable), cells);
                    self.evaluator.state(cells)
                });
                let step = &ground.task.moves[index];
                emit(step.source, child, step.cost);
            });
            true
        })
    }
}

impl<const WORDS: usize> Form for Late<WORDS> {
    type State = State<WORDS>;
    type Action = usize;

    fn action(index: usize) -> usize {
        index
    }

    fn index(action: usize) -> usize {
        action
    }

    fn start(&self) -> Self::State {
        self.evaluator.start()
    }

    #[inline(always)]
    fn write_cells(&self, state: &Self::State, cells: &mut [i64]) {
        self.evaluator.write_cells(state, cells);
    }

    fn of_cells(&self, cells: &[i64]) -> Option<Self::State> {
        Some(self.evaluator.state(cells))
    }

    fn of_task(&self, encoding: &Encoding, state: &[u8]) -> Self::State {
        let mut cells = vec![0; self.cells];
        encoding.decode(state, &mut cells);
        self.evaluator.state(&cells)
    }

    fn to_task(&self, encoding: &Encoding, state: &Self::State, into: &mut [u8]) -> bool {
        let mut cells = vec![0; self.cells];
        self.write_cells(state, &mut cells);
        encoding.encode_into(&cells, into)
    }

    fn heap_bytes(&self, state: &Self::State) -> usize {
        self.evaluator.heap_bytes(state)
    }

    #[inline]
    fn successors(
        &self,
        rules: &Rules,
        state: &Self::State,
        deadline: &Deadline,
        mut emit: impl FnMut(usize, Self::State, Decimal),
    ) -> Result<(), Fault> {
        self.list(rules, state, deadline, &mut emit)
    }

    fn is_goal(&self, _: &Rules, state: &Self::State, deadline: &Deadline) -> Result<bool, Fault> {
        self.evaluator.try_is_goal(state, deadline)
    }
}
