//! One iteration of IDA* under its default conventions, where a step takes a few dozen cycles.
//!
//! It visits what `depth_first.rs` visits, with less use of the stack. The first child within the
//! bound is visited next and so is never stacked. A child over the bound is counted as popped at once.

use crate::cost::{Arithmetic, Cost};
use crate::engine::shared::{Candidate, CurrentPath, PathNode, Run};
use crate::error::{Halt, Reason};
use crate::outcome::Limit;
use crate::problem::{Checked, Move, Problem, Subtree};
use crate::queue::Entry;
use crate::settings::Deadline;

/// Searches until OPEN is empty. Gives the lowest f that was over the finite `f_limit`, if any was.
pub(crate) fn search<P: Problem>(
    run: &mut Run<'_, P>,
    f_limit: P::Cost,
) -> Result<Option<P::Cost>, Halt> {
    let (mut path, mut lowest_over) = (CurrentPath::new(&run.settings), None);
    for root in PathNode::roots(run)? {
        let over = search_below(run, &mut path, root, f_limit)?;
        lowest_over = over.filter(|&f| lowest_over.is_none_or(|it| f < it)).or(lowest_over);
    }
    Ok(lowest_over)
}

/// The same for `root`, whose parent is on `path`, and all that is below it.
pub(crate) fn search_below<P: Problem>(
    run: &mut Run<'_, P>,
    path: &mut CurrentPath<P>,
    root: PathNode<P>,
    f_limit: P::Cost,
) -> Result<Option<P::Cost>, Halt> {
    let (depth, deadline, mut open) = (root.entry.depth, run.checker.deadline.clone(), Vec::new());
    path.back_to(depth);
    let end = run_loop(run.problem, &deadline, run, path, &mut open, root, f_limit);
    if let Some(reason @ (Reason::Solved | Reason::Stopped(Limit::Visits))) = Halt::reason_of(&end)
    {
        let ends_at_goal = matches!(reason, Reason::Solved);
        uncount_unreached(run, (path.steps(), ends_at_goal), depth, open, f_limit)?;
    }
    end
}

/// As separate arguments, the parts are known not to overlap, so the compiler need not read one of
/// them again after a write to another.
#[inline(never)]
fn run_loop<P: Problem>(
    problem: &P,
    deadline: &Deadline,
    run: &mut Run<'_, P>,
    path: &mut CurrentPath<P>,
    open: &mut Vec<PathNode<P>>,
    root: PathNode<P>,
    f_limit: P::Cost,
) -> Result<Option<P::Cost>, Halt> {
    let (checked, lowest_over) = (Checked { problem, deadline, needs_h: true }, Cost::INFINITY);
    let mut iteration = Iteration { checked, f_limit, lowest_over, generated: 0, over: 0 };
    let is_within = iteration.is_within_bound(root.entry.g.plus(root.entry.h));
    let end = if is_within { iteration.search(root, run, path, open) } else { Ok(()) };
    run.generated += iteration.generated;
    run.discarded += iteration.over;
    end.map(|()| (iteration.over > 0).then_some(iteration.lowest_over))
}

/// What is read and counted for each child, apart from the engine so that it can stay in registers.
struct Iteration<'d, P: Problem> {
    checked: Checked<'d, P>,
    f_limit: P::Cost,
    lowest_over: P::Cost,
    generated: u64,
    over: u64,
}

impl<P: Problem> Iteration<'_, P> {
    #[inline(always)]
    fn search(
        &mut self,
        mut node: PathNode<P>,
        run: &mut Run<'_, P>,
        path: &mut CurrentPath<P>,
        open: &mut Vec<PathNode<P>>,
    ) -> Result<(), Halt> {
        loop {
            let mut first_child = None;
            if path.contains(&node.state) {
                run.discarded += 1;
            } else {
                path.visit(run, node.clone(), open.len(), 0)?;
                if self.checked.is_goal(&node.state)? {
                    run.found(path.solution())?;
                } else if !self.skip_subtree(run, path, &node) {
                    first_child = self.expand(run, (path.parent_state(), &node), open)?;
                }
            }
            if let Some(child) = first_child {
                node = child;
            } else {
                let Some(sibling) = open.pop() else { return Ok(()) };
                node = sibling;
                path.back_to(node.entry.depth);
            }
        }
    }

    /// Adds the domain's own counts for all that is below `node`, if it has them and they are enough.
    #[inline(always)]
    fn skip_subtree(
        &mut self,
        run: &mut Run<'_, P>,
        path: &CurrentPath<P>,
        node: &PathNode<P>,
    ) -> bool {
        let Some(parent) = path.parent_state().filter(|_| !path.is_consulted()) else {
            return false;
        };
        let (Entry { g, h, .. }, f_limit) = (node.entry, self.f_limit);
        let root = Subtree { state: &node.state, parent, g, h, f_limit };
        let Some(counts) = self.checked.problem.count_subtree(&root) else { return false };
        let max_visits = run.checker.limits.max_visits.unwrap_or(u64::MAX);
        // A thread that only summarises needs the lowest h, but not the path to it.
        let has_closest = run.lowest_h.is_some_and(|lowest| counts.lowest_h < lowest);
        if run.visited + counts.visited > max_visits || (has_closest && run.checker.turn.is_none())
        {
            return false;
        }
        run.is_closest(counts.lowest_h);
        run.visited += counts.visited;
        run.expanded += counts.visited + 1;
        self.generated += counts.generated;
        self.over += counts.over;
        if counts.over > 0 && counts.lowest_over < self.lowest_over {
            self.lowest_over = counts.lowest_over;
        }
        true
    }

    /// Gives the first child that is kept, and stacks the others.
    #[inline(always)]
    fn expand(
        &mut self,
        run: &mut Run<'_, P>,
        (grandparent, parent): (Option<&P::State>, &PathNode<P>),
        open: &mut Vec<PathNode<P>>,
    ) -> Result<Option<PathNode<P>>, Halt> {
        let (mut first, mut halt, below) = (None, None, open.len());
        run.expanded += 1;
        self.checked.problem.try_successors(
            &parent.state,
            self.checked.deadline,
            #[inline(always)]
            |action, state, cost| match self.generate((grandparent, parent), (action, state, cost))
            {
                Ok(None) => {}
                Ok(child) if first.is_none() => first = child,
                Ok(Some(child)) if run.has_room_for(&child.state, open.len() - below) => {
                    open.push(child);
                }
                Ok(Some(_)) => halt = Some(Halt::stopped(Limit::Memory)),
                Err(error) => halt = halt.take().or(Some(error)),
            },
        )?;
        if open.len() > below + 1 {
            open[below..].reverse();
            run.end_listing(open.len() - below, true)?;
        }
        halt.map_or(Ok(first), Err)
    }

    /// Generates a child, and gives it unless it steps back or is over the bound.
    #[inline(always)]
    fn generate(
        &mut self,
        (grandparent, parent): (Option<&P::State>, &PathNode<P>),
        (action, state, cost): Move<P>,
    ) -> Result<Option<PathNode<P>>, Halt> {
        self.generated += 1;
        let g = self.checked.g(&state, parent.entry.g, cost)?;
        if grandparent == Some(&state) {
            return Ok(None);
        }
        let h = self.checked.child_h((&parent.state, parent.entry.h), &action, &state)?;
        let f = self.checked.f(&state, g, h)?;
        if !self.is_within_bound(f) {
            return Ok(None);
        }
        let entry = Entry { id: 0, depth: parent.entry.depth + 1, g, h };
        Ok(Some(PathNode { state, action: Some(action), entry }))
    }

    /// A node that is over the bound is counted here.
    #[inline(always)]
    fn is_within_bound(&mut self, f: P::Cost) -> bool {
        if f > self.f_limit {
            self.over += 1;
            self.lowest_over = if f < self.lowest_over { f } else { self.lowest_over };
            return false;
        }
        true
    }
}

/// Corrects `popped` when the run ends in the middle of an iteration. Some children over the bound were
/// counted at once, but come after the path's own node among their siblings, and were never reached.
#[cold]
fn uncount_unreached<P: Problem>(
    run: &mut Run<'_, P>,
    (path, ends_at_goal): (&[PathNode<P>], bool),
    root_depth: u32,
    mut open: Vec<PathNode<P>>,
    f_limit: P::Cost,
) -> Result<(), Halt> {
    let below_root = path.iter().enumerate().skip(root_depth as usize);
    for (depth, parent) in below_root.rev().skip(ends_at_goal.into()) {
        let grandparent = depth.checked_sub(1).map(|depth| &path[depth].state);
        let mut are_over = Vec::new();
        for candidate in run.children(&parent.state)?.into_iter().rev() {
            if let Candidate::Legal((action, state, cost)) = candidate
                && grandparent != Some(&state)
            {
                let h = run.checked().child_h((&parent.state, parent.entry.h), &action, &state)?;
                are_over.push(parent.entry.g.plus(cost).plus(h) > f_limit);
            }
        }
        // From the bottom of the stack: the siblings that still wait, and then the path's own node.
        let waiting =
            open.iter().rev().take_while(|it| it.entry.depth > parent.entry.depth).count();
        open.truncate(open.len() - waiting);
        let unreached: usize =
            are_over.split(|is_over| !is_over).take(waiting + 1).map(<[bool]>::len).sum();
        run.discarded = run.discarded.saturating_sub(unreached as u64);
    }
    Ok(())
}
