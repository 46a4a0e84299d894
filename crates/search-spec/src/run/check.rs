//! Running a search to see whether it does what is expected of it.

use std::ops::ControlFlow;
use std::sync::Arc;

use search_core::{Decimal, Findings, Number};

use crate::compare::difference::Difference;
use crate::compare::expect::{Expect, nothing};
use crate::domain::instance::{Instance, Query};
use crate::input::error::Error;
use crate::report::keep::Keep;
use crate::report::result::{Report, Status};
use crate::spec::search::SearchSpec;

/// One run, compared with what was expected of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The report, without its paths and its trace.
    pub report: Report,
    /// The first difference. `None` means that the run passed.
    pub difference: Option<Difference>,
}

impl Instance {
    /// Compares a search with its `expect`, and each query of a batch with its known cost.
    ///
    /// There is a verdict for each run, in order, and none if nothing is expected: the search is
    /// then skipped. A run keeps only as much as the comparison needs.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn check(&self, search: &SearchSpec) -> Result<Vec<Verdict>, Error> {
        if self.queries().is_none() {
            return Ok(self.verdict(search, None)?.into_iter().collect());
        }
        let mut verdicts = Vec::new();
        let answer = |query: &Query| {
            let mut verdict = query.instance.verdict(search, query.expected)?;
            if let Some(verdict) = &mut verdict {
                query.name_report(self, &mut verdict.report);
            }
            Ok(verdict)
        };
        self.answer_queries(search, answer, |verdict| {
            verdicts.extend(verdict);
            ControlFlow::Continue(())
        })?;
        Ok(verdicts)
    }

    fn verdict(
        &self,
        search: &SearchSpec,
        cost: Option<(Decimal, Decimal)>,
    ) -> Result<Option<Verdict>, Error> {
        let expect = search.expect.as_ref();
        if expect.is_none() && cost.is_none() {
            return Ok(None);
        }
        let mut report = self.run(search, &expect.map_or(Keep::COST, Expect::keep))?;
        let mut difference =
            cost.and_then(|(cost, tolerance)| cost_difference(&report, cost, tolerance));
        if let (None, Some(expect)) = (&difference, expect) {
            difference = expect.first_difference(&report);
        }
        (report.path, report.actions, report.closest) = Default::default();
        (report.solutions, report.trace, report.game_trace) = (None, None, None);
        report.findings = Findings::default();
        report.held = Arc::default();
        Ok(Some(Verdict { report, difference }))
    }
}

fn cost_difference(report: &Report, cost: Decimal, tolerance: Decimal) -> Option<Difference> {
    let (is_right, expected) = if cost == Decimal::INFINITY {
        (report.status == Status::NoSolution, "no path".to_owned())
    } else {
        let near = Number::from(cost + tolerance * -1)..=Number::from(cost + tolerance);
        (report.cost.is_some_and(|found| near.contains(&found)), format!("{cost} ± {tolerance}"))
    };
    (!is_right).then(|| Difference {
        key: "cost".to_owned(),
        item: None,
        expected,
        actual: report.cost.map_or_else(|| nothing(report), |found| found.to_string()),
        place: None,
    })
}
