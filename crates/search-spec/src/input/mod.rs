//! Reading what users write: files, TOML values with their positions, CSV, and errors in them.

pub(crate) mod amount;
pub(crate) mod deserialize;
pub(crate) mod error;
pub(crate) mod forms;
pub(crate) mod key_path;
pub(crate) mod long_lists;
pub(crate) mod players;
pub(crate) mod reading;
mod records;
pub(crate) mod sheet;
pub(crate) mod source;
pub(crate) mod suggest;
pub(crate) mod syntax;
mod toml_hints;
pub(crate) mod value;
