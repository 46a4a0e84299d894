//! Every algorithm stops for every limit, and says which.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use search_core::{
    Algorithm, Deadline, Error, Fault, Limit, Problem, Schedule, Search, Status, problem,
};

/// A line with no end, along which the heuristic falls for ever. The goal is on a line of its own.
#[derive(Default)]
pub(crate) struct Endless {
    /// The bytes that each state claims to own.
    owned: usize,
    /// What listing the moves from state 5 does first.
    at_five: Option<Mishap>,
}

type Mishap = fn(&Deadline) -> Result<(), Fault>;

impl Problem for Endless {
    type State = i64;
    type Action = ();
    type Cost = i64;

    fn start(&self) -> i64 {
        0
    }

    fn is_goal(&self, state: &i64) -> bool {
        *state == -1
    }

    fn successors(&self, state: &i64, mut emit: impl FnMut((), i64, i64)) {
        emit((), state + 1, 1);
    }

    fn try_successors(
        &self,
        state: &i64,
        deadline: &Deadline,
        emit: impl FnMut((), i64, i64),
    ) -> Result<(), Fault> {
        self.at_five.filter(|_| *state == 5).map_or(Ok(()), |first| first(deadline))?;
        self.successors(state, emit);
        Ok(())
    }

    fn heuristic(&self, state: &i64) -> i64 {
        (1 << 40) - state
    }

    fn heap_bytes(&self, _: &i64) -> usize {
        self.owned
    }

    fn goals(&self) -> Option<Vec<i64>> {
        Some(vec![-1])
    }

    fn predecessors(&self, state: &i64, mut emit: impl FnMut((), i64, i64)) {
        emit((), state - 1, 1);
    }
}

/// Each algorithm for paths that can be watched, with the keys that it cannot do without.
pub(crate) fn every_search() -> impl Iterator<Item = Search> {
    Algorithm::ALL
        .iter()
        .filter(|it| !it.is_for_games() && it.info().has_steps && !it.info().needs_jumps)
        .map(|&algorithm| match algorithm {
            Algorithm::Dls => Search::new(algorithm).depth_limit(u32::MAX),
            Algorithm::Beam | Algorithm::LocalBeam => Search::new(algorithm).beam_width(2),
            Algorithm::SmaStar => Search::new(algorithm).node_limit(u32::MAX),
            Algorithm::Annealing => Search::new(algorithm).schedule(Schedule::Cooling {
                start: 1.0,
                factor: 1.0,
                length: u32::MAX,
            }),
            _ => Search::new(algorithm),
        })
}

fn assert_stops(limit: Limit, problem: &Endless, limited: impl Fn(Search) -> Search) {
    for search in every_search().map(limited) {
        assert_eq!(search.run(problem).unwrap().status(), Status::Stopped(limit), "{search:?}");
    }
}

#[test]
fn max_visits_allows_exactly_that_many() {
    for search in every_search() {
        // On a line, each step of these two takes time for the whole line.
        let is_slow = matches!(search.algorithm(), Algorithm::AoStar | Algorithm::SmaStar);
        let visits = if is_slow { 300 } else { 3000 };
        let outcome = search.max_visits(visits).run(&Endless::default()).unwrap();
        assert_eq!(
            (outcome.status(), outcome.counts().visited),
            (Status::Stopped(Limit::Visits), visits)
        );
    }
}

#[test]
fn max_time_stops_an_endless_run() {
    assert_stops(Limit::Seconds, &Endless::default(), |search| {
        search.max_time(Duration::from_millis(5))
    });
}

#[test]
fn the_cancel_flag_stops_a_run() {
    assert_stops(Limit::Interrupt, &Endless::default(), |search| {
        search.cancel(Arc::new(AtomicBool::new(true)))
    });
}

#[test]
fn max_memory_counts_what_states_own_to_within_a_quarter() {
    let problem = Endless { owned: 1 << 20, ..Endless::default() };
    for search in every_search().filter(|search| search.algorithm() != Algorithm::Iddfs) {
        let outcome = search.clone().max_memory(600 << 20).run(&problem).unwrap();
        assert_eq!(outcome.status(), Status::Stopped(Limit::Memory), "{search:?}");
        // Rbfs holds each state of its path twice: there, and among its siblings.
        let copies = if search.algorithm() == Algorithm::Rbfs { 2 } else { 1 };
        let held = outcome.counts().visited * copies;
        assert!((450..=750).contains(&held), "{} held {held} MiB", search.algorithm());
    }
}

#[test]
fn max_memory_holds_within_one_expansion() {
    // Each child has a share in the token, which so counts those that exist.
    let (token, most) = (Rc::new(()), Cell::new(0));
    let child = |place| {
        most.set(most.get().max(Rc::strong_count(&token)));
        (([place; 128], Rc::clone(&token)), 1)
    };
    let wide = problem(child(0_u64).0, |_| (1..5000).map(child), |_| false);
    for search in every_search().filter(|search| search.algorithm() != Algorithm::Bidirectional) {
        let outcome = search.clone().max_memory(1 << 20).run(&wide).unwrap();
        assert_eq!(outcome.status(), Status::Stopped(Limit::Memory), "{}", search.algorithm());
        assert!(most.get() < 1024, "{} held {} states of 1 KiB", search.algorithm(), most.get());
    }
}

#[test]
fn a_deadline_that_passes_inside_the_domain_is_a_limit_and_no_error() {
    let wait = |deadline: &Deadline| loop {
        deadline.check()?;
    };
    let problem = Endless { at_five: Some(wait), ..Endless::default() };
    assert_stops(Limit::Seconds, &problem, |search| search.max_time(Duration::from_millis(5)));
}

#[test]
fn a_fault_of_the_domain_ends_the_run_with_its_message() {
    let problem =
        Endless { at_five: Some(|_| Err(Fault::new("division by zero"))), ..Endless::default() };
    for search in every_search() {
        let error = search.run(&problem).unwrap_err();
        assert!(matches!(&error, Error::Fault(_)) && error.to_string() == "division by zero");
    }
}

#[test]
fn a_run_that_gives_up_can_show_how_near_it_came() {
    let outcome = Search::new(Algorithm::Greedy)
        .max_visits(4)
        .keep_closest(true)
        .run(&Endless::default())
        .unwrap();
    assert_eq!(outcome.closest().unwrap().states(), [0, 1, 2, 3]);
}
