//! Which searches give what somebody wrote down, and where the nearest one parts from it.
//!
//! Typed text becomes [`claims`]. The [`detective`] takes each algorithm's [`candidates`] in order of
//! their distance from the spec, and puts each to a [`trial`], in which a [`follower`] stops the run
//! at its first difference. [`reasons`] puts a difference into words.

mod answers;
mod candidates;
mod claims;
mod detective;
mod explanation;
mod follower;
mod move_orders;
mod question;
mod reasons;
mod survey;
mod trial;
mod typed;

pub use answers::{Mark, Marks};
pub use explanation::{Explanation, Match, Parting};
pub(crate) use follower::{Follower, Visit};
pub use question::Question;
pub(crate) use survey::{Survey, Walk};
