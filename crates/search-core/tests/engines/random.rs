//! Small random graphs and conventions, and the plain answers about them.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use search_core::internal::Kind;
use search_core::{
    Algorithm, BeamCut, Children, Conventions, Decimal, GoalTest, OnCheaper, Problem, PruneChild,
    PrunePop, Search, SolutionOf, Solutions, Tie,
};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The start is node 0. An action is an edge's place in the list.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) edges: Vec<(usize, usize, u32)>,
    pub(crate) goals: Vec<usize>,
    /// Admissible and finite, but seldom consistent.
    pub(crate) h: Vec<u32>,
    pub(crate) is_indexed: bool,
}

impl Problem for Graph {
    type State = usize;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, node: &usize, mut emit: impl FnMut(usize, usize, u32)) {
        for (edge, &(from, to, cost)) in self.edges.iter().enumerate() {
            if from == *node {
                emit(edge, to, cost);
            }
        }
    }

    fn heuristic(&self, node: &usize) -> u32 {
        self.h[*node]
    }

    fn index_len(&self) -> Option<usize> {
        self.is_indexed.then_some(self.h.len())
    }

    fn index(&self, node: &usize) -> usize {
        *node
    }

    fn goals(&self) -> Option<Vec<usize>> {
        Some(self.goals.clone())
    }

    fn predecessors(&self, node: &usize, mut emit: impl FnMut(usize, usize, u32)) {
        for (edge, &(from, to, cost)) in self.edges.iter().enumerate() {
            if to == *node {
                emit(edge, from, cost);
            }
        }
    }
}

impl Graph {
    /// Every list of edges from `node` to a first goal that repeats no node.
    pub(crate) fn simple_paths(&self, node: usize) -> Vec<Vec<usize>> {
        let mut unfinished = vec![(vec![node], vec![])];
        let mut paths = Vec::new();
        while let Some((nodes, edges)) = unfinished.pop() {
            let last = nodes[nodes.len() - 1];
            if self.is_goal(&last) {
                paths.push(edges);
                continue;
            }
            self.successors(&last, |edge, next, _| {
                if !nodes.contains(&next) {
                    unfinished
                        .push(([&nodes[..], &[next]].concat(), [&edges[..], &[edge]].concat()));
                }
            });
        }
        paths
    }

    pub(crate) fn cost_of(&self, edges: &[usize]) -> u32 {
        edges.iter().map(|&edge| self.edges[edge].2).sum()
    }

    pub(crate) fn lowest_cost(&self, node: usize) -> Option<u32> {
        self.simple_paths(node).iter().map(|path| self.cost_of(path)).min()
    }

    pub(crate) fn fewest_steps(&self) -> Option<usize> {
        self.simple_paths(0).iter().map(Vec::len).min()
    }

    /// Whether `path` begins at the start, follows edges and has their cost.
    pub(crate) fn has_path(&self, path: &SolutionOf<Self>) -> bool {
        let (states, actions) = (path.states(), path.actions());
        let follows =
            |(ends, &edge): (&[usize], &usize)| ends == [self.edges[edge].0, self.edges[edge].1];
        states[0] == 0
            && states.len() == actions.len() + 1
            && states.windows(2).zip(actions).all(follows)
            && path.cost() == self.cost_of(actions)
    }
}

/// With loops, parallel edges, edges of no cost, and none to two goals.
pub(crate) fn graphs() -> impl Strategy<Value = Graph> {
    (1..9_usize).prop_flat_map(|nodes| {
        let edges = prop::collection::vec((0..nodes, 0..nodes, 0..7_u32), nodes..3 * nodes);
        let goals = subsequence((0..nodes).collect::<Vec<_>>(), 0..=nodes.min(2));
        let shares = prop::collection::vec(0..=4_u32, nodes);
        (edges, goals, shares, any::<bool>()).prop_map(|(edges, goals, shares, is_indexed)| {
            let graph = Graph { edges, goals, h: Vec::new(), is_indexed };
            let h = |(node, share)| graph.lowest_cost(node).unwrap_or(9) * share / 4;
            Graph { h: shares.into_iter().enumerate().map(h).collect(), ..graph.clone() }
        })
    })
}

/// A graph with a list of starts in place of node 0.
#[derive(Clone, Debug)]
pub(crate) struct ManyStarts {
    pub(crate) graph: Graph,
    pub(crate) starts: Vec<usize>,
}

impl Problem for ManyStarts {
    type State = usize;
    type Action = usize;
    type Cost = u32;

    /// It panics if there is none, which shows that no engine asks.
    fn start(&self) -> usize {
        self.starts[0]
    }

    fn starts(&self) -> Vec<usize> {
        self.starts.clone()
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.graph.is_goal(node)
    }

    fn successors(&self, node: &usize, emit: impl FnMut(usize, usize, u32)) {
        self.graph.successors(node, emit);
    }

    fn heuristic(&self, node: &usize) -> u32 {
        self.graph.heuristic(node)
    }

    fn index_len(&self) -> Option<usize> {
        self.graph.index_len()
    }

    fn index(&self, node: &usize) -> usize {
        *node
    }

    fn goals(&self) -> Option<Vec<usize>> {
        self.graph.goals()
    }

    fn predecessors(&self, node: &usize, emit: impl FnMut(usize, usize, u32)) {
        self.graph.predecessors(node, emit);
    }
}

/// With none to four starts, which may repeat.
pub(crate) fn graphs_with_starts() -> impl Strategy<Value = ManyStarts> {
    (graphs(), prop::collection::vec(0..840_usize, 0..5)).prop_map(|(graph, starts)| {
        let starts = starts.iter().map(|start| start % graph.h.len()).collect();
        ManyStarts { graph, starts }
    })
}

fn sometimes<T: Clone + std::fmt::Debug + 'static>(
    values: &[T],
) -> impl Strategy<Value = Option<T>> + use<T> {
    prop::option::weighted(0.4, select(values.to_vec()))
}

/// Any algorithm for paths under any conventions that it accepts, stopped after a few hundred visits or fewer.
pub(crate) fn searches() -> impl Strategy<Value = Search> {
    let algorithms: Vec<_> = Algorithm::ALL
        .iter()
        .copied()
        .filter(|it| !it.is_for_games() && it.info().has_steps && !it.info().needs_jumps)
        .filter(|it| it.info().kind == Kind::Usual || *it == Algorithm::HillClimbing)
        .collect();
    let pruning = (
        sometimes(GoalTest::ALL),
        sometimes(PruneChild::ALL),
        sometimes(PrunePop::ALL),
        sometimes(OnCheaper::ALL),
    );
    let order = (
        sometimes(Children::ALL),
        prop::option::of(subsequence(Tie::ALL, 0..3)),
        sometimes(BeamCut::ALL),
    );
    let exercise = (
        sometimes(&[0, 1, 2, 4]),
        1..4_u32,
        sometimes(&[Decimal::ZERO, Decimal::from(2)]),
        sometimes(&[Solutions::First(1), Solutions::First(2), Solutions::All]),
    );
    (select(algorithms), pruning, order, exercise, select(vec![3, 7, 300, 300]))
        .prop_map(|(algorithm, pruning, order, exercise, max_visits)| {
            let mut keys = Conventions::default();
            (keys.goal_test, keys.prune_child, keys.prune_pop, keys.on_cheaper) = pruning;
            (keys.children, keys.ties, keys.beam_cut) = order;
            (keys.depth_limit, keys.beam_width) = (exercise.0, Some(exercise.1));
            (keys.weight, keys.solutions) = (exercise.2, exercise.3);
            // As a preset, so that the keys which the algorithm does not take are left out.
            Search::new(algorithm)
                .preset(keys)
                .max_visits(max_visits)
                .keep_closest(max_visits < 300)
        })
        .prop_filter("the keys contradict each other", |search| search.in_force().is_ok())
}
