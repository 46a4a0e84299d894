//! What `auto` gives to a domain's own method, and what it gets back.

mod answer;
mod context;

pub use answer::Answer;
pub(crate) use answer::{Finding, Path};
pub use context::{AutoContext, HeldMemory};
