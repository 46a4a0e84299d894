//! `check --answers`: a class's answers to one search, from a spreadsheet.

use std::cell::LazyCell;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use search_core::{Algorithm, Limit};

use super::candidates::Family;
use super::cells;
use super::claims::{Claims, PATH};
use super::class_sheet::{Answer, ClassSheet};
use super::explanation::{Match, Parting};
use super::reasons::{is_impossible, parting};
use super::settings_search::SettingsSearch;
use super::tester::{Candidate, Effort, Tester};
use crate::compare::given::Given;
use crate::domain::instance::Instance;
use crate::input::error::Error;
use crate::input::sheet::Row;
use crate::input::source::Source;
use crate::report::json::{entries, object};
use crate::report::keys;
use crate::spec::document::Spec;
use crate::spec::search::SearchSpec;

/// The visits to spend on finding the conventions of one wrong answer.
const VISITS_AN_ANSWER: usize = 1_000_000;

/// What [`Spec::mark`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Marks {
    /// One for each row, in order. If a limit ended the marking, the rest are missing.
    pub marks: Vec<Mark>,
    /// That limit.
    pub stopped: Option<Limit>,
    /// From the problem and the sheet.
    pub warnings: Vec<String>,
}

/// One student's row. It serialises to a line of the JSON of `check --answers`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mark {
    /// Who answered: the cell of the column `student`, or of one such as `Name`.
    pub student: String,
    /// The line of the file, from 1.
    pub line: usize,
    /// Whether every answer is what the spec's search gives.
    pub passed: bool,
    /// If not, where the answers first differ from that search.
    pub parting: Option<Parting>,
    /// The conventions of the same algorithm and exercise under which every answer is right.
    pub matches: Vec<Match>,
    /// If there are none, the other algorithms that give the answers under a preset or their defaults.
    pub other_algorithms: Vec<Algorithm>,
    /// Why the row could not be read.
    pub error: Option<Error>,
}

type Answers = Vec<(&'static str, Given)>;

struct Marker<'a> {
    tester: &'a Tester<'a>,
    family: Family,
    others: Vec<Family>,
}

impl Spec {
    /// Marks each row of a CSV file against `search`. It has a column such as `student` or `Name`,
    /// and columns named as the keys of a report, such as `visited`, `path`, `cost` or
    /// `counts.expanded`. A header may also describe its key, as `Total cost` does.
    ///
    /// `max_seconds` is for the whole sheet, and is 60 unless it is set.
    ///
    /// # Errors
    ///
    /// The sheet has no header, no answers, no rows, or a column of answers that fits no key; the
    /// instance is a batch; or the search ends in an error.
    /// A row that cannot be read does not stop the marking: its mark holds the error.
    pub fn mark(
        &self,
        instance: &Instance,
        search: &SearchSpec,
        sheet: &Source,
    ) -> Result<Marks, Error> {
        let mut warnings = instance.warnings.clone();
        let tester = Tester::new(self, instance, search)?;
        let own =
            Candidate { algorithm: search.algorithm, conventions: search.in_force()?, order: 0 };
        let report = LazyCell::new(|| tester.replay(&own, None));
        let result = |key: &str| Some(keys::value(report.as_ref()?, key)?.to_string());
        let class =
            ClassSheet::new(sheet, search.algorithm, &tester.survey, result, &mut warnings)?;
        let shows_closed = class.answers.iter().any(|answer| answer.key == "closed");
        let family = |algorithm, own: &[_]| Family::new(algorithm, own, shows_closed);
        let others = instance
            .algorithms(&search.limits, &[search.algorithm])?
            .into_iter()
            .filter(|&it| it != search.algorithm);
        let marker = Marker {
            tester: &tester,
            family: family(search.algorithm, &[search.in_force()?]),
            others: others.map(|it| family(it, &[])).filter(|it| !it.is_unsized).collect(),
        };

        let (mut marks, mut stopped) = (Vec::new(), None);
        let mut known: FxHashMap<Answers, Mark> = FxHashMap::default();
        for row in class.rows(&mut warnings) {
            let mark = match marker.read(&row, &class.answers) {
                Err(error) => Mark { error: Some(error), ..Mark::default() },
                Ok(answers) if let Some(mark) = known.get(&answers) => mark.clone(),
                Ok(answers) => match marker.mark(&Claims::new(answers.clone()))? {
                    Ok(mark) => known.entry(answers).or_insert(mark).clone(),
                    Err(limit) => {
                        stopped = Some(limit);
                        break;
                    }
                },
            };
            marks.push(Mark { student: class.student(&row), line: row.line(), ..mark });
            instance.monitor.progress(&format!("{} answers marked", marks.len()));
        }
        if marks.is_empty() && stopped.is_none() {
            return Err(class.sheet.header_error("there are no answers below the header"));
        }
        let twice = marks.iter().map(|mark| &mark.student).filter(|it| !it.is_empty()).duplicates();
        warnings
            .extend(twice.map(|name| format!("`{name}` has more than one row; each is marked")));
        warnings.extend(tester.orders.warning());
        Ok(Marks { marks, stopped, warnings })
    }
}

impl Marker<'_> {
    fn read(&self, row: &Row<'_>, columns: &[Answer]) -> Result<Answers, Error> {
        let (row, survey) = (row.clone().checked()?, &self.tester.survey);
        let read = |it: &Answer| match it.key {
            PATH if !self.family.algorithm.is_for_games() => {
                cells::read_path(&row, it.column, it.holds_costs, survey)
            }
            key => Ok(vec![cells::read(&row, it.column, key, it.holds_counts, survey)?]),
        };
        columns.iter().map(read).flatten_ok().collect()
    }

    /// The mark, or the limit that came before it.
    fn mark(&self, claims: &Claims) -> Result<Result<Mark, Limit>, Error> {
        let tester = self.tester;
        let is_illegal_path = claims.has(PATH) && is_impossible(tester, claims);
        let visits_left = if is_illegal_path { 0 } else { VISITS_AN_ANSWER };
        let found =
            SettingsSearch::run(tester, &self.family, claims, visits_left, Effort::Unlimited)?;
        if let Some(limit) = found.unknown {
            return Ok(Err(limit));
        }
        let mut mark = Mark {
            passed: found.of_base.is_none(),
            parting: found.of_base.map(|near| parting(tester, &self.family, claims, &near)),
            matches: found.matches.into_iter().map(|(_, it)| it).collect(),
            ..Mark::default()
        };
        for other in self.others.iter().filter(|_| mark.matches.is_empty() && !is_illegal_path) {
            if !SettingsSearch::run(tester, other, claims, 0, Effort::High)?.matches.is_empty() {
                mark.other_algorithms.push(other.algorithm);
            }
        }
        Ok(tester.deadline.passed().filter(|_| !mark.passed).map_or(Ok(mark), Err))
    }
}

object!(Mark, |mark| {
    "student": mark.student,
    "line": mark.line,
    "passed": mark.passed,
    "key": mark.parting.as_ref().map(|it| it.key),
    "step": mark.parting.as_ref().and_then(|it| it.step),
    "given": mark.parting.as_ref().and_then(|it| it.given.as_ref()),
    "expected": mark.parting.as_ref().and_then(|it| it.expected.as_ref()),
    "why": mark.parting.as_ref().map(|it| &it.why),
    "matches": mark.matches,
    "other_algorithms": mark.other_algorithms.iter().map(|it| it.name()).collect_vec(),
    "error"?: mark.error.as_ref().map(Error::message),
});
