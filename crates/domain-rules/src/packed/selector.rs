//! Finds which of many lists of tests a state passes.
//!
//! Each list is one bit of a mask. Each chunk of the state looks up the mask of the lists that its
//! variables allow, and the lists that remain in all those masks are passed.

use std::array;

use super::Word;
use super::fields::{Chunk, Field, Fields};
use crate::task::{Test, ValueSet};

const LANES: usize = 4;
const LISTS_IN_BLOCK: usize = 64 * LANES;

/// With fewer blocks, reading them all is quicker than reading a summary first.
const BLOCKS_TO_SUMMARIZE: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
struct Mask([u64; LANES]);

impl Mask {
    fn insert(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane] & other.0[lane]))
    }

    fn without(self, other: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane] & !other.0[lane]))
    }
}

/// The tables for as many lists as one mask holds.
#[derive(Clone, Debug)]
struct Block {
    all: Mask,
    /// How many lanes of the masks are in use.
    lanes: usize,
    /// Only for the chunks that some list tests.
    tables: Vec<(Field, Box<[Mask]>)>,
}

impl Block {
    fn new(fields: &Fields, sizes: &[usize], lists: &[&[Test]]) -> Self {
        // For each value of each variable that is tested, the lists that forbid it.
        let mut forbidding = vec![Vec::new(); sizes.len()];
        let mut all = Mask::default();
        for (bit, tests) in lists.iter().enumerate() {
            all.insert(bit);
            for &Test { variable, values } in *tests {
                for value in ValueSet::below(sizes[variable]).without(values).iter() {
                    forbidding[variable].resize(sizes[variable], Mask::default());
                    forbidding[variable][usize::from(value)].insert(bit);
                }
            }
        }
        let table = |chunk: &Chunk| {
            let entry = |bits: u8| {
                let state: u128 = chunk.field.place(bits);
                let forbidden = chunk.variables.clone().filter_map(|variable| {
                    forbidding[variable].get(usize::from(fields.variables[variable].read(state)))
                });
                forbidden.copied().fold(all, Mask::without)
            };
            (chunk.field, (0..=chunk.field.mask).map(entry).collect())
        };
        let is_tested =
            |chunk: &&Chunk| forbidding[chunk.variables.clone()].iter().any(|it| !it.is_empty());
        let tables = fields.chunks.iter().filter(is_tested).map(table).collect();
        Self { all, lanes: lists.len().div_ceil(64), tables }
    }

    /// Calls `found` with the place of each list that `state` passes.
    #[inline(always)]
    fn each_passed<W: Word>(&self, state: W, mut found: impl FnMut(usize)) {
        let mut passed = self.all;
        for (field, table) in &self.tables {
            passed = passed.and(table[usize::from(field.read(state))]);
        }
        for (lane, mut bits) in passed.0.into_iter().enumerate().take(self.lanes) {
            while bits != 0 {
                found(64 * lane + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.tables.iter().map(|(_, it)| size_of_val(&**it)).sum::<usize>()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Selector {
    blocks: Vec<Block>,
    /// These have one list for each block: the tests that its lists have in common. Neighbouring
    /// cases of a move are alike, so most blocks of a large task are never read.
    summaries: Vec<Block>,
}

impl Selector {
    pub(super) fn new(fields: &Fields, sizes: &[usize], lists: &[&[Test]]) -> Self {
        let blocks_of = |lists: &[&[Test]]| -> Vec<Block> {
            lists.chunks(LISTS_IN_BLOCK).map(|lists| Block::new(fields, sizes, lists)).collect()
        };
        let blocks = blocks_of(lists);
        let summary =
            |lists| if blocks.len() < BLOCKS_TO_SUMMARIZE { Vec::new() } else { in_common(lists) };
        let summaries: Vec<_> = lists.chunks(LISTS_IN_BLOCK).map(summary).collect();
        let summaries = blocks_of(&summaries.iter().map(Vec::as_slice).collect::<Vec<_>>());
        Self { blocks, summaries }
    }

    /// Calls `found` with the index of each list that `state` passes, in order.
    #[inline(always)]
    pub(super) fn each_passed<W: Word>(&self, state: W, mut found: impl FnMut(usize)) {
        for (number, summary) in self.summaries.iter().enumerate() {
            summary.each_passed(
                state,
                #[inline(always)]
                |place| {
                    let block = number * LISTS_IN_BLOCK + place;
                    self.blocks[block].each_passed(
                        state,
                        #[inline(always)]
                        |place| found(block * LISTS_IN_BLOCK + place),
                    );
                },
            );
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.blocks.iter().chain(&self.summaries).map(Block::bytes).sum()
    }
}

/// The strictest tests that a state passes whenever it passes one of `lists`.
fn in_common(lists: &[&[Test]]) -> Vec<Test> {
    let widened = |first: &Test| {
        let mut values = first.values;
        for tests in lists {
            let test = tests.iter().find(|test| test.variable == first.variable)?;
            test.values.without(values).iter().for_each(|value| values.insert(value));
        }
        Some(Test { variable: first.variable, values })
    };
    lists.first().map(|first| first.iter().filter_map(widened).collect()).unwrap_or_default()
}

/// Says whether a state passes any of some lists of tests.
#[derive(Clone, Debug)]
pub(super) struct AnyOf<W> {
    /// The bits on which all the lists agree, and their values. They rule out most states at once.
    fixed: W,
    values: W,
    selector: Selector,
}

impl<W: Word> AnyOf<W> {
    pub(super) fn new(fields: &Fields, sizes: &[usize], lists: &[Vec<Test>]) -> Self {
        let lists: Vec<_> = lists.iter().map(Vec::as_slice).collect();
        // Without lists, no state is to match.
        let (mut fixed, mut values) = (W::ZERO, W::from(u8::from(lists.is_empty())));
        for test in in_common(&lists) {
            if let Some(value) = test.values.only() {
                fixed |= fields.variables[test.variable].bits();
                values |= fields.variables[test.variable].place(value);
            }
        }
        Self { fixed, values, selector: Selector::new(fields, sizes, &lists) }
    }

    #[inline(always)]
    pub(super) fn is_passed(&self, state: W) -> bool {
        state & self.fixed == self.values && self.is_selected(state)
    }

    #[inline(never)]
    fn is_selected(&self, state: W) -> bool {
        let mut is_passed = false;
        self.selector.each_passed(state, |_| is_passed = true);
        is_passed
    }

    pub(super) fn bytes(&self) -> usize {
        self.selector.bytes()
    }
}
