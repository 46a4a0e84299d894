//! Each fast loop against the plain loop that defines it. An observed run always takes the plain loop.

use std::cell::RefCell;

use itertools::iproduct;
use proptest::prelude::*;
use proptest::sample::select;
use search_core::{
    Algorithm, GoalTest, Observer, OnCheaper, PruneChild, PrunePop, Scratch, Search, Solutions,
    Tie, problem,
};

use crate::random::{Graph, graphs, searches, seeded};

struct Idle;

impl Observer<Graph> for Idle {}

/// Compares the status, the solutions, the closest path and every count, with an index and without.
fn assert_agrees_with_definition(search: &Search, graph: &Graph) {
    let defined = search.run_observed(graph, &mut Idle).unwrap();
    for is_indexed in [false, true] {
        let fast = search.run(&Graph { is_indexed, ..graph.clone() }).unwrap();
        assert_eq!(fast, defined, "{search:?}, indexed: {is_indexed}");
    }
}

/// Graphs with many ties and many cheaper paths, under a heuristic that is far from consistent.
fn wide_graphs() -> impl Strategy<Value = Graph> {
    let edges = prop::collection::vec((0..150_usize, 0..150_usize, 0..7_u32), 900);
    let goals = prop::collection::vec(0..150_usize, 0..4);
    (edges, goals, prop::collection::vec(0..12_u32, 150)).prop_map(|(edges, goals, h)| Graph {
        edges,
        goals,
        h,
        is_indexed: false,
    })
}

fn any_graphs() -> impl Strategy<Value = Graph> {
    prop_oneof![4 => graphs(), 1 => wide_graphs()]
}

fn solutions() -> impl Strategy<Value = Solutions> {
    select(vec![Solutions::First(1), Solutions::First(1), Solutions::First(2), Solutions::All])
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_breadth_first_loop_agrees_with_the_definition(
        graph in any_graphs(),
        solutions in solutions(),
        depth_limit in select(vec![0, 1, 3, 1000, 1000]),
        max_visits in select(vec![2, 5, 40, 1000, 1000]),
    ) {
        let orders = [(Algorithm::Bfs, Tie::Fifo), (Algorithm::Dfs, Tie::Lifo), (Algorithm::Dfs, Tie::Fifo)];
        for ((algorithm, tie), &goal_test) in iproduct!(orders, GoalTest::ALL) {
            let search = Search::new(algorithm).ties([tie]).goal_test(goal_test).prune_child(PruneChild::Seen);
            let search = search.solutions(solutions).depth_limit(depth_limit).max_visits(max_visits);
            assert_agrees_with_definition(&search.keep_closest(true), &graph);
        }
    }

    #[test]
    fn the_best_first_loop_agrees_with_the_definition(
        graph in any_graphs(),
        first_tie in select(vec![None, Some(Tie::G), Some(Tie::H)]),
        last_tie in select(vec![Tie::Fifo, Tie::Lifo]),
        max_visits in select(vec![2, 5, 40, 1000, 1000]),
    ) {
        let algorithms = [Algorithm::Ucs, Algorithm::Greedy, Algorithm::AStar];
        for (algorithm, &on_cheaper) in iproduct!(algorithms, OnCheaper::ALL) {
            let search = Search::new(algorithm).on_cheaper(on_cheaper).max_visits(max_visits);
            let search = search.ties(first_tie.into_iter().chain([last_tie]));
            assert_agrees_with_definition(&search.keep_closest(true), &graph);
        }
    }

    #[test]
    fn the_idastar_loop_agrees_with_the_definition(graph in graphs(), solutions in solutions()) {
        for (prune_pop, max_visits) in iproduct!([PrunePop::Path, PrunePop::None], [1, 2, 4, 7, 12, 30, 200]) {
            let search = Search::new(Algorithm::IdaStar).prune_pop(prune_pop).solutions(solutions);
            assert_agrees_with_definition(&search.max_visits(max_visits).keep_closest(true), &graph);
        }
    }

    #[test]
    fn neither_an_index_nor_a_used_scratch_changes_a_run(runs in prop::collection::vec((graphs(), searches()), 6)) {
        let mut scratch = Scratch::default();
        for (graph, search) in runs {
            let indexed = search.run_with(&Graph { is_indexed: true, ..graph.clone() }, &mut scratch).unwrap();
            prop_assert_eq!(indexed, search.run(&Graph { is_indexed: false, ..graph }).unwrap());
        }
    }

    /// Indexes this far apart are looked up in batches.
    #[test]
    fn bfs_with_scattered_indexes_agrees_with_the_definition(
        graph in wide_graphs(),
        goal_test in select(GoalTest::ALL),
        solutions in solutions(),
    ) {
        let far = |node: usize| node * 600;
        let graph = Graph {
            edges: graph.edges.iter().map(|&(from, to, cost)| (far(from), far(to), cost)).collect(),
            goals: graph.goals.iter().copied().map(far).collect(),
            h: (0..90_000).rev().collect(),
            is_indexed: true,
        };
        let search = Search::new(Algorithm::Bfs).goal_test(goal_test).solutions(solutions);
        assert_agrees_with_definition(&search.prune_child(PruneChild::Seen).keep_closest(true), &graph);
    }
}

#[test]
fn bfs_expands_no_state_early_and_never_a_goal() {
    for &goal_test in GoalTest::ALL {
        let expanded = RefCell::new(Vec::new());
        let children = |&node: &u32| {
            expanded.borrow_mut().push(node);
            [(2 * node, 1), (2 * node + 1, 1)]
        };
        let tree = problem(1, children, |&node| node == 1500);
        Search::new(Algorithm::Bfs).goal_test(goal_test).run(&tree).unwrap();
        let last = if goal_test == GoalTest::Pop { 1499 } else { 750 };
        assert_eq!(*expanded.borrow(), (1..=last).collect::<Vec<_>>());
    }
}
