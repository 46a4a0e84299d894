//! Reads the tiles, the start and the goals from a drawing, a map or a seed.

use search_spec::{Context, Error, Source, path};

use super::keys::{Filler, Keys, Kind, Marker, Random, refuse};
use super::picture::Notation;
use super::text::Text;
use super::{legend, spec_error, warnings};
use crate::drawing::{Drawing, End, GOAL, START};
use crate::moving_ai::{map_tile, read_map};
use crate::tile_map::TileMap;
use crate::{Diagonals, Position, Tile, random};

/// A maze before its moves are known.
pub(super) struct Layout {
    pub(super) tiles: TileMap,
    pub(super) start: Position,
    pub(super) goals: Vec<Position>,
    /// The default, if the spec does not set `diagonals`.
    pub(super) diagonals: Diagonals,
    pub(super) notation: Notation,
}

pub(super) fn drawn(text: Text, keys: &Keys, context: &mut Context) -> Result<Layout, Error> {
    let (start, goal) = ends(keys)?;
    let named = legend::named(keys, context)?;
    let marks =
        [legend::marks(START, &start, &goal, &named), legend::marks(GOAL, &goal, &start, &named)];
    let filler = match keys.short_rows {
        Some(Filler::Wall) => Tile::Wall,
        Some(Filler::Floor) | None => Tile::Floor,
    };
    let drawing = Drawing::new(text.as_str());
    let tiles = drawing.tiles(&legend::complete(named, keys, &marks), filler);
    let tiles = tiles.map_err(|error| text.place(error))?;
    let found =
        [warnings::short_row(&drawing, tiles.columns, keys), warnings::spacing(&drawing, keys)];
    found.into_iter().flatten().for_each(|warning| context.warn(warning));

    let only = |end, marks: &[char]| drawing.only(end, marks).map_err(|error| text.place(error));
    let start = match start {
        Marker::Positions(positions) => one_start(&positions)?,
        Marker::Unset | Marker::Mark(_) => only(START, &marks[0])?,
    };
    let goals = match goal {
        Marker::Positions(positions) => positions,
        Marker::Mark(_) if drawing.find(&marks[1]).next().is_some() => {
            drawing.find(&marks[1]).map(|(position, _)| position).collect()
        }
        Marker::Unset | Marker::Mark(_) => vec![only(GOAL, &marks[1])?],
    };
    let notation = Notation::Drawn(text, marks);
    Ok(Layout { tiles, start, goals, diagonals: Diagonals::Never, notation })
}

pub(super) fn map(file: Source, keys: &Keys, context: &mut Context) -> Result<Layout, Error> {
    let text = Text::File(file);
    let tiles = map_tiles(&text, keys, context)?;
    let (start, goal) = ends(keys)?;
    let start = one_start(&positions(START, start, None, "a map")?)?;
    let goals = positions(GOAL, goal, None, "a map")?;
    Ok(Layout { tiles, start, goals, diagonals: Diagonals::Clear, notation: Notation::Map(text) })
}

pub(super) fn map_tiles(text: &Text, keys: &Keys, context: &mut Context) -> Result<TileMap, Error> {
    refuse(&[("short_rows", keys.short_rows.is_some())], "all rows of a map have the same length")?;
    let named = legend::named(keys, context)?;
    let tile = |character| named.get(&character).copied().or_else(|| map_tile(character));
    read_map(text.as_str(), tile).map_err(|error| text.place(error))
}

pub(super) fn random(wanted: Random, keys: &Keys) -> Result<Layout, Error> {
    let about_characters = [
        ("walls", keys.walls.is_some()),
        ("floor", keys.floor.is_some()),
        ("terrain", keys.terrain.is_some()),
        ("short_rows", keys.short_rows.is_some()),
    ];
    refuse(&about_characters, "a random maze is not drawn in characters")?;
    let (start, goal) = ends(keys)?;

    let Random { rows, columns, seed, density, kind } = wanted;
    let tiles = match (kind, density) {
        (Some(Kind::Perfect), Some(_)) => {
            return Err(Error::new("a perfect maze has no `density`")
                .at_key(path!["random", "density"])
                .help("remove it, or set `kind = \"scatter\"`"));
        }
        (Some(Kind::Perfect), None) => random::perfect(rows, columns, seed),
        (Some(Kind::Scatter) | None, _) => {
            random::scatter(rows, columns, seed, density.unwrap_or(0.2))
        }
    };
    let tiles = tiles.map_err(|error| match error {
        crate::Error::Density(_) => {
            spec_error(error).at(path!["random", "density"]).help("20% is 0.2")
        }
        _ => spec_error(error).at("random"),
    })?;
    let start = one_start(&positions(START, start, Some((0, 0)), "a random maze")?)?;
    let goals = positions(GOAL, goal, Some((rows - 1, columns - 1)), "a random maze")?;
    Ok(Layout { tiles, start, goals, diagonals: Diagonals::Never, notation: Notation::Generated })
}

fn ends(keys: &Keys) -> Result<(Marker, Marker), Error> {
    Ok((Marker::read(START.key, keys.start.as_ref())?, Marker::read(GOAL.key, keys.goal.as_ref())?))
}

/// The start or the goals of a maze that has no marks.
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

fn one_start(positions: &[Position]) -> Result<Position, Error> {
    match *positions {
        [start] => Ok(start),
        _ => Err(Error::new("a maze has exactly one start")
            .at("start")
            .help("write it as [row, column]")),
    }
}
