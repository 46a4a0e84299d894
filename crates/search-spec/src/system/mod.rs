//! Everything that depends on the machine: the clock, files, threads, memory and cancellation.

pub(crate) mod memory;
pub(crate) mod monitor;
