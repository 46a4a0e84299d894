//! The layout of a sheet of answers: which columns say who answered, and which hold answers.

use itertools::Itertools;
use search_core::internal::Kind;

use super::cells::{self, COST_UNITS, are_lists, are_numbers, suit};
use super::headers::Header;
use super::variants::Variant;
use crate::erasure::survey::Survey;
use crate::explain::claims;
use crate::input::error::Error;
use crate::input::sheet::{Row, Sheet};
use crate::input::source::Source;
use crate::input::suggest::{closest, normalized_name};
use crate::report::keys::{Shape, answers_of};

/// A row that may be the header is judged by this many bytes of each cell, which may be a long list.
const SCORED_BYTES: usize = 300;

/// What the export of a quiz has in a `Status` column of its own.
const QUIZ_STATUSES: [&str; 6] =
    ["finished", "submitted", "completed", "graded", "late", "in-progress"];

pub(super) struct ClassSheet {
    pub(super) sheet: Sheet,
    headers: Vec<Header>,
    /// One column, or two for a first and a last name.
    pub(super) students: Vec<usize>,
    /// The column that names each row's variant, if there are variants.
    pub(super) variant: Option<usize>,
    pub(super) answers: Vec<Answer>,
}

/// A column that is marked.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) column: usize,
    pub(super) key: &'static str,
    /// Whether the header is the key itself.
    is_exact: bool,
    /// Whether a number in it is the count of the key's list.
    pub(super) holds_counts: bool,
    /// Whether each path in it is followed by its cost.
    pub(super) holds_costs: bool,
}

impl Answer {
    /// What its cells are asked to hold.
    pub(super) fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.key].into_iter().chain(self.holds_costs.then_some("cost"))
    }
}

impl ClassSheet {
    /// What is inferred or left out is added to `warnings`. `result` gives the value of a key in the
    /// report of the search.
    pub(super) fn new(
        source: &Source,
        variants: &[Variant<'_>],
        survey: &Survey,
        result: impl Fn(&str) -> Option<String>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let algorithms = variants.iter().flat_map(|it| it.searches).map(|it| it.algorithm).unique();
        let keys = algorithms.flat_map(answers_of).unique().collect_vec();
        let sheet =
            Sheet::with_best_header(source, |row| header_score(row, &keys)).ok_or_else(|| {
                Error::new("found no header row")
                    .in_source(source, 0..source.text().len())
                    .help("name the columns in the first row, as in `student,visited,path,cost`")
            })?;
        let headers = sheet.columns().iter().map(|title| header(title, &keys, variants)).collect();
        let (students, variant, answers) = Default::default();
        let mut class = Self { sheet, headers, students, variant, answers };
        if class.sheet.records().next().is_none() {
            return Err(class.sheet.header_error("there are no answers below the header"));
        }
        class.students = class.named_students();
        class.variant = class.variant_column(variants, warnings)?;
        let mut others = Vec::new();
        let is_taken =
            |column: &usize| class.students.contains(column) || class.variant == Some(*column);
        for column in (0..class.headers.len()).filter(|column| !is_taken(column)).collect_vec() {
            match class.answer(column, &keys, variants, survey)? {
                Some(answer) => class.answers.push(answer),
                None => others.push(column),
            }
        }
        class.tell_cost_from_length(&result)?;
        others.extend(class.remove_repeated_keys()?);
        if class.answers.is_empty() {
            return Err(class.sheet.header_error("no column holds answers").help(rename(&keys)));
        }
        others.retain(|&column| class.is_filled(column) || !class.title(column).is_empty());
        if class.students.is_empty() {
            class.take_first_as_students(&mut others, warnings)?;
        }
        class.refuse_unnamed_result(
            &others,
            if variants.iter().all(|it| it.instance.is_game()) { "value" } else { "cost" },
            result,
        )?;
        warnings.extend(class.inferences(&others));
        Ok(class)
    }

    fn title(&self, column: usize) -> &str {
        &self.headers[column].title
    }

    /// The name of the search that the column's header gives.
    pub(super) fn search_of(&self, column: usize) -> Option<&str> {
        self.headers[column].search.as_deref()
    }

    fn variant_column(
        &self,
        variants: &[Variant<'_>],
        warnings: &mut Vec<String>,
    ) -> Result<Option<usize>, Error> {
        let column = self.headers.iter().position(|it| normalized_name(&it.title) == "variant");
        let Some(name) = variants.iter().find_map(|variant| variant.name) else {
            if column.is_some_and(|at| {
                !self.sheet.records().map(|it| it.cell(at).to_owned()).all_equal()
            }) {
                warnings.push(
                    "the rows name several variants, but all are marked against one spec; \
                     to use each row's own, give the folder"
                        .to_owned(),
                );
            }
            return Ok(None);
        };
        column.map(Some).ok_or_else(|| {
            self.sheet.header_error("no column says which variant each student answered").help(format!(
                "add a column called `variant`, with the name of the spec's file, such as `{name}`"
            ))
        })
    }

    /// The column as a message names it.
    pub(super) fn shown(&self, column: usize) -> String {
        match self.title(column) {
            "" => format!("number {}", column + 1),
            title => format!("`{title}`"),
        }
    }

    fn is_filled(&self, column: usize) -> bool {
        self.sheet.records().any(|row| !row.cell(column).is_empty())
    }

    fn named_students(&self) -> Vec<usize> {
        let ranked = self.headers.iter().enumerate().filter_map(|(column, header)| {
            let rank = header.student_rank()?;
            Some((rank > 0 && !self.is_filled(column), rank, header.is_part_of_name(), column))
        });
        match ranked.min() {
            Some((.., true, _)) => self.headers.iter().positions(Header::is_part_of_name).collect(),
            best => best.map(|(.., column)| column).into_iter().collect(),
        }
    }

    fn take_first_as_students(
        &mut self,
        others: &mut Vec<usize>,
        warnings: &mut Vec<String>,
    ) -> Result<(), Error> {
        let filled = others.iter().positions(|&column| self.is_filled(column));
        let first = filled
            .min_by_key(|&at| self.headers[others[at]].is_about_answers())
            .ok_or_else(|| {
                let error = self.sheet.header_error("no column says who answered");
                error.help("add a column called `student`")
            })?;
        let column = others.remove(first);
        self.students.push(column);
        warnings.push(format!(
            "the column {} is taken as the students' names; to use another, call it `student`",
            self.shown(column)
        ));
        Ok(())
    }

    /// What the column is marked as. One that looks like an answer but fits no key is an error.
    fn answer(
        &self,
        column: usize,
        keys: &[&'static str],
        variants: &[Variant<'_>],
        survey: &Survey,
    ) -> Result<Option<Answer>, Error> {
        let (header, rows) = (&self.headers[column], self.sheet.records());
        let cells = cells::sample(rows, column);
        if let Some(name) = &header.search
            && variants.iter().all(|variant| variant.search(name).is_none())
        {
            if variants.iter().any(|variant| variant.has_left_out(name)) {
                return Ok(None);
            }
            let names =
                variants.iter().flat_map(|it| (0..it.searches.len()).map(|at| it.label(at)));
            let fault = "does not begin with the name of exactly one search";
            return Err(self.refusal(column, fault).suggest(name, names.unique()));
        }
        if let Some(key) = header.exact_key(keys) {
            let is_foreign = matches!(claims::shape(key), Shape::Choice(..))
                && cells.iter().any(|it| QUIZ_STATUSES.contains(&normalized_name(it).as_str()))
                && (!suit(&cells, key, survey)
                    // Only a local search can finish, but any quiz can.
                    || variants.iter().flat_map(|it| it.searches).all(|it| it.algorithm.info().kind != Kind::Local)
                        && cells.iter().any(|it| normalized_name(it) == "finished"));
            let holds_counts = cells::are_counts(&cells);
            return Ok((!is_foreign).then_some(Answer {
                column,
                key,
                is_exact: true,
                holds_counts,
                holds_costs: false,
            }));
        }
        let inferred =
            |key| Answer { column, key, is_exact: false, holds_counts: false, holds_costs: false };
        let (are_lists, are_numbers) = (are_lists(&cells, survey), are_numbers(&cells));
        let named = &header.algorithms;
        let mut algorithms = variants.iter().flat_map(|it| it.searches).map(|it| it.algorithm);
        let is_for_another =
            !named.is_empty() && algorithms.all(|it| !it.is_for_games() && !named.contains(&it));
        if header.student_rank().is_some()
            || is_for_another
            || header.is_about_answers() && !are_lists
        {
            return Ok(None);
        }
        // A column in which everyone wrote "none" is still an answer.
        let is_filled = self.is_filled(column);
        let mut fitting = header.possible_keys();
        fitting.retain(|key| {
            keys.contains(key) && (suit(&cells, key, survey) || cells.is_empty() && is_filled)
        });
        // Where states are numbers, a column of costs also suits a list.
        let is_number = |key: &&str| matches!(claims::shape(key), Shape::Number);
        if are_numbers && fitting.iter().any(is_number) {
            fitting.retain(is_number);
        }
        if header.names_path_and_number()
            && (!are_numbers || header.has("and") || header.title.contains(['(', '&', '/']))
            && cells.iter().any(|it| cells::has_list_and_number(it, survey))
        {
            if !header.has("length")
                && keys.contains(&"cost")
                && cells::are_paths_with_costs(&cells, survey)
            {
                return Ok(Some(Answer { holds_costs: true, ..inferred(claims::PATH) }));
            }
            return Err(self
                .refusal(column, "holds both a path and a number")
                .help("split it into two columns, such as `path` and `cost`")
                .help("to mark only the path, call it `path`"));
        }
        if fitting.contains(&"cost") && fitting.contains(&"length") {
            return Err(self.cost_or_length(column));
        }
        if let Some(&key) = fitting.first() {
            return Ok(Some(inferred(key)));
        }
        let misspelt = closest(&header.key_text, keys).filter(|key| suit(&cells, key, survey));
        let are_states = suit(&cells, claims::VISITED, survey);
        if are_lists || misspelt.is_some() || header.asks() && (are_numbers || are_states) {
            let advice =
                misspelt.map_or_else(|| rename(keys), |key| format!("did you mean `{key}`?"));
            return Err(self
                .refusal(
                    column,
                    "looks like an answer, but its header does not say what to compare it with",
                )
                .help(advice)
                .help("if it is not to be marked, remove the column"));
        }
        // The header is clear, even though no student has a usable answer.
        let key =
            header.possible_keys().into_iter().find(|key| keys.contains(key) && *key != "status");
        Ok(key.filter(|_| header.is_plain() && is_filled).map(inferred))
    }

    fn refusal(&self, column: usize, fault: &str) -> Error {
        self.sheet.header_error(format!("the column {} {fault}", self.shown(column)))
    }

    fn cost_or_length(&self, column: usize) -> Error {
        self.refusal(column, "may be the cost of the path or its number of moves")
            .help("call it `cost` or `length`")
    }

    /// The "length" of a path often means its cost. A unit decides, or else a clear majority of the cells.
    fn tell_cost_from_length(
        &mut self,
        result: impl Fn(&str) -> Option<String>,
    ) -> Result<(), Error> {
        let mut has_cost = self.answers.iter().any(|it| it.key == "cost");
        for at in 0..self.answers.len() {
            let Answer { column, key, is_exact, .. } = self.answers[at];
            let header = &self.headers[column];
            if key != "length" || header.has("moves steps edges hops depth actions") {
                continue;
            }
            let cells = cells::sample(self.sheet.records(), column);
            let has_unit = header.has(COST_UNITS) || cells::have_cost_units(&cells);
            let is_cost = if has_cost || is_exact || has_unit {
                has_unit && !(has_cost && is_exact)
            } else if result("cost") == result("length") {
                false
            } else {
                let [costs, lengths] = ["cost", "length"]
                    .map(|key| result(key).map_or(0, |it| cells::count_of(&cells, &it)));
                if costs > 0 && costs.max(lengths) <= 2 * costs.min(lengths) {
                    return Err(self.cost_or_length(column));
                }
                costs > lengths
            };
            if is_cost {
                self.answers[at] = Answer { key: "cost", is_exact: false, ..self.answers[at] };
                has_cost = true;
            }
        }
        Ok(())
    }

    /// A column in which most students have the right cost is an answer, whatever its header says.
    fn refuse_unnamed_result(
        &self,
        others: &[usize],
        key: &str,
        result: impl Fn(&str) -> Option<String>,
    ) -> Result<(), Error> {
        if self.answers.iter().any(|it| it.key == key) {
            return Ok(());
        }
        let holds_result = |&&column: &&usize| {
            let (header, cells) =
                (&self.headers[column], cells::sample(self.sheet.records(), column));
            header.student_rank().is_none()
                && header.algorithms.is_empty()
                && !header.is_about_answers()
                && are_numbers(&cells)
                && result(key).is_some_and(|it| 2 * cells::count_of(&cells, &it) >= cells.len())
        };
        let Some(&column) = others.iter().find(holds_result) else { return Ok(()) };
        let message = format!(
            "the column {} looks like an answer, because it has the {key} that the search finds",
            self.shown(column)
        );
        Err(self
            .sheet
            .header_error(message)
            .help(format!("call it `{key}`, or remove it if it is not to be marked")))
    }

    /// Leaves one column for each key, and gives the others. Only the key itself wins over another header.
    fn remove_repeated_keys(&mut self) -> Result<Vec<usize>, Error> {
        let headers = &self.headers;
        let meaning = |it: &Answer| (headers[it.column].search.as_deref(), it.key);
        let exact = self.answers.iter().filter(|it| it.is_exact).map(meaning).collect_vec();
        let is_repeated = |it: &mut Answer| !it.is_exact && exact.contains(&meaning(it));
        let removed = self.answers.extract_if(.., is_repeated).map(|it| it.column).collect();
        let mut pairs = self.answers.iter().tuple_combinations();
        match pairs.find(|(one, other)| meaning(one) == meaning(other)) {
            None => Ok(removed),
            Some((one, other)) => Err(self.repetition(one, other)),
        }
    }

    /// The error for two columns that hold the same answer.
    pub(super) fn repetition(&self, one: &Answer, other: &Answer) -> Error {
        let (key, [one, other]) = (one.key, [one, other].map(|it| self.shown(it.column)));
        self.sheet
            .header_error(format!("the columns {one} and {other} both look like `{key}`"))
            .help(format!("call only the one to mark `{key}`, and rename or remove the other"))
    }

    fn inferences(&self, unmarked: &[usize]) -> Vec<String> {
        let inferred = self.answers.iter().filter(|it| !it.is_exact);
        let inferred = inferred.map(|it| {
            let also = if it.holds_costs { " and `cost`" } else { "" };
            let search =
                self.search_of(it.column).map(|name| format!("{name}.")).unwrap_or_default();
            format!("the column {} is marked as `{search}{}`{also}", self.shown(it.column), it.key)
        });
        let unmarked = unmarked.iter().sorted().map(|&column| self.shown(column)).join(", ");
        let unmarked =
            (!unmarked.is_empty()).then(|| format!("these columns are not marked: {unmarked}"));
        inferred.chain(unmarked).collect()
    }

    pub(super) fn student(&self, row: &Row<'_>) -> String {
        self.students.iter().map(|&column| row.cell(column)).filter(|it| !it.is_empty()).join(" ")
    }
}

/// Reads a header. If there are several searches, it may name one in several ways.
fn header(title: &str, keys: &[&'static str], variants: &[Variant<'_>]) -> Header {
    let has_several = variants.iter().any(|variant| variant.searches.len() > 1);
    let is_search =
        |name: &str| variants.iter().any(|it| it.search(name).is_some() || it.has_left_out(name));
    let mut header = Header::with_search(title, keys, is_search, has_several);
    if header.search.is_some() || !has_several {
        return header;
    }
    if let [algorithm] = header.algorithms.as_slice() {
        header.search = Some(algorithm.name().to_owned()).filter(|name| is_search(name));
    }
    // A name that no search has is kept, so that it can be refused.
    let unknown = Header::with_search(title, keys, |_| true, false);
    if unknown.search.is_some() { unknown } else { header }
}

/// How much a row looks like the header, if it does at all.
fn header_score(cells: &[String], keys: &[&'static str]) -> Option<(bool, usize, usize)> {
    let beginning = |cell: &String| Header::new(&cell[..cell.floor_char_boundary(SCORED_BYTES)]);
    let headers = cells.iter().filter(|it| !it.is_empty()).map(beginning).collect_vec();
    let student = headers.iter().filter_map(Header::student_rank).min();
    let points = |it: &Header| usize::from(it.exact_key(keys).is_some()) + usize::from(it.asks());
    let points = headers.iter().map(points).sum::<usize>() + 2 * usize::from(student.is_some());
    (points > 0).then_some((student == Some(0) && headers.len() > 1, points, headers.len()))
}

fn rename(keys: &[&str]) -> String {
    format!("give a column of answers one of these names: {}", keys.join(", "))
}
