//! Several searches on one problem, side by side.

use std::time::Duration;

use search_core::internal::Kind;
use search_core::{Algorithm, Conventions, Deadline, Limits, Number};
use serde::Serialize;

use crate::domain::instance::Instance;
use crate::input::error::Error;
use crate::report::keep::Keep;
use crate::report::result::{Report, Status};
use crate::settings::search_keys;
use crate::spec::document::Spec;
use crate::spec::search::SearchSpec;
use crate::system::budget::Budget;
use crate::system::memory::{Reservation, allocated_bytes};

/// The time of a search that sets no limit on its time.
const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// What [`Spec::compare`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each search, in order.
    pub rows: Vec<Compared>,
    /// The cost of a cheapest solution, if a search that needs no heuristic proved it in time.
    pub optimal_cost: Option<Number>,
    /// The algorithms that cannot run with these settings, each with the reason.
    pub left_out: Vec<(Algorithm, String)>,
}

/// One search of a [`Comparison`]. It serialises to its report with the key `optimal` added.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Compared {
    /// What it found.
    #[serde(flatten)]
    pub report: Report,
    /// Whether its solution is a cheapest one. `None` if it has none, or that is not known.
    pub optimal: Option<bool>,
}

impl Spec {
    /// Runs the spec's searches if it has several, and else every algorithm that applies, one after
    /// the other. A search without `max_seconds` gets two seconds, and each gets two thirds of `max_memory`.
    ///
    /// `flags` are as for [`override_searches`](Self::override_searches), but `algorithm` may name
    /// several, separated by commas, and each algorithm gets only the keys that it takes.
    ///
    /// # Errors
    ///
    /// The instance is a batch, no search has valid settings, or a run ends in an error.
    pub fn compare(
        &self,
        instance: &Instance,
        flags: &[(&str, &str)],
    ) -> Result<Comparison, Error> {
        instance.space()?;
        let mut left_out = Vec::new();
        let searches = self.searches_to_compare(instance, flags, &mut left_out)?;
        let (mut rows, mut held) = (Vec::new(), Reservation::default());
        for search in &searches {
            instance.monitor.progress(search.algorithm.name());
            let mut report = instance.run(&with_comparison_limits(search.clone()), &Keep::PATH)?;
            // The reports are held while the next search takes its share of `max_memory`.
            keep_paths_within(Budget::of(&search.limits).for_list(), &mut held, &mut report);
            rows.push(Compared { report, optimal: None });
            if instance.monitor.is_cancelled() {
                break;
            }
        }
        let optimal_cost = optimal_cost(instance, &rows, &searches[0].limits);
        let costs = rows.iter().filter_map(|row| row.report.cost);
        let lowest = costs.reduce(|lowest, cost| if cost < lowest { cost } else { lowest });
        for row in &mut rows {
            let Some(cost) = row.report.cost else { continue };
            let is_beaten = lowest.is_some_and(|lowest| lowest < cost);
            row.optimal = optimal_cost.map(|best| cost <= best).or(is_beaten.then_some(false));
        }
        Ok(Comparison { rows, optimal_cost, left_out })
    }

    /// The searches to compare. There is at least one.
    fn searches_to_compare(
        &self,
        instance: &Instance,
        flags: &[(&str, &str)],
        left_out: &mut Vec<(Algorithm, String)>,
    ) -> Result<Vec<SearchSpec>, Error> {
        let with = |first: &[(&str, &str)], keep: &dyn Fn(&str) -> bool| {
            let mut spec = self.clone();
            spec.override_searches(
                first.iter().chain(flags.iter().filter(|it| keep(it.0))).copied(),
            );
            spec.searches(instance)
        };
        let named = flags.iter().find(|(key, _)| *key == "algorithm").map(|&(_, list)| list);
        let written = with(&[], &|key| key.starts_with("max_"))?;
        if (written.len() > 1 || !self.chosen_numbers.is_empty()) && named.is_none() {
            return with(&[], &|_| true);
        }
        let algorithms = match named {
            Some(list) => list.split(',').map(search_keys::algorithm).collect(),
            None => instance.algorithms(&written[0].limits, &[written[0].algorithm]),
        };
        let (own, mut searches, mut refusal) = (&written[0], Vec::new(), None);
        for algorithm in algorithms? {
            let first = [("algorithm", algorithm.name())];
            let is_own = algorithm == own.algorithm && named.is_none();
            let takes = |key: &str| {
                key != "algorithm" && (algorithm.takes(key) || !Conventions::KEYS.contains(&key))
            };
            match with(if is_own { &[] } else { &first }, &takes) {
                Ok(mut one) => searches.push(one.remove(0).with_limits(own.limits.clone())),
                Err(error) if named.is_some() => return Err(error),
                Err(error) => {
                    left_out.push((algorithm, error.message().to_owned()));
                    refusal.get_or_insert(error);
                }
            }
        }
        refusal.filter(|_| searches.is_empty()).map_or(Ok(searches), Err)
    }
}

impl Instance {
    /// The algorithms that can run on it, less those that run only when they are named. For a game,
    /// those that are `named` are kept. For a problem, their whole group is, and so is the group that
    /// the problem is made for.
    pub(crate) fn algorithms(
        &self,
        limits: &Limits,
        named: &[Algorithm],
    ) -> Result<Vec<Algorithm>, Error> {
        let space = self.space()?;
        let deadline = Deadline::start(&self.monitor.watching(limits.clone()));
        // A game for mcts may be too large for the others, or lack the values that they need.
        let is_for_mcts = !named.is_empty() && named.iter().all(|&it| it == Algorithm::Mcts);
        let asked =
            named.iter().map(|algorithm| algorithm.info()).filter(|info| info.only_when_named);
        let asked =
            asked.map(|info| info.kind).filter(|&kind| kind != Kind::Usual).collect::<Vec<_>>();
        let applies = |algorithm: &Algorithm| {
            if space.is_game() {
                let is_usual = !algorithm.info().only_when_named && !is_for_mcts;
                return space.is_played_by(*algorithm) && (is_usual || named.contains(algorithm));
            }
            let kind = algorithm.info().kind;
            let is_wanted = match space.made_for() {
                Some((Kind::AndOr, _)) => kind == Kind::AndOr,
                Some((own, is_only)) if own == kind || is_only => {
                    own == kind || asked.contains(&kind)
                }
                _ => !algorithm.info().only_when_named || asked.contains(&kind),
            };
            !algorithm.is_for_games()
                && is_wanted
                && (!algorithm.info().needs_goals || space.gives_goals(&deadline))
        };
        Ok(Algorithm::ALL.iter().copied().filter(applies).collect())
    }
}

/// Counts the report's labels as held if they then fit in `room` bytes, and else drops them.
fn keep_paths_within(room: usize, held: &mut Reservation, report: &mut Report) {
    let routes = report.solutions.iter().flatten().flat_map(|it| [&it.path, &it.actions]);
    let labels =
        [&report.path, &report.actions, &report.closest].into_iter().chain(routes).flatten();
    let bytes: usize =
        labels.map(|label| size_of::<String>() + allocated_bytes(label.capacity())).sum();
    if held.bytes() + bytes <= room {
        held.add(bytes);
        return;
    }
    (report.path, report.actions, report.closest) = Default::default();
    report.solutions = report.solutions.take().map(|_| Vec::new());
    report.warnings.push(format!(
        "the path of {} is left out, to leave room in max_memory; `solve` gives it",
        report.algorithm
    ));
}

fn with_comparison_limits(mut search: SearchSpec) -> SearchSpec {
    search.limits.max_time.get_or_insert(DEFAULT_TIME);
    search.limits.max_memory = Budget::of(&search.limits).for_compared_search();
    search
}

/// Only searches that use no heuristic prove a cost optimal, since a heuristic may overestimate.
fn optimal_cost(instance: &Instance, rows: &[Compared], limits: &Limits) -> Option<Number> {
    rows.iter().find_map(|row| row.report.cost)?;
    let is_proof = |it: &&Report| it.algorithm == Algorithm::Auto && it.status == Status::Solved;
    if let Some(report) = rows.iter().map(|row| &row.report).find(is_proof) {
        return report.cost;
    }
    let provers = [Algorithm::Bidirectional, Algorithm::Ucs].into_iter();
    let applicable = instance.algorithms(limits, &[]).ok()?;
    provers.filter(|algorithm| applicable.contains(algorithm)).find_map(|algorithm| {
        let mut search =
            with_comparison_limits(SearchSpec::new(algorithm).with_limits(limits.clone()));
        search.limits.max_visits = None;
        let conventions = search.in_force().ok()?;
        let done = rows.iter().map(|row| &row.report).find(|report| {
            (report.algorithm, &report.conventions) == (algorithm, &conventions)
                && report.status != Status::Stopped(search_core::Limit::Visits)
        });
        let proved = |report: &Report| report.cost.filter(|_| report.status == Status::Solved);
        done.map_or_else(|| proved(&instance.run(&search, &Keep::COST).ok()?), proved)
    })
}
