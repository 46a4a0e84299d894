//! Children that are generated first and looked up later.
//!
//! A look-up in a large table mostly waits for memory. Asking for many slots before using any of them
//! lets the processor wait for all at once.

use crate::cost::Arithmetic;
use crate::engine::shared::Run;
use crate::error::Halt;
use crate::outcome::Limit;
use crate::problem::{Checked, Problem};
use crate::queue::Entry;
use crate::store::{Table, Tree};

/// A child that has been generated, but not yet looked up.
pub(super) struct Pending<P: Problem> {
    pub(super) parent: Entry<P::Cost>,
    pub(super) action: P::Action,
    pub(super) state: P::State,
    pub(super) g: P::Cost,
    /// Its state's hash or index.
    pub(super) key: u64,
}

/// Generates the children of `parent`, and prefetches their slots. With `tests_goals`, a goal among
/// them is a solution.
#[inline(always)]
pub(super) fn generate_children<P: Problem, T: Table<P>>(
    checked: Checked<'_, P>,
    run: &mut Run<'_, P>,
    (tree, reached): (&Tree<P>, &T),
    parent: Entry<P::Cost>,
    tests_goals: bool,
    pending: &mut Vec<Pending<P>>,
) -> Result<(), Halt> {
    let first_child = pending.len();
    let grandparent = tree.parent(parent.id).map(|node| tree.state(node));
    let mut result = Ok(());
    checked.problem.try_successors(
        tree.state(parent.id),
        checked.deadline,
        #[inline(always)]
        |action, state, cost| {
            if result.is_err() {
                return;
            }
            run.generated += 1;
            // Most puzzles can undo a move, and that is never cheaper. This saves the look-up.
            if grandparent == Some(&state) && parent.g.finite_sum(cost).is_some() {
                return;
            }
            result = checked.g(&state, parent.g, cost).and_then(
                #[inline(always)]
                |g| {
                    if tests_goals && checked.is_goal(&state)? {
                        return run.found(tree.path(parent.id, g).then(action, state, g));
                    }
                    if !run.has_room_for(&state, pending.len() - first_child) {
                        return Err(Halt::stopped(Limit::Memory));
                    }
                    let key = T::key(checked.problem, &state);
                    reached.prefetch(key);
                    pending.push(Pending { parent, action, state, g, key });
                    Ok(())
                },
            );
        },
    )?;
    result?;
    run.end_listing(pending.len() - first_child, true)
}
