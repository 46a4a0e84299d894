//! The keys of `[search]`, and the presets that give them values.

pub(crate) mod key_help;
mod local_keys;
pub(crate) mod presets;
pub(crate) mod search_keys;
