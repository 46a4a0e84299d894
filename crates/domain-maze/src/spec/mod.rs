//! The `maze` domain of specs.

mod inference;
mod keys;
mod layout;
mod named;
mod picture;
mod scenarios;
mod statement;
mod text;
mod warnings;
mod written;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use search_spec::{Context, Domain, Error, Instance, KeyPath, OrList, Source, path};

use self::keys::Keys;
use self::layout::Layout;
use self::text::Text;
use crate::limits::MAX_CELLS;
use crate::tile_map::TileMap;
use crate::watch::Watch;
use crate::{Diagonals, Grid, Heuristic, Maze, Move};

/// A cell's kind and its legal moves.
const GRID_BYTES_PER_CELL: usize = 3;

/// `domain = "maze"`: a drawn or random maze, or Moving AI files, for a [`search_spec::Registry`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MazeDomain;

impl Domain for MazeDomain {
    const NAME: &'static str = "maze";
    const SUMMARY: &'static str = "a grid of walls and terrain: drawn, random or a Moving AI map";
    const TEMPLATE: &'static str = include_str!("template.toml");
    const EXTENSIONS: &'static [&'static str] = &["txt", "map", "scen", "lay"];
    const FORMATS: &'static [&'static str] = &["maze", "map", "scenarios", "pacman"];
    const SCHEMA: &'static str = include_str!("schema.json");

    type Keys = Keys;

    fn load(mut keys: Keys, context: &mut Context) -> Result<Instance, Error> {
        let monitor = context.monitor().clone();
        let is_cancelled = || monitor.is_cancelled();
        let (grid, watch) = (keys.grid.take(), Watch::new(&is_cancelled));
        let mut loading = Loading { keys: &keys, context, watch: &watch, notes: Vec::new() };
        let loaded = load(grid, &mut loading);
        if watch.has_stopped() {
            return Err(Error::new("interrupted before the maze was ready"));
        }
        for note in loading.notes {
            loading.context.warn(note);
        }
        loaded
    }
}

/// What every step of loading needs.
struct Loading<'a> {
    keys: &'a Keys,
    context: &'a mut Context,
    watch: &'a Watch<'a>,
    /// A line for each thing that was inferred.
    notes: Vec<String>,
}

impl Loading<'_> {
    /// Checks that a grid fits in memory beside `other_bytes`. One that is over the limit of cells
    /// gets its own error later.
    fn check_size(&self, rows: usize, columns: usize, other_bytes: usize) -> Result<(), Error> {
        let cells = rows.checked_mul(columns).filter(|&cells| cells <= MAX_CELLS).unwrap_or(0);
        self.context.check_memory(cells * GRID_BYTES_PER_CELL + other_bytes)
    }
}

fn load(
    grid: Option<OrList<String, keys::GridRow>>,
    loading: &mut Loading<'_>,
) -> Result<Instance, Error> {
    let keys = loading.keys;
    let layout = match (grid, &keys.file, keys.random) {
        (Some(grid), None, None) => {
            let is_pacman = is_grid_pacman(loading)?;
            match grid {
                OrList::One(text) => written::text(&Text::Inline(text), is_pacman, loading)?,
                OrList::List(rows) => match Text::of_rows(&rows) {
                    Some(text) => written::text(&text, is_pacman, loading)?,
                    None => written::matrix(&rows, is_pacman, loading)?,
                },
            }
        }
        (None, Some(name), None) => {
            let file = loading.context.read(name).map_err(|error| error.at("file"))?;
            match loading.context.format(&file, keys.format.as_deref())? {
                "scenarios" => return scenarios::load(&file, Path::new(name), loading),
                "map" => layout::map(file, loading)?,
                format => written::text(&Text::File(file), format == "pacman", loading)?,
            }
        }
        (None, None, Some(random)) => layout::random(random, loading)?,
        (None, None, None) => {
            return Err(Error::new("the key `grid` is missing").at("grid").help(
                "draw the maze in `grid = \"\"\"…\"\"\"`, name a `file`, or ask for a `random` one",
            ));
        }
        (.., random) => {
            return Err(Error::new("the maze is given in more than one way")
                .at_key(if random.is_some() { "random" } else { "file" })
                .help("keep just one of `grid`, `file` and `random`"));
        }
    };

    let Layout { tiles, starts, goals, diagonals, notation } = layout;
    let grid = Arc::new(with_moves(tiles, diagonals, loading)?);
    let check = |position, place: KeyPath| {
        let help = "a position is [row, column], each counted from 0 at the top left";
        grid.cell(position).map_err(|error| spec_error(error).at(place).help(help))
    };
    for (key, written, ends) in [("start", &keys.start, &starts), ("goal", &keys.goal, &goals)] {
        let is_list = matches!(written, Some(OrList::List(items)) if items.len() == ends.len());
        for (index, &end) in ends.iter().enumerate() {
            check(end, if is_list { path![key, index] } else { path![key] })?;
        }
    }
    let Some(&first) = starts.first() else {
        let help = "write one as [row, column], or several as a list of such pairs";
        return Err(spec_error(crate::Error::NoStart).at("start").help(help));
    };

    let maze = Maze::new(Arc::clone(&grid), first, goals.iter().copied());
    let maze = maze.and_then(|maze| maze.with_starts(starts)).map_err(spec_error)?;
    let maze = with_heuristic(maze, keys);
    let (stated, heuristic) = (maze.clone(), keys.heuristic);
    let instance = Instance::parallel_problem(maze.clone())
        .with_statement(move || statement::of(&stated, heuristic))
        .with_moves(grid.moves().map(Move::name))
        .with_picture(move || picture::grid(&maze, &notation));
    Ok(if goals.is_empty() { instance.without_goal() } else { instance })
}

fn is_grid_pacman(loading: &mut Loading<'_>) -> Result<bool, Error> {
    let Some(given) = &loading.keys.format else { return Ok(false) };
    match loading.context.format(&Source::new("grid", ""), Some(given))? {
        "maze" => Ok(false),
        "pacman" => Ok(true),
        other => Err(Error::new(format!("`grid` cannot have the format `{other}`"))
            .at("format")
            .help("save the text in a file, and name it in `file`")),
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is passed to `map_err`")]
fn spec_error(error: crate::Error) -> Error {
    Error::new(error.to_string())
}

fn with_heuristic(maze: Maze, keys: &Keys) -> Maze {
    match keys.heuristic {
        Some(heuristic) => maze.with_heuristic(heuristic),
        None => maze,
    }
}

/// Applies `diagonals` and `moves` to the tile map.
fn with_moves(
    tiles: TileMap,
    default: Diagonals,
    loading: &mut Loading<'_>,
) -> Result<Grid, Error> {
    let keys = loading.keys;
    let diagonals = keys.diagonals.unwrap_or(default);
    let order = match &keys.moves {
        Some(listed) => order_of(listed, diagonals, keys.diagonals.is_some())?,
        None => Move::ALL.to_vec(),
    };
    let grid = Grid::new(tiles, diagonals, order, loading.watch);
    if keys.heuristic == Some(Heuristic::Manhattan) && grid.moves().any(Move::is_diagonal) {
        loading.context.warn(
            "the manhattan heuristic may overestimate where diagonal steps are allowed, so A* may \
             miss the cheapest path; `octile` never does",
        );
    }
    Ok(grid)
}

fn order_of(listed: &[Move], diagonals: Diagonals, is_set: bool) -> Result<Vec<Move>, Error> {
    if listed.is_empty() {
        let help = "list some moves, or remove `moves` to use up, down, left and right";
        return Err(Error::new("there are no moves").at("moves").help(help));
    }
    if let Some(index) = (0..listed.len()).find(|&at| listed[..at].contains(&listed[at])) {
        let error = spec_error(crate::Error::RepeatedMove(listed[index]));
        return Err(error.at(path!["moves", index]).help("remove one"));
    }
    let mut order = listed.to_vec();
    match listed.iter().find_position(|one| one.is_diagonal()) {
        Some((index, one)) if diagonals == Diagonals::Never => {
            return Err(Error::new(format!(
                "`{one}` is a diagonal step, but `diagonals` is \"never\""
            ))
            .at(path!["moves", index])
            .help("set `diagonals` to \"clear\", \"one-wall\" or \"always\", or remove the move"));
        }
        // If diagonals are allowed but only straight moves are listed, the diagonal moves follow them.
        None if is_set => order.extend(Move::ALL.iter().filter(|one| one.is_diagonal())),
        _ => {}
    }
    Ok(order)
}
