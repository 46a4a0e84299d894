//! The report of `audit`.

use search_core::{Cost, Limit, Limits, Number, Problem};

use crate::report::route::to_list_more;
use crate::system::budget::Budget;
use crate::system::label_clock::LabelClock;
use crate::system::memory::{Reservation, Reserve};

/// The most states whose ranges are listed.
const MOST_RANGES: usize = 200_000;

/// Whether a heuristic is admissible and consistent. It serialises to the JSON of `audit`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The limit that ended it early. The faults that it names are real, but there may be more.
    pub stopped: Option<Limit>,
    /// Whether h is never above the true cost. `None` if it was stopped before it knew.
    pub admissible: Option<bool>,
    /// Whether h never falls by more than a move costs. `None` if it was stopped before it knew.
    pub consistent: Option<bool>,
    /// The number of states reached.
    pub states: u64,
    /// The worst first.
    pub overestimates: Vec<Overestimate>,
    /// The worst first.
    pub inconsistencies: Vec<Inconsistency>,
    /// For each state, the nearest to the start first. There are none if it was stopped, and no more
    /// than 200,000 or than the limits allow.
    pub ranges: Vec<HeuristicRanges>,
    /// From the problem and the audit.
    pub warnings: Vec<String>,
}

/// A state whose heuristic is too high.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate {
    /// Its label.
    pub state: String,
    /// Its heuristic.
    pub h: Number,
    /// The cost of its cheapest path to a goal.
    pub true_cost: Number,
}

/// A move along which the heuristic falls by more than the move costs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The label of the state where it begins.
    pub from: String,
    /// The label of the state where it ends.
    pub to: String,
    /// What it costs.
    pub cost: Number,
    /// The heuristic of `from`.
    pub h_from: Number,
    /// The heuristic of `to`.
    pub h_to: Number,
}

/// The values that the heuristic of one state may have, while those of all other states stay.
///
/// Each range is the lowest and the highest value. It is empty if the lowest is the greater.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeuristicRanges {
    /// Its label.
    pub state: String,
    /// Its heuristic.
    pub h: Number,
    /// The values that are no overestimate.
    pub admissible: [Number; 2],
    /// The values with which no move to or from the state is an inconsistency.
    pub consistent: [Number; 2],
}

pub(crate) fn audit<P: Problem>(problem: &P, limits: &Limits) -> Result<Audit, search_core::Error> {
    let clock = LabelClock::start(limits);
    let found = search_core::audit(problem, limits)?;
    let (room, mut warnings) = (Budget::of(limits).for_list(), Vec::new());
    if !found.has_heuristic() && found.stopped().is_none() {
        warnings.push("h is 0 in every state, so there is no heuristic to check".to_owned());
    }
    let mut lister = Lister { room, clock: clock.for_labels(), warnings, late: None };
    let overestimates = lister.list(found.overestimates(), |it, held| {
        let state = held.label(problem.label(it.state));
        Overestimate { state, h: it.h.to_number(), true_cost: it.true_cost.to_number() }
    });
    let inconsistencies = lister.list(found.inconsistencies(), |it, held| {
        let [from, to] = [it.from, it.to].map(|state| held.label(problem.label(state)));
        let [cost, h_from, h_to] = [it.cost, it.h_from, it.h_to].map(Cost::to_number);
        Inconsistency { from, to, cost, h_from, h_to }
    });
    // A short list of ranges does not make the verdicts less certain, so it is not a stop.
    let (mut ranges, mut held) = (Vec::new(), Reservation::default());
    for it in found.ranges().take(MOST_RANGES) {
        if held.bytes() > room || lister.clock.check().is_err() {
            break;
        }
        let [admissible, consistent] =
            [it.admissible, it.consistent].map(|it| it.map(Cost::to_number));
        let (state, h) = (held.label(problem.label(it.state)), it.h.to_number());
        held.push(&mut ranges, HeuristicRanges { state, h, admissible, consistent });
    }
    Ok(Audit {
        stopped: found.stopped().or(lister.late),
        admissible: found.is_admissible(),
        consistent: found.is_consistent(),
        states: found.states(),
        overestimates,
        inconsistencies,
        ranges,
        warnings: lister.warnings,
    })
}

/// Puts faults in labels.
struct Lister {
    /// The bytes for one list.
    room: usize,
    clock: LabelClock,
    warnings: Vec<String>,
    /// Why the clock ended a list, if it did.
    late: Option<Limit>,
}

impl Lister {
    /// As many of the faults as there is room and time for.
    fn list<F, T>(
        &mut self,
        faults: impl ExactSizeIterator<Item = F>,
        label: impl Fn(F, &mut Reservation) -> T,
    ) -> Vec<T> {
        let (all, mut held, mut list) = (faults.len(), Reservation::default(), Vec::new());
        for fault in faults {
            let late = self.clock.check().err().filter(|_| !list.is_empty());
            self.late = self.late.or(late);
            if let Some(limit) = late.or((held.bytes() > self.room).then_some(Limit::Memory)) {
                let (listed, advice) = (list.len(), to_list_more(limit));
                self.warnings.push(format!(
                    "only the worst {listed} of {all} faults of a kind are listed{advice}"
                ));
                break;
            }
            let fault = label(fault, &mut held);
            held.push(&mut list, fault);
        }
        list
    }
}
