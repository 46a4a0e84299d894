//! Recording a run for a picture: its outcome, its first steps, and at most one later step.
//!
//! Runs are repeatable. A long search is therefore run twice: briefly to record the steps, and then
//! at full speed to get the outcome.

use search_core::internal::Kind;
use search_core::{Algorithm, Conventions, Limit, Note};

use crate::domain::instance::Instance;
use crate::input::error::Error;
use crate::report::keep::Keep;
use crate::report::mcts::MctsStep;
use crate::report::notes::RunNotes;
use crate::report::result::{Report, Status};
use crate::report::trace::{GameStep, Iteration, Step, Trace};
use crate::spec::search::SearchSpec;
use crate::system::Stopwatch;
use crate::system::budget::{Budget, time_left};

/// The most visits of a local search whose values are recorded.
const MOST_VALUES: usize = 50_000;

/// What a picture needs to know about a run.
#[derive(Debug)]
pub struct Recording {
    /// The report, without its traces.
    pub report: Report,
    /// The iterations that `steps` belong to.
    pub iterations: Vec<Iteration>,
    /// The first steps, with none missing.
    pub steps: Vec<Step>,
    /// The visits, if it is a game.
    pub game_steps: Vec<GameStep>,
    /// The first iterations, if it is Monte Carlo tree search.
    pub mcts_steps: Vec<MctsStep>,
    /// The notes that belong to no step. The values of a local search go on beyond `steps`.
    pub notes: RunNotes,
    /// A step beyond `steps`.
    pub late: Option<Step>,
    /// What the search knew before that step.
    pub before_late: Vec<Note<String>>,
    /// The last step. It is `usize::MAX` if the domain knew the outcome without a search.
    pub end: usize,
    started: Stopwatch,
}

impl Recording {
    /// Runs the search, and records up to `steps` of its first steps. After the first step, each
    /// holds at most `open` nodes of OPEN.
    ///
    /// # Errors
    ///
    /// As [`Instance::run`].
    pub fn new(
        instance: &Instance,
        search: &SearchSpec,
        steps: usize,
        open: usize,
    ) -> Result<Self, Error> {
        let started = Stopwatch::start();
        let mut report;
        let mut trace = Trace::default();
        let budget = Budget::of(search.limits());
        if instance.is_game() {
            let is_mcts = search.algorithm == Algorithm::Mcts;
            let steps =
                if is_mcts { budget.recorded_iterations() } else { budget.recorded_game_steps() };
            report = instance.run(search, &Keep::steps(0..steps).order_up_to(0))?;
        } else {
            let keep = Keep { open, whole_first_open: true, ..Keep::steps(0..steps) };
            report =
                instance.run(&bounded(search, steps, budget.for_recorded_steps() as u64), &keep)?;
            trace = report.trace.take().unwrap_or_default();
            if matches!(report.status, Status::Stopped(Limit::Visits | Limit::Memory)) {
                let is_local = search.algorithm.info().kind == Kind::Local;
                let keep = if is_local { Keep::ORDER.order_up_to(MOST_VALUES) } else { Keep::PATH };
                report = instance.run(&repeated(instance, search, started), &keep)?;
                if let Some(whole) = report.trace.take() {
                    trace.notes = RunNotes { proposals: trace.notes.proposals, ..whole.notes };
                }
            }
        }
        let game_steps = report.game_trace.take().unwrap_or_default().steps;
        let mcts_steps = report.mcts_steps.take().unwrap_or_default();
        let Trace { iterations, steps, notes, .. } = trace;
        let visits = usize::try_from(report.counts.visited).unwrap_or(usize::MAX);
        let was_not_searched = visits == 0 && !steps.is_empty();
        let end = if was_not_searched { usize::MAX } else { visits.max(steps.len()) };
        Ok(Self {
            report,
            iterations,
            steps,
            game_steps,
            mcts_steps,
            notes,
            late: None,
            before_late: Vec::new(),
            end,
            started,
        })
    }

    /// A run that has not begun and never ends, for a picture of the problem alone.
    pub fn not_begun(algorithm: Algorithm) -> Self {
        let (iterations, steps, game_steps, mcts_steps, notes, late, before_late) =
            Default::default();
        let (report, started) =
            (Report::new(algorithm, Conventions::default()), Stopwatch::start());
        Self {
            report,
            iterations,
            steps,
            game_steps,
            mcts_steps,
            notes,
            late,
            before_late,
            end: usize::MAX,
            started,
        }
    }

    /// Also records the step `wanted`, and returns its number. If a limit prevents that, it returns
    /// the last step that was recorded.
    ///
    /// # Errors
    ///
    /// As [`Instance::run`].
    pub fn add_step(
        &mut self,
        instance: &Instance,
        search: &SearchSpec,
        wanted: usize,
    ) -> Result<usize, Error> {
        let kept = self.mcts_steps.len();
        if search.algorithm == Algorithm::Mcts && kept < wanted && wanted < self.end {
            self.report.warnings.push(format!(
                "only the first {kept} iterations and the end can be drawn, so the picture shows \
                 step {kept}; to see a later one, set `iterations` to it"
            ));
            return Ok(kept);
        }
        if instance.is_game() || wanted <= self.steps.len() {
            return Ok(wanted);
        }
        let keep = Keep::steps(wanted - 1..wanted).order_up_to(0);
        let search = repeated(instance, search, self.started);
        let report = instance.run(&bounded(&search, wanted, u64::MAX), &keep)?;
        let mut trace = report.trace.unwrap_or_default();
        (self.late, self.before_late) = (trace.steps.pop(), trace.notes.earlier);
        if self.late.is_some() {
            return Ok(wanted);
        }
        self.report.warnings.push(format!(
            "step {wanted} could not be recorded within max_seconds and max_memory, so the picture \
             ends at step {}; raise them, or choose an earlier `step`",
            self.steps.len()
        ));
        Ok(self.steps.len())
    }

    /// The last step that can be drawn.
    pub fn last(&self) -> usize {
        if self.end == usize::MAX { self.steps.len() } else { self.end }
    }

    /// The step that was asked for, or else the last.
    ///
    /// # Errors
    ///
    /// The run has no such step.
    pub fn moment(&self, asked: Option<usize>) -> Result<usize, Error> {
        match asked {
            Some(step) if step > self.end => Err(Error::new(format!(
                "there is no step {step}: the run ends at step {}",
                self.end
            ))
            .help(format!(
                "set `step` to a number from 0 to {}, or leave it out to draw the end",
                self.end
            ))),
            _ => Ok(asked.unwrap_or(self.last())),
        }
    }

    /// The step with this number, counted from 1, if it was recorded.
    pub fn step(&self, number: usize) -> Option<&Step> {
        let late = self.late.as_ref().filter(|step| step.number == number);
        self.steps.get(number.checked_sub(1)?).or(late)
    }

    /// The solution's path or, with none, the path that came closest.
    pub fn path(&self) -> &[String] {
        if self.report.path.is_empty() { &self.report.closest } else { &self.report.path }
    }

    /// Frees the steps.
    #[must_use]
    pub fn without_steps(self) -> Self {
        Self {
            steps: Vec::new(),
            game_steps: Vec::new(),
            mcts_steps: Vec::new(),
            late: None,
            ..self
        }
    }
}

/// The search for a later run. If `max_seconds` covers the whole command, all the runs share it.
fn repeated(instance: &Instance, search: &SearchSpec, started: Stopwatch) -> SearchSpec {
    let mut limits = search.limits().clone();
    if instance.monitor.time_spent.is_some() {
        limits.max_time = time_left(&limits, started.elapsed());
    }
    search.clone().with_limits(limits)
}

/// The search, stopped after `visits` or at `bytes` unless its own limits come first.
fn bounded(search: &SearchSpec, visits: usize, bytes: u64) -> SearchSpec {
    let visits = u64::try_from(visits).unwrap_or(u64::MAX);
    let mut limits = search.limits().clone();
    limits.max_visits = Some(limits.max_visits.map_or(visits, |own| own.min(visits)));
    limits.max_memory = Some(limits.max_memory.map_or(bytes, |own| own.min(bytes)));
    search.clone().with_limits(limits)
}
