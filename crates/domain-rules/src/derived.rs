//! `derive_heuristic = true`: the heuristic of `abstraction`, built when a search first asks for it.

use std::sync::OnceLock;

use search_core::{Deadline, Decimal, Fault};

use crate::abstraction::Heuristic;
use crate::ground::Encoding;
use crate::mistake::Place;
use crate::rules::Rules;

/// It does not depend on `max_memory`, so that a trace is the same under any limit.
const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(crate) struct Derived(OnceLock<Heuristic>);

impl std::fmt::Debug for Derived {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Derived").field(&self.0.get().map(Heuristic::description)).finish()
    }
}

impl Derived {
    /// The estimate for the state of the task that `write` gives. `key` is the place of `derive_heuristic`.
    pub(crate) fn estimate(
        &self,
        rules: &Rules,
        key: Place,
        deadline: &Deadline,
        write: &dyn Fn(&Encoding, &mut [u8]) -> bool,
    ) -> Result<Decimal, Fault> {
        let refuse = |why| {
            let message = format!("no heuristic can be derived, because {why}");
            let help = "write a `heuristic` instead, or give every cell a small range in `when` or `legal`";
            let error = || Fault::new(rules.puzzle.sources.error(&key.advise(message, help)));
            deadline.check().err().unwrap_or_else(error)
        };
        let ground = rules.ground(deadline).map_err(refuse)?;
        let heuristic = if let Some(known) = self.0.get() {
            known
        } else {
            let found = Heuristic::derive(&ground.task, deadline, MOST_BYTES).map_err(refuse)?;
            self.0.get_or_init(|| found)
        };
        deadline.check_memory(heuristic.bytes())?;
        let mut state = ground.task.start.clone();
        let is_known = write(&ground.encoding, &mut state);
        Ok(if is_known { heuristic.estimate(&state) } else { Decimal::ZERO })
    }
}
