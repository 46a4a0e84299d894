//! The rules for numbers, which are walls and floor, or costs.

use itertools::Itertools;
use search_core::Decimal;
use search_spec::Amount;

use super::border::{beside, gaps, is_corner};
use super::reading::Reading;
use crate::cells::Symbol;
use crate::formats::lines::shown;
use crate::legend::Fault;
use crate::maze::label;
use crate::tile_map::check_cost;
use crate::{Move, Tile};

const WHICH_IS_WALL: &str = "set `walls = 1` or `walls = 0`, and check `start` and `goal`, which \
                             count rows and columns from 0";

fn amount(name: &str) -> Option<Amount> {
    name.replace(',', ".").parse().ok()
}

fn unknown_numbers<'a>(reading: &Reading<'a>) -> Vec<(&'a Symbol, Amount)> {
    let numbers = reading.unknown().into_iter();
    numbers.filter_map(|symbol| Some((symbol, amount(&symbol.name)?))).collect()
}

/// `inf` and `-1` cannot be costs.
#[expect(clippy::unnecessary_wraps, reason = "all rules have the same type")]
pub(super) fn impassable(reading: &mut Reading<'_>) -> Result<(), Fault> {
    for symbol in reading.unknown() {
        match symbol.name.as_str() {
            // This is what the number says, so nothing is inferred.
            "inf" | "∞" => reading.settle(&symbol.name, Tile::Wall),
            "-1" => reading.conclude(&[symbol], Tile::Wall, ""),
            _ => {}
        }
    }
    Ok(())
}

/// If the only numbers are 0 and 1, one of them is wall and the other is floor.
pub(super) fn zeros_and_ones(reading: &mut Reading<'_>) -> Result<(), Fault> {
    let numbers = unknown_numbers(reading).into_iter().map(|(symbol, _)| symbol).collect_vec();
    let are_bits = numbers.iter().all(|symbol| symbol.name == "0" || symbol.name == "1");
    if !are_bits || reading.keys.costs == Some(true) {
        return Ok(());
    }
    let (has_wall, has_floor) = (reading.has_wall_besides(""), reading.has_floor_besides("*"));
    match numbers[..] {
        [only] if !has_floor => {
            reading.conclude(&[only], Tile::Floor, ", because the maze has no other floor");
        }
        [only] if !has_wall && !has_terrain(reading) => {
            reading.conclude(&[only], Tile::Wall, ", because the maze has no other wall");
        }
        [one, other] if !has_wall && !has_floor && reading.may_infer(Tile::Wall) => {
            let wall = wall_of_bits(reading, one)?;
            let (wall, floor) = if one.name == wall { (one, other) } else { (other, one) };
            reading.settle(&wall.name, Tile::Wall);
            reading.settle(&floor.name, Tile::Floor);
            reading.notes.push(format!(
                "`{}` is read as wall and `{}` as floor; set `walls` and `floor` to confirm or \
                 change that",
                wall.name, floor.name
            ));
        }
        _ => {}
    }
    Ok(())
}

fn has_terrain(reading: &Reading<'_>) -> bool {
    reading.keys.terrain.as_ref().is_some_and(|terrain| !terrain.is_empty())
}

/// Usually 1 is wall. The cells of the start and the goals, and the border, may show otherwise.
fn wall_of_bits(reading: &Reading<'_>, first: &Symbol) -> Result<&'static str, Fault> {
    let (cells, ends) = (reading.cells, &reading.ends);
    let size = (cells.rows(), cells.columns);
    let surrounds = |bit| gaps(size, |cell| cells.get(cell) == Some(bit)).is_some();
    let stand_on = |bit| ends.iter().any(|&end| cells.get(end) == Some(bit));
    let touches_zero =
        |&end| Move::ALL.iter().any(|step| cells.get(beside(end, step.delta())) == Some("0"));
    let wall = match (stand_on("0"), stand_on("1")) {
        (true, false) => Some("1"),
        // An end that is on a wall is then reported.
        (true, true) => Some(if surrounds("0") { "0" } else { "1" }),
        // The positions may be wrong, if they are in a border without gaps.
        (false, true) => {
            let is_closed = gaps(size, |cell| cells.get(cell) == Some("1"));
            is_closed.is_none().then_some("0")
        }
        (false, false) if surrounds("0") && ends.is_empty() => Some("0"),
        (false, false) if surrounds("0") => {
            ends.iter().any(|&end| is_corner(size, end)).then_some("1")
        }
        (false, false) => {
            let inside = ends.iter().filter(|&&end| cells.get(end).is_some());
            inside.into_iter().all(touches_zero).then_some("1")
        }
    };
    let message = "it is not clear whether 0 or 1 is the wall in this maze";
    wall.ok_or_else(|| Fault::at(first.first, message.to_owned(), WHICH_IS_WALL))
}

/// Any other number is the cost of entering its cell.
pub(super) fn costs(reading: &mut Reading<'_>) -> Result<(), Fault> {
    let numbers = unknown_numbers(reading);
    let is_inferred = reading.keys.costs.is_none();
    if numbers.is_empty() || !reading.keys.costs.unwrap_or_else(|| !has_codes(reading)) {
        return Ok(());
    }
    check_rectangle(reading)?;
    let has_point = numbers.iter().any(|(symbol, _)| symbol.name.contains('.'));
    for (symbol, amount) in numbers {
        let fault = |message: String, help| Err(Fault::at(symbol.first, message, help));
        let name = shown(&symbol.name);
        if let Some((whole, fraction)) = symbol.name.split_once(',')
            && (has_point || (fraction.len() == 3 && whole != "0"))
        {
            let help = "write decimals with a point, and thousands without a separator";
            return fault(format!("the comma in {name} may mark decimals or thousands"), help);
        }
        let cost = reading.context.number(amount);
        if let Err(error) = check_cost(cost) {
            return fault(
                format!("{name} is no cost: {error}"),
                "if it is a wall, put it in `walls`",
            );
        }
        // The cost of the start is never paid, so people often write 0 there.
        let at_ends = || reading.ends.iter().filter(|&&end| reading.cells.get(end) == Some("0"));
        if is_inferred && cost == Decimal::ZERO && at_ends().count() < symbol.count {
            let help = "set `walls = 0` if it is a wall, or `costs = true` if it is a cost of 0; if \
                        the numbers are codes, name them in `walls`, `floor`, `start` and `goal`";
            return fault(
                "`0` may be a wall, floor, or a cell that costs nothing".to_owned(),
                help,
            );
        }
        reading.settle(&symbol.name, Tile::Terrain(cost));
    }
    if is_inferred {
        let what = if reading.is_drawn { "digit" } else { "number" };
        reading.notes.push(format!(
            "each {what} is read as the cost of entering its cell; set `costs = true` to confirm \
             that, or name them in `terrain`"
        ));
    }
    Ok(())
}

/// Whether the keys give some number another cost than itself, so that the numbers are only names.
fn has_codes(reading: &Reading<'_>) -> bool {
    reading.legend.iter().any(|(name, tile)| {
        let is_mark = name.parse().is_ok_and(|it| reading.marks.contains(&it));
        *tile != Tile::Wall && !is_mark && amount(name).is_some_and(|it| it.value() != tile.cost())
    })
}

/// A missing cost must not become floor.
fn check_rectangle(reading: &Reading<'_>) -> Result<(), Fault> {
    let cells = reading.cells;
    let short = (0..cells.rows()).find(|&row| cells.row(row).len() < cells.columns);
    if let Some(row) = short.filter(|_| reading.keys.short_rows.is_none()) {
        let (found, most) = (cells.row(row).len(), cells.columns);
        return Err(Fault::at(
            (row, 0),
            format!("row {row} has {found} cells, but the longest row has {most}"),
            "give each row as many cells, or set `short_rows`; `skip_lines` skips lines above the maze",
        ));
    }
    match reading.unsettled_named(" ") {
        Some(blank) if !(reading.is_drawn && reading.has_wall_besides("-")) => Err(Fault::at(
            blank.first,
            format!("the cell {} is blank, but other cells have costs", label(blank.first)),
            "write its cost, or put \" \" in `walls` or `floor`; if spaces separate the cells, set \
             `separator = \"space\"`",
        )),
        _ => Ok(()),
    }
}
