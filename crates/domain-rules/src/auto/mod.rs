//! `algorithm = "auto"`: several optimal methods take turns, and the first answer counts.

mod blind;
mod informed;
mod method;
mod race;
mod search;
mod solve;
mod table;

pub(crate) use self::solve::solve;
