//! Everything that depends on the machine: the clock, files, threads, memory and cancellation.

pub(crate) mod activity;
pub(crate) mod budget;
pub(crate) mod files;
pub(crate) mod label_clock;
pub(crate) mod loading;
pub(crate) mod memory;
pub(crate) mod monitor;
pub(crate) mod threads;

pub(crate) use search_core::internal::Stopwatch;
