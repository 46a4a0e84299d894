//! A run is the same whether it is watched or takes the fast path.

use std::cell::RefCell;
use std::ops::ControlFlow;

use itertools::iproduct;
use proptest::prelude::*;
use proptest::sample::select;
use search_core::{
    Algorithm, Fate, GoalTest, Limit, Lists, Node, Observer, OnCheaper, PruneChild, Scratch,
    Search, Solutions, Status, Tie, problem,
};

use crate::random::{Graph, graphs, searches, seeded};

#[derive(Default)]
struct Tally {
    visited: u64,
    expanded: u64,
    generated: u64,
    longest_open: u64,
    stop_at: Option<u64>,
}

impl Observer<Graph> for Tally {
    fn started(&mut self, _: Option<search_core::Number>, lists: &Lists<'_, usize>) {
        self.longest_open = self.longest_open.max(lists.open().len() as u64);
    }

    fn visited(&mut self, _: &Node<'_, usize>) -> ControlFlow<()> {
        self.visited += 1;
        if self.stop_at == Some(self.visited) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn expanded(&mut self, _: &Node<'_, usize>) {
        self.expanded += 1;
    }

    fn child(&mut self, _: &Node<'_, usize>, _: &usize, _: Fate) {
        self.generated += 1;
    }

    fn step_ended(&mut self, lists: &Lists<'_, usize>) -> ControlFlow<()> {
        self.longest_open = self.longest_open.max(lists.open().len() as u64);
        ControlFlow::Continue(())
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn watching_changes_nothing_and_sees_all_that_is_counted(graph in graphs(), search in searches()) {
        let mut tally = Tally::default();
        let watched = search.run_observed(&graph, &mut tally).unwrap();
        prop_assert_eq!(&watched, &search.run(&graph).unwrap());
        let counts = watched.counts();
        prop_assert_eq!((counts.visited, counts.expanded, counts.generated), (tally.visited, tally.expanded, tally.generated));
        if search.algorithm() != Algorithm::Beam {
            prop_assert!(counts.max_open.is_none_or(|most| most == tally.longest_open));
        }
    }

    #[test]
    fn idastar_counts_the_same_when_it_discards_early(graph in graphs(), max_visits in 1..30_u64, is_stack: bool) {
        let search = Search::new(Algorithm::IdaStar).max_visits(max_visits).ties([if is_stack { Tie::Lifo } else { Tie::Fifo }]);
        prop_assert_eq!(search.run(&graph).unwrap(), search.run_observed(&graph, &mut Tally::default()).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn neither_an_index_nor_a_used_scratch_changes_a_run(runs in prop::collection::vec((graphs(), searches()), 4)) {
        let mut scratch = Scratch::default();
        for (graph, search) in runs {
            let indexed = search.run_with(&Graph { is_indexed: true, ..graph.clone() }, &mut scratch).unwrap();
            prop_assert_eq!(indexed, search.run(&Graph { is_indexed: false, ..graph }).unwrap());
        }
    }

    #[test]
    fn every_fast_copy_of_the_best_first_loop_agrees_with_the_watched_one(graph in graphs()) {
        let algorithms = [Algorithm::Ucs, Algorithm::Greedy, Algorithm::AStar];
        for (algorithm, &on_cheaper, &goal_test, is_indexed) in
            iproduct!(algorithms, OnCheaper::ALL, GoalTest::ALL, [false, true])
        {
            let search = Search::new(algorithm).on_cheaper(on_cheaper).goal_test(goal_test);
            let graph = Graph { is_indexed, ..graph.clone() };
            let watched = search.run_observed(&graph, &mut Tally::default()).unwrap();
            prop_assert_eq!(search.run(&graph).unwrap(), watched, "{:?}", search);
        }
    }

    /// Levels this wide fill several of the batches in which children are looked up.
    #[test]
    fn bfs_on_a_wide_graph_is_the_same_as_when_it_is_watched(
        edges in prop::collection::vec((0..150_usize, 0..150_usize, 0..7_u32), 900),
        goals in prop::collection::vec(0..150_usize, 0..4),
        goal_test in select(GoalTest::ALL),
        solutions in select(vec![Solutions::First(1), Solutions::First(2), Solutions::All]),
        (is_indexed, max_visits) in prop_oneof![(Just(false), 1..200_u64), Just((true, 750))],
    ) {
        // Indexes this far apart are batched too. A run of far fewer visits would not use them.
        let far = |node: usize| node * 600;
        let graph = Graph {
            edges: edges.into_iter().map(|(from, to, cost)| (far(from), far(to), cost)).collect(),
            goals: goals.into_iter().map(far).collect(),
            h: (0..90_000).rev().collect(),
            is_indexed,
        };
        let search = Search::new(Algorithm::Bfs).goal_test(goal_test).solutions(solutions);
        let search = search.prune_child(PruneChild::Seen).max_visits(max_visits).keep_closest(true);
        let watched = search.run_observed(&graph, &mut Tally::default()).unwrap();
        prop_assert_eq!(search.run(&graph).unwrap(), watched);
    }

    #[test]
    fn an_observer_can_stop_any_run(graph in graphs(), search in searches()) {
        let whole = search.run(&graph).unwrap().counts().visited;
        let mut tally = Tally { stop_at: Some(2), ..Tally::default() };
        let stopped = search.run_observed(&graph, &mut tally).unwrap();
        prop_assert_eq!(stopped.status() == Status::Stopped(Limit::Interrupt), whole >= 2);
        prop_assert_eq!(stopped.counts().visited, whole.min(2));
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
