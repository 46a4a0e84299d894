//! Audits and explorations of a whole space, in labels and numbers.

pub(crate) mod audit;
pub(crate) mod distances;
pub(crate) mod expect;
pub(crate) mod explore;
pub(crate) mod keys;
pub(crate) mod positions;
