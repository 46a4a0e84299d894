//! Audits and explorations of a whole space, in labels and numbers.

pub(crate) mod audit;
pub(crate) mod explore;
pub(crate) mod positions;
