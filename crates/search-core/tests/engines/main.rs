//! The engines and the analyses, through the public interface, against brute force and theory.

mod analysis;
mod auto;
mod beyond;
mod brute_force;
mod chance_games;
mod checker;
mod costs;
mod fast_loops;
mod games;
mod growth;
mod limits;
mod one_call;
mod random;
mod space;
mod starts;
mod steps;
mod threads;
mod ties_by_path;
mod tuples;
mod watching;
