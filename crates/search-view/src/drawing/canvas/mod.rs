//! Shapes, text and colours, and the scene that holds them.

pub(super) mod annotation;
pub(super) mod font;
pub(super) mod geometry;
pub(super) mod key;
pub(super) mod legend;
pub(super) mod scene;
pub(super) mod style;
pub(super) mod symbols;
pub(super) mod timeline;
