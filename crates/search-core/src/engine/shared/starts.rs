//! The starts of a run, which are treated as siblings with no parent.

use super::children::arrange;
use super::run::Run;
use crate::error::Halt;
use crate::outcome::Solution;
use crate::problem::{Problem, distinct_starts};
use crate::queue::Entry;
use crate::settings::GoalTest;

/// A start with its entry for OPEN.
type Root<P> = (<P as Problem>::State, Entry<<P as Problem>::Cost>);

impl<P: Problem> Run<'_, P> {
    /// The nodes that a pass begins with, in the order of `children` and with ids from 0.
    /// With `goal_test = "generation"`, a start that is a goal is a solution instead.
    pub(crate) fn roots(&mut self) -> Result<Vec<Root<P>>, Halt> {
        let mut starts = distinct_starts(self.problem);
        arrange(self.settings.children, &mut starts, |start| self.problem.label(start));
        let (mut roots, mut id) = (Vec::with_capacity(starts.len()), 0);
        for start in starts {
            if self.settings.goal_test == GoalTest::Generation && self.checked().is_goal(&start)? {
                self.found(Solution::at(start))?;
            } else {
                let entry = Entry { id, ..Entry::root(self.checked().h(&start)?) };
                roots.push((start, entry));
                (self.last_root, id) = (id, id + 1);
            }
        }
        Ok(roots)
    }
}
