//! Checking each visit of a run against the claimed orders and set, and stopping at the first difference.

use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::claims::{Claims, Difference, EXPANDED, PATH, VISITED, VISITED_SET};
use crate::compare::label::{label_matches, normalized_label};
use crate::compare::typed::List;
use crate::erasure::watcher::{Visit, Watcher};
use crate::report::result::Report;

/// Any run may repeat states this many times.
const FREE_REPEATS: usize = 100;

/// Why a checker stopped its run.
pub(super) enum Halt {
    /// With the number of the visit.
    Differs(Difference, usize),
    /// It has seen all that was claimed.
    Agrees,
    /// The run keeps returning to the same states, and the claims set no end to that.
    Loops,
}

pub(super) struct VisitChecker<'a> {
    claims: &'a Claims,
    visit_order: Option<&'a List>,
    expansion_order: Option<&'a List>,
    set: Option<&'a List>,
    /// How many visits a run may make for each state that it has seen.
    visits_per_state: Option<usize>,
    seen: FxHashSet<u64>,
    /// The normalized label of each visited state, if a set is claimed.
    inside_set: FxHashSet<String>,
    /// The visited states outside a set that hides the path, by depth, each with its visit.
    outside_set: FxHashMap<u32, (String, usize)>,
    expansions: usize,
    pub(super) visits: usize,
    pub(super) deepest: u32,
    pub(super) was_cut: bool,
    pub(super) halt: Option<Halt>,
}

impl<'a> VisitChecker<'a> {
    pub(super) fn new(claims: &'a Claims, visits_per_state: Option<usize>) -> Self {
        Self {
            claims,
            visit_order: claims.list(VISITED),
            expansion_order: claims.list(EXPANDED),
            set: claims.list(VISITED_SET),
            visits_per_state,
            seen: FxHashSet::default(),
            inside_set: FxHashSet::default(),
            outside_set: FxHashMap::default(),
            expansions: 0,
            visits: 0,
            deepest: 0,
            was_cut: false,
            halt: None,
        }
    }

    fn check(&mut self, visit: &Visit<'_>) -> Option<Halt> {
        if let Some(halt) = self.in_order(VISITED, self.visit_order, self.visits, visit.label) {
            return Some(halt);
        }
        let left = |list: Option<&List>, done| list.is_some_and(|list| done < list.items.len());
        let has_more_items =
            left(self.visit_order, self.visits - 1) || left(self.expansion_order, self.expansions);
        if !has_more_items && self.claims.are_beginnings() {
            return Some(Halt::Agrees);
        }
        let has_end = self.visit_order.is_some_and(|list| !list.goes_on);
        if self.set.is_none() && (has_end || self.visits_per_state.is_none()) {
            return None;
        }
        if visit.hash.is_none_or(|hash| self.seen.insert(hash)) {
            return self.in_set(visit);
        }
        let most = FREE_REPEATS + self.visits_per_state? * self.seen.len().max(self.ordered());
        (self.visits > most).then_some(Halt::Loops)
    }

    fn in_order(
        &self,
        key: &'static str,
        list: Option<&List>,
        step: usize,
        label: &dyn Fn() -> String,
    ) -> Option<Halt> {
        let given = list?.items.get(step - 1);
        if given.is_none() && list?.goes_on {
            return None;
        }
        let label = label();
        if given.is_some_and(|given| label_matches(given, &label)) {
            return None;
        }
        let found =
            Difference { key, step: Some(step), given: given.cloned(), expected: Some(label) };
        Some(Halt::Differs(found, self.visits))
    }

    fn in_set(&mut self, visit: &Visit<'_>) -> Option<Halt> {
        let (set, label) = (self.set?, (visit.label)());
        let key: String = normalized_label(&label).collect();
        if self.claims.allowed.contains(&key)
            || visit.depth == 0
            || (visit.is_goal)()
            || set.goes_on
        {
            self.inside_set.insert(key);
            return None;
        }
        // A path has one state at each depth.
        if self.claims.hides_path && !self.outside_set.contains_key(&visit.depth) {
            self.outside_set.insert(visit.depth, (label, self.visits));
            return None;
        }
        Some(not_in_set(label, self.visits))
    }

    /// The number of items of the orders that the run has agreed with.
    fn ordered(&self) -> usize {
        let along =
            |list: Option<&List>, done: usize| list.map_or(0, |it| done.min(it.items.len()));
        along(self.visit_order, self.visits) + along(self.expansion_order, self.expansions)
    }

    /// How much the run has agreed with, as a measure to compare runs by.
    pub(super) fn agreed(&self) -> usize {
        let last_item_differs = matches!(&self.halt, Some(Halt::Differs(found, _))
            if found.key != VISITED_SET && found.given.is_some() && found.expected.is_some());
        self.ordered() + self.inside_set.len() - usize::from(last_item_differs)
    }

    /// What was claimed, and is missing from a run that has gone no further.
    pub(super) fn missing(&self, report: &Report) -> Option<Halt> {
        let missing = |key, step, given: &String| {
            let found =
                Difference { key, step: Some(step), given: Some(given.clone()), expected: None };
            Halt::Differs(found, self.visits + 1)
        };
        let orders = [
            (VISITED, self.visit_order, self.visits),
            (EXPANDED, self.expansion_order, self.expansions),
        ];
        for (key, list, done) in orders {
            if let Some(given) = list.and_then(|list| list.items.get(done)) {
                return Some(missing(key, done + 1, given));
            }
        }
        let set = self.set?;
        let normalized = |labels: &[String]| -> FxHashSet<String> {
            labels.iter().map(|label| normalized_label(label).collect()).collect()
        };
        let mut implied = match self.claims.list(PATH) {
            Some(path) => normalized(&path.items),
            None => FxHashSet::default(),
        };
        implied.extend(report.path.last().map(|goal| normalized_label(goal).collect::<String>()));
        if self.claims.hides_path {
            let path =
                normalized(report.path.get(1..report.path.len().max(2) - 1).unwrap_or_default());
            let is_hidden = path.is_disjoint(&self.claims.allowed);
            let is_on_path =
                |label: &str| path.contains(&normalized_label(label).collect::<String>());
            let outside =
                self.outside_set.values().filter(|(label, _)| !is_hidden || !is_on_path(label));
            if let Some((label, visit)) = outside.min_by_key(|(_, visit)| visit) {
                return Some(not_in_set(label.clone(), *visit));
            }
        }
        let is_there = |key: String| self.inside_set.contains(&key) || implied.contains(&key);
        let unvisited =
            set.items.iter().find(|item| !is_there(normalized_label(item).collect()))?;
        Some(missing(VISITED_SET, self.visits + 1, unvisited))
    }
}

impl Watcher for VisitChecker<'_> {
    fn visited(&mut self, visit: &Visit<'_>) -> ControlFlow<()> {
        if self.halt.is_none() {
            self.visits += 1;
            self.deepest = self.deepest.max(visit.depth);
            self.halt = self.check(visit);
        }
        if self.halt.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn expanded(&mut self, label: &dyn Fn() -> String) {
        self.expansions += 1;
        self.halt = self.in_order(EXPANDED, self.expansion_order, self.expansions, label);
    }

    fn cut(&mut self) {
        self.was_cut = true;
    }
}

fn not_in_set(label: String, visit: usize) -> Halt {
    let found =
        Difference { key: VISITED_SET, step: Some(visit), given: None, expected: Some(label) };
    Halt::Differs(found, visit)
}
