//! OPEN. `Heap` defines the order. The other queues pop in the same order, faster, where they apply.

mod any;
mod beam;
mod buckets;
mod by_rank;
mod deque;
mod heap;
mod integer_order;
mod open;
mod order;
mod packed;
mod path_order;
mod sorter;
#[cfg(test)]
mod tests;

pub(crate) use any::AnyQueue;
pub(crate) use buckets::BucketQueue;
pub(crate) use by_rank::RankQueue;
pub(crate) use deque::Deque;
pub(crate) use open::{Entry, Queue};
pub(crate) use order::Order;
pub(crate) use path_order::PathOrder;
