//! The one place that starts threads. Where none can be started, as in a browser, the calling thread
//! does the work.

use std::cell::Cell;
use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::{LazyLock, Mutex};
use std::thread;

/// The usual size of the main thread's stack, so that work behaves in the same way on any thread.
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    /// On a worker, its share of the cores.
    static SHARE: Cell<Option<usize>> = const { Cell::new(None) };
}

/// The number of threads that can run at once.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    *CORES
}

/// The number of threads that work on this thread should use: `wanted`, or else all cores. A worker
/// gets no more than its share of the cores, because other workers run beside it.
pub(crate) fn available_threads(wanted: Option<u32>) -> usize {
    let wanted = wanted.map_or_else(cores, |wanted| wanted as usize);
    SHARE.get().map_or(wanted, |share| share.min(wanted))
}

/// Whether [`with_workers`] started this thread, so that other work may be running beside it.
pub fn is_worker() -> bool {
    SHARE.get().is_some()
}

/// Starts up to `count` threads that call `work` with the numbers 0, 1, 2, …, and meanwhile calls `own`
/// with the number of threads that started. Returns when all are done, with their results in order.
pub fn with_workers<R: Send, T>(
    count: usize,
    work: impl Fn(usize) -> R + Sync,
    own: impl FnOnce(usize) -> T,
) -> (T, Vec<R>) {
    if count == 0 {
        return (own(0), Vec::new());
    }
    let (share, work) = ((cores() / count).max(1), &work);
    thread::scope(|scope| {
        let start = |number| {
            let worker = move || {
                SHARE.set(Some(share));
                work(number)
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).ok()
        };
        let workers: Vec<_> = (0..count).map_while(start).collect();
        let own = own(workers.len());
        let results = workers.into_iter().map(thread::ScopedJoinHandle::join);
        (own, results.map(|result| result.unwrap_or_else(|panic| resume_unwind(panic))).collect())
    })
}

/// Calls `work` with each number below `count`: 0 on this thread, and the others on a thread each.
/// This thread also takes the numbers for which no thread can be started.
pub(crate) fn on_threads<R: Send>(count: usize, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
    let Some(others) = count.checked_sub(1) else { return Vec::new() };
    let own = |started: usize| (work(0), (started + 1..count).map(&work).collect::<Vec<_>>());
    let ((first, last), middle) = with_workers(others, |number| work(number + 1), own);
    [first].into_iter().chain(middle).chain(last).collect()
}

/// Gives each item to `work` on a thread of its own, the first on this one. The results are in order.
pub fn map_on_threads<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items: Vec<_> = items.into_iter().map(|item| Mutex::new(Some(item))).collect();
    let take = |number: usize| items[number].lock().ok()?.take();
    on_threads(items.len(), |number| take(number).map(&work)).into_iter().flatten().collect()
}
