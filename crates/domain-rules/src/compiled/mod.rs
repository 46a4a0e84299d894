//! Searching with compiled moves, which gives the same results as searching with the evaluator.
//!
//! A puzzle that compiles quickly into 64 bits is compiled while it is loaded, and its state is that word
//! (`early`). Any other keeps the evaluator's states, and is compiled if its search goes on (`late`).

mod backward;
mod early;
mod form;
mod heuristic;
mod index;
mod late;

pub(crate) use self::backward::{Backward, NoWayBack};
pub(crate) use self::early::Early;
pub(crate) use self::form::Form;
pub(crate) use self::late::Late;

/// The steps that grounding may take while a puzzle is loaded.
pub(crate) const LOADING_STEPS: u64 = 700_000;
