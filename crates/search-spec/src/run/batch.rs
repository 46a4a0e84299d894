//! Many queries on one loaded space, answered on all cores and reported in order.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::domain::instance::{Instance, Query};
use crate::input::error::Error;
use crate::report::keep::Keep;
use crate::report::result::Report;
use crate::spec::search::SearchSpec;

/// So many reports are held at once: enough to keep the cores busy, and few enough to take little room.
const QUERIES_AT_ONCE: usize = 256;

impl Instance {
    /// Runs a search on each query of a batch, in parallel, or else on the one problem.
    ///
    /// `each` is given the reports in order, until it breaks or the monitor is cancelled.
    ///
    /// # Errors
    ///
    /// The first error of a [`run`](Self::run).
    pub fn run_each(
        &self,
        search: &SearchSpec,
        keep: &Keep,
        mut each: impl FnMut(Report) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if self.queries().is_none() {
            let _ = each(self.run(search, keep)?);
            return Ok(());
        }
        let answer = |query: &Query| {
            let mut report = query.instance.run(search, keep)?;
            query.name_report(self, &mut report);
            Ok(report)
        };
        self.answer_queries(answer, each)
    }

    pub(crate) fn answer_queries<T: Send>(
        &self,
        answer: impl Fn(&Query) -> Result<T, Error> + Sync,
        mut each: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut done = 0;
        for queries in self.queries.chunks(QUERIES_AT_ONCE) {
            // After Ctrl-C, only the queries that were under way have anything to say.
            let unless_cancelled = |query| (!self.monitor.is_cancelled()).then(|| answer(query));
            let mut answers: Vec<_> =
                queries.par_iter().with_max_len(1).filter_map(unless_cancelled).collect();
            if let ([], [next, ..]) = (answers.as_slice(), queries) {
                // The caller must still hear that the batch was interrupted.
                answers.push(answer(next));
            }
            let interrupted = answers.len() < queries.len();
            for answer in answers {
                if each(answer?).is_break() {
                    return Ok(());
                }
            }
            if interrupted {
                break;
            }
            done += queries.len();
            self.monitor.progress(&format!("{done} of {} queries", self.queries.len()));
        }
        Ok(())
    }
}
