//! Questions about a whole space, against brute force.
