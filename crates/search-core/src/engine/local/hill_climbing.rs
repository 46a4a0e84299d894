//! Hill climbing: move to the child of lowest h, for as long as it is strictly lower.

use crate::cost::Arithmetic;
use crate::engine::shared::{Candidate, CurrentPath, PathNode, Run};
use crate::error::Halt;
use crate::observer::{Fate, Node};
use crate::outcome::Status;
use crate::problem::Problem;
use crate::queue::Order;

pub(crate) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    let mut path = CurrentPath::new(&run.settings);
    let mut next = Some(PathNode::root(run)?);
    run.events.started(None, &|most| view_open(&path, next.as_slice(), most));
    while let Some(node) = next.take() {
        path.visit(run, node.clone(), 0, 0)?;
        let result = path.test_and_close(run, || path.view(&node)).and_then(|()| {
            next = better_child(run, &path, &node)?;
            Ok(())
        });
        run.events.step_ended(result, &|most| view_open(&path, next.as_slice(), most))?;
    }
    Ok(Status::Stuck)
}

fn view_open<'s, P: Problem>(
    path: &'s CurrentPath<P>,
    next: &'s [PathNode<P>],
    most: usize,
) -> (Vec<Node<'s, P::State>>, usize) {
    (next.iter().take(most).map(|next| path.view(next)).collect(), next.len())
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
    let order = Order::new(&run.settings);
    order.stack_siblings(&mut ranked, |it| it.entry, |it| run.problem.label(&it.state));
    let best = ranked.into_iter().rev().min_by_key(|child| child.entry.h.rank());
    let best = best.filter(|best| best.entry.h < node.entry.h);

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
