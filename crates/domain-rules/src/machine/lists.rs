//! Making lists. A list is never changed once made, so lists may share their items.

use super::loops::Steps;
use super::{Machine, position};
use crate::code::{Function, List, Node, integer};
use crate::mistake::{Place, Result};
use crate::types::Type;

impl Machine<'_> {
    /// Turns the items that have been pending since `mark` into a list.
    pub(super) fn finish_list(&mut self, mark: usize) -> i64 {
        let memory = &mut *self.memory;
        let start = self.pool.len() + memory.heap.len();
        let len = memory.pending.len() - mark;
        memory.heap.extend_from_slice(&memory.pending[mark..]);
        memory.pending.truncate(mark);
        List { in_slots: false, start, len }.value()
    }

    /// The list of `len` items that `item` gives by their index.
    pub(super) fn build(
        &mut self,
        len: u64,
        place: Place,
        mut item: impl FnMut(&mut Self, usize) -> Result<i64>,
    ) -> Result<i64> {
        self.spend(len, place)?;
        let mark = self.memory.pending.len();
        for index in 0..usize::try_from(len).unwrap_or(usize::MAX) {
            let item = item(self, index)?;
            self.memory.pending.push(item);
        }
        Ok(self.finish_list(mark))
    }

    pub(crate) fn list_of(&mut self, items: &[i64]) -> Result<i64> {
        self.build(items.len() as u64, Place::default(), |_, index| Ok(items[index]))
    }

    #[inline(never)]
    pub(super) fn list(&mut self, items: &[Node], place: Place) -> Result<i64> {
        self.build(items.len() as u64, place, |machine, index| machine.value(&items[index]))
    }

    #[inline(never)]
    pub(super) fn range(&mut self, bounds: &[Node; 3], place: Place) -> Result<i64> {
        let mut numbers = self.steps(bounds, place)?;
        self.build(numbers.len, place, |_, _| Ok(numbers.next().unwrap_or_default()))
    }

    #[inline(never)]
    pub(super) fn call(
        &mut self,
        function: &Function,
        arguments: &[Node],
        place: Place,
    ) -> Result<i64> {
        let mut values = [0; 4];
        for (value, argument) in values.iter_mut().zip(arguments) {
            *value = self.value(argument)?;
        }
        self.apply(function, values, place)
    }

    pub(crate) fn apply(
        &mut self,
        function: &Function,
        values: [i64; 4],
        place: Place,
    ) -> Result<i64> {
        let [first, second, third, fourth] = values;
        let list = List::from(first);
        let len = list.len as u64;
        match function {
            Function::Concatenate => self.concatenate(list, second.into(), place),
            Function::Repeat => {
                let len = len.saturating_mul(u64::try_from(second).unwrap_or(0));
                self.build(len, place, |machine, index| Ok(machine.item(list, index % list.len)))
            }
            Function::Slice { has_start, has_stop } => self.slice(
                list,
                has_start.then_some(second),
                has_stop.then_some(third),
                fourth,
                place,
            ),
            Function::Single => Ok(single(list, position(list, second, place)?)),
            Function::Letters => self.build(len, place, |_, index| Ok(single(list, index))),
            Function::Reverse => self.slice(list, None, None, -1, place),
            Function::Sort { item, unique } => self.sort(list, item, *unique, place),
            Function::Zip => self.zip(list, place),
            Function::Enumerate => self.build(len, place, |machine, index| {
                let number = second.checked_add(integer(index));
                let number = number.ok_or_else(|| super::arithmetic::overflow(place))?;
                let pair = [number, machine.item(list, index)];
                machine.build(2, place, |_, side| Ok(pair[side]))
            }),
            Function::Count(of) => self.count(list, second, of, place),
            Function::Find(of) => {
                self.find(list, second, of, place)?.map(integer).ok_or_else(|| {
                    place.advise("the item is not in the list", "test first with `x in xs`")
                })
            }
            Function::CountText => self.count_text(list, second.into(), place),
            Function::FindText => {
                self.find_text(list, second.into(), place)?.map(integer).ok_or_else(|| {
                    place.advise("the text does not contain this", "test first with `part in text`")
                })
            }
            Function::InRange => {
                Ok(Steps::new(second, third, fourth, place)?.contains(first).into())
            }
            Function::Show(of) => self.show_as_text(first, of, place),
            Function::Parse => self.parse(first, place),
            Function::Join => self.join(list, second.into(), place),
            Function::Replace => self.replace(list, second.into(), third.into(), fourth, place),
            Function::Format(of) => self.format(first, of, second, place),
            Function::Ord => self.code_point(list, place),
            Function::Chr => self.letter(first, place),
            Function::BitCount => Ok(first.unsigned_abs().count_ones().into()),
            Function::Gcd => self.gcd(list, place),
            Function::Lcm => self.lcm(list, place),
            Function::Combine(operator, of) => {
                self.combine(*operator, [list, second.into()], of, place)
            }
            Function::Flood { board, gives_distances } => {
                self.flood(*board, *gives_distances, values, place)
            }
        }
    }

    fn concatenate(&mut self, left: List, right: List, place: Place) -> Result<i64> {
        self.build((left.len + right.len) as u64, place, |machine, index| {
            Ok(match index.checked_sub(left.len) {
                None => machine.item(left, index),
                Some(index) => machine.item(right, index),
            })
        })
    }

    /// With a step of 1, the result is a part of `list` itself, which `set` relies on.
    fn slice(
        &mut self,
        list: List,
        start: Option<i64>,
        end: Option<i64>,
        step: i64,
        place: Place,
    ) -> Result<i64> {
        let len = integer(list.len);
        let (lowest, highest) = if step < 0 { (-1, len - 1) } else { (0, len) };
        let clamp =
            |bound: i64| (if bound < 0 { bound + len } else { bound }).clamp(lowest, highest);
        let (from, to) = if step < 0 { (highest, lowest) } else { (lowest, highest) };
        let start = start.map_or(from, clamp);
        let mut numbers = Steps::new(start, end.map_or(to, clamp), step, place)?;
        if let (1, Ok(start), Ok(len)) =
            (step, usize::try_from(start), usize::try_from(numbers.len))
        {
            return Ok(List { start: list.start + start, len, ..list }.value());
        }
        self.build(numbers.len, place, |machine, _| {
            Ok(machine.item(list, position(list, numbers.next().unwrap_or_default(), place)?))
        })
    }

    fn zip(&mut self, lists: List, place: Place) -> Result<i64> {
        let shortest = self.items(lists).iter().map(|list| List::from(*list).len).min();
        self.build(shortest.unwrap_or(0) as u64, place, |machine, index| {
            machine.build(lists.len as u64, place, |machine, which| {
                Ok(machine.item(machine.item(lists, which).into(), index))
            })
        })
    }

    /// Insertion by binary search, since a comparison may fail or be interrupted.
    fn sort(&mut self, list: List, of: &Type, unique: bool, place: Place) -> Result<i64> {
        let mark = self.memory.pending.len();
        for index in 0..list.len {
            let item = self.item(list, index);
            let (mut low, mut high) = (mark, self.memory.pending.len());
            while low < high {
                let middle = low.midpoint(high);
                if self.order(item, self.memory.pending[middle], of, place)?.is_lt() {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            // Shifting a run of items is far quicker than a step for each.
            self.spend(8 + (self.memory.pending.len() - low) as u64 / 32, place)?;
            let repeated = unique
                && low > mark
                && self.order(item, self.memory.pending[low - 1], of, place)?.is_eq();
            if !repeated {
                self.memory.pending.insert(low, item);
            }
        }
        Ok(self.finish_list(mark))
    }
}

fn single(list: List, index: usize) -> i64 {
    List { start: list.start + index, len: 1, ..list }.value()
}
