//! Which format a data file has.

pub(crate) mod sample;
pub(crate) mod table;
