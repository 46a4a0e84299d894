//! Parses an expression into a syntax tree, following Python's grammar.

mod atoms;
mod format;
mod hints;
mod lexer;
mod parser;
mod template;
mod tree;

pub(crate) use format::Format;
pub(crate) use hints::hint;
pub(crate) use lexer::is_name;
pub(crate) use parser::{parse, parse_pattern};
pub(crate) use template::{Part, parse_template};
pub(crate) use tree::{
    Brackets, Call, Clause, Expression, Kind, Operator, Pattern, Prefix, Relation, too_deep,
};
