//! TOML specs for statewalk: domains, presets, reports and placed errors.

pub mod picture;
