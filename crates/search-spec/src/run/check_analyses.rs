//! Comparing the reports of `explore` and `audit` with the `expect` at the top of a spec.

use search_core::Limit;

use super::analyses::distances;
use crate::analysis::expect::Analysis;
use crate::analysis::keys::{AUDIT, DISTANCES, EXPLORATION, value};
use crate::compare::difference::Difference;
use crate::compare::expect::Expect;
use crate::domain::instance::Instance;
use crate::input::error::Error;
use crate::report::datum::Datum;
use crate::report::json::status;
use crate::spec::document::Spec;
use crate::spec::search::SearchSpec;

/// One report on a whole space, compared with what was expected of it.
#[derive(Clone, Debug)]
pub struct AnalysisVerdict {
    /// The limit that ended it early.
    pub stopped: Option<Limit>,
    /// Those of the report.
    pub warnings: Vec<String>,
    /// The first difference. `None` means that it passed.
    pub difference: Option<Difference>,
}

impl AnalysisVerdict {
    /// The `status` of the report.
    pub fn status(&self) -> &'static str {
        status(self.stopped)
    }
}

/// Whether the spec is only about its whole space, so that `check` has no search to run or skip.
pub fn expects_only_analyses(spec: &Spec) -> bool {
    !spec.has_search() && !spec.expected.is_empty()
}

/// The name and the verdict of each analysis that the spec expects something of, within the limits
/// of `search`. There are none if only some of the spec's searches were chosen.
pub fn check_analyses(
    spec: &Spec,
    instance: &Instance,
    search: &SearchSpec,
) -> Vec<(&'static str, Result<AnalysisVerdict, Error>)> {
    let check = |(analysis, expect): &(Analysis, Expect)| {
        let run = |account| {
            let mut search = search.clone();
            search.limits.account = Some(account);
            match analysis {
                Analysis::Explore => check_exploration(instance, &search, expect),
                Analysis::Audit => check_audit(instance, &search, expect),
            }
        };
        let ran_out = |result: &Result<AnalysisVerdict, Error>| {
            result.as_ref().is_ok_and(|verdict| verdict.stopped == Some(Limit::Memory))
        };
        (analysis.name(), instance.monitor.memory.run(run, ran_out))
    };
    spec.expected.iter().filter(|_| spec.chosen_numbers.is_empty()).map(check).collect()
}

fn check_exploration(
    instance: &Instance,
    search: &SearchSpec,
    expect: &Expect,
) -> Result<AnalysisVerdict, Error> {
    let space = instance.explore(search, expect.items_needed("solutions").unwrap_or(0))?;
    let rows = expect.items_needed("distances");
    let table = rows.map(|rows| distances(instance, search, rows)).transpose()?;
    let table_stopped = table.as_ref().and_then(|table| table.stopped);
    let get = |name: &str| match &table {
        Some(table) if name == "distances" => value(table, DISTANCES, name),
        _ => value(&space, EXPLORATION, name),
    };
    // If only the work on the solutions was stopped, the other keys are right.
    let is_enough = space.is_whole && expect.names().all(|name| name != "solutions");
    let difference = compare(expect, get, space.stopped.filter(|_| !is_enough).or(table_stopped));
    Ok(AnalysisVerdict {
        stopped: space.stopped.or(table_stopped),
        warnings: space.warnings.clone(),
        difference,
    })
}

fn check_audit(
    instance: &Instance,
    search: &SearchSpec,
    expect: &Expect,
) -> Result<AnalysisVerdict, Error> {
    let audit = instance.audit(search)?;
    let difference = compare(expect, |name| value(&audit, AUDIT, name), audit.stopped);
    Ok(AnalysisVerdict { stopped: audit.stopped, warnings: audit.warnings, difference })
}

/// A part of a space proves nothing about the whole, so a stop is a difference unless it is expected.
fn compare<'a>(
    expect: &Expect,
    value: impl Fn(&str) -> Option<Datum<'a>>,
    stopped: Option<Limit>,
) -> Option<Difference> {
    match stopped {
        Some(limit) if !expect.names().any(|name| matches!(name, "status" | "limit")) => {
            Some(Difference {
                key: "status".to_owned(),
                item: None,
                expected: "\"complete\"".to_owned(),
                actual: format!("\"stopped\" (max_{limit} was reached)"),
                place: None,
            })
        }
        _ => expect.first_difference_in(value, "nothing"),
    }
}
