//! The cheapest paths that repeat no state, one after another.
//!
//! This is Yen's algorithm with Lawler's improvement, done lazily. Each path that is not yet given
//! follows some given path for a while and then leaves it. So each prefix of a given path is a
//! *candidate*: it stands for the paths that begin with it, and go on by a move that no given path took.
//!
//! ```text
//! 1. Take the candidate with the lowest bound on its cost.
//! 2. If a path through a state that is not expanded may be cheaper, let A* expand more, and go to 1.
//! 3. Find the candidate's cheapest path. If that is above its bound, raise the bound, and go to 1.
//! 4. Give the path, and make each of its new prefixes a candidate.
//! ```
//!
//! Step 3 searches only the states that A* has found. So it ends even in an endless space, and its
//! heuristic can be the exact distance to a goal, which usually leads it straight there.

mod detour;
mod graph;
mod prefixes;
mod sum;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use detour::DetourSearch;
pub(crate) use graph::{Edge, Graph, ROOT, Step};
use prefixes::Prefixes;
pub(crate) use sum::sum;

use super::shared::Run;
use crate::cost::{Arithmetic, Cost};
use crate::error::{Error, Halt, Reason};
use crate::outcome::{Solution, Status};
use crate::problem::{Problem, SolutionOf};
use crate::store::Ordered;

/// Collects paths until there are enough, or no more.
pub(super) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    let mut paths = KShortest::new(run);
    let end = paths.collect(run);
    paths.graph.set_closest(run);
    end
}

pub(crate) struct KShortest<P: Problem> {
    graph: Graph<P>,
    /// The graph has every path that costs less than this. `None` once it has all paths.
    complete_below: Option<P::Cost>,
    /// An error that A* met while it looked ahead. The paths below it are given first.
    error: Option<Halt>,
    prefixes: Prefixes<P::Cost>,
    /// A lower bound and a prefix. Of equal bounds, the newest prefix is first.
    candidates: BinaryHeap<(Reverse<Ordered<P::Cost>>, usize)>,
    detours: DetourSearch<P::Cost>,
}

impl<P: Problem> KShortest<P> {
    pub(crate) fn new(run: &Run<'_, P>) -> Self {
        Self {
            graph: Graph::new(run),
            complete_below: Some(Cost::ZERO),
            error: None,
            prefixes: Prefixes::new(),
            candidates: BinaryHeap::new(),
            detours: DetourSearch::new(),
        }
    }

    fn collect(&mut self, run: &mut Run<'_, P>) -> Result<Status, Halt> {
        while let Some(path) = self.next(run)? {
            let (found, shown) = (run.found(path), self.graph.show(run));
            found.and(shown)?;
        }
        Ok(if self.graph.has_dead_end() { Status::Cutoff } else { Status::NoSolution })
    }

    /// The cheapest path that is not yet given.
    pub(crate) fn next(&mut self, run: &mut Run<'_, P>) -> Result<Option<SolutionOf<P>>, Halt> {
        loop {
            match self.candidates.peek() {
                Some(&(Reverse(Ordered(bound)), prefix))
                    if self.complete_below.is_none_or(|cost| bound <= cost) =>
                {
                    self.candidates.pop();
                    self.prefixes.go_to(prefix);
                    match self.detours.cheapest(run, &self.graph, &self.prefixes)? {
                        Some((cost, edges)) if cost <= bound => {
                            return self.give(run, &edges).map(Some);
                        }
                        Some((cost, _)) => self.candidates.push((Reverse(Ordered(cost)), prefix)),
                        None => {}
                    }
                }
                _ if self.complete_below.is_none() => return Ok(None),
                _ => self.grow(run)?,
            }
        }
    }

    /// Lets A* go on, and then gives every candidate a new bound, since it may have new paths.
    fn grow(&mut self, run: &mut Run<'_, P>) -> Result<(), Halt> {
        self.error.take().map_or(Ok(()), Err)?;
        let expanded = self.expand_more(run);
        if let Some(Reason::Failed(_)) = Halt::reason_of(&expanded) {
            self.error = expanded.err();
            self.complete_below = Some(self.graph.last_f());
        } else {
            expanded?;
            self.complete_below = self.graph.lowest_f(run.problem);
        }
        self.candidates.clear();
        if !self.graph.has_popped_a_goal() {
            return Ok(());
        }
        self.detours.measure(run, &self.graph)?;
        self.prefixes.make_room(self.graph.len());
        for prefix in 0..self.prefixes.len() {
            self.detours.count_step(run)?;
            self.prefixes.go_to(prefix);
            self.add_candidate();
        }
        Ok(())
    }

    /// Expands up to the first goal, or half as many states again as before. So all the rounds
    /// together take only a few times as long as the last one.
    fn expand_more(&mut self, run: &mut Run<'_, P>) -> Result<(), Halt> {
        let enough =
            run.expanded + run.expanded.div_ceil(2).max(self.graph.has_popped_a_goal().into());
        while run.expanded < enough || !self.graph.has_popped_a_goal() {
            if self.graph.step(run, self.own_bytes())? == Step::Exhausted {
                break;
            }
        }
        Ok(())
    }

    /// Makes the current prefix a candidate, if it has a move left that may lead to a goal.
    fn add_candidate(&mut self) {
        if let Some(bound) = self.detours.lower_bound(&self.graph, &self.prefixes) {
            self.candidates.push((Reverse(Ordered(bound)), self.prefixes.current()));
        }
    }

    /// The path that follows the current prefix, and then `edges`.
    fn give(&mut self, run: &mut Run<'_, P>, edges: &[usize]) -> Result<SolutionOf<P>, Halt> {
        for &edge in edges {
            let (to, step) = (self.graph.edge(edge).to, self.graph.edge(edge).cost);
            let g = self.prefixes.g().plus(step);
            if g == P::Cost::INFINITY {
                let state = run.problem.label(self.graph.state(to));
                return Err(Error::CostOverflow { state }.into());
            }
            let longer = self.prefixes.extend(edge, to, g);
            self.add_candidate();
            self.prefixes.go_to(longer);
        }
        let edges = self.prefixes.edges().map(|edge| self.graph.edge(edge));
        let path = Solution {
            states: edges.clone().map(|edge| self.graph.state(edge.to).clone()).collect(),
            actions: edges.filter_map(|edge| edge.action.clone()).collect(),
            cost: self.prefixes.g(),
        };
        self.graph.visit_goal(run, &path, self.own_bytes())?;
        Ok(path)
    }

    /// The bytes that it holds beside the graph.
    fn own_bytes(&self) -> usize {
        self.prefixes.bytes() + self.detours.bytes() + size_of_val(self.candidates.as_slice())
    }
}
