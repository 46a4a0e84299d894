//! Finding the settings of one algorithm that agree with the claims, the smallest change first.

use std::cmp::Reverse;

use itertools::Itertools;
use search_core::{Algorithm, Children, Conventions, Limit};

use super::candidates::{Family, changes, size};
use super::claims::{Claims, Difference, PATH};
use super::explanation::Match;
use super::tester::{Candidate, Effort, Finding, Tester};
use crate::input::error::Error;
use crate::settings::search_keys::conventions_json;

/// The most matches to give for one algorithm.
const MOST_MATCHES: usize = 4;

/// The widest beam, and the highest node limit, to try where the spec sets none.
const WIDEST_BEAM: u32 = 20;

/// Every setting is tried with this many of the orders of moves that agreed longest.
const BEST_ORDERS: usize = 2;

/// The cost of starting a run, measured in visits.
const VISITS_TO_START: usize = 10;

/// A candidate that differs from the claims.
#[derive(Clone)]
pub(super) struct Mismatch {
    pub(super) candidate: Candidate,
    pub(super) difference: Difference,
    /// The visit at which the difference appeared, or 0 if it appeared in the report.
    pub(super) visit: usize,
    pub(super) agreed: usize,
    pub(super) distance: usize,
}

impl Mismatch {
    /// A greater value means a closer candidate.
    pub(super) fn nearness(&self) -> (usize, Reverse<usize>) {
        (self.agreed, Reverse(self.distance))
    }
}

/// What was found out about one family.
#[derive(Default)]
pub(super) struct FamilyResult {
    /// Each with the number of changes that it makes to the spec.
    pub(super) matches: Vec<(usize, Match)>,
    pub(super) nearest: Option<Mismatch>,
    /// Where the base differs from the claims.
    pub(super) of_base: Option<Mismatch>,
    /// Whether the base was abandoned, because it keeps returning to the same states.
    pub(super) loops: bool,
    /// A limit that ended the base's run before it agreed or differed.
    pub(super) unknown: Option<Limit>,
    /// Whether some settings were left untried, or unfinished, for lack of visits.
    pub(super) is_partial: bool,
    pub(super) tried: usize,
}

pub(super) struct SettingsSearch<'a> {
    tester: &'a Tester<'a>,
    family: &'a Family,
    claims: &'a Claims,
    /// The visits left to spend on settings that no preset has.
    visits_left: usize,
    /// For each order of moves, the most that a run with it agreed with.
    agreed_by_order: Vec<usize>,
    agreeing: Vec<(Candidate, Vec<&'static str>)>,
    found: FamilyResult,
}

impl<'a> SettingsSearch<'a> {
    /// Tries the settings of the presets, and others for about `visits_left` visits.
    ///
    /// # Errors
    ///
    /// The run of the base ends in an error. An error in any other run only means that it does not match.
    pub(super) fn run(
        tester: &'a Tester<'a>,
        family: &'a Family,
        claims: &'a Claims,
        visits_left: usize,
        effort_for_base: Effort,
    ) -> Result<FamilyResult, Error> {
        let (agreed_by_order, agreeing, found) = Default::default();
        let mut search =
            Self { tester, family, claims, visits_left, agreed_by_order, agreeing, found };
        let mut by_presets = Vec::new();
        for (index, (keys, presets)) in family.named.iter().enumerate() {
            let effort = match search.found.unknown {
                _ if index == 0 => effort_for_base,
                None => Effort::High,
                Some(_) => Effort::Lowest,
            };
            match search.try_sizes(keys, 0, effort) {
                Ok(candidate) => {
                    by_presets.extend(candidate.map(|candidate| (candidate, presets.clone())));
                }
                Err(error) if index == 0 && family.is_own => return Err(error),
                Err(_) => {}
            }
            if index == 0 {
                search.found.of_base.clone_from(&search.found.nearest);
            }
        }
        let base_agrees = by_presets
            .first()
            .is_some_and(|(candidate, _)| family.distance(&candidate.conventions) == 0);
        if visits_left > 0 && !base_agrees && search.found.unknown.is_none() {
            search.visits_left = visits_left;
            search.try_other_settings(!by_presets.is_empty());
        }
        for (candidate, presets) in by_presets {
            search.add_presets(candidate, presets);
        }
        Ok(search.conclude())
    }

    fn try_other_settings(&mut self, a_preset_agrees: bool) {
        let (family, tester) = (self.family, self.tester);
        let grid = family.grid(&tester.survey);
        let up_to = |distance| grid.partition_point(|keys| family.distance(keys) <= distance);
        let (near, far) = (&grid[up_to(0)..up_to(1)], &grid[up_to(1)..]);
        self.try_nearest(near, 0);
        // Another order of moves stands for any other order of children.
        let follows_moves = |keys: &&Conventions| keys.children == Some(Children::Listed);
        let presets = family.named.iter().take(if a_preset_agrees { 1 } else { usize::MAX });
        for (keys, presets) in
            presets.filter(|(keys, _)| keys.children != Some(Children::Alphabetical))
        {
            let known = self
                .agreeing
                .iter()
                .map(|(candidate, _)| candidate.order)
                .filter(|&order| order > 0)
                .collect_vec();
            let mut orders = known.into_iter().chain(tester.orders.others());
            if let Some(candidate) = orders.find_map(|order| self.try_once(keys, order)) {
                self.add_presets(candidate, presets.clone());
            }
        }
        if a_preset_agrees {
            return;
        }
        for order in tester.orders.others() {
            if self.agreeing.is_empty() {
                self.try_nearest(near.iter().filter(follows_moves), order);
            }
        }
        if self.agreeing.is_empty() {
            self.try_nearest(far, 0);
        }
        let agreed = |order: &usize| Reverse(self.agreed_by_order.get(*order).copied());
        for order in tester.orders.others().sorted_by_key(agreed).take(BEST_ORDERS) {
            if self.agreeing.is_empty() {
                self.try_nearest(far.iter().filter(follows_moves), order);
            }
        }
    }

    /// Keeps those that agree and are as near as the first that does, one for each choice of keys.
    fn try_nearest<'k>(&mut self, all: impl IntoIterator<Item = &'k Conventions>, order: usize) {
        let mut first: Option<usize> = None;
        let mut choices = Vec::new();
        for keys in all {
            if self.is_spent() || first.is_some_and(|first| self.family.distance(keys) > first) {
                return;
            }
            if let Some(candidate) = self.try_once(keys, order) {
                let (changed, distance) = changes(&self.family.base, keys);
                let choice = conventions_json(&changed).keys().cloned().collect_vec();
                first = Some(distance);
                if !choices.contains(&choice) {
                    choices.push(choice);
                    self.agreeing.push((candidate, Vec::new()));
                }
            }
        }
    }

    /// Adds presets to the agreeing candidate that is most like them, or else adds a new candidate.
    fn add_presets(&mut self, candidate: Candidate, presets: Vec<&'static str>) {
        let alike = self.agreeing.iter_mut().filter(|(other, _)| other.order == candidate.order);
        match alike.min_by_key(|(other, _)| changes(&other.conventions, &candidate.conventions).1) {
            Some((_, listed)) => listed.extend(presets),
            None => self.agreeing.push((candidate, presets)),
        }
    }

    fn is_spent(&mut self) -> bool {
        self.found.is_partial |= self.visits_left == 0;
        self.visits_left == 0 || self.tester.deadline.passed().is_some()
    }

    fn try_once(&mut self, keys: &Conventions, order: usize) -> Option<Candidate> {
        if self.is_spent() {
            return None;
        }
        self.try_sizes(keys, order, Effort::Low).ok()?
    }

    /// Tries the settings, with each depth limit or beam width that has an effect if the exercise gives none.
    fn try_sizes(
        &mut self,
        keys: &Conventions,
        order: usize,
        effort: Effort,
    ) -> Result<Option<Candidate>, Error> {
        let Family { algorithm, is_unsized, .. } = *self.family;
        let mut candidate = Candidate { algorithm, conventions: keys.clone(), order };
        let moves = self.claims.list(PATH).map_or(0, |path| path.items.len().saturating_sub(1));
        let sizes = match algorithm {
            _ if !is_unsized => 0..=0,
            Algorithm::Beam | Algorithm::LocalBeam => 1..=WIDEST_BEAM,
            Algorithm::SmaStar => 2..=WIDEST_BEAM,
            _ => u32::try_from(moves).unwrap_or(u32::MAX)..=u32::MAX,
        };
        let is_base = self.found.tried == 0;
        for value in sizes {
            if is_unsized {
                *size(algorithm, &mut candidate.conventions) = Some(value);
            }
            let Some(instance) = self.tester.orders.instance(order) else { break };
            self.found.tried += 1;
            let result = self.tester.test(instance, &candidate, self.claims, effort)?;
            self.visits_left = self.visits_left.saturating_sub(result.visits + VISITS_TO_START);
            self.agreed_by_order.resize(self.agreed_by_order.len().max(order + 1), 0);
            self.agreed_by_order[order] = self.agreed_by_order[order].max(result.agreed);
            match result.finding {
                Finding::Agrees => return Ok(Some(candidate)),
                Finding::Differs(difference, visit) => {
                    let (agreed, distance) = (result.agreed, self.distance(&candidate));
                    let best = self.found.nearest.as_ref().map(Mismatch::nearness);
                    if best.is_none_or(|best| (agreed, Reverse(distance)) > best) {
                        let candidate = candidate.clone();
                        self.found.nearest =
                            Some(Mismatch { candidate, difference, visit, agreed, distance });
                    }
                    if is_unsized && result.was_bounded && !self.is_spent() {
                        continue;
                    }
                }
                Finding::Loops => self.found.loops |= is_base,
                Finding::Unknown(limit) if is_base => self.found.unknown = Some(limit),
                Finding::Unknown(_) => self.found.is_partial = true,
            }
            break;
        }
        Ok(None)
    }

    /// The number of changes to the spec.
    fn distance(&self, candidate: &Candidate) -> usize {
        let Family { is_own, is_unsized, .. } = *self.family;
        let others = [!is_own, is_unsized, candidate.order > 0];
        self.family.distance(&candidate.conventions) + others.into_iter().filter(|&it| it).count()
    }

    fn conclude(mut self) -> FamilyResult {
        for (candidate, presets) in std::mem::take(&mut self.agreeing) {
            // Naming a preset counts as one change, however many keys it sets.
            let saved = if presets.is_empty() {
                0
            } else {
                self.family.distance(&candidate.conventions).max(1) - 1
            };
            let distance = self.distance(&candidate) - saved;
            self.found
                .matches
                .push((distance, Match::of(&candidate, presets, self.family, self.tester)));
        }
        self.found.matches.sort_by_key(|(distance, it)| (it.presets.is_empty(), *distance));
        self.found.matches.truncate(MOST_MATCHES);
        self.found
    }
}
