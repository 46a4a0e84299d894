//! The keys of `[problem]`.

use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use search_spec::OrList;
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

pub(crate) type Table = IndexMap<String, Data>;

/// The keys of `[problem]` for [`RulesDomain`](crate::RulesDomain), as read from a spec.
#[derive(Debug, Default, Deserialize)]
pub struct Keys {
    #[serde(default)]
    pub(crate) constants: Table,
    #[serde(deserialize_with = "table")]
    pub(crate) state: Table,
    #[serde(default, rename = "let")]
    pub(crate) lets: Table,
    pub(crate) unordered: Option<OrList<String, String>>,
    /// Required unless there is a `value`.
    pub(crate) goal: Option<Data>,
    pub(crate) value: Option<Data>,
    #[serde(default, deserialize_with = "table")]
    pub(crate) vary: Table,
    pub(crate) legal: Option<Data>,
    pub(crate) heuristic: Option<Data>,
    #[serde(default)]
    pub(crate) derive_heuristic: bool,
    pub(crate) label: Option<String>,
    #[serde(deserialize_with = "moves")]
    pub(crate) moves: Vec<MoveKeys>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct MoveKeys {
    pub(crate) name: Option<String>,
    #[serde(default, rename = "for", deserialize_with = "table")]
    pub(crate) choices: Table,
    #[serde(default, rename = "let")]
    pub(crate) lets: Table,
    pub(crate) when: Option<Data>,
    /// A move has either this or `outcomes`.
    pub(crate) set: Option<Changes>,
    pub(crate) outcomes: Option<Vec<Changes>>,
    pub(crate) cost: Option<Data>,
}

/// The new values of some variables or cells.
#[derive(Debug)]
pub(crate) struct Changes(pub(crate) Table);

impl<'de> Deserialize<'de> for Changes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        table(deserializer).map(Self)
    }
}

/// Reads a table, and otherwise shows what one looks like.
pub(crate) fn table<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Table, D::Error> {
    struct Names;
    impl<'de> Visitor<'de> for Names {
        type Value = Table;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("names with their values, as in `{ x = 0, y = \"…\" }`")
        }

        fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Table, A::Error> {
            Table::deserialize(de::value::MapAccessDeserializer::new(table))
        }
    }
    deserializer.deserialize_map(Names)
}

/// Reads the moves, and otherwise shows how they are written.
pub(crate) fn moves<'de, D: Deserializer<'de>, M: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<M>, D::Error> {
    struct Moves<M>(PhantomData<M>);
    impl<'de, M: Deserialize<'de>> Visitor<'de> for Moves<M> {
        type Value = Vec<M>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a list of moves, each under `[[problem.moves]]`")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, moves: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(moves))
        }
    }
    deserializer.deserialize_seq(Moves(PhantomData))
}

/// Any TOML value. What it may be, and whether a string is an expression, depends on its key.
#[derive(Debug)]
pub(crate) enum Data {
    Integer(i64),
    Float(f64),
    Boolean(bool),
    String(String),
    List(Vec<Data>),
    /// `{ file = "…" }`
    File(String),
    /// Any other table.
    Table,
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Data;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number, a boolean, a string or a list")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Data, E> {
        Ok(Data::Integer(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Data, E> {
        Ok(Data::Float(number))
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Data, E> {
        Ok(Data::Boolean(truth))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
        Ok(Data::String(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Data, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Data::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Data, A::Error> {
        let mut table = Table::deserialize(de::value::MapAccessDeserializer::new(table))?;
        Ok(match table.swap_remove("file") {
            Some(Data::String(path)) if table.is_empty() => Data::File(path),
            _ => Data::Table,
        })
    }
}
