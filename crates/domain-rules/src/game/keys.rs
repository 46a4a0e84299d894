//! The keys of `[problem]` in a game.

use search_spec::{OrList, PlayerName, ValuesFor};
use serde::Deserialize;

use crate::keys::{Changes, Data, Keys, MoveKeys, Table, moves, table};

/// The keys of `[problem]` for [`GameRulesDomain`](crate::GameRulesDomain), as read from a spec.
#[derive(Debug, Deserialize)]
pub struct GameKeys {
    #[serde(default)]
    constants: Table,
    #[serde(deserialize_with = "table")]
    state: Table,
    #[serde(default, rename = "let")]
    lets: Table,
    unordered: Option<OrList<String, String>>,
    legal: Option<Data>,
    label: Option<String>,
    #[serde(deserialize_with = "moves")]
    moves: Vec<GameMoveKeys>,
    players: Option<Vec<PlayerName>>,
    #[serde(default)]
    values_for: ValuesFor,
    /// Required, but the loader gives a better error if it is missing.
    value: Option<Data>,
    over: Option<Data>,
    evaluation: Option<Data>,
    turn: Option<Data>,
}

#[derive(Debug, Deserialize)]
struct GameMoveKeys {
    name: Option<String>,
    #[serde(default, rename = "for", deserialize_with = "table")]
    choices: Table,
    #[serde(default, rename = "let")]
    lets: Table,
    when: Option<Data>,
    #[serde(deserialize_with = "table")]
    set: Table,
    weight: Option<Data>,
}

/// The keys that a puzzle does not have.
pub(crate) struct PlayKeys {
    pub(crate) players: Option<Vec<PlayerName>>,
    pub(crate) values_for: ValuesFor,
    pub(crate) value: Option<Data>,
    pub(crate) over: Option<Data>,
    pub(crate) evaluation: Option<Data>,
    pub(crate) turn: Option<Data>,
}

impl GameKeys {
    /// A puzzle with no goal, whose costs are the weights, and the rest.
    pub(crate) fn split(self) -> (Keys, PlayKeys) {
        let Self { constants, state, lets, unordered, legal, label, moves, .. } = self;
        let Self { players, values_for, value, over, evaluation, turn, .. } = self;
        let moves =
            moves.into_iter().map(|GameMoveKeys { name, choices, lets, when, set, weight }| {
                MoveKeys {
                    name,
                    choices,
                    lets,
                    when,
                    set: Some(Changes(set)),
                    outcomes: None,
                    cost: weight,
                }
            });
        let (moves, goal) = (moves.collect(), Some(Data::Boolean(false)));
        (
            Keys {
                constants,
                state,
                lets,
                unordered,
                goal,
                legal,
                label,
                moves,
                ..Keys::default()
            },
            PlayKeys { players, values_for, value, over, evaluation, turn },
        )
    }
}
