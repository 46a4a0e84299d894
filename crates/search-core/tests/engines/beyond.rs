//! Local, AND-OR and online search and SMA*, against brute force and theory.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::{
    Algorithm, Choose, Combine, Limit, Number, Objective, Problem, Schedule, Search, Starts,
    Status, Trials, Untried,
};

use crate::random::seeded;

const NODES: usize = 7;
const LAST: usize = NODES - 1;

/// The state, the cost that is paid once, and each target with its arc.
type Connector = (usize, u32, Vec<(usize, u32)>);

/// The start is node 0. An action is its place in the list.
#[derive(Clone, Debug, Default)]
struct World {
    actions: Vec<Connector>,
    goal: Option<usize>,
    /// Empty for 0 everywhere.
    h: Vec<u32>,
    /// Empty for none.
    values: Vec<i32>,
}

impl Problem for World {
    type State = usize;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, &node: &usize) -> bool {
        self.goal == Some(node)
    }

    fn successors(&self, &node: &usize, mut emit: impl FnMut(usize, usize, u32)) {
        for (place, (_, cost, targets)) in
            self.actions.iter().enumerate().filter(|it| it.1.0 == node)
        {
            emit(place, targets[0].0, *cost);
        }
    }

    fn heuristic(&self, &node: &usize) -> u32 {
        self.h.get(node).copied().unwrap_or(0)
    }

    fn value(&self, &node: &usize) -> Option<Number> {
        self.values.get(node).map(|&value| value.into())
    }

    fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    fn pool_state(&self, mut choose: impl FnMut(usize) -> usize) -> Option<usize> {
        Some(choose(NODES))
    }

    fn has_outcomes(&self) -> bool {
        self.actions.iter().any(|(.., targets)| targets.len() > 1)
    }

    fn outcomes(&self, _: &usize, &action: &usize, mut emit: impl FnMut(usize, u32)) {
        self.actions[action].2.iter().for_each(|&(target, arc)| emit(target, arc));
    }
}

impl World {
    fn of(edges: impl IntoIterator<Item = (usize, usize, u32)>) -> Self {
        let actions =
            edges.into_iter().map(|(from, to, cost)| (from, cost, vec![(to, 0)])).collect();
        Self { actions, goal: Some(LAST), ..Self::default() }
    }

    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.actions.iter().filter(move |action| action.0 == node).map(|action| action.2[0].0)
    }

    /// The cost of the cheapest plan that is at most `depth` actions deep, by trying every one.
    /// With `plan`, only its actions are allowed.
    fn cheapest(
        &self,
        node: usize,
        depth: usize,
        combine: Combine,
        plan: Option<&[usize]>,
    ) -> Option<u32> {
        if self.is_goal(&node) {
            return Some(0);
        }
        let own = self.actions.iter().enumerate().filter(|(place, action)| {
            action.0 == node && depth > 0 && plan.is_none_or(|plan| plan.contains(place))
        });
        let price = |(_, (_, cost, targets)): (usize, &Connector)| {
            let part = |&(to, arc): &(usize, u32)| {
                Some(arc + self.cheapest(to, depth - 1, combine, plan)?)
            };
            let parts = targets.iter().map(part).collect::<Option<Vec<_>>>()?.into_iter();
            Some(cost + if combine == Combine::Max { parts.max()? } else { parts.sum() })
        };
        own.filter_map(price).min()
    }

    /// The same world, with a heuristic that is these percentages of the true costs.
    fn with_admissible_h(self, percents: &[u32], combine: Combine) -> Self {
        let h = |node| self.cheapest(node, LAST, combine, None).unwrap_or(9) * percents[node] / 100;
        Self { h: (0..NODES).map(h).collect(), ..self }
    }
}

fn edges() -> impl Strategy<Value = Vec<(usize, usize, u32)>> {
    vec((0..NODES, 0..NODES, 1..6_u32), 0..13)
}

fn both_ways(edges: Vec<(usize, usize, u32)>) -> World {
    World::of(edges.into_iter().take(7).flat_map(|(a, b, cost)| [(a, b, cost), (b, a, cost)]))
}

fn percents() -> impl Strategy<Value = Vec<u32>> {
    vec(0..=100_u32, NODES)
}

/// A world with several targets. If it has no cycles, every target is above its state.
fn and_or_worlds(has_cycles: bool) -> impl Strategy<Value = World> {
    vec((0..LAST, 0..3_u32, vec((0..NODES, 0..4_u32), 2..4), any::<bool>()), 1..11).prop_map(
        move |actions| {
            let action =
                |(from, cost, mut targets, is_single): (usize, u32, Vec<(usize, u32)>, bool)| {
                    for (target, _) in targets.iter_mut().filter(|_| !has_cycles) {
                        *target = from + 1 + *target % (LAST - from);
                    }
                    (from, cost, if is_single { vec![(targets[0].0, 0)] } else { targets })
                };
            World {
                actions: actions.into_iter().map(action).collect(),
                goal: Some(LAST),
                ..World::default()
            }
        },
    )
}

fn landscapes() -> impl Strategy<Value = World> {
    (edges(), vec(-3..4, NODES)).prop_map(|(edges, values)| World {
        values,
        goal: None,
        ..World::of(edges)
    })
}

/// The cost that a search reports, and what its plan really costs.
fn planned(search: &Search, world: &World, combine: Combine) -> (Option<Number>, Option<Number>) {
    let outcome = search.clone().combine(combine).run(world).unwrap();
    let plan: Vec<_> = outcome.findings().plan().map(|(_, &action)| action).collect();
    assert_eq!(outcome.status() == Status::Solved, outcome.findings().plan_cost().is_some());
    (
        outcome.findings().plan_cost(),
        world.cheapest(0, LAST, combine, Some(&plan)).map(Number::from),
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn ao_star_finds_a_cheapest_plan_where_there_are_no_cycles(
        world in and_or_worlds(false), percents in percents(), is_max: bool,
    ) {
        let combine = if is_max { Combine::Max } else { Combine::Sum };
        let world = world.with_admissible_h(&percents, combine);
        let cheapest = world.cheapest(0, LAST, combine, None).map(Number::from);
        prop_assert_eq!(planned(&Search::new(Algorithm::AoStar), &world, combine), (cheapest, cheapest));
    }

    #[test]
    fn and_or_search_finds_a_plan_whenever_there_is_one(world in and_or_worlds(true)) {
        let (reported, real) = planned(&Search::new(Algorithm::AndOr), &world, Combine::Sum);
        prop_assert_eq!(reported, real);
        prop_assert_eq!(reported.is_some(), world.cheapest(0, LAST, Combine::Sum, None).is_some());
    }

    #[test]
    fn sma_star_finds_the_cheapest_path_that_fits(edges in edges(), percents in percents(), limit in 2..9_u32) {
        let world = World::of(edges).with_admissible_h(&percents, Combine::Sum);
        let outcome = Search::new(Algorithm::SmaStar).node_limit(limit).run(&world).unwrap();
        let cheapest = world.cheapest(0, limit as usize - 1, Combine::Sum, None);
        prop_assert_eq!(outcome.solution().map(search_core::Solution::cost), cheapest);
        prop_assert!(outcome.counts().max_open <= Some(limit.into()));
        if outcome.status() == Status::NoSolution {
            prop_assert_eq!(world.cheapest(0, LAST, Combine::Sum, None), None);
        }
    }

    #[test]
    fn lrta_star_converges_to_a_cheapest_path(edges in edges(), percents in percents(), is_optimistic: bool) {
        let world = both_ways(edges).with_admissible_h(&percents, Combine::Sum);
        let true_cost = |node| world.cheapest(node, LAST, Combine::Sum, None);
        let untried = if is_optimistic { Untried::Optimistic } else { Untried::Known };
        let search = Search::new(Algorithm::LrtaStar).trials(Trials::Converge).untried(untried);
        let outcome = search.max_visits(if true_cost(0).is_some() { 100_000 } else { 50 }).run(&world).unwrap();
        prop_assert_eq!(outcome.solution().map(search_core::Solution::cost), true_cost(0));
        for (&node, estimate) in outcome.findings().estimates().unwrap() {
            prop_assert!(true_cost(node).is_none_or(|cost| estimate <= cost.into()));
        }
    }

    #[test]
    fn online_dfs_explores_all_that_it_can_walk_back_from(edges in edges()) {
        let world = both_ways(edges);
        let outcome = Search::new(Algorithm::OnlineDfs).run(&world).unwrap();
        let can_be_reached = world.cheapest(0, LAST, Combine::Sum, None).is_some();
        prop_assert_eq!(outcome.status(), if can_be_reached { Status::Solved } else { Status::NoSolution });
        // Each action is tried once, and undone at most once.
        prop_assert!(outcome.counts().visited <= 2 * world.actions.len() as u64 + 1);
    }

    #[test]
    fn hill_climbing_from_all_states_ends_in_exactly_the_local_optima(
        world in landscapes(), choose in prop::sample::select(Choose::ALL), is_max: bool,
    ) {
        let (sign, objective) = if is_max { (1, Objective::Max) } else { (-1, Objective::Min) };
        let merit = |node: usize| sign * world.values[node];
        let mut optima: Vec<_> = (0..NODES).filter(|&it| world.children(it).all(|to| merit(to) <= merit(it))).collect();
        optima.sort_by_key(|&node| -merit(node));

        let search = Search::new(Algorithm::HillClimbing).starts(Starts::All).objective(objective);
        let outcome = search.choose(choose).run(&world).unwrap();
        let found = outcome.findings();
        prop_assert_eq!(outcome.status(), Status::Finished);
        prop_assert_eq!(found.optima().map(|it| *it.state).collect::<Vec<_>>(), optima.clone());
        prop_assert_eq!(found.optima().map(|it| it.starts.len()).sum::<usize>(), NODES);
        prop_assert_eq!(found.best().unwrap().1, Number::from(world.values[optima[0]]));
        prop_assert_eq!(found.moves(), Some(outcome.counts().visited - NODES as u64));
    }

    #[test]
    fn a_beam_of_one_climbs_as_steepest_ascent_does(world in landscapes()) {
        let beam = Search::new(Algorithm::LocalBeam).beam_width(1).run(&world).unwrap();
        let climb = Search::new(Algorithm::HillClimbing).run(&world).unwrap();
        prop_assert_eq!(beam.findings(), climb.findings());
    }
}

/// Four standard errors of a rate over 4,000 trials are at most this.
const SPREAD: f64 = 0.032;

#[test]
fn annealing_accepts_a_worse_child_with_the_chance_that_the_temperature_gives() {
    let slope = World { values: vec![0, 0, 0, 0, 0, 0, -2], ..World::of([(0, LAST, 1)]) };
    for temperature in [0.0, 1.0, 3.0, 50.0] {
        let search =
            Search::new(Algorithm::Annealing).schedule(Schedule::Listed(vec![temperature]));
        let rate = search.trials(4000).run(&slope).unwrap().findings().success().unwrap().rate;
        assert!((rate - (-2.0 / temperature).exp()).abs() < SPREAD, "{rate} at {temperature}");
    }
}

#[test]
fn random_starts_and_restarts_are_uniform_and_repeat_for_one_seed() {
    let search = Search::new(Algorithm::HillClimbing).starts(Starts::Random).trials(4000).seed(5);
    let success =
        |search: &Search| *search.run(&World::of([])).unwrap().findings().success().unwrap();
    assert!((success(&search).rate - 1.0 / 7.0).abs() < SPREAD);
    assert!((success(&search.clone().restarts(2)).rate - (1.0 - 216.0 / 343.0)).abs() < SPREAD);
    assert_eq!(success(&search), success(&search));
    assert_ne!(success(&search), success(&search.clone().seed(6)));
}

#[test]
fn annealing_that_refuses_every_proposal_still_obeys_the_limit_on_time() {
    let peak = World { values: vec![1, 0], ..World::of([(0, 1, 1)]) };
    let frozen = Schedule::Cooling { start: 0.0, factor: 1.0, length: u32::MAX };
    let search =
        Search::new(Algorithm::Annealing).schedule(frozen).max_time(Duration::from_millis(5));
    assert_eq!(search.run(&peak).unwrap().status(), Status::Stopped(Limit::Seconds));
}

#[test]
fn other_algorithms_refuse_an_action_with_several_targets() {
    let fork = World { actions: vec![(0, 1, vec![(1, 0), (2, 0)])], ..World::default() };
    for algorithm in
        [Algorithm::AStar, Algorithm::Auto, Algorithm::HillClimbing, Algorithm::LrtaStar]
    {
        let message = Search::new(algorithm).run(&fork).unwrap_err().to_string();
        assert!(message.ends_with("use aostar or and-or"), "{message}");
    }
    assert!(Search::new(Algorithm::Bfs).steps(&fork).is_err());
}

/// The binary strings of up to `self.0` digits, as numbers. The goal is the last of them.
struct Strings(u32);

impl Problem for Strings {
    type State = u64;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u64 {
        1
    }

    fn is_goal(&self, &n: &u64) -> bool {
        n == (2 << self.0) - 1
    }

    fn successors(&self, &n: &u64, mut emit: impl FnMut((), u64, u32)) {
        [2 * n, 2 * n + 1]
            .into_iter()
            .filter(|&it| it < 2 << self.0)
            .for_each(|it| emit((), it, 1));
    }

    fn heap_bytes(&self, _: &u64) -> usize {
        1000
    }
}

#[test]
fn sma_star_frees_the_states_that_it_drops() {
    let limited = |search: Search| search.max_memory(500_000).run(&Strings(10)).unwrap().status();
    assert_eq!(limited(Search::new(Algorithm::Ucs)), Status::Stopped(Limit::Memory));
    assert_eq!(limited(Search::new(Algorithm::SmaStar).node_limit(12)), Status::Solved);
}

#[test]
fn a_very_deep_plan_does_not_overflow_the_stack() {
    let line = search_core::problem(0, |&n: &u32| [(n + 1, 1_u32)], |&n| n == 50_000);
    let outcome = Search::new(Algorithm::AndOr).run(&line).unwrap();
    assert_eq!(outcome.findings().plan_cost(), Some(50_000.into()));
}
