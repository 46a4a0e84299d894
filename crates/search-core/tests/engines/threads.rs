//! IDA* and `explore` on several threads, against the same on one.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use proptest::prelude::*;
use proptest::sample::select;
use search_core::{
    Algorithm, Children, Error, Limit, Limits, Observer, PruneChild, PrunePop, Search, Solutions,
    Status, Tie, explore, explore_parallel, problem,
};

use crate::random::{Graph, seeded};

struct Idle;

impl Observer<Graph> for Idle {}

/// Rings with short cuts, in which a goal is many steps away and very many paths lead there.
fn deep_graphs() -> impl Strategy<Value = Graph> {
    let steps = prop::collection::vec((1..4_usize, 1..3_u32), 72);
    let goals = prop::collection::vec(10..24_usize, 0..3);
    (steps, goals, prop::collection::vec(0..4_u32, 24)).prop_map(|(steps, goals, h)| {
        let edge = |(place, (ahead, cost))| {
            let from: usize = place / 3;
            (from, (from + if place % 3 == 1 { 23 } else { ahead }) % 24, cost)
        };
        // Only the far nodes look close, so that the closest one lies deep in the tree.
        let h = h.iter().zip(0..).map(|(h, node): (_, u32)| h + (24 - node) / 6).collect();
        Graph {
            edges: steps.into_iter().enumerate().map(edge).collect(),
            goals,
            h,
            is_indexed: false,
        }
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn idastar_has_the_outcome_of_the_plain_loop_on_any_number_of_threads(
        graph in deep_graphs(),
        prune_child in select(vec![PruneChild::Parent, PruneChild::Parent, PruneChild::Path, PruneChild::None]),
        prune_pop in select(vec![PrunePop::Path, PrunePop::None]),
        children in select(vec![Children::Listed, Children::Listed, Children::Reversed]),
        tie in select(vec![Tie::Fifo, Tie::Fifo, Tie::Lifo, Tie::H]),
        solutions in select(vec![Solutions::First(1), Solutions::First(1), Solutions::First(3), Solutions::All]),
        (max_visits, threads) in (100..3000_u64, 2..5_u32),
    ) {
        let search = Search::new(Algorithm::IdaStar).prune_child(prune_child).prune_pop(prune_pop);
        let search = search.children(children).ties([tie]).solutions(solutions).keep_closest(true);
        let limited = search.clone().max_visits(max_visits);
        let plain = limited.run_observed(&graph, &mut Idle).unwrap();
        prop_assert_eq!(&limited.threads(threads).run_parallel(&graph).unwrap(), &plain);
        if plain.status() != Status::Stopped(Limit::Visits) {
            prop_assert_eq!(search.threads(threads).run_parallel(&graph).unwrap(), plain);
        }
    }
}

#[test]
fn idastar_keeps_the_closest_state_of_a_space_without_a_goal() {
    let children = |&n: &u32| [(2 * n, 1), (2 * n + 1, 1)].into_iter().filter(|it| it.0 < 2048);
    let tree = problem(1, children, |_| false)
        .with_heuristic(|&n| if n > 1100 && n % 300 == 0 { 1 } else { 2 + u32::from(n < 600) });
    let search = Search::new(Algorithm::IdaStar).keep_closest(true);
    let outcome = search.clone().threads(3).run_parallel(&tree).unwrap();
    assert_eq!(outcome.closest().unwrap().states().last(), Some(&1200));
    assert_eq!(outcome, search.run(&tree).unwrap());
}

#[test]
fn the_cancel_flag_stops_every_thread() {
    let (cancel, calls) = (Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
    let callers = Mutex::new(HashSet::new());
    let children = |&n: &u64| {
        let mut callers = callers.lock().unwrap();
        callers.insert(thread::current().id());
        if calls.fetch_add(1, Relaxed) > 5000 && callers.len() > 1 {
            cancel.store(true, Relaxed);
        }
        [1, 2, 3].map(|digit| (n.wrapping_mul(4) + digit, 1))
    };
    let search = Search::new(Algorithm::IdaStar).threads(3).cancel(Arc::clone(&cancel));
    let outcome = search.max_visits(50_000_000).run_parallel(&problem(0, children, |_| false));
    assert_eq!(outcome.unwrap().status(), Status::Stopped(Limit::Interrupt));
}

#[test]
fn an_endless_descent_is_stopped_by_the_limit_on_memory() {
    let free =
        problem(0_u64, |&n| [1, 2].map(|it| (n.wrapping_mul(3).wrapping_add(it), 0)), |_| false);
    let search = Search::new(Algorithm::IdaStar).threads(2).max_memory(1 << 20);
    assert_eq!(search.run_parallel(&free).unwrap().status(), Status::Stopped(Limit::Memory));
}

#[test]
fn run_refuses_threads_rather_than_ignore_them() {
    let line = problem(0, |&n| [(n + 1, 1)], |&n| n == 3);
    let error = Search::new(Algorithm::IdaStar).threads(2).run(&line).unwrap_err();
    assert!(matches!(error, Error::Settings { key: "threads", .. }), "{error}");
}

#[test]
fn explore_finds_the_same_on_any_number_of_threads_and_under_each_limit() {
    let children =
        |&n: &u32| [(3 * n + 1, 1), (7 * n + 2, 2), (n / 2, 1)].map(|(n, cost)| (n % 30_011, cost));
    let space = problem(0, children, |&n| n % 9973 == 9972);
    for (max_visits, max_memory, threads) in [
        (None, None, 2),
        (Some(12_345), None, 3),
        (None, Some(900_000), 4),
        (None, Some(4 << 20), 7),
    ] {
        let mut limits = Limits::default();
        (limits.max_visits, limits.max_memory) = (max_visits, max_memory);
        let alone = explore(&space, &limits, 5).unwrap();
        assert!(alone.states() > 10_000);
        let together = explore_parallel(&space, &limits, 5, Some(threads)).unwrap();
        if alone.stopped() == Some(Limit::Memory) {
            // Threads add many states before their edges, so the last layer is cut at another place.
            assert_eq!((together.stopped(), together.layers()), (alone.stopped(), alone.layers()));
        } else {
            assert_eq!(together, alone);
        }
    }
}
