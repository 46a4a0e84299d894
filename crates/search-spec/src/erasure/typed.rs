//! Running a search on a problem or a game of a known type, and putting its outcome in labels.

use std::cell::Cell;
use std::sync::Arc;

use search_core::{
    Cost, Game, GameObserver, GameOutcomeOf, Limit, Observer, OutcomeOf, Problem, Scratch, Search,
    SolutionOf,
};

use super::game_recorder::GameRecorder;
use super::recorder::Recorder;
use crate::report::keep::Keep;
use crate::report::result::{Report, Status};
use crate::report::route::route;
use crate::system::Stopwatch;
use crate::system::memory::{MemoryAccount, Reservation, Reserve};

thread_local! {
    /// Lets the queries that one thread answers share their tables.
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// A search to run, and what to keep from it.
pub(crate) struct Run<'a> {
    pub(crate) search: Search,
    pub(crate) keep: &'a Keep,
    /// The account in which the report's labels are counted.
    pub(crate) account: MemoryAccount,
    /// The most bytes that the labels of one path may take.
    pub(crate) room_for_path: usize,
    /// No further solution is listed once the labels take this many bytes.
    pub(crate) room_for_more: usize,
}

pub(crate) struct PathSpace<P>(pub(crate) P);

impl<P: Problem> PathSpace<P> {
    pub(crate) fn solve(
        &self,
        run: &Run<'_>,
        report: &mut Report,
    ) -> Result<(), search_core::Error> {
        let (started, mut trace_bytes) = (Stopwatch::start(), 0);
        let outcome = if run.keep.needs_observer() {
            let mut recorder = Recorder::new(&self.0, run.keep);
            let outcome = run.search.run_observed(&self.0, &mut recorder);
            trace_bytes = recorder.heap_bytes();
            report.trace = Some(recorder.finish());
            outcome
        } else {
            let mut scratch = SCRATCH.take();
            let outcome = run.search.run_with(&self.0, &mut scratch);
            // After running out of memory, free the tables so that another search can use the space.
            if !outcome
                .as_ref()
                .is_ok_and(|it| it.status() == search_core::Status::Stopped(Limit::Memory))
            {
                SCRATCH.set(scratch);
            }
            outcome
        };
        report.seconds = started.elapsed().as_secs_f64();
        let mut held = run.account.reservation();
        self.describe(&outcome?, run, &mut held, report);
        held.add(trace_bytes);
        report.held = Arc::new(held);
        Ok(())
    }

    pub(crate) fn describe(
        &self,
        outcome: &OutcomeOf<P>,
        run: &Run<'_>,
        held: &mut Reservation,
        report: &mut Report,
    ) {
        let counts = outcome.counts();
        report.status = outcome.status().into();
        report.counts.popped = counts.popped;
        report.counts.visited = counts.visited;
        report.counts.expanded = counts.expanded;
        report.counts.generated = counts.generated;
        report.counts.max_open = counts.max_open;
        report.bounds = outcome.bounds().to_vec();
        let too_long = |path: &str, solution: &SolutionOf<P>| {
            format!(
                "{path} has {} steps, whose labels do not fit in max_memory; raise it to see the path",
                solution.length()
            )
        };
        if let Some(solution) = outcome.solution() {
            report.cost = Some(solution.cost().to_number());
            report.length = Some(solution.length());
        }
        if report.solutions.is_some() {
            report.counts.solutions = Some(outcome.solutions().len() as u64);
        }
        let shown = outcome.solution().or(outcome.closest()).filter(|_| run.keep.paths);
        let Some(shown) = shown else { return };
        match (route(&self.0, shown, run.room_for_path, held), outcome.solution()) {
            (Some(route), Some(_)) => {
                (report.path, report.actions) = (route.path, route.actions);
                self.list(outcome.solutions(), run, held, report);
            }
            (Some(route), None) => report.closest = route.path,
            (None, Some(_)) => {
                report.status = Status::Stopped(Limit::Memory);
                report.warnings.push(too_long("the solution", shown));
            }
            (None, None) => report.warnings.push(too_long("the path that came closest", shown)),
        }
    }

    /// Lists as many of the solutions as there is room for, if the report is to list any.
    fn list(
        &self,
        found: &[SolutionOf<P>],
        run: &Run<'_>,
        held: &mut Reservation,
        report: &mut Report,
    ) {
        let Some(routes) = &mut report.solutions else { return };
        for solution in found {
            let has_room = routes.is_empty() || held.bytes() <= run.room_for_more;
            let room = if has_room { run.room_for_path } else { 0 };
            let Some(route) = route(&self.0, solution, room, held) else {
                report.warnings.push(format!(
                    "only the first {} of {} solutions are listed; raise max_memory to list more",
                    routes.len(),
                    found.len()
                ));
                return;
            };
            held.push(routes, route);
        }
    }
}

pub(crate) struct GameSpace<G>(pub(crate) G);

impl<G: Game> GameSpace<G> {
    pub(crate) fn play(
        &self,
        run: &Run<'_>,
        report: &mut Report,
    ) -> Result<(), search_core::Error> {
        let game = &self.0;
        let started = Stopwatch::start();
        let outcome = if run.keep.needs_observer() {
            let mut recorder = GameRecorder::new(game, run.keep);
            let outcome = run.search.play_observed(game, &mut recorder)?;
            let mut held = run.account.reservation();
            held.add(recorder.heap_bytes());
            report.held = Arc::new(held);
            report.game_trace = Some(recorder.finish());
            outcome
        } else {
            run.search.play(game)?
        };
        report.seconds = started.elapsed().as_secs_f64();
        self.describe(&outcome, report);
        Ok(())
    }

    pub(crate) fn describe(&self, outcome: &GameOutcomeOf<G>, report: &mut Report) {
        let game = &self.0;
        report.status = outcome.status().into();
        report.value = outcome.value().map(Into::into);
        report.counts.visited = outcome.counts().visited;
        report.counts.leaves = Some(outcome.counts().leaves);
        report.path = outcome.states().iter().map(|state| game.label(state)).collect();
        let moves = outcome.states().iter().zip(outcome.actions());
        report.actions = moves.map(|(state, action)| game.action_label(state, action)).collect();
    }
}
