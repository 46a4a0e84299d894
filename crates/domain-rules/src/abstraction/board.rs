//! Finds a board on which every state that can be reached is a permutation.

use itertools::Itertools;

use super::pairs::{Fact, Pairs};
use super::tokens::Tokens;
use crate::task::Task;

#[derive(Default)]
pub(crate) struct Board {
    /// Each of the values from 0 to their number is in exactly one of these variables.
    pub(crate) cells: Vec<usize>,
    /// The variables that only repeat where some value is, such as the place of the blank.
    pub(crate) mirrors: Vec<usize>,
}

impl Board {
    pub(crate) fn find(task: &Task) -> Option<Self> {
        if !task.sorted.is_empty() {
            return None;
        }
        let pairs = Pairs::new(task);
        let tokens = Tokens::new(task, &pairs);
        let cells = tokens.is_cell.iter().positions(|&it| it).collect_vec();
        let keeps_its_value = |facts: &Vec<Fact>| facts.iter().map(|fact| fact.1).all_equal();
        let values = tokens.facts.iter().map(|facts| usize::from(facts[0].1));
        let is_permutation = !cells.is_empty()
            && tokens.facts.iter().all(keeps_its_value)
            && values.sorted().eq(0..cells.len());
        let others = (0..task.sizes.len()).filter(|&it| !tokens.is_cell[it]);
        let mirrors = others.filter(|&it| tokens.is_mirror(it, &pairs));
        is_permutation.then(|| Self { cells, mirrors: mirrors.collect() })
    }
}
