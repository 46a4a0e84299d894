//! An observer sees all that a run does, and can stop it.

use std::ops::ControlFlow;

use proptest::prelude::*;
use search_core::{Algorithm, Fate, Limit, Lists, Node, Observer, Status};

use crate::random::{Graph, graphs, searches, seeded};

#[derive(Default)]
struct Tally {
    visited: u64,
    expanded: u64,
    generated: u64,
    longest_open: u64,
    stop_at: Option<u64>,
}

/// Each child's state and fate, in order.
#[derive(Default)]
struct Fates(Vec<(usize, Fate)>);

impl Observer<Graph> for Fates {
    fn child(&mut self, node: &Node<'_, usize>, _: &usize, fate: Fate) {
        self.0.push((*node.state, fate));
    }
}

impl Observer<Graph> for Tally {
    fn started(&mut self, _: Option<search_core::Number>, lists: &Lists<'_, usize>) {
        self.longest_open = self.longest_open.max(lists.open().len() as u64);
    }

    fn visited(&mut self, _: &Node<'_, usize>) -> ControlFlow<()> {
        self.visited += 1;
        if self.stop_at == Some(self.visited) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn expanded(&mut self, _: &Node<'_, usize>) {
        self.expanded += 1;
    }

    fn child(&mut self, _: &Node<'_, usize>, _: &usize, _: Fate) {
        self.generated += 1;
    }

    fn step_ended(&mut self, lists: &Lists<'_, usize>) -> ControlFlow<()> {
        self.longest_open = self.longest_open.max(lists.open().len() as u64);
        ControlFlow::Continue(())
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn watching_changes_nothing_and_sees_all_that_is_counted(graph in graphs(), search in searches()) {
        let mut tally = Tally::default();
        let watched = search.run_observed(&graph, &mut tally).unwrap();
        prop_assert_eq!(&watched, &search.run(&graph).unwrap());
        let counts = watched.counts();
        prop_assert_eq!((counts.visited, counts.expanded, counts.generated), (tally.visited, tally.expanded, tally.generated));
        if search.algorithm() != Algorithm::Beam {
            prop_assert!(counts.max_open.is_none_or(|most| most == tally.longest_open));
        }
    }

    #[test]
    fn an_index_changes_no_fate(graph in graphs(), search in searches()) {
        let [hashed, indexed] = [false, true].map(|is_indexed| {
            let mut fates = Fates::default();
            search.run_observed(&Graph { is_indexed, ..graph.clone() }, &mut fates).unwrap();
            fates.0
        });
        prop_assert_eq!(hashed, indexed);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_observer_can_stop_any_run(graph in graphs(), search in searches()) {
        let whole = search.run(&graph).unwrap().counts().visited;
        let mut tally = Tally { stop_at: Some(2), ..Tally::default() };
        let stopped = search.run_observed(&graph, &mut tally).unwrap();
        prop_assert_eq!(stopped.status() == Status::Stopped(Limit::Interrupt), whole >= 2);
        prop_assert_eq!(stopped.counts().visited, whole.min(2));
    }
}
