//! Hill climbing: move to a better child, for as long as there is one.
//!
//! ```text
//! loop:
//!     visit the node; if it is a goal, the climb ends
//!     options = its strictly better children
//!     if there are none, and fewer than `sideways` level moves were made in a row:
//!         options = its children of equal value
//!     if there are no options, the climb ends
//!     node = the option that `choose` takes
//! ```

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;

use super::climber::{Climber, End, Spot};
use super::trials::Trials;
use crate::engine::shared::{Candidate, Run, Stepwise};
use crate::error::Halt;
use crate::observer::{Fate, Node};
use crate::outcome::Status;
use crate::problem::Problem;
use crate::queue::Entry;
use crate::settings::Choose;

pub(crate) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    HillClimbing::start(run)?.run_to_end(run)
}

pub(crate) struct HillClimbing<P: Problem> {
    trials: Trials<P>,
    climber: Climber<P>,
    is_climbing: bool,
    /// The sideways moves in a row.
    level_moves: u32,
}

impl<P: Problem> HillClimbing<P> {
    pub(crate) fn start(run: &mut Run<'_, P>) -> Result<Self, Halt> {
        let mut climber = Climber::new(run)?;
        let mut trials = Trials::new(run)?;
        let is_climbing = trials.begin_climb(run, &mut climber)?;
        Ok(Self { trials, climber, is_climbing, level_moves: 0 })
    }

    /// Expands `spot`, and gives the child to move to.
    fn next(&mut self, run: &mut Run<'_, P>, spot: &Spot<P>) -> Result<Option<Spot<P>>, Halt> {
        let candidates = run.children(&spot.node.state)?;
        let mut children = Vec::new();
        for candidate in &candidates {
            if let Candidate::Legal(step) = candidate {
                children.push(self.climber.child(run, step.clone())?);
            }
        }
        let those = |wanted: Ordering| {
            children
                .iter()
                .filter(|child| self.climber.compare(child, spot) == wanted)
                .collect_vec()
        };
        let mut options = those(Ordering::Less);
        if !options.is_empty() {
            self.level_moves = 0;
        } else if self.level_moves < run.settings.sideways {
            options = those(Ordering::Equal);
            self.level_moves += 1;
        }
        let place = match run.settings.choose {
            Choose::Best => self.climber.best_of(run, &options, 1)?.pop().unwrap_or(0),
            Choose::First => 0,
            Choose::Random => self.climber.chance.pick(options.len())?,
        };
        let chosen = options.get(place).copied();

        let mut children = children.iter();
        for candidate in candidates {
            if run.legal(candidate).is_some()
                && let Some(child) = children.next()
            {
                let is_chosen = chosen.is_some_and(|chosen| std::ptr::eq(chosen, child));
                self.climber.show_child(
                    run,
                    child,
                    if is_chosen { Fate::Added } else { Fate::NotChosen },
                );
            }
        }
        Ok(chosen.cloned())
    }
}

impl<P: Problem> Stepwise<P> for HillClimbing<P> {
    fn step(&mut self, run: &mut Run<'_, P>) -> Result<ControlFlow<Status>, Halt> {
        if !self.is_climbing {
            self.is_climbing = self.trials.begin_climb(run, &mut self.climber)?;
            self.level_moves = 0;
        }
        let Some(spot) = self.climber.open.pop_front().filter(|_| self.is_climbing) else {
            return Ok(Break(Trials::status(run)));
        };
        let is_goal = self.climber.visit(run, &spot)?;
        let next = if is_goal { None } else { self.next(run, &spot)? };
        self.is_climbing = next.is_some();
        if let Some(next) = next {
            self.climber.open.push_front(next);
        } else {
            self.trials.end_climb(run, &self.climber, End { spot, is_goal });
        }
        self.climber.end_step(run)?;
        Ok(if is_goal && self.trials.are_over() { Break(Status::Solved) } else { Continue(()) })
    }

    fn visited(&self) -> Option<(&P::State, Entry<P::Cost>)> {
        self.climber.last().map(|node| (&node.state, node.entry))
    }

    fn view_open(&self, most: usize) -> (Vec<Node<'_, P::State>>, usize) {
        self.climber.view_open(most)
    }

    fn finish(&self, run: &mut Run<'_, P>, end: Result<Status, Halt>) -> Result<Status, Halt> {
        self.trials.report(run, &self.climber);
        end
    }
}
