//! The keys that the domains of games share.

use search_core::Mover;
use serde::de::{self, Deserialize, Deserializer};

use super::forms::Name;
use super::suggest::normalized_name;

/// An item of a game's `players`: `"max"`, `"min"`, `"chance"`, or a player's number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerName(pub Mover);

impl<'de> Deserialize<'de> for PlayerName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Name(name) = Name::deserialize(deserializer)?;
        Ok(Self(match (normalized_name(&name).as_str(), name.parse::<i64>()) {
            ("max", _) => Mover::Max,
            ("min", _) => Mover::Min,
            ("chance", _) => Mover::Chance,
            (_, Ok(number)) => match usize::try_from(number) {
                Ok(player @ 1..) => Mover::Player(player),
                _ => return Err(de::Error::custom("players are numbered from 1")),
            },
            _ => return Err(de::Error::unknown_variant(&name, &["max", "min", "chance"])),
        }))
    }
}

/// A game's key `values_for`: for whom its values are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ValuesFor {
    /// For MAX.
    #[default]
    Max,
    /// For the side that moves, so that a value at a MIN node must be negated.
    Mover,
}
