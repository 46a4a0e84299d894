//! Counting memory, and dividing `max_memory` among its uses.

/// What an allocator takes for so many bytes: it keeps 8 more, in blocks of 16 and at least 32.
pub(crate) fn block(bytes: usize) -> usize {
    (bytes + 8).next_multiple_of(16).max(32)
}

/// Counts the bytes of what a report keeps.
#[derive(Default)]
pub(crate) struct ByteCounter {
    pub(crate) bytes: usize,
}

impl ByteCounter {
    /// Counts a label, wherever it is stored.
    pub(crate) fn label(&mut self, label: String) -> String {
        self.bytes += block(label.capacity());
        label
    }

    /// Counts the room in a list that is built at once.
    pub(crate) fn list<T>(&mut self, mut list: Vec<T>) -> Vec<T> {
        list.shrink_to_fit();
        self.bytes += size_of_val(list.as_slice());
        list
    }

    pub(crate) fn push<T>(&mut self, list: &mut Vec<T>, item: T) {
        self.bytes += size_of::<T>();
        list.push(item);
    }

    /// Adds to a list of labels, unless it has `most` already.
    pub(crate) fn push_label(
        &mut self,
        list: &mut Vec<String>,
        most: usize,
        label: impl FnOnce() -> String,
    ) {
        if list.len() < most {
            let label = self.label(label());
            self.push(list, label);
        }
    }
}
