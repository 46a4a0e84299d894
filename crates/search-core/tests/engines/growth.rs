//! How work and memory grow with the problem, in counts and bytes.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use search_core::{Algorithm, PruneChild, PrunePop, Search, Status, problem};

use crate::limits::every_search;

thread_local! {
    /// How often a state was compared, hashed or cloned.
    static TOUCHES: Cell<u64> = const { Cell::new(0) };
    /// How many states exist, and the most that ever did.
    static ALIVE: Cell<(u64, u64)> = const { Cell::new((0, 0)) };
}

#[derive(Debug, Eq)]
struct Counted(u32);

impl Counted {
    fn new(number: u32) -> Self {
        ALIVE.with(|alive| alive.update(|(now, most)| (now + 1, most.max(now + 1))));
        Self(number)
    }

    fn touch(&self) -> u32 {
        TOUCHES.set(TOUCHES.get() + 1);
        self.0
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        ALIVE.with(|alive| alive.update(|(now, most)| (now - 1, most)));
    }
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        Self::new(self.touch())
    }
}

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        self.touch() == other.0
    }
}

impl Hash for Counted {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.touch().hash(hasher);
    }
}

/// The touches for each step of a line on which one can also go back by one step or two.
fn touches_per_step(search: &Search, length: u32) -> u64 {
    let steps = |at: &Counted| {
        [at.0.saturating_sub(2), at.0.saturating_sub(1), at.0 + 1].map(|to| (Counted::new(to), 1))
    };
    let line =
        problem(Counted::new(0), steps, |at| at.0 == length).with_heuristic(|at| length - at.0);
    TOUCHES.set(0);
    let outcome = search.run(&line).unwrap();
    assert_eq!(outcome.status(), search_core::Status::Solved, "{search:?}");
    // It gives a plan in place of a path.
    if search.algorithm() != Algorithm::AndOr {
        assert_eq!(outcome.solution().unwrap().length(), length as usize, "{search:?}");
    }
    TOUCHES.get() / u64::from(length)
}

#[test]
fn a_path_ten_times_as_long_takes_the_same_work_for_each_step() {
    // Iterative deepening is quadratic by nature, AO* and SMA* go through a node's ancestors at each
    // step, annealing also walks backward, online DFS needs moves that can be undone, and
    // closures give no predecessors.
    let usual = every_search().filter(|search| {
        !matches!(
            search.algorithm(),
            Algorithm::Iddfs
                | Algorithm::OnlineDfs
                | Algorithm::Annealing
                | Algorithm::AoStar
                | Algorithm::SmaStar
                | Algorithm::Bidirectional
        )
    });
    let checking_paths =
        [Algorithm::Dfs, Algorithm::Bfs, Algorithm::AStar].into_iter().flat_map(|algorithm| {
            let search = Search::new(algorithm);
            [
                search.clone().prune_child(PruneChild::Path),
                search.prune_child(PruneChild::None).prune_pop(PrunePop::Path),
            ]
        });
    for search in usual.chain(checking_paths) {
        let search = search.keep_closest(true);
        let (short, long) = (touches_per_step(&search, 3000), touches_per_step(&search, 30_000));
        assert!(long <= short * 3 / 2, "{search:?}: {short} touches a step, and then {long}");
    }
}

#[test]
fn the_depth_first_algorithms_hold_only_branching_times_depth_states() {
    const DEPTH: u32 = 9;
    let last = (0..DEPTH).fold(0, |node, _| 3 * node + 2);
    let children = |node: &Counted| [1, 2, 3].map(|place| (Counted::new(3 * node.0 + place), 1));
    let tree = problem(Counted::new(0), children, |node| node.0 == last);
    for search in [
        Search::new(Algorithm::Dls).depth_limit(DEPTH),
        Search::new(Algorithm::Iddfs),
        Search::new(Algorithm::IdaStar),
    ] {
        ALIVE.with(|alive| alive.update(|(now, _)| (now, now)));
        let outcome = search.run(&tree).unwrap();
        assert!(outcome.solution().is_some() && outcome.counts().visited > 10_000);
        // Three children a level, and the solution's copy of the path.
        assert!(
            ALIVE.get().1 <= u64::from((3 + 1) * (DEPTH + 1)),
            "{search:?} held {}",
            ALIVE.get().1
        );
    }
}

#[test]
fn a_space_ten_times_as_large_takes_the_same_bytes_for_each_state() {
    for algorithm in [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Ucs, Algorithm::AStar] {
        for side in [100_u32, 316] {
            let steps = |&(x, y): &(u32, u32)| {
                [((x + 1) % side, y), (x, (y + 1) % side)].map(|to| (to, 1 + (x * y) % 7))
            };
            let torus = problem((0, 0), steps, |_| false);
            let outcome =
                Search::new(algorithm).max_memory(u64::from(side * side) * 48).run(&torus).unwrap();
            assert_eq!(outcome.status(), Status::NoSolution, "{algorithm} on {side}×{side}");
        }
    }
}

#[test]
fn a_step_back_to_any_state_of_a_long_path_is_seen_to_be_a_cycle() {
    const LENGTH: u32 = 5000;
    let steps = |&at: &u32| [((at + 1) % LENGTH, 0), (at / 2, 0)];
    let ring = problem(0, steps, |_| false);
    let outcome =
        Search::new(Algorithm::IdaStar).max_visits(2 * u64::from(LENGTH)).run(&ring).unwrap();
    assert_eq!(outcome.status(), Status::NoSolution);
    assert_eq!(outcome.counts().visited, u64::from(LENGTH));
}
