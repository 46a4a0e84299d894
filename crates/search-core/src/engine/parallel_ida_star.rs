//! IDA* on several threads, with the same outcome as on one.
//!
//! An iteration is cut at some depth into a small top and many subtrees. First the threads share out
//! the subtrees, and keep only a summary of each. Then the calling thread searches the top. Where it
//! comes to a subtree, it adds the summary to its counts. It searches a subtree again only if that
//! holds a goal, an error, the last allowed visit or the closest state.
//!
//! Each thread walks the top by itself, so no state passes from one thread to another.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::deepening::Bound;
use super::depth_first::DepthFirst;
use super::fast::ida_star;
use super::pass;
use super::shared::{PathNode, Run};
use crate::cost::{Arithmetic, Cost};
use crate::error::Halt;
use crate::outcome::{Counts, Limit, Status};
use crate::problem::Problem;
use crate::settings::{Deadline, Limits, Settings, Solutions};
use crate::threads::on_threads;

/// Choosing the depth of the cut may take this fraction of the last iteration's visits, within the
/// two bounds below. A deeper cut shares the work more evenly, but each thread repeats the top.
const FRACTION_FOR_THE_TOP: u64 = 96;
const FEWEST_VISITS_FOR_THE_TOP: u64 = 64;
const MOST_VISITS_FOR_THE_TOP_A_THREAD: u64 = 1 << 13;

/// Searches with a growing bound, as `deepening.rs` does.
pub(super) fn search<P: Problem + Sync>(
    run: &mut Run<'_, P>,
    threads: usize,
) -> Result<Status, Halt> {
    run.checker.limits.account.get_or_insert_default();
    let (problem, deadline) = (run.problem, &run.checker.deadline);
    // A heuristic that builds tables when it is first asked can share that work among the threads.
    on_threads(threads, |_| {
        problem.starts().first().map(|start| problem.try_heuristic(start, deadline).is_ok())
    });
    let (mut bound, mut last_visits) = (Bound::first(run)?, 0);
    loop {
        let before = run.visited;
        let end = iterate(run, bound.f, threads, last_visits)?;
        let Some(next) = bound.next(run, end) else { return Ok(end.0) };
        (bound, last_visits) = (next, run.visited - before);
    }
}

/// One iteration. Gives the status, and the lowest f that was over `f_limit`.
fn iterate<P: Problem + Sync>(
    run: &mut Run<'_, P>,
    f_limit: P::Cost,
    threads: usize,
    last_visits: u64,
) -> Result<(Status, P::Cost), Halt> {
    let survey = Survey::new(run, f_limit);
    let most = MOST_VISITS_FOR_THE_TOP_A_THREAD * threads as u64;
    let visits = (last_visits / FRACTION_FOR_THE_TOP).clamp(FEWEST_VISITS_FOR_THE_TOP, most);
    let Some(cut) = survey.choose_cut(visits) else {
        return pass::search(run, None, None, f_limit);
    };
    let shares =
        on_threads(threads.min(cut.subtrees), |number| survey.take_share(cut, number == 0));
    if let Some(limit) = run.checker.deadline.passed() {
        for share in &shares {
            run.add_counts(share.counts);
        }
        return Err(Halt::stopped(limit));
    }
    let mut summaries = vec![None; cut.subtrees];
    for &(number, summary) in shares.iter().flat_map(|share| &share.summaries) {
        summaries[number] = Some(summary);
    }
    // Unless the limit on visits ends the iteration early, only its lowest h can be the closest.
    let max_visits = run.checker.limits.max_visits;
    let lowest_h = summaries.iter().flatten().map(|it| it.lowest_h).fold(Cost::INFINITY, lower);
    let is_solved = shares.iter().any(|share| share.has_solution);
    let may_be_closest = |h| max_visits.is_some() || (h == lowest_h && !is_solved);

    walk_top(run, f_limit, cut.depth, |run, search, number, root| {
        let is_enough = |it: &Summary<P::Cost>| {
            let is_closer = run.keep_closest && run.lowest_h.is_none_or(|h| it.lowest_h < h);
            run.visited + it.counts.visited <= max_visits.unwrap_or(u64::MAX)
                && !(is_closer && may_be_closest(it.lowest_h))
        };
        let Some(summary) = summaries.get(number).copied().flatten().filter(is_enough) else {
            return search_subtree(run, search, root);
        };
        run.add_counts(summary.counts);
        run.has_heuristic |= summary.has_heuristic;
        search.note_over(summary.lowest_over);
        Ok(())
    })
}

/// Where an iteration is cut.
#[derive(Clone, Copy)]
struct Cut {
    /// The depth of the subtrees' roots.
    depth: u32,
    subtrees: usize,
}

/// What a whole subtree without a goal adds to the run.
#[derive(Clone, Copy)]
struct Summary<C> {
    counts: Counts,
    lowest_over: Option<C>,
    /// Infinite unless the run keeps the closest state.
    lowest_h: C,
    has_heuristic: bool,
}

/// What one thread did.
struct Share<C> {
    /// Each with the number of its subtree.
    summaries: Vec<(usize, Summary<C>)>,
    counts: Counts,
    has_solution: bool,
}

/// What the threads of one iteration have in common.
struct Survey<'a, P: Problem> {
    problem: &'a P,
    settings: Settings,
    /// `max_visits` is what the run has left.
    limits: Limits,
    deadline: Deadline,
    keep_closest: bool,
    f_limit: P::Cost,
    visited_before: u64,
    /// The visits in the subtrees that are done.
    visited: Arc<AtomicU64>,
    /// The first subtree that no thread has taken.
    next: AtomicUsize,
    /// The first subtree in which the run is known to end.
    last: Arc<AtomicUsize>,
}

impl<'a, P: Problem> Survey<'a, P> {
    fn new(run: &Run<'a, P>, f_limit: P::Cost) -> Self {
        let (mut settings, mut limits) = (run.settings.clone(), run.checker.limits.clone());
        limits.max_visits = limits.max_visits.map(|most| most.saturating_sub(run.visited));
        if settings.solutions != Solutions::All {
            // A thread cannot tell whether its solution is the last that is needed.
            settings.solutions = Solutions::First(1);
        }
        Self {
            problem: run.problem,
            settings,
            limits,
            deadline: run.checker.deadline.clone(),
            keep_closest: run.keep_closest,
            f_limit,
            visited_before: run.visited,
            visited: Arc::default(),
            next: AtomicUsize::new(0),
            last: Arc::new(AtomicUsize::new(usize::MAX)),
        }
    }

    /// A run of its own for the calling thread, which reports no progress.
    fn new_run(&self, max_visits: Option<u64>) -> Run<'a, P> {
        let limits = Limits { max_visits, progress: None, ..self.limits.clone() };
        let mut run =
            Run::new(self.problem, self.settings.clone(), &limits, self.keep_closest, None);
        run.checker.deadline = self.deadline.clone();
        run
    }

    /// The deepest cut that is found within `visits`. `None` if there is too little to share.
    fn choose_cut(&self, visits: u64) -> Option<Cut> {
        if self.f_limit == Cost::INFINITY {
            return None;
        }
        let (mut run, mut best, mut depth) = (self.new_run(Some(visits)), None, 1);
        loop {
            let mut subtrees = 0;
            let end = walk_top(&mut run, self.f_limit, depth, |_, _, _, _| {
                subtrees += 1;
                Ok(())
            });
            match (end, subtrees) {
                (Err(_), _) => return best,
                (Ok(_), 0) => return None,
                (Ok(_), 1) => {}
                (Ok(_), _) => best = Some(Cut { depth, subtrees }),
            }
            depth += 1 + depth / 8;
        }
    }

    /// Takes one subtree after another, until none is left that the run needs.
    fn take_share(&self, cut: Cut, reports_progress: bool) -> Share<P::Cost> {
        let (mut run, mut summaries) = (self.new_run(self.limits.max_visits), Vec::new());
        if let Some(progress) = self.limits.progress.clone().filter(|_| reports_progress) {
            let (before, visited) = (self.visited_before, Arc::clone(&self.visited));
            let report = move |own: u64| progress(before + own.max(visited.load(Relaxed)));
            run.checker.limits.progress = Some(Arc::new(report));
        }
        let mut own = self.next.fetch_add(1, Relaxed);
        // The calling thread comes to the same end later, if it matters.
        let _ = walk_top(&mut run, self.f_limit, cut.depth, |run, search, number, root| {
            let is_spent = |most| self.visited.load(Relaxed) >= most;
            if own >= cut.subtrees.min(self.last.load(Relaxed))
                || self.limits.max_visits.is_some_and(is_spent)
            {
                return Err(Halt::stopped(Limit::Interrupt));
            }
            if number == own {
                run.checker.turn = Some((number, Arc::clone(&self.last)));
                let summary = summarise(run, search, root).inspect_err(|_| {
                    self.last.fetch_min(number, Relaxed);
                })?;
                self.visited.fetch_add(summary.map_or(0, |it| it.counts.visited), Relaxed);
                summaries.extend(summary.map(|it| (number, it)));
                own = self.next.fetch_add(1, Relaxed);
            }
            Ok(())
        });
        Share { summaries, counts: run.counts(), has_solution: run.has_solution() }
    }
}

/// Searches down to `depth`, and hands each node there that is within the bound to `at_subtree`,
/// with its number from 0.
fn walk_top<'a, P: Problem>(
    run: &mut Run<'a, P>,
    f_limit: P::Cost,
    depth: u32,
    mut at_subtree: impl FnMut(
        &mut Run<'a, P>,
        &mut DepthFirst<P>,
        usize,
        PathNode<P>,
    ) -> Result<(), Halt>,
) -> Result<(Status, P::Cost), Halt> {
    let (mut search, mut number) = (DepthFirst::start(run, None, f_limit)?, 0);
    while let Some(node) = search.open.pop() {
        if node.entry.depth == depth && node.entry.g.plus(node.entry.h) <= f_limit {
            at_subtree(run, &mut search, number, node)?;
            number += 1;
        } else {
            search.take_node(run, &node)?;
        }
    }
    Ok((search.status, search.lowest_over))
}

/// Searches `root`, which has just been popped, and all that is below it.
fn search_subtree<P: Problem>(
    run: &mut Run<'_, P>,
    search: &mut DepthFirst<P>,
    root: PathNode<P>,
) -> Result<(), Halt> {
    if pass::has_fast_ida_star(run, search.f_limit) {
        let lowest_over = ida_star::search_below(run, &mut search.path, root, search.f_limit)?;
        search.note_over(lowest_over);
        return Ok(());
    }
    let waiting = search.open.len();
    search.take_node(run, &root)?;
    while search.open.len() > waiting
        && let Some(node) = search.open.pop()
    {
        search.take_node(run, &node)?;
    }
    Ok(())
}

/// Searches a subtree. Gives `None` if it holds a goal.
fn summarise<P: Problem>(
    run: &mut Run<'_, P>,
    search: &mut DepthFirst<P>,
    root: PathNode<P>,
) -> Result<Option<Summary<P::Cost>>, Halt> {
    let (before, solutions) = (run.counts(), run.solutions.len());
    (search.status, search.lowest_over) = (Status::NoSolution, Cost::INFINITY);
    (run.lowest_h, run.has_heuristic) = (None, false);
    search_subtree(run, search, root)?;
    Ok((run.solutions.len() == solutions).then(|| Summary {
        counts: run.counts().since(before),
        lowest_over: (search.status == Status::Cutoff).then_some(search.lowest_over),
        lowest_h: run.lowest_h.unwrap_or(Cost::INFINITY),
        has_heuristic: run.has_heuristic,
    }))
}

fn lower<C: Cost>(one: C, other: C) -> C {
    if other < one { other } else { one }
}
