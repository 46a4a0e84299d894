//! A Moving AI scenario file as a batch of queries.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::Arc;

use search_core::Decimal;
use search_spec::{Context, Error, Instance, Query, Source};

use super::keys::{Keys, refuse};
use super::layout::map_tiles;
use super::text::Text;
use super::{maze, spec_error, with_moves};
use crate::maze::label;
use crate::{Diagonals, Grid, Scenario};

/// Published lengths have six significant digits, which is 0.01 for those below 10,000.
fn tolerance(length: Decimal) -> Decimal {
    let whole_digits = (length.millionths() / Decimal::ONE.millionths()).max(1).ilog10() + 1;
    Decimal::from_millionths(10_i64.pow(whole_digits.max(4)))
}

pub(super) fn load(
    file: &Source,
    path: &Path,
    keys: &Keys,
    context: &mut Context,
) -> Result<Instance, Error> {
    let ends = [("start", keys.start.is_some()), ("goal", keys.goal.is_some())];
    refuse(&ends, "each scenario has its own")?;
    let scenarios = Scenario::read_all(file.text());
    let scenarios = scenarios.map_err(|error| Text::File(file.clone()).place(error))?;
    if scenarios.is_empty() {
        return Err(Error::new("the file has no scenario").in_source(file, 0..0));
    }

    let mut grids: HashMap<&str, Arc<Grid>> = HashMap::new();
    let mut queries = Vec::with_capacity(scenarios.len());
    for (index, scenario) in scenarios.iter().enumerate() {
        let placed = |error: Error| error.in_source(file, scenario.span.clone());
        let grid = match grids.entry(scenario.map()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let map = context.read(path.with_file_name(scenario.map())).map_err(|error| {
                    placed(error).help("keep the map in the same folder as the scenario file")
                })?;
                let tiles = map_tiles(&Text::File(map), keys, context)?;
                new.insert(Arc::new(with_moves(tiles, Diagonals::Clear, keys, context)?))
            }
        };
        check_size(scenario, grid).map_err(placed)?;
        let (start, goal) = (scenario.start(), scenario.goal());
        let maze = maze(grid, start, &[goal], keys).map_err(|error| {
            placed(spec_error(error))
                .help("that is (row,column); a scenario gives x, the column, first")
        })?;
        let name = format!("{}: {} to {}", index + 1, label(start), label(goal));
        let query = Query::new(name, Instance::problem(maze));
        queries.push(query.expecting(scenario.length(), tolerance(scenario.length())));
    }
    Ok(Instance::batch(queries))
}

fn check_size(scenario: &Scenario, grid: &Grid) -> Result<(), Error> {
    let (rows, columns) = scenario.size();
    if (rows, columns) == (grid.rows(), grid.columns()) {
        return Ok(());
    }
    Err(Error::new(format!(
        "this scenario is for a map {columns} wide and {rows} high, but `{}` is {} wide and {} high",
        scenario.map(),
        grid.columns(),
        grid.rows(),
    ))
    .help("use the map that the scenarios were made for"))
}
