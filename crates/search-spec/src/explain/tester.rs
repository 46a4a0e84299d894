//! Running one candidate, and comparing it with the claims.

use std::time::Duration;

use search_core::{Algorithm, Conventions, Deadline, Limit, Limits, Search};

use super::claims::{Claims, Difference, VISITED};
use super::move_orders::MoveOrders;
use super::visit_checker::{Halt, VisitChecker};
use crate::domain::instance::Instance;
use crate::erasure::survey::Survey;
use crate::erasure::typed::Run;
use crate::input::error::Error;
use crate::report::keep::Keep;
use crate::report::result::Report;
use crate::spec::document::Spec;
use crate::spec::search::SearchSpec;
use crate::system::Stopwatch;
use crate::system::budget::Budget;

/// The time for a whole explanation, or a whole sheet of answers, unless `max_seconds` is set.
const DEFAULT_TIME: Duration = Duration::from_mins(1);

/// A run that no claim bounds is abandoned after this many visits, unless `max_visits` is set.
const MOST_VISITS: u64 = 200_000;

/// A search with the moves in some order.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Candidate {
    pub(super) algorithm: Algorithm,
    pub(super) conventions: Conventions,
    pub(super) order: usize,
}

/// How long to follow a run that the claims do not stop.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// For the search that answers are marked against: to its end, or to its `max_visits`.
    Unlimited,
    /// For the settings of a preset: 200 visits per state.
    High,
    /// For other settings: 10 visits per state.
    Low,
    /// After a run of the same algorithm was too long: as `Low`, with a twentieth of the total visits.
    Lowest,
}

pub(super) enum Finding {
    Agrees,
    /// With the number of the visit at which the difference appeared.
    Differs(Difference, usize),
    /// It was abandoned, because it keeps returning to the same states.
    Loops,
    /// A limit of this run came first.
    Unknown(Limit),
}

pub(super) struct TestResult {
    pub(super) finding: Finding,
    /// How much of the claims it agreed with.
    pub(super) agreed: usize,
    pub(super) visits: usize,
    /// Whether its depth limit or its beam had an effect.
    pub(super) was_bounded: bool,
}

/// What all the tests on one problem share.
pub(super) struct Tester<'a> {
    pub(super) orders: MoveOrders<'a>,
    pub(super) survey: Survey,
    pub(super) deadline: Deadline,
    search: &'a SearchSpec,
    limits: Limits,
    started: Stopwatch,
}

impl<'a> Tester<'a> {
    /// The limits are those of `search`. Its time is for all the tests together.
    pub(super) fn new(
        spec: &'a Spec,
        instance: &'a Instance,
        search: &'a SearchSpec,
    ) -> Result<Self, Error> {
        let mut limits = instance.monitor.watching(search.limits.clone());
        limits.max_time.get_or_insert(DEFAULT_TIME);
        let (deadline, started) = (Deadline::start(&limits), Stopwatch::start());
        let survey = instance.space()?.survey(&deadline);
        Ok(Self {
            orders: MoveOrders::new(spec, instance, Budget::of(&search.limits)),
            survey,
            deadline,
            search,
            limits,
            started,
        })
    }

    /// Runs the candidate on `instance`, which has its moves in the candidate's order.
    pub(super) fn test(
        &self,
        instance: &Instance,
        candidate: &Candidate,
        claims: &Claims,
        effort: Effort,
    ) -> Result<TestResult, Error> {
        let Candidate { algorithm, conventions, .. } = candidate;
        let mut limits = self.limits_left();
        let order = claims.list(VISITED).filter(|list| !list.goes_on);
        let bound = order.map(|list| list.items.len() as u64 + 1);
        let (visits_per_state, fallback) = match effort {
            Effort::Unlimited => (None, None),
            Effort::High => (Some(200), bound.or(Some(MOST_VISITS))),
            Effort::Low => (Some(10), bound.or(Some(MOST_VISITS))),
            Effort::Lowest => (Some(10), bound.or(Some(MOST_VISITS / 20))),
        };
        let most = limits.max_visits.or(fallback).into_iter().chain(bound).min();
        limits.max_visits = most.filter(|_| !algorithm.is_for_games());

        let mut checker = VisitChecker::new(claims, visits_per_state);
        let mut report = Report::new(*algorithm, Conventions::default());
        if conventions.solutions.is_some() {
            report.solutions = Some(Vec::new());
        }
        let is_exercise = matches!(effort, Effort::Unlimited);
        let (search, keep) = (Search::new(*algorithm).conventions(conventions.clone()), Keep::PATH);
        let mut run = Run::new(search, limits.clone(), &keep, report);
        run.watcher = Some(&mut checker);
        run.room_for_more = 0;
        let ended = instance.space()?.run(&mut run);
        let mut report = run.finish();
        let was_bounded = checker.was_cut || conventions.depth_limit == Some(checker.deepest);
        let visits = checker.visits;
        let result = |finding, agreed| Ok(TestResult { finding, agreed, visits, was_bounded });
        if checker.halt.is_none() {
            // A game may be meant for a depth limit that this candidate does not have.
            if !is_exercise
                && let Err(search_core::Error::Settings { key: "depth_limit", .. }) = ended
            {
                return result(Finding::Loops, checker.agreed());
            }
            ended.map_err(|cause| instance.failure(self.search, &cause))?;
            // If the spec's own `max_visits` ends the run, that is part of the exercise.
            let missing = checker.missing(&report);
            let is_meant = self.limits.max_visits.is_some() && (missing.is_none() || is_exercise);
            let limit = report.status.limit();
            if let Some(limit) = limit.filter(|&limit| limit != Limit::Visits || !is_meant) {
                return result(Finding::Unknown(limit), checker.agreed());
            }
            checker.halt = missing;
        }
        let (finding, more) = match &checker.halt {
            Some(Halt::Differs(difference, visit)) => {
                (Finding::Differs(difference.clone(), *visit), 0)
            }
            Some(Halt::Agrees) => (Finding::Agrees, 0),
            Some(Halt::Loops) => (Finding::Loops, 0),
            None => {
                if let Some(keep) = claims.keep() {
                    report = instance.run(&candidate.search(limits), &keep)?;
                }
                report.status = instance.status(report.status);
                match (claims.differ_from(&report), report.status.limit()) {
                    (None, _) => (Finding::Agrees, 0),
                    (Some(_), Some(limit)) if limit != Limit::Visits || !is_exercise => {
                        (Finding::Unknown(limit), 0)
                    }
                    (Some((difference, agreed)), _) => (Finding::Differs(difference, 0), agreed),
                }
            }
        };
        result(finding, checker.agreed() + more)
    }

    fn limits_left(&self) -> Limits {
        let mut limits = self.limits.clone();
        limits.max_time = limits.max_time.map(|time| time.saturating_sub(self.started.elapsed()));
        limits
    }

    /// Runs a candidate again up to this visit, and keeps that step and the one before it. It may
    /// take a moment even when the time is up.
    pub(super) fn replay(&self, candidate: &Candidate, visit: Option<usize>) -> Option<Report> {
        let keep = visit.map_or(Keep::PATH, |visit| Keep::steps(visit.saturating_sub(2)..visit));
        self.run(candidate, &keep, visit)
    }

    /// The same, but keeping what `keep` says.
    pub(super) fn run(
        &self,
        candidate: &Candidate,
        keep: &Keep,
        last_visit: Option<usize>,
    ) -> Option<Report> {
        let mut limits = self.limits_left();
        limits.max_time = limits.max_time.max(Some(Duration::from_millis(100)));
        limits.max_visits = last_visit.map(|visit| visit as u64).or(limits.max_visits);
        self.orders.instance(candidate.order)?.run(&candidate.search(limits), keep).ok()
    }
}

impl Candidate {
    fn search(&self, limits: Limits) -> SearchSpec {
        SearchSpec::new(self.algorithm)
            .with_conventions(self.conventions.clone())
            .with_limits(limits)
    }
}
