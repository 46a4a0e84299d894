//! A task in the form that is projected: each move changes each variable by that variable's value alone.
//!
//! A variable of the view is a token or a variable of the task. Variables that do not fit this form are
//! left out, with the tests on them. That only adds paths, so no distance grows.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::pairs::{Fact, Pairs, copies};
use super::tokens::{Tokens, result};
use crate::task::{GroundMove, NewValue, Task, ValueSet};

/// The value of each variable of a view. The last place takes the facts that belong to none.
pub(super) type Values = [u8; 256];
const NOWHERE: u8 = u8::MAX;

/// A move that copies values is split into one case for each of them, if there are no more than this.
const MOST_CASES: usize = 256;

/// A limit on the cases of all moves times the facts. Beyond it, the view has no variables.
const MOST_WORK: usize = 20_000_000;

/// A typical move costs at most this many units, so that distances fit in 16 bits.
const MOST_UNITS: u64 = 100;

pub(super) struct View {
    /// The fact that each value of each variable stands for.
    pub(super) variables: Vec<Vec<Fact>>,
    pub(super) moves: Vec<Move>,
    pub(super) changes: IndexSet<Change, FxBuildHasher>,
    /// For each case of the goal, the values that it allows for each variable.
    pub(super) goals: Vec<Vec<ValueSet>>,
    /// The millionths in one unit of cost.
    pub(super) unit: u64,
    pub(super) pairs: Pairs,
    /// The variable and the value of the view, for each value of each variable of the task.
    homes: Vec<[(u8, u8); 256]>,
}

pub(super) struct Move {
    /// The variables that it tests or changes, in order, each with the index of its change.
    pub(super) changes: Vec<(usize, usize)>,
    /// In units, rounded down.
    pub(super) cost: u16,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Change {
    /// The new value for each old value that allows the move.
    pub(super) new: Vec<Option<u8>>,
    /// With these old values the variable pays for the move. In any state, at most one variable does.
    pub(super) pays: ValueSet,
}

impl Change {
    pub(super) fn steps(&self) -> impl Iterator<Item = (u8, u8)> {
        (0..=u8::MAX).zip(&self.new).filter_map(|(old, new)| Some((old, (*new)?)))
    }

    pub(super) fn is_only_a_test(&self) -> bool {
        self.steps().all(|(old, new)| old == new)
    }
}

impl View {
    pub(super) fn new(task: &Task) -> Self {
        let task = &without_sorted_groups(task);
        let pairs = Pairs::new(task);
        let tokens = Tokens::new(task, &pairs);
        let is_plain = plain_variables(task, &pairs, &tokens);
        let facts = |it: usize| pairs.values[it].iter().map(|value| (it, value)).collect_vec();
        let plain = is_plain.iter().positions(|&it| it).map(facts);
        let variables = tokens.facts.iter().cloned().chain(plain).filter(|facts| facts.len() > 1);
        let mut variables = variables.take(NOWHERE.into()).collect_vec();
        let cases = |step| count_cases(task, step, &is_plain);
        let cases: usize = task.moves.iter().map(cases).sum();
        if cases.saturating_mul(variables.iter().map(Vec::len).sum()) > MOST_WORK {
            variables.clear();
        }

        let mut homes = vec![[(NOWHERE, 0); 256]; task.sizes.len()];
        for (variable, facts) in (0..NOWHERE).zip(&variables) {
            for (value, &(cell, held)) in (0..=u8::MAX).zip(facts) {
                homes[cell][usize::from(held)] = (variable, value);
            }
        }
        let (moves, changes, goals) = Default::default();
        let mut view = Self { variables, moves, changes, goals, unit: unit(task), pairs, homes };
        for allowed in task.goal.cases.iter().filter_map(|tests| view.pairs.allowed(tests)) {
            let goal = view.variables.iter().map(|facts| possible(facts, &allowed)).collect();
            view.goals.push(goal);
        }
        if !view.variables.is_empty() {
            view.add_moves(task, &tokens, &is_plain);
        }
        view
    }

    fn add_moves(&mut self, task: &Task, tokens: &Tokens, is_plain: &[bool]) {
        let writes = task.moves.iter().flat_map(|step| &step.effects).counts_by(|it| it.variable);
        let mut has_goal = vec![false; task.sizes.len()];
        task.goal.cases.iter().flatten().for_each(|test| has_goal[test.variable] = true);
        for step in &task.moves {
            let Some(mut allowed) = self.pairs.allowed(&step.tests) else { continue };
            // The tile pays and not the blank, and the crate pays and not the keeper.
            let written = step.effects.iter().map(|effect| effect.variable);
            let payer =
                written.filter(|&it| tokens.is_cell[it] || is_plain[it]).min_by_key(|&it| {
                    if tokens.is_cell[it] {
                        (false, usize::from(allowed[it].len() == 1))
                    } else {
                        (!has_goal[it], writes[&it])
                    }
                });
            let carriers = tokens.carriers(step, &allowed);
            let sources = copied_sources(step, is_plain).collect_vec();
            let values = sources.iter().map(|&it| allowed[it].iter().collect_vec()).collect_vec();
            for case in values.into_iter().multi_cartesian_product() {
                sources.iter().zip(case).for_each(|(&it, value)| allowed[it] = ValueSet::of(value));
                let mut effects = vec![None; task.sizes.len()];
                for (effect, &(cell, carrier)) in step.effects.iter().zip(&carriers) {
                    effects[cell] = if tokens.is_cell[cell] { carrier } else { Some(effect) };
                }
                let after = |(cell, old): Fact| match effects[cell] {
                    None => (cell, old),
                    Some(effect) => match effect.value {
                        NewValue::From { variable, .. } if variable != cell => {
                            result(effect, allowed[variable].only().unwrap_or_default())
                        }
                        _ => result(effect, old),
                    },
                };
                let cost = step.cost.millionths().unsigned_abs() / self.unit;
                self.add_move(&allowed, after, payer, u16::try_from(cost).unwrap_or(u16::MAX));
            }
        }
    }

    /// Whichever variable of the view holds the fact of the task's variable `payer` pays.
    fn add_move(
        &mut self,
        allowed: &[ValueSet],
        after: impl Fn(Fact) -> Fact,
        payer: Option<usize>,
        cost: u16,
    ) {
        let mut changes = Vec::new();
        for (variable, facts) in self.variables.iter().enumerate() {
            let olds = possible(facts, allowed);
            let is_idle = |&fact: &Fact| Some(fact.0) != payer && after(fact) == fact;
            if olds.len() == facts.len() && facts.iter().all(is_idle) {
                continue;
            }
            let mut change = Change { new: vec![None; facts.len()], pays: ValueSet::default() };
            for old in olds.iter() {
                let fact = facts[usize::from(old)];
                let (cell, held) = after(fact);
                let (home, new) = self.homes[cell][usize::from(held)];
                change.new[usize::from(old)] = (usize::from(home) == variable).then_some(new);
                if Some(fact.0) == payer {
                    change.pays.insert(old);
                }
            }
            changes.push((variable, self.changes.insert_full(change).0));
        }
        self.moves.push(Move { changes, cost });
    }

    /// `state` has the value of each variable of the task.
    #[inline(always)]
    pub(super) fn values(&self, state: &[u8]) -> Values {
        let mut values = [0; 256];
        for (homes, &held) in self.homes.iter().zip(state) {
            let (variable, value) = homes[usize::from(held)];
            values[usize::from(variable)] = value;
        }
        values
    }

    pub(super) fn size(&self, variable: usize) -> usize {
        self.variables[variable].len()
    }

    pub(super) fn bytes(&self) -> usize {
        fn lists<'a, T: 'a>(lists: impl Iterator<Item = &'a Vec<T>>, each: usize) -> usize {
            lists.map(|list| each + list.capacity() * size_of::<T>()).sum()
        }
        lists(self.variables.iter(), size_of::<Vec<Fact>>())
            + lists(self.moves.iter().map(|it| &it.changes), size_of::<Move>())
            + lists(self.changes.iter().map(|it| &it.new), 2 * size_of::<Change>())
            + lists(self.goals.iter(), size_of::<Vec<ValueSet>>())
            + size_of_val(&*self.homes)
            + self.pairs.bytes()
    }
}

/// The values of a variable of the view that agree with what the task's variables may hold.
fn possible(facts: &[Fact], allowed: &[ValueSet]) -> ValueSet {
    let values =
        (0..=u8::MAX).zip(facts).filter(|(_, (cell, held))| allowed[*cell].contains(*held));
    let certain = values.clone().find(|(_, (cell, _))| allowed[*cell].len() == 1);
    certain.map_or_else(|| values.map(|(value, _)| value).collect(), |it| ValueSet::of(it.0))
}

/// The variables whose values a move copies into plain variables.
fn copied_sources(step: &GroundMove, is_plain: &[bool]) -> impl Iterator<Item = usize> {
    copies(step).filter(|&(_, to)| is_plain[to]).map(|(from, _)| from).sorted().dedup()
}

fn count_cases(task: &Task, step: &GroundMove, is_plain: &[bool]) -> usize {
    let counts = copied_sources(step, is_plain).map(|it| task.allowed(&step.tests, it).len());
    counts.fold(1, usize::saturating_mul)
}

/// Whether each variable of the task stays a variable of the view.
fn plain_variables(task: &Task, pairs: &Pairs, tokens: &Tokens) -> Vec<bool> {
    let is_plain =
        |it: usize| task.sizes[it] > 1 && !tokens.is_cell[it] && !tokens.is_mirror(it, pairs);
    let mut is_plain = (0..task.sizes.len()).map(is_plain).collect_vec();
    for step in &task.moves {
        if count_cases(task, step, &is_plain) > MOST_CASES {
            copies(step).for_each(|(_, to)| is_plain[to] = false);
        }
    }
    is_plain
}

/// Sorting moves values in ways that no effect shows. So the sorted variables, and those that copy from
/// them, get a single value that passes every test.
fn without_sorted_groups(task: &Task) -> Task {
    let mut is_lost = vec![false; task.sizes.len()];
    let mut lost = task.sorted.concat();
    while !lost.is_empty() {
        for &variable in &lost {
            is_lost[variable] = true;
        }
        let copies = task.moves.iter().flat_map(copies);
        lost = copies.filter(|&(from, to)| is_lost[from] && !is_lost[to]).map(|it| it.1).collect();
    }
    let mut task = task.clone();
    for variable in is_lost.iter().positions(|&it| it) {
        (task.sizes[variable], task.start[variable]) = (1, 0);
    }
    for step in &mut task.moves {
        step.tests.retain(|test| !is_lost[test.variable]);
        step.effects.retain(|effect| !is_lost[effect.variable]);
    }
    task.goal.cases.iter_mut().for_each(|tests| tests.retain(|test| !is_lost[test.variable]));
    task
}

/// The greatest common divisor of the costs, unless a typical move would then cost too many units.
fn unit(task: &Task) -> u64 {
    let costs = task.moves.iter().map(|step| step.cost.millionths().unsigned_abs());
    let costs = costs.filter(|&cost| cost > 0).sorted().collect_vec();
    let divisor = costs.iter().fold(0, |mut one, &(mut other)| {
        while other != 0 {
            (one, other) = (other, one % other);
        }
        one
    });
    costs.get(costs.len() / 2).map_or(1, |median| divisor.max(median / MOST_UNITS))
}
