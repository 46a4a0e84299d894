//! Packs states into bits.
//!
//! Nobody declares how large a variable may grow, so the bits of a few machine words are divided
//! among the cells by their start values. A state whose values do not fit there spills to the heap.
//! Each state has exactly one form, so equal states have equal bits.

use std::hash::{Hash, Hasher};

/// The sizes of state, in words. Each is another copy of the engines, so there are only two.
pub(crate) const SMALL: usize = 2;
pub(crate) const LARGE: usize = 7;

/// A small state is chosen if it leaves this many bits for every integer.
const MIN_INTEGER_BITS: u32 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum State<const WORDS: usize> {
    Packed([u64; WORDS]),
    /// Each value in as many bytes as it needs, seven bits to a byte, with its sign in the lowest bit.
    Spilled(Box<[u8]>),
}

impl<const WORDS: usize> Hash for State<WORDS> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Packed(words) => words.iter().for_each(|word| hasher.write_u64(*word)),
            Self::Spilled(bytes) => hasher.write(bytes),
        }
    }
}

/// What a cell is expected to hold: the values that its variable starts with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) is_boolean: bool,
    pub(crate) lowest: i64,
    pub(crate) highest: i64,
}

/// Where a cell lies in a packed state.
#[derive(Clone, Copy, Debug)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    /// The value that all zero bits stand for.
    base: i64,
}

#[derive(Debug)]
pub(crate) struct Layout {
    /// Missing if the cells are too many even for a bit each.
    fields: Option<Vec<Field>>,
}

impl Layout {
    /// Whether a state of [`SMALL`] words is likely to hold all that the puzzle reaches.
    pub(crate) fn suits_small(spans: &[Span]) -> bool {
        let needed = |span: &Span| span.highest.max(0).abs_diff(span.lowest.min(0)).checked_ilog2();
        let bits = spans.iter().filter_map(needed).max().map_or(0, |highest_bit| highest_bit + 3);
        fields(spans, bits.clamp(MIN_INTEGER_BITS, 64), SMALL).is_some()
    }

    pub(crate) fn new(spans: &[Span], words: usize) -> Self {
        Self { fields: (1..=64).rev().find_map(|bits| fields(spans, bits, words)) }
    }

    pub(crate) fn pack<const WORDS: usize>(&self, values: &[i64]) -> State<WORDS> {
        let cells = values.iter().copied().enumerate();
        self.patch([0; WORDS], cells).map_or_else(|| spill(values), State::Packed)
    }

    /// The words with some cells changed, if the new values fit.
    #[inline(always)]
    pub(crate) fn patch<const WORDS: usize>(
        &self,
        mut words: [u64; WORDS],
        changes: impl Iterator<Item = (usize, i64)>,
    ) -> Option<[u64; WORDS]> {
        let fields = self.fields.as_ref()?;
        for (cell, value) in changes {
            let Field { word, shift, mask, base } = fields[cell];
            let bits = value.wrapping_sub(base).cast_unsigned();
            if bits > mask {
                return None;
            }
            words[word] = words[word] & !(mask << shift) | bits << shift;
        }
        Some(words)
    }

    #[inline(always)]
    pub(crate) fn unpack<const WORDS: usize>(&self, state: &State<WORDS>, values: &mut [i64]) {
        match state {
            State::Packed(words) => {
                for (value, field) in
                    values.iter_mut().zip(self.fields.as_deref().unwrap_or_default())
                {
                    *value = (words[field.word] >> field.shift & field.mask)
                        .cast_signed()
                        .wrapping_add(field.base);
                }
            }
            State::Spilled(bytes) => unspill(bytes, values),
        }
    }
}

/// Gives each boolean one bit and each integer `bits`, if that takes at most `words` words.
fn fields(spans: &[Span], bits: u32, words: usize) -> Option<Vec<Field>> {
    let (mut word, mut used) = (0, 0);
    let place = |span: &Span| {
        let width = if span.is_boolean { 1 } else { bits };
        if used + width > 64 {
            (word, used) = (word + 1, 0);
        }
        let mask = u64::MAX >> (64 - width);
        // Values mostly grow upward, but -1 for "none" is common, and a wide field has room for more.
        let room_below = if width > MIN_INTEGER_BITS { mask / 2 } else { mask / 8 };
        let base = span.lowest.min(0).saturating_sub_unsigned(room_below);
        used += width;
        (word < words).then_some(Field { word, shift: used - width, mask, base })
    };
    spans.iter().map(place).collect()
}

#[inline(never)]
fn spill<const WORDS: usize>(values: &[i64]) -> State<WORDS> {
    let mut bytes = Vec::with_capacity(values.len());
    for value in values {
        let mut rest = (value << 1 ^ value >> 63).cast_unsigned();
        while rest >= 0x80 {
            bytes.push(rest.to_le_bytes()[0] | 0x80);
            rest >>= 7;
        }
        bytes.push(rest.to_le_bytes()[0]);
    }
    State::Spilled(bytes.into())
}

#[inline(never)]
fn unspill(bytes: &[u8], values: &mut [i64]) {
    for (value, bytes) in values.iter_mut().zip(bytes.split_inclusive(|byte| *byte < 0x80)) {
        let bits = bytes.iter().rev().fold(0, |bits, byte| bits << 7 | u64::from(byte & 0x7f));
        *value = (bits >> 1).cast_signed() ^ -(bits & 1).cast_signed();
    }
}
