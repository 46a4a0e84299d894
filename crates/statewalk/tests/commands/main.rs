//! The command, run as a user runs it. One test program, since each takes a while to link.

mod analyses;
mod answers;
mod auto;
#[cfg(unix)]
mod beyond;
mod browser;
mod check;
mod draw;
mod exam;
mod explain;
mod figures;
mod formats;
mod games;
mod generate;
mod help;
mod imports;
mod jump_points;
mod k_shortest;
mod latex;
mod library;
mod manual;
mod memory;
mod mistakes;
mod mutation;
mod output;
mod packaging;
mod page;
mod points;
mod released;
mod schema;
mod sheet;
mod solve;
mod space;
mod starts;
mod support;
#[cfg(unix)]
mod terminal;
mod threads;
mod trace;
mod unknowns;
