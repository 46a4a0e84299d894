//! `expect`: what the report of a search should say.

use itertools::Itertools;
use search_core::Number;

use super::about;
use super::difference::{Difference, MAX_SHOWN, describe};
use super::given::{Given, tuple_items};
use crate::input::error::Error;
use crate::input::value::{Kind, Value, only_keys, unknown_key};
use crate::report::datum::Datum;
use crate::report::keep::Keep;
use crate::report::keys::{self, Item, Shape};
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
    written: Value,
    given: Given,
}

impl Expect {
    /// Reads `[search.expect]`. `None` for an empty table, which expects nothing.
    pub(crate) fn read(value: &Value) -> Result<Option<Self>, Error> {
        if let Some(seconds) = value.table()?.get("seconds") {
            let error = Error::new("`seconds` differs from run to run, and cannot be expected");
            return Err(error
                .spanning(&seconds.key)
                .help("to limit the time, set max_seconds in [search]"));
        }
        let known = keys::expectable().map(|key| (key.name, key.shape)).collect_vec();
        Self::read_keys(value, &known, |key| match key {
            "explore" | "audit" => Some(format!("write `[expect.{key}]`, without `search.`")),
            _ if keys::count_key(key).is_some() => Some(as_a_count(key)),
            _ if search_keys::KEYS.contains(&key) => {
                Some("put the keys of the search itself above `expect`".to_owned())
            }
            _ => None,
        })
    }

    /// Reads a table with some of the `known` keys. `help` may say what to do about a wrong key.
    pub(crate) fn read_keys(
        value: &Value,
        known: &[(&'static str, Shape)],
        help: impl Fn(&str) -> Option<String>,
    ) -> Result<Option<Self>, Error> {
        let (mut value, names) = (value.clone(), known.iter().map(|key| key.0).collect_vec());
        value.respell(&names)?;
        let mut keys = Vec::new();
        for (name, entry) in value.table()? {
            let Some(&(name, shape)) = known.iter().find(|key| key.0 == name) else {
                let error = unknown_key(name, &names).spanning(&entry.key);
                return Err(help(name).into_iter().fold(error, Error::help));
            };
            // A number in place of a list is probably meant as its length.
            let is_number = matches!(entry.value.kind, Kind::Integer(_));
            let advise =
                |error| help(name).filter(|_| is_number).into_iter().fold(error, Error::help);
            keys.push(Expected::read(name, shape, &entry.value).map_err(advise)?);
        }
        keys.sort_by_key(|key| key.name != "status");
        Ok((!keys.is_empty()).then_some(Self { keys }))
    }

    /// The names of the keys that it gives.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().map(|key| key.name)
    }

    /// How many items of this list it takes to find a difference. `None` if it is not expected.
    pub(crate) fn items_needed(&self, name: &str) -> Option<usize> {
        // One extra item shows whether the report's list is longer.
        Some(self.keys.iter().find(|key| key.name == name)?.given.item_count()? + 1)
    }

    /// The least that a run must keep to be compared.
    pub(crate) fn keep(&self) -> Keep {
        let (mut keep, no_solution) =
            (Keep::COST, Given::Text(Status::NoSolution.name().to_owned()));
        // A domain may know that there is no solution without a search.
        for key in self.keys.iter().filter(|key| key.name != "status" || key.given != no_solution) {
            if let Some(known) = keys::find(key.name) {
                keep.cover(known.needs, key.given.item_count().unwrap_or(0));
            }
        }
        // The lists of a step need only be long enough to find a difference, and to show it.
        let longest = self.keys.iter().map(|key| key.given.longest_inner_list()).max();
        let items = longest.unwrap_or(0).max(MAX_SHOWN) + 1;
        // CLOSED is compared from its start, so its last items would not be enough.
        let has_closed = self.keys.iter().any(|key| key.name == "closed");
        keep.lists_up_to(items, if has_closed { usize::MAX } else { 0 }, items)
    }

    pub(crate) fn first_difference(&self, report: &Report) -> Option<Difference> {
        self.first_difference_in(|name| keys::value(report, name), &nothing(report))
    }

    /// Compares with the report whose keys `value` gives. A key that it lacks is shown as `nothing`.
    pub(crate) fn first_difference_in<'a>(
        &self,
        value: impl Fn(&str) -> Option<Datum<'a>>,
        nothing: &str,
    ) -> Option<Difference> {
        self.keys.iter().find_map(|key| {
            let actual = value(key.name);
            let place = key.given.first_mismatch(actual.as_ref())?;
            let found = describe(key.name, &key.written, actual.as_ref(), &place);
            Some(if actual.is_some() {
                found
            } else {
                Difference { actual: nothing.to_owned(), ..found }
            })
        })
    }
}

impl Expected {
    fn read(name: &'static str, shape: Shape, value: &Value) -> Result<Self, Error> {
        check_shape(value, shape)?;
        if !matches!(shape, Shape::ByLabel | Shape::ByLabelOrList) {
            about::check_inside(value)?;
        }
        let written = match shape {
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
        Ok(Self { name, given: given(&written), written })
    }
}

fn given(value: &Value) -> Given {
    match &value.kind {
        Kind::Text(text) => Given::Text(text.clone()),
        Kind::Integer(number) => Given::Text(number.to_string()),
        Kind::Float(digits) => Given::Text(digits.trim_start_matches('+').to_owned()),
        Kind::Boolean(truth) => Given::Text(truth.to_string()),
        Kind::Unread => Given::Text(value.span.text().to_owned()),
        Kind::List(items) => {
            let (items, goes_on) = given_items(items);
            Given::List { items: items.iter().map(given).collect(), goes_on }
        }
        Kind::Table(_) if let Some(parts) = about::parts(value) => Given::About(parts),
        Kind::Table(table) => {
            Given::Table(table.iter().map(|(key, it)| (key.clone(), given(&it.value))).collect())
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

fn check_shape(value: &Value, shape: Shape) -> Result<(), Error> {
    let each =
        |items, shape| given_items(items).0.iter().try_for_each(|item| check_shape(item, shape));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    match (shape, &value.kind) {
        (Shape::Text | Shape::Algorithm | Shape::Choice(..), Kind::Text(_) | Kind::Integer(_))
        | (Shape::Number | Shape::Count | Shape::Value, Kind::Integer(_) | Kind::Float(_))
        | (Shape::Boolean, Kind::Boolean(_)) => Ok(()),
        (Shape::Count, Kind::Text(text)) if is_digits(text) => Ok(()),
        (Shape::Number | Shape::Count | Shape::Value, Kind::Table(_)) => about::check(value),
        (Shape::ByLabelOrList, Kind::List(items)) => each(items, Shape::Value),
        (Shape::ByLabelOrList, _) => check_shape(value, Shape::ByLabel),
        (Shape::List(kind), Kind::List(items)) => {
            let is_about = |item| matches!(kind, Item::Other) && about::parts(item).is_some();
            match items
                .iter()
                .find(|item| matches!(item.kind, Kind::List(_) | Kind::Table(_)) && !is_about(item))
            {
                Some(item) => Err(item
                    .mismatch("a label")
                    .help("write it in quotes as a trace shows it, such as \"(0,0)\"")),
                None => Ok(()),
            }
        }
        (Shape::Number, Kind::Text(text)) if text.trim_start_matches('-') == "inf" => Ok(()),
        (Shape::Value, Kind::Text(text))
            if text.parse::<Number>().is_ok() || tuple_items(text).is_some() =>
        {
            Ok(())
        }
        (Shape::Value, Kind::List(items)) => items.iter().try_for_each(|item| match item.kind {
            Kind::List(_) => Err(item.mismatch("a number")),
            _ => check_shape(item, Shape::Value),
        }),
        (Shape::ByLabel, _) => {
            value.table()?.values().try_for_each(|entry| check_shape(&entry.value, Shape::Value))
        }
        (Shape::Lists, Kind::List(items)) => each(items, Shape::List(Item::State)),
        (Shape::Tables(keys), Kind::List(items)) => each(items, Shape::Table(keys)),
        (Shape::Table(keys), _) => only_keys(value.table()?, &keys()),
        (Shape::Text | Shape::Algorithm | Shape::Choice(..), _) => {
            Err(value.mismatch("a string in quotes"))
        }
        (Shape::Number | Shape::Count | Shape::Value, _) => Err(value.mismatch("a number")),
        (Shape::Boolean, _) => Err(value.mismatch("true or false")),
        _ => Err(value.mismatch("a list")),
    }
}
