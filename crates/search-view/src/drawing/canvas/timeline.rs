//! Something that changes as a run goes on.

use super::scene::Span;
use super::style::Look;

/// The moments at which a value changes, in order. Before the first there is no value.
#[derive(Clone, Debug)]
pub(crate) struct Timeline<T> {
    changes: Vec<(usize, T)>,
}

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self { changes: Vec::new() }
    }
}

impl<T: PartialEq> Timeline<T> {
    pub(crate) fn since(moment: usize, value: T) -> Self {
        Self { changes: vec![(moment, value)] }
    }

    /// Holds `value` from `moment` on, in place of whatever was set for then or later.
    pub(crate) fn set(&mut self, moment: usize, value: T) {
        self.changes.truncate(self.changes.partition_point(|&(from, _)| from < moment));
        if self.last() != Some(&value) {
            self.changes.push((moment, value));
        }
    }

    /// Forgets every change to `value`.
    pub(crate) fn remove(&mut self, value: &T) {
        self.changes.retain(|(_, own)| own != value);
    }

    pub(crate) fn last(&self) -> Option<&T> {
        self.changes.last().map(|(_, value)| value)
    }

    pub(crate) fn at(&self, moment: usize) -> Option<&T> {
        self.spans().find(|(span, _)| span.meets(Span::at(moment))).map(|(_, value)| value)
    }

    /// The first moment at which there is a value.
    pub(crate) fn start(&self) -> usize {
        self.changes.first().map_or(usize::MAX, |&(from, _)| from)
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = (Span, &T)> {
        let ends = self.changes.iter().skip(1).map(|&(from, _)| from).chain([usize::MAX]);
        self.changes.iter().zip(ends).map(|((from, value), until)| (Span::new(*from, until), value))
    }
}

impl Timeline<Look> {
    /// Whether the node is dropped, at each moment.
    pub(crate) fn dropped(&self) -> Timeline<bool> {
        let mut dropped = Timeline::default();
        for &(moment, look) in &self.changes {
            dropped.set(moment, look == Look::Dropped);
        }
        dropped
    }

    pub(crate) fn starts_dropped(&self) -> bool {
        matches!(self.changes.first(), Some((_, Look::Dropped)))
    }
}
