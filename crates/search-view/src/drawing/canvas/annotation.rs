//! What a picture of a graph or a maze shows only on request.

/// Something that a [`Drawing`](crate::Drawing) can add to each state that the search has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Annotation {
    /// The cost from the start.
    G,
    /// The value by which a best-first search orders OPEN.
    F,
    /// An arrow to the state that it was reached from.
    Parent,
}
