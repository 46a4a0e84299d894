//! The report of `explore --distances`.

use search_core::{Cost, Limit, Limits, Number, Problem};

use crate::report::route::{STATES_WHEN_LATE, to_list_more};
use crate::system::budget::Budget;
use crate::system::label_clock::LabelClock;
use crate::system::memory::Reserve;

/// The cost from the start to each state. It serialises to the JSON of `explore --distances`.
#[derive(Clone, Debug)]
pub struct Distances {
    /// The limit that ended it early. The rows are then the nearest states, and their costs are exact.
    pub stopped: Option<Limit>,
    /// Each state once, cheapest first.
    pub rows: Vec<Distance>,
    /// From the problem and the search.
    pub warnings: Vec<String>,
}

/// One row of [`Distances`].
#[derive(Clone, Debug)]
pub struct Distance {
    /// The label of a state.
    pub state: String,
    /// The cost of a cheapest path to it from a start.
    pub cost: Number,
}

/// The distances of the `most` nearest states.
pub(crate) fn distances<P: Problem>(
    problem: &P,
    limits: &Limits,
    most: usize,
) -> Result<Distances, search_core::Error> {
    // The labels and the search's own tables share max_memory.
    let mut limits = limits.clone();
    let mut held = limits.account.get_or_insert_default().reservation();
    let (clock, room) = (LabelClock::start(&limits), Budget::of(&limits).for_path());
    let (mut rows, mut stopped) = (Vec::new(), None);
    for reached in search_core::reach_with_limits(problem, &limits).take(most) {
        stopped = clock.check().err().or((held.bytes() > room).then_some(Limit::Memory));
        match reached {
            Ok(_) if stopped.is_some() => {}
            Ok((state, cost)) => {
                let state = held.label(problem.label(&state));
                held.push(&mut rows, Distance { state, cost: cost.to_number() });
                continue;
            }
            Err(search_core::Error::Stopped(limit)) => stopped = Some(limit),
            Err(error) => return Err(error),
        }
        break;
    }
    if matches!(stopped, Some(Limit::Seconds | Limit::Interrupt)) {
        rows.truncate(STATES_WHEN_LATE);
    }
    let warning =
        |limit| format!("only the nearest {} states are listed{}", rows.len(), to_list_more(limit));
    Ok(Distances { stopped, warnings: stopped.map(warning).into_iter().collect(), rows })
}
