//! The `river` domain of specs.

use search_spec::internal::{ChildOrder, Statement};
use search_spec::{Context, Domain, Error, Instance, KeyPath, path};
use serde::Deserialize;

use crate::{Group, Heuristic, River};

/// `domain = "river"`: missionaries and cannibals, for a [`search_spec::Registry`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RiverDomain;

/// The keys of `[problem]`.
#[derive(Debug, Deserialize)]
pub struct Keys {
    missionaries: Option<u32>,
    cannibals: Option<u32>,
    boat: Option<u32>,
    moves: Option<Vec<[u32; 2]>>,
    safe_boat: Option<bool>,
    #[serde(default)]
    heuristic: Heuristic,
}

impl Domain for RiverDomain {
    const NAME: &'static str = "river";
    const SUMMARY: &'static str = "missionaries and cannibals, in any number";
    const TEMPLATE: &'static str = include_str!("template.toml");
    const SCHEMA: &'static str = include_str!("schema.json");

    type Keys = Keys;

    fn load(keys: Keys, context: &mut Context) -> Result<Instance, Error> {
        let everyone = Group::new(keys.missionaries.unwrap_or(3), keys.cannibals.unwrap_or(3));
        let loads: Vec<Group> =
            keys.moves.iter().flatten().map(|&[m, c]| Group::new(m, c)).collect();
        let placed = |error| place(&error, everyone, &loads);

        let river =
            River::new(everyone.missionaries(), everyone.cannibals(), keys.boat.unwrap_or(2));
        let river = river.map_err(placed)?.with_heuristic(keys.heuristic);
        let river = match (&keys.moves, keys.safe_boat) {
            (Some(_), _) if loads.is_empty() => {
                let help = "list loads as [missionaries, cannibals], or remove `moves` to use every load that fits";
                return Err(Error::new("there are no moves").at("moves").help(help));
            }
            (Some(_), _) => river.with_moves(loads.iter().copied()).map_err(placed)?,
            (None, Some(false)) => river.with_any_load(),
            (None, _) => river,
        };

        if let (Some(true), Some(load)) = (keys.safe_boat, loads.iter().find(|it| !it.is_safe())) {
            context.warn(format!(
                "`safe_boat` only chooses the default loads, so the listed load {load} is used"
            ));
        }
        if !everyone.is_safe() {
            context.warn(
                "there are more cannibals than missionaries, so no safe state has everyone across",
            );
        }
        let moves: Vec<_> =
            river.moves().iter().map(|it| [it.missionaries(), it.cannibals()]).collect();
        let (loads, heuristic) = (river.moves().to_vec(), keys.heuristic);
        let boat = keys.boat.unwrap_or(2);
        let stated = move || statement(everyone, boat, &loads, heuristic);
        Ok(Instance::parallel_problem(river).with_moves(moves).with_statement(stated))
    }
}

/// The puzzle in words, for the sheet of an exam.
fn statement(everyone: Group, boat: u32, loads: &[Group], heuristic: Heuristic) -> Statement {
    let (missionaries, cannibals) = (everyone.missionaries(), everyone.cannibals());
    let rules = format!(
        "Missionaries and cannibals must cross a river in a boat that holds {boat}. If a bank has any \
         missionaries, the cannibals there must not outnumber them. A state (m,c,b) gives the \
         missionaries and the cannibals on the starting bank, and b is 1 if the boat is there and 0 \
         if it is not. The start is ({missionaries},{cannibals},1), and the goal is (0,0,0). A move \
         (m,c) takes that many missionaries and cannibals to the other bank, and costs 1."
    );
    let estimate = match heuristic {
        Heuristic::Zero => "0 for every state",
        Heuristic::Crossings => {
            "the number of crossings that would be needed if nobody could be eaten, with the boat \
             going over full and one person rowing it back"
        }
    };
    Statement {
        rules,
        heuristic: format!("The heuristic h is {estimate}."),
        order: ChildOrder::Moves(loads.iter().map(ToString::to_string).collect()),
        ..Statement::default()
    }
}

fn place(error: &crate::Error, everyone: Group, loads: &[Group]) -> Error {
    let last =
        |load| -> KeyPath { path!["moves", loads.iter().rposition(|&it| it == load).unwrap_or(0)] };
    let spec_error = Error::new(error.to_string());
    match *error {
        crate::Error::Nobody => spec_error.at("missionaries").help("give at least one person"),
        crate::Error::TooManyPeople(many) if many == everyone.missionaries() => {
            spec_error.at("missionaries")
        }
        crate::Error::TooManyPeople(_) => spec_error.at("cannibals"),
        crate::Error::Boat(_) => spec_error.at("boat"),
        crate::Error::Load { load, .. } if load.size() == 0 => {
            spec_error.at(last(load)).help("remove it: somebody has to row")
        }
        crate::Error::Load { load, .. } => {
            spec_error.at(last(load)).help(format!("remove it, or set `boat = {}`", load.size()))
        }
        crate::Error::RepeatedLoad(load) => spec_error.at(last(load)).help("remove one"),
    }
}
