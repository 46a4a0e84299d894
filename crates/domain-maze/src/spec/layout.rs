//! Reads the tiles, the starts and the goals from a map or a seed.

use std::collections::BTreeMap;

use search_spec::{Error, Source, path};

use super::keys::{Keys, Kind, Marker, Random, refuse};
use super::picture::Notation;
use super::text::Text;
use super::{Loading, named, spec_error};
use crate::formats::map::{map_tile, read_map};
use crate::legend::{End, GOAL, START};
use crate::tile_map::TileMap;
use crate::{Diagonals, Position, random};

/// A maze before its moves are known.
pub(super) struct Layout {
    pub(super) tiles: TileMap,
    pub(super) starts: Vec<Position>,
    pub(super) goals: Vec<Position>,
    /// The default, if the spec does not set `diagonals`.
    pub(super) diagonals: Diagonals,
    pub(super) notation: Notation,
}

pub(super) fn map(file: Source, loading: &mut Loading<'_>) -> Result<Layout, Error> {
    let text = Text::File(file);
    let tiles = map_tiles(&text, loading)?;
    let [start, goal] = markers(loading.keys)?;
    let starts = positions(START, start, None, "a map")?;
    let goals = positions(GOAL, goal, None, "a map")?;
    Ok(Layout { tiles, starts, goals, diagonals: Diagonals::Clear, notation: Notation::Map(text) })
}

pub(super) fn map_tiles(text: &Text, loading: &mut Loading<'_>) -> Result<TileMap, Error> {
    let keys = loading.keys;
    refuse(&keys.about_text(), "a map has a fixed format")?;
    refuse(&[("costs", keys.costs.is_some())], "a map has no numbers")?;
    refuse(&[("short_rows", keys.short_rows.is_some())], "all rows of a map have the same length")?;
    let named = named::legend(keys, None, loading.context)?;
    let named: BTreeMap<char, _> =
        named.into_iter().filter_map(|(name, tile)| Some((name.parse().ok()?, tile))).collect();
    loading.check_size(1, text.as_str().len(), 0)?;
    let tile = |character| named.get(&character).copied().or_else(|| map_tile(character));
    read_map(text.as_str(), tile, loading.watch).map_err(|error| text.place(error))
}

pub(super) fn random(wanted: Random, loading: &Loading<'_>) -> Result<Layout, Error> {
    let Loading { keys, watch, .. } = *loading;
    let about_characters = [
        ("walls", keys.walls.is_some()),
        ("floor", keys.floor.is_some()),
        ("format", keys.format.is_some()),
        ("costs", keys.costs.is_some()),
        ("terrain", keys.terrain.is_some()),
        ("short_rows", keys.short_rows.is_some()),
    ];
    refuse(
        &[&about_characters[..], &keys.about_text()].concat(),
        "a random maze is not drawn in characters",
    )?;
    let [start, goal] = markers(keys)?;

    let Random { rows, columns, seed, density, kind } = wanted;
    loading.check_size(rows, columns, 0)?;
    let tiles = match (kind, density) {
        (Some(Kind::Perfect), Some(_)) => {
            return Err(Error::new("a perfect maze has no `density`")
                .at_key(path!["random", "density"])
                .help("remove it, or set `kind = \"scatter\"`"));
        }
        (Some(Kind::Perfect), None) => random::perfect(rows, columns, seed, watch),
        (Some(Kind::Scatter) | None, _) => {
            random::scatter(rows, columns, seed, density.unwrap_or(0.2), watch)
        }
    };
    let tiles = tiles.map_err(|error| match error {
        crate::Error::Density(_) => {
            spec_error(error).at(path!["random", "density"]).help("20% is 0.2")
        }
        _ => spec_error(error).at("random"),
    })?;
    let starts = positions(START, start, Some((0, 0)), "a random maze")?;
    let goals = positions(GOAL, goal, Some((rows - 1, columns - 1)), "a random maze")?;
    Ok(Layout { tiles, starts, goals, diagonals: Diagonals::Never, notation: Notation::Generated })
}

pub(super) fn markers(keys: &Keys) -> Result<[Marker; 2], Error> {
    Ok([Marker::read(START.key, keys.start.as_ref())?, Marker::read(GOAL.key, keys.goal.as_ref())?])
}

/// The starts or the goals of a maze that has no marks.
fn positions(
    End { key, .. }: End,
    marker: Marker,
    default: Option<Position>,
    what: &str,
) -> Result<Vec<Position>, Error> {
    match (marker, default) {
        (Marker::Positions(positions), _) => Ok(positions),
        (Marker::Unset, Some(position)) => Ok(vec![position]),
        _ => Err(Error::new(format!("no character marks the {key} of {what}")).at(key).help(
            format!("give its row and column, as in `{key} = [3, 5]` or `--set '{key}=[3,5]'`"),
        )),
    }
}
