//! The scenario files of the Moving AI benchmarks.

use search_core::{Decimal, ParseDecimalError};

use super::lines::filled_lines;
use super::map::whole_number;
use crate::error::{TextError, span_of};
use crate::watch::Watch;
use crate::{Error, Position};

const MAX_SCENARIOS: usize = 1_000_000;

const FIELDS: &str = "a scenario is: bucket, map, width, height, start x, start y, goal x, goal y, \
                      optimal length";

/// One query of a Moving AI `.scen` file.
///
/// ```
/// use domain_maze::Scenario;
///
/// let scenarios = Scenario::read_all("version 1\n0 maps/yard.map 3 2 0 0 2 1 3\n")?;
/// assert_eq!(scenarios[0].map(), "yard.map");
/// assert_eq!(scenarios[0].goal(), (1, 2));
/// # Ok::<(), domain_maze::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    /// The map's file with its folders, separated by `/`.
    pub(crate) path: String,
    size: (usize, usize),
    start: Position,
    goal: Position,
    length: Decimal,
    pub(crate) span: std::ops::Range<usize>,
}

impl Scenario {
    /// Reads every query of a file.
    ///
    /// # Errors
    ///
    /// If the text is not a scenario file of version 1, or has over a million queries.
    pub fn read_all(text: &str) -> Result<Vec<Self>, Error> {
        Self::read_watched(text, &Watch::never())
    }

    pub(crate) fn read_watched(text: &str, watch: &Watch<'_>) -> Result<Vec<Self>, Error> {
        let mut rest = filled_lines(text);
        let first = rest.next().unwrap_or(text);
        let version = first.to_ascii_lowercase();
        if !matches!(version.strip_prefix("version").map(str::trim), Some("1" | "1.0")) {
            let help = "a scenario file begins with that line, and then has one query a line";
            return Err(TextError::at(text, first, "expected `version 1`", help).into());
        }
        if let Some(line) = rest.clone().nth(MAX_SCENARIOS) {
            let message = format!("the file is over the limit of {MAX_SCENARIOS} scenarios");
            return Err(TextError::at(text, line, message, "split it into several files").into());
        }
        rest.take_while(|line| watch.allows(line.len()))
            .map(|line| Ok(Self::read(text, line)?))
            .collect()
    }

    fn read(text: &str, line: &str) -> Result<Self, TextError> {
        // The map's name may hold spaces, so the numbers are counted from the end.
        let fields: Vec<&str> = line.split_whitespace().collect();
        let [bucket, ref name @ .., width, height, x, y, goal_x, goal_y, length] = fields[..]
        else {
            return Err(TextError::at(text, line, "this scenario has too few fields", FIELDS));
        };
        let (Some(first), Some(last)) = (name.first(), name.last()) else {
            return Err(TextError::at(text, line, "a field of this scenario is missing", FIELDS));
        };
        let path = &line[span_of(line, first).start..span_of(line, last).end];
        let number = |field| whole_number(text, field, FIELDS);
        number(bucket)?;
        let cost = match length.parse() {
            Ok(cost) | Err(ParseDecimalError::TooPrecise(cost)) => Some(cost),
            Err(_) => None,
        };
        let cost = cost.filter(|cost| (Decimal::ZERO..Decimal::INFINITY).contains(cost));
        Ok(Self {
            path: path.replace('\\', "/"),
            size: (number(height)?, number(width)?),
            start: (number(y)?, number(x)?),
            goal: (number(goal_y)?, number(goal_x)?),
            length: cost.ok_or_else(|| {
                TextError::at(text, length, "expected a length such as `12.8284`", FIELDS)
            })?,
            span: span_of(text, line),
        })
    }

    /// The name of the map's file, without the folders that it was in on its author's machine.
    pub fn map(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or(&self.path)
    }

    /// The rows and columns of the map that the query was made for.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The start, as a row and a column; the file has them the other way round.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The goal, as a row and a column.
    pub fn goal(&self) -> Position {
        self.goal
    }

    /// The published cost of the best path, which is accurate to about 0.01. Between two different
    /// cells, 0 means that there is no path.
    pub fn length(&self) -> Decimal {
        self.length
    }
}
