//! Mazes and grid maps for statewalk.
