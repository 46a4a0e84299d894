//! Bidirectional search: uniform-cost search from the start and from the goals, the cheaper side first.
//!
//! The first meeting need not lie on a cheapest path. The search goes on until the two lowest g on
//! OPEN add up to the cost of the best meeting, since every path not yet found costs at least that.

use itertools::Itertools;

use super::children::Candidate;
use super::run::Run;
use super::watcher::{list_open, view, view_in_tree};
use crate::checked::path_cost;
use crate::cost::{Arithmetic, Cost};
use crate::error::{Error, Halt, Reason};
use crate::observer::{Fate, Node};
use crate::outcome::Status;
use crate::problem::{Problem, SolutionOf};
use crate::queue::{AnyQueue, Entry, Queue};
use crate::settings::Settings;
use crate::store::{Hashed, Mark, NodeId, Price, Table, Tree};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

pub(super) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    let goals = run.problem.goals().ok_or_else(|| {
        let message = "bidirectional search needs the goal states and the moves that lead to a state, \
                       which this problem does not give; use ucs or astar";
        Error::settings("algorithm", message)
    })?;
    let sides = [FORWARD, BACKWARD].map(|_| Side::new(run.settings));
    let mut both =
        Bidirectional { run, sides, meeting: None, closest: None, candidates: Vec::new() };
    let end = both.search(goals);
    if let Some(meeting) =
        both.meeting.filter(|_| !matches!(Halt::reason_of(&end), Some(Reason::Failed(_))))
    {
        // A run that was stopped keeps its status, with the best path so far.
        let found = both.run.found(both.path(meeting));
        return end.and(found).map(|()| Status::Solved);
    }
    both.run.closest = both.closest.map(|node| both.sides[FORWARD].tree.path(node.id, node.g));
    end.map(|()| Status::NoSolution)
}

/// One of the two searches.
struct Side<P: Problem> {
    tree: Tree<P>,
    reached: Hashed,
    open: AnyQueue<P::Cost>,
    open_len: usize,
}

impl<P: Problem> Side<P> {
    fn new(settings: &Settings) -> Self {
        let (tree, reached) = (Tree::new(Price::Cost), Hashed::new(Mark::InReached));
        Self { tree, reached, open: AnyQueue::new(settings), open_len: 0 }
    }

    /// The lowest g on OPEN, which is infinite if OPEN is empty.
    fn lowest_g(&mut self, problem: &P) -> P::Cost {
        while let Some(entry) = self.open.pop() {
            if !self.tree.has(entry.id, Mark::OffOpen) {
                self.open.push(entry, || problem.label(self.tree.state(entry.id)));
                return entry.g;
            }
        }
        Cost::INFINITY
    }

    fn take_off_open(&mut self, node: NodeId) {
        self.tree.mark(node, Mark::OffOpen);
        self.open_len -= 1;
    }

    fn bytes(&self) -> usize {
        self.tree.bytes() + self.reached.bytes(&self.tree) + self.open.bytes()
    }
}

/// Both OPEN lists as one, by g.
fn list_both<'s, P: Problem>(
    settings: &Settings,
    sides: &'s [Side<P>; 2],
) -> Vec<Node<'s, P::State>> {
    let [forward, backward] =
        sides.each_ref().map(|side| list_open(settings, &side.tree, &side.open).into_iter());
    let (forward, backward) =
        (forward.map(|node| on_side(FORWARD, node)), backward.map(|node| on_side(BACKWARD, node)));
    forward.merge_by(backward, |one, other| one.g <= other.g).collect()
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
    sides: [Side<P>; 2],
    /// The cheapest so far.
    meeting: Option<Meeting<P::Cost>>,
    closest: Option<Entry<P::Cost>>,
    candidates: Vec<Candidate<P>>,
}

impl<P: Problem> Bidirectional<'_, '_, P> {
    fn search(&mut self, goals: Vec<P::State>) -> Result<(), Halt> {
        let (problem, has_goal) = (self.run.problem, !goals.is_empty());
        for (side, state) in
            goals.into_iter().map(|goal| (BACKWARD, goal)).chain([(FORWARD, problem.start())])
        {
            let root = self.run.root(&state)?;
            self.offer(side, None, state, root)?;
        }
        if let Some(watcher) = &mut self.run.watcher {
            watcher.started(None, &|| list_both(self.run.settings, &self.sides));
        }
        loop {
            let [forward, backward] = self.sides.each_mut().map(|side| side.lowest_g(problem));
            // With no goal, the forward side traverses all that it can reach.
            let is_exhausted =
                forward == Cost::INFINITY || (backward == Cost::INFINITY && has_goal);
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
        let settings = self.run.settings;
        self.run.count_visit(|| self.sides.iter().map(Side::bytes).sum())?;
        let Some(node) = self.sides[side].open.pop() else { return Ok(()) };
        self.sides[side].take_off_open(node.id);
        if side == FORWARD && self.run.is_closest(node.h) {
            self.closest = Some(node);
        }
        if let Some(watcher) = &mut self.run.watcher {
            let shown = on_side(side, view_in_tree(settings, &self.sides[side].tree, &node));
            watcher.visited(&shown)?;
            watcher.close(shown.state);
            watcher.expanded(&shown);
        }
        self.run.expanded += 1;
        let result = self.expand(side, node);
        match &mut self.run.watcher {
            Some(watcher) => watcher.step_ended(result, &|| list_both(settings, &self.sides)),
            None => result,
        }
    }

    fn expand(&mut self, side: usize, node: Entry<P::Cost>) -> Result<(), Halt> {
        let state = self.sides[side].tree.state(node.id).clone();
        let mut candidates = std::mem::take(&mut self.candidates);
        if side == FORWARD {
            self.run.list_children(&state, &mut candidates)?;
        } else {
            self.run.list_parents(&state, &mut candidates);
        }
        for candidate in candidates.drain(..) {
            let Some((action, next, cost)) = self.run.legal(candidate) else { continue };
            self.run.generated += 1;
            let g = path_cost(self.run.problem, &next, node.g, cost)?;
            let child = Entry {
                id: self.sides[side].tree.next_id(),
                depth: node.depth + 1,
                g,
                ..self.run.root(&next)?
            };
            let shown = self.run.wants_detail().then(|| (action.clone(), next.clone()));
            let fate = self.offer(side, Some((node.id, action)), next, child)?;
            if let Some((action, next)) = shown {
                let child = view(self.run.settings, &child, &next, Some((node.id, &state)));
                self.run.show_child(on_side(side, child), &action, fate);
            }
        }
        self.candidates = candidates;
        Ok(())
    }

    /// Puts a node on its side's OPEN if it is the cheapest of its state, and looks for a meeting there.
    fn offer(
        &mut self,
        side: usize,
        parent: Option<(NodeId, P::Action)>,
        state: P::State,
        entry: Entry<P::Cost>,
    ) -> Result<Fate, Halt> {
        let problem = self.run.problem;
        let [forward, backward] = &mut self.sides;
        let (own, other) = if side == FORWARD { (forward, backward) } else { (backward, forward) };
        let found = own.reached.find(problem, &own.tree, &state)?;
        match found.node {
            Some(old) if own.tree.has(old, Mark::OffOpen) => return Ok(Fate::InClosed),
            Some(old) if !own.tree.undercuts(entry.price(), old) => return Ok(Fate::InOpen),
            Some(old) => own.take_off_open(old),
            None => {}
        }
        let id = own.tree.add(problem, parent, state)?;
        own.tree.add_price(entry.price());
        own.reached.set(&mut own.tree, found, id, None);
        let state = own.tree.state(id);
        own.open.push(Entry { id, ..entry }, || problem.label(state));
        own.open_len += 1;
        self.run.max_open = self.run.max_open.max(own.open_len + other.open_len);

        if let Some(met) = other.reached.find(problem, &other.tree, state)?.node {
            let cost = path_cost(problem, state, entry.g, other.tree.cost(met))?;
            if self.meeting.is_none_or(|best| cost < best.cost) {
                self.meeting = Some(Meeting {
                    nodes: if side == FORWARD { [id, met] } else { [met, id] },
                    cost,
                });
            }
        }
        Ok(if found.node.is_some() { Fate::Replaced } else { Fate::Added })
    }

    fn path(&self, meeting: Meeting<P::Cost>) -> SolutionOf<P> {
        let [mut path, rest] = [FORWARD, BACKWARD]
            .map(|side| self.sides[side].tree.path(meeting.nodes[side], meeting.cost));
        path.states.extend(rest.states.into_iter().rev().skip(1));
        path.actions.extend(rest.actions.into_iter().rev());
        path
    }
}
