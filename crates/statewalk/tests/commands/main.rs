//! The command, run as a user runs it. One test program, since each takes a while to link.

mod analyses;
mod answers;
mod check;
mod draw;
mod explain;
mod help;
mod library;
mod manual;
mod memory;
mod mistakes;
mod solve;
mod support;
#[cfg(unix)]
mod terminal;
mod trace;
