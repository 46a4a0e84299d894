//! Finding the weight of a weighted A*.
//!
//! Where a run takes another node than the claimed order does, the g and h of the two nodes give a
//! bound on the weight. So the weights that are left form a range, which shrinks with every run.

use std::ops::RangeInclusive;

use itertools::Itertools;
use search_core::{Conventions, Decimal};

use super::candidates::Family;
use super::claims::{Claims, Difference, EXPANDED, VISITED};
use super::explanation::Match;
use super::tester::{Candidate, Effort, Finding, Tester};
use crate::compare::label::label_matches;

/// Weights are counted in millionths.
const ONE: i64 = Decimal::ONE.millionths();
const HIGHEST: i64 = 1_000_000 * ONE;

/// The weights, in hundredths, to try when a run gives no bound, as with a path alone.
const USUAL: [i64; 20] = [
    200, 150, 300, 500, 1000, 125, 120, 110, 130, 140, 160, 175, 250, 400, 105, 10_000, 50, 75, 90,
    25,
];

/// The most runs for one setting of the other keys, and the most visits for all settings.
const MOST_RUNS: usize = 60;
const MOST_VISITS: usize = 2_000_000;

pub(super) struct WeightSearch<'a> {
    tester: &'a Tester<'a>,
    family: &'a Family,
    claims: &'a Claims,
    visits_left: usize,
    pub(super) tried: usize,
}

impl<'a> WeightSearch<'a> {
    pub(super) fn new(tester: &'a Tester<'a>, family: &'a Family, claims: &'a Claims) -> Self {
        Self { tester, family, claims, visits_left: MOST_VISITS, tried: 0 }
    }

    /// The settings nearest to the spec's that agree with the claims under some weight.
    pub(super) fn find(&mut self) -> Option<Match> {
        let family = self.family;
        let has_order = self.claims.has(VISITED) || self.claims.has(EXPANDED);
        let grid = if has_order { family.grid(&self.tester.survey) } else { &[] };
        let near = grid.iter().take_while(|keys| family.distance(keys) <= 1);
        let all = family.named.iter().map(|(keys, _)| keys).chain(near).unique();
        let mut all = all.sorted_by_key(|keys| family.distance(keys));
        let candidate = all.find_map(|keys| self.with_keys(keys))?;
        let mut found = Match::of(&candidate, Vec::new(), family, self.tester);
        found.is_own = false;
        Some(found)
    }

    fn with_keys(&mut self, keys: &Conventions) -> Option<Candidate> {
        let algorithm = self.family.algorithm;
        let mut candidate = Candidate { algorithm, conventions: keys.clone(), order: 0 };
        let (mut weight, mut low, mut high, mut tried) = (ONE, 1, HIGHEST, Vec::new());
        while tried.len() < MOST_RUNS && self.visits_left > 0 {
            candidate.conventions.weight = Some(Decimal::from_millionths(weight));
            let instance = self.tester.orders.own;
            let result = self.tester.test(instance, &candidate, self.claims, Effort::Low).ok()?;
            self.visits_left = self.visits_left.saturating_sub(result.visits + 1);
            self.tried += 1;
            tried.push(weight);
            let (difference, visit) = match result.finding {
                Finding::Agrees => return (weight != ONE).then_some(candidate),
                Finding::Differs(difference, visit) => (difference, visit),
                Finding::Loops | Finding::Unknown(_) => return None,
            };
            weight = if matches!(difference.key, VISITED | EXPANDED) && difference.given.is_some() {
                let allowed = self.allowed(&candidate, weight, &difference, visit)?;
                (low, high) = (low.max(*allowed.start()), high.min(*allowed.end()));
                roundest(low, high)?
            } else {
                let mut usual = USUAL.into_iter().map(|hundredths| hundredths * ONE / 100);
                usual.find(|it| (low..=high).contains(it) && !tried.contains(it))?
            };
        }
        None
    }

    /// The weights with which the claimed node may come before the one that the run took.
    #[expect(clippy::cast_possible_truncation, reason = "the cast saturates, and is then clamped")]
    fn allowed(
        &self,
        candidate: &Candidate,
        weight: i64,
        difference: &Difference,
        visit: usize,
    ) -> Option<RangeInclusive<i64>> {
        // A run that ends too early has taken a goal, which an order of expansions does not show.
        let visit = if difference.expected.is_none() { visit.checked_sub(1)? } else { visit };
        let trace = self.tester.replay(candidate, Some(visit))?.trace?;
        let [before, now] = trace.steps.as_slice() else { return None };
        let given = difference.given.as_ref()?;
        let (yours, taken) =
            (before.open.iter().find(|it| label_matches(given, &it.state))?, &now.node);
        let equal_at =
            (yours.g.to_f64() - taken.g.to_f64()) / (taken.h.to_f64() - yours.h.to_f64());
        if !equal_at.is_finite() {
            return None;
        }
        let equal_at = ((equal_at * 1e6).round() as i64).clamp(0, HIGHEST + 1);
        Some(if yours.h < taken.h {
            equal_at.max(weight + 1)..=HIGHEST
        } else {
            1..=equal_at.min(weight - 1)
        })
    }
}

/// The weight with the fewest digits, and of those the nearest to 1. The range is on one side of 1.
fn roundest(low: i64, high: i64) -> Option<i64> {
    let steps = [ONE, ONE / 2, ONE / 10, ONE / 20, ONE / 100, 1000, 100, 10, 1].into_iter();
    let nearest =
        |step| if low > ONE { (low + step - 1) / step * step } else { high / step * step };
    steps.map(nearest).find(|weight| (low..=high).contains(weight))
}
