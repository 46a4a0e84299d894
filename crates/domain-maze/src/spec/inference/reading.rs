//! What is known about the symbols of a maze so far.

use std::collections::BTreeSet;

use itertools::Itertools;
use search_spec::Context;

use crate::cells::{Cells, Symbol};
use crate::formats::lines::shown;
use crate::legend::Legend;
use crate::spec::keys::Keys;
use crate::{Position, Tile};

pub(in crate::spec) struct Reading<'a> {
    pub(in crate::spec) cells: &'a Cells,
    pub(in crate::spec) keys: &'a Keys,
    pub(in crate::spec) legend: Legend,
    /// The symbols whose meaning comes from a key or a rule, and not from a default.
    pub(in crate::spec) settled: BTreeSet<String>,
    /// The characters that mark the start or a goal.
    pub(in crate::spec) marks: Vec<char>,
    /// The start and then the goals, as far as they are known.
    pub(in crate::spec) ends: Vec<Position>,
    /// Whether each character of the text is a cell.
    pub(in crate::spec) is_drawn: bool,
    /// A line for each inference.
    pub(in crate::spec) notes: &'a mut Vec<String>,
    pub(in crate::spec) context: &'a mut Context,
}

impl<'a> Reading<'a> {
    /// The symbols that a rule may still give a meaning.
    pub(super) fn unsettled(&self) -> impl Iterator<Item = &'a Symbol> {
        self.cells.symbols.iter().filter(|symbol| !self.settled.contains(&symbol.name))
    }

    pub(super) fn unsettled_named(&self, name: &str) -> Option<&'a Symbol> {
        self.unsettled().find(|symbol| symbol.name == name)
    }

    /// The symbols that have no meaning yet.
    pub(super) fn unknown(&self) -> Vec<&'a Symbol> {
        self.unsettled().filter(|symbol| !self.legend.contains_key(&symbol.name)).collect()
    }

    pub(super) fn is_wall(&self, name: &str) -> bool {
        self.legend.get(name) == Some(&Tile::Wall)
    }

    /// Whether the maze has a wall that is none of these characters.
    pub(super) fn has_wall_besides(&self, characters: &str) -> bool {
        self.names_besides(characters).any(|name| self.is_wall(name))
    }

    /// Whether the maze has floor or terrain that is no mark and none of these characters.
    pub(super) fn has_floor_besides(&self, characters: &str) -> bool {
        self.names_besides(characters).any(|name| {
            let is_mark = name.parse().is_ok_and(|it| self.marks.contains(&it));
            self.legend.contains_key(name) && !self.is_wall(name) && !is_mark
        })
    }

    fn names_besides(&self, characters: &str) -> impl Iterator<Item = &'a str> {
        let names = self.cells.symbols.iter().map(|symbol| symbol.name.as_str());
        names.filter(move |name| !characters.contains(name))
    }

    /// A spec that sets `walls` has named all walls, and likewise for `floor`.
    pub(super) fn may_infer(&self, tile: Tile) -> bool {
        if tile == Tile::Wall { self.keys.walls.is_none() } else { self.keys.floor.is_none() }
    }

    pub(super) fn settle(&mut self, name: &str, tile: Tile) {
        self.legend.insert(name.to_owned(), tile);
        self.settled.insert(name.to_owned());
    }

    /// Makes the symbols wall or floor and says why, unless the keys rule that out.
    pub(super) fn conclude(&mut self, symbols: &[&Symbol], tile: Tile, why: &str) {
        if symbols.is_empty() || !self.may_infer(tile) {
            return;
        }
        for symbol in symbols {
            self.settle(&symbol.name, tile);
        }
        let names = match symbols {
            [_, _, _, _, ..] => format!("`{}`", symbols.iter().map(|it| &it.name).join("")),
            _ => symbols.iter().map(|symbol| shown(&symbol.name)).join(" and "),
        };
        let verb = if symbols.len() == 1 { "is" } else { "are" };
        let what = if tile == Tile::Wall { "wall" } else { "floor" };
        self.notes.push(format!(
            "{names} {verb} read as {what}{why}; set `walls` and `floor` to confirm or change that"
        ));
    }
}
