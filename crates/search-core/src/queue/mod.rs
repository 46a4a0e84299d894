//! OPEN. [`Heap`] defines the order; the other queues pop in the same order, faster, where they apply.

mod beam;
mod heap;
mod ladder;
mod line;
mod order;
mod rule;
mod sorter;

use beam::Beam;
use heap::Heap;
pub(crate) use ladder::Ladder;
pub(crate) use line::Line;
pub(crate) use order::Order;

use crate::cost::Cost;
use crate::settings::Settings;
use crate::store::NodeId;

/// A node on OPEN. Ids rise with each insertion, so they also tell the oldest from the newest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry<C> {
    pub(crate) id: NodeId,
    pub(crate) depth: u32,
    pub(crate) g: C,
    /// Zero in a run that has no use for it.
    pub(crate) h: C,
}

const _: () = assert!(size_of::<Entry<u32>>() == 16);

impl<C: Cost> Entry<C> {
    pub(crate) fn root(h: C) -> Self {
        Self { id: 0, depth: 0, g: C::ZERO, h }
    }

    /// What "cheaper" may compare.
    #[inline(always)]
    pub(crate) fn price(&self) -> (u32, C) {
        (self.depth, self.g)
    }
}

pub(crate) trait Queue<C> {
    /// `label` is called only if ties are broken by name.
    fn push(&mut self, entry: Entry<C>, label: impl FnOnce() -> String);

    fn pop(&mut self) -> Option<Entry<C>>;

    /// [`Queue::pop`], by a queue that may drop stale entries, and name those that it will pop soon.
    #[inline(always)]
    fn pop_with(
        &mut self,
        _is_stale: impl Fn(NodeId) -> bool + Copy,
        _soon: impl Fn(&[Entry<C>]),
    ) -> Option<Entry<C>> {
        self.pop()
    }

    /// Whether the entries that it has are all popped before any that come later.
    #[inline(always)]
    fn is_first_in_first_out(&self) -> bool {
        false
    }

    /// Says that the last `count` entries are all the children of one node.
    fn end_siblings(&mut self, _count: usize) {}

    /// Removes an entry that falls outside the beam, after the visit of a node at `depth`.
    fn cut(&mut self, _depth: u32) -> Option<Entry<C>> {
        None
    }

    /// The entries, next to pop first.
    fn list(&self) -> Vec<Entry<C>>;

    fn bytes(&self) -> usize;
}

/// The queue that suits the settings.
pub(crate) enum AnyQueue<C> {
    Line(Line<C>),
    Ladder(Ladder<C>),
    Heap(Heap<C>),
    Beam(Beam<C>),
}

impl<C: Cost> AnyQueue<C> {
    pub(crate) fn new(settings: &Settings) -> Self {
        let order = Order::new(settings);
        if let Some(width) = settings.beam_width {
            Self::Beam(Beam::new(order, width, settings.beam_cut))
        } else if let Some(line) = Line::new(&order) {
            Self::Line(line)
        } else {
            Ladder::new(&order).map_or_else(|| Self::Heap(Heap::new(order)), Self::Ladder)
        }
    }
}

macro_rules! on_each_queue {
    ($any:expr, $queue:ident => $call:expr) => {
        match $any {
            AnyQueue::Line($queue) => $call,
            AnyQueue::Ladder($queue) => $call,
            AnyQueue::Heap($queue) => $call,
            AnyQueue::Beam($queue) => $call,
        }
    };
}

impl<C: Cost> Queue<C> for AnyQueue<C> {
    fn push(&mut self, entry: Entry<C>, label: impl FnOnce() -> String) {
        on_each_queue!(self, queue => queue.push(entry, label));
    }

    fn pop(&mut self) -> Option<Entry<C>> {
        on_each_queue!(self, queue => queue.pop())
    }

    fn end_siblings(&mut self, count: usize) {
        on_each_queue!(self, queue => queue.end_siblings(count));
    }

    fn cut(&mut self, depth: u32) -> Option<Entry<C>> {
        on_each_queue!(self, queue => queue.cut(depth))
    }

    fn list(&self) -> Vec<Entry<C>> {
        on_each_queue!(self, queue => queue.list())
    }

    fn bytes(&self) -> usize {
        on_each_queue!(self, queue => queue.bytes())
    }
}

#[cfg(test)]
mod tests;
