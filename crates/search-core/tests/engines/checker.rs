//! The checker finds each kind of flaw, in the state where it shows.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use proptest::prelude::*;
use search_core::{Deadline, Fault, FlawKind, Problem, check};

use crate::random::{graphs, seeded};

/// Its `note` is no part of equality, and should be none of the hash.
#[derive(Clone, Debug, Eq)]
struct Place {
    at: i32,
    note: i32,
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Hash for Place {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.at, self.note).hash(hasher);
    }
}

/// A walk from 0 to 5, one step or two at a time, with every hook and at most one flaw, at 3.
struct Walk {
    flaw: Option<FlawKind>,
    /// How often the moves from 3 were asked for.
    asked: Cell<i32>,
}

impl Walk {
    /// 1 where the flaw shows, and otherwise 0.
    fn slip(&self, kind: FlawKind, at: i32) -> i32 {
        i32::from(self.flaw == Some(kind) && at == 3)
    }
}

impl Problem for Walk {
    type State = Place;
    type Action = i32;
    type Cost = i32;

    fn start(&self) -> Place {
        Place { at: 0, note: 0 }
    }

    fn is_goal(&self, place: &Place) -> bool {
        place.at == 5 || self.slip(FlawKind::BadGoals, place.at) == 1
    }

    fn successors(&self, &Place { at, .. }: &Place, mut emit: impl FnMut(i32, Place, i32)) {
        self.asked.set(self.asked.get() + i32::from(at == 3));
        let is_reversed = self.slip(FlawKind::NotRepeatable, at) * self.asked.get() % 2 == 1;
        for step in
            if is_reversed { [2, 1] } else { [1, 2] }.into_iter().filter(|step| at + step <= 5)
        {
            let note = step * self.slip(FlawKind::BadEquality, at + step);
            emit(step, Place { at: at + step, note }, step - 9 * self.slip(FlawKind::BadCost, at));
        }
    }

    fn try_successors(
        &self,
        place: &Place,
        _: &Deadline,
        mut emit: impl FnMut(i32, Place, i32),
    ) -> Result<(), Fault> {
        if self.slip(FlawKind::Fault, place.at) == 1 {
            return Err(Fault::new("no moves here"));
        }
        self.successors(place, &mut emit);
        Ok(())
    }

    fn heuristic(&self, place: &Place) -> i32 {
        -self.slip(FlawKind::BadHeuristic, place.at)
    }

    fn heuristic_after(&self, parent: &Place, _: i32, _: &i32, _: &Place) -> Option<i32> {
        (self.slip(FlawKind::IncrementalHeuristic, parent.at) == 1).then_some(7)
    }

    fn label(&self, place: &Place) -> String {
        place.at.to_string()
    }

    fn index_len(&self) -> Option<usize> {
        Some(6).filter(|_| self.flaw != Some(FlawKind::BadEquality))
    }

    fn index(&self, place: &Place) -> usize {
        (place.at - self.slip(FlawKind::BadIndex, place.at)).try_into().unwrap()
    }

    fn goals(&self) -> Option<Vec<Place>> {
        Some(vec![Place { at: 5, note: 0 }])
    }

    fn predecessors(&self, &Place { at, .. }: &Place, mut emit: impl FnMut(i32, Place, i32)) {
        let longest = 2 + self.slip(FlawKind::BadPredecessors, at);
        (1..=longest.min(at)).for_each(|step| emit(step, Place { at: at - step, note: 0 }, step));
    }
}

#[test]
fn a_sound_domain_passes_with_the_number_of_its_states() {
    assert_eq!(check(&Walk { flaw: None, asked: Cell::new(0) }, 100), Ok(6));
}

#[test]
fn each_flaw_is_found_where_it_is() {
    use FlawKind::{
        BadCost, BadEquality, BadGoals, BadHeuristic, BadIndex, BadPredecessors, Fault,
        IncrementalHeuristic, NotRepeatable,
    };
    for kind in [
        NotRepeatable,
        BadEquality,
        BadCost,
        BadHeuristic,
        IncrementalHeuristic,
        BadIndex,
        BadGoals,
        BadPredecessors,
        Fault,
    ] {
        let flaw = check(&Walk { flaw: Some(kind), asked: Cell::new(0) }, 100).unwrap_err();
        assert_eq!((flaw.kind, flaw.state.as_str()), (kind, "3"), "{flaw}");
    }
}

#[test]
fn a_domain_that_changes_later_fails_the_replay() {
    // The checker asks twice about each state and the search once; the replay asks a fourth time.
    let asked = Cell::new(0);
    let successors = |&at: &u8| {
        asked.set(asked.get() + u8::from(at == 0));
        (at == 0 && asked.get() <= 3).then_some((1, 1))
    };
    let flaw = check(&search_core::problem(0, successors, |&at| at == 1), 100).unwrap_err();
    assert_eq!((flaw.kind, flaw.state.as_str()), (FlawKind::BadSolution, "0"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_flaw_is_found_in_a_sound_graph(graph in graphs()) {
        prop_assert_eq!(check(&graph, 100).err(), None);
    }
}
