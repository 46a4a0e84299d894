//! Costs: the types that they may have, exact decimals, tuples, and a number of any of those types.

mod decimal;
mod exact;
mod number;
mod tuples;
mod types;

pub use decimal::{Decimal, ParseDecimalError};
pub(crate) use exact::Exact;
pub use number::Number;
pub use tuples::{CostOrTuple, Lexicographic};
pub(crate) use types::Arithmetic;
pub use types::Cost;
