//! The keys of `[search]`, and the presets that give them values.

pub(crate) mod key_help;
pub(crate) mod presets;
pub(crate) mod search_keys;
