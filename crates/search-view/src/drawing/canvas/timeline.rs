//! Something that changes as a run goes on.

use super::scene::Span;

/// The moments at which a value changes, in order. Before the first there is no value.
#[derive(Clone, Debug)]
pub(crate) struct Timeline<T> {
    changes: Vec<(usize, T)>,
    until: usize,
}

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self { changes: Vec::new(), until: usize::MAX }
    }
}

impl<T: PartialEq> Timeline<T> {
    pub(crate) fn since(moment: usize, value: T) -> Self {
        Self { changes: vec![(moment, value)], until: usize::MAX }
    }

    /// Holds `value` from `moment` on, in place of whatever was set for then or later.
    pub(crate) fn set(&mut self, moment: usize, value: T) {
        self.changes.truncate(self.changes.partition_point(|&(from, _)| from < moment));
        if self.last() != Some(&value) {
            self.changes.push((moment, value));
        }
    }

    pub(crate) fn last(&self) -> Option<&T> {
        self.changes.last().map(|(_, value)| value)
    }

    pub(crate) fn at(&self, moment: usize) -> Option<&T> {
        self.spans().find(|(span, _)| span.meets(Span::at(moment))).map(|(_, value)| value)
    }

    /// The moments at which there is a value.
    pub(crate) fn life(&self) -> Span {
        Span::new(self.changes.first().map_or(usize::MAX, |&(from, _)| from), self.until)
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = (Span, &T)> {
        let ends = self.changes.iter().skip(1).map(|&(from, _)| from).chain([self.until]);
        self.changes.iter().zip(ends).map(|((from, value), until)| (Span::new(*from, until), value))
    }

    pub(crate) fn map<U: PartialEq>(&self, change: impl Fn(&T) -> U) -> Timeline<U> {
        let mut mapped = Timeline { changes: Vec::new(), until: self.until };
        for (moment, value) in &self.changes {
            mapped.set(*moment, change(value));
        }
        mapped
    }
}
