//! The `maze` domain of specs.

mod keys;
mod layout;
mod legend;
mod picture;
mod scenarios;
mod text;
mod warnings;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use search_spec::{Context, Domain, Error, Instance, KeyPath, OrList, path};

use self::keys::Keys;
use self::layout::Layout;
use self::text::Text;
use crate::tile_map::TileMap;
use crate::{Diagonals, Grid, Heuristic, Maze, Move, Position};

/// `domain = "maze"`: a drawn or random maze, or Moving AI files, for a [`search_spec::Registry`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MazeDomain;

impl Domain for MazeDomain {
    const NAME: &'static str = "maze";
    const SUMMARY: &'static str = "a grid of walls and terrain: drawn, random or a Moving AI map";
    const TEMPLATE: &'static str = include_str!("template.toml");
    const EXTENSIONS: &'static [&'static str] = &["txt", "map", "scen"];
    const FORMATS: &'static [&'static str] = &["maze", "map", "scenarios"];
    const SCHEMA: &'static str = include_str!("schema.json");

    type Keys = Keys;

    fn load(mut keys: Keys, context: &mut Context) -> Result<Instance, Error> {
        let layout = match (keys.grid.take(), &keys.file, keys.random) {
            (Some(grid), None, None) => layout::drawn(Text::of_grid(grid)?, &keys, context)?,
            (None, Some(name), None) => {
                let file = context.read(name).map_err(|error| error.at("file"))?;
                let path = Path::new(name);
                match path.extension().map(std::ffi::OsStr::to_ascii_lowercase) {
                    Some(kind) if kind == "scen" => {
                        return scenarios::load(&file, path, &keys, context);
                    }
                    Some(kind) if kind == "map" => layout::map(file, &keys, context)?,
                    _ => layout::drawn(Text::File(file), &keys, context)?,
                }
            }
            (None, None, Some(random)) => layout::random(random, &keys)?,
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

        let Layout { tiles, start, goals, diagonals, notation } = layout;
        let grid = Arc::new(with_moves(tiles, diagonals, &keys, context)?);
        let check = |position, place: KeyPath| {
            let help = "a position is [row, column], each counted from 0 at the top left";
            grid.cell(position).map_err(|error| spec_error(error).at(place).help(help))
        };
        check(start, path!["start"])?;
        let is_list = matches!(&keys.goal, Some(OrList::List(items)) if items.len() == goals.len());
        for (index, &goal) in goals.iter().enumerate() {
            check(goal, if is_list { path!["goal", index] } else { path!["goal"] })?;
        }

        let maze = maze(&grid, start, &goals, &keys).map_err(spec_error)?;
        let instance = Instance::problem(maze.clone())
            .with_moves(grid.moves().map(Move::name))
            .with_picture(move || picture::grid(&maze, &notation));
        Ok(if goals.is_empty() { instance.without_goal() } else { instance })
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is passed to `map_err`")]
fn spec_error(error: crate::Error) -> Error {
    Error::new(error.to_string())
}

fn maze(
    grid: &Arc<Grid>,
    start: Position,
    goals: &[Position],
    keys: &Keys,
) -> Result<Maze, crate::Error> {
    let maze = Maze::new(Arc::clone(grid), start, goals.iter().copied())?;
    Ok(match keys.heuristic {
        Some(heuristic) => maze.with_heuristic(heuristic),
        None => maze,
    })
}

/// Applies `diagonals` and `moves` to the tile map.
fn with_moves(
    tiles: TileMap,
    default: Diagonals,
    keys: &Keys,
    context: &mut Context,
) -> Result<Grid, Error> {
    let diagonals = keys.diagonals.unwrap_or(default);
    let order = match &keys.moves {
        Some(listed) => order_of(listed, diagonals, keys.diagonals.is_some())?,
        None => Move::ALL.to_vec(),
    };
    let grid = Grid::new(tiles, diagonals, order);
    if keys.heuristic == Some(Heuristic::Manhattan) && grid.moves().any(Move::is_diagonal) {
        context.warn(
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
