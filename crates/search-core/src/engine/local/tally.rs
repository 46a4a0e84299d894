//! Counting the trials of a local search: how many won, and where they ended.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::cost::Number;
use crate::engine::shared::order;
use crate::findings::{Facts, Success};
use crate::objective::Objective;
use crate::settings::Alphabetical;

/// A trial that is over.
pub(super) struct Ended {
    /// The places of its first and last states, if the optima are to be listed.
    pub(super) ends: Option<(usize, usize)>,
    pub(super) value: Number,
    pub(super) is_goal: bool,
    pub(super) moves: u64,
    pub(super) climbs: u64,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    trials: u64,
    moves: u64,
}

#[derive(Default)]
pub(super) struct Tally {
    all: Sum,
    at_goals: Sum,
    /// The trials that ended on the best value that any trial has ended on, and that value.
    leaders: Option<(Sum, Number)>,
    climbs: u64,
    /// Each pair of a first and a last state, with the value of the last and whether it is a goal.
    ends: IndexMap<(usize, usize), (Number, bool)>,
}

fn is_better(a: Number, b: Number, objective: Objective) -> bool {
    if objective == Objective::Max { a > b } else { a < b }
}

impl Tally {
    pub(super) fn add(&mut self, trial: &Ended, objective: Objective) {
        let count =
            |sum: &mut Sum| *sum = Sum { trials: sum.trials + 1, moves: sum.moves + trial.moves };
        count(&mut self.all);
        if trial.is_goal {
            count(&mut self.at_goals);
        }
        self.leaders.take_if(|(_, value)| is_better(trial.value, *value, objective));
        let (leaders, value) = self.leaders.get_or_insert((Sum::default(), trial.value));
        if *value == trial.value {
            count(leaders);
        }
        self.climbs += trial.climbs;
        self.ends.extend(trial.ends.map(|ends| (ends, (trial.value, trial.is_goal))));
    }

    pub(super) fn bytes(&self) -> usize {
        // The findings will take as much again.
        self.ends.len() * 2 * size_of::<([usize; 4], Number, bool)>()
    }

    /// Adds to `facts`, which have the best value and the objective already.
    pub(super) fn report(
        &self,
        facts: &mut Facts,
        has_goal: bool,
        label: &dyn Fn(usize) -> String,
    ) {
        let best = facts.best.map(|(_, value)| value);
        let leaders = self.leaders.filter(|(_, value)| Some(*value) == best).map(|(sum, _)| sum);
        let won = if has_goal { self.at_goals } else { leaders.unwrap_or_default() };
        let lost = Sum { trials: self.all.trials - won.trials, moves: self.all.moves - won.moves };
        let mean_moves = |sum: Sum| (sum.trials > 0).then(|| ratio(sum.moves, sum.trials));
        facts.success = (self.all.trials > 1).then(|| Success {
            trials: self.all.trials,
            rate: ratio(won.trials, self.all.trials),
            moves_won: mean_moves(won),
            moves_lost: mean_moves(lost),
            climbs: ratio(self.climbs, self.all.trials),
        });

        let wins = |&(value, is_goal): &(Number, bool)| {
            if has_goal { is_goal } else { Some(value) == best }
        };
        let winners = self.ends.iter().filter(|(_, end)| wins(end));
        facts.best_starts = winners.map(|(&(start, _), _)| start).unique().collect();
        let mut optima = IndexMap::<_, (Number, Vec<usize>)>::new();
        for (&(start, end), &(value, _)) in &self.ends {
            optima.entry(end).or_insert((value, Vec::new())).1.push(start);
        }
        facts.optima =
            optima.into_iter().map(|(end, (value, starts))| (end, value, starts)).collect();
        facts.optima.sort_by_cached_key(|(end, ..)| Alphabetical::new(&label(*end)));
        let is_max = facts.objective == Some(Objective::Max);
        facts.optima.sort_by(|a, b| if is_max { order(&b.1, &a.1) } else { order(&a.1, &b.1) });
    }
}

#[expect(clippy::cast_precision_loss, reason = "the nearest float is wanted")]
fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole as f64
}
