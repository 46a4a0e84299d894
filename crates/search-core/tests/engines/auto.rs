//! `auto`: the general search, a domain's own answer, and what the context gives to the domain.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Barrier};
use std::time::Duration;

use proptest::prelude::*;
use search_core::{
    Algorithm, Answer, AutoContext, Error, Lexicographic, Limit, Observer, OutcomeOf, Problem,
    Search, Status, problem,
};

use crate::limits::Endless;
use crate::random::{graphs_with_starts, seeded};

fn auto() -> Search {
    Search::new(Algorithm::Auto)
}

type Reply = Result<Option<Answer<u32, char>>, Error>;

/// From 0 to 2, by a slow or a fast move for each step. It gives goals but no predecessors.
struct Line<F>(F);

impl<F: Fn(&AutoContext) -> Reply> Problem for Line<F> {
    type State = u32;
    type Action = char;
    type Cost = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, state: &u32) -> bool {
        *state == 2
    }

    fn successors(&self, state: &u32, mut emit: impl FnMut(char, u32, u32)) {
        emit('s', state + 1, 5);
        emit('f', state + 1, 3);
    }

    fn goals(&self) -> Option<Vec<u32>> {
        Some(vec![2])
    }

    fn solve_optimally(&self, context: &AutoContext) -> Reply {
        self.0(context)
    }
}

fn run<F: Fn(&AutoContext) -> Reply>(search: &Search, own: F) -> OutcomeOf<Line<F>> {
    search.run(&Line(own)).unwrap()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_general_search_is_optimal_whatever_the_heuristic_says(mut space in graphs_with_starts()) {
        space.graph.h.iter_mut().step_by(2).for_each(|h| *h = u32::MAX);
        let lowest = space.starts.iter().filter_map(|&start| space.graph.lowest_cost(start)).min();
        let outcome = auto().keep_closest(true).run(&space).unwrap();
        prop_assert_eq!(outcome.solution().map(search_core::Solution::cost), lowest);
        prop_assert_eq!(outcome.status(), lowest.map_or(Status::NoSolution, |_| Status::Solved));
        let has_two_ends = !space.graph.is_indexed && !space.graph.goals.is_empty();
        prop_assert_eq!(outcome.method().unwrap().contains("both ends"), has_two_ends);
    }
}

#[test]
fn goals_without_predecessors_are_searched_from_one_end() {
    let outcome = run(&auto(), |_| Ok(None));
    assert_eq!(outcome.method(), Some("uniform-cost search"));
    assert_eq!(outcome.solution().unwrap().cost(), 6);
}

#[test]
fn a_path_from_the_domain_is_replayed_and_costed() {
    let by_states = run(&auto(), |_| Ok(Some(Answer::from_states(vec![0, 1, 2], "by heart"))));
    let path = by_states.solution().unwrap();
    assert_eq!((path.actions(), path.cost()), (&['f', 'f'][..], 6));
    assert_eq!(by_states.method(), Some("by heart"));

    let by_actions = run(&auto(), |_| Ok(Some(Answer::from_actions(0, vec!['s', 'f'], ""))));
    let path = by_actions.solution().unwrap();
    assert_eq!((path.states(), path.cost()), (&[0, 1, 2][..], 8));
}

#[test]
fn a_wrong_path_from_the_domain_is_an_error() {
    for (answer, mistake) in [
        (Answer::from_states(vec![], ""), "does not begin at a start"),
        (Answer::from_states(vec![1, 2], ""), "does not begin at a start"),
        (Answer::from_states(vec![0, 2], ""), "move 1, from 0"),
        (Answer::from_states(vec![0, 1], ""), "ends at 1, which is not a goal"),
        (Answer::from_actions(0, vec!['f', 'x'], ""), "move 2, from 1"),
    ] {
        let error = auto().run(&Line(|_: &_| Ok(Some(answer.clone())))).unwrap_err();
        assert!(error.to_string().contains(mistake), "{error}");
    }
}

#[test]
fn every_limit_stops_the_general_search_and_a_search_that_the_domain_runs() {
    for (search, limit) in [
        (auto().max_visits(50), Limit::Visits),
        (auto().max_time(Duration::from_millis(5)), Limit::Seconds),
        (auto().max_memory(1 << 18), Limit::Memory),
        (auto().cancel(Arc::new(AtomicBool::new(true))), Limit::Interrupt),
    ] {
        assert_eq!(search.run(&Endless::default()).unwrap().status(), Status::Stopped(limit));
        let outcome = run(&search, |context| {
            let endless = problem(0, |&n| [(n + 1, 1)], |_| false);
            let outcome = Search::new(Algorithm::Bfs).limits(context.limits()).run(&endless)?;
            Ok(Some(Answer::from_outcome(outcome, "")))
        });
        assert_eq!(outcome.status(), Status::Stopped(limit));
    }
}

#[test]
fn held_memory_is_taken_from_one_account_and_given_back() {
    let outcome = run(&auto().max_memory(1_000_000), |context| {
        let mut first = context.hold(600_000)?;
        assert!(context.hold(500_000).is_err() && first.resize(1_000_001).is_err());
        assert_eq!(context.memory_left(), 400_000);
        drop(first);
        assert_eq!(context.memory_left(), 1_000_000);
        context.hold(usize::MAX).map(|_| None)
    });
    assert_eq!(outcome.status(), Status::Stopped(Limit::Memory));
}

#[test]
fn work_on_threads_runs_at_the_same_time_and_comes_back_in_order() {
    let outcome = run(&auto().threads(3), |context| {
        let all_began = Barrier::new(context.threads());
        let states = context.on_threads(context.threads(), |number| {
            all_began.wait();
            u32::try_from(number).unwrap()
        });
        Ok(Some(Answer::from_states(states, "")))
    });
    assert_eq!(outcome.status(), Status::Solved);
}

#[test]
fn an_observer_steps_and_other_keys_are_refused_with_advice() {
    struct Idle;
    impl<P: Problem> Observer<P> for Idle {}

    let line = Line(|_: &_| Ok(None));
    assert!(auto().run_observed(&line, &mut Idle).unwrap_err().to_string().contains("use astar"));
    assert!(auto().steps(&line).unwrap_err().to_string().contains("use one of: dfs"));
    assert!(auto().weight(2).run(&line).is_err() && auto().threads(0).run(&line).is_err());
    assert!(Search::new(Algorithm::Bfs).threads(2).run(&line).is_err());
}

#[test]
fn a_tuple_with_a_negative_item_is_a_bad_cost_that_is_printed_whole() {
    let line = problem(0, |&n| [(n + 1, Lexicographic((1, -2)))], |&n| n == 3);
    let error = auto().run(&line).unwrap_err();
    assert!(matches!(&error, Error::BadCost { cost, .. } if cost == "(1, -2)"), "{error}");
}
