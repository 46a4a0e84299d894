//! Comparing a run with what someone wrote down. `expect`, marking and `explain` all use this.

pub(crate) mod about;
pub(crate) mod difference;
pub(crate) mod expect;
pub(crate) mod given;
pub(crate) mod label;
pub(crate) mod typed;
