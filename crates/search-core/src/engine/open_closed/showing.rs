//! What the OPEN/CLOSED loop tells an observer. In a plain run all of it compiles to nothing.

use super::{Parent, Sweep};
use crate::engine::watcher::{list_open, view, view_in_tree};
use crate::error::Halt;
use crate::observer::{Discard, Fate};
use crate::problem::Problem;
use crate::queue::{Entry, Queue};
use crate::store::Table;

impl<P: Problem, T: Table<P>, Q: Queue<P::Cost>, const PLAIN: bool> Sweep<'_, '_, P, T, Q, PLAIN> {
    #[inline(always)]
    pub(super) fn show_start(&mut self) {
        if !PLAIN && let Some(watcher) = &mut self.run.watcher {
            watcher.started(self.run.bounds.last().copied(), &|| {
                list_open(self.run.settings, self.tree, self.open)
            });
        }
    }

    #[inline(always)]
    pub(super) fn show_discard(&mut self, node: &Entry<P::Cost>, why: Discard) {
        if !PLAIN && let Some(watcher) = &mut self.run.watcher {
            watcher.discarded(&view_in_tree(self.run.settings, self.tree, node), why);
        }
    }

    #[inline(always)]
    pub(super) fn show_visit(&mut self, node: &Entry<P::Cost>) -> Result<(), Halt> {
        match &mut self.run.watcher {
            Some(watcher) if !PLAIN => {
                watcher.visited(&view_in_tree(self.run.settings, self.tree, node))
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn show_goal(&mut self, node: &Entry<P::Cost>, ends_run: bool) {
        if !PLAIN && let Some(watcher) = &mut self.run.watcher {
            let settings = self.run.settings;
            watcher.reached_goal(
                &view_in_tree(settings, self.tree, node),
                ends_run && settings.close_goal,
            );
        }
    }

    #[inline(always)]
    pub(super) fn show_expansion(&mut self, node: &Entry<P::Cost>) {
        if !PLAIN && let Some(watcher) = &mut self.run.watcher {
            watcher.expanded(&view_in_tree(self.run.settings, self.tree, node));
        }
    }

    /// Shows a child before it is made a node; `child` has only its depth and g as yet.
    #[inline(always)]
    pub(super) fn show_child(
        &mut self,
        parent: &Parent<'_, P>,
        action: &P::Action,
        state: &P::State,
        child: Entry<P::Cost>,
        fate: Fate,
    ) -> Result<(), Halt> {
        if PLAIN || !self.run.wants_detail() {
            return Ok(());
        }
        let h = self.run.child_h((parent.state, parent.entry.h), action, state)?;
        let child = Entry { id: self.tree.next_id(), h, ..child };
        self.run.show_child(
            view(self.run.settings, &child, state, Some((parent.entry.id, parent.state))),
            action,
            fate,
        );
        Ok(())
    }

    #[inline(always)]
    pub(super) fn show_end_of_step(&mut self, result: Result<(), Halt>) -> Result<(), Halt> {
        match &mut self.run.watcher {
            Some(watcher) if !PLAIN => {
                watcher.step_ended(result, &|| list_open(self.run.settings, self.tree, self.open))
            }
            _ => result,
        }
    }
}
