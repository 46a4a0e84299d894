//! The moves that optimal solutions make, and listing those solutions.

use crate::cost::Cost;
use crate::error::Halt;
use crate::settings::Budget;
use crate::store::{Edges, narrow};

/// A graph in which each path from state 0 to a goal is an optimal solution, if it repeats no state.
pub(crate) struct Optimal {
    /// Each with its place among the state's moves. A goal has none, and all lead on to a goal.
    pub(super) edges: Edges<u32>,
    pub(super) is_goal: Vec<bool>,
}

/// A state on the path that is being listed.
struct Frame {
    state: usize,
    next_edge: usize,
    led_to_a_goal: bool,
}

impl Optimal {
    /// `g` is the cost of the cheapest path to each state, and `best` the lowest among the goals.
    pub(crate) fn new<C: Cost>(
        all: &Edges<C>,
        goals: &[usize],
        g: &[C],
        best: C,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Halt> {
        let mut is_goal = budget.filled(false, g.len())?;
        let mut pending = Vec::new();
        for &goal in goals.iter().filter(|&&goal| !g[goal].exceeds(best)) {
            is_goal[goal] = true;
            budget.push(&mut pending, goal)?;
        }
        let is_tight =
            |from: usize, to: usize, cost: C| !is_goal[from] && !g[from].plus(cost).exceeds(g[to]);

        let backward = all.reversed(budget)?;
        budget.hold(is_goal.len())?;
        let mut is_useful = is_goal.clone();
        while let Some(to) = budget.pop(&mut pending) {
            for (from, cost) in backward.from(to) {
                budget.step()?;
                if !is_useful[from] && is_tight(from, to, cost) {
                    is_useful[from] = true;
                    budget.push(&mut pending, from)?;
                }
            }
        }
        backward.free(budget);

        let mut edges = Edges::new();
        for from in 0..g.len() {
            for (place, (to, cost)) in all.from(from).enumerate() {
                budget.step()?;
                if from != to && is_useful[to] && is_tight(from, to, cost) {
                    edges.add(to, narrow(place), budget)?;
                }
            }
            edges.end_state(budget)?;
        }
        budget.free(is_useful);
        Ok(Self { edges, is_goal })
    }

    /// The same for a graph whose states are numbered breadth first, and whose moves all cost the same.
    /// `ends` has the end of each layer, up to that of the first goal. State 0 of the result is new, with
    /// a move to each start, and only the states of optimal solutions follow it.
    pub(super) fn by_layers<C: Cost>(
        all: &Edges<C>,
        goals: &[usize],
        ends: &[usize],
        budget: &mut Budget<'_>,
    ) -> Result<Self, Halt> {
        let (starts, end) = (ends[0], ends[ends.len() - 1]);
        let goals = &goals[..goals.partition_point(|&goal| goal < end)];
        // The states are found from the last to the first. A state's rank is its place among them, from 1.
        let mut ranks = budget.filled(0_u32, end)?;
        let mut useful = Vec::new();
        let mut add =
            |state: usize, layer_end: usize, ranks: &mut [u32], budget: &mut Budget<'_>| {
                ranks[state] = narrow(useful.len() + 1);
                budget.push(&mut useful, (state, layer_end))
            };
        for &goal in goals.iter().rev() {
            add(goal, usize::MAX, &mut ranks, budget)?;
        }
        for layer in (0..ends.len() - 1).rev() {
            let first = layer.checked_sub(1).map_or(0, |earlier| ends[earlier]);
            let mut end = ends[layer];
            while let Some(from) =
                all.last_with_edge(first..end, |to| ranks[to] > 0 && to >= ends[layer])
            {
                budget.step()?;
                add(from, ends[layer], &mut ranks, budget)?;
                end = from;
            }
        }

        let number =
            |state: usize| (ranks[state] > 0).then(|| useful.len() + 1 - ranks[state] as usize);
        let mut edges = Edges::new();
        for (start, number) in (0..starts).filter_map(|start| Some((start, number(start)?))) {
            edges.add(number, narrow(start), budget)?;
        }
        edges.end_state(budget)?;
        for &(from, layer_end) in useful.iter().rev() {
            for (place, (to, _)) in all.from(from).enumerate().filter(|it| it.1.0 >= layer_end) {
                budget.step()?;
                if let Some(number) = number(to) {
                    edges.add(number, narrow(place), budget)?;
                }
            }
            edges.end_state(budget)?;
        }
        let mut is_goal = budget.filled(false, edges.states())?;
        is_goal[edges.states() - goals.len()..].fill(true);
        budget.free(ranks);
        budget.free(useful);
        Ok(Self { edges, is_goal })
    }

    /// Gives `each` the moves of the first `most` solutions, by their places.
    pub(super) fn list(
        &self,
        most: usize,
        budget: &mut Budget<'_>,
        mut each: impl FnMut(&[usize], &mut Budget<'_>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        if most == 0 {
            return Ok(());
        }
        budget.hold(self.is_goal.len() * size_of::<u64>())?;
        let mut listing = Listing::new(self);
        for _ in 0..most {
            let Some(moves) = listing.next(budget)? else { break };
            each(moves, budget)?;
        }
        Ok(())
    }
}

const ON_PATH: u64 = u64::MAX;

/// The optimal solutions one at a time, in the order of their moves.
///
/// In a cycle of cost 0 the path can cut a state off from every goal. Such a state is not tried
/// again until the path gives up a state that did lead to one, so no solution takes long to find.
pub(crate) struct Listing<'a> {
    optimal: &'a Optimal,
    /// A state is barred while its mark is at least `era`.
    marks: Vec<u64>,
    era: u64,
    moves: Vec<usize>,
    path: Vec<Frame>,
}

impl<'a> Listing<'a> {
    pub(crate) fn new(optimal: &'a Optimal) -> Self {
        let mut marks = vec![0; optimal.is_goal.len()];
        marks[0] = ON_PATH;
        let path = vec![Frame { state: 0, next_edge: 0, led_to_a_goal: false }];
        Self { optimal, marks, era: 1, moves: Vec::new(), path }
    }

    /// The moves of the next solution, by their places.
    pub(crate) fn next(&mut self, budget: &mut Budget<'_>) -> Result<Option<&[usize]>, Halt> {
        while let Some(frame) = self.path.last_mut() {
            budget.step()?;
            if let Some((state, place)) = self.optimal.edges.nth(frame.state, frame.next_edge) {
                frame.next_edge += 1;
                if self.marks[state] < self.era {
                    self.marks[state] = ON_PATH;
                    budget.push(&mut self.moves, place as usize)?;
                    let frame = Frame { state, next_edge: 0, led_to_a_goal: false };
                    budget.push(&mut self.path, frame)?;
                }
                continue;
            }
            if self.optimal.is_goal[frame.state] && !frame.led_to_a_goal {
                frame.led_to_a_goal = true;
                return Ok(Some(&self.moves));
            }
            let led_to_a_goal = frame.led_to_a_goal;
            self.marks[frame.state] = self.era;
            self.era += u64::from(led_to_a_goal);
            budget.pop(&mut self.moves);
            budget.pop(&mut self.path);
            if let Some(parent) = self.path.last_mut() {
                parent.led_to_a_goal |= led_to_a_goal;
            }
        }
        Ok(None)
    }
}
