//! Simulated annealing: accept a worse child now and then, and less often as the temperature falls.
//!
//! ```text
//! visit the start
//! for each temperature T of the schedule:
//!     if the node is a goal or has no children, the climb ends
//!     propose a random child, which is worse than the node by d
//!     if d ≤ 0, or a random number is below e^(−d/T): move to the child, and visit it
//! ```

use super::climber::{Climber, End, Spot};
use super::pool::is_named;
use super::trials::Trials;
use crate::engine::shared::{Candidate, Run};
use crate::error::{Error, Halt};
use crate::note::{Note, Proposal};
use crate::observer::Fate;
use crate::outcome::Status;
use crate::problem::{Move, Problem};
use crate::settings::Schedule;

/// A proposal that is refused is no visit, so the clock is read after this many of them.
const PROPOSALS_BETWEEN_CHECKS: usize = 16;

/// The temperatures that are left, each with its place in the schedule.
type Temperatures<'a> = &'a mut dyn Iterator<Item = (usize, f64)>;

pub(crate) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    Trials::make_all(run, climb)
}

fn climb<P: Problem>(run: &mut Run<'_, P>, climber: &mut Climber<P>) -> Result<End<P>, Halt> {
    let schedule = run.settings.schedule.as_ref().map(Schedule::temperatures);
    let mut temperatures = schedule.into_iter().flatten().enumerate();
    loop {
        let spot = climber.open[0].clone();
        climber.open.pop_front();
        let is_goal = climber.visit(run, &spot)?;
        let next = if is_goal { None } else { next(run, climber, &spot, &mut temperatures)? };
        let goes_on = next.map(|next| climber.open.push_front(next)).is_some();
        climber.end_step(run)?;
        if !goes_on {
            return Ok(End { spot, is_goal });
        }
    }
}

/// Proposes children of `spot` until one is accepted, or the schedule ends.
fn next<P: Problem>(
    run: &mut Run<'_, P>,
    climber: &mut Climber<P>,
    spot: &Spot<P>,
    temperatures: Temperatures<'_>,
) -> Result<Option<Spot<P>>, Halt> {
    let mut steps = Vec::new();
    for candidate in run.children(&spot.node.state)? {
        if let Candidate::Legal(step) = candidate {
            steps.push(step);
        }
    }
    if steps.is_empty() {
        return Ok(None);
    }
    for (place, temperature) in temperatures {
        if place.is_multiple_of(PROPOSALS_BETWEEN_CHECKS) {
            run.checker.deadline.check()?;
        }
        let step = match &run.settings.proposals {
            Some(labels) => named(run.problem, spot, &steps, labels, place)?,
            None => &steps[climber.chance.pick(steps.len())?],
        };
        let child = climber.child(run, step.clone())?;
        let (mut probability, mut is_accepted) = (1.0, true);
        if climber.compare(&child, spot).is_gt() {
            let worse = (child.value() + -spot.value()).to_f64().abs();
            probability = if temperature > 0.0 { (-worse / temperature).exp() } else { 0.0 };
            is_accepted = climber.chance.uniform()? < probability;
        }
        run.events.noted(|| {
            let (state, value) = (&child.node.state, child.value());
            Note::Proposal(Proposal { state, value, temperature, probability, is_accepted })
        })?;
        climber.show_child(run, &child, if is_accepted { Fate::Added } else { Fate::NotChosen });
        if is_accepted {
            return Ok(Some(child));
        }
    }
    Ok(None)
}

/// The step to the child that the key `proposals` has at `place`.
fn named<'a, P: Problem>(
    problem: &P,
    spot: &Spot<P>,
    steps: &'a [Move<P>],
    labels: &[String],
    place: usize,
) -> Result<&'a Move<P>, Error> {
    let children: Vec<_> = steps.iter().map(|(_, child, _)| problem.label(child)).collect();
    Ok(&steps[find(&problem.label(&spot.node.state), &children, labels, place)?])
}

fn find(
    parent: &str,
    children: &[String],
    labels: &[String],
    place: usize,
) -> Result<usize, Error> {
    const MOST_NAMED: usize = 8;
    let number = place + 1;
    let message = match labels.get(place) {
        Some(wanted) if let Some(found) = children.iter().position(|it| is_named(it, wanted)) => {
            return Ok(found);
        }
        Some(wanted) => format!(
            "proposal {number} is `{wanted}`, which is not a child of {parent}; its children are {}{}",
            children[..children.len().min(MOST_NAMED)].join(", "),
            if children.len() > MOST_NAMED { ", …" } else { "" }
        ),
        None => format!(
            "there is no proposal for temperature {number}; give one for each temperature, or \
             shorten the schedule"
        ),
    };
    Err(Error::settings("proposals", message))
}
