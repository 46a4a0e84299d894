//! Equality, order and membership.

use std::cmp::Ordering;

use super::Machine;
use crate::code::{List, Node, Test};
use crate::mistake::{Place, Result};
use crate::syntax::Relation;
use crate::types::Type;

impl Relation {
    /// For `in` and `not in`, `Equal` means that the item was found.
    #[inline(always)]
    pub(crate) fn admits(self, order: Ordering) -> bool {
        match self {
            Self::Equal | Self::In => order.is_eq(),
            Self::NotEqual | Self::NotIn => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn compare_numbers(&mut self, relation: Relation, pair: &[Node; 2]) -> Result<i64> {
        let left = self.value(&pair[0])?;
        let right = self.value(&pair[1])?;
        Ok(i64::from(relation.admits(left.cmp(&right))))
    }

    #[inline(never)]
    pub(super) fn chain(&mut self, tests: &[Test], operands: &[Node], place: Place) -> Result<i64> {
        let mut left = self.value(&operands[0])?;
        for (test, operand) in tests.iter().zip(&operands[1..]) {
            let right = self.value(operand)?;
            if !self.holds(test, left, right, place)? {
                return Ok(0);
            }
            left = right;
        }
        Ok(1)
    }

    #[inline(always)]
    pub(crate) fn holds(
        &mut self,
        test: &Test,
        left: i64,
        right: i64,
        place: Place,
    ) -> Result<bool> {
        Ok(match test {
            Test::Values(relation @ (Relation::In | Relation::NotIn), item) => {
                self.find(right.into(), left, item, place)?.is_some() == (*relation == Relation::In)
            }
            Test::Values(relation, of) => relation.admits(self.order(left, right, of, place)?),
            Test::Subset(relation, item) => {
                self.compare_sets(*relation, [left.into(), right.into()], item, place)?
            }
            Test::Substring(relation) => {
                self.find_text(right.into(), left.into(), place)?.is_some()
                    == (*relation == Relation::In)
            }
        })
    }

    #[inline(always)]
    pub(super) fn order(
        &mut self,
        left: i64,
        right: i64,
        of: &Type,
        place: Place,
    ) -> Result<Ordering> {
        if of.is_number() {
            return Ok(left.cmp(&right));
        }
        self.order_lists(left.into(), right.into(), of, place)
    }

    /// By the first items that differ, then by length.
    fn order_lists(
        &mut self,
        left: List,
        right: List,
        of: &Type,
        place: Place,
    ) -> Result<Ordering> {
        let shared = left.len.min(right.len);
        self.spend(shared as u64 + 1, place)?;
        if !matches!(of, Type::Tuple(_)) && of.at(0).is_number() {
            return Ok(self.items(left).cmp(self.items(right)));
        }
        for index in 0..shared {
            let (left, right) = (self.item(left, index), self.item(right, index));
            let order = self.order(left, right, of.at(index), place)?;
            if order.is_ne() {
                return Ok(order);
            }
        }
        Ok(left.len.cmp(&right.len))
    }

    /// The index of the first item that equals `wanted`.
    pub(super) fn find(
        &mut self,
        list: List,
        wanted: i64,
        of: &Type,
        place: Place,
    ) -> Result<Option<usize>> {
        self.spend(list.len as u64, place)?;
        if of.is_number() {
            return Ok(self.items(list).iter().position(|item| *item == wanted));
        }
        for index in 0..list.len {
            if self.order(self.item(list, index), wanted, of, place)?.is_eq() {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub(super) fn count(
        &mut self,
        list: List,
        wanted: i64,
        of: &Type,
        place: Place,
    ) -> Result<i64> {
        self.spend(list.len as u64, place)?;
        (0..list.len).try_fold(0, |count, index| {
            Ok(count + i64::from(self.order(self.item(list, index), wanted, of, place)?.is_eq()))
        })
    }

    /// Where `part` first occurs in `text`.
    pub(super) fn find_text(
        &mut self,
        text: List,
        part: List,
        place: Place,
    ) -> Result<Option<usize>> {
        self.spend(text.len as u64 * part.len as u64, place)?;
        let (text, part) = (self.items(text), self.items(part));
        Ok((0..=text.len()).find(|&at| text[at..].starts_with(part)))
    }

    /// How often `part` occurs in `text` without overlapping itself.
    pub(super) fn count_text(&mut self, text: List, part: List, place: Place) -> Result<i64> {
        self.spend(text.len as u64 * part.len.max(1) as u64, place)?;
        let (text, part) = (self.items(text), self.items(part));
        let (mut count, mut at) = (0, 0);
        while let Some(rest) = text.get(at..) {
            let is_here = rest.starts_with(part);
            count += i64::from(is_here);
            at += if is_here { part.len().max(1) } else { 1 };
        }
        Ok(count)
    }
}
