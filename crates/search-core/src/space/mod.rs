//! Questions about a whole space: its states by cost, its distances, and its best paths.
