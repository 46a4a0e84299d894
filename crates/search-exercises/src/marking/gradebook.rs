//! The points that each student earns.

use search_spec::internal::{MarkedAnswer, MarkedRow, Marking, Variant, mark_exam};
use search_spec::{Error, Mark, Marks, Source};
use search_view::internal::{feedback, verdict};
use serde::{Serialize, Serializer};

/// The marks of a class, with their points.
#[derive(Debug)]
pub struct Gradebook {
    /// One for each row of the sheet.
    pub marks: Marks,
    /// One for each of those marks.
    pub(super) grades: Vec<Grade>,
    /// Whether there are variants, several searches, `points` or `[marking]`.
    pub is_exam: bool,
    pub(super) has_variants: bool,
}

/// What one student earned.
#[derive(Debug, Serialize)]
pub(super) struct Grade {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) variant: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<String>,
    pub(super) points: Points,
    pub(super) max_points: Points,
    pub(super) answers: Vec<GradedAnswer>,
}

#[derive(Debug, Serialize)]
pub(super) struct GradedAnswer {
    /// The key, after the name of its search if there are several.
    pub(super) name: String,
    pub(super) points: Points,
    pub(super) max_points: Points,
    mark: &'static str,
    /// `None` if the answer is right.
    pub(super) feedback: Option<String>,
    #[serde(skip)]
    pub(super) marked: MarkedAnswer,
}

/// It is rounded only when it is written, so that the parts of a sum lose nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Points(pub(super) f64);

impl Points {
    /// Without zeros at the end.
    pub(super) fn to_places(self, places: usize) -> String {
        let text = format!("{:.places$}", self.0.abs());
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }

    /// As exact as the numbers of a spec.
    pub(super) fn exact(self) -> String {
        self.to_places(6)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.exact().parse::<serde_json::Number>().ok().serialize(serializer)
    }
}

/// A line of the JSON of `check --answers`.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    mark: &'a Mark,
    #[serde(flatten)]
    grade: &'a Grade,
}

impl Gradebook {
    /// Marks each row of the sheet against its variant.
    ///
    /// # Errors
    ///
    /// It is not clear what the columns of the sheet hold, or a search ends in an error.
    pub fn new(variants: &[Variant<'_>], sheet: &Source) -> Result<Self, Error> {
        let (marks, rows) = mark_exam(variants, sheet)?;
        let has_variants = variants.iter().any(|variant| variant.name.is_some());
        let is_exam = variants.iter().any(|variant| {
            let has_points = variant.searches.iter().any(|search| !search.points().is_empty());
            has_variants || has_points || variant.searches.len() > 1 || variant.marking().is_some()
        });
        let grades = rows.into_iter().map(|row| grade(row, variants)).collect();
        Ok(Self { marks, grades, is_exam, has_variants })
    }

    /// One JSON object for each student.
    pub fn json_lines(&self) -> impl Iterator<Item = impl Serialize> {
        self.rows().map(|(mark, grade)| Line { mark, grade })
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = (&Mark, &Grade)> {
        self.marks.marks.iter().zip(&self.grades)
    }
}

fn grade(row: MarkedRow, variants: &[Variant<'_>]) -> Grade {
    let variant = row.variant.map(|index| &variants[index]);
    let marking = variant.and_then(Variant::marking).unwrap_or_default();
    let graded = |marked: MarkedAnswer| {
        let prefix = marked.search.as_ref().map(|search| format!("{search}.")).unwrap_or_default();
        GradedAnswer {
            name: format!("{prefix}{}", marked.key),
            points: Points(marked.worth.to_f64() * share(&marked, marking)),
            max_points: Points(marked.worth.to_f64()),
            mark: verdict(&marked.mark),
            feedback: (!marked.mark.passed).then(|| feedback(&marked.mark)),
            marked,
        }
    };
    let answers: Vec<_> = row.answers.into_iter().map(graded).collect();
    Grade {
        variant: variant.and_then(|it| it.name).map(str::to_owned),
        search: row.search,
        points: Points(answers.iter().map(|answer| answer.points.0).sum()),
        max_points: Points(row.max_points.to_f64()),
        answers,
    }
}

/// The share of its points that an answer earns. If both rules give something, the better one counts.
fn share(answer: &MarkedAnswer, marking: Marking) -> f64 {
    if answer.mark.passed {
        return 1.0;
    }
    let partial = answer.right_items.map_or(0.0, |(right, all)| real(right) / real(all.max(1)));
    let is_right_otherwise = !answer.mark.matches.is_empty();
    partial.max(if is_right_otherwise { marking.other_convention.to_f64() } else { 0.0 })
}

#[expect(clippy::cast_precision_loss, reason = "these counts are far below 2^53")]
pub(super) fn real(count: usize) -> f64 {
    count as f64
}
