//! States of the puzzle, and groups of people.

use std::fmt;

/// Some people: those on a bank, or the boat's load. Shown as `(m,c)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    missionaries: u32,
    cannibals: u32,
}

impl Group {
    /// A group with these numbers of missionaries and cannibals.
    pub const fn new(missionaries: u32, cannibals: u32) -> Self {
        Self { missionaries, cannibals }
    }

    /// The number of missionaries.
    pub const fn missionaries(self) -> u32 {
        self.missionaries
    }

    /// The number of cannibals.
    pub const fn cannibals(self) -> u32 {
        self.cannibals
    }

    pub(crate) const fn size(self) -> u32 {
        self.missionaries.saturating_add(self.cannibals)
    }

    /// Whether no missionary is outnumbered.
    pub(crate) const fn is_safe(self) -> bool {
        self.missionaries == 0 || self.missionaries >= self.cannibals
    }

    /// The people who stay when `others` leave, if there are enough of each kind.
    pub(crate) fn without(self, others: Self) -> Option<Self> {
        let missionaries = self.missionaries.checked_sub(others.missionaries)?;
        Some(Self::new(missionaries, self.cannibals.checked_sub(others.cannibals)?))
    }
}

impl fmt::Display for Group {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({},{})", self.missionaries, self.cannibals)
    }
}

/// The people on the starting bank, and whether the boat is there. Shown as `(m,c,b)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) waiting: Group,
    pub(crate) boat_at_start: bool,
}

impl State {
    /// The people on the starting bank.
    pub const fn waiting(self) -> Group {
        self.waiting
    }

    /// Whether the boat is at the starting bank.
    pub const fn boat_at_start(self) -> bool {
        self.boat_at_start
    }

    /// The label that the arithmetic gives after `load` crosses, even if it is nonsense such as
    /// `(4,1,1)` among three missionaries: textbooks list those candidates before they drop them.
    pub(crate) fn label_after(self, load: Group) -> String {
        let sign = if self.boat_at_start { -1 } else { 1 };
        let after = |before: u32, moved: u32| i64::from(before) + sign * i64::from(moved);
        format!(
            "({},{},{})",
            after(self.waiting.missionaries, load.missionaries),
            after(self.waiting.cannibals, load.cannibals),
            u8::from(!self.boat_at_start)
        )
    }
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Group { missionaries, cannibals } = self.waiting;
        write!(formatter, "({missionaries},{cannibals},{})", u8::from(self.boat_at_start))
    }
}
