//! The events of a run, for traces, pictures and explanations.

use std::ops::ControlFlow;

use crate::cost::{Cost, Decimal, Number};
use crate::named::named_enum;
use crate::note::Note;
use crate::problem::{Problem, Rejected};
use crate::queue::Entry;
use crate::settings::{Priority, Settings};
use crate::store::NodeId;

named_enum! {
    /// What became of a child.
    Fate {
        /// It was put on OPEN. In hill climbing, annealing and online search: it is the next state.
        Added = "added",
        /// It was put on OPEN in place of a copy that costs more.
        Replaced = "replaced",
        /// It was put on OPEN, and its state was taken out of CLOSED.
        Reopened = "reopened",
        /// It is a goal, and goals are tested at generation.
        Goal = "goal",
        /// It was dropped, because its state is on OPEN.
        InOpen = "in-open",
        /// It was dropped, because its state is in CLOSED.
        InClosed = "in-closed",
        /// It was dropped, because it repeats an ancestor.
        OnPath = "on-path",
        /// It was dropped, because its state was on OPEN once: a beam cut it, or it is a goal already found.
        Seen = "seen",
        /// Hill climbing, annealing or LRTA* did not move to it.
        NotChosen = "not-chosen",
    }
}

impl Fate {
    /// Whether the child went on OPEN.
    pub const fn is_added(self) -> bool {
        matches!(self, Self::Added | Self::Replaced | Self::Reopened)
    }
}

named_enum! {
    /// Why a node left OPEN without a visit.
    Discard {
        /// Its f is over the bound of idastar, branch and bound, or rbfs.
        OverBound = "over-bound",
        /// Its state is in CLOSED.
        InClosed = "in-closed",
        /// It repeats an ancestor.
        OnPath = "on-path",
        /// It fell outside the beam, or SMA* dropped it.
        Cut = "cut",
    }
}

/// A node of the search tree, as an [`Observer`] sees it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Node<'a, S> {
    /// Tells it from the other nodes of its iteration. `None` for a child that was not put on OPEN.
    pub id: Option<u64>,
    /// Its state.
    pub state: &'a S,
    /// Its parent's id and state. `None` for a start.
    pub parent: Option<(u64, &'a S)>,
    /// The number of steps from the start.
    pub depth: u32,
    /// The cost of those steps.
    pub g: Number,
    /// The state's heuristic.
    pub h: Number,
    /// What a best-first algorithm orders by: g for ucs and bidirectional search; h for greedy and
    /// beam; the value in local search; the backed-up value for rbfs and smastar; the score of the
    /// action that leads here for lrtastar; otherwise g + weight × h.
    pub f: Number,
    /// Whether it is in the half of a bidirectional search that begins at the goals. Its `parent`,
    /// `depth` and `g` then count from there.
    pub backward: bool,
}

impl<S> Clone for Node<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Node<'_, S> {}

/// How the f of a [`Node`] is worked out.
#[derive(Clone, Copy)]
pub(crate) struct Viewer {
    priority: Priority,
    weight: Decimal,
}

impl Viewer {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self { priority: settings.algorithm.info().priority, weight: settings.weight }
    }
}

mod sealed {
    use super::{Entry, NodeId, Viewer};

    /// A node as an engine holds it, with its costs in the problem's own type.
    pub struct RawNode<'a, 'e, S, C> {
        pub(crate) entry: &'e Entry<C>,
        pub(crate) state: &'a S,
        pub(crate) parent: Option<(NodeId, &'a S)>,
        pub(crate) viewer: &'a Viewer,
    }

    /// The events that come at each step.
    pub enum Event<'a, A> {
        Visited,
        Expanded,
        Child(&'a A, super::Fate),
    }
}
pub(crate) use sealed::{Event, RawNode};

impl<'a, S, C: Cost> RawNode<'a, '_, S, C> {
    #[inline(always)]
    pub(crate) fn view(&self) -> Node<'a, S> {
        let Self { entry, state, parent, viewer: &Viewer { priority, weight } } = *self;
        let (g, h) = (entry.g.to_number(), entry.h.to_number());
        let f = match (priority, entry.g.finite_sum(entry.h)) {
            (Priority::G, _) => g,
            (Priority::H, _) => h,
            (_, Some(sum)) if weight == Decimal::ONE => sum.to_number(),
            _ => entry.g.to_number().plus_weighted(weight, entry.h.to_number()),
        };
        let (id, parent) = (Some(entry.id.into()), parent.map(|(id, state)| (id.into(), state)));
        Node { id, state, parent, depth: entry.depth, g, h, f, backward: false }
    }
}

impl<A> Event<'_, A> {
    /// Calls the observer's method for this event.
    #[inline(always)]
    pub(crate) fn tell<P: Problem<Action = A>>(
        self,
        observer: &mut (impl Observer<P> + ?Sized),
        mut node: Node<'_, P::State>,
    ) -> ControlFlow<()> {
        match self {
            Self::Visited => return observer.visited(&node),
            Self::Expanded => observer.expanded(&node),
            Self::Child(action, fate) => {
                node.id = node.id.filter(|_| fate.is_added());
                observer.child(&node, action, fate);
            }
        }
        ControlFlow::Continue(())
    }
}

/// Gives at most this many nodes from the front of OPEN, and the length of all of OPEN.
pub(crate) type ViewOpen<'a, S> = &'a dyn Fn(usize) -> (Vec<Node<'a, S>>, usize);

/// Gives at most this many states from the end of CLOSED, and the length of all of CLOSED.
pub(crate) type ViewClosed<'a, S> = &'a dyn Fn(usize) -> (Vec<&'a S>, usize);

/// OPEN and CLOSED at one moment. They cost nothing until they are read.
pub struct Lists<'a, S> {
    pub(crate) open: ViewOpen<'a, S>,
    pub(crate) closed: ViewClosed<'a, S>,
}

impl<'a, S> Lists<'a, S> {
    /// OPEN, next to pop first. For rbfs: the children that wait along the current path. For aostar:
    /// the tips, depth first. For smastar: the whole tree, oldest first.
    pub fn open(&self) -> Vec<Node<'a, S>> {
        (self.open)(usize::MAX).0
    }

    /// CLOSED, oldest first. For the algorithms that keep no table: the states that they would have closed.
    pub fn closed(&self) -> Vec<&'a S> {
        (self.closed)(usize::MAX).0
    }

    /// For the crates of this workspace: the first `most` nodes of OPEN, and its whole length.
    #[doc(hidden)]
    pub fn first_open(&self, most: usize) -> (Vec<Node<'a, S>>, usize) {
        (self.open)(most)
    }

    /// For the crates of this workspace: the last `most` states of CLOSED, and its whole length.
    #[doc(hidden)]
    pub fn last_closed(&self, most: usize) -> (Vec<&'a S>, usize) {
        (self.closed)(most)
    }
}

/// Is told what happens in [`Search::run_observed`](crate::Search::run_observed).
///
/// Each iteration is `started`, and then a series of steps. A step is: any number of `discarded`;
/// `visited`; `reached_goal`, or `expanded` and each `child` and `rejected` candidate in order, or
/// neither at the depth limit; `discarded` for what a beam cuts; and `step_ended`.
///
/// ```
/// use std::ops::ControlFlow;
/// use search_core::{Algorithm, Node, Observer, Problem, Search};
///
/// struct Countdown;
/// # impl Problem for Countdown {
/// #     type State = u32;
/// #     type Action = ();
/// #     type Cost = u32;
/// #     fn start(&self) -> u32 { 3 }
/// #     fn is_goal(&self, n: &u32) -> bool { *n == 0 }
/// #     fn successors(&self, n: &u32, mut emit: impl FnMut((), u32, u32)) { emit((), n - 1, 1) }
/// # }
/// struct Order(Vec<u32>);
///
/// impl Observer<Countdown> for Order {
///     fn visited(&mut self, node: &Node<'_, u32>) -> ControlFlow<()> {
///         self.0.push(*node.state);
///         ControlFlow::Continue(())
///     }
/// }
///
/// let mut order = Order(Vec::new());
/// Search::new(Algorithm::Bfs).run_observed(&Countdown, &mut order)?;
/// assert_eq!(order.0, [3, 2, 1, 0]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub trait Observer<P: Problem> {
    /// Whether to be told of `child`, `rejected` and `step_ended`, which takes time and the memory
    /// for CLOSED. It is asked before each visit, until it first says no.
    fn wants_detail(&self) -> bool {
        true
    }

    /// The starts are on OPEN. `bound` is the iteration's limit in iddfs and idastar. Each trial and
    /// each restart is an iteration too. It is not called
    /// if the run is over before that, as when a start is a goal and goals are tested at generation.
    fn started(&mut self, _bound: Option<Number>, _lists: &Lists<'_, P::State>) {}

    /// A node left OPEN without a visit.
    fn discarded(&mut self, _node: &Node<'_, P::State>, _why: Discard) {}

    /// A node is visited. `Break` ends the run with [`Limit::Interrupt`](crate::Limit::Interrupt).
    fn visited(&mut self, _node: &Node<'_, P::State>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The node just visited is a goal.
    fn reached_goal(&mut self, _node: &Node<'_, P::State>) {}

    /// The node just visited is expanded.
    fn expanded(&mut self, _node: &Node<'_, P::State>) {}

    /// A child was generated by `action`, and met its fate. If it is `backward`, the action leads
    /// from the child to its parent.
    fn child(&mut self, _node: &Node<'_, P::State>, _action: &P::Action, _fate: Fate) {}

    /// The problem rejected a candidate, which is not counted as generated.
    fn rejected(&mut self, _candidate: &Rejected) {}

    /// Something happened that only local, AND-OR or online search has. `Break` ends the run with
    /// [`Limit::Interrupt`](crate::Limit::Interrupt).
    fn noted(&mut self, _note: &Note<&P::State>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The step is over. `Break` ends the run with [`Limit::Interrupt`](crate::Limit::Interrupt).
    fn step_ended(&mut self, _lists: &Lists<'_, P::State>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The bytes that the observer holds, which count toward the memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// For the engines only. It is compiled anew for each observer, so no [`Node`] is built for a
    /// method that does not read it.
    #[doc(hidden)]
    fn raw_event(
        &mut self,
        node: &RawNode<'_, '_, P::State, P::Cost>,
        event: Event<'_, P::Action>,
    ) -> ControlFlow<()> {
        event.tell(self, node.view())
    }
}
