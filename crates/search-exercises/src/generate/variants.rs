//! Finding variants that meet the conditions, by hill climbing with random restarts.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use search_core::Algorithm;

use super::random::Random;
use super::request::{Condition, Request, Unmet};

/// The work that all variants take is the median of this many samples.
const SAMPLES: usize = 5;

/// One variant gets about this many drafts, but never fewer restarts than `FEWEST_RESTARTS`.
const MOST_DRAFTS: usize = 20_000;
const FEWEST_RESTARTS: usize = 8;

/// Once a draft meets the conditions, this many restarts are spent on one with fewer flaws.
const RESTARTS_FOR_FLAWS: usize = 3;

/// A kind of problem that can be generated.
pub(super) trait Generator {
    type Draft: Clone;

    /// What one of them is called.
    const NOUN: &str;

    /// Refuses conditions that are known to be impossible.
    fn check(&self) -> Result<(), Unmet>;

    /// The number of changes to try before a restart.
    fn steps(&self) -> usize;

    fn draw(&self, random: &mut Random) -> Self::Draft;

    /// Makes one small change.
    fn change(&self, draft: &mut Self::Draft, random: &mut Random);

    fn review(&self, draft: &Self::Draft) -> Review;

    fn write(&self, draft: &Self::Draft) -> Written;
}

/// How good a question a draft is.
#[derive(Default)]
pub(super) struct Review {
    /// The conditions that it does not meet, each with how far it is from meeting it.
    faults: Vec<(Condition, usize)>,
    /// What makes it a weaker question, but is allowed if no better draft is found.
    flaws: usize,
    /// The number of steps of each search.
    pub(super) work: Vec<usize>,
    /// What a student writes down.
    pub(super) answers: Vec<String>,
}

impl Review {
    /// Notes that the draft is `distance` away from a condition. At 0 it meets it.
    pub(super) fn require(&mut self, condition: Condition, distance: usize) {
        self.faults.extend((distance > 0).then_some((condition, distance)));
    }

    pub(super) fn prefer(&mut self, holds: bool) {
        self.flaws += usize::from(!holds);
    }

    fn distance(&self) -> usize {
        self.faults.iter().map(|(_, distance)| distance).sum()
    }

    fn score(&self) -> usize {
        2 * self.distance() + self.flaws
    }
}

/// A variant as TOML.
pub(super) struct Written {
    /// The keys of `[problem]`.
    pub(super) problem: String,
    pub(super) searches: Vec<WrittenSearch>,
}

pub(super) struct WrittenSearch {
    pub(super) algorithm: Algorithm,
    /// Lines of TOML.
    pub(super) conventions: String,
    pub(super) question: String,
    /// The keys of `expect`.
    pub(super) expect: String,
}

pub(super) fn distance_from(range: &RangeInclusive<usize>, number: usize) -> usize {
    range.start().saturating_sub(number) + number.saturating_sub(*range.end())
}

pub(super) fn find<G: Generator>(generator: &G, request: &Request) -> Result<Vec<Written>, Unmet> {
    generator.check()?;
    let (work, problems, answers) = Default::default();
    let mut finder =
        Finder { generator, random: Random::new(request.seed), work, problems, answers };

    let mut samples = vec![finder.next()?.1.work];
    samples.extend((1..SAMPLES).map_while(|_| Some(finder.next().ok()?.1.work)));
    samples.sort_by_key(|work| work.iter().sum::<usize>());
    let around = |&steps: &usize| {
        let slack = (steps / 8).max(1);
        steps - slack / 2..=steps + slack.div_ceil(2)
    };
    finder.work = samples[samples.len() / 2].iter().map(around).collect();

    let mut variants = Vec::new();
    while variants.len() < request.count {
        let (draft, review) = finder.next().map_err(|unmet| match variants.len() {
            0 => unmet,
            found => Unmet {
                condition: Condition::Count,
                why: format!(
                    "no more than {found} were found that differ from each other, meet the \
                     conditions and take about the same work"
                ),
            },
        })?;
        let written = generator.write(&draft);
        finder.problems.insert(written.problem.clone());
        finder.answers.insert(review.answers);
        variants.push(written);
    }
    Ok(variants)
}

struct Finder<'a, G> {
    generator: &'a G,
    random: Random,
    /// The steps that each search may take. It is empty while the samples are drawn.
    work: Vec<RangeInclusive<usize>>,
    /// Those of the variants so far.
    problems: HashSet<String>,
    answers: HashSet<Vec<String>>,
}

impl<G: Generator> Finder<'_, G> {
    fn next(&mut self) -> Result<(G::Draft, Review), Unmet> {
        let steps = self.generator.steps();
        let restarts = (MOST_DRAFTS / steps).max(FEWEST_RESTARTS);
        let (mut best, mut restarts_since) = (None::<(G::Draft, Review)>, 0);
        // The lowest distance so far, and the first condition that this draft did not meet.
        let mut nearest = (usize::MAX, Condition::Solvable);
        for _ in 0..restarts {
            let (mut current, mut lowest) = (self.generator.draw(&mut self.random), usize::MAX);
            for _ in 0..steps {
                let mut draft = current.clone();
                self.generator.change(&mut draft, &mut self.random);
                let review = self.review(&draft);
                match review.score() {
                    0 => return Ok((draft, review)),
                    score if score <= lowest => (current, lowest) = (draft.clone(), score),
                    _ => {}
                }
                if let Some(&(condition, _)) = review.faults.iter().min() {
                    nearest = nearest.min((review.distance(), condition));
                } else if best.as_ref().is_none_or(|(_, best)| review.flaws < best.flaws) {
                    best = Some((draft, review));
                }
            }
            restarts_since += usize::from(best.is_some());
            if restarts_since == RESTARTS_FOR_FLAWS {
                break;
            }
        }
        best.ok_or_else(|| Unmet {
            condition: nearest.1,
            why: format!(
                "none of the {} {}s that were tried meets it together with the other conditions",
                restarts * steps,
                G::NOUN
            ),
        })
    }

    fn review(&self, draft: &G::Draft) -> Review {
        let mut review = self.generator.review(draft);
        let work = self.work.iter().zip(&review.work);
        review.require(Condition::Count, work.map(|(range, &it)| distance_from(range, it)).sum());
        if self.answers.contains(&review.answers) {
            review.prefer(false);
            let is_copy = self.problems.contains(&self.generator.write(draft).problem);
            review.require(Condition::Count, is_copy.into());
        }
        review
    }
}
