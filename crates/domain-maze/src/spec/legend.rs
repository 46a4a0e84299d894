//! What each character means, by `walls`, `floor`, `terrain`, `start` and `goal`.

use search_spec::{Context, Error, path};

use super::keys::{Keys, Marker, joined, one_character};
use super::spec_error;
use crate::Tile;
use crate::drawing::{End, FLOOR, Legend, WALLS, shown};
use crate::tile_map::check_cost;

/// The characters that the spec itself names. They win over any default.
pub(super) fn named(keys: &Keys, context: &mut Context) -> Result<Legend, Error> {
    let floor = keys.floor.as_ref().map(joined).unwrap_or_default();
    let mut legend: Legend = floor.chars().map(|free| (free, Tile::Floor)).collect();
    for (name, &amount) in keys.terrain.iter().flatten() {
        let place = path!["terrain", name];
        let character = one_character(name).map_err(|error| error.at_key(&place))?;
        let cost = context.cost(amount).and_then(|cost| check_cost(cost).map_err(spec_error));
        let help = "put characters that cannot be entered in `walls`";
        legend.insert(character, Tile::Terrain(cost.map_err(|error| error.at(&place).help(help))?));
    }
    for wall in keys.walls.as_ref().map(joined).unwrap_or_default().chars() {
        let other = match legend.insert(wall, Tile::Wall) {
            None | Some(Tile::Wall) => continue,
            Some(Tile::Terrain(_)) => "terrain",
            Some(_) => "floor",
        };
        let message = format!("{} is in both `walls` and `{other}`", shown(wall));
        return Err(Error::new(message).at("walls").help("remove it from one of them"));
    }
    Ok(legend)
}

/// The characters that may mark the start or the goal. A default that the spec uses for something
/// else, such as `terrain = { G = 2 }` for grass, is not a mark.
pub(super) fn marks(end: End, marker: &Marker, other_end: &Marker, named: &Legend) -> Vec<char> {
    let is_free = |mark: &char| {
        named.get(mark).is_none_or(|&tile| tile == Tile::Floor)
            && !matches!(other_end, Marker::Mark(other) if other == mark)
    };
    match *marker {
        Marker::Mark(mark) => vec![mark],
        Marker::Unset | Marker::Positions(_) => end.marks.into_iter().filter(is_free).collect(),
    }
}

/// Adds the marks and then the defaults to the characters that the spec names.
pub(super) fn complete(mut legend: Legend, keys: &Keys, marks: &[Vec<char>; 2]) -> Legend {
    let walls = if keys.walls.is_some() { "" } else { WALLS };
    let floor = if keys.floor.is_some() { "" } else { FLOOR };
    let free = marks.iter().flatten().copied().chain(floor.chars()).map(|it| (it, Tile::Floor));
    for (character, tile) in free.chain(walls.chars().map(|wall| (wall, Tile::Wall))) {
        legend.entry(character).or_insert(tile);
    }
    legend
}
