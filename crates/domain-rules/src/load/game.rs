//! From the keys of a game to its rules. Its state and its moves are loaded as those of a puzzle.

use search_core::{Decimal, Mover};
use search_spec::{Context, Error, KeyPath, ValuesFor};

use super::values::Strings;
use super::{Loader, files, misplaced_key_message, table_containing};
use crate::game::Play;
use crate::game::keys::{GameKeys, PlayKeys};
use crate::keys::{Data, Keys};
use crate::mistake::Result;
use crate::parts::{Quantity, Rule};
use crate::puzzle::Puzzle;

pub(crate) fn load_game(keys: GameKeys, context: &mut Context) -> Result<(Puzzle, Play), Error> {
    let (keys, own) = keys.split();
    let files = files::read(&keys.constants, context)?;
    let mut loader = Loader { is_game: true, ..Loader::new(context) };
    let result = loader.puzzle(&keys, &files, |loader| loader.play(&keys, &own));
    let (mut puzzle, mut play) = result.map_err(|mistake| loader.sources.error(&mistake))?;
    // A weight is needed only where chance moves, so it is not evaluated with its move.
    let weights = puzzle.moves.iter_mut().map(|step| &mut step.cost);
    play.weights = weights.map(|it| std::mem::replace(it, Quantity::Fixed(Decimal::ONE))).collect();
    Ok((puzzle, play))
}

impl Loader<'_> {
    fn play(&mut self, keys: &Keys, own: &PlayKeys) -> Result<Play> {
        let Some(value) = &own.value else {
            let message = "the key `value` is missing";
            return Err(match table_containing(keys, "value") {
                Some(table) => self
                    .sources
                    .key(&table.into(), "value")
                    .advise(message, misplaced_key_message("value", table)),
                None => self.sources.value(&"value".into(), "").advise(
                    message,
                    "add the result of a finished game, such as `value = \"1 if won else 0\"`",
                ),
            });
        };
        for (key, is_given) in [
            ("over", own.over.is_some() || keys.state.contains_key("over")),
            ("evaluation", own.evaluation.is_some()),
            ("values_for", own.values_for != ValuesFor::Max),
        ] {
            if let (false, Some(table)) = (is_given, table_containing(keys, key)) {
                self.context.warn(misplaced_key_message(key, table));
            }
        }
        let (value, has_tuples) = self.result(value, "value", None)?;
        let evaluation =
            own.evaluation.as_ref().map(|it| self.result(it, "evaluation", Some(has_tuples)));
        let evaluation = evaluation.transpose()?.map(|(rule, _)| rule);
        let turn = own.turn.as_ref().map(|turn| {
            let node = self.value(turn, &"turn".into(), Strings::Expression)?.0.number()?;
            self.rule(node)
        });
        let turn = turn.transpose()?;
        Ok(Play {
            players: self.players(own, has_tuples)?,
            are_values_for_mover: own.values_for == ValuesFor::Mover,
            has_tuples,
            over: self.condition(own.over.as_ref().unwrap_or(&Data::Boolean(false)), "over")?,
            value,
            evaluation,
            turn,
            weights: Vec::new(),
        })
    }

    /// A number or a list of numbers, and whether it is a list. `is_list` says which it has to be.
    fn result(&mut self, data: &Data, key: &str, is_list: Option<bool>) -> Result<(Rule, bool)> {
        let (typed, _) = self.value(data, &key.into(), Strings::Expression)?;
        let is_number = typed.of.is_number();
        let is_tuple = !is_number && typed.of.item().is_some_and(|item| item.is_number());
        if !is_number && !is_tuple {
            return Err(typed.mismatch("a number or a list of numbers"));
        }
        if is_list.is_some_and(|is_list| is_list != is_tuple) {
            let kind = if is_tuple { "a number" } else { "a list" };
            return Err(typed.node.place.mistake(format!("`{key}` must be {kind}, as `value` is")));
        }
        Ok((self.rule(typed.node)?, is_tuple))
    }

    fn players(&mut self, own: &PlayKeys, has_tuples: bool) -> Result<Vec<Mover>> {
        let players = match &own.players {
            Some(names) => names.iter().map(|name| name.0).collect(),
            None => vec![Mover::Max, Mover::Min],
        };
        let is_wrong = |player: &&Mover| match player {
            Mover::Chance => false,
            other => matches!(other, Mover::Player(_)) != has_tuples,
        };
        let (message, help) = match players.iter().find(is_wrong) {
            _ if players.is_empty() => (
                "the list of players is empty".to_owned(),
                "remove `players` to let MAX and MIN take turns",
            ),
            Some(side) if has_tuples => (
                format!("`value` is a list, so `{side}` cannot move"),
                "number the players, as in `players = [1, 2, 3]`",
            ),
            Some(player) => (
                format!("player {player} wants an item of a list, but `value` is a number"),
                "let `value` be a list with an item for each player, or use \"max\" and \"min\"",
            ),
            None => return Ok(players),
        };
        Err(self.sources.value(&KeyPath::from("players"), "").advise(message, help))
    }
}
