//! The keys `prune_child`, `prune_pop` and `on_cheaper`: which nodes the loop keeps.

use super::Sweep;
use crate::conventions::{OnCheaper, PruneChild, PrunePop};
use crate::cost::Arithmetic;
use crate::error::Halt;
use crate::observer::{Discard, Fate};
use crate::problem::Problem;
use crate::queue::{Entry, Queue};
use crate::store::{Found, Mark, NodeId, Table};

/// What is to become of a child.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) fate: Fate,
    /// What `reached` said of its state, if its node is to be entered there.
    in_reached: Option<Found>,
}

impl From<Fate> for Verdict {
    #[inline(always)]
    fn from(fate: Fate) -> Self {
        Self { fate, in_reached: None }
    }
}

impl<P: Problem, T: Table<P>, Q: Queue<P::Cost>, const PLAIN: bool> Sweep<'_, '_, P, T, Q, PLAIN> {
    #[inline(always)]
    fn prune_child(&self) -> PruneChild {
        if PLAIN { PruneChild::Seen } else { self.run.settings.prune_child }
    }

    #[inline(always)]
    fn prune_pop(&self) -> PrunePop {
        if PLAIN { PrunePop::None } else { self.run.settings.prune_pop }
    }

    #[inline(always)]
    pub(super) fn judge_root(&self, start: &P::State) -> Result<Verdict, Halt> {
        Ok(Verdict {
            fate: Fate::Added,
            in_reached: Some(self.reached.find(self.problem, self.tree, start)?),
        })
    }

    #[inline(always)]
    pub(super) fn judge(
        &self,
        parent: NodeId,
        state: &P::State,
        child: &Entry<P::Cost>,
        key: Option<u64>,
    ) -> Result<Verdict, Halt> {
        let fate = match self.prune_child() {
            PruneChild::Seen => return self.judge_by_seen(state, child, key),
            PruneChild::Parent if self.steps_back(parent, state) => Fate::OnPath,
            PruneChild::Path if self.is_in_lineage(parent, state)? => Fate::OnPath,
            PruneChild::Closed => match self.closed_node(state)? {
                Some(closed) if !self.tree.undercuts(child.price(), closed) => Fate::InClosed,
                Some(_) if self.on_cheaper == OnCheaper::Reopen => Fate::Reopened,
                _ => Fate::Added,
            },
            _ => Fate::Added,
        };
        if !fate.is_added()
            || (self.prune_child() != PruneChild::Path && self.prune_pop() != PrunePop::Path)
        {
            return Ok(fate.into());
        }
        let found = self.reached.find(self.problem, self.tree, state)?;
        Ok(Verdict { fate, in_reached: found.node.is_none().then_some(found) })
    }

    #[inline(always)]
    fn judge_by_seen(
        &self,
        state: &P::State,
        child: &Entry<P::Cost>,
        key: Option<u64>,
    ) -> Result<Verdict, Halt> {
        let key = key.unwrap_or_else(|| T::key(self.problem, state));
        let found = self.reached.find_by(key, self.problem, self.tree, state)?;
        if T::IS_PRICED {
            // Such a table has dropped the children that are no cheaper.
            return Ok(Verdict { fate: Fate::Replaced, in_reached: Some(found) });
        }
        let Some(old) = found.node else {
            return Ok(Verdict { fate: Fate::Added, in_reached: Some(found) });
        };
        let is_cheaper = self.tree.undercuts(child.price(), old);
        if PLAIN {
            // Nobody asks why, and a copy that has left OPEN is not taken off it again.
            let fate = match self.on_cheaper {
                _ if !is_cheaper => Fate::Seen,
                OnCheaper::Replace if self.tree.has(old, Mark::Closed) => Fate::Seen,
                OnCheaper::Push => Fate::Added,
                _ => Fate::Replaced,
            };
            return Ok(Verdict { fate, in_reached: Some(found) });
        }
        let (is_open, is_closed) =
            (!self.tree.has(old, Mark::OffOpen), self.tree.has(old, Mark::Closed));
        let fate = match (is_cheaper, self.on_cheaper) {
            (false, _) | (true, OnCheaper::Replace) if is_closed => Fate::InClosed,
            (false, _) if is_open => Fate::InOpen,
            (false, _) => Fate::Seen,
            (true, OnCheaper::Push) => Fate::Added,
            (true, _) if is_open => Fate::Replaced,
            (true, _) if is_closed => Fate::Reopened,
            (true, _) => Fate::Added,
        };
        Ok(Verdict { fate, in_reached: Some(found) })
    }

    /// What `reached` is to compare, if anything.
    #[inline(always)]
    pub(super) fn price_in_table(&self, g: P::Cost) -> Option<u64> {
        (T::IS_PRICED || self.on_cheaper != OnCheaper::Ignore).then_some(g.rank())
    }

    /// Carries out the verdict on a node that has just been made.
    #[inline(always)]
    pub(super) fn record(
        &mut self,
        entry: Entry<P::Cost>,
        parent: Option<NodeId>,
        verdict: Verdict,
    ) -> Result<(), Halt> {
        let (node, price) = (entry.id, self.price_in_table(entry.g));
        if let Some(found) = verdict.in_reached {
            self.reached.set(self.tree, found, node, price);
            // Where there is no old node, taking the parent off again is cheaper than a branch.
            if let (Fate::Replaced, Some(parent)) = (verdict.fate, parent) {
                let old = found.node.unwrap_or(parent);
                if T::IS_PRICED && self.on_cheaper == OnCheaper::Replace {
                    // This is ucs, where an old node is on OPEN for sure: do not wait to read so.
                    self.tree.mark_only(old, Mark::OffOpen);
                    self.open_len -= usize::from(found.node.is_some());
                } else {
                    self.take_off_open(old);
                }
            }
        }
        if !PLAIN && verdict.fate == Fate::Reopened {
            if let Some(closed) = self.closed_node(self.tree.state(node))? {
                self.tree.unmark(closed, Mark::Closed);
            }
            if let Some(watcher) = &mut self.run.watcher {
                watcher.reopen(self.tree.state(node));
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn reason_to_discard(&self, node: &Entry<P::Cost>) -> Result<Option<Discard>, Halt> {
        Ok(match self.prune_pop() {
            PrunePop::Closed => {
                let closed = self.closed_node(self.tree.state(node.id))?;
                closed
                    .filter(|&closed| !self.tree.undercuts(node.price(), closed))
                    .map(|_| Discard::InClosed)
            }
            // A node that repeats an ancestor is not cheaper than it, so `seen` has dropped it already.
            PrunePop::Path if self.prune_child() != PruneChild::Seen => {
                match self.tree.parent(node.id) {
                    Some(parent) => self
                        .is_in_lineage(parent, self.tree.state(node.id))?
                        .then_some(Discard::OnPath),
                    None => None,
                }
            }
            _ => None,
        })
    }

    /// Puts the node's state in CLOSED.
    #[inline(always)]
    pub(super) fn close(&mut self, node: &Entry<P::Cost>) -> Result<(), Halt> {
        if self.prune_child() == PruneChild::Closed || self.prune_pop() == PrunePop::Closed {
            let found = self.closed.find(self.problem, self.tree, self.tree.state(node.id))?;
            if found.node.is_none_or(|old| {
                !self.tree.has(old, Mark::Closed) || self.tree.undercuts(node.price(), old)
            }) {
                self.closed.set(self.tree, found, node.id, None);
            }
        }
        if !PLAIN || (!T::IS_PRICED && self.on_cheaper == OnCheaper::Replace) {
            self.tree.mark(node.id, Mark::Closed);
        }
        if !PLAIN && let Some(watcher) = &mut self.run.watcher {
            watcher.close(self.tree.state(node.id));
        }
        Ok(())
    }

    /// The cheapest node by which `state` is in CLOSED, under the settings that fill `closed`.
    fn closed_node(&self, state: &P::State) -> Result<Option<NodeId>, Halt> {
        let node = self.closed.find(self.problem, self.tree, state)?.node;
        Ok(node.filter(|&node| self.tree.has(node, Mark::Closed)))
    }

    /// Whether `state` is that of the parent of `node`.
    #[inline(always)]
    fn steps_back(&self, node: NodeId, state: &P::State) -> bool {
        self.tree.parent(node).is_some_and(|parent| self.tree.state(parent) == state)
    }

    /// Whether `node` or an ancestor has `state`. None that is older than the state's first node can,
    /// which keeps a long path linear.
    fn is_in_lineage(&self, node: NodeId, state: &P::State) -> Result<bool, Halt> {
        let first = self.reached.find(self.problem, self.tree, state)?.node;
        Ok(first.is_some_and(|first| {
            self.tree
                .lineage(node)
                .take_while(|&node| node >= first)
                .any(|node| self.tree.state(node) == state)
        }))
    }
}
