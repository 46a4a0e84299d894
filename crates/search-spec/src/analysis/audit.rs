//! The report of `audit`.

use search_core::{Cost, Limit, Limits, Number, Problem};
use serde::Serialize;

use crate::report::json::{entries, exact, object, status};
use crate::system::budget::Budget;
use crate::system::memory::{Reservation, Reserve};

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
    /// From the problem and the audit.
    pub warnings: Vec<String>,
}

/// A state whose heuristic is too high.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Overestimate {
    /// Its label.
    pub state: String,
    /// Its heuristic.
    #[serde(serialize_with = "exact")]
    pub h: Number,
    /// The cost of its cheapest path to a goal.
    #[serde(serialize_with = "exact")]
    pub true_cost: Number,
}

/// A move along which the heuristic falls by more than the move costs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The label of the state where it begins.
    pub from: String,
    /// The label of the state where it ends.
    pub to: String,
    /// What it costs.
    #[serde(serialize_with = "exact")]
    pub cost: Number,
    /// The heuristic of `from`.
    #[serde(serialize_with = "exact")]
    pub h_from: Number,
    /// The heuristic of `to`.
    #[serde(serialize_with = "exact")]
    pub h_to: Number,
}

pub(crate) fn audit<P: Problem>(problem: &P, limits: &Limits) -> Result<Audit, search_core::Error> {
    let found = search_core::audit(problem, limits)?;
    let (room, mut warnings) = (Budget::of(limits).for_list(), Vec::new());
    if !found.has_heuristic() && found.stopped().is_none() {
        warnings.push("h is 0 in every state, so there is no heuristic to check".to_owned());
    }
    let overestimates = labelled(found.overestimates(), room, &mut warnings, |it, held| {
        let state = held.label(problem.label(it.state));
        Overestimate { state, h: it.h.to_number(), true_cost: it.true_cost.to_number() }
    });
    let inconsistencies = labelled(found.inconsistencies(), room, &mut warnings, |it, held| {
        let [from, to] = [it.from, it.to].map(|state| held.label(problem.label(state)));
        let [cost, h_from, h_to] = [it.cost, it.h_from, it.h_to].map(Cost::to_number);
        Inconsistency { from, to, cost, h_from, h_to }
    });
    Ok(Audit {
        stopped: found.stopped(),
        admissible: found.is_admissible(),
        consistent: found.is_consistent(),
        states: found.states(),
        overestimates,
        inconsistencies,
        warnings,
    })
}

/// As many of the faults as there is room for.
fn labelled<F, T>(
    faults: impl ExactSizeIterator<Item = F>,
    room: usize,
    warnings: &mut Vec<String>,
    label: impl Fn(F, &mut Reservation) -> T,
) -> Vec<T> {
    let (all, mut held, mut list) = (faults.len(), Reservation::default(), Vec::new());
    for fault in faults {
        if held.bytes() > room {
            let listed = list.len();
            warnings.push(format!(
                "only the worst {listed} of {all} faults of a kind are listed; raise max_memory to list more"
            ));
            break;
        }
        let fault = label(fault, &mut held);
        held.push(&mut list, fault);
    }
    list
}

object!(Audit, |audit| {
    "status": status(audit.stopped),
    "limit"?: audit.stopped.map(Limit::name),
    "admissible": audit.admissible,
    "consistent": audit.consistent,
    "states": audit.states,
    "overestimates": audit.overestimates,
    "inconsistencies": audit.inconsistencies,
    "warnings": audit.warnings,
});
