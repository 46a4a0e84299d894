//! The steps of a run, as tables and pictures need them.

use indexmap::IndexMap;
use search_core::{Discard, Fate, Mover, Note, Number, Player};

use super::notes::RunNotes;

/// The course of a search for a path.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Trace {
    /// The label of each visit, over the whole run.
    pub visited: Vec<String>,
    /// The label of each expansion, over the whole run.
    pub expanded: Vec<String>,
    /// The iterations that the kept steps belong to. Each trial and each restart is one too.
    pub iterations: Vec<Iteration>,
    /// The visits that were kept, in order. The run had `counts.visited`.
    pub steps: Vec<Step>,
    /// What local, AND-OR and online search add.
    pub notes: RunNotes,
}

impl Trace {
    /// The kept steps of one iteration.
    pub fn steps_of(&self, iteration: &Iteration) -> &[Step] {
        let start = self.steps.partition_point(|step| step.iteration < iteration.number);
        let end = self.steps.partition_point(|step| step.iteration <= iteration.number);
        &self.steps[start..end]
    }
}

/// One pass from the start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Iteration {
    /// From 1.
    pub number: usize,
    /// Its depth limit in iddfs, or its bound on f in idastar.
    pub bound: Option<Number>,
    /// OPEN before the first visit. CLOSED is then empty.
    pub open: Vec<TraceNode>,
    /// The nodes that were popped and discarded after its last visit.
    pub discarded: Vec<(TraceNode, Discard)>,
    #[doc(hidden)]
    pub left_out: LeftOut,
}

/// A node of the search tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceNode {
    /// Tells it from the other nodes of its iteration.
    pub id: Option<u64>,
    /// Its state's label.
    pub state: String,
    /// The id of its parent. `None` for the start.
    pub parent_id: Option<u64>,
    /// The label of its parent.
    pub parent: Option<String>,
    /// The number of steps from the start.
    pub depth: u32,
    /// The cost of those steps.
    pub g: Number,
    /// The state's heuristic.
    pub h: Number,
    /// What a best-first algorithm orders by, as in [`search_core::Node::f`].
    pub f: Number,
    /// Whether it is in the half of a bidirectional search that begins at the goals.
    pub backward: bool,
}

/// One visit: a row of the OPEN and CLOSED table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// From 1, over the whole run.
    pub number: usize,
    /// The [number](Iteration::number) of its iteration.
    pub iteration: usize,
    /// The nodes that were popped and discarded since the last visit.
    pub discarded: Vec<(TraceNode, Discard)>,
    /// The node visited.
    pub node: TraceNode,
    /// Whether it passed the goal test.
    pub is_goal: bool,
    /// Whether it was expanded. A goal is not, nor a node at the depth limit.
    pub is_expanded: bool,
    /// Its children and illegal candidates, in order.
    pub children: Vec<Child>,
    /// The nodes that a beam then cut from OPEN, or that SMA* dropped.
    pub cut: Vec<TraceNode>,
    /// OPEN after the step, next to pop first.
    pub open: Vec<TraceNode>,
    /// CLOSED after the step, oldest first.
    pub closed: Vec<String>,
    /// What AND-OR or online search did at this step.
    pub notes: Vec<Note<String>>,
    #[doc(hidden)]
    pub left_out: LeftOut,
}

/// How many items of each list were not kept.
#[derive(Clone, Copy, Debug, Default)]
pub struct LeftOut {
    /// From the end of OPEN.
    pub open: usize,
    /// From the start of CLOSED.
    pub closed: usize,
    /// Children, whatever their fate.
    pub children: usize,
    /// Those of them that went on OPEN.
    pub added: usize,
    /// Discarded nodes.
    pub discarded: usize,
    /// Nodes that a beam cut.
    pub cut: usize,
}

/// A child of the node visited, or an illegal candidate for one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Child {
    /// Its state's label.
    pub state: String,
    /// The action that leads to it.
    pub action: String,
    /// What became of it.
    pub fate: ChildFate,
    /// Its g, h and f, and its id if it went on OPEN. `None` if it is illegal.
    pub node: Option<TraceNode>,
}

/// What became of a [`Child`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChildFate {
    /// It was generated, and met this fate.
    Generated(Fate),
    /// The domain rejected it, for this reason.
    Illegal(String),
}

impl ChildFate {
    /// Its name in reports.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Generated(fate) => fate.name(),
            Self::Illegal(_) => "illegal",
        }
    }

    /// Whether the child went on OPEN.
    pub fn is_added(&self) -> bool {
        matches!(self, Self::Generated(fate) if fate.is_added())
    }
}

/// The course of minimax or one of its variants.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GameTrace {
    /// The label of each visit, over the whole run.
    pub visited: Vec<String>,
    /// The label of each node whose value was asked for.
    pub leaves: Vec<String>,
    /// The label of each child that was cut off.
    pub pruned: Vec<String>,
    /// The visits that were kept, parents before their children. The run had `counts.visited`.
    pub steps: Vec<GameStep>,
    /// The value and the tuple of each label's first visit, if the whole order was kept.
    pub(crate) values: Option<IndexMap<String, ValueAndTuple>>,
}

type ValueAndTuple = (Option<Number>, Vec<Number>);

/// One visit of a game tree, with all that happened at that node.
///
/// In negamax, the numbers of a MIN node are as MIN sees them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameStep {
    /// From 1.
    pub number: usize,
    /// The number of its parent's step. `None` for the root.
    pub parent: Option<usize>,
    /// The position's label.
    pub state: String,
    /// The move that led here. `None` for the root.
    pub action: Option<String>,
    /// The number of moves from the root.
    pub depth: u32,
    /// The side to move. With chance or numbered players, read `mover` instead.
    pub player: Player,
    /// Who moves here.
    pub mover: Mover,
    /// α on arrival.
    pub alpha: Number,
    /// β on arrival.
    pub beta: Number,
    /// Whether the game is over here, or the depth limit reached.
    pub is_leaf: bool,
    /// How things stood after each child that was searched.
    pub backups: Vec<Backup>,
    /// The children cut off, each as its label and its move.
    pub pruned: Vec<(String, String)>,
    /// What it handed to its parent. `None` if the run was stopped first.
    pub value: Option<Number>,
    /// What it handed to its parent in a game with tuples, where `value` is only the mover's item.
    pub tuple: Vec<Number>,
    /// At a chance node, the probability of each child, in the order of the search.
    pub probabilities: Vec<Number>,
    /// Whether its value came from the transposition table. `None` if there is no table.
    pub hit: Option<bool>,
    /// Who would move at each child that was cut off.
    #[doc(hidden)]
    pub pruned_movers: Vec<Mover>,
}

/// A node of a game tree just after one of its children was searched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Backup {
    /// The best value so far. At a chance node, the sum of probability × value so far.
    pub best: Number,
    /// α by then.
    pub alpha: Number,
    /// β by then.
    pub beta: Number,
}
