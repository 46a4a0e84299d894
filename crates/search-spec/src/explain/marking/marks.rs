//! What marking finds out about a row, and about each of its answers.

use itertools::Itertools;
use search_core::{Algorithm, Decimal, Limit};

use crate::explain::explanation::{Match, Parting};
use crate::input::error::Error;
use crate::report::json::{entries, object};

/// What [`Spec::mark`](crate::Spec::mark) found.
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

/// The details of a row, from which its points are computed.
#[derive(Clone, Debug, Default)]
pub struct MarkedRow {
    /// The index of its variant. `None` if the row names none that exists.
    pub variant: Option<usize>,
    /// The search that the row's [`Mark`] is about, if the variant has several and the row failed.
    pub search: Option<String>,
    /// It is empty if the row cannot be read at all.
    pub answers: Vec<MarkedAnswer>,
    /// What all the answers that are asked for are worth.
    pub max_points: Decimal,
}

/// One answer in a row, such as the path of one search.
#[derive(Clone, Debug, Default)]
pub struct MarkedAnswer {
    /// The name or the number of its search, if the variant has several.
    pub search: Option<String>,
    /// A key of a report.
    pub key: &'static str,
    /// The points for a right answer.
    pub worth: Decimal,
    /// The mark for this answer alone.
    pub mark: Mark,
    /// If it is wrong, the kind of mistake, in words that name no state.
    pub mistake: &'static str,
    /// For a wrong list, if partial credit is given: its right items, and the longer list's length.
    pub right_items: Option<(usize, usize)>,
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
