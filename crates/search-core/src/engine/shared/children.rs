//! A node's children in the order that the conventions ask for, with the illegal candidates among them.

use super::run::Run;
use crate::error::Halt;
use crate::problem::{Move, Problem, Rejected};
use crate::settings::{Alphabetical, Children};

const USUAL_CHILDREN: usize = 8;

pub(crate) enum Candidate<P: Problem> {
    Legal(Move<P>),
    Illegal(Box<Rejected>),
}

/// Puts listed siblings in `order`.
pub(crate) fn arrange<T>(order: Children, siblings: &mut [T], label: impl Fn(&T) -> String) {
    match order {
        Children::Listed => {}
        Children::Reversed => siblings.reverse(),
        Children::Alphabetical => {
            siblings.sort_by_cached_key(|sibling| Alphabetical::new(&label(sibling)));
        }
    }
}

/// Puts each illegal candidate at its place among the legal ones.
fn merge<P: Problem>(candidates: &mut Vec<Candidate<P>>, mut illegal: Vec<Rejected>) {
    illegal.sort_by_key(|candidate| candidate.place);
    let mut legal = std::mem::take(candidates).into_iter();
    for candidate in illegal {
        candidates.extend(legal.by_ref().take(candidate.place.saturating_sub(candidates.len())));
        candidates.push(Candidate::Illegal(Box::new(candidate)));
    }
    candidates.extend(legal);
}

impl<P: Problem> Run<'_, P> {
    /// The moves from `state`, with the illegal ones if they are to be shown.
    pub(crate) fn children(&mut self, state: &P::State) -> Result<Vec<Candidate<P>>, Halt> {
        let mut candidates = Vec::with_capacity(USUAL_CHILDREN);
        self.list_children(state, &mut candidates)?;
        Ok(candidates)
    }

    /// The same into an empty buffer.
    #[inline]
    pub(super) fn list_children(
        &mut self,
        state: &P::State,
        candidates: &mut Vec<Candidate<P>>,
    ) -> Result<(), Halt> {
        let mut has_room = true;
        self.problem.try_successors(
            state,
            &self.checker.deadline,
            #[inline(always)]
            |action, child, cost| {
                has_room &= self.has_room_for(&child, candidates.len());
                if has_room {
                    candidates.push(Candidate::Legal((action, child, cost)));
                }
            },
        )?;
        self.end_listing(candidates.len(), has_room)?;
        if self.events.wants_detail() {
            let mut illegal: Option<Vec<_>> = None;
            let add = |candidate| illegal.get_or_insert_default().push(candidate);
            self.problem.try_rejected(state, &self.checker.deadline, add)?;
            if let Some(illegal) = illegal {
                merge(candidates, illegal);
            }
        }
        if self.settings.children != Children::Listed {
            self.arrange(candidates);
        }
        Ok(())
    }

    /// The jumps from a state that `arrival` has reached, into an empty buffer.
    pub(super) fn list_jumps(
        &self,
        state: &P::State,
        arrival: Option<&P::Action>,
        candidates: &mut Vec<Candidate<P>>,
    ) {
        self.problem.jumps(state, arrival, |action, child, cost| {
            candidates.push(Candidate::Legal((action, child, cost)));
        });
        self.arrange(candidates);
    }

    /// The moves that lead to `state`.
    pub(crate) fn parents(&self, state: &P::State) -> Vec<Candidate<P>> {
        let mut candidates = Vec::with_capacity(USUAL_CHILDREN);
        self.problem.predecessors(state, |action, parent, cost| {
            candidates.push(Candidate::Legal((action, parent, cost)));
        });
        self.arrange(&mut candidates);
        candidates
    }

    fn arrange(&self, candidates: &mut [Candidate<P>]) {
        arrange(self.settings.children, candidates, |candidate| match candidate {
            Candidate::Legal((_, state, _)) => self.problem.label(state),
            Candidate::Illegal(rejected) => rejected.state.clone(),
        });
    }

    /// Gives a legal candidate's move, and shows an illegal one to the observer.
    #[inline(always)]
    pub(crate) fn legal(&mut self, candidate: Candidate<P>) -> Option<Move<P>> {
        match candidate {
            Candidate::Legal(legal) => Some(legal),
            Candidate::Illegal(rejected) => {
                self.events.rejected(&rejected);
                None
            }
        }
    }
}
