//! The types of the keys of local, AND-OR and online search.

use super::schedule::Schedule;
use super::value::{Value, ValueKind, ValueType};
use crate::named::named_enum;

named_enum! {
    /// Which of the better children hill climbing moves to.
    Choose {
        /// The best one: steepest ascent.
        Best = "best",
        /// The first one.
        First = "first",
        /// A random one: first-choice hill climbing.
        Random = "random",
    }
}

named_enum! {
    /// How the costs of an action's targets are put together.
    Combine {
        /// They are added, as when every part of a problem must be solved.
        Sum = "sum",
        /// The highest counts, as for the worst outcome of an action.
        Max = "max",
    }
}

named_enum! {
    /// What a node is worth if it has no actions and is not a goal.
    Childless {
        /// It cannot be solved.
        Dead = "dead",
        /// It is solved when it is visited, at no cost.
        Zero = "zero",
        /// It is solved when it is visited, at the cost of its heuristic.
        H = "h",
    }
}

named_enum! {
    /// How LRTA* scores an action that it has never taken.
    Untried {
        /// Like any other, because it can see where the action leads.
        Known = "known",
        /// With the heuristic of the state that it is in.
        Optimistic = "optimistic",
    }
}

/// Where the trials of a local search begin. See [`Problem::pool_state`](crate::Problem::pool_state).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Starts {
    /// At a random state of the pool.
    Random,
    /// At each state of the pool, in alphabetical order.
    All,
    /// At the states of the pool that have these labels.
    Labels(Vec<String>),
}

/// How many trials to make. A `u32` converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trials {
    /// This many, from each start.
    Count(u32),
    /// For LRTA*: until a trial learns nothing.
    Converge,
}

impl From<u32> for Trials {
    fn from(count: u32) -> Self {
        Self::Count(count)
    }
}

pub(crate) fn labels(labels: impl IntoIterator<Item: Into<String>>) -> Vec<String> {
    labels.into_iter().map(Into::into).collect()
}

impl ValueType for Starts {
    const KIND: ValueKind = ValueKind::NameOrLabels(&["random", "all"]);

    fn to_value(&self) -> Value {
        match self {
            Self::Random => Value::Name("random"),
            Self::All => Value::Name("all"),
            Self::Labels(labels) => labels.to_value(),
        }
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Name("random") => Some(Self::Random),
            Value::Name("all") => Some(Self::All),
            other => Vec::<String>::from_value(other).map(Self::Labels),
        }
    }
}

impl ValueType for Vec<String> {
    const KIND: ValueKind = ValueKind::NameOrLabels(&[]);

    fn to_value(&self) -> Value {
        Value::Labels(self.clone())
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Labels(labels) = value { Some(labels.clone()) } else { None }
    }
}

impl ValueType for Trials {
    const KIND: ValueKind = ValueKind::WholeOrName("converge");

    fn to_value(&self) -> Value {
        match *self {
            Self::Count(count) => count.to_value(),
            Self::Converge => Value::Name("converge"),
        }
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Name("converge") => Some(Self::Converge),
            other => u32::from_value(other).map(Self::Count),
        }
    }
}

impl ValueType for Schedule {
    const KIND: ValueKind = ValueKind::Schedule;

    fn to_value(&self) -> Value {
        Value::Schedule(self.clone())
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Schedule(schedule) = value { Some(schedule.clone()) } else { None }
    }
}
