//! The keys of `game-tree` that say more about its nodes: who moves, probabilities and statistics.

use indexmap::IndexMap;
use search_core::{Mover, Number};
use search_spec::{Error, KeyPath, PlayerName, path};

use super::score::Fraction;
use crate::tree::GameTree;

pub(super) fn no_node<'a>(name: &str, names: impl Iterator<Item = &'a String>) -> Error {
    Error::new(format!("there is no node `{name}`")).suggest(name, names)
}

/// The node that is named by an entry of the table `key`.
fn find(tree: &GameTree, key: &str, name: &str) -> Result<usize, Error> {
    let node = tree.nodes.get_index_of(name);
    node.ok_or_else(|| no_node(name, tree.nodes.keys()).at_key(path![key, name]))
}

/// Sets `turns`, and checks that all who move suit the values.
pub(super) fn set_turns(
    tree: &mut GameTree,
    turns: &IndexMap<String, PlayerName>,
) -> Result<(), Error> {
    for (name, &PlayerName(mover)) in turns {
        tree.turns.insert(find(tree, "turns", name)?, mover);
    }
    let length = tree.tuples.values().next().map(Vec::len);
    let cycle = tree.players.iter().enumerate().map(|(index, &it)| (path!["players", index], it));
    let single = turns.iter().map(|(name, it)| (path!["turns", name], it.0));
    cycle.chain(single).try_for_each(|(place, mover)| check_mover(mover, length, place))
}

/// `length` is that of the tuples, if the values are tuples.
fn check_mover(mover: Mover, length: Option<usize>, place: KeyPath) -> Result<(), Error> {
    let error = match (mover, length) {
        (Mover::Max | Mover::Min, Some(_)) => {
            Error::new(format!("the values are tuples, so `{mover}` cannot move"))
                .help("number the players, as in `players = [1, 2, 3]`")
        }
        (Mover::Player(player), None) => Error::new(format!(
            "player {player} wants an item of a tuple, but the values are numbers"
        ))
        .help("write each value as a tuple, such as \"(1,2)\", or use \"max\" and \"min\""),
        (Mover::Player(player), Some(length)) if player > length => {
            Error::new(format!("the tuples have no item for player {player}"))
                .help(format!("number the players from 1 to {length}"))
        }
        _ => return Ok(()),
    };
    Err(error.at(place))
}

pub(super) fn set_probabilities(
    tree: &mut GameTree,
    probabilities: &IndexMap<String, Vec<Fraction>>,
) -> Result<(), Error> {
    for (name, list) in probabilities {
        let (node, place) = (find(tree, "probabilities", name)?, path!["probabilities", name]);
        let list: Vec<Number> = list.iter().map(|it| it.0).collect();
        let (given, children) = (list.len(), tree.nodes[node].children.len());
        if given != children || given == 0 {
            let message = format!(
                "the number of probabilities is {given}, and the number of children of `{name}` is {children}"
            );
            return Err(Error::new(message).at(place).help("give one probability for each child"));
        }
        if let Some(index) = list.iter().position(|&it| it <= Number::ZERO) {
            let error = Error::new("a probability must be above 0").at(place.join(index));
            return Err(error.help("leave out a child that cannot happen"));
        }
        let sum = list.iter().fold(Number::ZERO, |sum, &it| sum + it);
        if sum != 1.into() {
            let error = Error::new(format!("these probabilities add up to {sum}, and not to 1"));
            return Err(error.at(place).help("write an exact fraction in quotes, such as \"1/3\""));
        }
        tree.probabilities.insert(node, list);
    }
    Ok(())
}

pub(super) fn set_statistics(
    tree: &mut GameTree,
    statistics: &IndexMap<String, (Fraction, u32)>,
) -> Result<(), Error> {
    for (name, &(Fraction(total), visits)) in statistics {
        if !total.is_finite() {
            return Err(Error::new("a total must be finite").at(path!["statistics", name, 0]));
        }
        tree.statistics.insert(find(tree, "statistics", name)?, (total, visits.into()));
    }
    let visits = |node: &usize| tree.statistics.get(node).map_or(0, |it| it.1);
    for (index, (name, node)) in tree.nodes.iter().enumerate() {
        let (own, below) = (visits(&index), node.children.iter().map(visits).sum::<u64>());
        if own < below {
            let message = format!(
                "`{name}` has fewer visits than its children together: {own} against {below}"
            );
            let help =
                "each entry is [total, visits], and a visit of a child is also one of its parent";
            return Err(Error::new(message).at(path!["statistics", name]).help(help));
        }
    }
    Ok(())
}
