//! A Moving AI scenario file as a batch of queries.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use search_core::Decimal;
use search_spec::{Error, Instance, Query, Source};

use super::keys::{Keys, refuse};
use super::layout::map_tiles;
use super::text::Text;
use super::{Loading, spec_error, with_heuristic, with_moves};
use crate::maze::label;
use crate::{Diagonals, Grid, Maze, Scenario, Tile};

/// The grid of each file that was looked for, or `None` if the file cannot be read.
type Maps = HashMap<PathBuf, Option<Arc<Grid>>>;

/// Published lengths have six significant digits, which is 0.01 for those below 10,000.
fn tolerance(length: Decimal) -> Decimal {
    let whole_digits = (length.millionths() / Decimal::ONE.millionths()).max(1).ilog10() + 1;
    Decimal::from_millionths(10_i64.pow(whole_digits.max(4)))
}

pub(super) fn load(
    file: &Source,
    path: &Path,
    loading: &mut Loading<'_>,
) -> Result<Instance, Error> {
    let Loading { keys, watch, .. } = *loading;
    let ends = [("start", keys.start.is_some()), ("goal", keys.goal.is_some())];
    refuse(&ends, "each scenario has its own")?;
    let scenarios = Scenario::read_watched(file.text(), watch);
    let scenarios = scenarios.map_err(|error| Text::File(file.clone()).place(error))?;
    if scenarios.is_empty() {
        return Err(Error::new("the file has no scenario").in_source(file, 0..0));
    }

    let mut maps = Maps::new();
    let mut queries = Vec::with_capacity(scenarios.len());
    let mut on_walls = Vec::new();
    let mut queries_by_grid = HashMap::<_, usize>::new();
    for (scenario, number) in
        scenarios.iter().zip(1..).take_while(|(it, _)| watch.allows(it.span.len()))
    {
        let placed = |error: Error| error.in_source(file, scenario.span.clone());
        let grid = find_map(scenario, path, &mut maps, loading, placed)?;
        check_size(scenario, &grid).map_err(placed)?;
        *queries_by_grid.entry(Arc::as_ptr(&grid)).or_default() += 1;
        let ends = [scenario.start(), scenario.goal()];
        let is_on_wall = ends.iter().any(|&end| grid.tile(end) == Some(Tile::Wall));
        on_walls.extend(is_on_wall.then_some(number));
        queries.push(query(number, scenario, grid, is_on_wall, keys).map_err(|error| {
            placed(spec_error(error))
                .help("that is (row,column); a scenario gives x, the column, first")
        })?);
    }
    for grid in maps.values().flatten() {
        let queries = queries_by_grid.get(&Arc::as_ptr(grid)).copied().unwrap_or(0);
        grid.tables.expect(queries, queries_by_grid.len());
    }
    if let [first, others @ ..] = &on_walls[..] {
        let which = match others.len() {
            0 => format!("query {first} starts or ends"),
            more => format!("query {first} and {more} more start or end"),
        };
        loading.context.warn(format!(
            "{which} on a wall, where there is no path; if that cell can be entered, name its \
             character in `floor`"
        ));
    }
    Ok(Instance::batch(queries))
}

fn query(
    number: usize,
    scenario: &Scenario,
    grid: Arc<Grid>,
    is_on_wall: bool,
    keys: &Keys,
) -> Result<Query, crate::Error> {
    let (start, goal, length) = (scenario.start(), scenario.goal(), scenario.length());
    let (first, _) = (grid.cell_or_wall(start)?, grid.cell_or_wall(goal)?);
    let maze = Maze::from_cell(grid, first, (!is_on_wall).then_some(goal))?;
    let name = format!("{number}: {} to {}", label(start), label(goal));
    let query = Query::new(name, Instance::problem(with_heuristic(maze, keys)));
    Ok(if length == Decimal::ZERO && (start != goal || is_on_wall) {
        query.expecting(Decimal::INFINITY, Decimal::ZERO)
    } else {
        query.expecting(length, tolerance(length))
    })
}

/// Looks beside the scenario file. Then it follows the folders in the map's name, from there and from
/// the two folders above, since a set may have `scenarios/dao` beside `maps/dao`.
fn find_map(
    scenario: &Scenario,
    scenario_file: &Path,
    maps: &mut Maps,
    loading: &mut Loading<'_>,
    placed: impl Fn(Error) -> Error,
) -> Result<Arc<Grid>, Error> {
    let beside = scenario_file.with_file_name(scenario.map());
    let named = Path::new(&scenario.path);
    let is_relative =
        !named.components().any(|it| matches!(it, Component::RootDir | Component::Prefix(_)));
    let has_folders = is_relative && scenario.path.contains('/');
    let in_folders = ["", "..", "../.."].into_iter().filter(|_| has_folders);
    let in_folders = in_folders.map(|up| scenario_file.with_file_name(up).join(named));
    for path in [beside.clone()].into_iter().chain(in_folders) {
        if !maps.contains_key(&path) {
            let map = loading.context.read(&path).ok();
            let grid = map.map(|map| read_grid(map, loading)).transpose()?;
            maps.insert(path.clone(), grid);
        }
        if let Some(Some(grid)) = maps.get(&path) {
            return Ok(Arc::clone(grid));
        }
    }
    let help =
        "keep the map in the same folder as the scenario file, or in the folder that it names";
    read_grid(loading.context.read(beside).map_err(|error| placed(error).help(help))?, loading)
}

fn read_grid(map: Source, loading: &mut Loading<'_>) -> Result<Arc<Grid>, Error> {
    let tiles = map_tiles(&Text::File(map), loading)?;
    with_moves(tiles, Diagonals::Clear, loading).map(Arc::new)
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
