//! Tuned loops for the usual conventions, in runs that nobody observes.
//!
//! Each gives the same status, solutions and counts as the plain loop that defines it. `pass.rs` says
//! when each is used, and `tests/engines/fast_loops.rs` compares them with the plain loops.

pub(super) mod best_first;
pub(super) mod breadth_first;
pub(super) mod ida_star;
mod pending;
mod row_length;
