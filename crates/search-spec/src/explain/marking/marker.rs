//! Comparing a student's answers to one search with that search: all together, and then one by one.

use std::cell::OnceCell;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use search_core::{Decimal, Limit};

use super::cells;
use super::class_sheet::Answer;
use super::marks::{Mark, MarkedAnswer};
use super::variants::points_for;
use crate::compare::given::Given;
use crate::compare::label::normalized_label;
use crate::explain::candidates::Family;
use crate::explain::claims::{Claims, PATH, PRUNED, VISITED, VISITED_SET};
use crate::explain::reasons::{is_impossible, kind_of_mistake, parting};
use crate::explain::settings_search::{Mismatch, SettingsSearch};
use crate::explain::tester::{Candidate, Effort, Finding, Tester};
use crate::input::error::Error;
use crate::input::sheet::Row;
use crate::report::datum::Datum;
use crate::report::keep::Keep;
use crate::report::keys;
use crate::spec::exercise::Marking;
use crate::spec::search::SearchSpec;

/// The visits to spend on finding the conventions of one wrong answer.
const VISITS_AN_ANSWER: usize = 1_000_000;

const HALF: Decimal = Decimal::from_millionths(500_000);

type Claim = (&'static str, Given);

/// The mark for all the answers together, and each answer's own.
type Marked = (Mark, Vec<MarkedAnswer>);

/// Why there is no mark.
enum Halt {
    Stopped(Limit),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) struct Marker<'a> {
    pub(super) tester: Tester<'a>,
    search: &'a SearchSpec,
    columns: Vec<Answer>,
    marking: Marking,
    own: Candidate,
    family: Family,
    /// Those of the other algorithms.
    others: OnceCell<Vec<Family>>,
    known: FxHashMap<Vec<Claim>, Marked>,
}

impl<'a> Marker<'a> {
    pub(super) fn new(
        tester: Tester<'a>,
        search: &'a SearchSpec,
        columns: Vec<Answer>,
        marking: Marking,
    ) -> Result<Self, Error> {
        let (algorithm, conventions) = (search.algorithm, search.in_force()?);
        let shows_closed = columns.iter().any(|answer| answer.key == "closed");
        let family = Family::new(algorithm, std::slice::from_ref(&conventions), shows_closed);
        let own = Candidate { algorithm, conventions, order: 0 };
        let (others, known) = Default::default();
        Ok(Self { tester, search, columns, marking, own, family, others, known })
    }

    /// The marks of the row, or the limit that came before them.
    pub(super) fn mark(&mut self, row: &Row<'_>) -> Result<Result<Marked, Limit>, Error> {
        let cells = self.columns.iter().map(|column| self.read(row, column)).collect_vec();
        let claims = cells.iter().flatten().flatten().cloned().collect_vec();
        if !self.known.contains_key(&claims) {
            match self.compare(&claims) {
                Ok(marked) => self.known.insert(claims.clone(), marked),
                Err(Halt::Stopped(limit)) => return Ok(Err(limit)),
                Err(Halt::Failed(error)) => return Err(error),
            };
        }
        let (mut whole, compared) = self.known[&claims].clone();
        let (mut compared, mut answers) = (compared.into_iter(), Vec::new());
        for (column, cell) in self.columns.iter().zip(cells) {
            let mut of_cell = match cell {
                Ok(claims) => compared.by_ref().take(claims.len()).collect_vec(),
                Err(error) => {
                    let mark = Mark { error: Some(error), line: row.line(), ..Mark::default() };
                    if whole.error.is_none() {
                        whole = mark.clone();
                    }
                    let mistake = "cannot be read";
                    let unread = MarkedAnswer { mark, mistake, ..MarkedAnswer::default() };
                    column.keys().map(|key| MarkedAnswer { key, ..unread.clone() }).collect()
                }
            };
            // A cost that is only a note after a path is checked, but it is not what was asked.
            for (answer, key) in of_cell.iter_mut().zip(column.keys()) {
                answer.worth = match points_for(self.search, key) {
                    Some(worth) => worth,
                    None if !self.search.points.is_empty() => Decimal::ZERO,
                    None if column.holds_costs => HALF,
                    None => Decimal::ONE,
                };
                if row.cell(column.column).is_empty() && !answer.mark.passed {
                    (answer.mark.matches, answer.mark.other_algorithms) = Default::default();
                    answer.mistake = "no answer";
                    if let Some(parting) = &mut answer.mark.parting {
                        (parting.step, parting.why) = (None, "there is no answer".to_owned());
                    }
                }
            }
            answers.extend(of_cell);
        }
        Ok(Ok((whole, answers)))
    }

    fn read(&self, row: &Row<'_>, it: &Answer) -> Result<Vec<Claim>, Error> {
        let survey = &self.tester.survey;
        match it.key {
            PATH if !self.own.algorithm.is_for_games() => {
                cells::read_path(row, it.column, it.holds_costs, survey)
            }
            key => Ok(vec![cells::read(row, it.column, key, it.holds_counts, survey)?]),
        }
    }

    fn compare(&self, all: &[Claim]) -> Result<Marked, Halt> {
        if all.is_empty() {
            return Ok(Marked::default());
        }
        let whole = self.together(all.to_vec())?;
        let mut answers = Vec::new();
        for claim in all {
            answers.push(if whole.passed { right(claim.0) } else { self.alone(claim, all)? });
        }
        let wrong = answers.iter().positions(|answer| !answer.mark.passed).collect_vec();
        let may_differ = wrong.len() > 1 && self.marking.other_convention > Decimal::ZERO;
        for &index in &wrong {
            // Other conventions must also give the answers that are right, but not the other wrong ones.
            let kept = (0..all.len()).filter(|other| *other == index || !wrong.contains(other));
            answers[index].mark.matches = if whole.matches.is_empty() && may_differ {
                self.in_family(&Claims::new(kept.map(|it| all[it].clone()).collect()))?.matches
            } else {
                whole.matches.clone()
            };
        }
        if let Some(&first) = wrong.first() {
            answers[first].mark.other_algorithms.clone_from(&whole.other_algorithms);
        }
        match self.tester.deadline.passed() {
            Some(limit) if !whole.passed => Err(Halt::Stopped(limit)),
            _ => Ok((whole, answers)),
        }
    }

    fn together(&self, all: Vec<Claim>) -> Result<Mark, Halt> {
        let (tester, claims) = (&self.tester, &Claims::new(all));
        let mut mark = self.in_family(claims)?;
        if mark.matches.is_empty() && !is_impossible(tester, claims) {
            for other in self.others() {
                if !SettingsSearch::run(tester, other, claims, 0, Effort::High)?.matches.is_empty()
                {
                    mark.other_algorithms.push(other.algorithm);
                }
            }
        }
        Ok(mark)
    }

    fn others(&self) -> &[Family] {
        self.others.get_or_init(|| {
            let own = self.own.algorithm;
            let all = self.tester.orders.own.algorithms(&self.search.limits, &[own]);
            let shows_closed = self.columns.iter().any(|answer| answer.key == "closed");
            let others = all.into_iter().flatten().filter(|&it| it != own);
            others
                .map(|it| Family::new(it, &[], shows_closed))
                .filter(|it| !it.is_unsized)
                .collect()
        })
    }

    /// Compares the claims with the search, and with the same algorithm under other conventions.
    fn in_family(&self, claims: &Claims) -> Result<Mark, Halt> {
        let tester = &self.tester;
        let visits_left = if is_impossible(tester, claims) { 0 } else { VISITS_AN_ANSWER };
        let found =
            SettingsSearch::run(tester, &self.family, claims, visits_left, Effort::Unlimited)?;
        if let Some(limit) = found.unknown {
            return Err(Halt::Stopped(limit));
        }
        Ok(Mark {
            passed: found.of_base.is_none(),
            parting: found.of_base.map(|near| parting(tester, &self.family, claims, &near)),
            matches: found.matches.into_iter().map(|(_, it)| it).collect(),
            ..Mark::default()
        })
    }

    /// Compares one claim with the search.
    fn alone(&self, claim: &Claim, all: &[Claim]) -> Result<MarkedAnswer, Halt> {
        let (tester, key) = (&self.tester, claim.0);
        // A set of visited states may leave out the path that is given with it.
        let path = all.iter().filter(|other| key == VISITED_SET && other.0 == PATH);
        let claims = Claims::new([claim].into_iter().chain(path).cloned().collect());
        let result = tester.test(tester.orders.own, &self.own, &claims, Effort::Unlimited)?;
        let near = match result.finding {
            Finding::Differs(difference, visit) if difference.key == key => {
                Mismatch { candidate: self.own.clone(), difference, visit, agreed: 0, distance: 0 }
            }
            Finding::Unknown(limit) => return Err(Halt::Stopped(limit)),
            _ => return Ok(right(key)),
        };
        let parting = Some(parting(tester, &self.family, &claims, &near));
        let earns_part = self.marking.partial && claim.1.item_count() > Some(0);
        Ok(MarkedAnswer {
            key,
            mark: Mark { parting, ..Mark::default() },
            mistake: kind_of_mistake(tester, &claims, &near),
            right_items: earns_part.then(|| self.right_items(&claims, &near)).flatten(),
            ..MarkedAnswer::default()
        })
    }

    /// The number of right items in a wrong list, and the length of the longer of the two lists.
    /// In a set they may be anywhere. In any other list they come before the first difference.
    fn right_items(&self, claims: &Claims, near: &Mismatch) -> Option<(usize, usize)> {
        let key = near.difference.key;
        let (given, listed) =
            (&claims.list(key)?.items, if key == VISITED_SET { VISITED } else { key });
        let mut keep = Keep::PATH.lists_up_to(0, 0, 0);
        keep.cover(keys::find(listed)?.needs, usize::MAX - 1);
        let report = self.tester.run(&self.own, &keep, None)?;
        let Datum::List(actual) = keys::value(&report, listed)? else { return None };
        if !matches!(key, PRUNED | VISITED_SET) {
            return Some((
                near.difference.step?.checked_sub(1)?,
                given.len().max(actual().count()),
            ));
        }
        let normalized = |label: &String| normalized_label(label).collect::<String>();
        let actual: FxHashSet<_> = actual().map(|item| normalized(&item.to_string())).collect();
        let mut given: FxHashSet<_> = given.iter().map(normalized).collect();
        if key == VISITED_SET {
            let path = claims.list(PATH).into_iter().flat_map(|path| &path.items);
            let implied = path.chain(report.path.first()).chain(report.path.last()).map(normalized);
            given.extend(implied.filter(|label| actual.contains(label)));
        }
        Some((given.intersection(&actual).count(), given.len().max(actual.len())))
    }
}

fn right(key: &'static str) -> MarkedAnswer {
    MarkedAnswer { key, mark: Mark { passed: true, ..Mark::default() }, ..MarkedAnswer::default() }
}
