//! Ends a command that works past `max_seconds`, or goes on after Ctrl-C.
//!
//! A search checks its limits itself, and so does most loading. Parsing, drawing and formatting
//! cannot, because much of that work is one call to a library, such as the one that makes a PNG.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use search_spec::internal::{idle_time, time_beside_search};
use search_spec::{Error, Monitor, SearchSpec};

use crate::console::Console;
use crate::exit::Exit;
use crate::interrupt;

const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// The time for printing what a stopped or interrupted search has found.
const TIME_TO_FINISH: Duration = Duration::from_secs(1);

/// It watches until it is dropped.
pub(crate) struct Watchdog {
    _alive: Sender<()>,
}

/// A part of the command, which is late when it has used up both of its times.
struct Stage {
    /// What it does, for a message.
    doing: &'static str,
    advice: &'static str,
    /// The time from its start.
    time: Duration,
    /// The time from the end of the last search or write.
    idle_time: Duration,
    /// Tells when a search is running, if there are any in this stage.
    searches: Option<Monitor>,
}

impl Watchdog {
    /// Watches the reading of a spec or the loading of its problem, of which `spent` is over.
    ///
    /// A domain that checks the limit stops first, and only for its own spec.
    pub(crate) fn loading(spent: Duration, console: &Console) -> Self {
        let time = console.limits().time().unwrap_or(Duration::MAX);
        let stage = Stage {
            doing: "loading the problem",
            advice: "make the problem smaller",
            time: time.saturating_sub(spent).saturating_add(TIME_TO_FINISH),
            idle_time: Duration::ZERO,
            searches: None,
        };
        Self::start(stage, console)
    }

    /// Watches the drawing or formatting of these searches, which took `spent` to load.
    pub(crate) fn output(searches: &[SearchSpec], spent: Duration, console: &Console) -> Self {
        let time =
            |search: &SearchSpec| time_beside_search(search.limits()).unwrap_or(Duration::MAX);
        let allowed = searches.iter().map(time).fold(Duration::ZERO, Duration::saturating_add);
        // The flag covers all stages together. The key of a spec is for each stage alone.
        let (time, idle_time) = match console.limits().time() {
            Some(_) => (allowed.saturating_sub(spent), TIME_TO_FINISH),
            None => (Duration::ZERO, allowed),
        };
        let stage = Stage {
            doing: "drawing or formatting the result",
            advice: "ask for a smaller result",
            time,
            idle_time,
            searches: Some(console.monitor()),
        };
        Self::start(stage, console)
    }

    fn start(stage: Stage, console: &Console) -> Self {
        let console = console.clone();
        let (alive, dropped) = mpsc::channel();
        let watch = move || {
            let (mut last_write, mut last_check) = (Instant::now(), Instant::now());
            let (mut worked, mut interrupted) = (Duration::ZERO, None);
            while dropped.recv_timeout(TIME_BETWEEN_CHECKS) == Err(RecvTimeoutError::Timeout) {
                let idle = stage.searches.as_ref().and_then(idle_time).unwrap_or(Duration::MAX);
                // A slow reader, such as a pager, may take as long as it likes.
                let is_writing = console.is_writing();
                if is_writing {
                    last_write = Instant::now();
                } else {
                    worked += last_check.elapsed();
                }
                last_check = Instant::now();
                if interrupt::happened() {
                    let since = interrupted.get_or_insert_with(Instant::now).elapsed();
                    if idle.min(since) > TIME_TO_FINISH {
                        if !is_writing {
                            console.note("interrupted: the result was not finished");
                        }
                        interrupt::end_process();
                    }
                } else if worked > stage.time && idle.min(last_write.elapsed()) > stage.idle_time {
                    let Stage { doing, advice, .. } = stage;
                    let error = Error::new(format!("max_seconds was reached while {doing}"));
                    console.error(&error.help(format!("raise max_seconds, or {advice}")));
                    std::process::exit(Exit::GaveUp as i32);
                }
            }
        };
        // If no thread can be started, the command still does its work.
        let _ = thread::Builder::new().spawn(watch);
        Self { _alive: alive }
    }
}
