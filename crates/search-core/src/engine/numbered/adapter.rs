//! Numbers the states of a problem, and turns what an engine finds back into the problem's types.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::space::{Action, Event, Found, Node, Numbered, Open, Space, State};
use crate::cost::{Arithmetic, Cost, Number};
use crate::engine::shared::{Candidate, Run};
use crate::error::{Error, Fault, Halt};
use crate::findings::Findings;
use crate::observer::{self, Discard};
use crate::outcome::{Solution, Status};
use crate::problem::{Move, Problem, distinct_starts};
use crate::settings::Algorithm;

type Engine = fn(&mut Space<'_>) -> Result<Status, Halt>;

/// Runs one of the engines of this folder.
pub(crate) fn search<P: Problem>(run: &mut Run<'_, P>, engine: Engine) -> Result<Status, Halt> {
    let (settings, states) = (run.settings.clone(), distinct_starts(run.problem));
    check(settings.algorithm, states.len(), P::Cost::IS_TUPLE)?;
    if states.is_empty() {
        return Ok(Status::NoSolution);
    }
    let states = states.into_iter().collect();
    let mut adapter = Adapter { run, states, owned_bytes: 0, listed: None, moves: Vec::new() };
    let (problem, found) = (&mut adapter, Found::default());
    let mut space = Space { problem, settings: &settings, start: 0, found, nodes_made: 0 };
    let end = engine(&mut space);
    let found = space.found;
    let reported = adapter.report(found);
    end.and_then(|status| reported.map(|()| status))
}

fn check(algorithm: Algorithm, starts: usize, has_tuples: bool) -> Result<(), Error> {
    let need = match () {
        () if starts > 1 => format!("one start, and this problem has {starts}; keep one of them"),
        () if has_tuples => "costs that are single numbers, and these are tuples".to_owned(),
        () => return Ok(()),
    };
    Err(Error::settings("algorithm", format!("{algorithm} needs {need}")))
}

struct Adapter<'r, 'a, P: Problem> {
    run: &'r mut Run<'a, P>,
    states: IndexSet<P::State, FxBuildHasher>,
    /// What the states own on the heap.
    owned_bytes: usize,
    /// The state whose moves were listed last, and those moves.
    listed: Option<State>,
    moves: Vec<Move<P>>,
}

impl<P: Problem> Adapter<'_, '_, P> {
    fn number(&mut self, state: P::State) -> State {
        let owned = self.run.problem.heap_bytes(&state);
        let (number, is_new) = self.states.insert_full(state);
        self.owned_bytes += if is_new { owned } else { 0 };
        number
    }

    fn list(&mut self, state: State) -> Result<(), Halt> {
        if self.listed != Some(state) {
            self.listed = None;
            self.moves.clear();
            for candidate in self.run.children(&self.states[state])? {
                if let Candidate::Legal(step) = candidate {
                    self.moves.push(step);
                }
            }
            self.listed = Some(state);
        }
        Ok(())
    }

    /// The move at this place among those of `state`.
    fn step(&mut self, state: State, place: usize) -> Result<Move<P>, Halt> {
        self.list(state)?;
        let changed = || Fault::new("the moves of a state changed during the search").into();
        self.moves.get(place).cloned().ok_or_else(changed)
    }

    /// A target and a cost, which must not be negative.
    fn arc(&mut self, target: P::State, cost: P::Cost) -> Result<(State, Number), Halt> {
        let cost = self.run.checked().g(&target, Cost::ZERO, cost)?;
        self.run.generated += 1;
        Ok((self.number(target), cost.to_number()))
    }

    fn report(&mut self, Found { path, states, plan, facts }: Found) -> Result<(), Halt> {
        let mut findings = Findings { facts, ..Findings::default() };
        findings.states.extend(states.iter().map(|&state| self.states[state].clone()));
        for (state, place) in plan {
            findings.plan.push((state, self.step(states[state], place)?.0));
        }
        self.run.findings = findings;
        let Some((mut state, places)) = path else { return Ok(()) };
        let mut solution = Solution::at(self.states[state].clone());
        for place in places {
            let (action, child, cost) = self.step(state, place)?;
            let cost = self.run.checked().g(&child, solution.cost, cost)?;
            state = self.number(child.clone());
            solution = solution.then(action, child, cost);
        }
        self.run.add_solution(solution);
        Ok(())
    }
}

impl<P: Problem> Numbered for Adapter<'_, '_, P> {
    fn label(&self, state: State) -> String {
        self.run.problem.label(&self.states[state])
    }

    fn action_label(&mut self, state: State, place: usize) -> Result<String, Halt> {
        let (action, ..) = self.step(state, place)?;
        Ok(self.run.problem.action_label(&self.states[state], &action))
    }

    fn is_goal(&self, state: State) -> Result<bool, Halt> {
        self.run.checked().is_goal(&self.states[state])
    }

    fn h(&self, state: State) -> Result<Number, Halt> {
        Ok(self.run.checked().h(&self.states[state])?.to_number())
    }

    fn expand(&mut self, state: State) -> Result<Vec<Action>, Halt> {
        self.run.expanded += 1;
        self.list(state)?;
        let (problem, mut actions) = (self.run.problem, Vec::with_capacity(self.moves.len()));
        for place in 0..self.moves.len() {
            let (action, child, cost) = self.moves[place].clone();
            let (mut given, mut outcomes) = (Vec::new(), Vec::new());
            if problem.has_outcomes() {
                let (state, deadline) = (&self.states[state], &self.run.checker.deadline);
                problem.try_outcomes(state, &action, deadline, |to, arc| given.push((to, arc)))?;
            }
            let (target, cost) = self.arc(child, cost)?;
            self.run.generated -= u64::from(!given.is_empty());
            for (outcome, arc) in given {
                outcomes.push(self.arc(outcome, arc)?);
            }
            actions.push(Action { place, cost, target, outcomes });
        }
        Ok(actions)
    }

    fn count_visit(&mut self, bytes: usize) -> Result<(), Halt> {
        let table = self.states.capacity() * (size_of::<P::State>() + 3 * size_of::<usize>());
        self.run.count_visit(|| bytes.saturating_add(table + self.owned_bytes))
    }

    fn count_open(&mut self, nodes: usize) {
        self.run.max_open = self.run.max_open.max(nodes);
    }

    fn wants_detail(&self) -> bool {
        self.run.events.wants_detail()
    }

    fn tell(&mut self, event: Event<'_>) -> Result<(), Halt> {
        if let Event::Child(child, place, fate) = event
            && let Some((_, parent)) = child.parent.filter(|_| self.wants_detail())
        {
            let (action, ..) = self.step(parent, place)?;
            self.run.events.child(|| view(&self.states, child), &action, fate);
        }
        let (states, events) = (&self.states, &mut self.run.events);
        let view_open = |open: Open<'_>, most| {
            let (nodes, length) = open(most);
            (nodes.iter().map(|node| view(states, node)).collect(), length)
        };
        match event {
            Event::Started(open) => events.started(None, &|most| view_open(open, most)),
            Event::Visited(node) => events.visited(|| view(states, node))?,
            Event::ReachedGoal(node) => events.reached_goal(|| view(states, node)),
            Event::Expanded(node) => {
                events.close(&states[node.state]);
                events.expanded(|| view(states, node));
            }
            Event::Child(..) => {}
            Event::Cut(node) => events.discarded(|| view(states, node), Discard::Cut),
            Event::Noted(note) => events.noted(|| note.map(&mut |&state| &states[state]))?,
            Event::StepEnded(open) => events.step_ended(Ok(()), &|most| view_open(open, most))?,
        }
        Ok(())
    }

    fn state_count(&self) -> usize {
        self.states.len()
    }

    fn keep_only(&mut self, states: &mut dyn Iterator<Item = &mut State>) {
        let old = std::mem::take(&mut self.states);
        (self.owned_bytes, self.listed) = (0, None);
        for state in states {
            *state = self.number(old[*state].clone());
        }
    }
}

fn view<'s, S>(states: &'s IndexSet<S, FxBuildHasher>, node: &Node) -> observer::Node<'s, S> {
    let Node { id, state, parent, depth, g, h, f } = *node;
    let (state, parent) = (&states[state], parent.map(|(id, state)| (id, &states[state])));
    observer::Node { id: Some(id), state, parent, depth, g, h, f, backward: false }
}
