//! Costs that are tuples, against brute force.

use proptest::prelude::*;
use search_core::Algorithm::{AStar, Bidirectional, BranchAndBound, IdaStar, Rbfs, Ucs};
use search_core::{
    Algorithm, Lexicographic, Problem, Search, Solution, astar, dijkstra, idastar, problem,
};

use crate::random::{Graph, graphs, seeded};

type Triple = (u8, f64, u64);

/// A graph whose edges have three costs. The first is often equal, and the last needs all its bits.
struct Tolls(Graph);

impl Tolls {
    fn toll(&self, edge: usize) -> Triple {
        let cost = self.0.edges[edge].2;
        (u8::from(cost > 4), f64::from(cost % 2) / 2.0, (edge as u64 % 3) << 55)
    }

    fn moves(&self, node: usize) -> Vec<(usize, Triple)> {
        let mut moves = Vec::new();
        self.0.successors(&node, |edge, child, _| moves.push((child, self.toll(edge))));
        moves
    }

    fn total(&self, edges: &[usize]) -> Triple {
        let tolls = edges.iter().map(|&edge| self.toll(edge));
        tolls.fold((0, 0.0, 0), |sum, toll| (sum.0 + toll.0, sum.1 + toll.1, sum.2 + toll.2))
    }

    fn lowest(&self, node: usize) -> Option<Triple> {
        let totals = self.0.simple_paths(node).into_iter().map(|path| self.total(&path));
        totals.min_by(|one, other| one.partial_cmp(other).unwrap())
    }

    /// Exact at some nodes and zero at the others, so admissible but not consistent.
    fn h(&self, node: usize) -> Triple {
        self.lowest(node).filter(|_| self.0.h[node] % 2 == 1).unwrap_or((0, 0.0, 0))
    }
}

impl Problem for Tolls {
    type State = usize;
    type Action = usize;
    type Cost = Lexicographic<Triple>;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.0.is_goal(node)
    }

    fn successors(&self, node: &usize, mut emit: impl FnMut(usize, usize, Self::Cost)) {
        self.0.successors(node, |edge, child, _| emit(edge, child, Lexicographic(self.toll(edge))));
    }

    fn heuristic(&self, node: &usize) -> Self::Cost {
        Lexicographic(self.h(*node))
    }

    fn index_len(&self) -> Option<usize> {
        self.0.index_len()
    }

    fn index(&self, node: &usize) -> usize {
        *node
    }

    fn goals(&self) -> Option<Vec<usize>> {
        self.0.goals()
    }

    fn predecessors(&self, node: &usize, mut emit: impl FnMut(usize, usize, Self::Cost)) {
        self.0.predecessors(node, |edge, from, _| emit(edge, from, Lexicographic(self.toll(edge))));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_one_call_functions_find_the_lowest_tuple(graph in graphs()) {
        let tolls = Tolls(graph);
        let (next, h, is_goal) = (|&n: &usize| tolls.moves(n), |&n: &usize| tolls.h(n), |n: &usize| tolls.is_goal(n));
        for found in [dijkstra(0, next, is_goal), astar(0, next, h, is_goal), idastar(0, next, h, is_goal)] {
            prop_assert_eq!(found.unwrap().as_ref().map(Solution::cost), tolls.lowest(0));
        }
    }

    #[test]
    fn the_optimal_algorithms_find_the_lowest_tuple(graph in graphs()) {
        let tolls = Tolls(graph);
        for algorithm in [Ucs, AStar, IdaStar, BranchAndBound, Rbfs, Bidirectional] {
            let outcome = Search::new(algorithm).run(&tolls).unwrap();
            prop_assert_eq!(outcome.solution().map(|path| path.cost().0), tolls.lowest(0), "{}", algorithm);
            prop_assert_eq!(outcome.solution().map(|path| tolls.total(path.actions())), tolls.lowest(0));
        }
    }
}

#[test]
fn a_weight_multiplies_every_item_of_the_heuristic() {
    // By way of 1 the cost is (0, 4), and by way of 2 it is (0, 5). Only 1 has a heuristic.
    let next = |node: &u8| match node {
        0 => vec![(1, Lexicographic((0, 1))), (2, Lexicographic((0, 2)))],
        1 | 2 => vec![(3, Lexicographic((0, 3)))],
        _ => vec![],
    };
    let diamond = problem(0, next, |&node| node == 3)
        .with_heuristic(|&node: &u8| Lexicographic((0, if node == 1 { 3 } else { 0 })));
    let cost = |weight: i32| {
        let outcome = Search::new(Algorithm::AStar).weight(weight).run(&diamond).unwrap();
        outcome.solution().unwrap().cost().to_string()
    };
    assert_eq!([cost(1), cost(2)], ["(0, 4)", "(0, 5)"]);
}
