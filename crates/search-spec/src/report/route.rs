//! One solution, written in labels.

use search_core::{Cost, Number, Problem, SolutionOf};

use crate::system::memory::{Reservation, Reserve, allocated_bytes};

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

/// The solution in labels. `None` as soon as they take more than `room` bytes.
pub(crate) fn route<P: Problem>(
    problem: &P,
    solution: &SolutionOf<P>,
    room: usize,
    held: &mut Reservation,
) -> Option<Route> {
    if solution.length().saturating_mul(2 * (size_of::<String>() + allocated_bytes(1))) > room {
        return None;
    }
    let most = held.bytes().saturating_add(room);
    let (mut path, mut actions) = (Vec::new(), Vec::new());
    for (index, state) in solution.states().iter().enumerate() {
        held.push_label(&mut path, usize::MAX, || problem.label(state));
        if let Some(action) = solution.actions().get(index) {
            held.push_label(&mut actions, usize::MAX, || problem.action_label(state, action));
        }
        if held.bytes() > most {
            return None;
        }
    }
    path.shrink_to_fit();
    actions.shrink_to_fit();
    Some(Route { path, actions, cost: solution.cost().to_number(), length: solution.length() })
}
