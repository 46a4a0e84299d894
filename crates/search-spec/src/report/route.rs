//! One solution, written in labels.

use search_core::{Cost, Limit, Number, Problem, SolutionOf};

use crate::system::label_clock::LabelClock;
use crate::system::memory::{Reservation, Reserve, allocated_bytes};

/// When time has run out, a list has about this many states, which are quick to print.
pub(crate) const STATES_WHEN_LATE: usize = 100_000;

/// One solution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The labels from the start to a goal.
    pub path: Vec<String>,
    /// The actions between them.
    pub actions: Vec<String>,
    /// The sum of the steps' costs.
    pub cost: Number,
    /// The number of actions.
    pub length: usize,
}

/// The solution in labels. It gives up as soon as they take more than `room` bytes, or too long.
pub(crate) fn route<P: Problem>(
    problem: &P,
    solution: &SolutionOf<P>,
    room: usize,
    clock: &LabelClock,
    held: &mut Reservation,
) -> Result<Route, Limit> {
    if solution.length().saturating_mul(2 * (size_of::<String>() + allocated_bytes(1))) > room {
        return Err(Limit::Memory);
    }
    let most = held.bytes().saturating_add(room);
    let (mut path, mut actions) = (Vec::new(), Vec::new());
    for (index, state) in solution.states().iter().enumerate() {
        clock.check()?;
        held.push_label(&mut path, usize::MAX, || problem.label(state));
        if let Some(action) = solution.actions().get(index) {
            held.push_label(&mut actions, usize::MAX, || problem.action_label(state, action));
        }
        if held.bytes() > most {
            return Err(Limit::Memory);
        }
    }
    path.shrink_to_fit();
    actions.shrink_to_fit();
    Ok(Route { path, actions, cost: solution.cost().to_number(), length: solution.length() })
}

/// The solutions in labels, as many as `room` and the clock allow, and the limit that ended the list.
///
/// `room` gives the bytes for one more solution, from those that are held and the number listed.
/// `stopped` is the limit that ended the run.
pub(crate) fn routes<P: Problem>(
    problem: &P,
    solutions: &[SolutionOf<P>],
    room: impl Fn(usize, usize) -> usize,
    stopped: Option<Limit>,
    clock: &LabelClock,
    held: &mut Reservation,
) -> (Vec<Route>, Option<Limit>) {
    let mut states = 0;
    let quick = solutions.iter().take_while(|solution| {
        let fits = states < STATES_WHEN_LATE;
        states += solution.states().len();
        fits
    });
    let quick = quick.count();
    let late = stopped.filter(|limit| matches!(limit, Limit::Seconds | Limit::Interrupt));
    let mut routes = Vec::new();
    for solution in solutions {
        if late.is_some() && routes.len() == quick {
            return (routes, late);
        }
        match route(problem, solution, room(held.bytes(), routes.len()), clock, held) {
            Ok(route) => held.push(&mut routes, route),
            Err(Limit::Memory) => return (routes, Some(Limit::Memory)),
            Err(limit) => {
                routes.truncate(quick);
                return (routes, Some(limit));
            }
        }
    }
    (routes, None)
}

/// What to do about a list that this limit ended, as the end of a warning.
pub(crate) fn to_list_more(limit: Limit) -> &'static str {
    match limit {
        Limit::Memory => "; raise max_memory to list more",
        Limit::Seconds => "; raise max_seconds to list more",
        Limit::Visits => "; raise max_visits to list more",
        _ => "",
    }
}
