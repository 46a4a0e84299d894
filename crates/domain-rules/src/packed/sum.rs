//! A sum that has one term for each variable, looked up for several variables at a time.

use super::Word;
use super::fields::{Chunk, Field, Fields};

#[derive(Clone, Debug)]
pub(crate) struct Sum {
    tables: Vec<(Field, [i64; 256])>,
}

impl Sum {
    pub(super) fn new(fields: &Fields, terms: &[Vec<i64>]) -> Self {
        let table = |chunk: &Chunk| {
            let mut entries = [0; 256];
            for (entry, bits) in entries.iter_mut().zip(0..=chunk.field.mask) {
                let state: u128 = chunk.field.place(bits);
                let term = |it: usize| terms[it].get(usize::from(fields.variables[it].read(state)));
                *entry = chunk.variables.clone().filter_map(term).sum();
            }
            (chunk.field, entries)
        };
        Self { tables: fields.chunks.iter().map(table).collect() }
    }

    #[inline(always)]
    pub(crate) fn of<W: Word>(&self, state: W) -> i64 {
        self.tables.iter().map(|(field, entries)| entries[usize::from(field.read(state))]).sum()
    }
}
