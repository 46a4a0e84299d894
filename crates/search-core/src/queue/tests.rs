//! The fast queues against the heap.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::heap::Heap;
use super::order::SortBy;
use super::*;
use crate::cost::Cost;
use crate::settings::Tie;

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// For each pop, the step cost and h of each entry that is pushed before it.
type Script = Vec<Vec<(u64, u64)>>;

fn scripts() -> impl Strategy<Value = Script> {
    select(vec![1_u64, 3, 70, 5000, 1 << 40]).prop_flat_map(|most| {
        let h = prop_oneof![20 => 0..=most, 1 => Just(u64::MAX)];
        prop::collection::vec(prop::collection::vec((0..=most, h), 0..6), 0..150)
    })
}

/// Plays the script as a search would, and then empties the queue.
fn pops<C: Cost>(
    mut queue: impl Queue<C>,
    script: &Script,
    cost: impl Fn(u64) -> C,
) -> Vec<Entry<C>> {
    let (mut popped, mut parent, mut ids) = (Vec::new(), Entry::root(C::ZERO), 0..);
    for siblings in script {
        for (&(step, h), id) in siblings.iter().zip(&mut ids) {
            queue.push(
                Entry { id, depth: parent.depth + 1, g: parent.g.plus(cost(step)), h: cost(h) },
                String::new,
            );
        }
        queue.end_siblings(siblings.len());
        parent = queue.pop().unwrap_or(parent);
        popped.push(parent);
    }
    let listed = queue.first(usize::MAX, &|_| true);
    let is_live = |entry: &Entry<C>| !entry.id.is_multiple_of(3);
    for most in [0, 1, 7, 50] {
        let first: Vec<_> = listed.iter().copied().filter(is_live).take(most).collect();
        assert_eq!(queue.first(most, &is_live), first);
    }
    assert_eq!(listed, std::iter::from_fn(|| queue.pop()).collect::<Vec<_>>());
    [popped, listed].concat()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    #[expect(clippy::cast_precision_loss, reason = "any floats will do")]
    fn the_bucket_queue_pops_as_the_heap_does(
        script in scripts(),
        priority in select(vec![SortBy::G, SortBy::H, SortBy::GPlusH]),
        first_ties in select(vec![vec![], vec![Tie::G], vec![Tie::H]]),
        last_tie in select(vec![Tie::Fifo, Tie::Lifo]),
    ) {
        let order = Order { priority, first_ties, last_tie };
        let (integer, float) = (|n: u64| n, |n: u64| n as f64 / 10.0);
        let heap = || Heap::new(order.clone());
        prop_assert_eq!(pops(BucketQueue::new(&order).unwrap(), &script, integer), pops(heap(), &script, integer));
        prop_assert_eq!(pops(BucketQueue::new(&order).unwrap(), &script, float), pops(Heap::new(order.clone()), &script, float));
    }

    #[test]
    fn the_deque_pops_as_the_heap_does(
        script in scripts(),
        (priority, last_tie) in select(vec![
            (SortBy::Shallowest, Tie::Fifo), (SortBy::Deepest, Tie::Fifo), (SortBy::Deepest, Tie::Lifo),
        ]),
    ) {
        let order = Order { priority, first_ties: Vec::new(), last_tie };
        prop_assert_eq!(pops(Deque::new(&order).unwrap(), &script, |n| n), pops(Heap::new(order), &script, |n| n));
    }
}

proptest! {
    #![proptest_config(seeded())]

    /// The widths put a bucket on either side of each limit of the sorter.
    #[test]
    fn the_bucket_queue_sorts_a_bucket_of_any_size_and_leaves_out_only_stale_entries(
        entries in select(vec![3_usize, 20, 60, 256, 700]).prop_flat_map(|most| {
            prop::collection::vec((any::<u64>(), any::<u64>(), prop::bool::weighted(0.2)), most..most + 3)
        }),
        g_bits in select(vec![1, 7, 13, 25, 49, 55, 62]),
        h_bits in select(vec![1, 7, 31, 32, 49, 50, 62]),
        priority in select(vec![SortBy::G, SortBy::GPlusH]),
        last_tie in select(vec![Tie::Fifo, Tie::Lifo]),
    ) {
        let order = Order { priority, first_ties: vec![Tie::H], last_tie };
        let (mut buckets, mut heap) = (BucketQueue::new(&order).unwrap(), Heap::new(order));
        for (&(g, h, _), id) in entries.iter().zip(0..) {
            let entry = Entry { id, depth: 1, g: g >> (64 - g_bits), h: h >> (64 - h_bits) };
            buckets.push(entry, String::new);
            heap.push(entry, String::new);
        }
        let is_stale = |entry: &Entry<u64>| entries[entry.id as usize].2;
        let fresh = |pop: &mut dyn FnMut() -> Option<Entry<u64>>| {
            std::iter::from_fn(pop).filter(|entry| !is_stale(entry)).collect::<Vec<_>>()
        };
        prop_assert_eq!(fresh(&mut || buckets.pop_with(is_stale, |_| {})), fresh(&mut || heap.pop()));
    }
}

#[test]
fn the_bucket_queue_names_each_entry_of_a_large_bucket_once_before_it_pops() {
    let order = Order { priority: SortBy::G, first_ties: Vec::new(), last_tie: Tie::Fifo };
    let mut buckets = BucketQueue::new(&order).unwrap();
    for id in 0..5000 {
        buckets.push(Entry { id, depth: 1, g: 7_u64, h: 0 }, String::new);
    }
    let named = std::cell::RefCell::new(Vec::new());
    while let Some(entry) = buckets.pop_with(
        |_| false,
        |soon| named.borrow_mut().extend(soon.iter().rev().map(|entry| entry.id)),
    ) {
        assert!(named.borrow().contains(&entry.id));
    }
    assert_eq!(named.into_inner(), (0..5000).collect::<Vec<_>>());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..seeded() })]

    /// Most h are zero, so that some buckets are packed into blocks wholly, and others in part.
    #[test]
    fn the_bucket_queue_pops_as_the_heap_does_when_its_buckets_are_large(
        script in select(vec![1_u64, 70, 5000, 1 << 40]).prop_flat_map(|most| {
            let entry = (0..=most, prop_oneof![1000 => Just(0), 1 => 0..=most]);
            prop::collection::vec(prop::collection::vec(entry, 0..900), 1..5)
        }),
        priority in select(vec![SortBy::G, SortBy::GPlusH]),
        first_ties in select(vec![vec![], vec![Tie::H]]),
        last_tie in select(vec![Tie::Fifo, Tie::Lifo]),
    ) {
        let order = Order { priority, first_ties, last_tie };
        // The sum puts all the entries into one bucket at first.
        let cost = |n: u64| if n == 0 { 0 } else { n + (1 << 42) };
        prop_assert_eq!(pops(BucketQueue::new(&order).unwrap(), &script, cost), pops(Heap::new(order), &script, cost));
    }
}
