//! Which end of a search takes the next step.

use crate::auto::search::{Backward, Forward, Key};
use crate::packed::PackedTask;
use crate::task::Task;

pub(super) type Moves<'a, W> = (&'a Task, &'a PackedTask<W>);

/// The side to expand, the other side, and the moves of the first.
pub(super) fn sides<'a, S, W: Key>(
    (from_start, forward): (&'a mut S, &'a Forward<W>),
    (from_goals, backward): (&'a mut Option<S>, Option<&'a Backward<W>>),
    goes_backward: bool,
) -> (&'a mut S, Option<&'a S>, Moves<'a, W>) {
    match (from_goals.as_mut(), backward) {
        (Some(side), Some(backward)) if goes_backward => {
            (side, Some(from_start), (&backward.task, &backward.packed))
        }
        (other, _) => (from_start, other.map(|it| &*it), (forward.task, &forward.packed)),
    }
}
