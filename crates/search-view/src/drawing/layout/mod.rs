//! Computing positions. This code does not depend on searches.

mod layers;
pub(super) mod panels;
pub(super) mod positions;
pub(super) mod routes;
pub(super) mod spread;
mod stress;
mod tidy;
