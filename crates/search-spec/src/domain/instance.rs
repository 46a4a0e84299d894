//! A loaded problem of any domain, and running searches on it.

use std::fmt;
use std::sync::{Arc, LazyLock};

use search_core::{Algorithm, Decimal, Game, Problem};
use serde::Serialize;

use super::context::Context;
use super::picture::Picture;
use super::statement::Statement;
use crate::erasure::space::{GameSpace, PathSpace, Space};
use crate::input::error::Error;
use crate::input::value::Value;
use crate::report::result::{Report, Status};
use crate::system::memory::Reservation;
use crate::system::monitor::Monitor;

type LazyPicture = LazyLock<Picture, Box<dyn FnOnce() -> Picture + Send>>;

/// An estimate of the memory that a spec holds once it has been read, for each byte of its text.
const BYTES_PER_BYTE: usize = 8;

/// A [`Problem`], a [`Game`] or a batch of queries, with its types erased.
///
/// A [`Domain`](crate::Domain) builds it, and every command runs on it, from any number of threads.
///
/// ```
/// use search_core::{Algorithm, problem};
/// use search_spec::{Instance, SearchSpec};
///
/// let doubling = Instance::problem(problem(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10));
/// let report = doubling.solve(&SearchSpec::new(Algorithm::Bfs))?;
/// assert_eq!(report.path, ["1", "2", "4", "5", "10"]);
/// # Ok::<(), search_spec::Error>(())
/// ```
pub struct Instance {
    /// `None` for a batch.
    space: Option<Box<dyn Space>>,
    pub(crate) queries: Vec<Query>,
    pub(crate) has_goal: bool,
    pub(crate) why_unsolvable: Option<String>,
    pub(crate) moves: Vec<serde_json::Value>,
    picture: Option<LazyPicture>,
    statement: Option<Box<dyn Fn() -> Statement + Send + Sync>>,
    pub(crate) warnings: Vec<String>,
    pub(crate) monitor: Monitor,
    /// The share of the memory account that the problem's files take.
    files: Reservation,
    /// An estimate of the memory that the problem and its spec hold.
    pub(crate) bytes: usize,
    /// `[problem]`, to place the faults of a run in.
    pub(crate) keys: Option<Arc<Value>>,
}

/// Building an instance, in [`Domain::load`](crate::Domain::load).
impl Instance {
    /// A search for a path.
    pub fn problem(problem: impl Problem + Send + Sync + 'static) -> Self {
        Self::of(Some(Box::new(PathSpace(problem, None))), Vec::new())
    }

    /// The same, for a problem whose states can pass between threads, so that `explore` uses all cores.
    pub fn parallel_problem(
        problem: impl Problem<State: Send + Sync> + Send + Sync + 'static,
    ) -> Self {
        Self::of(
            Some(Box::new(PathSpace(problem, Some(search_core::explore_parallel)))),
            Vec::new(),
        )
    }

    /// A game.
    pub fn game(game: impl Game + Send + Sync + 'static) -> Self {
        Self::of(Some(Box::new(GameSpace(game))), Vec::new())
    }

    /// Many problems that are solved and checked together, such as the scenarios of one map.
    pub fn batch(queries: impl IntoIterator<Item = Query>) -> Self {
        Self::of(None, queries.into_iter().collect())
    }

    fn of(space: Option<Box<dyn Space>>, mut queries: Vec<Query>) -> Self {
        let monitor = Monitor::default();
        for query in &mut queries {
            query.instance.monitor.memory = Arc::clone(&monitor.memory);
        }
        Self {
            space,
            queries,
            has_goal: true,
            why_unsolvable: None,
            moves: Vec::new(),
            picture: None,
            statement: None,
            warnings: Vec::new(),
            monitor,
            files: Reservation::default(),
            bytes: 0,
            keys: None,
        }
    }

    /// Says that the problem names no goal, so that a run which visits everything is `traversed`.
    #[must_use]
    pub fn without_goal(mut self) -> Self {
        self.has_goal = false;
        self
    }

    /// Says that there is no solution, and why. Unless its steps or counts are needed, a run then
    /// ends at once, with the reason among its warnings.
    #[must_use]
    pub fn unsolvable(mut self, reason: impl Into<String>) -> Self {
        self.why_unsolvable = Some(reason.into());
        self
    }

    /// Gives the value in force of the key `moves`, such as `["up", "down"]` or `[[1, 0], [0, 1]]`,
    /// so that the spec can be loaded again with them in another order.
    #[must_use]
    pub fn with_moves(mut self, moves: impl IntoIterator<Item: Serialize>) -> Self {
        let moves: Result<_, _> = moves.into_iter().map(serde_json::to_value).collect();
        self.moves = moves.unwrap_or_default();
        self
    }

    /// Offers a picture, which is built only if it is asked for.
    #[must_use]
    pub fn with_picture(mut self, picture: impl FnOnce() -> Picture + Send + 'static) -> Self {
        self.picture = Some(LazyLock::new(Box::new(picture)));
        self
    }

    /// For the crates of this workspace: offers the problem in words, for the sheet of an exam.
    #[doc(hidden)]
    #[must_use]
    pub fn with_statement(mut self, state: impl Fn() -> Statement + Send + Sync + 'static) -> Self {
        self.statement = Some(Box::new(state));
        self
    }

    pub(crate) fn loaded(mut self, context: Context, keys: Arc<Value>) -> Self {
        for query in &mut self.queries {
            query.instance.monitor = context.monitor.silent();
            query.instance.keys = Some(Arc::clone(&keys));
        }
        self.files = context.files.into_inner().unwrap_or_default();
        let spec_bytes = keys.span.source.text().len() * BYTES_PER_BYTE;
        self.bytes = context.problem_bytes.into_inner().saturating_add(spec_bytes);
        Self { warnings: context.warnings, monitor: context.monitor, keys: Some(keys), ..self }
    }
}

/// Using an instance.
impl Instance {
    /// Whether it is a game, for algorithms such as minimax.
    pub fn is_game(&self) -> bool {
        match &self.space {
            Some(space) => space.is_game(),
            None => self.queries.first().is_some_and(|query| query.instance.is_game()),
        }
    }

    /// The algorithm of a search that names none.
    pub(crate) fn default_algorithm(&self) -> Algorithm {
        match &self.space {
            _ if !self.is_game() => Algorithm::AStar,
            Some(game) if !game.is_played_by(Algorithm::AlphaBeta) => Algorithm::Minimax,
            _ => Algorithm::AlphaBeta,
        }
    }

    /// The queries, if it is a batch.
    pub fn queries(&self) -> Option<&[Query]> {
        self.space.is_none().then_some(&self.queries)
    }

    /// The domain's picture of the problem, if it offers one.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_deref()
    }

    /// For the crates of this workspace: the problem in words, if the domain offers that.
    #[doc(hidden)]
    pub fn statement(&self) -> Option<Statement> {
        self.statement.as_ref().map(|state| state())
    }

    /// For the crates of this workspace: whether the problem names a goal.
    #[doc(hidden)]
    pub fn has_goal(&self) -> bool {
        self.has_goal
    }

    /// The warnings that the domain gave while loading. Every report repeats them.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// If the problem has no goal, a run that finds no solution is a traversal.
    pub(crate) fn status(&self, of_run: Status) -> Status {
        if of_run == Status::NoSolution && !self.has_goal { Status::Traversed } else { of_run }
    }

    /// The one problem or game, which a batch does not have.
    pub(crate) fn space(&self) -> Result<&dyn Space, Error> {
        self.space.as_deref().ok_or_else(|| {
            Error::new(format!("this is a set of {} problems, and this command needs a single problem", self.queries.len()))
                .help("`solve` and `check` take the whole set; for other commands, write a spec with one start and one goal")
        })
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instance").field("is_game", &self.is_game()).finish_non_exhaustive()
    }
}

/// One problem of a [batch](Instance::batch). Queries share what is large, such as a map, through an `Arc`.
#[derive(Debug)]
pub struct Query {
    name: String,
    pub(crate) instance: Instance,
    /// The known cost, and by how much a right answer may differ from it.
    pub(crate) expected: Option<(Decimal, Decimal)>,
}

impl Query {
    /// A problem, with the name under which it is reported.
    pub fn new(name: impl Into<String>, instance: Instance) -> Self {
        Self { name: name.into(), instance, expected: None }
    }

    /// Gives the cost that [`Instance::check`] is to find, within `tolerance`. An infinite cost
    /// means that there is no solution.
    #[must_use]
    pub fn expecting(mut self, cost: Decimal, tolerance: Decimal) -> Self {
        self.expected = Some((cost, tolerance));
        self
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its problem.
    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    /// The cost that it is known to have.
    pub fn expected_cost(&self) -> Option<Decimal> {
        self.expected.map(|(cost, _)| cost)
    }

    /// Marks a report as this query's, within `batch`.
    pub(crate) fn name_report(&self, batch: &Instance, report: &mut Report) {
        report.query = Some(self.name.clone());
        report.warnings.splice(0..0, batch.warnings.iter().cloned());
    }
}
