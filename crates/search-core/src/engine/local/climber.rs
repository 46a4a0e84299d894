//! What the local searches share within one climb: values, visits, and the way back to the start.

use std::cmp::Ordering;
use std::collections::VecDeque;

use crate::cost::{Cost, Number};
use crate::engine::shared::{Chance, PathNode, Ranking, Run, order};
use crate::error::{Error, Halt};
use crate::note::Note;
use crate::objective::Objective;
use crate::observer::{Fate, Node};
use crate::outcome::Solution;
use crate::problem::{Move, Problem, SolutionOf};
use crate::queue::Entry;
use crate::settings::Algorithm;

/// A node with its value.
pub(super) struct Spot<P: Problem> {
    pub(super) node: PathNode<P>,
    /// `None` if the heuristic is used instead.
    own_value: Option<Number>,
    /// Its parent's place in the trail.
    parent: Option<usize>,
}

impl<P: Problem> Clone for Spot<P> {
    fn clone(&self) -> Self {
        Self { node: self.node.clone(), ..*self }
    }
}

impl<P: Problem> Spot<P> {
    pub(super) fn value(&self) -> Number {
        self.own_value.unwrap_or_else(|| self.node.entry.h.to_number())
    }

    fn compare(&self, other: &Self, objective: Objective) -> Ordering {
        let rising = match (&self.own_value, &other.own_value) {
            (Some(own), Some(other)) => order(own, other),
            _ => order(&self.node.entry.h, &other.node.entry.h),
        };
        if objective == Objective::Max { rising.reverse() } else { rising }
    }
}

/// Where a climb ended.
pub(super) struct End<P: Problem> {
    pub(super) spot: Spot<P>,
    pub(super) is_goal: bool,
}

pub(super) struct Climber<P: Problem> {
    pub(super) objective: Objective,
    pub(super) has_value: bool,
    pub(super) chance: Chance,
    /// The nodes that wait for a visit, the next one first.
    pub(super) open: VecDeque<Spot<P>>,
    /// The nodes that this climb has visited. Only the last is kept if no path can be wanted.
    trail: Vec<Spot<P>>,
    /// The place in the trail of the run's closest node, if that is in this climb.
    closest: Option<usize>,
    /// The first goal of the run, or else its first node of best value.
    pub(super) best: Option<Spot<P>>,
    /// Over the whole run.
    pub(super) moves: u64,
    /// The memory that the trials hold.
    pub(super) other_bytes: usize,
    last_id: u32,
}

impl<P: Problem> Climber<P> {
    pub(super) fn new(run: &Run<'_, P>) -> Result<Self, Halt> {
        let has_value = match run.problem.starts().first() {
            Some(start) => run.problem.try_value(start, &run.checker.deadline)?.is_some(),
            None => false,
        };
        let usual = if has_value { Objective::Max } else { Objective::Min };
        Ok(Self {
            objective: run.settings.objective.unwrap_or(usual),
            has_value,
            chance: Chance::new(&run.settings),
            open: VecDeque::new(),
            trail: Vec::new(),
            closest: None,
            best: None,
            moves: 0,
            other_bytes: 0,
            last_id: 0,
        })
    }

    /// A node at which a climb may begin.
    pub(super) fn root(&mut self, run: &Run<'_, P>, state: P::State) -> Result<Spot<P>, Halt> {
        let entry = Entry::root(run.checked().h(&state)?);
        self.spot(run, PathNode { state, entry, action: None }, None)
    }

    /// Generates a child of the node that was visited last.
    pub(super) fn child(&mut self, run: &mut Run<'_, P>, step: Move<P>) -> Result<Spot<P>, Halt> {
        let parent = self.trail.len() - 1;
        let node = self.trail[parent].node.child(run, step)?;
        self.spot(run, node, Some(parent))
    }

    fn spot(
        &mut self,
        run: &Run<'_, P>,
        mut node: PathNode<P>,
        parent: Option<usize>,
    ) -> Result<Spot<P>, Halt> {
        self.last_id = self.last_id.wrapping_add(1);
        node.entry.id = self.last_id;
        let mut own_value = None;
        if self.has_value {
            own_value = run.problem.try_value(&node.state, &run.checker.deadline)?;
            if own_value.is_none_or(|value| value.to_f64().is_nan()) {
                return Err(Error::BadValue { state: run.problem.label(&node.state) }.into());
            }
        }
        Ok(Spot { node, own_value, parent })
    }

    /// `Less` if `a` is better than `b`.
    pub(super) fn compare(&self, a: &Spot<P>, b: &Spot<P>) -> Ordering {
        a.compare(b, self.objective)
    }

    /// The places of the `most` best spots, by their values and then by `ties`.
    pub(super) fn best_of(
        &mut self,
        run: &Run<'_, P>,
        spots: &[&Spot<P>],
        most: usize,
    ) -> Result<Vec<usize>, Halt> {
        let (objective, entry) = (self.objective, |place: usize| &spots[place].node.entry);
        let ranking = Ranking {
            count: spots.len(),
            by_merit: &|a, b| spots[a].compare(spots[b], objective),
            by_h: &|a, b| order(&entry(a).h, &entry(b).h),
            by_g: &|a, b| order(&entry(a).g, &entry(b).g),
            label: &|place| run.problem.label(&spots[place].node.state),
        };
        ranking.best(most, &run.settings, &mut self.chance)
    }

    /// Visits a node, and says whether it is a goal. If it is not, its expansion is counted.
    pub(super) fn visit(&mut self, run: &mut Run<'_, P>, spot: &Spot<P>) -> Result<bool, Halt> {
        let (problem, state, entry) = (run.problem, &spot.node.state, spot.node.entry);
        let spots = self.trail.len() + self.open.len();
        let each = || size_of::<Spot<P>>() + problem.heap_bytes(state);
        run.count_visit(|| spots.saturating_mul(each()).saturating_add(self.other_bytes))?;
        self.moves += u64::from(self.last().is_some_and(|last| last.entry.depth < entry.depth));
        if problem.has_goal() || run.events.wants_detail() {
            self.trail.push(spot.clone());
        } else {
            self.trail.clear();
            self.trail.push(Spot { parent: None, ..spot.clone() });
        }
        let place = self.trail.len() - 1;
        if run.settings.algorithm == Algorithm::HillClimbing
            && problem.has_goal()
            && run.is_closest(entry.h)
        {
            self.closest = Some(place);
        }

        let is_goal = run.checked().is_goal(state)?;
        if !run.has_solution()
            && (is_goal || self.best.as_ref().is_none_or(|best| self.compare(spot, best).is_lt()))
        {
            self.best = Some(spot.clone());
        }
        let view = || self.view(&self.trail[place]);
        run.events.visited(view)?;
        run.events.noted(|| Note::Value(spot.value()))?;
        if is_goal {
            run.events.reached_goal(view);
            if !run.has_solution() {
                run.add_solution(self.path_to(place));
            }
        } else {
            run.events.close(state);
            run.events.expanded(view);
            run.expanded += 1;
        }
        Ok(is_goal)
    }

    /// Tells the observer what became of a child.
    pub(super) fn show_child(&self, run: &mut Run<'_, P>, child: &Spot<P>, fate: Fate) {
        if let Some(action) = &child.node.action {
            run.events.child(|| self.view(child), action, fate);
        }
    }

    pub(super) fn end_step(&self, run: &mut Run<'_, P>) -> Result<(), Halt> {
        run.events.step_ended(Ok(()), &|most| self.view_open(most))
    }

    /// Forgets the last climb.
    pub(super) fn forget(&mut self, run: &mut Run<'_, P>) {
        self.keep_closest(run);
        self.trail.clear();
        self.closest = None;
    }

    /// Gives the run the path that came closest, if this climb has it.
    pub(super) fn keep_closest(&self, run: &mut Run<'_, P>) {
        if let Some(place) = self.closest.filter(|_| !run.has_solution()) {
            run.closest = Some(self.path_to(place));
        }
    }

    /// The node that was visited last.
    pub(super) fn last(&self) -> Option<&PathNode<P>> {
        self.trail.last().map(|spot| &spot.node)
    }

    fn path_to(&self, place: usize) -> SolutionOf<P> {
        let (mut states, mut actions, mut next) = (Vec::new(), Vec::new(), Some(place));
        while let Some(place) = next {
            let Spot { node, parent, .. } = &self.trail[place];
            states.push(node.state.clone());
            actions.extend(node.action.clone());
            next = *parent;
        }
        states.reverse();
        actions.reverse();
        Solution { states, actions, cost: self.trail[place].node.entry.g }
    }

    pub(super) fn view<'s>(&'s self, spot: &'s Spot<P>) -> Node<'s, P::State> {
        let Entry { id, depth, g, h } = spot.node.entry;
        let parent = spot.parent.and_then(|place| self.trail.get(place));
        Node {
            id: Some(id.into()),
            state: &spot.node.state,
            parent: parent.map(|parent| (parent.node.entry.id.into(), &parent.node.state)),
            depth,
            g: g.to_number(),
            h: h.to_number(),
            f: spot.value(),
            backward: false,
        }
    }

    pub(super) fn view_open(&self, most: usize) -> (Vec<Node<'_, P::State>>, usize) {
        (self.open.iter().take(most).map(|spot| self.view(spot)).collect(), self.open.len())
    }
}
