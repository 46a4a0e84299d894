//! Helpers for writing JSON.

use search_core::{Limit, Number};
use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// A number with all its digits, or `"inf"` or `"-inf"`. A fraction has six decimal places.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact(pub(crate) Number);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = self.0.without_fraction().to_string();
        if !self.0.is_finite() {
            return serializer.serialize_str(&digits);
        }
        match (digits.parse::<i64>(), digits.parse::<f64>()) {
            (Ok(whole), _) => serializer.serialize_i64(whole),
            (_, Ok(float)) if float.to_string() == digits => serializer.serialize_f64(float),
            _ => RawValue::from_string(digits).map_err(S::Error::custom)?.serialize(serializer),
        }
    }
}

/// Writes `"key": value` for each pair; a value marked `?` is an `Option`, left out when it is `None`.
macro_rules! entries {
    ($map:ident;) => {};
    ($map:ident; $key:literal?: $value:expr, $($rest:tt)*) => {
        if let Some(value) = &$value {
            $map.serialize_entry($key, value)?;
        }
        entries!($map; $($rest)*);
    };
    ($map:ident; $key:literal: $value:expr, $($rest:tt)*) => {
        $map.serialize_entry($key, &$value)?;
        entries!($map; $($rest)*);
    };
}

/// Makes a type serialise as an object with these entries.
macro_rules! object {
    ($type:ty, |$it:ident| { $($entries:tt)* }) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;
                let ($it, mut map) = (self, serializer.serialize_map(None)?);
                entries!(map; $($entries)*);
                map.end()
            }
        }
    };
}

pub(crate) use {entries, object};

/// The `status` of an analysis in JSON.
pub(crate) fn status(stopped: Option<Limit>) -> &'static str {
    if stopped.is_some() { "stopped" } else { "complete" }
}
