//! The moves and the goal of a view, seen through a few of its variables, and read backward.
//!
//! A state of the projection is an index: its values are the digits of a number.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::view::{Change, View};
use crate::task::ValueSet;

/// Every variable has at least two values, and an index has fewer bits than this.
const MOST_VARIABLES: usize = 32;
const MOST_MOVES: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub(super) variables: Vec<usize>,
    /// Only the moves that these variables pay for cost anything. `None` if all moves do.
    pub(super) payers: Option<Vec<usize>>,
}

impl Pattern {
    pub(super) fn entries(&self, view: &View) -> usize {
        self.variables.iter().map(|&variable| view.size(variable)).product()
    }
}

struct ReverseMove {
    /// For each variable that it changes: its place in the pattern, and where its shifts begin.
    parts: Vec<(usize, usize)>,
    /// Its cost if no variable of the pattern pays, and if one does.
    costs: [u16; 2],
}

pub(super) struct Projection {
    pub(super) strides: Vec<u32>,
    /// For each case, the values of each variable.
    pub(super) goals: Vec<Vec<Vec<u8>>>,
    sizes: Vec<u32>,
    moves: Vec<ReverseMove>,
    /// By the child's value: twice what is added to the index, and 1 more if the variable pays.
    shifts: Vec<u32>,
    /// For each 64 moves and each value of each variable, a bit for each move that it allows.
    masks: Vec<Vec<u64>>,
    /// Where the values of each variable begin in a list of masks.
    firsts: Vec<usize>,
    /// Two places, and for each value of the first the values that the second cannot have beside it.
    conflicts: Vec<(usize, usize, Vec<ValueSet>)>,
}

/// Lists of old and new values, such that no list has a new value twice.
fn layers(change: &Change) -> Vec<Vec<(u8, u8)>> {
    let (mut layers, mut uses) = (Vec::new(), vec![0; change.new.len()]);
    for (old, new) in change.steps() {
        let uses = &mut uses[usize::from(new)];
        layers.resize(layers.len().max(*uses + 1), Vec::new());
        layers[*uses].push((old, new));
        *uses += 1;
    }
    layers
}

impl Projection {
    /// `None` if it has too many moves, or does not fit in `room`.
    pub(super) fn new(view: &View, pattern: &Pattern, room: usize, work: &mut u64) -> Option<Self> {
        let variables = &pattern.variables;
        let sizes = variables.iter().map(|&it| u32::try_from(view.size(it)).ok());
        let sizes: Vec<_> = sizes.collect::<Option<_>>()?;
        let strides =
            sizes.iter().scan(1, |next, size| Some(std::mem::replace(next, *next * size)));
        let firsts =
            sizes.iter().scan(0, |it, &size| Some(std::mem::replace(it, *it + size as usize)));
        let goals =
            view.goals.iter().map(|goal| variables.iter().map(|&it| goal[it]).collect_vec());
        let goals = goals.unique().filter(|goal| goal.iter().all(|values| !values.is_empty()));
        let mut projection = Self {
            strides: strides.collect(),
            firsts: firsts.collect(),
            goals: goals.map(|goal| goal.iter().map(|it| it.iter().collect()).collect()).collect(),
            sizes,
            moves: Vec::new(),
            shifts: Vec::new(),
            masks: Vec::new(),
            conflicts: conflicts(view, variables),
        };
        let values: usize = variables.iter().map(|&it| view.size(it)).sum();
        let most_moves = MOST_MOVES.min(room / (100 + 16 * values));
        for (changes, cost) in distinct_moves(view, variables) {
            let layers = changes.iter().map(|&(_, it)| layers(&view.changes[it])).collect_vec();
            for chosen in layers.iter().multi_cartesian_product() {
                if projection.moves.len() == most_moves {
                    return None;
                }
                projection.add_move(view, pattern, &changes, &chosen, cost);
                *work += 200 + 10 * values as u64;
            }
        }
        *work +=
            (10 * (view.moves.len() + view.goals.len()) * variables.len() + values * values) as u64;
        Some(projection)
    }

    fn add_move(
        &mut self,
        view: &View,
        pattern: &Pattern,
        changes: &[(usize, usize)],
        layers: &[&Vec<(u8, u8)>],
        cost: u16,
    ) {
        let (word, bit) = (self.moves.len() / 64, 1 << (self.moves.len() % 64));
        if word == self.masks.len() {
            self.masks.push(vec![0; self.sizes.iter().sum::<u32>() as usize]);
        }
        let masks = &mut self.masks[word];
        for mask in &mut *masks {
            *mask |= bit;
        }
        let mut parts = Vec::new();
        for (&(place, change), layer) in changes.iter().zip(layers) {
            let change = &view.changes[change];
            let masks = &mut masks[self.firsts[place]..][..change.new.len()];
            for mask in &mut *masks {
                *mask &= !bit;
            }
            let payers = pattern.payers.as_deref().unwrap_or_default();
            let may_pay = payers.contains(&pattern.variables[place]);
            let mut shifts = vec![0; change.new.len()];
            for &(old, new) in *layer {
                masks[usize::from(new)] |= bit;
                let shift =
                    u32::from(old).wrapping_sub(new.into()).wrapping_mul(self.strides[place]);
                shifts[usize::from(new)] =
                    shift << 1 | u32::from(may_pay && change.pays.contains(old));
            }
            if shifts.iter().any(|&shift| shift != 0) {
                parts.push((place, self.shifts.len()));
                self.shifts.extend(shifts);
            }
        }
        let unpaid = if pattern.payers.is_some() { 0 } else { cost };
        self.moves.push(ReverseMove { parts, costs: [unpaid, cost] });
    }

    /// Emits each parent of a state with the cost of the move, and returns the work that this took.
    /// A state that is known to be impossible has no parents.
    #[inline(always)]
    pub(super) fn parents(&self, index: u32, mut emit: impl FnMut(u32, u16)) -> u64 {
        let (mut values, mut rest) = ([0; MOST_VARIABLES], index);
        for (value, size) in values.iter_mut().zip(&self.sizes) {
            (*value, rest) = ((rest % size).to_le_bytes()[0], rest / size);
        }
        let value = |place: usize| usize::from(values[place % MOST_VARIABLES]);
        let mut work = 10 + self.sizes.len() * (3 + self.masks.len()) + self.conflicts.len();
        if self
            .conflicts
            .iter()
            .any(|(one, other, sets)| sets[value(*one)].contains(values[*other]))
        {
            return work as u64;
        }
        for (masks, moves) in self.masks.iter().zip(self.moves.chunks(64)) {
            let allowed =
                self.firsts.iter().enumerate().map(|(place, it)| masks[it + value(place)]);
            let mut allowed = allowed.fold(u64::MAX, |all, mask| all & mask);
            while allowed != 0 {
                let step = &moves[allowed.trailing_zeros() as usize];
                allowed &= allowed - 1;
                let shifts = step.parts.iter().map(|&(place, it)| self.shifts[it + value(place)]);
                let sum = shifts.fold(index << 1, u32::wrapping_add);
                emit(sum >> 1, step.costs[sum as usize & 1]);
                work += 5 + step.parts.len();
            }
        }
        work as u64
    }

    pub(super) fn bytes(&self) -> usize {
        let masks: usize = self.masks.iter().map(|it| size_of_val(&**it)).sum();
        let conflicts: usize = self.conflicts.iter().map(|it| size_of_val(&*it.2)).sum();
        let parts: usize = self.moves.iter().map(|it| size_of_val(&*it.parts)).sum();
        masks + conflicts + parts + size_of_val(&*self.moves) + size_of_val(&*self.shifts)
    }
}

/// The places and changes of each move that changes one of the variables, with its lowest cost.
fn distinct_moves(view: &View, variables: &[usize]) -> BTreeMap<Vec<(usize, usize)>, u16> {
    let mut moves = BTreeMap::new();
    for step in &view.moves {
        let changes = variables.iter().enumerate().filter_map(|(place, variable)| {
            let found = step.changes.binary_search_by_key(variable, |it| it.0).ok()?;
            Some((place, step.changes[found].1))
        });
        if changes.clone().any(|(_, it)| !view.changes[it].is_only_a_test()) {
            let cost = moves.entry(changes.collect()).or_insert(step.cost);
            *cost = step.cost.min(*cost);
        }
    }
    moves
}

fn conflicts(view: &View, variables: &[usize]) -> Vec<(usize, usize, Vec<ValueSet>)> {
    let facts = |place: usize| &view.variables[variables[place]];
    let of_places = |(one, other)| {
        let impossible = |&fact| {
            let values = (0..=u8::MAX).zip(facts(other));
            values
                .filter(|(_, it)| !view.pairs.can_hold_together(fact, **it))
                .map(|it| it.0)
                .collect()
        };
        let sets: Vec<ValueSet> = facts(one).iter().map(impossible).collect();
        sets.iter().any(|it| !it.is_empty()).then_some((one, other, sets))
    };
    (0..variables.len()).tuple_combinations().filter_map(of_places).collect()
}
