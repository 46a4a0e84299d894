//! Choosing the best of a few candidates by the key `ties`, for the engines that have no queue.

use std::cmp::Ordering;
use std::collections::VecDeque;

use itertools::Itertools;

use super::chance::Chance;
use crate::error::Halt;
use crate::settings::{Alphabetical, Settings, Tie};

/// Compares the candidates at two places. The one that should win is `Less`.
type Comparison<'a> = &'a dyn Fn(usize, usize) -> Ordering;

/// Candidates that are known by their places, from the oldest at 0.
pub(crate) struct Ranking<'a> {
    pub(crate) count: usize,
    /// What counts before the ties.
    pub(crate) by_merit: Comparison<'a>,
    pub(crate) by_h: Comparison<'a>,
    pub(crate) by_g: Comparison<'a>,
    pub(crate) label: &'a dyn Fn(usize) -> String,
}

impl Ranking<'_> {
    /// The places of the `most` best candidates, the best first.
    pub(crate) fn best(
        &self,
        most: usize,
        settings: &Settings,
        chance: &mut Chance,
    ) -> Result<Vec<usize>, Halt> {
        let names = vec![std::cell::OnceCell::new(); self.count];
        let name =
            |place: usize| names[place].get_or_init(|| Alphabetical::new(&(self.label)(place)));
        let compare = |&a: &usize, &b: &usize| {
            settings.first_ties().iter().fold((self.by_merit)(a, b), |so_far, tie| {
                so_far.then_with(|| match tie {
                    Tie::H => (self.by_h)(a, b),
                    Tie::G => (self.by_g)(a, b),
                    // The paths of siblings differ only in their last labels.
                    _ => name(a).cmp(name(b)),
                })
            })
        };
        let places = 0..self.count;
        let sorted = if most == 1 {
            places.min_set_by(compare)
        } else {
            places.sorted_by(compare).collect()
        };
        let mut best = Vec::new();
        for equals in sorted.chunk_by(|a, b| compare(a, b).is_eq()) {
            let mut equals = equals.iter().copied().collect::<VecDeque<_>>();
            while best.len() < most && !equals.is_empty() {
                let place = match settings.last_tie() {
                    Tie::Random => chance.pick(equals.len())?,
                    Tie::Lifo => equals.len() - 1,
                    _ => 0,
                };
                best.extend(equals.remove(place));
            }
        }
        Ok(best)
    }
}

/// The order of two costs or values, none of which is NaN.
pub(crate) fn order<T: PartialOrd>(a: &T, b: &T) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}
