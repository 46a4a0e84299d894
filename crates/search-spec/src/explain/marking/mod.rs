//! `check --answers`: comparing each row of a class's answers with the searches of a spec.
//!
//! The [`headers`] and [`cells`] of a [`class_sheet`] show what each column holds, and to which of the
//! [`variants`] and searches it belongs. A [`marker`] compares the answers to one search, and
//! [`answers`] goes through the [`student_rows`].

pub(crate) mod answers;
mod cells;
mod class_sheet;
mod headers;
mod marker;
pub(crate) mod marks;
mod student_rows;
pub(crate) mod variants;
