//! The heuristics, against the exact distances of every state that can be reached.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use search_core::{Deadline, Decimal};

use super::builder::Builder;
use super::database::Filling;
use super::estimates::{Estimates, Family};
use super::patterns::Patterns;
use super::view::View;
use super::{Heuristic, decimal};
use crate::task::{Task, passes};
use crate::testing_tasks::{
    burnt_pancakes, dijkstra, hanoi, random_task, random_tasks, task, tiles,
};

fn derive(task: &Task) -> Heuristic {
    Heuristic::with_work(task, &Deadline::default(), 1 << 24, 5_000_000).unwrap()
}

fn whole(number: i64) -> Decimal {
    Decimal::from_millionths(number * 1_000_000)
}

/// Every state that can be reached, with its moves and its distance to the goal.
struct Space {
    states: Vec<Vec<u8>>,
    edges: Vec<(usize, Decimal, usize)>,
    distances: Vec<Decimal>,
}

impl Space {
    fn new(task: &Task) -> Self {
        let states = dijkstra(task).into_keys().collect_vec();
        let (mut edges, mut parents) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for ((from, state), step) in states.iter().enumerate().cartesian_product(&task.moves) {
            if let Some(Ok(to)) = task.child(state, step).map(|it| states.binary_search(&it)) {
                edges.push((from, step.cost, to));
                parents.entry(to).or_default().push((step.cost, from));
            }
        }
        let goals =
            states.iter().positions(|it| task.goal.cases.iter().any(|case| passes(case, it)));
        let mut frontier: BTreeSet<_> = goals.map(|goal| (Decimal::ZERO, goal)).collect();
        let mut distances = vec![Decimal::INFINITY; states.len()];
        while let Some((distance, state)) = frontier.pop_first() {
            if distance < distances[state] {
                distances[state] = distance;
                let parents = parents.get(&state).into_iter().flatten();
                frontier.extend(parents.map(|&(cost, parent)| (distance + cost, parent)));
            }
        }
        Self { states, edges, distances }
    }

    /// Asserts that the estimates are admissible and consistent, and returns them.
    fn check(&self, name: &str, estimate: impl Fn(&[u8]) -> Decimal) -> Vec<Decimal> {
        let estimates = self.states.iter().map(|state| estimate(state)).collect_vec();
        assert!(estimates.iter().zip(&self.distances).all(|(h, exact)| h <= exact), "{name}");
        for &(from, cost, to) in self.edges.iter().filter(|it| estimates[it.2] != Decimal::INFINITY)
        {
            assert!(estimates[from] <= cost + estimates[to], "{name}");
        }
        estimates
    }

    /// Checks every recipe, with databases so small that there are several.
    fn check_recipes(&self, name: &str, task: &Task, most_entries: usize) {
        let mut estimates: Estimates = Builder::new(task, usize::MAX).no_estimates();
        let view = estimates.view.clone();
        let patterns = Patterns::new(&view, &view.values(&task.start), usize::MAX, &mut 0);
        let mut seen = Vec::new();
        for recipe in Patterns::recipes(&view) {
            let divided = patterns.divide(&view, recipe, most_entries);
            if seen.contains(&divided) {
                continue;
            }
            let fill = |pattern| {
                let mut filling = Filling::new(&view, pattern, 1 << 30, &mut 0).ok().unwrap();
                assert!(matches!(filling.fill(&mut 0, u64::MAX, 1 << 30), Ok(true)));
                filling.database
            };
            estimates.families =
                vec![Family { recipe, databases: divided.iter().map(fill).collect() }];
            self.check(name, |state| estimates.estimate(state).map_or(Decimal::INFINITY, decimal));
            seen.push(divided);
        }
    }
}

#[test]
fn random_rules_get_admissible_and_consistent_estimates() {
    let (mut positive, mut dead_ends) = (0, 0);
    for (seed, task) in random_tasks(120) {
        let (name, space, heuristic) = (format!("seed {seed}"), Space::new(&task), derive(&task));
        space.check_recipes(&name, &task, 12);
        let estimates = space.check(&name, |state| heuristic.estimate(state));
        positive +=
            usize::from(estimates.iter().any(|&h| Decimal::ZERO < h && h < Decimal::INFINITY));
        dead_ends += usize::from(estimates.contains(&Decimal::INFINITY));
    }
    assert!(positive >= 5 && dead_ends >= 5, "{positive} {dead_ends}");
}

#[test]
fn random_moves_with_uneven_costs_get_admissible_and_consistent_estimates() {
    for seed in 0..150 {
        let mut task = random_task(seed, &[3, 4, 1, 2, 4, 3], 8);
        task.faults.clear();
        let costs = [0, 1_000_000, 2_500_000, 333_333, 1_000_000, 90_000_000_000];
        for (step, cost) in
            task.moves.iter_mut().zip(costs.iter().cycle().skip(usize::try_from(seed % 6).unwrap()))
        {
            step.cost = Decimal::from_millionths(*cost);
        }
        let (name, space, heuristic) = (format!("seed {seed}"), Space::new(&task), derive(&task));
        space.check_recipes(&name, &task, 12);
        space.check(&name, |state| heuristic.estimate(state));
    }
}

#[test]
fn small_puzzles_are_estimated_exactly_and_their_parts_admissibly() {
    let ferry = "state = { boat = 0, at = [0, 1, 2] }\ngoal = 'at == [2, 0, 1]'\nmoves = [\n\
        { for.to = 'range(3)', when = 'abs(to - boat) == 1', set.boat = 'to', cost = 3 },\n\
        { for.i = 'range(3)', when = 'at[i] == boat and 3 not in at', set = { 'at[i]' = 3 } },\n\
        { for.i = 'range(3)', when = 'at[i] == 3', set = { 'at[i]' = 'boat' } }]";
    let tasks = [
        ("tiles", tiles(3, &[3, 1, 2, 4, 5, 0])),
        ("pancakes", burnt_pancakes(&[2, -4, 1, 3], "k")),
        ("hanoi", hanoi(4, 4)),
        ("ferry", task(ferry)),
    ];
    for (name, task) in tasks {
        let space = Space::new(&task);
        space.check_recipes(name, &task, 64);
        let heuristic = Heuristic::derive(&task, &Deadline::default(), 1 << 24).unwrap();
        assert_eq!(space.check(name, |state| heuristic.estimate(state)), space.distances, "{name}");
    }
}

#[test]
fn tokens_replace_the_cells_and_the_variable_that_mirrors_the_blank() {
    let sizes = |task: &Task| View::new(task).variables.iter().map(Vec::len).collect_vec();
    assert_eq!(sizes(&tiles(3, &[8, 6, 7, 2, 5, 4, 3, 0, 1])), [9; 9]);
    assert_eq!(sizes(&burnt_pancakes(&[2, -4, 1, 3, 5], "1")), [10; 5]);
}

#[test]
fn tiles_are_estimated_at_least_by_their_manhattan_distance() {
    let task = tiles(3, &[8, 0, 6, 5, 4, 7, 2, 3, 1]);
    let (heuristic, mut state) = (derive(&task), task.start.clone());
    let mut is_better = false;
    for turn in 0..500 {
        let children = task.moves.iter().filter_map(|step| task.child(&state, step)).collect_vec();
        state.clone_from(&children[turn * turn / 7 % children.len()]);
        let places =
            (0..9).zip(&state).filter(|it| *it.1 != 0).map(|(at, &it)| (at, i64::from(it)));
        let manhattan = places.map(|(at, it)| (at / 3 - it / 3).abs() + (at % 3 - it % 3).abs());
        let manhattan = whole(manhattan.sum());
        assert!(heuristic.estimate(&state) >= manhattan);
        is_better |= heuristic.estimate(&state) > manhattan;
    }
    assert!(is_better);
}

#[test]
fn a_crate_against_the_wall_is_a_dead_end() {
    let task = task(
        "state = { keeper = 3, crates = [2, 5] }\nunordered = ['crates']\ngoal = 'crates == [1, 6]'\n\
         [[problem.moves]]\nfor.d = [-1, 1]\nlet = { near = 'keeper + d', far = 'keeper + 2 * d' }\n\
         when = '0 <= near < 8 and (near not in crates or 0 <= far < 8 and far not in crates)'\n\
         set = { keeper = 'near', crates = '[far if c == near else c for c in crates]' }",
    );
    let (space, heuristic) = (Space::new(&task), derive(&task));
    assert!(space.distances.contains(&Decimal::INFINITY));
    assert_eq!(space.check("crates", |state| heuristic.estimate(state)), space.distances);
}

#[test]
fn the_databases_stay_within_their_memory() {
    let task = hanoi(4, 8);
    let starts = [0, 3_000, 100_000, 1_000_000].map(|memory| {
        let heuristic = Heuristic::derive(&task, &Deadline::default(), memory).unwrap();
        assert!(heuristic.estimates.bytes() <= memory);
        heuristic.estimate(&task.start)
    });
    // 33 is the Frame-Stewart number for eight discs.
    assert!(
        starts.is_sorted() && starts[0] == Decimal::ZERO && starts[3] == whole(33),
        "{starts:?}"
    );
}
