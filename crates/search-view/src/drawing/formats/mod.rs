//! The file formats: SVG, PNG, DOT and HTML.

pub(super) mod dot;
pub(super) mod frame;
pub(super) mod page;
#[cfg(feature = "png")]
pub(super) mod png;
