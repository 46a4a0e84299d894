//! Local beam search: keep the best few children of a whole beam of states.
//!
//! ```text
//! loop:
//!     visit the beam in order; a goal ends the climb
//!     children = the first copy of each child of the beam
//!     if no child is better than the best of the beam, the climb ends
//!     beam = the best `beam_width` children
//! ```

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::climber::{Climber, End, Spot};
use super::trials::Trials;
use crate::engine::shared::Run;
use crate::error::Halt;
use crate::note::Note;
use crate::observer::{Discard, Fate};
use crate::outcome::Status;
use crate::problem::Problem;

pub(crate) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    Trials::make_all(run, climb)
}

/// OPEN holds what is left of the beam, and behind that the children so far.
fn climb<P: Problem>(run: &mut Run<'_, P>, climber: &mut Climber<P>) -> Result<End<P>, Halt> {
    let mut top = climber.open[0].clone();
    while !climber.open.is_empty() {
        run.events.noted(|| Note::Beam(climber.open.iter().map(|it| &it.node.state).collect()))?;
        let mut generated = FxHashSet::default();
        for still_to_visit in (0..climber.open.len()).rev() {
            let Some(spot) = climber.open.pop_front() else { break };
            if climber.visit(run, &spot)? {
                climber.end_step(run)?;
                return Ok(End { spot, is_goal: true });
            }
            for candidate in run.children(&spot.node.state)? {
                let Some(step) = run.legal(candidate) else { continue };
                let child = climber.child(run, step)?;
                if generated.insert(child.node.state.clone()) {
                    climber.show_child(run, &child, Fate::Added);
                    climber.open.push_back(child);
                } else {
                    climber.show_child(run, &child, Fate::InOpen);
                }
            }
            if climber.compare(&spot, &top).is_lt() {
                top = spot;
            }
            if still_to_visit == 0 {
                cut(run, climber, &top)?;
            }
            climber.end_step(run)?;
        }
    }
    Ok(End { spot: top, is_goal: false })
}

/// Leaves the next beam on OPEN, or nothing if no child is better than `top`.
fn cut<P: Problem>(
    run: &mut Run<'_, P>,
    climber: &mut Climber<P>,
    top: &Spot<P>,
) -> Result<(), Halt> {
    let children = std::mem::take(&mut climber.open);
    let goes_on = children.iter().any(|child| climber.compare(child, top).is_lt());
    let width = run.settings.beam_width.filter(|_| goes_on).unwrap_or(0);
    let mut is_kept = vec![false; children.len()];
    for place in climber.best_of(run, &children.iter().collect_vec(), width as usize)? {
        climber.open.push_back(children[place].clone());
        is_kept[place] = true;
    }
    for (child, is_kept) in children.iter().zip(is_kept) {
        if !is_kept {
            run.events.discarded(|| climber.view(child), Discard::Cut);
        }
    }
    Ok(())
}
