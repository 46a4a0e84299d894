//! The place of a whole path in alphabetical order, for `ties = ["path"]`.

use crate::settings::Alphabetical;
use crate::store::NodeId;

/// Remembers the last path that it was asked about. The next one usually begins in the same way, so
/// only the labels of its end are needed.
#[derive(Default)]
pub(crate) struct PathOrder {
    /// Each node from the root on, with the end of its label in `key`.
    nodes: Vec<(NodeId, usize)>,
    key: Vec<u8>,
}

impl PathOrder {
    /// `lineage` is a node at `depth`, its parent, and so on up to the root.
    pub(crate) fn of(
        &mut self,
        lineage: impl Iterator<Item = NodeId>,
        depth: u32,
        label: impl Fn(NodeId) -> String,
    ) -> Alphabetical {
        let is_known = |node, place: usize| self.nodes.get(place).is_some_and(|it| it.0 == node);
        let placed = lineage.zip((0..=depth as usize).rev());
        let new: Vec<_> = placed.take_while(|&(node, place)| !is_known(node, place)).collect();
        self.nodes.truncate(depth as usize + 1 - new.len());
        self.key.truncate(self.nodes.last().map_or(0, |&(_, end)| end));
        for &(node, _) in new.iter().rev() {
            Alphabetical::new(&label(node)).append_to_list(&mut self.key);
            self.nodes.push((node, self.key.len()));
        }
        Alphabetical::of_list(&self.key)
    }
}
