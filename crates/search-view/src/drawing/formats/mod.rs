//! The file formats: SVG, PNG, PDF, `TikZ`, DOT and HTML.

pub(super) mod dot;
pub(super) mod frame;
pub(super) mod page;
#[cfg(feature = "pdf")]
pub(super) mod pdf;
#[cfg(feature = "png")]
pub(super) mod png;
#[cfg(any(feature = "png", feature = "pdf"))]
mod shaping;
pub(super) mod tikz;
