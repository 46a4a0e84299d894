//! The keys of the tables inside a report: steps, nodes, children and solutions.

use search_core::Discard;

use super::datum::Datum::{self, Label, Number};
use super::datum::Fields;
use super::game_fields::{GAME_STEP, MCTS_STEP};
use super::mcts::MctsStep;
use super::route::Route;
use super::trace::{Child, ChildFate, GameStep, Step, TraceNode};

pub(crate) const ROUTE: &Fields<Route> = &[
    ("path", |route| Some(Datum::labels(&route.path))),
    ("actions", |route| Some(Datum::labels(&route.actions))),
    ("cost", |route| Some(Number(route.cost))),
    ("length", |route| Some(Datum::plain(route.length))),
];

pub(super) const STEP: &Fields<Step> = &[
    ("step", |step| Some(Datum::plain(step.number))),
    ("iteration", |step| Some(Datum::plain(step.iteration))),
    ("state", |step| Some(Label(&step.node.state))),
    ("g", |step| Some(Number(step.node.g))),
    ("h", |step| Some(Number(step.node.h))),
    ("f", |step| Some(Number(step.node.f))),
    ("parent", |step| Some(step.node.parent.as_deref().map_or(Datum::NULL, Label))),
    ("depth", |step| Some(Datum::plain(step.node.depth))),
    ("backward", |step| step.node.backward.then(|| Datum::plain(true))),
    ("goal", |step| Some(Datum::plain(step.is_goal))),
    ("discarded", |step| Some(discarded(step))),
    ("children", |step| Some(Datum::tables(&step.children, CHILD))),
    ("open", |step| Some(Datum::tables(&step.open, NODE))),
];

const NODE: &Fields<TraceNode> = &[
    ("state", |node| Some(Label(&node.state))),
    ("g", |node| Some(Number(node.g))),
    ("h", |node| Some(Number(node.h))),
    ("f", |node| Some(Number(node.f))),
    ("parent", |node| Some(node.parent.as_deref().map_or(Datum::NULL, Label))),
    ("backward", |node| node.backward.then(|| Datum::plain(true))),
];

const CHILD: &Fields<Child> = &[
    ("state", |child| Some(Label(&child.state))),
    ("action", |child| Some(Label(&child.action))),
    ("fate", |child| Some(Datum::word(child.fate.name()))),
    ("reason", |child| match &child.fate {
        ChildFate::Illegal(reason) => Some(Label(reason)),
        ChildFate::Generated(_) => None,
    }),
];

/// The nodes that left OPEN without a visit: those before this step, then those that a beam cut.
fn discarded(step: &Step) -> Datum<'_> {
    let before = step.discarded.iter().map(|(node, why)| (node, *why));
    let all = before.chain(step.cut.iter().map(|node| (node, Discard::Cut)));
    Datum::list(all.map(|(node, why)| {
        Datum::Table(vec![
            ("state".into(), Label(&node.state)),
            ("f".into(), Number(node.f)),
            ("reason".into(), Label(why.name())),
        ])
    }))
}

pub(crate) fn names<T>(fields: &Fields<T>) -> Vec<&'static str> {
    fields.iter().map(|&(name, _)| name).collect()
}

macro_rules! serialize_fields {
    ($($type:ty: $fields:expr),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&Datum::table(self, $fields), serializer)
            }
        }
    )*};
}

pub(crate) use serialize_fields;

serialize_fields!(Route: ROUTE, Step: STEP, GameStep: GAME_STEP, MctsStep: MCTS_STEP, TraceNode: NODE, Child: CHILD);
