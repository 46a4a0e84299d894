//! What each column of an edge list is used for. A column that may matter is used or refused.

use itertools::Itertools;
use search_spec::{Amount, Context, Error, Row, Source, path};

use super::directions::{
    Directions, closing_answer, contradicts, is_closed, is_direction, mentions_closing, yes_or_no,
};
use super::layout::Layout;
use super::lines::at_line;
use super::quantity::{is_quantity, is_rough_number, sizes, usual_unit};
use super::titles::Title;
use crate::spec::keys::{Column, Keys};

pub(super) struct Columns {
    pub(super) ends: [usize; 2],
    pub(super) cost: Option<usize>,
    pub(super) reverse_cost: Option<usize>,
    /// The units of the costs, if they have a column of their own and differ.
    pub(super) unit: Option<usize>,
    pub(super) name: Option<usize>,
    pub(super) directions: Option<Directions>,
    /// Whether the edges end in attributes, as in `A B {'weight': 4}`.
    pub(super) has_attributes: bool,
    /// The number of columns.
    pub(super) count: usize,
    /// Each column's title as it is written. It is empty if there is none.
    written: Vec<String>,
    unused: Vec<Unused>,
}

/// A column that the first rows gave no reason to use.
struct Unused {
    column: usize,
    may_hold_costs: bool,
    closing_answer: Option<bool>,
    /// The one unit that the first rows have here, if it is a column of units.
    unit: Option<String>,
}

/// Gives each column at most one use.
struct Chooser<'a> {
    file: &'a Source,
    layout: &'a Layout,
    written: Vec<String>,
    titles: Vec<Title>,
    /// The columns that have no use yet.
    free: Vec<usize>,
}

impl Columns {
    pub(super) fn of(
        file: &Source,
        layout: &Layout,
        keys: &Keys,
        context: &mut Context,
    ) -> Result<Self, Error> {
        let first = layout.header.as_ref().or(layout.edges.first());
        let has_attributes = layout.header.is_none()
            && layout.separator == ' '
            && first.is_some_and(|line| line.cell(2).starts_with('{'));
        let mut chooser = Chooser::new(file, layout, has_attributes);

        let given = &keys.columns;
        for column in given.ignored() {
            chooser.given("ignore", Some(column))?;
        }
        let from = chooser.given("from", given.from.as_ref())?;
        let to = chooser.given("to", given.to.as_ref())?;
        let cost = chooser.given("cost", given.cost.as_ref())?;
        let reverse_cost = chooser.given("reverse_cost", given.reverse_cost.as_ref())?;
        let name = chooser.given("name", given.name.as_ref())?;
        let direction = chooser.given("direction", given.direction.as_ref())?;

        let directions = match direction {
            Some(column) => Some(Directions::new(column, &chooser.titles[column])),
            None => chooser.directions(),
        };
        let ends = chooser.ends([from, to], context)?;
        let name = chooser.given_or(name, |title| title.is("name"))?;
        let reverse_cost = chooser.given_or(reverse_cost, Title::names_reverse_cost)?;
        chooser.skip_estimates(|title| title.has("heuristic"), keys, context);
        let cost = match chooser.given_or(cost, |title| title.is("cost"))? {
            None => chooser.cost(ends[0], context)?,
            cost => cost,
        };
        let unit = cost.and_then(|cost| chooser.mixed_units(cost));
        // Without other costs, `h` may be hours.
        chooser.skip_estimates(|title| title.is("h"), keys, context);
        chooser.refuse_others(context)?;

        let unused = chooser.free.iter().map(|&column| Unused {
            column,
            may_hold_costs: cost.is_none() && !chooser.is_id(column, ends[0]),
            closing_answer: closing_answer(&chooser.titles[column]),
            unit: cost.and_then(|cost| chooser.units(column, cost).pop()),
        });
        let (unused, count, written) = (unused.collect(), chooser.titles.len(), chooser.written);
        Ok(Self {
            ends,
            cost,
            reverse_cost,
            unit,
            name,
            directions,
            has_attributes,
            count,
            written,
            unused,
        })
    }

    /// Refuses a cell that may change the answer, in a column that is not used.
    pub(super) fn check_unused(&self, row: &Row<'_>, keys: &Keys) -> Result<(), Error> {
        for &Unused { column, may_hold_costs, closing_answer, ref unit } in &self.unused {
            let cell = row.cell(column);
            let is_number = || cell.contains(char::is_numeric) && cell.parse::<Amount>().is_ok();
            let (what, fix) = if is_closed(cell, closing_answer) {
                ("says that this edge is closed", "remove the closed edges".to_owned())
            } else if is_direction(cell) {
                ("gives a direction", format!("set {}", self.key("direction", column)))
            } else if self.directions.is_none() && contradicts(cell, keys.directed) {
                ("mentions a direction", "add a column `oneway` with yes or no".to_owned())
            } else if unit.as_ref().is_some_and(|it| !cell.is_empty() && usual_unit(cell) != *it) {
                ("changes the unit of the costs", "write each unit in its cost".to_owned())
            } else if may_hold_costs && is_number() {
                (
                    "holds a number, but there are no costs",
                    format!("set {}", self.key("cost", column)),
                )
            } else {
                continue;
            };
            let error = Error::new(format!("{} {what}", self.describe(column)));
            let help = format!("{fix}, or set {}", self.key("ignore", column));
            return Err(row.place(column, error.help(help)));
        }
        Ok(())
    }

    /// A warning if a note such as `closed in winter` may mean that this edge cannot be used.
    pub(super) fn closing_warning(&self, row: &Row<'_>) -> Option<String> {
        let column = self.unused.iter().find(|it| mentions_closing(row.cell(it.column)))?.column;
        Some(format!(
            "{} says `{}` on line {}, but every edge is used; remove the edges that are closed, or \
             set {}",
            self.describe(column),
            row.cell(column),
            row.line(),
            self.key("ignore", column)
        ))
    }

    pub(super) fn describe(&self, column: usize) -> String {
        describe(&self.written, column)
    }

    pub(super) fn key(&self, purpose: &str, column: usize) -> String {
        key(&self.written, purpose, column)
    }
}

/// A column, for a sentence.
fn describe(written: &[String], column: usize) -> String {
    match written[column].as_str() {
        "" => format!("column {}", column + 1),
        title => format!("the column `{title}`"),
    }
}

/// The key that gives a column this purpose.
fn key(written: &[String], purpose: &str, column: usize) -> String {
    match written[column].as_str() {
        "" => format!("`columns.{purpose} = {}`", column + 1),
        title => format!("`columns.{purpose} = \"{title}\"`"),
    }
}

impl<'a> Chooser<'a> {
    fn new(file: &'a Source, layout: &'a Layout, has_attributes: bool) -> Self {
        let mut written = layout.header.as_ref().map_or(Vec::new(), |line| line.cells.clone());
        let count = match (&layout.header, layout.edges.first()) {
            _ if has_attributes => 2,
            (Some(header), _) => header.cells_with_empty,
            (None, first) => first.map_or(0, |line| line.cells.len()),
        };
        written.resize(count, String::new());
        let titles = written.iter().map(|title| Title::new(title)).collect();
        Self { file, layout, written, titles, free: (0..count).collect() }
    }

    fn take(&mut self, column: usize) -> usize {
        self.free.retain(|&free| free != column);
        column
    }

    /// The cells of the first rows that are not empty.
    fn cells(&self, column: usize) -> Vec<&'a str> {
        let cells = self.layout.edges.iter().map(|line| line.cell(column));
        cells.filter(|cell| !cell.is_empty()).collect()
    }

    /// Places an error at the header, or at the first edge.
    fn place(&self, error: Error) -> Error {
        let line = self.layout.header.as_ref().or(self.layout.edges.first());
        at_line(self.file, line.map_or(1, |line| line.number), error)
    }

    /// The column that a key of `columns` names.
    fn given(&mut self, key: &str, given: Option<&Column>) -> Result<Option<usize>, Error> {
        let count = self.titles.len();
        let found = match given {
            None => return Ok(None),
            Some(&Column::Number(number)) => number
                .checked_sub(1)
                .filter(|&column| column < count)
                .ok_or_else(|| Error::new(format!("the columns are numbered from 1 to {count}"))),
            Some(Column::Title(wanted)) => {
                let title = Title::new(wanted);
                let exact = self.written.iter().position(|written| written == wanted);
                exact.or_else(|| self.titles.iter().position(|it| *it == title)).ok_or_else(|| {
                    let titles = self.written.iter().filter(|title| !title.is_empty());
                    Error::new(format!("there is no column `{wanted}`")).suggest(wanted, titles)
                })
            }
        };
        let column = found.map_err(|error| error.at(path!["columns", key]))?;
        if !self.free.contains(&column) {
            let message = format!("{} is named twice", describe(&self.written, column));
            return Err(Error::new(message).at(path!["columns", key]));
        }
        Ok(Some(self.take(column)))
    }

    /// The given column, or else the one that has such a title.
    fn given_or(
        &mut self,
        given: Option<usize>,
        is_wanted: fn(&Title) -> bool,
    ) -> Result<Option<usize>, Error> {
        let mut found = self.free.iter().copied().filter(|&column| is_wanted(&self.titles[column]));
        // `Cost` comes before `Cost ($)`.
        let is_bare = |&column: &usize| self.written[column].chars().all(char::is_alphabetic);
        let bare = found.clone().filter(is_bare).exactly_one().ok();
        match (given, bare.or_else(|| found.next()), found.next().filter(|_| bare.is_none())) {
            (Some(_), ..) | (_, None, _) => Ok(given),
            (None, Some(column), None) => Ok(Some(self.take(column))),
            (None, _, Some(second)) => Err(self.twice(second)),
        }
    }

    fn twice(&self, column: usize) -> Error {
        let error = Error::new(format!("{} appears twice", describe(&self.written, column)));
        self.place(error.help(format!("remove one, or set `columns.ignore = {}`", column + 1)))
    }

    fn directions(&mut self) -> Option<Directions> {
        let is_end = |column: &usize| self.layout.ends.is_some_and(|ends| ends.contains(column));
        let mut others = self.free.iter().filter(|column| !is_end(column));
        let found = others.find_map(|&column| {
            let cells = self.cells(column);
            let is_arrow = self.layout.header.is_none() && cells.first() == Some(&"--");
            let arrows = is_arrow.then(|| Directions::new(column, &Title::default()));
            arrows.or_else(|| Directions::recognise(column, &self.titles[column], &cells))
        })?;
        self.take(found.column);
        Some(found)
    }

    fn ends(
        &mut self,
        given: [Option<usize>; 2],
        context: &mut Context,
    ) -> Result<[usize; 2], Error> {
        let has_header = self.layout.header.is_some();
        // The dash in `A - B` is no node.
        if !has_header
            && self.free.contains(&1)
            && self.cells(1).iter().all(|it| ["-", "–", "—"].contains(it))
        {
            self.take(1);
        }
        let (mut ends, mut is_guessed) = ([0; 2], false);
        for (end, column) in ends.iter_mut().enumerate() {
            let named = self.layout.ends.map(|ends| ends[end]).filter(|it| self.free.contains(it));
            let may_be_end = |&column: &usize| {
                let title = &self.titles[column];
                !has_header
                    || !(title.joined.is_empty() || title.is("id index") || title.names_cost())
            };
            let known = given[end].or(named);
            is_guessed |= known.is_none();
            let Some(found) = known.or_else(|| self.free.iter().copied().find(may_be_end)) else {
                return Err(self.place(Error::new("an edge needs two columns for its ends").help(
                    "write each edge on a line, as in `A,B,4` or `A B 4`; if this is no edge list, \
                     set `format`",
                )));
            };
            *column = self.take(found);
            let is_same = |other: &&usize| self.titles[**other] == self.titles[found];
            if let Some(&second) = self.free.iter().find(is_same).filter(|_| named == Some(found)) {
                return Err(self.twice(second));
            }
        }
        if has_header && is_guessed {
            let [from, to] = ends.map(|column| describe(&self.written, column));
            context.warn(format!(
                "edges go from {from} to {to}; `columns.from` and `columns.to` choose others"
            ));
        }
        Ok(ends)
    }

    /// The different units in a column, if it holds the units of the costs.
    fn units(&self, column: usize, cost: usize) -> Vec<String> {
        let units = self.cells(column).into_iter().map(usual_unit).unique().collect_vec();
        let is_known = |unit: &String| sizes(unit, unit).is_some();
        let is_word_after_cost = self.layout.header.is_none() && self.layout.separator == ' ';
        let holds_units = self.titles[column].is("unit units currency costunit")
            || (column == cost + 1 && (is_word_after_cost || units.iter().all(is_known)));
        if holds_units { units } else { Vec::new() }
    }

    fn mixed_units(&mut self, cost: usize) -> Option<usize> {
        let column =
            self.free.iter().copied().find(|&column| self.units(column, cost).len() > 1)?;
        Some(self.take(column))
    }

    /// Whether a column only numbers the rows.
    fn is_id(&self, column: usize, from: usize) -> bool {
        let title = &self.titles[column];
        title.names_id() || (title.joined.is_empty() && column < from)
    }

    fn holds_numbers(&self, column: usize) -> bool {
        let cells = self.cells(column);
        let has_digit = |cell: &&str| cell.contains(|c: char| c.is_ascii_digit());
        cells.iter().filter(|cell| is_quantity(cell)).count() * 2 > cells.len()
            || (self.titles[column].names_cost() && cells.iter().any(has_digit))
    }

    /// The column of costs, if none is called `cost`.
    fn cost(&mut self, from: usize, context: &mut Context) -> Result<Option<usize>, Error> {
        let (titles, written) = (&self.titles, &self.written);
        let is_flag = |column: usize| closing_answer(&titles[column]).is_some();
        let numbers = self.free.iter().copied().filter(|&column| {
            !self.is_id(column, from) && !is_flag(column) && self.holds_numbers(column)
        });
        let numbers = numbers.collect_vec();
        let weight = numbers.iter().find(|&&column| titles[column].is("weight"));
        let possible = numbers.iter().filter(|&&column| !titles[column].names_other_number());
        let is_first =
            |column: &&usize| self.layout.header.is_some() || self.free.first() == Some(column);
        if let Some(&column) = weight.or(possible.exactly_one().ok().filter(is_first)) {
            let is_usual = self.layout.header.is_none() || (weight.is_some() && numbers.len() == 1);
            if !is_usual {
                context.warn(format!(
                    "{} is read as the cost; `columns.cost` chooses a column, and `columns.ignore` \
                     leaves one out",
                    describe(written, column)
                ));
            }
            return Ok(Some(self.take(column)));
        }
        // Without a header, more names may be more children.
        let unexplained = self.free.first().filter(|_| self.layout.header.is_none());
        let (message, column) = match (unexplained, numbers.as_slice()) {
            (Some(&column), _) if !numbers.contains(&column) => {
                let message = format!("column {} does not hold costs", column + 1);
                let help = format!(
                    "write one edge on each line, with commas if a name has spaces; if this column \
                     names the edges, set {}",
                    key(written, "name", column)
                );
                return Err(self.place(Error::new(message).help(help)));
            }
            (_, []) => {
                let is_rough = |&&column: &&usize| {
                    let cells = self.cells(column);
                    cells.iter().filter(|cell| is_rough_number(cell)).count() * 2 > cells.len()
                };
                let Some(&column) = self.free.iter().find(is_rough) else { return Ok(None) };
                let what = "may hold costs, but they have words or signs before them";
                (format!("{} {what}", describe(written, column)), column)
            }
            (_, &[column]) => (
                format!("{} holds numbers that may not be costs", describe(written, column)),
                column,
            ),
            (_, [first, ..]) => {
                let all =
                    numbers.iter().take(8).map(|&column| describe(written, column)).join(" and ");
                (format!("{all} hold numbers, and it is not clear which are the costs"), *first)
            }
        };
        let (choose, ignore) = (key(written, "cost", column), key(written, "ignore", column));
        let help = format!("choose a column with {choose}, or leave one out with {ignore}");
        Err(self.place(Error::new(message).help(help)))
    }

    /// Leaves out the columns of numbers that have such a title.
    fn skip_estimates(
        &mut self,
        is_wanted: fn(&Title) -> bool,
        keys: &Keys,
        context: &mut Context,
    ) {
        for column in self.free.clone() {
            if is_wanted(&self.titles[column]) && self.holds_numbers(column) {
                self.take(column);
                if keys.heuristic.is_none() {
                    let name = describe(&self.written, column);
                    context.warn(format!("{name} is not used; write estimates in `heuristic`"));
                }
            }
        }
    }

    /// Refuses the columns that would change the answer, and cannot be used as they are.
    fn refuse_others(&self, context: &mut Context) -> Result<(), Error> {
        for &column in &self.free {
            let (title, written) = (&self.titles[column], &self.written);
            let cells = self.cells(column);
            let has_answers = !cells.is_empty() && cells.iter().all(|it| yes_or_no(it).is_some());
            let (what, fix) = if title.names_way_back() && has_answers {
                ("may say which edges have a way back", "call it `two_way`".to_owned())
            } else if title.names_way_back() && self.holds_numbers(column) {
                let key = key(written, "reverse_cost", column);
                // A `return` may as well be a return fare or a profit.
                if title.has("return returns") && !title.has("cost costs weight") {
                    context.warn(format!(
                        "{} is not used; if it holds the costs of the way back, set {key}",
                        describe(written, column)
                    ));
                    continue;
                }
                ("may hold the costs of the way back", format!("set {key}"))
            } else if Directions::recognise(column, title, &cells).is_some() {
                ("is a second column of directions", "remove one".to_owned())
            } else {
                continue;
            };
            let error = Error::new(format!("{} {what}", describe(written, column)));
            let help = format!("{fix}, or set {}", key(written, "ignore", column));
            return Err(self.place(error.help(help)));
        }
        Ok(())
    }
}
