//! `expect`: what the report of a search should say.

use itertools::Itertools;

use super::difference::{Difference, MAX_SHOWN, describe, inner_key};
use super::given::Given;
use crate::input::error::Error;
use crate::input::value::{Kind, Value, only_keys};
use crate::report::keep::{Keep, Needs};
use crate::report::keys::{self, Item, Key, Shape};
use crate::report::result::{Report, Status};
use crate::settings::search_keys;

/// A list that ends in one of these gives only the first items.
const AND_SO_ON: [&str; 2] = ["...", "…"];

/// At least one key of a report, each with a value of the right shape.
#[derive(Clone, Debug)]
pub(crate) struct Expect {
    /// `status` is first, because a wrong status explains every other difference.
    keys: Vec<Expected>,
}

#[derive(Clone, Debug)]
struct Expected {
    name: &'static str,
    needs: Needs,
    written: Value,
    given: Given,
}

impl Expect {
    /// `None` for an empty table, which expects nothing.
    pub(crate) fn read(value: &Value) -> Result<Option<Self>, Error> {
        let (mut value, known) =
            (value.clone(), keys::expectable().map(|key| key.name).collect_vec());
        value.respell(&known)?;
        let table = value.table()?;
        if let Some(seconds) = table.get("seconds") {
            let error = Error::new("`seconds` differs from run to run, and cannot be expected");
            return Err(error
                .spanning(&seconds.key)
                .help("to limit the time, set max_seconds in [search]"));
        }
        only_keys(table, &known).map_err(|error| {
            match table.keys().map(String::as_str).find(|key| !known.contains(key)) {
                Some(key) if keys::count_key(key).is_some() => error.help(as_a_count(key)),
                Some(key) if search_keys::KEYS.contains(&key) => {
                    error.help("put the keys of the search itself above `expect`")
                }
                _ => error,
            }
        })?;
        let written =
            table.iter().filter_map(|(name, entry)| Some((keys::find(name)?, &entry.value)));
        let in_order = written.sorted_by_key(|(key, _)| key.name != "status");
        let keys: Vec<_> = in_order.map(|(key, value)| Expected::read(key, value)).try_collect()?;
        Ok((!keys.is_empty()).then_some(Self { keys }))
    }

    /// The least that a run must keep to be compared.
    pub(crate) fn keep(&self) -> Keep {
        let (mut keep, no_solution) =
            (Keep::COST, Given::Text(Status::NoSolution.name().to_owned()));
        // A domain may know that there is no solution without a search.
        for key in self.keys.iter().filter(|key| key.name != "status" || key.given != no_solution) {
            keep.cover(key.needs, key.given.item_count().unwrap_or(0));
        }
        // The lists of a step need only be long enough to find a difference, and to show it.
        let longest = self.keys.iter().map(|key| key.given.longest_inner_list()).max();
        let items = longest.unwrap_or(0).max(MAX_SHOWN) + 1;
        // CLOSED is compared from its start, so its last items would not be enough.
        let has_closed = self.keys.iter().any(|key| key.name == "closed");
        keep.lists_up_to(items, if has_closed { usize::MAX } else { 0 }, items)
    }

    pub(crate) fn first_difference(&self, report: &Report) -> Option<Difference> {
        self.keys.iter().find_map(|key| {
            let actual = keys::value(report, key.name);
            let place = key.given.first_mismatch(actual.as_ref())?;
            let found = describe(key.name, &key.written, actual.as_ref(), &place);
            Some(if actual.is_some() {
                found
            } else {
                Difference { actual: nothing(report), ..found }
            })
        })
    }
}

impl Expected {
    fn read(key: &Key, value: &Value) -> Result<Self, Error> {
        check_shape(key.name, value, key.shape)?;
        let written = match key.shape {
            Shape::Choice(names, _) => {
                Value::text(search_keys::choice(value, &names())?, &value.span)
            }
            Shape::Algorithm => {
                let algorithm = search_keys::algorithm(&value.read::<String>()?);
                Value::text(
                    algorithm.map_err(|error| error.spanning(&value.span))?.name(),
                    &value.span,
                )
            }
            _ => value.clone(),
        };
        Ok(Self { name: key.name, needs: key.needs, given: given(&written), written })
    }
}

fn given(value: &Value) -> Given {
    match &value.kind {
        Kind::Text(text) => Given::Text(text.clone()),
        Kind::Integer(number) => Given::Text(number.to_string()),
        Kind::Float(digits) => Given::Text(digits.trim_start_matches('+').to_owned()),
        Kind::Boolean(truth) => Given::Text(truth.to_string()),
        Kind::List(items) => {
            let (items, goes_on) = given_items(items);
            Given::List { items: items.iter().map(given).collect(), goes_on }
        }
        Kind::Table(table) => {
            Given::Table(table.iter().map(|(key, it)| (inner_key(key), given(&it.value))).collect())
        }
    }
}

/// The items that a list gives, and whether it ends in `...`.
fn given_items(items: &[Value]) -> (&[Value], bool) {
    match items {
        [first @ .., Value { kind: Kind::Text(last), .. }]
            if AND_SO_ON.contains(&last.as_str()) =>
        {
            (first, true)
        }
        _ => (items, false),
    }
}

/// What is shown for a key that the report does not have.
pub(crate) fn nothing(report: &Report) -> String {
    format!("nothing (the status is {})", report.status)
}

fn as_a_count(key: &str) -> String {
    format!("to check how many there are, write `counts = {{ {key} = … }}`")
}

fn check_shape(key: &str, value: &Value, shape: Shape) -> Result<(), Error> {
    let each = |items, shape| {
        given_items(items).0.iter().try_for_each(|item| check_shape(key, item, shape))
    };
    match (shape, &value.kind) {
        (Shape::Text | Shape::Algorithm | Shape::Choice(..), Kind::Text(_) | Kind::Integer(_))
        | (Shape::Number, Kind::Integer(_) | Kind::Float(_)) => Ok(()),
        (Shape::List(_), Kind::List(items)) => {
            match items.iter().find(|item| matches!(item.kind, Kind::List(_) | Kind::Table(_))) {
                Some(item) => Err(item
                    .mismatch("a label")
                    .help("write it in quotes as a trace shows it, such as \"(0,0)\"")),
                None => Ok(()),
            }
        }
        (Shape::Number, Kind::Text(text)) if text.trim_start_matches('-') == "inf" => Ok(()),
        (Shape::Lists, Kind::List(items)) => each(items, Shape::List(Item::State)),
        (Shape::Tables(keys), Kind::List(items)) => each(items, Shape::Table(keys)),
        (Shape::Table(keys), _) => only_keys(value.table()?, &keys()),
        (Shape::Text | Shape::Algorithm | Shape::Choice(..), _) => {
            Err(value.mismatch("a string in quotes"))
        }
        (Shape::Number, _) => Err(value.mismatch("a number")),
        (_, Kind::Integer(_)) if keys::count_key(key).is_some() => {
            Err(value.mismatch("a list").help(as_a_count(key)))
        }
        _ => Err(value.mismatch("a list")),
    }
}
