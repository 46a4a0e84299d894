//! Breadth-first search in one call, from one end or from both.

use std::hash::Hash;
use std::ops::Range;

use super::reached::{Answer, Reached, solution_by_steps};
use crate::error::Error;

/// Finds a path with the fewest steps, by breadth-first search.
///
/// `successors` gives the states that are one step from a state. The path's cost is its number of
/// steps. `None` means that no goal can be reached. If the space is endless and has no goal, the
/// search does not end; use [`Search`](crate::Search) to set limits.
///
/// ```
/// let path = search_core::bfs(1, |&n| [n + 1, n * 2], |&n| n == 10)?.unwrap();
/// assert_eq!(path.into_states(), [1, 2, 4, 5, 10]);
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// # Errors
/// If the search reaches more than three billion states.
pub fn bfs<S, I>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Answer<S, usize>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    if is_goal(&start) {
        return Ok(Some(solution_by_steps(vec![start])));
    }
    // States are numbered in the order of the queue, so OPEN is the numbers from `parent` on.
    let (mut reached, mut parent) = (Reached::new(start), 0);
    while parent < reached.len() {
        for child in successors(reached.state(parent)) {
            let (child, is_new) = reached.add(child, parent)?;
            if is_new && is_goal(reached.state(child)) {
                return Ok(Some(solution_by_steps(reached.path(child))));
            }
        }
        parent += 1;
    }
    Ok(None)
}

/// Finds a path with the fewest steps from `start` to `goal`, by breadth-first search from both ends.
///
/// `predecessors` gives the states from which one step leads to a state. Where every step can be
/// taken back, it is the same closure as `successors`. The search ends with `None` as soon as either
/// end has no more states.
///
/// ```
/// let jumps = |&(x, y): &(i32, i32)| {
///     [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
///         .map(|(right, up)| (x + right, y + up))
/// };
/// let path = search_core::bfs_bidirectional((1, 1), (4, 6), jumps, jumps)?.unwrap();
/// assert_eq!(path.cost(), 4);
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// # Errors
/// If the search reaches more than three billion states.
pub fn bfs_bidirectional<S, I, J>(
    start: S,
    goal: S,
    mut successors: impl FnMut(&S) -> I,
    mut predecessors: impl FnMut(&S) -> J,
) -> Answer<S, usize>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    J: IntoIterator<Item = S>,
{
    let mut ends = BothEnds { reached: Reached::new(start), is_backward: vec![false, true] };
    if !ends.reached.add(goal, 1)?.1 {
        return Ok(Some(solution_by_steps(ends.reached.path(0))));
    }
    let (mut forward, mut backward) = (0..1, 1..2);
    while !forward.is_empty() && !backward.is_empty() {
        let meeting = if forward.len() <= backward.len() {
            ends.expand(&mut forward, &mut successors)?
        } else {
            ends.expand(&mut backward, &mut predecessors)?.map(|(to, from)| (from, to))
        };
        if let Some((from, to)) = meeting {
            let (mut states, mut rest) = (ends.reached.path(from), ends.reached.path(to));
            rest.reverse();
            states.append(&mut rest);
            return Ok(Some(solution_by_steps(states)));
        }
    }
    Ok(None)
}

/// Both ends share one table, so one look-up tells whether a child is new and whether the ends meet.
struct BothEnds<S> {
    reached: Reached<S>,
    is_backward: Vec<bool>,
}

impl<S: Clone + Eq + Hash> BothEnds<S> {
    /// Replaces one end's last layer by the next, or else gives a state of that layer and a neighbour
    /// that the other end has reached. Layers are whole, so the first such pair is on a shortest path.
    fn expand<I: IntoIterator<Item = S>>(
        &mut self,
        layer: &mut Range<u32>,
        neighbours: &mut impl FnMut(&S) -> I,
    ) -> Result<Option<(u32, u32)>, Error> {
        let (first_child, side) = (self.reached.len(), self.is_backward[layer.start as usize]);
        for parent in layer.clone() {
            for child in neighbours(self.reached.state(parent)) {
                let (child, is_new) = self.reached.add(child, parent)?;
                if is_new {
                    self.is_backward.push(side);
                } else if self.is_backward[child as usize] != side {
                    return Ok(Some((parent, child)));
                }
            }
        }
        *layer = first_child..self.reached.len();
        Ok(None)
    }
}
