//! Bidirectional search: uniform-cost search from the starts and from the goals, the cheaper side first.
//!
//! The first meeting need not lie on a cheapest path. The search goes on until the two lowest g on
//! OPEN add up to the cost of the best meeting, since every path not yet found costs at least that.

use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;

use super::shared::{NodeLists, Run, Stepwise};
use crate::cost::{Arithmetic, Cost};
use crate::error::{Error, Halt, Reason};
use crate::observer::{Fate, Node};
use crate::outcome::Status;
use crate::problem::{Checked, Problem, SolutionOf};
use crate::queue::Entry;
use crate::store::{CompareBy, NodeId};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

pub(super) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    Bidirectional::start(run)?.run_to_end(run)
}

fn not_given(what: &str) -> Error {
    let message = format!(
        "bidirectional search needs {what}, which this problem does not give; use ucs or astar"
    );
    Error::settings("algorithm", message)
}

fn goals<P: Problem>(run: &Run<'_, P>) -> Result<Vec<P::State>, Halt> {
    let goals = run.problem.try_goals(&run.checker.deadline).map_err(Halt::from);
    if let Some(Reason::Failed(why)) = Halt::reason_of(&goals) {
        let message = format!("bidirectional search cannot run here: {why}; use ucs or astar");
        return Err(Error::settings("algorithm", message).into());
    }
    Ok(goals?.ok_or_else(|| not_given("the goal states (`goals`)"))?)
}

/// The h of a node, which is only shown. The backward side also meets states that no start leads to,
/// and the heuristic need not make sense of those.
fn shown_h<P: Problem>(
    checked: Checked<'_, P>,
    side: usize,
    state: &P::State,
) -> Result<P::Cost, Halt> {
    let h = checked.h(state);
    match Halt::reason_of(&h) {
        Some(Reason::Failed(Error::Fault(_))) if side == BACKWARD => Ok(Cost::ZERO),
        _ => h,
    }
}

/// The lowest g on OPEN, which is infinite if OPEN is empty.
fn lowest_g<P: Problem>(problem: &P, side: &mut NodeLists<P>) -> P::Cost {
    let first = side.pop().inspect(|&first| side.put_back(problem, first));
    first.map_or(Cost::INFINITY, |first| first.g)
}

/// Both OPEN lists as one, by g.
fn list_both<P: Problem>(
    sides: &[NodeLists<P>; 2],
    most: usize,
) -> (Vec<Node<'_, P::State>>, usize) {
    let [forward, backward] = sides.each_ref().map(|side| side.view_open(most).0.into_iter());
    let (forward, backward) =
        (forward.map(|node| on_side(FORWARD, node)), backward.map(|node| on_side(BACKWARD, node)));
    let first = forward.merge_by(backward, |one, other| one.g <= other.g).take(most);
    (first.collect(), sides.iter().map(NodeLists::open_len).sum())
}

/// Says which side a node is on, and keeps the two sides' ids apart.
fn on_side<S>(side: usize, node: Node<'_, S>) -> Node<'_, S> {
    let apart = |id: u64| id * 2 + side as u64;
    let parent = node.parent.map(|(id, state)| (apart(id), state));
    Node { id: node.id.map(apart), parent, backward: side == BACKWARD, ..node }
}

/// A state that both sides have reached.
#[derive(Clone, Copy)]
struct Meeting<C> {
    nodes: [NodeId; 2],
    cost: C,
}

pub(super) struct Bidirectional<P: Problem> {
    sides: [NodeLists<P>; 2],
    has_goal: bool,
    /// The cheapest so far.
    meeting: Option<Meeting<P::Cost>>,
    /// The node that was visited last, and its side.
    current: Option<(usize, Entry<P::Cost>)>,
    closest: Option<Entry<P::Cost>>,
}

impl<P: Problem> Stepwise<P> for Bidirectional<P> {
    fn step(&mut self, run: &mut Run<'_, P>) -> Result<ControlFlow<Status>, Halt> {
        let [forward, backward] = self.sides.each_mut().map(|side| lowest_g(run.problem, side));
        // With no goal, the forward side traverses all that it can reach.
        let is_exhausted =
            forward == Cost::INFINITY || (backward == Cost::INFINITY && self.has_goal);
        if is_exhausted
            || self.meeting.is_some_and(|meeting| forward.plus(backward) >= meeting.cost)
        {
            return Ok(Break(Status::NoSolution));
        }
        self.visit(run, if forward <= backward { FORWARD } else { BACKWARD }).map(Continue)
    }

    fn visited(&self) -> Option<(&P::State, Entry<P::Cost>)> {
        self.current.map(|(side, node)| (self.sides[side].tree.state(node.id), node))
    }

    fn view_open(&self, most: usize) -> (Vec<Node<'_, P::State>>, usize) {
        list_both(&self.sides, most)
    }

    /// The cheapest meeting is the solution. A run that was stopped keeps its status beside it.
    fn finish(&self, run: &mut Run<'_, P>, end: Result<Status, Halt>) -> Result<Status, Halt> {
        match self.meeting {
            Some(meeting) => run.add_solution(self.path(meeting)),
            None => run.set_closest(&self.sides[FORWARD].tree, self.closest),
        }
        end
    }
}

impl<P: Problem> Bidirectional<P> {
    /// Puts the goals and the starts on their sides' OPEN.
    pub(super) fn start(run: &mut Run<'_, P>) -> Result<Self, Halt> {
        let goals = goals(run)?;
        let sides = [FORWARD, BACKWARD].map(|_| NodeLists::new(run, CompareBy::Cost));
        let has_goal = !goals.is_empty();
        let mut both = Self { sides, has_goal, meeting: None, current: None, closest: None };
        let starts = run.roots()?.into_iter().map(|(start, _)| (FORWARD, start));
        for (side, state) in goals.into_iter().map(|goal| (BACKWARD, goal)).chain(starts) {
            let id = both.sides[side].tree.next_id();
            let root = Entry { id, ..Entry::root(shown_h(run.checked(), side, &state)?) };
            if both.fate(side, &state, &root).is_added() {
                both.insert(run, side, None, state, root)?;
            }
        }
        run.events.started(None, &|most| both.view_open(most));
        Ok(both)
    }

    /// Visits and expands the next node of one side.
    fn visit(&mut self, run: &mut Run<'_, P>, side: usize) -> Result<(), Halt> {
        run.count_visit(|| self.sides.iter().map(NodeLists::bytes).sum())?;
        let Some(node) = self.sides[side].pop() else { return Ok(()) };
        self.current = Some((side, node));
        if side == FORWARD && run.is_closest(node.h) {
            self.closest = Some(node);
        }
        let shown = || on_side(side, self.sides[side].view(&node));
        run.events.visited(shown)?;
        run.events.close(self.sides[side].tree.state(node.id));
        run.events.expanded(shown);
        run.expanded += 1;
        let result = self.expand(run, side, node);
        run.events.step_ended(result, &|most| list_both(&self.sides, most))
    }

    fn expand(
        &mut self,
        run: &mut Run<'_, P>,
        side: usize,
        node: Entry<P::Cost>,
    ) -> Result<(), Halt> {
        let state = self.sides[side].tree.state(node.id);
        let moves = if side == FORWARD { run.children(state)? } else { run.parents(state) };
        for candidate in moves {
            let Some((action, next, cost)) = run.legal(candidate) else { continue };
            // The first child has a predecessor for certain. Without this test, a problem that
            // lists none would seem to have no way back from its goals.
            if side == FORWARD
                && run.generated == 0
                && self.has_goal
                && run.parents(&next).is_empty()
            {
                return Err(not_given("the moves that lead to a state (`predecessors`)").into());
            }
            run.generated += 1;
            let (checked, own) = (run.checked(), &self.sides[side]);
            let (g, h) = (checked.g(&next, node.g, cost)?, shown_h(checked, side, &next)?);
            let child = Entry { id: own.tree.next_id(), depth: node.depth + 1, g, h };
            let fate = self.fate(side, &next, &child);
            let shown = || on_side(side, own.view_child(Some(node.id), &child, &next));
            run.events.child(shown, &action, fate);
            if fate.is_added() {
                self.insert(run, side, Some((node.id, action)), next, child)?;
            }
        }
        Ok(())
    }

    /// A node is kept if it is the cheapest of its state on its side. It then replaces the old one.
    fn fate(&self, side: usize, state: &P::State, node: &Entry<P::Cost>) -> Fate {
        let own = &self.sides[side];
        match own.reached_node(state) {
            None => Fate::Added,
            Some(old) if !own.is_open(old) => Fate::InClosed,
            Some(old) if own.tree.is_cheaper(node.depth_and_g(), old) => Fate::Replaced,
            Some(_) => Fate::InOpen,
        }
    }

    /// Puts a node on its side's OPEN, and looks for a meeting at its state.
    fn insert(
        &mut self,
        run: &mut Run<'_, P>,
        side: usize,
        parent: Option<(NodeId, P::Action)>,
        state: P::State,
        node: Entry<P::Cost>,
    ) -> Result<(), Halt> {
        let [forward, backward] = &mut self.sides;
        let (own, other) = if side == FORWARD { (forward, backward) } else { (backward, forward) };
        if let Some(old) = own.reached_node(&state) {
            own.take_off_open(old);
        }
        own.insert(run.problem, parent, state, node)?;
        run.max_open = run.max_open.max(own.open_len() + other.open_len());

        let (id, state) = (node.id, own.tree.state(node.id));
        if let Some(met) = other.reached_node(state) {
            let cost = run.checked().g(state, node.g, other.tree.cost(met))?;
            if self.meeting.is_none_or(|best| cost < best.cost) {
                self.meeting = Some(Meeting {
                    nodes: if side == FORWARD { [id, met] } else { [met, id] },
                    cost,
                });
            }
        }
        Ok(())
    }

    fn path(&self, meeting: Meeting<P::Cost>) -> SolutionOf<P> {
        let [mut path, rest] = [FORWARD, BACKWARD]
            .map(|side| self.sides[side].tree.path(meeting.nodes[side], meeting.cost));
        path.states.extend(rest.states.into_iter().rev().skip(1));
        path.actions.extend(rest.actions.into_iter().rev());
        path
    }
}
