//! Lists whose items the moves only rearrange.
//!
//! `sorted` gives the same for such a list in every state that can be reached, so a goal such as
//! `stack == sorted(stack)` is one state.

use std::ops::Range;

use itertools::Itertools;

use super::encoding::Encoding;
use crate::parts::Cells;
use crate::task::{GroundMove, NewValue};

/// The cells of each flat list that every move leaves with the same items.
pub(super) fn permuted_lists(
    cells: &Cells,
    encoding: &Encoding,
    moves: &[GroundMove],
) -> Vec<Range<usize>> {
    let flat = cells.variables.iter().filter(|list| list.shape.len() == 1);
    let lists = flat.map(|list| list.first..list.first + list.shape[0]);
    let has_own_variables = |list: &Range<usize>| {
        list.clone().all(|cell| encoding.variables[encoding.homes[cell].0].cells.len() == 1)
    };
    let is_permuted = |list: &Range<usize>| moves.iter().all(|step| permutes(step, list, encoding));
    lists.filter(has_own_variables).filter(is_permuted).collect()
}

/// A value that is known, or else the variable that has it before the move.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Value(i64),
    Of(usize),
}

fn permutes(step: &GroundMove, list: &Range<usize>, encoding: &Encoding) -> bool {
    let held =
        |variable: usize, value: u8| encoding.variables[variable].values[usize::from(value)][0];
    let allowed = |variable: usize| {
        let test = step.tests.iter().find(|test| test.variable == variable);
        let all = (0..=u8::MAX).take(encoding.variables[variable].values.len());
        all.filter(move |&value| test.is_none_or(|test| test.values.contains(value)))
    };
    let (mut taken, mut given) = (Vec::new(), Vec::new());
    for effect in &step.effects {
        let target = effect.variable;
        if !list.contains(&encoding.variables[target].cells[0]) {
            continue;
        }
        taken.push(
            allowed(target)
                .exactly_one()
                .map_or(Item::Of(target), |it| Item::Value(held(target, it))),
        );
        given.push(match &effect.value {
            NewValue::Constant(value) => Item::Value(held(target, *value)),
            NewValue::From { variable, table } => {
                if allowed(*variable)
                    .any(|old| held(*variable, old) != held(target, table[usize::from(old)]))
                {
                    return false;
                }
                Item::Of(*variable)
            }
        });
    }
    taken.into_iter().sorted().eq(given.into_iter().sorted())
}
