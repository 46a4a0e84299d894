//! Several starts, against brute force and against one new start that has a free move to each.

use std::ops::ControlFlow;

use itertools::Itertools;
use proptest::prelude::*;
use search_core::Algorithm::{
    AStar, Beam, Bfs, Bidirectional, BranchAndBound, Dfs, Greedy, HillClimbing, IdaStar, Iddfs,
    KShortest, Rbfs, Ucs,
};
use search_core::{
    GoalTest, Limits, Node, Observer, Problem, Search, Solution, Solutions, Status, audit, check,
    explore, problem,
};

use crate::random::{Graph, ManyStarts, graphs_with_starts, searches, seeded};

#[derive(Default)]
struct Visits(Vec<usize>);

impl<P: Problem<State = usize>> Observer<P> for Visits {
    fn visited(&mut self, node: &Node<'_, usize>) -> ControlFlow<()> {
        self.0.push(*node.state);
        ControlFlow::Continue(())
    }
}

/// Each path to a goal that repeats no node, as its start and its edges.
fn simple_paths(many: &ManyStarts) -> Vec<(usize, Vec<usize>)> {
    let from = |&start| many.graph.simple_paths(start).into_iter().map(move |path| (start, path));
    many.starts.iter().unique().flat_map(from).sorted().collect()
}

fn lowest_cost(many: &ManyStarts) -> Option<u32> {
    many.starts.iter().filter_map(|&start| many.graph.lowest_cost(start)).min()
}

fn listed(solutions: &[Solution<usize, usize, u32>]) -> Vec<(usize, Vec<usize>)> {
    solutions.iter().map(|it| (it.states()[0], it.actions().to_vec())).sorted().collect()
}

/// The same graph with one new start, which has a move of no cost to each of the old ones.
fn joined(many: &ManyStarts) -> ManyStarts {
    let (mut graph, root) = (many.graph.clone(), many.graph.h.len());
    graph.edges.extend(many.starts.iter().unique().map(|&start| (root, start, 0)));
    graph.h.push(0);
    ManyStarts { graph, starts: vec![root] }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_loop_agrees_with_its_definition_and_begins_at_a_start(many in graphs_with_starts(), search in searches()) {
        let outcome = search.run(&many).unwrap();
        prop_assert_eq!(&outcome, &search.run_observed(&many, &mut Visits::default()).unwrap());
        for path in outcome.solutions().iter().chain(outcome.closest()) {
            prop_assert!(many.starts.contains(&path.states()[0]));
            let ends = path.actions().iter().map(|&edge| (many.graph.edges[edge].0, many.graph.edges[edge].1));
            prop_assert!(ends.eq(path.states().iter().copied().tuple_windows()));
        }
        prop_assert!(outcome.status() != Status::NoSolution || lowest_cost(&many).is_none());
        prop_assert!(outcome.status() == Status::NoSolution || !many.starts.is_empty());
    }

    #[test]
    fn starts_are_visited_as_siblings_are(many in graphs_with_starts(), search in searches()) {
        let (search, keys) = (search.clone().max_visits(300), search.in_force().unwrap());
        let counts_depth = keys.depth_limit.is_some();
        // One more level changes a depth limit and the iterations. The others have rules of their own.
        if counts_depth || [Iddfs, IdaStar, HillClimbing, Bidirectional, KShortest].contains(&search.algorithm()) {
            return Ok(());
        }
        let (mut own, mut below_root) = (Visits::default(), Visits::default());
        let outcome = search.run_observed(&many, &mut own).unwrap();
        let expected = search.max_visits(301).run_observed(&joined(&many), &mut below_root).unwrap();
        prop_assert_eq!(&own.0[..], &below_root.0[1..]);
        prop_assert_eq!(outcome.status(), expected.status());
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_best_path_from_any_start_is_found(many in graphs_with_starts()) {
        for algorithm in [Ucs, AStar, IdaStar, BranchAndBound, Rbfs, Bidirectional] {
            let found = Search::new(algorithm).run(&many).unwrap().into_solution();
            prop_assert_eq!(found.map(|it| it.cost()), lowest_cost(&many), "{}", algorithm);
        }
        let fewest = simple_paths(&many).iter().map(|(_, edges)| edges.len()).min();
        for (algorithm, &goal_test) in [Bfs, Iddfs].into_iter().cartesian_product(GoalTest::ALL) {
            let found = Search::new(algorithm).goal_test(goal_test).run(&many).unwrap().into_solution();
            prop_assert_eq!(found.map(|it| it.length()), fewest);
        }
    }

    #[test]
    fn all_solutions_are_the_simple_paths_from_each_start(many in graphs_with_starts()) {
        for (algorithm, &goal_test) in [Dfs, Bfs, Ucs, Greedy].into_iter().cartesian_product(GoalTest::ALL) {
            let search = Search::new(algorithm).goal_test(goal_test).solutions(Solutions::All);
            prop_assert_eq!(listed(search.run(&many).unwrap().solutions()), simple_paths(&many));
        }
    }

    #[test]
    fn the_analyses_cover_what_any_start_reaches(mut many in graphs_with_starts(), has_one_cost: bool) {
        if has_one_cost {
            many.graph.edges.iter_mut().for_each(|edge| edge.2 = 3);
        }
        let limits = Limits::default();
        let space = explore(&many, &limits, usize::MAX).unwrap();
        let mut best = simple_paths(&many);
        best.retain(|(_, edges)| Some(many.graph.cost_of(edges)) == lowest_cost(&many));
        prop_assert_eq!(space.optimal_cost(), lowest_cost(&many));
        prop_assert_eq!(space.optimal_solutions().unwrap().to_u128(), Some(best.len() as u128));
        prop_assert_eq!(listed(space.solutions()), best);

        let below_root = explore(&joined(&many), &limits, 0).unwrap();
        prop_assert_eq!(space.layers(), &below_root.layers()[1..]);
        let states = below_root.states() - 1;
        prop_assert_eq!(audit(&many, &limits).unwrap().states(), states);
        prop_assert_eq!(check(&many, 100).unwrap() as u64, states);
    }
}

fn two_hills(starts: &[usize]) -> ManyStarts {
    // Only node 2 leads to the goal. Node 0 looks best, and leads to a dead end.
    let edges = vec![(0, 1, 1), (2, 3, 1)];
    let graph = Graph { edges, goals: vec![3], h: vec![2, 1, 3, 0, 4], is_indexed: false };
    ManyStarts { graph, starts: starts.to_vec() }
}

#[test]
fn hill_climbing_begins_again_at_the_next_best_start() {
    let mut visits = Visits::default();
    let outcome = Search::new(HillClimbing).run_observed(&two_hills(&[4, 2, 0]), &mut visits);
    assert_eq!(visits.0, [0, 1, 2, 3]);
    assert_eq!(outcome.unwrap().into_solution().unwrap().into_states(), [2, 3]);
    assert_eq!(Search::new(HillClimbing).run(&two_hills(&[4, 0])).unwrap().status(), Status::Stuck);
}

#[test]
fn a_beam_keeps_only_its_best_starts() {
    let status = |width| Search::new(Beam).beam_width(width).run(&two_hills(&[4, 2, 0]));
    assert_eq!(status(1).unwrap().status(), Status::Cutoff);
    assert_eq!(status(2).unwrap().status(), Status::Solved);
}

#[test]
fn closures_take_starts_and_predecessors() {
    let line = problem(9, |&n| [(n + 1, 2)], |&n| n == 10)
        .with_predecessors([10], |&n| [(n - 1, 2)])
        .with_heuristic(|&n: &i32| (10 - n).max(0));
    let search = Search::new(Bidirectional);
    let line = line.with_starts([3, 7, 3]);
    assert_eq!((line.start(), check(&line, 20)), (3, Ok(20)));
    assert_eq!(search.run(&line).unwrap().solution().unwrap().states(), [7, 8, 9, 10]);
    assert_eq!(search.run(&line.with_starts([])).unwrap().status(), Status::NoSolution);
}
