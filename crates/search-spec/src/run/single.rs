//! Running one search on one problem.

use search_core::{Algorithm, Limit, PruneChild, PrunePop};

use crate::domain::instance::Instance;
use crate::erasure::typed::Run;
use crate::input::error::Error;
use crate::report::keep::Keep;
use crate::report::result::Report;
use crate::settings::presets::Preset;
use crate::spec::search::SearchSpec;
use crate::system::memory::MemoryAccount;

impl Instance {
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
        let ran_out = |result: &Result<Report, Error>| {
            result.as_ref().is_ok_and(|report| report.status.limit() == Some(Limit::Memory))
        };
        let run = |account| self.run_in(account, search, keep);
        self.monitor.activity.during(|| self.monitor.memory.run(run, ran_out))
    }

    fn run_in(
        &self,
        account: MemoryAccount,
        search: &SearchSpec,
        keep: &Keep,
    ) -> Result<Report, Error> {
        let space = self.space()?;
        let mut report = Report::new(search.algorithm, search.in_force()?);
        report.name.clone_from(&search.name);
        report.preset = search.preset.map(Preset::name);
        report.warnings = [self.warnings.clone(), search.warnings()].concat();
        if report.conventions.solutions.is_some() || search.algorithm == Algorithm::KShortest {
            (report.solutions, report.counts.solutions) = (Some(Vec::new()), Some(0));
        }
        if let Some(reason) = self.why_unsolvable.as_ref().filter(|_| !keep.real_run) {
            let algorithm = search.algorithm;
            if algorithm == Algorithm::Auto {
                report.method = Some("a proof that needs no search".to_owned());
                report.warnings.push(reason.clone());
            } else {
                let warning =
                    format!("{reason}. So {algorithm} was not run; a trace runs it anyway");
                report.warnings.push(warning);
            }
            report.counts.max_open = search.algorithm.info().counts_open.then_some(0);
            return Ok(report);
        }
        report.warnings.extend(self.why_unsolvable.clone());
        if keep.needs_observer() && report.conventions.threads.is_some_and(|threads| threads > 1) {
            let warning = "the steps are recorded on one thread, so `threads` has no effect here";
            report.warnings.push(warning.to_owned());
        }
        let mut limits = self.monitor.watching(search.limits.clone());
        limits.account = Some(account);
        let wants_closest = keep.paths && self.has_goal;
        let mut run = Run::new(search.search().keep_closest(wants_closest), limits, keep, report);
        space.run(&mut run).map_err(|cause| self.failure(search, &cause))?;
        let mut report = run.finish();
        report.status = self.status(report.status);
        report.warnings.extend(advice_on_stopping(&report, keep));
        Ok(report)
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
    if keep.paths && report.length.is_some() && report.path.is_empty() {
        // The labels of the path did not fit in a limit, and the report already says so.
        return Vec::new();
    }
    if report.counts.iterations == Some(0) && limit == Limit::Seconds {
        return vec![
            "the first playout did not end; check that random play can end the game".to_owned(),
        ];
    }
    if report.counts.visited == 0 && report.conventions.starts.is_some() {
        return vec!["the search was stopped while it went through the pool for its `starts`; check their labels, or make the pool smaller".to_owned()];
    }
    if report.counts.visited == 0 {
        let key = if limit == Limit::Memory { "max_memory" } else { "max_seconds" };
        return vec![format!(
            "the search could not begin within {key}, for example because a heuristic first builds its tables; raise the limit"
        )];
    }
    let (algorithm, keys) = (report.algorithm, &report.conventions);
    let mut advice = Vec::new();
    let keeps_no_table =
        matches!(keys.prune_child, Some(PruneChild::None | PruneChild::Parent | PruneChild::Path))
            && keys.prune_pop != Some(PrunePop::Closed);
    if keeps_no_table {
        let hint = if keys.solutions.is_some() {
            "set algorithm = \"k-shortest\" for the cheapest paths, or prune_child = \"seen\" for one path to each goal"
        } else {
            algorithm.info().advice_without_table
        };
        advice.push(format!(
            "this {algorithm} keeps no table of states, so it may search a state again for every path to it, \
             which takes exponential time where many paths meet; {hint}"
        ));
    }
    if algorithm.takes("transpositions") && limit == Limit::Seconds {
        let table = if keys.transpositions.is_some() { "" } else { "transpositions = true, " };
        advice.push(format!("for a game this large, try {table}a lower depth_limit, or mcts"));
    }
    if algorithm == Algorithm::LrtaStar
        && report.findings.trials().len() == 0
        && limit != Limit::Visits
    {
        advice.push(
            "lrtastar walks on for ever if it cannot reach a goal; try astar to find out"
                .to_owned(),
        );
    }
    if limit == Limit::Memory && keep.needs_observer() {
        advice.push("what a trace keeps counts toward max_memory; keep fewer steps, raise it, or solve without a trace".to_owned());
    }
    advice
}
