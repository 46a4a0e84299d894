//! Ends a command that works past `max_seconds` or `max_memory`, or goes on after Ctrl-C.
//!
//! A search checks its limits itself, and so does most loading. Parsing, drawing and formatting
//! cannot, because much of that work is one call to a library, such as the one that makes a PNG.

use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use search_spec::internal::{Budget, idle_time, time_beside_search};
use search_spec::{Error, Monitor, SearchSpec};

use crate::console::Console;
use crate::exit::Exit;
use crate::interrupt;

const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(20);

/// The time for printing what a stopped or interrupted search has found.
const TIME_TO_FINISH: Duration = Duration::from_secs(1);

/// For the program's own code and fonts, which come into memory as they are used.
const PROGRAM_BYTES: usize = 32 << 20;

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
    /// The memory of the process that is not this stage's to answer for, and the stage's own limit.
    memory: [usize; 2],
    /// Tells when a search is running, if there are any in this stage.
    searches: Option<Monitor>,
}

impl Stage {
    /// The parts that estimate their memory may be a quarter over the limit. The allocator may also keep
    /// what the process held `after_search`. So this allows half of the limit beyond either.
    fn most_bytes(&self, after_search: usize) -> usize {
        let [before, limit] = self.memory;
        before.saturating_add(limit).max(after_search).saturating_add(limit / 2 + PROGRAM_BYTES)
    }

    fn give_up(&self, key: &str, console: &Console) -> ! {
        let error = Error::new(format!("{key} was reached while {}", self.doing));
        console.error(&error.help(format!("raise {key}, or {}", self.advice)));
        std::process::exit(Exit::GaveUp as i32);
    }
}

/// What the process held before it read its first spec.
static BYTES_AT_START: LazyLock<usize> = LazyLock::new(resident_bytes);

/// Zero on a system that does not tell.
fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

fn bytes_in_use() -> usize {
    resident_bytes().saturating_sub(*BYTES_AT_START)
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
            memory: [0, console.limits().memory().unwrap_or(usize::MAX)],
            searches: None,
        };
        Self::start(stage, console)
    }

    /// Watches the drawing or formatting of these searches, which took `spent` to load. If they are not
    /// known, only the flags limit it.
    pub(crate) fn output(searches: &[SearchSpec], spent: Duration, console: &Console) -> Self {
        let flags = console.limits();
        let times = searches.iter().map(|search| time_beside_search(search.limits()));
        let allowed = times.reduce(|one, other| one?.checked_add(other?));
        let allowed = allowed.unwrap_or(flags.time()).unwrap_or(Duration::MAX);
        // A flag covers all stages together. The key of a spec is for each stage alone.
        let (time, idle_time) = match flags.time() {
            Some(_) => (allowed.saturating_sub(spent), TIME_TO_FINISH),
            None => (Duration::ZERO, allowed),
        };
        let rooms = searches.iter().map(|search| Budget::of(search.limits()).beside_search());
        let memory = match flags.memory() {
            Some(room) => [0, room],
            None => [bytes_in_use(), rooms.max().unwrap_or(usize::MAX)],
        };
        let stage = Stage {
            doing: "drawing or formatting the result",
            advice: "ask for a smaller result",
            time,
            idle_time,
            memory,
            searches: Some(console.monitor()),
        };
        Self::start(stage, console)
    }

    /// Watches the formatting of a result that took many searches, with limits of their own, to make.
    pub(crate) fn formatting(searches: &[SearchSpec], console: &Console) -> Self {
        Self::output(searches, Duration::ZERO, console)
    }

    fn start(stage: Stage, console: &Console) -> Self {
        let console = console.clone();
        LazyLock::force(&BYTES_AT_START);
        let (alive, dropped) = mpsc::channel();
        let watch = move || {
            let (mut last_write, mut last_check) = (Instant::now(), Instant::now());
            let (mut worked, mut interrupted) = (Duration::ZERO, None);
            let mut after_search = 0;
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
                let bytes = bytes_in_use();
                if idle.is_zero() {
                    after_search = after_search.max(bytes);
                }
                if interrupt::happened() {
                    let since = interrupted.get_or_insert_with(Instant::now).elapsed();
                    if idle.min(since) > TIME_TO_FINISH {
                        if !is_writing {
                            console.note("interrupted: the result was not finished");
                        }
                        interrupt::end_process();
                    }
                } else if worked > stage.time && idle.min(last_write.elapsed()) > stage.idle_time {
                    stage.give_up("max_seconds", &console);
                } else if !is_writing && bytes > stage.most_bytes(after_search) {
                    stage.give_up("max_memory", &console);
                }
            }
        };
        // If no thread can be started, the command still does its work.
        let _ = thread::Builder::new().spawn(watch);
        Self { _alive: alive }
    }
}
