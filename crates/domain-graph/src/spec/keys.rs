//! The keys of `[problem]`, as they are written.

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexMap;
use search_spec::{Amount, Error, Name, OrList};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::name_set::NameSet;

/// The keys of `[problem]`.
#[derive(Debug, Deserialize)]
pub struct Keys {
    pub(super) directed: Option<bool>,
    pub(super) edges: Option<ListedEdges>,
    pub(super) successors: Option<IndexMap<String, Children>>,
    pub(super) file: Option<String>,
    pub(super) format: Option<String>,
    #[serde(default)]
    pub(super) columns: Columns,
    pub(super) header: Option<bool>,
    pub(super) counts: Option<bool>,
    pub(super) decimal: Option<DecimalMark>,
    pub(super) unit: Option<String>,
    pub(super) exact_names: Option<bool>,
    pub(super) no_edge: Option<Amount>,
    pub(super) start: Option<Names>,
    pub(super) goal: Option<Names>,
    #[serde(default)]
    pub(super) nodes: Vec<Name>,
    pub(super) heuristic: Option<IndexMap<String, Amount>>,
    pub(super) value: Option<IndexMap<String, Amount>>,
    #[serde(default)]
    pub(super) positions: IndexMap<String, [f64; 2]>,
}

/// A node, or a list of nodes.
pub(super) type Names = OrList<Name, Name>;

impl Keys {
    pub(super) fn starts(&self) -> &[Name] {
        listed(self.start.as_ref())
    }

    pub(super) fn goals(&self) -> &[Name] {
        listed(self.goal.as_ref())
    }

    /// The key `directed`, where nothing else gives the direction of an edge.
    pub(super) fn directed(&self) -> Result<bool, Error> {
        let help = "add `directed = true` if each edge goes one way, or else `directed = false`";
        self.directed.ok_or_else(|| missing("directed", help))
    }

    /// Refuses a key that would have no effect on a file of this format, or on no file if it is empty.
    pub(super) fn refuse_unused(&self, format: &str) -> Result<(), Error> {
        let Columns { from, to, cost, reverse_cost, direction, name, ignore } = &self.columns;
        let has_columns = [from, to, reverse_cost, direction, name].iter().any(|it| it.is_some());
        let keys: [(&str, bool, &[&str]); 9] = [
            ("format", self.format.is_some(), &["edge-list", "matrix", "dot", "dimacs"]),
            ("columns", has_columns, &["edge-list"]),
            ("columns", cost.is_some() || ignore.is_some(), &["edge-list", "dot"]),
            ("header", self.header.is_some(), &["edge-list", "matrix"]),
            ("counts", self.counts.is_some(), &["edge-list"]),
            ("decimal", self.decimal.is_some(), &["edge-list", "matrix", "dot"]),
            ("unit", self.unit.is_some(), &["edge-list", "matrix", "dot"]),
            ("exact_names", self.exact_names.is_some(), &["edge-list"]),
            ("no_edge", self.no_edge.is_some(), &["matrix"]),
        ];
        match keys.iter().find(|(_, is_set, formats)| *is_set && !formats.contains(&format)) {
            Some(&(key, _, formats)) => {
                Err(Error::new(format!("`{key}` has no effect here")).at_key(key).help(format!(
                    "remove it; it is for a `file` in the format {}",
                    formats.join(" or ")
                )))
            }
            None => Ok(()),
        }
    }
}

pub(super) fn listed<T>(written: Option<&OrList<T, T>>) -> &[T] {
    match written {
        None => &[],
        Some(OrList::One(item)) => std::slice::from_ref(item),
        Some(OrList::List(items)) => items,
    }
}

pub(super) fn missing(key: &str, help: &str) -> Error {
    Error::new(format!("the key `{key}` is missing")).at(key).help(help)
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

/// `columns`: what the columns of an edge list are used for.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Columns {
    pub(super) from: Option<Column>,
    pub(super) to: Option<Column>,
    pub(super) cost: Option<Column>,
    pub(super) reverse_cost: Option<Column>,
    pub(super) direction: Option<Column>,
    pub(super) name: Option<Column>,
    ignore: Option<OrList<Column, Column>>,
}

impl Columns {
    pub(super) fn ignored(&self) -> &[Column] {
        listed(self.ignore.as_ref())
    }

    /// Whether any column is given by its title.
    pub(super) fn has_title(&self) -> bool {
        let used =
            [&self.from, &self.to, &self.cost, &self.reverse_cost, &self.direction, &self.name];
        used.into_iter().flatten().chain(self.ignored()).any(|it| matches!(it, Column::Title(_)))
    }
}

#[derive(Debug)]
pub(super) enum Column {
    Title(String),
    /// From 1.
    Number(usize),
}

impl<'de> Deserialize<'de> for Column {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;

        impl Visitor<'_> for Forms {
            type Value = Column;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a column's title, or its number from 1")
            }

            fn visit_str<E: de::Error>(self, title: &str) -> Result<Column, E> {
                Ok(Column::Title(title.to_owned()))
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Column, E> {
                Ok(Column::Number(number.try_into().unwrap_or_default()))
            }
        }

        deserializer.deserialize_any(Forms)
    }
}

/// An item of `edges`.
#[derive(Debug, Deserialize)]
#[serde(expecting = "an edge: [from, to], [from, to, cost] or [from, to, cost, name]")]
struct ListedEdge(Name, Names, #[serde(default)] Option<Costs>, #[serde(default)] Option<Name>);

/// The cost of an edge, or one for each of its targets.
type Costs = OrList<Amount, Amount>;

/// `edges`. It may be long, so each name is kept only once.
#[derive(Debug, Default)]
pub(super) struct ListedEdges {
    names: NameSet,
    edges: Vec<([u32; 3], Option<Amount>)>,
    /// The targets and the cost of each edge in which one of the two is a list, by its place.
    pub(super) with_lists: BTreeMap<usize, (Names, Option<Costs>)>,
}

impl ListedEdges {
    /// The two ends and the name of each edge, and its cost. An empty name is no name.
    pub(super) fn iter(&self) -> impl Iterator<Item = ([&str; 3], Option<Amount>)> {
        let name = |number| self.names.get(number).unwrap_or_default();
        self.edges.iter().map(move |&(names, cost)| (names.map(name), cost))
    }
}

impl<'de> Deserialize<'de> for ListedEdges {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct List;

        impl<'de> Visitor<'de> for List {
            type Value = ListedEdges;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a list")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<ListedEdges, A::Error> {
                let mut list = ListedEdges::default();
                while let Some(ListedEdge(from, to, cost, name)) = items.next_element()? {
                    let (to, cost) = match (to, cost) {
                        (OrList::One(to), None) => (to.0, None),
                        (OrList::One(to), Some(OrList::One(cost))) => (to.0, Some(cost)),
                        lists => {
                            list.with_lists.insert(list.edges.len(), lists);
                            (String::new(), None)
                        }
                    };
                    let names = [&*from.0, &*to, name.as_ref().map_or("", |name| &name.0)];
                    list.edges.push((names.map(|name| list.names.insert(name)), cost));
                }
                Ok(list)
            }
        }

        deserializer.deserialize_seq(List)
    }
}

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
