//! The effects of moves, as operations on a packed state.
//!
//! A constant, a toggle or a counter needs no table. Values that are copied over the same distance
//! move together in one rotation. Any other new value is looked up.

use rustc_hash::FxHashMap;

use super::Word;
use super::fields::{Field, Fields};
use crate::task::{GroundMove, NewValue, Task, ValueSet};

/// The child is `(parent & keep ^ flip ^ rotations ^ lookups) + add`.
#[derive(Clone, Debug)]
struct Change<W> {
    keep: W,
    flip: W,
    add: W,
    /// Many moves have just one rotation, so one is not among the rest.
    rotation: (W, u32),
    /// Missing for most moves of most puzzles.
    rest: Option<Box<Rest<W>>>,
}

#[derive(Clone, Debug, Default)]
struct Rest<W> {
    /// The bits that move, and how far to the left.
    rotations: Vec<(W, u32)>,
    lookups: Vec<Lookup>,
    /// The sorted groups that the move writes to.
    groups: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Lookup {
    from: Field,
    to: Field,
    /// Where its table begins among the entries.
    table: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Effects<W> {
    changes: Vec<Change<W>>,
    /// The tables of all lookups. Equal ones are kept once.
    entries: Vec<u8>,
    groups: Vec<Vec<Field>>,
}

/// How a table's entries follow from the old value.
enum Formula {
    Constant(u8),
    Flip(u8),
    /// The first of these becomes the second, and every other value changes by as much.
    Add(u8, u8),
}

impl Formula {
    /// Only the `allowed` values count, and only their bits in `mask` can be used.
    fn find(table: &[u8], allowed: ValueSet, mask: u8) -> Option<Self> {
        let pairs = || allowed.iter().map(|old| (old & mask, table[usize::from(old)]));
        let (first_old, first_new) = pairs().next().unwrap_or_default();
        let difference = |old: u8, new: u8| i16::from(new) - i16::from(old);
        if pairs().all(|(_, new)| new == first_new) {
            Some(Self::Constant(first_new))
        } else if pairs().all(|(old, new)| old ^ new == first_old ^ first_new) {
            Some(Self::Flip(first_old ^ first_new))
        } else {
            let adds =
                pairs().all(|(old, new)| difference(old, new) == difference(first_old, first_new));
            adds.then_some(Self::Add(first_old, first_new))
        }
    }
}

impl<W: Word> Effects<W> {
    pub(super) fn new(fields: &Fields, task: &Task) -> Self {
        let members = |group: &Vec<usize>| group.iter().map(|&it| fields.variables[it]).collect();
        let groups = task.sorted.iter().map(members).collect();
        let mut effects = Self { changes: Vec::new(), entries: Vec::new(), groups };
        let mut tables = FxHashMap::default();
        for step in &task.moves {
            let change = Self::change(fields, task, step, |table| {
                *tables.entry(table).or_insert_with(|| {
                    effects.entries.extend_from_slice(table);
                    effects.entries.len() - table.len()
                })
            });
            effects.changes.push(change);
        }
        effects
    }

    /// `store` keeps a table, and says where.
    fn change<'a>(
        fields: &Fields,
        task: &Task,
        step: &'a GroundMove,
        mut store: impl FnMut(&'a [u8]) -> usize,
    ) -> Change<W> {
        let (mut keep, mut flip, mut add) = (!W::ZERO, W::ZERO, W::ZERO);
        let mut rest = Rest::<W>::default();
        for effect in &step.effects {
            let to = fields.variables[effect.variable];
            keep &= !to.bits::<W>();
            let (variable, table) = match &effect.value {
                NewValue::From { variable, table } => (*variable, table),
                NewValue::Constant(value) => {
                    flip |= to.place(*value);
                    continue;
                }
            };
            let from = fields.variables[variable];
            let mask = from.mask & to.mask;
            match Formula::find(table, task.allowed(&step.tests, variable), mask) {
                None => {
                    rest.lookups.push(Lookup { from, to, table: store(table) });
                    continue;
                }
                Some(Formula::Constant(value)) => {
                    flip |= to.place(value);
                    continue;
                }
                Some(Formula::Flip(bits)) => flip |= to.place(bits),
                Some(Formula::Add(old, new)) => {
                    add = add.wrapping_add(to.place(new)).wrapping_sub(to.place(old));
                }
            }
            let (moved, distance) = (from.place(mask), (W::BITS + to.shift - from.shift) % W::BITS);
            match rest.rotations.iter_mut().find(|(_, other)| *other == distance) {
                Some((bits, _)) => *bits |= moved,
                None if distance == 0 => keep |= moved,
                None => rest.rotations.push((moved, distance)),
            }
        }
        // A group of variables that have one value is always in order.
        let is_written = |it: &usize| {
            task.sizes[*it] > 1 && step.effects.iter().any(|effect| effect.variable == *it)
        };
        rest.groups
            .extend((0..task.sorted.len()).filter(|&it| task.sorted[it].iter().any(is_written)));
        let rotation = rest.rotations.pop().unwrap_or_default();
        let is_plain =
            rest.rotations.is_empty() && rest.lookups.is_empty() && rest.groups.is_empty();
        Change { keep, flip, add, rotation, rest: (!is_plain).then(|| Box::new(rest)) }
    }

    /// The child by the move with this index, whose tests `parent` passes.
    #[inline(always)]
    pub(super) fn apply(&self, index: usize, parent: W) -> W {
        let change = &self.changes[index];
        let (bits, distance) = change.rotation;
        let mut child = parent & change.keep ^ change.flip ^ (parent & bits).rotate_left(distance);
        let Some(rest) = &change.rest else { return child.wrapping_add(change.add) };
        for &(bits, distance) in &rest.rotations {
            child ^= (parent & bits).rotate_left(distance);
        }
        for Lookup { from, to, table } in &rest.lookups {
            child ^= to.place(self.entries[table + usize::from(from.read(parent))]);
        }
        child = child.wrapping_add(change.add);
        for &group in &rest.groups {
            child = sorted(child, &self.groups[group]);
        }
        child
    }

    pub(super) fn bytes(&self) -> usize {
        let rests = self.changes.iter().filter_map(|change| change.rest.as_deref());
        let bytes = |rest: &Rest<W>| {
            size_of_val(rest)
                + size_of_val(&rest.rotations[..])
                + size_of_val(&rest.lookups[..])
                + size_of_val(&rest.groups[..])
        };
        size_of_val(&self.changes[..]) + self.entries.len() + rests.map(bytes).sum::<usize>()
    }
}

/// An insertion sort, since a move leaves most of a group in order.
#[inline(never)]
fn sorted<W: Word>(mut state: W, group: &[Field]) -> W {
    let mut highest = 0;
    for (end, field) in group.iter().enumerate() {
        let value = field.read(state);
        if value >= highest {
            highest = value;
            continue;
        }
        for pair in group[..=end].windows(2).rev() {
            let earlier = pair[0].read(state);
            if earlier <= value {
                break;
            }
            state ^= pair[0].place::<W>(earlier ^ value) | pair[1].place(earlier ^ value);
        }
    }
    state
}
