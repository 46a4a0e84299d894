//! An A* search that keeps every move that it generates, and goes on after a goal.
//!
//! If h is never too high, its graph has every path that costs less than the lowest f on OPEN.

use std::ops::Range;

use super::sum::sum;
use crate::cost::{Arithmetic, Cost};
use crate::engine::shared::{NodeLists, Run};
use crate::error::{Error, Halt};
use crate::observer::{Discard, Fate};
use crate::problem::{Move, Problem, SolutionOf};
use crate::queue::Entry;
use crate::settings::Budget;
use crate::store::{CompareBy, Edges, NodeId, narrow};

/// The vertex that stands for no state. It has an edge of no cost to each start.
pub(crate) const ROOT: u32 = 0;

/// What is known of one state.
struct Vertex<C> {
    /// Its newest node, which is its cheapest.
    node: NodeId,
    g: C,
    h: C,
    is_goal: bool,
    /// Empty until it is expanded.
    edges: Range<usize>,
}

#[derive(Clone)]
pub(crate) struct Edge<A, C> {
    pub(crate) to: u32,
    pub(crate) cost: C,
    /// `None` for an edge from the root.
    pub(crate) action: Option<A>,
}

/// What became of the first node on OPEN.
#[derive(PartialEq, Eq)]
pub(crate) enum Step {
    Expanded,
    /// It is a goal. That is no visit, since a goal is visited once for each path that is given.
    Goal,
    DeadEnd,
    /// There was none.
    Exhausted,
}

pub(crate) struct Graph<P: Problem> {
    vertices: Vec<Vertex<P::Cost>>,
    edges: Vec<Edge<P::Action, P::Cost>>,
    goals: Vec<usize>,
    lists: NodeLists<P>,
    /// The vertex of each node.
    vertex_of: Vec<u32>,
    last_f: P::Cost,
    has_popped_a_goal: bool,
    has_dead_end: bool,
    closest: Option<Entry<P::Cost>>,
}

impl<P: Problem> Graph<P> {
    pub(crate) fn new(run: &Run<'_, P>) -> Self {
        Self {
            vertices: Vec::new(),
            edges: Vec::new(),
            goals: Vec::new(),
            lists: NodeLists::new(run, CompareBy::Nothing),
            vertex_of: Vec::new(),
            last_f: Cost::ZERO,
            has_popped_a_goal: false,
            has_dead_end: false,
            closest: None,
        }
    }

    /// Takes the first node from OPEN. `other_bytes` is the memory that the caller holds.
    pub(crate) fn step(&mut self, run: &mut Run<'_, P>, other_bytes: usize) -> Result<Step, Halt> {
        self.step_within(run, other_bytes, P::Cost::INFINITY)
    }

    /// As [`Graph::step`], but OPEN counts as empty once its lowest f exceeds `bound`.
    pub(crate) fn step_within(
        &mut self,
        run: &mut Run<'_, P>,
        other_bytes: usize,
        bound: P::Cost,
    ) -> Result<Step, Halt> {
        if self.vertices.is_empty() {
            self.start(run)?;
        }
        let Some(node) = self.lists.pop().filter(|node| !node.g.plus(node.h).exceeds(bound)) else {
            return Ok(Step::Exhausted);
        };
        self.last_f = node.g.plus(node.h);
        if node.h == P::Cost::INFINITY {
            self.has_dead_end = true;
            run.discarded += 1;
            run.events.discarded(|| self.lists.view(&node), Discard::OverBound);
            return Ok(Step::DeadEnd);
        }
        if self.last_f == P::Cost::INFINITY {
            let state = run.problem.label(self.lists.tree.state(node.id));
            return Err(Error::CostOverflow { state }.into());
        }
        if self.is_goal(self.vertex_of[node.id as usize]) {
            self.has_popped_a_goal = true;
            return Ok(Step::Goal);
        }
        run.count_visit(|| self.bytes() + other_bytes)?;
        if run.is_closest(node.h) {
            self.closest = Some(node);
        }
        run.events.visited(|| self.lists.view(&node))?;
        self.expand(run, &node)?;
        self.show(run).map(|()| Step::Expanded)
    }

    fn start(&mut self, run: &mut Run<'_, P>) -> Result<(), Halt> {
        let zero = P::Cost::ZERO;
        self.vertices.push(Vertex { node: 0, g: zero, h: zero, is_goal: false, edges: 0..0 });
        for (start, Entry { h, .. }) in run.roots()? {
            let to = self.add_vertex(run, &start, h)?;
            self.push(run, None, start, self.entry(to, 0, zero), to)?;
            self.edges.push(Edge { to, cost: zero, action: None });
        }
        self.vertices[ROOT as usize].edges = 0..self.edges.len();
        run.events.started(None, &|most| self.lists.view_open(most));
        Ok(())
    }

    fn expand(&mut self, run: &mut Run<'_, P>, node: &Entry<P::Cost>) -> Result<(), Halt> {
        let state = self.lists.tree.state(node.id).clone();
        self.lists.close(run.problem, node);
        run.expanded += 1;
        run.events.expanded(|| self.lists.view(node));
        let (vertex, first_edge) = (self.vertex_of[node.id as usize] as usize, self.edges.len());
        // A state that is reopened has its edges already.
        let is_first_time = self.vertices[vertex].edges.is_empty();
        for candidate in run.children(&state)? {
            if let Some(child) = run.legal(candidate) {
                let edge = self.generate(run, node, child)?;
                self.edges.extend(is_first_time.then_some(edge));
            }
        }
        if is_first_time {
            self.vertices[vertex].edges = first_edge..self.edges.len();
        }
        Ok(())
    }

    /// Puts a child on OPEN if it is new or cheaper, and gives the edge to it.
    fn generate(
        &mut self,
        run: &mut Run<'_, P>,
        parent: &Entry<P::Cost>,
        (action, state, cost): Move<P>,
    ) -> Result<Edge<P::Action, P::Cost>, Halt> {
        run.generated += 1;
        let g = sum(run.checked(), &state, parent.g, cost)?;
        let (to, fate) = if let Some(known) = self.find(&state) {
            (known, self.fate(&self.vertices[known as usize], g))
        } else {
            let from = (self.lists.tree.state(parent.id), parent.h);
            let h = run.checked().child_h(from, &action, &state)?;
            (self.add_vertex(run, &state, h)?, Fate::Added)
        };
        let child = self.entry(to, parent.depth + 1, g);
        run.events.child(|| self.lists.view_child(Some(parent.id), &child, &state), &action, fate);
        match fate {
            Fate::Replaced => self.lists.take_off_open(self.vertices[to as usize].node),
            Fate::Reopened => self.lists.reopen(&state),
            _ => {}
        }
        if fate.is_added() {
            self.push(run, Some((parent.id, action.clone())), state, child, to)?;
        }
        Ok(Edge { to, cost, action: Some(action) })
    }

    fn fate(&self, known: &Vertex<P::Cost>, g: P::Cost) -> Fate {
        match (g < known.g, self.lists.is_open(known.node), self.lists.is_closed(known.node)) {
            (true, true, _) => Fate::Replaced,
            (true, false, true) => Fate::Reopened,
            (true, false, false) => Fate::Added,
            (false, true, _) => Fate::InOpen,
            (false, false, true) => Fate::InClosed,
            (false, false, false) => Fate::Seen,
        }
    }

    fn find(&self, state: &P::State) -> Option<u32> {
        self.lists.reached_node(state).map(|node| self.vertex_of[node as usize])
    }

    /// Adds the vertex of a state that is about to be pushed for the first time.
    fn add_vertex(&mut self, run: &Run<'_, P>, state: &P::State, h: P::Cost) -> Result<u32, Halt> {
        let (is_goal, vertex) = (run.checked().is_goal(state)?, self.vertices.len());
        let h = if is_goal { Cost::ZERO } else { h };
        let (node, g) = (self.lists.tree.next_id(), P::Cost::INFINITY);
        self.vertices.push(Vertex { node, g, h, is_goal, edges: 0..0 });
        self.goals.extend(is_goal.then_some(vertex));
        Ok(narrow(vertex))
    }

    /// The next node, if it were for `vertex`.
    fn entry(&self, vertex: u32, depth: u32, g: P::Cost) -> Entry<P::Cost> {
        Entry { id: self.lists.tree.next_id(), depth, g, h: self.vertices[vertex as usize].h }
    }

    fn push(
        &mut self,
        run: &mut Run<'_, P>,
        parent: Option<(NodeId, P::Action)>,
        state: P::State,
        entry: Entry<P::Cost>,
        vertex: u32,
    ) -> Result<(), Halt> {
        self.lists.insert(run.problem, parent, state, entry)?;
        self.vertex_of.push(vertex);
        let vertex = &mut self.vertices[vertex as usize];
        (vertex.node, vertex.g) = (entry.id, entry.g);
        run.max_open = run.max_open.max(self.lists.open_len());
        Ok(())
    }

    /// Counts and shows a visit of the goal at the end of `path`.
    pub(super) fn visit_goal(
        &self,
        run: &mut Run<'_, P>,
        path: &SolutionOf<P>,
        other_bytes: usize,
    ) -> Result<(), Halt> {
        // A path may take far more memory and time than the other visits did.
        run.checker.check_at_next_visit();
        run.count_visit(|| self.bytes() + other_bytes)?;
        if !run.events.has_observer() {
            return Ok(());
        }
        let mut nodes = path.states.iter().rev().filter_map(|state| self.lists.reached_node(state));
        let Some(id) = nodes.next() else { return Ok(()) };
        let goal = Entry { id, depth: narrow(path.length()), g: path.cost, h: Cost::ZERO };
        let node = self.lists.view_child(nodes.next(), &goal, self.lists.tree.state(id));
        run.events.visited(|| node)?;
        run.events.reached_goal(|| node);
        Ok(())
    }

    /// Tells the observer that a step has ended.
    pub(super) fn show(&self, run: &mut Run<'_, P>) -> Result<(), Halt> {
        self.lists.show(run)
    }

    pub(super) fn set_closest(&self, run: &mut Run<'_, P>) {
        run.set_closest(&self.lists.tree, self.closest);
    }

    /// The lowest f on OPEN.
    pub(super) fn lowest_f(&mut self, problem: &P) -> Option<P::Cost> {
        let first = self.lists.pop()?;
        self.lists.put_back(problem, first);
        Some(first.g.plus(first.h))
    }

    /// The f of the node that was last taken from OPEN.
    pub(crate) fn last_f(&self) -> P::Cost {
        self.last_f
    }

    pub(super) fn has_popped_a_goal(&self) -> bool {
        self.has_popped_a_goal
    }

    /// Whether a state was not expanded because its heuristic is infinite.
    pub(super) fn has_dead_end(&self) -> bool {
        self.has_dead_end
    }

    /// The number of vertices, with the root.
    pub(crate) fn len(&self) -> usize {
        self.vertices.len()
    }

    /// The state of a vertex other than the root.
    pub(crate) fn state(&self, vertex: u32) -> &P::State {
        self.lists.tree.state(self.vertices[vertex as usize].node)
    }

    /// The cost of the cheapest known path to each vertex.
    pub(crate) fn costs(&self) -> impl Iterator<Item = P::Cost> {
        self.vertices.iter().map(|vertex| vertex.g)
    }

    pub(crate) fn goals(&self) -> &[usize] {
        &self.goals
    }

    pub(super) fn is_goal(&self, vertex: u32) -> bool {
        self.vertices[vertex as usize].is_goal
    }

    pub(crate) fn edges_from(&self, vertex: u32) -> Range<usize> {
        self.vertices[vertex as usize].edges.clone()
    }

    pub(crate) fn edge(&self, edge: usize) -> &Edge<P::Action, P::Cost> {
        &self.edges[edge]
    }

    /// The limits of `run`, for work that is done beside this graph.
    pub(crate) fn budget<'r>(&self, run: &'r Run<'_, P>) -> Result<Budget<'r>, Halt> {
        let mut budget = Budget::new(&run.checker.limits, &run.checker.deadline);
        if run.checker.limits.account.is_none() {
            budget.hold(self.bytes())?;
        }
        Ok(budget)
    }

    /// The graph in the form that the analyses take.
    pub(crate) fn to_edges(&self, budget: &mut Budget<'_>) -> Result<Edges<P::Cost>, Halt> {
        let mut edges = Edges::new();
        for vertex in &self.vertices {
            for edge in &self.edges[vertex.edges.clone()] {
                budget.step()?;
                edges.add(edge.to as usize, edge.cost, budget)?;
            }
            edges.end_state(budget)?;
        }
        Ok(edges)
    }

    fn bytes(&self) -> usize {
        let graph = size_of_val(&*self.vertices)
            + size_of_val(&*self.edges)
            + size_of_val(&*self.goals)
            + size_of_val(&*self.vertex_of);
        graph + self.lists.bytes()
    }
}
