//! The cells of a sheet of answers: reading one, and telling what kind a column holds.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use search_core::Number;
use unicode_normalization::UnicodeNormalization;

use super::headers::{Words, is_among};
use crate::compare::given::{Given, tuple_items};
use crate::compare::typed::notes::offers_another;
use crate::compare::typed::vocabulary::Vocabulary;
use crate::erasure::survey::Survey;
use crate::explain::claims::{self, ELLIPSIS, PATH};
use crate::input::amount::Amount;
use crate::input::error::Error;
use crate::input::sheet::Row;
use crate::input::suggest::normalized_name;
use crate::report::keys::{Item, Shape, count_key};

/// The kind of a column is told from this many of its cells.
const SAMPLED_CELLS: usize = 30;

/// The units in which a cost is given.
pub(super) const COST_UNITS: Words = "km m mi mile miles kilometers kilometres meters metres min mins minute minutes h hour hours $ € £";

/// `cost: 9`, `4 + 5`, `$9` or `9 km`. The groups are the sum and the unit.
static SUM_IN_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    let before = r"(?:\D+:|(?i:\D*\b(?:is|cost|value)))?\s*[$€£]?";
    let number = r"\d+(?:\.\d+|,\d\d?)?";
    let units = COST_UNITS.split(' ').map(regex_lite::escape).join("|");
    let unit = format!("(?i:{units}|units?|steps?|moves?|edges?|nodes?|states?|leaves)");
    Regex::new(&format!(r"^{before}\+?(-?{number}(?:\s*\+\s*{number})*)\s*({unit})?\.?$"))
        .expect("the pattern is valid")
});

/// Reads the answer in a cell. The key changes to that of a count if `may_count` and the cell is one.
pub(super) fn read(
    row: &Row<'_>,
    column: usize,
    key: &'static str,
    may_count: bool,
    survey: &Survey,
) -> Result<(&'static str, Given), Error> {
    let text = row.cell(column);
    let is_count = may_count && text.parse::<u64>().is_ok() && survey.states.find(text).is_none();
    let key = count_key(key).filter(|_| is_count).unwrap_or(key);
    let given = claims::read(key, text, survey).map_err(|error| row.place(column, error))?;
    Ok(match given {
        Given::Text(value)
            if key == "value"
                && let Some(exact) = fraction_or_tuple(&value) =>
        {
            (key, Given::Text(exact))
        }
        // A game can be worth -inf, which is no amount.
        Given::Text(value) if value != "-inf" && matches!(claims::shape(key), Shape::Number) => {
            let amount = row.amount(column).or_else(|error| number(text).ok_or(error))?;
            (key, Given::Text(amount.value().to_string()))
        }
        Given::List { items, .. } if items.is_empty() && text.contains("..") => {
            (key, with_literal_dots(Given::List { items, goes_on: true }))
        }
        given => (key, with_literal_dots(given)),
    })
}

/// The text as `expect` would have it, if it is a value that only a game can have, such as `49/6` or
/// `(1, 2, 6)`.
fn fraction_or_tuple(text: &str) -> Option<String> {
    let text = text.replace('−', "-");
    let is_tuple = |text: &str| tuple_items(text).is_some_and(|items| items.len() > 1);
    if is_tuple(&text) || (text.contains('/') && text.parse::<Number>().is_ok()) {
        return Some(text);
    }
    // One comma with no space after it is a decimal comma.
    let is_list = text.contains(", ") || text.matches(',').count() > 1;
    Some(format!("({text})")).filter(|tuple| is_list && is_tuple(tuple))
}

/// Reads a path, and the cost that follows it in the same cell, as in `S A G (9)`.
///
/// Unless `needs_cost`, the number is a note: it may be missing, be the number of moves, or be the
/// last of a value for each state.
pub(super) fn read_path(
    row: &Row<'_>,
    column: usize,
    needs_cost: bool,
    survey: &Survey,
) -> Result<Vec<(&'static str, Given)>, Error> {
    let whole = read(row, column, PATH, false, survey);
    let Some((text, cost)) = path_and_cost(row.cell(column), survey) else {
        return Ok([whole?]
            .into_iter()
            .chain(needs_cost.then_some(("cost", Given::Nothing)))
            .collect());
    };
    let path = (PATH, with_literal_dots(claims::read(PATH, text, survey)?));
    let cost = cost.value().to_string();
    let moves = path.1.item_count().unwrap_or_default().saturating_sub(1);
    let is_length = cost == moves.to_string() && !row.cell(column).to_lowercase().contains("cost");
    if !needs_cost {
        let whole = whole?;
        if whole != path || is_length || has_list_and_number(text, survey) {
            return Ok(vec![whole]);
        }
    }
    Ok(vec![path, ("cost", Given::Text(cost))])
}

/// The path and the cost in `S A G (9)`, `S A G, cost 9` or `SAG = 9 km`.
fn path_and_cost<'a>(cell: &'a str, survey: &Survey) -> Option<(&'a str, Amount)> {
    /// A cost begins at one of this many of the last signs and spaces.
    const MOST_SIGNS: usize = 12;
    let states = |text: &str| {
        let items = survey.states.read(text).ok()?.items;
        let are_known = items.iter().all(|it| survey.states.find(it).is_some());
        (are_known && !items.is_empty()).then_some(items)
    };
    let whole = states(cell);
    let signs = cell.rmatch_indices(['(', '[', ',', ';', ':', '=', ' ']).take(MOST_SIGNS);
    signs.into_iter().find_map(|(at, _)| {
        let path = cell[..at].trim_end_matches([' ', ',', ';', ':', '=', '-']);
        let note = cell[at + 1..].trim_end_matches([')', ']', '.', ' ']);
        let unit = SUM_IN_WORDS.captures(note.trim()).and_then(|it| it.get(2));
        let is_count = unit.is_some_and(|it| !is_among(&it.as_str().to_lowercase(), COST_UNITS));
        let cost = number(note).filter(|_| !is_count)?;
        // Where states are numbers, the last of them is no cost.
        let path_states = states(path)?;
        whole.as_ref().is_none_or(|whole| *whole == path_states).then_some((path, cost))
    })
}

/// In an answer, `...` does not stand for the rest of a list. It is an item that no search has.
fn with_literal_dots(given: Given) -> Given {
    let Given::List { items, goes_on } = given else { return given };
    let dots = goes_on.then(|| Given::Text(ELLIPSIS.to_owned()));
    Given::List {
        items: items.into_iter().map(with_literal_dots).chain(dots).collect(),
        goes_on: false,
    }
}

/// The number in `cost = 4 + 5 = 9 km (S A G)`. A cell that gives two different numbers has none.
fn number(text: &str) -> Option<Amount> {
    let text = text.nfkc().collect::<String>().replace(['−', '–'], "-");
    let noted = text.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let (sides, note) = noted.unwrap_or((&text, ""));
    let last = sum(sides.rsplit('=').next()?)?;
    // A note with words, such as `(4 moves)`, is about something else.
    let bare_note = Some(note).filter(|it| !it.contains(char::is_alphabetic));
    let agree = sides.split('=').chain(bare_note).filter_map(sum).all(|it| it == last);
    (agree && !offers_another(&text)).then_some(last)
}

fn sum(text: &str) -> Option<Amount> {
    let terms = SUM_IN_WORDS.captures(text.trim())?[1].replace(',', ".");
    terms.parse().ok().or_else(|| {
        let total: Option<f64> = terms.split('+').map(|it| it.trim().parse::<f64>().ok()).sum();
        format!("{:.6}", total?).parse().ok()
    })
}

/// Whether a cell is what a row of totals may have below a column of lists.
pub(super) fn is_figure(text: &str) -> bool {
    text.starts_with(['#', '=']) || text == "-" || number(text.trim_end_matches('%')).is_some()
}

/// The first cells of a column that say something.
pub(super) fn sample<'a>(rows: impl Iterator<Item = Row<'a>>, column: usize) -> Vec<String> {
    let cells = rows.map(|row| row.cell(column).to_owned());
    cells.filter(|it| !it.is_empty() && !claims::says_nothing(it)).take(SAMPLED_CELLS).collect()
}

/// Many students may be wrong, so a third of the cells is enough to show the kind of a column.
fn enough(cells: &[String], holds: impl Fn(&str) -> bool) -> bool {
    !cells.is_empty() && 3 * cells.iter().filter(|cell| holds(cell)).count() >= cells.len()
}

pub(super) fn are_numbers(cells: &[String]) -> bool {
    enough(cells, |cell| cell.parse::<Amount>().is_ok() || number(cell).is_some())
}

/// Whether so few cells are anything but a number that the question was "how many?".
pub(super) fn are_counts(cells: &[String]) -> bool {
    !enough(cells, |cell| number(cell).is_none())
}

pub(super) fn are_paths_with_costs(cells: &[String], survey: &Survey) -> bool {
    enough(cells, |cell| path_and_cost(cell, survey).is_some())
}

pub(super) fn have_cost_units(cells: &[String]) -> bool {
    enough(cells, |cell| {
        let unit = SUM_IN_WORDS.captures(cell).and_then(|it| it.get(2));
        unit.is_some_and(|it| is_among(&it.as_str().to_lowercase(), COST_UNITS))
    })
}

/// How many of the cells are this number.
pub(super) fn count_of(cells: &[String], wanted: &str) -> usize {
    cells.iter().filter_map(|it| number(it)).filter(|it| it.value().to_string() == wanted).count()
}

/// Whether the cell has several states or actions, and a number that is no part of them.
pub(super) fn has_list_and_number(cell: &str, survey: &Survey) -> bool {
    let numbers =
        |text: &str| text.split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty()).count();
    let texts = [cell.to_owned(), cell.replace(['(', ')'], ",")];
    [&survey.states, &survey.actions].into_iter().cartesian_product(&texts).any(|(known, text)| {
        let mut items = known.read(text).unwrap_or_default().items;
        items.retain(|it| known.find(it).is_some());
        items.len() > 1 && numbers(cell) > numbers(&items.join(" "))
    })
}

/// Whether the cells are lists of several states or actions, and can hardly be anything else.
pub(super) fn are_lists(cells: &[String], survey: &Survey) -> bool {
    enough(cells, |cell| {
        let shortest = if cell.chars().all(char::is_alphanumeric) { 3 } else { 2 };
        let is_list = |known: &Vocabulary| {
            let items = known.read(cell).unwrap_or_default().items;
            let found = items.iter().filter(|it| known.find(it).is_some()).count();
            found >= shortest && (found == items.len() || !known.is_whole)
        };
        number(cell).is_none() && (is_list(&survey.states) || is_list(&survey.actions))
    })
}

/// Whether the cells can be answers for this key.
pub(super) fn suit(cells: &[String], key: &str, survey: &Survey) -> bool {
    let are_known = |known: &Vocabulary, items: &[String]| {
        let found = items.iter().filter(|it| known.find(it).is_some()).count();
        found > 0 && (2 * found >= items.len() || !known.is_whole)
    };
    // A word such as "yes" may have some letters that are states.
    let is_list = |known: &Vocabulary, cell: &str| {
        let items = known.read(cell).unwrap_or_default().items;
        let is_word = cell.chars().all(char::is_alphabetic);
        are_known(known, &items) && (!is_word || items.iter().all(|it| known.find(it).is_some()))
    };
    match claims::shape(key) {
        _ if key == claims::PLAN => enough(cells, |cell| claims::read(key, cell, survey).is_ok()),
        Shape::Text => enough(cells, |cell| survey.states.find(cell).is_some()),
        Shape::Number
            if key == "value" && enough(cells, |cell| fraction_or_tuple(cell).is_some()) =>
        {
            true
        }
        Shape::Number => are_numbers(cells),
        Shape::List(Item::State) => enough(cells, |cell| is_list(&survey.states, cell)),
        Shape::List(Item::Action) => enough(cells, |cell| is_list(&survey.actions, cell)),
        Shape::List(Item::Other) => enough(cells, |cell| cell.contains(char::is_numeric)),
        Shape::Lists => enough(cells, |cell| {
            let (lists, _) = survey.states.read_several(cell).unwrap_or_default();
            let items = lists.iter().flat_map(|list| list.items.clone()).collect_vec();
            lists.len() > 1 && are_known(&survey.states, &items)
        }),
        Shape::Choice(names, _) => {
            enough(cells, |cell| names().contains(&normalized_name(cell).as_str()))
        }
        _ => false,
    }
}
