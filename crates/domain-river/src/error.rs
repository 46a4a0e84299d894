//! The errors in the numbers of a river puzzle.

use crate::Group;
use crate::limits::{MAX_BOAT, MAX_PEOPLE};

/// Why a river crossing could not be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is nobody to cross.
    #[error("there are no missionaries and no cannibals")]
    Nobody,
    /// There are more missionaries, or more cannibals, than the limit.
    #[error("{0} people of one kind are over the limit of {MAX_PEOPLE}")]
    TooManyPeople(u32),
    /// The boat has no seat, or more than the limit.
    #[error("the boat must hold from 1 to the limit of {MAX_BOAT} people, not {0}")]
    Boat(u32),
    /// A load is empty, or more than the boat holds.
    #[error("the load {load} is not possible: the boat takes from 1 to {boat} people")]
    Load {
        /// The load.
        load: Group,
        /// How many the boat holds.
        boat: u32,
    },
    /// A load is listed twice.
    #[error("the load {0} is listed twice")]
    RepeatedLoad(Group),
}
