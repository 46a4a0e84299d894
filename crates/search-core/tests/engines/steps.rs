//! A run that the caller drives, against the run that an observer watches.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use proptest::prelude::*;
use search_core::{
    Algorithm, Error, Fate, Limit, Lists, Node, Number, Observer, Search, Status, Steps, problem,
};

use crate::random::{Graph, ManyStarts, graphs_with_starts, searches, seeded};

/// A node's state, depth, g and h.
type Shown = (usize, u32, Number, Number);

fn shown(node: &Node<'_, usize>) -> Shown {
    (*node.state, node.depth, node.g, node.h)
}

/// Each visit, with OPEN and CLOSED after it. CLOSED is also worked out from the events alone.
#[derive(Default)]
struct Recorder {
    steps: Vec<(Shown, Vec<Shown>, Vec<usize>)>,
    visited: Option<Shown>,
    was_new: bool,
    closed: Vec<usize>,
}

impl Observer<ManyStarts> for Recorder {
    fn started(&mut self, _: Option<Number>, _: &Lists<'_, usize>) {
        self.closed.clear();
    }

    fn visited(&mut self, node: &Node<'_, usize>) -> ControlFlow<()> {
        (self.visited, self.was_new) = (Some(shown(node)), !self.closed.contains(node.state));
        if self.was_new {
            self.closed.push(*node.state);
        }
        ControlFlow::Continue(())
    }

    fn reached_goal(&mut self, _: &Node<'_, usize>) {
        self.closed.pop_if(|_| self.was_new);
    }

    fn child(&mut self, node: &Node<'_, usize>, _: &usize, fate: Fate) {
        self.closed.retain(|state| fate != Fate::Reopened || state != node.state);
    }

    fn step_ended(&mut self, lists: &Lists<'_, usize>) -> ControlFlow<()> {
        let open = lists.open().iter().map(shown).collect();
        self.steps.push((self.visited.unwrap(), open, self.closed.clone()));
        ControlFlow::Continue(())
    }
}

fn pausable() -> impl Strategy<Value = Search> {
    searches().prop_filter("it cannot pause", |search| search.algorithm() != Algorithm::KShortest)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn each_step_shows_what_an_observer_sees(many in graphs_with_starts(), search in pausable(), period in 1..4_usize) {
        let search = if search.algorithm().takes("close_goal") { search.close_goal(false) } else { search };
        let mut recorder = Recorder::default();
        search.run_observed(&many, &mut recorder).unwrap();
        let mut steps = search.steps(&many).unwrap();
        for (number, (node, open, closed)) in recorder.steps.into_iter().enumerate() {
            let visit = steps.step().unwrap().unwrap();
            prop_assert_eq!((visit.state, visit.depth, visit.g.into(), visit.h.into()), node);
            prop_assert_eq!(steps.open().iter().map(shown).collect::<Vec<_>>(), open);
            // CLOSED catches up when it is read, however many steps ago that last was.
            if number % period == 0 {
                prop_assert_eq!(steps.closed(), closed.iter().collect::<Vec<_>>());
            }
        }
        prop_assert_eq!((steps.step().unwrap(), steps.step().unwrap()), (None, None));
        let outcome = search.run(&many).unwrap();
        prop_assert_eq!((steps.status(), steps.counts()), (Some(outcome.status()), outcome.counts()));
        // A limit may stop a run anywhere, and the lists must still be readable.
        prop_assert!(steps.open().len() + steps.closed().len() < 10_000);
        prop_assert_eq!(steps.finish().unwrap(), outcome);
    }

    #[test]
    fn finishing_early_gives_the_outcome_of_a_run(many in graphs_with_starts(), search in pausable(), taken in 0..5) {
        let mut steps = search.steps(&many).unwrap();
        for _ in 0..taken {
            steps.step().unwrap();
        }
        prop_assert_eq!(steps.finish().unwrap(), search.run(&many).unwrap());
    }
}

#[test]
fn a_run_that_owns_its_problem_can_move_to_another_thread() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let edges = vec![(0, 1, 4), (1, 2, 3)];
    let graph = Graph { edges, goals: vec![2], h: vec![0; 3], is_indexed: true };
    let mut steps: Steps<Arc<Graph>> =
        shareable(Search::new(Algorithm::AStar).steps(Arc::new(graph)).unwrap());
    steps.step().unwrap();
    let outcome = thread::spawn(|| steps.finish()).join().unwrap().unwrap();
    assert_eq!(outcome.solution().unwrap().cost(), 7);
}

#[test]
fn only_the_time_inside_steps_counts() {
    let line = problem(0_u64, |&n| [(n + 1, 1_u64)], |_| false);
    let search = Search::new(Algorithm::Bfs).max_time(Duration::from_millis(300));
    let mut steps = search.steps(&line).unwrap();
    thread::sleep(Duration::from_millis(350));
    assert!(steps.step().unwrap().is_some());
    while steps.step().unwrap().is_some() {}
    assert_eq!(steps.status(), Some(Status::Stopped(Limit::Seconds)));
}

#[test]
fn the_cancel_flag_ends_the_steps() {
    let (line, flag) = (problem(0, |&n| [(n + 1, 1)], |_| false), Arc::new(AtomicBool::new(false)));
    let mut steps = Search::new(Algorithm::Ucs).cancel(Arc::clone(&flag)).steps(&line).unwrap();
    steps.step().unwrap();
    flag.store(true, Ordering::Relaxed);
    assert_eq!(steps.finish().unwrap().status(), Status::Stopped(Limit::Interrupt));
}

#[test]
fn an_error_ends_the_run_and_is_repeated() {
    let line = problem(0, |&n| [(n + 1, -n)], |_| false);
    let mut steps = Search::new(Algorithm::Ucs).steps(&line).unwrap();
    assert!(steps.step().unwrap().is_some());
    assert!(matches!(steps.step(), Err(Error::BadCost { .. })));
    assert!(matches!(steps.step(), Err(Error::BadCost { .. })));
    assert!(matches!(steps.finish(), Err(Error::BadCost { .. })));
}

#[test]
fn a_refusal_names_the_algorithms_that_work() {
    let line = problem(0, |&n| [(n + 1, 1)], |_| false);
    let error = Search::new(Algorithm::Minimax).steps(&line).unwrap_err().to_string();
    assert!(
        error.starts_with("minimax cannot be run step by step; use one of: dfs, bfs,"),
        "{error}"
    );
}
