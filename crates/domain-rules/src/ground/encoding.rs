//! Which cells make up each variable of a ground puzzle, and what its values stand for.

use itertools::Itertools;

use super::effort::GaveUp;
use crate::parts::Cells;
use crate::task::MOST_VALUES;

/// A state that needs more bits than this is not worth grounding.
const MOST_BITS: u32 = 256;

#[derive(Clone, Debug)]
pub(crate) struct Encoding {
    pub(crate) variables: Vec<Variable>,
    /// For each cell, its variable and its place among that variable's cells.
    pub(crate) homes: Vec<(usize, usize)>,
    /// The variables of each `unordered` list. They always have the same values.
    pub(crate) sorted: Vec<Vec<usize>>,
}

/// One cell, one row of an `unordered` list, or two cells that the rules test together.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) cells: Vec<usize>,
    /// What the cells hold for each value, in rising order.
    pub(crate) values: Vec<Vec<i64>>,
}

impl Variable {
    /// Each of its cells, and what that holds for `value`.
    #[inline]
    pub(crate) fn held(&self, value: u8) -> impl Iterator<Item = (usize, i64)> {
        self.cells.iter().copied().zip(self.values[usize::from(value)].iter().copied())
    }

    /// The value that stands for what its cells hold, given all the cells.
    #[inline]
    fn read(&self, cells: &[i64]) -> Option<u8> {
        // Most variables are one cell whose values have no gaps.
        if let [cell] = self.cells[..]
            && let Ok(guess) = u8::try_from(cells[cell].wrapping_sub(self.values[0][0]))
            && self.values.get(usize::from(guess)).is_some_and(|value| value[0] == cells[cell])
        {
            return Some(guess);
        }
        let held = || self.cells.iter().map(|&cell| &cells[cell]);
        u8::try_from(self.values.binary_search_by(|value| value.iter().cmp(held())).ok()?).ok()
    }

    pub(super) fn number(&self, held: &[i64]) -> Option<u8> {
        let place = self.values.binary_search_by(|value| value.as_slice().cmp(held));
        u8::try_from(place.ok()?).ok()
    }
}

impl Encoding {
    /// Variables that have only the values of the start.
    pub(super) fn new(cells: &Cells) -> Result<Self, GaveUp> {
        let mut encoding = Self { variables: Vec::new(), homes: Vec::new(), sorted: Vec::new() };
        for list in &cells.variables {
            let len: usize = list.shape.iter().product();
            let width = if list.is_unordered { list.shape[1..].iter().product() } else { 1 };
            let first = encoding.variables.len();
            for row in (list.first..list.first + len).collect_vec().chunks(usize::max(width, 1)) {
                encoding.variables.push(Variable { cells: row.to_vec(), values: Vec::new() });
            }
            if list.is_unordered && encoding.variables.len() > first + 1 {
                encoding.sorted.push((first..encoding.variables.len()).collect());
            }
        }
        encoding.find_homes();
        for variable in 0..encoding.variables.len() {
            let held = encoding.variables[variable].cells.iter().map(|&cell| cells.start[cell]);
            encoding.add(variable, &held.collect_vec())?;
        }
        Ok(encoding)
    }

    fn find_homes(&mut self) {
        self.homes = vec![(0, 0); self.variables.iter().map(|it| it.cells.len()).sum()];
        for (number, variable) in self.variables.iter().enumerate() {
            for (place, &cell) in variable.cells.iter().enumerate() {
                self.homes[cell] = (number, place);
            }
        }
    }

    pub(super) fn group_of(&self, variable: usize) -> Option<&[usize]> {
        self.sorted.iter().find(|group| group.contains(&variable)).map(Vec::as_slice)
    }

    /// Gives a variable one more value, if it is new. The values above it get new numbers.
    pub(super) fn add(&mut self, variable: usize, held: &[i64]) -> Result<(), GaveUp> {
        for member in self.group_of(variable).unwrap_or(&[variable]).to_vec() {
            let values = &mut self.variables[member].values;
            if let Err(place) = values.binary_search_by(|value| value.as_slice().cmp(held)) {
                if values.len() == MOST_VALUES {
                    return Err(GaveUp::TooManyValues);
                }
                values.insert(place, held.to_vec());
            }
        }
        Ok(())
    }

    pub(super) fn require_few_bits(&self) -> Result<(), GaveUp> {
        let bits: u32 = self.sizes().map(|size| size.next_power_of_two().ilog2()).sum();
        if bits > MOST_BITS { Err(GaveUp::TooManyBits) } else { Ok(()) }
    }

    pub(super) fn sizes(&self) -> impl Iterator<Item = usize> {
        self.variables.iter().map(|variable| variable.values.len())
    }

    pub(super) fn can_join(&self, one: usize, other: usize) -> bool {
        let is_free =
            |it: usize| self.variables[it].cells.len() == 1 && self.group_of(it).is_none();
        let size = |it: usize| self.variables[it].values.len();
        is_free(one) && is_free(other) && size(one) * size(other) <= MOST_VALUES
    }

    /// Makes one variable of those of two cells, with every pair of their values.
    pub(super) fn join(&mut self, cell: usize, later_cell: usize) {
        let (kept, gone) = (self.homes[cell].0, self.homes[later_cell].0);
        let second = self.variables.remove(gone);
        let first = &mut self.variables[kept];
        let pairs = first.values.iter().cartesian_product(&second.values);
        first.values = pairs.map(|(one, other)| [&one[..], other].concat()).collect();
        first.cells.extend(second.cells);
        self.sorted.iter_mut().flatten().for_each(|member| *member -= usize::from(*member > gone));
        self.find_homes();
    }

    /// The state that the cells stand for, or `None` if a variable has no such value.
    pub(crate) fn encode(&self, cells: &[i64]) -> Option<Vec<u8>> {
        self.variables.iter().map(|variable| variable.read(cells)).collect()
    }

    /// As [`Encoding::encode`], into a buffer. It is false if a variable has no such value.
    pub(crate) fn encode_into(&self, cells: &[i64], state: &mut [u8]) -> bool {
        let mut pairs = self.variables.iter().zip(state);
        pairs.all(|(variable, value)| variable.read(cells).map(|read| *value = read).is_some())
    }

    /// Writes what each cell holds in `state`.
    pub(crate) fn decode(&self, state: &[u8], cells: &mut [i64]) {
        self.decode_with(|variable| state[variable], cells);
    }

    /// Likewise, given the value of each variable.
    #[inline]
    pub(crate) fn decode_with(&self, value: impl Fn(usize) -> u8, cells: &mut [i64]) {
        for (held, &(variable, place)) in cells.iter_mut().zip(&self.homes) {
            *held = self.variables[variable].values[usize::from(value(variable))][place];
        }
    }
}
