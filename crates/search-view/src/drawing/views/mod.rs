//! The ways to draw a run: on a grid, on a graph or as a tree.

pub(super) mod branches;
pub(super) mod card;
pub(super) mod figure;
pub(super) mod game;
pub(super) mod grid;
pub(super) mod map;
pub(super) mod network;
pub(super) mod tree;
