//! The pool: the states from which a local search may start.
//!
//! They are the states that [`Problem::pool_state`] builds, or else all that can be reached.

use std::ops::ControlFlow::{self, Break, Continue};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::engine::shared::{Chance, Run};
use crate::error::{Error, Halt};
use crate::problem::Problem;
use crate::settings::{Alphabetical, Budget};

/// After this many illegal states in a row, a legal one is taken to be out of reach.
const MOST_DRAWS: usize = 1_000_000;

pub(super) type States<P> = IndexSet<<P as Problem>::State, FxBuildHasher>;

/// Whether a label that someone wrote names this one. A space after a comma may be added.
pub(super) fn is_named(label: &str, written: &str) -> bool {
    label == written || label == tight(written)
}

fn tight(written: &str) -> String {
    written.replace(", ", ",")
}

/// The memory of one state in a table.
pub(super) fn bytes<P: Problem>(problem: &P, state: &P::State) -> usize {
    size_of::<P::State>() + 3 * size_of::<usize>() + problem.heap_bytes(state)
}

/// Goes through every series of choices, as an odometer goes through its numbers.
#[derive(Default)]
struct Choices {
    /// Each choice of this series, and how many options it has.
    made: Vec<(usize, usize)>,
    asked: usize,
}

impl Choices {
    fn choose(&mut self, options: usize) -> usize {
        if self.asked == self.made.len() {
            self.made.push((0, options));
        }
        self.asked += 1;
        self.made[self.asked - 1].0
    }

    /// Moves to the next series, if there is one.
    fn advance(&mut self) -> bool {
        self.asked = 0;
        while let Some((choice, options)) = self.made.pop() {
            if choice + 1 < options {
                self.made.push((choice + 1, options));
                return true;
            }
        }
        false
    }
}

type Visitor<'a, S> = &'a mut dyn FnMut(&S, &mut Budget<'_>) -> Result<ControlFlow<()>, Halt>;

/// Gives `visit` each state of the pool, until it breaks off.
fn for_each<P: Problem>(run: &Run<'_, P>, visit: Visitor<'_, P::State>) -> Result<(), Halt> {
    let (problem, deadline) = (run.problem, &run.checker.deadline);
    let (mut budget, mut choices) =
        (Budget::new(&run.checker.limits, deadline), Choices::default());
    loop {
        deadline.check()?;
        match build(run, &mut |options| choices.choose(options))? {
            None if choices.made.is_empty() => break,
            Some(state) if visit(&state, &mut budget)?.is_break() => return Ok(()),
            _ if !choices.advance() => return Ok(()),
            _ => {}
        }
    }
    let (mut reached, mut next) = (States::<P>::from_iter(problem.starts()), 0);
    while let Some(state) = reached.get_index(next).cloned() {
        deadline.check()?;
        if visit(&state, &mut budget)?.is_break() {
            break;
        }
        let mut held = Ok(());
        problem.try_successors(&state, deadline, |_, child, _| {
            if held.is_ok() && !reached.contains(&child) {
                held = budget.hold(bytes(problem, &child));
                reached.insert(child);
            }
        })?;
        held?;
        next += 1;
    }
    Ok(())
}

fn build<P: Problem>(
    run: &Run<'_, P>,
    choose: &mut dyn FnMut(usize) -> usize,
) -> Result<Option<P::State>, Halt> {
    Ok(run.problem.try_pool_state(&run.checker.deadline, choose)?)
}

fn listed<P: Problem>(run: &Run<'_, P>) -> Result<States<P>, Halt> {
    let mut states = States::<P>::default();
    for_each(run, &mut |state, budget| {
        budget.hold(bytes(run.problem, state))?;
        states.insert(state.clone());
        Ok(Continue(()))
    })?;
    Ok(states)
}

/// Every state, and their places in alphabetical order.
pub(super) fn all<P: Problem>(run: &Run<'_, P>) -> Result<(States<P>, Vec<usize>), Halt> {
    let states = listed(run)?;
    let budget = Budget::new(&run.checker.limits, &run.checker.deadline);
    let label = |place| (run.problem.label(&states[place]), bytes(run.problem, &states[place]));
    let order = alphabetical(states.len(), &label, budget)?;
    Ok((states, order))
}

fn empty_pool() -> Halt {
    Error::settings("starts", "the pool has no legal state to start from").into()
}

/// `item` gives a label, and the memory of its state.
fn alphabetical(
    count: usize,
    item: &dyn Fn(usize) -> (String, usize),
    mut budget: Budget<'_>,
) -> Result<Vec<usize>, Halt> {
    if count == 0 {
        return Err(empty_pool());
    }
    let mut keys = Vec::new();
    for place in 0..count {
        budget.deadline.check()?;
        let (label, bytes) = item(place);
        let key = Alphabetical::new(&label);
        budget.hold(bytes + key.heap_bytes())?;
        budget.push(&mut keys, (key, place))?;
    }
    keys.sort_unstable();
    Ok(keys.into_iter().map(|(_, place)| place).collect())
}

/// The states with these labels, and the place of each label's state among them.
pub(super) fn named<P: Problem>(
    run: &Run<'_, P>,
    labels: &[String],
) -> Result<(States<P>, Vec<usize>), Halt> {
    let (mut states, mut wanted) = (States::<P>::default(), Wanted::new(labels));
    for_each(run, &mut |state, _| {
        let keep = &mut || states.insert_full(state.clone()).0;
        Ok(wanted.offer(&run.problem.label(state), keep))
    })?;
    Ok((states, wanted.places()?))
}

/// The labels that are being looked for.
struct Wanted<'a> {
    labels: &'a [String],
    /// For each way to write a label, the items of `labels` that it stands for.
    items: FxHashMap<String, Vec<usize>>,
    places: Vec<Option<usize>>,
    missing: usize,
    first_seen: Option<String>,
}

impl<'a> Wanted<'a> {
    fn new(labels: &'a [String]) -> Self {
        let mut items = FxHashMap::<_, Vec<_>>::default();
        for (item, label) in labels.iter().enumerate() {
            for spelling in [label.clone(), tight(label)] {
                items.entry(spelling).or_default().push(item);
            }
        }
        let (places, missing) = (vec![None; labels.len()], labels.len());
        Self { labels, items, places, missing, first_seen: None }
    }

    /// Calls `keep` if the label is wanted, and breaks off when all have been found.
    fn offer(&mut self, label: &str, keep: &mut dyn FnMut() -> usize) -> ControlFlow<()> {
        self.first_seen.get_or_insert_with(|| label.to_owned());
        for item in self.items.remove(label).unwrap_or_default() {
            if self.places[item].is_none() {
                self.places[item] = Some(keep());
                self.missing -= 1;
            }
        }
        if self.missing == 0 { Break(()) } else { Continue(()) }
    }

    fn places(self) -> Result<Vec<usize>, Error> {
        let example =
            self.first_seen.map(|label| format!(", such as `{label}`")).unwrap_or_default();
        let found = |(place, label): (Option<usize>, &String)| {
            place.ok_or_else(|| {
                let message = format!(
                    "the pool has no state `{label}`; write a label as a trace shows it{example}"
                );
                Error::settings("starts", message)
            })
        };
        self.places.into_iter().zip(self.labels).map(found).collect()
    }
}

/// A random state. If the problem builds none, `reachable` is filled in and drawn from.
pub(super) fn draw<P: Problem>(
    run: &Run<'_, P>,
    chance: &mut Chance,
    reachable: &mut States<P>,
) -> Result<P::State, Halt> {
    for _ in 0..MOST_DRAWS {
        run.checker.deadline.check()?;
        let mut has_chosen = false;
        let choose = &mut |options| {
            has_chosen = true;
            chance.pick_by_seed(options)
        };
        if let Some(state) = build(run, choose)? {
            return Ok(state);
        }
        if !has_chosen {
            if reachable.is_empty() {
                *reachable = listed(run)?;
            }
            let state = reachable.get_index(chance.pick_by_seed(reachable.len()));
            return state.cloned().ok_or_else(empty_pool);
        }
    }
    let message = "a million random states in a row were illegal; vary less, so that more of the \
                   states are legal";
    Err(Error::settings("starts", message).into())
}
