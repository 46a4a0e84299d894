//! What the symbols of a maze mean where the keys do not say. docs/mazes.md lists these rules.

mod border;
mod characters;
pub(super) mod ends;
mod numbers;
pub(super) mod reading;

use self::reading::Reading;
use crate::legend::Fault;

/// A rule gives some symbols a meaning and says so, does nothing, or refuses an ambiguous maze.
type Rule = fn(&mut Reading<'_>) -> Result<(), Fault>;

/// In the order in which they are applied. A rule never changes what a key or an earlier rule said.
const RULES: [Rule; 11] = [
    characters::fixed_spaces,
    characters::drawn_path,
    characters::usual_walls,
    characters::border_is_wall,
    numbers::impassable,
    numbers::zeros_and_ones,
    numbers::costs,
    characters::passages,
    characters::network_of_lines,
    characters::only_floor,
    characters::stars,
];

pub(super) fn infer(reading: &mut Reading<'_>) -> Result<(), Fault> {
    RULES.iter().try_for_each(|rule| rule(reading))
}
