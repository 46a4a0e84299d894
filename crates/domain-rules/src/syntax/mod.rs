//! Parses an expression into a syntax tree, following Python's grammar.

mod atoms;
mod hints;
mod lexer;
mod parser;
mod tree;

pub(crate) use hints::hint;
pub(crate) use lexer::is_name;
pub(crate) use parser::{Part, parse, parse_pattern, parse_template};
pub(crate) use tree::{
    Brackets, Call, Clause, Expression, Kind, Operator, Pattern, Prefix, Relation, too_deep,
};
