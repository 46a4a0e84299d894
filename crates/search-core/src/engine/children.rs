//! A node's children in the order that the conventions ask for, with the illegal candidates among them.

use super::run::Run;
use crate::alphabetical::Alphabetical;
use crate::conventions::Children;
use crate::error::Halt;
use crate::problem::{Problem, Rejected};

pub(super) enum Candidate<P: Problem> {
    Legal(P::Action, P::State, P::Cost),
    Illegal(Box<Rejected>),
}

/// Puts listed siblings in `order`.
pub(super) fn arrange<T>(order: Children, siblings: &mut [T], label: impl Fn(&T) -> String) {
    match order {
        Children::Listed => {}
        Children::Reversed => siblings.reverse(),
        Children::Alphabetical => {
            siblings.sort_by_cached_key(|sibling| Alphabetical::new(&label(sibling)));
        }
    }
}

impl<P: Problem> Run<'_, P> {
    /// Fills the empty `candidates` with the moves from `state`, and the illegal ones if they are to be shown.
    pub(super) fn list_children(
        &mut self,
        state: &P::State,
        candidates: &mut Vec<Candidate<P>>,
    ) -> Result<(), Halt> {
        let mut has_room = true;
        self.problem.try_successors(state, self.deadline, |action, child, cost| {
            has_room &= self.has_room_for(&child, candidates.len());
            if has_room {
                candidates.push(Candidate::Legal(action, child, cost));
            }
        })?;
        self.end_listing(candidates.len(), has_room)?;
        if self.wants_detail() {
            let mut illegal = Vec::new();
            self.problem.try_rejected(state, self.deadline, |candidate| illegal.push(candidate))?;
            illegal.sort_by_key(|candidate| candidate.place);
            let mut legal = std::mem::take(candidates).into_iter();
            for candidate in illegal {
                candidates
                    .extend(legal.by_ref().take(candidate.place.saturating_sub(candidates.len())));
                candidates.push(Candidate::Illegal(Box::new(candidate)));
            }
            candidates.extend(legal);
        }
        self.arrange(candidates);
        Ok(())
    }

    /// As [`Run::list_children`], for the moves that lead to `state`.
    pub(super) fn list_parents(&self, state: &P::State, candidates: &mut Vec<Candidate<P>>) {
        self.problem.predecessors(state, |action, parent, cost| {
            candidates.push(Candidate::Legal(action, parent, cost));
        });
        self.arrange(candidates);
    }

    fn arrange(&self, candidates: &mut [Candidate<P>]) {
        arrange(self.settings.children, candidates, |candidate| match candidate {
            Candidate::Legal(_, state, _) => self.problem.label(state),
            Candidate::Illegal(rejected) => rejected.state.clone(),
        });
    }

    /// Gives a legal candidate's move, and shows an illegal one to the observer.
    pub(super) fn legal(
        &mut self,
        candidate: Candidate<P>,
    ) -> Option<(P::Action, P::State, P::Cost)> {
        match candidate {
            Candidate::Legal(action, state, cost) => Some((action, state, cost)),
            Candidate::Illegal(rejected) => {
                self.watcher.as_mut()?.rejected(&rejected);
                None
            }
        }
    }
}
