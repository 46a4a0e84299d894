//! Finding which searches give the run that someone wrote down.
//!
//! The typed text becomes [`claims`]. [`settings_search`] goes through the [`candidates`] of each
//! algorithm, starting with those nearest to the spec. The [`tester`] runs each candidate, and a
//! [`visit_checker`] stops the run at its first difference. [`reasons`] describes that difference.
//!
//! [`answers`] does the same for each row of a [`class_sheet`], whose [`headers`] and [`cells`] show
//! what each column holds.

pub(crate) mod answers;
mod candidates;
mod cells;
mod claims;
mod class_sheet;
pub(crate) mod explanation;
mod headers;
mod move_orders;
mod move_reasons;
mod pairs;
pub(crate) mod question;
mod reasons;
mod settings_search;
mod tester;
mod visit_checker;
