//! `algorithm = "auto"`: several optimal methods take turns, and the first answer counts.

mod blind;
mod informed;
mod method;
mod search;
mod table;
