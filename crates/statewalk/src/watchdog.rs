//! Ends a command that draws or formats past `max_seconds`, or goes on after Ctrl-C.
//!
//! Loading and searching check their limits themselves. Drawing and formatting cannot, because much
//! of that work is one call to a library, such as the one that makes a PNG.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use search_spec::internal::{idle_time, time_beside_search};
use search_spec::{Error, SearchSpec};

use crate::console::Console;
use crate::exit::Exit;
use crate::interrupt;

const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// The time for printing what an interrupted search has found.
const TIME_AFTER_INTERRUPT: Duration = Duration::from_secs(1);

/// It watches until it is dropped.
pub(crate) struct Watchdog {
    _alive: Sender<()>,
}

impl Watchdog {
    pub(crate) fn start(searches: &[SearchSpec], console: &Console) -> Self {
        let time =
            |search: &SearchSpec| time_beside_search(search.limits()).unwrap_or(Duration::MAX);
        let allowed = searches.iter().map(time).fold(Duration::ZERO, Duration::saturating_add);
        let (console, monitor) = (console.clone(), console.monitor());
        let (alive, dropped) = mpsc::channel();
        let watch = move || {
            let (mut last_write, mut interrupted) = (Instant::now(), None);
            while dropped.recv_timeout(TIME_BETWEEN_CHECKS) == Err(RecvTimeoutError::Timeout) {
                let idle = idle_time(&monitor).unwrap_or(Duration::MAX);
                // A slow reader, such as a pager, may take as long as it likes.
                let is_writing = console.is_writing();
                if is_writing {
                    last_write = Instant::now();
                }
                if interrupt::happened() {
                    let since = interrupted.get_or_insert_with(Instant::now).elapsed();
                    if idle.min(since) > TIME_AFTER_INTERRUPT {
                        if !is_writing {
                            console.note("interrupted: the result was not finished");
                        }
                        interrupt::end_process();
                    }
                } else if idle.min(last_write.elapsed()) > allowed {
                    let error = Error::new(
                        "max_seconds was reached while drawing or formatting the result",
                    );
                    console.error(&error.help("raise max_seconds, or ask for a smaller result"));
                    std::process::exit(Exit::GaveUp as i32);
                }
            }
        };
        // If no thread can be started, the command still does its work.
        let _ = thread::Builder::new().spawn(watch);
        Self { _alive: alive }
    }
}
