//! The benchmarks are in `benches/`. This library only tests the page that compares statewalk with
//! `pathfinding`, because no other crate depends on both.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/pathfinding.md")]
struct ComingFromPathfinding;
