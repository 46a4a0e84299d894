//! The engines, through the public interface, against brute force and theory.

mod brute_force;
mod checker;
mod costs;
mod games;
mod growth;
mod limits;
mod random;
mod watching;
