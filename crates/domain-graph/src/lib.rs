//! Explicit graphs for statewalk.
