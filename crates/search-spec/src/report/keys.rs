//! The table of report keys. The JSON output, `expect`, the schema, marking and `explain` all read it.

use itertools::Itertools;
use search_core::{Conventions, Limit};
use serde::{Serialize, Serializer};

use super::datum::{Datum, Getter};
use super::fields::{ROUTE, STEP, names};
use super::finding_fields::{self, OPTIMUM, SUCCESS, TRIAL};
use super::game_fields::{self, GAME_STEP, MCTS_STEP};
use super::keep::Needs;
use super::result::{Counts, Report, Status};
use super::trace::{Step, Trace, TraceNode};
use crate::settings::search_keys::conventions_json;

/// One key of a report.
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) shape: Shape,
    /// What a run must keep for the value to be complete.
    pub(crate) needs: Needs,
    /// The kinds of search for which a student can give it as an answer.
    answer: Kinds,
    get: Getter<Report>,
}

type Names = fn() -> Vec<&'static str>;

/// What a user may write as the value of a key.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// Nothing: the key cannot be expected.
    OutputOnly,
    Text,
    /// The name or an alias of an algorithm.
    Algorithm,
    /// One of these words. The text describes the key in the schema.
    Choice(Names, &'static str),
    Number,
    /// A number, a fraction in quotes, or a tuple of them.
    Value,
    /// A table whose keys are labels.
    ByLabel,
    /// The same, or a list of numbers.
    ByLabelOrList,
    /// A whole number, which needs quotes if it is too large for TOML.
    Count,
    Boolean,
    List(Item),
    /// A list of lists of states.
    Lists,
    /// A table with some of these keys.
    Table(Names),
    /// A list of such tables.
    Tables(Names),
}

/// What the items of a list are.
#[derive(Clone, Copy)]
pub(crate) enum Item {
    State,
    Action,
    Other,
}

/// The kinds of search to which something applies.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kinds {
    Neither,
    Paths,
    Games,
    Both,
    /// Local search alone.
    Local,
}

impl Kinds {
    fn include(self, is_game: bool) -> bool {
        self == Self::Both || self == if is_game { Self::Games } else { Self::Paths }
    }
}

const fn key(
    name: &'static str,
    shape: Shape,
    needs: Needs,
    answer: Kinds,
    get: Getter<Report>,
) -> Key {
    Key { name, shape, needs, answer, get }
}

const STATES: Shape = Shape::List(Item::State);
const STATUS: Shape = Shape::Choice(|| Status::NAMES.to_vec(), "How the run ends.");
pub(crate) const LIMIT: Shape =
    Shape::Choice(|| Limit::ALL.iter().map(|it| it.name()).collect(), "The limit that stops it.");
const STEPS: Shape = Shape::Tables(|| {
    [names(STEP), names(GAME_STEP), names(MCTS_STEP), finding_fields::step_names()]
        .concat()
        .into_iter()
        .unique()
        .collect()
});

/// Every key, in the order of the JSON output.
#[rustfmt::skip]
pub(crate) const KEYS: &[Key] = {
    use Datum::{Label, Number};
    use Kinds::{Both, Games, Neither, Paths};
    use Needs::{AllPaths, Counters, Nothing, Order, Path, Steps, WholeOrder};
    &[
        key("name", Shape::Text, Nothing, Neither, |it| it.name.as_deref().map(Label)),
        key("query", Shape::OutputOnly, Nothing, Neither, |it| it.query.as_deref().map(Label)),
        key("algorithm", Shape::Algorithm, Nothing, Neither,
            |it| Some(Datum::word(it.algorithm.name()))),
        key("preset", Shape::Text, Nothing, Neither, |it| it.preset.map(Label)),
        key("conventions", Shape::Table(|| Conventions::KEYS.to_vec()), Nothing, Neither,
            |it| Some(Datum::words(conventions_json(&it.conventions).into()))),
        key("method", Shape::OutputOnly, Nothing, Neither, |it| it.method.as_deref().map(Label)),
        key("status", STATUS, Counters, Both, |it| Some(Datum::word(it.status.name()))),
        key("limit", LIMIT, Counters, Neither, |it| Some(Datum::word(it.status.limit()?.name()))),
        key("best", Shape::Text, AllPaths, Neither, finding_fields::best),
        key("value", Shape::Value, Counters, Games, |it| game_fields::value(it.value, &it.tuple)),
        key("path", STATES, Path, Both, |it| unless_empty(&it.path).map(Datum::labels)),
        key("actions", Shape::List(Item::Action), Path, Both,
            |it| unless_empty(&it.path).map(|_| Datum::labels(&it.actions))),
        key("plan", Shape::Lists, AllPaths, Neither, finding_fields::plan),
        key("cost", Shape::Number, Nothing, Paths, |it| it.cost.map(Number)),
        key("length", Shape::Number, Nothing, Paths, |it| it.length.map(Datum::plain)),
        key("closest", STATES, AllPaths, Paths, |it| unless_empty(&it.closest).map(Datum::labels)),
        key("solutions", Shape::Tables(|| names(ROUTE)), AllPaths, Neither,
            |it| Some(Datum::tables(it.solutions.as_ref()?, ROUTE))),
        key("success", Shape::Table(|| names(SUCCESS)), AllPaths, Neither, finding_fields::success),
        key("optima", Shape::Tables(|| OPTIMUM.to_vec()), AllPaths, Neither, finding_fields::optima),
        key("best_starts", STATES, AllPaths, Neither, finding_fields::best_starts),
        key("estimates", Shape::ByLabel, AllPaths, Neither, finding_fields::estimates),
        key("trials", Shape::Tables(|| TRIAL.to_vec()), AllPaths, Neither, finding_fields::trials),
        key("counts", Shape::Table(count_names), Counters, Neither, |it| Some(counts(&it.counts))),
        key("statistics", Shape::ByLabel, Counters, Neither,
            |it| unless_empty(&it.statistics).map(game_fields::statistics)),
        key("bounds", Shape::List(Item::Other), Counters, Paths,
            |it| Some(Datum::list(unless_empty(&it.bounds)?.iter().copied().map(Number)))),
        key("seconds", Shape::OutputOnly, Counters, Neither, |it| Some(Datum::plain(it.seconds))),
        key("warnings", Shape::List(Item::Other), Counters, Neither,
            |it| Some(Datum::labels(&it.warnings))),
        key("visited", STATES, Order, Both, visited),
        key("expanded", STATES, Order, Paths, |it| Some(Datum::labels(&it.trace.as_ref()?.expanded))),
        key("leaves", STATES, Order, Games, |it| Some(Datum::labels(&it.game_trace.as_ref()?.leaves))),
        key("pruned", STATES, Order, Games, |it| Some(Datum::labels(&it.game_trace.as_ref()?.pruned))),
        key("values", Shape::ByLabelOrList, WholeOrder, Neither,
            |it| finding_fields::values(it).or_else(|| game_fields::values(it.game_trace.as_ref()?))),
        key("beams", Shape::Lists, Order, Neither, finding_fields::beams),
        key("open", Shape::Lists, Steps, Paths, |it| it.trace.as_ref().map(open)),
        key("closed", Shape::Lists, Steps, Paths, |it| it.trace.as_ref().map(closed)),
        key("added", Shape::Lists, Steps, Paths,
            |it| Some(Datum::list(it.trace.as_ref()?.steps.iter().map(added)))),
        key("steps", STEPS, Steps, Neither, steps),
    ]
};

/// What comes before the name of a count when it is used as a key of its own.
pub(crate) const COUNT_PREFIX: &str = "counts.";

type Count = (&'static str, Kinds, fn(&Counts) -> Option<u64>);

/// Every key of `counts`, in the order of the JSON output.
const COUNTS: &[Count] = &[
    ("counts.popped", Kinds::Paths, |it| Some(it.popped)),
    ("counts.visited", Kinds::Both, |it| it.iterations.is_none().then_some(it.visited)),
    ("counts.expanded", Kinds::Paths, |it| Some(it.expanded)),
    ("counts.generated", Kinds::Paths, |it| Some(it.generated)),
    ("counts.solutions", Kinds::Paths, |it| it.solutions),
    ("counts.max_open", Kinds::Paths, |it| it.max_open),
    ("counts.moves", Kinds::Local, |it| it.moves),
    ("counts.leaves", Kinds::Games, |it| it.leaves),
    ("counts.hits", Kinds::Games, |it| it.hits),
    ("counts.stored", Kinds::Games, |it| it.stored),
    ("counts.iterations", Kinds::Games, |it| it.iterations),
];

/// The keys that `expect` accepts.
pub(crate) fn expectable() -> impl Iterator<Item = &'static Key> {
    KEYS.iter().filter(|key| !matches!(key.shape, Shape::OutputOnly))
}

/// The visited states in any order. It is the only answer that is not a key of a report.
pub(crate) const VISITED_SET: &str = "visited_set";

/// The keys that a student can give as an answer, including counts such as `counts.visited`.
pub(crate) fn answer_names(is_game: bool) -> Vec<&'static str> {
    let keys = KEYS.iter().map(|key| (key.name, key.answer));
    let all = keys.chain(COUNTS.iter().map(|&(name, kinds, _)| (name, kinds)));
    let all = all.chain([(VISITED_SET, Kinds::Paths)]);
    all.filter(|(_, kinds)| kinds.include(is_game)).map(|(name, _)| name).collect()
}

/// The same, with the keys that only this algorithm reports.
pub(crate) fn answers_of(algorithm: search_core::Algorithm) -> Vec<&'static str> {
    [&answer_names(algorithm.is_for_games()), finding_fields::answer_names(algorithm)].concat()
}

pub(crate) fn count_names() -> Vec<&'static str> {
    COUNTS.iter().map(|(name, ..)| name.trim_start_matches(COUNT_PREFIX)).collect()
}

/// The full key of the count with this name: `counts.visited` for `visited`.
pub(crate) fn count_key(name: &str) -> Option<&'static str> {
    COUNTS.iter().map(|&(key, ..)| key).find(|key| key.strip_prefix(COUNT_PREFIX) == Some(name))
}

/// The key with this name. A count is not one.
pub(crate) fn find(name: &str) -> Option<&'static Key> {
    KEYS.iter().find(|key| key.name == name)
}

/// The value of a key, or of a count such as `counts.visited`, if the report has one.
pub(crate) fn value<'a>(report: &'a Report, name: &str) -> Option<Datum<'a>> {
    match name.strip_prefix(COUNT_PREFIX) {
        Some(count) => {
            report.counts.entries().find(|it| it.0 == count).map(|it| Datum::plain(it.1))
        }
        None => (find(name)?.get)(report),
    }
}

impl Counts {
    /// The counts that apply to this run, under their names in reports.
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        let counts = *self;
        let is_game = counts.leaves.or(counts.iterations).is_some();
        let apply = COUNTS
            .iter()
            .filter(move |(_, kinds, _)| kinds.include(is_game) || *kinds == Kinds::Local);
        apply
            .filter_map(move |(key, _, get)| Some((key.strip_prefix(COUNT_PREFIX)?, get(&counts)?)))
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries())
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(KEYS.iter().filter_map(|key| Some((key.name, (key.get)(self)?))))
    }
}

fn unless_empty<T>(list: &[T]) -> Option<&[T]> {
    (!list.is_empty()).then_some(list)
}

fn counts(counts: &Counts) -> Datum<'_> {
    Datum::Table(counts.entries().map(|(name, count)| (name.into(), Datum::plain(count))).collect())
}

fn visited(report: &Report) -> Option<Datum<'_>> {
    let of_game = || Some(&report.game_trace.as_ref()?.visited);
    report.trace.as_ref().map(|trace| &trace.visited).or_else(of_game).map(Datum::labels)
}

fn steps(report: &Report) -> Option<Datum<'_>> {
    let of_game = || Some(Datum::tables(&report.game_trace.as_ref()?.steps, GAME_STEP));
    let of_mcts = || Some(Datum::tables(report.mcts_steps.as_ref()?, MCTS_STEP));
    report
        .trace
        .as_ref()
        .map(|trace| finding_fields::steps(report.algorithm, trace))
        .or_else(of_game)
        .or_else(of_mcts)
}

/// OPEN and CLOSED at the start of each iteration and after each step.
fn moments(trace: &Trace) -> impl Iterator<Item = (&[TraceNode], &[String])> + Clone {
    trace.iterations.iter().flat_map(|iteration| {
        let after_steps = trace.steps_of(iteration).iter().map(|it| (&it.open[..], &it.closed[..]));
        [(&iteration.open[..], &[][..])].into_iter().chain(after_steps)
    })
}

fn open(trace: &Trace) -> Datum<'_> {
    Datum::list(moments(trace).map(|(open, _)| Datum::labels(open.iter().map(|node| &node.state))))
}

fn closed(trace: &Trace) -> Datum<'_> {
    Datum::list(moments(trace).map(|(_, closed)| Datum::labels(closed)))
}

fn added(step: &Step) -> Datum<'_> {
    Datum::labels(step.children.iter().filter(|it| it.fate.is_added()).map(|it| &it.state))
}
