//! Bidirectional search: uniform-cost search from the starts and from the goals, the cheaper side first.
//!
//! The first meeting need not lie on a cheapest path. The search goes on until the two lowest g on
//! OPEN add up to the cost of the best meeting, since every path not yet found costs at least that.

use itertools::Itertools;

use super::shared::{NodeLists, Run};
use crate::cost::{Arithmetic, Cost};
use crate::error::{Error, Halt, Reason};
use crate::observer::{Fate, Node};
use crate::outcome::Status;
use crate::problem::{Problem, SolutionOf};
use crate::queue::Entry;
use crate::store::{CompareBy, NodeId};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

pub(super) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    let goals = run.problem.goals().ok_or_else(|| not_given("the goal states (`goals`)"))?;
    let sides = [FORWARD, BACKWARD].map(|_| NodeLists::new(&run.settings, CompareBy::Cost));
    let mut both =
        Bidirectional { run, sides, has_goal: !goals.is_empty(), meeting: None, closest: None };
    let end = both.search(goals);
    if let Some(meeting) =
        both.meeting.filter(|_| !matches!(Halt::reason_of(&end), Some(Reason::Failed(_))))
    {
        // A run that was stopped keeps its status, with the best path so far.
        let found = both.run.found(both.path(meeting));
        return end.and(found).map(|()| Status::Solved);
    }
    both.run.set_closest(&both.sides[FORWARD].tree, both.closest);
    end.map(|()| Status::NoSolution)
}

fn not_given(what: &str) -> Error {
    let message = format!(
        "bidirectional search needs {what}, which this problem does not give; use ucs or astar"
    );
    Error::settings("algorithm", message)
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

struct Bidirectional<'r, 'a, P: Problem> {
    run: &'r mut Run<'a, P>,
    sides: [NodeLists<P>; 2],
    has_goal: bool,
    /// The cheapest so far.
    meeting: Option<Meeting<P::Cost>>,
    closest: Option<Entry<P::Cost>>,
}

impl<P: Problem> Bidirectional<'_, '_, P> {
    fn search(&mut self, goals: Vec<P::State>) -> Result<(), Halt> {
        let problem = self.run.problem;
        let starts = self.run.roots()?.into_iter().map(|(start, _)| (FORWARD, start));
        for (side, state) in goals.into_iter().map(|goal| (BACKWARD, goal)).chain(starts) {
            let id = self.sides[side].tree.next_id();
            let root = Entry { id, ..Entry::root(self.run.checked().h(&state)?) };
            if self.fate(side, &state, &root).is_added() {
                self.insert(side, None, state, root)?;
            }
        }
        self.run.events.started(None, &|most| list_both(&self.sides, most));
        loop {
            let [forward, backward] = self.sides.each_mut().map(|side| lowest_g(problem, side));
            // With no goal, the forward side traverses all that it can reach.
            let is_exhausted =
                forward == Cost::INFINITY || (backward == Cost::INFINITY && self.has_goal);
            if is_exhausted
                || self.meeting.is_some_and(|meeting| forward.plus(backward) >= meeting.cost)
            {
                return Ok(());
            }
            self.step(if forward <= backward { FORWARD } else { BACKWARD })?;
        }
    }

    /// Visits and expands the next node of one side.
    fn step(&mut self, side: usize) -> Result<(), Halt> {
        self.run.count_visit(|| self.sides.iter().map(NodeLists::bytes).sum())?;
        let Some(node) = self.sides[side].pop() else { return Ok(()) };
        if side == FORWARD && self.run.is_closest(node.h) {
            self.closest = Some(node);
        }
        let shown = || on_side(side, self.sides[side].view(&node));
        self.run.events.visited(shown)?;
        self.run.events.close(self.sides[side].tree.state(node.id));
        self.run.events.expanded(shown);
        self.run.expanded += 1;
        let result = self.expand(side, node);
        self.run.events.step_ended(result, &|most| list_both(&self.sides, most))
    }

    fn expand(&mut self, side: usize, node: Entry<P::Cost>) -> Result<(), Halt> {
        let state = self.sides[side].tree.state(node.id);
        let moves =
            if side == FORWARD { self.run.children(state)? } else { self.run.parents(state) };
        for candidate in moves {
            let Some((action, next, cost)) = self.run.legal(candidate) else { continue };
            // The first child has a predecessor for certain. Without this test, a problem that
            // lists none would seem to have no way back from its goals.
            if side == FORWARD
                && self.run.generated == 0
                && self.has_goal
                && self.run.parents(&next).is_empty()
            {
                return Err(not_given("the moves that lead to a state (`predecessors`)").into());
            }
            self.run.generated += 1;
            let (checked, own) = (self.run.checked(), &self.sides[side]);
            let (g, h) = (checked.g(&next, node.g, cost)?, checked.h(&next)?);
            let child = Entry { id: own.tree.next_id(), depth: node.depth + 1, g, h };
            let fate = self.fate(side, &next, &child);
            let shown = || on_side(side, own.view_child(Some(node.id), &child, &next));
            self.run.events.child(shown, &action, fate);
            if fate.is_added() {
                self.insert(side, Some((node.id, action)), next, child)?;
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
        own.insert(self.run.problem, parent, state, node)?;
        self.run.max_open = self.run.max_open.max(own.open_len() + other.open_len());

        let (id, state) = (node.id, own.tree.state(node.id));
        if let Some(met) = other.reached_node(state) {
            let cost = self.run.checked().g(state, node.g, other.tree.cost(met))?;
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
