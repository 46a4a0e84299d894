//! What a picture keeps of a run: its outcome, its first steps, and at most one later step.
//!
//! Runs repeat exactly, so a long search is run briefly for the steps and again, unobserved and at
//! full speed, for the outcome.

use search_core::Limit;
use search_spec::{
    Error, GameStep, Instance, Iteration, Keep, Report, SearchSpec, Status, Step, Trace,
};

/// Each step holds OPEN and CLOSED, so a wide search gets fewer steps than were asked for.
const ROOM_FOR_STEPS: u64 = 512 << 20;
/// Enough for all of tic-tac-toe under minimax.
const GAME_STEPS: u64 = 600_000;
/// A game's picture has one visit for so many bytes of `max_memory`, to record it and to lay it out.
const BYTES_A_GAME_STEP: u64 = 512;

pub(super) struct Recording {
    /// Without its traces.
    pub report: Report,
    pub iterations: Vec<Iteration>,
    /// From the first on, with none missing.
    pub steps: Vec<Step>,
    pub game_steps: Vec<GameStep>,
    /// A step beyond `steps`.
    pub late: Option<Step>,
    /// The last step. It is `usize::MAX` if the domain knew the outcome without a search.
    pub end: usize,
}

impl Recording {
    pub(super) fn new(
        instance: &Instance,
        search: &SearchSpec,
        steps: usize,
    ) -> Result<Self, Error> {
        let mut report;
        let mut trace = Trace::default();
        let memory = search.limits().max_memory.unwrap_or(u64::MAX);
        if instance.is_game() {
            let steps = GAME_STEPS.min(memory / BYTES_A_GAME_STEP).max(1);
            let steps = usize::try_from(steps).unwrap_or(usize::MAX);
            report = instance.run(search, &Keep::steps(0..steps).order_up_to(0))?;
        } else {
            // The steps are held while the whole search takes all of `max_memory`.
            let room = ROOM_FOR_STEPS.min(memory / 6);
            report = instance.trace(&bounded(search, steps, room), steps)?;
            trace = report.trace.take().unwrap_or_default();
            if matches!(report.status, Status::Stopped(Limit::Visits | Limit::Memory)) {
                report = instance.solve(search)?;
            }
        }
        let game_steps = report.game_trace.take().unwrap_or_default().steps;
        let Trace { iterations, steps, .. } = trace;
        let visits = usize::try_from(report.counts.visited).unwrap_or(usize::MAX);
        let is_foregone = visits == 0 && !steps.is_empty();
        let end = if is_foregone { usize::MAX } else { visits.max(steps.len()) };
        Ok(Self { report, iterations, steps, game_steps, late: None, end })
    }

    /// Keeps the step `wanted` too, and gives it; or the last one kept, if a limit stands in the way.
    pub(super) fn reach(
        &mut self,
        instance: &Instance,
        search: &SearchSpec,
        wanted: usize,
    ) -> Result<usize, Error> {
        if instance.is_game() || wanted <= self.steps.len() {
            return Ok(wanted);
        }
        let keep = Keep::steps(wanted - 1..wanted).order_up_to(0);
        let report = instance.run(&bounded(search, wanted, u64::MAX), &keep)?;
        self.late = report.trace.and_then(|mut trace| trace.steps.pop());
        if self.late.is_some() {
            return Ok(wanted);
        }
        self.report.warnings.push(format!(
            "step {wanted} could not be recorded within max_seconds and max_memory, so the picture \
             ends at step {}; raise them, or give an earlier --step",
            self.steps.len()
        ));
        Ok(self.steps.len())
    }

    /// The last step that can be drawn.
    pub(super) fn last(&self) -> usize {
        if self.end == usize::MAX { self.steps.len() } else { self.end }
    }

    /// The step that was asked for, or else the last.
    pub(super) fn moment(&self, asked: Option<usize>) -> Result<usize, Error> {
        match asked {
            Some(step) if step > self.end => Err(Error::new(format!(
                "there is no step {step}: the run ends at step {}",
                self.end
            ))
            .help(format!("give --step from 0 to {}, or leave it out for the end", self.end))),
            _ => Ok(asked.unwrap_or(self.last())),
        }
    }

    pub(super) fn step(&self, number: usize) -> Option<&Step> {
        let late = self.late.as_ref().filter(|step| step.number == number);
        self.steps.get(number.checked_sub(1)?).or(late)
    }

    /// The solution's path or, with none, the path that came closest.
    pub(super) fn path(&self) -> &[String] {
        if self.report.path.is_empty() { &self.report.closest } else { &self.report.path }
    }

    /// Frees the steps.
    pub(super) fn outcome(self) -> Self {
        Self { steps: Vec::new(), game_steps: Vec::new(), late: None, ..self }
    }
}

/// The search, stopped after `visits` or at `bytes` unless its own limits come first.
fn bounded(search: &SearchSpec, visits: usize, bytes: u64) -> SearchSpec {
    let visits = u64::try_from(visits).unwrap_or(u64::MAX);
    let mut limits = search.limits().clone();
    limits.max_visits = Some(limits.max_visits.map_or(visits, |own| own.min(visits)));
    limits.max_memory = Some(limits.max_memory.map_or(bytes, |own| own.min(bytes)));
    search.clone().with_limits(limits)
}
