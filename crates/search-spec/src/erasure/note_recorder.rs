//! Deciding which notes of a run are kept, and where.

use std::mem::{Discriminant, discriminant};

use indexmap::IndexMap;
use search_core::Note;

use crate::report::keep::Keep;
use crate::report::notes::RunNotes;
use crate::report::trace::Step;
use crate::system::memory::{Reservation, Reserve, allocated_bytes};

#[derive(Default)]
pub(super) struct NoteRecorder {
    kept: RunNotes,
    proposals_seen: usize,
    /// Whether the next visit is the first of a climb.
    pub(super) begins_climb: bool,
    /// The last note of each kind about each state, from before the first kept step.
    earlier: IndexMap<(Discriminant<Note<String>>, String), Note<String>>,
}

impl NoteRecorder {
    /// Counts a note that follows this many visits, and says whether it is kept.
    pub(super) fn wants<S>(&mut self, note: &Note<S>, keep: &Keep, visits: usize) -> bool {
        match note {
            Note::Value(_) => self.kept.values.len() < keep.order,
            Note::Beam(_) => self.kept.beams.len() < keep.order,
            Note::Proposal(_) => {
                self.proposals_seen += 1;
                keep.steps.contains(&(self.proposals_seen - 1))
            }
            _ => visits <= keep.steps.end,
        }
    }

    /// Keeps a note. `step` is the step under way, if that is kept.
    pub(super) fn add(
        &mut self,
        note: Note<String>,
        visits: usize,
        step: Option<&mut Step>,
        held: &mut Reservation,
    ) {
        let mut bytes = size_of_val(&note);
        note.map(&mut |label| bytes += 2 * size_of::<String>() + allocated_bytes(label.len()));
        match (note, step) {
            (Note::Value(value), _) => {
                if std::mem::take(&mut self.begins_climb) {
                    held.push(&mut self.kept.climbs, self.kept.values.len());
                }
                return held.push(&mut self.kept.values, value);
            }
            (Note::Beam(beam), _) => self.kept.beams.push(beam),
            (Note::Proposal(proposal), _) => self.kept.proposals.push((visits, proposal)),
            (note, Some(step)) => step.notes.push(note),
            (note, None) => {
                let state = match &note {
                    Note::Estimate(state, _) | Note::Solved(state) => state,
                    Note::Marked(branch) => &branch.from,
                    _ => return,
                };
                if self.earlier.insert((discriminant(&note), state.clone()), note).is_some() {
                    return;
                }
            }
        }
        held.add(bytes);
    }

    pub(super) fn finish(self) -> RunNotes {
        RunNotes { earlier: self.earlier.into_values().collect(), ..self.kept }
    }
}
