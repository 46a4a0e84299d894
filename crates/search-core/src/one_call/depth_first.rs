//! Depth-first search and IDA* in one call. Each keeps a stack of the children still to try.

use std::hash::Hash;

use super::costs::{estimate, sum};
use super::reached::{Answer, Reached, solution, solution_by_steps};
use crate::cost::{Cost, CostOrTuple};

/// Finds a path by depth-first search. It may be far from the shortest.
///
/// The first successor is tried first, as in a recursive search, and no state is visited twice. The
/// search does not use the call stack, so a path may be of any length. In an endless space it may
/// never come back to try a second successor.
///
/// ```
/// let moves = |&n: &u32| [n * 3, n + 1].into_iter().filter(|&next| next <= 11);
/// let path = search_core::dfs(1, moves, |&n| n == 11)?.unwrap();
/// assert_eq!(path.states(), [1, 3, 9, 10, 11]);
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// # Errors
/// If the search reaches more than three billion states.
pub fn dfs<S, I>(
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
    let mut stack = vec![(0, successors(&start).into_iter())];
    let mut reached = Reached::new(start);
    while let Some((parent, children)) = stack.last_mut() {
        let Some(child) = children.next() else {
            stack.pop();
            continue;
        };
        if let (child, true) = reached.add(child, *parent)? {
            if is_goal(reached.state(child)) {
                return Ok(Some(solution_by_steps(reached.path(child))));
            }
            stack.push((child, successors(reached.state(child)).into_iter()));
        }
    }
    Ok(None)
}

/// Finds a path by IDA*. It is a cheapest path if the heuristic is never too high.
///
/// The closures are those of [`astar`](crate::astar). IDA* remembers only the current path, so it needs
/// very little memory. It is slow where many paths lead to one state, as on a grid, and where the
/// costs have many different values.
///
/// ```
/// // Sort a stack of pancakes by flipping its top. Each gap between neighbours needs a flip.
/// let flips = |stack: &[u8; 5]| {
///     [2, 3, 4, 5].map(|count| {
///         let mut flipped = *stack;
///         flipped[..count].reverse();
///         (flipped, 1)
///     })
/// };
/// let gaps = |stack: &[u8; 5]| stack.windows(2).filter(|it| it[0].abs_diff(it[1]) > 1).count();
/// let path = search_core::idastar([3, 2, 1, 5, 4], flips, gaps, |stack| stack.is_sorted())?;
/// assert_eq!(path.unwrap().cost(), 3); // Flip 4, then 5, then 4.
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// # Errors
/// As [`astar`](crate::astar).
pub fn idastar<S, C, I>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    mut heuristic: impl FnMut(&S) -> C,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Answer<S, C>
where
    S: Clone + Eq + Hash,
    C: CostOrTuple,
    I: IntoIterator<Item = (S, C)>,
{
    let Some(mut bound) = estimate(heuristic(&start).wrapped())? else { return Ok(None) };
    if is_goal(&start) {
        return Ok(Some(solution(vec![start], C::unwrapped(Cost::ZERO))));
    }
    // The states of the current path, and for each its g and the children still to try.
    let (mut path, mut stack) = (Reached::new(start), Vec::new());
    while bound < Cost::INFINITY {
        let mut lowest_over = Cost::INFINITY;
        stack.push((Cost::ZERO, successors(path.state(0)).into_iter()));
        while let Some((parent_g, children)) = stack.last_mut() {
            let Some((child, cost)) = children.next() else {
                stack.pop();
                if !stack.is_empty() {
                    path.pop();
                }
                continue;
            };
            // Most steps that repeat a state go straight back, and this test needs no heuristic.
            let depth = path.len() - 1;
            if depth > 0 && *path.state(depth - 1) == child {
                continue;
            }
            let g = sum(*parent_g, cost.wrapped())?;
            let Some(h) = estimate(heuristic(&child).wrapped())? else { continue };
            let f = sum(g, h)?;
            if f > bound && f >= lowest_over {
                continue;
            }
            let (child, true) = path.add(child, depth)? else { continue };
            if f > bound {
                lowest_over = f;
                path.pop();
            } else if is_goal(path.state(child)) {
                return Ok(Some(solution(path.path(child), C::unwrapped(g))));
            } else {
                stack.push((g, successors(path.state(child)).into_iter()));
            }
        }
        bound = lowest_over;
    }
    Ok(None)
}
