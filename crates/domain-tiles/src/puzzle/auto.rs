//! `algorithm = "auto"`: the parity test, then IDA* with the heuristic that pays best.

use search_core::{
    Algorithm, Answer, AnswerOf, AutoContext, Counts, Error, Limit, OutcomeOf, PrunePop, Search,
    Status,
};

use super::{Estimate, Tiles};
use crate::heuristic::{Conflicts, Heuristic, TileSum};
use crate::patterns::{Builders, Patterns};
use crate::word::Word;

impl<W: Word> Tiles<W> {
    pub(super) fn best_method(&self, context: &AutoContext) -> Result<AnswerOf<Self>, Error> {
        if !self.is_solvable {
            return Ok(Answer::no_solution("the parity test"));
        }
        if !self.has_all_moves {
            // There may be no solution even so, which only a search with a table can prove.
            let search = Search::new(Algorithm::AStar).limits(context.limits());
            let outcome = search.run(&self.estimating(Estimate::Sum))?;
            return Ok(Answer::from_outcome(outcome, "A* with the Manhattan distance"));
        }
        let fits = |it: &Patterns| it.database.peak_bytes(Builders::One) < context.memory_left();
        let Some(patterns) = Patterns::new(&self.goal()).ok().filter(fits) else {
            let conflicts = Estimate::SumAndConflicts(Conflicts::new(&self.goal()).into());
            let outcome = self.ida_star(conflicts, context, u64::MAX, 0)?;
            return Ok(Answer::from_outcome(outcome, "IDA* with linear conflicts"));
        };
        let mut counts = Counts::default();
        if let visits @ 1.. = patterns.database.visits_before_building() {
            let outcome = self.ida_star(Estimate::Sum, context, visits, 0)?;
            counts = outcome.counts();
            patterns.database.count_visits_without(counts.visited);
            if outcome.status() != Status::Stopped(Limit::Visits)
                || context.limits().max_visits.is_some_and(|most| most <= visits)
            {
                return Ok(Answer::from_outcome(outcome, "IDA* with the Manhattan distance"));
            }
        }
        let outcome =
            self.ida_star(Estimate::Patterns(patterns), context, u64::MAX, counts.visited)?;
        let last = outcome.counts();
        counts.popped += last.popped;
        counts.visited += last.visited;
        counts.expanded += last.expanded;
        counts.generated += last.generated;
        Ok(Answer::from_outcome(outcome, "IDA* with pattern databases").with_counts(counts))
    }

    /// The same puzzle with an estimate that is, or builds on, the Manhattan distance.
    fn estimating(&self, estimate: Estimate) -> Self {
        Self { sum: TileSum::new(&self.goal(), Heuristic::Manhattan), estimate, ..self.clone() }
    }

    /// Makes at most `visits`, in a run that has made `spent` before.
    fn ida_star(
        &self,
        estimate: Estimate,
        context: &AutoContext,
        visits: u64,
        spent: u64,
    ) -> Result<OutcomeOf<Self>, Error> {
        let limits = context.limits();
        let visits = limits.max_visits.map_or(visits, |most| visits.min(most - spent));
        Search::new(Algorithm::IdaStar)
            .prune_pop(PrunePop::None)
            .threads(u32::try_from(context.threads()).unwrap_or(1).min(1024))
            .limits(limits)
            .max_visits(visits)
            .run_parallel(&self.estimating(estimate))
    }
}
