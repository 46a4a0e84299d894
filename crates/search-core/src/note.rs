//! The events that only some algorithms have.

use crate::cost::Number;

/// What local, AND-OR and online search tell [`Observer::noted`](crate::Observer::noted), about
/// states `S`. A note belongs to the last visit, unless it says otherwise.
///
/// The first three are always given. The others are given only while the observer
/// [wants detail](crate::Observer::wants_detail).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Note<S> {
    /// Local search: the value of the state just visited.
    Value(Number),
    /// Local beam search: the beam that is about to be visited.
    Beam(Vec<S>),
    /// Annealing: what happened at one temperature.
    Proposal(Proposal<S>),
    /// AND-OR search: an action of the state just visited.
    Listed(Branch<S>),
    /// AO*: such an action that is dropped, because it leads to the state itself or to an ancestor.
    Dropped(Branch<S>),
    /// AND-OR search: this is now the chosen action of its state.
    Marked(Branch<S>),
    /// AND-OR search and LRTA*: the state has this estimate from now on.
    Estimate(S, Number),
    /// AND-OR search: the state is solved.
    Solved(S),
    /// Depth-first AND-OR search: the call for this state fails.
    Failed(S),
    /// Online depth-first search: the move from the state just visited goes back the way it came.
    Backtracked,
}

/// One step of annealing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proposal<S> {
    /// The child that is proposed.
    pub state: S,
    /// Its value.
    pub value: Number,
    /// The temperature.
    pub temperature: f64,
    /// The chance that it is accepted: 1 unless it is worse.
    pub probability: f64,
    /// Whether the search moves to it.
    pub is_accepted: bool,
}

/// An action with all its targets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Branch<S> {
    /// The state in which it is taken.
    pub from: S,
    /// Its label.
    pub action: String,
    /// The cost that is paid once.
    pub cost: Number,
    /// Each target, with the cost of the arc to it.
    pub targets: Vec<(S, Number)>,
}

impl<S> Note<S> {
    /// For the crates of this workspace: the same note about other states, such as their labels.
    #[doc(hidden)]
    pub fn map<T>(&self, state: &mut dyn FnMut(&S) -> T) -> Note<T> {
        match self {
            Self::Value(value) => Note::Value(*value),
            Self::Beam(beam) => Note::Beam(beam.iter().map(state).collect()),
            Self::Proposal(proposal) => {
                let Proposal { value, temperature, probability, is_accepted, .. } = *proposal;
                let state = state(&proposal.state);
                Note::Proposal(Proposal { state, value, temperature, probability, is_accepted })
            }
            Self::Listed(branch) => Note::Listed(branch.map(state)),
            Self::Dropped(branch) => Note::Dropped(branch.map(state)),
            Self::Marked(branch) => Note::Marked(branch.map(state)),
            Self::Estimate(own, estimate) => Note::Estimate(state(own), *estimate),
            Self::Solved(own) => Note::Solved(state(own)),
            Self::Failed(own) => Note::Failed(state(own)),
            Self::Backtracked => Note::Backtracked,
        }
    }
}

impl<S> Branch<S> {
    fn map<T>(&self, state: &mut dyn FnMut(&S) -> T) -> Branch<T> {
        let from = state(&self.from);
        let targets = self.targets.iter().map(|(target, arc)| (state(target), *arc)).collect();
        Branch { from, action: self.action.clone(), cost: self.cost, targets }
    }
}
