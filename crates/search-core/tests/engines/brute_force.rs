//! Each algorithm's guarantees, against a list of all simple paths.

use itertools::Itertools;
use proptest::prelude::*;
use search_core::Algorithm::{
    AStar, Bfs, Bidirectional, BranchAndBound, Dfs, Dls, Greedy, IdaStar, Iddfs, Rbfs, Ucs,
};
use search_core::{OnCheaper, Problem, PruneChild, Search, Solution, Solutions, Status};

use crate::random::{Graph, graphs, searches, seeded};

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn under_any_conventions_a_path_is_valid_and_no_solution_is_true(graph in graphs(), search in searches()) {
        let outcome = search.run(&graph).unwrap();
        for solution in outcome.solutions() {
            prop_assert!(graph.has_path(solution));
            prop_assert!(graph.is_goal(solution.states().last().unwrap()));
        }
        prop_assert!(outcome.closest().is_none_or(|path| graph.has_path(path)));
        match outcome.status() {
            Status::NoSolution => prop_assert_eq!(graph.lowest_cost(0), None),
            Status::Solved => prop_assert!(outcome.solution().is_some()),
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_optimal_algorithms_find_the_lowest_cost(graph in graphs()) {
        let lowest = graph.lowest_cost(0);
        for algorithm in [Ucs, AStar, IdaStar, BranchAndBound, Rbfs, Bidirectional] {
            let outcome = Search::new(algorithm).run(&graph).unwrap();
            prop_assert_eq!(outcome.solution().map(Solution::cost), lowest, "{}", algorithm);
            prop_assert_eq!(outcome.status(), lowest.map_or(Status::NoSolution, |_| Status::Solved));
        }
    }

    #[test]
    fn bfs_and_iddfs_find_the_fewest_steps(graph in graphs()) {
        for algorithm in [Bfs, Iddfs] {
            let outcome = Search::new(algorithm).run(&graph).unwrap();
            prop_assert_eq!(outcome.solution().map(Solution::length), graph.fewest_steps());
        }
    }

    #[test]
    fn dfs_and_greedy_find_a_path_if_there_is_one(graph in graphs()) {
        for algorithm in [Dfs, Greedy] {
            let outcome = Search::new(algorithm).run(&graph).unwrap();
            prop_assert_eq!(outcome.solution().is_some(), graph.fewest_steps().is_some());
        }
    }

    #[test]
    fn dls_finds_each_goal_within_its_limit(graph in graphs(), limit in 0..4_u32) {
        let plain = Search::new(Dls).depth_limit(limit);
        for search in [plain.clone().prune_child(PruneChild::Seen).on_cheaper(OnCheaper::Reopen), plain] {
            let is_within = graph.fewest_steps().is_some_and(|steps| steps <= limit as usize);
            prop_assert_eq!(search.run(&graph).unwrap().solution().is_some(), is_within);
        }
    }

    #[test]
    fn weighted_astar_stays_within_its_weight(graph in graphs(), weight in 1..4_u32) {
        let outcome = Search::new(AStar).weight(weight).run(&graph).unwrap();
        prop_assert!(outcome.solution().map(Solution::cost) <= graph.lowest_cost(0).map(|cost| cost * weight));
        prop_assert_eq!(outcome.solution().is_some(), graph.lowest_cost(0).is_some());
    }

    #[test]
    fn all_solutions_are_the_simple_paths(graph in graphs()) {
        for algorithm in [Dfs, Bfs, Ucs, AStar] {
            let outcome = Search::new(algorithm).solutions(Solutions::All).run(&graph).unwrap();
            let found = outcome.solutions().iter().map(|solution| solution.actions().to_vec());
            prop_assert_eq!(found.sorted().collect_vec(), graph.simple_paths(0).into_iter().sorted().collect_vec());
        }
    }
}

#[test]
fn bidirectional_search_goes_on_after_the_first_meeting() {
    // The two sides meet first at node 1, on a path of cost 8.
    let edges = vec![(0, 1, 4), (1, 4, 4), (0, 2, 2), (2, 3, 3), (3, 4, 2)];
    let graph = Graph { edges, goals: vec![4], h: vec![0; 5], is_indexed: false };
    let outcome = Search::new(Bidirectional).run(&graph).unwrap();
    assert_eq!(outcome.solution().unwrap().states(), [0, 2, 3, 4]);
}

#[test]
fn bidirectional_search_refuses_a_problem_with_goals_but_no_predecessors() {
    struct OneWay(Graph);

    impl Problem for OneWay {
        type State = usize;
        type Action = usize;
        type Cost = u32;

        fn start(&self) -> usize {
            0
        }

        fn is_goal(&self, node: &usize) -> bool {
            self.0.is_goal(node)
        }

        fn successors(&self, node: &usize, emit: impl FnMut(usize, usize, u32)) {
            self.0.successors(node, emit);
        }

        fn goals(&self) -> Option<Vec<usize>> {
            self.0.goals()
        }
    }

    // Without the error, the first would have "no solution", and the second one of cost 9.
    for edges in [vec![(0, 1, 1), (1, 2, 1)], vec![(0, 2, 9), (0, 1, 1), (1, 2, 1)]] {
        let graph = Graph { edges, goals: vec![2], h: vec![0; 3], is_indexed: false };
        let error = Search::new(Bidirectional).run(&OneWay(graph)).unwrap_err();
        assert!(error.to_string().contains("predecessors"), "{error}");
    }
}
