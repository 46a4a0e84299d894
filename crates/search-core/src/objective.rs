//! The direction of a local search, which both its settings and its findings name.

use crate::named::named_enum;

named_enum! {
    /// Which values local search seeks.
    Objective {
        /// The highest.
        Max = "max",
        /// The lowest.
        Min = "min",
    }
}
