//! The ground and its two ends, from a drawing, a map or a seed.

use search_spec::{Context, Error, Source, path};

use super::keys::{Filler, Keys, Kind, Random, Spot, refuse};
use super::picture::Look;
use super::text::Text;
use super::{legend, plain, slips};
use crate::drawing::{Drawing, End, GOAL, START};
use crate::ground::Ground;
use crate::moving_ai::{map_tile, read_map};
use crate::{Diagonals, Position, Tile, random};

/// A maze before its moves are known.
pub(super) struct Layout {
    pub(super) ground: Ground,
    pub(super) start: Position,
    pub(super) goals: Vec<Position>,
    /// What holds if the spec does not say.
    pub(super) diagonals: Diagonals,
    pub(super) look: Look,
}

pub(super) fn drawn(text: Text, keys: &Keys, context: &mut Context) -> Result<Layout, Error> {
    let (start, goal) = spots(keys)?;
    let named = legend::named(keys, context)?;
    let marks =
        [legend::marks(START, &start, &goal, &named), legend::marks(GOAL, &goal, &start, &named)];
    let filler = match keys.short_rows {
        Some(Filler::Wall) => Tile::Wall,
        Some(Filler::Floor) | None => Tile::Floor,
    };
    let drawing = Drawing::new(text.as_str());
    let ground = drawing.ground(&legend::complete(named, keys, &marks), filler);
    let ground = ground.map_err(|error| text.place(error))?;
    let doubts = [slips::short_row(&drawing, ground.columns, keys), slips::spacing(&drawing, keys)];
    doubts.into_iter().flatten().for_each(|doubt| context.warn(doubt));

    let only = |end, marks: &[char]| drawing.only(end, marks).map_err(|error| text.place(error));
    let start = match start {
        Spot::Positions(positions) => one_start(&positions)?,
        Spot::Unset | Spot::Mark(_) => only(START, &marks[0])?,
    };
    let goals = match goal {
        Spot::Positions(positions) => positions,
        Spot::Mark(_) if drawing.find(&marks[1]).next().is_some() => {
            drawing.find(&marks[1]).map(|(position, _)| position).collect()
        }
        Spot::Unset | Spot::Mark(_) => vec![only(GOAL, &marks[1])?],
    };
    Ok(Layout { ground, start, goals, diagonals: Diagonals::Never, look: Look::Drawn(text, marks) })
}

pub(super) fn map(file: Source, keys: &Keys, context: &mut Context) -> Result<Layout, Error> {
    let text = Text::File(file);
    let ground = map_ground(&text, keys, context)?;
    let (start, goal) = spots(keys)?;
    let start = one_start(&positions(START, start, None, "a map")?)?;
    let goals = positions(GOAL, goal, None, "a map")?;
    Ok(Layout { ground, start, goals, diagonals: Diagonals::Clear, look: Look::Map(text) })
}

pub(super) fn map_ground(text: &Text, keys: &Keys, context: &mut Context) -> Result<Ground, Error> {
    refuse(&[("short_rows", keys.short_rows.is_some())], "a map's rows are all of one length")?;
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
    let (start, goal) = spots(keys)?;

    let Random { rows, columns, seed, density, kind } = wanted;
    let ground = match (kind, density) {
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
    let ground = ground.map_err(|error| match error {
        crate::Error::Density(_) => plain(error).at(path!["random", "density"]).help("20% is 0.2"),
        _ => plain(error).at("random"),
    })?;
    let start = one_start(&positions(START, start, Some((0, 0)), "a random maze")?)?;
    let goals = positions(GOAL, goal, Some((rows - 1, columns - 1)), "a random maze")?;
    Ok(Layout { ground, start, goals, diagonals: Diagonals::Never, look: Look::Plain })
}

fn spots(keys: &Keys) -> Result<(Spot, Spot), Error> {
    Ok((Spot::read(START.key, keys.start.as_ref())?, Spot::read(GOAL.key, keys.goal.as_ref())?))
}

/// One end of a maze that has no marks.
fn positions(
    End { key, .. }: End,
    spot: Spot,
    default: Option<Position>,
    what: &str,
) -> Result<Vec<Position>, Error> {
    match (spot, default) {
        (Spot::Positions(positions), _) => Ok(positions),
        (Spot::Unset, Some(position)) => Ok(vec![position]),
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
