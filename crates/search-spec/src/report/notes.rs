//! What a trace keeps of the notes of local, AND-OR and online search.

use indexmap::{IndexMap, IndexSet};
use search_core::internal::alphabetical_key;
use search_core::{Branch, Note, Number, Proposal};

/// The notes of a run that belong to no single kept step.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunNotes {
    /// Local search: the value of each visit, over the whole run.
    pub values: Vec<Number>,
    /// Local search: for each climb that has a value there, the number of visits before it.
    pub climbs: Vec<usize>,
    /// Local beam search: each beam, over the whole run.
    pub beams: Vec<Vec<String>>,
    /// Annealing: the proposals that were kept, each with the number of the visit that it follows.
    pub proposals: Vec<(usize, Proposal<String>)>,
    /// The estimates, marks and solved states from before the first kept step.
    pub earlier: Vec<Note<String>>,
}

impl RunNotes {
    /// The number of the climb to which a visit belongs. Both count from 1.
    pub fn climb_of(&self, visit: usize) -> usize {
        self.climbs.partition_point(|&before| before < visit)
    }
}

/// What a search knows at some moment. It is built up from the notes until then.
#[derive(Clone, Debug, Default)]
pub struct Knowledge<'a> {
    /// In the order in which the states first got one.
    pub estimates: IndexMap<&'a str, Number>,
    /// The chosen action of each state that has one.
    pub marked: IndexMap<&'a str, &'a Branch<String>>,
    /// The states that are solved.
    pub solved: IndexSet<&'a str>,
}

impl<'a> Knowledge<'a> {
    /// What these notes say.
    pub fn of(notes: &'a [Note<String>]) -> Self {
        let mut knowledge = Self::default();
        knowledge.add(notes);
        knowledge
    }

    /// Adds what later notes say.
    pub fn add(&mut self, notes: &'a [Note<String>]) {
        for note in notes {
            match note {
                Note::Estimate(state, estimate) => _ = self.estimates.insert(state, *estimate),
                Note::Marked(branch) => _ = self.marked.insert(&branch.from, branch),
                Note::Solved(state) => _ = self.solved.insert(state),
                _ => {}
            }
        }
    }

    /// The solved states in alphabetical order.
    pub fn sorted_solved(&self) -> Vec<&'a str> {
        let mut solved: Vec<_> = self.solved.iter().copied().collect();
        solved.sort_by_cached_key(|state| alphabetical_key(state));
        solved
    }
}
