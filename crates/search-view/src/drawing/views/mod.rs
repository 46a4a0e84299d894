//! The ways to draw a run: on a grid, on a graph, as a tree or as a plot.

pub(super) mod annotations;
pub(super) mod branches;
pub(super) mod card;
pub(super) mod connectors;
pub(super) mod figure;
pub(super) mod game;
pub(super) mod grid;
pub(super) mod map;
pub(super) mod network;
pub(super) mod plot;
pub(super) mod problem;
mod sides;
pub(super) mod tree;
