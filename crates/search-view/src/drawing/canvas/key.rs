//! The marks that a legend can explain.

use super::style::{Colour, Look};

/// An entry of the legend. Entries are listed in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Start,
    Goal,
    Pin {
        is_goal: bool,
    },
    Player {
        is_min: bool,
    },
    Chance,
    /// A node of Monte Carlo tree search, by the side that moved into it.
    Statistics {
        is_min: bool,
    },
    /// A grid's ground: its place in the legend, its colour and its name.
    Ground(usize, Colour, String),
    OpenCell,
    Node(Look, &'static str),
    Illegal,
    Cut,
    Hit,
    Order,
    Parent,
    Jump,
    GoalSide,
    Meeting,
    Estimate,
    /// The arc that joins the edges of one action.
    Arc,
    Marked,
    Restart,
    Refused,
    Best,
    Path(&'static str),
}

impl Key {
    /// The entry for a node of a search.
    pub(crate) fn of(look: Look) -> Self {
        let meaning = match look {
            Look::Unseen => "not reached",
            Look::Dropped => "dropped",
            Look::Visited => "visited",
            Look::Solved => "solved",
            Look::Open => "on OPEN",
            Look::Current => "being visited",
        };
        Self::Node(look, meaning)
    }

    pub(crate) fn meaning(&self) -> &str {
        match self {
            Self::Start | Self::Pin { is_goal: false } => "start",
            Self::Goal | Self::Pin { is_goal: true } => "goal",
            Self::Player { is_min: false } => "MAX",
            Self::Player { is_min: true } => "MIN",
            Self::Chance => "chance",
            Self::Statistics { is_min: false } => "total/visits after a move by MAX",
            Self::Statistics { is_min: true } => "total/visits after a move by MIN",
            Self::Hit => "value from the table",
            Self::Ground(_, _, name) => name,
            Self::OpenCell => "on OPEN",
            Self::Node(_, meaning) | Self::Path(meaning) => meaning,
            Self::Illegal => "illegal",
            Self::Cut => "pruned",
            Self::Parent => "to the parent",
            Self::Jump => "jump",
            Self::GoalSide => "reached from the goal",
            Self::Meeting => "where the sides meet",
            Self::Order => "order of visit",
            Self::Estimate => "current estimate",
            Self::Arc => "AND: all are needed",
            Self::Marked => "marked action",
            Self::Restart => "new start",
            Self::Refused => "refused proposal",
            Self::Best => "best",
        }
    }
}
