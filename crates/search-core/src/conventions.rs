//! The small things on which books disagree.

use crate::decimal::Decimal;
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

macro_rules! conventions {
    ($($(#[$doc:meta])* $key:ident: $type:ty,)*) => {
        /// A value for any of a search's keys. What is `None` is left to the preset, and then to the
        /// algorithm's defaults, under which it is as complete and as optimal as its theory says.
        ///
        /// ```
        /// use search_core::{Algorithm, Conventions, GoalTest, Search};
        ///
        /// let mut book = Conventions::default();
        /// book.goal_test = Some(GoalTest::Generation);
        /// let in_force = Search::new(Algorithm::Bfs).preset(book).in_force()?;
        /// assert_eq!(in_force.goal_test, Some(GoalTest::Generation));
        /// # Ok::<(), search_core::Error>(())
        /// ```
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct Conventions {
            $($(#[$doc])* pub $key: Option<$type>,)*
        }

        impl Conventions {
            /// The names of the fields, which are the keys of a spec's `[search]`.
            pub const KEYS: &'static [&'static str] = &[$(stringify!($key)),*];

            /// These values, and those of `fallback` for the keys that are not set.
            #[must_use]
            pub fn or(self, fallback: Self) -> Self {
                Self { $($key: self.$key.or(fallback.$key),)* }
            }

            /// The keys that are set.
            pub(crate) fn keys(&self) -> impl Iterator<Item = &'static str> {
                [$(self.$key.is_some().then_some(stringify!($key))),*].into_iter().flatten()
            }

            /// Only the keys that `keep` accepts.
            pub(crate) fn filter(self, keep: impl Fn(&str) -> bool) -> Self {
                Self { $($key: self.$key.filter(|_| keep(stringify!($key))),)* }
            }
        }
    };
}

conventions! {
    /// When a node is tested for being a goal.
    goal_test: GoalTest,
    /// Which children are dropped.
    prune_child: PruneChild,
    /// Which popped nodes are discarded.
    prune_pop: PrunePop,
    /// What a cheaper path to a known state does.
    on_cheaper: OnCheaper,
    /// The order of children.
    children: Children,
    /// The order of nodes of equal priority.
    ties: Vec<Tie>,
    /// Whether the goal that ends the run is listed in CLOSED. It changes nothing else.
    close_goal: bool,
    /// The first depth limit of iddfs: 0 or 1.
    first_limit: u32,
    /// When a beam is cut.
    beam_cut: BeamCut,
    /// Whether alphabeta cuts at α = β, as well as at α > β.
    prune_equal: bool,
    /// The depth at which nodes are visited but not expanded. The start has depth 0.
    depth_limit: u32,
    /// The number of nodes that a beam keeps.
    beam_width: u32,
    /// A* orders by g + weight × h.
    weight: Decimal,
    /// How many solutions to look for.
    solutions: Solutions,
}
