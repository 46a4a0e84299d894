//! `ties = ["path"]` against a sorted list of all paths.

use proptest::prelude::*;
use search_core::{Algorithm, PruneChild, Search, Solutions, Tie, problem};

use crate::random::seeded;

const GOAL: u32 = 12;

/// Every path from the end of `path` to the goal.
fn paths(edges: &[(u32, u32)], path: &[u32]) -> Vec<Vec<u32>> {
    let last = path[path.len() - 1];
    let onward = edges.iter().filter(|edge| edge.0 == last);
    let longer = onward.flat_map(|edge| paths(edges, &[path, &[edge.1]].concat()));
    if last == GOAL { vec![path.to_vec()] } else { longer.collect() }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn paths_come_in_alphabetical_order(pairs in prop::collection::vec((0..GOAL, 1..7_u32), 10..40)) {
        let edges: Vec<_> = pairs.iter().map(|&(from, step)| (from, GOAL.min(from + step))).collect();
        let children = |&node: &u32| edges.iter().filter(move |it| it.0 == node).map(|it| (it.1, 1_u32));
        let graph = problem(0, children, |&node| node == GOAL);
        let found = |algorithm| {
            let search = Search::new(algorithm).ties([Tie::Path]).prune_child(PruneChild::None);
            let outcome = search.solutions(Solutions::All).run(&graph).unwrap();
            outcome.solutions().iter().map(|it| it.states().to_vec()).collect::<Vec<_>>()
        };
        let mut expected = paths(&edges, &[0]);
        // With no heuristic, all nodes tie in greedy search.
        expected.sort();
        prop_assert_eq!(&found(Algorithm::Greedy), &expected);
        expected.sort_by_key(Vec::len);
        prop_assert_eq!(&found(Algorithm::Bfs), &expected);
        prop_assert_eq!(&found(Algorithm::Ucs), &expected);
    }
}
