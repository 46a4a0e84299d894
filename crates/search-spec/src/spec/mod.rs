//! The spec: its keys, its searches, the flags that override it, and its schema.

pub(crate) mod choice;
pub(crate) mod command_limits;
mod data_file;
pub(crate) mod document;
pub(crate) mod exercise;
mod misplaced;
mod overrides;
mod schema;
pub(crate) mod search;
