//! Hill climbing: move to the child of lowest h, for as long as it is strictly lower.
//!
//! With several starts, it begins at the one of lowest h. Each time that it is stuck, it begins again
//! at the next, as random-restart hill climbing does.

use std::borrow::Borrow;
use std::cmp::Ordering;

use crate::engine::shared::{Candidate, CurrentPath, PathNode, Run};
use crate::error::Halt;
use crate::observer::{Fate, Node};
use crate::outcome::Status;
use crate::problem::Problem;
use crate::queue::Order;

pub(crate) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    let mut path = CurrentPath::new(&run.settings);
    // The starts that have not been tried, and on top of them the next node of this climb.
    let mut open = PathNode::roots(run)?;
    if open.is_empty() {
        return Ok(Status::NoSolution);
    }
    put_the_best_last(run, &mut open);
    run.events.started(None, &|most| view_open(&path, &open, most));
    while let Some(node) = open.pop() {
        path.back_to(node.entry.depth);
        path.visit(run, node.clone(), open.len(), 0)?;
        let result = path.test_and_close(run, || path.view(&node)).and_then(|()| {
            open.extend(better_child(run, &path, &node)?);
            Ok(())
        });
        run.events.step_ended(result, &|most| view_open(&path, &open, most))?;
    }
    Ok(Status::Stuck)
}

/// Sorts siblings by falling h, and then by the key `ties`.
fn put_the_best_last<P: Problem, N: Borrow<PathNode<P>>>(run: &Run<'_, P>, siblings: &mut [N]) {
    let entry = |node: &N| node.borrow().entry;
    let label = |node: &N| run.problem.label(&node.borrow().state);
    Order::new(&run.settings).stack_siblings(siblings, entry, label);
    siblings.sort_by(|a, b| entry(b).h.partial_cmp(&entry(a).h).unwrap_or(Ordering::Equal));
}

fn view_open<'s, P: Problem>(
    path: &'s CurrentPath<P>,
    open: &'s [PathNode<P>],
    most: usize,
) -> (Vec<Node<'s, P::State>>, usize) {
    (open.iter().rev().take(most).map(|node| path.view(node)).collect(), open.len())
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
