//! Running a search on a problem or a game of a known type, and putting its outcome in labels.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use search_core::{
    Algorithm, Cost, Findings, Game, GameObserver, Limit, Limits, Observer, OutcomeOf, Problem,
    Scratch, Search, SolutionOf,
};

use super::game_recorder::GameRecorder;
use super::mcts_recorder::{MctsRecorder, statistics};
use super::recorder::Recorder;
use super::watcher::{Watched, Watcher};
use crate::report::keep::Keep;
use crate::report::result::{Report, Status};
use crate::report::route::{route, routes, to_list_more};
use crate::system::Stopwatch;
use crate::system::budget::Budget;
use crate::system::label_clock::LabelClock;
use crate::system::memory::{MemoryAccount, Reservation, Reserve};

thread_local! {
    /// Lets the queries that one thread answers share their tables.
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// One run: the search, what to keep from it, and its report.
pub(crate) struct Run<'a> {
    search: Search,
    keep: &'a Keep,
    /// If there is one, it observes the run and no trace is recorded.
    pub(crate) watcher: Option<&'a mut dyn Watcher>,
    report: Report,
    /// The bytes of the report's labels and trace.
    held: Reservation,
    budget: Budget,
    clock: LabelClock,
    /// No further solution is listed once the labels take this many bytes.
    pub(crate) room_for_more: usize,
}

impl<'a> Run<'a> {
    /// A run within `limits`, which will add its results to `report`.
    pub(crate) fn new(search: Search, limits: Limits, keep: &'a Keep, report: Report) -> Self {
        let budget = Budget::of(&limits);
        let (clock, room_for_more) = (LabelClock::start(&limits), budget.for_list());
        let held = limits.account.as_ref().map(MemoryAccount::reservation).unwrap_or_default();
        let search = search.limits(limits);
        Self { search, keep, watcher: None, report, held, budget, clock, room_for_more }
    }

    pub(crate) fn finish(self) -> Report {
        Report { held: Arc::new(self.held), ..self.report }
    }

    pub(super) fn solve<P: Problem + Sync>(
        &mut self,
        problem: &P,
    ) -> Result<(), search_core::Error> {
        let (started, mut trace_bytes, mut trace_limit) = (Stopwatch::start(), 0, None);
        let outcome = if let Some(watcher) = self.watcher.take() {
            self.search.run_observed(problem, &mut Watched(problem, watcher))?
        } else if self.keep.needs_observer() {
            let mut recorder =
                Recorder::new(problem, self.keep, self.budget.beside_search(), &self.clock);
            let outcome = self.search.run_observed(problem, &mut recorder)?;
            (trace_bytes, trace_limit) = (recorder.heap_bytes(), recorder.stopped);
            self.report.trace = Some(recorder.finish());
            outcome
        } else if self.search.algorithm() == Algorithm::IdaStar {
            self.search.run_parallel(problem)?
        } else {
            let mut scratch = SCRATCH.take();
            let outcome = self.search.run_with(problem, &mut scratch)?;
            // After running out of memory, free the tables so that another search can use the space.
            if outcome.status() != search_core::Status::Stopped(Limit::Memory) {
                SCRATCH.set(scratch);
            }
            outcome
        };
        self.report.seconds = started.elapsed().as_secs_f64();
        self.describe(problem, &outcome);
        self.describe_findings(problem, outcome.findings());
        if let Some(limit) = trace_limit {
            self.report.status = Status::Stopped(limit);
        }
        self.held.add(trace_bytes);
        Ok(())
    }

    fn describe<P: Problem>(&mut self, problem: &P, outcome: &OutcomeOf<P>) {
        let (report, counts) = (&mut self.report, outcome.counts());
        report.status = outcome.status().into();
        report.counts.popped = counts.popped;
        report.counts.visited = counts.visited;
        report.counts.expanded = counts.expanded;
        report.counts.generated = counts.generated;
        report.counts.max_open = counts.max_open;
        report.method = outcome.method().map(str::to_owned);
        report.bounds = outcome.bounds().to_vec();
        let too_long = |path: &str, solution: &SolutionOf<P>, limit| {
            let why = match limit {
                Limit::Memory => "do not fit in max_memory; raise it to see the path",
                Limit::Seconds => "take longer than max_seconds; raise it to see the path",
                _ => "were not finished",
            };
            format!("{path} has {} steps, whose labels {why}", solution.length())
        };
        if let Some(solution) = outcome.solution() {
            report.cost = Some(solution.cost().to_number());
            report.length = Some(solution.length());
        }
        if report.solutions.is_some() {
            report.counts.solutions = Some(outcome.solutions().len() as u64);
        }
        let shown = outcome.solution().or(outcome.closest()).filter(|_| self.keep.paths);
        let Some(shown) = shown else { return };
        let clock = self.clock.for_labels();
        let route = route(problem, shown, self.budget.for_path(), &clock, &mut self.held);
        match (route, outcome.solution()) {
            (Ok(route), Some(_)) => {
                (report.path, report.actions) = (route.path, route.actions);
                self.list(problem, outcome.solutions(), &clock);
            }
            (Ok(route), None) => report.closest = route.path,
            (Err(limit), Some(_)) => {
                report.status = Status::Stopped(limit);
                report.warnings.push(too_long("the solution", shown, limit));
            }
            (Err(limit), None) => {
                report.warnings.push(too_long("the path that came closest", shown, limit));
            }
        }
    }

    fn describe_findings<P: Problem>(
        &mut self,
        problem: &P,
        findings: &Findings<P::State, P::Action>,
    ) {
        self.report.counts.moves = findings.moves();
        self.report.value = findings.best().map(|(_, value)| value);
        self.report.cost = self.report.cost.or(findings.plan_cost());
        if !self.keep.paths {
            return;
        }
        let (clock, room) = (self.clock.for_labels(), self.budget.for_path());
        let (held, stopped) = (RefCell::new(Reservation::default()), Cell::new(None));
        let counted = |label: String| {
            let mut held = held.borrow_mut();
            held.add(size_of::<String>());
            stopped.set((held.bytes() > room).then_some(Limit::Memory).or(clock.check().err()));
            stopped.get().is_none().then(|| held.label(label))
        };
        let labelled = findings
            .map(&mut |state| counted(problem.label(state)), &mut |state, action| {
                counted(problem.action_label(state, action))
            });
        self.report.findings = labelled.unwrap_or_default();
        self.held.add(held.borrow().bytes());
        if let Some(limit) = stopped.get() {
            self.report.status = Status::Stopped(limit);
            let advice = to_list_more(limit);
            self.report
                .warnings
                .push(format!("the states that the search found are not listed{advice}"));
        }
    }

    /// Lists as many of the solutions as there is room and time for, if the report has such a list.
    fn list<P: Problem>(&mut self, problem: &P, found: &[SolutionOf<P>], clock: &LabelClock) {
        let report = &mut self.report;
        let Some(listed) = &mut report.solutions else { return };
        let room = |held, listed| {
            if listed == 0 || held <= self.room_for_more { self.budget.for_path() } else { 0 }
        };
        let ended;
        (*listed, ended) =
            routes(problem, found, room, report.status.limit(), clock, &mut self.held);
        let Some(limit) = ended else { return };
        let (listed, found, advice) = (listed.len(), found.len(), to_list_more(limit));
        report
            .warnings
            .push(format!("only the first {listed} of {found} solutions are listed{advice}"));
        if limit != Limit::Memory {
            report.status = Status::Stopped(limit);
        }
    }

    pub(super) fn play<G: Game>(&mut self, game: &G) -> Result<(), search_core::Error> {
        let (report, started) = (&mut self.report, Stopwatch::start());
        let is_mcts = self.search.algorithm() == Algorithm::Mcts;
        let has_table = self.search.in_force()?.transpositions == Some(true);
        let outcome = if let Some(watcher) = self.watcher.take() {
            self.search.play_observed(game, &mut Watched(game, watcher))?
        } else if is_mcts && self.keep.needs_observer() {
            let mut recorder = MctsRecorder::new(game, self.keep);
            let outcome = self.search.play_observed(game, &mut recorder)?;
            self.held.add(recorder.heap_bytes());
            report.mcts_steps = Some(recorder.steps);
            outcome
        } else if self.keep.needs_observer() {
            let mut recorder = GameRecorder::new(game, self.keep, has_table);
            let outcome = self.search.play_observed(game, &mut recorder)?;
            self.held.add(recorder.heap_bytes());
            report.game_trace = Some(recorder.finish());
            outcome
        } else {
            self.search.play(game)?
        };
        report.seconds = started.elapsed().as_secs_f64();
        report.status = outcome.status().into();
        (report.value, report.tuple) = (outcome.number(), outcome.tuple().to_vec());
        let (counts, root) = (outcome.counts(), outcome.statistics().first());
        report.counts.visited = if is_mcts { counts.iterations } else { counts.visited };
        report.counts.iterations = is_mcts.then_some(counts.iterations);
        report.counts.leaves = (!is_mcts).then_some(counts.leaves);
        report.counts.hits = has_table.then_some(counts.hits);
        report.counts.stored = has_table.then_some(counts.stored);
        let nodes = outcome.statistics().iter();
        report.statistics = nodes.map(|it| statistics(game, root, it, &mut self.held)).collect();
        report.path = outcome.states().iter().map(|state| game.label(state)).collect();
        let moves = outcome.states().iter().zip(outcome.actions());
        report.actions = moves.map(|(state, action)| game.action_label(state, action)).collect();
        Ok(())
    }
}
