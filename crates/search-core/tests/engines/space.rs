//! `reach`, `distances`, `best_paths` and `shortest_paths`, against a list of all simple paths.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use search_core::{
    Algorithm, Cost, Deadline, Error, Fault, Lexicographic, Limit, Limits, Problem, Search,
    Solution, SolutionOf, Solutions, Status, best_paths, best_paths_with_limits, distances,
    distances_with_limits, problem, reach, reach_with_limits, shortest_paths,
    shortest_paths_with_limits,
};

use crate::limits::Endless;
use crate::random::{Graph, graphs, seeded};

/// A graph with any starts, perhaps none or one twice.
#[derive(Clone, Debug)]
struct Starts(Graph, Vec<usize>);

impl Problem for Starts {
    type State = usize;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> usize {
        self.1[0]
    }

    fn starts(&self) -> Vec<usize> {
        self.1.clone()
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.0.is_goal(node)
    }

    fn successors(&self, node: &usize, emit: impl FnMut(usize, usize, u32)) {
        self.0.successors(node, emit);
    }

    fn heuristic(&self, node: &usize) -> u32 {
        self.0.h[*node]
    }
}

/// A cost, the states and the edges.
type Path = (u32, Vec<usize>, Vec<usize>);

fn parts(path: &SolutionOf<Starts>) -> Path {
    (path.cost(), path.states().to_vec(), path.actions().to_vec())
}

impl Starts {
    /// Every simple path to the first of `goals` on it, sorted.
    fn paths_to(&self, goals: &[usize]) -> Vec<Path> {
        let graph = &Graph { goals: goals.to_vec(), ..self.0.clone() };
        let from = |&start: &usize| {
            graph.simple_paths(start).into_iter().map(move |edges| {
                let states = [start].into_iter().chain(edges.iter().map(|&it| graph.edges[it].1));
                (graph.cost_of(&edges), states.collect(), edges)
            })
        };
        self.1.iter().unique().flat_map(from).sorted().collect()
    }
}

/// Denser than [`graphs`], and often with most costs 0 or 1, so that there are many ties and free cycles.
fn spaces() -> impl Strategy<Value = Starts> {
    let more = prop::collection::vec((0..8_usize, 0..8_usize, 0..7_u32), 0..14);
    let starts = prop::collection::vec(0..8_usize, 0..4);
    let shares = prop::collection::vec(0..=4_u32, 8);
    (graphs(), more, starts, shares, 1..8_u32).prop_map(
        |(mut graph, more, starts, shares, scale)| {
            let nodes = graph.h.len();
            graph.edges.extend(more);
            for (from, to, cost) in &mut graph.edges {
                (*from, *to, *cost) = (*from % nodes, *to % nodes, *cost / scale);
            }
            let h = |(node, share)| match graph.lowest_cost(node) {
                None if share == 4 => u32::INFINITY,
                cost => cost.unwrap_or(9) * share / 4,
            };
            graph.h = (0..nodes).zip(shares).map(h).collect();
            Starts(graph, starts.into_iter().map(|start| start % nodes).collect())
        },
    )
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn reach_and_distances_give_each_state_its_lowest_cost(space in spaces()) {
        let table = distances(&space).unwrap();
        let mut expected = Vec::new();
        for node in 0..space.0.h.len() {
            let paths = space.paths_to(&[node]);
            let lowest = paths.first().map(|path| path.0);
            prop_assert_eq!(table.cost(&node), lowest);
            prop_assert_eq!(table.path(&node).map(|path| path.cost()), lowest);
            prop_assert!(table.path(&node).is_none_or(|path| paths.contains(&parts(&path))));
            expected.extend(lowest.map(|cost| (node, cost)));
        }
        let reached: Vec<_> = reach(&space).try_collect().unwrap();
        prop_assert!(reached.is_sorted_by_key(|it| it.1));
        prop_assert!(table.iter().map(|(&node, cost)| (node, cost)).eq(reached.clone()));
        prop_assert_eq!(table.len(), expected.len());
        prop_assert_eq!(reached.into_iter().sorted().collect_vec(), expected);
    }

    #[test]
    fn best_paths_are_the_cheapest_simple_paths(space in spaces()) {
        let expected = space.paths_to(&space.0.goals).into_iter().min_set_by_key(|path| path.0);
        let best = best_paths(&space).unwrap();
        prop_assert_eq!(best.as_ref().map(search_core::BestPaths::cost), expected.first().map(|it| it.0));
        if let Some(best) = best {
            prop_assert_eq!(best.count().to_u128(), Some(expected.len() as u128));
            let states = expected.iter().flat_map(|path| &path.1).unique().sorted().collect_vec();
            prop_assert_eq!(best.states().sorted().collect_vec(), states);
            prop_assert_eq!(best.iter().map(|path| parts(&path)).sorted().collect_vec(), expected);
        }
    }

    #[test]
    fn shortest_paths_are_all_the_simple_paths_cheapest_first(space in spaces(), k in 1..6_usize) {
        let paths: Vec<_> = shortest_paths(&space).try_collect().unwrap();
        prop_assert!(paths.is_sorted_by_key(Solution::cost));
        prop_assert_eq!(paths.iter().map(parts).sorted().collect_vec(), space.paths_to(&space.0.goals));

        let search = Search::new(Algorithm::KShortest);
        let all = search.clone().solutions(Solutions::All).run(&space).unwrap();
        prop_assert_eq!(all.solutions(), &paths[..]);
        prop_assert_eq!(all.status() == Status::Solved, !paths.is_empty());
        let first = search.solutions(Solutions::First(k as u64)).run(&space).unwrap();
        prop_assert_eq!(first.solutions(), &paths[..k.min(paths.len())]);
    }

    #[test]
    fn a_limit_gives_the_first_items_and_then_an_error(space in spaces(), visits in 0..12_u64) {
        fn is_cut_short<T: PartialEq>(
            whole: impl Iterator<Item = Result<T, Error>>,
            limited: impl Iterator<Item = Result<T, Error>>,
        ) -> bool {
            let (whole, mut limited) = (whole.flatten().collect_vec(), limited.collect_vec());
            let error = limited.pop_if(|last| matches!(last, Err(Error::Stopped(Limit::Visits))));
            let limited: Vec<_> = limited.into_iter().try_collect().unwrap();
            assert!(whole.starts_with(&limited) && (error.is_some() || whole == limited));
            error.is_some()
        }
        let limits = limited(|limits| limits.max_visits = Some(visits));
        let is_too_large = reach(&space).count() as u64 > visits;
        prop_assert_eq!(is_cut_short(reach(&space), reach_with_limits(&space, &limits)), is_too_large);
        prop_assert_eq!(distances_with_limits(&space, &limits).is_err(), is_too_large);
        is_cut_short(shortest_paths(&space), shortest_paths_with_limits(&space, &limits));
        if let Ok(best) = best_paths_with_limits(&space, &limits) {
            let whole = best_paths(&space).unwrap();
            prop_assert_eq!(best.map(|it| it.iter().collect_vec()), whole.map(|it| it.iter().collect_vec()));
        }
    }

    #[test]
    fn float_costs_give_the_same_paths_as_whole_ones(space in spaces()) {
        let (graph, space) = (&space.0, Starts(space.0.clone(), vec![0]));
        let moves = |&node: &usize| {
            graph.edges.iter().filter(move |it| it.0 == node).map(|it| (it.1, f64::from(it.2) / 10.0))
        };
        let tenths = problem(0, moves, |node| graph.is_goal(node))
            .with_heuristic(|&node: &usize| f64::from(graph.h[node]) / 10.0);
        let expected = space.paths_to(&graph.goals);
        let paths: Vec<_> = shortest_paths(&tenths).try_collect().unwrap();
        prop_assert_eq!(paths.len(), expected.len());
        prop_assert!(paths.iter().zip(&expected).all(|(path, it)| (path.cost() * 10.0 - f64::from(it.0)).abs() < 1e-9));
        let count = best_paths(&tenths).unwrap().map_or(0, |best| best.iter().count());
        prop_assert_eq!(count, expected.iter().min_set_by_key(|path| path.0).len());
    }

    #[test]
    fn the_second_item_of_a_tuple_breaks_ties(space in spaces()) {
        let (graph, space) = (&space.0, Starts(space.0.clone(), vec![0]));
        let moves = |&node: &usize| {
            graph.edges.iter().filter(move |it| it.0 == node).map(|it| (it.1, Lexicographic((it.2, 1_usize))))
        };
        let pairs = problem(0, moves, |node| graph.is_goal(node));
        let costs_to = |goals: &[usize]| {
            space.paths_to(goals).iter().map(|path| Lexicographic((path.0, path.2.len()))).sorted().collect_vec()
        };
        let table = distances(&pairs).unwrap();
        for node in 0..graph.h.len() {
            prop_assert_eq!(table.cost(&node), costs_to(&[node]).first().copied());
        }
        let expected = costs_to(&graph.goals);
        prop_assert_eq!(&shortest_paths(&pairs).map(|path| path.unwrap().cost()).collect_vec(), &expected);
        let count = best_paths(&pairs).unwrap().and_then(|best| best.count().to_u128());
        prop_assert_eq!(count.unwrap_or(0), expected.iter().min_set().len() as u128);
    }

    #[test]
    fn the_costs_that_fit_come_before_an_overflow(space in spaces()) {
        let (graph, space) = (&space.0, Starts(space.0.clone(), vec![0]));
        let narrow = |cost: u32| u8::try_from(cost * 40).ok();
        let moves = |&node: &usize| {
            graph.edges.iter().filter(move |it| it.0 == node).map(|it| (it.1, narrow(it.2).unwrap()))
        };
        let small = problem(0, moves, |node| graph.is_goal(node));
        let cost = |item: Result<u8, Error>| {
            item.inspect_err(|error| assert!(matches!(error, Error::CostOverflow { .. }))).ok()
        };
        let up_to_overflow = |costs: Vec<u32>| {
            costs.into_iter().sorted().map(narrow).take_while_inclusive(Option::is_some).collect_vec()
        };

        let lowest = (0..graph.h.len()).filter_map(|node| Some(space.paths_to(&[node]).first()?.0));
        let reached = reach(&small).map(|item| cost(item.map(|it| it.1))).collect_vec();
        prop_assert_eq!(&reached, &up_to_overflow(lowest.collect()));

        let expected = up_to_overflow(space.paths_to(&graph.goals).iter().map(|it| it.0).collect());
        let mut paths = shortest_paths(&small).map(|item| cost(item.map(|it| it.cost()))).collect_vec();
        // What lies beyond a state whose cost overflows is not known.
        let up_to_goals = problem(0, |node| moves(node).filter(|_| !graph.is_goal(node)).collect_vec(), |_| false);
        if distances(&up_to_goals).is_err() && !expected.contains(&None) {
            paths.pop_if(|last| last.is_none());
        }
        prop_assert_eq!(paths, expected);
    }

    #[test]
    fn one_path_takes_the_same_work_as_astar(graph in graphs()) {
        let graph = Graph { h: (0..graph.h.len()).map(|it| graph.h[it] * u32::from(!graph.is_goal(&it))).collect(), ..graph };
        let counts = |algorithm| Search::new(algorithm).run(&graph).unwrap().counts();
        prop_assert_eq!(counts(Algorithm::KShortest), counts(Algorithm::AStar));
    }
}

fn limited(set: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    set(&mut limits);
    limits
}

/// The error with which each of the four calls ends.
fn errors<P: Problem>(problem: &P, limits: &Limits) -> [Error; 4] {
    [
        reach_with_limits(problem, limits).find_map(Result::err),
        distances_with_limits(problem, limits).err(),
        best_paths_with_limits(problem, limits).err(),
        shortest_paths_with_limits(problem, limits).find_map(Result::err),
    ]
    .map(Option::unwrap)
}

#[test]
fn each_limit_ends_each_call_with_an_error_that_names_it() {
    for (limit, limits) in [
        (Limit::Visits, limited(|it| it.max_visits = Some(100))),
        (Limit::Seconds, limited(|it| it.max_time = Some(Duration::from_millis(5)))),
        (Limit::Memory, limited(|it| it.max_memory = Some(1 << 18))),
        (Limit::Interrupt, limited(|it| it.cancel = Some(Arc::new(AtomicBool::new(true))))),
    ] {
        for error in errors(&Endless::default(), &limits) {
            assert!(matches!(error, Error::Stopped(it) if it == limit), "{error}");
        }
    }
}

#[test]
fn max_memory_holds_within_one_expansion() {
    // Each child has a share in the token, which so counts those that exist.
    let (token, most) = (Rc::new(()), Cell::new(0));
    let child = |place| {
        most.set(most.get().max(Rc::strong_count(&token)));
        (([place; 128], Rc::clone(&token)), 1)
    };
    let wide = problem(child(0_u64).0, |_| (1..5000).map(child), |_| false);
    for error in errors(&wide, &limited(|it| it.max_memory = Some(1 << 20))) {
        assert!(matches!(error, Error::Stopped(Limit::Memory)), "{error}");
    }
    assert!(most.get() < 1024, "{} states of 1 KiB were held", most.get());
}

#[test]
fn a_cost_that_is_negative_or_not_finite_is_an_error() {
    for cost in [-1.0, f64::NAN, f64::INFINITY] {
        for error in errors(&problem(0, |&n| [(n + 1, cost)], |&n| n == 3), &Limits::default()) {
            assert!(matches!(error, Error::BadCost { .. }), "{error}");
        }
    }
}

/// A line with a goal beside each state, whose moves fail at state 5.
struct Faulty;

impl Problem for Faulty {
    type State = i32;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> i32 {
        1
    }

    fn is_goal(&self, state: &i32) -> bool {
        *state < 0
    }

    fn successors(&self, _: &i32, _: impl FnMut((), i32, u32)) {}

    fn try_successors(
        &self,
        &state: &i32,
        _: &Deadline,
        mut emit: impl FnMut((), i32, u32),
    ) -> Result<(), Fault> {
        if state == 5 {
            return Err(Fault::new("five"));
        }
        emit((), state.abs() + 1, 2);
        emit((), -state.abs(), 1);
        Ok(())
    }
}

#[test]
fn a_fault_comes_after_the_answers_that_do_not_depend_on_it() {
    let costs =
        shortest_paths(&Faulty).map(|it| it.map(|it| it.cost()).map_err(|it| it.to_string()));
    assert_eq!(costs.collect_vec(), [Ok(1), Ok(3), Ok(5), Ok(7), Err("five".into())]);
    assert_eq!(reach(&Faulty).map_while(Result::ok).last(), Some((5, 8)));
    assert!(matches!(distances(&Faulty), Err(Error::Fault(_))));
    assert_eq!(best_paths(&Faulty).unwrap().unwrap().cost(), 1);
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "the shape that `problem` takes")]
fn neighbours(&(x, y): &(i32, i32)) -> [((i32, i32), u32); 4] {
    [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|to| (to, 1))
}

#[test]
fn reach_is_lazy_on_an_endless_grid() {
    let expanded = Cell::new(0);
    let moves = |at: &(i32, i32)| {
        expanded.set(expanded.get() + 1);
        neighbours(at)
    };
    // A diamond of radius r has 2r(r + 1) + 1 cells.
    let cells: Vec<_> =
        reach(&problem((0, 0), moves, |_| false)).take(20_201).try_collect().unwrap();
    assert!(cells.iter().all(|&((x, y), cost)| cost == x.unsigned_abs() + y.unsigned_abs()));
    assert!(cells.iter().all_unique() && cells.iter().all(|cell| cell.1 <= 100));
    assert_eq!(expanded.get(), 20_200);
}

#[test]
fn best_paths_on_an_endless_grid_expands_only_what_the_heuristic_allows() {
    let grid = problem((0, 0), neighbours, |&at| at == (30, 30))
        .with_heuristic(|&(x, y): &(i32, i32)| x.abs_diff(30) + y.abs_diff(30));
    let limits = limited(|it| it.max_visits = Some(31 * 31 - 1));
    let best = best_paths_with_limits(&grid, &limits).unwrap().unwrap();
    // 60 choose 30.
    assert_eq!(best.count().to_u128(), Some(118_264_581_564_861_424));
    assert_eq!(best.states().count(), 31 * 31);
    assert!(best.iter().take(100).all(|path| path.length() == 60));
}

#[test]
fn shortest_paths_on_an_endless_grid_go_round_the_goal() {
    // To the next cell there are 1, 2, 6 and 28 self-avoiding walks of 1, 3, 5 and 7 steps.
    let grid = problem((0, 0), neighbours, |&at| at == (1, 0));
    let costs = shortest_paths(&grid).take(38).map(|path| path.unwrap().cost());
    assert_eq!(costs.dedup_with_count().collect_vec(), [(1, 1), (2, 3), (6, 5), (28, 7), (1, 9)]);
}

#[test]
fn very_many_equal_paths_need_one_visit_each() {
    let grid = problem((0, 0), neighbours, |&at| at == (20, 20));
    // At most the cells within 40 steps, and the paths.
    let search = Search::new(Algorithm::KShortest).max_visits(3281 + 5000);
    let outcome = search.solutions(Solutions::First(5000)).run(&grid).unwrap();
    assert_eq!(outcome.status(), Status::Solved);
    assert!(outcome.solutions().iter().all(|path| path.cost() == 40));
    assert_eq!(outcome.solutions().iter().map(Solution::states).unique().count(), 5000);
}

#[test]
fn the_warning_about_several_solutions_names_k_shortest() {
    let warnings = |algorithm, k| Search::new(algorithm).solutions(Solutions::First(k)).warnings();
    for algorithm in [Algorithm::Ucs, Algorithm::AStar] {
        assert!(warnings(algorithm, 2).concat().contains("algorithm = \"k-shortest\""));
        assert!(warnings(algorithm, 1).is_empty());
        assert!(Search::new(algorithm).solutions(Solutions::All).warnings().is_empty());
    }
    assert!(warnings(Algorithm::KShortest, 2).is_empty());
}
