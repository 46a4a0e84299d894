//! Where each variable lies in a packed state.

use std::ops::Range;

use super::Word;

/// At most eight neighbouring bits of a state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub(super) shift: u32,
    /// The bits, once they are shifted down.
    pub(super) mask: u8,
}

impl Field {
    #[inline(always)]
    pub(crate) fn read<W: Word>(self, state: W) -> u8 {
        (state >> self.shift).low().to_le_bytes()[0] & self.mask
    }

    /// A state with `value` in this field, and zero elsewhere.
    #[inline(always)]
    pub(super) fn place<W: Word>(self, value: u8) -> W {
        W::from(value) << self.shift
    }

    /// A state with all the bits of this field set.
    pub(super) fn bits<W: Word>(self) -> W {
        self.place(self.mask)
    }
}

/// Neighbouring variables that together fit in a field, so that one table answers for all of them.
#[derive(Clone, Debug)]
pub(super) struct Chunk {
    pub(super) field: Field,
    pub(super) variables: Range<usize>,
}

/// The variables lie side by side without gaps, the first one in the lowest bits.
#[derive(Clone, Debug)]
pub(super) struct Fields {
    pub(super) variables: Vec<Field>,
    pub(super) chunks: Vec<Chunk>,
    /// The variable that each bit belongs to.
    pub(super) owners: Vec<usize>,
}

/// The bits of a variable that has `size` values.
pub(super) fn width(size: usize) -> u32 {
    size.next_power_of_two().ilog2()
}

impl Fields {
    pub(super) fn new(sizes: &[usize]) -> Self {
        let (mut variables, mut chunks, mut used) = (Vec::new(), Vec::<Chunk>::new(), 0);
        let mask = |width: u32| !u8::MAX.unbounded_shl(width);
        for (variable, &size) in sizes.iter().enumerate() {
            let end = used + width(size);
            let mut field = Field { shift: used, mask: mask(width(size)) };
            match chunks.last_mut() {
                Some(chunk) if end - chunk.field.shift <= u8::BITS => {
                    chunk.field.mask = mask(end - chunk.field.shift);
                    chunk.variables.end += 1;
                    // A variable without bits must not lie beyond the end of the word.
                    if size == 1 {
                        field.shift = chunk.field.shift;
                    }
                }
                _ => chunks.push(Chunk { field, variables: variable..variable + 1 }),
            }
            variables.push(field);
            used = end;
        }
        let own_bits = |(variable, &size)| std::iter::repeat_n(variable, width(size) as usize);
        Self { variables, chunks, owners: sizes.iter().enumerate().flat_map(own_bits).collect() }
    }
}
