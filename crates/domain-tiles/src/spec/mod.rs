//! `domain = "tiles"`: from the keys of `[problem]` to a puzzle.

mod formats;
mod rows;
mod statement;

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use search_spec::picture::{self, Boards, Picture};
use search_spec::{Context, Domain, Error, Instance, Monitor, Query, path};
use serde::Deserialize;

use self::rows::Rows;
use crate::{Board, Heuristic, Move, Tiles, Word};

/// The domain `tiles`.
///
/// ```
/// use search_spec::{Monitor, Registry, Spec};
///
/// let registry = Registry::new().with::<domain_tiles::TilesDomain>();
/// let text = "domain = 'tiles'\nproblem.start = [[1, 2, 3], [0, 4, 5]]";
/// let spec = Spec::parse("five.toml", text, &registry)?;
/// let instance = spec.load(&Monitor::default())?;
/// assert_eq!(instance.solve(&spec.searches(&instance)?[0])?.actions, ["right", "right"]);
/// # Ok::<(), search_spec::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TilesDomain;

#[derive(Deserialize)]
pub struct Keys {
    start: Option<Rows>,
    file: Option<String>,
    format: Option<String>,
    goal: Option<Rows>,
    moves: Option<Vec<Move>>,
    #[serde(default)]
    heuristic: Heuristic,
}

impl Domain for TilesDomain {
    const NAME: &str = "tiles";
    const SUMMARY: &str = "the 8-puzzle, the 15-puzzle and other sliding tiles, up to 25 cells";
    const TEMPLATE: &str = include_str!("template.toml");
    const FORMATS: &[&str] = formats::FORMATS;
    const SCHEMA: &str = include_str!("schema.json");
    type Keys = Keys;

    fn load(keys: Keys, context: &mut Context) -> Result<Instance, Error> {
        match (&keys.start, &keys.file) {
            (Some(start), None) if keys.format.is_none() => from_keys(start, &keys, context),
            (None, Some(file)) => from_file(file, &keys, context),
            (None, None) => Err(Error::new("the key `start` is missing")
                .at("start")
                .help("write the board, as in `start = \"283/164/705\"`, or name a `file`")),
            (Some(_), None) => Err(Error::new("`format` has no effect without a `file`")
                .at_key("format")
                .help("remove it")),
            (Some(_), Some(_)) => Err(Error::new("the start is given in more than one way")
                .at_key("start")
                .help("keep just one of `start` and `file`")),
        }
    }
}

fn from_keys(start: &Rows, keys: &Keys, context: &Context) -> Result<Instance, Error> {
    // Either board can give its shape to the other.
    let goal = keys.goal.as_ref().and_then(|goal| goal.board("goal", None).ok());
    let start = start.board("start", goal.as_ref())?;
    let goal = match &keys.goal {
        Some(rows) => rows.board("goal", Some(&start))?,
        None => start.in_order(),
    };
    puzzle(&start, &goal, keys, context)
}

fn from_file(file: &str, keys: &Keys, context: &mut Context) -> Result<Instance, Error> {
    let file = context.read(file).map_err(|error| error.at("file"))?;
    let format = context.format(&file, keys.format.as_deref())?;
    let found = formats::read(&file, format)?;
    let goal = if let Some(rows) = &keys.goal {
        rows.board("goal", Some(&found.goal))?
    } else {
        context.warn(found.warning);
        found.goal
    };
    if let [(_, start)] = &found.starts[..] {
        return puzzle(start, &goal, keys, context);
    }
    let mut queries = Vec::new();
    for (name, start) in found.starts {
        if !queries.is_empty()
            && queries.len().is_multiple_of(1000)
            && context.monitor().is_cancelled()
        {
            let (count, file) = (queries.len(), file.name());
            return Err(Error::new(format!("interrupted after {count} boards of `{file}`")));
        }
        queries.push(Query::new(name, puzzle(&start, &goal, keys, context)?));
    }
    Ok(Instance::batch(queries))
}

fn puzzle(start: &Board, goal: &Board, keys: &Keys, context: &Context) -> Result<Instance, Error> {
    let (ends, heuristic) = ((start.clone(), goal.clone()), keys.heuristic);
    let moves = keys.moves.as_deref().unwrap_or(&Move::ALL).to_vec();
    match Tiles::new(start, goal) {
        Err(crate::Error::NeedsWide { .. }) => {
            Tiles::wide(start, goal).and_then(|wide| instance(wide, keys, context))
        }
        narrow => narrow.and_then(|narrow| instance(narrow, keys, context)),
    }
    .map(|it| it.with_statement(move || statement::of(&ends.0, &ends.1, &moves, heuristic)))
    .map_err(|cause| placed(&cause))
}

fn instance<W: Word>(
    puzzle: Tiles<W>,
    keys: &Keys,
    context: &Context,
) -> Result<Instance, crate::Error> {
    let moves = keys.moves.as_deref().unwrap_or(&Move::ALL);
    let mut puzzle = puzzle.with_moves(moves)?.with_heuristic(keys.heuristic)?;
    puzzle.progress = Some(Arc::new(progress(context.monitor().clone())));
    let reason = (!puzzle.is_solvable()).then(|| why_unsolvable(&puzzle, keys));
    let instance = Instance::parallel_problem(puzzle)
        .with_moves(moves.iter().map(|direction| direction.name()))
        .with_picture(|| Picture::Boards(Boards::new(|label| Some(drawn(label)))));
    Ok(match reason {
        Some(reason) => instance.unsolvable(reason),
        None => instance,
    })
}

fn placed(cause: &crate::Error) -> Error {
    let error = Error::new(cause.to_string());
    match *cause {
        crate::Error::NoMoves => error.at("moves").help("remove `moves` to use all four"),
        crate::Error::MoveTwice { index, .. } => {
            error.at(path!["moves", index]).help("list `up`, `down`, `left` and `right` once each")
        }
        crate::Error::TooLargeForPatterns { .. } => {
            error.at("heuristic").help("`linear-conflict` is the strongest heuristic for this size")
        }
        _ => error.at("goal").help("give both boards the same number of rows and columns"),
    }
}

fn why_unsolvable<W: Word>(puzzle: &Tiles<W>, keys: &Keys) -> String {
    let goal = puzzle.goal();
    let reason = if goal.shape.is_line() {
        "tiles in a single line cannot pass each other"
    } else {
        "the start has the wrong parity (exchanging any two tiles would make it solvable)"
    };
    let hint = if keys.goal.is_none() { "; set `goal` if you meant another" } else { "" };
    format!("no moves lead to the goal {goal}, since {reason}{hint}")
}

/// Tells the monitor each time that the percentage changes.
fn progress(monitor: Monitor) -> impl Fn(u8) + Send + Sync {
    let told = AtomicU8::new(u8::MAX);
    move |percent| {
        if told.swap(percent, Relaxed) != percent {
            monitor.progress(&format!("building the pattern database: {percent}%"));
        }
    }
}

fn drawn(label: &str) -> picture::Board {
    let square = |tile| if tile == "0" { "" } else { tile };
    picture::Board::new(label.split('/').map(|row| row.split(' ').map(square)))
}
