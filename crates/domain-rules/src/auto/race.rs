//! Gives several methods their turns, on one thread or a thread each, until one has the answer.
//!
//! Further threads are divided among the methods that can use them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use search_core::{AutoContext, Counts, Decimal, Fault, HeldMemory, Limit};

use super::method::{Method, Progress, Turn};

#[derive(Debug)]
pub(super) enum End {
    /// The states of a cheapest path.
    Solved(Vec<Vec<u8>>),
    NoSolution,
    /// A state that can be reached, and in which a move has an error.
    Faulty(Vec<u8>),
    Failed(Fault),
    Stopped(Limit),
}

pub(super) struct Finish {
    pub(super) end: End,
    /// Of the method that gave the answer, or of all that had begun if a limit was reached.
    pub(super) description: String,
    /// The work of all the methods.
    pub(super) counts: Counts,
}

/// What is known of a method between its turns.
struct Entry<'a> {
    /// `None` while a thread gives it a turn, and after it has been dropped.
    method: Option<Box<dyn Method + 'a>>,
    memory: Option<HeldMemory>,
    wish: Wish,
    can_share_work: bool,
    turns: u64,
    counts: (u64, u64),
    lower_bound: Decimal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wish {
    ToWork,
    ToYield,
    /// This much room was too little.
    MoreRoomThan(usize),
    /// It was dropped, so that another method could have its memory.
    Nothing,
}

struct Race<'a> {
    entries: Vec<Entry<'a>>,
    end: Option<(End, Option<String>)>,
}

pub(super) fn race(methods: Vec<Box<dyn Method + '_>>, context: &AutoContext) -> Finish {
    let threads = context.threads().min(methods.len());
    let entry = |method| Entry {
        method: Some(method),
        memory: context.hold(0).ok(),
        wish: Wish::ToWork,
        can_share_work: false,
        turns: 0,
        counts: (0, 0),
        lower_bound: Decimal::ZERO,
    };
    let race = Mutex::new(Race { entries: methods.into_iter().map(entry).collect(), end: None });
    context.on_threads(threads, |_| {
        let mut shared = lock(&race);
        // A thread that finds nothing to do ends. The thread that is still at work then does the rest.
        while let Some((index, mut method, turn)) = shared.next_turn(context) {
            drop(shared);
            let progress = method.turn(&turn);
            shared = lock(&race);
            shared.record(index, method, &turn, progress);
            shared.check_limits(context);
        }
    });
    race.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
}

fn lock<'a, 'b>(race: &'a Mutex<Race<'b>>) -> MutexGuard<'a, Race<'b>> {
    race.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Race<'a> {
    fn next_turn(&mut self, context: &AutoContext) -> Option<(usize, Box<dyn Method + 'a>, Turn)> {
        while self.end.is_none() {
            if let Some((index, turn)) = self.choose(context.memory_left(), context.threads()) {
                let entry = &mut self.entries[index];
                entry.wish = Wish::ToWork;
                return Some((index, entry.method.take()?, turn));
            }
            if self.entries.iter().any(|entry| entry.wish == Wish::ToWork) {
                break;
            }
            self.make_room();
        }
        None
    }

    /// Of the methods that can use a turn now, the one that has had the fewest.
    fn choose(&self, memory_left: usize, threads: usize) -> Option<(usize, Turn)> {
        let offer = |(index, entry): (usize, &Entry)| {
            let others = self.entries.iter().enumerate().filter(|(other, _)| *other != index);
            let working = others.map(|(_, other)| other).filter(|it| it.wish == Wish::ToWork);
            let others_bound = working.clone().map(|other| other.lower_bound).max();
            // Methods that run at the same time must not count on the same free memory.
            let running = threads.min(working.clone().count() + 1);
            let room = memory_left / running;
            let share = |other: &Entry| if other.can_share_work { threads / running } else { 1 };
            let threads = threads.saturating_sub(working.map(share).sum()).max(1);
            let can_use_it = match entry.wish {
                Wish::ToWork => entry.method.is_some(),
                Wish::ToYield => others_bound.is_none(),
                Wish::MoreRoomThan(too_little) => room > too_little,
                Wish::Nothing => false,
            };
            can_use_it.then_some((index, Turn { room, threads, others_bound }))
        };
        let offers = self.entries.iter().enumerate().filter_map(offer);
        offers.min_by_key(|(index, _)| self.entries[*index].turns)
    }

    /// Every method needs more room. The one that has proved the least gives up its memory.
    fn make_room(&mut self) {
        let mut left: Vec<_> = self.entries.iter_mut().filter(|it| it.method.is_some()).collect();
        left.sort_by_key(|entry| entry.lower_bound);
        if let [last, _, ..] = left.as_mut_slice() {
            (last.method, last.memory, last.wish) = (None, None, Wish::Nothing);
        } else {
            self.end = Some((End::Stopped(Limit::Memory), None));
        }
    }

    fn record(
        &mut self,
        index: usize,
        method: Box<dyn Method + 'a>,
        turn: &Turn,
        progress: Result<Progress, Fault>,
    ) {
        let entry = &mut self.entries[index];
        (entry.counts, entry.lower_bound) = (method.counts(), method.lower_bound());
        entry.can_share_work = method.can_share_work();
        entry.turns += 1;
        let fits = entry.memory.as_mut().is_some_and(|held| held.resize(method.bytes()).is_ok());
        let wish = match progress {
            Ok(Progress::Working) => Ok(Wish::ToWork),
            Ok(Progress::Yields) => Ok(Wish::ToYield),
            Ok(Progress::NeedsRoom) => Ok(Wish::MoreRoomThan(turn.room)),
            Ok(Progress::Solved(path)) => Err(End::Solved(path)),
            Ok(Progress::NoSolution) => Err(End::NoSolution),
            Ok(Progress::Faulty(state)) => Err(End::Faulty(state)),
            Err(fault) => Err(End::Failed(fault)),
        };
        match wish {
            Ok(wish) => entry.wish = if fits { wish } else { Wish::MoreRoomThan(usize::MAX) },
            Err(end) => _ = self.end.get_or_insert_with(|| (end, Some(method.description()))),
        }
        entry.method = Some(method);
    }

    fn check_limits(&mut self, context: &AutoContext) {
        let visited = self.counts().visited;
        context.report_progress(visited);
        let has_visited_all = context.limits().max_visits.is_some_and(|most| visited >= most);
        if let Some(limit) =
            context.deadline().passed().or(has_visited_all.then_some(Limit::Visits))
        {
            self.end.get_or_insert((End::Stopped(limit), None));
        }
    }

    fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for entry in &self.entries {
            counts.expanded += entry.counts.0;
            counts.generated += entry.counts.1;
        }
        (counts.popped, counts.visited) = (counts.expanded, counts.expanded);
        counts
    }

    fn finish(mut self) -> Finish {
        let (end, description) = self.end.take().unwrap_or((End::Stopped(Limit::Memory), None));
        let description = description.unwrap_or_else(|| {
            let methods = self.entries.iter().filter_map(|entry| entry.method.as_ref());
            methods.map(|method| method.description()).collect::<Vec<_>>().join(" beside ")
        });
        Finish { end, description, counts: self.counts() }
    }
}
