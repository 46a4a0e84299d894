//! What somebody says of a run, and where a finished run's report differs from it.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use search_core::Number;

use crate::compare::label::{label_matches, normalized_label};
use crate::compare::typed::{List, Vocabulary};
use crate::erasure::survey::Survey;
use crate::input::error::Error;
use crate::input::suggest::normalized_name;
use crate::report::keep::Keep;
use crate::report::result::Report;
use crate::report::trace::TraceNode;

pub(super) const VISITED: &str = "visited";
pub(super) const EXPANDED: &str = "expanded";
pub(super) const VISITED_SET: &str = "visited_set";
pub(super) const PATH: &str = "path";

/// The keys that can be claimed of a search for a path, and of a game.
pub(super) const OF_PATHS: [&str; 19] = [
    VISITED,
    EXPANDED,
    VISITED_SET,
    PATH,
    "actions",
    "closest",
    "bounds",
    "open",
    "closed",
    "added",
    "status",
    "cost",
    "length",
    "counts.popped",
    "counts.visited",
    "counts.expanded",
    "counts.generated",
    "counts.solutions",
    "counts.max_open",
];
pub(super) const OF_GAMES: [&str; 9] = [
    VISITED,
    PATH,
    "actions",
    "leaves",
    "pruned",
    "status",
    "value",
    "counts.visited",
    "counts.leaves",
];

/// How people write that there is nothing to write.
const NOTHING: [&str; 9] = ["none", "nothing", "no-path", "no-solution", "-", "–", "—", "∅", "n/a"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Given {
    List(List),
    /// With whether they are only the first.
    Lists(Vec<List>, bool),
    Number(String),
    Word(String),
    /// The report has no such key.
    Nothing,
}

impl Given {
    /// Reads the text for one of the keys above. A number must have a decimal point, not a comma.
    pub(super) fn read(key: &str, text: &str, survey: &Survey) -> Result<Self, Error> {
        let none = Vocabulary::default();
        let known = match key {
            "actions" => &survey.actions,
            "bounds" | "status" | "cost" | "length" | "value" => &none,
            _ => &survey.states,
        };
        let says_nothing =
            NOTHING.contains(&normalized_name(text).as_str()) && known.find(text).is_none();
        let text = if says_nothing && key != "status" { "" } else { text };
        Ok(match key {
            "status" => Self::Word(normalized_name(text)),
            "open" | "closed" | "added" => {
                known.read_several(text).map(|(lists, goes_on)| Self::Lists(lists, goes_on))?
            }
            _ if !is_number(key) => Self::List(known.read(text)?),
            _ if text.is_empty() => Self::Nothing,
            _ => Self::Number(text.to_owned()),
        })
    }
}

pub(super) fn is_number(key: &str) -> bool {
    matches!(key, "cost" | "length" | "value") || key.starts_with("counts.")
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
    /// The states of `visited_set` and `path`, by their normalized label.
    pub(super) allowed: FxHashSet<String>,
    /// Whether `visited_set` may leave out the path that the run finds, as a picture's shading does.
    pub(super) hides_path: bool,
}

impl Claims {
    pub(super) fn new(all: Vec<(&'static str, Given)>) -> Self {
        let mut claims = Self { all, ..Self::default() };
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
        self.all.iter().find_map(|(own, given)| match given {
            Given::List(list) if *own == key => Some(list),
            _ => None,
        })
    }

    /// Whether all that is claimed is how the orders begin.
    pub(super) fn are_beginnings(&self) -> bool {
        let begins =
            |key| matches!(key, VISITED | EXPANDED) && self.list(key).is_some_and(|it| it.goes_on);
        self.all.iter().all(|(key, _)| begins(key))
    }

    /// What a second run must keep, if the first run does not show everything that is claimed.
    pub(super) fn keep(&self) -> Option<Keep> {
        let (mut steps, mut order) = (0, 0);
        for (key, given) in &self.all {
            match (*key, given) {
                (_, Given::Lists(lists, _)) => steps = steps.max(lists.len() + 1),
                ("leaves" | "pruned", Given::List(list)) => order = order.max(list.items.len() + 1),
                _ => {}
            }
        }
        let is_needed = steps + order > 0 || self.has("closest");
        is_needed.then(|| Keep::steps(0..steps).order_up_to(order))
    }

    /// The first difference in what a checker does not see, and how many items agreed before it.
    pub(super) fn differ_from(&self, report: &Report) -> Option<(Difference, usize)> {
        let mut agreed = 0;
        for (key, given) in &self.all {
            match difference(key, given, report) {
                Some(found) => {
                    agreed += found.step.map_or(0, |step| step - 1);
                    return Some((found, agreed));
                }
                None if let Given::List(list) = given => agreed += list.items.len(),
                None if let Given::Lists(lists, _) = given => agreed += lists.len(),
                None => agreed += 1,
            }
        }
        None
    }
}

fn difference(key: &'static str, given: &Given, report: &Report) -> Option<Difference> {
    let plain = |given: Option<&String>, expected| {
        Some(Difference { key, step: None, given: given.cloned(), expected })
    };
    let number = number(key, report);
    match given {
        Given::List(list) => {
            let bounds = report.bounds.iter().map(Number::to_string).collect_vec();
            let actual = match (key, &report.game_trace) {
                (PATH, _) => &report.path,
                ("actions", _) => &report.actions,
                ("closest", _) => &report.closest,
                ("bounds", _) => &bounds,
                ("leaves", Some(trace)) => &trace.leaves,
                ("pruned", Some(trace)) => &trace.pruned,
                _ => return None,
            };
            let place =
                first_unlike(&list.items, list.goes_on, actual, |a, b| label_matches(a, b))?;
            let (given, expected) = (list.items.get(place).cloned(), actual.get(place).cloned());
            Some(Difference { key, step: Some(place + 1), given, expected })
        }
        Given::Lists(lists, goes_on) => {
            let actual = moments(key, report);
            let same = |list: &List, actual: &Vec<String>| {
                first_unlike(&list.items, list.goes_on, actual, |a, b| label_matches(a, b))
                    .is_none()
            };
            let place = first_unlike(lists, *goes_on, &actual, same)?;
            let shown = |items: &Vec<String>| format!("[{}]", items.join(", "));
            let given = lists.get(place).map(|list| shown(&list.items));
            Some(Difference {
                key,
                step: Some(place + 1),
                given,
                expected: actual.get(place).map(shown),
            })
        }
        Given::Word(word) if word == report.status.name() => None,
        Given::Word(word) => plain(Some(word), Some(report.status.to_string())),
        Given::Number(digits) if number.is_some_and(|it| is_near(digits, it)) => None,
        Given::Number(digits) => plain(Some(digits), number.map(|it| it.to_string())),
        Given::Nothing => plain(None, Some(number?.to_string())),
    }
}

fn first_unlike<A, B>(
    given: &[A],
    goes_on: bool,
    actual: &[B],
    same: impl Fn(&A, &B) -> bool,
) -> Option<usize> {
    let alike = given.iter().zip(actual).take_while(|(a, b)| same(a, b)).count();
    (alike < given.len() || (alike < actual.len() && !goes_on)).then_some(alike)
}

/// Numbers are exact to six decimal places.
fn is_near(digits: &str, number: Number) -> bool {
    digits == number.to_string()
        || digits.parse::<f64>().is_ok_and(|given| (given - number.to_f64()).abs() < 5e-7)
}

fn number(key: &str, report: &Report) -> Option<Number> {
    match key {
        "cost" => report.cost,
        "value" => report.value,
        "length" => report.length.map(Number::from),
        _ => {
            let name = key.strip_prefix("counts.")?;
            report.counts.entries().find(|it| it.0 == name).map(|(_, count)| count.into())
        }
    }
}

/// The lists of `open`, `closed` or `added`, as a report has them.
fn moments(key: &str, report: &Report) -> Vec<Vec<String>> {
    let Some(trace) = &report.trace else { return Vec::new() };
    let labels = |nodes: &[TraceNode]| nodes.iter().map(|it| it.state.clone()).collect();
    let mut lists = Vec::new();
    for iteration in &trace.iterations {
        match key {
            "open" => lists.push(labels(&iteration.open)),
            "closed" => lists.push(Vec::new()),
            _ => {}
        }
        lists.extend(trace.steps_of(iteration).iter().map(|step| match key {
            "open" => labels(&step.open),
            "closed" => step.closed.clone(),
            _ => {
                let added = step.children.iter().filter(|child| child.fate.is_added());
                added.map(|child| child.state.clone()).collect()
            }
        }));
    }
    lists
}
