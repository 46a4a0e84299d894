//! Ctrl-C. The first asks runs to stop and report; a later one ends the process.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::exit::Exit;

/// Signals this soon after the first are duplicates: `timeout` signals a process and then its group.
const DUPLICATE_WINDOW: Duration = Duration::from_millis(500);

static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// The flag that Ctrl-C sets. Until it is first asked for, Ctrl-C ends the process at once, which is
/// what someone wants whose command waits for standard input.
pub(crate) fn flag() -> Arc<AtomicBool> {
    Arc::clone(FLAG.get_or_init(|| {
        let flag = Arc::new(AtomicBool::new(false));
        let (raised, mut first) = (Arc::clone(&flag), None);
        // This fails if the signal is ignored or has a handler already, and then that stays so.
        let _ = ctrlc::try_set_handler(move || {
            raised.store(true, Ordering::Relaxed);
            if first.get_or_insert_with(Instant::now).elapsed() > DUPLICATE_WINDOW {
                end_process();
            }
        });
        flag
    }))
}

/// Ends the process by the signal itself. A shell stops a loop for that, but not for an exit code.
pub(crate) fn end_process() -> ! {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    std::process::exit(Exit::Interrupted as i32)
}

pub(crate) fn happened() -> bool {
    FLAG.get().is_some_and(|flag| flag.load(Ordering::Relaxed))
}
