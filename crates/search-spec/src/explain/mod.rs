//! Finding which searches give the run that someone wrote down.
//!
//! The typed text becomes [`claims`]. [`settings_search`] goes through the [`candidates`] of each
//! algorithm, starting with those nearest to the spec. The [`tester`] runs each candidate, and a
//! [`visit_checker`] stops the run at its first difference. [`reasons`] describes that difference.
//!
//! If no candidate matches, [`weight`] looks for a weighted A*. [`marking`] compares each row of a
//! class's answers in the same way.

mod candidates;
mod claims;
pub(crate) mod explanation;
pub(crate) mod marking;
mod move_orders;
mod move_reasons;
pub(crate) mod next_visit;
mod pairs;
pub(crate) mod question;
mod reasons;
mod settings_search;
mod tester;
mod visit_checker;
mod weight;
