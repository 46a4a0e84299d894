//! Keys that may be written in more than one way.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};

use super::deserialize::{NAME, ONE_OR_LIST};

/// A name, written as a string or as an integer that counts as its digits. In a flag it needs no
/// quotes, and is taken as it was typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;

        impl<'de> Visitor<'de> for Forms {
            type Value = Name;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name in quotes")
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(
                self,
                inner: D,
            ) -> Result<Self::Value, D::Error> {
                inner.deserialize_any(self)
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Name, E> {
                Ok(Name(name.to_owned()))
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Name, E> {
                Ok(Name(number.to_string()))
            }
        }

        deserializer.deserialize_newtype_struct(NAME, Forms)
    }
}

/// A key that takes a list or something else. Unlike an untagged enum, it gives clear errors with positions.
///
/// `goal = "G"` or `goal = ["G", "H"]` is an `OrList<Name, Name>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OrList<One, Item> {
    /// Anything but a list.
    One(One),
    /// A list.
    List(Vec<Item>),
}

impl<'de, One: Deserialize<'de>, Item: Deserialize<'de>> Deserialize<'de> for OrList<One, Item> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(ONE_OR_LIST, EitherForm(PhantomData))
    }
}

struct EitherForm<One, Item>(PhantomData<(One, Item)>);

impl<'de, One: Deserialize<'de>, Item: Deserialize<'de>> Visitor<'de> for EitherForm<One, Item> {
    type Value = OrList<One, Item>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or a list")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_some<D: Deserializer<'de>>(self, one: D) -> Result<Self::Value, D::Error> {
        One::deserialize(one).map(OrList::One)
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Self::Value, E> {
        One::deserialize(truth.into_deserializer()).map(OrList::One)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        One::deserialize(number.into_deserializer()).map(OrList::One)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        One::deserialize(number.into_deserializer()).map(OrList::One)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        One::deserialize(text.into_deserializer()).map(OrList::One)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        One::deserialize(MapAccessDeserializer::new(table)).map(OrList::One)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(OrList::List)
    }
}
