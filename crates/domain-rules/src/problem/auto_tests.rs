//! `auto` and the derived heuristic against uniform-cost search with the evaluator, on random rules.

use search_core::{Algorithm, Decimal, Limits, Problem, Search, Status};

use super::RulesProblem;
use crate::compiled::Late;
use crate::ground::GaveUp;
use crate::layout::SMALL;
use crate::rules::Rules;
use crate::testing::{random_rules, try_puzzle};

fn problem(keys: &str) -> Option<RulesProblem<Late<SMALL>>> {
    let rules = Rules::new(try_puzzle(keys)?).ok()?;
    let form = Late::new(&rules, Err(GaveUp::OutOfSteps)).ok()?;
    Some(RulesProblem::new(rules, form))
}

fn result<P: Problem<Cost = Decimal>>(
    search: &Search,
    problem: &P,
) -> Result<(Status, Option<Decimal>), search_core::Error> {
    let outcome = search.run(problem)?;
    Ok((outcome.status(), outcome.solution().map(search_core::Solution::cost)))
}

fn rule_sets(usual: u64) -> u64 {
    std::env::var("RULE_SETS").map_or(usual, |count| count.parse().unwrap())
}

/// The searches of the evaluator that would make the test slow are left out.
fn short_ucs() -> Search {
    let mut limits = Limits::default();
    limits.max_visits = Some(rule_sets(200));
    Search::new(Algorithm::Ucs).limits(limits)
}

#[test]
fn auto_agrees_with_ucs_on_random_rules() {
    let (mut solved, mut unsolvable) = (0, 0);
    for seed in 0..rule_sets(2000) {
        let keys = random_rules(seed);
        let Some(problem) = problem(&keys) else { continue };
        let expected = result(&short_ucs(), &problem.rules.evaluator);
        let Ok(expected @ (Status::Solved | Status::NoSolution, _)) = expected else { continue };
        let auto = Search::new(Algorithm::Auto).threads(if seed % 8 == 0 { 2 } else { 1 });
        match result(&auto, &problem) {
            Ok(found) => assert_eq!(found, expected, "{keys}"),
            // It may meet a faulty state that ucs had not yet reached, so the whole space must have one.
            Err(error) => {
                let whole = search_core::check(&problem.rules.evaluator, 1_000_000);
                assert!(expected.0 == Status::Solved && whole.is_err(), "{error}\n{keys}");
            }
        }
        *if expected.0 == Status::Solved { &mut solved } else { &mut unsolvable } += 1;
    }
    assert!(solved > 200 && unsolvable > 200, "only {solved} and {unsolvable}");
}

#[test]
fn astar_with_the_derived_heuristic_is_optimal_on_random_rules() {
    let mut compared = 0;
    for seed in 0..rule_sets(150) {
        let keys = format!("derive_heuristic = true\n{}", random_rules(seed));
        let Some(problem) = problem(&keys) else { continue };
        let Ok((Status::Solved, Some(cost))) = result(&short_ucs(), &problem.rules.evaluator) else {
            continue;
        };
        if cost > Decimal::ZERO
            && let Ok(found) = result(&Search::new(Algorithm::AStar), &problem)
        {
            assert_eq!(found, (Status::Solved, Some(cost)), "{keys}");
            compared += 1;
        }
    }
    assert!(compared > 5, "only {compared}");
}
