//! Hill climbing: move to the child of lowest h, for as long as it is strictly lower.

use super::children::Candidate;
use super::run::Run;
use super::trail::{Step, Trail};
use crate::cost::Arithmetic;
use crate::error::Halt;
use crate::observer::Fate;
use crate::outcome::Status;
use crate::problem::Problem;
use crate::queue::Order;

pub(super) fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Status, Halt> {
    let settings = run.settings;
    let mut climb = Climb {
        next: Some(Step::root(run)?),
        trail: Trail::new(settings),
        order: Order::new(settings),
        run,
    };
    if let Some(watcher) = &mut climb.run.watcher {
        watcher.started(None, &|| {
            climb.next.iter().map(|next| climb.trail.view(settings, next)).collect()
        });
    }
    while let Some(node) = climb.next.take() {
        climb.step(&node)?;
    }
    Ok(Status::Stuck)
}

struct Climb<'r, 'a, P: Problem> {
    run: &'r mut Run<'a, P>,
    trail: Trail<P>,
    order: Order,
    /// All that there is of OPEN.
    next: Option<Step<P>>,
}

impl<P: Problem> Climb<'_, '_, P> {
    fn step(&mut self, node: &Step<P>) -> Result<(), Halt> {
        let settings = self.run.settings;
        self.trail.visit(self.run, node.clone(), 0, 0)?;
        let result = self
            .trail
            .test_and_close(self.run, || self.trail.view(settings, node))
            .and_then(|()| self.choose(node));
        match &mut self.run.watcher {
            Some(watcher) => watcher.step_ended(result, &|| {
                self.next.iter().map(|next| self.trail.view(settings, next)).collect()
            }),
            None => result,
        }
    }

    /// Expands `node`, and makes its best child the next, if that is an improvement.
    fn choose(&mut self, node: &Step<P>) -> Result<(), Halt> {
        let mut candidates = Vec::new();
        self.run.list_children(&node.state, &mut candidates)?;
        let mut children = Vec::new();
        for candidate in &candidates {
            if let Candidate::Legal(action, state, cost) = candidate {
                children.push(node.child(self.run, (action.clone(), state.clone(), *cost))?);
            }
        }
        let mut ranked: Vec<&Step<P>> = children.iter().collect();
        self.order.stack_siblings(
            &mut ranked,
            |step| step.entry,
            |step| self.run.problem.label(&step.state),
        );
        let best = ranked.into_iter().rev().min_by_key(|step| step.entry.h.rank());
        self.next = best.filter(|best| best.entry.h < node.entry.h).cloned();

        let mut children = children.iter();
        for candidate in candidates {
            if let Some(child) = self.run.legal(candidate).and_then(|_| children.next()) {
                let is_next =
                    self.next.as_ref().is_some_and(|next| next.entry.id == child.entry.id);
                self.trail.show_child(
                    self.run,
                    child,
                    if is_next { Fate::Added } else { Fate::NotChosen },
                );
            }
        }
        Ok(())
    }
}
