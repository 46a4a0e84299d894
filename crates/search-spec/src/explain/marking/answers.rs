//! Marking every row of a sheet of answers.

use std::cell::LazyCell;
use std::cmp::Reverse;

use itertools::Itertools;
use search_core::{Decimal, Limit};

use super::class_sheet::{Answer, ClassSheet};
use super::marker::Marker;
use super::marks::{Mark, MarkedRow, Marks};
use super::variants::{self, Variant, points_for};
use crate::domain::instance::Instance;
use crate::explain::tester::{Candidate, Tester};
use crate::input::error::Error;
use crate::input::sheet::Row;
use crate::input::source::Source;
use crate::report::keys::{self, answers_of, count_key};
use crate::spec::document::Spec;
use crate::spec::search::SearchSpec;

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
        let searches = std::slice::from_ref(search);
        Ok(mark_exam(&[Variant { name: None, spec: self, instance, searches }], sheet)?.0)
    }
}

/// Marks each row against the searches of its variant, and gives the details beside each mark.
///
/// # Errors
///
/// As [`Spec::mark`]; or it is not clear to which search a column belongs, or to which variant a row.
pub fn mark_exam(
    variants: &[Variant<'_>],
    sheet: &Source,
) -> Result<(Marks, Vec<MarkedRow>), Error> {
    let first = variants.first().ok_or_else(|| Error::new("there is no spec to mark against"))?;
    let mut warnings = variants.iter().flat_map(|it| it.instance.warnings.clone()).collect_vec();
    // Each has a clock for the whole sheet, so they all start now.
    let mut testers: Vec<Vec<Tester<'_>>> = Vec::new();
    for Variant { spec, instance, searches, .. } in variants {
        testers.push(searches.iter().map(|it| Tester::new(spec, instance, it)).try_collect()?);
    }
    let class = {
        let (search, tester) = (&first.searches[0], &testers[0][0]);
        let own =
            Candidate { algorithm: search.algorithm, conventions: search.in_force()?, order: 0 };
        let is_alone = variants.len() == 1 && first.searches.len() == 1;
        let report = LazyCell::new(|| is_alone.then(|| tester.replay(&own, None)).flatten());
        let result = |key: &str| Some(keys::value(report.as_ref()?, key)?.to_string());
        ClassSheet::new(sheet, variants, &tester.survey, result, &mut warnings)?
    };
    let mut papers = Vec::new();
    for (variant, testers) in variants.iter().zip(testers) {
        papers.push(Paper::new(variant, testers, &class, &mut warnings)?);
    }

    let (mut marks, mut rows, mut stopped) = (Vec::new(), Vec::new(), None);
    for row in class.rows(&mut warnings) {
        let named = class.variant.map(|column| variants::find(variants, row.cell(column)));
        let (variant, marked) = match named.unwrap_or(Ok(0)) {
            Ok(variant) => (Some(variant), papers[variant].mark(&row)?),
            Err(error) => {
                warnings.push(format!("line {} earns no points: {}", row.line(), error.message()));
                (None, Ok(papers[0].unreadable(error)))
            }
        };
        match marked {
            Ok((mark, details)) => {
                marks.push(Mark { student: class.student(&row), line: row.line(), ..mark });
                rows.push(MarkedRow { variant, ..details });
            }
            Err(limit) => {
                stopped = Some(limit);
                break;
            }
        }
        first.instance.monitor.progress(&format!("{} answers marked", marks.len()));
    }
    if marks.is_empty() && stopped.is_none() {
        return Err(class.sheet.header_error("there are no answers below the header"));
    }
    let twice = marks.iter().map(|mark| &mark.student).filter(|it| !it.is_empty()).duplicates();
    warnings.extend(twice.map(|name| format!("`{name}` has more than one row; each is marked")));
    let markers = papers.iter().flat_map(|paper| &paper.markers);
    warnings.extend(markers.filter_map(|(_, marker)| marker.tester.orders.warning()));
    Ok((Marks { marks, stopped, warnings: warnings.into_iter().unique().collect() }, rows))
}

/// What marks the rows of one variant.
struct Paper<'a> {
    /// One for each search that has a column, with its name if the variant has several searches.
    markers: Vec<(Option<String>, Marker<'a>)>,
    max_points: Decimal,
}

impl<'a> Paper<'a> {
    fn new(
        variant: &Variant<'a>,
        testers: Vec<Tester<'a>>,
        class: &ClassSheet,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let mut paper = Self { markers: Vec::new(), max_points: Decimal::ZERO };
        let columns = columns_by_search(variant, class)?;
        for (index, (tester, columns)) in testers.into_iter().zip(columns).enumerate() {
            let search = &variant.searches[index];
            let label = (variant.searches.len() > 1).then(|| variant.label(index));
            let prefix = label.as_ref().map(|label| format!("{label}.")).unwrap_or_default();
            let given = columns.iter().flat_map(Answer::keys).collect_vec();
            for (key, worth) in &search.points {
                paper.max_points = paper.max_points + *worth;
                if !given.contains(key) {
                    warnings.push(format!(
                        "the spec asks for `{prefix}{key}`, but there is no such column, so nobody earns its points"
                    ));
                }
            }
            if search.points.is_empty() {
                paper.max_points =
                    columns.iter().fold(paper.max_points, |sum, _| sum + Decimal::ONE);
            } else {
                let unasked = given.iter().filter(|key| points_for(search, key).is_none());
                warnings.extend(unasked.map(|key| {
                    format!("`{prefix}{key}` is not in the spec's `points`, so it is marked but worth nothing")
                }));
            }
            if !columns.is_empty() {
                let marking = variant.marking().unwrap_or_default();
                paper.markers.push((label, Marker::new(tester, search, columns, marking)?));
            }
        }
        Ok(paper)
    }

    fn unreadable(&self, error: Error) -> (Mark, MarkedRow) {
        let details = MarkedRow { max_points: self.max_points, ..MarkedRow::default() };
        (Mark { error: Some(error), ..Mark::default() }, details)
    }

    /// The mark of the search that was answered worst, or the limit that came before it.
    fn mark(&mut self, row: &Row<'_>) -> Result<Result<(Mark, MarkedRow), Limit>, Error> {
        if let Err(error) = row.clone().checked() {
            return Ok(Ok(self.unreadable(error)));
        }
        let mut details = MarkedRow { max_points: self.max_points, ..MarkedRow::default() };
        let mut marks = Vec::new();
        for (label, marker) in &mut self.markers {
            let (mark, mut answers) = match marker.mark(row)? {
                Ok(marked) => marked,
                Err(limit) => return Ok(Err(limit)),
            };
            for answer in &mut answers {
                answer.search.clone_from(label);
            }
            details.answers.extend(answers);
            marks.push((label.clone(), mark));
        }
        let worst = marks.into_iter().min_by_key(|(_, mark)| {
            Reverse((mark.error.is_some(), !mark.passed, mark.matches.is_empty()))
        });
        let Some((label, mark)) = worst else {
            return Ok(
                Ok(self.unreadable(Error::new("no column holds an answer to this variant"))),
            );
        };
        details.search = label.filter(|_| !mark.passed);
        Ok(Ok((mark, details)))
    }
}

/// The columns that answer each search of the variant.
fn columns_by_search(variant: &Variant<'_>, class: &ClassSheet) -> Result<Vec<Vec<Answer>>, Error> {
    let searches = variant.searches;
    let mut columns = vec![Vec::<Answer>::new(); searches.len()];
    for mut answer in class.answers.iter().copied() {
        let asking = searches.iter().positions(|it| points_for(it, answer.key).is_some());
        let index = match (class.search_of(answer.column), asking.exactly_one()) {
            (Some(name), _) => variant.search(name),
            (None, _) if searches.len() == 1 => Some(0),
            (None, Ok(index)) => Some(index),
            (None, Err(_)) => {
                let (count, column) = (searches.len(), class.shown(answer.column));
                let named = format!("{}.{}", variant.label(0), answer.key);
                let message = format!(
                    "marking needs one search for the column {column}, but there are {count}"
                );
                return Err(class
                    .sheet
                    .header_error(message)
                    .help(format!(
                        "put the name or the number of its search before it, as in `{named}`"
                    ))
                    .help(
                        "or choose one with --search and its name or number, or with --algorithm",
                    ));
            }
        };
        let applies = |&index: &usize| answers_of(searches[index].algorithm).contains(&answer.key);
        let Some(index) = index.filter(applies) else { continue };
        // `points` say whether the list is asked for, or its length.
        if points_for(&searches[index], answer.key).is_some() {
            answer.holds_counts = false;
        } else if let Some(count) = count_key(answer.key)
            && answer.holds_counts
            && points_for(&searches[index], count).is_some()
        {
            answer.key = count;
        }
        if let Some(other) = columns[index].iter().find(|other| other.key == answer.key) {
            return Err(class.repetition(other, &answer));
        }
        columns[index].push(answer);
    }
    Ok(columns)
}
