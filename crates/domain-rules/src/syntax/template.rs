//! A `label` or the `name` of a move: text with expressions in braces, as in Python's f-strings.

use super::parser::{Level, Parser};
use super::tree::Expression;
use crate::mistake::{Place, Result};

#[derive(Debug)]
pub(crate) enum Part {
    Text(String),
    /// A value, and the parts of the format after its colon, with their place.
    Value(Expression, Vec<Part>, Place),
}

/// Reads `pour {i} into {j:2}`. A doubled brace stands for itself.
pub(crate) fn parse_template(source: u32, text: &str) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    let mut offset = 0;
    while let Some(found) = text[offset..].find(['{', '}']) {
        let brace = offset + found;
        let doubled = text[brace + 1..].starts_with(&text[brace..=brace]);
        parts.push(Part::Text(text[offset..brace + usize::from(doubled)].to_owned()));
        if doubled {
            offset = brace + 2;
        } else if text[brace..].starts_with('}') {
            let place = Place::new(source, brace..brace + 1);
            return Err(place.advise("this `}` has no matching `{`", "write `}}` to print a brace"));
        } else {
            offset = field(source, text, brace, true, &mut parts)?;
        }
    }
    parts.push(Part::Text(text[offset..].to_owned()));
    Ok(parts)
}

/// Adds the value whose `{` is at `brace` to `parts`, and gives the offset after its `}`.
fn field(
    source: u32,
    text: &str,
    brace: usize,
    may_have_format: bool,
    parts: &mut Vec<Part>,
) -> Result<usize> {
    let opening = Place::new(source, brace..brace + 1);
    let mut parser = Parser::new(source, text, brace + 1)?;
    let value = parser.expression(Level::Conditional)?;
    if parser.at("!") {
        return Err(parser.place.advise("there is no `!r` or `!s`", "write `{str(x)}`"));
    }
    // What follows the colon or the brace is plain text, so the parser must not read on.
    let start = parser.place.range().start + 1;
    if !(may_have_format && parser.written().starts_with(':')) {
        parser.require_closing("}", opening)?;
        parts.push(Part::Value(value, Vec::new(), opening));
        return Ok(start);
    }
    let (mut format, mut offset) = (Vec::new(), start);
    while let Some(found) = text[offset..].find(['{', '}']) {
        let brace = offset + found;
        format.push(Part::Text(text[offset..brace].to_owned()));
        if text[brace..].starts_with('}') {
            parts.push(Part::Value(value, format, Place::new(source, start..brace)));
            return Ok(brace + 1);
        }
        offset = field(source, text, brace, false, &mut format)?;
    }
    Err(opening.advise("this is never closed", "add `}`"))
}
