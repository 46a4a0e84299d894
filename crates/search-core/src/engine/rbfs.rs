//! Recursive best-first search, with its calls on a stack of its own.

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;

use super::shared::{CurrentPath, PathNode, Run, Stepwise};
use crate::cost::Cost;
use crate::error::Halt;
use crate::observer::{Discard, Fate, Node};
use crate::outcome::Status;
use crate::problem::Problem;
use crate::queue::{Entry, Order};

pub(super) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    Rbfs::start(run)?.run_to_end(run)
}

/// A node with its backed-up f.
struct Child<P: Problem> {
    step: PathNode<P>,
    f: P::Cost,
}

impl<P: Problem> Child<P> {
    fn view<'s>(&'s self, path: &'s CurrentPath<P>) -> Node<'s, P::State> {
        Node { f: self.f.to_number(), ..path.view(&self.step) }
    }
}

/// The call for one node of the path.
#[derive(Clone, Copy)]
struct Call<C> {
    /// Where its children begin in `children`.
    first_child: usize,
    /// The child that is being searched, if one is.
    current: Option<usize>,
    /// The f of the best alternative higher up.
    limit: C,
}

pub(super) struct Rbfs<P: Problem> {
    /// The only start, until it is called. Several starts are the children of a call with no node.
    root: Option<Child<P>>,
    path: CurrentPath<P>,
    order: Order,
    /// The children of every call. Among siblings, the one that wins a tie is last.
    children: Vec<Child<P>>,
    calls: Vec<Call<P::Cost>>,
    status: Status,
}

impl<P: Problem> Stepwise<P> for Rbfs<P> {
    fn step(&mut self, run: &mut Run<'_, P>) -> Result<ControlFlow<Status>, Halt> {
        match (self.root.take(), self.calls.last()) {
            (Some(root), _) => self.call(run, &root, Cost::INFINITY).map(Continue),
            (None, Some(&call)) => self.go_on(run, call).map(Continue),
            (None, None) => Ok(Break(self.status)),
        }
    }

    fn visited(&self) -> Option<(&P::State, Entry<P::Cost>)> {
        self.path.last()
    }

    /// The children that wait, by f.
    fn view_open(&self, most: usize) -> (Vec<Node<'_, P::State>>, usize) {
        let mut waiting: Vec<_> = self.children.iter().chain(&self.root).map(Some).collect();
        self.calls.iter().filter_map(|call| call.current).for_each(|place| waiting[place] = None);
        let waiting = waiting.into_iter().flatten().rev();
        let by_f = waiting.sorted_by(|a, b| a.f.partial_cmp(&b.f).unwrap_or(Ordering::Equal));
        let length = by_f.len();
        (by_f.take(most).map(|child| child.view(&self.path)).collect(), length)
    }
}

impl<P: Problem> Rbfs<P> {
    pub(super) fn start(run: &mut Run<'_, P>) -> Result<Self, Halt> {
        let (path, order) = (CurrentPath::new(&run.settings), Order::new(&run.settings));
        let mut roots = PathNode::roots(run)?;
        order.stack_siblings(&mut roots, |it| it.entry, |it| run.problem.label(&it.state));
        let mut children =
            roots.into_iter().map(|step| Child { f: step.entry.h, step }).collect_vec();
        let root = if children.len() == 1 { children.pop() } else { None };
        let mut calls = Vec::new();
        if root.is_none() {
            calls.push(Call { first_child: 0, current: None, limit: Cost::INFINITY });
        }
        let has_dead_end = children.iter().any(|start| start.f == Cost::INFINITY);
        let status = if has_dead_end { Status::Cutoff } else { Status::NoSolution };
        let search = Self { root, path, order, children, calls, status };
        run.events.started(None, &|most| search.view_open(most));
        Ok(search)
    }

    /// Goes on with the deepest call: down into its best child, or back to its caller.
    fn go_on(&mut self, run: &mut Run<'_, P>, call: Call<P::Cost>) -> Result<(), Halt> {
        let (mut best, mut lowest, mut second) = (None, P::Cost::INFINITY, P::Cost::INFINITY);
        for (place, child) in self.children.iter().enumerate().skip(call.first_child).rev() {
            if child.f < lowest {
                (best, lowest, second) = (Some(place), child.f, lowest);
            } else if child.f < second {
                second = child.f;
            }
        }
        self.calls.pop();
        if let Some(place) = best.filter(|_| lowest <= call.limit) {
            self.calls.push(Call { current: best, ..call });
            let child = Child { step: self.children[place].step.clone(), f: lowest };
            return self.call(run, &child, if second < call.limit { second } else { call.limit });
        }

        for child in self.children.drain(call.first_child..) {
            run.events.discarded(|| child.view(&self.path), Discard::OverBound);
        }
        if let Some(place) = self.calls.last_mut().and_then(|caller| caller.current.take()) {
            self.children[place].f = lowest;
        }
        Ok(())
    }

    fn call(&mut self, run: &mut Run<'_, P>, node: &Child<P>, limit: P::Cost) -> Result<(), Halt> {
        self.path.back_to(node.step.entry.depth);
        self.path.visit(run, node.step.clone(), self.children.len(), size_of_val(&*self.calls))?;
        self.calls.push(Call { first_child: self.children.len(), current: None, limit });
        let result = self
            .path
            .test_and_close(run, || node.view(&self.path))
            .and_then(|()| self.expand(run, node));

        run.events.step_ended(result, &|most| self.view_open(most))
    }

    fn expand(&mut self, run: &mut Run<'_, P>, node: &Child<P>) -> Result<(), Halt> {
        let (problem, first_child) = (run.problem, self.children.len());
        for candidate in run.children(&node.step.state)? {
            let Some(legal) = run.legal(candidate) else { continue };
            let step = node.step.child(run, legal)?;
            let own_f = run.checked().f(&step.state, step.entry.g, step.entry.h)?;
            let child = Child { step, f: if own_f < node.f { node.f } else { own_f } };
            let fate = if self.path.prunes(run.settings.prune_child, &child.step.state) {
                Fate::OnPath
            } else {
                Fate::Added
            };
            if let Some(action) = &child.step.action {
                run.events.child(|| child.view(&self.path), action, fate);
            }
            if fate == Fate::Added {
                if child.f == Cost::INFINITY {
                    // Only the heuristic says that this is a dead end.
                    self.status = Status::Cutoff;
                }
                self.children.push(child);
            }
        }
        let siblings = &mut self.children[first_child..];
        self.order.stack_siblings(
            siblings,
            |child| child.step.entry,
            |child| problem.label(&child.step.state),
        );
        Ok(())
    }
}
