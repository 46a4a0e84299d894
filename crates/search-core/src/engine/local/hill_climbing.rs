//! Hill climbing: move to the child of lowest h, for as long as it is strictly lower.
//!
//! With several starts, it begins at the one of lowest h. Each time that it is stuck, it begins again
//! at the next, as random-restart hill climbing does.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::engine::shared::{Candidate, CurrentPath, PathNode, Run, Stepwise};
use crate::error::Halt;
use crate::observer::{Fate, Node};
use crate::outcome::Status;
use crate::problem::Problem;
use crate::queue::{Entry, Order};

pub(crate) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    HillClimbing::start(run)?.run_to_end(run)
}

pub(crate) struct HillClimbing<P: Problem> {
    path: CurrentPath<P>,
    /// The starts that have not been tried, and on top of them the next node of this climb.
    open: Vec<PathNode<P>>,
}

impl<P: Problem> HillClimbing<P> {
    pub(crate) fn start(run: &mut Run<'_, P>) -> Result<Self, Halt> {
        let mut open = PathNode::roots(run)?;
        put_the_best_last(run, &mut open);
        let search = Self { path: CurrentPath::new(&run.settings), open };
        run.events.started(None, &|most| search.view_open(most));
        Ok(search)
    }
}

impl<P: Problem> Stepwise<P> for HillClimbing<P> {
    fn step(&mut self, run: &mut Run<'_, P>) -> Result<ControlFlow<Status>, Halt> {
        let Self { path, open } = self;
        let Some(node) = open.pop() else {
            let had_no_start = run.visited == 0;
            return Ok(Break(if had_no_start { Status::NoSolution } else { Status::Stuck }));
        };
        path.back_to(node.entry.depth);
        path.visit(run, node.clone(), open.len(), 0)?;
        let result = path.test_and_close(run, || path.view(&node)).and_then(|()| {
            open.extend(better_child(run, path, &node)?);
            Ok(())
        });
        run.events.step_ended(result, &|most| self.view_open(most)).map(Continue)
    }

    fn visited(&self) -> Option<(&P::State, Entry<P::Cost>)> {
        self.path.last()
    }

    fn view_open(&self, most: usize) -> (Vec<Node<'_, P::State>>, usize) {
        self.path.view_stack(&self.open, most)
    }
}

/// Sorts siblings by falling h, and then by the key `ties`.
fn put_the_best_last<P: Problem, N: Borrow<PathNode<P>>>(run: &Run<'_, P>, siblings: &mut [N]) {
    let entry = |node: &N| node.borrow().entry;
    let label = |node: &N| run.problem.label(&node.borrow().state);
    Order::new(&run.settings).stack_siblings(siblings, entry, label);
    siblings.sort_by(|a, b| entry(b).h.partial_cmp(&entry(a).h).unwrap_or(Ordering::Equal));
}

/// Expands `node`, and gives its best child if that is an improvement.
fn better_child<P: Problem>(
    run: &mut Run<'_, P>,
    path: &CurrentPath<P>,
    node: &PathNode<P>,
) -> Result<Option<PathNode<P>>, Halt> {
    let candidates = run.children(&node.state)?;
    let mut children = Vec::new();
    for candidate in &candidates {
        if let Candidate::Legal(legal) = candidate {
            children.push(node.child(run, legal.clone())?);
        }
    }
    let mut ranked: Vec<&PathNode<P>> = children.iter().collect();
    put_the_best_last(run, &mut ranked);
    let best = ranked.pop().filter(|best| best.entry.h < node.entry.h);

    let mut children = children.iter();
    for candidate in candidates {
        if let Some((action, ..)) = run.legal(candidate)
            && let Some(child) = children.next()
        {
            let is_best = best.is_some_and(|best| best.entry.id == child.entry.id);
            let fate = if is_best { Fate::Added } else { Fate::NotChosen };
            run.events.child(|| path.view(child), &action, fate);
        }
    }
    Ok(best.cloned())
}
