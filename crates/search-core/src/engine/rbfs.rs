//! Recursive best-first search, with its calls on a stack of its own.

use std::cmp::Ordering;

use itertools::Itertools;

use super::shared::{CurrentPath, PathNode, Run};
use crate::cost::Cost;
use crate::error::Halt;
use crate::observer::{Discard, Fate, Node};
use crate::outcome::Status;
use crate::problem::Problem;
use crate::queue::Order;

pub(super) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    let (path, order) = (CurrentPath::new(&run.settings), Order::new(&run.settings));
    let mut roots = PathNode::roots(run)?;
    if roots.is_empty() {
        return Ok(Status::NoSolution);
    }
    order.stack_siblings(&mut roots, |it| it.entry, |it| run.problem.label(&it.state));
    let roots = roots.into_iter().map(|step| Child { f: step.entry.h, step }).collect_vec();
    run.events.started(None, &|most| view_by_f(&path, roots.iter(), most));
    let (children, calls) = Default::default();
    let mut rbfs = Rbfs { run, path, order, children, calls, status: Status::NoSolution };
    if let [root] = &roots[..] {
        rbfs.call(root, Cost::INFINITY)?;
    } else {
        // Several starts are the children of a call that has no node.
        if roots.iter().any(|root| root.f == Cost::INFINITY) {
            rbfs.status = Status::Cutoff;
        }
        rbfs.children = roots;
        rbfs.calls.push(Call { first_child: 0, current: None, limit: Cost::INFINITY });
    }
    while let Some(&call) = rbfs.calls.last() {
        rbfs.step(call)?;
    }
    Ok(rbfs.status)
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

/// The first `most` of the waiting children by f, and the number of them all.
fn view_by_f<'s, P: Problem>(
    path: &'s CurrentPath<P>,
    waiting: impl DoubleEndedIterator<Item = &'s Child<P>>,
    most: usize,
) -> (Vec<Node<'s, P::State>>, usize) {
    let by_f = waiting.rev().sorted_by(|a, b| a.f.partial_cmp(&b.f).unwrap_or(Ordering::Equal));
    let length = by_f.len();
    (by_f.take(most).map(|child| child.view(path)).collect(), length)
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

struct Rbfs<'r, 'a, P: Problem> {
    run: &'r mut Run<'a, P>,
    path: CurrentPath<P>,
    order: Order,
    /// The children of every call. Among siblings, the one that wins a tie is last.
    children: Vec<Child<P>>,
    calls: Vec<Call<P::Cost>>,
    status: Status,
}

impl<P: Problem> Rbfs<'_, '_, P> {
    /// Goes on with the deepest call: down into its best child, or back to its caller.
    fn step(&mut self, call: Call<P::Cost>) -> Result<(), Halt> {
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
            return self.call(&child, if second < call.limit { second } else { call.limit });
        }

        for child in self.children.drain(call.first_child..) {
            self.run.events.discarded(|| child.view(&self.path), Discard::OverBound);
        }
        if let Some(place) = self.calls.last_mut().and_then(|caller| caller.current.take()) {
            self.children[place].f = lowest;
        }
        Ok(())
    }

    fn call(&mut self, node: &Child<P>, limit: P::Cost) -> Result<(), Halt> {
        self.path.back_to(node.step.entry.depth);
        self.path.visit(
            self.run,
            node.step.clone(),
            self.children.len(),
            size_of_val(&*self.calls),
        )?;
        self.calls.push(Call { first_child: self.children.len(), current: None, limit });
        let result = self
            .path
            .test_and_close(self.run, || node.view(&self.path))
            .and_then(|()| self.expand(node));

        self.run.events.step_ended(result, &|most| {
            let mut waiting: Vec<_> = self.children.iter().map(Some).collect();
            self.calls
                .iter()
                .filter_map(|call| call.current)
                .for_each(|place| waiting[place] = None);
            view_by_f(&self.path, waiting.into_iter().flatten(), most)
        })
    }

    fn expand(&mut self, node: &Child<P>) -> Result<(), Halt> {
        let (problem, first_child) = (self.run.problem, self.children.len());
        for candidate in self.run.children(&node.step.state)? {
            let Some(legal) = self.run.legal(candidate) else { continue };
            let step = node.step.child(self.run, legal)?;
            let own_f = self.run.checked().f(&step.state, step.entry.g, step.entry.h)?;
            let child = Child { step, f: if own_f < node.f { node.f } else { own_f } };
            let fate = if self.path.prunes(self.run.settings.prune_child, &child.step.state) {
                Fate::OnPath
            } else {
                Fate::Added
            };
            if let Some(action) = &child.step.action {
                self.run.events.child(|| child.view(&self.path), action, fate);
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
