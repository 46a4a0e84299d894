//! The choice of a queue for some settings.

use super::beam::Beam;
use super::buckets::BucketQueue;
use super::deque::Deque;
use super::heap::Heap;
use super::open::{Entry, Queue};
use super::order::Order;
use crate::cost::Cost;
use crate::settings::{Alphabetical, Settings};

/// The queue that suits the settings.
pub(crate) enum AnyQueue<C: Cost> {
    Deque(Deque<C>),
    Buckets(BucketQueue<C>),
    Heap(Heap<C>),
    Beam(Beam<C>),
}

impl<C: Cost> AnyQueue<C> {
    pub(crate) fn new(settings: &Settings) -> Self {
        let order = Order::new(settings);
        if let Some(width) = settings.beam_width {
            Self::Beam(Beam::new(order, width, settings.beam_cut))
        } else if let Some(deque) = Deque::new(&order) {
            Self::Deque(deque)
        } else {
            BucketQueue::new(&order).map_or_else(|| Self::Heap(Heap::new(order)), Self::Buckets)
        }
    }
}

macro_rules! on_each_queue {
    ($any:expr, $queue:ident => $call:expr) => {
        match $any {
            AnyQueue::Deque($queue) => $call,
            AnyQueue::Buckets($queue) => $call,
            AnyQueue::Heap($queue) => $call,
            AnyQueue::Beam($queue) => $call,
        }
    };
}

impl<C: Cost> Queue<C> for AnyQueue<C> {
    fn push(&mut self, entry: Entry<C>, label: impl FnOnce() -> String) {
        on_each_queue!(self, queue => queue.push(entry, label));
    }

    #[inline(always)]
    fn push_with_path(
        &mut self,
        entry: Entry<C>,
        label: impl FnOnce() -> String,
        path: Option<Alphabetical>,
    ) {
        on_each_queue!(self, queue => queue.push_with_path(entry, label, path));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<C>> {
        on_each_queue!(self, queue => queue.pop())
    }

    #[inline(always)]
    fn end_siblings(&mut self, count: usize) {
        on_each_queue!(self, queue => queue.end_siblings(count));
    }

    #[inline(always)]
    fn cut(&mut self, depth: u32) -> Option<Entry<C>> {
        on_each_queue!(self, queue => queue.cut(depth))
    }

    fn first(&self, most: usize, is_live: &dyn Fn(&Entry<C>) -> bool) -> Vec<Entry<C>> {
        on_each_queue!(self, queue => queue.first(most, is_live))
    }

    fn bytes(&self) -> usize {
        on_each_queue!(self, queue => queue.bytes())
    }
}
