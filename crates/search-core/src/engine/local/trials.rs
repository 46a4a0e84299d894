//! The trials of a local search, and where each of their climbs begins.
//!
//! ```text
//! for each start, `trials` times:
//!     climb from the start
//!     up to `restarts` times, until a goal is reached: climb from a random state
//! ```
//!
//! A beam takes all the starts at once. Without the key `starts`, a trial climbs from each of the
//! problem's own starts, the best first, until it reaches a goal.

use super::climber::{Climber, End};
use super::pool::{self, States};
use super::tally::{Ended, Tally};
use crate::engine::shared::Run;
use crate::error::Halt;
use crate::findings::{Facts, Findings};
use crate::outcome::Status;
use crate::problem::Problem;
use crate::settings::{self, Algorithm, Budget, Starts};

/// Makes one climb from the front of OPEN.
type Climb<P> = fn(&mut Run<'_, P>, &mut Climber<P>) -> Result<End<P>, Halt>;

pub(super) struct Trials<P: Problem> {
    /// The starts that `starts` lists, and the states in which their trials ended.
    states: States<P>,
    /// The places of those starts, in order.
    listed: Vec<usize>,
    /// What random states are drawn from, if the problem builds none.
    reachable: States<P>,
    from_each_start: u64,
    count: u64,
    begun: u64,
    current: Option<Trial<P>>,
    tally: Tally,
}

struct Trial<P: Problem> {
    /// The place of its start, if that is listed.
    start: Option<usize>,
    /// The end of its best climb so far.
    end: Option<End<P>>,
    restarts_left: u32,
    climbs: u64,
    moves_before: u64,
}

impl<P: Problem> Trials<P> {
    pub(super) fn new(run: &Run<'_, P>) -> Result<Self, Halt> {
        let (states, listed) = match &run.settings.starts {
            Some(Starts::All) => pool::all(run)?,
            Some(Starts::Labels(labels)) => pool::named(run, labels)?,
            Some(Starts::Random) | None => Default::default(),
        };
        let from_each_start = match run.settings.trials {
            settings::Trials::Count(count) => count.into(),
            settings::Trials::Converge => 1,
        };
        let starts = if is_beam(run) { 1 } else { listed.len().max(1) as u64 };
        Ok(Self {
            states,
            listed,
            reachable: States::<P>::default(),
            from_each_start,
            count: starts.saturating_mul(from_each_start),
            begun: 0,
            current: None,
            tally: Tally::default(),
        })
    }

    /// Runs all the trials.
    pub(super) fn make_all(run: &mut Run<'_, P>, climb: Climb<P>) -> Result<Status, Halt> {
        let (mut climber, mut trials) = (Climber::new(run)?, Self::new(run)?);
        let mut climb_all = || {
            while trials.begin_climb(run, &mut climber)? {
                let end = climb(run, &mut climber)?;
                trials.end_climb(run, &climber, end);
            }
            Ok(Self::status(run))
        };
        let end = climb_all();
        trials.report(run, &climber);
        end
    }

    pub(super) fn are_over(&self) -> bool {
        self.current.is_none() && self.begun == self.count
    }

    /// Puts the first nodes of the next climb at the front of OPEN, unless the trials are over.
    pub(super) fn begin_climb(
        &mut self,
        run: &mut Run<'_, P>,
        climber: &mut Climber<P>,
    ) -> Result<bool, Halt> {
        if self.are_over() {
            return Ok(false);
        }
        climber.forget(run);
        match &mut self.current {
            Some(_) if !climber.open.is_empty() => return Ok(true),
            Some(trial) => {
                trial.restarts_left -= 1;
                self.draw(run, climber)?;
            }
            None => self.begin_trial(run, climber)?,
        }
        let each = self.states.first().or(self.reachable.first());
        let each = each.map_or(0, |state| pool::bytes(run.problem, state));
        climber.other_bytes =
            (self.states.len() + self.reachable.len()) * each + self.tally.bytes();
        run.events.started(None, &|most| climber.view_open(most));
        if climber.open.is_empty() {
            (self.current, self.begun) = (None, self.count);
        }
        Ok(!climber.open.is_empty())
    }

    fn begin_trial(&mut self, run: &mut Run<'_, P>, climber: &mut Climber<P>) -> Result<(), Halt> {
        let turn = usize::try_from(self.begun / self.from_each_start).unwrap_or(usize::MAX);
        let listed = self.listed.get(turn..).unwrap_or_default();
        let listed = if is_beam(run) { listed } else { &listed[..listed.len().min(1)] };
        self.begun += 1;
        self.current = Some(Trial {
            start: listed.first().copied(),
            end: None,
            restarts_left: run.settings.restarts,
            climbs: 0,
            moves_before: climber.moves,
        });
        climber.open.clear();
        let starts: Vec<_> = match run.settings.starts {
            Some(Starts::Random) => return self.draw(run, climber),
            Some(_) => listed.iter().map(|&place| self.states[place].clone()).collect(),
            None => run.roots()?.into_iter().map(|(start, _)| start).collect(),
        };
        for start in starts {
            let root = climber.root(run, start)?;
            climber.open.push_back(root);
        }
        if !is_beam(run) && climber.open.len() > 1 {
            let roots = std::mem::take(&mut climber.open);
            for place in climber.best_of(run, &Vec::from_iter(&roots), roots.len())? {
                climber.open.push_back(roots[place].clone());
            }
        }
        Ok(())
    }

    /// Puts a random state on OPEN, or a whole beam of them.
    fn draw(&mut self, run: &Run<'_, P>, climber: &mut Climber<P>) -> Result<(), Halt> {
        let mut budget = Budget::new(&run.checker.limits, &run.checker.deadline);
        for _ in 0..run.settings.beam_width.unwrap_or(1) {
            let state = pool::draw(run, &mut climber.chance, &mut self.reachable)?;
            let root = climber.root(run, state)?;
            budget.hold(size_of_val(&root) + run.problem.heap_bytes(&root.node.state))?;
            climber.open.push_back(root);
        }
        Ok(())
    }

    /// Counts a climb, and its trial if that is now over.
    pub(super) fn end_climb(&mut self, run: &Run<'_, P>, climber: &Climber<P>, end: End<P>) {
        let Some(mut trial) = self.current.take() else { return };
        trial.climbs += 1;
        let end = match trial.end {
            Some(best) if !end.is_goal && climber.compare(&best.spot, &end.spot).is_le() => best,
            _ => end,
        };
        if !end.is_goal && (trial.restarts_left > 0 || !climber.open.is_empty()) {
            self.current = Some(Trial { end: Some(end), ..trial });
            return;
        }
        let start = trial.start.filter(|_| run.settings.algorithm == Algorithm::HillClimbing);
        let (value, moves) = (end.spot.value(), climber.moves - trial.moves_before);
        let ends = start.map(|start| (start, self.states.insert_full(end.spot.node.state).0));
        let ended = Ended { ends, value, is_goal: end.is_goal, moves, climbs: trial.climbs };
        self.tally.add(&ended, climber.objective);
    }

    /// How a run ends if none of its trials reached a goal.
    pub(super) fn status(run: &Run<'_, P>) -> Status {
        match (run.visited, run.problem.has_goal()) {
            (0, _) => Status::NoSolution,
            (_, true) => Status::Stuck,
            (_, false) => Status::Finished,
        }
    }

    /// Leaves in `run` what the trials have found so far.
    pub(super) fn report(&self, run: &mut Run<'_, P>, climber: &Climber<P>) {
        climber.keep_closest(run);
        let mut states = Vec::new();
        if run.settings.algorithm == Algorithm::HillClimbing {
            states.extend(self.states.iter().cloned());
        }
        let mut facts = Facts {
            objective: Some(climber.objective),
            has_value: climber.has_value,
            best: climber.best.as_ref().map(|best| (states.len(), best.value())),
            moves: Some(climber.moves),
            ..Facts::default()
        };
        states.extend(climber.best.as_ref().map(|best| best.node.state.clone()));
        let problem = run.problem;
        self.tally.report(&mut facts, problem.has_goal(), &|place| problem.label(&states[place]));
        run.findings = Findings { states, plan: Vec::new(), facts };
    }
}

fn is_beam<P: Problem>(run: &Run<'_, P>) -> bool {
    run.settings.algorithm == Algorithm::LocalBeam
}
