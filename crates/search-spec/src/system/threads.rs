//! Sharing work among threads, with the results in a fixed order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};

pub use search_core::internal::cores;
pub(crate) use search_core::internal::is_worker;
use search_core::internal::with_workers;

/// The most results that wait for an earlier one. It is enough to keep the cores busy.
const MOST_WAITING: usize = 256;

/// Does `work` for every item on up to `threads` threads, and passes the results to `each` in order,
/// until `each` breaks.
///
/// A thread lives until all items are done, so it can reuse its buffers. If no thread can be
/// started, the calling thread does the work.
pub fn in_order<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
    mut each: impl FnMut(R) -> ControlFlow<()>,
) {
    let (jobs, queue) = mpsc::channel::<(&T, mpsc::SyncSender<R>)>();
    let queue = Mutex::new(queue);
    let next_job = || queue.lock().ok()?.recv().ok();
    let worker = |_| {
        while let Some((item, reply)) = next_job() {
            // Sending fails only if the result is no longer wanted.
            let _ = reply.send(work(item));
        }
    };
    let threads = Some(threads.min(items.len())).filter(|&threads| threads > 1).unwrap_or(0);
    with_workers(threads, worker, |started| {
        if started == 0 {
            let _ = items.iter().map(&work).try_for_each(each);
            return;
        }
        let mut submitted = items.iter().map(move |item| {
            let (reply, result) = mpsc::sync_channel(1);
            let _ = jobs.send((item, reply));
            result
        });
        let mut waiting: VecDeque<_> = submitted.by_ref().take(MOST_WAITING).collect();
        while let Some(Ok(result)) = waiting.pop_front().map(|result| result.recv())
            && each(result).is_continue()
        {
            waiting.extend(submitted.next());
        }
        // Close the queue, and discard the jobs that no thread has started.
        drop(submitted);
        while next_job().is_some() {}
    });
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_keep_their_order_when_the_first_is_done_after_the_second() {
        let (third_started, mut results) = (Barrier::new(2), Vec::new());
        let work = |&item: &u8| {
            if item != 1 {
                third_started.wait();
            }
            item
        };
        in_order(&[0, 1, 2], 2, work, |result| {
            results.push(result);
            ControlFlow::Continue(())
        });
        assert_eq!(results, [0, 1, 2]);
    }

    #[test]
    fn a_break_ends_the_work_early_with_or_without_threads() {
        for threads in [0, 3] {
            let (done, mut seen) = (Mutex::new(0), 0);
            let work = |(): &()| *done.lock().unwrap() += 1;
            in_order(&[(); 5000], threads, work, |()| {
                seen += 1;
                if seen == 1000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            assert_eq!(seen, 1000);
            assert!(*done.lock().unwrap() <= 1000 + MOST_WAITING);
        }
    }
}
