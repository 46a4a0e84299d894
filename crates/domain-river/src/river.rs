//! The rules of the crossing.

use std::collections::HashSet;

use search_core::{Algorithm, Answer, AnswerOf, AutoContext, Decimal, Problem, Rejected, Search};

use crate::limits::{MAX_BOAT, MAX_PEOPLE};
use crate::{Error, Group, State};

/// With many people few of the (m, c) pairs are safe, and a table of them all would be wasted.
const MAX_INDEX: usize = 1 << 20;

/// An estimate of the crossings still needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "spec", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Heuristic {
    /// No estimate.
    #[default]
    Zero,
    /// The crossings needed if nobody could be eaten: the boat goes over full and one person rows
    /// it back. Admissible and consistent.
    Crossings,
}

/// The missionaries and cannibals puzzle. Each crossing costs 1.
///
/// ```
/// use domain_river::{Group, Heuristic, River};
/// use search_core::Problem;
///
/// let loads = [Group::new(0, 2), Group::new(1, 1), Group::new(0, 1)];
/// let river = River::new(3, 3, 2)?.with_moves(loads)?.with_heuristic(Heuristic::Crossings);
/// assert_eq!(river.heuristic(&river.start()), 9.into());
/// # Ok::<(), domain_river::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct River {
    everyone: Group,
    boat: u32,
    loads: Vec<Group>,
    heuristic: Heuristic,
}

/// Why a load cannot cross.
enum Rejection {
    /// The bank that the boat leaves has only these people.
    TooFew(Group),
    /// These people would be on one bank.
    Unsafe { group: Group, at_start: bool },
}

impl River {
    /// The puzzle with a boat for `boat` people. The moves are all loads that fit and in which no
    /// missionary is outnumbered: smaller ones first, and mixed ones before others of their size.
    ///
    /// # Errors
    ///
    /// If there is nobody, or over a million of one kind, or the boat does not hold from 1 to 200.
    pub fn new(missionaries: u32, cannibals: u32, boat: u32) -> Result<Self, Error> {
        match missionaries.max(cannibals) {
            0 => return Err(Error::Nobody),
            most if most > MAX_PEOPLE => return Err(Error::TooManyPeople(most)),
            _ if !(1..=MAX_BOAT).contains(&boat) => return Err(Error::Boat(boat)),
            _ => {}
        }
        let everyone = Group::new(missionaries, cannibals);
        let loads = all_loads(boat).filter(|load| load.is_safe()).collect();
        Ok(Self { everyone, boat, loads, heuristic: Heuristic::Zero })
    }

    /// The same puzzle with all loads that fit, even those in which missionaries are outnumbered.
    #[must_use]
    pub fn with_any_load(self) -> Self {
        Self { loads: all_loads(self.boat).collect(), ..self }
    }

    /// The same puzzle with just these loads, tried in this order.
    ///
    /// # Errors
    ///
    /// If a load is empty, does not fit or is listed twice.
    pub fn with_moves(self, loads: impl IntoIterator<Item = Group>) -> Result<Self, Error> {
        let mut seen = HashSet::new();
        let checked = loads.into_iter().map(|load| {
            if !(1..=self.boat).contains(&load.size()) {
                return Err(Error::Load { load, boat: self.boat });
            }
            if seen.insert(load) { Ok(load) } else { Err(Error::RepeatedLoad(load)) }
        });
        Ok(Self { loads: checked.collect::<Result<_, _>>()?, ..self })
    }

    /// The same puzzle with another heuristic.
    #[must_use]
    pub fn with_heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic, ..self }
    }

    /// The loads, in the order in which they are tried.
    pub fn moves(&self) -> &[Group] {
        &self.loads
    }

    /// The people on the other bank from `group`.
    fn opposite(&self, group: Group) -> Group {
        self.everyone.without(group).unwrap_or(Group::new(0, 0))
    }

    /// The state after `load` has crossed, safe or not. The same load undoes the move.
    fn cross_unchecked(&self, state: State, load: Group) -> Result<State, Rejection> {
        let State { waiting, boat_at_start } = state;
        let by_the_boat = if boat_at_start { waiting } else { self.opposite(waiting) };
        let left = by_the_boat.without(load).ok_or(Rejection::TooFew(by_the_boat))?;
        let waiting = if boat_at_start { left } else { self.opposite(left) };
        Ok(State { waiting, boat_at_start: !boat_at_start })
    }

    fn safe(&self, state: State) -> Result<State, Rejection> {
        for (group, at_start) in [(state.waiting, true), (self.opposite(state.waiting), false)] {
            if !group.is_safe() {
                return Err(Rejection::Unsafe { group, at_start });
            }
        }
        Ok(state)
    }

    fn cross(&self, state: State, load: Group) -> Result<State, Rejection> {
        self.safe(self.cross_unchecked(state, load)?)
    }
}

fn all_loads(boat: u32) -> impl Iterator<Item = Group> {
    (1..=boat).flat_map(|size| {
        let missionaries = (1..size).rev().chain([size, 0]);
        missionaries.map(move |missionaries| Group::new(missionaries, size - missionaries))
    })
}

impl Rejection {
    fn reason(self, state: State, load: Group) -> String {
        let bank = |at_start| if at_start { "starting bank" } else { "far bank" };
        let missionaries = |group: Group| count(group.missionaries(), "missionary", "missionaries");
        let cannibals = |group: Group| count(group.cannibals(), "cannibal", "cannibals");
        match self {
            Self::TooFew(there) => {
                let lacks_missionaries = there.missionaries() < load.missionaries();
                let who = if lacks_missionaries { missionaries(there) } else { cannibals(there) };
                let only = if who.starts_with("no ") { "" } else { "only " };
                format!("{only}{who} on the {}", bank(state.boat_at_start))
            }
            Self::Unsafe { group, at_start } => {
                let (many, few) = (cannibals(group), missionaries(group));
                format!("{many} outnumber {few} on the {}", bank(at_start))
            }
        }
    }
}

fn count(number: u32, one: &str, many: &str) -> String {
    match number {
        0 => format!("no {many}"),
        1 => format!("1 {one}"),
        _ => format!("{number} {many}"),
    }
}

impl Problem for River {
    type State = State;
    type Action = Group;
    type Cost = Decimal;

    fn start(&self) -> State {
        State { waiting: self.everyone, boat_at_start: true }
    }

    fn is_goal(&self, state: &State) -> bool {
        state.waiting.size() == 0 && !state.boat_at_start
    }

    fn successors(&self, state: &State, mut emit: impl FnMut(Group, State, Decimal)) {
        for &load in &self.loads {
            if let Ok(next) = self.cross(*state, load) {
                emit(load, next, Decimal::ONE);
            }
        }
    }

    fn rejected(&self, state: &State, mut emit: impl FnMut(Rejected)) {
        for (place, &load) in self.loads.iter().enumerate() {
            if let Err(rejection) = self.cross(*state, load) {
                let reason = rejection.reason(*state, load);
                emit(Rejected::new(place, load.to_string(), state.label_after(load), reason));
            }
        }
    }

    fn heuristic(&self, state: &State) -> Decimal {
        if self.heuristic == Heuristic::Zero || self.is_goal(state) {
            return Decimal::ZERO;
        }
        // A boat for one makes no progress on a round trip. Assume two seats to get a finite bound.
        let seats = self.boat.max(2);
        let rowing_back = u32::from(!state.boat_at_start);
        let round_trips =
            (state.waiting.size() + rowing_back).saturating_sub(seats).div_ceil(seats - 1);
        Decimal::ONE * i64::from(rowing_back + 2 * round_trips + 1)
    }

    fn label(&self, state: &State) -> String {
        state.to_string()
    }

    fn action_label(&self, _: &Self::State, load: &Group) -> String {
        load.to_string()
    }

    fn index_len(&self) -> Option<usize> {
        let choices = |people: u32| people as usize + 1;
        let (missionaries, cannibals) = (self.everyone.missionaries(), self.everyone.cannibals());
        (2 * choices(missionaries)).checked_mul(choices(cannibals)).filter(|&len| len <= MAX_INDEX)
    }

    fn index(&self, state: &State) -> usize {
        let row = state.waiting.missionaries() as usize * (self.everyone.cannibals() as usize + 1);
        2 * (row + state.waiting.cannibals() as usize) + usize::from(state.boat_at_start)
    }

    fn solve_optimally(
        &self,
        context: &AutoContext,
    ) -> Result<Option<AnswerOf<Self>>, search_core::Error> {
        // Every crossing costs 1, and the safe states are too few for an estimate to pay.
        let outcome = Search::new(Algorithm::Bfs).limits(context.limits()).run(self)?;
        Ok(Some(Answer::from_outcome(outcome, "breadth-first search")))
    }

    fn goals(&self) -> Option<Vec<State>> {
        Some(vec![State { waiting: Group::new(0, 0), boat_at_start: false }])
    }

    fn predecessors(&self, state: &State, mut emit: impl FnMut(Group, State, Decimal)) {
        if self.safe(*state).is_err() {
            return;
        }
        // The start is the one state that a search may leave although it is unsafe.
        let is_reached = |before: &State| self.safe(*before).is_ok() || *before == self.start();
        for &load in &self.loads {
            if let Some(before) = self.cross_unchecked(*state, load).ok().filter(is_reached) {
                emit(load, before, Decimal::ONE);
            }
        }
    }
}
