//! `audit` and `explore` against brute force, and on spaces whose answers are known.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{Error, Limit, Limits, Problem, audit, explore, problem};

/// A graph whose actions are the numbers of its edges.
#[derive(Clone, Debug)]
struct Graph {
    edges: Vec<(usize, usize, u32)>,
    goals: Vec<usize>,
    h: Vec<u32>,
}

impl Problem for Graph {
    type State = usize;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, state: &usize) -> bool {
        self.goals.contains(state)
    }

    fn successors(&self, state: &usize, mut emit: impl FnMut(usize, usize, u32)) {
        for (edge, &(from, to, cost)) in self.edges.iter().enumerate() {
            if from == *state {
                emit(edge, to, cost);
            }
        }
    }

    fn heuristic(&self, state: &usize) -> u32 {
        self.h[*state]
    }
}

impl Graph {
    fn free(edges: impl Iterator<Item = (usize, usize)>, goal: usize) -> Self {
        let edges = edges.flat_map(|(a, b)| [(a, b, 0), (b, a, 0)]).collect();
        Self { edges, goals: vec![goal], h: Vec::new() }
    }

    /// The edges and the cost of every way from the end of `path` to the first goal, repeating no state.
    fn solutions(&self, path: &[usize]) -> Vec<(Vec<usize>, u32)> {
        let last = path[path.len() - 1];
        if self.is_goal(&last) {
            return vec![(Vec::new(), 0)];
        }
        let mut all = Vec::new();
        self.successors(&last, |edge, to, cost| {
            if !path.contains(&to) {
                for (rest, more) in self.solutions(&[path, &[to]].concat()) {
                    all.push(([vec![edge], rest].concat(), cost + more));
                }
            }
        });
        all
    }

    fn layers(&self) -> Vec<Vec<usize>> {
        let mut layers = vec![vec![0]];
        loop {
            let seen = layers.concat();
            let ends = self.edges.iter().filter(|edge| seen.contains(&edge.0)).map(|edge| edge.1);
            let next = ends.filter(|to| !seen.contains(to)).unique().collect_vec();
            if next.is_empty() {
                return layers;
            }
            layers.push(next);
        }
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    // Where all moves cost the same, `explore` counts the solutions in another way.
    let costs = prop::sample::select(vec![0..1_u32, 0..2, 0..3, 2..3]);
    (1..8_usize, costs).prop_flat_map(|(nodes, costs)| {
        let edges = prop::collection::vec((0..nodes, 0..nodes, costs), 0..28);
        let h = prop_oneof![9 => 0..4_u32, 1 => Just(u32::MAX)];
        (edges, prop::collection::vec(0..nodes, 0..3), prop::collection::vec(h, nodes))
            .prop_map(|(edges, goals, h)| Graph { edges, goals, h })
    })
}

fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(6);
    ProptestConfig { cases: 2000, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn limits(set: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    set(&mut limits);
    limits
}

fn count(problem: &impl Problem) -> String {
    explore(problem, &Limits::default(), 0).unwrap().optimal_solutions().unwrap().to_string()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn explore_agrees_with_brute_force(graph in graphs()) {
        let space = explore(&graph, &Limits::default(), usize::MAX)?;
        let layers = graph.layers();
        let reached = layers.concat();
        prop_assert_eq!(space.layers(), layers.iter().map(|layer| layer.len() as u64).collect_vec());
        prop_assert_eq!(space.states(), reached.len() as u64);
        let edges = graph.edges.iter().filter(|edge| reached.contains(&edge.0));
        prop_assert_eq!(space.edges(), edges.count() as u64);
        prop_assert_eq!(space.goals(), reached.iter().filter(|it| graph.is_goal(it)).count() as u64);

        let best = graph.solutions(&[0]).into_iter().min_set_by_key(|&(_, cost)| cost);
        prop_assert_eq!(space.optimal_cost(), best.first().map(|&(_, cost)| cost));
        prop_assert_eq!(space.optimal_solutions().unwrap().to_u128(), Some(best.len() as u128));
        let listed = space.solutions().iter().map(|it| (it.actions().to_vec(), it.cost()));
        prop_assert_eq!(listed.collect_vec(), best);
    }

    #[test]
    fn audit_agrees_with_brute_force(graph in graphs()) {
        let found = audit(&graph, &Limits::default())?;
        let (reached, h) = (graph.layers().concat(), &graph.h);
        let too_high = reached.iter().filter_map(|&state| {
            let cost = graph.solutions(&[state]).into_iter().map(|(_, cost)| cost).min()?;
            (h[state] > cost).then_some((state, h[state], cost))
        });
        let too_high = too_high.sorted().collect_vec();
        let named = found.overestimates().map(|it| (*it.state, it.h, it.true_cost)).collect_vec();
        let excess = |h: u32, most: u32| if h == u32::MAX { h } else { h - most };
        prop_assert!(named.iter().rev().is_sorted_by_key(|&(_, h, cost)| excess(h, cost)));
        prop_assert_eq!(found.is_admissible(), Some(too_high.is_empty()));
        prop_assert_eq!(named.into_iter().sorted().collect_vec(), too_high);

        let too_steep = graph.edges.iter().copied().filter(|&(from, to, cost)| {
            reached.contains(&from) && h[from] > h[to].saturating_add(cost)
        });
        let too_steep = too_steep.sorted().collect_vec();
        let named = found.inconsistencies().map(|it| (*it.from, *it.to, it.cost)).collect_vec();
        prop_assert!(named.iter().rev().is_sorted_by_key(|&(a, b, cost)| excess(h[a], h[b] + cost)));
        prop_assert_eq!(found.is_consistent(), Some(too_steep.is_empty()));
        prop_assert_eq!(named.into_iter().sorted().collect_vec(), too_steep);
    }

    #[test]
    fn what_a_stopped_analysis_says_is_true(graph in graphs(), visits in 1..5_u64) {
        let few = limits(|limits| limits.max_visits = Some(visits));
        let (part, whole) = (audit(&graph, &few)?, audit(&graph, &Limits::default())?);
        prop_assert_eq!(part.stopped().is_some(), whole.states() > visits);
        prop_assert!(part.is_admissible().is_none() || part.is_admissible() == whole.is_admissible());
        prop_assert!(part.is_consistent().is_none() || part.is_consistent() == whole.is_consistent());
        prop_assert!(part.overestimates().all(|it| whole.overestimates().contains(&it)));
        prop_assert!(part.inconsistencies().all(|it| whole.inconsistencies().contains(&it)));

        let (part, whole) = (explore(&graph, &few, 1)?, explore(&graph, &Limits::default(), 1)?);
        prop_assert!(whole.layers().starts_with(part.layers()));
        prop_assert_eq!(part.optimal_solutions().is_none(), whole.states() > visits);
    }
}

#[test]
fn the_paths_across_a_grid_are_counted_past_128_bits() {
    let moves = |&(x, y): &(u8, u8)| {
        [(x + 1, y), (x, y + 1)]
            .into_iter()
            .filter(|&(x, y)| x <= 100 && y <= 100)
            .map(|to| (to, 1))
    };
    // 200 choose 100.
    assert_eq!(
        count(&problem((0, 0), moves, |&at| at == (100, 100))),
        "90548514656103281165404177077484163874504589675413336841320"
    );
}

#[test]
fn cycles_of_cost_zero_are_counted_without_following_every_path() {
    // Through any ordered choice of the ten other nodes: the sum of 10!/k!.
    assert_eq!(count(&Graph::free((0..12).tuple_combinations(), 11)), "9864101");

    let diamonds =
        (0..70).flat_map(|n| [(0, 1), (0, 2), (1, 3), (2, 3)].map(|(a, b)| (3 * n + a, 3 * n + b)));
    assert_eq!(count(&Graph::free(diamonds, 210)), (1_u128 << 70).to_string());

    let corridor =
        problem(0, |&n: &u32| [(n.saturating_sub(1), 0), (50_000.min(n + 1), 0)], |&n| n == 50_000);
    assert_eq!(count(&corridor), "1");
}

#[test]
fn a_dead_end_of_cost_zero_traps_neither_the_count_nor_the_list() {
    // The only way to the goal is the start's last move, and 30 nodes lead only back to the start.
    let graph = Graph::free((0..31).tuple_combinations().chain([(0, 31)]), 31);
    let space = explore(&graph, &limits(|limits| limits.max_memory = Some(1 << 20)), 5).unwrap();
    assert_eq!(
        space.solutions().iter().map(search_core::Solution::states).collect_vec(),
        [[0, 31]]
    );
    assert_eq!(count(&graph), "1");
}

#[test]
fn every_limit_stops_an_endless_space() {
    let endless = problem(0_u64, |&n| [(n + 1, 1_u64)], |&n| n == 3);
    for (limits, limit) in [
        (limits(|it| it.max_visits = Some(100)), Limit::Visits),
        (limits(|it| it.max_memory = Some(100_000)), Limit::Memory),
        (limits(|it| it.max_time = Some(Duration::from_millis(5))), Limit::Seconds),
        (limits(|it| it.cancel = Some(Arc::new(AtomicBool::new(true)))), Limit::Interrupt),
    ] {
        let space = explore(&endless, &limits, 1).unwrap();
        assert_eq!((space.stopped(), space.is_whole()), (Some(limit), false));
        assert_eq!((space.optimal_cost(), space.optimal_solutions()), (None, None));
        let found = audit(&endless, &limits).unwrap();
        assert_eq!(
            (found.stopped(), found.is_admissible(), found.is_consistent()),
            (Some(limit), None, None)
        );
    }
}

#[test]
fn rounding_of_floats_is_neither_a_fault_nor_a_difference() {
    let edges = [(0, 1, 0.1), (1, 3, 0.7), (0, 2, 0.4), (2, 3, 0.4)];
    let moves = |&n: &usize| edges.into_iter().filter(move |it| it.0 == n).map(|it| (it.1, it.2));
    let graph = problem(0, moves, |&n| n == 3).with_heuristic(|&n: &usize| [0.8, 0.7, 0.4, 0.0][n]);
    assert_eq!(count(&graph), "2");
    let found = audit(&graph, &Limits::default()).unwrap();
    assert_eq!((found.is_admissible(), found.is_consistent()), (Some(true), Some(true)));
}

#[test]
fn a_true_cost_that_does_not_fit_is_an_error() {
    let dear = problem(0_u8, |&n| (n < 3).then_some((n + 1, 100_u8)), |&n| n == 3);
    assert!(matches!(audit(&dear, &Limits::default()), Err(Error::CostOverflow { .. })));
    assert!(matches!(explore(&dear, &Limits::default(), 0), Err(Error::CostOverflow { .. })));
}
