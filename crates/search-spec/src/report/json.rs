//! A report as JSON. Lists are written as they are walked, so a long trace is never copied.

use search_core::{Discard, Number};
use serde::ser::{Error as _, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::result::{Counts, Report};
use super::route::Route;
use super::trace::{Child, ChildFate, GameStep, GameTrace, Step, Trace, TraceNode};
use crate::settings::search_keys::conventions_json;

/// A number with all its digits, or `"inf"` or `"-inf"`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact(pub(crate) Number);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = self.0.to_string();
        if !self.0.is_finite() {
            return serializer.serialize_str(&digits);
        }
        match (digits.parse::<i64>(), digits.parse::<f64>()) {
            (Ok(whole), _) => serializer.serialize_i64(whole),
            (_, Ok(float)) if float.to_string() == digits => serializer.serialize_f64(float),
            _ => RawValue::from_string(digits).map_err(S::Error::custom)?.serialize(serializer),
        }
    }
}

/// The items of an iterator, as a list.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Writes `"key": value` for each pair; a value marked `?` is an `Option`, left out when it is `None`.
macro_rules! entries {
    ($map:ident;) => {};
    ($map:ident; $key:literal?: $value:expr, $($rest:tt)*) => {
        if let Some(value) = &$value {
            $map.serialize_entry($key, value)?;
        }
        entries!($map; $($rest)*);
    };
    ($map:ident; $key:literal: $value:expr, $($rest:tt)*) => {
        $map.serialize_entry($key, &$value)?;
        entries!($map; $($rest)*);
    };
}

/// Makes a type serialise as an object with these entries.
macro_rules! object {
    ($type:ty, |$it:ident| { $($entries:tt)* }) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let ($it, mut map) = (self, serializer.serialize_map(None)?);
                entries!(map; $($entries)*);
                map.end()
            }
        }
    };
}

pub(crate) use {entries, object};

fn unless_empty<T>(list: &[T]) -> Option<&[T]> {
    (!list.is_empty()).then_some(list)
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        entries! { map;
            "name"?: self.name,
            "query"?: self.query,
            "algorithm": self.algorithm.name(),
            "preset"?: self.preset,
            "conventions": conventions_json(&self.conventions),
            "status": self.status.name(),
            "limit"?: self.status.limit().map(search_core::Limit::name),
            "value"?: self.value.map(Exact),
            "path"?: unless_empty(&self.path),
            "actions"?: unless_empty(&self.path).map(|_| &self.actions),
            "cost"?: self.cost.map(Exact),
            "length"?: self.length,
            "closest"?: unless_empty(&self.closest),
            "solutions"?: self.solutions,
            "counts": self.counts,
            "bounds"?: unless_empty(&self.bounds).map(|bounds| Each(bounds.iter().copied().map(Exact))),
            "seconds": self.seconds,
            "warnings": self.warnings,
        }
        if let Some(trace) = &self.trace {
            trace_entries(trace, &mut map)?;
        }
        if let Some(GameTrace { visited, leaves, pruned, steps }) = &self.game_trace {
            entries! { map; "visited": visited, "leaves": leaves, "pruned": pruned, "steps": steps, }
        }
        map.end()
    }
}

fn trace_entries<M: SerializeMap>(trace: &Trace, map: &mut M) -> Result<(), M::Error> {
    let moments = trace.iterations.iter().flat_map(|iteration| {
        let after_steps =
            trace.steps_of(iteration).iter().map(|step| (&step.open, step.closed.as_slice()));
        [(&iteration.open, [].as_slice())].into_iter().chain(after_steps)
    });
    let added = trace.steps.iter().map(|step| {
        Each(step.children.iter().filter(|child| child.fate.is_added()).map(|child| &child.state))
    });
    entries! { map;
        "visited": trace.visited,
        "expanded": trace.expanded,
        "open": Each(moments.clone().map(|(open, _)| Each(open.iter().map(|node| &node.state)))),
        "closed": Each(moments.map(|(_, closed)| closed)),
        "added": Each(added),
        "steps": trace.steps,
    }
    Ok(())
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries())
    }
}

struct Discarded<'a>(&'a TraceNode, Discard);

impl Step {
    /// What left OPEN without a visit: before this one, and then what a beam cut after it.
    fn all_discarded(&self) -> Vec<Discarded<'_>> {
        let before = self.discarded.iter().map(|(node, why)| Discarded(node, *why));
        before.chain(self.cut.iter().map(|node| Discarded(node, Discard::Cut))).collect()
    }
}

object!(Discarded<'_>, |it| { "state": it.0.state, "f": Exact(it.0.f), "reason": it.1.name(), });

object!(Route, |route| {
    "path": route.path,
    "actions": route.actions,
    "cost": Exact(route.cost),
    "length": route.length,
});

object!(TraceNode, |node| {
    "state": node.state,
    "g": Exact(node.g),
    "h": Exact(node.h),
    "f": Exact(node.f),
    "parent": node.parent,
    "backward"?: node.backward.then_some(true),
});

object!(Step, |step| {
    "step": step.number,
    "iteration": step.iteration,
    "state": step.node.state,
    "g": Exact(step.node.g),
    "h": Exact(step.node.h),
    "f": Exact(step.node.f),
    "parent": step.node.parent,
    "depth": step.node.depth,
    "backward"?: step.node.backward.then_some(true),
    "goal": step.is_goal,
    "discarded": step.all_discarded(),
    "children": step.children,
    "open": step.open,
});

object!(Child, |child| {
    "state": child.state,
    "action": child.action,
    "fate": child.fate.name(),
    "reason"?: if let ChildFate::Illegal(reason) = &child.fate { Some(reason) } else { None },
});

object!(GameStep, |step| {
    "step": step.number,
    "state": step.state,
    "action"?: step.action,
    "depth": step.depth,
    "player": step.player.name(),
    "alpha": Exact(step.alpha),
    "beta": Exact(step.beta),
    "value": step.value.map(Exact),
    "pruned": Each(step.pruned.iter().map(|(state, _)| state)),
});

/// The `status` of an analysis in JSON.
pub(crate) fn status(stopped: Option<search_core::Limit>) -> &'static str {
    if stopped.is_some() { "stopped" } else { "complete" }
}
