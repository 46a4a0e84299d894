//! What someone says about a run, and where the report of a finished run differs from it.

use rustc_hash::FxHashSet;

use super::pairs;
use crate::compare::given::Given;
use crate::compare::label::normalized_label;
use crate::compare::typed::List;
use crate::compare::typed::vocabulary::Vocabulary;
use crate::erasure::survey::Survey;
use crate::input::error::Error;
use crate::input::suggest::normalized_name;
use crate::report::datum::Datum;
use crate::report::keep::{Keep, Needs};
use crate::report::keys::{self, COUNT_PREFIX, Item, Shape};
use crate::report::result::Report;

pub(super) const VISITED: &str = "visited";
pub(super) const EXPANDED: &str = "expanded";
pub(super) const VISITED_SET: &str = keys::VISITED_SET;
pub(super) const PATH: &str = "path";
pub(super) const PRUNED: &str = "pruned";
pub(super) const PLAN: &str = "plan";
pub(super) const ESTIMATES: &str = "estimates";

/// The item that stands in a marked answer where the student wrote `...`.
pub(super) const ELLIPSIS: &str = "...";

/// The keys that are compared visit by visit while the search runs.
const CHECKED_DURING_RUN: [&str; 3] = [VISITED, EXPANDED, VISITED_SET];

/// How people write that there is nothing to write.
const NOTHING: [&str; 9] = ["none", "nothing", "no-path", "no-solution", "-", "–", "—", "∅", "n/a"];

pub(super) fn shape(key: &str) -> Shape {
    match keys::find(key) {
        Some(key) if matches!(key.shape, Shape::Value) => Shape::Number,
        Some(key) if matches!(key.shape, Shape::ByLabelOrList) => Shape::List(Item::Other),
        Some(key) => key.shape,
        None if key.starts_with(COUNT_PREFIX) => Shape::Number,
        None => Shape::List(Item::State),
    }
}

pub(super) fn says_nothing(text: &str) -> bool {
    NOTHING.contains(&normalized_name(text).as_str())
}

/// Reads the text that was typed for a key. A number must have a decimal point, not a comma.
pub(super) fn read(key: &str, text: &str, survey: &Survey) -> Result<Given, Error> {
    let (shape, none) = (shape(key), Vocabulary::default());
    let known = match shape {
        Shape::List(Item::State) | Shape::Lists => &survey.states,
        Shape::List(Item::Action) => &survey.actions,
        Shape::Choice(..) => return Ok(Given::Text(normalized_name(text))),
        _ => &none,
    };
    // In CSV, an apostrophe marks a cell as text.
    let is_mark =
        |rest: &&str| !rest.contains('\'') && !known.labels().any(|it| it.starts_with('\''));
    let text = text.strip_prefix('\'').filter(is_mark).unwrap_or(text);
    let text = if says_nothing(text) && known.find(text).is_none() { "" } else { text };
    let given = |List { items, goes_on }| Given::List {
        items: items.into_iter().map(Given::Text).collect(),
        goes_on,
    };
    Ok(match shape {
        _ if [PLAN, ESTIMATES].contains(&key) && text.is_empty() => Given::Nothing,
        _ if key == PLAN => pairs::plan(text, survey)?,
        _ if key == ESTIMATES => pairs::estimates(text, survey)?,
        Shape::List(_) if let Some(items) = states_of_edges(key, text, survey) => {
            given(List { items, goes_on: false })
        }
        Shape::List(_) if key == PATH => given(joined_edges(known.read(text)?)),
        Shape::List(_) => given(known.read(text)?),
        Shape::Lists => {
            let (lists, goes_on) = known.read_several(text)?;
            Given::List { items: lists.into_iter().map(given).collect(), goes_on }
        }
        _ if text.is_empty() => Given::Nothing,
        _ => Given::Text(text.to_owned()),
    })
}

/// The states of a path that is written as its edges, or those to which the pruned edges lead.
fn states_of_edges(key: &str, text: &str, survey: &Survey) -> Option<Vec<String>> {
    let edges = matches!(key, PATH | PRUNED).then(|| survey.states.read_edges(text))??;
    let ends = edges.iter().map(|[_, to]| to.clone());
    if key == PRUNED {
        return edges.iter().all(|[from, to]| survey.has_move(from, to)).then(|| ends.collect());
    }
    let [start, _] = edges.first()?;
    let is_chain = edges.array_windows().all(|[[_, to], [from, _]]| to == from);
    is_chain.then(|| [start.clone()].into_iter().chain(ends).collect())
}

/// Edges that are read as one list, as in `Path: S->A, A->G`, give each inner state twice.
fn joined_edges(mut path: List) -> List {
    let (edges, rest) = path.items.as_chunks();
    let is_chain = edges.array_windows().all(|[[_, to], [from, _]]| to == from);
    if edges.len() > 1 && rest.is_empty() && is_chain {
        path.items.dedup();
    }
    path
}

/// The first place where a run differs from a claim.
#[derive(Clone, Debug)]
pub(super) struct Difference {
    pub(super) key: &'static str,
    /// The item of a list, from 1.
    pub(super) step: Option<usize>,
    /// `None` past the end of a list.
    pub(super) given: Option<String>,
    pub(super) expected: Option<String>,
}

#[derive(Debug, Default)]
pub(super) struct Claims {
    all: Vec<(&'static str, Given)>,
    /// The lists among them, as text.
    lists: Vec<(&'static str, List)>,
    /// The states of `visited_set` and `path`, by their normalized label.
    pub(super) allowed: FxHashSet<String>,
    /// Whether `visited_set` may leave out the path that the run finds, as a picture's shading does.
    pub(super) hides_path: bool,
}

impl Claims {
    pub(super) fn new(all: Vec<(&'static str, Given)>) -> Self {
        let lists = all.iter().filter_map(|(key, given)| {
            let Given::List { items, goes_on } = given else { return None };
            Some((
                *key,
                List { items: items.iter().map(Given::to_string).collect(), goes_on: *goes_on },
            ))
        });
        let mut claims = Self { lists: lists.collect(), all, ..Self::default() };
        if let Some(set) = claims.list(VISITED_SET) {
            let path = claims.list(PATH).into_iter().flat_map(|path| &path.items);
            claims.allowed =
                set.items.iter().chain(path).map(|it| normalized_label(it).collect()).collect();
        }
        claims
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.all.iter().any(|(own, _)| *own == key)
    }

    pub(super) fn list(&self, key: &str) -> Option<&List> {
        self.lists.iter().find(|(own, _)| *own == key).map(|(_, list)| list)
    }

    /// Whether all that is claimed is how the orders begin.
    pub(super) fn are_beginnings(&self) -> bool {
        let begins =
            |key| matches!(key, VISITED | EXPANDED) && self.list(key).is_some_and(|it| it.goes_on);
        self.all.iter().all(|(key, _)| begins(key))
    }

    /// What a second run must keep, if the first run does not show everything that is claimed.
    pub(super) fn keep(&self) -> Option<Keep> {
        let mut keep = None;
        for (name, given) in self.all.iter().filter(|(key, _)| !CHECKED_DURING_RUN.contains(key)) {
            let needs = keys::find(name).map(|key| key.needs);
            if let Some(
                needs @ (Needs::AllPaths | Needs::Order | Needs::WholeOrder | Needs::Steps),
            ) = needs
            {
                // A set can be compared only with the whole list.
                let items =
                    if *name == PRUNED { usize::MAX - 1 } else { given.item_count().unwrap_or(0) };
                keep.get_or_insert(Keep::PATH).cover(needs, items);
            }
        }
        keep
    }

    /// The first difference in the keys that are compared after the run, and how many items agreed
    /// before it.
    pub(super) fn differ_from(&self, report: &Report) -> Option<(Difference, usize)> {
        let mut agreed = 0;
        for (key, given) in &self.all {
            if !CHECKED_DURING_RUN.contains(key)
                && let Some(found) = difference(key, given, report)
            {
                agreed += found.step.map_or(0, |step| step - 1);
                return Some((found, agreed));
            }
            agreed += given.item_count().unwrap_or(1);
        }
        None
    }
}

/// An item that only one of the two has. Their order and repeats do not matter.
fn set_difference(key: &'static str, given: &[String], actual: &[String]) -> Option<Difference> {
    let only_in = |one: &[String], other: &[String]| {
        let normalized = |label: &String| normalized_label(label).collect::<String>();
        let other: FxHashSet<_> = other.iter().map(normalized).collect();
        one.iter().find(|label| !other.contains(&normalized(label))).cloned()
    };
    let (given, expected) = (only_in(given, actual), only_in(actual, given));
    (given.is_some() || expected.is_some()).then_some(Difference {
        key,
        step: None,
        given,
        expected,
    })
}

fn difference(key: &'static str, given: &Given, report: &Report) -> Option<Difference> {
    if let (PRUNED, Given::List { items, .. }, Some(trace)) = (key, given, &report.game_trace) {
        return set_difference(
            key,
            &items.iter().map(Given::to_string).collect::<Vec<_>>(),
            &trace.pruned,
        );
    }
    if let Given::Table(entries) = given {
        let (given, expected) = pairs::first_difference(entries, &pairs::of(report, key))?;
        return Some(Difference { key, step: None, given, expected });
    }
    // A report leaves out an empty list, such as the path of a search that found none.
    let empty = || given.item_count().map(|_| Datum::labels(&[]));
    let actual = keys::value(report, key).or_else(empty);
    let index = given.first_mismatch(actual.as_ref())?.first().copied();
    let (given, actual) = match (given, index) {
        (Given::List { items, .. }, Some(index)) => (items.get(index), actual?.item(index)),
        (Given::Nothing, _) => (None, actual),
        _ => (Some(given), actual),
    };
    let (given, expected) = (given.map(Given::to_string), actual.as_ref().map(Datum::to_string));
    Some(Difference { key, step: index.map(|index| index + 1), given, expected })
}
