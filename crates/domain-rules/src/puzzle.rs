//! A loaded puzzle, and the evaluator: the [`Problem`] that runs its expressions in every state.

use std::cell::RefCell;
use std::sync::Arc;

use itertools::Itertools;
use search_core::{Deadline, Decimal, Fault, Problem, Rejected};
use search_spec::Error;

use crate::layout::{Layout, State};
use crate::machine::{Machine, Memory};
use crate::mistake::{Mistake, Place, Result};
use crate::parts::{Assignment, Cells, Landscape, Move, Quantity, Rule, Template};
use crate::sources::Sources;

/// Above this many values, the lists of earlier moves are dropped, and with them each `let`.
const HEAP_KEPT: usize = 1 << 16;

thread_local! {
    /// More than one, since an engine asks about a child while its parent's moves are under way.
    #[expect(clippy::vec_box, reason = "a memory is taken and put back for every state")]
    static SPARE: RefCell<Vec<Box<Memory>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Debug)]
pub(crate) struct Puzzle {
    pub(crate) cells: Cells,
    pub(crate) goal: Rule,
    pub(crate) legal: Option<Rule>,
    pub(crate) heuristic: Quantity,
    /// The place of `derive_heuristic`, if it is true.
    pub(crate) derive_heuristic: Option<Place>,
    pub(crate) label: Option<Template>,
    pub(crate) landscape: Landscape,
    /// Whether a move has the key `outcomes`.
    pub(crate) has_outcomes: bool,
    pub(crate) moves: Vec<Move>,
    /// How many slots the machine needs.
    pub(crate) slots: usize,
    pub(crate) pool: Vec<i64>,
    pub(crate) sources: Sources,
}

impl Puzzle {
    /// Provides a machine that reads the state whose cells `write` gives.
    #[inline(always)]
    pub(crate) fn enter<T>(
        &self,
        write: impl FnOnce(&mut [i64]),
        deadline: &Deadline,
        work: impl FnOnce(&mut Machine) -> T,
    ) -> T {
        let mut memory = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        memory.reserve(self.slots);
        memory.heap.clear();
        memory.begin_state();
        write(&mut memory.slots);
        let result =
            work(&mut Machine::new(&self.pool, &mut memory, &|| deadline.passed().is_some()));
        SPARE.with_borrow_mut(|spare| spare.push(memory));
        result
    }

    /// The goal test, which also tries the parts of the label that could fail.
    #[inline(always)]
    pub(crate) fn is_goal(&self, machine: &mut Machine) -> Result<bool> {
        if let Some(label) = &self.label {
            label.check_fallible(machine)?;
        }
        Ok(self.goal.value(machine)? != 0)
    }
}

/// A puzzle whose states are packed into `WORDS` words.
#[derive(Debug)]
pub(crate) struct Packed<const WORDS: usize> {
    pub(crate) puzzle: Arc<Puzzle>,
    layout: Layout,
    start: State<WORDS>,
}

/// A move whose `when` holds.
struct Candidate<const WORDS: usize> {
    index: usize,
    child: State<WORDS>,
    /// The cost, or the part of `legal` that the child fails.
    verdict: Result<Decimal, Place>,
}

impl<const WORDS: usize> Packed<WORDS> {
    /// # Errors
    /// The start is illegal, or cannot be labelled.
    pub(crate) fn new(puzzle: impl Into<Arc<Puzzle>>) -> Result<Self, Error> {
        let puzzle: Arc<Puzzle> = puzzle.into();
        let layout = Layout::new(&puzzle.cells.spans, WORDS);
        let mut start = puzzle.cells.start.clone();
        puzzle.cells.sort(&mut start);
        let packed = Self { start: layout.pack(&start), layout, puzzle };
        let (start, never) = (&packed.start, &Deadline::default());
        let explain = |mistake| packed.explain(mistake, start, None);
        if let Some(label) = &packed.puzzle.label {
            packed.enter(start, never, |machine| label.fill(machine)).map_err(explain)?;
        }
        if let Some(place) = packed.failed_condition(start, never).map_err(explain)? {
            let message =
                format!("the start, {}, is illegal: {}", packed.label(start), packed.reason(place));
            let help = "`legal` must hold in every state, the start too; `when` limits one move";
            return Err(packed.puzzle.sources.error(&place.advise(message, help)));
        }
        Ok(packed)
    }

    /// The state whose cells hold these values.
    pub(crate) fn state(&self, cells: &[i64]) -> State<WORDS> {
        self.layout.pack(cells)
    }

    #[inline(always)]
    pub(crate) fn write_cells(&self, state: &State<WORDS>, cells: &mut [i64]) {
        self.layout.unpack(state, cells);
    }

    /// The state with some cells changed, if both fit in the words.
    #[inline(always)]
    pub(crate) fn patched(
        &self,
        state: &State<WORDS>,
        changes: impl Iterator<Item = (usize, i64)>,
    ) -> Option<State<WORDS>> {
        let State::Packed(words) = state else { return None };
        self.layout.patch(*words, changes).map(State::Packed)
    }

    /// Provides a machine that reads `state`.
    #[inline(always)]
    fn enter<T>(
        &self,
        state: &State<WORDS>,
        deadline: &Deadline,
        work: impl FnOnce(&mut Machine) -> T,
    ) -> T {
        self.puzzle.enter(|cells| self.write_cells(state, cells), deadline, work)
    }

    /// As [`Packed::enter`], with any mistake turned into the fault that ends the run.
    #[inline(always)]
    pub(crate) fn ask<T>(
        &self,
        state: &State<WORDS>,
        deadline: &Deadline,
        question: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T, Fault> {
        self.enter(state, deadline, question)
            .map_err(|mistake| self.fault(mistake, state, None, deadline))
    }

    #[inline(always)]
    fn failed_condition(&self, state: &State<WORDS>, deadline: &Deadline) -> Result<Option<Place>> {
        let Some(legal) = &self.puzzle.legal else { return Ok(None) };
        self.enter(state, deadline, |machine| legal.failed_condition(machine))
    }

    fn reason(&self, failed_condition: Place) -> String {
        match self.puzzle.sources.written(failed_condition) {
            "" => "`legal` is false".to_owned(),
            _ => format!("{} is false", self.puzzle.sources.quote(failed_condition)),
        }
    }

    /// Not generic in `emit`, so that each copy of an engine does not bring a copy of this.
    fn candidates(
        &self,
        state: &State<WORDS>,
        deadline: &Deadline,
        emit: &mut dyn FnMut(Candidate<WORDS>),
    ) -> Result<(), Fault> {
        self.enter(state, deadline, |machine| {
            for (index, step) in self.puzzle.moves.iter().enumerate() {
                let in_move = |mistake| self.fault(mistake, state, Some(index), deadline);
                let Some(mut child) =
                    self.child(state, step, &step.set, machine).map_err(in_move)?
                else {
                    continue;
                };
                let failed_in = |child: &_| {
                    let failed = self.failed_condition(child, deadline);
                    failed.map_err(|mistake| self.fault(mistake, child, None, deadline))
                };
                let mut failed_condition = failed_in(&child)?;
                for set in &step.other_outcomes {
                    if failed_condition.is_none()
                        && let Some(other) =
                            self.child(state, step, set, machine).map_err(in_move)?
                        && let Some(failed) = failed_in(&other)?
                    {
                        (child, failed_condition) = (other, Some(failed));
                    }
                }
                let verdict = match failed_condition {
                    Some(place) => Err(place),
                    None => Ok(step
                        .name
                        .check_fallible(machine)
                        .and_then(|()| step.cost.value(machine))
                        .map_err(in_move)?),
                };
                emit(Candidate { index, child, verdict });
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn child(
        &self,
        parent: &State<WORDS>,
        step: &Move,
        set: &[Assignment],
        machine: &mut Machine,
    ) -> Result<Option<State<WORDS>>> {
        if machine.memory.heap.len() > HEAP_KEPT {
            machine.memory.heap.clear();
            machine.memory.begin_state();
        }
        machine.memory.begin_move();
        if step.when.value(machine)? == 0 {
            return Ok(None);
        }
        for assignment in set {
            assignment.stage(machine)?;
        }
        let Memory { written, next, .. } = &*machine.memory;
        let changes = written.iter().map(|cell| (*cell, next[*cell]));
        if !step.needs_sorting
            && let Some(child) = self.patched(parent, changes)
        {
            return Ok(Some(child));
        }
        machine.spend(self.puzzle.cells.start.len() as u64, step.when.node.place)?;
        Ok(Some(self.repack(machine.memory)))
    }

    /// The states to which a legal move may lead, each once.
    pub(crate) fn outcomes_of(
        &self,
        state: &State<WORDS>,
        index: usize,
        deadline: &Deadline,
    ) -> Result<Vec<State<WORDS>>, Fault> {
        let step = &self.puzzle.moves[index];
        let all = self.enter(state, deadline, |machine| {
            let sets = [&step.set].into_iter().chain(&step.other_outcomes);
            sets.filter_map(|set| self.child(state, step, set, machine).transpose())
                .collect::<Result<Vec<_>>>()
        });
        let all = all.map_err(|mistake| self.fault(mistake, state, Some(index), deadline))?;
        Ok(all.into_iter().unique().collect())
    }

    /// The cells of the state in which `choose` has picked a value for each cell of `vary`, if it is legal.
    pub(crate) fn varied_cells(
        &self,
        deadline: &Deadline,
        choose: &mut dyn FnMut(usize) -> usize,
    ) -> Result<Option<Vec<i64>>, Fault> {
        let mut cells = self.puzzle.cells.start.clone();
        for varied in &self.puzzle.landscape.varied {
            cells[varied.cells.clone()].fill_with(|| varied.values[choose(varied.values.len())]);
        }
        self.puzzle.cells.sort(&mut cells);
        let state = self.state(&cells);
        let failed = self.failed_condition(&state, deadline);
        let failed = failed.map_err(|mistake| self.fault(mistake, &state, None, deadline))?;
        Ok(failed.is_none().then_some(cells))
    }

    /// The child, the slow way: from all of its cells.
    fn repack(&self, memory: &mut Memory) -> State<WORDS> {
        let values = &mut memory.pending;
        values.extend_from_slice(&memory.slots[..self.puzzle.cells.start.len()]);
        for cell in &memory.written {
            values[*cell] = memory.next[*cell];
        }
        self.puzzle.cells.sort(values);
        self.layout.pack(values)
    }

    /// The values in order: `(4,0)`.
    fn plain_label(&self, state: &State<WORDS>) -> String {
        let mut values = vec![0; self.puzzle.cells.start.len()];
        self.layout.unpack(state, &mut values);
        format!("({})", values.iter().format(","))
    }

    /// The label, or else the plain one: a label need not make sense of an illegal or faulty state.
    fn label_or_plain(&self, state: &State<WORDS>) -> String {
        let label = self.puzzle.label.as_ref().and_then(|label| self.fill(label, state).ok());
        label.unwrap_or_else(|| self.plain_label(state))
    }

    fn fill(&self, template: &Template, state: &State<WORDS>) -> Result<String> {
        self.enter(state, &Deadline::default(), |machine| template.fill(machine))
    }

    #[cold]
    pub(crate) fn fault(
        &self,
        mistake: Mistake,
        state: &State<WORDS>,
        step: Option<usize>,
        deadline: &Deadline,
    ) -> Fault {
        deadline.check().err().unwrap_or_else(|| Fault::new(self.explain(mistake, state, step)))
    }

    /// Adds the expression, the state and the move to a mistake of the machine's.
    fn explain(&self, mistake: Mistake, state: &State<WORDS>, step: Option<usize>) -> Error {
        let sources = &self.puzzle.sources;
        let label = self.label_or_plain(state);
        let name = step.and_then(|index| self.fill(&self.puzzle.moves[index].name, state).ok());
        let place = mistake.details().place;
        let written = (!place.range().is_empty()).then(|| sources.quote(place));
        let message = format!(
            "{}{}, in the state {label}{}",
            mistake.details().message,
            written.map(|written| format!(" in {written}")).unwrap_or_default(),
            name.map(|name| format!(", trying the move `{name}`")).unwrap_or_default(),
        );
        sources.error(&mistake.reworded(message))
    }
}

/// The engines call the `try_` methods. The others, having no way to report a fault, treat a state
/// in which one arises as a dead end.
impl<const WORDS: usize> Problem for Packed<WORDS> {
    type State = State<WORDS>;
    /// An index into the moves.
    type Action = usize;
    type Cost = Decimal;

    fn start(&self) -> Self::State {
        self.start.clone()
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.try_is_goal(state, &Deadline::default()).unwrap_or(false)
    }

    fn successors(&self, state: &Self::State, emit: impl FnMut(usize, Self::State, Decimal)) {
        self.try_successors(state, &Deadline::default(), emit).unwrap_or_default();
    }

    fn heuristic(&self, state: &Self::State) -> Decimal {
        self.try_heuristic(state, &Deadline::default()).unwrap_or(Decimal::INFINITY)
    }

    fn rejected(&self, state: &Self::State, emit: impl FnMut(Rejected)) {
        self.try_rejected(state, &Deadline::default(), emit).unwrap_or_default();
    }

    fn label(&self, state: &Self::State) -> String {
        match self.puzzle.label.as_ref().map(|label| self.fill(label, state)) {
            Some(Ok(label)) => label,
            Some(Err(mistake)) => format!(
                "{} <`label` failed: {}>",
                self.plain_label(state),
                mistake.details().message
            ),
            None => self.plain_label(state),
        }
    }

    fn action_label(&self, state: &Self::State, action: &usize) -> String {
        let name = self.fill(&self.puzzle.moves[*action].name, state);
        name.unwrap_or_else(|mistake| format!("<`name` failed: {}>", mistake.details().message))
    }

    fn heap_bytes(&self, state: &Self::State) -> usize {
        match state {
            State::Packed(_) => 0,
            // With the allocator's own header and rounding.
            State::Spilled(bytes) => (bytes.len() + 8).next_multiple_of(16),
        }
    }

    #[inline]
    fn try_successors(
        &self,
        state: &Self::State,
        deadline: &Deadline,
        mut emit: impl FnMut(usize, Self::State, Decimal),
    ) -> Result<(), Fault> {
        self.candidates(state, deadline, &mut |Candidate { index, child, verdict }| {
            if let Ok(cost) = verdict {
                emit(index, child, cost);
            }
        })
    }

    fn try_is_goal(&self, state: &Self::State, deadline: &Deadline) -> Result<bool, Fault> {
        self.ask(state, deadline, |machine| self.puzzle.is_goal(machine))
    }

    fn try_heuristic(&self, state: &Self::State, deadline: &Deadline) -> Result<Decimal, Fault> {
        match &self.puzzle.heuristic {
            Quantity::Fixed(fixed) => Ok(*fixed),
            computed @ Quantity::Computed(_) => {
                self.ask(state, deadline, |machine| computed.value(machine))
            }
        }
    }

    fn try_rejected(
        &self,
        state: &Self::State,
        deadline: &Deadline,
        mut emit: impl FnMut(Rejected),
    ) -> Result<(), Fault> {
        if self.puzzle.legal.is_none() {
            return Ok(());
        }
        let mut place = 0;
        self.candidates(state, deadline, &mut |Candidate { index, child, verdict }| {
            if let Err(failed_condition) = verdict {
                let (name, label) = (self.action_label(state, &index), self.label_or_plain(&child));
                emit(Rejected::new(place, name, label, self.reason(failed_condition)));
            }
            place += 1;
        })
    }
}
