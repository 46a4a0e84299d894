//! The values that a convention can have.

use crate::named::named_enum;

named_enum! {
    /// When a node is tested for being a goal.
    GoalTest {
        /// When it is taken from OPEN.
        Pop = "pop",
        /// When it is generated. Later siblings are not generated once the search ends.
        Generation = "generation",
    }
}

named_enum! {
    /// Which children are dropped instead of being put on OPEN.
    PruneChild {
        /// Those whose state has ever been on OPEN.
        Seen = "seen",
        /// Those whose state is in CLOSED. Copies may share OPEN.
        Closed = "closed",
        /// Those that repeat an ancestor.
        Path = "path",
        /// Those that repeat the expanded node's parent.
        Parent = "parent",
        /// None.
        None = "none",
    }
}

named_enum! {
    /// Which nodes are discarded when they are taken from OPEN.
    PrunePop {
        /// None.
        None = "none",
        /// Those whose state is in CLOSED.
        Closed = "closed",
        /// Those that repeat an ancestor.
        Path = "path",
    }
}

named_enum! {
    /// What a strictly cheaper path to a known state does. "Cheaper" compares depth in bfs and under
    /// a depth limit, and g otherwise.
    OnCheaper {
        /// Nothing: the first path wins.
        Ignore = "ignore",
        /// It replaces the copy on OPEN.
        Replace = "replace",
        /// It replaces the copy on OPEN, or puts a CLOSED state back on OPEN.
        Reopen = "reopen",
        /// It is added; the stale copy stays, and is expanded too.
        Push = "push",
    }
}

named_enum! {
    /// The order in which children are generated.
    Children {
        /// As the problem gives them.
        Listed = "listed",
        /// The last first.
        Reversed = "reversed",
        /// By label; a run of digits compares by its value, and comes before all else.
        Alphabetical = "alphabetical",
    }
}

named_enum! {
    /// A rule for nodes of equal priority. A list has any of the first three, then one of the last
    /// three, which is `Fifo` if left out.
    Tie {
        /// The lowest h.
        H = "h",
        /// The lowest g.
        G = "g",
        /// The first label in alphabetical order.
        Name = "name",
        /// The oldest.
        Fifo = "fifo",
        /// The newest.
        Lifo = "lifo",
        /// Whichever Python's `heapq` gives.
        Heapq = "heapq",
    }
}

named_enum! {
    /// When a beam is cut to its width.
    BeamCut {
        /// When a level is finished.
        Level = "level",
        /// After each expansion.
        Open = "open",
    }
}

/// How many solutions to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solutions {
    /// Stop at this many.
    First(u64),
    /// Go on until OPEN is empty.
    All,
}

impl Tie {
    /// Whether it decides every tie, and so ends a list.
    pub(crate) fn is_last(self) -> bool {
        matches!(self, Self::Fifo | Self::Lifo | Self::Heapq)
    }
}
