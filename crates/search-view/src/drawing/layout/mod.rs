//! Where things go. Nothing here knows what a search is.

pub(super) mod panels;
pub(super) mod routes;
pub(super) mod spread;
mod stress;
mod tidy;
