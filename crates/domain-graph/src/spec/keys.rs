//! The keys of `[problem]`, as they are written.

use std::fmt;

use indexmap::IndexMap;
use search_spec::{Amount, Name, OrList};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// The keys of `[problem]`.
#[derive(Debug, Deserialize)]
pub struct Keys {
    pub(super) directed: Option<bool>,
    pub(super) edges: Option<Vec<ListedEdge>>,
    pub(super) successors: Option<IndexMap<String, Children>>,
    pub(super) file: Option<String>,
    pub(super) start: Option<Name>,
    pub(super) goal: Option<OrList<Name, Name>>,
    #[serde(default)]
    pub(super) nodes: Vec<Name>,
    pub(super) heuristic: Option<IndexMap<String, Amount>>,
    #[serde(default)]
    pub(super) positions: IndexMap<String, [f64; 2]>,
}

/// An item of `edges`.
#[derive(Debug, Deserialize)]
#[serde(expecting = "an edge: [from, to], [from, to, cost] or [from, to, cost, name]")]
pub(super) struct ListedEdge(
    pub(super) Name,
    pub(super) Name,
    #[serde(default)] pub(super) Option<Amount>,
    #[serde(default)] pub(super) Option<Name>,
);

/// A value of `successors`.
#[derive(Debug)]
pub(super) enum Children {
    /// An item that is itself a list is read only to say how costs are written.
    Names(Vec<OrList<Name, IgnoredAny>>),
    Costs(IndexMap<String, Amount>),
}

impl<'de> Deserialize<'de> for Children {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;

        impl<'de> Visitor<'de> for Forms {
            type Value = Children;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(r#"children, as ["A", "B"] or with costs as { A = 3, B = 5 }"#)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, names: A) -> Result<Children, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(names)).map(Children::Names)
            }

            fn visit_map<A: MapAccess<'de>>(self, costs: A) -> Result<Children, A::Error> {
                IndexMap::deserialize(MapAccessDeserializer::new(costs)).map(Children::Costs)
            }
        }

        deserializer.deserialize_any(Forms)
    }
}
