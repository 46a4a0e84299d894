//! Which format a data file has.

pub(crate) mod marks;
pub(crate) mod sample;
pub(crate) mod table;
