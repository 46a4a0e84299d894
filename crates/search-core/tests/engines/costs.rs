//! The types that costs and states may have, and costs that go wrong.

use search_core::{Algorithm, Cost, Decimal, Error, Problem, Search, Status, problem};

const INFORMED: [Algorithm; 4] =
    [Algorithm::AStar, Algorithm::IdaStar, Algorithm::BranchAndBound, Algorithm::Rbfs];

/// From 0 to 3 by way of 1 at the first two costs, or by way of 2 at the last two.
fn diamond<C: Cost>(costs: [C; 4]) -> impl Problem<State = u8, Cost = C> {
    let successors = move |node: &u8| match node {
        0 => vec![(1, costs[0]), (2, costs[2])],
        1 => vec![(3, costs[1])],
        2 => vec![(3, costs[3])],
        _ => vec![],
    };
    problem(0, successors, |&node| node == 3)
}

fn cheapest<P: Problem>(problem: &P) -> (Vec<P::State>, P::Cost) {
    let outcome = Search::new(Algorithm::Ucs).run(problem).unwrap();
    outcome.solution().map(|path| (path.states().to_vec(), path.cost())).unwrap()
}

#[test]
fn costs_may_be_integers_of_any_width_or_floats() {
    assert_eq!(cheapest(&diamond([1, 5, 2, 3])), (vec![0, 2, 3], 5));
    assert_eq!(cheapest(&diamond([1_u8, 5, 2, 3])), (vec![0, 2, 3], 5));
    assert_eq!(cheapest(&diamond([1, 1_u128 << 60, 2, 3])), (vec![0, 2, 3], 5));
    assert_eq!(cheapest(&diamond([0.25_f32, 1.0, 0.5, 0.25])), (vec![0, 2, 3], 0.75));
    assert_eq!(cheapest(&diamond([-0.0, 1.0, 0.0, 2.0])), (vec![0, 1, 3], 1.0));
}

#[test]
fn decimals_tie_where_floats_would_not() {
    let decimal = |text: &str| text.parse::<Decimal>().unwrap();
    assert_eq!(decimal("0.1") + decimal("0.7"), decimal("0.4") + decimal("0.4"));
    // The first path is found first, and the second, 0.3 + 0.6, is cheaper only in floating point.
    assert_eq!(cheapest(&diamond([0.1, 0.8, 0.3, 0.6])).0, [0, 2, 3]);
    assert_eq!(
        cheapest(&diamond(["0.1", "0.8", "0.3", "0.6"].map(decimal))),
        (vec![0, 1, 3], decimal("0.9"))
    );
}

#[test]
fn a_path_too_dear_for_its_type_is_an_error() {
    for algorithm in INFORMED.into_iter().chain([Algorithm::Bfs, Algorithm::Iddfs, Algorithm::Ucs])
    {
        let result = Search::new(algorithm).run(&diamond([200_u8; 4]));
        assert!(matches!(result, Err(Error::CostOverflow { .. })), "{algorithm}");
    }
}

#[test]
fn a_negative_infinite_or_nan_cost_is_an_error_that_names_the_state() {
    for algorithm in INFORMED.into_iter().chain([Algorithm::Dfs, Algorithm::HillClimbing]) {
        for bad in [-1.0, f64::INFINITY, f64::NAN] {
            let error = Search::new(algorithm).run(&diamond([1.0, 1.0, bad, 1.0])).unwrap_err();
            assert!(
                matches!(&error, Error::BadCost { state, .. } if state == "2"),
                "{algorithm}: {error}"
            );
        }
    }
}

#[test]
fn a_negative_or_nan_heuristic_is_an_error() {
    for algorithm in INFORMED {
        for bad in [-1.0, f64::NAN] {
            let line = problem(0, |&n| [(n + 1, 1.0)], |&n| n == 3)
                .with_heuristic(|&n| if n == 1 { bad } else { 0.0 });
            assert!(matches!(Search::new(algorithm).run(&line), Err(Error::BadHeuristic { .. })));
        }
    }
}

#[test]
fn a_dead_end_taken_on_trust_proves_nothing() {
    let line = problem(0, |&n| [(n + 1, 1)], |&n| n == 3)
        .with_heuristic(|&n| if n == 1 { u32::INFINITY } else { 0 });
    for algorithm in [Algorithm::IdaStar, Algorithm::BranchAndBound, Algorithm::Rbfs] {
        assert_eq!(
            Search::new(algorithm).run(&line).unwrap().status(),
            Status::Cutoff,
            "{algorithm}"
        );
    }
}

/// A word ladder, whose states borrow from the problem.
struct Ladder<'a>(&'a [String]);

impl<'a> Problem for Ladder<'a> {
    type State = &'a str;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> &'a str {
        &self.0[0]
    }

    fn is_goal(&self, word: &&'a str) -> bool {
        *word == "dog"
    }

    fn successors(&self, word: &&'a str, mut emit: impl FnMut((), &'a str, u32)) {
        let is_near =
            |other: &&String| other.chars().zip(word.chars()).filter(|(a, b)| a != b).count() == 1;
        self.0.iter().filter(is_near).for_each(|other| emit((), other, 1));
    }
}

#[test]
fn states_may_borrow_or_own_heap_memory() {
    let words = ["cat", "bat", "cot", "dot", "dog"].map(String::from);
    assert_eq!(cheapest(&Ladder(&words)), (vec!["cat", "cot", "dot", "dog"], 3));

    let spelling = problem(
        String::new(),
        |text| ["a", "b"].map(|more| (format!("{text}{more}"), 1)),
        |text| text == "ba",
    );
    assert_eq!(cheapest(&spelling).0, ["", "b", "ba"]);
}

#[test]
fn one_search_and_one_problem_serve_many_threads() {
    let (search, diamond) = (Search::new(Algorithm::AStar), diamond([1, 5, 2, 3]));
    let cost = || search.run(&diamond).unwrap().solution().unwrap().cost();
    let costs = std::thread::scope(|scope| {
        [scope.spawn(cost), scope.spawn(cost)].map(|thread| thread.join().unwrap())
    });
    assert_eq!(costs, [5, 5]);
}
