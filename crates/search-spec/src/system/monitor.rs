//! Progress reports and cancellation.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use search_core::Limits;

use super::activity::Activity;
use super::budget::{memory_left, time_left};
use super::loading::LoadingClock;
use super::memory::SharedMemory;

type Listener = dyn Fn(&str) + Send + Sync;
type FileListener = dyn Fn(&Path) + Send + Sync;

/// Lets a caller interrupt loading and searching, and follow their progress. The default does neither.
///
/// ```
/// use std::sync::{Arc, atomic::AtomicBool};
///
/// let ctrl_c = Arc::new(AtomicBool::new(false));
/// let monitor = search_spec::Monitor::default().cancel(ctrl_c).on_progress(|news| eprint!("\r{news}"));
/// assert!(!monitor.is_cancelled());
/// ```
#[derive(Clone, Default)]
pub struct Monitor {
    cancel: Option<Arc<AtomicBool>>,
    listener: Option<Arc<Listener>>,
    /// Only the monitor that a domain is given has one.
    pub(crate) loading: Option<Arc<LoadingClock>>,
    /// The time that loading took, if `max_seconds` covers the whole command.
    pub(crate) time_spent: Option<Duration>,
    /// The bytes that the problem holds, if `max_memory` covers the whole command.
    pub(crate) memory_held: u64,
    /// Clones share it.
    pub(crate) memory: Arc<SharedMemory>,
    file_listener: Option<Arc<FileListener>>,
    pub(crate) activity: Arc<Activity>,
}

impl Monitor {
    /// Once the flag is set, runs end as `stopped`, with the limit `interrupt`.
    #[must_use]
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// The listener is given a short line such as `1200000 visited`, each replacing the last, from any thread.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Whether long work should stop: the flag has been set, or loading has used up `max_seconds`.
    ///
    /// It may read the clock, so call it about once in a thousand small steps.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.loading.as_ref().is_some_and(|clock| clock.is_late())
    }

    /// Tells the listener, if there is one, how far some long work has come.
    pub fn progress(&self, news: &str) {
        if let Some(listener) = &self.listener {
            listener(news);
        }
    }

    /// Reports that a domain reads this file.
    pub(crate) fn reads(&self, file: &Path) {
        if let Some(listener) = &self.file_listener {
            listener(file);
        }
    }

    /// The same monitor, without its listener.
    pub(crate) fn silent(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    /// The limits, with this flag and this listener, and without the time and the memory that are spent.
    pub(crate) fn watching(&self, mut limits: Limits) -> Limits {
        limits.cancel = self.cancel.clone().or(limits.cancel);
        limits.max_time = time_left(&limits, self.time_spent.unwrap_or_default());
        limits.max_memory = memory_left(&limits, self.memory_held);
        if let Some(listener) = self.listener.clone() {
            limits.progress = Some(Arc::new(move |visits| listener(&format!("{visits} visited"))));
        }
        limits
    }
}

/// The monitor with a listener that is given each file that a domain reads.
pub fn on_read(monitor: Monitor, listener: impl Fn(&Path) + Send + Sync + 'static) -> Monitor {
    Monitor { file_listener: Some(Arc::new(listener)), ..monitor }
}

/// How long no search has been running under this monitor. `None` before the first one.
pub fn idle_time(monitor: &Monitor) -> Option<Duration> {
    monitor.activity.idle_time()
}

impl fmt::Debug for Monitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("cancel", &self.cancel).finish_non_exhaustive()
    }
}
