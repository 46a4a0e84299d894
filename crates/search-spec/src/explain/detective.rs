//! Finding the settings of one algorithm that agree with the claims, the smallest change first.

use std::cmp::Reverse;

use itertools::Itertools;
use search_core::{Algorithm, Children, Conventions, Limit};

use super::candidates::{Family, changes, size};
use super::claims::{Claims, Difference, PATH};
use super::explanation::Match;
use super::trial::{Candidate, Court, Finding, Patience};
use crate::error::Error;

/// The most matches to give for one algorithm.
const MOST_MATCHES: usize = 4;

/// The widest beam to try where the spec sets none.
const WIDEST_BEAM: u32 = 20;

/// Every setting is tried with so many of the orders of moves that agreed longest.
const BEST_ORDERS: usize = 2;

/// What a run costs beyond its visits.
const VISITS_TO_START: usize = 10;

/// A candidate that differs from the claims.
#[derive(Clone)]
pub(super) struct Near {
    pub(super) candidate: Candidate,
    pub(super) difference: Difference,
    /// The visit at which it showed, or 0 if it showed in the report.
    pub(super) visit: usize,
    pub(super) agreed: usize,
    pub(super) distance: usize,
}

impl Near {
    /// The nearer is the greater.
    pub(super) fn nearness(&self) -> (usize, Reverse<usize>) {
        (self.agreed, Reverse(self.distance))
    }
}

/// What was found out about one family.
#[derive(Default)]
pub(super) struct Inquiry {
    /// Each with the number of changes that it makes to the spec.
    pub(super) matches: Vec<(usize, Match)>,
    pub(super) nearest: Option<Near>,
    /// Where the base parts from the claims.
    pub(super) of_base: Option<Near>,
    /// Whether the base was given up, as it keeps returning to the same states.
    pub(super) circles: bool,
    /// A limit that ended the base's run before it agreed or differed.
    pub(super) unknown: Option<Limit>,
    /// Whether some settings were left untried, or unfinished, for lack of visits.
    pub(super) is_partial: bool,
    pub(super) tried: usize,
}

pub(super) struct Detective<'a> {
    court: &'a Court<'a>,
    family: &'a Family,
    claims: &'a Claims,
    /// The visits left to spend on settings that no book has.
    allowance: usize,
    /// For each order of moves, the most that a run with it agreed with.
    agreed_by_order: Vec<usize>,
    hits: Vec<(Candidate, Vec<&'static str>)>,
    found: Inquiry,
}

impl<'a> Detective<'a> {
    /// Tries the books' settings, and others for about `allowance` visits.
    ///
    /// # Errors
    ///
    /// The run of the base ends in one. Another run that does is only no match.
    pub(super) fn inquire(
        court: &'a Court<'a>,
        family: &'a Family,
        claims: &'a Claims,
        allowance: usize,
        patience_with_base: Patience,
    ) -> Result<Inquiry, Error> {
        let (agreed_by_order, hits, found) = Default::default();
        let mut detective = Self { court, family, claims, allowance, agreed_by_order, hits, found };
        let mut by_books = Vec::new();
        for (index, (keys, books)) in family.named.iter().enumerate() {
            let patience = match detective.found.unknown {
                _ if index == 0 => patience_with_base,
                None => Patience::Much,
                Some(_) => Patience::Least,
            };
            match detective.try_sizes(keys, 0, patience) {
                Ok(hit) => by_books.extend(hit.map(|hit| (hit, books.clone()))),
                Err(error) if index == 0 && family.is_own => return Err(error),
                Err(_) => {}
            }
            if index == 0 {
                detective.found.of_base.clone_from(&detective.found.nearest);
            }
        }
        let base_agrees =
            by_books.first().is_some_and(|(hit, _)| family.distance(&hit.conventions) == 0);
        if allowance > 0 && !base_agrees && detective.found.unknown.is_none() {
            detective.allowance = allowance;
            detective.look_further(!by_books.is_empty());
        }
        for (hit, books) in by_books {
            detective.credit(hit, books);
        }
        Ok(detective.conclude())
    }

    fn look_further(&mut self, a_book_agrees: bool) {
        let (family, court) = (self.family, self.court);
        let grid = family.grid(&court.survey);
        let up_to = |distance| grid.partition_point(|keys| family.distance(keys) <= distance);
        let (near, far) = (&grid[up_to(0)..up_to(1)], &grid[up_to(1)..]);
        self.try_nearest(near, 0);
        // Another order of moves stands for any other order of children.
        let follows_moves = |keys: &&Conventions| keys.children == Some(Children::Listed);
        let books = family.named.iter().take(if a_book_agrees { 1 } else { usize::MAX });
        for (keys, books) in books.filter(|(keys, _)| keys.children != Some(Children::Alphabetical))
        {
            let known =
                self.hits.iter().map(|(hit, _)| hit.order).filter(|&order| order > 0).collect_vec();
            let mut orders = known.into_iter().chain(court.orders.others());
            if let Some(hit) = orders.find_map(|order| self.try_once(keys, order)) {
                self.credit(hit, books.clone());
            }
        }
        if a_book_agrees {
            return;
        }
        for order in court.orders.others() {
            if self.hits.is_empty() {
                self.try_nearest(near.iter().filter(follows_moves), order);
            }
        }
        if self.hits.is_empty() {
            self.try_nearest(far, 0);
        }
        let agreed = |order: &usize| Reverse(self.agreed_by_order.get(*order).copied());
        for order in court.orders.others().sorted_by_key(agreed).take(BEST_ORDERS) {
            if self.hits.is_empty() {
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
            if let Some(hit) = self.try_once(keys, order) {
                let (changed, distance) = changes(&self.family.base, keys);
                let choice = crate::json::conventions(&changed).keys().cloned().collect_vec();
                first = Some(distance);
                if !choices.contains(&choice) {
                    choices.push(choice);
                    self.hits.push((hit, Vec::new()));
                }
            }
        }
    }

    /// Adds books to the hit that is most like their settings, or else makes a hit of them.
    fn credit(&mut self, hit: Candidate, books: Vec<&'static str>) {
        let alike = self.hits.iter_mut().filter(|(other, _)| other.order == hit.order);
        match alike.min_by_key(|(other, _)| changes(&other.conventions, &hit.conventions).1) {
            Some((_, credited)) => credited.extend(books),
            None => self.hits.push((hit, books)),
        }
    }

    fn is_spent(&mut self) -> bool {
        self.found.is_partial |= self.allowance == 0;
        self.allowance == 0 || self.court.deadline.passed().is_some()
    }

    fn try_once(&mut self, keys: &Conventions, order: usize) -> Option<Candidate> {
        if self.is_spent() {
            return None;
        }
        self.try_sizes(keys, order, Patience::Little).ok()?
    }

    /// Tries the settings, with each depth limit or beam width that has an effect if that is open.
    fn try_sizes(
        &mut self,
        keys: &Conventions,
        order: usize,
        patience: Patience,
    ) -> Result<Option<Candidate>, Error> {
        let Family { algorithm, is_unsized, .. } = *self.family;
        let mut candidate = Candidate { algorithm, conventions: keys.clone(), order };
        let moves = self.claims.list(PATH).map_or(0, |path| path.items.len().saturating_sub(1));
        let sizes = match algorithm {
            _ if !is_unsized => 0..=0,
            Algorithm::Beam => 1..=WIDEST_BEAM,
            _ => u32::try_from(moves).unwrap_or(u32::MAX)..=u32::MAX,
        };
        let is_base = self.found.tried == 0;
        for value in sizes {
            if is_unsized {
                *size(algorithm, &mut candidate.conventions) = Some(value);
            }
            let Some(trial) = self.court.try_candidate(&candidate, self.claims, patience) else {
                break;
            };
            self.found.tried += 1;
            let trial = trial?;
            self.allowance = self.allowance.saturating_sub(trial.visits + VISITS_TO_START);
            self.agreed_by_order.resize(self.agreed_by_order.len().max(order + 1), 0);
            self.agreed_by_order[order] = self.agreed_by_order[order].max(trial.agreed);
            match trial.finding {
                Finding::Agrees => return Ok(Some(candidate)),
                Finding::Differs(difference, visit) => {
                    let (agreed, distance) = (trial.agreed, self.distance(&candidate));
                    let best = self.found.nearest.as_ref().map(Near::nearness);
                    if best.is_none_or(|best| (agreed, Reverse(distance)) > best) {
                        let candidate = candidate.clone();
                        self.found.nearest =
                            Some(Near { candidate, difference, visit, agreed, distance });
                    }
                    if is_unsized && trial.was_bounded && !self.is_spent() {
                        continue;
                    }
                }
                Finding::Circles => self.found.circles |= is_base,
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

    fn conclude(mut self) -> Inquiry {
        for (hit, books) in std::mem::take(&mut self.hits) {
            // To name a book is one change, however many keys it sets.
            let saved = if books.is_empty() {
                0
            } else {
                self.family.distance(&hit.conventions).max(1) - 1
            };
            let distance = self.distance(&hit) - saved;
            self.found.matches.push((distance, Match::of(&hit, books, self.family, self.court)));
        }
        self.found.matches.sort_by_key(|(distance, it)| (it.presets.is_empty(), *distance));
        self.found.matches.truncate(MOST_MATCHES);
        self.found
    }
}
