//! What each symbol means by `walls`, `floor`, `terrain`, `start` and `goal`, or by default.

use itertools::Itertools;
use search_spec::{Amount, Context, Error, OrList, path};

use super::keys::{Characters, Keys, Marker, items, one_character};
use super::spec_error;
use crate::Tile;
use crate::cells::{Cells, symbol_name};
use crate::formats::lines::shown;
use crate::formats::separated::Known;
use crate::legend::{End, FLOOR, GOAL, Legend, START, WALLS};
use crate::tile_map::check_cost;

/// The symbols that the spec itself names. They win over any default.
///
/// `separated` has the cells, if they may be longer than one character.
pub(super) fn legend(
    keys: &Keys,
    separated: Option<&Cells>,
    context: &mut Context,
) -> Result<Legend, Error> {
    let floor = symbols(keys.floor.as_ref(), separated);
    let mut legend: Legend = floor.into_iter().map(|free| (free, Tile::Floor)).collect();
    for (name, &amount) in keys.terrain.iter().flatten() {
        let place = path!["terrain", name];
        if !separated.is_some_and(|cells| is_one_symbol(name, cells)) {
            one_character(name).map_err(|error| error.at_key(&place))?;
        }
        let cost = context.cost(amount).and_then(|cost| check_cost(cost).map_err(spec_error));
        let help = "put characters that cannot be entered in `walls`";
        let cost = cost.map_err(|error| error.at(&place).help(help))?;
        legend.insert(symbol_name(name), Tile::Terrain(cost));
    }
    for wall in symbols(keys.walls.as_ref(), separated) {
        let other = match legend.insert(wall.clone(), Tile::Wall) {
            None | Some(Tile::Wall) => continue,
            Some(Tile::Terrain(_)) => "terrain",
            Some(_) => "floor",
        };
        let message = format!("{} is in both `walls` and `{other}`", shown(&wall));
        return Err(Error::new(message).at("walls").help("remove it from one of them"));
    }
    Ok(legend)
}

fn symbols(written: Option<&Characters>, separated: Option<&Cells>) -> Vec<String> {
    let of_item = |item: &str| {
        if separated.is_some_and(|cells| is_one_symbol(item, cells)) {
            vec![symbol_name(item)]
        } else {
            item.chars().map(String::from).collect()
        }
    };
    items(written).flat_map(of_item).collect()
}

/// Whether a text in the keys is a word or a number such as `-1`, and not several characters.
fn is_one_symbol(text: &str, cells: &Cells) -> bool {
    let name = symbol_name(text);
    let mut names = cells.symbols.iter().map(|symbol| &symbol.name);
    if text.parse::<Amount>().is_err() {
        return !text.is_empty() && names.contains(&name);
    }
    // Among single digits, `12` stands for 1 and 2.
    let is_digits = text.chars().all(|it| it.is_ascii_digit()) && text.chars().all_unique();
    !is_digits || names.any(|name| name.chars().count() > 1)
}

/// The characters that may mark the start or the goal. A default that the spec uses for something
/// else, such as `terrain = { G = 2 }` for grass, is not a mark.
pub(super) fn marks(end: End, marker: &Marker, other_end: &Marker, named: &Legend) -> Vec<char> {
    let is_free = |mark: &char| {
        named.get(&mark.to_string()).is_none_or(|&tile| tile == Tile::Floor)
            && !matches!(other_end, Marker::Mark(other) if other == mark)
    };
    match *marker {
        Marker::Mark(mark) => vec![mark],
        Marker::Unset | Marker::Positions(_) => end.marks.into_iter().filter(is_free).collect(),
    }
}

fn default_walls_and_floor(keys: &Keys) -> (&'static str, &'static str) {
    (if keys.walls.is_some() { "" } else { WALLS }, if keys.floor.is_some() { "" } else { FLOOR })
}

pub(super) fn with_defaults(mut legend: Legend, keys: &Keys) -> Legend {
    let (walls, floor) = default_walls_and_floor(keys);
    let free = floor.chars().map(|free| (free, Tile::Floor));
    for (character, tile) in free.chain(walls.chars().map(|wall| (wall, Tile::Wall))) {
        legend.entry(character.to_string()).or_insert(tile);
    }
    legend
}

/// The characters to which the keys or the defaults give a meaning.
pub(super) fn characters(keys: &Keys) -> Known {
    let (walls, floor) = default_walls_and_floor(keys);
    let terrain = keys.terrain.iter().flatten().map(|(name, _)| name.as_str());
    let marks = [&keys.start, &keys.goal].into_iter().filter_map(|end| match end {
        Some(OrList::One(mark)) => Some(mark.0.as_str()),
        _ => None,
    });
    let named_walls: String = items(keys.walls.as_ref()).collect();
    let marks = marks.collect::<String>() + &START.marks.iter().chain(&GOAL.marks).join("");
    let named = items(keys.floor.as_ref()).chain(terrain).join("") + &named_walls + &marks;
    Known {
        names_space: named.contains(char::is_whitespace),
        names_bar: named.contains('|'),
        all: named + walls + floor,
        marks,
        walls: named_walls + walls,
    }
}
