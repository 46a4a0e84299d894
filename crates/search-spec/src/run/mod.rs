//! Running searches on a loaded problem: one, a batch, a check, or several side by side.

pub(crate) mod analyses;
mod batch;
pub(crate) mod check;
pub(crate) mod check_analyses;
pub(crate) mod recording;
pub(crate) mod side_by_side;
mod single;
