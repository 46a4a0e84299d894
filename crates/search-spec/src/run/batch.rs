//! Many queries on one loaded space, answered on all cores and reported in order.

use std::ops::ControlFlow;

use crate::domain::instance::{Instance, Query};
use crate::input::error::Error;
use crate::report::keep::Keep;
use crate::report::result::Report;
use crate::spec::search::SearchSpec;
use crate::system::threads;

/// Progress is reported after this many queries.
const QUERIES_PER_UPDATE: usize = 256;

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
        self.answer_queries(search, answer, each)
    }

    pub(crate) fn answer_queries<T: Send>(
        &self,
        search: &SearchSpec,
        answer: impl Fn(&Query) -> Result<T, Error> + Sync,
        mut each: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        // Each batch uses every core, so batches that are checked in parallel take turns.
        let _turn = threads::is_worker().then(|| self.monitor.memory.batch.lock());
        // A query that starts after Ctrl-C stops at once. Its answer shows the caller that the batch
        // was interrupted, and is the last one.
        let work = |query: &Query| (self.monitor.is_cancelled(), answer(query));
        let (mut done, mut result) = (0, Ok(()));
        let threads = search.conventions.threads.map_or_else(threads::cores, |it| it as usize);
        threads::in_order(&self.queries, threads, work, |(is_last, answer)| {
            match answer {
                Ok(answer) => each(answer)?,
                Err(error) => result = Err(error),
            }
            done += 1;
            if done % QUERIES_PER_UPDATE == 0 || done == self.queries.len() {
                self.monitor.progress(&format!("{done} of {} queries", self.queries.len()));
            }
            if is_last || result.is_err() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        result
    }
}
