//! Finding which searches give the run that someone wrote down.
//!
//! The typed text becomes [`claims`]. [`settings_search`] goes through the [`candidates`] of each
//! algorithm, starting with those nearest to the spec. The [`tester`] runs each candidate, and a
//! [`visit_checker`] stops the run at its first difference. [`reasons`] describes that difference.

pub(crate) mod answers;
mod candidates;
mod claims;
pub(crate) mod explanation;
mod move_orders;
pub(crate) mod question;
mod reasons;
mod settings_search;
mod tester;
mod visit_checker;
