//! A loaded problem of any domain, and running searches on it.

use std::fmt;
use std::sync::{Arc, LazyLock};

use search_core::{Algorithm, Decimal, Game, Limit, Problem, PruneChild, PrunePop};
use serde::Serialize;

use crate::context::Context;
use crate::erased::Space;
use crate::error::Error;
use crate::keep::Keep;
use crate::monitor::Monitor;
use crate::picture::Picture;
use crate::report::{Report, Status};
use crate::search::SearchSpec;
use crate::space::{GameSpace, PathSpace, Run, room_for_labels};
use crate::value::Value;

type LazyPicture = LazyLock<Picture, Box<dyn FnOnce() -> Picture + Send>>;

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
    pub(crate) warnings: Vec<String>,
    pub(crate) monitor: Monitor,
    /// `[problem]`, to place the faults of a run in.
    keys: Option<Arc<Value>>,
}

/// Building one, in [`Domain::load`](crate::Domain::load).
impl Instance {
    /// A search for a path.
    pub fn problem(problem: impl Problem + Send + Sync + 'static) -> Self {
        Self::of(Some(Box::new(PathSpace(problem))), Vec::new())
    }

    /// A game.
    pub fn game(game: impl Game + Send + Sync + 'static) -> Self {
        Self::of(Some(Box::new(GameSpace(game))), Vec::new())
    }

    /// Many problems that are solved and checked together, such as the scenarios of one map.
    pub fn batch(queries: impl IntoIterator<Item = Query>) -> Self {
        Self::of(None, queries.into_iter().collect())
    }

    fn of(space: Option<Box<dyn Space>>, queries: Vec<Query>) -> Self {
        Self {
            space,
            queries,
            has_goal: true,
            why_unsolvable: None,
            moves: Vec::new(),
            picture: None,
            warnings: Vec::new(),
            monitor: Monitor::default(),
            keys: None,
        }
    }

    /// Says that the problem names no goal, so that a run which visits everything is `traversed`.
    #[must_use]
    pub fn without_goal(mut self) -> Self {
        self.has_goal = false;
        self
    }

    /// Says that there is no solution, and why. A run whose steps and counts nobody asks for then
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

    pub(crate) fn loaded(mut self, context: Context, keys: Arc<Value>) -> Self {
        for query in &mut self.queries {
            query.instance.monitor = context.monitor.silent();
            query.instance.keys = Some(Arc::clone(&keys));
        }
        Self { warnings: context.warnings, monitor: context.monitor, keys: Some(keys), ..self }
    }
}

/// Using one.
impl Instance {
    /// Whether it is played by minimax or alphabeta.
    pub fn is_game(&self) -> bool {
        match &self.space {
            Some(space) => space.is_game(),
            None => self.queries.first().is_some_and(|query| query.instance.is_game()),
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

    /// What the domain warned of while loading. Every report repeats it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Runs a search, and keeps its solutions.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn solve(&self, search: &SearchSpec) -> Result<Report, Error> {
        self.run(search, &Keep::PATH)
    }

    /// Runs a search, and keeps its solutions, the whole order of visits and its first `steps` steps.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn trace(&self, search: &SearchSpec, steps: usize) -> Result<Report, Error> {
        self.run(search, &Keep::steps(0..steps))
    }

    /// Runs a search to its end or its limit.
    ///
    /// # Errors
    ///
    /// The settings do not suit the problem, a cost is out of range, or the domain raises a fault.
    /// A batch has many reports, which [`run_each`](Self::run_each) gives.
    pub fn run(&self, search: &SearchSpec, keep: &Keep) -> Result<Report, Error> {
        let space = self.space()?;
        let mut report = Report::new(search.algorithm, search.in_force()?);
        report.name.clone_from(&search.name);
        report.preset = search.preset.map(crate::Preset::name);
        report.warnings = [self.warnings.clone(), search.warnings()].concat();
        if report.conventions.solutions.is_some() {
            (report.solutions, report.counts.solutions) = (Some(Vec::new()), Some(0));
        }
        report.warnings.extend(self.why_unsolvable.clone());
        if self.why_unsolvable.is_some() && !keep.real_run {
            let keeps_no_open =
                [Algorithm::Iddfs, Algorithm::IdaStar, Algorithm::Rbfs, Algorithm::HillClimbing];
            report.counts.max_open = (!keeps_no_open.contains(&search.algorithm)).then_some(0);
            return Ok(report);
        }
        let room = room_for_labels(&search.limits);
        let run = Run {
            search: search
                .search()
                .limits(self.monitor.watching(search.limits.clone()))
                .keep_closest(keep.paths && self.has_goal),
            keep,
            room_for_path: room,
            // The solutions themselves may have filled `max_memory`, and are still held.
            room_for_more: room / 2,
        };
        space.run(&run, &mut report).map_err(|cause| self.failure(search, &cause))?;
        report.status = self.status(report.status);
        report.warnings.extend(advice_on_stopping(&report, keep));
        Ok(report)
    }

    /// To find no solution is a traversal, where the problem names no goal.
    pub(crate) fn status(&self, of_run: Status) -> Status {
        if of_run == Status::NoSolution && !self.has_goal { Status::Traversed } else { of_run }
    }

    /// The one problem or game, which a batch does not have.
    pub(crate) fn space(&self) -> Result<&dyn Space, Error> {
        self.space.as_deref().ok_or_else(|| {
            Error::new(format!("this is a set of {} problems, and only one can be looked into", self.queries.len()))
                .help("`solve` and `check` take the whole set; for the rest, write a spec with one start and one goal")
        })
    }

    /// An engine's error, placed in the spec where that is possible.
    pub(crate) fn failure(&self, search: &SearchSpec, cause: &search_core::Error) -> Error {
        let search_core::Error::Fault(fault) = cause else { return search.refusal(cause) };
        match (fault.downcast_ref::<Error>(), &self.keys) {
            (Some(error), Some(keys)) => keys.place(error.clone()),
            (Some(error), None) => error.clone(),
            (None, _) => Error::new(fault.to_string()),
        }
    }
}

fn advice_on_stopping(report: &Report, keep: &Keep) -> Vec<String> {
    let Some(limit) = report.status.limit().filter(|&limit| limit != Limit::Interrupt) else {
        return Vec::new();
    };
    if keep.paths && report.cost.is_some() && report.path.is_empty() {
        // It was the path's labels that did not fit, and the report says so.
        return Vec::new();
    }
    if report.counts.visited == 0 {
        let key = if limit == Limit::Memory { "max_memory" } else { "max_seconds" };
        return vec![format!(
            "the search could not begin within {key}, as when a heuristic first builds its tables; raise it"
        )];
    }
    let (algorithm, keys) = (report.algorithm, &report.conventions);
    let mut advice = Vec::new();
    let keeps_no_table =
        matches!(keys.prune_child, Some(PruneChild::None | PruneChild::Parent | PruneChild::Path))
            && keys.prune_pop != Some(PrunePop::Closed);
    if keeps_no_table {
        let cure = match algorithm {
            _ if keys.solutions.is_some() => {
                "ask for fewer solutions, or set prune_child = \"seen\" for one path to each goal"
            }
            Algorithm::IdaStar | Algorithm::Rbfs | Algorithm::BranchAndBound => "try astar",
            Algorithm::Dls | Algorithm::Iddfs => {
                "try bfs, or set prune_child = \"seen\" and on_cheaper = \"reopen\""
            }
            _ => "set prune_child = \"seen\"",
        };
        advice.push(format!(
            "this {algorithm} keeps no table of states, so it may search a state again for every path to it, \
             which takes exponential time where many paths meet; {cure}"
        ));
    }
    if limit == Limit::Memory && keep.needs_observer() {
        advice.push("what a trace keeps counts toward max_memory; keep fewer steps, raise it, or solve without a trace".to_owned());
    }
    advice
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

    /// Gives the cost that [`Instance::check`] is to find, give or take `tolerance`.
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
    pub(crate) fn claim(&self, batch: &Instance, report: &mut Report) {
        report.query = Some(self.name.clone());
        report.warnings.splice(0..0, batch.warnings.iter().cloned());
    }
}
