//! The one-call functions, against brute force and against the engines that define them.

use proptest::prelude::*;
use search_core::{
    Algorithm, Error, Problem, PruneChild, PrunePop, Search, Solution, Tie, astar, bfs,
    bfs_bidirectional, dfs, dijkstra, idastar,
};

use crate::random::{Graph, graphs, seeded};

fn moves(graph: &Graph, from: usize) -> Vec<(usize, u32)> {
    graph.edges.iter().filter(|edge| edge.0 == from).map(|edge| (edge.1, edge.2)).collect()
}

fn children(graph: &Graph, from: usize) -> Vec<usize> {
    moves(graph, from).into_iter().map(|(to, _)| to).collect()
}

fn parents(graph: &Graph, to: usize) -> Vec<usize> {
    graph.edges.iter().filter(|edge| edge.1 == to).map(|edge| edge.0).collect()
}

/// The cost of the cheapest edges along `states`, which must lead from the start to a goal.
fn replay(graph: &Graph, states: &[usize]) -> u32 {
    assert!(states[0] == 0 && graph.is_goal(states.last().unwrap()), "{states:?}");
    let cheapest = |ends: &[usize]| {
        moves(graph, ends[0]).iter().filter(|edge| edge.0 == ends[1]).map(|edge| edge.1).min()
    };
    states.windows(2).map(|ends| cheapest(ends).expect("an edge")).sum()
}

fn states<C: Copy>(found: Result<Option<Solution<usize, (), C>>, Error>) -> Option<Vec<usize>> {
    found.unwrap().map(|path| path.states().to_vec())
}

fn by_engine(search: &Search, graph: &Graph) -> Option<Vec<usize>> {
    search.run(graph).unwrap().solution().map(|path| path.states().to_vec())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn dijkstra_astar_and_idastar_find_the_lowest_cost(graph in graphs()) {
        let (next, h, is_goal) = (|&n: &usize| moves(&graph, n), |&n: &usize| graph.h[n], |n: &usize| graph.is_goal(n));
        for found in [dijkstra(0, next, is_goal), astar(0, next, h, is_goal), idastar(0, next, h, is_goal)] {
            let found = found.unwrap();
            prop_assert_eq!(found.as_ref().map(Solution::cost), graph.lowest_cost(0));
            prop_assert_eq!(found.map(|path| replay(&graph, path.states())), graph.lowest_cost(0));
        }
    }

    #[test]
    fn the_cost_is_that_of_the_path_even_if_the_heuristic_is_too_high(
        graph in graphs(), h in prop::collection::vec(0..20_u32, 9),
    ) {
        let found = astar(0, |&n| moves(&graph, n), |&n| h[n], |n| graph.is_goal(n)).unwrap();
        prop_assert_eq!(found.is_some(), graph.lowest_cost(0).is_some());
        prop_assert!(found.is_none_or(|path| path.cost() == replay(&graph, path.states())));
    }

    #[test]
    fn bfs_from_one_end_or_both_finds_the_fewest_steps(graph in graphs()) {
        let found = bfs(0, |&n| children(&graph, n), |n| graph.is_goal(n)).unwrap();
        prop_assert_eq!(found.map(|path| path.cost()), graph.fewest_steps());
        for goal in 0..graph.h.len() {
            let graph = Graph { goals: vec![goal], ..graph.clone() };
            let found = bfs_bidirectional(0, goal, |&n| children(&graph, n), |&n| parents(&graph, n)).unwrap();
            prop_assert_eq!(found.as_ref().map(Solution::cost), graph.fewest_steps());
            found.inspect(|path| _ = replay(&graph, path.states()));
        }
    }

    #[test]
    fn each_gives_the_path_of_its_engine(graph in graphs()) {
        let (next, h, is_goal) = (|&n: &usize| moves(&graph, n), |&n: &usize| graph.h[n], |n: &usize| graph.is_goal(n));
        let recursive = Search::new(Algorithm::Dfs).prune_child(PruneChild::None).prune_pop(PrunePop::Closed).ties([Tie::Fifo]);
        prop_assert_eq!(states(dfs(0, |&n| children(&graph, n), is_goal)), by_engine(&recursive, &graph));
        for (algorithm, path) in [
            (Algorithm::Bfs, states(bfs(0, |&n| children(&graph, n), is_goal))),
            (Algorithm::Ucs, states(dijkstra(0, next, is_goal))),
            (Algorithm::AStar, states(astar(0, next, h, is_goal))),
            (Algorithm::IdaStar, states(idastar(0, next, h, is_goal))),
        ] {
            prop_assert_eq!(path, by_engine(&Search::new(algorithm), &graph), "{}", algorithm);
        }
    }
}

#[test]
fn a_cheaper_path_to_an_ancestor_lowers_the_cost_that_is_reported() {
    // 1 is reached at 9, and then at 2 by way of 2. Its high h lets the goal be popped before it again.
    let edges = vec![(0, 1, 9), (0, 2, 1), (2, 1, 1), (1, 3, 30), (3, 4, 0)];
    let graph = Graph { edges, goals: vec![4], h: vec![0, 10, 25, 0, 0], is_indexed: false };
    let found = astar(0, |&n| moves(&graph, n), |&n| graph.h[n], |&n| n == 4).unwrap().unwrap();
    assert_eq!((found.states(), found.cost()), (&[0, 2, 1, 3, 4][..], 32));
}

#[test]
fn closures_may_change_what_they_capture_and_states_need_no_debug() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Plain(u32);
    let (mut expanded, mut tested) = (0, 0);
    let next = |state: &Plain| {
        expanded += 1;
        [Plain(state.0 + 1)]
    };
    let is_goal = |state: &Plain| {
        tested += 1;
        state.0 == 5
    };
    assert_eq!(bfs(Plain(0), next, is_goal).unwrap().unwrap().cost(), 5);
    assert_eq!((expanded, tested), (5, 6));
}

#[test]
fn a_long_path_does_not_use_the_call_stack() {
    const LONG: u32 = 200_000;
    let found = dfs(0, |&n| [n + 1], |&n| n == LONG).unwrap().unwrap();
    assert_eq!(found.length(), LONG as usize);
    // Each state also has a dead end, which IDA* enters and leaves again.
    let next =
        |&n: &u32| (n < LONG).then_some([(n + 2 * LONG, 1), (n + 1, 1)]).into_iter().flatten();
    let found = idastar(0, next, |&n| LONG.saturating_sub(n), |&n| n == LONG).unwrap().unwrap();
    assert_eq!((found.cost(), found.length()), (LONG, LONG as usize));
}

#[test]
fn bad_costs_and_heuristics_are_errors_and_an_infinite_heuristic_is_a_dead_end() {
    let never = |_: &u32| false;
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(dijkstra(0, |&n| [(n + 1, bad)], never), Err(Error::BadCost { .. })));
        let found = idastar(0, |&n| [(n + 1, bad)], |_| 0.0, never);
        assert!(matches!(found, Err(Error::BadCost { .. })));
    }
    assert!(matches!(dijkstra(0, |&n| [(n + 1, (1, -1))], never), Err(Error::BadCost { .. })));
    assert!(matches!(dijkstra(0, |&n| [(n + 1, 100_u8)], never), Err(Error::CostOverflow { .. })));
    let line = |&n: &u32| [(n + 1, 1_i32)];
    assert!(matches!(astar(0, line, |_| -1, never), Err(Error::BadHeuristic { .. })));
    assert!(matches!(idastar(0, line, |_| -1, never), Err(Error::BadHeuristic { .. })));
    let ends_at_three = |&n: &u32| if n < 3 { 0 } else { i32::MAX };
    assert!(astar(0, line, ends_at_three, never).unwrap().is_none());
    assert!(idastar(0, line, ends_at_three, never).unwrap().is_none());
}
