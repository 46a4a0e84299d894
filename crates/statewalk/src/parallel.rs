//! Work shared among threads, with its results in a fixed order.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// What the main thread usually has, so that a spec loads alike in every command.
const STACK_BYTES: usize = 8 << 20;

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Gives `each` the result for every item, in order, as soon as those before it are done.
///
/// These are plain threads, not a pool's. The work may use a pool, and may wait for a table that
/// another thread is building, which inside the pool could be a wait for itself.
pub(crate) fn in_order<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
    mut each: impl FnMut(R),
) {
    let (next, work) = (&AtomicUsize::new(0), &work);
    let take = move || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        Some((index, work(items.get(index)?)))
    };
    let threads = Some(threads.min(items.len())).filter(|&threads| threads > 1).unwrap_or(0);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; threads] {
            let worker = move || std::iter::from_fn(take).try_for_each(|done| sender.send(done));
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
        }
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        // With no worker, this thread does the work.
        for (index, result) in results.into_iter().chain(std::iter::from_fn(take)) {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&due) {
                each(result);
                due += 1;
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::in_order;

    #[test]
    fn results_keep_their_order_when_the_first_is_done_after_the_second() {
        let (third_begun, mut results) = (Barrier::new(2), Vec::new());
        let work = |&item: &u8| {
            if item != 1 {
                third_begun.wait();
            }
            item
        };
        in_order(&[0, 1, 2], 2, work, |result| results.push(result));
        assert_eq!(results, [0, 1, 2]);
    }
}
