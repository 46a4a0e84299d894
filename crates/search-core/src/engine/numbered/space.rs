//! A problem and its run, with numbers for states and [`Number`]s for costs.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::cost::Number;
use crate::error::{Error, Halt};
use crate::findings::Facts;
use crate::note::{Branch, Note};
use crate::observer::Fate;
use crate::settings::{Alphabetical, Children, Settings};

/// States are numbered as they are generated.
pub(crate) type State = usize;

/// An action of some state.
#[derive(Clone)]
pub(crate) struct Action {
    /// Tells it from the other actions of that state.
    pub(crate) place: usize,
    /// What is paid once.
    pub(crate) cost: Number,
    /// The state that it leads to, if it has no `outcomes`.
    pub(crate) target: State,
    /// The states that it may lead to, each with the cost of the arc to it.
    pub(crate) outcomes: Vec<(State, Number)>,
}

impl Action {
    pub(crate) fn arcs(&self) -> impl DoubleEndedIterator<Item = (State, Number)> {
        let only = self.outcomes.is_empty().then_some((self.target, Number::ZERO));
        self.outcomes.iter().copied().chain(only)
    }

    pub(crate) fn targets(&self) -> impl DoubleEndedIterator<Item = State> {
        self.arcs().map(|(target, _)| target)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.outcomes.as_slice())
    }
}

/// As [`crate::Node`].
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) id: u64,
    pub(crate) state: State,
    pub(crate) parent: Option<(u64, State)>,
    pub(crate) depth: u32,
    pub(crate) g: Number,
    pub(crate) h: Number,
    pub(crate) f: Number,
}

/// Gives at most this many nodes from the front of OPEN, and the length of all of OPEN.
pub(crate) type Open<'a> = &'a dyn Fn(usize) -> (Vec<Node>, usize);

/// What an [`Observer`](crate::Observer) is told.
#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    Started(Open<'a>),
    Visited(&'a Node),
    ReachedGoal(&'a Node),
    Expanded(&'a Node),
    /// With the place of its action.
    Child(&'a Node, usize, Fate),
    Cut(&'a Node),
    Noted(&'a Note<State>),
    StepEnded(Open<'a>),
}

/// What needs the problem's own types.
pub(crate) trait Numbered {
    fn label(&self, state: State) -> String;
    fn action_label(&mut self, state: State, place: usize) -> Result<String, Halt>;
    fn is_goal(&self, state: State) -> Result<bool, Halt>;
    fn h(&self, state: State) -> Result<Number, Halt>;
    /// Counts an expansion, and gives the actions in the order of the key `children`.
    fn expand(&mut self, state: State) -> Result<Vec<Action>, Halt>;
    /// Counts a visit, unless a limit forbids it. The engine holds `bytes`.
    fn count_visit(&mut self, bytes: usize) -> Result<(), Halt>;
    /// Notes how many nodes the engine has in memory.
    fn count_open(&mut self, nodes: usize);
    fn wants_detail(&self) -> bool;
    fn tell(&mut self, event: Event<'_>) -> Result<(), Halt>;
    /// How many states have a number.
    fn state_count(&self) -> usize;
    /// Forgets all other states, and gives these new numbers.
    fn keep_only(&mut self, states: &mut dyn Iterator<Item = &mut State>);
}

/// What an engine has found. It is reported even if a limit ends the run.
#[derive(Default)]
pub(crate) struct Found {
    /// The solution: the start, and the place of each action in turn.
    pub(crate) path: Option<(State, Vec<usize>)>,
    /// The states that `plan` and `facts` refer to by their places.
    pub(crate) states: IndexSet<State, FxBuildHasher>,
    /// With the place of each action.
    pub(crate) plan: Vec<(usize, usize)>,
    pub(crate) facts: Facts,
}

impl Found {
    pub(crate) fn place_of(&mut self, state: State) -> usize {
        self.states.insert_full(state).0
    }
}

pub(crate) struct Space<'a> {
    pub(crate) problem: &'a mut dyn Numbered,
    pub(crate) settings: &'a Settings,
    pub(crate) start: State,
    pub(crate) found: Found,
    pub(super) nodes_made: u64,
}

impl Space<'_> {
    /// The node of the start, whose estimate is `h`.
    pub(crate) fn root(&mut self, h: Number) -> Node {
        let (id, g) = (self.new_id(), Number::ZERO);
        Node { id, state: self.start, parent: None, depth: 0, g, h, f: h }
    }

    /// A child whose state has the estimate `h`, one step of `cost` away.
    pub(crate) fn child(
        &mut self,
        parent: &Node,
        (state, cost): (State, Number),
        h: Number,
    ) -> Result<Node, Halt> {
        let (id, depth) = (self.new_id(), parent.depth.saturating_add(1));
        let g = self.sum(state, parent.g, cost)?;
        let f = self.sum(state, g, h)?;
        Ok(Node { id, state, parent: Some((parent.id, parent.state)), depth, g, h, f })
    }

    pub(crate) fn new_id(&mut self) -> u64 {
        self.nodes_made += 1;
        self.nodes_made
    }

    /// `a + b`, as a part of the cost of `state`.
    pub(crate) fn sum(&self, state: State, a: Number, b: Number) -> Result<Number, Halt> {
        if !(a.is_finite() && b.is_finite()) {
            return Ok(Number::INFINITY);
        }
        let overflow = || Error::CostOverflow { state: self.problem.label(state) }.into();
        Some(a + b).filter(|sum| sum.is_finite()).ok_or_else(overflow)
    }

    /// Begins a pass at this node.
    pub(crate) fn begin(&mut self, root: &Node) -> Result<(), Halt> {
        self.problem.tell(Event::Started(&|most| first(&[*root], most)))
    }

    /// Visits a node, and says whether it is a goal. The engine holds `bytes`.
    pub(crate) fn visit(&mut self, node: &Node, bytes: usize) -> Result<bool, Halt> {
        self.problem.count_visit(bytes)?;
        let is_goal = self.problem.is_goal(node.state)?;
        self.problem.tell(Event::Visited(node))?;
        if is_goal {
            self.problem.tell(Event::ReachedGoal(node))?;
        }
        Ok(is_goal)
    }

    /// The actions of the node just visited.
    pub(crate) fn expand(&mut self, node: &Node) -> Result<Vec<Action>, Halt> {
        self.problem.tell(Event::Expanded(node))?;
        let mut actions = self.problem.expand(node.state)?;
        if self.settings.children == Children::Alphabetical
            && actions.iter().any(|action| !action.outcomes.is_empty())
        {
            let name = |target| Alphabetical::new(&self.problem.label(target));
            actions.sort_by_cached_key(|action| action.targets().map(name).collect_vec());
        }
        Ok(actions)
    }

    pub(crate) fn show_child(
        &mut self,
        child: &Node,
        place: usize,
        fate: Fate,
    ) -> Result<(), Halt> {
        self.problem.tell(Event::Child(child, place, fate))
    }

    /// Tells an observer that wants detail.
    pub(crate) fn note(&mut self, note: &Note<State>) -> Result<(), Halt> {
        if self.problem.wants_detail() { self.problem.tell(Event::Noted(note)) } else { Ok(()) }
    }

    /// The same for a note about an action of `from`.
    pub(crate) fn note_action(
        &mut self,
        note: fn(Branch<State>) -> Note<State>,
        from: State,
        action: &Action,
    ) -> Result<(), Halt> {
        if !self.problem.wants_detail() {
            return Ok(());
        }
        let (cost, targets) = (action.cost, action.arcs().collect());
        let action = self.problem.action_label(from, action.place)?;
        self.note(&note(Branch { from, action, cost, targets }))
    }

    /// Ends the step of the node that was visited last.
    pub(crate) fn end_step(&mut self, open: &[Node]) -> Result<(), Halt> {
        self.problem.tell(Event::StepEnded(&|most| first(open, most)))
    }
}

fn first(nodes: &[Node], most: usize) -> (Vec<Node>, usize) {
    (nodes[..most.min(nodes.len())].to_vec(), nodes.len())
}
