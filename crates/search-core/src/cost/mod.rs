//! Costs: the types that they may have, exact decimals, and a number of any of those types.

mod decimal;
mod number;
mod types;

pub use decimal::{Decimal, ParseDecimalError};
pub use number::Number;
pub(crate) use types::Arithmetic;
pub use types::Cost;
