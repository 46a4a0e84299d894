//! `domain = "tiles"`: from the keys of `[problem]` to a puzzle.

mod rows;

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use search_spec::picture::{self, Boards, Picture};
use search_spec::{Context, Domain, Error, Instance, Monitor, path};
use serde::Deserialize;

use self::rows::Rows;
use crate::{Heuristic, Move, Tiles, Word};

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
    start: Rows,
    goal: Option<Rows>,
    moves: Option<Vec<Move>>,
    #[serde(default)]
    heuristic: Heuristic,
}

impl Domain for TilesDomain {
    const NAME: &str = "tiles";
    const SUMMARY: &str = "the 8-puzzle, the 15-puzzle and other sliding tiles, up to 25 cells";
    const TEMPLATE: &str = include_str!("template.toml");
    const SCHEMA: &str = include_str!("schema.json");
    type Keys = Keys;

    fn load(keys: Keys, context: &mut Context) -> Result<Instance, Error> {
        let start = keys.start.board("start")?;
        let goal = match &keys.goal {
            Some(rows) => rows.board("goal")?,
            None => start.in_order(),
        };
        match Tiles::new(&start, &goal) {
            Err(crate::Error::NeedsWide { .. }) => {
                Tiles::wide(&start, &goal).and_then(|wide| instance(wide, &keys, context))
            }
            narrow => narrow.and_then(|narrow| instance(narrow, &keys, context)),
        }
        .map_err(|cause| placed(&cause))
    }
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
    let instance = Instance::problem(puzzle)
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
