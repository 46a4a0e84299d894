//! Operators on sets. A set is sorted, so each operator is one pass over both sets.

use std::cmp::Ordering;

use super::Machine;
use crate::code::List;
use crate::mistake::{Place, Result};
use crate::syntax::{Operator, Relation};
use crate::types::Type;

impl Machine<'_> {
    /// `|`, `&`, `-` or `^`, for sets whose items have the type `of`.
    pub(super) fn combine(
        &mut self,
        operator: Operator,
        sets: [List; 2],
        of: &Type,
        place: Place,
    ) -> Result<i64> {
        let mark = self.memory.pending.len();
        self.merge(sets, of, place, |machine, item, side| {
            let is_kept = match operator {
                Operator::BitAnd => side.is_eq(),
                Operator::BitXor => side.is_ne(),
                Operator::Subtract => side.is_lt(),
                _ => true,
            };
            machine.memory.pending.extend(is_kept.then_some(item));
        })?;
        Ok(self.finish_list(mark))
    }

    /// `<`, `<=`, `>` or `>=`: whether one set is a subset of the other.
    pub(super) fn compare_sets(
        &mut self,
        relation: Relation,
        sets: [List; 2],
        of: &Type,
        place: Place,
    ) -> Result<bool> {
        let (mut left_has_more, mut right_has_more) = (false, false);
        self.merge(sets, of, place, |_, _, side| {
            left_has_more |= side.is_lt();
            right_has_more |= side.is_gt();
        })?;
        Ok(!(left_has_more && right_has_more)
            && relation.admits(left_has_more.cmp(&right_has_more)))
    }

    /// Visits the items of both sets in order. An item comes with `Less` if only the left set has
    /// it, `Greater` if only the right set has it, and `Equal` if both have it.
    fn merge(
        &mut self,
        [left, right]: [List; 2],
        of: &Type,
        place: Place,
        mut visit: impl FnMut(&mut Self, i64, Ordering),
    ) -> Result<()> {
        self.spend((left.len + right.len) as u64, place)?;
        let (mut in_left, mut in_right) = (0, 0);
        loop {
            let (item, side) =
                match (self.items(left).get(in_left), self.items(right).get(in_right)) {
                    (Some(&one), Some(&other)) => match self.order(one, other, of, place)? {
                        Ordering::Greater => (other, Ordering::Greater),
                        side => (one, side),
                    },
                    (Some(&one), None) => (one, Ordering::Less),
                    (None, Some(&other)) => (other, Ordering::Greater),
                    (None, None) => return Ok(()),
                };
            in_left += usize::from(side.is_le());
            in_right += usize::from(side.is_ge());
            visit(self, item, side);
        }
    }
}
