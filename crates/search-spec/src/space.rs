//! Running a search on a problem or a game of a known type, and putting its outcome in labels.

use std::cell::Cell;
use std::time::Instant;

use search_core::{Cost, Game, GameOutcomeOf, OutcomeOf, Problem, Scratch, Search, SolutionOf};

use crate::game_recorder::GameRecorder;
use crate::keep::Keep;
use crate::recorder::{Ledger, Recorder};
use crate::report::{Report, Route};

thread_local! {
    /// Lets the queries that one thread answers share their tables.
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// A run that is to be made.
pub(crate) struct Run<'a> {
    pub(crate) search: Search,
    pub(crate) keep: &'a Keep,
    /// The most bytes that the labels of further solutions may take.
    pub(crate) room_for_labels: usize,
}

pub(crate) struct PathSpace<P>(pub(crate) P);

impl<P: Problem> PathSpace<P> {
    pub(crate) fn solve(
        &self,
        run: &Run<'_>,
        report: &mut Report,
    ) -> Result<(), search_core::Error> {
        let started = Instant::now();
        let outcome = if run.keep.needs_observer() {
            let mut recorder = Recorder::new(&self.0, run.keep);
            let outcome = run.search.run_observed(&self.0, &mut recorder);
            report.trace = Some(recorder.finish());
            outcome
        } else {
            let mut scratch = SCRATCH.take();
            let outcome = run.search.run_with(&self.0, &mut scratch);
            SCRATCH.set(scratch);
            outcome
        };
        report.seconds = started.elapsed().as_secs_f64();
        self.describe(&outcome?, run, report);
        Ok(())
    }

    pub(crate) fn describe(&self, outcome: &OutcomeOf<P>, run: &Run<'_>, report: &mut Report) {
        let counts = outcome.counts();
        report.status = outcome.status().into();
        report.counts.popped = counts.popped;
        report.counts.visited = counts.visited;
        report.counts.expanded = counts.expanded;
        report.counts.generated = counts.generated;
        report.counts.max_open = counts.max_open;
        report.bounds = outcome.bounds().to_vec();
        let mut ledger = Ledger::default();
        if let Some(solution) = outcome.solution() {
            let route = route(&self.0, solution, run.keep, &mut ledger);
            (report.path, report.actions) = (route.path, route.actions);
            (report.cost, report.length) = (Some(route.cost), Some(route.length));
        } else if let Some(closest) = outcome.closest() {
            report.closest = route(&self.0, closest, run.keep, &mut ledger).path;
        }
        if let Some(routes) = &mut report.solutions {
            let found = outcome.solutions();
            report.counts.solutions = Some(found.len() as u64);
            for solution in found.iter().filter(|_| run.keep.paths) {
                if ledger.bytes > run.room_for_labels && !routes.is_empty() {
                    report.warnings.push(format!(
                        "only the first {} of {} solutions are listed; raise max_memory to list more",
                        routes.len(),
                        found.len()
                    ));
                    break;
                }
                let route = route(&self.0, solution, run.keep, &mut ledger);
                ledger.push(routes, route);
            }
        }
    }
}

pub(crate) fn route<P: Problem>(
    problem: &P,
    solution: &SolutionOf<P>,
    keep: &Keep,
    ledger: &mut Ledger,
) -> Route {
    let states = if keep.paths { solution.states() } else { &[] };
    let path = states.iter().map(|state| ledger.label(problem.label(state))).collect();
    let steps = states.iter().zip(solution.actions());
    let actions =
        steps.map(|(state, action)| ledger.label(problem.action_label(state, action))).collect();
    Route {
        path: ledger.list(path),
        actions: ledger.list(actions),
        cost: solution.cost().to_number(),
        length: solution.length(),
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
        let started = Instant::now();
        let outcome = if run.keep.needs_observer() {
            let mut recorder = GameRecorder::new(game, run.keep);
            let outcome = run.search.play_observed(game, &mut recorder)?;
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
