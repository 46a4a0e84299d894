//! `auto` and the derived heuristic against uniform-cost search with the evaluator, on random rules.

use search_core::{Algorithm, Decimal, Limits, Problem, Search, Status, reach};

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

/// Random rules rarely have a goal that is a few moves away. So three in four get a goal that describes
/// a state which can be reached: all of it, some of it, or by a condition that is not an equality.
fn rule_sets(usual: u64) -> impl Iterator<Item = String> {
    let count = std::env::var("RULE_SETS").map_or(usual, |count| count.parse().unwrap());
    (0..count).filter_map(|seed| {
        let keys = random_rules(seed);
        let evaluator = problem(&keys)?.rules.evaluator;
        let (far, _) = reach(&evaluator).take(25).map_while(Result::ok).last()?;
        let cells = "[a, b] + xs + g[0] + g[1] + [int(on)]";
        let values = evaluator.label(&far).replace('(', "[").replace(')', "]");
        let goal = match seed % 4 {
            0 => format!("{cells} == {values}"),
            1 => format!("({cells})[:5] == {values}[:5]"),
            2 => format!("sum(abs(x - y) for x, y in zip({cells}, {values})) < 2"),
            _ => return Some(keys),
        };
        let old = keys.lines().find(|line| line.starts_with("goal = "))?;
        Some(keys.replace(old, &format!("goal = '{goal}'")))
    })
}

/// The searches of the evaluator that would make the test slow are left out.
fn short_ucs() -> Search {
    let mut limits = Limits::default();
    limits.max_visits = Some(200);
    Search::new(Algorithm::Ucs).limits(limits)
}

#[test]
fn auto_agrees_with_ucs_on_random_rules() {
    let (mut solved, mut unsolvable) = (0, 0);
    for (number, keys) in rule_sets(2000).enumerate() {
        let Some(problem) = problem(&keys) else { continue };
        let expected = result(&short_ucs(), &problem.rules.evaluator);
        let Ok(expected @ (Status::Solved | Status::NoSolution, _)) = expected else { continue };
        let auto = Search::new(Algorithm::Auto).threads(if number % 8 == 0 { 2 } else { 1 });
        match result(&auto, &problem) {
            Ok(found) => assert_eq!(found, expected, "{keys}"),
            // It may meet a faulty state that ucs had not yet reached, so the whole space must have one.
            Err(error) => {
                let whole = search_core::check(&problem.rules.evaluator, 1_000_000);
                assert!(expected.0 == Status::Solved && whole.is_err(), "{error}\n{keys}");
            }
        }
        solved += usize::from(expected.1 > Some(Decimal::ZERO));
        unsolvable += usize::from(expected.0 == Status::NoSolution);
    }
    assert!(solved > 200 && unsolvable > 50, "only {solved} and {unsolvable}");
}

#[test]
fn astar_with_the_derived_heuristic_is_optimal_on_random_rules() {
    let mut compared = 0;
    for keys in rule_sets(100) {
        let keys = format!("derive_heuristic = true\n{keys}");
        let Some(problem) = problem(&keys) else { continue };
        let Ok((Status::Solved, Some(cost))) = result(&short_ucs(), &problem.rules.evaluator)
        else {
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
